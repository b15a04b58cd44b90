//! The names of the verdicts in words, such as "wrong answer" for `WA`.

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

/// Returns the verdict in words, or None for a student who handed in nothing.
pub fn verdict_in_words(code: Verdict) -> Option<Message> {
    (code != Verdict::Missing).then(|| VerdictName::Of { code }.into())
}

/// Returns the verdict's code. In languages where verdicts are usually known by name, the name is
/// added.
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
        let words = Verdict::VARIANTS.iter().flat_map(|&verdict| verdict_in_words(verdict));
        let words = BTreeSet::from_iter(words.map(|message| message.to_string()));
        assert_eq!(words.len(), Verdict::VARIANTS.len() - 1, "{words:?}");
    }
}
