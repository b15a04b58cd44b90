//! Steering the snake to cells that a random walk seldom reaches: corners, the start and its own
//! trail.

use super::route::APPROACH_TURNS;
use super::trail::Arrival;
use super::{CaseBuilder, Lap, WalkParams};
use crate::game::Cell;
use crate::generate::rng::Rng;

/// The turns of the approach, and one to leave by.
const WAYPOINT_TURNS: u32 = APPROACH_TURNS + 1;
const WAYPOINT_TRIES: u32 = 4;

#[derive(Clone, Copy)]
pub enum Waypoint {
    /// Eats in a corner of the board.
    Corner,
    /// Comes back to the start cell.
    Start,
    /// Comes back to a cell where it ate.
    Meal,
    /// Comes back to a cell that had no apple.
    Trail,
    /// Follows its own tail for a while.
    Chase,
}

impl Waypoint {
    pub fn draw_some(rng: &mut Rng) -> Vec<Self> {
        let all = [Self::Corner, Self::Corner, Self::Start, Self::Meal, Self::Chase];
        (0..rng.between(0, 5)).map(|_| rng.pick(&all)).collect()
    }
}

impl CaseBuilder {
    /// Walks until only `spare_turns` are left, visiting as many of `waypoints` as it can.
    pub fn walk_via(
        &mut self,
        rng: &mut Rng,
        params: WalkParams,
        spare_turns: u32,
        waypoints: &[Waypoint],
    ) {
        for (done, &waypoint) in (0..).zip(waypoints) {
            let to_do = waypoints.len() as u32 - done;
            let turns = self.turns_left().saturating_sub(spare_turns);
            let free_turns = turns.saturating_sub(to_do * WAYPOINT_TURNS);
            let meals =
                self.eaten() + params.meals.saturating_sub(self.eaten()).div_ceil(to_do + 1);
            let kept = self.turns_left() - free_turns / (to_do + 1);
            self.walk(rng, WalkParams { meals, ..params }, kept);
            self.attempt(WAYPOINT_TRIES, |builder| {
                builder.visit_waypoint(rng, waypoint, params.meals)
                    && builder.turns_left() >= spare_turns
            });
        }
        self.walk(rng, params, spare_turns);
    }

    /// Whether the snake has come back to the start, to a cell where it ate, and to one where it
    /// did not.
    pub fn has_revisited_each_kind(&self) -> bool {
        let (mut start, mut meal, mut trail) = (false, false, false);
        for &then in self.trail.earlier_visits() {
            let is_start = self.trail.cell_at(then) == Cell::START;
            let ate = self.trail.arrival_at(then) == Arrival::Meal;
            start |= is_start;
            meal |= ate;
            trail |= !ate && !is_start;
        }
        start && meal && trail
    }

    /// Any of the four corners, the far one most often.
    fn draw_corner(&self, rng: &mut Rng) -> Cell {
        let last = self.counts.size;
        let (row, col) = rng.pick(&[(1, 1), (1, last), (last, 1), (last, last), (last, last)]);
        Cell { row, col }
    }

    /// Leaves the snake with a safe move to make.
    fn visit_waypoint(&mut self, rng: &mut Rng, waypoint: Waypoint, max_meals: u32) -> bool {
        let target = match waypoint {
            Waypoint::Corner => Some(self.draw_corner(rng)),
            Waypoint::Start => Some(Cell::START),
            Waypoint::Meal => self.draw_old_cell(rng, Arrival::Meal),
            Waypoint::Trail => self.draw_old_cell(rng, Arrival::Fresh),
            Waypoint::Chase => return self.chase_tail(rng, max_meals),
        };
        let should_eat = self.eaten() < max_meals && rng.chance(3, 4);
        target.is_some_and(|target| self.drive_to(rng, target, should_eat))
            && (self.obstacle(self.heading()).is_none() || self.turn_safely(rng))
    }

    /// A cell other than the start, where the snake has eaten, or has not.
    fn draw_old_cell(&self, rng: &mut Rng, arrival: Arrival) -> Option<Cell> {
        let mut seconds = (self.trail.seconds_of(arrival)).filter(|&it| it < self.now());
        let count = seconds.clone().count() as u64;
        let drawn = (count > 0).then(|| rng.below(count))?;
        (seconds.nth(drawn as usize)).map(|second| self.trail.cell_at(second))
    }

    fn chase_tail(&mut self, rng: &mut Rng, max_meals: u32) -> bool {
        let meals = self.eaten().next_multiple_of(2).max(2);
        if meals > max_meals || !self.near_miss(rng, Lap::PLAIN, meals) {
            return false;
        }
        let side = self.turns[self.turns.len() - 1].side;
        self.turn(side) && self.run(1)
    }
}
