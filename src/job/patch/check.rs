//! The final check of an edit. It builds and runs the patched source exactly as the solver itself
//! would be, on every known case and on thousands of new ones.
//!
//! A *fresh* run starts a new process. A *warm* run reuses a *host*, an interpreter or JVM that is
//! already running.

use std::collections::HashSet;
use std::mem::discriminant;
use std::thread;
use std::time::Duration;

use super::NoPatch;
use super::cases::{CaseSupply, fingerprint_of};
use super::program::build;
use crate::job::investigate::{RunnerPool, SanitizerBuild, SanitizerWarning};
use crate::judge::{
    Fingerprint, Judge, RunError, Runner, SanitizerReport, Solver, TestCase, WarmPolicy, WarmStatus,
};
use crate::progress::Progress;
use crate::text::ToMessage;

/// How many newly generated cases a patch must normally pass.
const NEW_CASES: usize = 2000;
/// The number of new cases for a language whose runtime is slow to start, if no run could be warm.
const NEW_CASES_WITHOUT_WARM_RUNS: usize = 300;
/// The number of new cases if the patched solver still has the original's undefined behaviour. More
/// are needed, because undefined behaviour may change an answer only rarely.
const NEW_CASES_WITH_UNDEFINED_BEHAVIOUR: usize = 6000;
/// A generator may produce the same case twice. The check tries at most this many seeds per wanted
/// case, and then assumes that the generator has few distinct cases left.
const DRAWS_PER_CASE: usize = 5;
/// New cases are made and run in groups of this size, so that large ones do not fill the memory.
const CASES_PER_GROUP: usize = 100;
/// The seeds of new cases start between this number and twice this number. That is above the seeds
/// that `stress` picks, and still fits a generator that reads its seed as a 32-bit integer.
const FIRST_SEED: u64 = 1_000_000_000;

/// Checks the edits of one solver.
pub struct FinalCheck<'a> {
    supply: &'a CaseSupply<'a>,
    judge: &'a dyn Judge,
    pool: &'a RunnerPool,
    progress: &'a dyn Progress,
    original: &'a Solver,
    /// The inputs of the known cases, and of cases that the search has used to reject edits. A
    /// generated case with such an input does not count as new.
    used_inputs: HashSet<Fingerprint>,
    next_seed: u64,
}

/// A patched solver, and how to check it.
pub struct PatchedSolver<'a> {
    pub solver: Solver,
    /// The cases that the solver failed before it was patched.
    pub counterexamples: &'a [&'a TestCase],
    /// The CPU limit on the counterexamples, which keeps an edit that loops from costing seconds.
    pub short_limit: Duration,
    /// Whether undefined behaviour may be what made the solver fail. An edit could then pass by
    /// merely moving memory around, so the counterexamples must run without undefined behaviour.
    pub forbids_undefined_behaviour: bool,
    /// Whether the edit changes only the sizes of arrays. That is a repair only if the solver
    /// overflowed one. Otherwise it has moved memory that the solver reads without setting it.
    pub only_enlarges_arrays: bool,
    /// Whether the language's runtime is slow to start, as an interpreter or a JVM is.
    pub starts_slowly: bool,
}

pub enum CheckResult {
    /// The solver passed this many distinct cases.
    Passed(usize),
    Failed(TestCase),
    /// The solver does not compile, or has undefined behaviour that disqualifies the patch.
    Disqualified,
}

#[derive(PartialEq)]
enum UndefinedBehaviour {
    NoneFound,
    /// The original solver has the same undefined behaviour, which did not cause its failure.
    Inherited,
    Disqualifying,
}

impl<'a> FinalCheck<'a> {
    /// Creates the check. The seeds of new cases come from a hash of `source`, so that the same
    /// solver always gets the same patch.
    pub fn new(
        supply: &'a CaseSupply<'a>,
        judge: &'a dyn Judge,
        pool: &'a RunnerPool,
        progress: &'a dyn Progress,
        original: &'a Solver,
        source: &str,
    ) -> Self {
        let next_seed = FIRST_SEED + Fingerprint::default().and(source).as_seed() % FIRST_SEED;
        let used_inputs = supply.known_inputs.clone();
        Self { supply, judge, pool, progress, original, used_inputs, next_seed }
    }

