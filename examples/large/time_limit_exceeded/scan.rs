// Right, and needs no board, but it walks the whole body every second.
use std::collections::{HashMap, HashSet, VecDeque};

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    let mut word = || words.next().unwrap();
    let number = |word: &str| word.parse::<i32>().unwrap();
    let size = number(word());
    let mut apples: HashSet<_> = (0..number(word())).map(|_| (number(word()), number(word()))).collect();
    let turns: HashMap<_, _> = (0..number(word())).map(|_| (number(word()), word())).collect();

    let mut body = VecDeque::from([(1, 1)]);
    let (mut down, mut right) = (0, 1);
    for second in 1.. {
        let head = (body[0].0 + down, body[0].1 + right);
        if head.0.min(head.1) < 1 || head.0.max(head.1) > size || body.contains(&head) {
            return println!("{second}");
        }
        body.push_front(head);
        if !apples.remove(&head) {
            body.pop_back();
        }
        (down, right) = match turns.get(&second) {
            Some(&"D") => (right, -down),
            Some(_) => (-right, down),
            None => (down, right),
        };
    }
}
