//! The three reference solvers, called engines, and choosing and cross-checking them.
//!
//! Each has its own game loop on purpose: a bug in a shared one would pass every cross-check.

mod grid;
mod scan;
mod sparse;

use super::{Case, Ending, Outcome, Second};
use crate::text::messages;

/// Cell comparisons that `scan` may spend on a cross-check: a fraction of a second.
const SCAN_BUDGET: u64 = 500_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Engine {
    Scan,
    Grid,
    Sparse,
}

messages! {
    pub enum EngineError {
        BoardTooLarge { size: u32, max: u32 },
        Disagreement(Vec<EngineResult>),
    }

    pub enum EngineResult {
        Of { engine: &'static str, answer: Second, ending: Ending, length: usize, turns: usize },
    }
}

impl Engine {
    /// Fastest first.
    pub const ALL: [Self; 3] = [Self::Grid, Self::Sparse, Self::Scan];

    pub fn name(self) -> &'static str {
        match self {
            Self::Scan => "scan",
            Self::Grid => "grid",
            Self::Sparse => "sparse",
        }
    }

    pub fn default_for(case: &Case) -> Self {
        if case.size() <= grid::MAX_SIZE { Self::Grid } else { Self::Sparse }
    }

    pub fn play(self, case: &Case) -> Result<Outcome, EngineError> {
        match self {
            Self::Scan => Ok(scan::play(case)),
            Self::Grid if case.size() <= grid::MAX_SIZE => Ok(grid::play(case)),
            Self::Grid => {
                Err(EngineError::BoardTooLarge { size: case.size(), max: grid::MAX_SIZE })
            }
            Self::Sparse => Ok(sparse::play(case)),
        }
    }

    /// Whether this engine can replay a game with this known `outcome` at a reasonable cost.
    fn fits(self, case: &Case, outcome: Outcome) -> bool {
        match self {
            // Each second it walks the body and the apples left, K + 1 cells together.
            Self::Scan => {
                u64::from(outcome.answer.0) * (case.apples().len() as u64 + 1) <= SCAN_BUDGET
            }
            Self::Grid => case.size() <= grid::MAX_SIZE,
            Self::Sparse => true,
        }
    }
}

/// The reference outcome, from the default engine.
pub fn solve(case: &Case) -> Outcome {
    match Engine::default_for(case) {
        Engine::Grid => grid::play(case),
        _ => sparse::play(case),
    }
}

/// The reference outcome, confirmed by a second engine if one fits.
pub fn solve_twice(case: &Case) -> Result<Outcome, EngineError> {
    confirm(case, (Engine::default_for(case), solve(case)), 1).map(|(outcome, _)| outcome)
}

/// The outcome from `first`, confirmed by every other engine that fits, and how many those were.
pub fn cross_check(case: &Case, first: Engine) -> Result<(Outcome, usize), EngineError> {
    confirm(case, (first, first.play(case)?), Engine::ALL.len())
}

fn confirm(
    case: &Case,
    claim: (Engine, Outcome),
    max_witnesses: usize,
) -> Result<(Outcome, usize), EngineError> {
    let (first, outcome) = claim;
    let others =
        Engine::ALL.into_iter().filter(|&other| other != first && other.fits(case, outcome));
    let mut witnesses = 0;
    for witness in others.take(max_witnesses) {
        let replayed = witness.play(case)?;
        if replayed != outcome {
            let results = [claim, (witness, replayed)].map(|(engine, it)| EngineResult::Of {
                engine: engine.name(),
                answer: it.answer,
                ending: it.ending,
                length: it.length,
                turns: it.turns_taken,
            });
            return Err(EngineError::Disagreement(results.into()));
        }
        witnesses += 1;
    }
    Ok((outcome, witnesses))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Limits, Second, read_case, samples};

    #[test]
    fn a_false_outcome_fails_the_cross_check() {
        let [case, ..] = samples();
        let claim = Outcome { answer: Second(10), ..solve(&case) };
        let error = confirm(&case, (Engine::Grid, claim), 1).unwrap_err().to_string();
        assert!(error.contains("grid gives 10 (wall"), "{error}");
        assert!(error.contains("sparse gives 9 (wall"), "{error}");
    }

    #[test]
    fn a_board_too_large_for_a_grid_goes_to_sparse_and_scan() {
        let case = read_case(b"1000000 0 1 5 L", Limits::LARGE).unwrap();
        assert_eq!(Engine::default_for(&case), Engine::Sparse);
        assert_eq!(
            Engine::Grid.play(&case),
            Err(EngineError::BoardTooLarge { size: 1_000_000, max: 4096 })
        );
        let (outcome, witnesses) = cross_check(&case, Engine::Sparse).unwrap();
        assert_eq!((outcome.answer, witnesses), (Second(6), 1));
    }
}
