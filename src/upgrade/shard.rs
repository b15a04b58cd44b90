//! Rewriting the lines of a format 1 shard as format 2 JSON, which the current types can read. A
//! shard stores the results of one part of a job that was split across machines.
//!
//! Values that are the same in both formats are passed through, and are validated when the new line
//! is parsed.
//!
//! A warm run reuses a running interpreter or JVM, and a fresh run starts a new process. A model is
//! a simulated wrong solver, which a diagnosis names if it matches the real solver's results.

use serde::{Deserialize, de};
use serde_json::{Map, Value, json};

use super::run::Format1Run;
use crate::judge::{Mode, Protection, RunResult, WarmStatus};
use crate::problem::Problem;
use crate::text::Message;

/// Format 1 describes each missing sandbox protection (a "gap") with a phrase, such as "write
/// outside its folder". This table maps the first word of each phrase to the protection.
const GAP_VERBS: [(&str, Protection); 7] = [
    ("read", Protection::Reading),
    ("write", Protection::Writing),
    ("change", Protection::Attributes),
    ("use", Protection::Network),
    ("signal", Protection::Signals),
    ("start", Protection::Processes),
    ("see", Protection::Environment),
];

/// The keys of an object that need no upgrade.
type UnchangedKeys = Map<String, Value>;

/// Upgrades the first line of a shard in version `format`. The result keeps the old version number,
/// since the remaining lines still need upgrading.
pub fn shard_heading(format: u32, line: Vec<u8>) -> serde_json::Result<Vec<u8>> {
    if format > 1 {
        return Ok(line);
    }
    serde_json::to_vec(&serde_json::from_slice::<Format1Heading>(&line)?.upgrade())
}

/// Upgrades any line but the first of a shard in version `format`. `problem` looks up the models
/// that a diagnosis names.
pub fn shard_entry(
    format: u32,
    line: Vec<u8>,
    problem: &dyn Problem,
) -> serde_json::Result<Vec<u8>> {
    if format > 1 {
        return Ok(line);
    }
    let entry = match serde_json::from_slice(&line)? {
        Format1Entry::Case { place, unchanged } => {
            json!({ "case": with_keys(json!({ "index": place }), unchanged) })
        }
        Format1Entry::Graded(solver) => json!({ "solver": solver.upgrade() }),
        Format1Entry::Stressed(solver) => json!({ "solver": solver.upgrade(problem)? }),
        Format1Entry::End => json!("end"),
    };
    serde_json::to_vec(&entry)
}

/// Adds the `unchanged` keys to the object `upgraded`.
fn with_keys(mut upgraded: Value, unchanged: UnchangedKeys) -> Value {
    for (key, value) in unchanged {
        upgraded[key] = value;
    }
    upgraded
}

#[derive(Deserialize)]
struct Format1Heading {
    identity: Format1Identity,
    conditions: Format1Conditions,
    /// The indices of this shard's solvers in the whole job.
    places: Vec<usize>,
    /// The error messages.
    faults: Vec<String>,
    warnings: Vec<String>,
    #[serde(flatten)]
    unchanged: UnchangedKeys,
}

#[derive(Deserialize)]
struct Format1Identity {
    #[serde(rename = "limits, languages or flags")]
    settings: Value,
    #[serde(rename = "versions of baem")]
    version: Value,
    #[serde(flatten)]
    unchanged: UnchangedKeys,
}

#[derive(Deserialize)]
struct Format1Conditions {
    /// What the sandbox did not prevent, as comma-separated phrases. See `GAP_VERBS`.
    solvers_could: String,
    #[serde(flatten)]
    unchanged: UnchangedKeys,
}

