//! The outline of the search for one solver's patch.
//!
//! 1. Screen the likeliest edits of each file, and give each survivor the final check.
//! 2. Take the few edits that repaired most failures, and search for a second edit after each.
//! 3. Do both again with the remaining edits.
//!
//! The first edit in that order that passes the final check is the patch.
//!
//! To *screen* an edit is to try it quickly on a few small cases. The *final check* tests it on
//! thousands. A *partial repair* is an edit that fixes only some failures.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use super::cases::CaseSupply;
use super::check::{CheckResult, FinalCheck, PatchedSolver};
use super::program::{EditableProgram, build};
use super::round::{FIRST_BATCH, LATER_BATCH, PartialRepair, Round, RoundStart, screening_mode};
use super::switched::SwitchboardPlan;
use super::{NoPatch, PatchOutcome, SolverToPatch};
use crate::diagnosis::{Diagnosis, PlainCause, exceeded_a_limit, has_debug_prints};
use crate::job::investigate::RunnerPool;
use crate::judge::{Cause, Judge, RunError, RunResult, Screening, SourceLine, TestCase, Verdict};
use crate::patch::{Clues, EditKind, Patch, Syntax, edits_for};
use crate::problem::{Limits, NamedInput, Problem};
use crate::progress::{Phase, Progress};
use crate::suite::Suite;

/// This many edits of a file are tried before any pair of edits.
const LIKELY_EDITS: usize = FIRST_BATCH + 2 * LATER_BATCH;
/// Replaces `LIKELY_EDITS` for a solver with debug prints or a redirected input. Until those are
/// removed, no other edit can pass a case, so the search moves on to pairs of edits sooner.
const LIKELY_CLEAN_UPS: usize = FIRST_BATCH;
/// How many partial repairs get a search for a second edit, in each of the two passes.
const MAX_PARTIAL_REPAIRS: usize = 3;

pub struct PatchJob<'a> {
    pub problem: &'a dyn Problem,
    /// The limits within which a patched solver must be right.
    pub limits: Limits,
    /// A family of cases to test a patch on, besides the problem's default one.
    pub family: Option<&'a str>,
    /// The cases on which `stress` found the failures, as they were before shrinking. A patch that
    /// passes only the shrunk case may be one that merely moves the bug.
    pub found: Vec<NamedInput>,
    /// The time for each solver's search. A final check that has begun may run beyond it.
    pub time: Duration,
    pub judge: &'a dyn Judge,
    pub progress: &'a dyn Progress,
}

struct PatchSearch<'a> {
    job: &'a PatchJob<'a>,
    supply: &'a CaseSupply<'a>,
    pool: &'a RunnerPool,
    failing: &'a SolverToPatch<'a>,
    program: &'a EditableProgram,
    clock: &'a SearchClock<'a>,
    check: FinalCheck<'a>,
    /// How many edits have been screened.
    tried: usize,
}

/// Measures one search against its budget, and moves the progress bar.
struct SearchClock<'a> {
    start: Instant,
    budget: Duration,
    reported_seconds: AtomicU64,
    progress: &'a dyn Progress,
}

impl PatchJob<'_> {
    /// Searches for a patch for each solver. A patch must also pass `suite`, if the job has one.
    pub fn run(&self, solvers: &[SolverToPatch], suite: Option<&Suite>) -> Vec<PatchOutcome> {
        self.progress.begin(Phase::Patching, self.time.as_secs() * solvers.len() as u64);
        let supply =
            match CaseSupply::new(self.problem, self.limits, self.family, &self.found, suite) {
                Ok(supply) => supply,
                Err(reason) => return solvers.iter().map(|_| Err(reason.clone())).collect(),
            };
        RunnerPool::for_each_solver(solvers.len(), |index, pool| {
            let clock = SearchClock::start(self.time, self.progress);
            let outcome = self.patch(&solvers[index], &supply, pool, &clock);
            clock.report(self.time);
            match outcome {
                // Ctrl-C also reaches child processes, such as a compiler, and makes them fail.
                Err(_) if self.progress.is_interrupted() => Err(RunError::Interrupted.into()),
                outcome => outcome,
            }
        })
    }

    fn patch(
        &self,
        failing: &SolverToPatch,
        supply: &CaseSupply,
        pool: &RunnerPool,
        clock: &SearchClock,
    ) -> PatchOutcome {
        self.progress.check_interrupt().map_err(|_| RunError::Interrupted)?;
        let program = &EditableProgram::of(failing.solver)?;
        let source = &program.files[0].text;
        let check =
            FinalCheck::new(supply, self.judge, pool, self.progress, failing.solver, source);
        PatchSearch { job: self, supply, pool, failing, program, clock, check, tried: 0 }.run()
    }
}

