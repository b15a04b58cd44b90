//! A recorded game for replays, stored as the time span for which each cell is body and each apple
//! exists.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::event::GameEvent;
use crate::game::{AppleIndex, Case, Cell, Heading, Second, solve};
use crate::mistakes::{Act, Model, Predicted, Stop};
use crate::text::messages;

pub struct Recording {
    pub size: u32,
    /// Indexed by second, from second 0 to the last that the snake survives.
    pub visits: Vec<Visit>,
    /// Where this game has its apples, each with the second in which it disappears.
    pub apples: Vec<(Cell, Option<Second>)>,
    /// In order of time.
    pub events: Vec<(Second, GameEvent)>,
    pub last_second: Second,
    /// The cell of the wall or the body on which the game ends.
    pub collision: Option<Cell>,
    pub predicted: Predicted,
}

/// The head's move onto a cell.
#[derive(Debug, Clone, Copy)]
pub struct Visit {
    pub cell: Cell,
    /// The heading after the turn of that second.
    pub heading: Heading,
    /// False if this game does not mark the cell as body.
    pub solid: bool,
    /// The second in which the tail leaves it.
    pub left: Option<Second>,
}

messages! {
    pub enum ReplayError {
        TooLong { seconds: Second, max: Second },
    }
}

impl Recording {
    pub fn of_right_game(case: &Case, max: Second) -> Result<Self, ReplayError> {
        match solve(case).answer {
            seconds if seconds > max => Err(ReplayError::TooLong { seconds, max }),
            seconds => Ok(Self::of(Model::RIGHT, case, seconds)),
        }
    }

    /// The game of `model`, up to `horizon` at most.
    pub(super) fn of(model: Model, case: &Case, horizon: Second) -> Self {
        let apples = case.apples().iter();
        let mut recorder = Recorder {
            recording: Self {
                size: case.size(),
                visits: Vec::new(),
                apples: apples.map(|&cell| (model.sees_apple(cell), None)).collect(),
                events: Vec::new(),
                last_second: horizon,
                collision: None,
                predicted: Predicted::PlaysOn,
            },
            body: FxHashMap::default(),
            length: 0,
            last_left: None,
        };
        let watcher = |second, act| recorder.record(second, act);
        let played = model.play(case, &AppleIndex::of(case), horizon, watcher);
        if let Some((second, stop)) = played.stop {
            recorder.record_stop(second, stop);
        }
        let mut recording = recorder.recording;
        recording.predicted = played.predicted;
        if model != Model::RIGHT {
            recording.events.push((recording.last_second, GameEvent::Ends(recording.predicted)));
        }
        recording
    }

    /// The visits that make up the snake at the end of `second`, from the tail to the head.
    pub fn snake(&self, second: Second) -> impl Iterator<Item = &Visit> {
        let so_far = self.visits.iter().take(second.0 as usize + 1);
        so_far.filter(move |visit| visit.left.is_none_or(|left| left > second))
    }

    pub fn head(&self, second: Second) -> Visit {
        self.visits[(second.0 as usize).min(self.visits.len() - 1)]
    }

    pub fn apples_left(&self, second: Second) -> impl Iterator<Item = Cell> {
        let apples = self.apples.iter();
        apples
            .filter_map(move |&(cell, gone)| gone.is_none_or(|gone| gone > second).then_some(cell))
    }
}

struct Recorder {
    recording: Recording,
    /// The visits that are still body, by their cell and oldest first.
    body: FxHashMap<Cell, VecDeque<usize>>,
    length: usize,
    last_left: Option<(Second, Cell)>,
}

impl Recorder {
    fn record(&mut self, second: Second, act: Act) {
        let recording = &mut self.recording;
        let event = match act {
            Act::Enters { cell, solid } => self.enter(second, cell, solid),
            Act::Eats => {
                Some(GameEvent::Eats { cell: recording.head(second).cell, length: self.length })
            }
            Act::RemovesApple(index) => {
                recording.apples[index].1.get_or_insert(second);
                None
            }
            Act::Leaves(cell) => {
                self.leave(second, cell);
                None
            }
            Act::Turns(side, heading) => {
                recording.visits[second.0 as usize].heading = heading;
                Some(GameEvent::Turns { side, heading })
            }
        };
        self.recording.events.extend(event.map(|event| (second, event)));
    }

    fn enter(&mut self, second: Second, cell: Cell, solid: bool) -> Option<GameEvent> {
        let visits = &mut self.recording.visits;
        let on_cell = self.body.entry(cell).or_default();
        on_cell.push_back(visits.len());
        visits.push(Visit {
            cell,
            heading: visits.last().map_or(Heading::START, |last| last.heading),
            solid,
            left: None,
        });
        self.length += 1;
        match self.last_left {
            _ if on_cell.len() > 1 => Some(GameEvent::RunsThrough(cell)),
            Some((then, left)) if then.next() == second && left == cell => {
                Some(GameEvent::NearMiss(cell))
            }
            _ => None,
        }
    }

    fn leave(&mut self, second: Second, cell: Cell) {
        let mut on_cell = self.body.remove(&cell).unwrap_or_default();
        if let Some(oldest) = on_cell.pop_front() {
            self.recording.visits[oldest].left = Some(second);
            self.length -= 1;
            // With some mistakes the tail moves on after a meal.
            if let Some((then, GameEvent::Eats { length, .. })) = self.recording.events.last_mut()
                && *then == second
            {
                *length = self.length;
            }
            self.last_left = Some((second, cell));
        }
        if !on_cell.is_empty() {
            self.body.insert(cell, on_cell);
        }
    }

    fn record_stop(&mut self, second: Second, stop: Stop) {
        let recording = &mut self.recording;
        let head = recording.head(second);
        let ahead = head.cell.beside(head.heading).unwrap_or(head.cell);
        let bites_tail = || recording.snake(second).next().is_some_and(|it| it.cell == ahead);
        let event = match stop {
            Stop::Wall => Some(GameEvent::HitsWall(head.heading)),
            Stop::Bite if bites_tail() => Some(GameEvent::HitsTail(ahead)),
            Stop::Bite => Some(GameEvent::HitsBody(ahead)),
            Stop::GivesUp => Some(GameEvent::GivesUp),
            Stop::Crash | Stop::Hang => None,
        };
        recording.events.extend(event.map(|event| (second, event)));
        recording.collision = matches!(stop, Stop::Wall | Stop::Bite).then_some(ahead);
        recording.last_second = second;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Ending, samples, small_cases};

    #[test]
    fn a_meal_tells_the_length_that_the_snake_then_has() {
        for model in crate::mistakes::plain_slips().iter().map(|&it| Model::from(it)) {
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
    fn the_right_recording_ends_as_the_reference_does() {
        for case in small_cases(3, 7).chain(samples()) {
            let (recording, outcome) =
                (Recording::of(Model::RIGHT, &case, Second(99)), solve(&case));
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
