//! Two plain solvers for cargo-mutants to break, with a suite as their only test.
//! `CASES` names the suite, by its absolute path.

use std::collections::VecDeque;

const LAST_SECOND: usize = 10_000;

struct Input {
    size: i32,
    apples: Vec<(i32, i32)>,
    turns: Vec<(usize, char)>,
}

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

/// Solves a case by remembering when each cell was last visited, going from one turn to the next.
pub fn by_visits(text: &str) -> Option<usize> {
    let mut input = read(text)?;
    let width = input.size + 2;
    let mut visits = vec![None; (width * width) as usize];
    visits[(width + 1) as usize] = Some(0);

    let mut head = (1, 1);
    let mut step = (0, 1);
    let mut second = 0;
    let mut length = 1;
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
