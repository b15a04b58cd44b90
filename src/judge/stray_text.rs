//! Detecting an output that has the right answer, but also debug prints or an invisible character.

use crate::text::is_invisible;

/// The first invisible character of `output`, if the rest of it is the right answer.
pub fn invisible_character(expected: &str, output: &str) -> Option<char> {
    let first = output.chars().find(|&it| is_invisible(it))?;
    let is_right_with = |instead| {
        let visible = output.replace(is_invisible, instead);
        visible.split_ascii_whitespace().eq(expected.split_ascii_whitespace())
    };
    (is_right_with("") || is_right_with(" ")).then_some(first)
}

/// Whether `output` is the right answer with more text around it.
///
/// A dump of the board or a running count holds most small numbers somewhere, so the answer must be
/// where a result would be: last, on the first line, or on the only line that is a bare number.
pub fn surrounds_answer(expected: &str, output: &str) -> bool {
    let expected: Vec<_> = expected.split_whitespace().collect();
    let lines = output.lines().map(str::trim);
    let lines: Vec<_> = lines.filter(|line| !line.is_empty()).collect();
    match expected[..] {
        [] => false,
        [answer] if is_number(answer) => {
            let bare: Vec<_> = lines.iter().filter(|line| is_number(line)).collect();
            last_number(output) == Some(answer)
                || bare == [&answer]
                || (lines.first() == Some(&answer) && !bare.ends_with(&[&lines[lines.len() - 1]]))
        }
        _ => {
            let words: Vec<_> = output.split_whitespace().collect();
            words.ends_with(&expected)
        }
    }
}

fn is_number(word: &str) -> bool {
    last_number(word) == Some(word)
}

fn last_number(text: &str) -> Option<&str> {
    let pieces = text.rsplit(|next: char| !next.is_ascii_digit() && next != '-' && next != '.');
    pieces
        .map(|piece| piece.trim_matches('.'))
        .find(|piece| piece.contains(|next: char| next.is_ascii_digit()))
}

#[cfg(test)]
mod tests {
    use super::surrounds_answer;

    #[test]
    fn the_answer_must_stand_where_a_result_would() {
        for output in [
            "time: 9",
            "time=9.",
            "9초",
            "#1 9",
            "0 1\n1 0\n9\n",
            "9\nelapsed 0.02 s",
            "start\n9\n[0, 1]",
            "7\n8\n9",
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
