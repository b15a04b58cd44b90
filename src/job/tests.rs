//! Tests that suites and jobs work with a problem other than Snake, whose reference solution can
//! fail.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::stress::{Budget, CaseSource, StressJob, StressRuns};
use super::{JobResult, Shard};
use crate::judge::Verdict;
use crate::judge::fake::{Behaviour, FakeJudge, RIGHT, case_with_answer, submissions};
use crate::problem::{
    BuiltInSuite, CaseGenerator, Input, Limits, NamedInput, Problem, ProblemError, Validity,
};
use crate::progress::{NoProgress, WorkError};
use crate::suite::Suite;
use crate::text::{Message, ToMessage};

/// A problem with only the required methods, whose answer is the first line of the input.
struct FirstLine;

/// The reference solution crashes on any input with this first line.
const CRASHING_INPUT: &str = "9";

impl Problem for FirstLine {
    fn validate(&self, bytes: Vec<u8>, _: &Path, _: Limits) -> Result<Validity, ProblemError> {
        Ok(Validity::Valid(Input::new(bytes)))
    }

    fn answer(&self, input: &Input) -> Result<String, ProblemError> {
        match input.to_text().lines().next().unwrap() {
            CRASHING_INPUT => Err(Message::verbatim("the solution crashed")),
            line => Ok(line.to_owned()),
        }
    }

    fn generator(
        &self,
        _: Option<&str>,
        _: Limits,
    ) -> Result<Box<dyn CaseGenerator>, ProblemError> {
        Ok(Box::new(Self))
    }
}

impl CaseGenerator for FirstLine {
    fn family(&self) -> &str {
        "counting"
    }

    fn generate(&self, seed: u64) -> Result<NamedInput, ProblemError> {
        let case = case_with_answer(2 + seed as u32 % 7);
        let input = if seed == 1000 { CRASHING_INPUT.into() } else { case.input };
        Ok(NamedInput { name: case.name, input: Input::new(input) })
    }
}

fn stress(behaviour: Behaviour, seed: u64) -> JobResult<StressRuns> {
    let problem = &FirstLine;
    let source =
        CaseSource::new(problem, BuiltInSuite::default(), None, seed, Limits::BOJ).unwrap();
    let judge = &FakeJudge::new(behaviour);
    let job =
        StressJob { problem, judge, shrink_time: Duration::from_secs(3600), progress: &NoProgress };
    job.run(&Shard::ONLY.assign(&submissions(&["a"]), 20), &source, Budget::new(Some(20), None))
}

#[test]
fn without_known_mistakes_stress_gives_a_counterexample_and_no_diagnosis() {
    let job = stress(|answer, _| Ok(answer + u32::from(answer == 5)), 0);
    let solver = &job.solvers[0];
    let found = solver.runs.counterexample().unwrap();
    assert_eq!(found.case.to_bytes(), case_with_answer(5).input);
    assert_eq!([&found.answer, &found.run.output], ["5", "6"]);
    assert!(solver.diagnosis.is_none() && !found.has_replay);
}

#[test]
fn reference_failure_in_stress_is_an_error_not_a_verdict() {
    let job = stress(RIGHT, 995);
    assert_eq!(job.solvers[0].verdict(), Verdict::Skipped);
    assert!(job.diagnostics.errors[0].to_string().contains("the solution crashed"));
}

#[test]
fn reference_failure_aborts_suite_loading_and_names_the_case() {
    let folder = tempfile::tempdir().unwrap();
    let open = || Suite::open(folder.path(), Arc::new(FirstLine), None, |_| Ok(None), &NoProgress);
    fs::write(folder.path().join("fine.in"), "any words\n").unwrap();
    assert_eq!(open().unwrap().cases[0].answer, "any words");

    fs::write(folder.path().join("fatal.in"), CRASHING_INPUT).unwrap();
    let Err(WorkError::File(error)) = open() else {
        panic!("the suite was loaded");
    };
    assert!(error.to_message().to_string().ends_with("fatal.in: the solution crashed"));
}
