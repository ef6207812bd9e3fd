//! A session's messages in a terminal, where a remedy is an option.

use zx81_session::{Message, Remedy, Severity, shown};

use super::tell;

/// Writes a message to standard error.
pub(crate) fn report(message: &Message) {
    let label = match message.severity {
        _ if message.is_labelled => "",
        Severity::Note => "",
        Severity::Warning => "warning: ",
        Severity::Error => "error: ",
    };
    tell(format_args!("{label}{message}{}", advice(message)));
}

/// Writes the error that ends the process.
pub(crate) fn report_failure(error: &anyhow::Error) {
    let advice = error.downcast_ref().map(advice).unwrap_or_default();
    tell(format_args!("error: {error:#}{advice}"));
}

fn advice(message: &Message) -> String {
    let words = match &message.remedy {
        None => return String::new(),
        Some(Remedy::SinclairRom) => "run it on Sinclair's ROM with --rom FILE".into(),
        Some(Remedy::Ram(ram)) => format!("give --ram {}", ram.kib()),
        Some(Remedy::LowMemory) => {
            "give --low-ram, --udg or --chr128, and Sinclair's ROM with --rom FILE".into()
        }
        Some(Remedy::Wrx) => "give --wrx".into(),
        Some(Remedy::ChooseProgram) => "choose with --select".into(),
        Some(Remedy::Break) => "BREAK gives up".into(),
        Some(Remedy::Open(path)) => format!("open {}", shown(path)),
        Some(Remedy::Recover(path)) => format!("it is in {}", shown(path)),
    };
    format!("; {words}")
}
