//! A case as the path of the snake's head, so that shrinking can edit the path and get a valid case
//! back.
//!
//! To convert back, the path is moved to where it fits, the board is sized around it, and the eaten
//! apples are placed again.

use rustc_hash::FxHashMap;

use crate::game::Heading::{East, North, South, West};
use crate::game::{AppleIndex, Case, Cell, Ending, Heading, Limits, Second, Trace, Turn};

#[derive(Debug, Clone, Copy)]
pub struct Move {
    pub heading: Heading,
    /// The index of the apple that is eaten.
    pub meal: Option<usize>,
}

/// Rows and columns from the start, which may be negative while a path is being edited.
pub type Offset = (i64, i64);

pub struct HeadPath<'a> {
    case: &'a Case,
    limits: Limits,
    /// From second 1 to the fatal second.
    pub moves: Vec<Move>,
    ending: Ending,
    /// The apples that are never eaten, each with its index.
    uneaten: Vec<(usize, Cell)>,
}

impl Move {
    pub fn plain(heading: Heading) -> Self {
        Self { heading, meal: None }
    }
}

/// Where the head is after each move.
pub fn offsets(moves: &[Move]) -> impl Iterator<Item = Offset> {
    moves.iter().scan((0, 0), |(row, col), next| {
        match next.heading {
            East => *col += 1,
            South => *row += 1,
            West => *col -= 1,
            North => *row -= 1,
        }
        Some((*row, *col))
    })
}

impl<'a> HeadPath<'a> {
    pub fn of(case: &'a Case, limits: Limits) -> Self {
        let apples = AppleIndex::of(case);
        let game = Trace::of(case, &apples);
        let moves = game.steps().skip(1).map(|step| Move {
            heading: step.heading,
            meal: apples.index_of(step.cell).filter(|_| step.ate),
        });
        let listed = case.apples().iter().copied().enumerate();
        Self {
            case,
            limits,
            moves: moves.collect(),
            ending: game.ending,
            uneaten: listed.filter(|&(_, cell)| !game.visits(cell)).collect(),
        }
    }

    pub fn without_uneaten_apples(&self) -> Option<Case> {
        self.case_of(&self.moves, self.case.size(), &[])
    }

    /// The cases in which the head takes `moves`, with several boards and numbers of meals.
    pub fn lay_out(&self, moves: Vec<Move>) -> Vec<Case> {
        let Some(moves) = moved_onto_board(moves, self.ending == Ending::Wall) else {
            return Vec::new();
        };
        let survived = &moves[..moves.len() - 1];
        let extent = offsets(survived).map(|(row, col)| row.max(col) as u32 + 1);
        let min_size = extent.max().unwrap_or(0).max(2);
        let sizes = [min_size, min_size + 1, self.case.size().max(min_size)];
        let mut cases = Vec::new();
        for fed in self.meal_variants(moves) {
            let laid = sizes.map(|size| self.case_of(&fed, size, &self.uneaten));
            cases.extend(laid.into_iter().flatten());
        }
        cases
    }

