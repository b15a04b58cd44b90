//! Guesses the language of a program that has no file name, such as one pasted into a web form.

use super::hints::looks_like_cpp;
use super::tokens::code_of;
use crate::judge::languages::Dialect;

/// Returns the extension for the language of `text`, or `None` if `text` does not look like a whole
/// program.
pub fn extension_for(text: &str) -> Option<&'static str> {
    // The language is not known yet, so tokenize twice: with C-style comments and with Python's.
    let code = code_of(text, Dialect::Slashes);
    let python_code = code_of(text, Dialect::Python);
    let has_sequence = |words: &[&str]| code.windows(words.len()).any(|window| window == words);
    let has_any_word = |words: &[&str]| words.iter().any(|word| python_code.contains(word));
    // Python too may have a `main`, and a comment that starts with `# include`.
    let has_c_main = has_sequence(&["main", "("]) && !has_sequence(&["def", "main"]);

    if has_sequence(&["void", "main", "(", "String"]) || has_sequence(&["static", "void", "main"]) {
        Some("java")
    } else if has_sequence(&["fun", "main", "("]) {
        Some("kt")
    } else if has_sequence(&["fn", "main", "("]) {
        Some("rs")
    } else if has_sequence(&["func", "main", "("]) {
        Some("go")
    } else if has_sequence(&["#", "include"]) && has_c_main {
        Some(if looks_like_cpp(&code) { "cpp" } else { "c" })
    } else if has_sequence(&["require", "("]) && has_sequence(&["console", ".", "log"]) {
        Some("js")
    } else if has_any_word(&["input", "stdin", "open"])
        && has_any_word(&["print", "stdout"])
        && (has_sequence(&["int"]) || has_sequence(&["import"]))
    {
        Some("py")
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_python_comment_that_starts_with_include_is_no_sign_of_c() {
        let python = "def main():\n    # include the start\n    print(int(input()))\nmain()";
        assert_eq!(extension_for(python), Some("py"));
        assert_eq!(extension_for("# include <stdio.h>\nint main() {}"), Some("c"));
    }
}
