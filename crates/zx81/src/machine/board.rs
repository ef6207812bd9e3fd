//! Everything on the far side of the bus but memory: the ports, and the source of the pixels.

use zx81_tape::signal::{Decoder, Player};

use super::memory::{Bytes, LOW_MEMORY, Layout, RAM_START};
use super::printer::Printer;
use super::ula::Ula;
use crate::{Hardware, Keys, LowMemory, Ram};

// A port is chosen by one address line being low.
const A0: u16 = 1;
const A1: u16 = 2;
const A2: u16 = 4;

const UNUSED_BIT: u8 = 0x20;
const FIFTY_HERTZ: u8 = 0x40;
const EAR: u8 = 0x80;

/// A tape that is playing into the EAR socket.
#[derive(Clone, Debug)]
pub(crate) struct Deck {
    pub(super) player: Player,
    pub(super) start: u64,
    pub(super) end: u64,
}

impl Deck {
    pub(super) fn new(bytes: &[u8], start: u64) -> Self {
        let player = Player::new(bytes);
        Self {
            end: start + player.duration(),
            player,
            start,
        }
    }
}

/// A recorder on the MIC socket, which carries the sync signal.
#[derive(Clone, Debug, Default)]
pub(crate) struct Recorder {
    pub(super) decoder: Decoder,
    pub(super) high_since: Option<u64>,
}

/// Where the ULA finds the pixels for a character.
#[derive(Clone, Copy)]
enum PatternSource {
    /// On the ROM's side of the bus, where the ULA supplies the low nine bits of the address.
    Shapes {
        inverse_adds: usize,
    },
    /// In RAM, at the plain refresh address.
    Bitmap,
    Nothing,
}

#[derive(Clone, Debug)]
pub(crate) struct Board {
    pub(super) hardware: Hardware,
    pub(super) layout: Layout,
    pub(super) ula: Ula,
    pub(super) keys: Keys,
    pub(super) deck: Option<Deck>,
    pub(super) recorder: Option<Recorder>,
    pub(super) printer: Option<Printer>,
    /// The I register when a character was last drawn.
    pub(super) pattern_page: Option<u8>,
}

impl Board {
    pub(super) fn new(hardware: Hardware) -> Self {
        Self {
            hardware,
            layout: Layout::of(hardware),
            ula: Ula::new(),
            keys: Keys::default(),
            deck: None,
            recorder: None,
            printer: hardware.printer.then(Printer::new),
            pattern_page: None,
        }
    }

    /// A port read whose effects land at `time`.
    pub(super) fn input(&mut self, time: u64, port: u16) -> u8 {
        if port & A0 != 0 {
            return self
                .printer
                .as_mut()
                .filter(|_| port & A2 == 0)
                .map_or(0xFF, |printer| printer.read(time));
        }
        if !self.ula.nmi_enabled {
            self.set_vsync(time, true);
        }
        let is_high =
            |deck: &mut Deck| time >= deck.start && deck.player.is_high(time - deck.start);
        self.keys.scan((port >> 8) as u8)
            | UNUSED_BIT
            | if self.hardware.sixty_hertz {
                0
            } else {
                FIFTY_HERTZ
            }
            | if self.deck.as_mut().is_some_and(is_high) {
                EAR
            } else {
                0
            }
    }

    /// A port write whose effects land at `time`.
    pub(super) fn output(&mut self, time: u64, port: u16, value: u8) {
        self.set_vsync(time, false);
        if (port & A0 == 0) != (port & A1 == 0) {
            self.ula.enable_nmi(time, port & A0 == 0);
        }
        if let Some(printer) = self.printer.as_mut().filter(|_| port & A2 == 0) {
            printer.write(time, value);
        }
    }

    fn set_vsync(&mut self, time: u64, on: bool) {
        self.ula.set_vsync(time, on);
        if let Some(recorder) = &mut self.recorder {
            if !on {
                recorder.high_since.get_or_insert(time);
            } else if let Some(start) = recorder.high_since.take() {
                recorder.decoder.pulse(start, time);
            }
        }
    }

    /// Finds the pixels for character codes. They were fetched one after another, the first with
    /// `refresh` on the bus.
    #[inline(always)]
    pub(super) fn look_up_patterns(
        &self,
        bytes: &Bytes,
        refresh: u16,
        codes: &[u8],
        patterns: &mut [u8],
    ) {
        let inverted = |code: u8, pattern: u8| pattern ^ ((code as i8) >> 7) as u8;
        let pairs = codes.iter().copied().zip(patterns);
        match self.pattern_source(refresh) {
            PatternSource::Shapes { inverse_adds } => {
                let first_shape = usize::from(refresh & 0xFE00) + usize::from(self.ula.row);
                for (code, pattern) in pairs {
                    let shape =
                        usize::from(code & 0x3F) * 8 + usize::from(code >> 7) * inverse_adds;
                    *pattern = inverted(code, bytes[(first_shape + shape) & 0xFFFF]);
                }
            }
            PatternSource::Bitmap => {
                for ((code, pattern), step) in pairs.zip(0..) {
                    let address = refresh & 0xFF80 | refresh.wrapping_add(step) & 0x7F;
                    *pattern = inverted(code, bytes[usize::from(address)]);
                }
            }
            PatternSource::Nothing => {
                pairs.for_each(|(code, pattern)| *pattern = inverted(code, 0xFF))
            }
        }
    }

    #[inline(always)]
    fn pattern_source(&self, refresh: u16) -> PatternSource {
        let Hardware {
            ram,
            low_memory,
            wrx,
            ..
        } = self.hardware;
        if refresh < LOW_MEMORY || !self.layout.is_ram(refresh) {
            return PatternSource::Shapes { inverse_adds: 0 };
        }
        match low_memory {
            _ if refresh >= RAM_START && !wrx && ram >= Ram::K16 => PatternSource::Nothing,
            LowMemory::Characters128 if refresh < RAM_START && refresh & 0x100 != 0 => {
                PatternSource::Shapes {
                    inverse_adds: 0x200,
                }
            }
            LowMemory::Characters | LowMemory::Characters128 if refresh < RAM_START => {
                PatternSource::Shapes { inverse_adds: 0 }
            }
            _ => PatternSource::Bitmap,
        }
    }
}
