//! Scans a source for hints about why it may fail: it has no code, it has the wrong extension, or
//! it reads its input from a local file.

use super::tokens::{Token, code};
use crate::judge::Hint;
use crate::judge::languages::Dialect;

/// The functions and constructors that open a file, in the supported languages.
const FILE_OPENERS: [&str; 8] =
    ["open", "Open", "fopen", "freopen", "File", "FileReader", "FileInputStream", "readFileSync"];
const DATA_EXTENSIONS: [&str; 4] = [".txt", ".in", ".inp", ".dat"];

/// What the text of a source suggests about its behaviour.
#[derive(Debug, Clone)]
pub struct SourceHints {
    /// The hint for a source that has no code.
    pub blank: Option<Hint>,
    /// A hint that the extension does not match the language. It is shown only after a compile
    /// error.
    pub wrong_extension: Option<Hint>,
    /// The name of the first file that the source appears to read.
    pub local_file: Option<String>,
    /// Whether the source may refer to `/dev/stdin`, possibly as a relative path.
    pub mentions_dev_stdin: bool,
    /// Whether reading the input would advance the file offset of stdin. baem checks that offset to
    /// detect a program that never reads its input. Opening stdin by name or using `mmap` does not
    /// advance the offset, so the check would be wrong for such a program.
    pub reading_advances_stdin: bool,
    /// Whether the source includes a file by an absolute path.
    pub includes_by_absolute_path: bool,
}

impl SourceHints {
    /// The hints of a program whose source baem does not have.
    pub const UNKNOWN: Self = Self {
        blank: None,
        wrong_extension: None,
        local_file: None,
        mentions_dev_stdin: true,
        reading_advances_stdin: false,
        includes_by_absolute_path: false,
    };

    pub fn of(source: &str, tokens: &[Token], dialect: Dialect) -> Self {
        let code = code(tokens);
        let is_cpp = dialect == Dialect::C && looks_like_cpp(&code);
        Self {
            blank: tokens.is_empty().then(|| match source.trim() {
                "" => Hint::EmptyFile,
                _ => Hint::OnlyComments,
            }),
            wrong_extension: is_cpp.then_some(Hint::CppAsC),
            local_file: local_file(tokens),
            mentions_dev_stdin: source.contains("dev/stdin"),
            includes_by_absolute_path: includes_by_absolute_path(tokens),
            reading_advances_stdin: !["dev/stdin", "fd/0", "mmap", "Mmap", "pread"]
                .iter()
                .any(|marker| source.contains(marker)),
        }
    }
}

pub(super) fn looks_like_cpp(code: &[&str]) -> bool {
    (0..code.len()).any(|start| {
        matches!(
            code[start..],
            ["using", "namespace", ..]
                | ["std", ":", ":", ..]
                | ["bits", "/", "stdc", ..]
                // A header without an extension must be C++, since all C headers end in `.h`.
                | ["include", "<", _, ">", ..]
        )
    })
}

/// Tells whether the source includes a file by a path such as `/home/a.h` or `C:\a.h`. It checks
/// `#include` and `#embed` in C and C++, and the `include!` macros and `#[path]` in Rust.
fn includes_by_absolute_path(tokens: &[Token]) -> bool {
    use Token::{Code, Text};

    let is_absolute = |path: &str| path.starts_with(['/', '\\']) || path.get(1..2) == Some(":");
    (0..tokens.len()).any(|start| match tokens[start..] {
        [Code("include" | "embed"), Text(path), ..]
        | [Code("include" | "include_str" | "include_bytes"), Code("!"), _, Text(path), ..]
        | [Code("["), Code("path"), Code("="), Text(path), ..] => is_absolute(path),
        [Code("include"), Code("<"), Code("/"), ..]
        | [Code("include"), Code("<"), _, Code(":"), ..] => true,
        _ => false,
    })
}

/// Returns the first string that looks like the name of a file which the source reads.
fn local_file(tokens: &[Token]) -> Option<String> {
    tokens.iter().enumerate().find_map(|(index, token)| {
        let Token::Text(name) = *token else {
            return None;
        };
        let is_opened = matches!(&tokens[..index],
            [.., Token::Code(opener), Token::Code("(")] if FILE_OPENERS.contains(opener));
        let is_written = matches!(&tokens[index + 1..],
            [Token::Code(","), Token::Text(mode), ..] if mode.starts_with(['w', 'a']));
        let is_data = DATA_EXTENSIONS.iter().any(|extension| name.ends_with(extension));
        ((is_opened || is_data) && !is_written && !name.is_empty() && !name.contains("dev/std"))
            .then(|| name.to_owned())
    })
}
