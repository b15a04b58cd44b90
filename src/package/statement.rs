//! A problem statement as blocks that any format can render, and rendering them as LaTeX and HTML.

use crate::text::{Lang, messages};

/// LaTeX that selects a Korean font. The judges' document classes have none, and would drop Hangul.
const KOREAN_FONT: &str = concat!(
    r"\ifdefined\IfFontExistsTF\IfFontExistsTF{Noto Sans CJK KR}",
    r"{\setmainfont{Noto Sans CJK KR}\setsansfont{Noto Sans CJK KR}\normalfont}{}\fi",
    "\n"
);

messages! {
    pub enum StatementHeading {
        Input,
        Output,
        Subtasks,
        SampleInput(usize),
        SampleOutput(usize),
    }
}

/// A part of a statement. Formulas are delimited by `$`. Text is not escaped, so it must never
/// contain user input.
#[derive(Clone)]
pub enum Block {
    Heading(String),
    Paragraph(String),
    NumberedList(Vec<String>),
    Verbatim(String),
}

pub struct Statement {
    pub title: String,
    pub story: Vec<Block>,
    pub input: Vec<Block>,
    pub output: Vec<Block>,
    /// A line for each subtask.
    pub subtasks: Vec<String>,
}

/// A case that contestants see.
pub struct PublicSample {
    pub input: String,
    pub answer: String,
    /// Its index in the suite, if it is one of the suite's cases.
    pub case: Option<usize>,
}

impl Statement {
    /// Returns all of the statement but its title, followed by the samples.
    pub fn blocks(&self, samples: &[PublicSample]) -> Vec<Block> {
        let heading = |heading: StatementHeading| Block::Heading(heading.to_string());

        let mut blocks = self.story.clone();
        blocks.push(heading(StatementHeading::Input));
        blocks.extend_from_slice(&self.input);
        blocks.push(heading(StatementHeading::Output));
        blocks.extend_from_slice(&self.output);
        if !self.subtasks.is_empty() {
            blocks.push(heading(StatementHeading::Subtasks));
            blocks.push(Block::NumberedList(self.subtasks.clone()));
        }
        for (number, sample) in (1..).zip(samples) {
            blocks.push(heading(StatementHeading::SampleInput(number)));
            blocks.push(Block::Verbatim(sample.input.clone()));
            blocks.push(heading(StatementHeading::SampleOutput(number)));
            blocks.push(Block::Verbatim(sample.answer.clone()));
        }
        blocks
    }
}

pub fn latex(title: &str, blocks: &[Block]) -> String {
    let rendered = blocks.iter().map(|block| match block {
        Block::Heading(text) => format!("\\section*{{{text}}}"),
        Block::Paragraph(text) => text.clone(),
        Block::NumberedList(items) => {
            let items = items.join("\n  \\item ");
            format!("\\begin{{enumerate}}\n  \\item {items}\n\\end{{enumerate}}")
        }
        Block::Verbatim(text) => format!("\\begin{{verbatim}}\n{text}\\end{{verbatim}}"),
    });
    let body = rendered.collect::<Vec<_>>().join("\n\n");
    let body = body.replace('≤', "\\le").replace('×', "\\times");
    let font = if Lang::chosen() == Lang::Korean { KOREAN_FONT } else { "" };
    format!("{font}\\problemname{{{title}}}\n\n{body}\n")
}

pub fn html(blocks: &[Block]) -> String {
    let rendered = blocks.iter().map(|block| match block {
        Block::Heading(text) => format!("<h2>{text}</h2>\n"),
        Block::Paragraph(text) => format!("<p>{text}</p>\n"),
        Block::NumberedList(items) => format!("<ol><li>{}</li></ol>\n", items.join("</li>\n<li>")),
        Block::Verbatim(text) => format!("<pre>{text}</pre>\n"),
    });
    rendered.collect::<String>().replace('$', "")
}

pub fn html_page(title: &str, blocks: &[Block]) -> String {
    let head = format!("<!doctype html>\n<meta charset=\"utf-8\">\n<title>{title}</title>\n");
    format!("{head}<h1>{title}</h1>\n{}", html(blocks))
}