impl Format1Heading {
    fn upgrade(self) -> Value {
        let Self { identity, conditions, places, faults, warnings, unchanged } = self;
        let as_messages = |sentences: Vec<String>| -> Vec<Message> {
            sentences.iter().map(Message::verbatim).collect()
        };
        let is_listed =
            |verb| conditions.solvers_could.split(", ").any(|gap| gap.starts_with(verb));
        let gaps: Vec<_> = GAP_VERBS
            .into_iter()
            .filter(|&(verb, _)| is_listed(verb))
            .map(|(_, gap)| gap)
            .collect();

        let fingerprints =
            json!({ "format1_settings": identity.settings, "version": identity.version });
        let heading = json!({
            "identity": with_keys(fingerprints, identity.unchanged),
            "conditions": with_keys(json!({ "gaps": gaps }), conditions.unchanged),
            "solvers": places,
            "errors": as_messages(faults),
            "warnings": as_messages(warnings),
        });
        with_keys(heading, unchanged)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Format1Entry {
    Case {
        /// The index of the case in the suite.
        place: usize,
        #[serde(flatten)]
        unchanged: UnchangedKeys,
    },
    Graded(Format1Graded),
    Stressed(Format1Stressed),
    End,
}

/// A solver's result in a shard of `grade`.
#[derive(Deserialize)]
struct Format1Graded {
    /// Whether a warm run differed from a fresh one.
    is_distrusted: bool,
    runs: Vec<(usize, Format1Run)>,
    #[serde(flatten)]
    unchanged: UnchangedKeys,
}

impl Format1Graded {
    fn upgrade(self) -> Value {
        let runs: Vec<(usize, RunResult)> =
            self.runs.into_iter().map(|(case, run)| (case, run.into())).collect();
        let has_warm_runs = runs.iter().any(|(_, run)| run.mode == Mode::Warm);
        let solver = json!({
            // `share` says which cases this shard ran for the solver. Format 1 does not store it,
            // so use the value that means all cases. That is safe, because each run also has its
            // own case index.
            "share": { "first": 0, "step": 1 },
            "warm": WarmStatus::new(self.is_distrusted, has_warm_runs),
            "is_partial": false,
            "runs": runs,
        });
        with_keys(solver, self.unchanged)
    }
}

/// A solver's result in a shard of `stress`.
#[derive(Deserialize)]
struct Format1Stressed {
    /// Whether a warm run differed from a fresh one.
    is_distrusted: bool,
    /// The number of cases that were tried.
    runs: u64,
    outcome: Format1Outcome,
    #[serde(flatten)]
    unchanged: UnchangedKeys,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Format1Outcome {
    Passed,
    /// The first value says where the failing case came from.
    Failed(Value, Box<Format1Counterexample>),
    NotRun(Format1Run),
}

#[derive(Deserialize)]
struct Format1Counterexample {
    run: Format1Run,
    diagnosis: Format1Diagnosis,
    #[serde(flatten)]
    unchanged: UnchangedKeys,
}

impl Format1Stressed {
    fn upgrade(self, problem: &dyn Problem) -> serde_json::Result<Value> {
        let mut diagnosis = None;
        let outcome = match self.outcome {
            Format1Outcome::Passed => json!("passed"),
            Format1Outcome::NotRun(run) => json!({ "not-run": RunResult::from(run) }),
            Format1Outcome::Failed(origin, found) => {
                diagnosis = Some(found.diagnosis.upgrade(problem)?);
                let counterexample = json!({ "run": RunResult::from(found.run) });
                json!({ "failed": [origin, with_keys(counterexample, found.unchanged)] })
            }
        };

        let solver = json!({
            // Format 1 does not say whether any run was warm, so assume that some were.
            "warm": WarmStatus::new(self.is_distrusted, self.runs > 0),
            "is_partial": false,
            "runs": { "tried": self.runs, "outcome": outcome },
            "diagnosis": diagnosis,
        });
        Ok(with_keys(solver, self.unchanged))
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Format1Diagnosis {
    Known { forms: Vec<Format1Model>, results: usize, failures: usize },
    Unknown { in_common: String },
    Unsteady,
}

/// A model in format 1, which identifies it by its display name.
#[derive(Deserialize)]
struct Format1Model {
    /// The model's display name.
    form: String,
    /// Whether all other ways of making the same mistake were ruled out.
    is_only_form: bool,
}

impl Format1Diagnosis {
    fn upgrade(self, problem: &dyn Problem) -> serde_json::Result<Value> {
        Ok(match self {
            Self::Known { forms, results, failures } => {
                let mut models = Vec::new();
                for Format1Model { form, is_only_form } in forms {
                    let Some(model) = problem.stored_model(&form) else {
                        return Err(de::Error::unknown_variant(&form, &[]));
                    };
                    models.push(json!({ "form": model, "is_only_form": is_only_form }));
                }
                json!({ "known": { "fits": models, "results": results, "failures": failures } })
            }
            Self::Unknown { in_common } if in_common.is_empty() => {
                json!({ "unknown": { "in_common": [] } })
            }
            Self::Unknown { in_common } => {
                json!({ "unknown": { "in_common": [{ "recorded": in_common }] } })
            }
            Self::Unsteady => json!("unsteady"),
        })
    }
}
