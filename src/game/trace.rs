//! A second-by-second trace of the correct game, for coverage, diagnosis and shrinking.

use std::iter::{empty, successors};

use super::{AppleIndex, Case, Cell, Ending, Heading, Limits, Outcome, Second, Turn, Visits};

/// One second of a game.
#[derive(Debug, Clone, Copy)]
pub struct Step {
    /// The cell that the head enters.
    pub cell: Cell,
    /// The heading of the move.
    pub heading: Heading,
    pub ate: bool,
    /// The snake's cells before the move.
    pub length: u32,
    /// When the head was last on this cell.
    pub earlier_visit: Option<Second>,
}

/// Enough for a row, a column or a length, also one past its limit.
const FIELD_BITS: u32 = 20;
const _: () = assert!((Limits::LARGE.size() + 1) >> FIELD_BITS == 0);
const _: () = assert!((Limits::LARGE.apples() + 1) >> FIELD_BITS == 0);

/// A `Step` in 12 bytes, since a game may have millions.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
struct PackedStep {
    /// From the highest bits: the row, the column, the length, the heading in two bits, and `ate`.
    bits: u64,
    /// `u32::MAX` for none.
    earlier_visit: u32,
}

impl From<Step> for PackedStep {
    #[inline]
    fn from(step: Step) -> Self {
        let fields = [step.cell.row, step.cell.col, step.length].into_iter();
        let fields = fields.fold(0, |bits, field| bits << FIELD_BITS | u64::from(field));
        Self {
            bits: fields << 3 | (step.heading as u64) << 1 | u64::from(step.ate),
            earlier_visit: step.earlier_visit.map_or(u32::MAX, |it| it.0),
        }
    }
}

impl From<PackedStep> for Step {
    #[inline]
    fn from(step: PackedStep) -> Self {
        let field = |index| (step.bits >> (3 + index * FIELD_BITS)) as u32 % (1 << FIELD_BITS);
        let (row, col, length) = (field(2), field(1), field(0));
        Self {
            cell: Cell { row, col },
            heading: Heading::CLOCKWISE[(step.bits >> 1 & 3) as usize],
            ate: step.bits & 1 != 0,
            length,
            earlier_visit: (step.earlier_visit != u32::MAX).then_some(Second(step.earlier_visit)),
        }
    }
}

pub struct Trace<'a> {
    pub case: &'a Case,
    pub apples: &'a AppleIndex,
    steps: Vec<PackedStep>,
    pub ending: Ending,
    /// Leaves out the fatal step.
    last_visits: Visits,
}

impl<'a> Trace<'a> {
    pub fn of(case: &'a Case, apples: &'a AppleIndex) -> Self {
        Self::up_to(case, apples, Second(u32::MAX)).expect("every game ends")
    }

    /// None if the game lasts longer than `max`.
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

