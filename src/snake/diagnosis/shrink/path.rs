//! Represents a case as the path of the snake's head, so that shrinking can edit the path freely.
//!
//! Removing a line from a case sends the snake somewhere else, and the solver then usually stops
//! failing. Editing the path keeps the rest of the game intact. To get a case back, the path is
//! moved onto the board, the board is sized around it, and the eaten apples are placed on it again.
//!
//! A *meal* is an apple that the snake eats. The *fatal* move is the last one, in which the snake
//! dies.

use rustc_hash::FxHashMap;

use crate::snake::game::Heading::{East, North, South, West};
use crate::snake::game::{AppleIndex, Case, Cell, Ending, Heading, Limits, Second, Trace, Turn};

/// One move of the head.
#[derive(Debug, Clone, Copy)]
pub struct Move {
    pub heading: Heading,
    /// If the move eats an apple, the index of that apple in the case's list of apples.
    pub meal: Option<usize>,
}

impl Move {
    pub fn without_meal(heading: Heading) -> Self {
        Self { heading, meal: None }
    }
}

/// A (row, column) offset from the start cell. It may be negative while a path is being edited.
pub type Offset = (i64, i64);

/// Returns where the head is after each move.
pub fn offsets(moves: &[Move]) -> impl Iterator<Item = Offset> {
    moves.iter().scan((0, 0), |(row, col), step| {
        match step.heading {
            East => *col += 1,
            South => *row += 1,
            West => *col -= 1,
            North => *row -= 1,
        }
        Some((*row, *col))
    })
}

/// The path of a case, with the other data needed to rebuild a case from an edited path.
pub struct HeadPath<'a> {
    case: &'a Case,
    limits: Limits,
    /// The moves from second 1 up to and including the fatal one.
    pub moves: Vec<Move>,
    /// What the snake hits in the original game.
    ending: Ending,
    /// The apples that are never eaten, each with its index in the case's list.
    uneaten: Vec<(usize, Cell)>,
}

impl<'a> HeadPath<'a> {
    pub fn of(case: &'a Case, limits: Limits) -> Self {
        let apples = AppleIndex::of(case);
        let trace = Trace::of(case, &apples);
        let moves = trace
            .steps()
            .skip(1)
            .map(|step| Move {
                heading: step.heading,
                meal: apples.index_of(step.cell).filter(|_| step.ate),
            })
            .collect();
        let uneaten = case
            .apples()
            .iter()
            .copied()
            .enumerate()
            .filter(|&(_, cell)| !trace.visits(cell))
            .collect();
        Self { case, limits, moves, ending: trace.ending, uneaten }
    }

    /// Returns the original case without the apples that the snake never eats.
    pub fn without_uneaten_apples(&self) -> Option<Case> {
        self.case_of(&self.moves, self.case.size(), &[])
    }

    /// Returns cases in which the head makes `moves`, on several boards and with several numbers of
    /// meals.
    pub fn cases_following(&self, moves: Vec<Move>) -> Vec<Case> {
        let Some(moves) = moved_onto_board(moves, self.ending == Ending::Wall) else {
            return Vec::new();
        };
        let survived = &moves[..moves.len() - 1];
        let needed_size = offsets(survived).map(|(row, col)| row.max(col) as u32 + 1).max();
        let min_size = needed_size.unwrap_or(0).max(2);
        let sizes = [min_size, min_size + 1, self.case.size().max(min_size)];

        let mut cases = Vec::new();
        for moves in self.with_various_meals(moves) {
            for size in sizes {
                cases.extend(self.case_of(&moves, size, &self.uneaten));
            }
        }
        cases
    }

    /// Returns versions of `moves` that differ in how many apples the snake eats. Up to three
    /// counts are tried: the number of meals left in `moves`, the number in the original game, and
    /// the result of `borderline_meal_count`.
    fn with_various_meals(&self, mut moves: Vec<Move>) -> Vec<Vec<Move>> {
        // Drop the meals that the edit has made impossible. The snake can only eat on its first
        // visit to a cell, and not in the fatal move.
        let loop_lengths = loop_lengths(&moves);
        let first_visits: Vec<usize> =
            (0..moves.len() - 1).filter(|&index| loop_lengths[index].is_none()).collect();
        for (index, step) in moves.iter_mut().enumerate() {
            if first_visits.binary_search(&index).is_err() {
                step.meal = None;
            }
        }
        let (with_meal, without_meal): (Vec<usize>, Vec<usize>) =
            first_visits.iter().partition(|&&index| moves[index].meal.is_some());

        let original_count = self.moves.iter().filter(|step| step.meal.is_some()).count();
        let mut counts = vec![with_meal.len(), original_count];
        if original_count > 0 {
            counts.extend(self.borderline_meal_count(&loop_lengths));
        }
        counts.sort_unstable();
        counts.dedup();

        let with_meals_set = |indices: &[usize], meal| {
            let mut changed = moves.clone();
            for &index in indices {
                changed[index].meal = meal;
            }
            changed
        };
        // New apples go into the middle of the case's list of apples, since a solver may have a bug
        // that affects only the first or the last apple.
        let new_meal = Some(self.case.apples().len() / 2);

        let mut versions = Vec::new();
        for count in counts {
            if count < with_meal.len() {
                // One version keeps the first meals, and another the last.
                versions.push(with_meals_set(&with_meal[count..], None));
                versions.push(with_meals_set(&with_meal[..with_meal.len() - count], None));
            } else if let Some(indices) = without_meal.get(..count - with_meal.len()) {
                versions.push(with_meals_set(indices, new_meal));
            }
        }
        versions
    }

