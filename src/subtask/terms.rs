//! A subtask's definition, as given in a recipe, a `subtasks.csv` or a package.

use serde::{Deserialize, Serialize};

use super::Points;
use crate::files::encoding::composed;
use crate::problem::Limits;
use crate::text::{Quoted, messages, quoted};

const MAX_NAME_CHARACTERS: usize = 60;

messages! {
    pub enum TermsError {
        BadName { name: Quoted, max: usize },
        RepeatedName(Quoted),
        TooMany { max: usize },
    }
}

/// The name, the points and the limits of a subtask.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    pub name: String,
    pub points: Points,
    pub limits: Limits,
}

impl Terms {
    /// The number of subtasks is limited, since each is audited and scored against all the others.
    pub const MAX_COUNT: usize = 100;

    /// Checks the name of a new subtask, and returns it in composed form. It must be valid as the
    /// name of a folder on any system, and none of `earlier` may have it.
    pub fn new_name<'a>(
        name: &str,
        mut earlier: impl ExactSizeIterator<Item = &'a Self>,
    ) -> Result<String, TermsError> {
        let name = composed(name);
        let is_forbidden = |letter: char| letter.is_control() || r#"/\:*?"<>|"#.contains(letter);
        if !name.starts_with(char::is_alphanumeric)
            || name.ends_with([' ', '.'])
            || name.contains(is_forbidden)
            || name.chars().count() > MAX_NAME_CHARACTERS
            || name.to_lowercase().ends_with(".csv")
        {
            return Err(TermsError::BadName { name: quoted(&name), max: MAX_NAME_CHARACTERS });
        }
        if earlier.len() == Self::MAX_COUNT {
            return Err(TermsError::TooMany { max: Self::MAX_COUNT });
        }
        // Compare in lower case, since folder names are case-insensitive on macOS and Windows.
        if earlier.any(|terms| terms.name.to_lowercase() == name.to_lowercase()) {
            return Err(TermsError::RepeatedName(quoted(&name)));
        }
        Ok(name)
    }
}
