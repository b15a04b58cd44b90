//! Finding the answer in an output that also has debug prints or an invisible character.
//!
//! In this file, a *bare number* is a line that contains a number and nothing else.

use crate::text::is_invisible;

/// Returns the first invisible character in `output`, if the output is correct once all invisible
/// characters are removed or replaced by spaces.
pub fn invisible_character(expected: &str, output: &str) -> Option<char> {
    let first = output.chars().find(|&character| is_invisible(character))?;
    let matches_if_replaced_by = |replacement| {
        let visible = output.replace(is_invisible, replacement);
        visible.split_ascii_whitespace().eq(expected.split_ascii_whitespace())
    };
    (matches_if_replaced_by("") || matches_if_replaced_by(" ")).then_some(first)
}

/// Tells whether `output` is the right answer with more text around it.
///
/// Debug output, such as a printed board or a counter, contains most small numbers somewhere. So a
/// numeric answer is recognised only in these positions:
///
/// - as the last number in the output;
/// - as the only bare number;
/// - as the first line, if the last line is not a bare number.
///
/// Any other answer must be the last words of the output.
pub fn surrounds_answer(expected: &str, output: &str) -> bool {
    let expected: Vec<_> = expected.split_whitespace().collect();
    let lines = || output.lines().map(str::trim).filter(|line| !line.is_empty());
    match expected[..] {
        [] => false,
        [answer] if is_number(answer) => {
            // If the answer is an integer, ignore decimal numbers such as an elapsed time.
            let has_answer_format = if is_integer(answer) { is_integer } else { is_number };
            let bare_numbers = lines().filter(|line| has_answer_format(line));
            let ends_in_text = lines().next_back().is_some_and(|line| !has_answer_format(line));
            last_number(output) == Some(answer)
                || bare_numbers.eq([answer])
                || (lines().next() == Some(answer) && ends_in_text)
        }
        _ => {
            let last_words = output.split_whitespace().rev().take(expected.len());
            last_words.eq(expected.iter().rev().copied())
        }
    }
}

/// Returns the integer that a solver seems to give as its answer, in an output that also has debug
/// prints. Returns `None` unless one of these rules finds it:
///
/// - If there is exactly one bare integer, it is the answer.
/// - If there are several and the last line is one of them, the last line is the answer. This rule
///   is not used if the first of them equals `expected`, since either could then be meant.
/// - If there is none, the answer is the only number in the last line, as in `time: 8`. This rule
///   is not used if that line has brackets or quotes, since it is then probably a printed list.
pub fn number_among_text(expected: &str, output: &str) -> Option<String> {
    let expected = expected.trim();
    let is_binary = output.contains(char::REPLACEMENT_CHARACTER);
    if !is_integer(expected) || is_number(output.trim()) || is_binary {
        return None;
    }
    let lines = || output.lines().map(str::trim).filter(|line| !line.is_empty());
    let last_line = lines().next_back()?;
    let mut bare_numbers = lines().filter(|line| is_integer(line));
    let number = match (bare_numbers.next(), bare_numbers.next_back()) {
        (Some(only), None) => only,
        (Some(first), Some(last)) if last == last_line && first != expected => last,
        (None, _) if !last_line.contains(['[', '(', '{', '\'', '"']) => labelled_number(last_line)?,
        _ => return None,
    };
    number.parse::<i64>().is_ok().then(|| number.to_owned())
}

/// Returns the number in `line`, if the line has exactly one. Digits at the end of a word, as in
/// `case2`, are not accepted as a number.
fn labelled_number(line: &str) -> Option<&str> {
    let number = last_number(line)?;
    let digit_count = |text: &str| text.chars().filter(char::is_ascii_digit).count();
    let (label, _) = line.rsplit_once(number)?;
    let ends_a_word = label.ends_with(|character: char| character.is_ascii_alphabetic());
    (digit_count(number) == digit_count(line) && !ends_a_word).then_some(number)
}

fn is_integer(word: &str) -> bool {
    is_number(word) && !word.contains('.')
}

fn is_number(word: &str) -> bool {
    last_number(word) == Some(word)
}

/// Returns the last sequence of digits, `-` and `.` in `text` that contains a digit, without any
/// leading or trailing dots.
fn last_number(text: &str) -> Option<&str> {
    let pieces = text.rsplit(|character: char| {
        !character.is_ascii_digit() && character != '-' && character != '.'
    });
    pieces
        .map(|piece| piece.trim_matches('.'))
        .find(|piece| piece.contains(|character: char| character.is_ascii_digit()))
}

#[cfg(test)]
mod tests {
    use super::{number_among_text, surrounds_answer};

    #[test]
    fn a_wrong_answer_is_extracted_only_if_unambiguous() {
        for output in ["time: 8", "8초", "0 1\n1 0\n8\n", "8\n0.0012", "6\n7\n8", "8\ntook 3 ms"] {
            assert_eq!(number_among_text("9", output).as_deref(), Some("8"), "{output}");
        }
        for output in [
            "8",
            "08",
            "8.0",
            "8 8",
            "case8",
            "\u{FFFD}\n8",
            "none",
            "9\n10",
            "7\n8\n[0, 1]",
            "took 0.5 s",
            "[['8', 'D']]",
        ] {
            assert_eq!(number_among_text("9", output), None, "{output}");
        }
    }

    #[test]
    fn an_answer_among_text_is_recognised_only_where_a_result_would_be_printed() {
        for output in [
            "time: 9",
            "time=9.",
            "9초",
            "#1 9",
            "0 1\n1 0\n9\n",
            "9\nelapsed 0.02 s",
            "start\n9\n[0, 1]",
            "7\n8\n9",
            "9\n0.0012",
        ] {
            assert!(surrounds_answer("9", output), "{output}");
        }
        for output in ["19", "-9", "9.0", "time: 10", "8\n9\n10", "9\n10", "9 1\n10"] {
            assert!(!surrounds_answer("9", output), "{output}");
        }
        assert!(surrounds_answer("a b", "result: a b"));
        assert!(!surrounds_answer("a b", "a b c"));
    }
}
