//! The files behind `{support}`, which supply what the judge has and another system lacks.

use std::io;
use std::path::Path;

use super::Language;
use crate::files::atomic::write_with_folders;

/// Within a build's folder.
pub const SUPPORT_FOLDER: &str = "baem-support";

const FILES: [(&str, &str); 2] = [
    ("bits/stdc++.h", include_str!("support/bits/stdc++.h")),
    ("stdin.cjs", include_str!("support/stdin.cjs")),
];

/// Writes nothing unless a command of the language has the placeholder.
pub fn write_support(language: &Language, folder: &Path) -> io::Result<()> {
    let commands = language.build.iter().chain([&language.run]);
    let mut words = commands.flat_map(|it| it.words());
    if !words.any(|word| word.as_str().contains("{support}")) {
        return Ok(());
    }
    (FILES.iter()).try_for_each(|(name, text)| write_with_folders(&folder.join(name), text))
}
