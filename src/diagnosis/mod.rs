//! Why a solver fails: the known mistakes that explain all that it did, or else what its failures
//! have in common.

mod common;
mod features;
mod hypotheses;
mod observed;
#[cfg(test)]
mod tests;

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use crate::mistakes::Form;
pub use common::{Sample, in_common};
pub use features::{Features, Measure};
pub use hypotheses::{Hypotheses, Predictions};
pub use observed::Observed;

/// Shards store it, so the names of the fields are part of their format.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Diagnosis {
    /// Each of these explains every result. There is one form for each mistake, and at least one.
    Known {
        forms: Vec<Named>,
        results: usize,
        failures: usize,
    },
    Unknown {
        /// Empty if nothing stands out.
        in_common: String,
    },
    /// It answers differently on the same input.
    Unsteady,
}

/// A form of a mistake that fits.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Named {
    pub form: &'static Form,
    /// Whether the other forms of its mistake are ruled out, so that its label can be trusted.
    pub is_only_form: bool,
}

impl Diagnosis {
    pub fn forms(&self) -> &[Named] {
        match self {
            Self::Known { forms, .. } => forms,
            _ => &[],
        }
    }

    pub fn in_common(&self) -> &str {
        match self {
            Self::Unknown { in_common } => in_common,
            _ => "",
        }
    }
}

/// As the `diagnosis` column has it.
impl Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Known { forms, .. } => {
                let names = forms.iter().map(|it| it.form.mistake.name.as_str());
                f.write_str(&names.collect::<Vec<_>>().join(" or "))
            }
            Self::Unknown { .. } => f.write_str("no known mistake"),
            Self::Unsteady => f.write_str("unsteady"),
        }
    }
}

impl Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.is_only_form {
            true => self.form.fmt(f),
            false => f.write_str(&self.form.mistake.name),
        }
    }
}
