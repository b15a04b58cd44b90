//! Converting a Jupyter notebook into Python programs that can be graded.
//!
//! A notebook may contain several *attempts* at the problem. An attempt is a range of cells that
//! reads the input and prints an answer. A *magic* is a command of IPython, the notebook's
//! interpreter, that is not valid Python. It starts with `%`, or with `%%` if it applies to a whole
//! cell.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;
use serde::Deserialize;

use crate::files::encoding::with_lf;
use crate::judge::{prints, reads_input, runs_statements};
use crate::text::messages;

/// Cell magics after which the cell is still Python.
const PYTHON_MAGICS: [&str; 5] = ["%%time", "%%capture", "%%prun", "%%python", "%%python3"];
/// Cell magics that write the rest of the cell to a file.
const FILE_MAGICS: [&str; 2] = ["%%writefile", "%%file"];
/// If several cells of an attempt print, each is tried as the cell that prints the answer. At most
/// this many are tried, starting from the last.
const MAX_ANSWER_CELLS: usize = 8;

/// Limits on the code and on the attempts in one notebook. Both are needed: the program for each
/// attempt includes a copy of the earlier cells that it may need, so the cost grows with their
/// product.
const MAX_CODE_KIB: usize = 256;
const MAX_ATTEMPTS: usize = 100;

/// Matches a magic or a shell command, whose result may be assigned, as in `files = !ls`. Group 1
/// is the target of the assignment with its `=`, and group 2 is the Python statement after `%time`.
static MAGIC_OR_SHELL_COMMAND: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?s)^([^=#'\x22%!]+=\s*)?(?:%time\s+(.*)|[%!].*)$").expect("valid")
});
/// Matches `%run script.py`, for a script in the notebook's folder. Later cells may use the names
/// that the script defines.
static RUN_MAGIC: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^%run +(?:-i +)?(?:\./)?([A-Za-z_]\w*)(?:\.py)?\s*$").expect("valid")
});
/// Matches a request for help, such as `?len` or `len?`.
static HELP_REQUEST: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^\?|^[^\s#]+\?\s*$").expect("valid"));
/// Matches a magic without its `%`, such as `pip install numpy`. IPython allows that in a cell of
/// one line.
static AUTOMAGIC: LazyLock<Regex> = LazyLock::new(|| {
    let names = "pip|conda|ls|cd|pwd|cat|mkdir|rm|cp|mv|run|clear|who|whos|history|env|matplotlib";
    Regex::new(&format!(r"^(?:{names})(?: +[^\s=(].*)?$")).expect("valid")
});
/// The prompt before a line that was pasted from a console.
static PROMPT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^(?:>>>|\.\.\.|In \[\d+\]:| *\.{3,}:)(?: |$)").expect("valid")
});
/// Matches the start of a function, a class or an assignment, and captures the defined name. For an
/// assignment such as `dx, dy = ...`, the whole list of names is captured.
static DEFINED_NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?:(?:def|class) +([^\s(:]+)|(\w+(?:, *\w+)*) *=[^=])").expect("valid")
});

messages! {
    pub enum NotebookError {
        /// The JSON library's message.
        Unreadable(String),
        /// The notebook has too much code or too many attempts.
        TooLong { max_kib: usize, max_attempts: usize },
    }
}

#[derive(Default)]
pub struct Notebook {
    /// The cells of code, without IPython's own syntax. Each ends in a line break.
    cells: Vec<String>,
    /// The index of each cell that was run, keyed by its execution count (the `7` in `In [7]`). So
    /// the values are in the order in which the author last ran the cells.
    runs: BTreeMap<u64, usize>,
    /// The files that cells write, the latest first.
    pub files: Vec<CellFile>,
}

/// A file that a cell writes with `%%writefile`.
#[derive(Debug, PartialEq, Eq)]
pub struct CellFile {
    pub name: String,
    pub text: String,
}

#[derive(Deserialize)]
struct NotebookJson {
    cells: Vec<CellJson>,
}

