//! What a person could say about a case and its game, to set failing cases apart from others.

use crate::game::Heading::{East, North, South, West};
use crate::game::Side::{Left, Right};
use crate::game::{AppleIndex, Case, Cell, Ending, Heading, Second, Side, Step, Trace, Turn};

/// A longer game would take too long to trace for each run.
const MAX_SECONDS: Second = Second(1_000_000);

type Test = fn(&Trace) -> bool;

/// Each phrase, with what makes it true. The plainer of two comes first, and wins a tie.
#[rustfmt::skip]
const FACTS: &[(&str, Test)] = &[
    ("the snake hits a wall", |game| game.ending == Ending::Wall),
    ("the snake hits itself", |game| game.ending != Ending::Wall),
    ("the snake hits its tail", |game| game.ending == Ending::Tail),
    ("the snake hits its body ahead of the tail", |game| game.ending == Ending::Body),
    ("the snake hits the east wall", |game| hits_wall(game, East)),
    ("the snake hits the south wall", |game| hits_wall(game, South)),
    ("the snake hits the west wall", |game| hits_wall(game, West)),
    ("the snake hits the north wall", |game| hits_wall(game, North)),
    ("the game ends a second after a turn", |game| turns_at(game, before(game.answer()))),
    ("a turn is listed for the fatal second", |game| turns_at(game, game.answer())),
    ("the snake outlives the last turn", |game| game.case.last_turn().next() < game.answer()),
    ("every turn is reached", |game| game.case.last_turn() < game.answer()),
    ("a turn is never reached", |game| game.case.last_turn() >= game.answer()),
    ("the snake turns in second 1", |game| turns_at(game, Second(1))),
    ("the snake turns in two seconds running", |game| turn_pairs(game).any(|[a, b]| a.at.next() == b.at)),
    ("the snake turns the same way twice", |game| turn_pairs(game).any(|[a, b]| a.side == b.side)),
    ("the snake turns left", |game| taken(game).iter().any(|turn| turn.side == Left)),
    ("the snake turns right", |game| taken(game).iter().any(|turn| turn.side == Right)),
    ("the snake takes an L heading east", |game| turns_from(game, East, Left)),
    ("the snake takes an L heading south", |game| turns_from(game, South, Left)),
    ("the snake takes an L heading west", |game| turns_from(game, West, Left)),
    ("the snake takes an L heading north", |game| turns_from(game, North, Left)),
    ("the snake takes a D heading east", |game| turns_from(game, East, Right)),
    ("the snake takes a D heading south", |game| turns_from(game, South, Right)),
    ("the snake takes a D heading west", |game| turns_from(game, West, Right)),
    ("the snake takes a D heading north", |game| turns_from(game, North, Right)),
    ("the snake eats", |game| eats(game, |_, _| true)),
    ("the snake eats every apple", |game| length(game) as usize > game.case.apples().len().max(1)),
    ("an apple is left over", |game| length(game) as usize <= game.case.apples().len()),
    ("the snake eats in second 1", |game| eats(game, |second, _| second.0 == 1)),
    ("the snake eats in a second in which it turns", |game| eats(game, |second, _| turns_at(game, second))),
    ("the snake eats a second after a turn", |game| eats(game, |second, _| turns_at(game, before(second)))),
    ("the snake eats in two seconds running", |game| eats(game, |second, _| game.at(before(second)).ate)),
    ("the snake eats after the last turn", |game| eats(game, |second, _| second > game.case.last_turn())),
    ("the snake eats the first apple of the list", |game| eats(game, |_, cell| game.case.apples()[0] == cell)),
    ("the snake eats the last apple of the list", |game| eats(game, |_, cell| game.case.apples().ends_with(&[cell]))),
    ("the snake eats in row 1", |game| eats(game, |_, cell| cell.row == 1)),
    ("the snake eats in column 1", |game| eats(game, |_, cell| cell.col == 1)),
    ("the snake eats in row N", |game| eats(game, |_, cell| cell.row == game.case.size())),
    ("the snake eats in column N", |game| eats(game, |_, cell| cell.col == game.case.size())),
    ("an apple lies in row or column N", |game| game.case.apples().iter().any(|it| it.row.max(it.col) == game.case.size())),
    ("the apples are not in order", |game| !game.case.apples().is_sorted_by_key(|it| (it.row, it.col))),
    ("the head reaches row N", |game| enters(game, |step| step.cell.row == game.case.size())),
    ("the head reaches column N", |game| enters(game, |step| step.cell.col == game.case.size())),
    ("the head comes back to a cell", |game| enters(game, |step| step.earlier_visit.is_some())),
    ("the head comes back to 1 1", |game| enters(game, |step| step.cell == Cell::START)),
    ("the head comes back to where it ate", |game| enters(game, |step| step.earlier_visit.is_some_and(|then| game.at(then).ate))),
    ("the head just misses the tail", |game| game.moves().any(|(second, _)| game.is_near_miss(second))),
    ("the head meets or just misses the tail", |game| game.ending == Ending::Tail || game.moves().any(|(second, _)| game.is_near_miss(second))),
    ("N is odd", |game| game.case.size() % 2 == 1),
    ("N is even", |game| game.case.size() % 2 == 0),
];
const _: () = assert!(FACTS.len() <= u64::BITS as usize);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Measure {
    Size,
    Apples,
    Turns,
    LastTurn,
    Answer,
    Length,
    TurnsTaken,
}

