//! Deciding which cases of a user's problem a student may see: the samples, and small cases that
//! were generated anew. A case that was made by shrinking a secret one is never shown, since baem
//! cannot tell how much of the secret case it reveals.

use std::collections::HashSet;
use std::sync::Arc;

use super::draws::shrinking_seeds;
use super::input::InputSource;
use super::shrink::CaseMaker;
use crate::files::FileError;
use crate::judge::Fingerprint;
use crate::problem::{CaseList, Input, Limits, OnlySamples, Secrets};

/// A student can follow a case by hand only up to about this size.
const MAX_LINES: usize = 25;
const MAX_BYTES: usize = 1000;
/// How many cases of each size are tried as stand-ins, that is, as replacements for a failing case
/// that must stay secret.
const STAND_INS_PER_SIZE: u64 = 15;

pub struct TextSecrets {
    samples: OnlySamples,
    /// A hash of each secret case's words, to recognise the case however it is spaced.
    secret_words: HashSet<Fingerprint>,
    maker: Arc<dyn CaseMaker>,
}

impl TextSecrets {
    /// Treats every case of the suite as secret, except its samples.
    pub fn of_suite(cases: &dyn CaseList, maker: Arc<dyn CaseMaker>) -> Result<Self, FileError> {
        let mut secret_words = HashSet::new();
        for index in (0..cases.case_count()).filter(|&index| !cases.is_sample(index)) {
            secret_words.insert(fingerprint_of_words(&cases.load(index)?));
        }
        Ok(Self { samples: OnlySamples::of_suite(cases)?, secret_words, maker })
    }
}

impl Secrets for TextSecrets {
    fn may_show(&self, input: &Input) -> bool {
        // A generator has few cases of the smallest sizes, so a newly generated case may well equal
        // a secret case.
        let is_new = InputSource::of(input) != InputSource::Given
            && is_small(input)
            && !self.secret_words.contains(&fingerprint_of_words(input));
        is_new || self.samples.may_show(input)
    }

    fn sample_indices(&self) -> &[usize] {
        self.samples.sample_indices()
    }

    /// Returns the stand-ins to try: small generated cases, from the smallest size up. Returns none
    /// if there is already a failing case to show, which is `shown`.
    fn substitute_inputs(&self, _: &Input, shown: Option<&Input>, _: Limits) -> Vec<Input> {
        if shown.is_some() {
            return Vec::new();
        }
        let by_size = shrinking_seeds(STAND_INS_PER_SIZE).map(|seeds| self.maker.draw_all(&seeds));
        let small_sizes = by_size.take_while(|inputs| inputs.iter().any(is_small));
        small_sizes.flatten().filter(|input| self.may_show(input)).collect()
    }
}

fn is_small(input: &Input) -> bool {
    input.lines() <= MAX_LINES && input.to_bytes().len() <= MAX_BYTES
}

fn fingerprint_of_words(input: &Input) -> Fingerprint {
    let bytes = input.to_bytes();
    let words: Vec<_> =
        bytes.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).collect();
    Fingerprint::default().and(words.join(&b' '))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::own_problem::input::TextInput;
    use crate::own_problem::shrink::tests::Lists;

    /// A suite of one sample and one secret case.
    struct TwoCases;

    fn input(text: &str, source: InputSource) -> Input {
        Input::new(TextInput { bytes: text.into(), source })
    }

    impl CaseList for TwoCases {
        fn limits(&self) -> Limits {
            Limits::BOJ
        }

        fn case_count(&self) -> usize {
            2
        }

        fn shown_answer(&self, _: usize) -> &str {
            ""
        }

        fn is_sample(&self, index: usize) -> bool {
            index == 0
        }

        fn load(&self, index: usize) -> Result<Input, FileError> {
            Ok(input(["1\n5\n", "2\r\n7 8\r\n"][index], InputSource::Given))
        }
    }

    #[test]
    fn only_samples_and_small_new_cases_are_shown() {
        let secrets = TextSecrets::of_suite(&TwoCases, Arc::new(Lists)).unwrap();
        for (text, source, is_shown) in [
            ("1\n5\n", InputSource::Given, true),
            ("2\r\n7 8\r\n", InputSource::Given, false),
            ("1\n7\n", InputSource::Given.after_edit(), false),
            ("1\n7\n", InputSource::CutFromDrawn, true),
            ("2\n7 8\n", InputSource::CutFromDrawn, false),
            (&"1\n".repeat(26), InputSource::CutFromDrawn, false),
        ] {
            assert_eq!(secrets.may_show(&input(text, source)), is_shown, "{text}");
        }
        assert_eq!(secrets.sample_indices(), [0]);
    }
}
