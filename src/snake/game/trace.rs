//! A second-by-second record of a correctly played game.
//!
//! Coverage, diagnosis and shrinking use a [`Trace`] to ask what happened in a game, and a
//! [`WhatIf`] to ask whether a turn matters to the answer.

use std::iter::{empty, successors};

use super::{AppleIndex, Case, Cell, Ending, Heading, Limits, Outcome, Second, Turn, Visits};

/// The move that the snake makes in one second.
#[derive(Debug, Clone, Copy)]
pub struct Step {
    /// The cell that the head enters.
    pub cell: Cell,
    /// The heading of the move.
    pub heading: Heading,
    /// Whether the snake eats an apple on `cell`.
    pub ate: bool,
    /// The length of the snake before the move.
    pub length: u32,
    /// The last second before this one in which the head was on `cell`.
    pub earlier_visit: Option<Second>,
}

/// The number of bits for a row, a column or a length in a [`PackedStep`].
///
/// A row or a column can be one more than the board size, when the head hits a wall. The length can
/// be one more than the number of apples.
const FIELD_BITS: u32 = 20;
// Check at compile time that the largest values fit.
const _: () = assert!((Limits::LARGE.size() + 1) >> FIELD_BITS == 0);
const _: () = assert!((Limits::LARGE.apples() + 1) >> FIELD_BITS == 0);

/// Represents `None` in [`PackedStep::earlier_visit`].
const NEVER_VISITED: u32 = u32::MAX;

/// A [`Step`] packed into 12 bytes, because a game can have millions of steps.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
struct PackedStep {
    /// Holds, from the highest bits down, the row, the column, the length, the heading (two bits)
    /// and `ate` (one bit).
    bits: u64,
    earlier_visit: u32,
}

impl From<Step> for PackedStep {
    #[inline]
    fn from(step: Step) -> Self {
        let mut bits = u64::from(step.cell.row);
        bits = bits << FIELD_BITS | u64::from(step.cell.col);
        bits = bits << FIELD_BITS | u64::from(step.length);
        bits = bits << 2 | step.heading as u64;
        bits = bits << 1 | u64::from(step.ate);

        Self { bits, earlier_visit: step.earlier_visit.map_or(NEVER_VISITED, |second| second.0) }
    }
}

impl From<PackedStep> for Step {
    #[inline]
    fn from(step: PackedStep) -> Self {
        // The lowest three bits are the heading and `ate`. `index` counts the fields above them.
        let field = |index| (step.bits >> (3 + index * FIELD_BITS)) as u32 % (1 << FIELD_BITS);
        let was_visited = step.earlier_visit != NEVER_VISITED;

        Self {
            cell: Cell { row: field(2), col: field(1) },
            heading: Heading::CLOCKWISE[(step.bits >> 1 & 3) as usize],
            ate: step.bits & 1 != 0,
            length: field(0),
            earlier_visit: was_visited.then_some(Second(step.earlier_visit)),
        }
    }
}

/// Every step of a case's game, and how the game ends.
pub struct Trace<'a> {
    pub case: &'a Case,
    pub apples: &'a AppleIndex,
    /// The steps, indexed by second. The first is the start position, and the last is the fatal
    /// move.
    steps: Vec<PackedStep>,
    pub ending: Ending,
    /// The last second in which the head was on each cell, not counting the fatal move.
    last_visits: Visits,
}

impl<'a> Trace<'a> {
    /// Plays the whole game of `case`. `apples` must be the index of the same case.
    pub fn of(case: &'a Case, apples: &'a AppleIndex) -> Self {
        Self::up_to(case, apples, Second(u32::MAX)).expect("every game ends")
    }

