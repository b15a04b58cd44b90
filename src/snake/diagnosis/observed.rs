//! Converts the result of a real run, so that it can be compared with the prediction of a *model*,
//! which is a simulated solver with known mistakes.

use crate::diagnosis::is_cosmetic_failure;
use crate::judge::{Cause, RunResult, Verdict};
use crate::snake::game::Second;
use crate::snake::mistakes::Predicted;

/// Substrings of the exception names that indicate an overrun of an array, a queue or the stack.
/// These are the only crashes that a model can predict.
const OVERRUN_EXCEPTIONS: [&str; 12] = [
    "RecursionError",
    "StackOverflow",
    "RangeError",
    "Index",
    "KeyError",
    "Empty",
    "NoSuchElement",
    "NullPointer",
    "out_of_range",
    "StopIteration",
    "EOFError",
    "TypeError",
];

/// What a real solver did on one case.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Observed {
    /// A result that a model can also give.
    Modelled(Predicted),
    /// An empty output file, when saved outputs are graded. baem did not see the run, so the solver
    /// may have crashed or may just have printed nothing.
    Blank,
    /// The solver exceeded a limit, or printed something other than a number.
    Other(Verdict),
    /// The failure has a cause that no model simulates, such as a misspelt variable or a missing
    /// file.
    Unmodelled(Verdict),
}

impl Observed {
    /// Classifies a run by its answer, ignoring debug prints and a wrong exit code. Returns `None`
    /// if the solver was not run.
    pub fn of(run: &RunResult, answer: Second) -> Option<Self> {
        let printed = match run.cause.as_deref() {
            Some(Cause::WrongAmongText(number)) => number,
            _ => &run.output,
        };
        // Accept only a plain number, because `09` and `+9` are errors in the output format and not
        // in the game's logic.
        let number = printed.parse::<u32>().ok().filter(|number| number.to_string() == *printed);
        let exited_without_error_message =
            matches!(run.cause.as_deref(), Some(Cause::ExitCode { error: None, .. }));
        let error = run.cause.as_ref().and_then(|cause| cause.error_message());
        let exception = error.and_then(|error| error.exception.as_deref());
        let is_exception_modelled =
            exception.is_none_or(|name| OVERRUN_EXCEPTIONS.iter().any(|part| name.contains(part)));
        Some(match (run.verdict, number) {
            (Verdict::CompileError | Verdict::Missing | Verdict::Skipped, _) => return None,
            (Verdict::Accepted, _) => Self::Modelled(Predicted::Prints(answer.0)),
            _ if is_cosmetic_failure(run) => Self::Modelled(Predicted::Prints(answer.0)),
            // A hint means that the judge has found a general cause, such as reading a local file.
            (verdict, _) if !is_exception_modelled || !run.hints.is_empty() => {
                Self::Unmodelled(verdict)
            }
            (_, Some(number)) if exited_without_error_message => {
                Self::Modelled(Predicted::Prints(number))
            }
            (Verdict::RunTimeError, _) => Self::Modelled(Predicted::Crashes),
            (Verdict::WrongAnswer, _) if error.is_some() => Self::Modelled(Predicted::Crashes),
            (Verdict::WrongAnswer, Some(number)) => Self::Modelled(Predicted::Prints(number)),
            // Only a run that baem made has `usage`. A saved output does not.
            (Verdict::WrongAnswer, None) if run.output.is_empty() => match run.usage {
                Some(_) => Self::Modelled(Predicted::PrintsNothing),
                None => Self::Blank,
            },
            (verdict, _) => Self::Other(verdict),
        })
    }

    /// Returns the second that the solver gave as its answer.
    pub fn printed(self) -> Option<Second> {
        match self {
            Self::Modelled(Predicted::Prints(number)) => Some(Second(number)),
            _ => None,
        }
    }

    pub fn is_right(self, answer: Second) -> bool {
        self.matches(Predicted::Prints(answer.0))
    }

    /// Returns whether this is what a model with the output `predicted` would do.
    pub fn matches(self, predicted: Predicted) -> bool {
        match self {
            Self::Modelled(actual) => actual == predicted,
            Self::Blank => matches!(predicted, Predicted::Crashes | Predicted::PrintsNothing),
            Self::Other(Verdict::TimeLimit) => predicted == Predicted::NeverEnds,
            Self::Other(_) | Self::Unmodelled(_) => false,
        }
    }

    /// Returns whether this is a kind of result that models can give.
    pub fn is_modelled(self) -> bool {
        matches!(self, Self::Modelled(_) | Self::Blank | Self::Other(Verdict::TimeLimit))
    }
}
