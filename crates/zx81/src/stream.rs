//! Fields to and from a snapshot's bytes. One function names each type's fields for both
//! directions, so that writing and reading cannot drift apart.

use std::collections::VecDeque;

use crate::{Keys, SnapshotError};

pub(crate) enum Stream<'a> {
    Writing(&'a mut Vec<u8>),
    Reading(&'a [u8]),
}

pub(crate) type Transferred = Result<(), SnapshotError>;

pub(crate) trait Field {
    /// Writes the value, or replaces it with what is read.
    fn transfer(&mut self, stream: &mut Stream) -> Transferred;
}

/// Transfers each of the places in turn.
macro_rules! fields {
    ($stream:expr; $($field:expr),+ $(,)?) => {
        $($crate::stream::Field::transfer(&mut $field, $stream)?;)+
    };
}
pub(crate) use fields;

/// Stores a struct's fields in order. Every field must be named, so that a new one cannot be
/// forgotten: those after `except` are derived, or are the host's. A stored value that is not
/// `valid` is refused.
macro_rules! stored {
    ($name:ident { $($field:ident),* } $(except { $($other:ident),* })? $(valid $is_valid:expr)?) => {
        impl $crate::stream::Field for $name {
            fn transfer(&mut self, stream: &mut $crate::stream::Stream) -> $crate::stream::Transferred {
                let Self { $($field,)* $($($other: _,)*)? } = self;
                $($crate::stream::Field::transfer($field, stream)?;)*
                $(
                    let is_valid: fn(&Self) -> bool = $is_valid;
                    $crate::stream::require(is_valid(self))?;
                )?
                Ok(())
            }
        }
    };
}
pub(crate) use stored;

/// Stores an enum as its place in a list, which must name every variant.
macro_rules! stored_as_choice {
    ($name:ident { $($variant:ident),+ }) => {
        impl $crate::stream::Field for $name {
            fn transfer(&mut self, stream: &mut $crate::stream::Stream) -> $crate::stream::Transferred {
                let ($(Self::$variant)|+) = self;
                stream.choice(self, &[$(Self::$variant),+])
            }
        }
    };
}
pub(crate) use stored_as_choice;

/// Far beyond any run, and far from overflow.
pub(crate) const LATEST_TIME: u64 = 1 << 56;

/// Refuses a value that no machine could have had.
pub(crate) fn require(holds: bool) -> Transferred {
    if holds {
        Ok(())
    } else {
        Err(SnapshotError::Damaged)
    }
}

impl Stream<'_> {
    pub(crate) fn bytes(&mut self, bytes: &mut [u8]) -> Transferred {
        match self {
            Self::Writing(file) => file.extend_from_slice(bytes),
            Self::Reading(rest) => bytes.copy_from_slice(
                rest.split_off(..bytes.len())
                    .ok_or(SnapshotError::Damaged)?,
            ),
        }
        Ok(())
    }

    /// A tag, a length, and a part that must fill that length exactly.
    pub(crate) fn chunk(&mut self, tag: &[u8; 4], part: &mut dyn Field) -> Transferred {
        let mut found = *tag;
        self.bytes(&mut found)?;
        require(found == *tag)?;
        let mut content = Vec::new();
        if let Self::Writing(_) = self {
            part.transfer(&mut Stream::Writing(&mut content))?;
        }
        let mut length = content.len();
        length.transfer(self)?;
        match self {
            Self::Writing(file) => file.extend(content),
            Self::Reading(rest) => {
                let content = rest.split_off(..length).ok_or(SnapshotError::Damaged)?;
                let mut inner = Stream::Reading(content);
                part.transfer(&mut inner)?;
                require(inner.is_at_end())?;
            }
        }
        Ok(())
    }

    pub(crate) fn is_at_end(&self) -> bool {
        matches!(self, Self::Reading([]))
    }

    /// A value that is one of a few, as its place among them.
    pub(crate) fn choice<T: Copy + PartialEq>(
        &mut self,
        value: &mut T,
        choices: &[T],
    ) -> Transferred {
        let mut place = choices
            .iter()
            .position(|choice| choice == value)
            .unwrap_or(0) as u8;
        place.transfer(self)?;
        *value = *choices
            .get(usize::from(place))
            .ok_or(SnapshotError::Damaged)?;
        Ok(())
    }
}

macro_rules! little_endian_fields {
    ($($number:ty),+) => {$(
        impl Field for $number {
            fn transfer(&mut self, stream: &mut Stream) -> Transferred {
                let mut bytes = self.to_le_bytes();
                stream.bytes(&mut bytes)?;
                *self = Self::from_le_bytes(bytes);
                Ok(())
            }
        }
    )+};
}
little_endian_fields!(u8, u16, u32, u64, i32, i64);

impl Field for usize {
    fn transfer(&mut self, stream: &mut Stream) -> Transferred {
        let mut narrow = *self as u32;
        narrow.transfer(stream)?;
        *self = narrow as Self;
        Ok(())
    }
}

impl Field for bool {
    fn transfer(&mut self, stream: &mut Stream) -> Transferred {
        stream.choice(self, &[false, true])
    }
}

impl Field for Keys {
    fn transfer(&mut self, stream: &mut Stream) -> Transferred {
        self.0.transfer(stream)
    }
}

impl<T: Field, const LENGTH: usize> Field for [T; LENGTH] {
    fn transfer(&mut self, stream: &mut Stream) -> Transferred {
        self.iter_mut().try_for_each(|item| item.transfer(stream))
    }
}

/// Rows of pixels, which are stored as their count and then their bytes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rows<const WIDTH: usize>(pub(crate) Vec<[u8; WIDTH]>);

impl<const WIDTH: usize> Field for Rows<WIDTH> {
    fn transfer(&mut self, stream: &mut Stream) -> Transferred {
        let mut count = self.0.len() as u16;
        count.transfer(stream)?;
        self.0.resize(count.into(), [0; WIDTH]);
        stream.bytes(self.0.as_flattened_mut())
    }
}

impl<A: Field, B: Field> Field for (A, B) {
    fn transfer(&mut self, stream: &mut Stream) -> Transferred {
        fields!(stream; self.0, self.1);
        Ok(())
    }
}

impl<T: Field + Default> Field for Option<T> {
    fn transfer(&mut self, stream: &mut Stream) -> Transferred {
        let mut is_present = self.is_some();
        is_present.transfer(stream)?;
        if !is_present {
            *self = None;
            return Ok(());
        }
        self.get_or_insert_default().transfer(stream)
    }
}

impl<T: Field + Default> Field for Vec<T> {
    fn transfer(&mut self, stream: &mut Stream) -> Transferred {
        let mut length = self.len();
        length.transfer(stream)?;
        self.truncate(length);
        // It grows as it is read, so that a false length cannot take more memory than the file.
        for place in 0..length {
            if place == self.len() {
                self.push(T::default());
            }
            self[place].transfer(stream)?;
        }
        Ok(())
    }
}

impl<T: Field + Default> Field for VecDeque<T> {
    fn transfer(&mut self, stream: &mut Stream) -> Transferred {
        let mut items = Vec::from(std::mem::take(self));
        items.transfer(stream)?;
        *self = items.into();
        Ok(())
    }
}