    pub fn turns_taken(&self) -> &'a [Turn] {
        let turns = self.case.turns();
        &turns[..turns.partition_point(|turn| turn.at < self.answer())]
    }

    /// From second 0 to the fatal second.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.steps.iter().map(|&step| step.into())
    }

    pub fn answer(&self) -> Second {
        Second(self.steps.len() as u32 - 1)
    }

    #[inline]
    pub fn at(&self, second: Second) -> Step {
        self.steps[second.0 as usize].into()
    }

    /// The seconds that the snake survives, from second 1.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = (Second, Step)> {
        (1..self.answer().0).map(|second| (Second(second), self.at(Second(second))))
    }

    /// `moves`, each with whether the whole snake is in line with the cell that it enters.
    pub fn moves_with_straightness(&self) -> impl Iterator<Item = (Second, Step, bool)> {
        let (mut heading, mut run) = (Heading::START, 0);
        self.moves().map(move |(second, step)| {
            run = if step.heading == heading { run + 1 } else { 1 };
            heading = step.heading;
            (second, step, run >= step.length)
        })
    }

    /// Whether the head is ever on `cell`, the fatal second aside.
    pub fn visits(&self, cell: Cell) -> bool {
        self.last_visits.get(cell).is_some()
    }

    /// The seconds in which the head is on `cell`, the latest first and the fatal one aside.
    pub fn visits_to(&self, cell: Cell) -> impl Iterator<Item = Second> {
        successors(self.last_visits.get(cell), |&it| self.at(it).earlier_visit)
    }

    /// Whether the head enters the cell that the tail left in the second before, and lives.
    pub fn is_near_miss(&self, second: Second) -> bool {
        let step = self.at(second);
        step.earlier_visit.is_some_and(|visit| {
            second.0 - visit.0 == step.length + 1 && !self.at(Second(second.0 - 1)).ate
        })
    }

    /// Converts the trace into a simulator for changed turns.
    pub fn into_what_if(mut self) -> WhatIf<'a> {
        let answer = self.answer();
        self.steps.pop();
        WhatIf { trace: self, answer, seconds_played: 0 }
    }

    /// Adds the steps that the snake survives. Returns the fatal step, if it comes by `horizon`.
    fn play(
        &mut self,
        mut heading: Heading,
        turns: impl Iterator<Item = Turn>,
        horizon: Second,
    ) -> Option<(Step, Ending)> {
        let mut turns = turns.peekable();
        for second in (self.steps.len() as u32..=horizon.0).map(Second) {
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
            let segment = earlier_visit.map(|visit| second.0 - visit.0);
            if let Some(segment) = segment.filter(|&segment| segment <= step.length) {
                return Some((step, Ending::bite(segment == step.length)));
            }
            self.last_visits.set(cell, Some(second));
            self.steps.push(step.into());
        }
        None
    }

    /// Undoes `second` and all after it.
    fn rewind(&mut self, second: Second) {
        for step in self.steps.drain(second.0 as usize..).rev().map(Step::from) {
            self.last_visits.set(step.cell, step.earlier_visit);
        }
    }
}

/// Replays a game with one turn changed. It only rewinds, so ask about later turns first.
pub struct WhatIf<'a> {
    trace: Trace<'a>,
    answer: Second,
    /// The seconds simulated so far.
    pub seconds_played: u64,
}

impl<'a> WhatIf<'a> {
    /// Its steps are those of the game as far as the last turn that was asked about, exclusive.
    pub fn trace(&self) -> &Trace<'a> {
        &self.trace
    }

    /// Whether the answer changes if the turn at `index`, which the snake takes, is dropped or
    /// replaced. `heading` is the snake's heading before that turn.
    pub fn changes_answer(&mut self, index: usize, heading: Heading, other: Option<Turn>) -> bool {
        let turns = self.trace.case.turns();
        let from = turns[index].at;
        self.trace.rewind(from);
        let changed = other.into_iter().chain(turns[index + 1..].iter().copied());
        let end = self.play(heading, changed).min(self.answer.next());
        self.seconds_played += u64::from(end.0 - from.0);
        end != self.answer
    }

    /// The second in which the game ends, or any after `answer` if it lasts longer.
    fn play(&mut self, mut heading: Heading, mut turns: impl Iterator<Item = Turn>) -> Second {
        let (trace, answer) = (&mut self.trace, self.answer);
        let case = trace.case;
        loop {
            let now = Second(trace.steps.len() as u32 - 1);
            let wall = Second(now.0 + trace.at(now).cell.cells_to_wall(heading, case.size()) + 1);
            let turn = turns.next().filter(|turn| turn.at < wall);
            // After as many moves as there are apples, the snake is straight and cannot bite.
            let until = turn.map_or(Second(now.0 + case.apples().len() as u32), |it| it.at);
            if trace.play(heading, empty(), until.min(answer)).is_some() {
                return Second(trace.steps.len() as u32);
            }
            match turn.filter(|turn| turn.at < answer) {
                Some(turn) => heading = heading.turned(turn.side),
                None => return wall,
            }
        }
    }
}
