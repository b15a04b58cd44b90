//! Finds the files of a Go or Kotlin program. In these languages a source can use the declarations
//! of the other sources in its package without importing them, so files are matched by the names
//! that they declare.

use std::collections::HashSet;

use super::files::{Assembly, Reach, SourceText};
use crate::judge::languages::Dialect;
use crate::judge::source::{code_of, is_word_part};

const DECLARING_KEYWORDS: [&str; 10] =
    ["func", "fun", "type", "typealias", "class", "object", "interface", "var", "val", "const"];

pub fn has_main(file: &SourceText) -> bool {
    let code = code_of(&file.text, Dialect::Slashes);
    code.windows(3).any(|words| matches!(words, ["func" | "fun", "main", "("]))
}

/// Tells whether the file is in a Go package other than `main`. Such a package can be imported only
/// in a project that has a `go.mod`.
pub fn is_go_library(file: &SourceText) -> bool {
    file.extension() == "go"
        && matches!(code_of(&file.text, Dialect::Slashes)[..], ["package", name, ..] if name != "main")
}

/// Collects the files in `others` that `main` needs. A file is added if it declares a name that the
/// program uses, and redeclares none of the program's names. `reach` says in which folders to
/// search, and whether to add unreferenced files too.
pub fn assemble<'a>(main: &'a SourceText, others: &[&'a SourceText], reach: Reach) -> Assembly<'a> {
    let is_candidate = |file: &&SourceText| {
        let is_within_reach = match reach {
            Reach::Alone => false,
            // A Go package is one folder, whereas a Kotlin package may span several.
            Reach::Near => main.folder() == file.folder() || file.extension() == "kt",
            _ => true,
        };
        is_within_reach && !has_main(file) && !is_go_library(file)
    };
    let mut others: Vec<_> = others.iter().copied().filter(is_candidate).collect();
    others.sort_by_key(|file| main.distance_to(file));

    let mut used: HashSet<_> = code_of(&main.text, Dialect::Slashes).into_iter().collect();
    let mut declared = declarations(main);
    let mut helpers = Vec::new();
    while let Some(next) = others.iter().position(|file| {
        let file_declarations = declarations(file);
        let is_needed =
            file_declarations.is_disjoint(&declared) && !file_declarations.is_disjoint(&used);
        is_needed || reach.includes_unreferenced(main, file)
    }) {
        let file = others.remove(next);
        used.extend(code_of(&file.text, Dialect::Slashes));
        declared.extend(declarations(file));
        let copy = format!("part{}.{}", helpers.len() + 1, file.extension());
        helpers.push(file.copied_to(copy, true));
    }
    Assembly { text: main.text.clone(), helpers }
}

/// Returns the names that a file declares outside all braces and parentheses.
fn declarations(file: &SourceText) -> HashSet<&str> {
    let mut names = HashSet::new();
    let mut depth = 0i64;
    for pair in code_of(&file.text, Dialect::Slashes).windows(2) {
        match pair[0] {
            "{" | "(" => depth += 1,
            "}" | ")" => depth -= 1,
            keyword if depth == 0 && DECLARING_KEYWORDS.contains(&keyword) => {
                let is_name =
                    pair[1].starts_with(is_word_part) && !DECLARING_KEYWORDS.contains(&pair[1]);
                if is_name {
                    names.insert(pair[1]);
                }
            }
            _ => {}
        }
    }
    names
}
