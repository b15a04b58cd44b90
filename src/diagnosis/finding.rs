//! The `Diagnosis` type: why a solver fails, as data. Shards store it under these names.

use serde::{Deserialize, Serialize};

use super::Pattern;
use crate::mistakes::Form;
use crate::text::{Message, Separator, ToMessage, messages};

/// With fewer failures than this, a mistake may fit by chance.
const CONVINCING_FAILURES: usize = 3;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Diagnosis {
    /// Each of `fits` explains every result. There is one for each matching mistake, and at least
    /// one.
    Known {
        fits: Vec<Fit>,
        results: usize,
        failures: usize,
    },
    Unknown {
        in_common: Vec<Pattern>,
    },
    /// The solver is flaky: it answers differently on the same input.
    Unsteady,
}

/// A form of a mistake that matches a solver's results.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Fit {
    pub form: &'static Form,
    /// Whether the other forms of its mistake are ruled out, so that its label can be trusted.
    pub is_only_form: bool,
}

messages! {
    enum DiagnosisName {
        Unknown,
        Unsteady,
    }

    pub enum Explanation {
        Mistake { name: Message, sentence: Message },
        OrMistake { name: Message, sentence: Message },
        LittleEvidence { failures: usize, cases: usize },
        Unknown { in_common: Message },
        Unsteady,
    }
}

impl Diagnosis {
    /// The form that a replay shows.
    pub fn first_form(&self) -> Option<&'static Form> {
        match self {
            Self::Known { fits, .. } => Some(fits.first()?.form),
            _ => None,
        }
    }

    pub fn in_common(&self) -> Message {
        match self {
            Self::Unknown { in_common } => Message::join(Separator::Semicolon, in_common),
            _ => Message::default(),
        }
    }

    /// The lines of the diagnosis, as reports show them.
    pub fn explanation(&self) -> Vec<Explanation> {
        match *self {
            Self::Known {
                ref fits,
                results: cases,
                failures,
            } => {
                let lines = fits.iter().enumerate().map(|(index, fit)| {
                    let (name, sentence) = (fit.name(), fit.form.mistake.sentence());
                    match index {
                        0 => Explanation::Mistake { name, sentence },
                        _ => Explanation::OrMistake { name, sentence },
                    }
                });
                let caution = Explanation::LittleEvidence { failures, cases };
                lines
                    .chain((failures < CONVINCING_FAILURES).then_some(caution))
                    .collect()
            }
            Self::Unknown { .. } => vec![Explanation::Unknown {
                in_common: self.in_common(),
            }],
            Self::Unsteady => vec![Explanation::Unsteady],
        }
    }
}

/// The value of the `diagnosis` column.
impl ToMessage for Diagnosis {
    fn to_message(&self) -> Message {
        match self {
            Self::Known { fits, .. } => {
                Message::join(Separator::Or, fits.iter().map(|it| &it.form.mistake.name))
            }
            Self::Unknown { .. } => DiagnosisName::Unknown.into(),
            Self::Unsteady => DiagnosisName::Unsteady.into(),
        }
    }
}

impl Fit {
    fn name(self) -> Message {
        match self.is_only_form {
            true => self.form.to_message(),
            false => self.form.mistake.named(None),
        }
    }
}
