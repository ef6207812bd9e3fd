//! The driver's part of a snapshot. The order of the fields is the file's format.

use zx81_basic::Report;
use zx81_tape::Recording;

use super::launch::Stage;
use super::{Activity, Driver, Start};
use crate::SnapshotError;
use crate::stream::{Stream, Transferred, fields, require};

impl Driver {
    pub(crate) fn transfer(&mut self, stream: &mut Stream) -> Transferred {
        self.machine.transfer(stream)?;
        fields!(stream;
            self.typist, self.held, self.editor_waits, self.has_news, self.is_pausing,
            self.seed, self.frames_at_start, self.started_at,
            self.real_time, self.retries_load, self.tape_position,
        );
        require(self.started_at <= self.machine.now())?;
        self.set_real_time(self.real_time);
        use Activity::*;
        stream.choice(
            &mut self.activity,
            &[Starting, Editing, Running, Input, Stopped, Loading, Saving],
        )?;
        stream.choice(
            &mut self.stage,
            &[Stage::Over, Stage::Loading, Stage::Loaded, Stage::Commanded],
        )?;
        stream.choice(&mut self.start, &[Start::Auto, Start::Run, Start::No])?;

        let mut report = self.report.map(|report| (report.code as u8, report.line));
        let mut tape: Vec<Vec<u8>> = self.tape.iter().map(Recording::signal_bytes).collect();
        fields!(stream; report, tape);
        require(report.is_none_or(|(code, _)| code.is_ascii_graphic()))?;
        self.report = report.map(|(code, line)| Report {
            code: code.into(),
            line,
        });
        let recordings = tape.iter().map(|bytes| Recording::from_signal_bytes(bytes));
        self.tape = recordings
            .collect::<Option<_>>()
            .ok_or(SnapshotError::Damaged)?;
        Ok(())
    }
}
