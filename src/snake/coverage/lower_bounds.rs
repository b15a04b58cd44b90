//! Lower bounds on the size of a case that includes a given situation.
//!
//! A *situation* is an event, such as a turn, under certain *circumstances*, such as "in row 100".
//! Each `min_` function works out one minimum. Most of the numbers come straight from the
//! definitions of the circumstances: for example, `Late` means second 1,000 or later.
//!
//! The bounds prove that a situation is impossible under tight limits, so none of them may be too
//! high. The tests of `generate` check that against every small case and many larger ones.
//!
//! Most of the reasoning is about *loops*. The head closes a loop when it returns to a cell. A loop
//! has an even number of cells, at least four, and takes at least three turns. If the snake is
//! exactly as long as the loop, the head hits the tail. If it is one cell shorter, there is a *near
//! miss*: the head enters the cell that the tail has just left.
//!
//! The snake starts in row 1 and column 1, heading east. So a first turn to the left leads into the
//! north wall.

use super::faulty_keys::FaultyKey;
use super::situation::{Event, Situation};
use crate::snake::game::Circumstance::{self, *};
use crate::snake::game::LowerBounds;

/// The kind of loop that a situation requires, during or after its event. The kind constrains the
/// length of the snake.
#[derive(Clone, Copy, PartialEq)]
enum RequiredLoop {
    NoLoop,
    /// The snake survives the loop, and its exact length does not matter.
    AnyLength,
    /// The snake is one cell shorter than the loop.
    NearMiss,
    /// The snake is exactly as long as the loop, so the head hits the tail.
    OnTail,
    /// The snake is longer than the loop, so the head hits the body before the tail.
    OnBody,
    /// The snake is at least as long as the loop, so the head hits the tail or the body.
    AnyBite,
}

impl Situation {
    /// Returns the minimum values of any case that includes this situation.
    pub(super) fn lower_bounds(self) -> LowerBounds {
        let length = self.min_final_length();
        let second = self.min_second();
        // If the snake survives the event, the game lasts at least one more second, and the head
        // visits one more cell.
        let survives_event = u32::from(!self.is_fatal());
        let survives_loop =
            matches!(self.required_loop(), RequiredLoop::NearMiss | RequiredLoop::AnyLength);

        let uneaten_apples = u32::from(self.event == Event::CellConfusedWithApple);
        let listed_apples =
            self.max_for_circumstances(&[(FullAppleList, 100), (FirstApple, 1), (LastApple, 1)]);

        let last_turn_made = match self.required_loop() {
            _ if self.event == Event::Turn => second,
            // A loop closes no earlier than in second `length`. Its last straight run is shorter
            // than half of the loop, so the turn that starts this run comes after second
            // `length / 2`.
            RequiredLoop::OnTail | RequiredLoop::NearMiss => length / 2 + 1,
            _ => 0,
        };

        LowerBounds {
            size: self.min_size(),
            // The snake starts with one cell, and needs an apple for each further cell.
            apples: (length - 1 + uneaten_apples).max(listed_apples),
            turns: self.min_listed_turns(),
            last_turn: if self.needs_turn_after_second_one() { 2 } else { 0 },
            last_turn_made,
            seconds: (second + survives_event).max(length),
            cells: (length + u32::from(survives_loop))
                .max(self.min_length_before() + survives_event),
        }
    }

    fn required_loop(self) -> RequiredLoop {
        use Event::*;

        match self.event {
            Turn if self.has_any(&[AteThere, TurnedThere]) => RequiredLoop::AnyLength,
            Turn | MoveAfterLastTurn | WallHit | CellConfusedWithBody => RequiredLoop::NoLoop,
            Return => RequiredLoop::AnyLength,
            NeededApple | TailHit | ApplesConfused => RequiredLoop::OnTail,
            BodyHit => RequiredLoop::OnBody,
            MoveOntoLaterBittenCell => RequiredLoop::AnyBite,
            CountedApple
            | RemovedApple
            | RevisitedMeal
            | TailMove
            | NearMiss
            | CellConfusedWithApple => RequiredLoop::NearMiss,
        }
    }

