//! The files of a program in JavaScript: those that it requires or imports by a relative path.

use std::path::Path;
use std::ptr;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::files::{Assembly, SourceText};
use crate::judge::source::Helper;

static REQUIRE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(\b(?:require|import)\s*\(\s*|\b(?:from|import)\s*)["'](\.\.?/[^"'\n]+)["']"#;
    Regex::new(pattern).expect("valid")
});

pub fn prints(file: &SourceText) -> bool {
    ["console.log", "stdout"].iter().any(|word| file.text.contains(word))
}

/// Tells whether the file only exports functions, and is not a script.
pub fn is_module(file: &SourceText) -> bool {
    file.text.contains("export") && !file.text.contains("require.main")
}

/// Assembles `main` from the files that it requires. All copies go into one folder, so each
/// `require` is rewritten to refer to the copy.
pub fn assemble<'a>(main: &'a SourceText, others: &[&'a SourceText]) -> Assembly<'a> {
    let mut files = vec![main];
    let mut texts = Vec::new();
    let copy_name = |index: usize, file: &SourceText| format!("part{index}.{}", file.extension());

    while let Some(&file) = files.get(texts.len()) {
        let text = REQUIRE.replace_all(&file.text, |call: &Captures| {
            let Some(helper) = resolve(file, Path::new(&call[2]), others) else {
                return call[0].to_owned();
            };
            let known = files.iter().position(|known| ptr::eq(*known, helper));
            let index = known.unwrap_or_else(|| {
                files.push(helper);
                files.len() - 1
            });
            format!("{}\"./{}\"", &call[1], copy_name(index, helper))
        });
        texts.push(text.into_owned());
    }

    let text = std::mem::take(&mut texts[0]);
    let helpers = files.iter().zip(texts).enumerate().skip(1).map(|(index, (file, text))| {
        let (file, helper) = file.copied_to(copy_name(index, file), false);
        (file, Helper { text: text.into(), ..helper })
    });
    Assembly { text, helpers: helpers.collect() }
}

/// Finds the nearest file with the name that `path` ends in. The folders in `path` are ignored,
/// since an LMS drops them.
fn resolve<'a>(
    from: &SourceText,
    path: &Path,
    others: &[&'a SourceText],
) -> Option<&'a SourceText> {
    let name = path.file_name()?;
    let nearest = |is_match: &dyn Fn(&Path) -> bool| {
        let matching = others.iter().copied().filter(|file| is_match(&file.path));
        matching.min_by_key(|file| from.distance_to(file))
    };

    let renamed = || {
        let name = Path::new(name).with_extension(from.extension());
        others.iter().copied().find(|file| !ptr::eq(*file, from) && file.may_be_renamed(&name))
    };
    nearest(&|file| [file.file_name(), file.file_stem()].contains(&Some(name)))
        .or_else(|| nearest(&|file| file.ends_with(Path::new(name).join("index.js"))))
        .or_else(renamed)
}
