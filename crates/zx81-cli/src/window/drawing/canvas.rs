use zx81::Picture;

use super::colour::{BLACK, WHITE};
use super::{Rect, font};

/// A little of the border may be lost for the sake of a larger scale.
const LEAST_SHOWN: (i32, i32) = (336, 256);

/// The size and colour of text.
#[derive(Clone, Copy)]
pub(crate) struct Pen {
    pub(crate) scale: i32,
    pub(crate) colour: u32,
}

/// The window's pixels. Whatever is drawn outside them is lost.
#[derive(Default)]
pub(crate) struct Canvas {
    pixels: Vec<u32>,
    bounds: Rect,
}

impl Canvas {
    pub(crate) fn clear(&mut self, (width, height): (i32, i32), colour: u32) {
        self.bounds = Rect::new(0, 0, width, height);
        self.pixels.clear();
        self.pixels.resize(
            self.bounds.width as usize * self.bounds.height as usize,
            colour,
        );
    }

    pub(crate) fn bounds(&self) -> Rect {
        self.bounds
    }

    pub(crate) fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    fn row(&mut self, area: Rect, y: i32) -> &mut [u32] {
        let start = y as usize * self.bounds.width as usize + area.x as usize;
        self.pixels
            .get_mut(start..start + area.width as usize)
            .unwrap_or_default()
    }

    pub(crate) fn fill(&mut self, area: Rect, colour: u32) {
        let area = area.within(self.bounds);
        for y in area.y..area.bottom() {
            self.row(area, y).fill(colour);
        }
    }

    /// One line of text from the top left of `area`, cut off at its right.
    pub(crate) fn text(&mut self, area: Rect, pen: Pen, text: &str) {
        let Pen { scale, colour } = pen;
        let (width, _) = font::cell(scale);
        for (place, character) in (0..area.width / width).zip(text.chars()) {
            for (row, dots) in (0..).zip(font::glyph(character)) {
                for column in (0..8).filter(|column| dots >> column & 1 == 1) {
                    let dot = Rect::new(
                        area.x + place * width + column * scale,
                        area.y + row * scale,
                        scale,
                        scale,
                    );
                    self.fill(dot.within(area), colour);
                }
            }
        }
    }

    /// Lines of text down `area`, for as long as they fit.
    pub(crate) fn lines(
        &mut self,
        area: Rect,
        pen: Pen,
        lines: impl IntoIterator<Item = impl AsRef<str>>,
    ) {
        let (_, height) = font::cell(pen.scale);
        for (row, line) in (0..area.height / height).zip(lines) {
            self.text(area.split_top(row * height).1, pen, line.as_ref());
        }
    }

    /// The largest whole scale at which a picture suits an area.
    pub(crate) fn picture_scale(area: Rect) -> i32 {
        (area.width / LEAST_SHOWN.0)
            .min(area.height / LEAST_SHOWN.1)
            .max(1)
    }

    /// The picture in the middle of `area`.
    pub(crate) fn picture(&mut self, area: Rect, picture: &Picture) {
        let scale = Self::picture_scale(area);
        let whole = area.centred(
            Picture::WIDTH as i32 * scale,
            picture.height() as i32 * scale,
        );
        let shown = whole.within(area).within(self.bounds);
        let mut line = Vec::new();
        for (row, bytes) in (0..).zip(picture.bits().chunks(Picture::WIDTH / 8)) {
            line.clear();
            for pixel in 0..Picture::WIDTH {
                let is_black = bytes[pixel / 8] << (pixel % 8) >= 0x80;
                line.resize(
                    line.len() + scale as usize,
                    if is_black { BLACK } else { WHITE },
                );
            }
            let band = Rect {
                y: whole.y + row * scale,
                height: scale,
                ..whole
            }
            .within(shown);
            for y in band.y..band.bottom() {
                let visible = line.iter().skip((shown.x - whole.x) as usize);
                self.row(band, y)
                    .iter_mut()
                    .zip(visible)
                    .for_each(|(pixel, &colour)| *pixel = colour);
            }
        }
    }
}
