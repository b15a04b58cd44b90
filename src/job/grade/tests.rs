//! Tests of whole `grade` jobs and their journals, on the fake judge.
//!
//! A *fresh* run starts a new process. A *warm* run reuses a *host*, an interpreter or JVM that is
//! already running. A *mismatch* is a case on which a warm run and a fresh run disagree. The
//! *journal* is the file of finished runs from which `--resume` continues.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use super::*;
use crate::job::{Assigned, JobResult, Shard};
use crate::judge::fake::{Behaviour, FakeJudge, RIGHT, case_with_answer, submissions};
use crate::judge::{Cause, Fingerprint, Mode, RunError, Verdict, WarmStatus};
use crate::progress::NoProgress;
use crate::snake::Snake;
use crate::snake::game::Limits;
use crate::submissions::Submission;
use crate::suite::Suite;

pub const WRONG_FROM_5: Behaviour = |answer, _| Ok(answer + u32::from(answer >= 5));
pub const WRONG_WHEN_WARM_ON_4: Behaviour =
    |answer, mode| Ok(answer + u32::from((answer, mode) == (4, Mode::Warm)));

/// Six cases, whose names and answers are 2 to 7.
fn suite() -> Suite {
    let mut suite = Suite::empty(Arc::new(Snake), Limits::BOJ).unwrap();
    for case in (2..8).map(case_with_answer) {
        let stored_case = suite.store_case(case.name, case.expected, None, &case.input);
        suite.cases.push(stored_case.unwrap());
    }
    suite
}

/// Grades `solvers` on the test suite, resuming the journal in `folder` if there is one.
pub fn grade(judge: &FakeJudge, solvers: &[Assigned<Submission>], folder: &Path) -> GradeOutcome {
    grade_on(suite(), judge, solvers, folder)
}

pub fn grade_on(
    suite: Suite,
    judge: &FakeJudge,
    solvers: &[Assigned<Submission>],
    folder: &Path,
) -> GradeOutcome {
    let journal = &Journal::open(folder, true).unwrap();
    let case_keys = &case_keys(&suite, &NoProgress).unwrap();

    GradeJob {
        solvers,
        suite,
        case_keys,
        rule: StopRule::Never,
        confirmation: Confirmation::FirstFailure,
        sanitizes_all: false,
        judge,
        journal,
        progress: &NoProgress,
    }
    .run()
}

fn grade_one(judge: &FakeJudge, name: &str, folder: &Path) -> GradeOutcome {
    grade(judge, &Shard::ONLY.assign(&submissions(&[name]), 6), folder)
}

fn modes(job: &JobResult<SuiteRuns>) -> Vec<Mode> {
    job.solvers[0].runs.0.iter().map(|(_, run)| run.mode).collect()
}

#[test]
fn the_first_failure_and_the_heaviest_run_are_fresh() {
    let GradeOutcome { job, .. } =
        grade_one(&FakeJudge::new(WRONG_FROM_5), "a", tempfile::tempdir().unwrap().path());
    let solver = &job.solvers[0];
    let modes = modes(&job);
    assert_eq!((solver.verdict(), solver.runs.passed()), (Verdict::WrongAnswer, 3));
    assert_eq!([modes[0], modes[3], modes[5]], [Mode::Warm, Mode::Fresh, Mode::Fresh]);
    assert_eq!((solver.warm, solver.is_partial), (WarmStatus::Used, false));
}

#[test]
fn after_a_mismatch_every_result_is_fresh_also_in_a_resumed_job() {
    let folder = tempfile::tempdir().unwrap();
    for reused in [0, 6] {
        let judge = FakeJudge::new(WRONG_WHEN_WARM_ON_4);
        let GradeOutcome { job, reused: actual_reused } = grade_one(&judge, "a", folder.path());
        assert_eq!((modes(&job), actual_reused), (vec![Mode::Fresh; 6], reused));
        assert_eq!(job.solvers[0].verdict(), Verdict::Accepted);
        assert_eq!(job.solvers[0].warm, WarmStatus::Mismatch);
    }
}

