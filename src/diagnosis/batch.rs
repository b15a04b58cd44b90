//! Diagnosing many solvers from their results on one suite, without running them again.

use std::collections::BTreeSet;
use std::sync::Arc;

use rayon::prelude::*;

use super::{
    Diagnosis, Doubt, Features, Hypotheses, Observed, PlainCause, Predictions, Sample, in_common,
};
use crate::files::FileError;
use crate::game::Second;
use crate::judge::RunResult;
use crate::progress::{Progress, WorkError, advance_in_parallel};
use crate::suite::Suite;

/// A solver's results in suite order, each with the index of its case.
type IndexedRuns = [(usize, Arc<RunResult>)];

/// A solver whose results are being compared with the known mistakes.
struct Examined<'a> {
    solver: usize,
    runs: &'a IndexedRuns,
    /// The case of its shortest failing game. That rules out the most for the least work.
    first: usize,
    hypotheses: Hypotheses,
}

/// Gives None for a solver that fails no case, and for every solver if the cases are of another
/// problem. No solver's diagnosis depends on the others.
pub fn diagnose(
    solvers: &[&IndexedRuns],
    suite: &Suite,
    progress: &dyn Progress,
) -> Result<Vec<Option<Diagnosis>>, FileError> {
    let answers = suite
        .cases
        .iter()
        .map(|case| case.answer.parse().ok().map(Second));
    let answers: Option<Vec<_>> = answers.collect();
    let mut diagnoses = vec![None; solvers.len()];
    let Some(answers) = answers.filter(|_| !suite.is_trusted) else {
        return Ok(diagnoses);
    };
    let mut examined = Vec::new();
    for (solver, &runs) in solvers.iter().enumerate() {
        let failures = || runs.iter().filter(|(_, run)| run.verdict.shows_a_bug());
        let Some((first, _)) = failures().min_by_key(|(case, _)| answers[*case]) else {
            continue;
        };
        let samples = samples_of(runs, &answers, &[]);
        let plain = failures().next().and_then(|(_, run)| PlainCause::of(run));
        diagnoses[solver] = plain
            .map(Diagnosis::Plain)
            .or(Diagnosis::if_constant(&samples));
        if diagnoses[solver].is_none() {
            diagnoses[solver] = Some(Diagnosis::Undecided(Doubt::Interrupted));
            let (first, hypotheses) = (*first, Hypotheses::that_may_fit(&samples));
            examined.push(Examined {
                solver,
                runs,
                first,
                hypotheses,
            });
        }
    }
    match compare(&mut examined, suite, &answers, progress) {
        Ok(found) => {
            (examined.iter().zip(found)).for_each(|(it, one)| diagnoses[it.solver] = Some(one))
        }
        Err(WorkError::Interrupted) => {}
        Err(WorkError::File(error)) => return Err(error),
    }
    Ok(diagnoses)
}

fn compare(
    examined: &mut [Examined],
    suite: &Suite,
    answers: &[Second],
    progress: &dyn Progress,
) -> Result<Vec<Diagnosis>, WorkError> {
    let firsts: BTreeSet<_> = examined.iter().map(|it| it.first).collect();
    let mut by_length: Vec<_> = (0..answers.len()).collect();
    by_length.sort_by_key(|&case| answers[case]);
    let order = (firsts.into_iter().map(|it| (it, true)))
        .chain(by_length.into_iter().map(|it| (it, false)));
    for (index, is_first) in order {
        progress.check_interrupt()?;
        let due = examined.iter_mut().filter_map(|it| {
            let is_due = (it.first == index) == is_first && it.hypotheses.are_open();
            let found = it
                .runs
                .binary_search_by_key(&index, |(case, _)| *case)
                .ok()
                .filter(|_| is_due)?;
            Some((
                &mut it.hypotheses,
                Observed::of(&it.runs[found].1, answers[index])?,
            ))
        });
        let due: Vec<_> = due.collect();
        if !due.is_empty() {
            let case = suite.case(&suite.cases[index])?;
            let predictions = Predictions::with_answer(&case, answers[index]);
            due.into_par_iter()
                .for_each(|(it, observed)| it.observe(&predictions, observed, progress));
        }
    }
    progress.check_interrupt()?;
    let mut features = Vec::new();
    if examined
        .iter()
        .any(|it| it.hypotheses.diagnosis().is_none())
    {
        features = describe(suite, answers, progress)?;
    }
    let diagnoses = examined.iter().map(|it| {
        it.hypotheses
            .diagnosis()
            .unwrap_or_else(|| Diagnosis::Unknown {
                in_common: in_common(&samples_of(it.runs, answers, &features)),
            })
    });
    Ok(diagnoses.collect())
}

fn describe(
    suite: &Suite,
    answers: &[Second],
    progress: &dyn Progress,
) -> Result<Vec<Option<Features>>, WorkError> {
    let cases: Vec<_> = suite.cases.iter().zip(answers).collect();
    let features = advance_in_parallel(&cases, progress, |&(case, &answer)| {
        let parsed = Features::can_trace(answer)
            .then(|| suite.case(case))
            .transpose()?;
        Ok(parsed.and_then(|case| Features::of(&case, answer)))
    })?;
    Ok(features.into_iter().collect::<Result<_, FileError>>()?)
}

/// `features` is by case, or empty.
fn samples_of(
    runs: &IndexedRuns,
    answers: &[Second],
    features: &[Option<Features>],
) -> Vec<Sample> {
    let samples = runs.iter().filter_map(|(case, run)| {
        Some(Sample {
            features: features.get(*case).copied().flatten(),
            answer: answers[*case],
            observed: Observed::of(run, answers[*case])?,
        })
    });
    samples.collect()
}
