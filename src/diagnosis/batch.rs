//! Diagnosing many solvers from their results on one suite.

use std::collections::BTreeSet;
use std::sync::Arc;

use rayon::prelude::*;

use super::{Diagnosis, Doubt, Features, Hypotheses, Observed, PlainCause, Predictions, Sample};
use crate::files::FileError;
use crate::game::Second;
use crate::judge::RunResult;
use crate::progress::{Progress, WorkError, advance_in_parallel};
use crate::suite::Suite;

/// A solver's results in suite order, each with the index of its case.
type IndexedRuns = [(usize, Arc<RunResult>)];

/// Tests the hypotheses of the solver at this index on new cases, where that can be run.
type TestOnNewCases<'a> = &'a (dyn Fn(usize, &mut Hypotheses) + Sync);

/// A solver whose results are being compared with the models.
struct Examined<'a> {
    solver: usize,
    runs: &'a IndexedRuns,
    /// The case of its shortest failing game. That rules out the most for the least work.
    first: usize,
    hypotheses: Hypotheses,
}

struct Batch<'a> {
    suite: &'a Suite,
    answers: Vec<Second>,
    progress: &'a dyn Progress,
}

/// Gives None for a solver that fails no case, and for every solver if the cases are of another
/// problem. No solver's diagnosis depends on the others.
pub fn diagnose(
    solvers: &[&IndexedRuns],
    suite: &Suite,
    test: TestOnNewCases,
    progress: &dyn Progress,
) -> Result<Vec<Option<Diagnosis>>, FileError> {
    let answers = suite.cases.iter().map(|case| case.answer.parse().ok().map(Second));
    let answers: Option<Vec<_>> = answers.collect();
    let mut diagnoses = vec![None; solvers.len()];
    let Some(answers) = answers.filter(|_| !suite.is_trusted) else {
        return Ok(diagnoses);
    };
    let (batch, mut examined) = (Batch { suite, answers, progress }, Vec::new());
    for (solver, &runs) in solvers.iter().enumerate() {
        let failures = || runs.iter().filter(|(_, run)| run.verdict.shows_a_bug());
        let Some((first, _)) = failures().min_by_key(|(case, _)| batch.answers[*case]) else {
            continue;
        };
        let samples = batch.samples_of(runs, &[]);
        let plain = failures().next().and_then(|(_, run)| PlainCause::of(run));
        diagnoses[solver] = plain.map(Diagnosis::Plain).or(Diagnosis::if_constant(&samples));
        if diagnoses[solver].is_none() {
            diagnoses[solver] = Some(Diagnosis::Undecided(Doubt::Interrupted));
            let (first, hypotheses) = (*first, Hypotheses::that_may_fit(&samples));
            examined.push(Examined { solver, runs, first, hypotheses });
        }
    }
    match batch.examine(&mut examined, test) {
        Ok(found) => {
            (examined.iter().zip(found)).for_each(|(it, one)| diagnoses[it.solver] = Some(one))
        }
        Err(WorkError::Interrupted) => {}
        Err(WorkError::File(error)) => return Err(error),
    }
    Ok(diagnoses)
}

impl Batch<'_> {
    fn examine(
        &self,
        examined: &mut [Examined],
        test: TestOnNewCases,
    ) -> Result<Vec<Diagnosis>, WorkError> {
        let progress = self.progress;
        self.compare(examined.iter_mut().collect())?;
        let searched_in_part = examined.par_iter_mut().filter_map(|it| {
            it.hypotheses = it.hypotheses.search_in_part(progress)?;
            Some(it)
        });
        self.compare(searched_in_part.collect())?;
        examined.par_iter_mut().with_max_len(1).for_each(|it| {
            it.hypotheses.search(progress);
            test(it.solver, &mut it.hypotheses);
        });
        progress.check_interrupt()?;
        let found: Vec<_> = examined.iter().map(|it| it.hypotheses.diagnosis()).collect();
        let features = match found.iter().flatten().filter(|it| it.names_a_cause()).count() {
            named if named < found.len() => self.describe()?,
            _ => Vec::new(),
        };
        let each = examined.iter().zip(found);
        Ok(each
            .map(|(it, found)| Diagnosis::or_from(found, &self.samples_of(it.runs, &features)))
            .collect())
    }

    /// Has each solver's hypotheses observe all its results. Each case is read once for all of them.
    fn compare(&self, mut examined: Vec<&mut Examined>) -> Result<(), WorkError> {
        let (answers, progress) = (&self.answers, self.progress);
        let firsts: BTreeSet<_> = examined.iter().map(|it| it.first).collect();
        let mut by_length: Vec<_> = (0..answers.len()).collect();
        by_length.sort_by_key(|&case| answers[case]);
        let order = (firsts.into_iter().map(|it| (it, true)))
            .chain(by_length.into_iter().map(|it| (it, false)));
        for (index, is_first) in order {
            progress.check_interrupt()?;
            let due = examined.iter_mut().filter_map(|it| {
                let is_due = (it.first == index) == is_first && it.hypotheses.can_use_results();
                let found = it.runs.binary_search_by_key(&index, |(case, _)| *case);
                let observed =
                    Observed::of(&it.runs[found.ok().filter(|_| is_due)?].1, answers[index])?;
                Some((&mut it.hypotheses, observed))
            });
            let due: Vec<_> = due.collect();
            if !due.is_empty() {
                let case = self.suite.case(&self.suite.cases[index])?;
                let predictions = Arc::new(Predictions::with_answer(case, answers[index]));
                due.into_par_iter()
                    .for_each(|(it, observed)| it.observe(&predictions, observed, progress));
            }
        }
        progress.check_interrupt()
    }

    fn describe(&self) -> Result<Vec<Option<Features>>, WorkError> {
        let cases: Vec<_> = self.suite.cases.iter().zip(&self.answers).collect();
        let features = advance_in_parallel(&cases, self.progress, |&(case, &answer)| {
            let parsed = Features::can_trace(answer).then(|| self.suite.case(case)).transpose()?;
            Ok(parsed.and_then(|case| Features::of(&case, answer)))
        })?;
        Ok(features.into_iter().collect::<Result<_, FileError>>()?)
    }

    /// `features` is by case, or empty.
    fn samples_of(&self, runs: &IndexedRuns, features: &[Option<Features>]) -> Vec<Sample> {
        let samples = runs.iter().filter_map(|(case, run)| {
            Sample::of(run, self.answers[*case], features.get(*case).copied().flatten())
        });
        samples.collect()
    }
}
