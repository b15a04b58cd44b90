//! Reading a whole file, up to a limit on its size.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::encoding::decode;
use super::{AtPath, FileError, InputError};
use crate::text::Message;

/// The maximum size of a file that baem reads. The largest valid case is under 60 MiB, even in
/// UTF-16.
pub(super) const MAX_FILE_MIB: u64 = 256;
const MAX_FILE_BYTES: u64 = MAX_FILE_MIB << 20;

pub fn read_bytes(path: &Path) -> Result<Vec<u8>, FileError> {
    let file = File::open(path).at(path)?;
    let size = file.metadata().at(path)?.len();
    read_bounded(file, size).at(path)
}

/// Reads a file and decodes it, whatever its encoding.
pub fn read_text(path: &Path) -> Result<String, FileError> {
    let bytes = read_bytes(path)?;
    // Reuse the buffer if the text needs no conversion, to avoid a second copy of a large file.
    let bom_length = match decode(&bytes) {
        Cow::Owned(text) => return Ok(text),
        Cow::Borrowed(text) => bytes.len() - text.len(),
    };
    let mut text = String::from_utf8(bytes).unwrap_or_default();
    text.drain(..bom_length);
    Ok(text)
}

/// Reads `source` to the end, and fails if it is larger than `MAX_FILE_MIB`. If `expected_size` is
/// already over the limit, nothing is read.
pub fn read_bounded(source: impl Read, expected_size: u64) -> io::Result<Vec<u8>> {
    if expected_size <= MAX_FILE_BYTES {
        let mut bytes = Vec::with_capacity(expected_size as usize + 1);
        // Read one byte past the limit, to detect a source that is larger than expected.
        source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 <= MAX_FILE_BYTES {
            return Ok(bytes);
        }
    }
    Err(Message::from(InputError::TooLarge { max_mib: MAX_FILE_MIB }).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_oversized_file_is_rejected_without_reading_it() {
        let error = read_bounded(io::empty(), MAX_FILE_BYTES + 1).unwrap_err();
        assert!(error.to_string().contains("larger than 256 MiB"));
    }
}
