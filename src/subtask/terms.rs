//! What a setter states of a subtask, in a recipe, a `subtasks.csv` or a package.

use serde::{Deserialize, Serialize};

use super::Points;
use crate::files::encoding::composed;
use crate::snake::game::Limits;
use crate::text::{Quoted, messages, quoted};

const MAX_NAME_CHARACTERS: usize = 60;

messages! {
    pub enum TermsError {
        BadName { name: Quoted, max: usize },
        RepeatedName(Quoted),
        TooMany { max: usize },
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    pub name: String,
    pub points: Points,
    pub limits: Limits,
}

impl Terms {
    /// Each subtask is audited and scored against all the others.
    pub const MAX_COUNT: usize = 100;

    /// The name in composed form, if it can be a folder on any system and none of `earlier` has it.
    pub fn new_name<'a>(
        name: &str,
        mut earlier: impl ExactSizeIterator<Item = &'a Self>,
    ) -> Result<String, TermsError> {
        let (name, max) = (composed(name), MAX_NAME_CHARACTERS);
        let is_forbidden = |it: char| it.is_control() || r#"/\:*?"<>|"#.contains(it);
        if !name.starts_with(char::is_alphanumeric)
            || name.ends_with([' ', '.'])
            || name.contains(is_forbidden)
            || name.chars().count() > max
            || name.to_lowercase().ends_with(".csv")
        {
            let name = quoted(&name);
            return Err(TermsError::BadName { name, max });
        }
        if earlier.len() == Self::MAX_COUNT {
            let max = Self::MAX_COUNT;
            return Err(TermsError::TooMany { max });
        }
        // macOS and Windows ignore letter case.
        match earlier.any(|it| it.name.to_lowercase() == name.to_lowercase()) {
            true => Err(TermsError::RepeatedName(quoted(&name))),
            false => Ok(name),
        }
    }
}
