//! Taking code out of a notebook, a text file, Markdown or the HTML of a text box.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use html5gum::{DefaultEmitter, Token, Tokenizer};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use serde::Deserialize;

use crate::files::line_at;
use crate::files::walk::has_extension;
use crate::judge::{Languages, extension_for};
use crate::text::{Message, messages};

const EXTENSIONS: [&str; 6] = ["ipynb", "txt", "md", "markdown", "html", "htm"];
const BLOCK_TAGS: [&str; 9] = ["p", "div", "li", "tr", "blockquote", "h2", "h3", "h4", "pre"];
/// Canvas puts the assignment and the student's name in the first two.
const SKIPPED_TAGS: [&str; 4] = ["title", "h1", "style", "script"];
/// Cell magics after which the cell is still Python.
const PYTHON_MAGICS: [&str; 4] = ["%%time", "%%writefile", "%%file", "%%capture"];
/// More programs than this in one document are not versions of one solver.
const MAX_PARTS: usize = 50;

messages! {
    enum NotebookError {
        /// The JSON library's message.
        Unreadable(String),
    }
}

pub struct Embedded {
    /// Its number, if the document holds several.
    pub part: Option<usize>,
    /// The path that it would have as a source.
    pub path: PathBuf,
    pub text: String,
}

pub fn may_hold_code(file: &Path) -> bool {
    EXTENSIONS.iter().any(|it| has_extension(file, it))
}

pub fn code_in(file: &Path, text: &str, languages: &Languages) -> Result<Vec<Embedded>, Message> {
    let (inner, is) = (file.with_extension(""), |it| has_extension(file, it));
    if is("txt") && languages.name_for(&inner).is_some() {
        let (part, path, text) = (None, inner, text.to_owned());
        return Ok(vec![Embedded { part, path, text }]);
    }
    let mut programs = match () {
        _ if is("ipynb") => in_notebook(text)?,
        _ if is("html") || is("htm") => in_html(text, languages),
        _ => in_text(text, languages),
    };
    programs.truncate(MAX_PARTS);
    let has_several = programs.len() > 1;
    let numbered = programs.into_iter().zip(1..).map(|((extension, text), number)| Embedded {
        part: has_several.then_some(number),
        path: file.with_extension(extension),
        text,
    });
    Ok(numbered.collect())
}

/// The extension of a language, and the text of a program in it.
type Code = (String, String);

fn whole_program(text: String) -> Option<Code> {
    Some((extension_for(&text)?.to_owned(), text))
}

/// Each fenced block that is a program, at its own line numbers; without any, the whole text.
fn in_text(text: &str, languages: &Languages) -> Vec<Code> {
    let (mut blocks, mut is_fenced) = (Vec::<(String, usize, String)>::new(), false);
    for (event, range) in Parser::new(text).into_offset_iter() {
        match (event, blocks.last_mut()) {
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), _) => {
                blocks.push((info.to_lowercase(), range.start, String::new()));
                is_fenced = true;
            }
            (Event::End(TagEnd::CodeBlock), _) => is_fenced = false,
            (Event::Text(code), Some((.., block))) if is_fenced => block.push_str(&code),
            _ => {}
        }
    }
    if blocks.is_empty() {
        return Vec::from_iter(whole_program(text.to_owned()));
    }
    let programs = blocks.into_iter().filter_map(|(info, start, code)| {
        let stated = languages.extension_named(info.split_whitespace().next().unwrap_or_default());
        // C++ is often marked as C, and the text tells them apart better.
        let extension = match extension_for(&code) {
            Some("c") => stated.filter(|it| *it != "c").unwrap_or("c"),
            guessed => guessed.or(stated.filter(|_| code.to_lowercase().contains("main(")))?,
        };
        let above = "\n".repeat(line_at(text.as_bytes(), start));
        Some((extension.to_owned(), above + &code))
    });
    programs.take(MAX_PARTS).collect()
}

/// Each preformatted block that is a program; without any, the text of the page.
fn in_html(html: &str, languages: &Languages) -> Vec<Code> {
    let (mut text, mut blocks, mut block_start) = (String::new(), Vec::new(), None);
    let (mut emitter, mut is_skipped, mut is_after_break) =
        (DefaultEmitter::default(), false, true);
    emitter.naively_switch_states(true);
    for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
        let (name, is_start) = match token {
            Token::StartTag(tag) => (tag.name, true),
            Token::EndTag(tag) => (tag.name, false),
            Token::String(words) if !is_skipped => {
                let words = String::from_utf8_lossy(&words);
                // A line break in the file after one in the markup is only layout.
                let is_layout = block_start.is_none() && is_after_break && words.starts_with('\n');
                let words = if is_layout { words.trim_ascii_start() } else { &words };
                text += &words.replace('\u{A0}', " ");
                is_after_break &= words.is_empty();
                continue;
            }
            _ => continue,
        };
        let name = &*String::from_utf8_lossy(&name);
        if SKIPPED_TAGS.contains(&name) {
            is_skipped = is_start;
        } else if name == "br" || (BLOCK_TAGS.contains(&name) && !is_after_break) {
            text.push('\n');
            is_after_break = true;
        }
        if name == "pre" {
            let ended = std::mem::replace(&mut block_start, is_start.then_some(text.len()));
            blocks.extend(ended.and_then(|start| whole_program(text[start..].to_owned())));
        }
    }
    match blocks.is_empty() {
        true => in_text(&text, languages),
        false => blocks,
    }
}

