//! Checking the format version on the first line of a journal or a shard.

use serde::{Deserialize, Serialize};

use super::{InputError, LineError};

/// The field that the first line has in every format version.
#[derive(Serialize, Deserialize)]
pub struct FormatLine {
    pub format: u32,
}

impl FormatLine {
    /// Returns the format, if it is one from 1 to `newest`.
    pub fn check(self, newest: u32) -> Result<u32, LineError> {
        if !(1..=newest).contains(&self.format) {
            let stated = self.format.to_string();
            return Err(LineError::new(1, InputError::UnknownFormat { stated, newest }));
        }
        Ok(self.format)
    }
}
