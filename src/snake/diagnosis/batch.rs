//! Gathering the evidence on many solvers from their results on one suite. Each case is read once
//! and each model is played on it once, however many solvers there are.

use std::collections::BTreeSet;
use std::sync::Arc;

use rayon::prelude::*;

use super::evidence::EARLY_FAILURES;
use super::plain::{has_debug_prints, is_cosmetic_failure, may_come_from_debug_prints};
use super::shrink::digest;
use super::{
    CandidateModels, Diagnosis, Evidence, FailedCase, Features, Observed, PlainCause, Predictions,
    Sample, SecretCases, fails_alike, hidden_failure,
};
use crate::files::FileError;
use crate::judge::{RunResult, Verdict};
use crate::progress::{Progress, WorkError};
use crate::snake::game::Second;
use crate::suite::Suite;

/// A solver's results in suite order, each with the index of its case.
pub type IndexedRuns = [(usize, Arc<RunResult>)];

/// What a suite's results say of each solver. No solver's evidence depends on the others.
pub struct SuiteEvidence<'a> {
    suite: &'a Suite,
    /// The right answer of each case.
    answers: Vec<Second>,
    /// The features of each case. The list is empty if no solver needs them.
    features: Vec<Option<Features>>,
    /// `None` stands for a solver that fails no case, or whose cases are of another problem.
    solvers: Vec<Option<FailingSolver<'a>>>,
    is_interrupted: bool,
}

struct FailingSolver<'a> {
    runs: &'a IndexedRuns,
    has_debug_prints: bool,
    /// The case of its shortest wrong game, which rules out the most models for the least work. It
    /// is `None` if no model is needed.
    shortest_wrong: Option<usize>,
    candidates: CandidateModels,
}

impl<'a> SuiteEvidence<'a> {
    /// Compares each solver's results with the models. An interrupt leaves that unfinished, and the
    /// diagnoses then say so.
    pub fn gather(
        solvers: &[&'a IndexedRuns],
        suite: &'a Suite,
        progress: &dyn Progress,
    ) -> Result<Self, FileError> {
        let answers: Option<Vec<Second>> =
            suite.cases.iter().map(|case| case.answer.parse().ok().map(Second)).collect();
        let answers = answers.filter(|_| !suite.is_trusted);
        let solvers =
            solvers.iter().map(|runs| FailingSolver::new(runs, answers.as_ref()?)).collect();
        let mut gathered = Self {
            suite,
            answers: answers.unwrap_or_default(),
            features: Vec::new(),
            solvers,
            is_interrupted: false,
        };
        match gathered.compare_with_models(progress) {
            Ok(()) => {}
            Err(WorkError::Interrupted) => gathered.is_interrupted = true,
            Err(WorkError::File(error)) => return Err(error),
        }
        Ok(gathered)
    }

    /// Returns the evidence on the solver at `index`, or `None` if there is nothing to diagnose.
    pub fn of_solver<'s>(
        &self,
        index: usize,
        secrets: Option<&'s SecretCases>,
    ) -> Result<Option<Evidence<'s>>, FileError> {
        let Some(solver) = &self.solvers[index] else {
            return Ok(None);
        };
        let Some(first) = solver.failure_to_investigate() else {
            return Ok(None);
        };
        let load = |(case, run): (usize, &RunResult)| {
            let stored = &self.suite.cases[case];
            let case = self.suite.case(stored)?;
            Ok::<_, FileError>(FailedCase { name: stored.name.clone(), case, run: run.clone() })
        };
        let mut evidence = Evidence::new(load(first)?, self.suite.limits, secrets);

        let alike = || solver.failures().filter(|(_, run)| fails_alike(run, first.1));
        let mut kept: Vec<_> = alike().take(EARLY_FAILURES).collect();
        kept.extend(alike().min_by_key(|&(case, _)| self.suite.cases[case].input_size()));
        let hidden = hidden_failure(first.1, solver.failures().map(|(_, run)| run));
        kept.extend(solver.failures().find(|&(_, run)| Some(run) == hidden));
        kept.sort_by_key(|&(case, _)| case);
        kept.dedup_by_key(|&mut (case, _)| case);
        for failure in kept {
            let failure = load(failure)?;
            evidence.observed_cases.insert(digest(&failure.case));
            evidence.keep_failure(failure);
        }

