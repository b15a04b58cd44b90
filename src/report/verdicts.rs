//! The verdicts in words.

use crate::judge::Verdict;
use crate::text::{Message, messages};

messages! {
    enum VerdictName {
        Of { code: Verdict },
    }

    enum VerdictText {
        Labelled { code: Verdict, words: Option<Message> },
    }
}

/// The verdict in words; none for a student who handed in nothing.
pub fn verdict_in_words(code: Verdict) -> Option<Message> {
    (code != Verdict::Missing).then(|| VerdictName::Of { code }.into())
}

/// Its code, with its words in a language whose readers know it by those.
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
    fn each_verdict_has_words_of_its_own() {
        let words = Verdict::VARIANTS.iter().flat_map(|&it| verdict_in_words(it));
        let words = BTreeSet::from_iter(words.map(|it| it.to_string()));
        assert_eq!(words.len(), Verdict::VARIANTS.len() - 1, "{words:?}");
    }
}
