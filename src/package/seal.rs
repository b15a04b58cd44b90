//! The checksum at the end of an exported zip or XML file. It shows that baem wrote the file and
//! that nobody has changed it since, so that `export --force` may replace it.
//!
//! The checksum is written as an XML comment. In a zip, the same text is the archive's comment,
//! which is also the last part of the file.
//!
//! The code calls this comment the *seal*.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use crate::files::written::{Owner, hash_of_stream, sha256};

/// Returns a dummy seal of the right length. A new file must end with the dummy, which `seal` then
/// overwrites.
pub fn placeholder() -> String {
    seal_text(&sha256(&[]))
}

/// Replaces the placeholder at the end of a file with the checksum of all that comes before it.
pub fn seal(path: &Path) -> io::Result<()> {
    let mut file = File::options().read(true).write(true).open(path)?;
    let text = expected_seal(&mut file)?;
    file.write_all(text.as_bytes())
}

/// Returns `Owner::Baem` only if the file ends with the checksum of its content.
pub fn owner_of_sealed(path: &Path) -> Owner {
    if has_valid_seal(path).unwrap_or(false) { Owner::Baem } else { Owner::User }
}

fn has_valid_seal(path: &Path) -> io::Result<bool> {
    let mut file = File::open(path)?;
    let expected = expected_seal(&mut file)?;
    let mut actual = Vec::new();
    file.read_to_end(&mut actual)?;
    Ok(actual == expected.as_bytes())
}

/// Returns the text that `file` should end with, and moves to the position where that text starts.
fn expected_seal(file: &mut File) -> io::Result<String> {
    let content_length = file.metadata()?.len().saturating_sub(placeholder().len() as u64);
    let hash = hash_of_stream(Read::by_ref(file).take(content_length))?;
    file.seek(SeekFrom::Start(content_length))?;
    Ok(seal_text(&hash))
}

fn seal_text(hash: &str) -> String {
    format!("<!-- baem-sha256:{hash} -->\n")
}
