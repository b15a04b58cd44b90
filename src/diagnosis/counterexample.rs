//! Failing cases: `FailedCase` is used during an investigation, and `Counterexample` in reports.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::judge::{RunResult, TestCase};
use crate::problem::Input;
use crate::text::excerpt;

#[derive(Clone)]
pub struct FailedCase {
    /// The case's name in the suite. It is empty for a case that was made for the investigation.
    pub name: String,
    pub case: Input,
    pub answer: String,
    pub run: RunResult,
}

/// A failing case to show in a report. Shards store these field names, so they must not change.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Counterexample {
    pub case: Input,
    #[serde(serialize_with = "store_answer", deserialize_with = "read_answer")]
    pub answer: String,
    pub run: RunResult,
    /// The number of input lines before shrinking.
    pub lines_before: usize,
    /// Whether the problem supports replays, so that a report can show one for this case.
    #[serde(skip)]
    pub has_replay: bool,
}

/// The serialised form of an answer. Shards store a numeric answer as a JSON number.
#[derive(Deserialize)]
#[serde(untagged)]
enum StoredAnswer {
    Number(u32),
    Text(String),
}

impl Counterexample {
    /// Returns the start of the answer, escaped for display as the run's output is.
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

fn store_answer<S: Serializer>(answer: &str, serializer: S) -> Result<S::Ok, S::Error> {
    match answer.parse::<u32>() {
        Ok(number) if number.to_string() == answer => serializer.serialize_u32(number),
        _ => serializer.serialize_str(answer),
    }
}

fn read_answer<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    Ok(match StoredAnswer::deserialize(deserializer)? {
        StoredAnswer::Number(number) => number.to_string(),
        StoredAnswer::Text(text) => text,
    })
}
