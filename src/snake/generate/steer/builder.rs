//! A simulated snake that is moved one second at a time, and then turned into a valid case.
//!
//! A method that moves the snake returns `false` if it could not complete the move. The snake is
//! then still alive, but may have gone part of the way. [`CaseBuilder::attempt`] undoes such
//! partial moves.
//!
//! As in the problem statement, N is the size of the board, K the number of apples and L the number
//! of turns. X is the second of a turn, and the *limit on X* is the last second in which a turn may
//! be listed. A *run* is a straight part of the snake's path.

use rustc_hash::FxHashSet;

use super::trail::{Arrival, Trail};
use crate::snake::coverage::FaultyKey;
use crate::snake::game::{
    Case, Cell, Ending, Heading, Limits, Second, Side, Turn, Violation, Visits,
};
use crate::snake::generate::rng::Rng;
use crate::snake::generate::scope::{Counts, Scope};

/// The most turns that it takes to reach any cell, if nothing is in the way.
pub(super) const TURNS_TO_REACH_A_CELL: u32 = 3;

/// [`CaseBuilder::finish_with_fewer_turns`] lowers L if more turns than this are unused.
const MAX_UNUSED_TURNS: u32 = 3;

/// A game in progress, whose turns and apples are decided as the snake moves.
///
/// The finished case must list exactly K apples and L turns. The builder never makes a move that
/// would leave too few cells or seconds for the remaining ones, so it can be finished at any time.
pub struct CaseBuilder {
    /// The N, K and L that the finished case will have.
    pub(super) counts: Counts,
    pub(super) limits: Limits,
    /// The path of the head. The snake occupies the most recent cells of this path.
    pub(super) trail: Trail,
    /// The turns made so far.
    pub(super) turns: Vec<Turn>,
    /// For each cell, the last second in which the head was on it.
    visits: Visits,
    heading: Heading,
    apples_eaten: u32,
    /// The number of cells that the head has never entered. An apple can only be added on such a
    /// cell, because on any other cell the snake would already have eaten it.
    unvisited_cells: u64,
}

/// A state to which a [`CaseBuilder`] can be rewound.
#[derive(Clone, Copy)]
pub struct Savepoint {
    second: Second,
    turn_count: usize,
    heading: Heading,
}

/// One part of a route: a straight run, and optionally a turn at its end.
#[derive(Clone, Copy)]
pub struct Leg {
    pub cells: u32,
    pub turn: Option<Side>,
}

impl Leg {
    /// Creates a run of `cells` without a turn.
    pub const fn straight(cells: u32) -> Self {
        Self { cells, turn: None }
    }

    /// Creates a run of `cells` that ends with a turn to `side`.
    pub const fn turning(cells: u32, side: Side) -> Self {
        Self { cells, turn: Some(side) }
    }
}

/// Methods that start a game and query its state.
impl CaseBuilder {
    /// Starts a game in second 0.
    pub fn new(counts: Counts, limits: Limits) -> Self {
        let mut visits = Visits::new(counts.size);
        visits.set(Cell::START, Some(Second::START));
        Self {
            counts,
            limits,
            trail: Trail::at_start(),
            turns: Vec::new(),
            visits,
            heading: Heading::START,
            apples_eaten: 0,
            unvisited_cells: u64::from(counts.size).pow(2) - 1,
        }
    }

    /// Returns the second of the latest move.
    pub fn now(&self) -> Second {
        self.trail.now()
    }

    /// Returns N, the size of the board.
    pub fn size(&self) -> u32 {
        self.counts.size
    }

    pub fn head(&self) -> Cell {
        self.trail.head()
    }

    pub fn heading(&self) -> Heading {
        self.heading
    }

    pub fn apples_eaten(&self) -> u32 {
        self.apples_eaten
    }

    /// Returns the length of the snake.
    pub fn length(&self) -> u32 {
        self.apples_eaten + 1
    }

    /// Returns how many of the case's L turns are still unused.
    pub fn turns_left(&self) -> u32 {
        self.counts.turns - self.turns.len() as u32
    }

    /// Returns the seconds since the last turn, or since the start if there was none.
    pub fn seconds_since_turn(&self) -> u32 {
        self.now().0 - self.turns.last().map_or(0, |turn| turn.at.0)
    }

    /// Returns how many moves the snake must make before it may turn. That is 1 at the start and
    /// just after a turn, because each turn needs a second of its own, and 0 otherwise.
    pub fn moves_until_turn_allowed(&self) -> u32 {
        u32::from(self.seconds_since_turn() == 0)
    }

    /// Returns whether the snake ate in its latest move.
    pub fn just_ate(&self) -> bool {
        self.trail.arrival_at(self.now()) == Arrival::Apple
    }

