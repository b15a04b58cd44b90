//! Extracting programs from a Jupyter notebook, a text file, Markdown or HTML.
//!
//! A *text box* is a form in a learning management system, such as Moodle or Canvas, into which a
//! student pastes code. Its content is downloaded as an HTML file.

use std::path::Path;
use std::sync::LazyLock;

use html5gum::{DefaultEmitter, Token, Tokenizer};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use regex_lite::Regex;

use super::notebook::Notebook;
use crate::files::encoding::lower_name;
use crate::judge::{Languages, extension_for};

/// HTML tags that start and end a line.
const BLOCK_TAGS: [&str; 9] = ["p", "div", "li", "tr", "blockquote", "h2", "h3", "h4", "pre"];
/// Tags whose text is ignored. Canvas puts the assignment and the student's name in `title` and
/// `h1`.
const SKIPPED_TAGS: [&str; 4] = ["title", "h1", "style", "script"];
/// The last part of the file name of a text-box submission, in Moodle and in Canvas.
const TEXT_BOX_NAMES: [&str; 2] = ["onlinetext.html", "text.html"];
/// A text file with at most this many lines of prose around its code, such as a greeting, counts as
/// a submitted program. With more prose, the code counts as only quoted.
const MAX_GREETING_LINES: usize = 3;
/// The fewest lines of code that a text needs to count as a possible program.
const MIN_CODE_LINES: usize = 5;

/// A program may be split over several code blocks or cells, so their concatenation is tried as a
/// fallback. This is only done for files with at most this many blocks or cells.
const MAX_JOINED_BLOCKS: usize = 30;
/// Maximum number of blank lines prepended to a block to preserve its original line numbers.
const MAX_LINES_ABOVE: usize = 2000;

/// Matches a line that looks like code: a typical keyword or ending, an assignment or a call.
static CODE_LINE: LazyLock<Regex> = LazyLock::new(|| {
    let start =
        r"(?:import|package|using|use|def|class|fn|fun|func) [\w.]+|from \S+ import|#include";
    let block = r"(?:if|elif|else|for|while|try)\b.*:$|(?:end|break|return)\b[^.]*$";
    let statement = r"[\w.\[\], ]+[-+*/:]?=[^=]|[\w.]+\(.*\)$|[\])]$";
    Regex::new(&format!(r"^(?:{start}|{block}|{statement})|[;{{}}]$")).expect("valid")
});

/// Matches the name of Blackboard's receipt. A student's own file has its name after the date.
static RECEIPT_NAME: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"_attempt_[\d-]+\.txt$").expect("valid"));
/// Matches the HTML of a text box inside Blackboard's receipt, from its first tag to its last.
static TEXT_BOX_IN_RECEIPT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?ms)^<(?:p|pre|div)[ >].*</(?:p|pre|div)>$").expect("valid"));

/// A program that was extracted from a notebook or a document.
pub struct Embedded {
    /// The file extension of its language.
    pub extension: String,
    /// Candidate source texts for the program, the most likely first.
    pub texts: Vec<String>,
    pub origin: ProgramOrigin,
}

/// Where a program was found, which suggests whether its author meant it as the solution.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ProgramOrigin {
    /// A source file, a notebook, a text box, or a text file that is wholly code.
    Source,
    /// A block of code inside a README or another document of prose.
    Quoted,
    /// A notebook whose cells are read in another order than from top to bottom.
    Reordered,
}

/// The text of a document, and its code blocks: Markdown fences or `<pre>` elements.
#[derive(Default)]
pub struct Document {
    pub text: String,
    blocks: Vec<CodeBlock>,
    /// Whether the document has text outside its code blocks and headings.
    has_prose: bool,
    pub has_picture: bool,
    pub has_link: bool,
}

struct CodeBlock {
    /// The language label of the code fence, if any.
    label: String,
    /// How many lines of the file come before the block's code.
    lines_above: usize,
    code: String,
}

/// Whether the file's name shows that it is a downloaded text box.
pub fn is_text_box(file: &Path) -> bool {
    lower_name(file).rsplit('_').next().is_some_and(|last| TEXT_BOX_NAMES.contains(&last))
}

/// Whether most of a text is code, in whatever language.
pub fn looks_like_code(text: &str) -> bool {
    let lines: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    let code_count = lines.iter().filter(|line| is_code_line(line)).count();
    code_count >= MIN_CODE_LINES && code_count * 2 > lines.len()
}

