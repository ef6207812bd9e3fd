//! What a host holds. The layout is made again only when something in it may have changed, and
//! between those times only the ZX81's picture is painted.

use std::time::Duration;

use egui::{
    Context, CursorIcon, Event, MouseWheelSource, MouseWheelUnit, OutputCommand, PointerButton,
    Pos2, RawInput, Rect, TouchPhase, ViewportId, vec2,
};
use zx81::{FRAME, Keys};
use zx81_session::Session;

use crate::app::App;
use crate::paint::{Area, Painter};
use crate::status::Status;
use crate::{Input, layout, theme};

/// Faster than this, live values could not be read.
const BETWEEN_LIVE_LAYOUTS: Duration = Duration::from_millis(100);
/// A TS1000's 262 lines.
const SHORT_FRAME: u64 = 262 * 207;
const POINTS_FOR_A_NOTCH: f32 = 54.0;
/// A dialog or a menu is measured in one pass, and shown in the next.
const MOST_PASSES: usize = 3;

/// How the window starts.
#[derive(Clone, Debug, Default)]
pub struct WindowOptions {
    /// Restart the program whenever its file is saved.
    pub watch: bool,
    /// Open the BASIC inspector.
    pub inspect: bool,
    /// Lines before which to pause.
    pub breakpoints: Vec<u16>,
    /// Whether there is a Quit command. A page in a browser has none.
    pub can_quit: bool,
    /// Whether it is a page in a browser, which has commands of its own.
    pub is_page: bool,
    /// Whether fingers are the main way to work it.
    pub has_touch_screen: bool,
}

/// Something that only the host can do.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// Put this on the clipboard.
    Copy(String),
    /// Answer with [`Input::Pasted`].
    Paste,
    /// Close the window.
    Quit,
    /// Repeat this where it lasts, such as in the terminal.
    Log(zx81_session::Message),
    /// Of a page: let the user choose files, and answer with [`Interface::open_files`].
    ChooseFiles,
    /// Of a page: hand a file to the user.
    Download {
        /// Its name, with no folder.
        name: String,
        /// Its bytes.
        content: Vec<u8>,
    },
    /// Of a page: put a link to the program on the clipboard.
    CopyLink,
    /// Of a page: fill the screen, or stop filling it.
    FullScreen,
}

/// The whole interface.
pub struct Interface {
    pub(crate) app: App,
    pub(crate) context: Context,
    pub(crate) painter: Painter,
    size: [usize; 2],
    density: f32,
    pub(crate) now: Duration,
    next_layout: Duration,
    /// What the last layout showed of the machine.
    shown: Option<(Status, Keys, usize)>,
    cursor: CursorIcon,
    pub(crate) labels: Option<egui::accesskit::TreeUpdate>,
}

impl Interface {
    /// Takes over a session. Call [`Interface::resize`] before drawing.
    pub fn new(session: Session, options: &WindowOptions) -> Self {
        let context = Context::default();
        theme::apply(&context);
        Self {
            app: App::new(session, options, context.clone()),
            context,
            painter: Painter::default(),
            size: [1, 1],
            density: 1.0,
            now: Duration::ZERO,
            next_layout: Duration::ZERO,
            shown: None,
            cursor: CursorIcon::Default,
            labels: None,
        }
    }

    /// The session.
    pub fn session(&self) -> &Session {
        &self.app.session
    }

    /// The session, to take its sound or to finish it.
    pub fn session_mut(&mut self) -> &mut Session {
        &mut self.app.session
    }

    /// Sets the size in pixels, and how many of them the screen has to a point.
    pub fn resize(&mut self, size: [usize; 2], density: f32) {
        let size = size.map(|length| length.max(1));
        if (size, density) != (self.size, self.density) {
            (self.size, self.density) = (size, density);
            self.app.redraw();
        }
    }

