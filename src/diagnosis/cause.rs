//! Defines `Diagnosis`, which says why a solver fails, and the text that reports show for it.
//!
//! A diagnosis is serialised into *shards*, the files that hold the results when a job is split
//! across machines.

use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer, ser};

use super::PlainCause;
use crate::problem::{Finding, Problem, ProblemError};
use crate::text::{Message, ToMessage, messages};

/// Why a solver fails. Shards store this, so its serialised names must not change.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Diagnosis {
    /// A general cause that is independent of the problem, such as a missing module.
    Plain(PlainCause),
    /// The solver is flaky: it answers differently on the same input.
    Unsteady,
    /// A sanitizer finds undefined behaviour, and the solver crashes or its answers depend on the
    /// build.
    Undefined,
    /// A problem-specific finding, such as a known mistake in Snake.
    #[serde(untagged, serialize_with = "serialize_finding")]
    OfProblem(Arc<dyn Finding>),
}

/// The variants of `Diagnosis` that can be deserialised without the problem's help.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum StoredDiagnosis {
    Plain(PlainCause),
    Unsteady,
    Undefined,
}

messages! {
    /// The short name of a diagnosis, for the `diagnosis` column.
    enum CauseName {
        Unsteady,
        Undefined,
    }

    /// The full explanation of a diagnosis.
    enum CauseText {
        Unsteady,
        Undefined,
    }
}

impl Diagnosis {
    /// Deserialises a diagnosis from a shard. `problem` deserialises a problem-specific finding.
    pub fn read(stored: serde_json::Value, problem: &dyn Problem) -> Result<Self, ProblemError> {
        Ok(match StoredDiagnosis::deserialize(&stored) {
            Ok(StoredDiagnosis::Plain(cause)) => Self::Plain(cause),
            Ok(StoredDiagnosis::Unsteady) => Self::Unsteady,
            Ok(StoredDiagnosis::Undefined) => Self::Undefined,
            Err(_) => Self::OfProblem(problem.read_finding(stored)?),
        })
    }

    pub fn finding(&self) -> Option<&dyn Finding> {
        match self {
            Self::OfProblem(finding) => Some(&**finding),
            _ => None,
        }
    }

    /// Whether a cause was identified. This is false if the problem-specific analysis found no
    /// cause, or had too little evidence to choose one.
    pub fn names_a_cause(&self) -> bool {
        self.finding().is_none_or(Finding::names_a_cause)
    }

    /// Removes details that would leak information about the failing cases.
    pub fn remove_case_details(&mut self) {
        if let Self::OfProblem(finding) = self {
            *finding = finding.without_cases();
        }
    }

    /// Returns the lines of the diagnosis, as reports show them.
    pub fn explanation(&self) -> Vec<Message> {
        match self {
            // The report already explains this cause in the note that it shows for the failing run.
            Self::Plain(_) => Vec::new(),
            Self::Unsteady => vec![CauseText::Unsteady.into()],
            Self::Undefined => vec![CauseText::Undefined.into()],
            Self::OfProblem(finding) => finding.explanation(),
        }
    }

    /// Returns the explanation as a student sees it. Its lines omit baem's commands and baem's
    /// names for mistakes, which are of no use to a student who does not run baem.
    pub fn causes(&self) -> Vec<Message> {
        self.finding().map_or_else(|| self.explanation(), Finding::causes)
    }

    /// Returns advice for each identified cause: what to look for in the code, and what to change.
    pub fn fixes(&self) -> Vec<Message> {
        self.finding().map(Finding::fixes).unwrap_or_default()
    }

    /// Returns what the failures have in common. The message is empty if the cause is known.
    pub fn in_common(&self) -> Message {
        self.finding().map(Finding::in_common).unwrap_or_default()
    }
}

/// Formats the value of the `diagnosis` column.
impl ToMessage for Diagnosis {
    fn to_message(&self) -> Message {
        match self {
            Self::Plain(cause) => cause.to_message(),
            Self::Unsteady => CauseName::Unsteady.into(),
            Self::Undefined => CauseName::Undefined.into(),
            Self::OfProblem(finding) => finding.to_message(),
        }
    }
}

fn serialize_finding<S: Serializer>(
    finding: &Arc<dyn Finding>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    finding.stored().map_err(ser::Error::custom)?.serialize(serializer)
}
