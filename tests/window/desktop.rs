//! A private X server with one `zx81` window, worked by xdotool and read from its pixels.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat, InputFocus};
use x11rb::rust_connection::RustConnection;

use crate::support::{read_screen, run_with_input, stdout, zx81};

const PATIENCE: Duration = Duration::from_secs(90);

/// A process that ends with its test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub(crate) struct Desktop {
    program: Running,
    connection: RustConnection,
    _server: Running,
    display: String,
    window: u32,
    pub(crate) folder: TempDir,
}

#[track_caller]
fn eventually<T>(mut look: impl FnMut() -> Result<T, String>) -> T {
    let start = Instant::now();
    loop {
        match look() {
            Ok(found) => return found,
            Err(seen) => assert!(start.elapsed() < PATIENCE, "{seen}"),
        }
        std::thread::sleep(Duration::from_millis(30));
    }
}

impl Desktop {
    /// `listing` is in the file `game.bas`.
    pub(crate) fn start(listing: &str, arguments: &[&str], environment: &[(&str, &str)]) -> Self {
        let options = [
            "-displayfd",
            "1",
            "-screen",
            "0",
            "1400x900x24",
            "-nolisten",
            "tcp",
            "-noreset",
        ];
        let server = Command::new("Xvfb")
            .args(options)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut server = Running(server.expect("Xvfb is installed"));
        let number = BufReader::new(server.0.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        let display = format!(":{number}");
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("game.bas"), listing).unwrap();
        let mut command = zx81();
        command
            .args(arguments)
            .envs(environment.iter().copied())
            .env("DISPLAY", &display)
            .current_dir(&folder);
        let program = Running(command.stdin(Stdio::null()).spawn().unwrap());
        let (connection, _) = x11rb::connect(Some(&display)).unwrap();
        let mut desktop = Self {
            program,
            connection,
            _server: server,
            display,
            window: 0,
            folder,
        };
        desktop.window = eventually(|| {
            let found = desktop.xdotool(&["search", "--onlyvisible", "--name", "ZX81"]);
            found
                .trim()
                .parse()
                .map_err(|_| "no window has ZX81 in its title".into())
        });
        desktop.set_focus(true);
        desktop
    }

    fn xdotool(&self, words: &[&str]) -> String {
        stdout(
            &Command::new("xdotool")
                .args(words)
                .env("DISPLAY", &self.display)
                .output()
                .expect("xdotool is installed"),
        )
    }

    pub(crate) fn set_focus(&self, has_focus: bool) {
        let window = if has_focus { self.window } else { x11rb::NONE };
        self.connection
            .set_input_focus(InputFocus::NONE, window, x11rb::CURRENT_TIME)
            .unwrap()
            .check()
            .unwrap();
    }

    /// Words for xdotool, such as `keydown Tab`.
    pub(crate) fn perform(&self, words: &str) {
        self.xdotool(
            &words
                .replace("WINDOW", &self.window.to_string())
                .split(' ')
                .collect::<Vec<_>>(),
        );
    }

    pub(crate) fn write(&self, text: &str) {
        self.xdotool(&["type", "--delay", "4", &text.replace('\n', "\r")]);
    }

    pub(crate) fn copy(&self, text: &str) {
        let script = "xclip -selection clipboard >/dev/null 2>&1";
        assert!(
            run_with_input(
                Command::new("sh")
                    .args(["-c", script])
                    .env("DISPLAY", &self.display),
                text
            )
            .status
            .success()
        );
    }

    /// The width, and whether each pixel is pure white.
    fn white_pixels(&self) -> (usize, Vec<bool>) {
        let size = self
            .connection
            .get_geometry(self.window)
            .unwrap()
            .reply()
            .unwrap();
        let image = self.connection.get_image(
            ImageFormat::Z_PIXMAP,
            self.window,
            0,
            0,
            size.width,
            size.height,
            u32::MAX,
        );
        self.connection.flush().unwrap();
        let pixels = image.unwrap().reply().unwrap().data;
        (
            size.width.into(),
            pixels
                .chunks(4)
                .map(|pixel| pixel[..3] == [0xFF; 3])
                .collect(),
        )
    }

    /// The text on the television, which is the first white rectangle, with no empty rows.
    pub(crate) fn screen(&self) -> Option<String> {
        let (stride, is_white) = self.white_pixels();
        let corner = is_white.iter().position(|&white| white)?;
        let width = is_white[corner..]
            .iter()
            .take(stride - corner % stride)
            .take_while(|&&white| white)
            .count();
        let height = is_white[corner..]
            .iter()
            .step_by(stride)
            .take_while(|&&white| white)
            .count();
        let scale = (width + 176) / 352;
        let (left, top) = (
            (width / 2).checked_sub(128 * scale)?,
            (height / 2).checked_sub(96 * scale)?,
        );
        let is_black =
            |x: usize, y: usize| !is_white[corner + (top + y * scale) * stride + left + x * scale];
        let rows = read_screen(zx81_firmware::IMAGE, is_black)?;
        Some(
            rows.into_iter()
                .filter(|row| !row.is_empty())
                .collect::<Vec<_>>()
                .join("\n"),
        )
    }

    #[track_caller]
    pub(crate) fn wait_until(&self, is_right: impl Fn(&str) -> bool) -> String {
        eventually(|| match self.screen() {
            Some(screen) if is_right(&screen) => Ok(screen),
            other => Err(format!("the window shows {other:?}")),
        })
    }

    #[track_caller]
    pub(crate) fn wait_for(&self, wanted: &str) {
        self.wait_until(|screen| screen == wanted);
    }

    pub(crate) fn wait_for_file(&self, name: &str) {
        eventually(|| {
            self.folder
                .path()
                .join(name)
                .metadata()
                .map_err(|_| format!("{name} was not written"))
        });
    }

    pub(crate) fn wait_for_success(&mut self) {
        assert!(
            eventually(|| self
                .program
                .0
                .try_wait()
                .unwrap()
                .ok_or("it is still running".into()))
            .success()
        );
    }
}
