//! The fields of `results.json` for `stress`.
//!
//! A *family* is a named kind of generated case.

use serde::Serialize;

use super::record::SearchDetails;
use crate::files::encoding::path_text;
use crate::job::stress::StressRuns;
use crate::report::JobReport;
use crate::report::json::SolverJson;

/// Seeds are written as text, because JavaScript would round a 64-bit number.
#[derive(Serialize)]
struct StressJson<'a> {
    job: &'static str,
    problem: Option<&'a str>,
    seed: String,
    solvers: Vec<SolverJson<'a, SearchJson<'a>>>,
}

#[derive(Serialize)]
struct SearchJson<'a> {
    cases_tried: u64,
    family: &'a str,
    seed: String,
    found_on: Option<&'a str>,
    counterexample: Option<CounterexampleJson<'a>>,
}

#[derive(Serialize)]
struct CounterexampleJson<'a> {
    file: String,
    expected: &'a str,
    actual: &'a str,
}

pub fn json_body(report: &JobReport<StressRuns>) -> impl Serialize {
    let records = report.records.iter();
    let solvers = records.map(|record| SolverJson::new(record, SearchJson::new(&record.details)));
    StressJson {
        job: "stress",
        problem: report
            .conditions
            .as_ref()
            .and_then(|conditions| conditions.problem.as_ref())
            .map(|problem| problem.name.as_str()),
        seed: report.job.cases.seed.to_string(),
        solvers: solvers.collect(),
    }
}

impl<'a> SearchJson<'a> {
    fn new(details: &'a SearchDetails) -> Self {
        Self {
            cases_tried: details.tried,
            family: &details.family,
            seed: details.seed.to_string(),
            found_on: details.found_on.as_deref(),
            counterexample: details.counterexample.as_ref().map(|found| CounterexampleJson {
                file: path_text(&details.input_file),
                expected: &found.answer,
                actual: &found.run.output,
            }),
        }
    }
}
