//! The parts of `results.json` that every kind of job has.
//!
//! These structs are the schema that `docs/results-json.md` documents. They are separate from
//! baem's internal types, so that a change to an internal type cannot change the file. A field may
//! be added freely. Removing one or changing its meaning needs a new `SCHEMA_VERSION`.
//!
//! A *model* is a simulated wrong solver that makes known mistakes. A solver *passes by luck* if it
//! is accepted although it has undefined behaviour.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::about::About;
use super::record::SolverRecord;
use crate::files::encoding::path_text;
use crate::job::Conditions;
use crate::text::ToMessage;

const SCHEMA_VERSION: u32 = 1;

#[derive(Serialize)]
struct ResultsJson<Body> {
    schema_version: u32,
    baem_version: &'static str,
    status: &'static str,
    shard: Option<String>,
    conditions: Option<ConditionsJson>,
    #[serde(flatten)]
    body: Body,
}

#[derive(Serialize)]
struct ConditionsJson {
    sandbox: &'static str,
    time_limit_ms: u64,
    memory_limit_kib: u64,
    output_limit_bytes: u64,
    allowance: bool,
}

/// One solver. `Details` has the fields that depend on the kind of job.
#[derive(Serialize)]
pub struct SolverJson<'a, Details> {
    name: &'a str,
    language: Option<&'a str>,
    verdict: &'static str,
    is_unexpected: bool,
    passes_by_luck: bool,
    note: Option<String>,
    line: Option<u32>,
    compiler_output: Option<String>,
    diagnosis: Option<DiagnosisJson>,
    patch: Option<PatchJson<'a>>,
    #[serde(flatten)]
    details: Details,
}

#[derive(Serialize)]
struct DiagnosisJson {
    summary: String,
    explanation: Vec<String>,
    fixes: Vec<String>,
    in_common: Option<String>,
    model: Option<String>,
}

#[derive(Serialize)]
struct PatchJson<'a> {
    file: String,
    source: &'a str,
    cases_passed: usize,
}

/// A list whose items are made only while they are written, since a job may have millions of runs.
pub struct LazyList<MakeItems>(pub MakeItems);

impl<MakeItems, Items> Serialize for LazyList<MakeItems>
where
    MakeItems: Fn() -> Items,
    Items: Iterator<Item: Serialize>,
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// Writes `results.json`. `body` has the fields that depend on the kind of job.
pub fn write_results(about: &About, body: impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    let results = ResultsJson {
        schema_version: SCHEMA_VERSION,
        baem_version: env!("CARGO_PKG_VERSION"),
        status: if about.is_partial { "partial" } else { "complete" },
        shard: about.shard.map(|shard| shard.to_message().in_english()),
        conditions: about.conditions.map(ConditionsJson::new),
        body,
    };
    serde_json::to_writer_pretty(&mut *out, &results)?;
    writeln!(out)
}

impl ConditionsJson {
    fn new(conditions: &Conditions) -> Self {
        Self {
            sandbox: conditions.sandbox.into(),
            time_limit_ms: conditions.time_limit_ms,
            memory_limit_kib: conditions.memory_limit_kib,
            output_limit_bytes: conditions.output_limit_bytes,
            allowance: conditions.allowance,
        }
    }
}

impl<'a, Details> SolverJson<'a, Details> {
    pub fn new<Any>(record: &'a SolverRecord<Any>, details: Details) -> Self {
        let diagnosis = &record.diagnosis;
        let diagnosis = (!diagnosis.summary.is_empty()).then(|| DiagnosisJson {
            summary: diagnosis.summary.in_english(),
            explanation: diagnosis.explanation.iter().filter_map(sentence).collect(),
            fixes: diagnosis.fixes.iter().filter_map(sentence).collect(),
            in_common: sentence(&diagnosis.in_common),
            model: diagnosis.likeliest_model().map(|model| model.to_message().in_english()),
        });
        Self {
            name: &record.name,
            language: unless_empty(&record.language),
            verdict: record.verdict.code(),
            is_unexpected: record.expectation.is_unexpected(),
            passes_by_luck: record.passes_by_luck,
            note: sentence(&record.note),
            line: record.line_number(),
            compiler_output: record.compiler_output.as_ref().map(|output| path_text(&output.file)),
            diagnosis,
            patch: record.patch.as_ref().map(|record| PatchJson {
                file: path_text(&record.file),
                source: &record.patch.source,
                cases_passed: record.patch.cases,
            }),
            details,
        }
    }
}

/// Returns `text` worded as the CSV files have it, or `None` if it is empty.
pub fn sentence(text: &impl ToMessage) -> Option<String> {
    Some(text.to_message().for_csv().to_string()).filter(|text| !text.is_empty())
}

pub fn unless_empty(text: &str) -> Option<&str> {
    (!text.is_empty()).then_some(text)
}
