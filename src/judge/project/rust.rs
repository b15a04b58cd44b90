//! Finds the files of a Rust program, by following its `mod` declarations.

use std::collections::{HashSet, VecDeque};
use std::path::PathBuf;

use super::files::{Assembly, SourceText};
use crate::files::encoding::path_text;
use crate::judge::languages::Dialect;
use crate::judge::source::{code_of, is_word_part};

pub fn has_main(file: &SourceText) -> bool {
    // Search the raw text, since the tokenizer mistakes a lifetime such as `'a` for a string that
    // runs to the end of the line.
    file.text.split("fn").skip(1).any(|rest| rest.trim_start().starts_with("main"))
}

/// Tells whether the file is the root of a library crate, which only Cargo can build.
pub fn is_library(file: &SourceText) -> bool {
    file.path.ends_with("lib.rs")
}

/// Collects the files in `others` that the `mod` declarations of `main` refer to, recursively.
pub fn assemble<'a>(main: &'a SourceText, others: &[&'a SourceText]) -> Assembly<'a> {
    let mut helpers = Vec::new();
    let mut seen = HashSet::new();
    let mut pending_files = VecDeque::from([(main, PathBuf::new())]);
    while let Some((file, parent)) = pending_files.pop_front() {
        for words in code_of(&file.text, Dialect::Slashes).windows(3) {
            let ["mod", name, ";"] = *words else {
                continue;
            };
            let module = parent.join(name);
            let copy = module.with_extension("rs");
            let candidate_paths =
                [&copy, &module.join("mod.rs")].map(|candidate| main.folder().join(candidate));
            let found = others.iter().find(|other| candidate_paths.contains(&other.path));
            if let Some(&helper) = found
                && name.chars().all(is_word_part)
                && seen.insert(module.clone())
            {
                helpers.push(helper.copied_to(path_text(&copy), false));
                pending_files.push_back((helper, module));
            }
        }
    }
    Assembly { text: main.text.clone(), helpers }
}
