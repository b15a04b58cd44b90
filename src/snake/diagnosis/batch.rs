//! Compares the results of many solvers on one suite with the *models*, which are simulated solvers
//! with known mistakes. Loading a case and simulating the models on it is shared between the
//! solvers.

use std::collections::BTreeSet;
use std::sync::Arc;

use rayon::prelude::*;

use super::{
    CandidateModels, Features, GameExplainer, GameFinding, Observed, Predictions, RunSummary,
};
use crate::diagnosis::{FailingRuns, PlainCause};
use crate::files::FileError;
use crate::problem::{CaseList, Explainers, IndexedRuns};
use crate::progress::{Progress, WorkError};
use crate::snake::game::{Case, Second};

/// The state of the comparison, for all solvers.
struct SuiteComparison<'a> {
    suite: &'a dyn CaseList,
    /// The right answer of each case.
    answers: Vec<Second>,
    /// The features of each case, such as its board size. They are used to find what a solver's
    /// failures have in common. The list is empty if no solver needs them.
    features: Vec<Option<Features>>,
    /// One entry per solver, which is `None` if the solver fails no case.
    solvers: Vec<Option<FailingSolver<'a>>>,
}

struct FailingSolver<'a> {
    runs: FailingRuns<'a>,
    /// The index of the failing case with the shortest game. It is compared first, because it rules
    /// out the most models for the least work. `None` if the failures are explained without a
    /// model, as when the solver always prints the same number.
    shortest_failing_case: Option<usize>,
    candidates: CandidateModels,
}

/// Compares each solver's results with the models, and returns a function that creates each
/// solver's `Explainer` from the outcome. If the comparison is interrupted, the explainers are
/// marked as incomplete. Returns `None` if an expected answer is not a number, which can happen if
/// the suite was read from a damaged results file.
pub fn explain_suite<'a>(
    solvers: &[&'a IndexedRuns],
    suite: &'a dyn CaseList,
    progress: &dyn Progress,
) -> Result<Option<Explainers<'a>>, FileError> {
    let answers: Option<Vec<Second>> = (0..suite.case_count())
        .map(|index| suite.shown_answer(index).parse().ok().map(Second))
        .collect();
    let Some(answers) = answers else {
        return Ok(None);
    };
    let solvers = solvers.iter().map(|runs| FailingSolver::new(runs, &answers)).collect();
    let mut comparison = SuiteComparison { suite, answers, features: Vec::new(), solvers };
    let is_interrupted = match comparison.compare_with_models(progress) {
        Ok(()) => false,
        Err(WorkError::Interrupted) => true,
        Err(WorkError::File(error)) => return Err(error),
    };

    Ok(Some(Box::new(move |index| {
        let mut explainer = GameExplainer::new(suite.limits());
        explainer.is_incomplete = is_interrupted;
        if let Some(solver) = &comparison.solvers[index] {
            explainer.candidates = solver.candidates.clone();
            explainer.samples = solver.samples(&comparison.answers, &comparison.features);
        }
        Box::new(explainer)
    })))
}

impl SuiteComparison<'_> {
    /// Rules out the models that contradict each solver's results, and searches for more complex
    /// models where none is left. Then computes the features of the cases.
    fn compare_with_models(&mut self, progress: &dyn Progress) -> Result<(), WorkError> {
        let suite = self.suite;
        let answers = &self.answers;
        let solvers = self.solvers.iter_mut().flatten();
        let mut solvers: Vec<_> =
            solvers.filter(|solver| solver.shortest_failing_case.is_some()).collect();
        if solvers.is_empty() {
            return Ok(());
        }
        check_candidates(
            solvers.iter_mut().map(|solver| &mut **solver).collect(),
            suite,
            answers,
            progress,
        )?;

        // A solver may have too many results to keep in memory. The search for more complex models
        // then sees only a subset, so the models that it finds must be checked against all results.
        let searched_partially = solvers.par_iter_mut().filter_map(|solver| {
            solver.candidates = solver.candidates.search_partial_results(progress)?;
            Some(&mut **solver)
        });
        check_candidates(searched_partially.collect(), suite, answers, progress)?;
        solvers
            .par_iter_mut()
            .with_max_len(1)
            .for_each(|solver| solver.candidates.search(progress));

        let features = answers.par_iter().enumerate().map(|(index, &answer)| {
            progress.check_interrupt()?;
            if !Features::can_trace(answer) {
                return Ok(None);
            }
            Ok(Features::of(Case::of_input(&suite.load(index)?), answer))
        });
        self.features = features.collect::<Result<_, WorkError>>()?;
        progress.check_interrupt()
    }
}

