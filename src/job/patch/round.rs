//! Screening the edits of one source, in order, on a few small cases.
//!
//! Screening only has to be quick. An edit that survives it may still be wrong, so `check.rs`
//! builds and tests the real program.
//!
//! A *switchboard* is one program that contains many edits, of which each run switches on at most
//! one. It limits each run by *fuel*, a budget of steps that stops an endless loop sooner than a
//! time limit does. A *fresh* run starts a new process. A *warm* run reuses a *host*, an
//! interpreter or JVM that is already running.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use super::program::build;
use super::switched::{SwitchboardPlan, SwitchedRunner, is_out_of_fuel};
use crate::job::investigate::RunnerPool;
use crate::judge::{
    Grammar, Mode, RunError, RunResult, Runner, Screening, TestCase, Verdict, WarmPolicy,
};
use crate::patch::{Edit, EditKind, Syntax};

/// How many edits the first switchboard has. It is small, so that it builds quickly, and the right
/// edit is usually among the first.
pub const FIRST_BATCH: usize = 150;
/// How many edits each later switchboard has. With more, a Java method could exceed the limit of 64
/// KiB.
pub const LATER_BATCH: usize = 600;
/// Interpreted solvers are screened on only this many cases. Their runs are slower, and letting a
/// wrong edit through to the final check costs no compilation.
const CASES_FOR_SCRIPTS: usize = 40;
/// An edit may use this many times the fuel that the unedited solver needs for a case.
const FUEL_FACTOR: u32 = 4;
/// Two mistakes can cancel out. So an edit that removes one of them may fail this many cases that
/// the unedited solver passes.
const MAX_REGRESSIONS: usize = 2;

/// The source that a round edits, which is the user's own or already has one edit applied.
pub struct RoundStart<'a> {
    pub plan: SwitchboardPlan<'a>,
    pub syntax: Syntax,
    pub edits: Vec<Edit>,
    /// The source as it is, built in the ordinary way.
    pub unedited: Box<dyn Runner + 'a>,
    /// A case that the source fails.
    pub counterexample: TestCase,
    /// Whether the source fails `counterexample` by exceeding a limit, as an endless loop does.
    pub loops: bool,
    /// The CPU limit for screening runs.
    pub short_limit: Duration,
    /// Whether to look for edits that repair only some of the failures.
    pub keeps_partial_repairs: bool,
}

pub struct Round<'a> {
    pub start: RoundStart<'a>,
    /// The cases that edits are screened on. The first is the counterexample.
    cases: Vec<ScreeningCase>,
    unedited_policy: WarmPolicy,
    /// The index of the next edit to try, which is also the number of edits tried.
    pub next: usize,
    /// The index after the last edit that `switchboard` was built for.
    batch_end: usize,
    switchboard: Option<SwitchedRunner<'a>>,
    /// The edits of the current batch that are rejected without a run, usually for a compile error.
    refused: BTreeSet<usize>,
    /// Set if the solver passes the counterexample when built as a switchboard with no edit
    /// switched on. Its failure then depends on how it is built, which means undefined behaviour.
    /// It is also set in a round whose first edit may have hidden undefined behaviour.
    pub depends_on_build: bool,
    pub partial_repairs: Vec<PartialRepair>,
}

/// An edit that may remove one of two mistakes.
#[derive(Clone)]
pub struct PartialRepair {
    pub edit: usize,
    /// How many screening cases the solver still fails with the edit.
    pub failures: usize,
    /// The smallest of those cases.
    pub failed_case: TestCase,
}

struct ScreeningCase {
    case: TestCase,
    /// How many edits have failed this case.
    rejections: AtomicUsize,
    unedited_passes: OnceLock<bool>,
    /// The fuel with which the unedited solver finishes, or `None` if it loops.
    unedited_fuel: OnceLock<Option<u32>>,
}

enum ScreeningResult {
    Survived,
    Partial(PartialRepair),
    Rejected,
}

#[derive(PartialEq)]
enum CaseResult {
    Passed,
    Failed,
    /// The run was cut short, and may only have needed more time.
    Undecided,
}

