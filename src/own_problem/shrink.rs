//! Shrinking a failing input whose format baem does not know. First the generators are tried at
//! smaller sizes. Then lines and numbers are deleted, if the problem has a validator to check that
//! the result is still a valid input.
//!
//! The *predicate* runs the solver and reports whether it fails on an input. It has a limited
//! budget of runs.

use std::collections::HashSet;

use super::draws::shrinking_seeds;
use super::edits::Words;
use super::input::{InputSource, TextInput};
use super::programs::CasePrograms;
use crate::problem::{Attempt, Input, Predicate};

const DRAWS_PER_SIZE: u64 = 25;
/// At most this many edits are validated. This limit is needed because the budget of the predicate
/// counts only the solver's runs, and most edits never reach the solver.
const MAX_EDITS_CHECKED: usize = 5000;

/// Generates and validates the inputs that shrinking tries.
pub trait CaseMaker: Send + Sync {
    /// Returns the generated inputs for these seeds. There are none without a generator.
    fn draw_all(&self, seeds: &[u64]) -> Vec<Input>;

    /// Tells whether edited inputs can be validated.
    fn can_validate(&self) -> bool;

    /// Tells whether an edited input is valid for the problem.
    fn is_valid_input(&self, input: &[u8]) -> bool;
}

impl CaseMaker for CasePrograms {
    fn draw_all(&self, seeds: &[u64]) -> Vec<Input> {
        if self.families.is_empty() {
            return Vec::new();
        }
        let drawn = seeds.iter().map_while(|&seed| self.draw(None, seed).ok());
        drawn.map(|case| case.input).collect()
    }

    fn can_validate(&self) -> bool {
        self.has_validator()
    }

    /// A validator may let an odd input through, so the solution must also run on the input without
    /// an error.
    fn is_valid_input(&self, input: &[u8]) -> bool {
        self.rejection_of(input) == Ok(None) && self.answer(input).is_ok()
    }
}

/// Passes smaller and smaller inputs to `predicate`, and returns the smallest that failed.
pub fn shrink(start: &Input, maker: &dyn CaseMaker, predicate: &mut dyn Predicate) -> Input {
    let drawn = smaller_draw(start, maker, predicate).unwrap_or_else(|| start.clone());
    if maker.can_validate() { cut_down(drawn, maker, predicate) } else { drawn }
}

/// Returns a generated input that fails and is smaller than `start`, from the smallest size that
/// has one.
fn smaller_draw(
    start: &Input,
    maker: &dyn CaseMaker,
    predicate: &mut dyn Predicate,
) -> Option<Input> {
    let start_size = start.size();
    for seeds in shrinking_seeds(DRAWS_PER_SIZE) {
        if predicate.is_out_of_budget() {
            return None;
        }
        let mut inputs = maker.draw_all(&seeds);
        inputs.retain(|input| input.size() < start_size);
        if inputs.is_empty() {
            return None;
        }

        let mut seen = HashSet::new();
        inputs.retain(|input| predicate.may_fail(input) && seen.insert(input.digest()));
        inputs.sort_by_cached_key(|input| input.size());
        if let Attempt::Failed(index) = predicate.first_failing(&inputs) {
            return Some(inputs.swap_remove(index));
        }
    }
    None
}

