//! A fake judge that starts no processes, for the unit tests of jobs.
//!
//! A *fresh* run simulates a new process. A *warm* run simulates a run in a *host*, which is an
//! interpreter or JVM that is already running.

use std::sync::Mutex;
use std::time::Duration;

use super::interface::{FreshReason, WarmError};
use super::*;
use crate::lock::locked;
use crate::snake::game::{Case, Limits, read_case, solve};
use crate::submissions::{Expected, Submission};

/// Maps the right answer and the run's mode to the fake solver's output. `Err` means that the run
/// gives no result.
pub type Behaviour = fn(u32, Mode) -> Result<u32, WarmError>;

/// Computes a fake solver's whole result, for tests that need more than a printed number.
pub type Script = fn(&Case) -> RunResult;

pub const RIGHT: Behaviour = |answer, _| Ok(answer);
pub const FRESH_ONLY: Behaviour = |answer, mode| match mode {
    Mode::Warm => Err(FreshReason::NearLimit.into()),
    Mode::Fresh => Ok(answer),
};

/// A judge whose solvers all share one behaviour. The exception is a solver named `broken`, which
/// fails to compile.
pub struct FakeJudge {
    pub behaviour: Behaviour,
    /// If set, this is used instead of `behaviour`.
    script: Option<Script>,
    pub mode: Mode,
    /// Whether the solvers qualify for warm runs.
    pub allows_warm_runs: bool,
    /// A text that is hashed into the fingerprint in place of real run settings.
    pub settings: &'static str,
    /// The case and the mode of each run that gave a result.
    runs: Mutex<Vec<(String, Mode)>>,
}

impl FakeJudge {
    pub fn new(behaviour: Behaviour) -> Self {
        Self {
            behaviour,
            script: None,
            mode: Mode::Warm,
            allows_warm_runs: true,
            settings: "",
            runs: Mutex::default(),
        }
    }

    pub fn scripted(script: Script) -> Self {
        Self { script: Some(script), mode: Mode::Fresh, ..Self::new(RIGHT) }
    }

    /// Returns the names of the cases that were run in this mode, sorted.
    pub fn runs(&self, mode: Mode) -> Vec<String> {
        let runs = locked(&self.runs);
        let runs = runs.iter().filter(|(_, run_mode)| *run_mode == mode);
        let mut cases: Vec<_> = runs.map(|(case, _)| case.clone()).collect();
        cases.sort();
        cases
    }

    /// Fakes one run. The reported CPU time is one microsecond per second of the game.
    fn run(&self, case: &TestCase, mode: Mode) -> Result<RunResult, WarmError> {
        let game = read_case(&case.input, Limits::BOJ).unwrap();
        let answer = solve(&game).answer.0;
        let result = match self.script {
            Some(script) => script(&game),
            None => {
                let output = (self.behaviour)(answer, mode)?.to_string();
                RunResult::compare(&case.expected, output.as_bytes())
            }
        };
        locked(&self.runs).push((case.name.clone(), mode));
        let cpu = Duration::from_micros(answer.into());
        Ok(RunResult { usage: Some(Usage { cpu, ..Usage::default() }), mode, ..result })
    }
}

impl Judge for FakeJudge {
    fn mode(&self) -> Mode {
        self.mode
    }

    fn prescan(&self, solvers: &[&Solver]) -> Vec<usize> {
        (0..solvers.len()).collect()
    }

    fn with_sanitizers(&self, _: &Solver, _: SanitizerMode) -> Option<Solver> {
        None
    }

    fn plan(&self, solver: &Solver) -> Result<Plan<'_>, RunError> {
        let is_broken = solver.name == "broken";
        let inputs = SolverInputs {
            name: solver.name.clone(),
            content: Fingerprint::default(),
            main_source: None,
            language: None,
            limits: SolverLimits::BOJ,
            input_files: Vec::new(),
            non_default_judging: None,
        };
        Ok(Plan {
            fingerprint: Fingerprint::default().and(&solver.name).and_all([self.settings]),
            inputs,
            build: Box::new(move || {
                if is_broken {
                    let error = RunResult::new(Verdict::CompileError, Cause::ClassNameTooLong);
                    return Ok(Built::CompileError(error));
                }
                Ok(Built::Ready(Box::new(self) as Box<dyn Runner>))
            }),
        })
    }
}

impl Runner for &FakeJudge {
    fn time_limit(&self) -> Duration {
        Duration::from_secs(1)
    }

    fn run_fresh(&self, case: &TestCase, _: Option<Duration>) -> Result<RunResult, RunError> {
        self.run(case, Mode::Fresh).map_err(|error| match error {
            WarmError::Failed(error) => error,
            WarmError::RunFresh(reason) => panic!("a fresh run cannot fall back: {reason}"),
        })
    }

    fn run_warm(&self, case: &TestCase) -> Result<RunResult, WarmError> {
        if !self.allows_warm_runs {
            return Err(FreshReason::NoHost.into());
        }
        self.run(case, Mode::Warm)
    }

    fn qualifies_for_warm_runs(&self) -> Result<bool, RunError> {
        Ok(self.allows_warm_runs)
    }
}

pub fn submissions(names: &[&str]) -> Vec<Submission> {
    let submission = |name: &&str| Submission {
        name: (*name).to_owned(),
        solver: Solver { name: (*name).to_owned(), kind: SolverKind::Executable(name.into()) },
        other_assemblies: Vec::new(),
        expected: Expected::ACCEPTED,
        is_named_directly: true,
    };
    names.iter().map(submission).collect()
}

/// Returns a Snake case whose answer and name are both `answer`. `answer` must be from 2 to 100.
pub fn case_with_answer(answer: u32) -> TestCase {
    // The board is `answer` cells wide, and the snake hits the wall before its only turn.
    TestCase {
        name: answer.to_string(),
        input: format!("{answer}\n0\n1\n200 D\n").into_bytes(),
        expected: answer.to_string(),
    }
}

pub fn settings(sandbox: Sandbox) -> RunSettings {
    RunSettings {
        limits: SolverLimits::BOJ,
        use_allowance: true,
        comparison: Comparer::default(),
        problem: None,
        input_files: Vec::new(),
        sandbox,
        allow_read: Vec::new(),
        languages: Languages::load(None).unwrap(),
        cache: None,
        mode: Mode::Warm,
    }
}
