//! Recognising C++ compile errors that occur under every language standard.
//!
//! After a compile error, baem normally retries the build with other standards, such as C++20. For
//! the errors listed here it skips the retries. All other errors are retried, since a needless
//! retry only costs time.

/// GCC and Clang messages for missing headers, stray characters and punctuation errors.
const ERRORS_IN_EVERY_STANDARD: [&str; 14] = [
    ": No such file or directory",
    "' file not found",
    "error: stray '",
    "error: extended character",
    "error: missing terminating",
    "error: unterminated comment",
    "error: expected ';' before",
    "error: expected ';' after",
    "error: expected ',' or ';' before",
    "error: expected '}' at end of input",
    "error: expected declaration before '}'",
    "error: expected primary-expression before ';'",
    "error: expected primary-expression before '}'",
    "error: 'else' without a previous 'if'",
];
/// C++20 syntax that a C++17 compiler reports as a punctuation error. A source that contains it is
/// always retried.
const NEWER_SYNTAX: [&str; 4] = ["requires", "concept", "co_", "<=>"];
/// The only standard library names that are shorter than three characters.
const SHORT_LIBRARY_NAMES: [&str; 7] = ["j0", "j1", "jn", "ws", "y0", "y1", "yn"];

/// Tells whether `source` would fail under the other standards too. `error` is the first error that
/// the compiler reported for it.
pub fn fails_in_every_standard(error: &str, source: &str) -> bool {
    if NEWER_SYNTAX.iter().any(|syntax| source.contains(syntax)) {
        return false;
    }
    let error = error.replace(['‘', '’'], "'");
    ERRORS_IN_EVERY_STANDARD.iter().any(|known| error.contains(known))
        || undeclared_name(&error).is_some_and(|name| !may_be_in_library(name))
}

/// Returns the identifier that `error` reports as undeclared, if it is that kind of error.
fn undeclared_name(error: &str) -> Option<&str> {
    let is_undeclared = error.contains("' was not declared in this scope")
        || error.contains("use of undeclared identifier '");
    let (_, message) = error.split_once("error: ")?;
    message.split('\'').nth(1).filter(|_| is_undeclared)
}

/// Tells whether the headers of another standard might declare `name`. No standard declares a name
/// that starts with a lower-case letter and is either in camelCase or very short, like `appleCount`
/// or `nx`.
fn may_be_in_library(name: &str) -> bool {
    let starts_in_lower_case = name.starts_with(|first: char| first.is_ascii_lowercase());
    let is_camel_case = name.contains(|letter: char| letter.is_ascii_uppercase());
    let is_short = name.len() < 3 && !SHORT_LIBRARY_NAMES.contains(&name);
    !(starts_in_lower_case && (is_short || is_camel_case))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retries_are_skipped_only_for_errors_in_every_standard() {
        for (error, fails_in_all) in [
            ("fatal error: stdafx.h: No such file or directory", true),
            ("error: expected ‘;’ before ‘return’", true),
            ("error: 'nx' was not declared in this scope; did you mean 'ny'?", true),
            ("error: use of undeclared identifier 'appleCount'", true),
            ("error: 'uint8_t' was not declared in this scope", false),
            ("error: 'INT32_MAX' was not declared in this scope", false),
            ("error: 'ssize' was not declared in this scope", false),
            ("error: 'y1' was not declared in this scope", false),
            ("error: expected ')' before 'x'", false),
            ("error: reference to 'data' is ambiguous", false),
        ] {
            assert_eq!(
                fails_in_every_standard(&format!("a.cpp:1:1: {error}"), ""),
                fails_in_all,
                "{error}"
            );
        }
        assert!(!fails_in_every_standard("error: expected ';' before 'x'", "co_return x;"));
    }
}
