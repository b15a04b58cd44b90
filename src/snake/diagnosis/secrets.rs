//! Decides whether a case may be shown to a student. The case must be small, and must reveal little
//! about any secret case of the suite.
//!
//! Cases are compared by what happens in their games. So a case still counts as the same if it
//! lists its apples in another order, or has extra input lines that do not affect the game.

use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_hash::FxHashSet;

use super::probes;
use crate::files::FileError;
use crate::problem::{CaseList, Input, Limits, Secrets};
use crate::snake::game::{AppleIndex, Case, Cell, Second, Trace, Turn, samples, solve};

/// The maximum number of input lines in a case that is shown.
const MAX_LINES: usize = 25;
/// The maximum length of the game in a case that is shown.
const MAX_SECONDS: Second = Second(1000);
/// The number of apples and turns that unrelated small cases often share by chance. Sharing no more
/// than this is not a leak.
const MAX_SHARED_BY_CHANCE: usize = 3;
/// A case leaks a secret case if they share this many consecutive turns with the same time
/// intervals between them.
const TURN_SEQUENCE_LENGTH: usize = 10;
/// How many unrelated small cases are tried in place of a failure that may not be shown.
const UNRELATED_CASES_TO_TRY: usize = 200;

#[derive(Default)]
pub struct SecretCases {
    /// The hashes of the secret games. Games longer than `MAX_SECONDS` are omitted, because a case
    /// that long is never shown.
    games: FxHashSet<u64>,
    /// The hash of every sequence of `TURN_SEQUENCE_LENGTH` consecutive turns in a secret case.
    turn_sequences: FxHashSet<u64>,
    /// The secret cases that are short enough for a shown case to contain more than half of their
    /// lines.
    short_cases: Vec<Case>,
}

impl SecretCases {
    /// Treats every case of the suite as secret, except the problem's public samples.
    pub fn of_suite(cases: &dyn CaseList) -> Result<Self, FileError> {
        let mut secrets = Self::default();
        for index in 0..cases.case_count() {
            secrets.add(Case::of_input(&cases.load(index)?));
        }
        Ok(secrets)
    }

    fn add(&mut self, secret: &Case) {
        if samples().contains(secret) {
            return;
        }
        self.games.extend(game_hash(secret));
        self.turn_sequences.extend(turn_sequence_hashes(secret));
        if secret.lines() <= 2 * MAX_LINES {
            self.short_cases.push(secret.clone());
        }
    }

    fn may_show(&self, case: &Case) -> bool {
        if !is_small(case) {
            return false;
        }
        let leaks_secret = game_hash(case).is_some_and(|game| self.games.contains(&game))
            || turn_sequence_hashes(case).any(|sequence| self.turn_sequences.contains(&sequence))
            || self.short_cases.iter().any(|secret| repeats_most_of(case, secret));
        !leaks_secret || samples().contains(case)
    }
}

impl Secrets for SecretCases {
    fn may_show(&self, input: &Input) -> bool {
        self.may_show(Case::of_input(input))
    }

    /// Returns cases that may be shown in place of the failing case `secret`: the public samples,
    /// and variations of `secret` on larger boards.
    ///
    /// If another failing case can already be `shown`, only shorter cases are returned. Otherwise
    /// some unrelated small cases are added.
    fn substitute_inputs(
        &self,
        secret: &Input,
        shown: Option<&Input>,
        limits: Limits,
    ) -> Vec<Input> {
        let secret = Case::of_input(secret);
        let mut cases = Vec::from(samples());
        if is_small(secret) {
            cases.extend(probes::shifted_variations(secret, limits));
        }
        if let Some(shown) = shown {
            cases.retain(|case| case.lines() < shown.lines());
        } else {
            let random_cases = probes::all().iter().rev().take(UNRELATED_CASES_TO_TRY);
            cases.extend(random_cases.map(|probe| probe.case.clone()));
        }
        cases.retain(|case| case.is_within(limits) && self.may_show(case));
        cases.into_iter().map(Input::new).collect()
    }
}