impl ScreeningCase {
    fn new(case: TestCase, rejections: usize) -> Self {
        Self {
            case,
            rejections: rejections.into(),
            unedited_passes: OnceLock::new(),
            unedited_fuel: OnceLock::new(),
        }
    }
}

impl<'a> Round<'a> {
    /// Starts a round. `small_cases` are in order of size.
    pub fn new(start: RoundStart<'a>, small_cases: &[TestCase]) -> Self {
        let count = if start.syntax.is_compiled() { usize::MAX } else { CASES_FOR_SCRIPTS };
        let others = small_cases.iter().filter(|case| case.input != start.counterexample.input);
        let cases = [&start.counterexample].into_iter().chain(others.take(count));
        Self {
            cases: cases.map(|case| ScreeningCase::new(case.clone(), 0)).collect(),
            unedited_policy: WarmPolicy::new(&start.plan.program.name, start.plan.mode, u64::MAX),
            start,
            next: 0,
            batch_end: 0,
            switchboard: None,
            refused: BTreeSet::new(),
            depends_on_build: false,
            partial_repairs: Vec::new(),
        }
    }

    pub fn is_exhausted(&self) -> bool {
        self.next == self.start.edits.len()
    }

    /// Adds a case on which an edit failed the final check, so that edits like it fail early.
    pub fn add_rejecting_case(&mut self, edit: usize, case: TestCase) {
        if self.start.keeps_partial_repairs && case.input != self.start.counterexample.input {
            self.partial_repairs.push(PartialRepair {
                edit,
                failures: 0,
                failed_case: case.clone(),
            });
        }
        // The huge count of rejections makes this case run right after the counterexample.
        self.cases.push(ScreeningCase::new(case, usize::MAX / 2));
    }

    /// Screens edits up to the index `end`, for as long as `should_continue` allows. Returns the
    /// index of the first edit that survives. The next call continues after that edit.
    pub fn next_survivor(
        &mut self,
        end: usize,
        pool: &RunnerPool,
        should_continue: &(dyn Fn() -> bool + Sync),
    ) -> Result<Option<usize>, RunError> {
        let end = end.min(self.start.edits.len());
        while self.next < end && should_continue() {
            if self.next == self.batch_end {
                self.build_next_batch()?;
            }
            let results = pool.in_order(
                (self.next..self.batch_end.min(end)).take_while(|_| should_continue()),
                |edit| self.screen(edit),
                |screened| matches!(screened, Ok(ScreeningResult::Survived) | Err(_)),
            );
            for screened in results {
                self.next += 1;
                match screened? {
                    ScreeningResult::Survived => return Ok(Some(self.next - 1)),
                    ScreeningResult::Partial(repair) => self.partial_repairs.push(repair),
                    ScreeningResult::Rejected => {}
                }
            }
        }
        Ok(None)
    }

    /// Builds the switchboard for the next batch of edits.
    fn build_next_batch(&mut self) -> Result<(), RunError> {
        let size = if self.next == 0 { FIRST_BATCH } else { LATER_BATCH };
        self.batch_end = (self.next + size).min(self.start.edits.len());
        self.switchboard = None;
        let mut wanted: Vec<usize> = (self.next..self.batch_end).collect();
        wanted.retain(|&edit| !self.start.edits[edit].needs_own_build);

        loop {
            let RoundStart { plan, syntax, edits, counterexample, short_limit, .. } = &self.start;
            let built = plan.build(syntax, edits, wanted.clone(), counterexample)?;
            self.refused = built.refused;
            let Some(runner) = built.runner else {
                return Ok(());
            };
            if !runner.run(None, counterexample, self.least_fuel(), *short_limit)?.passed() {
                self.switchboard = Some(runner);
                return Ok(());
            }

            // The unedited solver passes on this switchboard, so any edit that changes nothing
            // would pass too. Rebuild so that undefined behaviour crashes the program, which may
            // bring the failure back. If that was tried or is impossible, a pass would prove
            // nothing, so reject the whole batch.
            self.depends_on_build = true;
            if plan.screening == Screening::Trapping || !syntax.is_c_family() {
                self.refused.extend(wanted);
                return Ok(());
            }
            self.start.plan.screening = Screening::Trapping;
        }
    }

