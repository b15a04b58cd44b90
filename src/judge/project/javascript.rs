//! The files of a program in JavaScript: those that it requires or imports by a relative path.

use std::path::Path;
use std::ptr;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::SourceText;
use crate::judge::source::Helper;

static REQUIRE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(\brequire\s*\(\s*|\bfrom\s*)["'](\.\.?/[^"'\n]+)["']"#).expect("valid")
});

pub fn is_script(file: &SourceText) -> bool {
    ["console.log", "stdout"].iter().any(|it| file.text.contains(it))
}

/// The text of `main` and its helpers. The copies lie in one folder.
pub fn linked(main: &SourceText, sources: &[&SourceText]) -> (String, Vec<Helper>) {
    let (mut files, mut texts) = (vec![main], Vec::new());
    let copy = |index: usize, file: &SourceText| format!("part{index}.{}", file.extension());
    while let Some(&file) = files.get(texts.len()) {
        let text = REQUIRE.replace_all(&file.text, |call: &Captures| {
            let name = Path::new(&call[2]).file_name();
            let named = (sources.iter().filter(|it| !ptr::eq(**it, main)))
                .filter(|it| [it.path.file_name(), it.path.file_stem()].contains(&name));
            let Some(&helper) = named.min_by_key(|it| file.distance_to(it)) else {
                return call[0].to_owned();
            };
            let index = files.iter().position(|it| ptr::eq(*it, helper));
            let index = index.unwrap_or_else(|| {
                files.push(helper);
                files.len() - 1
            });
            format!("{}\"./{}\"", &call[1], copy(index, helper))
        });
        texts.push(text.into_owned());
    }
    let main_text = std::mem::take(&mut texts[0]);
    let helpers = files.iter().zip(texts).enumerate().skip(1);
    let helpers = helpers.map(|(index, (file, text))| Helper {
        text: text.into(),
        ..file.as_helper(copy(index, file), false)
    });
    (main_text, helpers.collect())
}
