//! Private display servers. Wayland's is weston, nested in Xvfb so that xdotool can work it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::support::run_with_input;

const PATIENCE: Duration = Duration::from_secs(90);
const WESTON_SETTINGS: &str = "[core]\nidle-time=0\n[shell]\npanel-position=none\nbackground-color=0xff204060\nstartup-animation=none\n";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum System {
    X11,
    Wayland,
    WaylandWithXWayland,
}

/// A process that ends with its test.
pub(crate) struct Running(pub(crate) Child);

impl Drop for Running {
    /// weston takes its helpers with it only if it is asked politely.
    fn drop(&mut self) {
        if let Ok(None) = self.0.try_wait() {
            Command::new("sh")
                .args(["-c", &format!("kill {}", self.0.id())])
                .status()
                .ok();
            self.0.wait().ok();
        }
    }
}

#[track_caller]
pub(crate) fn eventually<T>(mut look: impl FnMut() -> Result<T, String>) -> T {
    let start = Instant::now();
    loop {
        match look() {
            Ok(found) => return found,
            Err(seen) => assert!(start.elapsed() < PATIENCE, "{seen}"),
        }
        std::thread::sleep(Duration::from_millis(30));
    }
}

pub(crate) struct Servers {
    weston: Option<Running>,
    _xvfb: Running,
    /// Xvfb's, on which everything is finally shown.
    pub(crate) display: String,
    /// What a program needs in its environment to appear there.
    pub(crate) environment: Vec<(&'static str, String)>,
    runtime: TempDir,
}

impl Servers {
    pub(crate) fn start(system: System) -> Self {
        let options = "-displayfd 1 -screen 0 1400x900x24 -nolisten tcp -noreset";
        let xvfb = Command::new("Xvfb")
            .args(options.split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut xvfb = Running(xvfb.expect("Xvfb is installed"));
        let number = BufReader::new(xvfb.0.stdout.take().unwrap()).lines().next();
        let display = format!(":{}", number.unwrap().unwrap());
        let mut servers = Self {
            weston: None,
            _xvfb: xvfb,
            environment: vec![("DISPLAY", display.clone())],
            display,
            runtime: tempfile::tempdir().unwrap(),
        };
        if system != System::X11 {
            servers.start_weston(system == System::WaylandWithXWayland);
        }
        servers
    }

    fn start_weston(&mut self, has_xwayland: bool) {
        let folder = self.runtime.path();
        std::fs::write(folder.join("weston.ini"), WESTON_SETTINGS).unwrap();
        let options = "--backend=x11-backend.so --use-pixman --width=1400 --height=900 --socket=wayland --log=log";
        let weston = Command::new("weston")
            .args(options.split(' '))
            .arg(format!("--config={}", folder.join("weston.ini").display()))
            .args(has_xwayland.then_some("--xwayland"))
            .env_remove("WAYLAND_DISPLAY")
            .env("DISPLAY", &self.display)
            .env("XDG_RUNTIME_DIR", folder)
            .current_dir(folder)
            .stderr(Stdio::null())
            .spawn();
        self.weston = Some(Running(weston.expect("weston is installed")));
        let after = |words: &str| {
            eventually(|| {
                let log = std::fs::read_to_string(folder.join("log")).unwrap_or_default();
                let rest = log
                    .split_once(words)
                    .and_then(|(_, rest)| rest.split_once('\n'));
                rest.map(|(rest, _)| rest.to_owned()).ok_or(log.clone())
            })
        };
        after("weston-desktop-shell");
        self.environment = vec![
            ("XDG_RUNTIME_DIR", folder.display().to_string()),
            ("WAYLAND_DISPLAY", "wayland".into()),
        ];
        if has_xwayland {
            self.environment
                .push(("DISPLAY", after("listening on display ")));
        }
    }

    fn shell(&self, script: &str, input: &str) -> String {
        let mut command = Command::new("sh");
        command
            .args(["-c", script])
            .envs(self.environment.iter().cloned());
        let output = run_with_input(&mut command, input);
        String::from_utf8_lossy(&output.stdout).into()
    }

    /// Puts text on the clipboard, from another program.
    pub(crate) fn copy(&self, text: &str) {
        let tool = if self.weston.is_some() {
            "wl-copy"
        } else {
            "xclip -selection clipboard"
        };
        self.shell(&format!("{tool} >/dev/null 2>&1"), text);
        eventually(|| {
            (self.clipboard() == text)
                .then_some(())
                .ok_or(format!("{tool} did not copy"))
        });
    }

    pub(crate) fn clipboard(&self) -> String {
        self.shell(
            if self.weston.is_some() {
                "wl-paste -n"
            } else {
                "xclip -o -selection clipboard"
            },
            "",
        )
    }
}
