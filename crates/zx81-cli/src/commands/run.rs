//! `zx81 run`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::rc::Rc;

use anyhow::Result;
use zx81_session::Session;

use crate::console::{self, Style, messages};
use crate::disk::Disk;
use crate::options::{DebugArgs, RunArgs};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  zx81 run                                   a ZX81 just switched on
  zx81 run game.bas --watch                  restart whenever the listing is saved
  zx81 run game.p --rom zx81.rom --real-time
  zx81 run --code game.bin --symbols game.sym --break-at draw
  echo 12 | zx81 run sums.bas --headless --json
  zx81 run game.p --headless --seconds 20 --keys '5:S 6-9:8' --screenshot game.png")]
pub(crate) struct Args {
    /// A tape, a listing, a snapshot, or `battleships` or `battleships-repaired`
    #[arg(group = "input")]
    program: Option<PathBuf>,
    /// In place of PROGRAM: raw machine code for address 16514
    #[arg(long, value_name = "FILE", group = "input")]
    code: Option<PathBuf>,
    /// No window, full speed; each INPUT takes a line of standard input
    #[arg(long)]
    headless: bool,
    /// Print a JSON object at each INPUT and at the end
    #[arg(long, requires = "headless")]
    json: bool,
    /// Draw every frame, as the window would
    #[arg(long, requires = "headless")]
    draw: bool,
    #[cfg(feature = "window")]
    #[command(flatten)]
    window: crate::window::Options,
    #[command(flatten)]
    session: RunArgs,
    #[command(flatten)]
    debugging: DebugArgs,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let mut options = args.session.options();
    (options.code, options.symbols) = (args.code.clone(), args.debugging.symbols.clone());
    let open = |options| {
        let program = args.program.as_deref().or(args.code.as_deref());
        let mut session = Session::new(Rc::new(Disk), options, program)?;
        #[cfg(feature = "window")]
        args.window.check_lines(&session)?;
        let asked = args.debugging.set_up(&mut session)?;
        anyhow::Ok((session, asked))
    };
    #[cfg(feature = "window")]
    let reason = match (!args.headless).then(|| crate::window::open(&args.window)) {
        Some(Ok(window)) => {
            window.run(open(args.window.added_to(options))?.0, &args.window)?;
            return Ok(ExitCode::SUCCESS);
        }
        Some(Err(reason)) => reason,
        None => String::new(),
    };
    let (mut session, asked) = open(options)?;
    session.take_messages().iter().for_each(messages::report);
    if args.headless {
        session.driver_mut().machine_mut().set_drawing(args.draw);
        return console::run(
            session,
            if args.json {
                Style::Json
            } else {
                Style::LastScreen
            },
            asked,
        );
    }
    #[cfg(not(feature = "window"))]
    let reason = "this build has no window";
    console::tell(format_args!(
        "There is no display ({reason}), so this runs in the terminal, without the window's options."
    ));
    console::run(session, Style::Terminal, asked)
}
