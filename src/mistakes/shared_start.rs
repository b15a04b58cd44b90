//! Telling whether a mistake fails a case without playing the part of the game in which it cannot
//! differ from the right one.

use std::cell::OnceCell;

use super::flaw::{Flaw, IfNoApples};
use super::simulation::{length_changes_answer, play_from};
use super::{Predicted, Variant};
use crate::game::{Cell, CellSet, Ending, Heading, Second, Side, Trace};

/// When the moving tail first has the body on another side too: by its heading, and by that side.
type Contacts = [[Option<Second>; 4]; 4];

/// A right game, with the seconds at which mistakes can first show in it.
pub struct RightGame<'a> {
    trace: &'a Trace<'a>,
    /// Each meal's second, and the apple's index.
    meals: Vec<(Second, usize)>,
    /// When the head last comes back to a cell, and whether it ever does to one where it has eaten.
    last_return: Option<Second>,
    returns_to_meal: bool,
    /// By the heading before it, and by its side.
    first_turns: [[Option<Second>; 2]; 4],
    /// The first move onto a cell at each wall.
    first_at_walls: [Option<Second>; 4],
    first_contacts: OnceCell<Contacts>,
}

impl<'a> RightGame<'a> {
    pub fn of(trace: &'a Trace<'a>) -> Self {
        let mut game = Self {
            trace,
            meals: Vec::new(),
            last_return: None,
            returns_to_meal: false,
            first_turns: Default::default(),
            first_at_walls: Default::default(),
            first_contacts: OnceCell::new(),
        };
        for (second, step) in (0..).map(Second).zip(trace.steps()) {
            if let Some(visit) = step.earlier_visit {
                game.last_return = Some(second);
                game.returns_to_meal |= trace.at(visit).ate;
            }
        }
        for (second, step) in trace.moves() {
            let apple = step.ate.then(|| trace.apples.index_of(step.cell));
            (game.meals).extend(apple.flatten().map(|index| (second, index)));
            for wall in Heading::CLOCKWISE {
                if step.cell.cells_to_wall(wall, trace.case.size()) == 0 {
                    game.first_at_walls[wall as usize].get_or_insert(second);
                }
            }
        }
        for turn in trace.turns_taken() {
            let from = trace.at(turn.at).heading;
            game.first_turns[from as usize][turn.side as usize].get_or_insert(turn.at);
        }
        game
    }

    /// Whether a solver with this variant of a mistake fails the case.
    pub fn catches(&self, variant: &Variant) -> bool {
        let answer = self.trace.answer();
        self.last_shared_second(variant.flaw).is_some_and(|shared| {
            if shared == Second::START && changes_only_length(variant.flaw) {
                return length_changes_answer(variant.flaw, self.trace);
            }
            let shared = shared.min(Second(answer.0 - 1));
            let meals = self.meals.iter().take_while(|(at, _)| *at <= shared);
            let eaten = meals.map(|&(_, apple)| apple);
            // Whatever its body does, a solver that survives the last return reaches the right wall.
            let safe_from =
                (self.last_return).filter(|&last| changes_only_body(variant.flaw) && last < answer);
            // One second more, for a solver that ends late and prints a second early.
            let horizon = safe_from.unwrap_or(answer.next());
            match play_from(variant.flaw, self.trace, shared, eaten, horizon).predicted {
                Predicted::PlaysOn => safe_from.is_none(),
                predicted => predicted != Predicted::Prints(answer.0),
            }
        })
    }

