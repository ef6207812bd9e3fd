//! `zx81 run`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::rc::Rc;

use anyhow::Result;
use zx81_session::Session;

use crate::console::{self, Style, messages};
use crate::disk::Disk;
use crate::options::RunArgs;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  zx81 run                                   a ZX81 just switched on
  zx81 run game.bas --watch                  restart whenever the listing is saved
  zx81 run game.p --rom zx81.rom --real-time
  echo 12 | zx81 run sums.bas --headless --json
  zx81 run game.p --headless --seconds 20 --keys '5:S 6-9:8' --screenshot game.png")]
pub(crate) struct Args {
    /// A tape, a listing, a snapshot, or `battleships` or `battleships-repaired`
    program: Option<PathBuf>,
    /// No window, full speed; each INPUT takes a line of standard input
    #[arg(long)]
    headless: bool,
    /// Print a JSON object at each INPUT and at the end
    #[arg(long, requires = "headless")]
    json: bool,
    /// Draw every frame, as the window would
    #[arg(long, requires = "headless")]
    draw: bool,
    /// Print each line as it runs (to standard error with --json)
    #[arg(long, requires = "headless")]
    trace: bool,
    #[cfg(feature = "window")]
    #[command(flatten)]
    window: crate::window::Options,
    #[command(flatten)]
    session: RunArgs,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let options = args.session.options();
    let open = |options| Session::new(Rc::new(Disk), options, args.program.as_deref());
    #[cfg(feature = "window")]
    let reason = match (!args.headless).then(|| crate::window::open(&args.window)) {
        Some(Ok(window)) => return window.run(open(args.window.added_to(options))?, &args.window),
        Some(Err(reason)) => reason,
        None => String::new(),
    };
    let mut session = open(options)?;
    session.take_messages().iter().for_each(messages::report);
    if args.headless {
        session.driver_mut().machine_mut().set_drawing(args.draw);
        session.driver_mut().set_line_tracing(args.trace);
        return console::run(
            session,
            if args.json {
                Style::Json
            } else {
                Style::LastScreen
            },
        );
    }
    #[cfg(not(feature = "window"))]
    let reason = "this build has no window";
    console::tell(format_args!(
        "There is no display ({reason}), so this runs in the terminal, without the window's options."
    ));
    console::run(session, Style::Terminal)
}
