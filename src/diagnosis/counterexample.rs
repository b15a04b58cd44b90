//! A case that a solver fails, as an investigation keeps it and as a report shows it.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::judge::{RunResult, TestCase};
use crate::problem::Input;

#[derive(Clone)]
pub struct FailedCase {
    /// The case's name in the suite. It is empty for a case that was made for the investigation.
    pub name: String,
    pub case: Input,
    pub answer: String,
    pub run: RunResult,
}

/// Shards store it under these field names.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Counterexample {
    pub case: Input,
    #[serde(serialize_with = "store_answer", deserialize_with = "read_answer")]
    pub answer: String,
    pub run: RunResult,
    pub lines_before: usize,
    /// Whether its problem has replays.
    #[serde(skip)]
    pub has_replay: bool,
}

/// Shards hold an answer that is one number as a number.
#[derive(Deserialize)]
#[serde(untagged)]
enum StoredAnswer {
    Number(u32),
    Text(String),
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
