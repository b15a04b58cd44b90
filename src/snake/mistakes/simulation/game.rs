//! The main loop of a simulated solver, and what the solver prints when that loop ends.
//!
//! The solver is described by a list of *parts*. Each part has a *variant*, which is one exact way
//! to make a mistake, and a condition. The variant is *active* while its condition is true.

use std::ops::ControlFlow::{self, Break, Continue};

use super::active::ActiveVariants;
use super::apples::Apples;
use super::body::Body;
use super::steering::Steering;
use crate::snake::game::{AppleIndex, Case, Cell, Ending, Heading, Second, Side, Step, Trace};
use crate::snake::mistakes::condition::ModelPart;
use crate::snake::mistakes::variant::{
    BeyondBoard, Collision, GiveUpOutput, IfNoApples, Kind, SizedTable, Variant,
};
use crate::snake::mistakes::{Action, Predicted, SimulatedRun, Stop};

/// Simulates a solver with these parts on `case`, until it stops or has played `max_second`.
/// `on_action` is called for each action of the solver.
pub fn play(
    parts: &[ModelPart],
    case: &Case,
    apples: &AppleIndex,
    max_second: Second,
    on_action: impl FnMut(Second, Action),
) -> SimulatedRun {
    Simulation::new(parts, case, apples, on_action).play(max_second, |_| {})
}

/// Like [`play`] for a single `variant`, but resumes from the state of the `correct` game after
/// second `start`. `eaten_apples` are the indices of the apples eaten by then.
pub fn play_from(
    variant: Variant,
    correct: &Trace,
    start: Second,
    eaten_apples: impl Iterator<Item = usize>,
    max_second: Second,
) -> SimulatedRun {
    let parts = [variant.into()];
    Simulation::new(&parts, correct.case, correct.apples, |_, _| {})
        .play(max_second, |simulation| simulation.skip_to(correct, start, eaten_apples))
}

/// Returns whether `variant` changes the answer. The variant must affect nothing but the snake's
/// length.
///
/// This is faster than [`play`] because it needs no board. The head follows the correct path, and
/// bites the body if it enters a cell that it was on at most `length` seconds ago.
pub fn length_changes_answer(variant: Variant, correct: &Trace) -> bool {
    let parts = [variant.into()];
    let active = ActiveVariants::new(&parts);
    let mut apples = Apples::new(correct.case, correct.apples, &active);
    let mut length = 1;
    let bites = |second: Second, step: Step, length: u32| {
        step.earlier_visit.is_some_and(|visit| second.0 - visit.0 <= length)
    };

    for (second, step) in correct.moves() {
        if bites(second, step, length) {
            return true;
        }
        if let Some(apple) = apples.on(step.cell, &active) {
            apples.eat(apple, &active);
            length += u32::from(!active.has(Kind::NeverGrows));
        }
    }

    // The snake has survived until the correct game's last move. The answer is the same only if
    // that move also kills the snake with the wrong length.
    let answer = correct.answer();
    correct.ending != Ending::Wall && !bites(answer, correct.at(answer), length)
}

/// A solver in the middle of a game. Its methods return `Break` when the solver stops.
struct Simulation<'a, OnAction> {
    case: &'a Case,
    active: ActiveVariants<'a>,
    on_action: OnAction,
    /// The second of the latest move.
    second: Second,
    head: Cell,
    /// The heading, and the solver's position in the list of turns.
    steering: Steering<'a>,
    apples: Apples<'a>,
    body: Body<'a>,
    /// Whether the latest move ate an apple.
    has_eaten: bool,
    /// The number of upcoming moves in which the tail does not move, so that the snake grows.
    pending_growth: u32,
    /// What the solver prints if it stops with [`Stop::GivesUp`].
    give_up_output: GiveUpOutput,
}

/// How a solver stops although the snake is alive.
enum EarlyStop {
    GivesUp(GiveUpOutput),
    Crashes,
    Hangs,
}

impl<'a, OnAction: FnMut(Second, Action)> Simulation<'a, OnAction> {
    fn new(
        parts: &'a [ModelPart],
        case: &'a Case,
        apples: &'a AppleIndex,
        on_action: OnAction,
    ) -> Self {
        let active = ActiveVariants::new(parts);
        Self {
            case,
            on_action,
            second: Second::START,
            head: Cell::START,
            steering: Steering::new(case, &active),
            apples: Apples::new(case, apples, &active),
            body: Body::new(case, &active),
            active,
            has_eaten: false,
            pending_growth: 0,
            give_up_output: GiveUpOutput::LastSecond,
        }
    }