    pub fn run(&mut self, patched: &PatchedSolver) -> Result<CheckResult, NoPatch> {
        if patched.only_enlarges_arrays && !self.original_has_finding(patched.counterexamples)? {
            return Ok(CheckResult::Disqualified);
        }

        let judge = self.judge;
        let (runner, sanitizing) = thread::scope(|scope| {
            let sanitizing = scope.spawn(|| SanitizerBuild::of(judge, &patched.solver));
            (build(judge, &patched.solver), sanitizing.join().expect("a build does not panic"))
        });
        let Some(runner) = runner? else {
            return Ok(CheckResult::Disqualified);
        };
        for &case in patched.counterexamples {
            self.used_inputs.insert(fingerprint_of(case));
            if !runner.run_fresh(case, Some(patched.short_limit))?.passed() {
                return Ok(CheckResult::Failed(case.clone()));
            }
        }

        let policy = WarmPolicy::new(&patched.solver.name, judge.mode(), u64::MAX);
        let known = (0..self.supply.known_count()).map(|index| self.supply.known(index));
        if let Some(case) = self.first_failure(known, &*runner, &policy)? {
            return Ok(CheckResult::Failed(case));
        }

        let undefined = match sanitizing.map_err(no_sanitizers)? {
            Some(sanitizing) => self.undefined_behaviour(patched, &sanitizing)?,
            None if patched.forbids_undefined_behaviour => UndefinedBehaviour::Disqualifying,
            None => UndefinedBehaviour::NoneFound,
        };
        let wanted = match undefined {
            UndefinedBehaviour::Disqualifying => return Ok(CheckResult::Disqualified),
            UndefinedBehaviour::Inherited => NEW_CASES_WITH_UNDEFINED_BEHAVIOUR,
            _ if patched.starts_slowly && policy.status() != WarmStatus::Used => {
                NEW_CASES_WITHOUT_WARM_RUNS
            }
            UndefinedBehaviour::NoneFound => NEW_CASES,
        };
        Ok(self.run_new_cases(wanted, &*runner, &policy)?)
    }

    /// Whether the sanitizers find anything in the original solver on one of `cases`.
    fn original_has_finding(&self, cases: &[&TestCase]) -> Result<bool, NoPatch> {
        let Some(original) =
            SanitizerBuild::of(self.judge, self.original).map_err(no_sanitizers)?
        else {
            return Ok(false);
        };
        let finding = original.first_finding(cases.iter().map(|&case| Ok(case.clone())))?;
        Ok(finding.is_some())
    }

    fn run_new_cases(
        &mut self,
        wanted: usize,
        runner: &dyn Runner,
        policy: &WarmPolicy,
    ) -> Result<CheckResult, RunError> {
        let last_seed = self.next_seed + (wanted * DRAWS_PER_CASE) as u64;
        let mut new_inputs = HashSet::new();
        while new_inputs.len() < wanted && self.next_seed < last_seed {
            self.progress.check_interrupt().map_err(|_| RunError::Interrupted)?;
            let group_size = CASES_PER_GROUP.min(wanted - new_inputs.len());
            let seeds = self.next_seed..self.next_seed + group_size as u64;
            self.next_seed = seeds.end;
            let generated =
                self.pool.in_order(seeds, |seed| self.supply.generate(seed), Result::is_err);
            let mut cases = generated.into_iter().collect::<Result<Vec<_>, _>>()?;
            cases.retain(|case| {
                let input = fingerprint_of(case);
                !self.used_inputs.contains(&input) && new_inputs.insert(input)
            });
            if let Some(case) = self.first_failure(cases.into_iter().map(Ok), runner, policy)? {
                // The search will now use this case to reject edits, so it no longer counts as new.
                self.used_inputs.insert(fingerprint_of(&case));
                return Ok(CheckResult::Failed(case));
            }
        }
        Ok(CheckResult::Passed(self.supply.known_count() + new_inputs.len()))
    }

    fn first_failure(
        &self,
        cases: impl Iterator<Item = Result<TestCase, RunError>> + Send,
        runner: &dyn Runner,
        policy: &WarmPolicy,
    ) -> Result<Option<TestCase>, RunError> {
        let failure_on = |case: Result<TestCase, RunError>| {
            let case = case?;
            Ok((!policy.run_unconfirmed(runner, &case, None)?.passed()).then_some(case))
        };
        let mut results =
            self.pool.in_order(cases, failure_on, |result| !matches!(result, Ok(None)));
        results.pop().unwrap_or(Ok(None))
    }

