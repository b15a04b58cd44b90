//! The checksum at the end of a replay's page, which tells whether the page was edited since.

use std::path::Path;

use super::document::TITLE;
use crate::files::FileError;
use crate::files::atomic::Owner;
use crate::files::read::read_bytes;
use crate::files::written::sha256;

pub fn with_checksum(mut page: Vec<u8>) -> Vec<u8> {
    page.extend(checksum_line(&page).into_bytes());
    page
}

/// None if there is a file at `path` that is neither empty nor a page of baem's.
pub fn owner_of_page(path: &Path) -> Result<Option<Owner>, FileError> {
    if !path.is_file() {
        return Ok((!path.exists()).then_some(Owner::User));
    }
    let bytes = read_bytes(path)?;
    let (page, last_line) = bytes.split_at(bytes.len().saturating_sub(checksum_line(&[]).len()));
    if last_line == checksum_line(page).as_bytes() {
        return Ok(Some(Owner::Baem));
    }
    let is_page = bytes.split(|&byte| byte == b'\n').any(|line| line == TITLE.as_bytes());
    Ok((is_page || bytes.is_empty()).then_some(Owner::User))
}

fn checksum_line(page: &[u8]) -> String {
    format!("<!-- sha256:{} -->\n", sha256(page))
}
