//! Files that provide features of the online judge, such as `bits/stdc++.h`, on systems that lack
//! them. A language's commands refer to their folder with the placeholder `{support}`.

use std::io;
use std::path::Path;

use super::Language;
use crate::files::atomic::write_with_folders;

/// The subfolder of a build that holds the support files.
pub const SUPPORT_FOLDER: &str = "baem-support";

const FILES: [(&str, &str); 2] = [
    ("bits/stdc++.h", include_str!("support/bits/stdc++.h")),
    ("stdin.cjs", include_str!("support/stdin.cjs")),
];

/// Writes the support files into `folder`, if a command of the language mentions `{support}`.
pub fn write_support(language: &Language, folder: &Path) -> io::Result<()> {
    let commands = language.build.iter().chain([&language.run]);
    let mut words = commands.flat_map(|command| command.words());
    if !words.any(|word| word.as_str().contains("{support}")) {
        return Ok(());
    }
    for (name, text) in FILES {
        write_with_folders(&folder.join(name), text)?;
    }
    Ok(())
}