    /// Returns whether the head returns to a cell in the second of the event itself.
    fn is_revisit(self) -> bool {
        use Event::*;

        matches!(self.event, RemovedApple | Return | NearMiss | TailHit | BodyHit)
            || (self.event == Turn && self.required_loop() != RequiredLoop::NoLoop)
    }

    fn is_fatal(self) -> bool {
        matches!(self.event, Event::TailHit | Event::BodyHit | Event::WallHit)
    }

    /// Returns whether the snake eats in the second of the event.
    fn is_eating(self) -> bool {
        self.has(Eating)
            || matches!(self.event, Event::NeededApple | Event::CountedApple | Event::RevisitedMeal)
    }

    /// Returns whether the situation is impossible if the only turn is in second 1.
    ///
    /// Such a snake never reaches column 65, where the `Modulo64` key first confuses two cells, and
    /// never hits the east wall. When it hits another wall, its only turn is already in the past.
    fn needs_turn_after_second_one(self) -> bool {
        if self.event == Event::WallHit {
            self.has_any(&[East, TurningLeft, TurningRight, BeforeFirstTurn])
        } else {
            self.faulty_key == Some(FaultyKey::Modulo64)
        }
    }

    /// Returns the earliest second in which the event can happen.
    fn min_second(self) -> u32 {
        let by_time = self.max_for_circumstances(&[(Late, 1000), (VeryLate, 9000)]);
        // The head needs 99 moves to reach row 100, and 99 others to reach column 100.
        let by_position = 99 * (u32::from(self.has(Row100)) + u32::from(self.has(Column100)));
        // Crossing a board of size 100 also takes 99 moves.
        let by_crossing = 99 * u32::from(self.has(FullCrossing) && self.has(WideBoard));
        by_time.max(by_position).max(by_crossing).max(self.min_length_before())
    }

    /// Returns the least length of the snake before the move of the event.
    fn min_length_before(self) -> u32 {
        let by_circumstances = self.max_for_circumstances(&[
            (JustAte, 2),
            (AteThere, 2),
            (ApplesGone, 2),
            (Length3, 3),
            (Length4, 4),
            (Long, 65),
            (Longest, 100),
        ]);
        // A solver that encodes cells with a faulty key can confuse the head's cell with a cell of
        // the body, but only if the body reaches that far. Each number is the shortest distance
        // between two cells with the same key.
        let by_key = match self.faulty_key {
            Some(key) if self.event == Event::CellConfusedWithBody => match key {
                FaultyKey::Swapped | FaultyKey::RowWrap => 2,
                FaultyKey::TimesTen => 11,
                FaultyKey::JoinedDigits => 20,
                FaultyKey::Modulo64 => 64,
            },
            _ => 0,
        };
        by_circumstances.max(by_key).max(1)
    }

    /// Returns the least length of the snake at the end of the game.
    fn min_final_length(self) -> u32 {
        let length = self.min_length_before() + u32::from(self.is_eating());
        // The smallest loop with a straight run of `n` moves is a rectangle of `n + 1` by 2 cells.
        let shortest_loop = 2 * (self.min_closing_run() + 1);
        // Setting the lowest bit rounds up to an odd number. Loops have an even length, so a snake
        // that is one cell shorter or longer than its loop has an odd length.
        let next_odd = |number: u32| number | 1;

        match self.required_loop() {
            RequiredLoop::NoLoop | RequiredLoop::AnyLength => length,
            RequiredLoop::NearMiss => next_odd(length.max(shortest_loop - 1)),
            RequiredLoop::OnTail => length.max(shortest_loop).next_multiple_of(2),
            // A snake that fills a 2 x 2 board can only hit its tail. So to hit its body, it must
            // fill at least the 9 cells of a 3 x 3 board.
            RequiredLoop::OnBody if self.has(FillsBoard) => 9,
            RequiredLoop::OnBody if self.has(BeforeTail) => next_odd(length.max(shortest_loop)),
            RequiredLoop::OnBody => length.max(shortest_loop + 1),
            // The bite comes after the event, and the snake can grow in between. So it only needs
            // to reach the length of the loop.
            RequiredLoop::AnyBite => length.max(shortest_loop),
        }
    }

