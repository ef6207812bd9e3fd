//! The BASIC inspector: the listing, breakpoints, variables and system variables, all read from
//! the machine's memory.

use std::collections::BTreeSet;

use zx81::Machine;
use zx81_basic::listing::line_for_reading;
use zx81_basic::{Memory, Value, Variable, lines, system};

use super::{columns, headed, row, row_at, rows, under_heading};
use crate::window::drawing::colour::{ACCENT, ALARM, SELECTED, TEXT};
use crate::window::drawing::{Canvas, Pen, Rect, cell, wrapped};

const LEAST_COLUMNS: i32 = 44;
const ROWS_FOR_A_NOTCH: isize = 3;
const NUMBER_COLUMNS: usize = 11;

#[derive(Default)]
pub(crate) struct Inspector {
    pub(crate) breakpoints: BTreeSet<u16>,
    pub(crate) shows_system: bool,
    /// The first line shown, by its place in the program. None follows the running line.
    top_line: Option<usize>,
    top_variable: usize,
    /// The variables at the stop before this one, and at this one, to mark what changed.
    stops: [Vec<Variable>; 2],
}

struct Panes {
    scale: i32,
    listing: Rect,
    values: Rect,
}

impl Panes {
    fn new(area: Rect) -> Self {
        let scale = (area.width / (LEAST_COLUMNS * cell(1).0))
            .min(area.height / 280)
            .max(1);
        let (listing, values) = area.split_top(area.height * 9 / 20);
        Self {
            scale,
            listing,
            values,
        }
    }

    fn listing_rows(&self) -> usize {
        rows(under_heading(self.listing, self.scale), self.scale)
    }
}

impl Inspector {
    pub(crate) fn toggle_breakpoint(&mut self, line: u16) -> bool {
        !self.breakpoints.remove(&line) && self.breakpoints.insert(line)
    }

    pub(crate) fn machine_stopped(&mut self, memory: Memory) {
        self.top_line = None;
        self.stops = [std::mem::take(&mut self.stops[1]), memory.variables()];
    }

    pub(crate) fn follow_running_line(&mut self) {
        self.top_line = None;
    }

    fn first_line(&self, memory: Memory, rows: usize) -> usize {
        let running = lines(memory.program()).position(|line| line.number >= memory.line());
        let last_start = lines(memory.program()).count().saturating_sub(rows);
        self.top_line
            .unwrap_or(running.unwrap_or(0).saturating_sub(rows / 2))
            .min(last_start)
    }

    pub(crate) fn turn_page(&mut self, area: Rect, memory: Memory, pages: isize, of_values: bool) {
        let panes = Panes::new(area);
        self.scroll_by(
            &panes,
            memory,
            pages * (panes.listing_rows() as isize - 1),
            of_values,
        );
    }

    pub(crate) fn scroll(&mut self, area: Rect, memory: Memory, place: (i32, i32), notches: i32) {
        let panes = Panes::new(area);
        self.scroll_by(
            &panes,
            memory,
            notches as isize * ROWS_FOR_A_NOTCH,
            panes.values.contains(place),
        );
    }

    fn scroll_by(&mut self, panes: &Panes, memory: Memory, rows: isize, of_values: bool) {
        if of_values {
            let width = columns(under_heading(panes.values, panes.scale), panes.scale);
            let last = self.variable_rows(memory, width).len().saturating_sub(1);
            self.top_variable = self.top_variable.saturating_add_signed(rows).min(last);
        } else {
            self.top_line = Some(
                self.first_line(memory, panes.listing_rows())
                    .saturating_add_signed(rows),
            );
        }
    }

    /// A click on a line sets or clears its breakpoint, and one on the values changes their kind.
    pub(crate) fn click(&mut self, area: Rect, memory: Memory, place: (i32, i32)) {
        let panes = Panes::new(area);
        self.shows_system ^= panes.values.contains(place);
        let clicked = row_at(
            under_heading(panes.listing, panes.scale),
            panes.scale,
            place,
        );
        let first = self.first_line(memory, panes.listing_rows());
        if let Some(line) = clicked.and_then(|clicked| lines(memory.program()).nth(first + clicked))
        {
            self.toggle_breakpoint(line.number);
        }
    }