/// Keeps applying edits that give a smaller valid input on which the solver still fails, and
/// returns the last such input.
fn cut_down(mut smallest: Input, maker: &dyn CaseMaker, predicate: &mut dyn Predicate) -> Input {
    let source = InputSource::of(&smallest).after_edit();
    let mut checked = HashSet::new();
    let mut first_edit = 0;

    while let Ok(text) = String::from_utf8(smallest.to_bytes()) {
        let size = smallest.size();
        let words = Words::of(&text);
        let edits = words.edits();
        let mut smaller = None;
        // Go on from the edit that last worked, since the edits before it have just been tried.
        for index in (first_edit..edits.len()).chain(0..first_edit.min(edits.len())) {
            if predicate.is_out_of_budget() || checked.len() >= MAX_EDITS_CHECKED {
                break;
            }
            let bytes = words.edited(&edits[index]).into_bytes();
            let input = Input::new(TextInput { bytes, source });
            let is_worth_a_run = input.size() < size
                && predicate.may_fail(&input)
                && checked.insert(input.digest())
                && maker.is_valid_input(&input.to_bytes());
            if is_worth_a_run
                && let Attempt::Failed(_) = predicate.first_failing(std::slice::from_ref(&input))
            {
                smaller = Some(input);
                first_edit = index;
                break;
            }
        }
        match smaller {
            Some(input) => smallest = input,
            None => break,
        }
    }
    smallest
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::own_problem::draws::size_for_seed;

    /// A problem whose input is a count, and a line with that many numbers. It has no validator.
    pub struct Lists;

    impl CaseMaker for Lists {
        fn draw_all(&self, seeds: &[u64]) -> Vec<Input> {
            let draw = |&seed: &u64| {
                let size = size_for_seed(seed);
                let numbers: Vec<_> =
                    (1..=size).map(|place| (seed / 100 * place % 10).to_string()).collect();
                let bytes = format!("{size}\n{}\n", numbers.join(" ")).into_bytes();
                Input::new(TextInput { bytes, source: InputSource::Drawn { generator: 0, seed } })
            };
            seeds.iter().map(draw).collect()
        }

        fn can_validate(&self) -> bool {
            false
        }

        fn is_valid_input(&self, _: &[u8]) -> bool {
            panic!("an input was edited without a validator");
        }
    }

    type Check = fn(&[Vec<&str>]) -> bool;

    fn passes_check(check: Check, input: &[u8]) -> bool {
        let lines = str::from_utf8(input).unwrap().lines();
        check(&lines.map(|line| line.split_whitespace().collect()).collect::<Vec<_>>())
    }

    /// A problem with this validator, and without a generator.
    struct Validated(Check);

    impl CaseMaker for Validated {
        fn draw_all(&self, _: &[u64]) -> Vec<Input> {
            Vec::new()
        }

        fn can_validate(&self) -> bool {
            true
        }

        fn is_valid_input(&self, input: &[u8]) -> bool {
            passes_check(self.0, input)
        }
    }

    struct FailsIf(Check);

    impl Predicate for FailsIf {
        fn may_fail(&self, _: &Input) -> bool {
            true
        }

        fn first_failing(&mut self, inputs: &[Input]) -> Attempt {
            let index = inputs.iter().position(|input| passes_check(self.0, &input.to_bytes()));
            index.map_or(Attempt::NoneFailed, Attempt::Failed)
        }

        fn is_out_of_budget(&self) -> bool {
            false
        }
    }

    fn shrunk(text: &str, maker: &dyn CaseMaker, fails: Check) -> String {
        shrink(&Input::new(Vec::from(text)), maker, &mut FailsIf(fails)).to_text()
    }

    fn is_count(word: Option<&&str>, count: usize) -> bool {
        count > 0 && word == Some(&count.to_string().as_str())
    }

    #[test]
    fn without_a_validator_only_smaller_sizes_are_tried() {
        let start = format!("50\n{}\n", "1 ".repeat(50));
        assert_eq!(shrunk(&start, &Lists, |lines| lines[1].len() >= 3), "3\n0 0 0\n");
        assert_eq!(shrunk(&start, &Lists, |lines| lines[1].len() == 50), start);
    }

    #[test]
    fn numbers_are_deleted_along_with_their_count() {
        let list =
            Validated(|lines| lines.len() == 2 && is_count(lines[0].first(), lines[1].len()));
        let numbers: Vec<_> = (-5..2000).map(|number| number.to_string()).collect();
        let start = format!("2005\n{}\n", numbers.join(" "));
        let has_large = |lines: &[Vec<&str>]| lines[1].iter().any(|word| word.len() > 3);
        assert_eq!(shrunk(&start, &list, has_large), "1\n1000\n");
    }

    #[test]
    fn lines_are_deleted_along_with_their_count() {
        let graph = Validated(|lines| {
            lines.len() > 1
                && lines.iter().all(|line| line.len() == 2)
                && is_count(lines[0].get(1), lines.len() - 1)
        });
        let has_loop = |lines: &[Vec<&str>]| lines[1..].iter().any(|edge| edge == &["3", "3"]);
        assert_eq!(shrunk("9 4\n1 2\n2 7\n3 3\n4 5\n", &graph, has_loop), "0 1\n3 3\n");
    }

    #[test]
    fn a_grid_loses_rows_and_columns() {
        let grid = Validated(|lines| {
            lines.len() > 1
                && is_count(lines[0].first(), lines.len() - 1)
                && lines[1..].iter().all(|row| is_count(lines[0].get(1), row.concat().len()))
        });
        let has_wall = |lines: &[Vec<&str>]| lines.iter().any(|row| row.concat().contains('#'));
        assert_eq!(shrunk("3 4\n....\n..#.\n....\n", &grid, has_wall), "1 1\n#\n");
        assert_eq!(shrunk("2 3\n. . .\n. # .\n", &grid, has_wall), "1 1\n#\n");
    }
}