    /// Acts on one piece of input.
    pub fn handle(&mut self, input: Input) {
        let scale = self.pixels_per_point();
        let point = |[x, y]: [f32; 2]| Pos2::new(x / scale, y / scale);
        let modifiers = self.app.held.modifiers();
        match input {
            // Moves come in floods, so they wait for the next layout.
            Input::PointerMoved(place) => {
                return self.app.send(Event::PointerMoved(point(place)));
            }
            Input::Button { place, is_down } => {
                self.app.send(Event::PointerMoved(point(place)));
                self.lay_out();
                self.app.send(Event::PointerButton {
                    pos: point(place),
                    button: PointerButton::Primary,
                    pressed: is_down,
                    modifiers,
                });
            }
            Input::Finger { id, place, phase } => self.finger(id, point(place), phase),
            Input::Scroll(notches) => self.app.send(Event::MouseWheel {
                unit: MouseWheelUnit::Point,
                delta: vec2(0.0, -notches * POINTS_FOR_A_NOTCH),
                phase: TouchPhase::Move,
                source: MouseWheelSource::Wheel,
                modifiers,
            }),
            Input::KeyDown(key, text) => self.app.key_down(key, text),
            Input::KeyUp(key) => self.app.key_up(key),
            Input::Text(character) => self.app.text(character),
            Input::Pasted(text) => self.app.paste(&text),
            Input::FocusChanged => self.app.release_all_keys(),
            Input::Stick(stick) => self.app.keys.stick = stick,
        }
        // Who has the keyboard may have changed, and the next key is perhaps already waiting.
        if self.app.needs_layout {
            self.settle();
        }
    }

    /// The T-states between two of the machine's pictures, which is how often to call `play`.
    pub fn frame_length(&self) -> u64 {
        if self.session().driver().machine().hardware().sixty_hertz {
            SHORT_FRAME
        } else {
            FRAME
        }
    }

    /// Lets `tstates` of the host's time go by. A machine that hurries runs on while `has_time`.
    pub fn play(&mut self, tstates: u64, has_time: &dyn Fn() -> bool) {
        self.app.play(tstates, has_time);
    }

    /// Brings the pixels up to date at `now` on the host's clock, and returns those that changed.
    pub fn draw(&mut self, now: Duration) -> Option<Area> {
        self.now = self.now.max(now);
        let shown = Some((
            self.app.status(),
            self.app.lit_keys(),
            self.session().picture().height(),
        ));
        if self.app.needs_layout || now >= self.next_layout || shown != self.shown {
            self.shown = shown;
            self.settle();
        }
        let session = &self.app.session;
        self.painter
            .paint(self.size, session.picture(), session.settings().look)
    }

    /// The pixels as `0x00RRGGBB`, row by row, at the size of the last draw.
    pub fn pixels(&self) -> &[u32] {
        self.painter.pixels()
    }

    /// The window's title.
    pub fn title(&self) -> String {
        match self.session().source() {
            Some(source) => format!("ZX81 - {}", source.title()),
            None => "ZX81".into(),
        }
    }

    /// The shape that the pointer should have.
    pub fn cursor(&self) -> CursorIcon {
        self.cursor
    }

    /// What the host should do, since the last call.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.app.requests)
    }

    pub(crate) fn pixels_per_point(&self) -> f32 {
        let chosen = self.session().settings().look.size;
        let scale = chosen.map_or(self.density, |percent| f32::from(percent) / 100.0);
        scale.clamp(0.75, 4.0)
    }

    fn settle(&mut self) {
        for _ in 0..MOST_PASSES {
            self.lay_out();
            if !self.app.needs_layout {
                break;
            }
        }
    }

    pub(crate) fn lay_out(&mut self) {
        let scale = self.pixels_per_point();
        let size = vec2(self.size[0] as f32, self.size[1] as f32) / scale;
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, size)),
            time: Some(self.now.as_secs_f64()),
            events: std::mem::take(&mut self.app.events),
            ..RawInput::default()
        };
        let viewport = input.viewports.entry(ViewportId::ROOT).or_default();
        viewport.native_pixels_per_point = Some(scale);
        self.app.needs_layout = false;
        let mut output = self
            .context
            .run_ui(input, |ui| layout::show(&mut self.app, ui));

        let viewport = output.viewport_output.get(&ViewportId::ROOT);
        let mut delay = viewport.map_or(Duration::MAX, |viewport| viewport.repaint_delay);
        if self.app.has_live_panel() {
            delay = delay.min(BETWEEN_LIVE_LAYOUTS);
        }
        self.next_layout = self.now.saturating_add(delay);
        self.cursor = output.platform_output.cursor_icon;
        for command in output.platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                self.app.requests.push(Request::Copy(text));
            }
        }
        self.labels = output.platform_output.accesskit_update;
        let scale = output.pixels_per_point;
        let primitives = self.context.tessellate(output.shapes, scale);
        self.painter
            .take(primitives, &mut output.textures_delta, scale);
    }
}
