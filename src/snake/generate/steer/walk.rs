//! Moves the snake on a random walk, which makes up the middle of most generated games.
//!
//! A walk is a series of straight *runs* with a turn after each, and its *stride* is the longest
//! run that it may make. It backtracks out of dead ends. It can also visit *waypoints*: places,
//! such as corners, where solvers often have bugs but that a random walk would seldom reach by
//! itself.
//!
//! To *draw* a value means to choose it at random.

use super::builder::TURNS_TO_REACH_A_CELL;
use super::trail::Arrival;
use super::{APPLES_FOR_BITE, CaseBuilder, EndPlan, Lap};
use crate::snake::game::{Cell, Heading, Side};
use crate::snake::generate::rng::Rng;

/// The longest that a walk may last. It bounds the time and the memory that generating one case
/// takes when the limits are very large.
const MAX_WALK_SECONDS: u32 = 4_000_000;

/// A snake that eats more apples than this needs a [`Drift`], or it soon traps itself.
const MAX_APPLES_WITHOUT_DRIFT: u32 = 128;

/// In a walk with a [`Drift`], at least this many runs should fit across the board, because a drift
/// needs many runs to take effect. The stride is capped at the board size divided by this.
const DRIFTING_RUNS_PER_BOARD: u32 = 64;

/// A walk eats at most this many apples for each row of a large board. A longer snake traps itself
/// even with a drift.
const MAX_APPLES_PER_ROW: u32 = 3;

/// After this many dead ends without progress, the walk resets its count of dead ends and draws a
/// new drift, if it has one. The walk backtracks further as the count grows, so without the reset
/// it would undo more and more of its progress.
const MAX_DEAD_ENDS: u32 = 40;

/// The turns set aside for each waypoint: those needed to reach it, and one to leave it.
const TURNS_PER_WAYPOINT: u32 = TURNS_TO_REACH_A_CELL + 1;
/// The number of tries to reach a waypoint before it is skipped.
const WAYPOINT_TRIES: u32 = 4;

/// The parameters of a random walk.
#[derive(Clone, Copy)]
pub struct WalkParams {
    /// The longest straight run between two turns.
    pub stride: u32,
    /// The total number of apples that the snake should have eaten by the end of the walk.
    pub apples_to_eat: u32,
    /// If this is set, the snake turns only to this side.
    pub only_side: Option<Side>,
}

impl WalkParams {
    /// Creates the parameters of a walk that turns to both sides.
    pub fn new(stride: u32, apples_to_eat: u32) -> Self {
        Self { stride, apples_to_eat, only_side: None }
    }
}

/// Something that the snake should do in the course of a walk.
#[derive(Clone, Copy)]
pub enum Waypoint {
    /// The snake enters a corner of the board, and usually eats there.
    Corner,
    /// The snake returns to the start cell.
    Start,
    /// The snake returns to a cell on which it ate an apple.
    EatenApple,
    /// The snake returns to a cell that had no apple.
    EmptyCell,
    /// The snake drives a loop right behind its own tail.
    ChaseTail,
}

impl Waypoint {
    /// Draws up to five waypoints. A corner is twice as likely as each of the other choices.
    pub fn draw_some(rng: &mut Rng) -> Vec<Self> {
        let choices = [Self::Corner, Self::Corner, Self::Start, Self::EatenApple, Self::ChaseTail];
        let count = rng.between(0, 5);
        (0..count).map(|_| rng.pick(&choices)).collect()
    }
}

/// A diagonal direction, given as two headings, that a long snake prefers at each turn. It keeps
/// the head moving away from the body.
#[derive(Clone, Copy)]
struct Drift([Heading; 2]);

impl Drift {
    fn draw(rng: &mut Rng) -> Self {
        let heading = rng.pick(&Heading::CLOCKWISE);
        Self([heading, heading.turned(Side::Right)])
    }

