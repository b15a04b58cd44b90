//! Guesses which known mistakes a solver has, when no model explains all of its results. A *model*
//! is a simulated solver with known mistakes. Each mistake is a *part* of the model, and may apply
//! only under a *condition*, such as "after the last turn".
//!
//! A solver may have a known mistake as well as an unknown one, or make a known mistake under a
//! condition that no model has. The known mistake then still predicts the result on the
//! counterexample (the failing case in the report), and many of the other failures. Such a guess is
//! only a place to start looking, so reports must mark it as unconfirmed.

use std::cmp::Reverse;

use super::predictions::WorkBudget;
use super::results::{Observation, Results};
use crate::snake::game::Second;
use crate::snake::mistakes::{Model, conditional_parts, unconditional_parts};

const MAX_GUESSES: usize = 2;
/// The number of game seconds that may be simulated to find the models that predict the
/// counterexample. Ranking them gets the same amount again.
const BUDGET: WorkBudget = WorkBudget(4_000_000);
/// Guesses are ranked on the solver's earliest results whose games are at most this long.
const MAX_RANKING_SECONDS: Second = Second(200);
const MAX_RANKING_RESULTS: usize = 300;
/// A guess that predicts only one failure is likely to do so by chance.
const MIN_PREDICTED_FAILURES: usize = 2;
/// In a guess's score, one predicted failure makes up for this many passes that contradict the
/// guess. Such passes are tolerated because the solver may make the mistake in only some games.
const PASSES_PER_FAILURE: usize = 2;
/// There are many conditions to choose from, so one of them nearly always improves the fit by
/// chance. To offset that, a condition lowers a guess's score as much as this many contradicting
/// passes do.
const CONDITION_PENALTY: usize = 6;

/// A model that predicts the counterexample, and how well it fits the solver's other results.
struct Guess {
    model: Model,
    /// The number of the solver's failures that the model predicts exactly.
    predicted_failures: usize,
    /// The number of cases that the solver passes although the model fails them.
    contradicting_passes: usize,
}

/// Returns a few models of one part that give the solver's wrong result on `counterexample`. Each
/// has a different mistake, and the one that best fits the solver's `results` comes first.
pub fn guess_mistakes(counterexample: &Observation, results: &Results) -> Vec<Model> {
    if !results.solver_simulates_game() {
        return Vec::new();
    }
    let ranking_results: Vec<&Observation> = results
        .kept
        .iter()
        .filter(|result| result.predictions.answer <= MAX_RANKING_SECONDS)
        .take(MAX_RANKING_RESULTS)
        .collect();

    let mut budget = BUDGET;
    let mut guesses: Vec<Guess> = models_predicting(counterexample)
        .into_iter()
        .map_while(|model| Guess::evaluate(model, &ranking_results, &mut budget))
        .filter(Guess::is_plausible)
        .collect();
    // One crash or empty output looks like any other, so predicting it is weak evidence. Such a
    // guess is kept only if no pass contradicts it.
    if counterexample.observed.printed().is_none() {
        guesses.retain(|guess| guess.contradicting_passes == 0);
    }
    guesses.sort_by_cached_key(|guess| (Reverse(guess.score()), guess.model.complexity()));

    // Drop a guess that predicts fewer than half as many failures as the best guess. It would only
    // distract the reader.
    let best_predicted = guesses.first().map_or(0, |best| best.predicted_failures);
    guesses.retain(|guess| 2 * guess.predicted_failures >= best_predicted);

    let mut models: Vec<Model> = Vec::new();
    for guess in guesses {
        if models.iter().all(|&model| !model.shares_a_mistake_with(guess.model)) {
            models.push(guess.model);
        }
    }
    models.truncate(MAX_GUESSES);
    models
}

/// Returns the models of one part that are certain to give `result`. Those without a condition come
/// first.
fn models_predicting(result: &Observation) -> Vec<Model> {
    let mut budget = BUDGET;
    let mut models = Vec::new();
    for part in unconditional_parts().iter().copied().chain(conditional_parts()) {
        let Some(run) = budget.play(&result.predictions, part.into()) else {
            break;
        };
        if !run.lost_tail && result.observed.matches(run.predicted) {
            models.push(part.into());
        }
    }
    models
}

impl Guess {
    /// Compares `model` with `results`. Returns `None` if the budget runs out.
    fn evaluate(model: Model, results: &[&Observation], budget: &mut WorkBudget) -> Option<Self> {
        let mut guess = Self { model, predicted_failures: 0, contradicting_passes: 0 };
        for result in results {
            let run = budget.play(&result.predictions, model)?;
            let is_predicted = result.observed.matches(run.predicted);
            if result.is_failure() {
                guess.predicted_failures += usize::from(is_predicted);
            } else {
                guess.contradicting_passes += usize::from(!is_predicted);
            }
        }
        Some(guess)
    }

    fn is_plausible(&self) -> bool {
        self.predicted_failures >= MIN_PREDICTED_FAILURES && self.score() >= 0
    }

    /// Returns the evidence for the guess minus the evidence against it.
    fn score(&self) -> i64 {
        let support = PASSES_PER_FAILURE * self.predicted_failures;
        let penalty = self.contradicting_passes + CONDITION_PENALTY * self.model.size().conditions;
        support as i64 - penalty as i64
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::snake::diagnosis::{Observed, Predictions};
    use crate::snake::game::{Limits, read_case};
    use crate::snake::mistakes::Predicted;

    /// In these games the snake outlives its last turn, and hits three different walls.
    const FAILED_CASES: [&str; 3] = ["5 0 1 2 D", "5 0 1 2 L", "5 0 2 1 D 2 L"];

    fn result_on(text: &str, output_for: fn(u32) -> Predicted) -> Observation {
        let predictions = Predictions::of(read_case(text.as_bytes(), Limits::BOJ).unwrap());
        let observed = Observed::Modelled(output_for(predictions.answer.0));
        Observation { predictions: predictions.into(), observed }
    }

    /// Returns whether `mistake` is guessed for a solver that passes `passed_cases`, and fails
    /// `FAILED_CASES` by giving the output `wrong_output(right_answer)`.
    fn is_guessed(
        mistake: &str,
        wrong_output: fn(u32) -> Predicted,
        passed_cases: &[&str],
    ) -> bool {
        let mut results = Results::default();
        for text in FAILED_CASES {
            results.add(&result_on(text, wrong_output));
        }
        for text in passed_cases {
            results.add(&result_on(text, Predicted::Prints));
        }
        let guesses = guess_mistakes(&results.kept[0], &results);
        guesses.iter().any(|guess| guess.short_name().to_string() == mistake)
    }

    #[test]
    fn a_mistake_that_many_passes_contradict_is_not_guessed() {
        let one_short = |answer| Predicted::Prints(answer - 1);
        assert!(is_guessed("one-short", one_short, &["4 0 1 1 D"; 2]));
        assert!(!is_guessed("one-short", one_short, &["4 0 1 1 D"; 7]));
    }

    #[test]
    fn one_contradicting_pass_rules_out_a_guess_for_a_crash() {
        let crash = |_| Predicted::Crashes;
        assert!(is_guessed("turns-overrun", crash, &["5 0 1 9 D", "3 0 1 7 L"]));
        assert!(!is_guessed("turns-overrun", crash, &["5 0 1 9 D", "4 0 1 1 D"]));
    }
}
