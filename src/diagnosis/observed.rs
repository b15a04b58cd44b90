//! What a real solver did on a case, in the terms of the models.

use crate::game::Second;
use crate::judge::{RunResult, Verdict};
use crate::mistakes::Predicted;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Observed {
    /// What a model can do too.
    Modelled(Predicted),
    /// An empty output that was made elsewhere, which a crash leaves as well.
    Blank,
    /// It passed a limit, or printed something other than a number.
    Other(Verdict),
}

impl Observed {
    /// None if the result says nothing about the solver's game.
    pub fn of(run: &RunResult, answer: Second) -> Option<Self> {
        let number = run.output.parse::<u32>().ok();
        // `09` and `+9` are no slip of the game.
        let number = number.filter(|number| number.to_string() == run.output);
        Some(match (run.verdict, number) {
            (Verdict::CompileError | Verdict::Missing | Verdict::Skipped, _) => return None,
            (Verdict::Accepted, _) => Self::Modelled(Predicted::Prints(answer.0)),
            (Verdict::RunTimeError, _) => Self::Modelled(Predicted::Crashes),
            (Verdict::WrongAnswer, Some(number)) => Self::Modelled(Predicted::Prints(number)),
            (Verdict::WrongAnswer, None) if run.output.is_empty() => match run.usage {
                Some(_) => Self::Modelled(Predicted::PrintsNothing),
                None => Self::Blank,
            },
            (verdict, _) => Self::Other(verdict),
        })
    }

    pub fn is_right(self, answer: Second) -> bool {
        self.is(Predicted::Prints(answer.0))
    }

    pub fn is(self, predicted: Predicted) -> bool {
        match self {
            Self::Modelled(own) => own == predicted,
            Self::Blank => matches!(predicted, Predicted::Crashes | Predicted::PrintsNothing),
            Self::Other(_) => false,
        }
    }
}
