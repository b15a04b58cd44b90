//! Diagnosing many solvers from their results on one suite, without running them again.

use rayon::prelude::*;

use super::{Diagnosis, Features, Hypotheses, Observed, Predictions, Sample, in_common};
use crate::files::FileError;
use crate::game::{Second, solve};
use crate::judge::RunResult;
use crate::suite::Suite;

/// A solver's results in suite order, each with the index of its case.
type IndexedRuns = [(usize, RunResult)];

/// Gives None for a solver that fails no case, and for every solver if the cases are of another
/// problem.
pub fn diagnose(
    solvers: &[&IndexedRuns],
    suite: &Suite,
) -> Result<Vec<Option<Diagnosis>>, FileError> {
    let failing = solvers.iter().enumerate().filter_map(|(solver, runs)| {
        let (first, _) = runs.iter().find(|(_, run)| run.verdict.shows_a_bug())?;
        (!suite.is_trusted).then(|| (*first, solver, Hypotheses::default()))
    });
    let mut failing: Vec<_> = failing.collect();
    // First failures go first: a failure rules out most hypotheses, which then need no more games.
    let mut order: Vec<usize> = (0..suite.cases.len()).collect();
    order.sort_by_cached_key(|&case| failing.iter().all(|(first, ..)| *first != case));
    for index in order {
        if failing.iter().all(|(.., it)| it.are_all_cleared()) {
            break;
        }
        let case = suite.case(&suite.cases[index])?;
        let predictions = Predictions::of(&case);
        failing.par_iter_mut().for_each(|(_, solver, hypotheses)| {
            let runs = solvers[*solver];
            if let Ok(found) = runs.binary_search_by_key(&index, |(case, _)| *case)
                && let Some(observed) = Observed::of(&runs[found].1, predictions.answer)
            {
                hypotheses.observe(&predictions, observed);
            }
        });
    }
    let (mut diagnoses, mut described) = (vec![None; solvers.len()], Vec::new());
    for (_, solver, hypotheses) in failing {
        let known = hypotheses.diagnosis();
        if known.is_none() && described.is_empty() {
            described = describe(suite)?;
        }
        diagnoses[solver] = known.or_else(|| Some(unknown(solvers[solver], &described)));
    }
    Ok(diagnoses)
}

/// The answer and the features of each case.
type Described = Vec<(Second, Option<Features>)>;

fn describe(suite: &Suite) -> Result<Described, FileError> {
    let cases = suite.cases.par_iter().map(|case| {
        let case = suite.case(case)?;
        let answer = solve(&case).answer;
        Ok((answer, Features::of(&case, answer)))
    });
    cases.collect()
}

fn unknown(runs: &IndexedRuns, cases: &Described) -> Diagnosis {
    let samples = runs.iter().filter_map(|(case, run)| {
        let (answer, features) = cases[*case];
        let observed = Observed::of(run, answer)?;
        Some(Sample {
            features,
            answer,
            observed,
        })
    });
    let in_common = in_common(&samples.collect::<Vec<_>>());
    Diagnosis::Unknown { in_common }
}