    /// Returns whether the snake has eaten since its last turn.
    pub fn ate_since_turn(&self) -> bool {
        (0..self.seconds_since_turn()).any(|seconds_ago| {
            self.trail.arrival_at(Second(self.now().0 - seconds_ago)) == Arrival::Apple
        })
    }

    /// Returns the number of cells that the head has never entered.
    pub fn unvisited_cells(&self) -> u64 {
        self.unvisited_cells
    }

    /// Returns whether `cell` is on the board and the head has never entered it.
    pub fn is_unvisited(&self, cell: Cell) -> bool {
        cell.is_on_board(self.counts.size) && self.visits.get(cell).is_none()
    }

    /// Returns the cells of the apples that the snake has eaten, in order.
    pub fn eaten_apples(&self) -> impl Iterator<Item = Cell> {
        self.trail.seconds_of(Arrival::Apple).map(|second| self.trail.cell_at(second))
    }

    /// Returns the number of cells between the head and the wall ahead.
    pub fn room_ahead(&self) -> u32 {
        self.head().cells_to_wall(self.heading, self.counts.size)
    }

    /// Returns what the snake would hit by going straight on, or `None` if that move is safe.
    pub fn obstacle_ahead(&self) -> Option<Ending> {
        self.obstacle_towards(self.heading)
    }

    /// Returns what the snake would hit by moving towards `heading`, or `None` if that is safe.
    fn obstacle_towards(&self, heading: Heading) -> Option<Ending> {
        let cell = self.head().step(heading);
        if !cell.is_on_board(self.counts.size) {
            return Some(Ending::Wall);
        }

        // Find which segment of the snake would be on the cell. The head is segment 1, the cell
        // that it entered one second ago is segment 2, and so on. The tail is segment `length`.
        let segment = self.now().0 - self.visits.get(cell)?.0 + 1;
        if segment <= self.length() { Some(Ending::bite(segment == self.length())) } else { None }
    }

    /// Returns whether the snake must turn now. Each turn needs a second of its own, so the snake
    /// must turn if it has more turns left than there are later seconds up to the limit on X.
    fn must_turn(&self) -> bool {
        self.turns_left() > self.limits.last_turn().saturating_sub(self.now().0)
    }
}

/// Single moves, and undoing them.
impl CaseBuilder {
    /// Moves one cell. Fails if the move would end the game, or if the snake must turn first in
    /// order to fit its remaining turns under the limit on X.
    ///
    /// If `should_eat` is set, the cell is unvisited and apples are left, an apple is placed there.
    /// An apple is also placed, whatever `should_eat` says, once the remaining apples need every
    /// unvisited cell.
    pub fn advance(&mut self, should_eat: bool) -> bool {
        if self.must_turn() || self.obstacle_ahead().is_some() {
            return false;
        }

        let cell = self.head().step(self.heading);
        let earlier_visit = self.visits.get(cell);
        let apples_left = u64::from(self.counts.apples - self.apples_eaten);
        let can_eat = earlier_visit.is_none() && apples_left > 0;
        let ate = can_eat && (should_eat || apples_left == self.unvisited_cells);

        self.unvisited_cells -= u64::from(earlier_visit.is_none());
        self.apples_eaten += u32::from(ate);
        self.trail.push(self.heading, ate, earlier_visit);
        self.visits.set(cell, Some(self.now()));
        true
    }

    /// Turns to `side`. Fails if no turn is left, or the snake has not moved since its last turn.
    pub fn turn(&mut self, side: Side) -> bool {
        if self.turns_left() == 0 || self.seconds_since_turn() == 0 {
            return false;
        }

        self.turns.push(Turn { at: self.now(), side });
        self.heading = self.heading.turned(side);
        true
    }

    /// Returns the current state, for a later call of [`rewind`](Self::rewind).
    pub(super) fn savepoint(&self) -> Savepoint {
        Savepoint { second: self.now(), turn_count: self.turns.len(), heading: self.heading }
    }

    /// Undoes all moves and turns made since `savepoint`.
    pub(super) fn rewind(&mut self, savepoint: Savepoint) {
        while self.now() > savepoint.second {
            let cell = self.head();
            let ate = self.just_ate();
            let earlier_visit = self.trail.pop();

            self.visits.set(cell, earlier_visit);
            self.unvisited_cells += u64::from(earlier_visit.is_none());
            self.apples_eaten -= u32::from(ate);
        }
        self.turns.truncate(savepoint.turn_count);
        self.heading = savepoint.heading;
    }

    /// Calls `manoeuvre` until it succeeds, at most `tries` times, and undoes each failed try.
    /// Returns whether one succeeded.
    pub fn attempt(&mut self, tries: u32, mut manoeuvre: impl FnMut(&mut Self) -> bool) -> bool {
        let start = self.savepoint();
        for _ in 0..tries {
            if manoeuvre(self) {
                return true;
            }
            self.rewind(start);
        }
        false
    }
}

