//! Reads a statement from Markdown.

use std::mem::take;
use std::ops::Range;
use std::path::Path;

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use super::document::{Block, Inline, Prose, Statement, TextStyle};
use super::formula::parse_formula;
use crate::files::encoding::{to_nfc, with_lf};
use crate::files::{FileError, LineError, line_at};
use crate::text::{Quoted, messages, quoted};

/// LaTeX cannot nest lists more deeply than this.
const MAX_LIST_DEPTH: usize = 4;
const EXTENSIONS: Options = Options::ENABLE_MATH.union(Options::ENABLE_TABLES);

messages! {
    enum MarkdownError {
        Empty,
        Image,
        /// A comment starts inside a line and spans blocks, so Markdown takes it for text.
        BrokenComment,
        ListTooDeep { max: usize },
        /// A warning that this formula uses unsupported notation, so its source is shown instead of
        /// a typeset formula.
        FormulaAsText(Quoted),
    }
}

impl Statement {
    /// Parses `text`, which was read from `path`. If the text starts with its only heading of the
    /// first level, that heading is the title. Otherwise the title is `fallback_title`.
    pub fn from_markdown(text: &str, path: &Path, fallback_title: &str) -> Result<Self, FileError> {
        // Text that was copied from a web page has no-break spaces, which Markdown does not treat
        // as spaces.
        let text = without_controls(&to_nfc(&with_lf(text))).replace('\u{A0}', " ");
        let mut reader = MarkdownReader::read(&text).map_err(|error| error.in_file(path))?;

        let title = reader.take_title().unwrap_or_else(|| fallback_title.to_owned());
        if reader.blocks.is_empty() {
            return Err(FileError::new(path, MarkdownError::Empty));
        }
        let warnings = reader.warnings.into_iter().map(|warning| warning.in_file(path)).collect();
        let mut statement =
            Self { title: String::new(), body: reader.blocks, subtasks: Vec::new(), warnings };
        statement.set_title(&title);
        Ok(statement)
    }

    /// Sets the title, and puts it on one line.
    pub fn set_title(&mut self, title: &str) {
        let title = without_controls(title);
        self.title = title.split_whitespace().collect::<Vec<_>>().join(" ");
    }
}

impl Prose {
    /// Parses one paragraph of Markdown. Anything else is kept as plain text.
    pub fn from_markdown(text: &str) -> Self {
        match MarkdownReader::read(text).ok().and_then(|mut reader| reader.blocks.pop()) {
            Some(Block::Paragraph(prose)) => prose,
            _ => Self::plain(text.to_owned()),
        }
    }
}

/// Whether a `<!--` that is not escaped starts within `range` of `text`.
fn opens_comment(text: &str, range: Range<usize>) -> bool {
    let mut brackets = text[range.clone()].match_indices('<').map(|(at, _)| range.start + at);
    brackets.any(|at| text[at..].starts_with("<!--") && !text[..at].ends_with('\\'))
}

/// Drops the control characters other than line feeds and tabs, since no format can show them.
fn without_controls(text: &str) -> String {
    text.chars().filter(|letter| !letter.is_control() || ['\n', '\t'].contains(letter)).collect()
}

/// A list whose end has not been read yet.
struct OpenList {
    first_number: Option<u64>,
    items: Vec<Vec<Block>>,
    /// The blocks that came before the list. They are restored when the list ends.
    outer_blocks: Vec<Block>,
}

/// Turns the events of the Markdown parser into blocks.
#[derive(Default)]
struct MarkdownReader {
    /// The finished blocks of the current list item, or of the document if no list is open.
    blocks: Vec<Block>,
    open_lists: Vec<OpenList>,
    /// The text of the block that is being read.
    prose: Prose,
    style: TextStyle,
    /// The address of the open link. It is written after the link's text.
    link: String,
    /// The HTML of the open HTML block.
    html_block: String,
    is_in_code_block: bool,
    table_rows: Vec<Vec<Prose>>,
    first_level_headings: usize,
    starts_with_first_level_heading: bool,
    warnings: Vec<LineError>,
}

impl MarkdownReader {
    fn read(text: &str) -> Result<Self, LineError> {
        let mut reader = Self::default();
        for (event, range) in Parser::new_ext(text, EXTENSIONS).into_offset_iter() {
            let line = || line_at(text.as_bytes(), range.start);
            match event {
                Event::Start(tag) => {
                    reader.start(tag).map_err(|cause| LineError::new(line(), cause))?;
                }
                Event::End(tag) => reader.end(tag),
                Event::Text(_)
                    if !reader.is_in_code_block && opens_comment(text, range.clone()) =>
                {
                    return Err(LineError::new(line(), MarkdownError::BrokenComment));
                }
                Event::Text(words) => reader.add_words(&words),
                Event::Code(code) => {
                    let style = TextStyle { is_code: true, ..reader.style };
                    reader.prose.0.push(Inline::Words(code.into_string(), style));
                }
                Event::InlineMath(source) | Event::DisplayMath(source) => {
                    if let Some(formula) = parse_formula(&source) {
                        reader.prose.0.push(Inline::Formula(formula));
                    } else {
                        reader.add_words(&format!("${source}$").replace('\n', " "));
                        let warning = MarkdownError::FormulaAsText(quoted(&source));
                        reader.warnings.push(LineError::new(line(), warning));
                    }
                }
                Event::Html(html) => reader.html_block += &html,
                Event::InlineHtml(html) => reader.add_html_as_text(&html),
                Event::SoftBreak => reader.add_words(" "),
                Event::HardBreak => reader.prose.0.push(Inline::LineBreak),
                Event::Rule | Event::FootnoteReference(_) | Event::TaskListMarker(_) => {}
            }
        }
        Ok(reader)
    }

