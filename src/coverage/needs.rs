//! What a case must have at least to include a situation, by reasoning.
//!
//! A return to a cell closes a *loop*. A loop has an even number of cells, four or more, and takes
//! three turns. The game ends on the tail if the snake is as long as the loop, and a near miss
//! has a snake that is one cell shorter.

use super::circumstance::Circumstance::{self, *};
use super::circumstance::Circumstances;
use super::situation::{Event, Situation};
use crate::game::LowerBounds;

/// How the snake's length must relate to a loop that it closes, at the event or later.
#[derive(Clone, Copy, PartialEq)]
enum Closing {
    NoLoop,
    AnyLength,
    NearMiss,
    OnTail,
    OnBody,
    AnyBite,
}

impl Situation {
    pub(super) fn needs(self) -> LowerBounds {
        let (length, turns) = (self.length(), self.turns());
        let uneaten = u32::from(self.event == Event::TwinOfApple);
        let listed = self.most_of(&[(FullAppleList, 100), (FirstApple, 1), (LastApple, 1)]);
        // A move that is survived enters a cell beside those of the snake.
        let is_alive = u32::from(!self.is_fatal());
        let ends_alive = matches!(self.closing(), Closing::NearMiss | Closing::AnyLength);
        let cells = (length + u32::from(ends_alive)).max(self.length_before() + is_alive);
        // The head needs 99 moves to row 100, and as many to column 100.
        let far = 99 * (u32::from(self.has(Row100)) + u32::from(self.has(Column100)));
        let crossed = 99 * u32::from(self.has(FullCrossing) && self.has(WideBoard));
        let second = self.most_of(&[(Late, 1000), (VeryLate, 9000)]);
        let second = second.max(far).max(crossed).max(self.length_before());
        let last_taken = match self.closing() {
            _ if self.event == Event::Turn => second,
            // The run that closes a loop is shorter than half of it, and is the last one at best.
            Closing::OnTail | Closing::NearMiss => length / 2 + 1,
            _ => 0,
        };
        // A lone turn in second 1 comes before any long run to the east, and before the east wall.
        let heads_east = [East, TurningLeft, TurningRight, BeforeFirstTurn].map(|it| (it, 2));
        let last_turn = match self.event {
            Event::WallHit => self.most_of(&heads_east),
            _ => self.most_of(&[(Modulo64, 2)]),
        };
        LowerBounds {
            size: self.size(),
            apples: (length - 1 + uneaten).max(listed),
            turns,
            last_turn,
            last_taken,
            seconds: (second + is_alive).max(length),
            cells,
        }
    }

    fn closing(self) -> Closing {
        use Event::*;
        match self.event {
            Turn if self.has(AteThere) || self.has(TurnedThere) => Closing::AnyLength,
            Turn | Coast | WallHit | TwinOfBody => Closing::NoLoop,
            Return => Closing::AnyLength,
            NeededApple | TailHit | TwinApples => Closing::OnTail,
            BodyHit => Closing::OnBody,
            BittenMove => Closing::AnyBite,
            CountedApple | RemovedApple | RevisitedMeal | TailMove | NearMiss | TwinOfApple => {
                Closing::NearMiss
            }
        }
    }

    /// Whether the head comes back to a cell in the very second of the event.
    fn is_return(self) -> bool {
        use Event::*;
        matches!(self.event, RemovedApple | Return | NearMiss | TailHit | BodyHit)
            || (self.event == Turn && self.closing() != Closing::NoLoop)
    }

    fn is_fatal(self) -> bool {
        matches!(self.event, Event::TailHit | Event::BodyHit | Event::WallHit)
    }

    fn eats(self) -> bool {
        use Event::*;
        self.has(Eating) || matches!(self.event, NeededApple | CountedApple | RevisitedMeal)
    }

    /// The cells of the snake before the move of the event.
    fn length_before(self) -> u32 {
        let before = self.most_of(&[
            (JustAte, 2),
            (AteThere, 2),
            (ApplesGone, 2),
            (Length3, 3),
            (Length4, 4),
            (Long, 65),
            (Longest, 100),
        ]);
        // The head and a body cell that is its twin lie this far apart.
        let apart =
            [(Swapped, 2), (RowWrap, 2), (TimesTen, 11), (JoinedDigits, 20), (Modulo64, 64)];
        let twins = match self.event {
            Event::TwinOfBody => self.most_of(&apart),
            _ => 0,
        };
        before.max(twins).max(1)
    }

    /// The cells of the snake by the end of the game.
    fn length(self) -> u32 {
        let length = self.length_before() + u32::from(self.eats());
        let shortest_loop = 2 * (self.closing_run() + 1);
        match self.closing() {
            Closing::NoLoop | Closing::AnyLength => length,
            Closing::NearMiss => length.max(shortest_loop - 1) | 1,
            Closing::OnTail => length.max(shortest_loop).next_multiple_of(2),
            // The only full board with a body to hit and fewer than 16 cells is 3 x 3.
            Closing::OnBody if self.has(FillsBoard) => 9,
            Closing::OnBody if self.has(BeforeTail) => length.max(shortest_loop) | 1,
            Closing::OnBody => length.max(shortest_loop + 1),
            // The snake grows on while it goes round to the bitten cell.
            Closing::AnyBite => length.max(shortest_loop),
        }
    }

