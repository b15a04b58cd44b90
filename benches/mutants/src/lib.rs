//! Two simple Snake solvers for cargo-mutants to mutate. Their only test runs them on a suite of
//! cases, so the share of caught mutants measures how strong that suite is.
//!
//! Set the environment variable `CASES` to the absolute path of the suite.

use std::collections::VecDeque;

/// The latest second at which the problem statement allows a turn.
const LAST_SECOND: usize = 10_000;

struct Input {
    size: i32,
    apples: Vec<(i32, i32)>,
    /// The second of each turn, and its letter: `L` for left or `D` for right.
    turns: Vec<(usize, char)>,
}

/// Parses a case: the board size, the number of apples, a row and a column for each apple, the
/// number of turns, and a second and a letter for each turn.
fn read(text: &str) -> Option<Input> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let number = |position: usize| words[position].parse::<i32>().ok();
    let apples = number(1)? as usize;
    let apple = |position: usize| Some((number(2 + 2 * position)?, number(3 + 2 * position)?));
    let turns = words[3 + 2 * apples..].chunks(2);
    let turns = turns.map(|turn| Some((turn[0].parse().ok()?, turn[1].parse().ok()?)));
    Some(Input {
        size: number(0)?,
        apples: (0..apples).map(apple).collect::<Option<_>>()?,
        turns: turns.collect::<Option<_>>()?,
    })
}

/// Solves a case with a board and a queue of the body's cells.
pub fn by_queue(text: &str) -> Option<usize> {
    #[derive(Clone, Copy, PartialEq)]
    enum CellContent {
        Nothing,
        Apple,
        Body,
    }
    let input = read(text)?;
    let index = |row: i32, col: i32| ((row - 1) * input.size + col - 1) as usize;
    let mut board = vec![CellContent::Nothing; (input.size * input.size) as usize];
    for &(row, col) in &input.apples {
        board[index(row, col)] = CellContent::Apple;
    }

    let mut row = 1;
    let mut col = 1;
    // The number of quarter turns clockwise from east.
    let mut heading = 0;
    let mut next_turn = 0;
    let mut body = VecDeque::from([index(row, col)]);
    board[index(row, col)] = CellContent::Body;
    for second in 1..=LAST_SECOND {
        match heading {
            0 => col += 1,
            1 => row += 1,
            2 => col -= 1,
            _ => row -= 1,
        }
        let is_outside = row < 1 || col < 1 || row > input.size || col > input.size;
        if is_outside || board[index(row, col)] == CellContent::Body {
            return Some(second);
        }
        if board[index(row, col)] != CellContent::Apple {
            board[body.pop_front()?] = CellContent::Nothing;
        }
        board[index(row, col)] = CellContent::Body;
        body.push_back(index(row, col));
        if next_turn < input.turns.len() && input.turns[next_turn].0 == second {
            heading = match input.turns[next_turn].1 {
                'D' => (heading + 1) % 4,
                _ => (heading + 3) % 4,
            };
            next_turn += 1;
        }
    }
    None
}

/// Solves a case without storing the body. It records when the head last visited each cell: a cell
/// is still part of the body if that was at most `length` seconds ago.
pub fn by_visits(text: &str) -> Option<usize> {
    let mut input = read(text)?;
    // The grid has a border of one cell on each side, for the walls.
    let width = input.size + 2;
    let mut visits = vec![None; (width * width) as usize];
    // The head is on row 1, column 1 at second 0.
    visits[(width + 1) as usize] = Some(0);

    let mut head = (1, 1);
    let mut step = (0, 1);
    let mut second = 0;
    let mut length = 1;
    // Add a dummy turn, so that the loop keeps moving the snake after the last real turn.
    input.turns.push((LAST_SECOND + 1, 'D'));
    for (turn_second, letter) in input.turns {
        while second < turn_second {
            second += 1;
            head = (head.0 + step.0, head.1 + step.1);
            let visit = &mut visits[(head.0 * width + head.1) as usize];
            let on_wall = head.0 == 0 || head.1 == 0 || head.0.max(head.1) == width - 1;
            if on_wall || visit.is_some_and(|visited_at| second - visited_at <= length) {
                return Some(second);
            }
            if visit.is_none() && input.apples.contains(&head) {
                length += 1;
            }
            *visit = Some(second);
        }
        step = if letter == 'L' { (-step.1, step.0) } else { (step.1, -step.0) };
    }
    None
}

#[test]
fn both_pass_the_suite() {
    let suite = std::env::var("CASES").expect("CASES names a suite");
    let mut passed = 0;
    for entry in std::fs::read_dir(suite).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "in") {
            let input = std::fs::read_to_string(&path).unwrap();
            let answer = std::fs::read_to_string(path.with_extension("ans")).unwrap();
            let answer = Some(answer.trim().parse().unwrap());
            assert_eq!([by_queue(&input), by_visits(&input)], [answer; 2]);
            passed += 1;
        }
    }
    assert!(passed > 0);
}
