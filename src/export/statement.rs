//! The problem statement with a suite's limits and subtasks, as blocks that any format can render.

use crate::game::Limits;
use crate::subtask::{Points, Subtasks};
use crate::text::{Message, Separator, ToMessage, messages};

messages! {
    pub enum StatementText {
        Title, Story, Moves, Dies, Eats, Turns, Question,
        InputHeading,
        Board { size: u32, apples: u32 },
        TurnList { turns: u32, last_turn: u32 },
        OutputHeading, Answer,
        SubtaskHeading,
        Subtask { points: Points, limits: Message },
        NoFurtherLimits,
        SampleInput(usize),
        SampleOutput(usize),
    }
}

/// In its texts, a formula stands between two `$`.
#[derive(Clone)]
pub enum Block {
    Heading(String),
    Paragraph(String),
    NumberedList(Vec<String>),
    Verbatim(String),
}

pub struct Statement {
    pub story: Vec<Block>,
    pub input: Vec<Block>,
    pub output: Vec<Block>,
    /// With its heading; empty without subtasks.
    pub subtasks: Vec<Block>,
}

impl Statement {
    pub fn new(limits: Limits, subtasks: &Subtasks) -> Self {
        use StatementText::*;
        let paragraph = |text: StatementText| Block::Paragraph(text.to_string());
        let steps = [Moves, Dies, Eats, Turns].map(|it| it.to_string());
        let [size, apples, turns, last_turn] = bounds(limits);
        let listed = subtasks.0.iter().map(|subtask| {
            let own = "NKLX".chars().zip(bounds(subtask.terms.limits)).zip(bounds(limits));
            let tighter = own.filter(|((_, own), whole)| own < whole).map(|((name, max), _)| {
                format!("${name} {} {max}$", if max == 0 { '=' } else { '≤' })
            });
            let (points, tighter) =
                (subtask.terms.points, Message::join(Separator::Comma, tighter));
            let limits = if tighter.is_empty() { NoFurtherLimits.to_message() } else { tighter };
            Subtask { points, limits }.to_string()
        });
        Self {
            story: vec![paragraph(Story), Block::NumberedList(steps.into()), paragraph(Question)],
            input: [Board { size, apples }, TurnList { turns, last_turn }].map(paragraph).into(),
            output: vec![paragraph(Answer)],
            subtasks: match subtasks.is_empty() {
                true => Vec::new(),
                false => vec![heading(SubtaskHeading), Block::NumberedList(listed.collect())],
            },
        }
    }

    /// All of it but the title. Each of `samples` is an input and its answer.
    pub fn blocks(&self, samples: &[[String; 2]]) -> Vec<Block> {
        use StatementText::*;
        let samples = (1..).zip(samples).flat_map(|(number, sample)| {
            let [input, answer] = sample.clone().map(Block::Verbatim);
            [heading(SampleInput(number)), input, heading(SampleOutput(number)), answer]
        });
        let (input, output) = ([heading(InputHeading)], [heading(OutputHeading)]);
        let parts = [&self.story[..], &input, &self.input, &output, &self.output, &self.subtasks];
        parts.concat().into_iter().chain(samples).collect()
    }
}

/// N, K, L and X.
pub fn bounds(limits: Limits) -> [u32; 4] {
    [limits.size(), limits.apples(), limits.turns(), limits.last_turn()]
}

fn heading(text: StatementText) -> Block {
    Block::Heading(text.to_string())
}
