/// A rectangle of pixels. One with no width or height is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rect {
    pub(crate) x: i32,
    pub(crate) y: i32,
    pub(crate) width: i32,
    pub(crate) height: i32,
}

impl Rect {
    pub(crate) fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self {
            x,
            y,
            width: width.max(0),
            height: height.max(0),
        }
    }

    pub(crate) fn right(self) -> i32 {
        self.x + self.width
    }

    pub(crate) fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub(crate) fn contains(self, (x, y): (i32, i32)) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    pub(crate) fn within(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        Self::new(
            x,
            y,
            self.right().min(other.right()) - x,
            self.bottom().min(other.bottom()) - y,
        )
    }

    pub(crate) fn inset(self, margin: i32) -> Self {
        Self::new(
            self.x + margin,
            self.y + margin,
            self.width - 2 * margin,
            self.height - 2 * margin,
        )
    }

    /// A rectangle of this size with the same centre.
    pub(crate) fn centred(self, width: i32, height: i32) -> Self {
        Self::new(
            self.x + (self.width - width) / 2,
            self.y + (self.height - height) / 2,
            width,
            height,
        )
    }

    /// The top, of this height, and the rest.
    pub(crate) fn split_top(self, height: i32) -> (Self, Self) {
        let height = height.clamp(0, self.height);
        (
            Self { height, ..self },
            Self::new(self.x, self.y + height, self.width, self.height - height),
        )
    }

    /// The left, of this width, and the rest.
    pub(crate) fn split_left(self, width: i32) -> (Self, Self) {
        let width = width.clamp(0, self.width);
        (
            Self { width, ..self },
            Self::new(self.x + width, self.y, self.width - width, self.height),
        )
    }
}