        let finished = solver.runs.iter().filter(|(_, run)| run.verdict != Verdict::TimeLimit);
        let times = finished.filter_map(|(_, run)| Some(run.usage?.cpu));
        evidence.slowest = times.max().unwrap_or_default();
        evidence.candidates = solver.candidates.clone();
        evidence.samples = solver.samples(&self.answers, &self.features);
        evidence.has_debug_prints = solver.has_debug_prints;
        evidence.is_incomplete = self.is_interrupted;
        Ok(Some(evidence))
    }

    fn compare_with_models(&mut self, progress: &dyn Progress) -> Result<(), WorkError> {
        let suite = self.suite;
        let answers = &self.answers;
        let solvers = self.solvers.iter_mut().flatten();
        let mut solvers: Vec<_> =
            solvers.filter(|solver| solver.shortest_wrong.is_some()).collect();
        if solvers.is_empty() {
            return Ok(());
        }
        compare(
            solvers.iter_mut().map(|solver| &mut **solver).collect(),
            suite,
            answers,
            progress,
        )?;

        // Models that were found from a part of the results must still be compared with them all.
        let searched_in_part = solvers.par_iter_mut().filter_map(|solver| {
            solver.candidates = solver.candidates.search_in_part(progress)?;
            Some(&mut **solver)
        });
        compare(searched_in_part.collect(), suite, answers, progress)?;
        solvers
            .par_iter_mut()
            .with_max_len(1)
            .for_each(|solver| solver.candidates.search(progress));

        let features = suite.cases.par_iter().zip(answers).map(|(case, &answer)| {
            progress.check_interrupt()?;
            if !Features::can_trace(answer) {
                return Ok(None);
            }
            Ok(Features::of(&suite.case(case)?, answer))
        });
        self.features = features.collect::<Result<_, WorkError>>()?;
        progress.check_interrupt()
    }
}

impl<'a> FailingSolver<'a> {
    /// Returns `None` if the solver fails no case.
    fn new(runs: &'a IndexedRuns, answers: &[Second]) -> Option<Self> {
        let (_, first) = runs.iter().find(|(_, run)| run.verdict.shows_a_bug())?;
        let mut solver = Self {
            runs,
            has_debug_prints: has_debug_prints(first),
            shortest_wrong: None,
            candidates: CandidateModels::of(std::iter::empty()),
        };
        let samples = solver.samples(answers, &[]);
        if PlainCause::blocking(first).is_none() && Diagnosis::if_constant(&samples).is_none() {
            let wrong = solver.wrong_answers().map(|(case, _)| case);
            solver.shortest_wrong = wrong.min_by_key(|&case| answers[case]);
        }
        if solver.shortest_wrong.is_some() {
            solver.candidates = CandidateModels::worth_trying_for(&samples);
        }
        Some(solver)
    }

    fn failures(&self) -> impl Iterator<Item = (usize, &'a RunResult)> + use<'a> {
        let runs = self.runs.iter().map(|(case, run)| (*case, &**run));
        runs.filter(|(_, run)| run.verdict.shows_a_bug())
    }

    /// Returns the failures that are not only a matter of how the answer is printed.
    fn wrong_answers(&self) -> impl Iterator<Item = (usize, &'a RunResult)> {
        self.failures().filter(|(_, run)| self.is_evidence(run) && !is_cosmetic_failure(run))
    }

    /// Returns the first failure, or the first with its verdict that is more than cosmetic.
    fn failure_to_investigate(&self) -> Option<(usize, &'a RunResult)> {
        let first = self.failures().next()?;
        if !is_cosmetic_failure(first.1) {
            return Some(first);
        }
        let wrong = self.wrong_answers().find(|(_, run)| run.verdict == first.1.verdict);
        Some(wrong.unwrap_or(first))
    }

    fn is_evidence(&self, run: &RunResult) -> bool {
        !(self.has_debug_prints && may_come_from_debug_prints(run))
    }

    fn observed_on(&self, case: usize, answer: Second) -> Option<Observed> {
        let position = self.runs.binary_search_by_key(&case, |(case, _)| *case).ok()?;
        let (_, run) = &self.runs[position];
        Observed::of(run, answer).filter(|_| self.is_evidence(run))
    }

    fn samples(&self, answers: &[Second], features: &[Option<Features>]) -> Vec<Sample> {
        self.runs
            .iter()
            .filter(|(_, run)| self.is_evidence(run))
            .filter_map(|(case, run)| {
                Sample::of(run, answers[*case], features.get(*case).copied().flatten())
            })
            .collect()
    }
}

/// Has each solver's candidate models observe all its results: first its shortest wrong game, and then
/// the others from short to long.
fn compare(
    mut solvers: Vec<&mut FailingSolver>,
    suite: &Suite,
    answers: &[Second],
    progress: &dyn Progress,
) -> Result<(), WorkError> {
    let firsts: BTreeSet<_> = solvers.iter().filter_map(|solver| solver.shortest_wrong).collect();
    let mut by_length: Vec<_> = (0..answers.len()).collect();
    by_length.sort_by_key(|&case| answers[case]);
    let first_round = firsts.into_iter().map(|case| (case, true));
    let second_round = by_length.into_iter().map(|case| (case, false));

    for (index, is_first_round) in first_round.chain(second_round) {
        progress.check_interrupt()?;
        let due: Vec<_> = solvers
            .iter_mut()
            .filter(|solver| (solver.shortest_wrong == Some(index)) == is_first_round)
            .filter(|solver| solver.candidates.can_use_results())
            .filter_map(|solver| {
                let observed = solver.observed_on(index, answers[index])?;
                Some((&mut solver.candidates, observed))
            })
            .collect();
        if due.is_empty() {
            continue;
        }
        let case = suite.case(&suite.cases[index])?;
        let predictions = Arc::new(Predictions::with_answer(case, answers[index]));
        due.into_par_iter().for_each(|(candidates, observed)| {
            candidates.observe(&predictions, observed, progress);
        });
    }
    progress.check_interrupt()
}