/// Returns the programs in a notebook: each attempt at the problem in Python, and any cell that is
/// a program in another language.
pub fn in_notebook(notebook: &Notebook) -> Vec<Embedded> {
    let program = |extension: &str, texts| Embedded {
        extension: extension.to_owned(),
        texts,
        origin: ProgramOrigin::Source,
    };

    // Look for cells in other languages too. The notebook may use another kernel, or the student
    // may have pasted a program into it.
    let cells = notebook.cells();
    let non_python = cells.iter().filter_map(|cell| {
        let extension = extension_for(cell).filter(|extension| *extension != "py")?;
        let mut texts = vec![cell.clone()];
        if cells.len() <= MAX_JOINED_BLOCKS {
            texts.push(cells.concat());
        }
        Some(program(extension, texts))
    });
    let mut programs: Vec<_> = non_python.collect();
    let has_non_python = !programs.is_empty();
    for texts in notebook.attempts() {
        // Notebook-only commands, such as `!ls`, have been replaced by `pass`.
        let does_nothing = texts[0].split_whitespace().all(|word| word == "pass");
        if !does_nothing && (!has_non_python || extension_for(&texts[0]) == Some("py")) {
            programs.push(program("py", texts));
        }
    }
    for text in notebook.reorderings().into_iter().filter(|_| !has_non_python) {
        programs.push(Embedded { origin: ProgramOrigin::Reordered, ..program("py", vec![text]) });
    }
    programs
}

impl Document {
    /// Reads a text file. Blackboard writes a receipt for each attempt, which has the HTML of the
    /// text box among plain lines. Of such a file, only that HTML is read.
    pub fn of_text_file(file: &Path, text: &str) -> Self {
        if RECEIPT_NAME.is_match(&lower_name(file))
            && let Some(html) = TEXT_BOX_IN_RECEIPT.find(text)
        {
            return Self::of_html(html.as_str());
        }
        Self::of_text(text)
    }