    /// Returns the fewest moves in the straight run that closes the loop.
    fn min_closing_run(self) -> u32 {
        use Event::*;

        match self.event {
            NearMiss | TailHit | BodyHit if self.has(Straight) => 2,
            NeededApple | TailMove | RemovedApple if self.has(AfterLastTurn) => 2,
            // With no turn left, one run must include the apple, a move of the tail, and the near
            // miss.
            CountedApple if self.has(AfterLastTurn) => 3,
            _ => 1,
        }
    }

    /// Returns the smallest board on which the situation can occur.
    fn min_size(self) -> u32 {
        let by_circumstances = self.max_for_circumstances(&[
            (WideBoard, 100),
            (Row100, 100),
            (Column100, 100),
            (NextSmallestBoard, 3),
            (Inside, 3),
        ]);
        let by_key = match self.faulty_key {
            // These are the smallest boards on which two cells have the same key.
            Some(FaultyKey::TimesTen | FaultyKey::JoinedDigits) => 11,
            Some(FaultyKey::Modulo64) => 65,
            Some(FaultyKey::Swapped | FaultyKey::RowWrap) | None => 0,
        };
        by_circumstances.max(by_key)
    }

    /// Returns the least length of the list of turns.
    fn min_listed_turns(self) -> u32 {
        let has_turn_to_come = self.event == Event::Turn
            || self.has_any(&[TurningLeft, TurningRight, BetweenTurns, FirstTurn, LastTurn]);
        let by_event = self.min_turns_before() + u32::from(has_turn_to_come);

        let confuses_body_across_rows = self.event == Event::CellConfusedWithBody
            && self.faulty_key != Some(FaultyKey::Modulo64);
        let returns_to_meal = matches!(self.event, Event::RemovedApple | Event::RevisitedMeal);
        let by_path = match self.required_loop() {
            // To move between two cells with the same key, the head must go south and then west, or
            // turn back north.
            RequiredLoop::NoLoop if confuses_body_across_rows => 2,
            // A right turn can lead straight into a wall or the body only after two other turns.
            RequiredLoop::NoLoop if self.has(TurningRight) && self.has(LastMove) => 3,
            RequiredLoop::NoLoop => 0,
            // A loop of three turns has only right turns.
            _ if self.has_any(&[TurningLeft, JustTurnedLeft]) => 4,
            // With three turns, the head can only return to a cell in row 1, heading north. It then
            // hits the wall before a near miss can follow.
            RequiredLoop::NearMiss if returns_to_meal => 4,
            _ => 3,
        };

        // `FewTurns` means two to four turns.
        let by_list = self.max_for_circumstances(&[(FullTurnList, 100), (FewTurns, 2)]);
        by_event.max(by_path).max(by_list)
    }

    /// Returns the fewest turns that the snake makes before the second of the event.
    fn min_turns_before(self) -> u32 {
        let fewest = self.min_turns_by_position().max(self.min_turns_by_history());
        let fewest = fewest.max(self.min_turns_by_revisit());
        let Some(by_heading) = self.min_turns_by_heading() else {
            return fewest;
        };
        // Each turn switches between moving along a row and along a column, so the heading decides
        // whether the number of turns is odd or even.
        let fewest = fewest.max(by_heading);
        if fewest % 2 == by_heading % 2 { fewest } else { fewest + 1 }
    }