    /// Plays the game like [`Trace::of`], but returns `None` if it lasts beyond the second `max`.
    pub fn up_to(case: &'a Case, apples: &'a AppleIndex, max: Second) -> Option<Self> {
        let start = Step {
            cell: Cell::START,
            heading: Heading::START,
            ate: false,
            length: 1,
            earlier_visit: None,
        };
        let mut trace = Self {
            case,
            apples,
            steps: vec![start.into()],
            ending: Ending::Wall,
            last_visits: Visits::new(case.size()),
        };
        trace.last_visits.set(Cell::START, Some(Second::START));

        let turns = case.turns().iter().copied();
        let (fatal, ending) = trace.play(Heading::START, turns, max)?;
        trace.steps.push(fatal.into());
        trace.ending = ending;
        Some(trace)
    }

    pub fn outcome(&self) -> Outcome {
        Outcome {
            answer: self.answer(),
            ending: self.ending,
            length: self.at(self.answer()).length as usize,
            turns_taken: self.turns_taken().len(),
        }
    }

    /// Returns the turns that the snake makes before it dies.
    pub fn turns_taken(&self) -> &'a [Turn] {
        let turns = self.case.turns();
        &turns[..turns.partition_point(|turn| turn.at < self.answer())]
    }

    /// Returns all steps, from the start position in second 0 to the fatal move.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.steps.iter().map(|&step| step.into())
    }

    /// Returns the second in which the game ends.
    pub fn answer(&self) -> Second {
        Second(self.steps.len() as u32 - 1)
    }

    /// Returns the step of `second`. Panics if `second` is after the end of the game.
    #[inline]
    pub fn at(&self, second: Second) -> Step {
        self.steps[second.0 as usize].into()
    }

    /// Returns the moves that the snake survives, starting with second 1.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = (Second, Step)> {
        (1..self.answer().0).map(|second| (Second(second), self.at(Second(second))))
    }

    /// Returns each move of [`Trace::moves`] with a flag that tells whether the whole snake and the
    /// cell that it enters are in one straight line.
    pub fn moves_with_straightness(&self) -> impl Iterator<Item = (Second, Step, bool)> {
        let mut heading = Heading::START;
        let mut straight_moves = 0;
        self.moves().map(move |(second, step)| {
            straight_moves = if step.heading == heading { straight_moves + 1 } else { 1 };
            heading = step.heading;
            (second, step, straight_moves >= step.length)
        })
    }

    /// Returns whether the head is ever on `cell`, not counting the fatal move.
    pub fn visits(&self, cell: Cell) -> bool {
        self.last_visits.get(cell).is_some()
    }

    /// Returns the seconds in which the head is on `cell`, latest first, not counting the fatal
    /// move.
    pub fn visits_to(&self, cell: Cell) -> impl Iterator<Item = Second> {
        successors(self.last_visits.get(cell), |&second| self.at(second).earlier_visit)
    }

    /// Returns whether, in `second`, the head enters the cell that the tail left one second before.
    pub fn is_near_miss(&self, second: Second) -> bool {
        let step = self.at(second);
        let Some(visit) = step.earlier_visit else {
            return false;
        };
        // The tail leaves a cell `length` seconds after the head entered it, so one second later
        // the visit is `length + 1` seconds old. But if the snake ate in the previous second, the
        // tail did not move then, and so must have left the cell earlier.
        second.0 - visit.0 == step.length + 1 && !self.at(Second(second.0 - 1)).ate
    }

    /// Converts the trace into a simulator that replays the game with one turn changed.
    pub fn into_what_if(mut self) -> WhatIf<'a> {
        let answer = self.answer();
        self.steps.pop();
        WhatIf { trace: self, answer, seconds_played: 0 }
    }

    /// Continues the game from the last recorded step, and records each move that the snake
    /// survives.
    ///
    /// Returns the fatal move without recording it, or `None` if the snake is still alive after
    /// `max_second`.
    fn play(
        &mut self,
        mut heading: Heading,
        turns: impl Iterator<Item = Turn>,
        max_second: Second,
    ) -> Option<(Step, Ending)> {
        let mut turns = turns.peekable();
        for second in (self.steps.len() as u32..=max_second.0).map(Second) {
            while let Some(turn) = turns.next_if(|turn| turn.at < second) {
                heading = heading.turned(turn.side);
            }

            let last = Step::from(self.steps[self.steps.len() - 1]);
            let cell = last.cell.step(heading);
            let earlier_visit = self.last_visits.get(cell);
            let step = Step {
                cell,
                heading,
                ate: earlier_visit.is_none() && self.apples.index_of(cell).is_some(),
                length: last.length + u32::from(last.ate),
                earlier_visit,
            };

            if !cell.is_on_board(self.case.size()) {
                return Some((step, Ending::Wall));
            }
            if let Some(visit) = earlier_visit {
                // The body is on the cells that the head entered in the last `length` seconds. The
                // oldest of these cells is the tail.
                let seconds_ago = second.0 - visit.0;
                if seconds_ago <= step.length {
                    return Some((step, Ending::bite(seconds_ago == step.length)));
                }
            }
            self.last_visits.set(cell, Some(second));
            self.steps.push(step.into());
        }
        None
    }

    /// Undoes the step of `second` and all later steps.
    fn rewind(&mut self, second: Second) {
        for step in self.steps.drain(second.0 as usize..).rev().map(Step::from) {
            self.last_visits.set(step.cell, step.earlier_visit);
        }
    }
}

