//! The main loop of a simulated solver, and what it prints when that ends.

use std::ops::ControlFlow::{self, Break, Continue};

use super::active::ActiveFlaws;
use super::apples::Apples;
use super::body::Body;
use super::steering::Steering;
use crate::game::{AppleIndex, Case, Cell, Heading, Second, Side, Trace};
use crate::mistakes::flaw::{Beyond, Collision, Flaw, GiveUpOutput, IfNoApples, Kind, SizedTable};
use crate::mistakes::slip::Slip;
use crate::mistakes::{Act, Played, Predicted, Stop};

struct Simulation<'a, Watcher> {
    case: &'a Case,
    flaws: ActiveFlaws<'a>,
    watcher: Watcher,
    second: Second,
    head: Cell,
    steering: Steering<'a>,
    apples: Apples<'a>,
    body: Body<'a>,
    has_eaten: bool,
    /// The moves for which the tail has yet to stay.
    growth_due: u32,
    /// What is printed if the game stops with `Stop::GivesUp`.
    gives_up_with: GiveUpOutput,
}

pub fn play(
    slips: &[Slip],
    case: &Case,
    apples: &AppleIndex,
    horizon: Second,
    watcher: impl FnMut(Second, Act),
) -> Played {
    Simulation::new(slips, case, apples, watcher).play(horizon, |_| {})
}

/// Takes over the right game after the move of `second`, by when the apples `eaten` are gone.
pub fn play_from(
    flaw: Flaw,
    right: &Trace,
    second: Second,
    eaten: impl Iterator<Item = usize>,
    horizon: Second,
) -> Played {
    let slips = [flaw.into()];
    Simulation::new(&slips, right.case, right.apples, |_, _| {}).play(horizon, |solver| {
        if second == Second::START {
            return;
        }
        let step = right.at(second);
        let tail = second.0 + 1 - (step.length + u32::from(step.ate));
        (solver.body).place((tail..=second.0).map(|it| right.at(Second(it)).cell));
        solver.steering.skip_to(second, step.heading);
        eaten.for_each(|apple| solver.apples.skip_meal(apple));
        (solver.second, solver.head, solver.has_eaten) = (second, step.cell, step.ate);
    })
}

impl<'a, Watcher: FnMut(Second, Act)> Simulation<'a, Watcher> {
    fn new(slips: &'a [Slip], case: &'a Case, apples: &'a AppleIndex, watcher: Watcher) -> Self {
        let flaws = ActiveFlaws::new(slips);
        Self {
            case,
            watcher,
            second: Second::START,
            head: Cell::START,
            steering: Steering::new(case.turns(), &flaws),
            apples: Apples::new(case, apples, &flaws),
            body: Body::new(case, &flaws),
            flaws,
            has_eaten: false,
            growth_due: 0,
            gives_up_with: GiveUpOutput::LastSecond,
        }
    }

    /// `skip_ahead` is called once the solver has read its input.
    fn play(mut self, horizon: Second, skip_ahead: impl FnOnce(&mut Self)) -> Played {
        let stop = self.start().break_value().or_else(|| {
            skip_ahead(&mut self);
            (self.second.0..horizon.0).try_for_each(|_| self.play_second()).break_value()
        });
        Played {
            predicted: stop.map_or(Predicted::PlaysOn, |stop| self.output(stop)),
            stop: stop.map(|stop| (self.second, stop)),
            lost_tail: self.body.lost_tail,
        }
    }

    fn tell(&mut self, act: Act) {
        (self.watcher)(self.second, act);
    }

    fn start(&mut self) -> ControlFlow<Stop> {
        let unmarked = [Kind::StartUnmarked, Kind::StartUnmarkedOnce];
        let (cell, solid) = (Cell::START, !self.flaws.has_any(unmarked));
        self.body.mark(cell, solid, &self.flaws);
        self.tell(Act::Enters { cell, solid });
        if self.steering.heading != Heading::START {
            self.tell(Act::Turns(Side::Right, self.steering.heading));
        }
        let (case, apples) = (self.case, self.case.apples());
        let has_apple_past = |most| apples.iter().any(|it| it.row.max(it.col) > most);
        self.stop_if(|_, flaw| match flaw {
            Flaw::TurnTableSmall(slots) if case.last_turn().0 >= slots => Some(Err(Stop::Crash)),
            Flaw::ApplesOneBased { overflow_crashes: true } if has_apple_past(case.size() - 1) => {
                Some(Err(Stop::Crash))
            }
            Flaw::TableSmall(table, most) => match table {
                SizedTable::Board => has_apple_past(most),
                SizedTable::Apples => apples.len() > most as usize,
                SizedTable::Turns => case.turns().len() > most as usize,
                SizedTable::Body => false,
            }
            .then_some(Err(Stop::Crash)),
            Flaw::EndsWithoutApples { if_none: IfNoApples::AtOnce, then } if apples.is_empty() => {
                Some(Ok(then))
            }
            _ => None,
        })
    }