    /// A second after whose move the solver's game is still as good as the right one. None if it
    /// gives the right answer in any case.
    fn last_shared_second(&self, flaw: Flaw) -> Option<Second> {
        let (case, end) = (self.trace.case, self.trace.answer());
        let before = |second: Second| Second(second.0 - 1);
        let first_turn = self.trace.turns_taken().first().map(|turn| turn.at);
        let bites_start = self.trace.ending != Ending::Wall
            && self.trace.at(end).earlier_visit == Some(Second::START);
        match flaw {
            Flaw::TailFirst
            | Flaw::BodyIgnored
            | Flaw::WallFar { .. }
            | Flaw::OneShort
            | Flaw::TurnTableSmall(_) => Some(end),
            Flaw::WallNear(walls) => (Heading::CLOCKWISE.into_iter())
                .filter(|&wall| walls.include(wall))
                .filter_map(|wall| self.first_at_walls[wall as usize].map(before))
                .min(),

            Flaw::TurnTableEntry { from, side, .. } => self.first_turn(from, side),
            Flaw::NegativeModulo => self.first_turn(Heading::East, Side::Left),
            Flaw::TurnLate
            | Flaw::TurnAsGap
            | Flaw::TurnsMirrored
            | Flaw::RightIsR
            | Flaw::AlwaysLeft => first_turn,
            Flaw::TurnEarly(_) => Some(before(case.turns()[0].at)),
            Flaw::TurnsOverrun { .. } | Flaw::StopsAtLastTurn(_) => Some(case.last_turn()),
            Flaw::EndsWithoutApples { if_none: IfNoApples::Never, .. } => (self.meals.last())
                .filter(|_| self.meals.len() == case.apples().len())
                .map(|&(last, _)| before(last)),

            // The rest does not steer, so it shows only where the head comes back to a cell.
            Flaw::StartUnmarked => bites_start.then_some(Second::START),
            Flaw::AppleStays | Flaw::LastAppleStays { .. } | Flaw::EatenCellHollow { .. } => {
                self.returns_to_meal.then_some(Second::START)
            }
            Flaw::TailFrozenAfterTurns => self.last_return.map(|_| case.last_turn()),
            Flaw::NeverGrows
            | Flaw::ApplesOneBased { .. }
            | Flaw::ApplesTransposed
            | Flaw::TailByNeighbour(_)
            | Flaw::TailFollowsHead { .. }
            | Flaw::TailTurnsAtWalls { .. }
                if self.last_return.is_none() =>
            {
                Some(end)
            }
            Flaw::TailByNeighbour(order) => self.first_wrong_neighbour(order).map(before),
            _ => Some(Second::START),
        }
    }

    fn first_turn(&self, from: Heading, side: Side) -> Option<Second> {
        self.first_turns[from as usize][side as usize]
    }

    /// When a search of the tail's neighbours in this order first finds the wrong one.
    fn first_wrong_neighbour(&self, order: [Heading; 4]) -> Option<Second> {
        let contacts = self.first_contacts.get_or_init(|| contacts_in(self.trace));
        let earlier = (order.iter().enumerate()).flat_map(|(rank, &right)| {
            (order[..rank].iter()).filter_map(move |&it| contacts[right as usize][it as usize])
        });
        earlier.min()
    }
}

fn contacts_in(trace: &Trace) -> Contacts {
    let (mut contacts, mut body) = (Contacts::default(), CellSet::new(trace.case.size()));
    body.set(Cell::START, true);
    for (second, step, is_straight) in trace.moves_with_straightness() {
        body.set(step.cell, true);
        if step.ate {
            continue;
        }
        let laid = Second(second.0 - step.length);
        let (tail, right) = (trace.at(laid).cell, trace.at(laid.next()).heading);
        body.set(tail, false);
        // A straight snake does not touch itself.
        if !is_straight {
            for (side, first) in (Heading::CLOCKWISE.into_iter()).zip(&mut contacts[right as usize])
            {
                if side != right && first.is_none() && body.contains(tail.step(side)) {
                    *first = Some(second);
                }
            }
        }
    }
    contacts
}

fn changes_only_length(flaw: Flaw) -> bool {
    matches!(
        flaw,
        Flaw::NeverGrows
            | Flaw::AppleStays
            | Flaw::LastAppleStays { .. }
            | Flaw::ApplesTransposed
            | Flaw::ApplesOneBased { overflow_crashes: false }
    )
}

fn changes_only_body(flaw: Flaw) -> bool {
    matches!(
        flaw,
        Flaw::TailByNeighbour(_)
            | Flaw::TailFollowsHead { .. }
            | Flaw::TailTurnsAtWalls { .. }
            | Flaw::EatenCellHollow { .. }
            | Flaw::ApplesOneBased { .. }
    )
}
