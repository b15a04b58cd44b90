//! The HTML file of a report or a replay, with its data, style and script inlined.
//!
//! A replay's page has no report folder to list its hash, so it ends with a checksum of its own.
//! That tells baem whether the user has edited the page since.

use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;

use crate::files::FileError;
use crate::files::atomic::Owner;
use crate::files::read::read_bytes;
use crate::files::written::sha256;
use crate::text::{Lang, ToMessage, messages};

messages! {
    enum PageText {
        NeedsScript,
    }
}

/// The title line, which is the same in every release. It is used to recognize baem's pages.
const TITLE: &str = "<title>baem</title>";
const STYLE: &str = concat!(
    include_str!("web/page.css"),
    include_str!("web/overview.css"),
    include_str!("web/replay.css"),
    include_str!("web/media.css"),
);
/// The page's scripts, which are concatenated into one scope. `main.js` must come last, because it
/// starts the page.
pub const SCRIPTS: [&str; 12] = [
    include_str!("web/words.js"),
    include_str!("web/dom.js"),
    include_str!("web/recording.js"),
    include_str!("web/board.js"),
    include_str!("web/player.js"),
    include_str!("web/detail.js"),
    include_str!("web/place.js"),
    include_str!("web/overview.js"),
    include_str!("web/cases.js"),
    include_str!("web/table.js"),
    include_str!("web/map.js"),
    include_str!("web/main.js"),
];

/// Text for the page's data, in the user's language. It can only be made from a message, so its
/// control characters are always escaped.
#[derive(Default, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Shown(String);

pub fn shown(text: impl ToMessage) -> Shown {
    Shown(text.to_message().to_string())
}

/// Writes the HTML file around `json`, which is the page's data.
pub fn write(json: &str, out: &mut dyn Write) -> io::Result<()> {
    // Escape `<` so that the data cannot close the script element. In JSON it occurs only within
    // strings, where the escape is valid.
    let data = json.replace('<', "\\u003c");
    let language = Lang::chosen().code();
    let needs_script = PageText::NeedsScript;
    write!(
        out,
        r#"<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
{TITLE}
<style>
{STYLE}</style>
</head>
<body>
<noscript>{needs_script}</noscript>
<script type="application/json" id="data">{data}</script>
<script>
{}</script>
</body>
</html>
"#,
        SCRIPTS.join("\n")
    )
}

/// Returns `page` with its checksum as a last line.
pub fn with_checksum(mut page: Vec<u8>) -> Vec<u8> {
    page.extend(checksum_line(&page).into_bytes());
    page
}

/// Returns the owner of the file that a page is about to replace: baem for an unedited page,
/// otherwise the user. Returns `None` if `path` exists but is neither a page nor an empty file.
pub fn owner_of_page(path: &Path) -> Result<Option<Owner>, FileError> {
    if !path.exists() {
        return Ok(Some(Owner::User));
    }
    if !path.is_file() {
        return Ok(None);
    }

    let bytes = read_bytes(path)?;
    let checksum_length = checksum_line(&[]).len();
    let (page, last_line) = bytes.split_at(bytes.len().saturating_sub(checksum_length));
    if last_line == checksum_line(page).as_bytes() {
        return Ok(Some(Owner::Baem));
    }

    let is_page = bytes.split(|&byte| byte == b'\n').any(|line| line == TITLE.as_bytes());
    Ok((is_page || bytes.is_empty()).then_some(Owner::User))
}

fn checksum_line(page: &[u8]) -> String {
    format!("<!-- sha256:{} -->\n", sha256(page))
}
