//! The `zx81` command.

mod commands;
mod files;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

#[derive(Parser)]
#[command(name = "zx81", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Build(commands::build::Args),
    List(commands::list::Args),
    Info(commands::info::Args),
    Compare(commands::compare::Args),
    Play(commands::play::Args),
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Build(args) => commands::build::run(&args),
        Command::List(args) => commands::list::run(&args),
        Command::Info(args) => commands::info::run(&args),
        Command::Compare(args) => commands::compare::run(&args),
        Command::Play(args) => commands::play::run(&args),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}