#[derive(Deserialize)]
struct CellJson {
    cell_type: String,
    source: CellSource,
    #[serde(default)]
    execution_count: serde_json::Value,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum CellSource {
    Lines(Vec<String>),
    Whole(String),
}

impl Notebook {
    pub fn read(json: &str) -> Result<Self, NotebookError> {
        let stored: NotebookJson = serde_json::from_str(json)
            .map_err(|error| NotebookError::Unreadable(error.to_string()))?;
        let too_long = NotebookError::TooLong { max_kib: MAX_CODE_KIB, max_attempts: MAX_ATTEMPTS };
        let mut notebook = Self::default();
        let mut code_bytes = 0;
        for cell in stored.cells.into_iter().filter(|cell| cell.cell_type == "code") {
            let text = match cell.source {
                CellSource::Lines(lines) => lines.concat(),
                CellSource::Whole(text) => text,
            };
            code_bytes += text.len();
            if code_bytes > MAX_CODE_KIB * 1024 {
                return Err(too_long);
            }
            let index = notebook.cells.len();
            notebook.add_cell(&with_lf(&text));
            if let Some(number) = cell.execution_count.as_u64()
                && index < notebook.cells.len()
            {
                notebook.runs.insert(number, index);
            }
        }
        if notebook.attempt_ranges().len() > MAX_ATTEMPTS {
            return Err(too_long);
        }
        Ok(notebook)
    }

    pub fn cells(&self) -> &[String] {
        &self.cells
    }

    fn add_cell(&mut self, text: &str) {
        let text = dedent(text);
        let (first_line, body) = text.split_once('\n').unwrap_or((&text, ""));
        let words: Vec<_> = first_line.split_whitespace().collect();
        match words[..] {
            [] => {}
            [magic, .., name] if FILE_MAGICS.contains(&magic) => {
                self.write_file(name.trim_matches(['"', '\'']), body, &words);
            }
            [magic, ..] if PYTHON_MAGICS.contains(&magic) => self.cells.push(as_python(body)),
            [magic, ..] if magic.starts_with("%%") => {}
            _ if AUTOMAGIC.is_match(text.trim_end()) => {}
            [">>>", ..] | ["In", ..] => self.cells.push(as_python(&PROMPT.replace_all(&text, ""))),
            _ => self.cells.push(as_python(&text)),
        }
    }

    /// Records a file that a cell writes. Each version is kept, since a later cell may overwrite
    /// the solution with another exercise. `words` are the words of the magic's line, which may
    /// include the flag to append.
    fn write_file(&mut self, name: &str, text: &str, words: &[&str]) {
        let appends = words.contains(&"-a") || words.contains(&"--append");
        match self.files.iter_mut().find(|file| file.name == name) {
            Some(file) if appends => file.text += text,
            _ => self.files.insert(0, CellFile { name: name.into(), text: text.into() }),
        }
    }

    /// Returns the candidate source texts for each attempt at the problem, the most likely first.
    pub fn attempts(&self) -> Vec<Vec<String>> {
        let ranges = self.attempt_ranges();
        let attempts = ranges.iter().map(|range| {
            let selections = self.selections(range);
            let mut candidates: Vec<_> = selections.iter().map(|cells| cells.concat()).collect();
            if ranges.len() == 1 {
                candidates.extend(self.in_execution_order());
            } else if range.end == self.cells.len() {
                // The last attempt may really be a continuation of the first, so also try all cells
                // together. This program must stop at the first error. Otherwise the last attempt
                // could crash and still be credited with the answer that an earlier attempt
                // printed.
                candidates.push(self.cells.concat());
            }
            candidates.extend(printing_last_value(&selections[0]));
            let multi_cell_selections = selections.iter().filter(|cells| cells.len() > 1);
            candidates.extend(multi_cell_selections.map(|cells| ignoring_cell_errors(cells)));

            let mut texts = Vec::new();
            for text in candidates {
                if !texts.contains(&text) {
                    texts.push(text);
                }
            }
            texts
        });
        attempts.collect()
    }

    /// Returns the programs that result from running the cells in another order than from top to
    /// bottom, as the author may have done.
    pub fn reorderings(&self) -> Vec<String> {
        let mut programs = Vec::from_iter(self.with_later_definitions());
        if !self.runs.values().is_sorted() && self.attempt_ranges().len() == 1 {
            programs.extend(self.in_execution_order());
        }
        programs
    }

    /// Returns a program in which redefinitions at the end of the notebook replace the original
    /// definitions. An author may repair a function in a new cell at the end, and then rerun the
    /// earlier cell that calls it.
    ///
    /// The end of the notebook means the cells after the last cell that does more than import,
    /// define and assign. Returns None if those cells redefine no name.
    fn with_later_definitions(&self) -> Option<String> {
        let last_active_cell = self.cells.iter().rposition(|cell| runs_statements(cell))?;
        let later =
            self.cells[last_active_cell + 1..].iter().flat_map(|cell| top_level_statements(cell));
        let later: Vec<&str> = later.collect();
        let redefinition_of = |name: &str| {
            later.iter().copied().rfind(|statement| defined_name(statement) == Some(name))
        };

        let attempt =
            self.attempt_ranges().into_iter().find(|range| range.contains(&last_active_cell))?;
        let cells = self.selections(&(attempt.start..last_active_cell + 1)).swap_remove(0);
        let mut replaced_names = BTreeSet::new();
        let mut program = String::new();
        for statement in cells.into_iter().flat_map(top_level_statements) {
            let name = defined_name(statement);
            match name.and_then(redefinition_of) {
                Some(redefinition) => {
                    replaced_names.extend(name);
                    program += redefinition;
                }
                None => program += statement,
            }
        }

        // The new definitions may need imports and functions that are new too.
        let is_new = |statement: &&str| {
            is_definition(statement)
                && defined_name(statement).is_none_or(|name| !replaced_names.contains(name))
        };
        let additions: String = later.iter().copied().filter(is_new).collect();
        (!replaced_names.is_empty()).then(|| additions + &program)
    }