    /// Reverses each heading that leads to a wall within `margin` cells of `head`.
    fn bounced(self, head: Cell, size: u32, margin: u32) -> Self {
        Self(self.0.map(|heading| {
            if head.cells_to_wall(heading, size) <= margin { heading.reversed() } else { heading }
        }))
    }

    /// Returns the order in which to try the two sides. Seven times in eight, the side that follows
    /// the drift is first.
    fn rank_sides(self, rng: &mut Rng, heading: Heading) -> [Side; 2] {
        let drifts_left = self.0.contains(&heading.turned(Side::Left));
        let drift_side = if drifts_left { Side::Left } else { Side::Right };
        let first = if rng.chance(7, 8) { drift_side } else { drift_side.other() };
        [first, first.other()]
    }
}

/// Methods that take random walks.
impl CaseBuilder {
    /// Draws a [`WalkParams::stride`]. It is at least `min`, unless the board is too small for that
    /// or the walk would last too long.
    pub fn draw_stride(&self, rng: &mut Rng, min: u32) -> u32 {
        let max_seconds = self.limits.last_turn().min(MAX_WALK_SECONDS);
        let mut max = (self.counts.size - 1).min(max_seconds / self.counts.turns);
        let min = min.min(max);

        if self.counts.apples > MAX_APPLES_WITHOUT_DRIFT {
            max = (self.counts.size / DRIFTING_RUNS_PER_BOARD).clamp(min, max);
        }
        rng.between(min, max)
    }

    /// Draws the parameters of a walk that eats at least half of the apples, but no more than
    /// `max_apples` and no more than the board has room for.
    pub fn draw_walk_params(&self, rng: &mut Rng, max_apples: u32) -> WalkParams {
        let drawn = rng.between(self.counts.apples.div_ceil(2), self.counts.apples);
        let apples_to_eat = drawn.min(max_apples).min(self.max_apples_on_walk());
        WalkParams::new(self.draw_stride(rng, 2), apples_to_eat)
    }

    /// Returns the most apples that a walk on this board should eat.
    fn max_apples_on_walk(&self) -> u32 {
        (MAX_APPLES_PER_ROW * self.counts.size).max(MAX_APPLES_WITHOUT_DRIFT)
    }

    /// Walks and eats until only `reserved_turns` turns are left. If the snake keeps getting
    /// trapped, the walk stops sooner. The snake is alive in either case.
    pub fn walk(&mut self, rng: &mut Rng, params: WalkParams, reserved_turns: u32) {
        let size = self.counts.size;
        let wall_margin = params.stride.min(size / 4);
        let needs_drift = params.apples_to_eat > MAX_APPLES_WITHOUT_DRIFT;
        let mut drift = if needs_drift { Some(Drift::draw(rng)) } else { None };

        // `run_starts` has a savepoint for the start of each run, to backtrack to. `dead_ends` is
        // reset whenever the walk makes progress, which is when it has more runs than `most_runs`.
        let mut run_starts = Vec::new();
        let mut most_runs = 0;
        let mut dead_ends = 0;
        // Limit the total backtracking, so that the walk always ends. A longer walk may backtrack
        // more often.
        let mut backtracks_left = 30 + self.turns_left() / 2;

        while self.turns_left() > reserved_turns {
            run_starts.push(self.savepoint());
            self.run_and_eat(rng, params, self.turns_left() - reserved_turns);

            drift = drift.map(|drift| drift.bounced(self.head(), size, wall_margin));
            let turned = match (params.only_side, drift) {
                (Some(side), _) => self.turn_to_first_safe(&[side]),
                (None, Some(drift)) => {
                    self.turn_to_first_safe(&drift.rank_sides(rng, self.heading()))
                }
                (None, None) => self.turn_safely(rng),
            };
            if turned {
                if run_starts.len() > most_runs {
                    most_runs = run_starts.len();
                    dead_ends = 0;
                }
                continue;
            }

            if backtracks_left == 0 {
                return;
            }
            backtracks_left -= 1;
            dead_ends += 1;

            // The longer the walk has been stuck, the further it may backtrack.
            let runs_to_undo = rng.between(1, dead_ends) as usize;
            let runs_kept = run_starts.len().saturating_sub(runs_to_undo);
            self.rewind(run_starts[runs_kept]);
            run_starts.truncate(runs_kept);

            if dead_ends == MAX_DEAD_ENDS {
                if needs_drift {
                    drift = Some(Drift::draw(rng));
                }
                most_runs = runs_kept;
                dead_ends = 0;
            }
        }
    }

