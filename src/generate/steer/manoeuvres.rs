//! Basic steering moves that families combine: go straight, turn safely, face a heading, run to the
//! end.

use super::{BITE_MEALS, CaseBuilder, EndPlan, Lap, WalkParams};
use crate::game::{Ending, Heading, Side};
use crate::generate::rng::Rng;

impl CaseBuilder {
    /// Turns to a side where the next move is survived.
    pub fn turn_safely(&mut self, rng: &mut Rng) -> bool {
        let mut sides = Side::BOTH;
        rng.shuffle(&mut sides);
        self.turn_to_first_safe(sides)
    }

    pub(super) fn turn_to_first_safe(&mut self, sides: [Side; 2]) -> bool {
        let safe =
            sides.into_iter().find(|&side| self.obstacle(self.heading().turned(side)).is_none());
        safe.is_some_and(|side| self.turn(side))
    }

    /// Goes straight for `cells`, without eating.
    pub fn run(&mut self, cells: u32) -> bool {
        (0..cells).all(|_| self.advance(false))
    }

    /// Turns until the snake faces `heading`, moving one cell before each turn.
    pub fn face(&mut self, rng: &mut Rng, heading: Heading) -> bool {
        while self.heading() != heading {
            let direct = self.heading().side_towards(heading);
            let turned = self.run(1)
                && match direct {
                    Some(side) => self.turn(side),
                    None => self.turn_safely(rng),
                };
            if !turned {
                return false;
            }
        }
        true
    }

    /// Goes straight on up to the last second that the snake survives, and says what it hits.
    pub fn coast(&mut self, rng: &mut Rng) -> Ending {
        loop {
            if self.must_turn() && !self.turn_safely(rng) {
                self.turn(rng.pick(&Side::BOTH));
            }
            if let Some(ending) = self.obstacle(self.heading()) {
                return ending;
            }
            self.advance(false);
        }
    }

    /// Walks until only `spare_turns` are left. It usually spends the last three on a loop into its
    /// own body, which a random walk would seldom hit.
    pub fn walk_to_an_end(&mut self, rng: &mut Rng, params: WalkParams, spare_turns: u32) {
        if rng.chance(3, 5) {
            self.walk(rng, params, spare_turns + Lap::PLAIN.turns());
            let end_plan = EndPlan::new(self.eaten(), Lap::PLAIN.turns()).with_any_bite(rng);
            if self.eaten() >= BITE_MEALS && self.play(rng, end_plan) {
                return;
            }
        }
        self.walk(rng, params, spare_turns);
    }
}
