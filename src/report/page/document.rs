//! Writing the HTML file of a report or a replay, with its data, style and script inlined.

use std::io::{self, Write};

use crate::text::{Lang, messages};

messages! {
    enum PageText {
        NeedsScript,
    }
}

/// Every release has this line near the start of its pages.
pub const TITLE: &str = "<title>baem</title>";
const STYLE: &str = concat!(
    include_str!("web/page.css"),
    include_str!("web/overview.css"),
    include_str!("web/replay.css"),
    include_str!("web/media.css"),
);
/// The scripts share one scope, and the last starts the page.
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

pub fn write(json: &str, out: &mut dyn Write) -> io::Result<()> {
    // Only `<` can end the element, and in JSON it occurs only within strings.
    let data = json.replace('<', "\\u003c");
    let (language, needs_script) = (Lang::chosen().code(), PageText::NeedsScript);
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
