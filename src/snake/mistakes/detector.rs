//! Decides quickly whether a case catches each variant in the catalogue of mistakes.
//!
//! A *variant* is one exact way to make a mistake. A case *catches* a variant if a solver with that
//! variant fails the case.
//!
//! Simulating every variant from the start would be slow. Most variants play exactly like a correct
//! solver until some event, such as the first turn or the first return to a cell. So the detector
//! finds these events once in the correct game, and starts each simulation at the relevant event.

use std::cell::OnceCell;

use super::simulation::{length_changes_answer, play_from};
use super::variant::{IfNoApples, Variant};
use super::{CataloguedVariant, Predicted};
use crate::snake::game::{Cell, CellSet, Ending, Heading, Second, Side, Trace};

/// A table of the first seconds in which the tail, as it leaves a cell, touches a body cell other
/// than the next segment. A solver that finds its next tail by searching the neighbouring cells can
/// pick the wrong cell in these seconds.
///
/// The outer index is the tail's heading. The inner index is the direction from the tail to the
/// cell that it touches.
type TailContacts = [[Option<Second>; 4]; 4];

/// A correct game, with the seconds in which mistakes can first change it.
pub struct MistakeDetector<'a> {
    trace: &'a Trace<'a>,
    meals: Vec<Meal>,
    /// The last second in which the head returns to a cell, including the fatal move.
    last_return: Option<Second>,
    /// Whether the head ever returns to a cell where it ate.
    returns_to_meal: bool,
    /// The first turn of each kind, indexed by the heading before the turn and then by its side.
    first_turns: [[Option<Second>; 2]; 4],
    /// For each wall, the first second in which the head enters a cell next to it.
    first_at_walls: [Option<Second>; 4],
    /// Computed lazily, because it takes another pass over the game.
    tail_contacts: OnceCell<TailContacts>,
}

/// The eating of one apple in the correct game.
struct Meal {
    second: Second,
    /// The index of the apple in the case's list.
    apple: usize,
}

impl<'a> MistakeDetector<'a> {
    /// Finds the events in `trace`, the record of the correct game.
    pub fn new(trace: &'a Trace<'a>) -> Self {
        let mut detector = Self {
            trace,
            meals: Vec::new(),
            last_return: None,
            returns_to_meal: false,
            first_turns: Default::default(),
            first_at_walls: Default::default(),
            tail_contacts: OnceCell::new(),
        };

        for (second, step) in (0..).map(Second).zip(trace.steps()) {
            if let Some(visit) = step.earlier_visit {
                detector.last_return = Some(second);
                detector.returns_to_meal |= trace.at(visit).ate;
            }
        }
        for (second, step) in trace.moves() {
            if step.ate
                && let Some(apple) = trace.apples.index_of(step.cell)
            {
                detector.meals.push(Meal { second, apple });
            }
            for wall in Heading::CLOCKWISE {
                if step.cell.cells_to_wall(wall, trace.case.size()) == 0 {
                    detector.first_at_walls[wall as usize].get_or_insert(second);
                }
            }
        }
        for turn in trace.turns_taken() {
            let from = trace.at(turn.at).heading;
            detector.first_turns[from as usize][turn.side as usize].get_or_insert(turn.at);
        }
        detector
    }

    /// Returns whether a solver with this variant of a mistake fails the case.
    pub fn catches(&self, catalogued: &CataloguedVariant) -> bool {
        let variant = catalogued.variant;
        let answer = self.trace.answer();
        let Some(start) = self.last_correct_second(variant) else {
            return false;
        };
        if start == Second::START && changes_only_length(variant) {
            return length_changes_answer(variant, self.trace);
        }

        // Start before the end of the correct game, so that its fatal move is always simulated.
        let start = start.min(answer.previous());
        let eaten_apples =
            self.meals.iter().take_while(|meal| meal.second <= start).map(|meal| meal.apple);

        // If the variant only changes which cells count as body, it can go wrong only when the head
        // returns to a cell. Once the solver survives the last return, its answer is certain to be
        // correct, so the simulation can stop.
        //
        // Otherwise, simulate one second past the answer. A solver that ends one second late and
        // also prints a number that is one too small still gives the correct answer.
        let known_correct_after =
            self.last_return.filter(|&last| changes_only_body(variant) && last < answer);
        let max_second = known_correct_after.unwrap_or(answer.next());

        match play_from(variant, self.trace, start, eaten_apples, max_second).predicted {
            // The solver is still playing. That is a failure only if it has passed the answer.
            Predicted::PlaysOn => known_correct_after.is_none(),
            predicted => predicted != Predicted::Prints(answer.0),
        }
    }