/// A simulator that replays a game with one turn changed, to see whether the answer changes.
///
/// Each replay overwrites the steps from the changed turn onwards. Callers must therefore go
/// through the turns from the last to the first.
pub struct WhatIf<'a> {
    trace: Trace<'a>,
    /// The answer of the unchanged game.
    answer: Second,
    /// The total seconds simulated in all replays so far. Callers use it to limit their work.
    pub seconds_played: u64,
}

impl<'a> WhatIf<'a> {
    /// Returns the trace. Only its steps before the most recently changed turn are still those of
    /// the original game.
    pub fn trace(&self) -> &Trace<'a> {
        &self.trace
    }

    /// Returns whether the answer changes if the turn at `index` is replaced by `replacement`, or
    /// is removed if that is `None`.
    ///
    /// The turn must come before the end of the original game. `heading` must be the snake's
    /// heading just before the turn.
    pub fn changes_answer(
        &mut self,
        index: usize,
        heading: Heading,
        replacement: Option<Turn>,
    ) -> bool {
        let turns = self.trace.case.turns();
        let start = turns[index].at;
        self.trace.rewind(start);

        let changed_turns = replacement.into_iter().chain(turns[index + 1..].iter().copied());
        let end = self.play(heading, changed_turns).min(self.answer.next());
        self.seconds_played += u64::from(end.0 - start.0);
        end != self.answer
    }

    /// Continues the game with `turns`, one straight run at a time, and returns the second in which
    /// it ends. If the game lasts longer than the original game, the result is later than `answer`
    /// but may not be exact.
    fn play(&mut self, mut heading: Heading, mut turns: impl Iterator<Item = Turn>) -> Second {
        let answer = self.answer;
        let trace = &mut self.trace;
        let case = trace.case;

        loop {
            let now = Second(trace.steps.len() as u32 - 1);
            let cells_to_wall = trace.at(now).cell.cells_to_wall(heading, case.size());
            let hits_wall_at = Second(now.0 + cells_to_wall + 1);
            let next_turn = turns.next().filter(|turn| turn.at < hits_wall_at);

            let simulate_until = match next_turn {
                Some(turn) => turn.at,
                // The last run need not be played all the way to the wall. The snake is at most one
                // cell longer than the number of apples. So after that many moves it is completely
                // straight, and can no longer bite itself.
                None => Second(now.0 + case.apples().len() as u32),
            };
            if trace.play(heading, empty(), simulate_until.min(answer)).is_some() {
                return Second(trace.steps.len() as u32);
            }

            match next_turn {
                Some(turn) if turn.at < answer => heading = heading.turned(turn.side),
                _ => return hits_wall_at,
            }
        }
    }
}
