pub(crate) const ROW_BYTES: usize = Picture::WIDTH / 8;

/// The lines after a frame pulse that a television hides.
const HIDDEN_LINES: usize = 14;
const TALL: usize = 288;
const SHORT: usize = 240;
/// Halfway between the 262 lines of a 60 Hz frame and the 310 of a 50 Hz one.
const FEWEST_LINES_OF_A_TALL_FRAME: usize = 286;

/// One whole television picture, with its border, at one pixel for each ZX81 pixel.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub(crate) rows: Vec<[u8; ROW_BYTES]>,
    pub(crate) is_steady: bool,
}

impl Picture {
    /// The width of every picture. An ordinary screen of 256 by 192 is 48 from the left and,
    /// at 50 Hz, 48 from the top.
    pub const WIDTH: usize = 352;
    /// The height at 50 Hz. At 60 Hz it is 240.
    pub const GREATEST_HEIGHT: usize = TALL;

    pub(crate) fn dark() -> Self {
        Self {
            rows: vec![[0xFF; ROW_BYTES]; TALL],
            is_steady: false,
        }
    }

    /// Takes the visible part of a frame's lines.
    pub(crate) fn develop(&mut self, lines: &[[u8; ROW_BYTES]], is_steady: bool) {
        let height = if lines.len() >= FEWEST_LINES_OF_A_TALL_FRAME {
            TALL
        } else {
            SHORT
        };
        let visible = &lines[HIDDEN_LINES..];
        self.rows.clear();
        self.rows
            .extend_from_slice(&visible[..height.min(visible.len())]);
        self.rows.resize(height, [0; ROW_BYTES]);
        self.is_steady = is_steady;
    }

    /// The height in pixels.
    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// The pixels, row by row, eight to a byte with the leftmost in bit 7; 1 is black.
    pub fn bits(&self) -> &[u8] {
        self.rows.as_flattened()
    }

    /// Whether a pixel is black. Those outside the picture are not.
    pub fn is_black(&self, x: usize, y: usize) -> bool {
        self.rows
            .get(y)
            .and_then(|row| row.get(x / 8))
            .is_some_and(|byte| byte << (x % 8) >= 0x80)
    }

    /// Whether the television was locked to the signal from the top of the picture to the bottom.
    pub fn is_steady(&self) -> bool {
        self.is_steady
    }
}