    /// Returns the number of meals with which the game only just ends as the original game did:
    ///
    /// - on a wall: the most meals with which the snake survives the shortest loop of the path;
    /// - on the tail: the number that makes the snake exactly as long as the fatal loop;
    /// - on the body: the fewest meals that make the snake longer than the fatal loop.
    ///
    /// Returns `None` if the path has no such loop.
    fn borderline_meal_count(&self, loop_lengths: &[Option<usize>]) -> Option<usize> {
        let (&fatal_loop, survived_loops) = loop_lengths.split_last()?;
        // The snake is one cell longer than its number of meals.
        match self.ending {
            Ending::Wall => survived_loops.iter().flatten().min().map(|shortest| shortest - 2),
            Ending::Tail => fatal_loop.map(|length| length - 1),
            Ending::Body => fatal_loop,
        }
    }

    /// Returns the case in which the head makes `moves` on a board of `size`, if that is valid.
    fn case_of(&self, moves: &[Move], size: u32, uneaten: &[(usize, Cell)]) -> Option<Case> {
        let mut indexed_apples = Vec::new();
        for (step, (row, col)) in moves.iter().zip(offsets(moves)) {
            if let Some(index) = step.meal {
                indexed_apples.push((index, Cell { row: (row + 1) as u32, col: (col + 1) as u32 }));
            }
        }
        indexed_apples.extend(uneaten.iter().filter(|(_, cell)| cell.is_on_board(size)));
        indexed_apples.sort_by_key(|&(index, _)| index);
        let apples: Vec<_> = indexed_apples.into_iter().map(|(_, cell)| cell).collect();

        let mut turns = Vec::new();
        for (second, pair) in (1..).zip(moves.windows(2)) {
            if let Some(side) = pair[0].heading.side_towards(pair[1].heading) {
                turns.push(Turn { at: Second(second), side });
            }
        }
        // Keep the turns that the snake did not live to make in the original game.
        let is_unreached = |turn: &&Turn| turn.at.0 as usize >= self.moves.len();
        turns.extend(self.case.turns().iter().filter(is_unreached));

        Case::new(size, &apples, &turns, self.limits).ok()
    }
}

/// Returns for each move how many seconds ago the head was last on the cell that it enters, which
/// is the length of the loop that the move closes. The entry is `None` for a first visit.
fn loop_lengths(moves: &[Move]) -> Vec<Option<usize>> {
    let mut last_visits = FxHashMap::from_iter([((0, 0), 0)]);
    (1..)
        .zip(offsets(moves))
        .map(|(second, offset)| last_visits.insert(offset, second).map(|earlier| second - earlier))
        .collect()
}

/// Prepends moves from the start cell, so that the path does not cross the north or the west wall.
/// Returns `None` if the head would have to reverse.
fn moved_onto_board(mut moves: Vec<Move>, ends_on_wall: bool) -> Option<Vec<Move>> {
    let first_heading = moves.first()?.heading;
    let fatal = moves.pop()?;
    // Remove the last straight moves towards the wall. The snake runs on to the wall on a board of
    // any size, and keeping these moves would make the new board larger than necessary.
    if ends_on_wall {
        while moves.last().is_some_and(|last| last.heading == fatal.heading && last.meal.is_none())
        {
            moves.pop();
        }
    }

    // Measure how far the path goes north and west of where it begins.
    let mut rows = 0;
    let mut cols = 0;
    for (row, col) in offsets(&moves) {
        rows = rows.max(-row);
        cols = cols.max(-col);
    }

    // The approach is the prepended moves, as pairs of a heading and a number of moves. It must
    // start eastwards, as every game does. Its last move must not be opposite to the path's first
    // move, since the snake cannot reverse.
    let approach: &[(Heading, i64)] = match first_heading {
        East if rows == 0 => &[(East, cols)],
        North if rows > 0 => &[(East, (cols - 1).max(1)), (South, rows), (East, 1)],
        West => &[(East, cols.max(1)), (South, rows.max(1))],
        _ => &[(East, cols.max(1)), (South, rows)],
    };
    let mut path = Vec::new();
    for &(heading, count) in approach {
        path.extend(std::iter::repeat_n(Move::without_meal(heading), count as usize));
    }
    path.extend(moves);
    path.push(fatal);

    let reverses = path.windows(2).any(|pair| pair[0].heading.reversed() == pair[1].heading);
    (!reverses).then_some(path)
}