    /// Runs the sanitizers on the counterexamples and the small known cases, first for the patched
    /// solver. Each finding is then looked for in the original solver, and disqualifies the patch
    /// unless it is there too.
    fn undefined_behaviour(
        &self,
        patched: &PatchedSolver,
        sanitizing: &SanitizerBuild,
    ) -> Result<UndefinedBehaviour, NoPatch> {
        let cases: Vec<&TestCase> =
            patched.counterexamples.iter().copied().chain(&self.supply.small).collect();
        let is_fatal = |position: usize| {
            patched.forbids_undefined_behaviour && position < patched.counterexamples.len()
        };
        let reports = self.pool.in_order(
            cases.iter().enumerate(),
            |(position, case)| Ok((position, report_on(sanitizing, case)?)),
            |result: &Result<_, RunError>| match result {
                Ok((position, report)) => report.is_some() && is_fatal(*position),
                Err(_) => true,
            },
        );

        // Each distinct finding, with the position of a case that shows it.
        let mut findings: Vec<(usize, SanitizerReport)> = Vec::new();
        for result in reports {
            let (position, Some(report)) = result? else {
                continue;
            };
            if is_fatal(position) {
                return Ok(UndefinedBehaviour::Disqualifying);
            }
            if !findings.iter().any(|(_, known)| is_same_finding(known, &report)) {
                findings.push((position, report));
            }
        }
        if findings.is_empty() {
            return Ok(UndefinedBehaviour::NoneFound);
        }

        let Some(original) =
            SanitizerBuild::of(self.judge, self.original).map_err(no_sanitizers)?
        else {
            return Ok(UndefinedBehaviour::Disqualifying);
        };
        for (position, report) in findings {
            let shows_it = |case: &&TestCase| -> Result<bool, RunError> {
                Ok(report_on(&original, case)?.is_some_and(|own| is_same_finding(&own, &report)))
            };
            let likeliest_first = cases[position..].iter().chain(&cases[..position]);
            let mut results =
                self.pool.in_order(likeliest_first, shows_it, |shown| !matches!(shown, Ok(false)));
            if !results.pop().unwrap_or(Ok(false))? {
                return Ok(UndefinedBehaviour::Disqualifying);
            }
        }

        // A run stops at its first finding, so one that the solver has may hide one that is new.
        let own_findings = self.all_findings(&original, &cases)?;
        let is_inherited = |report| own_findings.iter().any(|own| is_same_finding(own, report));
        if self.all_findings(sanitizing, &cases)?.iter().all(is_inherited) {
            Ok(UndefinedBehaviour::Inherited)
        } else {
            Ok(UndefinedBehaviour::Disqualifying)
        }
    }

    /// Returns all that the sanitizers find on `cases`, also after the first finding of a run.
    fn all_findings(
        &self,
        sanitizing: &SanitizerBuild,
        cases: &[&TestCase],
    ) -> Result<Vec<SanitizerReport>, NoPatch> {
        let Some(runner) = sanitizing.continuing().map_err(no_sanitizers)? else {
            return Ok(Vec::new());
        };
        let runs =
            self.pool.in_order(cases.iter(), |case| runner.run_fresh(case, None), Result::is_err);
        let mut findings = Vec::new();
        for run in runs {
            findings.extend(run?.all_findings);
        }
        Ok(findings)
    }
}

fn report_on(
    sanitizing: &SanitizerBuild,
    case: &TestCase,
) -> Result<Option<SanitizerReport>, RunError> {
    let finding = sanitizing.first_finding(std::iter::once(Ok(case.clone())))?;
    Ok(finding.map(|finding| finding.report))
}

/// Whether both reports have the same kind of fault, on source lines with the same text. The line's
/// number may differ, since a patch can add or remove lines.
fn is_same_finding(one: &SanitizerReport, other: &SanitizerReport) -> bool {
    let code_of = |report: &SanitizerReport| report.location.as_ref().map(|line| line.code.clone());
    discriminant(&one.fault) == discriminant(&other.fault) && code_of(one) == code_of(other)
}

fn no_sanitizers(warning: SanitizerWarning) -> NoPatch {
    NoPatch::NoSanitizers(warning.to_message())
}
