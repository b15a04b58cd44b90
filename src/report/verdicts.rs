//! The names of the verdicts in words, such as "wrong answer" for `WA`.

use crate::judge::Verdict;
use crate::text::{Message, messages};

messages! {
    enum VerdictName {
        Of { code: Verdict },
    }

    enum VerdictText {
        Labelled { code: Verdict, words: Message },
    }
}

pub fn verdict_in_words(code: Verdict) -> Message {
    VerdictName::Of { code }.into()
}

/// Returns the verdict's code, such as `WA`. A translation adds the verdict's name if its readers
/// usually know verdicts by name.
pub fn labelled(code: Verdict) -> Message {
    let words = verdict_in_words(code);
    VerdictText::Labelled { code, words }.into()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use strum::VariantArray;

    use super::*;

    #[test]
    fn verdict_names_are_distinct() {
        let words = Verdict::VARIANTS.iter().map(|&verdict| verdict_in_words(verdict).to_string());
        let words = BTreeSet::from_iter(words);
        assert_eq!(words.len(), Verdict::VARIANTS.len(), "{words:?}");
    }
}
