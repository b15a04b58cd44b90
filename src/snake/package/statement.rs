//! Snake's statement, with the limits and the subtasks of a suite.

use std::path::Path;

use crate::files::FileError;
use crate::package::{Prose, Statement, StatementHeading};
use crate::snake::game::Limits;
use crate::subtask::{Points, SubtaskDefinition};
use crate::suite::Suite;
use crate::text::{Message, Separator, ToMessage, messages};

messages! {
    pub enum StatementText {
        Title,
        Source,
        Story,
        Moves,
        Dies,
        Eats,
        Turns,
        Question,
        Board { size: u32, apples: u32 },
        TurnList { turns: u32, last_turn: u32 },
        Answer,
        Subtask { points: Points, limits: Message },
        NoFurtherLimits,
    }
}

/// Builds the statement in the chosen language.
pub fn statement(suite: &Suite) -> Result<Statement, FileError> {
    use StatementText::*;

    let limits = suite.limits;
    let paragraphs = [
        Story.to_string(),
        format!("1. {Moves}\n2. {Dies}\n3. {Eats}\n4. {Turns}"),
        Question.to_string(),
        format!("## {}", StatementHeading::Input),
        Board { size: limits.size(), apples: limits.apples() }.to_string(),
        TurnList { turns: limits.turns(), last_turn: limits.last_turn() }.to_string(),
        format!("## {}", StatementHeading::Output),
        Answer.to_string(),
    ];
    let title = Title.to_string();
    let mut statement =
        Statement::from_markdown(&paragraphs.join("\n\n"), Path::new(&title), &title)?;
    statement.subtasks = subtask_lines(suite);
    Ok(statement)
}

/// Describes each subtask by its points and its limits. The limits are those of Snake's input, so
/// a problem with other inputs gets the subtask's name in their place.
pub fn subtask_lines(suite: &Suite) -> Vec<Prose> {
    let line = |definition: &SubtaskDefinition| {
        if suite.problem.has_snake_inputs() {
            return Prose::from_markdown(&subtask_line(definition, suite.limits));
        }
        let name = definition.name.to_message();
        Prose::plain(StatementText::Subtask { points: definition.points, limits: name }.to_string())
    };
    suite.subtasks.0.iter().map(|subtask| line(&subtask.definition)).collect()
}

/// Formats a subtask's points, and each of its limits that is tighter than in the whole suite.
fn subtask_line(definition: &SubtaskDefinition, suite_limits: Limits) -> String {
    let mut tighter = Vec::new();
    for ((letter, max), (_, suite_max)) in
        bounds(definition.limits).into_iter().zip(bounds(suite_limits))
    {
        if max < suite_max {
            let relation = if max == 0 { '=' } else { '≤' };
            tighter.push(format!("${letter} {relation} {max}$"));
        }
    }
    let limits = if tighter.is_empty() {
        StatementText::NoFurtherLimits.to_message()
    } else {
        Message::join(Separator::Comma, tighter)
    };
    StatementText::Subtask { points: definition.points, limits }.to_string()
}

/// Returns the letter and the largest value of the board size, the number of apples, the number of
/// turns and the second of a turn.
pub fn bounds(limits: Limits) -> [(char, u32); 4] {
    [('N', limits.size()), ('K', limits.apples()), ('L', limits.turns()), ('X', limits.last_turn())]
}