    fn screen(&self, edit: usize) -> Result<ScreeningResult, RunError> {
        if self.refused.contains(&edit) {
            return Ok(ScreeningResult::Rejected);
        }
        if let Some(switchboard) = self.switchboard.as_ref().filter(|board| board.holds(edit)) {
            return self.screen_with(edit, |case| self.run_switched(switchboard, edit, case));
        }

        let RoundStart { plan, syntax, edits, short_limit, .. } = &self.start;
        let solver = plan.program.with_text(plan.file, &edits[edit].apply(syntax));
        let Some(runner) = build(plan.judge, &solver)? else {
            return Ok(ScreeningResult::Rejected);
        };
        let policy = WarmPolicy::new(&solver.name, plan.mode, u64::MAX);
        self.screen_with(edit, |case| {
            // Most edits fail the counterexample, which is not worth starting a host for.
            let run = if self.is_counterexample(case) {
                runner.run_fresh(&case.case, Some(*short_limit))?
            } else {
                policy.run_unconfirmed(&*runner, &case.case, Some(*short_limit))?
            };
            if run.verdict == Verdict::TimeLimit && !self.is_counterexample(case) {
                return self.judge_long_run(case);
            }
            Ok(result_of(&run))
        })
    }

    /// Runs an edit on the counterexample, and then on the other cases, starting with those that
    /// have rejected the most edits.
    fn screen_with(
        &self,
        edit: usize,
        run: impl Fn(&ScreeningCase) -> Result<CaseResult, RunError>,
    ) -> Result<ScreeningResult, RunError> {
        let mut order: Vec<&ScreeningCase> = self.cases.iter().collect();
        order[1..].sort_by_cached_key(|case| Reverse(case.rejections.load(Ordering::Relaxed)));
        // Debug prints fail every case, so removing them is progress even if the counterexample
        // still fails.
        let is_clean_up = self.start.edits[edit].kind == EditKind::CleanUp;

        let mut passes = 0;
        let mut undecided = 0;
        let mut regressions = 0;
        let mut failures: Vec<&TestCase> = Vec::new();
        for case in order {
            match run(case)? {
                CaseResult::Passed => passes += 1,
                CaseResult::Undecided => undecided += 1,
                CaseResult::Failed => {
                    case.rejections.fetch_add(1, Ordering::Relaxed);
                    if !self.start.keeps_partial_repairs || (passes == 0 && !is_clean_up) {
                        return Ok(ScreeningResult::Rejected);
                    }
                    regressions += usize::from(self.unedited_passes(case)?);
                    failures.push(&case.case);
                }
            }
            // Give up early if undecided runs or failures far outnumber the passes. The constants
            // leave some slack for the first few cases.
            let is_hopeless =
                undecided > passes + 2 || (failures.len() > 2 * passes + 8 && !is_clean_up);
            if regressions > MAX_REGRESSIONS || is_hopeless {
                return Ok(ScreeningResult::Rejected);
            }
        }

        Ok(match failures.iter().min_by_key(|case| case.input.len()) {
            None => ScreeningResult::Survived,
            Some(&smallest) => ScreeningResult::Partial(PartialRepair {
                edit,
                failures: failures.len(),
                failed_case: smallest.clone(),
            }),
        })
    }

    /// Runs `case` with `edit` switched on, and retries with more fuel if the case needs more.
    fn run_switched(
        &self,
        switchboard: &SwitchedRunner,
        edit: usize,
        case: &ScreeningCase,
    ) -> Result<CaseResult, RunError> {
        let allowed =
            |unedited_fuel: Option<u32>| unedited_fuel.unwrap_or(self.least_fuel()) * FUEL_FACTOR;
        let run_with = |fuel| switchboard.run(Some(edit), &case.case, fuel, self.start.short_limit);

        // Most cases need little fuel, so the unedited solver's fuel is measured only after an edit
        // has run out of fuel on this case.
        let fuel = allowed(case.unedited_fuel.get().copied().flatten());
        let mut run = run_with(fuel)?;
        if is_out_of_fuel(&run) {
            let unedited_fuel = self.unedited_fuel(switchboard, case)?;
            if allowed(unedited_fuel) > fuel {
                run = run_with(allowed(unedited_fuel))?;
            } else if unedited_fuel.is_none() && self.start.loops && self.is_counterexample(case) {
                // The solver's mistake is that it loops here, and the edit has not changed that.
                return Ok(CaseResult::Failed);
            }
        }
        if is_out_of_fuel(&run) || run.verdict == Verdict::TimeLimit {
            return self.judge_long_run(case);
        }
        Ok(result_of(&run))
    }

