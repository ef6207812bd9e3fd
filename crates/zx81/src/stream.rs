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
little_endian_fields!(u8, u16, u32, u64);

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
