//! Finding the faulty keys under which a solver confuses two cells of a game.
//!
//! A cell is a twin of each of its twins, so a search may start from the apples, which are few.

use super::Key;
use super::circumstance::Circumstances;
use crate::game::{Cell, CellSet, Second, Trace};

/// The keys under which the head, by second `until`, enters an empty twin of an apple that is never
/// eaten.
pub fn twins_of_uneaten_apples(trace: &Trace, until: Option<Second>) -> Circumstances {
    let Some(until) = until else {
        return Circumstances::default();
    };
    let is_entered = |cell| (trace.visits_to(cell)).any(|it| it > Second::START && it <= until);
    let apples = trace.case.apples().iter().copied();
    keys_with_twin(trace, apples.filter(|&it| !trace.visits(it)), |twin| {
        is_entered(twin) && trace.apples.index_of(twin).is_none()
    })
}

/// The keys under which two eaten apples are twins; none unless the game needs every meal.
pub fn twins_among_meals(trace: &Trace, needs_every_meal: bool) -> Circumstances {
    if !needs_every_meal {
        return Circumstances::default();
    }
    let apples = trace.case.apples().iter().copied();
    keys_with_twin(trace, apples.filter(|&it| trace.visits(it)), |twin| {
        trace.apples.index_of(twin).is_some() && trace.visits(twin)
    })
}

/// The keys under which the head enters a twin of a cell of the body.
pub fn twins_of_body(trace: &Trace) -> Circumstances {
    let (size, mut found) = (trace.case.size(), Circumstances::default());
    let (mut body, mut tail) = (CellSet::new(size), trace.steps());
    body.set(Cell::START, true);
    for (_, step, is_straight) in trace.moves_with_straightness() {
        let keys = match is_straight {
            true => &Key::IN_LINE[..],
            false => &Key::ALL,
        };
        let is_in_reach = |it: Cell| {
            it.row.abs_diff(step.cell.row) + it.col.abs_diff(step.cell.col) <= step.length
        };
        found = with_keys(found, keys, step.cell, size, |twin| {
            is_in_reach(twin) && body.contains(twin)
        });
        body.set(step.cell, true);
        if !step.ate
            && let Some(left) = tail.next()
        {
            body.set(left.cell, false);
        }
    }
    found
}

fn keys_with_twin(
    trace: &Trace,
    cells: impl Iterator<Item = Cell>,
    counts: impl Fn(Cell) -> bool,
) -> Circumstances {
    cells.fold(Circumstances::default(), |found, cell| {
        with_keys(found, &Key::ALL, cell, trace.case.size(), &counts)
    })
}

/// `found`, and those of `keys` under which `cell` has a twin that counts.
#[inline]
fn with_keys(
    found: Circumstances,
    keys: &[Key],
    cell: Cell,
    size: u32,
    counts: impl Fn(Cell) -> bool,
) -> Circumstances {
    keys.iter().fold(found, |found, key| {
        let own = Circumstances::of(&[key.circumstance()]);
        match !found.include(own) && key.twins(cell, size).any(&counts) {
            true => found.and(own),
            false => found,
        }
    })
}
