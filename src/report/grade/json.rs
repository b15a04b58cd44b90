//! The fields of `results.json` for `grade` and `diff`.

use serde::Serialize;

use super::record::{GradeRecord, SubtaskRecord};
use crate::job::grade::SuiteRuns;
use crate::judge::{ByteSize, RunResult, Usage};
use crate::report::JobReport;
use crate::report::json::{LazyList, SolverJson, sentence};
use crate::subtask::Points;
use crate::suite::Suite;

#[derive(Serialize)]
struct GradeJson<'a, Solvers> {
    job: &'static str,
    problem: Option<&'a str>,
    full_score: f64,
    cases: Vec<SuiteCaseJson<'a>>,
    solvers: Solvers,
}

#[derive(Serialize)]
struct SuiteCaseJson<'a> {
    name: &'a str,
    answer: &'a str,
    solvers_failed: usize,
}

#[derive(Serialize)]
struct SuiteResultJson<'a> {
    passed: usize,
    total: usize,
    skipped: usize,
    score: Option<f64>,
    max_cpu_ms: Option<u64>,
    max_memory_kib: Option<u64>,
    first_failed_case: Option<&'a str>,
    subtasks: Vec<SubtaskResultJson<'a>>,
    runs: Vec<RunJson<'a>>,
}

#[derive(Serialize)]
struct SubtaskResultJson<'a> {
    name: &'a str,
    points: f64,
    score: Option<f64>,
    verdict: &'static str,
    first_failed_case: Option<&'a str>,
}

#[derive(Serialize)]
struct RunJson<'a> {
    case: &'a str,
    verdict: &'static str,
    actual: &'a str,
    cpu_ms: Option<u64>,
    wall_ms: Option<u64>,
    memory_kib: Option<u64>,
    mode: Option<&'static str>,
    note: Option<String>,
}

pub fn json_body(report: &JobReport<SuiteRuns>) -> impl Serialize {
    let suite = &report.job.cases;
    let cases =
        suite.cases.iter().zip(report.job.failures_by_case()).map(|(case, solvers_failed)| {
            SuiteCaseJson { name: &case.name, answer: &case.answer, solvers_failed }
        });
    let solvers = move || {
        report.records.iter().zip(&report.job.solvers).map(move |(record, solver)| {
            SolverJson::new(record, SuiteResultJson::new(record, &solver.runs, suite))
        })
    };
    // The conditions record how the solvers were run, and are the only source of the problem's name
    // after `merge`. `diff` has no conditions, so there the name comes from the suite.
    let problem = report
        .conditions
        .as_ref()
        .and_then(|conditions| conditions.problem.as_ref())
        .or(suite.problem.identity());
    GradeJson {
        // A job without conditions ran no solver, so it must be `diff`.
        job: if report.conditions.is_some() { "grade" } else { "diff" },
        problem: problem.map(|problem| problem.name.as_str()),
        full_score: suite.full_score().as_f64(),
        cases: cases.collect(),
        solvers: LazyList(solvers),
    }
}

impl<'a> SuiteResultJson<'a> {
    fn new(record: &'a GradeRecord, runs: &'a SuiteRuns, suite: &'a Suite) -> Self {
        let details = &record.details;
        let case_name = |case: usize| suite.cases[case].name.as_str();
        let subtask_json = |subtask: &'a SubtaskRecord| SubtaskResultJson {
            name: &subtask.name,
            points: subtask.points.as_f64(),
            score: subtask.score.map(Points::as_f64),
            verdict: subtask.verdict.code(),
            first_failed_case: subtask.first_failed_case.map(case_name),
        };
        Self {
            passed: details.passed,
            total: details.total,
            skipped: details.skipped,
            score: details.score.map(Points::as_f64),
            max_cpu_ms: details.max_cpu_ms(),
            max_memory_kib: details.max_memory_kib(),
            first_failed_case: details.first_failed_case().map(case_name),
            subtasks: details.subtasks.iter().map(subtask_json).collect(),
            runs: runs.0.iter().map(|(case, run)| RunJson::new(case_name(*case), run)).collect(),
        }
    }
}

impl<'a> RunJson<'a> {
    fn new(case: &'a str, run: &'a RunResult) -> Self {
        Self {
            case,
            verdict: run.verdict.code(),
            actual: &run.output,
            cpu_ms: run.usage.map(|usage| usage.cpu.as_millis() as u64),
            wall_ms: run.usage.map(|usage| usage.wall.as_millis() as u64),
            memory_kib: run.usage.and_then(Usage::known_memory).map(ByteSize::as_kib),
            mode: run.usage.map(|_| run.mode.into()),
            note: sentence(&run.note()),
        }
    }
}
