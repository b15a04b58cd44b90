//! The ways in which judges compare an output with the answer.

use serde::Serialize;

use super::{Cause, RunResult, Verdict};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub enum OutputComparison {
    /// Compares words and ignores whitespace.
    #[default]
    Words,
    /// Compares words and ignores ASCII case, as Kattis does.
    WordsInAnyCase,
    /// Compares words line by line and ignores empty lines, as DMOJ does.
    WordsByLine,
    /// Compares words line by line and ignores only trailing empty lines, as CMS does.
    WordsByLineWithGaps,
    /// Compares whole lines and ignores trailing spaces and trailing empty lines, as Hydro does.
    Lines,
}

impl OutputComparison {
    pub fn is_default(&self) -> bool {
        *self == Self::default()
    }

    /// Returns `AC` or `WA`. A wrong answer includes its cause if one can be identified.
    pub fn judge(self, answer: &str, output: &[u8]) -> RunResult {
        let by_words = RunResult::compare(answer, output);
        if self.is_default() || self.accepts(answer.as_bytes(), output) == by_words.passed() {
            return by_words;
        }
        let result = if by_words.passed() {
            RunResult::new(Verdict::WrongAnswer, Cause::Spacing)
        } else {
            RunResult::new(Verdict::Accepted, None)
        };
        result.with_output(output)
    }

    fn accepts(self, answer: &[u8], output: &[u8]) -> bool {
        let same_words = |answer: &[u8], output: &[u8]| words(answer).eq(words(output));
        match self {
            Self::Words => same_words(answer, output),
            Self::WordsInAnyCase => {
                all_match(words(answer), words(output), <[u8]>::eq_ignore_ascii_case)
            }
            Self::WordsByLine => {
                all_match(non_empty_lines(answer), non_empty_lines(output), same_words)
            }
            Self::WordsByLineWithGaps => all_match(
                lines(answer.trim_ascii_end()),
                lines(output.trim_ascii_end()),
                same_words,
            ),
            Self::Lines => lines(answer).eq(lines(output)),
        }
    }
}

/// Tells whether both iterators have the same length, and each pair of items matches.
fn all_match<'a>(
    mut answer: impl Iterator<Item = &'a [u8]>,
    mut output: impl Iterator<Item = &'a [u8]>,
    matches: impl Fn(&[u8], &[u8]) -> bool,
) -> bool {
    let matches_every_item =
        answer.all(|wanted| output.next().is_some_and(|given| matches(wanted, given)));
    matches_every_item && output.next().is_none()
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// Returns the lines up to the last one that is not empty, each without the spaces at its end.
fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let last = text.iter().rposition(|byte| !matches!(byte, b'\r' | b'\n'));
    let length = last.map_or(0, |index| index + 1);
    text[..length].split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end)
}

fn non_empty_lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    lines(text).filter(|line| !line.is_empty())
}

#[cfg(test)]
mod tests {
    use super::Cause;
    use super::OutputComparison::*;

    #[test]
    fn spacing_is_the_cause_only_if_the_words_match() {
        assert_eq!(Lines.judge("1\n2\n", b"1 2").cause.as_deref(), Some(&Cause::Spacing));
        assert_eq!(Lines.judge("1\n2\n", b"1 3").cause.as_deref(), None);
    }

    #[test]
    fn each_comparison_matches_its_judges_rules() {
        let comparisons = [Words, WordsInAnyCase, WordsByLine, WordsByLineWithGaps, Lines];
        for (output, expected) in [
            ("Yes 1 \r\n2\n\n", [true, true, true, true, true]),
            ("Yes  1\n2", [true, true, true, true, false]),
            ("Yes 1\n2\n \n", [true, true, true, true, false]),
            ("Yes 1\n\n2", [true, true, true, false, false]),
            ("Yes 1 2", [true, true, false, false, false]),
            ("YES 1\n2", [false, true, false, false, false]),
            ("Yes 1\n2\n3", [false; 5]),
            ("Yes 1", [false; 5]),
        ] {
            let accepted = comparisons
                .map(|comparison| comparison.judge("Yes 1\n2\n", output.as_bytes()).passed());
            assert_eq!(accepted, expected, "{output:?}");
        }
    }
}