    fn play_second(&mut self) -> ControlFlow<Stop> {
        self.update_flaws(self.second);
        if let Some(side) = self.steering.turn_if_due(self.second, &self.flaws)? {
            self.tell(Act::Turns(side, self.steering.heading));
        }
        self.update_flaws(self.second.next());
        self.stop_before_move()?;
        self.second = self.second.next();
        let cell = self.next_cell()?;
        if self.body.is_hit_on(cell, &self.flaws) {
            return Break(Stop::Bite);
        }
        self.enter(cell);
        self.stop_after_move()
    }

    #[inline]
    fn update_flaws(&mut self, second: Second) {
        if self.flaws.is_conditional {
            (self.flaws).update(&self.steering.state(second, self.has_eaten));
        }
    }

    /// `reason` gives `Ok` for a solver that gives up, with what it prints.
    fn stop_if(
        &mut self,
        reason: impl Fn(&Self, Flaw) -> Option<Result<GiveUpOutput, Stop>>,
    ) -> ControlFlow<Stop> {
        match self.flaws.all().find_map(|flaw| reason(self, flaw)) {
            Some(Ok(output)) => {
                self.gives_up_with = output;
                Break(Stop::GivesUp)
            }
            Some(Err(stop)) => Break(stop),
            None => Continue(()),
        }
    }

    #[inline]
    fn stop_before_move(&mut self) -> ControlFlow<Stop> {
        let kinds = [
            Kind::TurnsOverrun,
            Kind::StopsAtLastTurn,
            Kind::HangsAtLastTurn,
            Kind::TimeCapped,
            Kind::SecondsOverflow,
        ];
        if !self.flaws.has_any(kinds) {
            return Continue(());
        }
        let (is_coasting, second) = (!self.steering.has_turns_left(), self.second.0);
        self.stop_if(|game, flaw| match flaw {
            Flaw::TurnsOverrun { before_move: true } if is_coasting => Some(Err(Stop::Crash)),
            Flaw::StopsAtLastTurn(then) if is_coasting => Some(Ok(then)),
            Flaw::HangsAtLastTurn if is_coasting => Some(Err(Stop::Hang)),
            Flaw::TimeCapped { last, then } if second >= last.in_case(game.case) => Some(Ok(then)),
            Flaw::SecondsOverflow(last) if second >= last.in_case(game.case) => {
                Some(Err(Stop::Crash))
            }
            _ => None,
        })
    }

    #[inline]
    fn stop_after_move(&mut self) -> ControlFlow<Stop> {
        if !(self.flaws).has_any([Kind::EndsWithoutApples, Kind::TurnsOverrun, Kind::TableSmall]) {
            return Continue(());
        }
        self.stop_if(|game, flaw| match flaw {
            Flaw::EndsWithoutApples { if_none, then }
                if game.apples.are_counted_out()
                    && (game.has_eaten || if_none == IfNoApples::AfterOneMove) =>
            {
                Some(Ok(then))
            }
            Flaw::TurnsOverrun { .. } if !game.steering.has_turns_left() => Some(Err(Stop::Crash)),
            Flaw::TableSmall(table, most) => match table {
                SizedTable::Board => game.head.row.max(game.head.col) > most,
                SizedTable::Body => game.body.length() > most as usize,
                SizedTable::Apples | SizedTable::Turns => false,
            }
            .then_some(Err(Stop::Crash)),
            _ => None,
        })
    }

