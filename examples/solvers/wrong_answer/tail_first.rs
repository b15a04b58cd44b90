//! Wrong: the tail leaves before the collision test, so the head survives stepping on it.
use std::collections::{HashMap, HashSet};

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = input.split_whitespace().map(|word| match word {
        "D" => 1,
        "L" => -1,
        number => number.parse::<i32>().unwrap(),
    });
    let mut next = || words.next().unwrap();
    let size = next();
    let mut apples: HashSet<_> = (0..next()).map(|_| (next(), next())).collect();
    let turns: HashMap<_, _> = (0..next()).map(|_| (next(), next())).collect();

    let (mut head, mut step, mut tail) = ((1, 1), (0, 1), 0);
    let mut trail = vec![head];
    for second in 1.. {
        head = (head.0 + step.0, head.1 + step.1);
        let on_board = (1..=size).contains(&head.0) && (1..=size).contains(&head.1);
        if !on_board || trail[tail + 1..].contains(&head) {
            return println!("{second}");
        }
        trail.push(head);
        if !apples.remove(&head) {
            tail += 1;
        }
        if let Some(sign) = turns.get(&second) {
            step = (sign * step.1, -sign * step.0);
        }
    }
}
