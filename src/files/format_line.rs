//! Checking the format version on the first line of a journal (the log of finished runs) or a shard
//! (the results of one part of a split job).

use serde::{Deserialize, Serialize};

use super::{InputError, LineError};

/// The first line of the file, reduced to the one field that exists in every format version.
#[derive(Serialize, Deserialize)]
pub struct FormatLine {
    pub format: u32,
}

impl FormatLine {
    /// Returns the format version. Fails unless it is between 1 and `newest`.
    pub fn check(self, newest: u32) -> Result<u32, LineError> {
        if !(1..=newest).contains(&self.format) {
            let stated = self.format.to_string();
            return Err(LineError::new(1, InputError::UnknownFormat { stated, newest }));
        }
        Ok(self.format)
    }
}
