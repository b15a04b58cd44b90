//! Computing, from a game's trace, the circumstances that hold in each second.

use super::circumstance::Circumstance::*;
use super::circumstance::Circumstances;
use crate::game::{Cell, Ending, Heading, Limits, Second, Side, Step, Trace};

pub struct Moments {
    lasting: Circumstances,
    answer: Second,
    hits_wall: bool,
    /// Right turns minus left turns, after each number of turns.
    windings: Vec<i32>,
}

impl Moments {
    pub fn of(trace: &Trace) -> Self {
        let windings = trace.turns_taken().iter().scan(0, |winding, turn| {
            *winding += if turn.side == Side::Right { 1 } else { -1 };
            Some(*winding)
        });
        Self {
            lasting: of_case(trace),
            answer: trace.answer(),
            hits_wall: trace.ending == Ending::Wall,
            windings: [0].into_iter().chain(windings).collect(),
        }
    }

    /// `trace` may have been rewound, as long as it has `second`.
    pub fn at(&self, trace: &Trace, second: Second) -> Circumstances {
        let Some(before) = second.0.checked_sub(1).map(|it| trace.at(Second(it))) else {
            return self.lasting;
        };
        let step = trace.at(second);
        // A wall is hit from the last cell on the board.
        let cell = match self.hits_wall && second == self.answer {
            true => before.cell,
            false => step.cell,
        };
        (self.lasting)
            .and(of_position(cell, step.heading, trace.case.size()))
            .and(self.of_turns(trace, second))
            .and(of_snake(trace, step, before))
            .and(of_return(trace, second, step))
    }

    fn of_turns(&self, trace: &Trace, second: Second) -> Circumstances {
        let turns = trace.case.turns();
        let taken = turns.partition_point(|turn| turn.at < second);
        let winding = self.windings[taken];
        let latest = turns[..taken].last();
        let run = second.0 - latest.map_or(0, |turn| turn.at.0);
        let just = latest.filter(|_| run == 1).map(|turn| turn.side);
        let listed = turns.get(taken).filter(|turn| turn.at == second);
        let now = listed.map(|turn| turn.side);
        let cells_run = run - u32::from(second == self.answer);
        Circumstances::that_hold([
            (SecondOne, second.0 == 1),
            (BeforeFirstTurn, taken == 0),
            (BetweenTurns, (1..turns.len()).contains(&taken)),
            (AfterLastTurn, taken == turns.len()),
            (TurningLeft, now == Some(Side::Left)),
            (TurningRight, now == Some(Side::Right)),
            (JustTurnedLeft, just == Some(Side::Left)),
            (JustTurnedRight, just == Some(Side::Right)),
            (Straight, now.is_none() && just.is_none()),
            (FullCrossing, cells_run == trace.case.size() - 1),
            (MostlyCoasting, taken == turns.len() && 2 * run > second.0),
            (ManyTurnsTaken, taken >= 64),
            (Unbent, run > trace.at(second).length),
            (WoundLeft, winding <= -5),
            (WoundRight, winding >= 5),
            (WoundFar, winding.abs() >= 80),
            (Late, second.0 >= 1000),
            (VeryLate, second.0 >= 9000),
            (LastMove, second.next() == self.answer),
            (FirstTurn, now.is_some() && taken == 0),
            (LastTurn, now.is_some() && taken + 1 == turns.len()),
        ])
    }
}

fn of_case(trace: &Trace) -> Circumstances {
    let (case, full) = (trace.case, Limits::BOJ);
    Circumstances::that_hold([
        (SmallestBoard, case.size() == 2),
        (NextSmallestBoard, case.size() == 3),
        (WideBoard, case.size() >= full.size()),
        (FullAppleList, case.apples().len() >= full.apples() as usize),
        (OneTurn, case.turns().len() == 1),
        (FewTurns, (2..=4).contains(&case.turns().len())),
        (FullTurnList, case.turns().len() >= full.turns() as usize),
    ])
}

fn of_position(Cell { row, col }: Cell, heading: Heading, size: u32) -> Circumstances {
    Circumstances::that_hold([
        (East, heading == Heading::East),
        (South, heading == Heading::South),
        (West, heading == Heading::West),
        (North, heading == Heading::North),
        (FirstRow, row == 1),
        (LastRow, row == size),
        (Row100, row >= 100),
        (FirstColumn, col == 1),
        (LastColumn, col == size),
        (Column100, col >= 100),
        (Inside, row.min(col) > 1 && row.max(col) < size),
        (Diagonal, row == col),
    ])
}

fn of_snake(trace: &Trace, step: Step, before: Step) -> Circumstances {
    let apples = trace.case.apples();
    Circumstances::that_hold([
        (Eating, step.ate),
        (JustAte, before.ate),
        (ApplesGone, step.length as usize > apples.len().max(1)),
        (FirstApple, apples.first() == Some(&step.cell)),
        (LastApple, apples.last() == Some(&step.cell)),
        (Length1, step.length == 1),
        (Length3, step.length == 3),
        (Length4, step.length == 4),
        (Long, step.length > 64),
        (Longest, step.length >= 100),
        (FillsBoard, u64::from(step.length) == u64::from(trace.case.size()).pow(2)),
    ])
}

fn of_return(trace: &Trace, second: Second, step: Step) -> Circumstances {
    let Some(visit) = step.earlier_visit else {
        return Circumstances::default();
    };
    let then = trace.at(visit);
    let turned = then.heading != trace.at(visit.next()).heading;
    let segment = second.0 - visit.0;
    Circumstances::that_hold([
        (AteThere, then.ate),
        (TurnedThere, turned),
        (PassedThere, !then.ate && !turned),
        (BackAtStart, visit == Second::START),
        (CrossedBefore, then.earlier_visit.is_some()),
        (Chasing, trace.is_near_miss(Second(second.0 - 1))),
        (Segment4, segment == 4),
        (BeforeTail, segment + 1 == step.length),
    ])
}