    /// Joins the cells that the author ran, in the order in which they were last run. Returns None
    /// if no cell was run.
    fn in_execution_order(&self) -> Option<String> {
        let text: String = self.runs.values().map(|&index| self.cells[index].as_str()).collect();
        (!text.is_empty()).then_some(text)
    }

    /// Splits the cells into attempts. A new attempt starts where the input is read again after
    /// something has been printed.
    fn attempt_ranges(&self) -> Vec<Range<usize>> {
        let mut ranges = Vec::new();
        let mut start = 0;
        let mut has_read = false;
        let mut has_answered = false;
        for (index, cell) in self.cells.iter().enumerate() {
            if has_answered && reads_input(cell) {
                ranges.push(start..index);
                start = index;
                has_answered = false;
            }
            has_read |= reads_input(cell);
            has_answered |= has_read && prints(cell);
        }
        if start < self.cells.len() {
            ranges.push(start..self.cells.len());
        }
        ranges
    }

    /// Returns several alternative lists of cells that may make up the attempt in `range`. The
    /// first list has all cells of the attempt, after the earlier cells that set things up for it.
    fn selections(&self, range: &Range<usize>) -> Vec<Vec<&str>> {
        let cells: Vec<_> = self.cells.iter().map(String::as_str).collect();
        let attempt_cells = &cells[range.clone()];
        let earlier_cells = &cells[..range.start];

        // An attempt may depend on earlier setup cells, which read no input. A setup cell either
        // only imports, defines and assigns, or it prints nothing and comes before the first cell
        // that reads input.
        let setup_count = earlier_cells.iter().take_while(|cell| !reads_input(cell)).count();
        let is_setup = |(index, cell): &(usize, &str)| {
            !reads_input(cell)
                && (!runs_statements(cell) || (*index < setup_count && !prints(cell)))
        };
        let setup =
            earlier_cells.iter().copied().enumerate().filter(is_setup).map(|(_, cell)| cell);
        let setup: Vec<_> = setup.collect();
        let mut selections = vec![[&setup, attempt_cells].concat()];

        // Try each printing cell as the only one, since the others may be older versions of the
        // answer or debugging output.
        let printing_cells: Vec<_> =
            (0..attempt_cells.len()).filter(|&index| prints(attempt_cells[index])).collect();
        for (rank, &answer) in printing_cells.iter().enumerate().rev().take(MAX_ANSWER_CELLS) {
            let end = printing_cells.get(rank + 1).copied().unwrap_or(attempt_cells.len());
            let kept = (0..end).filter(|index| *index == answer || !printing_cells.contains(index));
            selections.push(
                setup.iter().copied().chain(kept.map(|index| attempt_cells[index])).collect(),
            );
            if reads_input(attempt_cells[answer]) {
                selections.push(vec![attempt_cells[answer]]);
            }
        }

        // Also try with the imports and definitions of earlier attempts, which this attempt may
        // rely on.
        if !earlier_cells.is_empty() {
            let definitions: Vec<_> =
                earlier_cells.iter().flat_map(|cell| definitions(cell)).collect();
            selections.push([&definitions, &setup, attempt_cells].concat());
        }
        selections
    }
}

/// Joins the cells into a program that prints the value of its last line. IPython displays that
/// value, so a notebook may show its answer without calling `print`. Returns None if the cells
/// print already, or if the last line is indented.
fn printing_last_value(cells: &[&str]) -> Option<String> {
    let program = cells.concat();
    let mut lines = logical_lines(&program);
    let last = lines.iter().rposition(|line| !line.trim().is_empty() && !line.starts_with('#'))?;
    if prints(&program) || lines[last].starts_with([' ', '\t']) {
        return None;
    }
    let printing = format!("print({})\n", lines[last]);
    lines[last] = &printing;
    Some(lines.concat())
}

/// Makes a program that runs the cells one by one, and goes on after one that fails.
fn ignoring_cell_errors(cells: &[&str]) -> String {
    let mut program = concat!(include_str!("run_cells.py"), "\n\nrun_cells(\n").to_owned();
    for cell in cells.iter().filter(|cell| !cell.is_empty()) {
        // A JSON string literal is also a valid Python string literal.
        let lines =
            cell.split_inclusive('\n').map(|line| serde_json::Value::from(line).to_string());
        program += &format!("    {},\n", lines.collect::<Vec<_>>().join("\n    "));
    }
    program + ")\n"
}

/// Returns the imports, functions and classes at the top level of a cell, each with all its lines.
fn definitions(cell: &str) -> Vec<&str> {
    top_level_statements(cell).into_iter().filter(|statement| is_definition(statement)).collect()
}

fn is_definition(statement: &str) -> bool {
    ["import ", "from ", "def ", "class "].iter().any(|keyword| statement.starts_with(keyword))
}

/// Returns the name of the function, class or variable that a statement defines.
fn defined_name(statement: &str) -> Option<&str> {
    let parts = DEFINED_NAME.captures(statement)?;
    parts.get(1).or(parts.get(2)).map(|name| name.as_str())
}

/// Splits a cell before each line that has no indentation.
fn top_level_statements(cell: &str) -> Vec<&str> {
    let mut starts = Vec::new();
    let mut offset = 0;
    for line in logical_lines(cell) {
        if !line.starts_with([' ', '\t', '\n', '#']) {
            starts.push(offset);
        }
        offset += line.len();
    }
    starts.push(cell.len());

    starts.windows(2).map(|pair| &cell[pair[0]..pair[1]]).collect()
}

/// Drops the blank lines at the start. Then removes the first line's indentation from every line
/// that begins with it.
fn dedent(text: &str) -> String {
    let mut lines = text.lines().skip_while(|line| line.trim().is_empty()).peekable();
    let first = lines.peek().copied().unwrap_or_default();
    let indent = &first[..first.len() - first.trim_start().len()];
    lines.flat_map(|line| [line.strip_prefix(indent).unwrap_or(line), "\n"]).collect()
}

/// Converts a cell to valid Python, and preserves its line numbers. `%time` is dropped from its
/// statement, and `%run` becomes an import. Any other magic, shell command or request for help
/// becomes `pass`, or `[]` if its result is assigned.
fn as_python(cell: &str) -> String {
    let mut python = String::new();
    for line in logical_lines(cell) {
        let code = line.trim_start_matches([' ', '\t']);
        let replacement = match MAGIC_OR_SHELL_COMMAND.captures(code) {
            Some(parts) => match (parts.get(1), parts.get(2)) {
                (names, Some(timed)) => {
                    names.map_or("", |names| names.as_str()).to_owned() + timed.as_str()
                }
                (Some(names), None) => format!("{}[]", names.as_str()),
                (None, None) => match RUN_MAGIC.captures(line) {
                    Some(script) => format!("from {} import *", &script[1]),
                    None => "pass".to_owned(),
                },
            },
            None if HELP_REQUEST.is_match(code) => "pass".to_owned(),
            None => code.to_owned(),
        };
        let lost_lines = code.matches('\n').count() - replacement.matches('\n').count();
        python += &line[..line.len() - code.len()];
        python += &replacement;
        python += &"\n".repeat(lost_lines);
    }
    python
}

/// Splits Python at the line breaks that end a statement: those outside brackets and strings, and
/// not after a backslash. A magic can start only after such a line break.
fn logical_lines(text: &str) -> Vec<&str> {
    let mut lines = Vec::new();
    let mut rest = text;
    while !rest.is_empty() {
        let (line, after) = rest.split_at(logical_line_length(rest));
        lines.push(line);
        rest = after;
    }
    lines
}

/// Returns the length in bytes of the first logical line, with its line break.
fn logical_line_length(text: &str) -> usize {
    // Track brackets and quotes only in Python code, not in a shell command or a magic.
    let first_line = text.lines().next().unwrap_or_default().trim_start();
    let is_python =
        MAGIC_OR_SHELL_COMMAND.captures(first_line).is_none_or(|parts| parts.get(2).is_some());

    let bytes = text.as_bytes();
    let mut index = 0;
    let mut depth = 0usize;
    // The quotes that opened the current string. Below, `Some([_])` is a string in single-character
    // quotes, which cannot span lines, unlike a string in triple quotes.
    let mut open_quote: Option<&[u8]> = None;
    while index < bytes.len() {
        let rest = &bytes[index..];
        let mut step = 1;
        match (rest[0], open_quote) {
            (b'\\', _) => step = 2,
            (b'\n', None | Some([_])) if depth == 0 => return index + 1,
            (b'\n', Some([_])) => open_quote = None,
            (_, Some(quote)) if rest.starts_with(quote) => {
                open_quote = None;
                step = quote.len();
            }
            _ if open_quote.is_some() || !is_python => {}
            (quote @ (b'"' | b'\''), _) => {
                step = if rest.starts_with(&[quote; 3]) { 3 } else { 1 };
                open_quote = Some(&rest[..step]);
            }
            (b'#', _) => step = rest.iter().take_while(|byte| **byte != b'\n').count(),
            (b'(' | b'[' | b'{', _) => depth += 1,
            (b')' | b']' | b'}', _) => depth = depth.saturating_sub(1),
            _ => {}
        }
        index += step;
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn notebook(cells: &[&str]) -> Notebook {
        let mut notebook = Notebook::default();
        for cell in cells {
            notebook.add_cell(cell);
        }
        notebook
    }

    #[test]
    fn python_that_looks_like_a_magic_is_left_alone() {
        for cell in [
            "print('%d'\n      % t)\n",
            "print('%d'\n%t)\n",
            "big = (n\n       != 2)\n",
            "x = 7 \\\n% 2\n",
            "text = '''\n%who\n!ls\n'''\n",
            "x = a != b  # really?\n",
            "x %= 4\n",
            "ls = [1]\n",
            "run()\n",
        ] {
            assert_eq!(notebook(&[cell]).cells, [cell]);
        }
    }

    #[test]
    fn the_syntax_of_ipython_becomes_python() {
        for (cell, python) in [
            ("%time go()", "go()\n"),
            ("x = %time go(1,\n 2)", "x = go(1,\n 2)\n"),
            ("if n:\n    %who\nx = 1", "if n:\n    pass\nx = 1\n"),
            ("files = !ls", "files = []\n"),
            ("!echo it's (\n%who", "pass\npass\n"),
            ("%config A.b=1 \\\n    C.d=2\nx = 1", "pass\n\nx = 1\n"),
            ("range?", "pass\n"),
            ("%run util.py", "from util import *\n"),
            ("pip install numpy", ""),
            ("%%bash\nls", ""),
            ("\n%%time\ngo()", "go()\n"),
            ("  x = 1\n  if x:\n    go()", "x = 1\nif x:\n  go()\n"),
            (">>> if x:\n...     go()", "if x:\n    go()\n"),
        ] {
            assert_eq!(notebook(&[cell]).cells.concat(), python, "{cell}");
        }
    }

    #[test]
    fn a_cell_may_write_a_file() {
        let notebook = notebook(&[
            "%%writefile snake.cpp\nan old version",
            "%%writefile snake.cpp\nint n;",
            "%%writefile -a snake.cpp\nint main() {}",
            "!g++ snake.cpp",
        ]);
        let file = |text: &str| CellFile { name: "snake.cpp".into(), text: text.into() };
        assert_eq!(notebook.files, [file("int n;\nint main() {}\n"), file("an old version\n")]);
    }

    #[test]
    fn each_attempt_is_one_program_with_the_setup_before_it() {
        let cells = ["import sys", "a = input()", "print(a)", "K = 1", "print(input(), K)"];
        let attempts = notebook(&cells).attempts();
        let firsts: Vec<_> = attempts.iter().map(|texts| texts[0].as_str()).collect();
        assert_eq!(
            firsts,
            [
                "import sys\na = input()\nprint(a)\nK = 1\n",
                "import sys\nK = 1\nprint(input(), K)\n"
            ]
        );
    }

    #[test]
    fn cells_are_also_tried_in_the_order_in_which_they_were_run() {
        let json = r#"{"cells": [
            {"cell_type": "code", "execution_count": 7, "source": "print(n)"},
            {"cell_type": "code", "execution_count": null, "source": "n = 0"},
            {"cell_type": "code", "execution_count": 2, "source": "n = input()"}]}"#;
        let attempts = Notebook::read(json).unwrap().attempts();
        assert!(attempts[0].iter().any(|text| text == "n = input()\nprint(n)\n"), "{attempts:?}");
    }

    #[test]
    fn a_later_attempt_may_use_the_functions_of_an_earlier_one() {
        let first = "import sys\ndef f():\n\n    return 1\nprint(input())";
        let attempts = notebook(&[first, "print(input(), f())"]).attempts();
        let expected = "import sys\ndef f():\n\n    return 1\nprint(input(), f())\n";
        assert!(attempts[1].iter().any(|text| text == expected), "{attempts:?}");
    }
}
