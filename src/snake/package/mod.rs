//! The Snake-specific contents of a package: the statement, samples, validators and example
//! solvers.

mod examples;
mod samples;
mod statement;

use crate::files::FileError;
use crate::package::{Format, PackedProblem};
use crate::snake::game::Limits;
use crate::snake::generate::FAMILIES;
use crate::suite::Suite;
use statement::bounds;
pub use statement::subtask_lines;

const INPUT_VALIDATOR: &str = include_str!("validate_input.cpp");
const ANSWER_VALIDATOR: &str = include_str!("validate_answer.cpp");

/// Describes Snake with the limits and the subtasks of `suite`.
pub fn problem(suite: &Suite, format: Format) -> Result<PackedProblem, FileError> {
    let mut input_validator = INPUT_VALIDATOR.to_owned();
    for (letter, max) in bounds(suite.limits) {
        input_validator = input_validator.replace(&format!("MOST_{letter}"), &max.to_string());
    }
    // Choosing the examples can simulate every case, so skip it for formats that do not include
    // them.
    let example_solvers =
        if format.is_kattis() { examples::solvers_for(suite)? } else { Vec::new() };

    Ok(PackedProblem {
        short_name: "snake".to_owned(),
        source: statement::StatementText::Source.to_string(),
        short_source: "BOJ 3190".to_owned(),
        statement: statement::statement(suite)?,
        samples: samples::samples_for(suite)?,
        input_validator,
        answer_validator: ANSWER_VALIDATOR.to_owned(),
        validator_arguments,
        example_solvers,
        generator_names: FAMILIES.iter().map(|family| family.name.to_owned()).collect(),
    })
}

/// Returns the input validator's arguments: the largest allowed value of each quantity.
fn validator_arguments(limits: Limits) -> Vec<String> {
    bounds(limits).map(|(_, max)| max.to_string()).into()
}
