//! Counting the apples and turns that decide a case's answer, which measures the case's strength.

use crate::text::{Message, ToMessage, messages};

messages! {
    enum Deciding {
        Share { deciding: usize, examined: usize, percent: usize },
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct DecidingCount {
    pub deciding: usize,
    pub examined: usize,
}

impl DecidingCount {
    pub(super) fn none_of(examined: usize) -> Self {
        Self { deciding: 0, examined }
    }

    pub fn and(self, other: Self) -> Self {
        Self { deciding: self.deciding + other.deciding, examined: self.examined + other.examined }
    }

    pub fn percent(self) -> usize {
        100 * self.deciding / self.examined.max(1)
    }
}

impl ToMessage for DecidingCount {
    fn to_message(&self) -> Message {
        let (deciding, examined, percent) = (self.deciding, self.examined, self.percent());
        Message::from(Deciding::Share { deciding, examined, percent })
    }
}
