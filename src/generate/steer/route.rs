//! Steering the snake along a planned list of legs, so that it eats an exact number of apples.

use super::CaseBuilder;
use crate::game::{Cell, Heading, Second, Side};
use crate::generate::rng::Rng;

/// Any cell is at most this many turns away, if nothing is in the way.
pub(super) const APPROACH_TURNS: u32 = 3;

/// A straight run, and the turn at its end.
#[derive(Clone, Copy)]
pub struct Leg(pub u32, pub Option<Side>);

impl CaseBuilder {
    /// Follows `route`, and eats where it can in the seconds that `should_eat` picks.
    pub fn drive(&mut self, route: &[Leg], mut should_eat: impl FnMut(Second) -> bool) -> bool {
        route.iter().all(|&Leg(cells, turn)| {
            (0..cells).all(|_| self.advance(should_eat(self.now().next())))
                && turn.is_none_or(|side| self.turn(side))
        })
    }

    /// Follows `route`, with apples spread over it until `meals` are eaten in all, or every fresh
    /// cell holds one. Its last `empty_cells` cells get none.
    pub fn drive_and_eat(
        &mut self,
        rng: &mut Rng,
        route: &[Leg],
        meals: u32,
        empty_cells: u32,
    ) -> bool {
        let (start, first, wanted) = (self.mark(), self.now(), meals.saturating_sub(self.eaten()));
        let driven = self.drive(route, |_| false);
        if !driven || wanted == 0 {
            return driven;
        }
        let seconds = (first.0 + 1..=self.now().0.saturating_sub(empty_cells)).map(Second);
        let fresh: Vec<Second> = seconds.filter(|&at| self.was_fresh(at)).collect();
        self.rewind(start);
        let picks = rng.distinct(wanted.min(fresh.len() as u32), fresh.len() as u64);
        let mut picks = picks.into_iter().map(|pick| fresh[pick as usize]).peekable();
        self.drive(route, |second| picks.next_if_eq(&second).is_some())
    }

    /// The cells between the head and the wall ahead.
    pub fn room_ahead(&self) -> u32 {
        self.head().cells_to_wall(self.heading(), self.counts.size)
    }

    /// Drives to `target` by the shortest way that the turns allow, and enters it.
    pub fn drive_to(&mut self, rng: &mut Rng, target: Cell, should_eat: bool) -> bool {
        for _ in 0..=APPROACH_TURNS {
            let ahead = lead(self.head(), target, self.heading());
            let to_the_right = lead(self.head(), target, self.heading().turned(Side::Right));
            if ahead > 0 && to_the_right == 0 {
                return self.run(ahead as u32 - 1) && self.advance(should_eat);
            }
            let turned = self.run((ahead.max(0) as u32).max(self.can_turn_in()))
                && match to_the_right {
                    0 => self.turn_safely(rng),
                    1.. => self.turn(Side::Right),
                    _ => self.turn(Side::Left),
                };
            if !turned {
                return false;
            }
        }
        false
    }
}

/// How far `to` lies beyond `from` towards `heading`.
fn lead(from: Cell, to: Cell, heading: Heading) -> i64 {
    let down = i64::from(to.row) - i64::from(from.row);
    let right = i64::from(to.col) - i64::from(from.col);
    match heading {
        Heading::East => right,
        Heading::South => down,
        Heading::West => -right,
        Heading::North => -down,
    }
}