/// Manoeuvres that consist of several moves.
impl CaseBuilder {
    /// Goes straight on for `cells`, and eats only where [`advance`](Self::advance) forces it to.
    pub fn run(&mut self, cells: u32) -> bool {
        for _ in 0..cells {
            if !self.advance(false) {
                return false;
            }
        }
        true
    }

    /// Turns to a random side on which the snake survives the next move. Fails if there is none.
    pub fn turn_safely(&mut self, rng: &mut Rng) -> bool {
        let mut sides = Side::BOTH;
        rng.shuffle(&mut sides);
        self.turn_to_first_safe(&sides)
    }

    /// Turns to the first of `sides` on which the snake survives the next move.
    pub(super) fn turn_to_first_safe(&mut self, sides: &[Side]) -> bool {
        for &side in sides {
            if self.obstacle_towards(self.heading.turned(side)).is_none() {
                return self.turn(side);
            }
        }
        false
    }

    /// Turns until the snake faces `heading`, moving one cell before each turn.
    pub fn face(&mut self, rng: &mut Rng, heading: Heading) -> bool {
        while self.heading != heading {
            if !self.run(1) {
                return false;
            }

            let turned = match self.heading.side_towards(heading) {
                Some(side) => self.turn(side),
                None => self.turn_safely(rng),
            };
            if !turned {
                return false;
            }
        }
        true
    }

    /// Goes straight on until the next move would be fatal, and returns what that move would hit.
    /// The snake turns on the way only where the limit on X forces it to.
    pub fn coast(&mut self, rng: &mut Rng) -> Ending {
        loop {
            if self.must_turn() && !self.turn_safely(rng) {
                self.turn(rng.pick(&Side::BOTH));
            }
            if let Some(ending) = self.obstacle_ahead() {
                return ending;
            }
            self.advance(false);
        }
    }

    /// Follows `route`. Before each move, `should_eat` is given its second and decides whether to
    /// place an apple.
    pub fn drive(&mut self, route: &[Leg], mut should_eat: impl FnMut(Second) -> bool) -> bool {
        for leg in route {
            for _ in 0..leg.cells {
                if !self.advance(should_eat(self.now().next())) {
                    return false;
                }
            }
            if let Some(side) = leg.turn
                && !self.turn(side)
            {
                return false;
            }
        }
        true
    }

    /// Follows `route`, and spreads apples over it at random, so that the snake has eaten
    /// `total_apples` by the end. It eats fewer if the route has too few unvisited cells.
    ///
    /// The last `empty_final_cells` cells of the route are not chosen for apples.
    pub fn drive_and_eat(
        &mut self,
        rng: &mut Rng,
        route: &[Leg],
        total_apples: u32,
        empty_final_cells: u32,
    ) -> bool {
        let start = self.savepoint();
        let apples_wanted = total_apples.saturating_sub(self.apples_eaten);

        // Drive the route once without apples, to learn which of its cells are unvisited.
        if !self.drive(route, |_| false) {
            return false;
        }
        if apples_wanted == 0 {
            return true;
        }
        let first_visits: Vec<Second> = (start.second.0 + 1
            ..=self.now().0.saturating_sub(empty_final_cells))
            .map(Second)
            .filter(|&second| self.trail.arrival_at(second) != Arrival::Revisit)
            .collect();
        self.rewind(start);

        let apple_count = apples_wanted.min(first_visits.len() as u32);
        let picks = rng.distinct(apple_count, first_visits.len() as u64);
        let mut eating_seconds =
            picks.into_iter().map(|pick| first_visits[pick as usize]).peekable();
        self.drive(route, |second| eating_seconds.next_if_eq(&second).is_some())
    }