    /// Variants with the remaining apples, with as many as before, and with as many as make the
    /// ending tight.
    fn meal_variants(&self, mut moves: Vec<Move>) -> Vec<Vec<Move>> {
        let mut visits = FxHashMap::from_iter([((0, 0), 0)]);
        let loops = offsets(&moves).zip(1..);
        let loops: Vec<Option<usize>> =
            loops.map(|(offset, second)| Some(second - visits.insert(offset, second)?)).collect();
        let (fatal, survived) = (loops[loops.len() - 1], &loops[..loops.len() - 1]);
        let fresh: Vec<_> = (0..survived.len()).filter(|&it| survived[it].is_none()).collect();
        for (index, next) in moves.iter_mut().enumerate() {
            next.meal = next.meal.filter(|_| fresh.binary_search(&index).is_ok());
        }
        let meals = |moves: &[Move]| moves.iter().filter(|it| it.meal.is_some()).count();
        let tight = match self.ending {
            Ending::Wall => (survived.iter().flatten().min()).map(|length| length - 2),
            Ending::Tail => fatal.map(|length| length - 1),
            Ending::Body => fatal,
        };
        let mut counts = vec![meals(&moves), meals(&self.moves)];
        counts.extend(tight.filter(|_| meals(&self.moves) > 0));
        counts.sort_unstable();
        counts.dedup();
        let (eaten, plain): (Vec<usize>, Vec<_>) =
            fresh.iter().partition(|&&it| moves[it].meal.is_some());
        let with = |indices: &[usize], meal| {
            let mut fed = moves.clone();
            indices.iter().for_each(|&index| fed[index].meal = meal);
            fed
        };
        let mut meal_variants = Vec::new();
        for count in counts {
            match count.checked_sub(eaten.len()) {
                // In the middle of the list, since its first and last positions may be special.
                Some(more) => meal_variants.extend(
                    (plain.get(..more))
                        .map(|indices| with(indices, Some(self.case.apples().len() / 2))),
                ),
                None => meal_variants.extend([
                    with(&eaten[count..], None),
                    with(&eaten[..eaten.len() - count], None),
                ]),
            }
        }
        meal_variants
    }

    fn case_of(&self, moves: &[Move], size: u32, uneaten: &[(usize, Cell)]) -> Option<Case> {
        let meals = moves.iter().zip(offsets(moves)).filter_map(|(next, (row, col))| {
            let (row, col) = ((row + 1) as u32, (col + 1) as u32);
            Some((next.meal?, Cell { row, col }))
        });
        let on_board = uneaten.iter().filter(|(_, cell)| cell.is_on_board(size));
        let mut apples: Vec<_> = meals.chain(on_board.copied()).collect();
        apples.sort_by_key(|&(index, _)| index);
        let apples: Vec<_> = apples.into_iter().map(|(_, cell)| cell).collect();
        let bends = moves.windows(2).zip(1..).filter_map(|(pair, second)| {
            let side = pair[0].heading.side_towards(pair[1].heading)?;
            let at = Second(second);
            Some(Turn { at, side })
        });
        let listed = self.case.turns().iter().copied();
        let unreached = listed.filter(|turn| turn.at.0 as usize >= self.moves.len());
        let turns: Vec<_> = bends.chain(unreached).collect();
        Case::new(size, &apples, &turns, self.limits).ok()
    }
}

/// Prepends moves from the start, so that the path stays clear of the north and west walls. None if
/// it reverses. With `ends_on_wall`, the last leg depends on the board's size.
fn moved_onto_board(mut moves: Vec<Move>, ends_on_wall: bool) -> Option<Vec<Move>> {
    let first = moves.first()?.heading;
    let fatal = moves.pop()?;
    let coasts = |last: &mut Move| last.heading == fatal.heading && last.meal.is_none();
    while ends_on_wall && moves.pop_if(coasts).is_some() {}
    let (mut rows, mut cols) = (0, 0);
    for (row, col) in offsets(&moves) {
        (rows, cols) = (rows.max(-row), cols.max(-col));
    }
    let run = |heading, count: i64| std::iter::repeat_n(Move::plain(heading), count as usize);
    let run_up = match first {
        East if rows == 0 => [(East, cols), (South, 0), (East, 0)],
        North if rows > 0 => [(East, (cols - 1).max(1)), (South, rows), (East, 1)],
        West => [(East, cols.max(1)), (South, rows.max(1)), (East, 0)],
        _ => [(East, cols.max(1)), (South, rows), (East, 0)],
    };
    let run_up = run_up.into_iter().flat_map(|(to, count)| run(to, count));
    let led: Vec<_> = run_up.chain(moves).chain([fatal]).collect();
    let doubles_back = |pair: &[Move]| pair[0].heading.reversed() == pair[1].heading;
    (!led.windows(2).any(doubles_back)).then_some(led)
}