    /// Stops at a wall, as this solver sees the walls.
    #[inline]
    fn next_cell(&self) -> ControlFlow<Stop, Cell> {
        let (size, ahead) = (self.case.size(), self.head.beside(self.steering.heading));
        let Some(cell) = ahead else {
            return Break(Stop::Wall);
        };
        let is_inside =
            |margin| cell.row.min(cell.col) > margin && cell.row.max(cell.col) <= size - margin;
        if is_inside(self.flaws.has(Kind::WallNear).into()) {
            return Continue(cell);
        }
        let mut crashes = false;
        let beyond = [
            (Heading::East, i64::from(cell.col) - i64::from(size)),
            (Heading::South, i64::from(cell.row) - i64::from(size)),
            (Heading::West, 1 - i64::from(cell.col)),
            (Heading::North, 1 - i64::from(cell.row)),
        ];
        for (wall, distance) in beyond {
            let allowed = self.flaws.all().find_map(|flaw| match flaw {
                Flaw::WallFar { walls, beyond } if walls.include(wall) => {
                    crashes |= distance > 0 && beyond != Beyond::Room;
                    Some(1)
                }
                Flaw::WallNear(walls) if walls.include(wall) => Some(-1),
                _ => None,
            });
            if distance > allowed.unwrap_or(0) {
                return Break(Stop::Wall);
            }
        }
        match crashes && !self.body.slot(cell, &self.flaws).is_on_board(size) {
            true => Break(Stop::Crash),
            false => Continue(cell),
        }
    }

    #[inline]
    fn enter(&mut self, cell: Cell) {
        let apple = self.apples.on(self.body.slot(cell, &self.flaws), &self.flaws);
        (self.head, self.has_eaten) = (cell, apple.is_some());
        let solid = !match self.has_eaten {
            true => self.flaws.has_any([Kind::EatenCellHollow, Kind::EatenCellCleared]),
            false => self.flaws.has(Kind::MoveUnmarked),
        };
        if self.has_eaten && self.flaws.has(Kind::TailUnmarkedAtMeal) {
            self.body.unmark_tail(&self.flaws);
        }
        self.body.mark(cell, solid, &self.flaws);
        self.body.push(cell);
        self.tell(Act::Enters { cell, solid });
        let mut later = 0;
        if let Some(apple) = apple {
            self.tell(Act::Eats);
            if self.apples.eat(apple, &self.flaws) {
                self.tell(Act::RemovesApple(apple));
            }
            if !self.flaws.has(Kind::NeverGrows) {
                self.growth_due += u32::from(!self.flaws.has(Kind::GrowsLate));
                later = self.flaws.has_any([Kind::GrowsTwice, Kind::GrowsLate]).into();
            }
        }
        let is_frozen = self.flaws.is(Flaw::TailStays { only_its_mark: false })
            || (self.flaws.has(Kind::TailFrozenAfterTurns) && !self.steering.has_turns_left());
        match self.growth_due.checked_sub(1) {
            Some(left) => self.growth_due = left,
            None if is_frozen => {}
            None => self.move_tail(),
        }
        self.growth_due += later;
    }

    #[inline]
    fn move_tail(&mut self) {
        let Some(tail) = self.body.move_tail(self.head, self.steering.heading, &self.flaws) else {
            return;
        };
        if !self.flaws.has(Kind::TailStays) {
            self.tell(Act::Leaves(tail));
        }
        let wipes_apples = self.flaws.is(Flaw::EatenCellHollow { cleared_by_tail: true })
            || self.flaws.is(Flaw::TailFollowsHead { one_board: true })
            || self.flaws.is(Flaw::TailTurnsAtWalls { one_board: true });
        if wipes_apples && let Some(apple) = self.apples.wipe(tail) {
            self.tell(Act::RemovesApple(apple));
        }
    }

    fn output(&self, stop: Stop) -> Predicted {
        let (flaws, second) = (&self.flaws, self.second.0);
        let (number, collision) = match (stop, self.gives_up_with) {
            (Stop::Crash, _) => return Predicted::Crashes,
            (Stop::Hang, _) => return Predicted::NeverEnds,
            (Stop::GivesUp, GiveUpOutput::Nothing) => return Predicted::PrintsNothing,
            (Stop::GivesUp, GiveUpOutput::Zero) => return Predicted::Prints(0),
            (Stop::GivesUp, GiveUpOutput::LastSecond) => (second, None),
            (Stop::GivesUp, GiveUpOutput::NextSecond) => (second + 1, None),
            (Stop::Wall, _) => (second, Some(Collision::Wall)),
            (Stop::Bite, _) => (second, Some(Collision::Body)),
        };
        let number = flaws.all().try_fold(number, |number, flaw| match flaw {
            Flaw::NoAnswer(on) if Some(on) == collision => None,
            Flaw::OneShortOn(on) if Some(on) == collision => Some(number.saturating_sub(1)),
            Flaw::OneShort if collision.is_some() => Some(number.saturating_sub(1)),
            Flaw::OneLong(on) if on.or(collision) == collision && collision.is_some() => {
                Some(number + 1)
            }
            _ => Some(number),
        });
        number.map_or(Predicted::PrintsNothing, Predicted::Prints)
    }
}
