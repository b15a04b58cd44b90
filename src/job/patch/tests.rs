//! Tests of the search for a patch. The fake judge runs nothing: it decides from the text of a
//! source whether the source passes.

use std::sync::Mutex;
use std::time::Duration;

use super::*;
use crate::judge::fake::case_with_answer;
use crate::judge::{
    Built, Cause, Fault, Fingerprint, Judge, Mode, Plan, Project, RunError, RunResult, Runner,
    SanitizerMode, SanitizerReport, Solver, SolverInputs, SolverKind, SolverLimits, TestCase,
    Verdict, WarmError,
};
use crate::lock::locked;
use crate::patch::{LineKind, Patch};
use crate::problem::{CaseGenerator, Input, Limits, NamedInput, Problem, ProblemError, Validity};
use crate::progress::NoProgress;

/// The answer is the input, which is a number. The problem has no built-in suite.
struct Echo;

impl Problem for Echo {
    fn validate(
        &self,
        bytes: Vec<u8>,
        _: &std::path::Path,
        _: Limits,
    ) -> Result<Validity, ProblemError> {
        Ok(Validity::Valid(Input::new(bytes)))
    }

    fn answer(&self, input: &Input) -> Result<String, ProblemError> {
        Ok(input.to_text())
    }

    fn generator(
        &self,
        _: Option<&str>,
        _: Limits,
    ) -> Result<Box<dyn CaseGenerator>, ProblemError> {
        Ok(Box::new(Self))
    }
}

impl CaseGenerator for Echo {
    fn family(&self) -> &str {
        "echo"
    }

    fn generate(&self, seed: u64) -> Result<NamedInput, ProblemError> {
        Ok(NamedInput { name: String::new(), input: Input::new(seed.to_string().into_bytes()) })
    }
}

/// A yes-or-no question about a solver's source and an input, such as whether the solver is right
/// on that input.
type Rule = fn(&str, u64) -> bool;

struct TextJudge {
    is_right: Rule,
    is_undefined: Rule,
    /// Undefined behaviour that only a build which goes on after its first finding reports.
    is_undefined_later: Rule,
    /// The input on which the failure was found, before it was shrunk to 2.
    found_on: u64,
    mode: Mode,
    /// The input of each run that passed.
    passed: Mutex<Vec<u64>>,
}

struct TextRunner<'a> {
    judge: &'a TextJudge,
    text: String,
    is_sanitized: bool,
}

impl TextJudge {
    fn new(is_right: Rule) -> Self {
        Self {
            is_right,
            is_undefined: |_, _| false,
            is_undefined_later: |_, _| false,
            found_on: 2,
            mode: Mode::Warm,
            passed: Mutex::default(),
        }
    }

    /// Searches for a patch of `text`, which fails on the input 2.
    fn patch(&self, language: &str, text: &str) -> PatchOutcome {
        let project = Project {
            language: language.into(),
            extension: String::new(),
            text: text.into(),
            helpers: Vec::new(),
            saved: None,
        };
        let failing = SolverToPatch {
            index: 0,
            solver: &Solver { name: "my".into(), kind: SolverKind::Project(project) },
            case: TestCase { input: b"2".into(), ..case_with_answer(2) },
            run: &RunResult::compare("2", b"0"),
            diagnosis: None,
            source_line: None,
        };
        let job = PatchJob {
            problem: &Echo,
            limits: Limits::BOJ,
            family: None,
            found: vec![Echo.generate(self.found_on).unwrap()],
            time: Duration::from_secs(3600),
            judge: self,
            progress: &NoProgress,
        };
        job.run(&[failing], None).remove(0)
    }
}

impl Judge for TextJudge {
    fn mode(&self) -> Mode {
        self.mode
    }

    fn prescan(&self, _: &[&Solver]) -> Vec<usize> {
        Vec::new()
    }

    fn plan(&self, solver: &Solver) -> Result<Plan<'_>, RunError> {
        let SolverKind::Project(project) = &solver.kind else {
            panic!("an edited solver is held in memory");
        };
        let text = String::from_utf8(project.text.clone()).unwrap();
        let runner = TextRunner { judge: self, text, is_sanitized: solver.name == "sanitized" };
        let inputs = SolverInputs {
            name: solver.name.clone(),
            content: Fingerprint::default(),
            main_source: None,
            language: None,
            limits: SolverLimits::BOJ,
            input_files: Vec::new(),
            non_default_judging: None,
        };
        let build = Box::new(move || Ok(Built::Ready(Box::new(runner) as Box<dyn Runner>)));
        Ok(Plan { fingerprint: Fingerprint::default(), inputs, build })
    }

    fn with_sanitizers(&self, solver: &Solver, _: SanitizerMode) -> Option<Solver> {
        (solver.language() == "c").then(|| Solver { name: "sanitized".into(), ..solver.clone() })
    }
}

impl Runner for TextRunner<'_> {
    fn time_limit(&self) -> Duration {
        Duration::from_secs(1)
    }

    fn run_fresh(&self, case: &TestCase, _: Option<Duration>) -> Result<RunResult, RunError> {
        let input = case.expected.parse().unwrap();
        if self.is_sanitized && (self.judge.is_undefined)(&self.text, input) {
            let report = SanitizerReport { fault: Fault::OutsideArray, location: None };
            let is_undefined_later = (self.judge.is_undefined_later)(&self.text, input);
            let later = is_undefined_later
                .then_some(SanitizerReport { fault: Fault::Overflow, location: None });
            return Ok(RunResult {
                all_findings: Vec::from_iter([report.clone()].into_iter().chain(later)),
                ..RunResult::new(Verdict::RunTimeError, Cause::Sanitizer(report))
            });
        }
        if !(self.judge.is_right)(&self.text, input) {
            return Ok(RunResult::new(Verdict::WrongAnswer, None));
        }
        locked(&self.judge.passed).push(input);
        Ok(RunResult::new(Verdict::Accepted, None))
    }

    fn run_warm(&self, case: &TestCase) -> Result<RunResult, WarmError> {
        Ok(RunResult { mode: Mode::Warm, ..self.run_fresh(case, None)? })
    }

    fn qualifies_for_warm_runs(&self) -> Result<bool, RunError> {
        Ok(true)
    }
}

