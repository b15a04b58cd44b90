//! A second-by-second trace of the correct game, for coverage, diagnosis and shrinking.

use super::{Case, Cell, CellMap, Ending, Heading, Second, Turn};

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

/// The index of each apple in its case's list, by cell.
pub struct AppleIndex(CellMap<Option<u32>>);

impl AppleIndex {
    pub fn of(case: &Case) -> Self {
        Self::filled(case, CellMap::new(case.size()))
    }

    /// Slower on a large board, and small enough to keep for thousands of cases.
    pub fn compact(case: &Case) -> Self {
        const MAX_TABLE_SIZE: u32 = 12;
        match case.size() {
            ..=MAX_TABLE_SIZE => Self::of(case),
            _ => Self::filled(case, CellMap::Map(Default::default())),
        }
    }

    fn filled(case: &Case, mut indices: CellMap<Option<u32>>) -> Self {
        for (index, &apple) in (0..).zip(case.apples()) {
            indices.set(apple, Some(index));
        }
        Self(indices)
    }

    /// Counted from 0.
    #[inline]
    pub fn index_of(&self, cell: Cell) -> Option<usize> {
        self.0.get(cell).map(|index| index as usize)
    }
}

pub struct Trace<'a> {
    pub case: &'a Case,
    pub apples: &'a AppleIndex,
    /// From second 0 to the fatal second.
    pub steps: Vec<Step>,
    pub ending: Ending,
    /// Leaves out the fatal step.
    last_visits: CellMap<Option<Second>>,
}

impl<'a> Trace<'a> {
    pub fn of(case: &'a Case, apples: &'a AppleIndex) -> Self {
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
            steps: vec![start],
            ending: Ending::Wall,
            last_visits: CellMap::new(case.size()),
        };
        trace.last_visits.set(Cell::START, Some(Second::START));
        let turns = case.turns().iter().copied();
        if let Some((fatal, ending)) = trace.play(Heading::START, turns, Second(u32::MAX)) {
            trace.steps.push(fatal);
            trace.ending = ending;
        }
        trace
    }

    pub fn answer(&self) -> Second {
        Second(self.steps.len() as u32 - 1)
    }

    pub fn at(&self, second: Second) -> Step {
        self.steps[second.0 as usize]
    }

    /// The seconds that the snake survives, from second 1.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = (Second, Step)> {
        (1..self.answer().0).map(|second| (Second(second), self.at(Second(second))))
    }

    /// Whether the head is ever on `cell`, the fatal second aside.
    pub fn visits(&self, cell: Cell) -> bool {
        self.last_visits.get(cell).is_some()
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
        WhatIf {
            trace: self,
            answer,
            seconds_played: 0,
        }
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
            let last = self.steps[self.steps.len() - 1];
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
            self.steps.push(step);
        }
        None
    }

    /// Undoes `second` and all after it.
    fn rewind(&mut self, second: Second) {
        for step in self.steps.drain(second.0 as usize..).rev() {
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

impl WhatIf<'_> {
    /// Whether the answer changes if the turn at `index`, which the snake takes, is dropped or
    /// replaced. `heading` is the snake's heading before that turn.
    pub fn changes_answer(&mut self, index: usize, heading: Heading, other: Option<Turn>) -> bool {
        let turns = self.trace.case.turns();
        let from = turns[index].at;
        self.trace.rewind(from);
        let changed = other.into_iter().chain(turns[index + 1..].iter().copied());
        let ended = self.trace.play(heading, changed, self.answer);
        let end = Second(self.trace.steps.len() as u32);
        self.seconds_played += u64::from(end.0 - from.0);
        ended.is_none() || end != self.answer
    }
}
