//! A real run's result, converted so that it can be compared with a mistake model's prediction.

use crate::game::Second;
use crate::judge::{RunResult, Verdict};
use crate::mistakes::Predicted;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Observed {
    /// A result that a model can also give.
    Modelled(Predicted),
    /// An empty saved output, which may also come from a crash.
    Blank,
    /// The solver exceeded a limit, or printed something other than a number.
    Other(Verdict),
}

impl Observed {
    /// None if the result says nothing about the solver's game.
    pub fn of(run: &RunResult, answer: Second) -> Option<Self> {
        let number = run.output.parse::<u32>().ok();
        // `09` and `+9` are errors of format, not of the game.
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
