//! How a simulated solver goes through the list of turns.

use std::ops::ControlFlow::{self, Break, Continue};

use super::active::ActiveFlaws;
use crate::game::{Heading, Second, Side, Turn};
use crate::mistakes::Stop;
use crate::mistakes::flaw::{FirstSecond, Flaw, Kind};
use crate::mistakes::slip::GameState;

pub struct Steering<'a> {
    turns: &'a [Turn],
    pub heading: Heading,
    taken: usize,
    last_turned: u64,
    /// Whether it waits for a turn whose second has passed.
    is_blocked: bool,
    /// The heading as an index that may have left 0..4.
    unwrapped: i32,
}

impl<'a> Steering<'a> {
    pub fn new(turns: &'a [Turn], flaws: &ActiveFlaws) -> Self {
        let count = flaws.all().fold(turns.len(), |count, flaw| match flaw {
            Flaw::NeverTurns => 0,
            Flaw::TurnsCapped(most) => count.min(most as usize),
            Flaw::LastTurnLost => count.min(turns.len().saturating_sub(1)),
            _ => count,
        });
        let heading = match flaws.has(Kind::StartsSouth) {
            true => Heading::South,
            false => Heading::START,
        };
        Self {
            turns: &turns[..count],
            heading,
            taken: 0,
            last_turned: 0,
            is_blocked: false,
            unwrapped: heading as i32,
        }
    }

    /// Counts the turns before `second` as made, to `heading`.
    pub fn skip_to(&mut self, second: Second, heading: Heading) {
        self.taken = self.turns.partition_point(|turn| turn.at < second);
        let last = self.turns[..self.taken].last();
        (self.heading, self.last_turned) = (heading, last.map_or(0, |it| it.at.0.into()));
    }

    pub fn has_turns_left(&self) -> bool {
        self.taken < self.turns.len()
    }

    pub fn state(&self, second: Second, has_eaten: bool) -> GameState {
        GameState {
            heading: self.heading,
            has_turned: self.taken > 0,
            has_turns_left: self.has_turns_left(),
            turns_now: self.turns.get(self.taken).is_some_and(|it| it.at == second),
            has_just_turned: self.taken > 0 && self.last_turned + 1 == u64::from(second.0),
            has_eaten,
        }
    }

    /// Makes the turn that follows the move of `second`, and returns its letter.
    #[inline]
    pub fn turn_if_due(
        &mut self,
        second: Second,
        flaws: &ActiveFlaws,
    ) -> ControlFlow<Stop, Option<Side>> {
        let Some(&turn) = self.turns.get(self.taken).filter(|_| !self.is_blocked) else {
            return Continue(None);
        };
        let mut due = u64::from(turn.at.0) + u64::from(flaws.has(Kind::TurnLate));
        if flaws.has(Kind::TurnAsGap) {
            due += self.last_turned;
        }
        due -= u64::from(flaws.has(Kind::TurnEarly));
        match due > u64::from(second.0) {
            true => Continue(None),
            false => self.take(turn.side, second, flaws),
        }
    }

    fn take(
        &mut self,
        side: Side,
        second: Second,
        flaws: &ActiveFlaws,
    ) -> ControlFlow<Stop, Option<Side>> {
        let too_early = |then| second == Second::START && flaws.is(Flaw::TurnEarly(then));
        if too_early(FirstSecond::Awaited) || flaws.is(Flaw::TurnMissed { blocks: true }) {
            self.is_blocked = true;
            return Continue(None);
        }
        (self.taken, self.last_turned) = (self.taken + 1, second.0.into());
        if too_early(FirstSecond::Lost) || flaws.has(Kind::TurnMissed) {
            return Continue(None);
        }
        let taken_as = flaws.all().try_fold(side, |side, flaw| match flaw {
            Flaw::TurnsMirrored => Some(side.other()),
            Flaw::RightIsR if side == Side::Right => None,
            Flaw::AlwaysLeft => Some(Side::Left),
            Flaw::AlwaysRight => Some(Side::Right),
            _ => Some(side),
        });
        if let Some(side) = taken_as {
            self.heading = self.turned(side, flaws)?;
        }
        Continue(Some(side))
    }

    fn turned(&mut self, letter: Side, flaws: &ActiveFlaws) -> ControlFlow<Stop, Heading> {
        let (turn, mut heading) = ((self.heading, letter), self.heading.turned(letter));
        for flaw in flaws.all() {
            match flaw {
                Flaw::NegativeModulo if turn == (Heading::East, Side::Left) => {
                    return Break(Stop::Crash);
                }
                Flaw::TurnTableEntry { from, side, gives } if turn == (from, side) => {
                    heading = gives
                }
                Flaw::TurnFails { from, side, hangs } if turn == (from, side) => {
                    return Break(if hangs { Stop::Hang } else { Stop::Crash });
                }
                Flaw::HeadingUnwrapped { right_too } => {
                    self.unwrapped = match letter {
                        Side::Left => self.unwrapped - 1,
                        Side::Right if right_too => self.unwrapped + 1,
                        Side::Right => (self.unwrapped + 1).rem_euclid(4),
                    };
                    if !(-4..4).contains(&self.unwrapped) {
                        return Break(Stop::Crash);
                    }
                }
                _ => {}
            }
        }
        Continue(heading)
    }
}
