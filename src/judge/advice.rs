//! Recognising the errors that have a plain fix, such as a missing import.

use super::Hint;
use super::stderr::ErrorMessage;

const WINDOWS_HEADERS: [&str; 6] =
    ["windows.h", "conio.h", "tchar.h", "crtdbg.h", "intrin.h", "io.h"];
const PRECOMPILED_HEADERS: [&str; 2] = ["pch.h", "stdafx.h"];
const CHECKED_FUNCTIONS: [&str; 9] = [
    "scanf_s",
    "fscanf_s",
    "sscanf_s",
    "printf_s",
    "sprintf_s",
    "fopen_s",
    "freopen_s",
    "gets_s",
    "strcpy_s",
];
/// The classes that solvers use, by package.
const JAVA_CLASSES: [(&str, &[&str]); 3] = [
    (
        "java.util",
        &[
            "ArrayDeque",
            "ArrayList",
            "Arrays",
            "Collections",
            "Comparator",
            "Deque",
            "HashMap",
            "HashSet",
            "Iterator",
            "LinkedHashSet",
            "LinkedList",
            "List",
            "Map",
            "Objects",
            "PriorityQueue",
            "Queue",
            "Scanner",
            "Set",
            "Stack",
            "StringTokenizer",
            "TreeMap",
            "TreeSet",
            "Vector",
        ],
    ),
    (
        "java.io",
        &[
            "BufferedReader",
            "BufferedWriter",
            "File",
            "FileInputStream",
            "FileReader",
            "IOException",
            "InputStreamReader",
            "OutputStreamWriter",
            "PrintWriter",
            "StreamTokenizer",
        ],
    ),
    ("java.awt", &["Point"]),
];

pub fn compile_hint(error: &ErrorMessage) -> Option<Hint> {
    let text = error.text.as_str();
    let says = |words: &str| text.contains(words);
    if let Some((_, symbol)) = text.split_once("cannot find symbol: ") {
        let class = symbol.rsplit(' ').next()?;
        let (package, _) = JAVA_CLASSES.iter().find(|(_, classes)| classes.contains(&class))?;
        return Some(Hint::MissingImport(format!("{package}.{class}")));
    }
    if let Some(header) = missing_header(text) {
        let (name, lower) = (header.to_owned(), header.to_lowercase());
        return match lower.as_str() {
            known if WINDOWS_HEADERS.contains(&known) => Some(Hint::WindowsHeader(name)),
            known if PRECOMPILED_HEADERS.contains(&known) => Some(Hint::PrecompiledHeader(name)),
            _ => None,
        };
    }
    let name = quoted_name(text);
    if let Some(name) = name.filter(|it| CHECKED_FUNCTIONS.contains(it)) {
        let (name, standard) = (name.to_owned(), name.trim_end_matches("_s").to_owned());
        return Some(Hint::VisualStudioFunction { name, standard });
    }
    let clashes = ["redeclared as different", "is ambiguous", "conflicting "].into_iter().any(says);
    match name {
        _ if says("relocation truncated") => Some(Hint::GlobalsTooLarge),
        Some("main") if says("must return") => Some(Hint::VoidMain),
        Some("main") if says("undefined reference") => Some(Hint::NoMain),
        Some(name) if clashes && is_declared_by_library(error, name) => {
            Some(Hint::NameTaken(name.into()))
        }
        _ => None,
    }
}

/// For the error that ended a run.
pub fn missing_module(error: &ErrorMessage) -> Option<Hint> {
    let starts = ["No module named '", "Cannot find module '", "Cannot find package '"];
    let (_, rest) = starts.iter().find_map(|start| error.text.split_once(start))?;
    Some(Hint::MissingModule(rest.split_once('\'')?.0.to_owned()))
}

/// As GCC or Clang words it.
fn missing_header(text: &str) -> Option<&str> {
    let (_, rest) = text.split_once("fatal error: ")?;
    let header = rest.split_once(": No such file").or(rest.split_once(" file not found"));
    Some(header?.0.trim_matches('\''))
}

/// The name in the first quotes: `time` of `‘int time [3]’`.
fn quoted_name(text: &str) -> Option<&str> {
    let quoted = text.split(['‘', '’', '`', '\'']).nth(1)?;
    let declared = quoted.split(['[', '(']).next()?;
    declared.rsplit([' ', ':', '*', '&', '>']).find(|word| !word.is_empty())
}

/// Whether a note on the error has the name in another file than the source.
fn is_declared_by_library(error: &ErrorMessage, name: &str) -> bool {
    let own = error.location.as_ref().map(|it| format!("{}:", it.file));
    let mut lines = error.whole.iter().flat_map(|whole| whole.lines());
    lines.any(|line| {
        line.split_once(": note: ").is_some_and(|(place, note)| {
            own.as_ref().is_some_and(|own| !place.starts_with(own))
                && note
                    .split(|next: char| !next.is_alphanumeric() && next != '_')
                    .any(|it| it == name)
        })
    })
}
