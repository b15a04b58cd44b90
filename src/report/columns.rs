//! Aligning tables in a terminal, where a Korean letter is two columns wide.

use console::{Alignment, Style, StyledObject, measure_text_width, pad_str, style};

use super::verdicts::labelled;
use crate::job::Expectation;
use crate::judge::Verdict;
use crate::text::{Message, ToMessage, messages};

messages! {
    /// The title of a column, or the label of a line.
    #[derive(Copy)]
    pub enum Caption {
        Student, Id, Solver, Language, Verdict, Passed, Score, Skipped, MaxCpu, MaxMemory, Runs, Diagnosis,
        Input, Expected, Actual, Note, Line, Cause, Fix, Replay, WholeMessage,
        Extensions, Time, Memory, State, Toolchain, Attempt, IsStopped,
        Sandbox, Stack, BuildCache, LanguageFile,
        Mistake, CaughtBy, FirstCase, Goals, Covered,
    }
}

/// Text on its way to a terminal. It can only be made from a message, so it is always escaped.
pub type Styled = StyledObject<Message>;

pub fn plain(text: impl ToMessage) -> Styled {
    style(text.to_message())
}

pub fn coloured(expectation: Expectation) -> Styled {
    let colour = match expectation.verdict {
        _ if expectation.is_finding() => Style::new().red().bold(),
        Verdict::Accepted => Style::new().green(),
        Verdict::Skipped => Style::new().yellow(),
        _ => Style::new().cyan(),
    };
    colour.apply_to(labelled(expectation.verdict))
}

pub fn padded(text: Styled, width: usize, alignment: Alignment) -> String {
    pad_str(&text.to_string(), width, alignment, None).into_owned()
}

/// A table. Columns that no row has a value in are left out.
pub fn align_table(columns: &[(impl ToMessage, Alignment)], rows: Vec<Vec<Styled>>) -> String {
    let header = columns.iter().map(|(title, _)| match title.to_message() {
        title if title.is_empty() => plain(title),
        title => plain(title).bold(),
    });
    let rows = [header.collect()].into_iter().chain(rows);
    let rows: Vec<Vec<String>> =
        rows.map(|row: Vec<_>| row.iter().map(Styled::to_string).collect()).collect();
    let width_of = |column: usize| {
        let mut widths = rows.iter().map(|row| measure_text_width(&row[column]));
        let (title, widest) = (widths.next()?, widths.max()?);
        (widest > 0).then_some(widest.max(title))
    };
    let widths: Vec<_> = (0..columns.len()).map(width_of).collect();
    let lines = rows.iter().map(|row| {
        let cells = row.iter().zip(&widths).zip(columns);
        let cells = cells
            .filter_map(|((cell, &width), &(_, side))| Some(pad_str(cell, width?, side, None)));
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n"
    });
    lines.collect()
}
