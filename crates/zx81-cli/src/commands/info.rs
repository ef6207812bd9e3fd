//! `zx81 info`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use zx81::Ram;
use zx81_basic::{Image, lines};

use crate::options::ReadingArgs;

const LONGEST_VARIABLE_SHOWN: usize = 64;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  zx81 info collection.tzx")]
pub(crate) struct Args {
    /// A tape, a listing or a built-in name
    program: PathBuf,
    #[command(flatten)]
    reading: ReadingArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let program = args.reading.open_program(&args.program)?;
    let mut out = io::stdout().lock();
    writeln!(out, "{}", program.name())?;
    for (place, recording) in program.recordings.iter().enumerate() {
        if program.selected.is_none_or(|selected| selected == place) {
            writeln!(out, "\n{} \"{}\"", place + 1, recording.title())?;
            match recording.image() {
                Ok(image) => describe(&image, &mut out)?,
                Err(error) => writeln!(out, "  {error}")?,
            }
        }
    }
    Ok(())
}

fn describe(image: &Image, out: &mut impl Write) -> io::Result<()> {
    let (program, variables) = (image.memory().program(), image.memory().variables());
    let ram =
        Ram::holding(image.ram_needed()).map_or("more than 48".into(), |ram| ram.kib().to_string());
    writeln!(out, "  size        {} bytes", image.bytes().len())?;
    writeln!(
        out,
        "  program     {} lines in {} bytes",
        lines(program).count(),
        program.len()
    )?;
    writeln!(out, "  RAM needed  {ram}K to load")?;
    writeln!(
        out,
        "  autostart   {}",
        image
            .autostart()
            .map_or("no".into(), |line| format!("line {line}"))
    )?;
    writeln!(out, "  variables   {}", variables.len())?;
    for variable in variables {
        let text = variable.to_string();
        let more = if text.chars().count() > LONGEST_VARIABLE_SHOWN {
            "..."
        } else {
            ""
        };
        writeln!(out, "    {text:.LONGEST_VARIABLE_SHOWN$}{more}")?;
    }
    Ok(())
}