    /// Judges a run that ran out of fuel or time. That is a failure only if the unedited solver
    /// passes the case. Otherwise the unedited solver may have stopped early because of its bug,
    /// and a correct solver may need far longer.
    fn judge_long_run(&self, case: &ScreeningCase) -> Result<CaseResult, RunError> {
        let is_decided = !self.is_counterexample(case) && self.unedited_passes(case)?;
        Ok(if is_decided { CaseResult::Failed } else { CaseResult::Undecided })
    }

    fn is_counterexample(&self, case: &ScreeningCase) -> bool {
        std::ptr::eq(case, &self.cases[0])
    }

    /// Returns the fuel that lasts about a millisecond.
    fn least_fuel(&self) -> u32 {
        match self.start.syntax.grammar {
            Grammar::Python => 1000,
            Grammar::JavaScript => 5000,
            Grammar::C | Grammar::Cpp | Grammar::Java => 30_000,
        }
    }

    /// Finds by trial how much fuel the unedited solver needs, to within `FUEL_FACTOR`.
    fn unedited_fuel(
        &self,
        switchboard: &SwitchedRunner,
        case: &ScreeningCase,
    ) -> Result<Option<u32>, RunError> {
        // Try fewer amounts for a solver that is known to loop. It would run out of even the
        // largest amounts on many cases, which is slow.
        let trials = if self.start.loops { 3 } else { 5 };
        get_or_try_init(&case.unedited_fuel, || {
            for fuel in (0..trials).map(|trial| self.least_fuel() * FUEL_FACTOR.pow(trial)) {
                let run = switchboard.run(None, &case.case, fuel, self.start.short_limit)?;
                if !is_out_of_fuel(&run) {
                    return Ok((run.verdict != Verdict::TimeLimit).then_some(fuel));
                }
            }
            Ok(None)
        })
    }

    fn unedited_passes(&self, case: &ScreeningCase) -> Result<bool, RunError> {
        get_or_try_init(&case.unedited_passes, || {
            let short_limit = self.start.short_limit;
            // Prefer the switchboard, because its fuel stops an endless loop sooner than a time
            // limit does.
            let run = match &self.switchboard {
                Some(switchboard) => match self.unedited_fuel(switchboard, case)? {
                    Some(fuel) => switchboard.run(None, &case.case, fuel, short_limit)?,
                    None => return Ok(false),
                },
                None => self.unedited_policy.run_unconfirmed(
                    &*self.start.unedited,
                    &case.case,
                    Some(short_limit),
                )?,
            };
            Ok(run.passed())
        })
    }
}

/// Returns the mode for screening. A switchboard is not checked for whether it is safe to run warm,
/// so it runs warm only if the original solver passes that check.
pub fn screening_mode(judge_mode: Mode, solver: &dyn Runner) -> Result<Mode, RunError> {
    let is_warm = judge_mode == Mode::Warm && solver.qualifies_for_warm_runs()?;
    Ok(if is_warm { Mode::Warm } else { Mode::Fresh })
}

fn result_of(run: &RunResult) -> CaseResult {
    if run.passed() { CaseResult::Passed } else { CaseResult::Failed }
}

/// Returns the value in `cell`, computing it first if the cell is empty. Two threads may both
/// compute the value, which does no harm.
fn get_or_try_init<T: Copy>(
    cell: &OnceLock<T>,
    compute: impl FnOnce() -> Result<T, RunError>,
) -> Result<T, RunError> {
    match cell.get() {
        Some(&value) => Ok(value),
        None => compute().map(|value| *cell.get_or_init(|| value)),
    }
}