#[derive(Deserialize)]
struct Notebook {
    cells: Vec<NotebookCell>,
}

#[derive(Deserialize)]
struct NotebookCell {
    cell_type: String,
    source: CellSource,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum CellSource {
    Lines(Vec<String>),
    Whole(String),
}

/// All cells in order. Cells that each read the input may be versions, so each is also tried without
/// the others; and alone, since the other cells may be experiments.
fn in_notebook(json: &str) -> Result<Vec<Code>, NotebookError> {
    let notebook: Notebook =
        serde_json::from_str(json).map_err(|it| NotebookError::Unreadable(it.to_string()))?;
    let code = notebook.cells.into_iter().filter(|it| it.cell_type == "code");
    let cells: Vec<_> = code.filter_map(|cell| without_magics(cell.source)).collect();
    let is_program = |cell: &String| extension_for(cell).is_some();
    let versions: Vec<_> = (0..cells.len()).filter(|&it| is_program(&cells[it])).collect();
    let with_helpers = versions.iter().take(MAX_PARTS).map(|&version| {
        let next = versions.iter().find(|&&it| it > version);
        let own = (0..next.map_or(cells.len(), |&it| it))
            .filter(|&it| it == version || !versions.contains(&it));
        own.map(|it| cells[it].as_str()).collect()
    });
    let alone = versions.iter().take(MAX_PARTS).map(|&it| cells[it].clone());
    let texts = [cells.concat()].into_iter().chain(with_helpers).chain(alone);
    let mut seen = HashSet::from([String::new()]);
    let texts = texts.filter(|text: &String| seen.insert(text.trim().to_owned()));
    Ok(texts.map(|it| (extension_for(&it).unwrap_or("py").to_owned(), it)).collect())
}

/// None for a cell in another language.
fn without_magics(source: CellSource) -> Option<String> {
    let text = match source {
        CellSource::Lines(lines) => lines.concat(),
        CellSource::Whole(text) => text,
    };
    let is_code = !text.starts_with("%%") || PYTHON_MAGICS.iter().any(|it| text.starts_with(it));
    let lines = text.lines().map(|it| if it.starts_with(['%', '!']) { "" } else { it });
    is_code.then(|| lines.flat_map(|line| [line, "\n"]).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_document_gives_its_programs_with_their_indentation() {
        let python = "n = int(input())\nif n < 3:\n    print(n)\n";
        let notebook = r#"{"cells": [{"cell_type": "markdown", "source": "x"},
            {"cell_type": "code", "source": "%%bash\nls"},
            {"cell_type": "code", "source": ["n = int(input())\n", "if n < 3:\n", "    print(n)"]}]}"#;
        for (file, text, expected) in [
            ("a.py.txt", "1".into(), "a.py 1".into()),
            ("a.txt", python.into(), format!("a.py {python}")),
            ("a.txt", "6\n3\nSee the main idea.".into(), String::new()),
            ("a.ipynb", notebook.into(), format!("a.py {python}")),
            (
                "a.md",
                format!("# 뱀\n```py\nq.pop()\n```\n```\n{python}```\n"),
                format!("a.py \n\n\n\n\n{python}"),
            ),
            (
                "a.html",
                "<title>print</title><h1>Kim</h1>\n<p>n = int(input())</p>\n<p><b>if</b> n &lt; 3:<br>\n&nbsp; &nbsp; print(n)</p>".into(),
                format!("a.py {python}"),
            ),
            (
                "a.html",
                "<p>Here:</p><pre><code>#include &lt;queue&gt;\nint main() {}</code></pre>".into(),
                "a.cpp #include <queue>\nint main() {}\n".into(),
            ),
        ] as [(_, String, String); 7]
        {
            let found = code_in(file.as_ref(), &text, &Languages::load(None).unwrap()).unwrap();
            let found = found.iter().map(|it| format!("{} {}", it.path.display(), it.text));
            assert_eq!(found.collect::<String>(), expected, "{text}");
        }
    }
}
