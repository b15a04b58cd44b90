//! Loading the list of known solver mistakes, with their variants, from `catalogue.toml`.

use std::sync::LazyLock;

use serde::{Deserialize, Deserializer, de};

use super::flaw::Flaw;
use super::label::{Label, form_name, sentence_of};
use crate::game::{Case, Limits, read_case};
use crate::text::Message;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mistake {
    pub name: String,

    /// Never empty.
    pub variants: Vec<Variant>,
}

/// One way to make a mistake.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Variant {
    /// None if the mistake has no other variant.
    #[serde(skip)]
    pub label: Option<Label>,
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
        let file = toml::from_str(include_str!("catalogue.toml"));
        let mut file: CatalogueFile = file.expect("the catalogue is valid");
        let with_several = file.mistakes.iter_mut().filter(|it| it.variants.len() > 1);
        for variant in with_several.flat_map(|mistake| &mut mistake.variants) {
            variant.label = Label::of(variant.flaw);
        }
        file
    });
    &FILE.mistakes
}

impl Mistake {
    /// The mistake's name, with the label of one of its forms.
    pub fn named(&self, label: Option<&Label>) -> Message {
        form_name(&self.name, label.cloned())
    }

    /// What is wrong, for the author of the solver.
    pub fn sentence(&self) -> Message {
        sentence_of(&self.name)
    }
}

fn slashed_case<'de, D: Deserializer<'de>>(source: D) -> Result<Case, D::Error> {
    let text = String::deserialize(source)?.replace('/', "\n");
    read_case(text.as_bytes(), Limits::BOJ).map_err(|error| de::Error::custom(error.cause))
}
