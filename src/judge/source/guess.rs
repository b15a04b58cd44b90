//! Guessing the language of a program that has no file name, such as a text-box submission.

use super::hints::looks_like_cpp;
use super::tokens::code_of;
use crate::judge::languages::Dialect;

/// Returns the extension for the language of `text`, or `None` unless it looks like a whole
/// program.
pub fn extension_for(text: &str) -> Option<&'static str> {
    let code = code_of(text, Dialect::Slashes);
    let python = code_of(text, Dialect::Python);
    let has = |words: &[&str]| code.windows(words.len()).any(|window| window == words);
    let has_any = |words: &[&str]| words.iter().any(|word| python.contains(word));

    if has(&["void", "main", "(", "String"]) || has(&["static", "void", "main"]) {
        Some("java")
    } else if has(&["fun", "main", "("]) {
        Some("kt")
    } else if has(&["fn", "main", "("]) {
        Some("rs")
    } else if has(&["func", "main", "("]) {
        Some("go")
    } else if has(&["#", "include"]) && has(&["main", "("]) {
        Some(if looks_like_cpp(&code) { "cpp" } else { "c" })
    } else if has(&["require", "("]) && has(&["console", ".", "log"]) {
        Some("js")
    } else if has_any(&["input", "stdin", "open"])
        && has_any(&["print", "stdout"])
        && (has(&["int"]) || has(&["import"]))
    {
        Some("py")
    } else {
        None
    }
}
