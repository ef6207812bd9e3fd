//! Serving LOAD and SAVE: at once, by copying memory, or in real time, through the signal.

use zx81_basic::Image;
use zx81_basic::characters::INVERSE;
use zx81_basic::system::{E_LINE, VERSN};
use zx81_tape::Recording;

use super::launch::fitted;
use super::{Activity, Driver, Event, Notice};
use crate::CLOCK_RATE;
use crate::rom::Hook;

/// LOAD must hear some silence before a name.
const LEADER: u64 = CLOCK_RATE / 2;
const LONGEST_NAME: u16 = 127;

impl Driver {
    /// Adds a recording to the tape, just ahead of the head.
    pub fn insert(&mut self, recording: Recording) {
        let mut tape = self.tape.to_vec();
        self.tape_position = self.tape_position.min(tape.len());
        tape.insert(self.tape_position, recording);
        self.tape = tape.into();
    }

    pub(super) fn load_begins(&mut self) {
        // The ROM starts again from here after any noise.
        if self.activity == Activity::Loading {
            return;
        }
        self.activity = Activity::Loading;
        let name = self.wanted_name();
        if !self.serve_load(&name) {
            self.events.push_back(Event::Wants(name));
            self.retries_load = true;
        }
    }

    pub(super) fn retry_load(&mut self) {
        if std::mem::take(&mut self.retries_load) {
            self.serve_load(&self.wanted_name());
        }
    }

    fn wanted_name(&self) -> Vec<u8> {
        let address = self.machine.cpu().de();
        if address >= 0x8000 {
            Vec::new()
        } else {
            self.name_at(address)
        }
    }

    fn name_at(&self, address: u16) -> Vec<u8> {
        let codes = self
            .machine
            .memory()
            .between(address, address.saturating_add(LONGEST_NAME));
        let length = codes
            .iter()
            .position(|&code| code >= INVERSE)
            .map_or(codes.len(), |last| last + 1);
        codes[..length].iter().map(|code| code & !INVERSE).collect()
    }

    /// Winds on to the next program of that name, or of any if it is empty, and round to the start.
    pub(super) fn serve_load(&mut self, name: &[u8]) -> bool {
        let tape = self.tape.clone();
        let places = (self.tape_position..tape.len()).chain(0..self.tape_position.min(tape.len()));
        let mut named = places.filter(|&place| name.is_empty() || tape[place].name() == name);
        let Some((place, image)) = named.find_map(|place| Some((place, tape[place].image().ok()?)))
        else {
            return false;
        };
        self.tape_position = place + 1;
        match (
            fitted(image, &self.machine),
            self.machine.rom().address_of(Hook::LoadResumes),
        ) {
            (Err(error), _) => self.events.push_back(Event::Notice(Notice::TooBig(error))),
            (Ok(image), Some(resumes)) if !self.real_time => {
                self.machine.write(VERSN, image.bytes());
                self.machine.cpu.pc = resumes;
                self.load_ends();
            }
            (Ok(image), _) => self
                .machine
                .play(&Recording::new(tape[place].name(), &image), LEADER),
        }
        true
    }

    pub(super) fn load_ends(&mut self) {
        if self.activity == Activity::Loading {
            self.activity = Activity::Running;
            self.machine.stop_playing();
            self.program_loaded();
        }
    }

    pub(super) fn save_begins(&mut self) {
        match self.machine.rom().address_of(Hook::SaveResumes) {
            Some(resumes) if !self.real_time => {
                let memory = self.machine.memory();
                if let Ok(image) = Image::parse(memory.between(VERSN, memory.word(E_LINE))) {
                    let name = self.name_at(self.machine.cpu().hl());
                    self.saved(Recording::new(&name, &image));
                }
                self.machine.cpu.pc = resumes;
            }
            _ => self.activity = Activity::Saving,
        }
    }

    pub(super) fn collect_recordings(&mut self) {
        for recording in self.machine.take_recordings() {
            if recording.image().is_ok() {
                self.saved(recording);
            }
        }
    }

    /// What has just been saved is what the next LOAD of that name should find.
    fn saved(&mut self, recording: Recording) {
        let is_other = |old: &&Recording| old.name() != recording.name();
        self.tape_position = self
            .tape
            .iter()
            .take(self.tape_position)
            .filter(is_other)
            .count();
        self.tape = self.tape.iter().filter(is_other).cloned().collect();
        self.insert(recording.clone());
        self.events.push_back(Event::Saved(recording));
    }
}
