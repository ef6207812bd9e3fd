//! The machine's sound, on its way to a speaker and to a file.

use zx81::SAMPLE_RATE;

use super::Session;
use crate::Message;

const MOST_MINUTES_RECORDED: usize = 60;
/// A host that stops taking sound must not fill memory with it.
const MOST_SAMPLES_WAITING: usize = SAMPLE_RATE as usize;

#[derive(Default)]
pub(super) struct Sounds {
    has_speaker: bool,
    for_speaker: Vec<i16>,
    pub(super) recorded: Vec<i16>,
    is_recording_full: bool,
}

impl Session {
    /// Says that the host will call [`Session::take_sound`].
    pub fn connect_speaker(&mut self) {
        self.sounds.has_speaker = true;
    }

    /// The samples to play since the last call, at the user's volume. There are none while the
    /// machine is muted, or not [audible](Session::is_audible).
    pub fn take_sound(&mut self) -> Vec<i16> {
        // Loudness follows the square of the setting more evenly than the setting itself.
        let gain = i32::from(self.settings().sound.volume.min(100)).pow(2);
        let samples = self.sounds.for_speaker.drain(..);
        samples
            .map(|sample| (i32::from(sample) * gain / 10_000) as i16)
            .collect()
    }

    fn is_playing_sound(&self) -> bool {
        self.sounds.has_speaker && self.is_audible() && !self.settings().sound.muted
    }

    fn is_recording_sound(&self) -> bool {
        self.options.outputs.audio.is_some()
            && !self.driver().is_launching()
            && !self.sounds.is_recording_full
    }

    /// Call it before the machine runs. Returns whether what follows is to be recorded.
    pub(super) fn listen(&mut self) -> bool {
        let is_listening = self.is_playing_sound() || self.is_recording_sound();
        self.run.driver.machine_mut().set_listening(is_listening);
        self.is_recording_sound()
    }

    pub(super) fn gather_sound(&mut self, is_recorded: bool) {
        let samples = self.run.driver.machine_mut().take_sound();
        if self.is_playing_sound() && self.sounds.for_speaker.len() < MOST_SAMPLES_WAITING {
            self.sounds.for_speaker.extend(&samples);
        }
        if !is_recorded {
            return;
        }
        let room = MOST_MINUTES_RECORDED * 60 * SAMPLE_RATE as usize - self.sounds.recorded.len();
        self.sounds.recorded.extend(samples.iter().take(room));
        // A run of just that length ends a sample or two over.
        if samples.len() > room + SAMPLE_RATE as usize / 100 {
            self.sounds.is_recording_full = true;
            self.tell(Message::warning(format_args!(
                "only the first {MOST_MINUTES_RECORDED} minutes of sound are kept"
            )));
        }
    }
}