#[test]
fn a_resumed_job_runs_only_what_its_journal_lacks() {
    let folder = tempfile::tempdir().unwrap();
    let busy_on_6: Behaviour = |answer, _| match answer {
        6 => Err(RunError::MachineBusy.into()),
        _ => Ok(answer),
    };
    let GradeOutcome { job, .. } = grade_one(&FakeJudge::new(busy_on_6), "a", folder.path());
    assert_eq!((job.is_partial(), job.diagnostics.errors.len()), (true, 1));
    let judge = FakeJudge::new(RIGHT);
    let GradeOutcome { job, reused } = grade_one(&judge, "a", folder.path());
    assert_eq!((job.is_partial(), reused), (false, 5));
    assert_eq!(judge.runs(Mode::Warm), ["6"]);
}

#[test]
fn format_2_warm_results_are_reused_only_if_the_program_may_still_run_warm() {
    for (allows_warm_runs, reused_count, fresh_runs) in [(true, 6, 0), (false, 1, 5)] {
        let folder = tempfile::tempdir().unwrap();
        grade_one(&FakeJudge::new(RIGHT), "a", folder.path());
        let path = folder.path().join(Journal::FILE_NAME);
        let journal = fs::read_to_string(&path).unwrap().replace("\"format\":3", "\"format\":2");
        let lines: Vec<_> = journal.lines().filter(|line| !line.contains("qualified")).collect();
        fs::write(&path, lines.join("\n")).unwrap();

        let mut judge = FakeJudge::new(RIGHT);
        judge.allows_warm_runs = allows_warm_runs;
        let GradeOutcome { job, reused } = grade_one(&judge, "a", folder.path());
        assert_eq!((reused, judge.runs(Mode::Fresh).len()), (reused_count, fresh_runs));
        assert_eq!(modes(&job).contains(&Mode::Warm), allows_warm_runs);

        // The journal now records whether the program may run warm, so that is not checked again.
        judge.allows_warm_runs = false;
        assert_eq!(grade_one(&judge, "a", folder.path()).reused, 6);
    }
}

#[test]
fn a_compile_error_is_reused_from_the_journal_until_the_settings_change() {
    let folder = tempfile::tempdir().unwrap();
    let mut judge = FakeJudge::new(RIGHT);
    for (settings, reused) in [("a", 0), ("a", 1), ("b", 0)] {
        judge.settings = settings;
        let GradeOutcome { job, reused: actual_reused } =
            grade_one(&judge, "broken", folder.path());
        let cause = job.solvers[0].runs.0[5].1.cause.as_deref();
        assert_eq!((cause, actual_reused), (Some(&Cause::ClassNameTooLong), reused));
    }
}

#[test]
fn truncated_journal_line_repeats_only_that_run() {
    let folder = tempfile::tempdir().unwrap();
    let mut judge = FakeJudge::new(RIGHT);
    judge.mode = Mode::Fresh;
    grade_one(&judge, "a", folder.path());
    let path = folder.path().join(Journal::FILE_NAME);
    let whole = fs::read(&path).unwrap();
    fs::write(&path, &whole[..whole.len() - 9]).unwrap();
    assert_eq!(grade_one(&judge, "a", folder.path()).reused, 5);
    assert_eq!(grade_one(&judge, "a", folder.path()).reused, 6);
}

#[test]
fn format_1_results_are_reused_only_under_the_settings_of_the_first_resume() {
    let folder = tempfile::tempdir().unwrap();
    let mut judge = FakeJudge::new(RIGHT);
    let first_case = case_keys(&suite(), &NoProgress).unwrap()[0];
    // The first release hashed the fake solver's name and its limits, and no input files.
    let solver = Fingerprint::default()
        .and("a")
        .and("1000")
        .and_all(["134217728", "1048576"])
        .and_all([""; 0]);
    let key = solver.and(first_case);
    let path = folder.path().join(Journal::FILE_NAME);
    let line = format!(r#"{{"key":"{key}","verdict":"RE","note":"exit code 3","usage":null}}"#);
    fs::write(&path, format!("{{ \"format\": 1 }}\n{line}\n")).unwrap();
    for (settings, note) in [("a", "exit code 3"), ("a", "exit code 3"), ("b", "")] {
        judge.settings = settings;
        let GradeOutcome { job, .. } = grade_one(&judge, "a", folder.path());
        assert_eq!(job.solvers[0].note().to_string(), note);
    }
    let journal = fs::read_to_string(path).unwrap();
    assert!(journal.starts_with(&format!("{{\"format\":3}}   \n{line}\n")));
}
