//! Computing, from a game's trace, the circumstances that hold in each second.

use super::circumstance::Circumstance::*;
use super::circumstance::Circumstances;
use crate::game::{Cell, Ending, Heading, Limits, Second, Side, Step, Trace};

/// Indexed by second, from second 0 to the fatal one.
pub fn moments(trace: &Trace) -> Vec<Circumstances> {
    let lasting = of_case(trace);
    let mut turning = Turning::default();
    let played = (1..=trace.answer().0).map(Second).map(|second| {
        let step = trace.at(second);
        let before = trace.at(Second(second.0 - 1));
        // A wall is hit from the last cell on the board.
        let hits_wall = second == trace.answer() && trace.ending == Ending::Wall;
        let cell = if hits_wall { before.cell } else { step.cell };
        lasting
            .and(of_position(cell, step.heading, trace.case.size()))
            .and(turning.of_next_second(trace, second))
            .and(of_snake(trace, step, before))
            .and(of_return(trace, second, step))
    });
    [lasting].into_iter().chain(played).collect()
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

/// A summary of the turns so far.
#[derive(Default)]
struct Turning {
    taken: usize,
    /// Right turns minus left turns.
    winding: i32,
}

impl Turning {
    fn of_next_second(&mut self, trace: &Trace, second: Second) -> Circumstances {
        let turns = trace.case.turns();
        let latest = turns[..self.taken].last();
        let run = second.0 - latest.map_or(0, |turn| turn.at.0);
        let just = latest.filter(|_| run == 1).map(|turn| turn.side);
        let listed = turns.get(self.taken).filter(|turn| turn.at == second);
        let now = listed.map(|turn| turn.side);
        let cells_run = run - u32::from(second == trace.answer());
        let circumstances = Circumstances::that_hold([
            (SecondOne, second.0 == 1),
            (BeforeFirstTurn, self.taken == 0),
            (BetweenTurns, (1..turns.len()).contains(&self.taken)),
            (AfterLastTurn, self.taken == turns.len()),
            (TurningLeft, now == Some(Side::Left)),
            (TurningRight, now == Some(Side::Right)),
            (JustTurnedLeft, just == Some(Side::Left)),
            (JustTurnedRight, just == Some(Side::Right)),
            (Straight, now.is_none() && just.is_none()),
            (FullCrossing, cells_run == trace.case.size() - 1),
            (
                MostlyCoasting,
                self.taken == turns.len() && 2 * run > second.0,
            ),
            (ManyTurnsTaken, self.taken >= 64),
            (Unbent, run > trace.at(second).length),
            (WoundLeft, self.winding <= -5),
            (WoundRight, self.winding >= 5),
            (WoundFar, self.winding.abs() >= 80),
            (Late, second.0 >= 1000),
            (VeryLate, second.0 >= 9000),
            (LastMove, second.next() == trace.answer()),
            (FirstTurn, now.is_some() && self.taken == 0),
            (LastTurn, now.is_some() && self.taken + 1 == turns.len()),
        ]);
        if let Some(side) = now {
            self.taken += 1;
            self.winding += if side == Side::Right { 1 } else { -1 };
        }
        circumstances
    }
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
        (
            FillsBoard,
            u64::from(step.length) == u64::from(trace.case.size()).pow(2),
        ),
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