    /// Makes one straight run of random length, and eats this run's share of the remaining apples.
    fn run_and_eat(&mut self, rng: &mut Rng, params: WalkParams, runs_left: u32) {
        // Estimate how many unvisited cells the walk will still enter. An average run is about half
        // of the stride. The estimate is halved again, so that the apples are eaten before the walk
        // ends.
        let cells_to_come =
            (u64::from(runs_left) * u64::from(params.stride) / 4).min(self.unvisited_cells() / 2);

        for _ in 0..rng.between(1, params.stride) {
            let apples_left = params.apples_to_eat.saturating_sub(self.apples_eaten());
            let should_eat = rng.chance(apples_left.into(), cells_to_come);
            if !self.advance(should_eat) {
                break;
            }
        }
    }

    /// Walks like [`walk`](Self::walk), but usually spends the last three turns on a loop into the
    /// snake's own body. A plain random walk would nearly always end on a wall.
    pub fn walk_and_maybe_bite(&mut self, rng: &mut Rng, params: WalkParams, reserved_turns: u32) {
        if rng.chance(3, 5) {
            self.walk(rng, params, reserved_turns + Lap::PLAIN.turns());
            let end_plan = EndPlan::new(self.apples_eaten(), Lap::PLAIN.turns()).with_any_bite(rng);
            if self.apples_eaten() >= APPLES_FOR_BITE && self.play_ending(rng, end_plan) {
                return;
            }
        }
        self.walk(rng, params, reserved_turns);
    }

    /// Walks through a few random waypoints, and then drives the loops with which `end_plan` ends
    /// the game. Returns whether those loops succeeded.
    pub fn walk_and_play_ending(&mut self, rng: &mut Rng, end_plan: EndPlan) -> bool {
        let waypoints = Waypoint::draw_some(rng);
        self.walk_until_ending(rng, end_plan, &waypoints);
        self.play_ending(rng, end_plan)
    }

    /// Walks through as many of `waypoints` as it can, and leaves the turns and the apples that
    /// `end_plan` needs.
    pub fn walk_until_ending(&mut self, rng: &mut Rng, end_plan: EndPlan, waypoints: &[Waypoint]) {
        let runs = self.turns_left().saturating_sub(end_plan.turns()).max(1);
        let apples_to_eat = end_plan.draw_apples_before(rng).min(self.max_apples_on_walk());
        // An average run is about half of the stride, so this minimum gives the walk at least one
        // cell for each apple.
        let stride = self.draw_stride(rng, 2 + 2 * apples_to_eat / runs);
        self.walk_via(rng, WalkParams::new(stride, apples_to_eat), end_plan.turns(), waypoints);
    }
}

