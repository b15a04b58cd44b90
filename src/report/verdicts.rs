//! The verdicts in words.

use crate::judge::Verdict;
use crate::text::{Message, messages};

messages! {
    enum VerdictName {
        Accepted,
        WrongAnswer,
        TimeLimit,
        MemoryLimit,
        OutputLimit,
        RunTimeError,
        CompileError,
        NotGraded,
    }

    enum VerdictText {
        Labelled { code: Verdict, words: Option<Message> },
    }
}

/// The verdict in words; none for a student who handed in nothing.
pub fn verdict_in_words(verdict: Verdict) -> Option<Message> {
    let name = match verdict {
        Verdict::Accepted => VerdictName::Accepted,
        Verdict::WrongAnswer => VerdictName::WrongAnswer,
        Verdict::TimeLimit => VerdictName::TimeLimit,
        Verdict::MemoryLimit => VerdictName::MemoryLimit,
        Verdict::OutputLimit => VerdictName::OutputLimit,
        Verdict::RunTimeError => VerdictName::RunTimeError,
        Verdict::CompileError => VerdictName::CompileError,
        Verdict::Skipped => VerdictName::NotGraded,
        Verdict::Missing => return None,
    };
    Some(name.into())
}

/// Its code, with its words in a language whose readers know it by those.
pub fn labelled(code: Verdict) -> Message {
    let words = verdict_in_words(code);
    VerdictText::Labelled { code, words }.into()
}
