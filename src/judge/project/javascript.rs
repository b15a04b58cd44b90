//! Finds the files of a JavaScript program: those that it requires or imports by a relative path.

use std::path::{Component, Path};
use std::ptr;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::files::{Assembly, SourceText};
use crate::judge::source::Helper;

/// Matches a `require` or an `import` of a relative path. Group 1 is the code before the quoted
/// path, and group 2 is the path.
static REQUIRE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(\b(?:require|import)\s*\(\s*|\b(?:from|import)\s*)["'](\.\.?/[^"'\n]+)["']"#;
    Regex::new(pattern).expect("valid")
});

/// Tells whether the file appears to write to standard output, or checks whether it is run
/// directly.
pub fn is_script(file: &SourceText) -> bool {
    ["console.log", "stdout", "require.main"].iter().any(|word| file.text.contains(word))
}

/// Tells whether the file looks like a module and not a script: it exports something, and has no
/// `require.main` check for being run directly.
pub fn is_module(file: &SourceText) -> bool {
    file.text.contains("export") && !file.text.contains("require.main")
}

/// Collects the files in `others` that `main` requires, directly or indirectly. They are all copied
/// into one build folder under new names, so each `require` is rewritten to refer to the copy.
pub fn assemble<'a>(main: &'a SourceText, others: &[&'a SourceText]) -> Assembly<'a> {
    let mut files = vec![main];
    let mut texts = Vec::new();
    // The main file has the name that `languages.toml` gives it. A helper may require it too.
    let copy_name = |index: usize, file: &SourceText| match index {
        0 => format!("main.{}", file.extension()),
        _ => format!("part{index}.{}", file.extension()),
    };

    // Rewrite each file in turn. Rewriting a file appends any new files that it requires.
    while let Some(&file) = files.get(texts.len()) {
        let mut candidates = [others, &[main]].concat();
        candidates.retain(|candidate| !ptr::eq(*candidate, file));
        let text = REQUIRE.replace_all(&file.text, |call: &Captures| {
            let Some(helper) = resolve(file, Path::new(&call[2]), &candidates) else {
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

/// Finds the file that `path` names. If there is none, finds the nearest file with the name that
/// `path` ends in, since a course website such as Canvas drops the folders of uploaded files.
fn resolve<'a>(
    from: &SourceText,
    path: &Path,
    others: &[&'a SourceText],
) -> Option<&'a SourceText> {
    if let Some(file) = resolve_as_node_does(from, path, others) {
        return Some(file);
    }
    let name = path.file_name()?;
    let nearest = |is_match: &dyn Fn(&Path) -> bool| {
        let matching = others.iter().copied().filter(|file| is_match(&file.path));
        matching.min_by_key(|file| from.distance_to(file))
    };

    let renamed = || {
        let name = Path::new(name).with_extension(from.extension());
        others.iter().copied().find(|file| file.may_be_renamed(&name))
    };
    nearest(&|file| [file.file_name(), file.file_stem()].contains(&Some(name)))
        .or_else(|| nearest(&|file| file.ends_with(Path::new(name).join("index.js"))))
        .or_else(renamed)
}

/// Finds `path` from the folder of `from`: as it is, with `.js`, or as a folder with an `index.js`.
fn resolve_as_node_does<'a>(
    from: &SourceText,
    path: &Path,
    others: &[&'a SourceText],
) -> Option<&'a SourceText> {
    let mut target = from.folder().to_owned();
    for part in path.components() {
        match part {
            Component::ParentDir => {
                target.pop();
            }
            Component::Normal(name) => target.push(name),
            _ => {}
        }
    }
    let mut with_extension = target.clone().into_os_string();
    with_extension.push(".js");
    let candidates = [target.clone(), with_extension.into(), target.join("index.js")];
    candidates.iter().find_map(|path| others.iter().copied().find(|file| file.path == *path))
}
