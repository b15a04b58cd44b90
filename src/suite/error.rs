//! The errors that the files of a suite can have.

use std::path::PathBuf;

use crate::text::{Message, Quoted, messages};

messages! {
    pub enum SuiteError {
        NoCase,
        LeadsOut(PathBuf),
        NotExtensible,
        NoAnswerToTrust,
        WrongAnswer { stored: Quoted, reference: String },
        AnswerPathTaken(PathBuf),
        NoFreeName,
        ScoredPackage,
        AnswerReplaced { earlier: Quoted, answer: String, kept: Message },
        NotEmpty,
        InTheWay,
        ManifestEdited,
    }
}
