//! What a real solver did on a case, in the terms of the models.

use crate::game::Second;
use crate::judge::{Judged, Verdict};
use crate::mistakes::Fate;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Conduct {
    /// What a model can do too.
    Modelled(Fate),
    /// An empty output that was made elsewhere, which a crash leaves as well.
    Blank,
    /// It passed a limit, or printed something other than a number.
    Other(Verdict),
}

impl Conduct {
    /// None if the result says nothing about the solver's game.
    pub fn of(run: &Judged, answer: Second) -> Option<Self> {
        let number = run.actual.parse::<u32>().ok();
        // `09` and `+9` are no slip of the game.
        let number = number.filter(|number| number.to_string() == run.actual);
        Some(match (run.verdict, number) {
            (Verdict::CompileError | Verdict::Missing | Verdict::Skipped, _) => return None,
            (Verdict::Accepted, _) => Self::Modelled(Fate::Prints(answer.0)),
            (Verdict::RunTimeError, _) => Self::Modelled(Fate::Crashes),
            (Verdict::WrongAnswer, Some(number)) => Self::Modelled(Fate::Prints(number)),
            (Verdict::WrongAnswer, None) if run.actual.is_empty() => match run.usage {
                Some(_) => Self::Modelled(Fate::PrintsNothing),
                None => Self::Blank,
            },
            (verdict, _) => Self::Other(verdict),
        })
    }

    pub fn is_right(self, answer: Second) -> bool {
        self.is(Fate::Prints(answer.0))
    }

    pub fn is(self, fate: Fate) -> bool {
        match self {
            Self::Modelled(own) => own == fate,
            Self::Blank => matches!(fate, Fate::Crashes | Fate::PrintsNothing),
            Self::Other(_) => false,
        }
    }
}
