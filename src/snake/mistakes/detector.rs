//! Decides quickly whether a case catches each variant in the catalogue.
//!
//! Simulating every variant from the start would be slow. Most of them play exactly like a correct
//! solver until some event, such as the first turn or the first return to a cell. So the detector
//! finds those events once in the correct game, and simulates each variant only from there.

use std::cell::OnceCell;

use super::simulation::{length_changes_answer, play_from};
use super::variant::{IfNoApples, Variant};
use super::{CataloguedVariant, Predicted};
use crate::snake::game::{Cell, CellSet, Ending, Heading, Second, Side, Trace};

/// The first second in which the tail leaves a cell that also touches a body cell other than the
/// next segment. The outer index is the tail's heading, and the inner index is the direction of the
/// touching cell.
type TailContacts = [[Option<Second>; 4]; 4];

/// A correct game, with the seconds in which mistakes can first change it.
pub struct MistakeDetector<'a> {
    trace: &'a Trace<'a>,
    meals: Vec<Meal>,
    /// The last second in which the head returns to a cell, which may be the fatal one.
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

struct Meal {
    second: Second,
    /// The index of the apple in the case's list.
    apple: usize,
}

impl<'a> MistakeDetector<'a> {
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

        // The fatal move is always simulated.
        let start = start.min(answer.previous());
        let eaten_apples =
            self.meals.iter().take_while(|meal| meal.second <= start).map(|meal| meal.apple);

        // A solver that only gets the body wrong is certain to be correct once it survives the last
        // revisit, so stop there. Simulate other solvers one second past the answer, because ending
        // a second late and printing one too few would cancel out.
        let safe_from =
            self.last_return.filter(|&last| changes_only_body(variant) && last < answer);
        let horizon = safe_from.unwrap_or(answer.next());

        match play_from(variant, self.trace, start, eaten_apples, horizon).predicted {
            Predicted::PlaysOn => safe_from.is_none(),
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

            // The variants below do not steer, so they only show when the head returns to a cell.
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

    fn first_turn(&self, from: Heading, side: Side) -> Option<Second> {
        self.first_turns[from as usize][side as usize]
    }

    /// Returns the first second in which a search of the tail's neighbours, in this order, finds
    /// another body cell before it finds the next tail.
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

fn find_tail_contacts(trace: &Trace) -> TailContacts {
    let mut contacts = TailContacts::default();
    let mut body = CellSet::new(trace.case.size());
    body.set(Cell::START, true);

    for (second, step, is_straight) in trace.moves_with_straightness() {
        body.set(step.cell, true);
        if step.ate {
            continue;
        }
        // The tail is where the head was `length` seconds ago, and follows the head's next move.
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