    /// Plays until the solver stops or has played `max_second`.
    ///
    /// `skip_ahead` is called after the solver has read its input and before its first move. It may
    /// advance the simulation to a later second.
    fn play(mut self, max_second: Second, skip_ahead: impl FnOnce(&mut Self)) -> SimulatedRun {
        let mut stop = self.start().break_value();
        if stop.is_none() {
            skip_ahead(&mut self);
            stop = (self.second.0..max_second.0).try_for_each(|_| self.play_second()).break_value();
        }
        SimulatedRun {
            predicted: stop.map_or(Predicted::PlaysOn, |stop| self.output(stop)),
            stop: stop.map(|stop| (self.second, stop)),
            lost_tail: self.body.lost_tail,
        }
    }

    /// Copies the state of the correct game after the move of `second`.
    fn skip_to(
        &mut self,
        correct: &Trace,
        second: Second,
        eaten_apples: impl Iterator<Item = usize>,
    ) {
        if second == Second::START {
            return;
        }
        let step = correct.at(second);
        let length = step.length + u32::from(step.ate);
        let body_seconds = (second.0 + 1 - length..=second.0).map(Second);
        self.body.place(body_seconds.map(|visit| correct.at(visit).cell));
        self.steering.skip_to(second, step.heading);
        for apple in eaten_apples {
            self.apples.eat_correctly(apple);
        }
        self.second = second;
        self.head = step.cell;
        self.has_eaten = step.ate;
    }

    fn report(&mut self, action: Action) {
        (self.on_action)(self.second, action);
    }

    /// Puts the snake on the board, and stops if the solver fails as it reads its input.
    fn start(&mut self) -> ControlFlow<Stop> {
        let is_marked = !self.active.has_any([Kind::StartUnmarked, Kind::StartUnmarkedOnce]);
        self.body.mark(Cell::START, is_marked, &self.active);
        self.report(Action::Enters { cell: Cell::START, is_marked });
        // Report a solver that starts heading south as turning right in second 0.
        if self.steering.heading != Heading::START {
            self.report(Action::Turns(Side::Right, self.steering.heading));
        }

        let case = self.case;
        let has_apple_beyond = |max| case.apples().iter().any(|cell| cell.row.max(cell.col) > max);
        self.stop_if(|_, variant| {
            let crashes = match variant {
                Variant::EndsWithoutApples { if_none: IfNoApples::AtOnce, then } => {
                    return case.apples().is_empty().then_some(EarlyStop::GivesUp(then));
                }
                Variant::TurnTableSmall(slots) => case.last_turn().0 >= slots,
                Variant::ApplesOneBased { overflow_crashes: true } => {
                    has_apple_beyond(case.size() - 1)
                }
                Variant::ZeroApplesMisread { overflow_crashes: true } => {
                    case.apples().is_empty() && case.last_turn().0 > case.size()
                }
                Variant::TableSmall(SizedTable::Board, max) => has_apple_beyond(max),
                Variant::TableSmall(SizedTable::Apples, max) => case.apples().len() > max as usize,
                Variant::TableSmall(SizedTable::Turns, max) => case.turns().len() > max as usize,
                _ => false,
            };
            crashes.then_some(EarlyStop::Crashes)
        })
    }

    /// Makes the turn that follows the previous move, if there is one, and then the next move.
    fn play_second(&mut self) -> ControlFlow<Stop> {
        self.update_active(self.second);
        if let Some(side) = self.steering.turn_if_due(self.second, &self.active)? {
            self.report(Action::Turns(side, self.steering.heading));
        }

        self.update_active(self.second.next());
        self.check_before_move()?;
        self.second = self.second.next();
        let cell = self.next_cell()?;
        let has_apple = || self.apples.on(cell, &self.active).is_some();
        if self.body.is_hit_on(cell, has_apple, &self.active) {
            return Break(Stop::Bite);
        }
        self.enter(cell);
        self.check_after_move()
    }

    /// Recomputes which variants are active in `second`.
    #[inline]
    fn update_active(&mut self, second: Second) {
        if self.active.has_conditions {
            self.active.update(&self.steering.state(second, self.has_eaten));
        }
    }