    fn start(&mut self, tag: Tag) -> Result<(), MarkdownError> {
        match tag {
            Tag::Strong => self.style.is_bold = true,
            Tag::Emphasis => self.style.is_italic = true,
            Tag::Link { dest_url, .. } => self.link = dest_url.into_string(),
            Tag::Image { .. } => return Err(MarkdownError::Image),
            Tag::List(first_number) => {
                if self.open_lists.len() == MAX_LIST_DEPTH {
                    return Err(MarkdownError::ListTooDeep { max: MAX_LIST_DEPTH });
                }
                self.end_paragraph();
                let outer_blocks = take(&mut self.blocks);
                self.open_lists.push(OpenList { first_number, items: Vec::new(), outer_blocks });
            }
            Tag::CodeBlock(_) => {
                self.end_paragraph();
                self.is_in_code_block = true;
            }
            Tag::TableHead | Tag::TableRow => self.table_rows.push(Vec::new()),
            // In a list without blank lines, the text of an item has no paragraph of its own. It
            // ends where the next block starts.
            _ => self.end_paragraph(),
        }
        Ok(())
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Strong => self.style.is_bold = false,
            TagEnd::Emphasis => self.style.is_italic = false,
            TagEnd::Link => {
                let address = take(&mut self.link);
                if !self.prose.to_plain().ends_with(&address) {
                    self.add_words(&format!(" ({address})"));
                }
            }
            TagEnd::Heading(level) => self.end_heading(level),
            TagEnd::CodeBlock => {
                self.is_in_code_block = false;
                let code = take(&mut self.prose).to_plain();
                self.blocks.push(Block::Verbatim(code.replace('\t', "    ")));
            }
            TagEnd::HtmlBlock => {
                let html = take(&mut self.html_block);
                self.add_html_as_text(&html);
                self.end_paragraph();
            }
            TagEnd::Item => {
                self.end_paragraph();
                if let Some(list) = self.open_lists.last_mut() {
                    list.items.push(take(&mut self.blocks));
                }
            }
            TagEnd::List(_) => {
                if let Some(OpenList { first_number, items, outer_blocks }) = self.open_lists.pop()
                {
                    self.blocks = outer_blocks;
                    self.blocks.push(Block::List { first_number, items });
                }
            }
            TagEnd::TableCell => {
                if let Some(row) = self.table_rows.last_mut() {
                    row.push(take(&mut self.prose));
                }
            }
            TagEnd::Table => self.blocks.push(Block::Table(take(&mut self.table_rows))),
            _ => self.end_paragraph(),
        }
    }

    fn end_heading(&mut self, level: HeadingLevel) {
        if level == HeadingLevel::H1 {
            self.first_level_headings += 1;
            self.starts_with_first_level_heading |=
                self.blocks.is_empty() && self.open_lists.is_empty();
        }
        let prose = take(&mut self.prose);
        self.blocks.push(if level <= HeadingLevel::H2 {
            Block::Heading(prose)
        } else {
            Block::Subheading(prose)
        });
    }

    fn end_paragraph(&mut self) {
        let prose = take(&mut self.prose);
        if !prose.to_plain().trim().is_empty() {
            self.blocks.push(Block::Paragraph(prose));
        }
    }

    fn add_words(&mut self, words: &str) {
        self.prose.0.push(Inline::Words(words.to_owned(), self.style));
    }

    /// Adds HTML as literal text, so that its tags are shown and not interpreted. Comments are
    /// dropped, since the author's private notes must not reach the contestants.
    fn add_html_as_text(&mut self, html: &str) {
        let mut rest = html;
        while let Some((before, comment)) = rest.split_once("<!--") {
            self.add_words(&before.replace('\n', " "));
            rest = comment.split_once("-->").map_or("", |(_, after)| after);
        }
        self.add_words(&rest.replace('\n', " "));
    }

    /// Removes the first block and returns its text, if it is the only heading of the first level.
    fn take_title(&mut self) -> Option<String> {
        if !self.starts_with_first_level_heading || self.first_level_headings > 1 {
            return None;
        }
        match self.blocks.remove(0) {
            Block::Heading(prose) => Some(prose.to_plain()).filter(|title| !title.is_empty()),
            _ => None,
        }
    }
}
