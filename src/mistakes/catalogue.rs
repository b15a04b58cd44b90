//! The mistakes of `catalogue.toml`.

use std::sync::LazyLock;

use serde::{Deserialize, Deserializer, de};

use super::flaw::Flaw;
use super::model::{self, Predicted};
use crate::game::{AppleIndex, Case, Limits, Second, read_case};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mistake {
    pub name: String,
    /// For the author of the solver.
    pub sentence: String,
    /// Never empty.
    pub variants: Vec<Variant>,
}

/// One way to make a mistake.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Variant {
    /// Empty if the mistake has no other variant.
    #[serde(default)]
    pub label: String,
    pub(super) flaw: Flaw,
    /// A case with the fewest lines that shows it.
    #[serde(deserialize_with = "slashed_case")]
    pub smallest: Case,
}

pub fn catalogue() -> &'static [Mistake] {
    #[derive(Deserialize)]
    struct CatalogueFile {
        mistakes: Vec<Mistake>,
    }
    static FILE: LazyLock<CatalogueFile> = LazyLock::new(|| {
        toml::from_str(include_str!("catalogue.toml")).expect("the catalogue is valid")
    });
    &FILE.mistakes
}

impl Mistake {
    /// Its name, with the label of one of its forms.
    pub fn named(&self, label: &str) -> String {
        match label {
            "" => self.name.clone(),
            _ => format!("{} ({label})", self.name),
        }
    }
}

impl Variant {
    /// Whether a solver with this flaw fails `case`, whose right answer is `answer`.
    pub fn is_caught_by(&self, case: &Case, apples: &AppleIndex, answer: Second) -> bool {
        // One second more, for a solver that ends late and prints a second early.
        let played = model::play(self.flaw, case, apples, answer.next(), |_, _| {});
        played.predicted != Predicted::Prints(answer.0)
    }
}

fn slashed_case<'de, D: Deserializer<'de>>(source: D) -> Result<Case, D::Error> {
    let text = String::deserialize(source)?.replace('/', "\n");
    read_case(text.as_bytes(), Limits::BOJ).map_err(|error| de::Error::custom(error.cause))
}