    /// Stops the game if `early_stop_of` gives a reason for any active variant.
    fn stop_if(
        &mut self,
        early_stop_of: impl Fn(&Self, Variant) -> Option<EarlyStop>,
    ) -> ControlFlow<Stop> {
        match self.active.iter().find_map(|variant| early_stop_of(self, variant)) {
            Some(EarlyStop::GivesUp(output)) => {
                self.give_up_output = output;
                Break(Stop::GivesUp)
            }
            Some(EarlyStop::Crashes) => Break(Stop::Crash),
            Some(EarlyStop::Hangs) => Break(Stop::Hang),
            None => Continue(()),
        }
    }

    /// Stops a solver that fails once its list of turns is used up, or that has reached its
    /// hard-coded limit on seconds.
    #[inline]
    fn check_before_move(&mut self) -> ControlFlow<Stop> {
        // This test only saves time. It must list every kind that the `match` below handles.
        if !self.active.has_any([
            Kind::TurnsOverrun,
            Kind::StopsAtLastTurn,
            Kind::HangsAtLastTurn,
            Kind::TimeCapped,
            Kind::SecondsOverflow,
        ]) {
            return Continue(());
        }

        let is_out_of_turns = !self.steering.has_turns_left();
        self.stop_if(|game, variant| match variant {
            Variant::TurnsOverrun { before_move: true } if is_out_of_turns => {
                Some(EarlyStop::Crashes)
            }
            Variant::StopsAtLastTurn(then) if is_out_of_turns => Some(EarlyStop::GivesUp(then)),
            Variant::HangsAtLastTurn if is_out_of_turns => Some(EarlyStop::Hangs),
            Variant::TimeCapped { last, then } if game.second.0 >= last.in_case(game.case) => {
                Some(EarlyStop::GivesUp(then))
            }
            Variant::SecondsOverflow(last) if game.second.0 >= last.in_case(game.case) => {
                Some(EarlyStop::Crashes)
            }
            _ => None,
        })
    }

    /// Stops a solver that has run out of apples or turns, or that has overflowed an array.
    #[inline]
    fn check_after_move(&mut self) -> ControlFlow<Stop> {
        // This test only saves time. It must list every kind that the `match` below handles.
        if !self.active.has_any([Kind::EndsWithoutApples, Kind::TurnsOverrun, Kind::TableSmall]) {
            return Continue(());
        }

        self.stop_if(|game, variant| {
            let crashes = match variant {
                Variant::EndsWithoutApples { if_none, then } => {
                    let checks_now = game.has_eaten || if_none == IfNoApples::AfterOneMove;
                    let gives_up = checks_now && game.apples.are_all_eaten();
                    return gives_up.then_some(EarlyStop::GivesUp(then));
                }
                Variant::TurnsOverrun { .. } => !game.steering.has_turns_left(),
                Variant::TableSmall(SizedTable::Board, max) => {
                    game.head.row.max(game.head.col) > max
                }
                Variant::TableSmall(SizedTable::Body, max) => game.body.length() > max as usize,
                _ => false,
            };
            crashes.then_some(EarlyStop::Crashes)
        })
    }

    /// Returns the cell ahead of the head, or stops if the solver treats that cell as a wall.
    #[inline]
    fn next_cell(&self) -> ControlFlow<Stop, Cell> {
        let size = self.case.size();
        let Some(cell) = self.head.checked_step(self.steering.heading) else {
            return Break(Stop::Wall);
        };

        // Fast path for the cells that are inside all the walls. If the solver may have a wall one
        // cell too far in, the cells on the edge of the board need the full check below.
        let margin = u32::from(self.active.has(Kind::WallNear));
        if cell.row.min(cell.col) > margin && cell.row.max(cell.col) <= size - margin {
            return Continue(cell);
        }

        // Measure how far the cell is beyond each edge of the board. The distance is 0 for a cell
        // on the edge, and negative for a cell further in.
        let overshoots = [
            (Heading::East, i64::from(cell.col) - i64::from(size)),
            (Heading::South, i64::from(cell.row) - i64::from(size)),
            (Heading::West, 1 - i64::from(cell.col)),
            (Heading::North, 1 - i64::from(cell.row)),
        ];
        let mut is_outside_array = false;
        for (wall, overshoot) in overshoots {
            let allowed_overshoot = match self.variant_that_misplaces(wall) {
                Some(Variant::WallFar { beyond, .. }) => {
                    is_outside_array |= overshoot > 0 && beyond != BeyondBoard::Room;
                    1
                }
                Some(Variant::WallNear(_)) => -1,
                _ => 0,
            };
            if overshoot > allowed_overshoot {
                return Break(Stop::Wall);
            }
        }

        // Indexing outside the solver's array crashes, unless the index wraps round to the opposite
        // edge.
        if is_outside_array && !self.body.wrapped(cell, &self.active).is_on_board(size) {
            return Break(Stop::Crash);
        }
        Continue(cell)
    }

