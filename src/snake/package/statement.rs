//! Snake's statement, with the limits and the subtasks of a suite.

use crate::package::{Block, Statement};
use crate::snake::game::Limits;
use crate::subtask::{Points, Subtasks, Terms};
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

pub fn statement(limits: Limits, subtasks: &Subtasks) -> Statement {
    use StatementText::*;

    let paragraph = |text: StatementText| Block::Paragraph(text.to_string());
    let steps = [Moves, Dies, Eats, Turns].map(|step| step.to_string());
    Statement {
        title: Title.to_string(),
        story: vec![paragraph(Story), Block::NumberedList(steps.into()), paragraph(Question)],
        input: vec![
            paragraph(Board { size: limits.size(), apples: limits.apples() }),
            paragraph(TurnList { turns: limits.turns(), last_turn: limits.last_turn() }),
        ],
        output: vec![paragraph(Answer)],
        subtasks: subtasks.0.iter().map(|subtask| subtask_line(&subtask.terms, limits)).collect(),
    }
}

/// Formats a subtask's points, and the limits that are tighter than those of the whole suite.
fn subtask_line(terms: &Terms, suite_limits: Limits) -> String {
    let mut tighter = Vec::new();
    for ((letter, max), (_, suite_max)) in
        bounds(terms.limits).into_iter().zip(bounds(suite_limits))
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
    StatementText::Subtask { points: terms.points, limits }.to_string()
}

/// The letter and the largest value of each quantity, in the order of the input.
pub fn bounds(limits: Limits) -> [(char, u32); 4] {
    [('N', limits.size()), ('K', limits.apples()), ('L', limits.turns()), ('X', limits.last_turn())]
}
