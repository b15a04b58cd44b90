//! The causes of a failure that lie outside the game. They outrank every mistake, since a solver
//! that never plays can match one by chance.

use serde::{Deserialize, Serialize};

use crate::judge::{Cause, Hint, RunResult};
use crate::text::messages;

messages! {
    #[derive(Copy, Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub enum PlainCause {
        NoCode,
        MissingModule,
        ReadsFile,
        WritesFile,
        NeverReads,
        ExitCode,
        ExtraOutput,
        InvisibleCharacter,
    }
}

impl PlainCause {
    /// The note of the run has the details.
    pub fn of(run: &RunResult) -> Option<Self> {
        let hinted = run.hints.iter().find_map(|hint| {
            Some(match hint {
                Hint::EmptyFile | Hint::OnlyComments => Self::NoCode,
                Hint::MissingModule(_) => Self::MissingModule,
                Hint::ReadsFile { .. } | Hint::ReadsFileOutside { .. } => Self::ReadsFile,
                Hint::WritesFile { .. } => Self::WritesFile,
                Hint::NeverReads => Self::NeverReads,
                Hint::OnlyExitCode => Self::ExitCode,
                _ => return None,
            })
        });
        hinted.or(match run.cause.as_deref() {
            Some(Cause::AnswerAmongText) => Some(Self::ExtraOutput),
            Some(Cause::InvisibleCharacter(_)) => Some(Self::InvisibleCharacter),
            _ => None,
        })
    }
}
