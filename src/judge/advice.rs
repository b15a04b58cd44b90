//! Recognising errors that have a simple fix, such as a missing import.

use super::Hint;
use super::stderr::ErrorMessage;

/// Headers that are available only on Windows.
const WINDOWS_HEADERS: [&str; 6] =
    ["windows.h", "conio.h", "tchar.h", "crtdbg.h", "intrin.h", "io.h"];
/// The precompiled headers that Visual Studio adds to a new project.
const PRECOMPILED_HEADERS: [&str; 2] = ["pch.h", "stdafx.h"];
/// Visual Studio's `_s` versions of standard functions. The hint for each suggests the same name
/// without `_s`.
const VISUAL_STUDIO_FUNCTIONS: [&str; 9] = [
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
/// Java classes that solvers commonly use, by package, for suggesting a missing import.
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

/// Returns a hint for a compile error that beginners often make.
pub fn compile_hint(error: &ErrorMessage) -> Option<Hint> {
    let text = error.text.as_str();
    let mentions = |words: &str| text.contains(words);
    if let Some((_, symbol)) = text.split_once("cannot find symbol: ") {
        let class = symbol.rsplit(' ').next()?;
        let (package, _) = JAVA_CLASSES.iter().find(|(_, classes)| classes.contains(&class))?;
        return Some(Hint::MissingImport(format!("{package}.{class}")));
    }

    if let Some(header) = missing_header(text) {
        let name = header.to_owned();
        let lowercase_name = header.to_lowercase();
        return match lowercase_name.as_str() {
            known if WINDOWS_HEADERS.contains(&known) => Some(Hint::WindowsHeader(name)),
            known if PRECOMPILED_HEADERS.contains(&known) => Some(Hint::PrecompiledHeader(name)),
            _ => None,
        };
    }

    let name = quoted_name(text);
    if let Some(name) = name.filter(|name| VISUAL_STUDIO_FUNCTIONS.contains(name)) {
        let standard = name.trim_end_matches("_s").to_owned();
        let name = name.to_owned();
        return Some(Hint::VisualStudioFunction { name, standard });
    }

    let is_name_clash =
        ["redeclared as different", "is ambiguous", "conflicting "].into_iter().any(mentions);
    match name {
        // The linker reports this error when the global variables are too large to address.
        _ if mentions("relocation truncated") => Some(Hint::GlobalsTooLarge),
        Some("main") if mentions("must return") => Some(Hint::VoidMain),
        Some("main") if mentions("undefined reference") => Some(Hint::NoMain),
        Some(name) if is_name_clash && is_declared_by_library(error, name) => {
            Some(Hint::NameTaken(name.into()))
        }
        _ => None,
    }
}

/// Returns a hint if a run ended because Python or Node.js could not find a module.
pub fn missing_module(error: &ErrorMessage) -> Option<Hint> {
    let prefixes = ["No module named '", "Cannot find module '", "Cannot find package '"];
    let (_, rest) = prefixes.iter().find_map(|start| error.text.split_once(start))?;
    Some(Hint::MissingModule(rest.split_once('\'')?.0.to_owned()))
}

/// Returns the header that GCC or Clang says it cannot find.
fn missing_header(text: &str) -> Option<&str> {
    let (_, rest) = text.split_once("fatal error: ")?;
    let header = rest.split_once(": No such file").or(rest.split_once(" file not found"));
    Some(header?.0.trim_matches('\''))
}

/// Returns the identifier in the first quotes of a message, such as `time` in `‘int time [3]’`.
fn quoted_name(text: &str) -> Option<&str> {
    let quoted = text.split(['‘', '’', '`', '\'']).nth(1)?;
    let declared = quoted.split(['[', '(']).next()?;
    declared.rsplit([' ', ':', '*', '&', '>']).find(|word| !word.is_empty())
}

/// Tells whether a library header also declares `name`. The evidence is a `note:` line of the
/// compiler that mentions `name` and points to a file other than the one with the error.
fn is_declared_by_library(error: &ErrorMessage, name: &str) -> bool {
    let (Some(location), Some(full_output)) = (&error.location, &error.whole) else {
        return false;
    };
    let source_prefix = format!("{}:", location.file);

    let mut notes = full_output.lines().filter_map(|line| line.split_once(": note: "));
    notes.any(|(note_location, note)| {
        let mut words =
            note.split(|character: char| !character.is_alphanumeric() && character != '_');
        !note_location.starts_with(&source_prefix) && words.any(|word| word == name)
    })
}