/// Whether a student could follow the case by hand.
fn is_small(case: &Case) -> bool {
    case.lines() <= MAX_LINES && solve(case).answer <= MAX_SECONDS
}

/// Hashes what happens in the game: the board, the turns that are taken and the apples that are
/// eaten. Returns `None` for a game that is too long to be shown.
fn game_hash(case: &Case) -> Option<u64> {
    let apples = AppleIndex::of(case);
    let game = Trace::up_to(case, &apples, MAX_SECONDS)?;
    let meals: Vec<Cell> =
        game.moves().filter(|(_, step)| step.ate).map(|(_, step)| step.cell).collect();
    Some(hash_of((case.size(), game.turns_taken(), meals)))
}

/// Hashes each sequence of consecutive turns, ignoring the second in which it begins.
fn turn_sequence_hashes(case: &Case) -> impl Iterator<Item = u64> {
    case.turns().windows(TURN_SEQUENCE_LENGTH).map(|sequence| {
        let from_start: [Turn; TURN_SEQUENCE_LENGTH] = std::array::from_fn(|index| Turn {
            at: Second(sequence[index].at.0 - sequence[0].at.0),
            ..sequence[index]
        });
        hash_of(from_start)
    })
}

/// Whether `case` has more than half of the apples and turns of `secret`, and more than chance
/// would explain. The sizes of the boards are ignored.
fn repeats_most_of(case: &Case, secret: &Case) -> bool {
    let apples = case.apples().iter().filter(|apple| secret.apples().contains(apple));
    let turns = case.turns().iter().filter(|turn| secret.turns().contains(turn));
    let shared = apples.count() + turns.count();
    shared > MAX_SHARED_BY_CHANCE && 2 * shared > secret.apples().len() + secret.turns().len()
}

fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::snake::game::read_case;

    fn case(text: &str) -> Case {
        read_case(text.as_bytes(), Limits::BOJ).expect(text)
    }

    fn may_show(shown: &str, secret: &str) -> bool {
        let mut secrets = SecretCases::default();
        secrets.add(&case(secret));
        secrets.may_show(&case(shown))
    }

    /// Returns a case with `count` turns that alternate between right and left, at uneven
    /// intervals. All turns are delayed by `delay` seconds.
    fn zigzag(count: u32, delay: u32) -> String {
        let turn = |index| {
            let side = if index % 2 == 0 { 'D' } else { 'L' };
            format!(" {} {side}", delay + 1 + index + index / 3)
        };
        format!("100 0 {count}{}", (0..count).map(turn).collect::<String>())
    }

    #[test]
    fn a_secret_game_is_hidden_even_if_its_input_differs() {
        let secret = "4 2 1 2 1 3 1 3 D";
        for same in [secret, "4 2 1 3 1 2 1 3 D", "4 3 1 2 4 1 1 3 2 3 D 90 L"] {
            assert!(!may_show(same, secret), "{same}");
        }
        assert!(may_show("5 2 1 2 1 3 1 4 D", secret));
    }

    #[test]
    fn most_of_a_secret_is_not_shown_on_a_smaller_board() {
        let secret = "9 3 1 2 1 3 2 3 3 2 D 3 D 4 L";
        assert!(!may_show("3 2 1 2 1 3 3 2 D 3 D 4 L", secret));
        assert!(may_show("3 1 1 2 2 2 D 3 D", secret));
    }

    #[test]
    fn a_time_shifted_sequence_of_secret_turns_is_hidden() {
        assert!(!may_show(&zigzag(12, 0), &zigzag(60, 7)));
        assert!(may_show(&zigzag(6, 0), &zigzag(60, 7)));
    }

    #[test]
    fn large_cases_are_hidden_and_samples_are_shown() {
        assert!(!may_show(&zigzag(30, 0), "2 0 1 1 L"));
        let sample = samples()[0].to_string();
        assert!(may_show(&sample, &sample));
        assert!(may_show(&sample, &sample.replace("17 D", "18 D")));
    }
}
