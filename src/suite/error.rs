//! The errors that the files of a suite can have.

use std::path::PathBuf;

use crate::text::{Quoted, messages};

messages! {
    pub enum SuiteError {
        NoCase,
        NoAnswerToTrust,
        WrongAnswer { stored: Quoted, reference: String },
        AnswerPathTaken(PathBuf),
        NoFreeName,
        NotEmpty,
        InTheWay,
    }
}
