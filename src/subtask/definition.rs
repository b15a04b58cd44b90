//! A subtask's definition: its name, points and input limits. It comes from a recipe for generating
//! a suite, a `subtasks.csv`, or an online judge's problem package.

use serde::{Deserialize, Serialize};

use super::Points;
use crate::files::encoding::to_nfc;
use crate::problem::Limits;
use crate::text::{Quoted, messages, quoted};

const MAX_NAME_CHARACTERS: usize = 60;

messages! {
    pub enum DefinitionError {
        BadName { name: Quoted, max: usize },
        RepeatedName(Quoted),
        TooMany { max: usize },
    }
}

/// The name, the points and the limits of a subtask.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SubtaskDefinition {
    pub name: String,
    pub points: Points,
    pub limits: Limits,
}

impl SubtaskDefinition {
    /// The maximum number of subtasks in a suite. There is a limit because each subtask may include
    /// all the others, so the work of auditing and scoring grows quadratically.
    pub const MAX_COUNT: usize = 100;

    /// Checks the name of a new subtask, and returns it normalised to Unicode NFC. The name
    /// becomes that of a folder, so it must have no character that any system forbids there. It
    /// must differ from the names of the `earlier` subtasks. Also fails if there are already
    /// `MAX_COUNT` subtasks.
    pub fn validate_name<'a>(
        name: &str,
        mut earlier: impl ExactSizeIterator<Item = &'a Self>,
    ) -> Result<String, DefinitionError> {
        let name = to_nfc(name);
        let is_forbidden = |letter: char| letter.is_control() || r#"/\:*?"<>|"#.contains(letter);
        if !name.starts_with(char::is_alphanumeric)
            || name.ends_with([' ', '.'])
            || name.contains(is_forbidden)
            || name.chars().count() > MAX_NAME_CHARACTERS
            || name.to_lowercase().ends_with(".csv")
        {
            return Err(DefinitionError::BadName { name: quoted(&name), max: MAX_NAME_CHARACTERS });
        }
        if earlier.len() == Self::MAX_COUNT {
            return Err(DefinitionError::TooMany { max: Self::MAX_COUNT });
        }
        // Compare in lower case, since folder names are case-insensitive on macOS and Windows.
        if earlier.any(|definition| definition.name.to_lowercase() == name.to_lowercase()) {
            return Err(DefinitionError::RepeatedName(quoted(&name)));
        }
        Ok(name)
    }
}
