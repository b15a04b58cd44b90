//! The fixed small cases from which those that test a diagnosis are chosen.

use std::sync::LazyLock;

use super::Predictions;
use crate::game::{Case, Cell, Heading, Limits, Second, Side, Turn};
use crate::generate::{Generator, Ranges, Rng};
use crate::mistakes::catalogue;

/// Small boards with tight endings, where mistakes of length and of the tail differ.
const FAMILIES: [&str; 4] = ["tiny", "tail-chase", "near-miss", "self-bite"];
const RANGES: &str = "n=2..7 k=0..12 l=1..16";
const SEEDS: u64 = 100;
const WALKS: u64 = 2000;

/// The same for every solver and seed. The smallest come first, and random walks last.
pub fn all() -> &'static [Predictions] {
    static PROBES: LazyLock<Vec<Predictions>> = LazyLock::new(|| {
        let variants = catalogue().iter().flat_map(|mistake| &mistake.variants);
        let mut probes: Vec<_> = variants.map(|it| it.smallest.clone()).collect();
        let ranges: Ranges = RANGES.parse().expect("the ranges are valid");
        for family in FAMILIES {
            let generator = Generator::named(family, ranges, Limits::BOJ);
            let generator = generator.expect("each family can meet the ranges");
            probes.extend((0..SEEDS).flat_map(|seed| generator.case(seed)));
        }
        probes.sort_by_key(|case| (case.lines(), case.size(), case.last_turn()));
        probes.extend(Vec::from_iter(probes.iter().flat_map(compensated)));
        let mut rng = Rng::new("probes", 0);
        probes.extend((0..WALKS).filter_map(|_| walk(&mut rng)));
        probes.into_iter().map(Predictions::of).collect()
    });
    &PROBES
}

/// Returns games like that of `case` which share no line with it or are on another board: the
/// board grows, and the snake first goes a few cells further east.
pub fn moved_along(case: &Case, limits: Limits) -> Vec<Case> {
    let mut cases = Vec::new();
    for growth in 1..=3 {
        for shift in [0, growth] {
            let move_apple = |apple: &Cell| Cell { col: apple.col + shift, ..*apple };
            let delay_turn = |turn: &Turn| Turn { at: Second(turn.at.0 + shift), ..*turn };
            let apples: Vec<_> = case.apples().iter().map(move_apple).collect();
            let turns: Vec<_> = case.turns().iter().map(delay_turn).collect();
            cases.extend(Case::new(case.size() + growth, &apples, &turns, limits).ok());
        }
    }
    cases
}

/// The cases on which a solver that turns late, early or the wrong way plays the game of `case`.
/// Its snake would else die before a second part could show.
fn compensated(case: &Case) -> impl Iterator<Item = Case> {
    let changes: [fn(Turn) -> Turn; 3] = [
        |turn| Turn { at: Second(turn.at.0 - 1), ..turn },
        |turn| Turn { at: turn.at.next(), ..turn },
        |turn| Turn { side: turn.side.other(), ..turn },
    ];
    changes.into_iter().filter_map(|change| {
        let turns: Vec<_> = case.turns().iter().copied().map(change).collect();
        Case::new(case.size(), case.apples(), &turns, Limits::BOJ).ok()
    })
}

/// Its turns avoid the walls and ignore the body. Unlike a family's, they go on past a bite, where two
/// models that both survive it may differ.
fn walk(rng: &mut Rng) -> Option<Case> {
    let size = rng.pick(&[2, 3, 3, 4, 4, 5, 6, 8]);
    let (seconds, turn_odds, apple_odds) =
        (rng.between(2, 5 * size), rng.between(1, 3), rng.between(1, 6));
    let (mut head, mut heading, mut side) = (Cell::START, Heading::START, Side::Right);
    let (mut apples, mut turns) = (Vec::new(), Vec::new());
    for second in 1..=seconds {
        head = head.step(heading);
        if head != Cell::START && !apples.contains(&head) && rng.chance(1, apple_odds.into()) {
            apples.push(head);
        }
        if head.cells_to_wall(heading, size) > 0 && !rng.chance(turn_odds.into(), 4) {
            continue;
        }
        // Runs of one letter lead back to the body.
        side = if rng.chance(1, 4) { side.other() } else { side };
        if second < seconds && head.cells_to_wall(heading.turned(side), size) == 0 {
            side = side.other();
        }
        heading = heading.turned(side);
        turns.push(Turn { at: Second(second), side });
    }
    // Apples on the last run, or off the path.
    for _ in 0..rng.between(0, size) {
        let [row, col] = [(); 2].map(|()| rng.between(1, size));
        apples.extend(
            Some(Cell { row, col }).filter(|it| *it != Cell::START && !apples.contains(it)),
        );
    }
    if turns.is_empty() || rng.chance(1, 4) {
        turns.push(Turn { at: Second(seconds + rng.between(1, 2 * size)), side });
    }
    rng.shuffle(&mut apples);
    Case::new(size, &apples, &turns, Limits::BOJ).ok()
}