    /// Returns the first active variant that puts `wall` in the wrong place.
    #[inline]
    fn variant_that_misplaces(&self, wall: Heading) -> Option<Variant> {
        self.active.iter().find(|variant| match variant {
            Variant::WallFar { walls, .. } | Variant::WallNear(walls) => walls.contains(wall),
            _ => false,
        })
    }

    /// Moves the head to `cell`, eats the apple there, and moves the tail unless the snake grows.
    #[inline]
    fn enter(&mut self, cell: Cell) {
        let apple = self.apples.on(self.body.wrapped(cell, &self.active), &self.active);
        self.head = cell;
        self.has_eaten = apple.is_some();

        let is_marked = if self.has_eaten {
            !self.active.has_any([Kind::EatenCellHollow, Kind::EatenCellCleared])
        } else {
            !self.active.has(Kind::MoveUnmarked)
        };
        if self.has_eaten && self.active.has(Kind::TailUnmarkedAtMeal) {
            self.body.unmark_tail(&self.active);
        }
        self.body.mark(cell, is_marked, &self.active);
        self.body.push(cell);
        self.report(Action::Enters { cell, is_marked });

        let mut grows_next_second = false;
        if let Some(apple) = apple {
            self.report(Action::Eats);
            if self.apples.eat(apple, &self.active) {
                self.report(Action::RemovesApple(apple));
            }
            if !self.active.has(Kind::NeverGrows) {
                self.pending_growth += u32::from(!self.active.has(Kind::GrowsLate));
                grows_next_second = self.active.has_any([Kind::GrowsTwice, Kind::GrowsLate]);
            }
        }

        let is_tail_frozen = self.active.has_exactly(Variant::TailStays { only_its_mark: false })
            || (self.active.has(Kind::TailFrozenAfterTurns) && !self.steering.has_turns_left());
        if self.pending_growth > 0 {
            self.pending_growth -= 1;
        } else if !is_tail_frozen {
            self.move_tail();
        }
        self.pending_growth += u32::from(grows_next_second);
    }

    #[inline]
    fn move_tail(&mut self) {
        let Some(tail) = self.body.move_tail(self.head, self.steering.heading, &self.active) else {
            return;
        };
        if !self.active.has(Kind::TailStays) {
            self.report(Action::Leaves(tail));
        }

        // These solvers keep apples and body on one board, so freeing a cell erases its apple.
        let wipes_apples =
            self.active.has_exactly(Variant::EatenCellHollow { cleared_by_tail: true })
                || self.active.has_exactly(Variant::TailFollowsHead { one_board: true })
                || self.active.has_exactly(Variant::TailTurnsAtWalls { one_board: true });
        if wipes_apples && let Some(apple) = self.apples.wipe(tail) {
            self.report(Action::RemovesApple(apple));
        }
    }

    /// Returns what the solver prints, or how it fails, when it stops for this reason.
    fn output(&self, stop: Stop) -> Predicted {
        match stop {
            Stop::Wall => self.output_after_collision(Collision::Wall),
            Stop::Bite => self.output_after_collision(Collision::Body),
            Stop::Crash => Predicted::Crashes,
            Stop::Hang => Predicted::NeverEnds,
            Stop::GivesUp => match self.give_up_output {
                GiveUpOutput::LastSecond => Predicted::Prints(self.second.0),
                GiveUpOutput::NextSecond => Predicted::Prints(self.second.0 + 1),
                GiveUpOutput::Zero => Predicted::Prints(0),
                GiveUpOutput::Nothing => Predicted::PrintsNothing,
            },
        }
    }

    fn output_after_collision(&self, collision: Collision) -> Predicted {
        let mut number = self.second.0;
        for variant in self.active.iter() {
            match variant {
                Variant::NoAnswer(on) if on == collision => return Predicted::PrintsNothing,
                Variant::OneShort => number = number.saturating_sub(1),
                Variant::OneShortOn(on) if on == collision => number = number.saturating_sub(1),
                Variant::OneLong(None) => number += 1,
                Variant::OneLong(Some(on)) if on == collision => number += 1,
                _ => {}
            }
        }
        Predicted::Prints(number)
    }
}