impl<'a> PatchSearch<'a> {
    fn run(mut self) -> PatchOutcome {
        let failing = self.failing;
        let mut rounds = Vec::new();
        for (file, source) in self.program.files.iter().enumerate() {
            rounds.extend(self.start_round(
                file,
                &source.text,
                &failing.case,
                Some(failing.run),
            )?);
        }
        if rounds.is_empty() {
            return Err(NoPatch::TooLarge);
        }

        let likely = if needs_clean_up(&failing.case, failing.run) {
            LIKELY_CLEAN_UPS
        } else {
            LIKELY_EDITS
        };
        // The first pass gets only half of the time, so that slow builds cannot use up the time for
        // the later steps.
        for (end, share_of_time) in [(likely, 0.5), (usize::MAX, 1.0)] {
            let file_count = rounds.len() as f64;
            for (position, round) in (1..).zip(&mut rounds) {
                let until = share_of_time * f64::from(position) / file_count;
                if let Some(patch) = self.search_round(round, end, until)? {
                    return Ok(patch);
                }
            }
            if let Some(patch) = self.search_second_edits(&mut rounds)? {
                return Ok(patch);
            }
        }

        let edits = self.tried;
        if rounds.iter().all(Round::is_exhausted) && self.clock.is_before(1.0) {
            Err(NoPatch::NoneHolds { edits })
        } else {
            Err(NoPatch::OutOfTime { edits, time: self.job.time })
        }
    }

    /// Starts a round on the edits of `text`, which is the content of the file with index `file`.
    /// With that text, the solver fails `case`. `known_run` is that failing run, and is given only
    /// if `text` is the unedited source. Returns `None` if the text is too large to search or does
    /// not compile.
    fn start_round(
        &self,
        file: usize,
        text: &str,
        case: &TestCase,
        known_run: Option<&RunResult>,
    ) -> Result<Option<Round<'a>>, RunError> {
        let judge = self.job.judge;
        let program = self.program;
        let Some(syntax) = Syntax::parse(program.grammar, text) else {
            return Ok(None);
        };
        let Some(unedited) = build(judge, &program.with_text(file, text))? else {
            return Ok(None);
        };
        // Most edits are wrong and some loop forever, so screening gets only an eighth of the time
        // limit, or four times what the failing run took if that is more.
        let mut short_limit = unedited.time_limit() / 8;
        let run = match known_run {
            Some(run) => run.clone(),
            None => unedited.run_fresh(case, Some(short_limit))?,
        };
        if run.verdict != Verdict::TimeLimit {
            short_limit = short_limit.max(run.usage.unwrap_or_default().cpu * 4);
        }

        let is_first_edit = known_run.is_some();
        let source_line = if is_first_edit { self.failing.source_line } else { run.source_line() };
        let in_this_file =
            |line: &&SourceLine| program.files.len() == 1 || line.file == program.files[file].name;
        let clues = Clues {
            hints: hints_for(self.failing.diagnosis, case, &run),
            line: source_line.filter(in_this_file).map(|line| line.line),
            case_text: format!("{} {}", String::from_utf8_lossy(&case.input), case.expected),
        };
        let is_undefined = matches!(run.cause.as_deref(), Some(Cause::Killed { .. }))
            || matches!(self.failing.diagnosis, Some(Diagnosis::Undefined));
        let screening = if is_undefined && syntax.is_c_family() {
            Screening::Trapping
        } else {
            Screening::Plain
        };
        let mode = screening_mode(judge.mode(), &*unedited)?;