    /// Reads plain text or Markdown.
    fn of_text(text: &str) -> Self {
        let text = &with_plain_spaces(text);
        let mut document = Self { text: text.clone(), ..Self::default() };
        document.has_link = has_link(text);
        if !text.contains("```") && !text.contains("~~~") {
            return document;
        }

        let mut is_fenced = false;
        let mut is_heading = false;
        let mut counted_bytes = 0;
        // Start at 1 to count the line of the opening fence.
        let mut lines_above = 1;
        for (event, range) in Parser::new(text).into_offset_iter() {
            match (event, document.blocks.last_mut()) {
                (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), _) => {
                    lines_above += text[counted_bytes..range.start].matches('\n').count();
                    counted_bytes = range.start;
                    let label = info.split_whitespace().next().unwrap_or_default().to_lowercase();
                    document.blocks.push(CodeBlock { label, lines_above, code: String::new() });
                    is_fenced = true;
                }
                (Event::End(TagEnd::CodeBlock), _) => is_fenced = false,
                (Event::Start(Tag::Heading { .. }), _) => is_heading = true,
                (Event::End(TagEnd::Heading(_)), _) => is_heading = false,
                (Event::Text(code), Some(block)) if is_fenced => block.code.push_str(&code),
                (Event::Text(_), _) => document.has_prose |= !is_heading,
                _ => {}
            }
        }
        document
    }

    /// Reads a page as a browser would show its text. Each `<pre>` is a block of code.
    pub fn of_html(html: &str) -> Self {
        let mut page = Self::default();
        let mut block_start = None;
        let mut is_skipped = false;
        // The tag that has just ended a line, if no text has followed it. The initial value is `p`,
        // as if a paragraph had just ended, so that the text does not begin with an empty line.
        let mut last_break = Some("p".to_owned());
        let mut emitter = DefaultEmitter::default();
        emitter.naively_switch_states(true);
        for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
            let (name, is_start) = match token {
                Token::StartTag(tag) => {
                    let target = tag.attributes.get(b"href".as_slice()).filter(|_| !is_skipped);
                    page.has_link |=
                        target.is_some_and(|url| has_link(&String::from_utf8_lossy(url)));
                    (tag.name, true)
                }
                Token::EndTag(tag) => (tag.name, false),
                Token::String(words) if !is_skipped => {
                    let words = String::from_utf8_lossy(&words);
                    // A newline right after a line-breaking tag is only source formatting, so drop
                    // it.
                    let words = match (words.strip_prefix('\n'), last_break.as_deref()) {
                        (Some(line), Some("br")) => line,
                        (Some(line), Some(_)) if block_start.is_none() => line.trim_ascii_start(),
                        _ => &words,
                    };
                    page.text += &with_plain_spaces(words);
                    page.has_prose |= block_start.is_none() && !words.trim().is_empty();
                    last_break.take_if(|_| !words.is_empty());
                    continue;
                }
                _ => continue,
            };

            let name = &*String::from_utf8_lossy(&name);
            page.has_picture |= name == "img";
            if SKIPPED_TAGS.contains(&name) {
                is_skipped = is_start;
            } else if name == "br" || (BLOCK_TAGS.contains(&name) && last_break.is_none()) {
                page.text.push('\n');
                last_break = Some(name.to_owned());
            }
            if name == "pre" {
                if let Some(start) = block_start {
                    let code = page.text[start..].to_owned();
                    page.blocks.push(CodeBlock { label: String::new(), lines_above: 0, code });
                }
                block_start = is_start.then_some(page.text.len());
            }
        }

        // Also parse the text as Markdown, which students often type into a text box.
        let as_markdown = Self::of_text(&page.text);
        page.has_link |= as_markdown.has_link;
        if page.blocks.is_empty() {
            page.blocks = as_markdown.blocks;
        }
        page
    }

    /// Returns each block that is a whole program. Falls back to the concatenated blocks, and then
    /// to the whole text.
    pub fn programs(&self, file: &Path, languages: &Languages) -> Vec<Embedded> {
        let origin = |has_prose: bool| {
            if has_prose && !is_text_box(file) {
                ProgramOrigin::Quoted
            } else {
                ProgramOrigin::Source
            }
        };
        let block_origin = origin(self.has_prose || lower_name(file).starts_with("readme"));
        let code_blocks = self.blocks.iter().filter(|block| block.code.lines().any(is_code_line));
        let joined: String = code_blocks.map(|block| block.code.as_str()).collect();

        let mut programs = Vec::new();
        for block in &self.blocks {
            if let Some(extension) = block.language(languages) {
                let blank_lines = "\n".repeat(block.lines_above.min(MAX_LINES_ABOVE));
                let mut texts = vec![blank_lines + &block.code];
                if joined != block.code && self.blocks.len() <= MAX_JOINED_BLOCKS {
                    texts.push(joined.clone());
                }
                programs.push(Embedded {
                    extension: extension.into(),
                    texts,
                    origin: block_origin,
                });
            }
        }
        if !programs.is_empty() {
            return programs;
        }
        if let Some(extension) = extension_for(&joined) {
            let texts = vec![joined];
            return vec![Embedded { extension: extension.into(), texts, origin: block_origin }];
        }

        if !self.text.lines().any(is_code_line) {
            return Vec::new();
        }
        let (code, prose_count) = without_prose(&self.text);
        let Some(extension) = extension_for(&code).or_else(|| extension_for(&self.text)) else {
            return Vec::new();
        };
        let has_prose = !self.blocks.is_empty() || prose_count > MAX_GREETING_LINES;
        let texts = vec![self.text.clone(), code];
        vec![Embedded { extension: extension.into(), texts, origin: origin(has_prose) }]
    }

    /// Whether the document contains enough code to be a possible program, in any language.
    pub fn contains_code(&self) -> bool {
        looks_like_code(&self.text) || self.blocks.iter().any(|block| looks_like_code(&block.code))
    }
}

impl CodeBlock {
    /// Returns the file extension of the block's language, or None if the block is not a whole
    /// program.
    fn language<'a>(&self, languages: &'a Languages) -> Option<&'a str> {
        let labelled = languages.extension_named(&self.label);
        match extension_for(&self.code) {
            // Prefer the language that is detected from the code, since C++ is often labelled as C.
            // But code that looks like C may be in a related language, so in that case the label
            // wins. If no language is detected, the label is used only for a block with a `main`
            // function.
            Some("c") => labelled.filter(|extension| *extension != "c").or(Some("c")),
            guessed => guessed.or(labelled.filter(|_| self.code.to_lowercase().contains("main("))),
        }
    }
}

/// Replaces no-break spaces by ordinary spaces, and removes zero-width characters. Editors and web
/// pages insert both into pasted code.
fn with_plain_spaces(text: &str) -> String {
    text.replace('\u{A0}', " ").replace(['\u{200B}', '\u{FEFF}'], "")
}

/// Whether a line, without its comment, looks like code.
fn is_code_line(line: &str) -> bool {
    let code = line.split(" #").next().and_then(|code| code.split(" //").next());
    CODE_LINE.is_match(code.unwrap_or(line).trim())
}

/// Whether the text contains a URL, ignoring links to the problem statement.
fn has_link(text: &str) -> bool {
    let mut addresses = text.split_whitespace().filter(|word| word.contains("://"));
    addresses.any(|address| !address.contains("/problem/"))
}

