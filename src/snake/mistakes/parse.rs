//! Parses the argument of `--mistake`, which names a *model*: a simulated wrong solver.
//!
//! A name consists of parts that are joined by `+`. Each part is the name of a mistake, optionally
//! followed by a label in parentheses and a condition in brackets, as in
//! `wall-near (east) [after-last-turn] + apple-stays`.
//!
//! The label selects a *variant*, which is one exact way to make the mistake. The condition limits
//! the mistake to certain seconds of the game.

use super::Model;
use super::condition::{Condition, ModelPart};
use super::known_parts::{mistake_names, unconditional_parts, variants_with_threshold};
use super::variant::Quantity;
use crate::text::{Message, Quoted, messages, quoted};

messages! {
    pub enum ModelError {
        UnknownMistake { name: Quoted, known: Vec<&'static str> },
        /// The mistake exists, but has no variant with this label.
        UnknownVariant { name: Quoted, example: Quoted },
        UnknownCondition { name: Quoted, mistake: &'static str, known: Vec<&'static str> },
        /// A condition was given for a mistake that cannot have one.
        NoCondition { mistake: &'static str },
        /// The name has more parts than a model can have.
        Size(Message),
    }
}

/// Returns the models that `name` can mean. There is at least one, and the first is the best match.
///
/// There are several only if `name` is a single mistake without a label. Such a name matches every
/// variant of the mistake.
pub fn models_named(name: &str) -> Result<Vec<Model>, ModelError> {
    let choices_per_part: Vec<Vec<ModelPart>> =
        split_into_parts(name).map(parts_named).collect::<Result<_, _>>()?;

    if let [choices] = &choices_per_part[..] {
        return Ok(choices.iter().map(|&part| part.into()).collect());
    }
    match Model::of(choices_per_part.iter().map(|choices| choices[0])) {
        Ok(model) => Ok(vec![model]),
        Err(error) => Err(ModelError::Size(error.into())),
    }
}

/// Splits `name` at each `+` outside parentheses. A label such as `after second N*N+1` stays whole.
fn split_into_parts(name: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0i32;
    name.split(move |character| {
        match character {
            '(' => depth += 1,
            ')' => depth -= 1,
            _ => {}
        }
        character == '+' && depth == 0
    })
}

/// Returns the parts that `text` can mean, with the most common variant first.
fn parts_named(text: &str) -> Result<Vec<ModelPart>, ModelError> {
    let text = text.trim();
    match text.strip_suffix(']').and_then(|rest| rest.split_once('[')) {
        Some((name, condition)) => {
            with_condition(unconditional_parts_named(name.trim())?, condition.trim())
        }
        None => unconditional_parts_named(text),
    }
}

/// Returns the variant with exactly this name, or all variants of the mistake if `name` has no
/// label.
fn unconditional_parts_named(name: &str) -> Result<Vec<ModelPart>, ModelError> {
    let mistake = name.split('(').next().unwrap_or_default().trim();
    let mut parts: Vec<ModelPart> = unconditional_parts()
        .iter()
        .copied()
        .chain(parts_with_number_in(name))
        .filter(|part| part.variant.mistake() == mistake)
        .collect();
    let Some(&example) = parts.last() else {
        return Err(ModelError::UnknownMistake { name: quoted(mistake), known: mistake_names() });
    };

    if name != mistake {
        parts.retain(|&part| Model::from(part).name() == name);
    }
    if parts.is_empty() {
        let example = quoted(&Model::from(example).name());
        return Err(ModelError::UnknownVariant { name: quoted(name), example });
    }
    Ok(parts)
}

/// Returns the parts with a hard-coded limit that matches the first number in `name`, such as the 4
/// in `turn-table-small (4 slots)`. The limit can be any number, so these parts cannot be listed in
/// advance.
fn parts_with_number_in(name: &str) -> Vec<ModelPart> {
    let first_number = name
        .split(|character: char| !character.is_ascii_digit())
        .find_map(|digits| digits.parse::<u32>().ok());
    let Some(number) = first_number else {
        return Vec::new();
    };

    let mut parts = Vec::new();
    // A label states either the largest value that works, or the first value that is too large. Try
    // both meanings.
    for max in [number, number.saturating_sub(1)] {
        for quantity in Quantity::ALL {
            parts.extend(variants_with_threshold(quantity, max).into_iter().map(ModelPart::from));
        }
    }
    parts
}

/// Adds the condition called `name` to each of `parts`, which are variants of one mistake. Fails if
/// that mistake cannot have the condition.
fn with_condition(parts: Vec<ModelPart>, name: &str) -> Result<Vec<ModelPart>, ModelError> {
    let mistake = parts[0].variant.mistake();
    let allowed = Condition::allowed_for(parts[0].variant);
    if allowed.is_empty() {
        return Err(ModelError::NoCondition { mistake });
    }

    match name.parse() {
        Ok(when) if allowed.contains(&when) => {
            Ok(parts.into_iter().map(|part| ModelPart { when, ..part }).collect())
        }
        _ => Err(ModelError::UnknownCondition {
            name: quoted(name),
            mistake,
            known: allowed.iter().map(|&condition| condition.into()).collect(),
        }),
    }
}
