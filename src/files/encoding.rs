//! Decoding users' text and file names: UTF-8, UTF-16 and Korean Windows' CP949.

use std::borrow::Cow;
use std::collections::HashSet;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use encoding_rs::{EUC_KR, Encoding, UTF_16BE, UTF_16LE};
use unicode_normalization::UnicodeNormalization;

use crate::text::{Message, ToMessage};

/// Decodes UTF-8, UTF-16 or CP949 and drops a BOM. Bytes that fit none become U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let (encoding, bom) = match (Encoding::for_bom(bytes), bytes) {
        (Some(marked), _) => marked,
        (None, [1..=127, 0, ..]) if bytes.len().is_multiple_of(2) => (UTF_16LE, 0),
        (None, [0, 1..=127, ..]) if bytes.len().is_multiple_of(2) => (UTF_16BE, 0),
        (None, _) => return decode_unmarked(bytes),
    };
    encoding.decode_without_bom_handling(&bytes[bom..]).0
}

pub(super) fn decode_unmarked(bytes: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        Ok(text) => text.into(),
        // The web's "EUC-KR" is CP949.
        Err(_) => EUC_KR
            .decode_without_bom_handling_and_without_replacement(bytes)
            .unwrap_or_else(|| String::from_utf8_lossy(bytes)),
    }
}

/// Turns the line ends of Windows and of old Macs into LF.
pub fn with_lf(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// A path as a name, with `/` between its parts. Zips from Windows unpack to CP949 names.
pub fn path_text(path: &Path) -> String {
    let bytes = path.as_os_str().as_encoded_bytes();
    let parts = bytes.split(|&byte| char::from(byte) == MAIN_SEPARATOR);
    parts.map(decode_unmarked).collect::<Vec<_>>().join("/")
}

/// The last part of a path.
pub fn name_text(path: &Path) -> String {
    path_text(path.file_name().unwrap_or_default().as_ref())
}

pub fn lower_name(path: &Path) -> String {
    name_text(path).to_lowercase()
}

pub fn lower_extension(path: &Path) -> String {
    path_text(path.extension().unwrap_or_default().as_ref()).to_lowercase()
}

impl ToMessage for Path {
    fn to_message(&self) -> Message {
        Message::verbatim(path_text(self))
    }
}

impl ToMessage for PathBuf {
    fn to_message(&self) -> Message {
        self.as_path().to_message()
    }
}

/// Converts to NFC: macOS saves Korean names decomposed, and everyone else types them composed.
pub fn composed(name: &str) -> String {
    name.nfc().collect()
}

/// Adds ` (2)`, ` (3)` and so on to names that came before, as when two files spell one name in
/// two encodings.
pub fn make_unique<'a>(names: impl Iterator<Item = &'a mut String>) {
    let mut seen = HashSet::new();
    for name in names {
        let (first, mut number) = (name.clone(), 1);
        while !seen.insert(name.clone()) {
            number += 1;
            *name = format!("{first} ({number})");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_encoding_gives_the_same_text() {
        let text = "6 뱀\n";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [
            text.as_bytes().to_vec(),
            [b"\xEF\xBB\xBF", text.as_bytes()].concat(),
            [b"\xFF\xFE", &little[..]].concat(),
            [b"\xFE\xFF", &big[..]].concat(),
            little,
            big,
            b"6 \xB9\xEC\n".to_vec(),
        ] {
            assert_eq!(decode(&bytes), text, "{bytes:x?}");
        }
    }
}
