//! Telling the language of a program that came without a file name, as in a text box.

use super::hints::looks_like_cpp;
use super::tokens::code_of;
use crate::judge::languages::Dialect;

/// The extension for its language. None unless the text looks like a whole program.
pub fn extension_for(text: &str) -> Option<&'static str> {
    let [code, python] = [Dialect::Slashes, Dialect::Python].map(|it| code_of(text, it));
    let has = |words: &[&str]| code.windows(words.len()).any(|it| it == words);
    let has_any = |words: &[&str]| words.iter().any(|word| python.contains(word));
    Some(match () {
        _ if has(&["void", "main", "(", "String"]) || has(&["static", "void", "main"]) => "java",
        _ if has(&["fun", "main", "("]) => "kt",
        _ if has(&["fn", "main", "("]) => "rs",
        _ if has(&["func", "main", "("]) => "go",
        _ if has(&["#", "include"]) && has(&["main", "("]) => match looks_like_cpp(&code) {
            true => "cpp",
            false => "c",
        },
        _ if has(&["require", "("]) && has(&["console", ".", "log"]) => "js",
        _ if has_any(&["input", "stdin", "open"])
            && has_any(&["print", "stdout"])
            && has(&["int"]) | has(&["import"]) =>
        {
            "py"
        }
        _ => return None,
    })
}
