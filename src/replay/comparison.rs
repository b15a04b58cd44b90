//! Comparing the correct game with a mistake's game, to find the first second in which they differ.

use super::Recording;
use crate::game::{Case, Second};
use crate::mistakes::{Model, Predicted};
use crate::text::messages;

messages! {
    pub enum Difference {
        None,
        SameOutput { second: Second, output: Predicted },
        WrongOutput { second: Second, output: Predicted },
    }
}

pub struct Comparison {
    pub model: Model,
    pub recording: Recording,
    /// The first second after which the two snakes differ, or only one game continues. None if they
    /// never differ and print the same.
    pub divergence: Option<Second>,
}

impl Comparison {
    /// `right` is the recording of the correct game on the same case.
    pub fn of(model: Model, case: &Case, right: &Recording, horizon: Second) -> Self {
        let recording = Recording::of(model, case, horizon);
        let never = Second(u32::MAX);
        let pairs = (0..).map(Second).zip(right.visits.iter().zip(&recording.visits));
        let differences = pairs.filter_map(|(second, (one, other))| {
            if (one.cell, one.heading) != (other.cell, other.heading) {
                return Some(second);
            }
            let left = [one.left, other.left].map(|left| left.unwrap_or(never));
            (left[0] != left[1]).then(|| left[0].min(left[1]))
        });
        let ends_differ =
            (right.last_second, right.predicted) != (recording.last_second, recording.predicted);
        let first_end = ends_differ.then(|| right.last_second.min(recording.last_second));
        Self { model, divergence: differences.chain(first_end).min(), recording }
    }

    pub fn difference(&self, right: &Recording) -> Difference {
        let output = self.recording.predicted;
        match self.divergence {
            None => Difference::None,
            Some(second) if output == right.predicted => Difference::SameOutput { second, output },
            Some(second) => Difference::WrongOutput { second, output },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Limits, read_case};
    use crate::mistakes::models_named;

    #[test]
    fn the_divergence_is_where_the_snakes_first_differ() {
        // A snake of three goes round a 2 x 2 board twice.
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
            let right = Recording::of(Model::RIGHT, &case, Second(99));
            let compared = Comparison::of(model, &case, &right, Second(99));
            assert_eq!(compared.divergence, divergence.map(Second), "{name}");
        }
    }
}