    /// The cells of the straight run that closes the loop.
    fn closing_run(self) -> u32 {
        use Event::*;
        match self.event {
            NearMiss | TailHit | BodyHit if self.has(Straight) => 2,
            NeededApple | TailMove | RemovedApple if self.has(AfterLastTurn) => 2,
            // The meal, a move of the tail, and the near miss.
            CountedApple if self.has(AfterLastTurn) => 3,
            _ => 1,
        }
    }

    fn size(self) -> u32 {
        let wide = [WideBoard, Row100, Column100].map(|it| (it, 100));
        let small = [(NextSmallestBoard, 3), (Inside, 3)];
        let keys = [(TimesTen, 11), (JoinedDigits, 11), (Modulo64, 65)];
        self.most_of(&[&wide[..], &small, &keys].concat())
    }

    /// The length of the list of turns.
    fn turns(self) -> u32 {
        let lists_another = [TurningLeft, TurningRight, BetweenTurns, FirstTurn, LastTurn];
        let is_turn = self.event == Event::Turn;
        let another = u32::from(is_turn || lists_another.into_iter().any(|it| self.has(it)));
        let for_loop = match self.closing() {
            // The head must go south and west, or back north, to get to such a twin.
            Closing::NoLoop if self.event == Event::TwinOfBody && !self.has(Modulo64) => 2,
            // A right turn leads into a wall or the body only after two others.
            Closing::NoLoop if self.has(TurningRight) && self.has(LastMove) => 3,
            Closing::NoLoop => 0,
            _ if self.has(TurningLeft) || self.has(JustTurnedLeft) => 4,
            // The one return within three turns is in row 1, and the wall comes next.
            Closing::NearMiss if self.event != Event::NearMiss && self.is_revisit() => 4,
            _ => 3,
        };
        let listed = self.most_of(&[(FullTurnList, 100), (FewTurns, 2)]);
        (self.turns_taken() + another).max(for_loop).max(listed)
    }

    fn is_revisit(self) -> bool {
        matches!(self.event, Event::RemovedApple | Event::RevisitedMeal)
    }

    /// The turns that are made before the second of the event.
    fn turns_taken(self) -> u32 {
        let by_position = self.most_of(&[
            (LastRow, 1),
            (Row100, 1),
            (Inside, 1),
            (Diagonal, 1),
            (FirstColumn, 2),
        ]);
        let is_at_start = self.has(BackAtStart) || (self.has(FirstRow) && self.has(FirstColumn));
        let by_position = by_position.max(3 * u32::from(is_at_start));
        // On the way south or west, a left turn is survived only after a right one.
        let is_wall = self.event == Event::WallHit;
        let by_history = self.most_of(&[
            (BetweenTurns, 1),
            (AfterLastTurn, 1),
            (JustTurnedRight, if is_wall { 3 } else { 1 }),
            (JustTurnedLeft, if is_wall { 1 } else { 2 }),
            (WoundRight, 5),
            // The first turn that is survived is to the right.
            (WoundLeft, 7),
            (WoundFar, 80 + 2 * u32::from(self.has(WoundLeft))),
            (ManyTurnsTaken, 64),
        ]);
        let mut fewest = by_position.max(by_history);
        if self.is_return() {
            // Three turns can only be three right ones, which end in row 1.
            let is_beyond_three = [JustTurnedLeft, LastColumn, Row100, Inside, Chasing];
            let is_beyond_three = is_beyond_three.into_iter().any(|it| self.has(it));
            // A second run south takes five turns, and each further visit three more.
            let more = self.most_of(&[(TurnedThere, 4), (LastRow, 5), (CrossedBefore, 6)]);
            fewest = fewest.max(3 + u32::from(is_beyond_three)).max(more);
        }
        let by_heading = match [East, South, West, North].map(|it| self.has(it)) {
            // Such a run starts in column 1.
            [true, ..] if self.has(AfterLastTurn) && self.has(FullCrossing) => 4,
            [true, ..] if self.has(AfterLastTurn) || self.event == Event::Coast => 2,
            [true, ..] => 0,
            [_, true, ..] if self.is_return() => 5,
            [_, true, ..] => 1,
            [_, _, true, _] if self.has(FirstRow) => 4,
            [_, _, true, _] => 2,
            [.., true] if is_wall && !self.has(FullCrossing) => 1,
            [.., true] => 3,
            _ => return fewest,
        };
        // Each turn swaps rows and columns.
        let fewest = fewest.max(by_heading);
        fewest + (fewest + by_heading) % 2
    }

    fn has(self, circumstance: Circumstance) -> bool {
        (self.circumstances).include(Circumstances::of(&[circumstance]))
    }

    /// The largest number among the circumstances that hold.
    fn most_of(self, numbers: &[(Circumstance, u32)]) -> u32 {
        let own = numbers.iter().filter(|(it, _)| self.has(*it));
        own.map(|(_, number)| *number).max().unwrap_or(0)
    }
}
