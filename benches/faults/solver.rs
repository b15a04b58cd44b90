//! A simple Snake solver in which one bug at a time can be switched on. It shares no code with
//! baem.

use std::collections::VecDeque;

pub struct Case {
    size: i32,
    apples: Vec<(i32, i32)>,
    /// The second of each turn, and its letter: `L` for left or `D` for right.
    turns: Vec<(i32, char)>,
    pub answer: i32,
}

impl Case {
    pub fn read(input: &str, answer: &str) -> Option<Self> {
        let mut words = input.split_whitespace();
        let mut number = || words.next()?.parse::<i32>().ok();
        let size = number()?;
        let apple_count = number()?;
        let apples =
            (0..apple_count).map(|_| Some((number()?, number()?))).collect::<Option<_>>()?;
        let turn_count = number()?;
        let turns = (0..turn_count)
            .map(|_| Some((words.next()?.parse().ok()?, words.next()?.parse().ok()?)))
            .collect::<Option<_>>()?;
        Some(Self { size, apples, turns, answer: answer.trim().parse().ok()? })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bug {
    /// The snake passes over an apple without eating it.
    AppleMissed,
    /// An apple makes the snake grow by two cells.
    AppleFeedsTwice,
    /// An eaten apple is not removed from the board.
    AppleStays,
    /// The tail does not move, so the snake grows without eating.
    TailStays,
    /// The cell that the tail leaves stays marked as occupied.
    TailMarkStays,
    /// The snake ignores a turn.
    TurnSkipped,
    /// The snake turns left instead of right, or right instead of left.
    TurnMirrored,
    /// The snake turns one second late.
    TurnLate,
    /// The cell that the head enters is not marked as occupied.
    HeadUnmarked,
    /// The tail moves before the head, so running into the tail does not end the game.
    TailLeavesFirst,
    /// Running into the body does not end the game.
    SelfCollisionIgnored,
    /// The answer is one second too high.
    EndsOneLate,
}

/// The state of a game that a fault's condition can see. `n`, `k` and `l` are the statement's N, K
/// and L: the size of the board, and the numbers of apples and of turns.
#[derive(Default)]
pub struct Moment {
    pub n: i32,
    pub k: i32,
    pub l: i32,
    pub second: i32,
    pub row: i32,
    pub col: i32,
    /// The number of quarter turns clockwise from east.
    pub heading: i32,
    pub length: i32,
    pub turns_taken: i32,
    /// The seconds since the last turn, or since the start if there was no turn yet.
    pub since_turn: i32,
    /// The seconds since the snake last ate an apple. Before the first apple, it is `second + 1`.
    pub since_meal: i32,
    /// The turn letter (`L` or `D`) scheduled for this second, if any.
    pub letter: Option<char>,
    /// Which apple is on the head's cell, counting from 1 in input order, or 0 if there is none.
    pub apple: i32,
}

/// Whether the solver answers `case` correctly with `bug` enabled whenever `is_active` is true.
pub fn passes(case: &Case, bug: Bug, is_active: &dyn Fn(&Moment) -> bool) -> bool {
    // The grid has a border of one cell on each side, for the walls.
    let width = case.size as usize + 2;
    let index = |row: i32, col: i32| row as usize * width + col as usize;
    let mut is_occupied = vec![false; width * width];
    let mut apples = vec![0u8; width * width];
    for (position, &(row, col)) in (1..).zip(&case.apples) {
        apples[index(row, col)] = position;
    }
    is_occupied[index(1, 1)] = true;
    let mut body = VecDeque::from([index(1, 1)]);
    let mut now = Moment {
        n: case.size,
        k: case.apples.len() as i32,
        l: case.turns.len() as i32,
        row: 1,
        col: 1,
        since_meal: 1,
        ..Moment::default()
    };
    let mut pending_growth = 0;
    // The clockwise quarter turns that `Bug::TurnLate` has put off until the next second.
    let mut delayed_quarter_turns = 0;

    while now.second < case.answer {
        let (down, right) = [(0, 1), (1, 0), (0, -1), (-1, 0)][now.heading as usize];
        now.row += down;
        now.col += right;
        now.second += 1;
        now.since_turn += 1;
        now.since_meal += 1;
        let head = index(now.row, now.col);
        let next_turn = case.turns.get(now.turns_taken as usize);
        now.letter =
            next_turn.filter(|(second, _)| *second == now.second).map(|&(_, letter)| letter);
        now.apple = apples[head].into();
        now.length = body.len() as i32;
        let has_bug = |candidate: Bug| candidate == bug && is_active(&now);

        let on_wall = now.row.min(now.col) < 1 || now.row.max(now.col) > now.n;
        let ignores_self_collision = has_bug(Bug::SelfCollisionIgnored)
            || (body[0] == head && has_bug(Bug::TailLeavesFirst));
        if on_wall || (is_occupied[head] && !ignores_self_collision) {
            return now.second == case.answer && !has_bug(Bug::EndsOneLate);
        }

        let eats = now.apple > 0 && !has_bug(Bug::AppleMissed);
        if eats {
            pending_growth += if has_bug(Bug::AppleFeedsTwice) { 2 } else { 1 };
            if !has_bug(Bug::AppleStays) {
                apples[head] = 0;
            }
        }
        if pending_growth > 0 {
            pending_growth -= 1;
        } else if !has_bug(Bug::TailStays)
            && let Some(tail) = body.pop_front()
        {
            is_occupied[tail] = has_bug(Bug::TailMarkStays);
        }
        is_occupied[head] = !has_bug(Bug::HeadUnmarked);
        body.push_back(head);

        let mut quarter_turns = std::mem::take(&mut delayed_quarter_turns);
        if let Some(letter) = now.letter {
            // `D` is one quarter turn clockwise. `L` is a left turn, which equals three.
            let turn = if (letter == 'D') == has_bug(Bug::TurnMirrored) { 3 } else { 1 };
            if has_bug(Bug::TurnLate) {
                delayed_quarter_turns = turn;
            } else if !has_bug(Bug::TurnSkipped) {
                quarter_turns += turn;
            }
            now.turns_taken += 1;
            now.since_turn = 0;
        }
        now.heading = (now.heading + quarter_turns) % 4;
        if eats {
            now.since_meal = 0;
        }
    }
    false
}
