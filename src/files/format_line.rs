//! Checking the format version on the first line of a journal or a shard.

use serde::{Deserialize, Serialize};

use super::{InputError, LineError};

#[derive(Serialize, Deserialize)]
pub struct FormatLine {
    pub format: u32,
}

impl FormatLine {
    /// Gives the format, if it is one from 1 to `newest`.
    pub fn check(self, newest: u32) -> Result<u32, LineError> {
        let stated = self.format.to_string();
        let known = Some(self.format).filter(|format| (1..=newest).contains(format));
        known.ok_or(LineError::new(1, InputError::UnknownFormat { stated, newest }))
    }
}
