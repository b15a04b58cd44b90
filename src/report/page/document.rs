//! The HTML file of a page, with its data, style and script inlined.
//!
//! Before baem replaces a page, it must know whether the user has edited it. A report's folder
//! lists the hash of each of its files for that purpose. The page of `baem replay` is in no such
//! folder, so it ends with its own checksum.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde::Serialize;

use super::board::shapes;
use super::recording_json::RecordingJson;
use crate::files::FileError;
use crate::files::atomic::Owner;
use crate::files::read::read_bytes;
use crate::files::written::sha256;
use crate::text::{Lang, Message};

/// A line that every release has in its pages, by which baem recognizes them. The script replaces
/// this title with the page's own.
const TITLE: &str = "<title>baem</title>";
/// A page may load nothing from elsewhere.
const SECURITY_POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";
const STYLE: &str = concat!(
    include_str!("web/page.css"),
    include_str!("web/report.css"),
    include_str!("web/check.css"),
    include_str!("web/map.css"),
    include_str!("web/replay.css"),
    include_str!("web/media.css"),
);
/// The page's scripts, which are concatenated into one scope. `main.js` must come last, because it
/// starts the page.
pub const SCRIPTS: [&str; 10] = [
    include_str!("web/words.js"),
    include_str!("web/dom.js"),
    include_str!("web/recording.js"),
    include_str!("web/board.js"),
    include_str!("web/player.js"),
    include_str!("web/place.js"),
    include_str!("web/detail.js"),
    include_str!("web/table.js"),
    include_str!("web/map.js"),
    include_str!("web/main.js"),
];

/// A whole page.
pub struct HtmlFile<'a> {
    /// The name of the browser's tab.
    pub title: Message,
    pub body: Markup,
    /// The games that the boards of `body` play.
    pub games: &'a [RecordingJson],
}

/// The data that is embedded in the page for its script. `web/data.d.ts` describes the same data.
#[derive(Serialize)]
struct ScriptData<'a, Runs> {
    title: String,
    words: BTreeMap<String, String>,
    games: &'a [RecordingJson],
    runs: Option<Runs>,
}

impl HtmlFile<'_> {
    /// Writes a page whose script only plays its games.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_with_runs(None::<()>, out)
    }

    /// Writes a page whose script also lets the reader browse `runs`.
    pub(super) fn write_with_runs(
        &self,
        runs: Option<impl Serialize>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let data = ScriptData {
            title: self.title.to_string(),
            words: Lang::chosen().templates("Page"),
            games: self.games,
            runs,
        };
        // HTML's escapes do not apply within a script element. JSON's own escape for `<` keeps the
        // data from closing the element.
        let json = serde_json::to_string(&data)?.replace('<', "\\u003c");
        let page = html! {
            (DOCTYPE)
            html lang=(Lang::chosen().code()) {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content=(SECURITY_POLICY);
                    link rel="icon" href="data:,";
                    "\n" (PreEscaped(TITLE)) "\n"
                    style { (PreEscaped(STYLE)) }
                    script type="application/json" #data { (PreEscaped(json)) }
                    script { (PreEscaped(SCRIPTS.join("\n"))) }
                }
                body {
                    (self.body)
                    @if !self.games.is_empty() { (shapes()) }
                }
            }
        };
        writeln!(out, "{}", page.into_string())
    }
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