impl Measure {
    pub const ALL: [Self; 7] = [
        Self::Size,
        Self::Apples,
        Self::Turns,
        Self::LastTurn,
        Self::Answer,
        Self::Length,
        Self::TurnsTaken,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Size => "N",
            Self::Apples => "K",
            Self::Turns => "L",
            Self::LastTurn => "the last X",
            Self::Answer => "the answer",
            Self::Length => "the final length",
            Self::TurnsTaken => "the number of turns taken",
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Features {
    /// A bit for each of `FACTS`.
    facts: u64,
    measures: [u32; Measure::ALL.len()],
}

impl Features {
    pub const FACT_COUNT: usize = FACTS.len();

    /// None for a game that is too long to look into.
    pub fn of(case: &Case, answer: Second) -> Option<Self> {
        if answer > MAX_SECONDS {
            return None;
        }
        let apples = AppleIndex::of(case);
        let game = Trace::of(case, &apples);
        let holding = FACTS.iter().enumerate().filter(|(_, fact)| fact.1(&game));
        Some(Self {
            facts: holding.fold(0, |facts, (number, _)| facts | 1 << number),
            measures: Measure::ALL.map(|measure| match measure {
                Measure::Size => case.size(),
                Measure::Apples => case.apples().len() as u32,
                Measure::Turns => case.turns().len() as u32,
                Measure::LastTurn => case.last_turn().0,
                Measure::Answer => answer.0,
                Measure::Length => length(&game),
                Measure::TurnsTaken => taken(&game).len() as u32,
            }),
        })
    }

    /// Facts are numbered from 0 to under [`FACT_COUNT`](Self::FACT_COUNT).
    pub fn has(&self, fact: usize) -> bool {
        self.facts & 1 << fact != 0
    }

    pub fn phrase(fact: usize) -> &'static str {
        FACTS[fact].0
    }

    pub fn get(&self, measure: Measure) -> u32 {
        self.measures[measure as usize]
    }
}

fn before(second: Second) -> Second {
    Second(second.0 - 1)
}

fn length(game: &Trace) -> u32 {
    game.at(game.answer()).length
}

fn hits_wall(game: &Trace, wall: Heading) -> bool {
    game.ending == Ending::Wall && game.at(game.answer()).heading == wall
}

fn taken<'a>(game: &Trace<'a>) -> &'a [Turn] {
    let turns = game.case.turns();
    &turns[..turns.partition_point(|turn| turn.at < game.answer())]
}

fn turn_pairs(game: &Trace) -> impl Iterator<Item = [Turn; 2]> {
    taken(game).windows(2).map(|pair| [pair[0], pair[1]])
}

fn turns_at(game: &Trace, second: Second) -> bool {
    let turns = game.case.turns();
    turns.binary_search_by_key(&second, |turn| turn.at).is_ok()
}

fn turns_from(game: &Trace, heading: Heading, side: Side) -> bool {
    let mut turns = taken(game).iter();
    turns.any(|turn| turn.side == side && game.at(turn.at).heading == heading)
}

fn eats(game: &Trace, how: impl Fn(Second, Cell) -> bool) -> bool {
    game.moves()
        .any(|(second, step)| step.ate && how(second, step.cell))
}

fn enters(game: &Trace, how: impl Fn(Step) -> bool) -> bool {
    game.moves().any(|(_, step)| how(step))
}
