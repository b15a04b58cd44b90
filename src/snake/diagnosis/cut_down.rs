//! Finding the first second of a failing game that a solver gets wrong, by a binary search over
//! games that are cut short.

use super::Pattern;
use crate::snake::game::{
    AppleIndex, Case, Cell, Ending, Limits, Second, Side, Trace, Turn, solve,
};
use crate::snake::replay::{GameEvent, Recording};
use crate::text::{Message, Separator, ToMessage, messages};

/// The longest game that is searched.
const MAX_SECONDS: Second = Second(100_000);

messages! {
    enum CutText {
        Moves(Cell),
        AfterTurn { at: Second, turn: Message },
    }
}

/// Returns where the failure on `case` begins, or `None` if that cannot be told. `printed` is the
/// solver's wrong answer, if it gave one. `fails` runs the solver, and returns `None` if it cannot.
pub fn first_wrong_second(
    case: &Case,
    printed: Option<Second>,
    limits: Limits,
    mut fails: impl FnMut(&Case) -> Option<bool>,
) -> Option<Pattern> {
    let recording = Recording::of_right_game(case, MAX_SECONDS).ok()?;
    let apples = AppleIndex::of(case);
    let game = Trace::of(case, &apples);
    let mut fails_up_to = |second| fails(&cut_after(&game, Second(second), limits)?);
    if fails_up_to(0)? {
        return Some(Pattern::WrongOnStraightRun);
    }
    // Cutting also drops the lines that have no effect. If that alone cures the failure, then no
    // second of the game is to blame.
    if !fails_up_to(game.answer().0)? {
        return Some(Pattern::WrongFromIdleLines);
    }

    let mut right = 0;
    let mut wrong = game.answer().0;
    while right + 1 < wrong {
        let middle = right.midpoint(wrong);
        if fails_up_to(middle)? {
            wrong = middle;
        } else {
            right = middle;
        }
    }
    // A solver whose game had ended by then went wrong earlier, through a line that is read ahead.
    if printed.is_some_and(|printed| printed.0 < right) {
        return None;
    }

    // The turn of a second shows only in the next move.
    let second = Second(wrong);
    let events = recording.events.iter().filter_map(|(at, event)| match event {
        GameEvent::Turns { .. } => (at.next() == second)
            .then(|| CutText::AfterTurn { at: *at, turn: event.to_message() }.to_message()),
        _ => (*at == second).then(|| event.to_message()),
    });
    let events = match Message::join(Separator::Comma, events) {
        none if none.is_empty() => CutText::Moves(game.at(second).cell).to_message(),
        events => events,
    };
    Some(Pattern::FirstWrong { second, events })
}

/// Returns a case whose game is the same up to the move of `last`. After that the snake finds no
/// more apples and heads for a wall, without biting itself if that can be avoided.
fn cut_after(game: &Trace, last: Second, limits: Limits) -> Option<Case> {
    let mut apples: Vec<Cell> = game
        .moves()
        .take(last.0 as usize)
        .filter(|(_, step)| step.ate)
        .map(|(_, step)| step.cell)
        .collect();
    apples.sort_by_key(|&cell| game.apples.index_of(cell));

    let size = game.case.size();
    let all_turns = game.case.turns();
    let kept_turns = &all_turns[..all_turns.partition_point(|turn| turn.at < last)];

    // The snake can go straight on, or turn either way. A case needs at least one turn, so going
    // straight may take one that is never reached.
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
        .min_by_key(|case| solve(case).ending != Ending::Wall)
}
