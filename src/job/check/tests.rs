//! Tests of the proposed time limit, on runs whose times are made up.

use std::sync::Arc;
use std::time::Duration;

use super::*;
use crate::job::grade::SuiteRuns;
use crate::job::{Diagnostics, JobResult, SolverResult};
use crate::judge::fake::{case_with_answer, settings};
use crate::judge::{RunResult, Sandbox, Usage, Verdict};
use crate::problem::Limits;
use crate::snake::Snake;
use crate::submissions::Expected;
use crate::subtask::{Subtask, SubtaskDefinition};
use crate::suite::Suite;

/// A special value for a run's time, which makes the run an immediate wrong answer.
const WRONG: u64 = 0;

/// A solution with its folder, its expected score, and its milliseconds on each of the two cases.
type Solution = (&'static str, Option<&'static str>, [u64; 2]);

/// Returns a suite with the subtasks `small`, for 30 points, and `full`, which includes `small`.
fn suite() -> Suite {
    let mut suite = Suite::empty(Arc::new(Snake), Limits::BOJ).unwrap();
    for (index, (name, points)) in [("small", "30"), ("full", "70")].into_iter().enumerate() {
        let case = case_with_answer(index as u32 + 2);
        let case = suite.store_case(case.name, case.expected, None, &case.input).unwrap();
        suite.cases.push(case);
        suite.subtasks.0.push(Subtask {
            definition: SubtaskDefinition {
                name: name.into(),
                points: points.parse().unwrap(),
                limits: Limits::BOJ,
            },
            cases: vec![index],
            includes: (0..index).collect(),
        });
    }
    suite
}

/// Builds the job result that `solutions` would produce if their runs are stopped after
/// `stop_time`.
fn job(solutions: &[Solution], language: &str, stop_time: Duration) -> JobResult<SuiteRuns> {
    let run = |milliseconds| {
        let cpu = Duration::from_millis(milliseconds);
        let verdict = match milliseconds {
            WRONG => Verdict::WrongAnswer,
            _ if cpu > stop_time => Verdict::TimeLimit,
            _ => Verdict::Accepted,
        };
        let cpu = cpu.min(stop_time);
        let usage = Some(Usage { cpu, wall: cpu, ..Usage::default() });
        Arc::new(RunResult { usage, ..RunResult::new(verdict, None) })
    };
    let solvers = solutions.iter().map(|&(folder, score, times)| {
        let runs = SuiteRuns(times.map(run).into_iter().enumerate().collect());
        let expected = Expected::named(folder).unwrap();
        let expected_score = score.map(|score| score.parse().unwrap());
        SolverResult {
            expected_score,
            ..SolverResult::new(folder.into(), language.into(), expected, runs)
        }
    });
    JobResult { cases: suite(), solvers: solvers.collect(), diagnostics: Diagnostics::default() }
}

struct Checked {
    evidence: TimeLimitEvidence,
    /// The last limit under which the solutions were run.
    measured_for: Duration,
    unexpected: Vec<String>,
}

/// Runs `check` on solutions in `language`, and repeats it under a higher limit while
/// `measure_again` is set.
fn check_in(language: &str, solutions: &[Solution], stated_ms: Option<u64>) -> Checked {
    let settings = settings(Sandbox::Off);
    let mut measuring = MeasuringLimit::first(stated_ms.map(Duration::from_millis));
    loop {
        let mut job = job(solutions, language, settings.time_limit_in(language, measuring.time));
        let evidence = TimeLimitEvidence::of(&job, measuring, &settings);
        if let Some(higher) = evidence.measure_again {
            measuring = higher;
            continue;
        }
        evidence.apply_to(&mut job);
        let unexpected = job.solvers.iter().filter(|solver| solver.should_fail_job(&job.cases));
        let unexpected = unexpected.map(|solver| solver.name.clone()).collect();
        return Checked { evidence, measured_for: measuring.time, unexpected };
    }
}

fn check(solutions: &[Solution]) -> Checked {
    check_in("c", solutions, None)
}

fn accepted(milliseconds: u64) -> Solution {
    ("accepted", None, [1, milliseconds])
}

fn too_slow(milliseconds: u64) -> Solution {
    ("time_limit_exceeded", None, [1, milliseconds])
}

impl Checked {
    fn suggested_ms(&self) -> Option<u128> {
        self.evidence.suggested.map(|limit| limit.as_millis())
    }
}

#[test]
fn the_limit_is_twice_the_slowest_pass_in_whole_seconds_or_else_in_tenths() {
    for (pass, time_out, limit) in
        [(20, 9000, 1000), (500, 1500, 1000), (501, 3000, 2000), (501, 2999, 1100), (20, 400, 100)]
    {
        let checked = check(&[accepted(pass), too_slow(time_out)]);
        assert_eq!(checked.suggested_ms(), Some(limit), "{pass} {time_out}");
        assert!(checked.evidence.thin_margin.is_none() && checked.unexpected.is_empty());
    }
}

