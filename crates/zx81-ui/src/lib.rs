//! The emulator's whole interface, as a function from input to pixels. A host opens a window or a
//! canvas, gives an [`Interface`] its [`Input`] and its time, and shows the pixels.
//!
//! ```
//! use std::{rc::Rc, time::Duration};
//! use zx81_session::{MemoryStorage, RunOptions, Session};
//! use zx81_ui::{HostKey, Input, Interface, WindowOptions};
//!
//! let session = Session::new(Rc::new(MemoryStorage::default()), RunOptions::default(), None)?;
//! let mut interface = Interface::new(session, &WindowOptions::default());
//! interface.resize([800, 600], 1.0);
//! interface.handle(Input::KeyDown(HostKey::Character('P'), Some('p')));
//! interface.play(zx81::FRAME, &|| false);
//! assert!(interface.draw(Duration::ZERO).is_some());
//! assert_eq!(interface.pixels().len(), 800 * 600);
//! # Ok::<(), zx81_session::Message>(())
//! ```

mod app;
mod battleships;
mod commands;
mod debugger;
mod dialogs;
mod entry;
mod icon;
mod input;
mod interface;
mod keys;
mod layout;
mod menus;
mod notices;
mod pace;
mod page;
mod paint;
mod panels;
mod remedies;
mod small_screen;
mod status;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod theme;
mod touch;

pub use egui::CursorIcon;
pub use icon::{ICON_SIZE, icon};
pub use input::{FingerPhase, HostKey, Input, Side};
pub use interface::{Interface, Request, WindowOptions};
pub use layout::first_size;
pub use pace::Pace;
pub use paint::Area;
