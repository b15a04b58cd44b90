//! Types for a case that a solver fails. `FailedCase` is used while baem investigates why the
//! solver fails, and `Counterexample` is used in reports.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::judge::{RunResult, TestCase};
use crate::problem::Input;
use crate::text::excerpt;

/// A case, with its expected answer and the run that failed on it.
#[derive(Clone)]
pub struct FailedCase {
    /// The case's name in the suite. It is empty for a case that was made for the investigation.
    pub name: String,
    pub case: Input,
    pub answer: String,
    pub run: RunResult,
}

/// A failing case to show in a report.
///
/// The field names must not change, because they are serialised into shards (the result files of a
/// job that is split across machines).
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Counterexample {
    pub case: Input,
    #[serde(serialize_with = "serialize_answer", deserialize_with = "deserialize_answer")]
    pub answer: String,
    pub run: RunResult,
    /// The number of input lines that the failing case had before it was shrunk.
    pub lines_before: usize,
    /// Whether the problem supports replays, so that a report can show one for this case.
    #[serde(skip)]
    pub has_replay: bool,
}

/// The serialised form of an answer. A numeric answer is stored as a JSON number.
#[derive(Deserialize)]
#[serde(untagged)]
enum StoredAnswer {
    Number(u32),
    Text(String),
}

impl Counterexample {
    /// Returns the start of the answer, escaped for display in the same way as the run's output.
    pub fn shown_answer(&self) -> String {
        excerpt(self.answer.as_bytes())
    }
}

impl FailedCase {
    pub fn unnamed(case: Input, answer: String, run: RunResult) -> Self {
        Self { name: String::new(), case, answer, run }
    }

    pub fn test_case(&self) -> TestCase {
        TestCase {
            name: self.name.clone(),
            input: self.case.to_bytes(),
            expected: self.answer.clone(),
        }
    }
}

/// Serialises the answer as a number if that preserves its exact text, and otherwise as a string.
/// For example, `7` becomes a number and `07` stays a string.
fn serialize_answer<S: Serializer>(answer: &str, serializer: S) -> Result<S::Ok, S::Error> {
    match answer.parse::<u32>() {
        Ok(number) if number.to_string() == answer => serializer.serialize_u32(number),
        _ => serializer.serialize_str(answer),
    }
}

fn deserialize_answer<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    Ok(match StoredAnswer::deserialize(deserializer)? {
        StoredAnswer::Number(number) => number.to_string(),
        StoredAnswer::Text(text) => text,
    })
}