#[test]
fn without_subtasks_the_limit_lies_between_the_cases_that_a_solution_passes_and_fails() {
    let settings = settings(Sandbox::Off);
    let measuring = MeasuringLimit::first(None);
    let mut job = job(&[("partially_accepted", Some("50"), [250, 1200])], "c", measuring.time);
    job.cases.subtasks.0.clear();
    let evidence = TimeLimitEvidence::of(&job, measuring, &settings);
    assert_eq!(evidence.suggested, Some(Duration::from_millis(500)));
}

#[test]
fn a_thin_margin_names_the_two_closest_solutions() {
    let checked = check(&[accepted(20), accepted(400), too_slow(9000), too_slow(1150)]);
    let margin = checked.evidence.thin_margin.unwrap();
    assert_eq!((margin.to_pass.solver, margin.to_time_out.solver), (1, 3));
    assert_eq!(checked.suggested_ms(), None);
    assert!(checked.unexpected.is_empty());
}

#[test]
fn without_a_solution_that_must_time_out_there_is_no_margin_to_fail() {
    let slow_and_wrong = ("wrong_answer", None, [WRONG, 9000]);
    let checked = check_in("c", &[accepted(950), slow_and_wrong], Some(1000));
    assert!(checked.evidence.thin_margin.is_none() && checked.unexpected.is_empty());
    assert_eq!(checked.suggested_ms(), Some(2000));
    assert_eq!(checked.evidence.close_calls().count(), 1);
}

#[test]
fn an_expected_score_tells_which_subtasks_must_pass() {
    use RequiredOutcome::{MustPass, MustTimeOut};
    for (solution, required) in [
        (("time_limit_exceeded", Some("30"), [700, 9000]), [Some(MustPass), Some(MustTimeOut)]),
        (("time_limit_exceeded", Some("0"), [3000, 9000]), [Some(MustTimeOut), Some(MustTimeOut)]),
        (("time_limit_exceeded", None, [700, 9000]), [None, Some(MustTimeOut)]),
        (("partially_accepted", None, [700, 9000]), [Some(MustPass), Some(MustTimeOut)]),
        (("partially_accepted", None, [700, WRONG]), [Some(MustPass), None]),
        (("wrong_answer", Some("30"), [700, WRONG]), [Some(MustPass), None]),
        (("wrong_answer", None, [700, WRONG]), [None, None]),
    ] {
        let checked = check(&[accepted(20), solution]);
        let found =
            checked.evidence.subtasks.iter().map(|subtask| subtask.times[1].required_outcome);
        assert_eq!(found.collect::<Vec<_>>(), required, "{solution:?}");
        assert!(checked.unexpected.is_empty(), "{solution:?}");
    }
}

#[test]
fn a_solution_that_earns_more_or_less_than_expected_is_unexpected() {
    for (score, times) in [("20", [1, WRONG]), ("70", [1, WRONG]), ("30", [1, 1])] {
        let checked = check(&[accepted(20), ("partially_accepted", Some(score), times)]);
        assert_eq!(checked.unexpected, ["partially_accepted"], "{score} {times:?}");
    }
}

#[test]
fn runs_that_were_stopped_too_early_are_measured_again() {
    // Under the first limit of 4 s, this solution would seem to leave a margin.
    let checked = check(&[accepted(1500), too_slow(4200)]);
    assert!(checked.evidence.thin_margin.is_some());

    assert_eq!(check(&[accepted(20), too_slow(90_000)]).measured_for.as_secs(), 4);
    assert_eq!(check(&[accepted(5000), too_slow(90_000)]).suggested_ms(), Some(10_000));

    let endless = check(&[accepted(90_000)]);
    assert_eq!((endless.suggested_ms(), endless.measured_for.as_secs()), (None, 16));
    assert_eq!(endless.unexpected, ["accepted"]);
}

#[test]
fn a_stated_limit_decides_the_verdicts_and_a_better_one_is_still_proposed() {
    let checked = check_in("c", &[accepted(1200), too_slow(9000)], Some(1000));
    assert_eq!(checked.unexpected, ["accepted"]);
    assert_eq!(checked.suggested_ms(), Some(3000));
}

#[test]
fn a_languages_allowance_applies_to_runs_that_must_pass_and_that_must_time_out() {
    // Python gets three times the limit, plus two seconds.
    let checked = check_in("python", &[accepted(2500), too_slow(7500)], None);
    assert_eq!(checked.suggested_ms(), Some(1000));
    let checked = check_in("python", &[accepted(2500), too_slow(7000)], None);
    assert!(checked.evidence.thin_margin.is_some());
}
