//! Cleaning up a pasted case or answer: removing headings, comment markers and unusual whitespace.

/// Returns the non-empty lines with their line numbers. Drops a heading that was copied along with
/// the text, such as `Sample Input 1` or the Korean `예제 입력 1`. If every line starts with `# `, that
/// prefix is removed too.
pub fn content_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_all_commented = non_empty_lines(text).all(|(_, line)| uncommented(line).is_some());
    let mut lines = non_empty_lines(text)
        .map(move |(number, line)| match uncommented(line) {
            Some(rest) if is_all_commented => (number, rest),
            _ => (number, line),
        })
        .filter(|(_, line)| !line.is_empty())
        .peekable();
    lines.next_if(|(_, line)| is_heading(line));
    lines
}

/// Splits a line into words at any kind of space.
pub fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_blank).filter(|word| !word.is_empty())
}

/// Returns the lines that `content_lines` keeps, with one space between words and no final newline.
pub fn tidy(text: &str) -> String {
    // Build the result incrementally. Collecting the lines or words first would take many times the
    // memory of a long output.
    let mut tidied = String::new();
    for (_, line) in content_lines(text) {
        for word in words(line) {
            tidied.push_str(word);
            tidied.push(' ');
        }
        tidied.pop();
        tidied.push('\n');
    }
    tidied.pop();
    tidied
}

/// Returns the trimmed lines that are not empty, with their numbers.
fn non_empty_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let line_break = if text.contains('\n') { '\n' } else { '\r' };
    (1..)
        .zip(text.split(line_break))
        .map(|(number, line)| (number, line.trim_matches(is_blank)))
        .filter(|(_, line)| !line.is_empty())
}

/// Whether this is whitespace, a zero-width space from a web page, or the DOS end-of-file marker.
pub(super) fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200B}' | '\u{FEFF}' | '\u{1A}')
}

/// Returns the text after a leading `# `, or None if the line does not start that way. A lone `#`
/// gives an empty string.
fn uncommented(line: &str) -> Option<&str> {
    let rest = line.strip_prefix('#')?;
    (rest.is_empty() || rest.starts_with(is_blank)).then(|| rest.trim_matches(is_blank))
}

/// Whether the line is a heading such as `Sample Input 1`, optionally followed by the label of a
/// "Copy" button.
fn is_heading(line: &str) -> bool {
    fn strip_any<'a>(text: &'a str, prefixes: &[&str]) -> Option<&'a str> {
        prefixes.iter().find_map(|prefix| text.strip_prefix(prefix))
    }

    if !line.starts_with(char::is_alphabetic) {
        return false;
    }
    let without_spaces = words(line).collect::<String>().to_lowercase();
    // The Korean words mean "sample", "input", "output" and "copy".
    strip_any(&without_spaces, &["예제", "sample", "example"])
        .and_then(|rest| strip_any(rest, &["입력", "출력", "input", "output"]))
        .map(|rest| rest.trim_start_matches(|next: char| next.is_ascii_digit() || next == '#'))
        .is_some_and(|rest| ["", ":", "복사", "copy"].contains(&rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headings_comment_markers_and_odd_spaces_are_removed() {
        for text in [
            "예제 출력 1 복사\r\n9\r\n",
            "Sample Output 2:\n\n9",
            "# 예제 출력 1\n#\n# 9\n",
            "\u{200B}9\u{A0}\t\n\u{1A}",
        ] {
            assert_eq!(tidy(text), "9", "{text:?}");
        }
    }

    #[test]
    fn labels_printed_by_a_solver_are_kept() {
        for text in ["#1 9", "output\n9", "# debug\n9", "sample output: 7\n9"] {
            assert_eq!(tidy(text), text);
        }
    }
}
