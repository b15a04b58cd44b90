//! Colours and aligns tables for a terminal, where a Korean letter is two columns wide.

use std::iter;

use console::{Alignment, Style, StyledObject, measure_text_width, pad_str, style};

use super::verdicts::labelled;
use crate::job::Expectation;
use crate::judge::Verdict;
use crate::text::{Message, ToMessage, messages};

messages! {
    /// The title of a column, or the label of a line.
    #[derive(Copy)]
    pub enum Caption {
        Student, Id, Solver, Language, Verdict, Passed, Score, Skipped, MaxCpu, MaxMemory,
        Runs, Diagnosis,
        Input, Expected, Actual, Note, Line, Cause, Fix, Patch, Diff, Apply, Replay, WholeMessage,
        Extensions, Time, Memory, State, Toolchain, Attempt, IsStopped,
        Sandbox, Stack, BuildCache, LanguageFile,
        Mistake, CaughtBy, FirstCase, Goals, Covered,
    }
}

/// Styled terminal text. It wraps a `Message`, so control characters are always escaped.
pub type Styled = StyledObject<Message>;

/// Returns `text` without a style. The caller may add one.
pub fn plain(text: impl ToMessage) -> Styled {
    style(text.to_message())
}

/// Returns the coloured verdict: red if unexpected, otherwise green for `AC`, yellow for `SKIP` and
/// cyan for an expected failure.
pub fn coloured(expectation: Expectation) -> Styled {
    let colour = match expectation.verdict {
        _ if expectation.is_unexpected() => Style::new().red().bold(),
        Verdict::Accepted => Style::new().green(),
        Verdict::Skipped => Style::new().yellow(),
        _ => Style::new().cyan(),
    };
    colour.apply_to(labelled(expectation.verdict))
}

pub fn padded(text: Styled, width: usize, alignment: Alignment) -> String {
    pad_str(&text.to_string(), width, alignment, None).into_owned()
}

/// Lays out `rows` under the titles of `columns`. A column that is empty in every row is left out.
pub fn align_table(columns: &[(impl ToMessage, Alignment)], rows: Vec<Vec<Styled>>) -> String {
    let mut lines = vec![String::new(); rows.len() + 1];
    let mut separator = "";
    for (index, (title, alignment)) in columns.iter().enumerate() {
        let cells: Vec<String> = rows.iter().map(|row| row[index].to_string()).collect();
        let widest_cell = cells.iter().map(|cell| measure_text_width(cell)).max().unwrap_or(0);
        if widest_cell == 0 {
            continue;
        }

        let title = title.to_message();
        let title = if title.is_empty() { plain(title) } else { plain(title).bold() }.to_string();
        let width = widest_cell.max(measure_text_width(&title));
        for (line, cell) in lines.iter_mut().zip(iter::once(title).chain(cells)) {
            line.push_str(separator);
            line.push_str(&pad_str(&cell, width, *alignment, None));
        }
        separator = "  ";
    }
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}
