//! Decoding users' text and file names: UTF-8, UTF-16, and Windows code pages, especially the
//! Korean CP949.

use std::borrow::Cow;
use std::collections::HashSet;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use unicode_normalization::UnicodeNormalization;

use crate::text::{Message, ToMessage};

/// The encoding in which a file was saved.
pub struct SavedEncoding {
    encoding: &'static Encoding,
    /// The number of bytes of the file's byte-order mark, or 0.
    pub bom_length: usize,
}

impl SavedEncoding {
    /// Detects the encoding. UTF-16 without a BOM is detected if its first character is ASCII.
    pub fn of(bytes: &[u8]) -> Self {
        let (encoding, bom_length) = match (Encoding::for_bom(bytes), bytes) {
            (Some(marked), _) => marked,
            (None, [1..=127, 0, ..]) if bytes.len().is_multiple_of(2) => (UTF_16LE, 0),
            (None, [0, 1..=127, ..]) if bytes.len().is_multiple_of(2) => (UTF_16BE, 0),
            (None, _) if str::from_utf8(bytes).is_ok() => (UTF_8, 0),
            (None, _) => (detect(bytes, Utf8Detection::Deny), 0),
        };
        Self { encoding, bom_length }
    }

    /// Encodes text that is to be put into the file.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        // `encoding_rs` has no encoder for UTF-16.
        if self.encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            self.encoding.encode(text).0.into_owned()
        }
    }
}

/// Decodes text and strips any BOM.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let SavedEncoding { encoding, bom_length } = SavedEncoding::of(bytes);
    encoding.decode_without_bom_handling(&bytes[bom_length..]).0
}

fn decode_without_bom(bytes: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        Ok(text) => text.into(),
        Err(_) => detect(bytes, Utf8Detection::Deny).decode_without_bom_handling(bytes).0,
    }
}

/// Guesses the encoding of text without a BOM. Prefers CP949 if several encodings fit.
pub(super) fn detect(bytes: &[u8], utf8: Utf8Detection) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(b"kr"), utf8)
}

/// Converts CRLF and CR line endings to LF.
pub fn with_lf(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Returns a path as text, with `/` between its parts. Each part is decoded separately, because one
/// path can mix encodings: unpacking a zip from Windows can put CP949 names in a UTF-8 folder.
pub fn path_text(path: &Path) -> String {
    let bytes = path.as_os_str().as_encoded_bytes();
    let parts = bytes.split(|&byte| char::from(byte) == MAIN_SEPARATOR);
    parts.map(decode_without_bom).collect::<Vec<_>>().join("/")
}

/// Returns the last part of a path as text.
pub fn name_text(path: &Path) -> String {
    path_text(path.file_name().unwrap_or_default().as_ref())
}

/// Returns the last part of a path in lower case.
pub fn lower_name(path: &Path) -> String {
    name_text(path).to_lowercase()
}

/// Returns the extension in lower case, or an empty string if there is none.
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

/// Normalises a name to Unicode's composed form (NFC), so that names that look the same compare
/// equal. macOS stores each Korean syllable of a file name as separate letters, while a typed
/// syllable is a single character.
pub fn to_nfc(name: &str) -> String {
    name.nfc().collect()
}

/// Appends ` (2)`, ` (3)` and so on to duplicate names. Duplicates occur when two files have the
/// same name in different encodings.
pub fn make_unique<'a>(names: impl Iterator<Item = &'a mut String>) {
    let mut seen = HashSet::new();
    for name in names {
        let original = name.clone();
        let mut number = 1;
        while !seen.insert(name.clone()) {
            number += 1;
            *name = format!("{original} ({number})");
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

    #[test]
    fn detects_cp949_and_windows_1252() {
        use encoding_rs::{EUC_KR, WINDOWS_1252};
        for (text, encoding) in [
            ("이름,학번\n김똠,1\n", EUC_KR),
            ("뱀.py", EUC_KR),
            ("20241234_이서연.c", EUC_KR),
            ("int n; // 크기\n", EUC_KR),
            ("int größe = 1; int übergabe = größe;", WINDOWS_1252),
            ("char c = 'é'; // Lösung für die Schlange", WINDOWS_1252),
        ] {
            assert_eq!(decode(&encoding.encode(text).0), text);
        }
    }

    #[test]
    fn one_korean_syllable_is_enough_for_cp949() {
        for syllable in '가'..='힣' {
            let text = format!("1,{syllable}\n");
            let bytes = encoding_rs::EUC_KR.encode(&text).0;
            // A few CP949 syllables are also valid UTF-8, and cannot be detected.
            if str::from_utf8(&bytes).is_err() {
                assert_eq!(decode(&bytes), text);
            }
        }
    }
}
