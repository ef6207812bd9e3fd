//! Rectangles, text and pictures on a buffer of pixels.

mod canvas;
mod font;
mod rect;

pub(super) use self::canvas::{Canvas, Pen};
pub(super) use self::font::{cell, wrapped};
pub(super) use self::rect::Rect;

/// The window's colours, as `0xRRGGBB`.
pub(super) mod colour {
    pub(crate) const BLACK: u32 = 0x000000;
    pub(crate) const WHITE: u32 = 0xFFFFFF;
    pub(crate) const SURROUND: u32 = 0x14161A;
    pub(crate) const PANEL: u32 = 0x23272E;
    pub(crate) const TEXT: u32 = 0xE6E8EB;
    pub(crate) const DIM: u32 = 0x969DA8;
    pub(crate) const ACCENT: u32 = 0xFFD24A;
    pub(crate) const ALARM: u32 = 0xFF8A7A;
    pub(crate) const SELECTED: u32 = 0x34508C;
    pub(crate) const SHIFTED: u32 = 0xC62818;
}
