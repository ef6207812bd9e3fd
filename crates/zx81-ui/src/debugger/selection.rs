//! The value or instruction that was clicked, and what can be done with it.

use egui::{Color32, Response, RichText, Ui};
use zx81_session::debugger::{Move, Register};
use zx81_session::{Message, Result, Session};

use super::cells::{self, Field};
use crate::app::App;

#[derive(Clone, Copy)]
pub(super) enum Subject {
    Register(Register),
    Byte(u16),
    Word(u16),
    Instruction(u16),
}

impl Subject {
    fn name(self) -> String {
        match self {
            Self::Register(register) => register.name.into(),
            Self::Byte(address) => format!("Byte {address:04X}"),
            Self::Word(address) => format!("Word {address:04X}"),
            Self::Instruction(address) => format!("Code {address:04X}"),
        }
    }
}

#[derive(Default)]
pub(super) struct Selection {
    subject: Option<Subject>,
    value: Field,
}

/// Text that selects its subject when it is clicked.
pub(super) fn cell(
    app: &mut App,
    ui: &mut Ui,
    subject: Subject,
    text: &str,
    colour: Color32,
) -> Response {
    let (selection, name) = (&mut app.debugging.selection, subject.name());
    let is_selected = selection
        .subject
        .is_some_and(|selected| selected.name() == name);
    let response = cells::button(ui, text, colour, &format!("{name}: {text}"), is_selected);
    if response.clicked() {
        *selection = Selection::default();
        if !is_selected {
            selection.subject = Some(subject);
            selection.value.focus();
        }
        app.redraw();
    }
    response
}

pub(super) fn show(app: &mut App, ui: &mut Ui) {
    let Some(subject) = app.debugging.selection.subject else {
        return;
    };
    ui.horizontal_wrapped(|ui| {
        ui.label(RichText::new(subject.name()).monospace());
        let field = &mut app.debugging.selection.value;
        if let Some(text) = field.show(ui, "New value", "new, in hex", cells::width_of(ui, 12)) {
            field.answer(change(&mut app.session, subject, &text));
            app.redraw();
        }
        show_actions(app, ui, subject);
    });
    app.debugging.selection.value.show_complaint(ui);
}

fn show_actions(app: &mut App, ui: &mut Ui, subject: Subject) {
    match subject {
        Subject::Register(register) => {
            if register.highest() == u16::MAX && ui.button("Show its memory").clicked() {
                app.debugging.memory.top = register.get(app.session.driver().machine().cpu());
            }
        }
        Subject::Instruction(address) => {
            if ui.button("Run to here").clicked() {
                app.debug(Move::To(address));
            }
        }
        Subject::Byte(address) | Subject::Word(address) => {
            let hint = "Go back to the instruction that last wrote it";
            if ui.button("Who wrote it?").on_hover_text(hint).clicked() {
                app.debug(Move::BackToWrite(address));
            }
            if ui.button("Stop on write").clicked() {
                let last = address.saturating_add(matches!(subject, Subject::Word(_)).into());
                let to = if last == address {
                    String::new()
                } else {
                    format!("..${last:04X}")
                };
                app.toggle_breakpoint(&format!("write ${address:04X}{to}"));
            }
        }
    }
}

fn change(session: &mut Session, subject: Subject, text: &str) -> Result<()> {
    match subject {
        Subject::Register(register) => session.set_register(register, value_of(session, text)?),
        Subject::Word(address) => session.poke(address, &value_of(session, text)?.to_le_bytes()),
        Subject::Byte(address) | Subject::Instruction(address) => {
            session.poke(address, &bytes_of(session, text)?)
        }
    }
}

/// The panel shows hex, so bare digits are hex here.
fn value_of(session: &Session, text: &str) -> Result<u16> {
    if text.chars().all(|digit| digit.is_ascii_hexdigit()) {
        session.evaluate(&format!("${text}"))
    } else {
        session.evaluate(text)
    }
}

/// Bytes as `3E 05` or, as the disassembly has them, `3E05`.
fn bytes_of(session: &Session, text: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    for word in text.split([' ', ',']).filter(|word| !word.is_empty()) {
        let is_run =
            word.len().is_multiple_of(2) && word.chars().all(|digit| digit.is_ascii_hexdigit());
        let length = if is_run { 2 } else { word.len() };
        for start in (0..word.len()).step_by(length) {
            let value = value_of(session, &word[start..start + length]).ok();
            let byte = value.and_then(|value| u8::try_from(value).ok());
            bytes.push(byte.ok_or(Message::error("give bytes in hex, as in 3E 05"))?);
        }
    }
    Ok(bytes)
}
