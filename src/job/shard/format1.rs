//! Reading the shards of format 1, whose notes and errors are sentences. Nothing here may change.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, de};
use strum::VariantArray;

use super::heading::{Identity, ShardHeading, Work};
use crate::diagnosis::{Counterexample, Diagnosis};
use crate::job::grade::SuiteRuns;
use crate::job::stress::{Origin, SearchOutcome, StressRuns};
use crate::job::{Conditions, Shard, Share, SolverResult};
use crate::judge::{Format1Run, Protection, Verdict, WarmStatus};
use crate::problem::Input;
use crate::snake::diagnosis::{GameFinding, NamedModel, Pattern};
use crate::snake::game::{Case, Second};
use crate::snake::mistakes::{Model, models_named};
use crate::text::Message;

/// The first word of each gap in `solvers_could`, in the order of `Protection`.
const GAP_VERBS: [&str; 7] = ["read", "write", "change", "use", "signal", "start", "see"];

#[derive(Deserialize)]
pub struct Format1Heading {
    shard: Shard,
    identity: Identity,
    work: Work,
    conditions: Format1Conditions,
    solver_count: usize,
    places: Vec<usize>,
    is_partial: bool,
    faults: Vec<String>,
    warnings: Vec<String>,
}

#[derive(Deserialize)]
struct Format1Conditions {
    solvers_could: String,
    #[serde(flatten)]
    rest: Conditions,
}

#[derive(Deserialize)]
pub struct Format1Graded {
    name: String,
    language: String,
    expected: Verdict,
    is_distrusted: bool,
    runs: Vec<(usize, Format1Run)>,
}

#[derive(Deserialize)]
pub struct Format1Stressed {
    name: String,
    language: String,
    expected: Verdict,
    share: Share,
    is_distrusted: bool,
    runs: u64,
    outcome: Format1Outcome,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Format1Outcome {
    Passed,
    Failed(Origin, Box<Format1Counterexample>),
    NotRun(Format1Run),
}

#[derive(Deserialize)]
struct Format1Counterexample {
    case: Case,
    answer: Second,
    run: Format1Run,
    diagnosis: Format1Diagnosis,
    lines_before: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Format1Diagnosis {
    Known { forms: Vec<Format1Fit>, results: usize, failures: usize },
    Unknown { in_common: String },
    Unsteady,
}

#[derive(Deserialize)]
struct Format1Fit {
    #[serde(deserialize_with = "form_by_name")]
    form: Model,
    is_only_form: bool,
}

fn form_by_name<'de, D: Deserializer<'de>>(source: D) -> Result<Model, D::Error> {
    let name = String::deserialize(source)?;
    let named = models_named(&name).map_err(|_| de::Error::unknown_variant(&name, &[]))?;
    Ok(named[0])
}

impl From<Format1Heading> for ShardHeading {
    fn from(old: Format1Heading) -> Self {
        let Format1Conditions { solvers_could, rest } = old.conditions;
        let gaps = Protection::VARIANTS.iter().zip(GAP_VERBS);
        let gaps =
            gaps.filter(|(_, verb)| solvers_could.split(", ").any(|it| it.starts_with(verb)));
        let gaps = gaps.map(|(protection, _)| *protection).collect();
        Self {
            format: 1,
            shard: old.shard,
            identity: old.identity,
            work: old.work,
            conditions: Conditions { gaps, ..rest },
            solver_count: old.solver_count,
            solvers: old.places,
            is_partial: old.is_partial,
            errors: old.faults.iter().map(Message::verbatim).collect(),
            warnings: old.warnings.iter().map(Message::verbatim).collect(),
        }
    }
}

impl From<Format1Graded> for SolverResult<SuiteRuns> {
    fn from(old: Format1Graded) -> Self {
        let runs = SuiteRuns(
            (old.runs.into_iter().map(|(case, run)| (case, Arc::new(run.into())))).collect(),
        );
        let warm = runs.warm_status(old.is_distrusted);
        Self { warm, ..Self::new(old.name, old.language, old.expected, runs) }
    }
}

impl From<Format1Stressed> for SolverResult<StressRuns> {
    fn from(old: Format1Stressed) -> Self {
        let (outcome, diagnosis) = match old.outcome {
            Format1Outcome::Passed => (SearchOutcome::Passed, None),
            Format1Outcome::NotRun(run) => (SearchOutcome::NotRun(run.into()), None),
            Format1Outcome::Failed(origin, found) => {
                let counterexample = Box::new(Counterexample {
                    case: Input::new(found.case),
                    answer: found.answer.to_string(),
                    run: found.run.into(),
                    lines_before: found.lines_before,
                    has_replay: true,
                });
                (SearchOutcome::Failed(origin, counterexample), Some(found.diagnosis.into()))
            }
        };
        let tried = old.runs;
        Self {
            share: old.share,
            // Format 1 does not say whether any run was warm, so assume that some were.
            warm: WarmStatus::new(old.is_distrusted, tried > 0),
            diagnosis,
            ..Self::new(old.name, old.language, old.expected, StressRuns::new(tried, outcome))
        }
    }
}

impl From<Format1Diagnosis> for Diagnosis {
    fn from(old: Format1Diagnosis) -> Self {
        let finding = match old {
            Format1Diagnosis::Known { forms, results, failures } => {
                let models = forms.iter().map(|&Format1Fit { form, is_only_form }| NamedModel {
                    model: form,
                    is_only_variant: is_only_form,
                });
                GameFinding::Known {
                    models: models.collect(),
                    results,
                    failures,
                    is_untested: false,
                }
            }
            Format1Diagnosis::Unknown { in_common } => GameFinding::Unknown {
                in_common: Vec::from_iter(
                    (!in_common.is_empty()).then_some(Pattern::Recorded(in_common)),
                ),
            },
            Format1Diagnosis::Unsteady => return Self::Unsteady,
        };
        Self::OfProblem(Arc::new(finding))
    }
}
