//! The errors that the files of a suite can have.

use std::path::PathBuf;

use crate::text::{Message, Quoted, messages};

messages! {
    pub enum SuiteError {
        NoCase,
        /// A package's settings name this file, which is outside the suite.
        LeadsOut(PathBuf),
        /// Cases can be added only to a folder.
        NotExtensible,
        /// The case has no stored answer, and there is no solution to compute one.
        NoAnswerToTrust,
        /// The stored answer differs from the reference solution's answer.
        WrongAnswer { stored: Quoted, reference: String },
        /// Saving the answer would overwrite a case or another case's answer.
        AnswerPathTaken(PathBuf),
        /// Every candidate file name for a new case is taken.
        NoFreeName,
        /// Cases cannot be added to a judge's package.
        CannotAddToPackage,
        /// A different stored answer was overwritten. `kept` says where its backup is.
        AnswerReplaced { earlier: Quoted, answer: String, kept: Message },
        /// The output folder is not empty, and `--force` was not given.
        NotEmpty,
        /// A file would be overwritten that `gen` did not write, or that has since changed.
        WouldOverwriteUserFile,
        /// The manifest has changed since `gen` wrote it.
        ManifestEdited,
    }
}