    /// Returns the fewest turns that bring the head to the required position. Leaving row 1 takes
    /// one turn, getting back to column 1 takes two, and getting back to the start takes three.
    fn min_turns_by_position(self) -> u32 {
        let is_on_start_cell =
            self.has(BackAtStart) || (self.has(FirstRow) && self.has(FirstColumn));
        if is_on_start_cell {
            return 3;
        }
        self.max_for_circumstances(&[
            (LastRow, 1),
            (Row100, 1),
            (Inside, 1),
            (Diagonal, 1),
            (FirstColumn, 2),
        ])
    }

    /// Returns the fewest turns required by the circumstances that refer to earlier turns.
    ///
    /// `FiveMoreLeftTurns` means five more left turns than right turns, and so on.
    fn min_turns_by_history(self) -> u32 {
        // A first turn to the left leads straight into the north wall, so the snake survives a left
        // turn only as its second turn. A right turn can lead straight into a wall only as the
        // third turn.
        let hits_wall = self.event == Event::WallHit;
        self.max_for_circumstances(&[
            (BetweenTurns, 1),
            (AfterLastTurn, 1),
            (JustTurnedRight, if hits_wall { 3 } else { 1 }),
            (JustTurnedLeft, if hits_wall { 1 } else { 2 }),
            (FiveMoreRightTurns, 5),
            // The first turn must be to the right, and another left turn must make up for it. So a
            // surplus of left turns takes two turns more.
            (FiveMoreLeftTurns, 7),
            (EightyMoreTurnsToOneSide, if self.has(FiveMoreLeftTurns) { 82 } else { 80 }),
            (ManyTurnsTaken, 64),
        ])
    }

    /// Returns the fewest turns that bring the head back to a cell under the required
    /// circumstances, or 0 if the event is not a revisit.
    fn min_turns_by_revisit(self) -> u32 {
        if !self.is_revisit() {
            return 0;
        }
        // The only way to revisit a cell after three turns is to turn right three times, which ends
        // in row 1. These circumstances rule that path out.
        let needs_fourth_turn =
            self.has_any(&[JustTurnedLeft, LastColumn, Row100, Inside, AfterNearMiss]);
        // Revisiting a cell of an earlier turn takes four turns. Revisiting the last row needs a
        // second run to the south, which takes five. A third visit to a cell takes six.
        let by_cell =
            self.max_for_circumstances(&[(TurnedThere, 4), (LastRow, 5), (VisitedTwiceBefore, 6)]);
        by_cell.max(if needs_fourth_turn { 4 } else { 3 })
    }

    /// Returns the fewest turns after which the snake can have the required heading, or `None` if
    /// the situation allows any heading.
    ///
    /// Turning right each time, the snake heads south after one turn, west after two and north
    /// after three. Some circumstances take more turns than that.
    fn min_turns_by_heading(self) -> Option<u32> {
        if self.has(East) {
            if self.has(AfterLastTurn) && self.has(FullCrossing) {
                // The snake must first get back to column 1.
                Some(4)
            } else if self.has(AfterLastTurn) || self.event == Event::MoveAfterLastTurn {
                Some(2)
            } else {
                Some(0)
            }
        } else if self.has(South) {
            Some(if self.is_revisit() { 5 } else { 1 })
        } else if self.has(West) {
            Some(if self.has(FirstRow) { 4 } else { 2 })
        } else if self.has(North) {
            let can_die_at_first_turn = self.event == Event::WallHit && !self.has(FullCrossing);
            Some(if can_die_at_first_turn { 1 } else { 3 })
        } else {
            None
        }
    }

    fn has(self, circumstance: Circumstance) -> bool {
        self.circumstances.contains(circumstance)
    }

    fn has_any(self, circumstances: &[Circumstance]) -> bool {
        self.circumstances.contains_any(circumstances)
    }

    /// Returns the largest number in `table` whose circumstance the situation has, or else 0.
    fn max_for_circumstances(self, table: &[(Circumstance, u32)]) -> u32 {
        table
            .iter()
            .filter(|&&(circumstance, _)| self.has(circumstance))
            .map(|&(_, number)| number)
            .max()
            .unwrap_or(0)
    }
}
