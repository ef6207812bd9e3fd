//! The window. [`host`] alone knows the windowing library; [`app`] takes its input as plain
//! values and draws on plain pixels, so it is tested with no display.

mod app;
mod drawing;
mod host;
mod input;
mod layout;
mod pace;
mod panels;
mod rewind;
mod typing;
mod watch;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Result;

use self::app::App;
use self::drawing::Canvas;
use self::host::Host;
use self::pace::Pace;
use self::typing::{Joystick, Mode};
use zx81_session::Session;

/// Turbo leaves the rest of each frame for input and drawing.
const TURBO_SLICE: Duration = Duration::from_millis(15);
/// The library does not say when the window has been uncovered.
const LONGEST_WITHOUT_PAINTING: Duration = Duration::from_millis(250);

#[derive(Clone, Default, clap::Args)]
#[group(id = "window", multiple = true, conflicts_with = "headless")]
#[command(next_help_heading = "The window")]
pub(crate) struct Options {
    /// Window pixels for each ZX81 pixel, at first [default: 2]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(1..=8))]
    scale: Option<i32>,
    /// What the keys of your keyboard mean
    #[arg(long, value_enum, default_value_t)]
    keyboard: Mode,
    /// Make the arrows and the space bar these keys while a program runs: --joystick=LEFT,DOWN,UP,RIGHT,FIRE
    #[arg(long, value_name = "KEYS", num_args = 0..=1, require_equals = true, default_missing_value = Joystick::CURSOR_KEYS)]
    joystick: Option<Joystick>,
    /// Restart the program whenever its file is saved
    #[arg(long, requires = "program")]
    watch: bool,
    /// Open the BASIC inspector, in a wider window
    #[arg(long)]
    inspect: bool,
    /// Pause before this line, and open the inspector; may be repeated
    #[arg(long = "break", value_name = "LINE")]
    breakpoints: Vec<u16>,
}

impl Options {
    fn inspects(&self) -> bool {
        self.inspect || !self.breakpoints.is_empty()
    }
}

pub(crate) struct Window(Host);

/// Call it before any thread has started. The error says why there is no display.
pub(crate) fn open(options: &Options) -> Result<Window, String> {
    Host::open(layout::first_size(
        options.scale.unwrap_or(2),
        options.inspects(),
    ))
    .map(Window)
}

impl Window {
    pub(crate) fn run(mut self, session: Session, options: &Options) -> Result<ExitCode> {
        let mut app = App::new(session, options);
        let ended = self.run_until_closed(&mut app);
        app.session().finish()?;
        ended.map(|()| ExitCode::SUCCESS)
    }

    fn run_until_closed(&mut self, app: &mut App) -> Result<()> {
        let Self(host) = self;
        let (mut canvas, mut pace) = (Canvas::default(), Pace::default());
        let start = Instant::now();
        let mut painted = start;
        while host.is_open() && !app.has_ended() {
            app.resize(host.size());
            host.take_input()
                .into_iter()
                .for_each(|input| app.handle(input));
            if app.take_wish_to_paste() {
                app.handle(input::Input::Pasted(host.clipboard_text()));
            }
            let turbo_ends = Instant::now() + TURBO_SLICE;
            for _ in 0..pace.frames_due(start.elapsed()) {
                app.run_frame(&|| Instant::now() < turbo_ends);
            }
            if app.draw_if_changed(&mut canvas) || painted.elapsed() > LONGEST_WITHOUT_PAINTING {
                host.paint(&canvas, &app.title())?;
                painted = Instant::now();
            }
            std::thread::sleep(pace.next_frame().saturating_sub(start.elapsed()));
        }
        Ok(())
    }
}
