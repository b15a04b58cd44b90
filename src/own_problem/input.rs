//! `TextInput`: an input in a format that only the problem's own programs know.

use crate::problem::{Input, InputSize, Limits, ParsedInput};

#[derive(Debug, Clone)]
pub struct TextInput {
    pub bytes: Vec<u8>,
    pub source: InputSource,
}

/// Where an input comes from, which decides whether a student may see it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum InputSource {
    /// The input is a case from a suite or from the user, or was made by shrinking such a case. It
    /// may be secret.
    Given,
    /// The generator with this index printed the input for this seed.
    Drawn { generator: usize, seed: u64 },
    /// The input was made by shrinking one that a generator printed.
    CutFromDrawn,
}

impl InputSource {
    pub fn of(input: &Input) -> Self {
        input.parsed::<TextInput>().map_or(Self::Given, |text| text.source)
    }

    /// Returns the source that an input has after shrinking has edited it.
    pub fn after_edit(self) -> Self {
        if self == Self::Given { Self::Given } else { Self::CutFromDrawn }
    }
}

impl ParsedInput for TextInput {
    fn to_bytes(&self) -> Vec<u8> {
        self.bytes.clone()
    }

    fn lines(&self) -> usize {
        ParsedInput::lines(&self.bytes)
    }

    /// Inputs are ordered by their number of lines, then of bytes, and then by the sum of the
    /// magnitudes of their numbers.
    fn size(&self) -> InputSize {
        let words = self.bytes.split(u8::is_ascii_whitespace);
        let numbers = words.filter_map(|word| str::from_utf8(word).ok()?.parse::<i64>().ok());
        let sum = numbers.map(i64::unsigned_abs).fold(0, u64::saturating_add);
        InputSize([self.lines() as u64, self.bytes.len() as u64, sum, 0])
    }

    fn digest(&self) -> u64 {
        self.bytes.digest()
    }

    /// Always true, since `Limits` are about Snake's inputs.
    fn is_within(&self, _: Limits) -> bool {
        true
    }
}
