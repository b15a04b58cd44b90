//! Compares the correct game with the game of a wrong solver, to find the first second in which
//! they differ.

use super::Recording;
use crate::snake::game::{Case, Second};
use crate::snake::mistakes::{Model, Predicted};
use crate::text::messages;

messages! {
    /// The sentence that tells a user how the two games differ.
    pub enum Difference {
        /// The games and their outputs are identical.
        None,
        /// The games differ from `second` on, but the output is still correct.
        SameOutput { second: Second, output: Predicted },
        /// The games differ from `second` on, and the output is wrong.
        WrongOutput { second: Second, output: Predicted },
    }
}

/// The game of a simulated wrong solver, and the second in which it first differs from the correct
/// game.
pub struct Comparison {
    /// The simulated wrong solver.
    pub model: Model,
    pub recording: Recording,
    /// The first second at whose end the snakes differ, or in which the games end differently. It
    /// is `None` if the games and their outputs are the same.
    pub divergence: Option<Second>,
}

impl Comparison {
    /// Plays `case` with `model` up to `max_second`, and compares that game with `correct`, the
    /// recording of the correct game.
    pub fn of(model: Model, case: &Case, correct: &Recording, max_second: Second) -> Self {
        let recording = Recording::of(model, case, max_second);
        let divergence = first_difference(correct, &recording);
        Self { model, recording, divergence }
    }

    /// Describes how this game differs from `correct`, the recording of the correct game.
    pub fn difference(&self, correct: &Recording) -> Difference {
        let output = self.recording.predicted;
        match self.divergence {
            None => Difference::None,
            Some(second) if output == correct.predicted => {
                Difference::SameOutput { second, output }
            }
            Some(second) => Difference::WrongOutput { second, output },
        }
    }
}

/// Returns the first second in which two recordings of one case differ.
fn first_difference(correct: &Recording, wrong: &Recording) -> Option<Second> {
    let ends_differ =
        correct.last_second != wrong.last_second || correct.predicted != wrong.predicted;
    let different_end = ends_differ.then_some(correct.last_second.min(wrong.last_second));

    // A recording has one visit for each second: the cell that the head enters, and the second in
    // which the tail leaves that cell (`left`).
    let visit_pairs = correct.visits.iter().zip(&wrong.visits);
    let different_visits = visit_pairs.zip(0..).filter_map(|((correct, wrong), second)| {
        if correct.cell != wrong.cell || correct.heading != wrong.heading {
            Some(Second(second))
        } else if correct.left != wrong.left {
            // The heads agree, but the tails leave this cell at different times. The snakes differ
            // from the earlier of those times.
            [correct.left, wrong.left].into_iter().flatten().min()
        } else {
            None
        }
    });

    different_visits.chain(different_end).min()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::snake::game::{Limits, read_case};
    use crate::snake::mistakes::models_named;

    #[test]
    fn the_divergence_is_where_the_snakes_first_differ() {
        // A snake of length three goes round a 2 x 2 board twice.
        let laps = "2 2 2 2 1 2 7 1 D 2 D 3 D 4 D 5 D 6 D 7 D";
        for (name, text, divergence) in [
            ("apple-stays", laps, Some(5)),
            ("never-grows", laps, Some(1)),
            ("one-short", laps, Some(9)),
            ("turn-late", laps, Some(1)),
            ("turn-early", laps, Some(0)),
            ("tail-first", laps, None),
            ("start-unmarked", "2 3 1 2 2 2 2 1 3 1 D 2 D 3 D", Some(4)),
            ("turn-table-small", "2 0 1 10000 D", Some(0)),
        ] {
            let case = read_case(text.as_bytes(), Limits::BOJ).unwrap();
            let model = models_named(name).unwrap()[0];
            let correct = Recording::of(Model::CORRECT, &case, Second(99));
            let comparison = Comparison::of(model, &case, &correct, Second(99));
            assert_eq!(comparison.divergence, divergence.map(Second), "{name}");
        }
    }
}
