//! The *probes*: a fixed list of small cases. To check a diagnosis, baem runs the solver on those
//! probes that distinguish the suspected mistakes.

use std::sync::LazyLock;

use super::Predictions;
use crate::snake::game::{Case, Cell, Heading, Limits, Second, Side, Turn};
use crate::snake::generate::{Generator, Ranges, Rng};
use crate::snake::mistakes::catalogue;

/// The case generators ("families") that are used. The answers to their cases depend on the snake's
/// exact length, so the cases distinguish mistakes in growing and in moving the tail.
const FAMILIES: [&str; 4] = ["tiny", "tail-chase", "near-miss", "self-bite"];
/// The ranges for the board size (`n`), the number of apples (`k`) and the number of turns (`l`).
const RANGES: &str = "n=2..7 k=0..12 l=1..16";
const SEEDS_PER_FAMILY: u64 = 100;
const RANDOM_WALKS: u64 = 2000;

/// Returns the probes, which are the same for every solver and every seed. The smallest come first,
/// and random walks last.
pub fn all() -> &'static [Predictions] {
    static PROBES: LazyLock<Vec<Predictions>> =
        LazyLock::new(|| probe_cases().into_iter().map(Predictions::of).collect());
    &PROBES
}

fn probe_cases() -> Vec<Case> {
    let mut cases = Vec::new();
    // Start with the smallest case that exposes each variant of each known mistake.
    for mistake in catalogue() {
        cases.extend(mistake.variants.iter().map(|variant| variant.smallest.clone()));
    }
    let ranges: Ranges = RANGES.parse().expect("the ranges are valid");
    for family in FAMILIES {
        let generator =
            Generator::named(family, ranges, Limits::BOJ).expect("each family can meet the ranges");
        cases.extend((0..SEEDS_PER_FAMILY).flat_map(|seed| generator.case(seed)));
    }
    cases.sort_by_key(|case| (case.lines(), case.size(), case.last_turn()));

    let compensated: Vec<Case> = cases.iter().flat_map(compensating_for_wrong_turns).collect();
    cases.extend(compensated);

    let mut rng = Rng::new("probes", 0);
    cases.extend((0..RANDOM_WALKS).filter_map(|_| random_walk(&mut rng)));
    cases
}

/// Returns variations of `case` on slightly larger boards. In half of them the whole game is also
/// shifted east, which moves the apples and delays the turns.
pub fn shifted_variations(case: &Case, limits: Limits) -> Vec<Case> {
    let mut cases = Vec::new();
    for extra_size in 1..=3 {
        for shift in [0, extra_size] {
            let move_apple = |apple: &Cell| Cell { col: apple.col + shift, ..*apple };
            let delay_turn = |turn: &Turn| Turn { at: Second(turn.at.0 + shift), ..*turn };
            let apples: Vec<_> = case.apples().iter().map(move_apple).collect();
            let turns: Vec<_> = case.turns().iter().map(delay_turn).collect();
            cases.extend(Case::new(case.size() + extra_size, &apples, &turns, limits).ok());
        }
    }
    cases
}

/// Returns versions of `case` with the turns adjusted to cancel out a mistake of turning late,
/// early or the wrong way. Without that, such a solver's snake would die before a second mistake
/// could have any effect.
fn compensating_for_wrong_turns(case: &Case) -> impl Iterator<Item = Case> {
    let changes: [fn(Turn) -> Turn; 3] = [
        |turn| Turn { at: turn.at.previous(), ..turn },
        |turn| Turn { at: turn.at.next(), ..turn },
        |turn| Turn { side: turn.side.other(), ..turn },
    ];
    changes.into_iter().filter_map(|change| {
        let turns: Vec<_> = case.turns().iter().copied().map(change).collect();
        Case::new(case.size(), case.apples(), &turns, Limits::BOJ).ok()
    })
}

/// Generates a random case whose turns avoid the walls, but not the snake's own body.
///
/// Unlike in the other probes, the planned path continues after the snake hits itself. Two wrong
/// solvers that both miss that collision can then be distinguished by what they do afterwards.
fn random_walk(rng: &mut Rng) -> Option<Case> {
    let size = rng.pick(&[2, 3, 3, 4, 4, 5, 6, 8]);
    let seconds = rng.between(2, 5 * size);
    let turns_per_four_seconds = rng.between(1, 3);
    let cells_per_apple = rng.between(1, 6);

    let mut head = Cell::START;
    let mut heading = Heading::START;
    let mut side = Side::Right;
    let mut apples = Vec::new();
    let mut turns = Vec::new();
    for second in 1..=seconds {
        head = head.step(heading);
        if head != Cell::START && !apples.contains(&head) && rng.chance(1, cells_per_apple.into()) {
            apples.push(head);
        }

        let faces_wall = head.cells_to_wall(heading, size) == 0;
        if !faces_wall && !rng.chance(turns_per_four_seconds.into(), 4) {
            continue;
        }
        // Most turns go to the same side as the one before, which leads back to the body.
        if rng.chance(1, 4) {
            side = side.other();
        }
        if second < seconds && head.cells_to_wall(heading.turned(side), size) == 0 {
            side = side.other();
        }
        heading = heading.turned(side);
        turns.push(Turn { at: Second(second), side });
    }

    // Add some random apples, which may be on the final straight run or off the path.
    for _ in 0..rng.between(0, size) {
        let cell = Cell { row: rng.between(1, size), col: rng.between(1, size) };
        if cell != Cell::START && !apples.contains(&cell) {
            apples.push(cell);
        }
    }
    // Every case needs at least one turn. Sometimes add a turn after the end of the walk anyway.
    if turns.is_empty() || rng.chance(1, 4) {
        turns.push(Turn { at: Second(seconds + rng.between(1, 2 * size)), side });
    }
    rng.shuffle(&mut apples);
    Case::new(size, &apples, &turns, Limits::BOJ).ok()
}
