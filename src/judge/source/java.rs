//! Finds the file name that a Java source needs, and the class to run.

use super::tokens::{self, is_word_part};
use crate::judge::languages::Dialect;

#[derive(Debug, PartialEq, Eq)]
pub struct MainClass {
    /// The file name that `javac` requires, without the extension.
    pub file_stem: String,
    /// The name by which the JVM knows the class that has `main`, such as `pkg.Outer$Inner`.
    pub class: String,
}

const DEFAULT_CLASS: &str = "Main";

/// A method named `main`.
struct MainMethod {
    /// The name of the method's class without the package, such as `Outer$Inner`.
    class: String,
    /// Whether the method is static and takes strings, as the JVM expects.
    is_launchable: bool,
}

/// Finds the file name and the class to run. If there are several `main` methods, it prefers a
/// method that the JVM can launch, then one in the class `Main`, then one in the public class.
pub fn entry_point(tokens: &[&str]) -> MainClass {
    // For each open brace, the name of the type whose body it opens, if any.
    let mut scopes: Vec<Option<&str>> = Vec::new();
    let mut pending_type_name = None;
    let mut statement_start = 0;
    let mut parenthesis_depth = 0usize;
    let mut package = String::new();
    let mut public_type = None;
    let mut mains = Vec::new();
    for (index, &token) in tokens.iter().enumerate() {
        let statement = &tokens[statement_start..index];
        match (token, &tokens[index + 1..]) {
            ("(", _) => parenthesis_depth += 1,
            (")", _) => parenthesis_depth = parenthesis_depth.saturating_sub(1),
            // Ignore tokens inside parentheses. Annotations and lambdas have braces there, but no
            // class to run.
            _ if parenthesis_depth > 0 => {}
            (";", _) if statement.first() == Some(&"package") => {
                package = statement[1..].concat() + "."
            }
            ("{", _) => scopes.push(pending_type_name.take()),
            ("}", _) => drop(scopes.pop()),
            ("class" | "interface" | "enum", [name, ..]) | ("record", [name, "(" | "<", ..])
                if name.starts_with(is_word_part) && statement.last() != Some(&".") =>
            {
                pending_type_name = Some(*name);
                if scopes.is_empty() && statement.contains(&"public") {
                    public_type.get_or_insert(*name);
                }
            }
            ("void", ["main", "(", rest @ ..]) => {
                let takes_strings =
                    rest.iter().take_while(|&&token| token != ")").any(|&token| token == "String");
                // Accept the method only if every enclosing brace opens a named type.
                if let Some(path) = scopes.iter().copied().collect::<Option<Vec<_>>>()
                    && !path.is_empty()
                {
                    let is_launchable = takes_strings && statement.contains(&"static");
                    mains.push(MainMethod { class: path.join("$"), is_launchable });
                }
            }
            _ => {}
        }
        if parenthesis_depth == 0 && matches!(token, ";" | "{" | "}") {
            statement_start = index + 1;
        }
    }

    let file_stem = public_type.unwrap_or(DEFAULT_CLASS);
    let best = mains.iter().min_by_key(|main| {
        (!main.is_launchable, main.class != DEFAULT_CLASS, main.class != file_stem)
    });
    MainClass {
        file_stem: file_stem.to_owned(),
        class: package + best.map_or(file_stem, |main| &main.class),
    }
}

pub fn java_file_name(tokens: &[&str]) -> String {
    entry_point(tokens).file_stem + ".java"
}

/// Returns the source changed so that it runs as `Main` from `Main.java`, or `None` if it needs no
/// change.
pub fn as_java_main(source: &str) -> Option<String> {
    let code = tokens::code_of(source, Dialect::Java);
    let MainClass { file_stem, class } = entry_point(&code);
    let class = class.rsplit('.').next().unwrap_or_default();

    // Each edit is a token and its replacement. Start with edits that remove the package statement.
    let package_end = code.iter().position(|&token| token == ";").filter(|_| code[0] == "package");
    let package_tokens = &code[..package_end.map_or(0, |end| end + 1)];

    let mut edits: Vec<_> = package_tokens.iter().map(|&token| (token, "")).collect();
    for (index, &word) in code.iter().enumerate().skip(edits.len()) {
        let mut declaration =
            code[index..].iter().take_while(|token| !["{", "(", ";"].contains(token));
        let conflicts_with_main =
            file_stem != class && declaration.any(|token| *token == file_stem);
        // Rename the class to run to `Main`, and any existing `Main` to `Main_`.
        match word {
            _ if word == class && class != DEFAULT_CLASS => edits.push((word, DEFAULT_CLASS)),
            DEFAULT_CLASS if class != DEFAULT_CLASS && !class.contains('$') => {
                edits.push((word, "Main_"))
            }
            // Only `Main` may be public in `Main.java`, so make the old public class non-public.
            "public" if conflicts_with_main && code.get(index + 1) == Some(&"class") => {
                edits.push((word, ""))
            }
            _ => {}
        }
    }

    // Apply the edits from the end, so that the earlier offsets stay valid. Each token is a slice
    // of `source`, so the difference of their addresses is the token's offset.
    let mut changed = source.to_owned();
    for (word, new) in edits.iter().rev() {
        let start = word.as_ptr().addr() - source.as_ptr().addr();
        changed.replace_range(start..start + word.len(), new);
    }
    (!edits.is_empty()).then_some(changed)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::languages::Dialect;
    use crate::judge::source::tokens::{code, tokens};

    const MAIN: &str = "public static void main(String[] args) {}";

    #[test]
    fn finds_the_file_name_and_the_main_class() {
        for (source, file_stem, class) in [
            (format!("public class Main {{ {MAIN} }}"), "Main", "Main"),
            (
                format!("package 백준.구현; public final class 뱀 {{ {MAIN} }}"),
                "뱀",
                "백준.구현.뱀",
            ),
            (format!("class Cell {{}} class Game {{ {MAIN} }}"), "Main", "Game"),
            (format!("public class Cell {{}} interface Game {{ {MAIN} }}"), "Cell", "Game"),
            (format!("class A {{ public static class B {{ {MAIN} }} }}"), "Main", "A$B"),
            (format!("class Test {{ {MAIN} }} class Main {{ {MAIN} }}"), "Main", "Main"),
            (format!("class Main {{ void main(int n) {{}} }} class B {{ {MAIN} }}"), "Main", "B"),
            (
                format!("// it's a public class Old\npublic /* class X */ class A {{ {MAIN} }}"),
                "A",
                "A",
            ),
            (
                format!(
                    r#"class A {{ char c = '{{'; String s = "\"}}"; Object o = A.class; {MAIN} }}"#
                ),
                "Main",
                "A",
            ),
            (
                format!(
                    r#"public @SuppressWarnings({{"all"}}) class A {{ record P(int r) {{}} {MAIN} }}"#
                ),
                "A",
                "A",
            ),
            ("/* never closed".to_owned(), "Main", "Main"),
        ] {
            let expected = MainClass { file_stem: file_stem.into(), class: class.into() };
            assert_eq!(entry_point(&code(&tokens(&source, Dialect::Java))), expected, "{source}");
        }
    }
}
