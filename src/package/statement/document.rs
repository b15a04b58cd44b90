//! A statement as blocks of text that any format can render.

use crate::files::FileError;
use crate::text::messages;

/// The first words, in lower case, by which the headings in a user's statement are recognised.
const INPUT_WORDS: [&str; 2] = ["input", "입력"];
const OUTPUT_WORDS: [&str; 2] = ["output", "출력"];
const SUBTASK_WORDS: [&str; 3] = ["subtasks", "서브태스크", "부분문제"];

messages! {
    pub enum StatementHeading {
        Input,
        Output,
        Subtasks,
        SampleInput(usize),
        SampleOutput(usize),
    }
}

pub struct Statement {
    /// The title as plain text on one line.
    pub title: String,
    pub body: Vec<Block>,
    /// A line for each subtask. They are shown after the body.
    pub subtasks: Vec<Prose>,
    /// Warnings about the parts of the Markdown that could not be typeset.
    pub warnings: Vec<FileError>,
}

#[derive(Clone)]
pub enum Block {
    Heading(Prose),
    Subheading(Prose),
    Paragraph(Prose),
    /// A list whose items are numbered from `first_number`, or else have bullets.
    List {
        first_number: Option<u64>,
        items: Vec<Vec<Block>>,
    },
    /// The rows of a table. The first row holds the titles of the columns.
    Table(Vec<Vec<Prose>>),
    /// Lines that keep their spacing, such as a sample.
    Verbatim(String),
}

/// The text of one paragraph, heading or table cell.
#[derive(Clone, Default)]
pub struct Prose(pub Vec<Inline>);

#[derive(Clone)]
pub enum Inline {
    Words(String, TextStyle),
    Formula(Formula),
    LineBreak,
}

#[derive(Clone, Copy, Default)]
pub struct TextStyle {
    pub is_bold: bool,
    pub is_italic: bool,
    pub is_code: bool,
}

/// One formula in each notation. `latex` and `html` are safe to write out as they are.
#[derive(Clone, Default)]
pub struct Formula {
    pub latex: String,
    pub html: String,
    pub plain: String,
}

/// A case that contestants see.
pub struct PublicSample {
    pub input: String,
    pub answer: String,
    /// The index of the sample in the suite, if it is one of the suite's cases.
    pub case: Option<usize>,
}

/// The body of a statement, split for a judge that has a separate field for each part.
pub struct StatementParts<'a> {
    /// The text before the section about the input.
    pub story: &'a [Block],
    pub input: &'a [Block],
    pub output: &'a [Block],
}

impl Statement {
    /// Returns the body, followed by the subtasks and the samples. The subtasks are left out if the
    /// body has its own section about them.
    pub fn blocks(&self, samples: &[PublicSample]) -> Vec<Block> {
        let heading = |heading: StatementHeading| Block::Heading(Prose::plain(heading.to_string()));

        let mut blocks = self.body.clone();
        if !self.subtasks.is_empty() && find_heading(&self.body, &SUBTASK_WORDS).is_none() {
            let items = self.subtasks.iter().map(|line| vec![Block::Paragraph(line.clone())]);
            blocks.push(heading(StatementHeading::Subtasks));
            blocks.push(Block::List { first_number: Some(1), items: items.collect() });
        }
        for (number, sample) in (1..).zip(samples) {
            blocks.push(heading(StatementHeading::SampleInput(number)));
            blocks.push(Block::Verbatim(sample.input.clone()));
            blocks.push(heading(StatementHeading::SampleOutput(number)));
            blocks.push(Block::Verbatim(sample.answer.clone()));
        }
        blocks
    }

    /// Splits the body at the headings of the input and the output, and drops those two headings.
    /// If either is missing, the whole body is the story.
    pub fn parts(&self) -> StatementParts<'_> {
        let body = self.body.as_slice();
        match (find_heading(body, &INPUT_WORDS), find_heading(body, &OUTPUT_WORDS)) {
            (Some(input), Some(output)) if input < output => StatementParts {
                story: &body[..input],
                input: &body[input + 1..output],
                output: &body[output + 1..],
            },
            _ => StatementParts { story: body, input: &[], output: &[] },
        }
    }
}

/// Returns the index of the first heading that starts with one of `words`.
fn find_heading(blocks: &[Block], words: &[&str]) -> Option<usize> {
    blocks.iter().position(|block| {
        let (Block::Heading(prose) | Block::Subheading(prose)) = block else {
            return false;
        };
        let text = prose.to_plain().to_lowercase();
        words.iter().any(|word| text.trim_start().starts_with(word))
    })
}

impl Prose {
    pub fn plain(text: String) -> Self {
        Self(vec![Inline::Words(text, TextStyle::default())])
    }

    /// Returns the text without its styles.
    pub fn to_plain(&self) -> String {
        let pieces = self.0.iter().map(|inline| match inline {
            Inline::Words(text, _) => text.as_str(),
            Inline::Formula(formula) => formula.plain.as_str(),
            Inline::LineBreak => "\n",
        });
        pieces.collect()
    }
}

/// Whether `text` has a Korean syllable, and so needs a Korean font.
pub fn has_hangul(text: &str) -> bool {
    text.chars().any(|letter| ('가'..='힣').contains(&letter))
}
