//! Records a game in a form from which the board can be drawn for any second.
//!
//! A recording holds no snapshots of the board. It stores when the head enters and the tail leaves
//! each cell, and when each apple disappears, so it grows only with the length of the game and the
//! number of apples.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::snake::game::{AppleIndex, Case, Cell, Heading, Second, Side, solve};
use crate::snake::mistakes::{Action, Model, Predicted, Stop};
use crate::text::messages;

/// A game as it is played by the correct solver, or by a [`Model`], which is a simulated wrong
/// solver.
pub struct Recording {
    pub size: u32,
    /// The cells that the head enters, indexed by second, from second 0 to the last second that the
    /// snake survives.
    pub visits: Vec<Visit>,
    /// The cell on which this solver believes each apple to be, and the second in which the apple
    /// disappears.
    pub apples: Vec<(Cell, Option<Second>)>,
    /// The events of the game in order of time.
    pub events: Vec<(Second, GameEvent)>,
    /// The second in which the game ends, or in which the recording was cut off.
    pub last_second: Second,
    /// The cell of the wall or of the snake that the head runs into, if the game ends that way.
    pub collision: Option<Cell>,
    /// What the solver prints, or how it fails.
    pub predicted: Predicted,
}

/// One visit of the snake to a cell, from when the head enters the cell until the tail leaves it.
#[derive(Debug, Clone, Copy)]
pub struct Visit {
    pub cell: Cell,
    /// The heading at the end of the second in which the head enters the cell, after any turn.
    pub heading: Heading,
    /// Whether the solver marks the cell as occupied. Some wrong solvers forget to.
    pub is_marked: bool,
    /// The second in which the tail leaves the cell, if it ever does.
    pub left: Option<Second>,
}

messages! {
    /// Something that happens in a game. A replay lists the events beside the board.
    #[derive(Copy)]
    pub enum GameEvent {
        Eats { cell: Cell, length: usize },
        Turns { side: Side, heading: Heading },
        /// The head enters the cell that the tail left one second before.
        NearMiss(Cell),
        /// The head enters a cell of the body, and the solver does not notice.
        RunsThrough(Cell),
        HitsWall(Heading),
        HitsBody(Cell),
        HitsTail(Cell),
        /// The solver stops while the snake is still alive.
        GivesUp,
        /// The game of a wrong solver ends with this output or failure.
        Ends(Predicted),
    }
    pub enum ReplayError {
        TooLong { seconds: Second, max: Second },
    }
}

impl Recording {
    /// Records the correct game of `case`. Fails if the game lasts beyond the second `max`.
    pub fn of_correct_game(case: &Case, max: Second) -> Result<Self, ReplayError> {
        let seconds = solve(case).answer;
        if seconds > max {
            return Err(ReplayError::TooLong { seconds, max });
        }
        Ok(Self::of(Model::CORRECT, case, seconds))
    }

    /// Records the game that `model` plays on `case`, and cuts it off after `max_second`.
    pub(super) fn of(model: Model, case: &Case, max_second: Second) -> Self {
        let mut recorder = Recorder {
            recording: Self {
                size: case.size(),
                visits: Vec::new(),
                apples: case
                    .apples()
                    .iter()
                    .map(|&cell| (model.apple_seen_on(cell), None))
                    .collect(),
                events: Vec::new(),
                last_second: max_second,
                collision: None,
                predicted: Predicted::PlaysOn,
            },
            body: FxHashMap::default(),
            length: 0,
            last_vacated: None,
        };

        let on_action = |second, action| recorder.record(second, action);
        let played = model.play(case, &AppleIndex::of(case), max_second, on_action);
        if let Some((second, stop)) = played.stop {
            recorder.record_stop(second, stop);
        }

        let mut recording = recorder.recording;
        recording.predicted = played.predicted;
        if model != Model::CORRECT {
            recording.events.push((recording.last_second, GameEvent::Ends(recording.predicted)));
        }
        recording
    }

    /// Returns the visits that make up the snake at the end of `second`, from the tail to the head.
    pub fn snake(&self, second: Second) -> impl Iterator<Item = &Visit> {
        self.visits
            .iter()
            .take(second.0 as usize + 1)
            .filter(move |visit| visit.left.is_none_or(|left| left > second))
    }

    /// Returns the head's visit at the end of `second`. If the game has ended by then, returns the
    /// last visit.
    pub fn head(&self, second: Second) -> Visit {
        self.visits[(second.0 as usize).min(self.visits.len() - 1)]
    }

    /// Returns the apples that are still on the board at the end of `second`.
    pub fn apples_left(&self, second: Second) -> impl Iterator<Item = Cell> {
        self.apples
            .iter()
            .filter(move |(_, removed_at)| removed_at.is_none_or(|removed_at| removed_at > second))
            .map(|&(cell, _)| cell)
    }
}

/// Builds a [`Recording`] from the actions that a simulated solver reports.
struct Recorder {
    recording: Recording,
    /// For each cell of the snake, the visits that the tail has not ended yet, oldest first, as
    /// indices into `recording.visits`. A cell has several such visits if the snake runs through
    /// itself.
    body: FxHashMap<Cell, VecDeque<usize>>,
    length: usize,
    /// The second in which the tail last left a cell, and that cell.
    last_vacated: Option<(Second, Cell)>,
}