fn added_lines(patch: &Patch) -> Vec<&str> {
    let lines = patch.hunks.iter().flat_map(|hunk| &hunk.lines);
    lines.filter(|line| line.kind == LineKind::Added).map(|line| line.text.as_str()).collect()
}

#[test]
fn a_patch_reports_how_many_distinct_cases_it_passed() {
    // Each count is the 100 known cases plus the new ones: 2000 if runs can reuse an interpreter
    // (warm), and otherwise 300.
    for (mode, count) in [(Mode::Warm, 2100), (Mode::Fresh, 400)] {
        let judge = TextJudge { mode, ..TextJudge::new(|text, _| text.contains("a <= b")) };
        let patch = judge.patch("python", "f(1)\nf(a < b)\n").unwrap();
        assert_eq!((added_lines(&patch), patch.line, patch.cases), (vec!["f(a <= b)"], 2, count));
        let mut passed = locked(&judge.passed).clone();
        passed.sort_unstable();
        passed.dedup();
        assert_eq!(passed.len(), count);
    }
}

#[test]
fn an_edit_that_fails_only_a_rare_new_case_is_rejected() {
    let judge = TextJudge::new(|text, input| {
        text.contains("a > b") || (text.contains("a <= b") && input % 1500 != 1499)
    });
    assert_eq!(added_lines(&judge.patch("python", "f(a < b)\n").unwrap()), ["f(a > b)"]);

    let judge = TextJudge::new(|text, input| text.contains("a <= b") && input % 1500 != 1499);
    assert!(matches!(judge.patch("python", "f(a < b)\n"), Err(NoPatch::NoneHolds { .. })));
}

#[test]
fn two_mistakes_are_repaired_by_two_edits() {
    let judge = TextJudge::new(|text, input| {
        (input % 5 != 2 || text.contains("a <= b")) && (input % 7 != 3 || text.contains("c - d"))
    });
    let patch = judge.patch("python", "f(a < b)\ng(c + d)\n").unwrap();
    assert_eq!(added_lines(&patch), ["f(a <= b)", "g(c - d)"]);
}

#[test]
fn an_edit_may_keep_undefined_behaviour_but_not_add_it() {
    let text = "int main() {\nreturn a < b;\n}\n";
    let is_right: Rule = |text, _| text.contains("a <= b") || text.contains("a > b");
    let adds = TextJudge {
        is_undefined: |text, input| text.contains("<=") && input == 70,
        ..TextJudge::new(is_right)
    };
    assert_eq!(added_lines(&adds.patch("c", text).unwrap()), ["return a > b;"]);

    let keeps = TextJudge { is_undefined: |_, input| input == 70, ..TextJudge::new(is_right) };
    let patch = keeps.patch("c", text).unwrap();
    assert_eq!((added_lines(&patch), patch.cases), (vec!["return a <= b;"], 6100));
}

#[test]
fn a_larger_array_that_only_hides_the_overflow_of_another_is_no_patch() {
    let judge = TextJudge {
        is_undefined: |text, input| input == 2 && text.contains("b[30]"),
        ..TextJudge::new(|text, _| text.contains("a[40]") || text.contains("b[60]"))
    };
    assert_eq!(added_lines(&judge.patch("c", "int a[20];\nint b[30];\n").unwrap()), ["int b[60];"]);
}

#[test]
fn an_edit_that_fails_the_case_from_before_shrinking_is_rejected() {
    let is_right: Rule =
        |text, input| text.contains("a > b") || (text.contains("a <= b") && input != 777_777);
    let judge = TextJudge { found_on: 777_777, ..TextJudge::new(is_right) };
    assert_eq!(added_lines(&judge.patch("python", "f(a < b)\n").unwrap()), ["f(a > b)"]);
}

#[test]
fn an_edit_may_not_add_undefined_behaviour_behind_a_finding_that_the_solver_has() {
    let judge = TextJudge {
        is_undefined: |_, input| input == 70,
        is_undefined_later: |text, _| text.contains("<="),
        ..TextJudge::new(|text, _| text.contains("a <= b") || text.contains("a > b"))
    };
    let patch = judge.patch("c", "int main() {\nreturn a < b;\n}\n").unwrap();
    assert_eq!(added_lines(&patch), ["return a > b;"]);
}

#[test]
fn a_larger_array_hides_no_overflow_as_the_first_of_two_edits() {
    let judge = TextJudge {
        is_undefined: |text, input| input == 2 && text.contains("b[30]"),
        ..TextJudge::new(|text, input| {
            (input != 2 || text.contains("a[40]") || text.contains("b[60]"))
                && (input % 7 != 3 || text.contains("x <= y"))
        })
    };
    let patch = judge.patch("c", "int a[20];\nint b[30];\nint f() {\nreturn x < y;\n}\n");
    assert!(!patch.is_ok_and(|patch| added_lines(&patch).contains(&"int a[40];")));
}

#[test]
fn a_language_without_a_parser_gets_no_patch() {
    assert_eq!(
        TextJudge::new(|_, _| true).patch("rust", "fn main() {}").unwrap_err(),
        NoPatch::Language
    );
}
