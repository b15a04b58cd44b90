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
        let is_needed = file_declarations.is_disjoint(&declared)
            && file_declarations.iter().any(|declaration| used.contains(declaration.name));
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

/// A name that a file declares for its whole package.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Declaration<'a> {
    /// The type that a Go method or a Kotlin extension belongs to. It is recorded because two types
    /// may have methods of the same name without a conflict.
    receiver: Option<&'a str>,
    name: &'a str,
}

/// Returns what a file declares outside all braces and parentheses.
fn declarations(file: &SourceText) -> HashSet<Declaration<'_>> {
    let code = code_of(&file.text, Dialect::Slashes);
    let mut found = HashSet::new();
    let mut depth = 0i64;
    for (index, &token) in code.iter().enumerate() {
        depth += depth_change(token);
        if depth == 0 && DECLARING_KEYWORDS.contains(&token) {
            found.extend(declared_by(&code[index..], &file.text));
        }
    }
    found.retain(|declaration| is_name(declaration.name));
    found
}

/// Reads the declaration at the start of `code`, which is a part of the tokens of `text`.
fn declared_by<'a>(code: &[&'a str], text: &str) -> Vec<Declaration<'a>> {
    let plain = |name| Declaration { receiver: None, name };
    match *code {
        // A Go method: `func (s *Snake) Move(`.
        ["func", "(", ..] => {
            let mut parts = code.split(|&token| token == ")");
            let receiver = parts.next().and_then(|before| before.last().copied());
            match parts.next() {
                Some(&[name, "(", ..]) => vec![Declaration { receiver, name }],
                _ => Vec::new(),
            }
        }
        // A Kotlin extension: `fun Snake.move(`.
        ["fun" | "val" | "var", receiver, ".", name, ..] => {
            vec![Declaration { receiver: Some(receiver), name }]
        }
        ["const" | "var" | "type", "(", ..] => {
            names_in_group(&code[1..], text).into_iter().map(plain).collect()
        }
        [_, name, ..] => vec![plain(name)],
        _ => Vec::new(),
    }
}

/// Returns the first word of each entry of a Go group such as `const (Up = iota; Down)`. `code`
/// starts at the group's opening parenthesis.
fn names_in_group<'a>(code: &[&'a str], text: &str) -> Vec<&'a str> {
    let starts_line = |token: &str| {
        let offset = token.as_ptr().addr() - text.as_ptr().addr();
        text[..offset].trim_end_matches([' ', '\t']).ends_with('\n')
    };
    let mut names = Vec::new();
    let mut depth = 0;
    for pair in code.windows(2) {
        depth += depth_change(pair[0]);
        if depth == 0 {
            break;
        }
        if depth == 1 && (matches!(pair[0], "(" | ";") || starts_line(pair[1])) {
            names.push(pair[1]);
        }
    }
    names
}

fn depth_change(token: &str) -> i64 {
    match token {
        "{" | "(" => 1,
        "}" | ")" => -1,
        _ => 0,
    }
}

/// Whether a token can be a declared name. Go's `_` declares nothing, and may be repeated.
fn is_name(token: &str) -> bool {
    token.starts_with(is_word_part) && token != "_" && !DECLARING_KEYWORDS.contains(&token)
}