/// Methods that visit waypoints.
impl CaseBuilder {
    /// Walks until only `reserved_turns` turns are left, and visits as many of `waypoints` as it
    /// can.
    fn walk_via(
        &mut self,
        rng: &mut Rng,
        params: WalkParams,
        reserved_turns: u32,
        waypoints: &[Waypoint],
    ) {
        for (index, &waypoint) in waypoints.iter().enumerate() {
            // The waypoints divide the rest of the walk into stretches, which get equal shares of
            // the turns and the apples.
            let waypoints_left = (waypoints.len() - index) as u32;
            let stretches = waypoints_left + 1;
            let free_turns = self
                .turns_left()
                .saturating_sub(reserved_turns)
                .saturating_sub(waypoints_left * TURNS_PER_WAYPOINT);
            let apples_left = params.apples_to_eat.saturating_sub(self.apples_eaten());

            let apples_to_eat = self.apples_eaten() + apples_left.div_ceil(stretches);
            let turns_after_stretch = self.turns_left() - free_turns / stretches;
            self.walk(rng, WalkParams { apples_to_eat, ..params }, turns_after_stretch);

            self.attempt(WAYPOINT_TRIES, |builder| {
                builder.visit_waypoint(rng, waypoint, params.apples_to_eat)
                    && builder.turns_left() >= reserved_turns
            });
        }
        self.walk(rng, params, reserved_turns);
    }

    /// Returns whether the snake has revisited the start, a cell on which it ate, and some other
    /// cell.
    pub fn has_revisited_each_kind_of_cell(&self) -> bool {
        let mut revisited_start = false;
        let mut revisited_apple = false;
        let mut revisited_other = false;

        for &second in self.trail.earlier_visits() {
            let is_start = self.trail.cell_at(second) == Cell::START;
            let had_apple = self.trail.arrival_at(second) == Arrival::Apple;
            revisited_start |= is_start;
            revisited_apple |= had_apple;
            revisited_other |= !had_apple && !is_start;
        }
        revisited_start && revisited_apple && revisited_other
    }

    /// Visits one waypoint, and returns whether that succeeded. Once the snake has eaten
    /// `max_apples`, no apple is placed unless the board is so full that one must be. If the way
    /// ahead is blocked once the snake has arrived, the snake also turns.
    fn visit_waypoint(&mut self, rng: &mut Rng, waypoint: Waypoint, max_apples: u32) -> bool {
        let target = match waypoint {
            Waypoint::Corner => Some(self.draw_corner(rng)),
            Waypoint::Start => Some(Cell::START),
            Waypoint::EatenApple => self.draw_visited_cell(rng, Arrival::Apple),
            Waypoint::EmptyCell => self.draw_visited_cell(rng, Arrival::Empty),
            Waypoint::ChaseTail => return self.chase_tail(rng, max_apples),
        };
        let should_eat = self.apples_eaten() < max_apples && rng.chance(3, 4);

        let Some(target) = target else {
            return false;
        };
        if !self.drive_to(rng, target, should_eat) {
            return false;
        }
        self.obstacle_ahead().is_none() || self.turn_safely(rng)
    }

    /// Draws a corner of the board. The bottom right one is twice as likely as each of the others.
    fn draw_corner(&self, rng: &mut Rng) -> Cell {
        let last = self.counts.size;
        let (row, col) = rng.pick(&[(1, 1), (1, last), (last, 1), (last, last), (last, last)]);
        Cell { row, col }
    }

    /// Draws one of the cells on which the head found what `arrival` describes, such as an apple.
    /// The latest move is left out. Returns `None` if there is no such cell.
    fn draw_visited_cell(&self, rng: &mut Rng, arrival: Arrival) -> Option<Cell> {
        let mut seconds = self.trail.seconds_of(arrival).filter(|&second| second < self.now());
        let count = seconds.clone().count() as u64;
        if count == 0 {
            return None;
        }

        let second = seconds.nth(rng.below(count) as usize)?;
        Some(self.trail.cell_at(second))
    }

    /// Drives a loop that just misses the tail, and follows the tail around the next corner.
    fn chase_tail(&mut self, rng: &mut Rng, max_apples: u32) -> bool {
        // Round up to an even number of apples. The snake must be one cell shorter than the loop,
        // and every loop on a grid has an even number of cells.
        let total_apples = self.apples_eaten().next_multiple_of(2).max(2);
        if total_apples > max_apples || !self.near_miss(rng, Lap::PLAIN, total_apples) {
            return false;
        }

        let side = self.turns[self.turns.len() - 1].side;
        self.turn(side) && self.run(1)
    }
}
