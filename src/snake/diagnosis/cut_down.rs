//! Finds the first second of a failing game that a solver gets wrong, by a binary search over
//! truncated games.

use super::Pattern;
use crate::snake::game::{
    AppleIndex, Case, Cell, Ending, Heading, Limits, Second, Side, Trace, Turn, solve,
};
use crate::snake::replay::{GameEvent, Recording};
use crate::text::{Message, Separator, messages};

/// The longest game that is searched.
const MAX_SECONDS: Second = Second(100_000);

messages! {
    /// The sentences that say what happens in the first second that the solver gets wrong.
    enum SecondText {
        Moves { second: Second, row: u32, column: u32 },
        Eats { second: Second, row: u32, column: u32, length: usize },
        /// The head enters the cell that the tail left one second before.
        JustMissesTail { second: Second, row: u32, column: u32 },
        HitsWall { second: Second, wall: Heading },
        HitsBody { second: Second, row: u32, column: u32 },
        HitsTail { second: Second, row: u32, column: u32 },
        /// Adds that the move is the first after a turn to this heading.
        AfterTurn(Heading),
    }
}

/// Returns where the failure on `case` begins, or `None` if that cannot be determined.
///
/// `printed` is the solver's wrong answer, if it gave one. `fails` runs the solver on a case and
/// returns whether it fails, or `None` if the result is inconclusive.
pub fn first_wrong_second(
    case: &Case,
    printed: Option<Second>,
    limits: Limits,
    mut fails: impl FnMut(&Case) -> Option<bool>,
) -> Option<Pattern> {
    let recording = Recording::of_correct_game(case, MAX_SECONDS).ok()?;
    let apples = AppleIndex::of(case);
    let game = Trace::of(case, &apples);
    let mut fails_up_to = |second| fails(&truncate_after(&game, Second(second), limits)?);
    if fails_up_to(0)? {
        return Some(Pattern::WrongOnStraightRun);
    }
    // Truncating also drops the input lines that have no effect on the game. If that alone makes
    // the solver pass, those lines cause the failure and no particular second does.
    if !fails_up_to(game.answer().0)? {
        return Some(Pattern::WrongFromIdleLines);
    }

    let mut last_passing = 0;
    let mut first_failing = game.answer().0;
    while last_passing + 1 < first_failing {
        let middle = last_passing.midpoint(first_failing);
        if fails_up_to(middle)? {
            first_failing = middle;
        } else {
            last_passing = middle;
        }
    }
    // If the solver's answer is before `last_passing`, its game had already ended by then. So an
    // input line for a later second made it go wrong earlier, and `first_failing` would mislead the
    // reader. Report nothing.
    if printed.is_some_and(|printed| printed.0 < last_passing) {
        return None;
    }

    let second = Second(first_failing);
    Some(Pattern::FirstWrong { second, events: describe_second(&recording, second) })
}

/// Says what the snake does in `second` of a correct game.
fn describe_second(recording: &Recording, second: Second) -> Message {
    let collision = recording.collision.filter(|_| second == recording.last_second);
    let Cell { row, col: column } = collision.unwrap_or(recording.head(second).cell);
    let mut move_text = SecondText::Moves { second, row, column };
    let mut turn_before = None;
    for &(at, event) in &recording.events {
        if at == second {
            move_text = match event {
                GameEvent::Eats { length, .. } => SecondText::Eats { second, row, column, length },
                GameEvent::NearMiss(_) => SecondText::JustMissesTail { second, row, column },
                GameEvent::HitsWall(wall) => SecondText::HitsWall { second, wall },
                GameEvent::HitsBody(_) => SecondText::HitsBody { second, row, column },
                GameEvent::HitsTail(_) => SecondText::HitsTail { second, row, column },
                _ => continue,
            };
        } else if at.next() == second
            && let GameEvent::Turns { heading, .. } = event
        {
            // A turn takes effect in the next move, so the turn that matters is a second earlier.
            turn_before = Some(SecondText::AfterTurn(heading));
        }
    }
    Message::join(Separator::Space, [Some(move_text), turn_before])
}

/// Returns a case whose game is identical up to and including second `last`. After that the snake
/// finds no more apples and heads for a wall, without biting itself if that can be avoided.
fn truncate_after(game: &Trace, last: Second, limits: Limits) -> Option<Case> {
    let mut apples: Vec<Cell> = game
        .moves()
        .take(last.0 as usize)
        .filter(|(_, step)| step.ate)
        .map(|(_, step)| step.cell)
        .collect();
    // List the apples in the same order as the original input.
    apples.sort_by_key(|&cell| game.apples.index_of(cell));

    let size = game.case.size();
    let all_turns = game.case.turns();
    let kept_turns = &all_turns[..all_turns.partition_point(|turn| turn.at < last)];

    // The snake can go straight on, or turn either way. A case must list at least one turn, so
    // going straight may need a dummy turn that is never reached.
    let unreached_turn = Turn { at: Second(last.0 + size + 1), side: Side::Right };
    let final_turns = [
        kept_turns.is_empty().then_some(unreached_turn),
        Some(Turn { at: last, side: Side::Left }),
        Some(Turn { at: last, side: Side::Right }),
    ];
    final_turns
        .into_iter()
        .filter_map(|final_turn| {
            let turns = [kept_turns, final_turn.as_slice()].concat();
            Case::new(size, &apples, &turns, limits).ok()
        })
        // Take the first game that ends at a wall, or else the first game.
        .min_by_key(|case| solve(case).ending != Ending::Wall)
}
