//! Ctrl+C and requests to terminate, put off until the files that were asked for are whole.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// How often whatever waits should look for a signal.
pub(crate) const POLL: Duration = Duration::from_millis(50);
/// A process that is stuck, as on a pipe that nobody reads, ends this long after the signal.
const PATIENCE: Duration = Duration::from_secs(10);

struct Signals {
    end_at_once: Arc<AtomicBool>,
    /// The signal that waits to be obeyed, or 0.
    caught: Arc<AtomicUsize>,
}

static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
    let signals = Signals {
        end_at_once: Arc::new(true.into()),
        caught: Arc::default(),
    };
    let mut numbers = vec![SIGINT, SIGTERM];
    // `nohup` ignores a hang-up, and leaves no terminal.
    if io::stdout().is_terminal() || io::stderr().is_terminal() {
        #[cfg(unix)]
        numbers.push(signal_hook::consts::SIGHUP);
        #[cfg(windows)]
        numbers.push(signal_hook::consts::SIGBREAK);
    }
    // A signal that cannot be caught still ends the process, as it did before.
    for number in numbers {
        flag::register_conditional_default(number, signals.end_at_once.clone()).ok();
        flag::register_usize(number, signals.caught.clone(), number as usize).ok();
    }
    // Passing a limit on file size is then an error to report, like a full disk.
    #[cfg(unix)]
    flag::register(signal_hook::consts::SIGXFSZ, Arc::default()).ok();
    signals
});

/// While one lives, a signal is only noted. When the last is dropped, the signal ends the process.
#[must_use]
pub(crate) struct Deferral {
    is_outermost: bool,
}

pub(crate) fn defer() -> Deferral {
    Deferral {
        is_outermost: SIGNALS.end_at_once.swap(false, SeqCst),
    }
}

/// The same for a whole run, which must look at [`is_pending`] as it goes.
pub(crate) fn defer_for_run() -> Deferral {
    let watch = || {
        let mut waited = Duration::ZERO;
        while waited < PATIENCE {
            std::thread::sleep(POLL * 10);
            waited = if is_pending() {
                waited + POLL * 10
            } else {
                Duration::ZERO
            };
        }
        obey();
    };
    std::thread::Builder::new().spawn(watch).ok();
    defer()
}

/// Whether the process has been asked to end.
pub(crate) fn is_pending() -> bool {
    SIGNALS.caught.load(SeqCst) != 0
}

/// Whether Ctrl+C was pressed. It then no longer ends the process.
pub(crate) fn take_control_c() -> bool {
    let taken = SIGNALS
        .caught
        .compare_exchange(SIGINT as usize, 0, SeqCst, SeqCst);
    taken.is_ok()
}

/// Ending by the signal itself tells a shell to stop its script too.
fn obey() {
    if is_pending() {
        low_level::emulate_default_handler(SIGNALS.caught.load(SeqCst) as i32).ok();
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        if self.is_outermost {
            SIGNALS.end_at_once.store(true, SeqCst);
            obey();
        }
    }
}
