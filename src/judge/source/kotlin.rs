//! Finds the class to run in a Kotlin source.

use super::tokens::is_word_part;

/// Returns the name of the JVM class that has `main`, without its package. Kotlin puts a top-level
/// `main` in a class that is named after the file, such as `MainKt` if `file_stem` is `Main`.
pub fn main_class(code: &[&str], file_stem: &str) -> String {
    // For each open brace, the name of the class or object whose body it opens, if any.
    let mut scopes: Vec<Option<&str>> = Vec::new();
    let mut pending_type_name = None;
    let mut class_with_main = None;
    for (index, &token) in code.iter().enumerate() {
        match (token, &code[index + 1..]) {
            ("{", _) => scopes.push(pending_type_name.take()),
            ("}", _) => drop(scopes.pop()),
            ("class" | "object", [name, ..]) if name.starts_with(is_word_part) => {
                pending_type_name = Some(*name);
            }
            ("fun", ["main", "(", ..]) if scopes.is_empty() => {
                class_with_main = None;
                break;
            }
            // A nested `main` is assumed to be `@JvmStatic`, in an object or a companion object.
            ("fun", ["main", "(", ..]) => class_with_main = class_with_main.or(scopes[0]),
            _ => {}
        }
    }
    class_with_main.map_or_else(|| format!("{file_stem}Kt"), str::to_owned)
}

/// Returns the package name followed by a dot, or an empty string if there is no package. Backticks
/// are removed. Kotlin requires them around a part that starts with a digit, such as `` `3190` ``.
pub fn package_prefix(source: &str, code: &[&str]) -> String {
    let Some(["package", first]) = code.windows(2).find(|pair| pair[0] == "package") else {
        return String::new();
    };
    // The package name runs to the end of the line. Tokens have no line breaks, so read the name
    // from the source text. `first` is a slice of `source`, so the difference of their addresses is
    // its offset.
    let start = first.as_ptr().addr() - source.as_ptr().addr();
    let name = source[start..].split(['\n', ';', '/']).next();
    name.unwrap_or_default().trim().replace('`', "") + "."
}

#[cfg(test)]
mod tests {
    use crate::judge::languages::Dialect;
    use crate::judge::source::tokens::{code, tokens};

    #[test]
    fn finds_the_package_and_the_main_class() {
        for (source, class) in [
            ("data class P(val r: Int)\nfun main() {}", "MainKt"),
            (
                "// package old\npackage 백준.`3190 뱀` // 구현\nfun main() {}",
                "백준.3190 뱀.MainKt",
            ),
            ("package a\r\nobject Game { @JvmStatic fun main(a: Array<String>) {} }", "a.Game"),
            (
                "class Game { companion object { @JvmStatic fun main(a: Array<String>) {} } }",
                "Game",
            ),
            ("class Game { fun main() {} }\nfun main() = Game().main()", "MainKt"),
        ] {
            let code = code(&tokens(source, Dialect::Kotlin));
            let found = super::package_prefix(source, &code) + &super::main_class(&code, "Main");
            assert_eq!(found, class, "{source}");
        }
    }
}