impl<'a> FailingSolver<'a> {
    /// Returns `None` if the solver fails no case.
    fn new(runs: &'a IndexedRuns, answers: &[Second]) -> Option<Self> {
        let runs = FailingRuns::of(runs)?;
        let (_, first) = runs.first;
        let mut solver = Self {
            runs,
            shortest_failing_case: None,
            candidates: CandidateModels::of(std::iter::empty()),
        };
        let samples = solver.samples(answers, &[]);
        if PlainCause::blocking(first).is_none() && GameFinding::if_constant(&samples).is_none() {
            let wrong = runs.real_failures().map(|(case, _)| case);
            solver.shortest_failing_case = wrong.min_by_key(|&case| answers[case]);
        }
        if solver.shortest_failing_case.is_some() {
            solver.candidates = CandidateModels::worth_trying_for(&samples);
        }
        Some(solver)
    }

    /// Returns what the solver did on `case`, or `None` if it has no run there that is usable as
    /// evidence.
    fn observed_on(&self, case: usize, answer: Second) -> Option<Observed> {
        Observed::of(self.runs.informative_run_on(case)?, answer)
    }

    /// Returns a summary of each of the solver's runs that is usable as evidence.
    fn samples(&self, answers: &[Second], features: &[Option<Features>]) -> Vec<RunSummary> {
        self.runs
            .informative_runs()
            .filter_map(|(case, run)| {
                RunSummary::of(run, answers[case], features.get(case).copied().flatten())
            })
            .collect()
    }
}

/// Checks each solver's candidate models against all its results. Its shortest failing game comes
/// first, and the other cases follow in order of game length.
fn check_candidates(
    mut solvers: Vec<&mut FailingSolver>,
    suite: &dyn CaseList,
    answers: &[Second],
    progress: &dyn Progress,
) -> Result<(), WorkError> {
    let shortest_failing_cases: BTreeSet<_> =
        solvers.iter().filter_map(|solver| solver.shortest_failing_case).collect();
    let mut by_length: Vec<_> = (0..answers.len()).collect();
    by_length.sort_by_key(|&case| answers[case]);
    // In the first round, each solver is checked only on its own shortest failing case. In the
    // second round, it is checked on all the other cases.
    let first_round = shortest_failing_cases.into_iter().map(|case| (case, true));
    let second_round = by_length.into_iter().map(|case| (case, false));

    for (index, is_first_round) in first_round.chain(second_round) {
        progress.check_interrupt()?;
        let to_update: Vec<_> = solvers
            .iter_mut()
            .filter(|solver| (solver.shortest_failing_case == Some(index)) == is_first_round)
            .filter(|solver| solver.candidates.can_use_results())
            .filter_map(|solver| {
                let observed = solver.observed_on(index, answers[index])?;
                Some((&mut solver.candidates, observed))
            })
            .collect();
        if to_update.is_empty() {
            continue;
        }
        let case = Case::from_input(suite.load(index)?);
        let predictions = Arc::new(Predictions::with_answer(case, answers[index]));
        to_update.into_par_iter().for_each(|(candidates, observed)| {
            candidates.observe(&predictions, observed, progress);
        });
    }
    progress.check_interrupt()
}
