//! The heading of a simulated solver, and how it works through the list of turns.
//!
//! The solver's bugs are given as *variants*, each of which is one exact way to make a mistake. The
//! `active` arguments contain the variants that are in effect in the current second.

use std::ops::ControlFlow::{self, Break, Continue};

use super::active::ActiveVariants;
use crate::snake::game::{Case, Heading, Second, Side, Turn};
use crate::snake::mistakes::Stop;
use crate::snake::mistakes::condition::GameState;
use crate::snake::mistakes::variant::{Kind, TurnInSecondOne, Variant};

/// The solver's heading, and its position in the list of turns.
pub struct Steering<'a> {
    /// The turns that the solver knows of, which may be fewer than the case lists.
    turns: &'a [Turn],
    pub heading: Heading,
    /// The index in `turns` of the turn that the solver waits for.
    next_turn: usize,
    /// The second in which the solver handled its latest turn, or 0 before the first.
    latest_turn_second: u64,
    /// Whether the solver waits for a turn whose second has passed, and so never turns again.
    is_blocked: bool,
    /// The heading as an index that is not reduced modulo 4, for [`Variant::HeadingUnwrapped`].
    unwrapped_index: i32,
}

impl<'a> Steering<'a> {
    pub fn new(case: &'a Case, active: &ActiveVariants) -> Self {
        let turns = case.turns();
        let known_count = active.iter().fold(turns.len(), |count, variant| match variant {
            Variant::NeverTurns => 0,
            Variant::ZeroApplesMisread { .. } if case.apples().is_empty() => 0,
            Variant::TurnsCapped(max) => count.min(max as usize),
            Variant::LastTurnLost => count.min(turns.len().saturating_sub(1)),
            _ => count,
        });
        let heading = if active.has(Kind::StartsSouth) { Heading::South } else { Heading::START };
        Self {
            turns: &turns[..known_count],
            heading,
            next_turn: 0,
            latest_turn_second: 0,
            is_blocked: false,
            unwrapped_index: heading as i32,
        }
    }

    /// Treats all turns before `second` as made, with `heading` as their result.
    pub fn skip_to(&mut self, second: Second, heading: Heading) {
        self.heading = heading;
        self.next_turn = self.turns.partition_point(|turn| turn.at < second);
        self.latest_turn_second =
            self.turns[..self.next_turn].last().map_or(0, |turn| turn.at.0.into());
    }

    pub fn has_turns_left(&self) -> bool {
        self.next_turn < self.turns.len()
    }

    /// Returns the state of the game in `second`, which decides whether a variant with a condition
    /// is active.
    pub fn state(&self, second: Second, has_eaten: bool) -> GameState {
        let has_turned = self.next_turn > 0;
        GameState {
            heading: self.heading,
            has_turned,
            has_turns_left: self.has_turns_left(),
            turns_now: self.turns.get(self.next_turn).is_some_and(|turn| turn.at == second),
            has_just_turned: has_turned && self.latest_turn_second + 1 == u64::from(second.0),
            has_eaten,
        }
    }

    /// Makes the next turn if the solver considers it due after the move of `second`.
    ///
    /// Returns `Continue` with the side that the case lists for the turn, or with `None` if no turn
    /// is made. Returns `Break` if the turn makes the solver crash or hang.
    #[inline]
    pub fn turn_if_due(
        &mut self,
        second: Second,
        active: &ActiveVariants,
    ) -> ControlFlow<Stop, Option<Side>> {
        if self.is_blocked {
            return Continue(None);
        }
        let Some(&turn) = self.turns.get(self.next_turn) else {
            return Continue(None);
        };

        // Compute the second in which this solver believes that the turn is due.
        let mut due = u64::from(turn.at.0) + u64::from(active.has(Kind::TurnLate));
        if active.has(Kind::TurnAsGap) {
            due += self.latest_turn_second;
        }
        due -= u64::from(active.has(Kind::TurnEarly));

        if due > u64::from(second.0) {
            return Continue(None);
        }
        self.take_turn(turn.side, second, active)
    }

    /// Handles a turn that is due. The result has the same meaning as that of
    /// [`Self::turn_if_due`].
    fn take_turn(
        &mut self,
        listed_side: Side,
        second: Second,
        active: &ActiveVariants,
    ) -> ControlFlow<Stop, Option<Side>> {
        // A solver that turns one second early finds a turn of second 1 due in second 0, before its
        // first move. `handling` says what the solver does with that turn.
        let is_early_first_turn =
            |handling| second == Second::START && active.has_exactly(Variant::TurnEarly(handling));
        if is_early_first_turn(TurnInSecondOne::Awaited)
            || active.has_exactly(Variant::TurnMissed { blocks: true })
        {
            self.is_blocked = true;
            return Continue(None);
        }

        self.next_turn += 1;
        self.latest_turn_second = second.0.into();
        if is_early_first_turn(TurnInSecondOne::Lost) || active.has(Kind::TurnMissed) {
            return Continue(None);
        }

        if let Some(side) = side_as_read(listed_side, active) {
            self.heading = self.heading_after(side, active)?;
        }
        Continue(Some(listed_side))
    }

    /// Returns the heading after a turn to `side`, or `Break` if the solver crashes or hangs on
    /// this turn.
    fn heading_after(&mut self, side: Side, active: &ActiveVariants) -> ControlFlow<Stop, Heading> {
        let turn = (self.heading, side);
        let mut heading = self.heading.turned(side);
        for variant in active.iter() {
            match variant {
                Variant::NegativeModulo if turn == (Heading::East, Side::Left) => {
                    return Break(Stop::Crash);
                }
                Variant::TurnTableEntry { from, side, gives } if turn == (from, side) => {
                    heading = gives;
                }
                Variant::TurnFails { from, side, hangs } if turn == (from, side) => {
                    return Break(if hangs { Stop::Hang } else { Stop::Crash });
                }
                Variant::HeadingUnwrapped { right_too } => {
                    self.unwrapped_index = match side {
                        Side::Left => self.unwrapped_index - 1,
                        Side::Right if right_too => self.unwrapped_index + 1,
                        Side::Right => (self.unwrapped_index + 1).rem_euclid(4),
                    };
                    // A Python list of four headings accepts the indices -4 to 3.
                    if !(-4..4).contains(&self.unwrapped_index) {
                        return Break(Stop::Crash);
                    }
                }
                _ => {}
            }
        }
        Continue(heading)
    }
}

/// Returns the side to which the solver turns when the case lists `listed_side`, or `None` if the
/// solver ignores the turn's letter.
fn side_as_read(listed_side: Side, active: &ActiveVariants) -> Option<Side> {
    active.iter().try_fold(listed_side, |side, variant| match variant {
        Variant::TurnsMirrored => Some(side.other()),
        Variant::RightIsR if side == Side::Right => None,
        Variant::AlwaysLeft => Some(Side::Left),
        Variant::AlwaysRight => Some(Side::Right),
        _ => Some(side),
    })
}