    /// Drives to `target` in a few straight runs, and enters it. `should_eat` says whether to place
    /// an apple there.
    pub fn drive_to(&mut self, rng: &mut Rng, target: Cell, should_eat: bool) -> bool {
        for _ in 0..=TURNS_TO_REACH_A_CELL {
            let ahead = distance_towards(self.heading, self.head(), target);
            let to_the_right =
                distance_towards(self.heading.turned(Side::Right), self.head(), target);
            if ahead > 0 && to_the_right == 0 {
                return self.run(ahead as u32 - 1) && self.advance(should_eat);
            }

            // If the target is ahead, advance to its row or column. Then turn towards it.
            let cells = (ahead.max(0) as u32).max(self.moves_until_turn_allowed());
            if !self.run(cells) {
                return false;
            }
            let turned = match to_the_right {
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

/// Finishing the case.
impl CaseBuilder {
    /// Lets the snake run on until it dies, and returns the case. The apples and turns that are
    /// still unused go where the snake never reaches them, so they do not change the game.
    pub fn finish(mut self, rng: &mut Rng) -> Result<Case, Violation> {
        self.coast(rng);

        let mut apples: Vec<Cell> =
            self.eaten_apples().chain(self.draw_uneaten_apples(rng)).collect();
        rng.shuffle(&mut apples);
        let unreached_turns = self.draw_unreached_turns(rng);
        self.turns.extend(unreached_turns);

        // Validating a large case takes a lot of memory, so free the path first.
        drop(self.trail);
        drop(self.visits);
        Case::new(self.counts.size, &apples, &self.turns, self.limits)
    }

    /// Finishes the case like [`finish`](Self::finish). If many turns are unused, it first lowers L
    /// as far as `scope` allows, so that the case is not padded with turns that never happen.
    pub fn finish_with_fewer_turns(
        mut self,
        rng: &mut Rng,
        scope: Scope,
    ) -> Result<Case, Violation> {
        if self.turns_left() > MAX_UNUSED_TURNS {
            let turn_count = self.turns.len() as u32 + rng.between(0, 1);
            self.counts.turns = scope.turns.at_least(turn_count).min;
        }
        self.finish(rng)
    }

    /// Chooses random unvisited cells for the remaining apples. It favours cells on which a buggy
    /// solver might wrongly find an apple and eat it.
    fn draw_uneaten_apples(&self, rng: &mut Rng) -> Vec<Cell> {
        let size = self.counts.size;
        let count = self.counts.apples - self.apples_eaten;

        // If less than a quarter of the board would stay unvisited and without an apple, pick from
        // a list of all unvisited cells. The loop below, which guesses cells until it finds free
        // ones, would take too long.
        if self.unvisited_cells - u64::from(count) < u64::from(size).pow(2) / 4 {
            let board = (1..=size).flat_map(|row| (1..=size).map(move |col| Cell { row, col }));
            let unvisited: Vec<Cell> = board.filter(|&cell| self.is_unvisited(cell)).collect();
            let picks = rng.distinct(count, self.unvisited_cells);
            return picks.into_iter().map(|pick| unvisited[pick as usize]).collect();
        }

        let mut used_cells = FxHashSet::default();
        let mut apples = Vec::new();
        while apples.len() < count as usize {
            let second = Second(rng.below(self.now().next().0.into()) as u32);
            let on_path = self.trail.cell_at(second);
            let cell = match rng.below(4) {
                // Next to the path, where a snake that strays by one cell eats it.
                0 => on_path.step(rng.pick(&Heading::CLOCKWISE)),
                // On a cell that a solver confuses with a cell on the path, if it encodes cells in
                // a faulty way such as `10 * row + column`.
                1 | 2 => rng
                    .pick(&FaultyKey::ALL)
                    .colliding_cells(on_path, size)
                    .next()
                    .unwrap_or(on_path),
                _ => Cell { row: rng.between(1, size), col: rng.between(1, size) },
            };
            if self.is_unvisited(cell) && used_cells.insert(cell) {
                apples.push(cell);
            }
        }
        apples
    }

    /// Chooses random seconds for the remaining turns, starting from the *fatal second*, in which
    /// the snake dies. A turn in the fatal second itself is never made, because the snake moves
    /// before it turns.
    fn draw_unreached_turns(&self, rng: &mut Rng) -> Vec<Turn> {
        let count = self.turns_left();
        let fatal_second = self.now().next();
        let seconds_left = self.limits.last_turn().saturating_sub(self.now().0);

        // The turns are either spread up to the limit on X, or are close together just after the
        // end of the game.
        let window = if rng.chance(1, 2) { seconds_left } else { seconds_left.min(2 * count) };
        let mut offsets = rng.distinct(count, window.into());

        // Sometimes move a turn to an edge case: the fatal second, or the limit on X.
        if let Some(first) = offsets.first_mut()
            && rng.chance(1, 4)
        {
            *first = 0;
        }
        if let Some(last) = offsets.last_mut()
            && rng.chance(1, 4)
        {
            *last = u64::from(seconds_left) - 1;
        }

        offsets
            .into_iter()
            .map(|offset| Turn {
                at: Second(fatal_second.0 + offset as u32),
                side: rng.pick(&Side::BOTH),
            })
            .collect()
    }
}

/// Returns how far `to` is from `from` in the direction of `heading`. The distance is negative if
/// `to` is in the opposite direction.
fn distance_towards(heading: Heading, from: Cell, to: Cell) -> i64 {
    let down = i64::from(to.row) - i64::from(from.row);
    let right = i64::from(to.col) - i64::from(from.col);
    match heading {
        Heading::East => right,
        Heading::South => down,
        Heading::West => -right,
        Heading::North => -down,
    }
}