        let start = RoundStart {
            plan: SwitchboardPlan { judge, program, file, screening, mode },
            edits: edits_for(&syntax, &clues),
            syntax,
            unedited,
            counterexample: case.clone(),
            loops: exceeded_a_limit(&run),
            short_limit,
            keeps_partial_repairs: is_first_edit,
        };
        Ok(Some(Round::new(start, &self.supply.small)))
    }

    /// Tries the round's edits up to the index `end`, until the fraction `share_of_time` of the
    /// time budget has passed.
    fn search_round(
        &mut self,
        round: &mut Round,
        end: usize,
        share_of_time: f64,
    ) -> Result<Option<Patch>, NoPatch> {
        let clock = self.clock;
        loop {
            let tried_before = round.next;
            let survivor =
                round.next_survivor(end, self.pool, &|| clock.is_before(share_of_time))?;
            self.tried += round.next - tried_before;
            let Some(index) = survivor else {
                return Ok(None);
            };

            let RoundStart { plan, syntax, edits, counterexample, short_limit, .. } = &round.start;
            let edit = &edits[index];
            let text = edit.apply(syntax);
            let mut counterexamples = vec![counterexample, &self.failing.case];
            counterexamples.dedup_by(|one, other| one.input == other.input);
            let patched = PatchedSolver {
                solver: self.program.with_text(plan.file, &text),
                counterexamples: &counterexamples,
                short_limit: *short_limit * 4,
                forbids_undefined_behaviour: forbids_undefined_behaviour(round, index),
                only_enlarges_arrays: edit.only_enlarges_arrays(syntax),
                starts_slowly: !syntax.is_c_family(),
            };
            match self.check.run(&patched)? {
                CheckResult::Passed(cases) => {
                    if let Some(patch) = self.program.files[plan.file].patch_to(&text, cases) {
                        return Ok(Some(patch));
                    }
                }
                CheckResult::Failed(case) => round.add_rejecting_case(index, case),
                CheckResult::Disqualified => {}
            }
        }
    }

    /// Searches for a second edit after each of the best partial repairs that the rounds have
    /// found.
    fn search_second_edits(&mut self, rounds: &mut [Round]) -> Result<Option<Patch>, NoPatch> {
        let mut repairs: Vec<(usize, PartialRepair)> = Vec::new();
        for (position, round) in rounds.iter_mut().enumerate() {
            repairs.extend(round.partial_repairs.drain(..).map(|repair| (position, repair)));
        }
        repairs.sort_by_key(|(_, repair)| (repair.failures, repair.edit));

        for (position, repair) in repairs.into_iter().take(MAX_PARTIAL_REPAIRS) {
            if !self.clock.is_before(1.0) {
                break;
            }
            let RoundStart { plan, syntax, edits, .. } = &rounds[position].start;
            let text = edits[repair.edit].apply(syntax);
            if let Some(mut round) =
                self.start_round(plan.file, &text, &repair.failed_case, None)?
            {
                round.depends_on_build |=
                    forbids_undefined_behaviour(&rounds[position], repair.edit);
                if let Some(patch) = self.search_round(&mut round, LIKELY_EDITS, 1.0)? {
                    return Ok(Some(patch));
                }
            }
        }
        Ok(None)
    }
}

/// Whether the round's edit with this index must leave no undefined behaviour on the
/// counterexamples. It must if undefined behaviour may be why the solver fails, or if the edit
/// enlarges an array, which can hide the overflow of another.
fn forbids_undefined_behaviour(round: &Round, index: usize) -> bool {
    let RoundStart { plan, syntax, edits, .. } = &round.start;
    let moves_memory = edits[index].kind == EditKind::RaiseBound && edits[index].needs_own_build;
    syntax.is_c_family()
        && (plan.screening == Screening::Trapping || round.depends_on_build || moves_memory)
}

/// Returns the kinds of edit that the diagnosis and the failing run suggest.
fn hints_for(diagnosis: Option<&Diagnosis>, case: &TestCase, run: &RunResult) -> Vec<EditKind> {
    let finding = diagnosis.and_then(Diagnosis::finding);
    let mut hints = finding.map(|finding| finding.edit_hints()).unwrap_or_default();
    if needs_clean_up(case, run) {
        hints.push(EditKind::CleanUp);
    } else if run.verdict == Verdict::RunTimeError
        || matches!(diagnosis, Some(Diagnosis::Undefined))
    {
        hints.push(EditKind::Guard);
    }
    hints
}

/// Tells whether the run looks like that of a solver with debug prints or a redirected stream.
fn needs_clean_up(case: &TestCase, run: &RunResult) -> bool {
    use PlainCause::{NeverReads, ReadsFile, WritesFile};
    let word_count = |text: &str| text.replace("\\n", " ").split_whitespace().count();
    has_debug_prints(run)
        || matches!(PlainCause::of(run), Some(ReadsFile | WritesFile | NeverReads))
        || word_count(&run.output) > word_count(&case.expected) + 1
}

impl<'a> SearchClock<'a> {
    fn start(budget: Duration, progress: &'a dyn Progress) -> Self {
        Self { start: Instant::now(), budget, reported_seconds: AtomicU64::new(0), progress }
    }

    /// Tells whether less than this share of the budget has passed, and nobody pressed Ctrl-C.
    fn is_before(&self, share: f64) -> bool {
        let elapsed = self.start.elapsed();
        self.report(elapsed);
        elapsed < self.budget.mul_f64(share) && !self.progress.is_interrupted()
    }

    fn report(&self, elapsed: Duration) {
        let seconds = elapsed.min(self.budget).as_secs();
        let reported = self.reported_seconds.fetch_max(seconds, Ordering::Relaxed);
        self.progress.advance(seconds.saturating_sub(reported));
    }
}