    /// Returns a second up to which a solver with `variant` certainly plays like a correct one.
    /// Returns `None` if the solver certainly gives the right answer.
    fn last_correct_second(&self, variant: Variant) -> Option<Second> {
        use Variant::*;

        let case = self.trace.case;
        let end = self.trace.answer();
        match variant {
            // These variants can only change the fatal move or the output, or crash on reading the
            // input. The simulation always includes those steps.
            TailFirst | BodyIgnored | WallFar { .. } | OneShort | TurnTableSmall(_) => Some(end),
            WallNear(walls) => Heading::CLOCKWISE
                .into_iter()
                .filter(|&wall| walls.contains(wall))
                .filter_map(|wall| self.first_at_walls[wall as usize].map(Second::previous))
                .min(),

            TurnTableEntry { from, side, .. } => self.first_turn(from, side),
            NegativeModulo => self.first_turn(Heading::East, Side::Left),
            TurnLate | TurnAsGap | TurnsMirrored | RightIsR | AlwaysLeft => {
                self.trace.turns_taken().first().map(|turn| turn.at)
            }
            TurnEarly(_) => Some(case.turns()[0].at.previous()),
            TurnsOverrun { .. } | StopsAtLastTurn(_) => Some(case.last_turn()),
            EndsWithoutApples { if_none: IfNoApples::Never, .. } => {
                let last_meal = self.meals.last()?;
                let eats_all = self.meals.len() == case.apples().len();
                eats_all.then(|| last_meal.second.previous())
            }

            // The variants below do not change the path of the head, so they can change the answer
            // only when the head returns to a cell.
            StartUnmarked => {
                let bites_start = self.trace.ending != Ending::Wall
                    && self.trace.at(end).earlier_visit == Some(Second::START);
                bites_start.then_some(Second::START)
            }
            AppleStays | LastAppleStays { .. } | EatenCellHollow { .. } => {
                self.returns_to_meal.then_some(Second::START)
            }
            TailFrozenAfterTurns => self.last_return.map(|_| case.last_turn()),
            NeverGrows
            | ApplesOneBased { .. }
            | ApplesTransposed
            | TailByNeighbour(_)
            | TailFollowsHead { .. }
            | TailTurnsAtWalls { .. }
                if self.last_return.is_none() =>
            {
                Some(end)
            }
            TailByNeighbour(order) => self.first_wrong_neighbour(order).map(Second::previous),
            _ => Some(Second::START),
        }
    }

    /// Returns the first second in which the snake turns to `side` while heading `from`.
    fn first_turn(&self, from: Heading, side: Side) -> Option<Second> {
        self.first_turns[from as usize][side as usize]
    }

    /// Returns the first second in which a solver that searches the tail's neighbours in this
    /// `order` finds some other body cell before it finds the next segment.
    fn first_wrong_neighbour(&self, order: [Heading; 4]) -> Option<Second> {
        let contacts = self.tail_contacts.get_or_init(|| find_tail_contacts(self.trace));
        order
            .iter()
            .enumerate()
            .flat_map(|(rank, &correct)| {
                let searched_earlier = order[..rank].iter();
                searched_earlier
                    .filter_map(move |&wrong| contacts[correct as usize][wrong as usize])
            })
            .min()
    }
}

/// Replays the correct game to fill in the [`TailContacts`] table.
fn find_tail_contacts(trace: &Trace) -> TailContacts {
    let mut contacts = TailContacts::default();
    let mut body = CellSet::new(trace.case.size());
    body.set(Cell::START, true);

    for (second, step, is_straight) in trace.moves_with_straightness() {
        body.set(step.cell, true);
        if step.ate {
            continue;
        }
        // The tail is where the head was `length` seconds ago, and moves in the direction in which
        // the head left that cell.
        let head_was_at_tail = Second(second.0 - step.length);
        let tail = trace.at(head_was_at_tail).cell;
        let tail_heading = trace.at(head_was_at_tail.next()).heading;
        body.set(tail, false);

        // A straight snake does not touch itself.
        if is_straight {
            continue;
        }
        for direction in Heading::CLOCKWISE {
            let first = &mut contacts[tail_heading as usize][direction as usize];
            if direction != tail_heading && first.is_none() && body.contains(tail.step(direction)) {
                *first = Some(second);
            }
        }
    }
    contacts
}

/// Returns whether the only effect of `variant` is that the snake has the wrong length.
fn changes_only_length(variant: Variant) -> bool {
    matches!(
        variant,
        Variant::NeverGrows
            | Variant::AppleStays
            | Variant::LastAppleStays { .. }
            | Variant::ApplesTransposed
            | Variant::ApplesOneBased { overflow_crashes: false }
    )
}

/// Returns whether, once the game has started, `variant` only changes which cells count as body.
fn changes_only_body(variant: Variant) -> bool {
    matches!(
        variant,
        Variant::TailByNeighbour(_)
            | Variant::TailFollowsHead { .. }
            | Variant::TailTurnsAtWalls { .. }
            | Variant::EatenCellHollow { .. }
            | Variant::ApplesOneBased { .. }
    )
}