/// Replaces the lines before the first line of code by empty lines, which preserves line numbers,
/// and drops the lines after the last line of code. Also returns how many of the removed lines were
/// prose, that is, neither empty nor comments.
fn without_prose(text: &str) -> (String, usize) {
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    let start = lines.iter().position(|line| is_code_line(line)).unwrap_or(0);
    let end =
        lines.iter().rposition(|line| is_code_line(line)).map_or(lines.len(), |last| last + 1);
    let outside = lines[..start].iter().chain(&lines[end..]).map(|line| line.trim());
    let prose = outside.filter(|line| !line.is_empty() && !line.starts_with(['#', '/', '*']));
    ("\n".repeat(start) + &lines[start..end].concat(), prose.count())
}

#[cfg(test)]
mod tests {
    use super::*;
    use ProgramOrigin::{Quoted, Source};

    const PYTHON: &str = "n = int(input())\nif n < 3:\n    print(n)\n";

    #[test]
    fn programs_are_extracted_from_documents_with_their_indentation() {
        let paragraphs = "<title>print</title><h1>Kim</h1>\n<p>n = int(input())</p>\n\
            <p><b>if</b> n &lt; 3:<br>\n&nbsp; &nbsp; print(n)</p>";
        let breaks =
            "<p>Here it is.<br>n = int(input())<br />\nif n &lt; 3:<br />\n    print(n)</p>";
        let in_pieces = "Read:\n```\nn = int(input())\n```\n```\nif n < 3:\n    print(n)\n```\n";
        for (file, text, origin) in [
            ("a.txt", PYTHON.to_owned(), Source),
            ("a.txt", PYTHON.replace(' ', "\u{A0}"), Source),
            ("a.txt", format!("20241234 김민수\n{PYTHON}\nThank you."), Source),
            ("a.txt", format!("I\nfound\nthis\nonline\n{PYTHON}"), Quoted),
            ("a.md", format!("# 뱀\n```py\nq.pop()\n```\n```\n{PYTHON}```\n"), Source),
            ("a.md", format!("A blog has:\n```\n{PYTHON}```\n"), Quoted),
            ("README.md", format!("```\n{PYTHON}```\n"), Quoted),
            ("a.md", in_pieces.to_owned(), Quoted),
            ("onlinetext.html", paragraphs.to_owned(), Source),
            ("onlinetext.html", breaks.to_owned(), Source),
            ("onlinetext.html", format!("<p>Mine:</p><pre><code>{PYTHON}</code></pre>"), Source),
            ("context.html", format!("<p>Mine:</p><pre>{PYTHON}</pre>"), Quoted),
            ("blog.html", format!("<p>Mine:</p><pre>{PYTHON}</pre>"), Quoted),
        ] {
            let is_html = file.ends_with(".html");
            let document =
                if is_html { Document::of_html(&text) } else { Document::of_text(&text) };
            let programs = document.programs(file.as_ref(), &Languages::load(None).unwrap());
            let [program] = &programs[..] else { panic!("{} programs in {text}", programs.len()) };
            assert_eq!((program.extension.as_str(), program.origin), ("py", origin), "{text}");
            let is_right = |found: &String| found.trim() == PYTHON.trim();
            assert!(program.texts.iter().any(is_right), "{:?}", program.texts);
        }
    }

    #[test]
    fn a_program_is_taken_from_the_text_box_in_a_receipt_of_blackboard() {
        let file = Path::new("HW 3_kim_attempt_2026-03-01-10-00-00.txt");
        let escaped = PYTHON.replace('<', "&lt;");
        let in_paragraph = escaped.replace('\n', "<br>").replace("    ", "&nbsp; &nbsp; ");
        for html in [format!("<pre>{escaped}</pre>"), format!("<p>{in_paragraph}</p>")] {
            let receipt = format!("Name: Kim\n\nSubmission Field:\n{html}\n\nComments:\nNone.\n");
            let programs = Document::of_text_file(file, &receipt)
                .programs(file, &Languages::load(None).unwrap());
            assert_eq!(programs[0].texts[0].trim(), PYTHON.trim(), "{html}");
        }
    }

    #[test]
    fn a_students_own_text_file_is_not_taken_for_a_receipt() {
        let file = Path::new("HW 3_kim_attempt_2026-03-01-10-00-00_code.txt");
        let text = format!("'''\n<p>The statement</p>\n'''\n{PYTHON}");
        assert_eq!(Document::of_text_file(file, &text).text, text);
    }

    #[test]
    fn prose_and_test_input_are_not_mistaken_for_programs() {
        for text in ["6\n3\nSee the main idea.", "We import sys, and print what input gives."] {
            let document = Document::of_text(text);
            let programs = document.programs("a.txt".as_ref(), &Languages::load(None).unwrap());
            assert!(programs.is_empty() && !document.contains_code(), "{text}");
        }
    }
}
