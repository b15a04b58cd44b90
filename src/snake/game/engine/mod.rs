//! The three reference solvers, which are called engines, and the functions that check them against
//! each other.
//!
//! Each engine has its own game loop on purpose: a bug in a shared loop would pass every
//! cross-check.

mod grid;
mod scan;
mod sparse;

use super::{Case, Ending, Outcome, Second};
use crate::text::messages;

/// The maximum number of cell comparisons that the `scan` engine may spend on checking another
/// engine. This many comparisons take a fraction of a second.
const MAX_SCAN_COMPARISONS: u64 = 500_000_000;

/// One of the reference solvers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Engine {
    /// Searches plain lists. It is slow, but easy to verify.
    Scan,
    /// Uses an array with one byte per cell. It is the fastest, but limits the size of the board.
    Grid,
    /// Uses hash sets, and works on a board of any size.
    Sparse,
}

messages! {
    /// The reason that the engines could not give a trustworthy outcome.
    pub enum EngineError {
        BoardTooLarge { size: u32, max: u32 },
        Disagreement(Vec<EngineResult>),
    }

    /// One engine's outcome, as it is shown when two engines disagree.
    pub enum EngineResult {
        Of { engine: &'static str, answer: Second, ending: Ending, length: usize, turns: usize },
    }
}

impl Engine {
    /// All engines, from the fastest to the slowest.
    pub const ALL: [Self; 3] = [Self::Grid, Self::Sparse, Self::Scan];

    /// Returns the name by which users choose this engine.
    pub fn name(self) -> &'static str {
        match self {
            Self::Scan => "scan",
            Self::Grid => "grid",
            Self::Sparse => "sparse",
        }
    }

    /// Returns the fastest engine that can play `case`.
    pub fn default_for(case: &Case) -> Self {
        if case.size() <= grid::MAX_SIZE { Self::Grid } else { Self::Sparse }
    }

    /// Plays `case`. Fails if the board is too large for this engine.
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

    /// Returns whether this engine can play `case` at a reasonable cost. `outcome` comes from
    /// another engine, and tells how long the game is.
    fn can_replay(self, case: &Case, outcome: Outcome) -> bool {
        match self {
            // In each second this engine searches the body and the remaining apples. An eaten apple
            // becomes a cell of the body, so each second always takes one more comparison than the
            // case has apples.
            Self::Scan => {
                u64::from(outcome.answer.0) * (case.apples().len() as u64 + 1)
                    <= MAX_SCAN_COMPARISONS
            }
            Self::Grid => case.size() <= grid::MAX_SIZE,
            Self::Sparse => true,
        }
    }
}

/// Plays `case` with the fastest engine that supports its board size.
pub fn solve(case: &Case) -> Outcome {
    match Engine::default_for(case) {
        Engine::Grid => grid::play(case),
        _ => sparse::play(case),
    }
}

/// Solves `case`, and checks the outcome with a second engine. The check is skipped if no other
/// engine can play the case at a reasonable cost.
pub fn solve_twice(case: &Case) -> Result<Outcome, EngineError> {
    let outcome = solve(case);
    confirm(case, Engine::default_for(case), outcome, 1)?;
    Ok(outcome)
}

/// Solves `case` with the engine `first`, and checks the outcome with every other engine that can
/// play the case at a reasonable cost. Returns the outcome and the number of engines that confirmed
/// it.
pub fn cross_check(case: &Case, first: Engine) -> Result<(Outcome, usize), EngineError> {
    let outcome = first.play(case)?;
    let confirmations = confirm(case, first, outcome, Engine::ALL.len())?;
    Ok((outcome, confirmations))
}

/// Checks the `outcome` that `first` gave against up to `max_engines` other engines, and returns
/// how many were run. Fails as soon as one disagrees.
fn confirm(
    case: &Case,
    first: Engine,
    outcome: Outcome,
    max_engines: usize,
) -> Result<usize, EngineError> {
    let other_engines = Engine::ALL
        .into_iter()
        .filter(|&engine| engine != first && engine.can_replay(case, outcome))
        .take(max_engines);

    let mut confirmations = 0;
    for engine in other_engines {
        let replayed = engine.play(case)?;
        if replayed != outcome {
            let results =
                vec![EngineResult::new(first, outcome), EngineResult::new(engine, replayed)];
            return Err(EngineError::Disagreement(results));
        }
        confirmations += 1;
    }
    Ok(confirmations)
}

impl EngineResult {
    fn new(engine: Engine, outcome: Outcome) -> Self {
        Self::Of {
            engine: engine.name(),
            answer: outcome.answer,
            ending: outcome.ending,
            length: outcome.length,
            turns: outcome.turns_taken,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::snake::game::{Limits, Second, read_case, samples};

    #[test]
    fn a_wrong_outcome_fails_the_cross_check() {
        let [case, ..] = samples();
        let wrong_outcome = Outcome { answer: Second(10), ..solve(&case) };
        let error = confirm(&case, Engine::Grid, wrong_outcome, 1).unwrap_err().to_string();
        assert!(error.contains("grid gives 10 (wall"), "{error}");
        assert!(error.contains("sparse gives 9 (wall"), "{error}");
    }

    #[test]
    fn a_board_too_large_for_the_grid_engine_is_solved_by_the_other_two() {
        let case = read_case(b"1000000 0 1 5 L", Limits::LARGE).unwrap();
        assert_eq!(Engine::default_for(&case), Engine::Sparse);
        assert_eq!(
            Engine::Grid.play(&case),
            Err(EngineError::BoardTooLarge { size: 1_000_000, max: 4096 })
        );
        let (outcome, confirmations) = cross_check(&case, Engine::Sparse).unwrap();
        assert_eq!((outcome.answer, confirmations), (Second(6), 1));
    }
}