    pub(crate) fn draw(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        machine: &Machine,
        marks_changes: bool,
    ) {
        let panes = Panes::new(area);
        let (scale, memory) = (panes.scale, machine.memory());
        let body = headed(
            canvas,
            panes.listing,
            scale,
            "F8 pause  F10 step  click: breakpoint",
        );
        let shown = lines(memory.program()).skip(self.first_line(memory, panes.listing_rows()));
        for (number, line) in shown.take(panes.listing_rows()).enumerate() {
            let place = row(body, scale, number);
            if line.number == memory.line() {
                canvas.fill(place, SELECTED);
            }
            let (mark, colour) = if self.breakpoints.contains(&line.number) {
                ('*', ALARM)
            } else {
                (' ', TEXT)
            };
            canvas.text(
                place,
                Pen { scale, colour },
                &format!("{mark}{}", line_for_reading(&line)),
            );
        }

        let heading = if self.shows_system {
            "System variables  (click: BASIC's)"
        } else {
            "Variables  (click: the system's)"
        };
        let body = headed(canvas, panes.values, scale, heading);
        let width = columns(body, scale);
        let (cells, first) = match self.shows_system {
            true => (system_rows(machine, width), 0),
            false => (self.variable_rows(memory, width), self.top_variable),
        };
        for (number, cells) in cells.iter().skip(first).take(rows(body, scale)).enumerate() {
            for Cell {
                column,
                text,
                has_changed,
            } in cells
            {
                let (_, place) =
                    row(body, scale, number).split_left(*column as i32 * cell(scale).0);
                let colour = if *has_changed && marks_changes {
                    ACCENT
                } else {
                    TEXT
                };
                canvas.text(place, Pen { scale, colour }, text);
            }
        }
    }

    /// Plain variables side by side, and then each array a row at a time.
    pub(crate) fn variable_rows(&self, memory: Memory, width: usize) -> Vec<Vec<Cell>> {
        let mut variables = memory.variables();
        variables.sort_by(|a, b| a.name.cmp(&b.name));
        let is_array = |variable: &&Variable| {
            matches!(variable.value, Value::Numbers(..) | Value::Characters(..))
        };
        let plain = variables.iter().filter(|variable| !is_array(variable));
        let mut rows = flowed(
            plain.map(|variable| (brief(variable), !self.stops[0].contains(variable))),
            width,
        );
        let array_lines = variables
            .iter()
            .filter(is_array)
            .flat_map(array_lines)
            .flat_map(|line| wrapped(&line, width));
        rows.extend(array_lines.map(|text| {
            vec![Cell {
                column: 0,
                text,
                has_changed: false,
            }]
        }));
        rows
    }
}

pub(crate) struct Cell {
    column: usize,
    pub(crate) text: String,
    has_changed: bool,
}

/// Texts in columns, where a long one takes several, or several rows.
fn flowed(texts: impl Iterator<Item = (String, bool)>, width: usize) -> Vec<Vec<Cell>> {
    let (mut rows, mut column): (Vec<Vec<Cell>>, _) = (Vec::new(), width);
    for (text, has_changed) in texts {
        for text in wrapped(&text, width) {
            let length = text.chars().count();
            if column + length > width {
                rows.push(Vec::new());
                column = 0;
            }
            rows.last_mut().into_iter().for_each(|row| {
                row.push(Cell {
                    column,
                    text: text.clone(),
                    has_changed,
                })
            });
            column += (length + 1).next_multiple_of(NUMBER_COLUMNS);
        }
    }
    rows
}

fn brief(variable: &Variable) -> String {
    let name = &variable.name;
    match variable.value {
        Value::Loop {
            value, limit, step, ..
        } if step.to_f64() == 1.0 => format!("{name}={value} (TO {limit})"),
        Value::Loop {
            value, limit, step, ..
        } => format!("{name}={value} (TO {limit} STEP {step})"),
        _ => variable.to_string().replacen(" = ", "=", 1),
    }
}

fn array_lines(variable: &Variable) -> Vec<String> {
    let whole = variable.to_string();
    let (Value::Numbers(dimensions, numbers), Some((heading, _))) =
        (&variable.value, whole.split_once(" = "))
    else {
        return vec![whole];
    };
    let line = |row: &[zx81_basic::Number]| row.iter().map(|number| format!(" {number}")).collect();
    let rows = numbers.chunks(dimensions.last().map_or(1, |&length| length.max(1).into()));
    std::iter::once(heading.into())
        .chain(rows.map(line))
        .collect()
}

fn system_rows(machine: &Machine, width: usize) -> Vec<Vec<Cell>> {
    let (memory, cpu) = (machine.memory(), machine.cpu());
    let value = |&(name, address, size): &(&'static str, u16, u8)| {
        (
            name,
            if size == 1 {
                memory.byte(address).into()
            } else {
                memory.word(address)
            },
        )
    };
    let values =
        system::ALL
            .iter()
            .map(value)
            .chain([("PC", cpu.pc), ("SP", cpu.sp), ("I", cpu.i.into())]);
    let cells: Vec<String> = values
        .map(|(name, value)| format!("{name:<8}{value:>5}  "))
        .collect();
    let rows = cells.chunks(((width + 2) / cells[0].len()).max(1));
    rows.map(|row| {
        vec![Cell {
            column: 0,
            text: row.concat(),
            has_changed: false,
        }]
    })
    .collect()
}
