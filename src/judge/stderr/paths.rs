//! Removing the folder names of the grading machine from text that a student will read.

const SEPARATORS: [char; 2] = ['/', '\\'];
/// These characters end a path. A space or a parenthesis does not, since a folder's name may
/// contain either.
const PATH_ENDS: [char; 11] = ['\n', '\'', '"', '`', '‘', '’', '<', '>', ',', ';', ':'];

/// Shortens each absolute path to `…/` plus its file name. If the path does not end in a recognised
/// file name, it becomes just `…`, since its last part may be a user name.
pub fn hide_folders(text: &str) -> String {
    let mut hidden = String::new();
    let mut rest = text;
    while let Some(next) = rest.chars().next() {
        // A slash directly after a word or a bracket, as in `src/main.c` or `(a+b)/n/m`, does not
        // start an absolute path.
        let follows_word =
            hidden.ends_with(|last: char| last.is_alphanumeric() || "…)]".contains(last));
        // The exception is the `n` of a literal `\n`, which is how quoted output shows a line
        // break.
        let starts_line = hidden.ends_with("\\n");
        match folders_length(rest).filter(|_| !follows_word || starts_line) {
            Some(length) => {
                rest = &rest[length..];
                hidden.push('…');
                let name = rest.split(PATH_ENDS).next().unwrap_or_default();
                let name = name.split(['(', ')', ']']).next().unwrap_or_default();
                if starts_with_file_name(name) {
                    hidden.push('/');
                } else {
                    rest = &rest[name.len()..];
                }
            }
            None => {
                hidden.push(next);
                rest = &rest[next.len_utf8()..];
            }
        }
    }
    hidden
}

/// If `text` starts with an absolute path, returns the length of its folders with their separators.
fn folders_length(text: &str) -> Option<usize> {
    // The root is a drive such as `C:\`, the `\\` of a network path, or `/`.
    let root_length = match text.as_bytes() {
        [drive, b':', b'/' | b'\\', ..] if drive.is_ascii_alphabetic() => 3,
        [b'\\', b'\\', ..] => 2,
        [b'/', ..] => 1,
        _ => return None,
    };

    let path = text[root_length..].split(PATH_ENDS).next()?;
    let last_separator = path.rfind(SEPARATORS);
    // Text that starts with a drive is certainly a path.
    if root_length == 3 {
        return Some(root_length + last_separator.map_or(0, |position| position + 1));
    }
    // Require a plausible folder name, since a division or a comment in quoted code also starts
    // with a slash.
    let (top_folder, _) = path.split_once(SEPARATORS)?;
    let is_name = top_folder.starts_with(char::is_alphabetic) && !top_folder.contains(' ');
    is_name.then_some(root_length + last_separator? + 1)
}

/// Tells whether the first word has a known file extension. For example, `queue.py` does and
/// `kim.minsu` does not.
fn starts_with_file_name(text: &str) -> bool {
    const EXTENSIONS: [&str; 16] = [
        "py", "c", "cc", "cpp", "h", "hpp", "tcc", "java", "kt", "js", "cjs", "mjs", "rs", "go",
        "txt", "in",
    ];
    let word = text.split(' ').next().unwrap_or_default();
    word.rsplit_once('.').is_some_and(|(_, extension)| EXTENSIONS.contains(&extension))
}

#[cfg(test)]
mod tests {
    use super::hide_folders;

    #[test]
    fn absolute_paths_are_shortened_to_the_file_name() {
        for (text, hidden) in [
            (
                "cannot import name 'Deque' from 'collections' (/home/kim/.pyenv/collections/__init__.py)",
                "cannot import name 'Deque' from 'collections' (…/__init__.py)",
            ),
            (
                "In file included from /home/kim/gcc/include/deque:64,\n/opt/a b/x.h:3: error: y",
                "In file included from …:64,\n…/x.h:3: error: y",
            ),
            (
                r#"File "C:\Program Files (x86)\Kim Lee\queue.py", line 3"#,
                r#"File "…/queue.py", line 3"#,
            ),
            ("['/Users/kim.minsu', '/home/Kim Lee']", "['…', '…']"),
            ("at file:///home/kim/run/main.mjs:3", "at file://…/main.mjs:3"),
            ("9\\n/home/김 선생/ma…", "9\\n…"),
        ] {
            assert_eq!(hide_folders(text), hidden);
        }
    }

    #[test]
    fn code_and_relative_paths_are_unchanged() {
        for text in [
            "/ by zero",
            "(a+b)/n/m",
            "x = n /2 + a / b; // c/d",
            "/* a/b */",
            "src/sim/Board.java:3",
        ] {
            assert_eq!(hide_folders(text), text);
        }
    }
}
