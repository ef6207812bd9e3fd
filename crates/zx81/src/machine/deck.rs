//! The cassette recorder's two leads.

use zx81_tape::signal::{Decoder, Player};

use crate::stream::{Field, LATEST_TIME, Stream, Transferred, fields, require};

/// A tape that is playing into the EAR socket.
#[derive(Clone, Debug)]
pub(crate) struct Deck {
    player: Player,
    start: u64,
    end: u64,
}

impl Deck {
    pub(crate) fn new(bytes: &[u8], start: u64) -> Self {
        let player = Player::new(bytes);
        Self {
            end: start + player.duration(),
            player,
            start,
        }
    }

    pub(super) fn is_high(&mut self, time: u64) -> bool {
        time >= self.start && self.player.is_high(time - self.start)
    }

    /// How much has gone by, from 0 to 1, until the end.
    pub(super) fn progress(&self, now: u64) -> Option<f64> {
        let played = now.saturating_sub(self.start) as f64;
        (now < self.end).then(|| played / (self.end - self.start) as f64)
    }
}

impl Default for Deck {
    fn default() -> Self {
        Self::new(&[], 0)
    }
}

impl Field for Deck {
    fn transfer(&mut self, stream: &mut Stream) -> Transferred {
        let Self {
            player,
            start,
            end: _,
        } = self;
        let mut bytes = player.bytes().to_vec();
        fields!(stream; *start, bytes);
        require(*start < LATEST_TIME)?;
        *self = Self::new(&bytes, self.start);
        Ok(())
    }
}

/// A recorder on the MIC socket, which carries the sync signal.
#[derive(Clone, Debug, Default)]
pub(crate) struct Recorder {
    pub(super) decoder: Decoder,
    high_since: Option<u64>,
}

impl Recorder {
    pub(super) fn follow_sync(&mut self, time: u64, is_low: bool) {
        if !is_low {
            self.high_since.get_or_insert(time);
        } else if let Some(start) = self.high_since.take() {
            self.decoder.pulse(start, time);
        }
    }
}
