//! The rules by which an output is compared with the answer. Kattis, DMOJ, CMS and Hydro are online
//! judge systems, whose rules baem reproduces.

use serde::Serialize;

use super::result::words;
use super::{Cause, LineDifference, RunResult, Verdict};

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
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
    /// Compares whole lines and ignores trailing spaces and trailing empty lines, as Hydro does. A
    /// trailing line that holds a space does not count as empty.
    Lines,
    /// Compares whole lines, and ignores all whitespace at the end of a line or of the text.
    TrimmedLines,
    /// Compares bytes.
    Exact,
    /// Compares words, and lets a number differ a little from the answer's.
    Numbers(Tolerance),
}

/// How far a number may be from the answer's. The number passes if it is within the absolute or the
/// relative tolerance.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Tolerance {
    pub absolute: f64,
    /// The allowed error, as a fraction of the expected number.
    pub relative: f64,
    /// Whether words that are not numbers may differ in ASCII case, as on Kattis.
    pub ignores_case: bool,
    /// Whether each word must be on the same non-empty line as in the answer, as on DMOJ.
    pub is_by_line: bool,
}

impl Tolerance {
    /// Returns the rule that allows an absolute or a relative error of `bound`. Returns `None`
    /// unless `bound` is a finite number that is not negative.
    pub fn of(bound: f64) -> Option<Self> {
        let is_valid = bound.is_finite() && bound >= 0.0;
        is_valid.then_some(Self { absolute: bound, relative: bound, ..Self::default() })
    }

    /// Like `of`, for a bound that a user typed. A relative error of 1 would let 0 pass for every
    /// number, so such a bound is a slip, as `1e6` is for `1e-6`.
    pub fn below_one(bound: f64) -> Option<Self> {
        Self::of(bound).filter(|_| bound < 1.0)
    }

    fn matches(self, wanted: &[u8], given: &[u8]) -> bool {
        if wanted == given || (self.ignores_case && wanted.eq_ignore_ascii_case(given)) {
            return true;
        }
        let number = |word| str::from_utf8(word).ok()?.parse::<f64>().ok();
        let Some((wanted, given)) = number(wanted).zip(number(given)) else {
            return false;
        };
        if !wanted.is_finite() || !given.is_finite() {
            return wanted == given || (wanted.is_nan() && given.is_nan());
        }
        // Parsing rounds decimal numbers. Allow for that, so that an error exactly equal to the
        // tolerance still passes.
        let rounding = f64::EPSILON * wanted.abs();
        (wanted - given).abs() <= self.absolute.max(self.relative * wanted.abs()) + rounding
    }
}

impl OutputComparison {
    /// The rules that users can choose by name.
    pub const NAMED: [(&str, Self); 5] = [
        ("words", Self::Words),
        ("words-by-line", Self::WordsByLine),
        ("words-in-place", Self::WordsByLineWithGaps),
        ("lines", Self::TrimmedLines),
        ("exact", Self::Exact),
    ];

    /// Returns `AC` or `WA`. A wrong answer includes its cause if one can be identified.
    pub fn judge(self, answer: &str, output: &[u8]) -> RunResult {
        let by_words = RunResult::compare(answer, output);
        if self == Self::Words || self.accepts(answer.as_bytes(), output) == by_words.passed() {
            return by_words;
        }
        let result = if by_words.passed() {
            RunResult::new(Verdict::WrongAnswer, Cause::Spacing)
        } else {
            RunResult::new(Verdict::Accepted, None)
        };
        result.with_output(output)
    }

    /// Tells whether spaces and line breaks make no difference, as long as they separate words.
    pub fn ignores_layout(self) -> bool {
        match self {
            Self::Words | Self::WordsInAnyCase => true,
            Self::Numbers(tolerance) => !tolerance.is_by_line,
            _ => false,
        }
    }

    fn accepts(self, answer: &[u8], output: &[u8]) -> bool {
        self.first_mismatch(answer, output).is_none()
    }

    /// Returns the first line on which the output is wrong, or `None` if it is right.
    pub(super) fn first_difference(self, answer: &[u8], output: &[u8]) -> Option<LineDifference> {
        let UnequalParts { wanted, given } = self.first_mismatch(answer, output)?;
        let mut answer_offset = wanted.map(|part| offset_of(part, answer));
        let mut output_offset = given.map(|part| offset_of(part, output));

        match (answer_offset, output_offset) {
            (Some(in_answer), Some(in_output)) => {
                let pairs = wanted?.iter().zip(given?);
                let common_prefix = pairs.take_while(|(one, other)| one == other).count();
                answer_offset = Some(in_answer + common_prefix);
                output_offset = Some(in_output + common_prefix);
            }
            // If one text ends while the other continues on the same line, show the last line of
            // the shorter text instead of saying that it has ended.
            (Some(offset), None) if !starts_a_line(answer, offset) => {
                output_offset = Some(output.trim_ascii_end().len());
            }
            (None, Some(offset)) if !starts_a_line(output, offset) => {
                answer_offset = Some(answer.trim_ascii_end().len());
            }
            _ => {}
        }
        Some(LineDifference::at(answer, answer_offset, output, output_offset))
    }