impl Recorder {
    fn record(&mut self, second: Second, action: Action) {
        let recording = &mut self.recording;
        let event = match action {
            Action::Enters { cell, is_marked } => self.enter(second, cell, is_marked),
            Action::Eats => {
                Some(GameEvent::Eats { cell: recording.head(second).cell, length: self.length })
            }
            Action::RemovesApple(index) => {
                recording.apples[index].1.get_or_insert(second);
                None
            }
            Action::Leaves(cell) => {
                self.leave(second, cell);
                None
            }
            Action::Turns(side, heading) => {
                recording.visits[second.0 as usize].heading = heading;
                Some(GameEvent::Turns { side, heading })
            }
        };

        if let Some(event) = event {
            self.recording.events.push((second, event));
        }
    }

    /// Records that the head enters `cell`. Returns an event if the snake runs through itself or
    /// just misses its tail.
    fn enter(&mut self, second: Second, cell: Cell, is_marked: bool) -> Option<GameEvent> {
        let visits = &mut self.recording.visits;
        let visits_to_cell = self.body.entry(cell).or_default();
        visits_to_cell.push_back(visits.len());
        visits.push(Visit {
            cell,
            heading: visits.last().map_or(Heading::START, |last| last.heading),
            is_marked,
            left: None,
        });
        self.length += 1;

        if visits_to_cell.len() > 1 {
            return Some(GameEvent::RunsThrough(cell));
        }
        let (vacated_at, vacated_cell) = self.last_vacated?;
        if vacated_cell == cell && vacated_at.next() == second {
            Some(GameEvent::NearMiss(cell))
        } else {
            None
        }
    }

    /// Records that the tail leaves `cell`.
    fn leave(&mut self, second: Second, cell: Cell) {
        let mut visits_to_cell = self.body.remove(&cell).unwrap_or_default();
        if let Some(oldest) = visits_to_cell.pop_front() {
            self.recording.visits[oldest].left = Some(second);
            self.length -= 1;

            // Some wrong solvers move the tail even after eating. The `Eats` event of this second
            // assumed that the snake grew, so correct the length in that event.
            if let Some((eaten_at, GameEvent::Eats { length, .. })) =
                self.recording.events.last_mut()
                && *eaten_at == second
            {
                *length = self.length;
            }
            self.last_vacated = Some((second, cell));
        }

        if !visits_to_cell.is_empty() {
            self.body.insert(cell, visits_to_cell);
        }
    }

    /// Records why and where the game ends.
    fn record_stop(&mut self, second: Second, stop: Stop) {
        let recording = &mut self.recording;
        let head = recording.head(second);
        let ahead = head.cell.checked_step(head.heading).unwrap_or(head.cell);
        let bites_tail = || recording.snake(second).next().is_some_and(|tail| tail.cell == ahead);
        let event = match stop {
            Stop::Wall => Some(GameEvent::HitsWall(head.heading)),
            Stop::Bite if bites_tail() => Some(GameEvent::HitsTail(ahead)),
            Stop::Bite => Some(GameEvent::HitsBody(ahead)),
            Stop::GivesUp => Some(GameEvent::GivesUp),
            Stop::Crash | Stop::Hang => None,
        };
        if let Some(event) = event {
            recording.events.push((second, event));
        }
        recording.collision = matches!(stop, Stop::Wall | Stop::Bite).then_some(ahead);
        recording.last_second = second;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::snake::game::{Ending, samples, small_cases};

    #[test]
    fn an_eating_event_states_the_length_of_the_snake() {
        for model in
            crate::snake::mistakes::unconditional_parts().iter().map(|&part| Model::from(part))
        {
            for case in samples() {
                let recording = Recording::of(model, &case, Second(99));
                for (second, event) in &recording.events {
                    if let GameEvent::Eats { length, .. } = event {
                        assert_eq!(recording.snake(*second).count(), *length, "{}", model.name());
                    }
                }
            }
        }
    }

    #[test]
    fn the_correct_recording_matches_the_reference_outcome() {
        for case in small_cases(3, 7).chain(samples()) {
            let recording = Recording::of(Model::CORRECT, &case, Second(99));
            let outcome = solve(&case);
            let ending = match recording.events[recording.events.len() - 1].1 {
                GameEvent::HitsWall(_) => Ending::Wall,
                GameEvent::HitsBody(_) => Ending::Body,
                GameEvent::HitsTail(_) => Ending::Tail,
                other => panic!("{other} in\n{case}"),
            };

            let end = recording.last_second;
            assert_eq!((end, ending), (outcome.answer, outcome.ending), "{case}");
            assert_eq!(recording.snake(end).count(), outcome.length, "{case}");
            let apples_left = case.apples().len() - outcome.apples_eaten();
            assert_eq!(recording.apples_left(end).count(), apples_left, "{case}");
        }
    }
}