    /// Splits both texts into words or lines, as the rule asks, and returns the first pair that
    /// does not match.
    fn first_mismatch<'a>(self, answer: &'a [u8], output: &'a [u8]) -> Option<UnequalParts<'a>> {
        let same_word = |wanted: &[u8], given: &[u8]| match self {
            Self::WordsInAnyCase => wanted.eq_ignore_ascii_case(given),
            Self::Numbers(tolerance) => tolerance.matches(wanted, given),
            _ => wanted == given,
        };
        let same_words = |wanted: &[u8], given: &[u8]| {
            first_unequal(words(wanted), words(given), same_word).is_none()
        };
        let trimmed_lines = |text: &'a [u8]| lines(text.trim_ascii_end());
        let whole_lines = |text: &'a [u8]| text.split_inclusive(|&byte| byte == b'\n');

        match self {
            Self::Words
            | Self::WordsInAnyCase
            | Self::Numbers(Tolerance { is_by_line: false, .. }) => {
                first_unequal(words(answer), words(output), same_word)
            }
            Self::WordsByLine | Self::Numbers(_) => {
                first_unequal(non_empty_lines(answer), non_empty_lines(output), same_words)
            }
            Self::WordsByLineWithGaps => {
                first_unequal(trimmed_lines(answer), trimmed_lines(output), same_words)
            }
            Self::Lines => first_unequal(lines(answer), lines(output), <[u8]>::eq),
            Self::TrimmedLines => {
                first_unequal(trimmed_lines(answer), trimmed_lines(output), <[u8]>::eq)
            }
            Self::Exact => first_unequal(whole_lines(answer), whole_lines(output), <[u8]>::eq),
        }
    }
}

/// A word or a line of the answer, and the word or line of the output that does not match it.
/// `wanted` is `None` if the answer has ended, and `given` is `None` if the output has.
struct UnequalParts<'a> {
    wanted: Option<&'a [u8]>,
    given: Option<&'a [u8]>,
}

fn first_unequal<'a>(
    mut answer: impl Iterator<Item = &'a [u8]>,
    mut output: impl Iterator<Item = &'a [u8]>,
    matches: impl Fn(&[u8], &[u8]) -> bool,
) -> Option<UnequalParts<'a>> {
    loop {
        match (answer.next(), output.next()) {
            (None, None) => return None,
            (Some(wanted), Some(given)) if matches(wanted, given) => {}
            (wanted, given) => return Some(UnequalParts { wanted, given }),
        }
    }
}

/// Returns where `part`, which is a slice of `text`, begins.
fn offset_of(part: &[u8], text: &[u8]) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// Tells whether only spaces come before `offset` on its line.
fn starts_a_line(text: &[u8], offset: usize) -> bool {
    let mut before = text[..offset].iter().rev().take_while(|&&byte| byte != b'\n');
    before.all(u8::is_ascii_whitespace)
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
    use proptest::prelude::*;

    use super::OutputComparison::*;
    use super::{Cause, Tolerance};

    #[test]
    fn spacing_is_the_cause_only_if_the_words_match() {
        assert_eq!(Lines.judge("1\n2\n", b"1 2").cause.as_deref(), Some(&Cause::Spacing));
        assert_eq!(Lines.judge("1\n2\n", b"1 3").cause.as_deref(), None);
    }

    #[test]
    fn each_comparison_ignores_only_the_differences_that_it_allows() {
        let comparisons =
            [Words, WordsInAnyCase, WordsByLine, WordsByLineWithGaps, Lines, TrimmedLines, Exact];
        for (output, expected) in [
            ("Yes 1\n2\n", [true; 7]),
            ("Yes 1\n2", [true, true, true, true, true, true, false]),
            ("Yes 1 \r\n2\n\n", [true, true, true, true, true, true, false]),
            ("Yes  1\n2", [true, true, true, true, false, false, false]),
            ("Yes 1\n2\n \n", [true, true, true, true, false, true, false]),
            ("Yes 1\n\n2", [true, true, true, false, false, false, false]),
            ("Yes 1 2", [true, true, false, false, false, false, false]),
            ("YES 1\n2", [false, true, false, false, false, false, false]),
            ("Yes 1\n2\n3", [false; 7]),
            ("Yes 1", [false; 7]),
        ] {
            let accepted = comparisons
                .map(|comparison| comparison.judge("Yes 1\n2\n", output.as_bytes()).passed());
            assert_eq!(accepted, expected, "{output:?}");
        }
    }

    #[test]
    fn a_number_passes_within_the_absolute_or_the_relative_bound() {
        let rule = Numbers(Tolerance::of(0.01).unwrap());
        for (answer, output, passes) in [
            ("0.5", "0.51", true),
            ("0.5", "0.511", false),
            ("1000", "1.01e3", true),
            ("1000", "1011", false),
            ("0", "-0.000", true),
            ("x = 1", "x =\n1.001", true),
            ("x = 1", "X = 1", false),
            ("1", "nan", false),
            ("1", "inf", false),
            ("inf", "1e308", false),
            ("inf", "-inf", false),
            ("inf NaN", "Infinity -nan", true),
            ("1 2", "1", false),
        ] {
            assert_eq!(rule.judge(answer, output.as_bytes()).passed(), passes, "{output}");
        }
        assert_eq!([-1.0, f64::NAN, f64::INFINITY].map(Tolerance::of), [None; 3]);
        assert_eq!([1.0, 1e6].map(Tolerance::below_one), [None; 2]);
    }

    proptest! {
        #[test]
        fn every_rejected_output_has_a_first_difference(
            answer in "[1a가 \r\n]{0,8}",
            output in "[1a각 \r\n]{0,8}",
        ) {
            for rule in [Words, WordsByLine, WordsByLineWithGaps, Lines, TrimmedLines, Exact] {
                let difference = rule.first_difference(answer.as_bytes(), output.as_bytes());
                let passes = rule.judge(&answer, output.as_bytes()).passed();
                prop_assert_eq!(difference.is_none(), passes);
                prop_assert!(difference.is_none_or(|found| found.expected != found.actual));
            }
        }
    }
}
