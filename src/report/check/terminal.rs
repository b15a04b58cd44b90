//! The text that `check` prints. It stays within one screen, however many cases and solutions there
//! are, and leaves the rest to the page.

use console::Alignment::{Left, Right};
use console::measure_text_width;

use super::findings::{CheckPart, CheckRecord, time_text};
use crate::job::check::{SolverTime, SubtaskTimes};
use crate::report::columns::{Styled, align_table, padded, plain};
use crate::text::{Message, ToMessage, messages};

/// How many findings of each part are printed.
const MAX_FINDINGS_SHOWN: usize = 3;
/// How many subtasks the table of times shows. A judge's package may have a subtask for each case.
const MAX_SUBTASKS_SHOWN: usize = 8;

messages! {
    pub(super) enum CheckCaption {
        Passed,
        Failed,
        Subtask,
        Slowest,
        ThatMustPass,
        Fastest,
        ThatMustTimeOut,
        AllCases,
        OutsideSubtasks,
        /// Says how many lines are left out here and shown only on the web page.
        MoreOnPage(usize),
    }
}

impl CheckRecord {
    /// Renders the table of times, followed by the outcome of each part of the check.
    pub(in crate::report) fn render(&self) -> String {
        let topic_width = |part: &CheckPart| measure_text_width(&part.topic.to_string());
        let width = self.parts.iter().map(topic_width).max().unwrap_or(0);

        let mut text = self.times_table();
        for part in &self.parts {
            let topic = padded(plain(part.topic).bold(), width, Left);
            text += &format!("{topic}  {}  {}\n", status(part), part.summary);
            let shown = part.findings.iter().take(MAX_FINDINGS_SHOWN).cloned();
            let more = more_on_page(part.findings.len(), MAX_FINDINGS_SHOWN);
            for line in shown.chain(more).chain(part.remarks.iter().cloned()) {
                text += &format!("  {line}\n");
            }
        }
        text
    }

    /// Renders a row for each subtask, with the two runs that are closest to the limit.
    fn times_table(&self) -> String {
        let cells = |run: Option<SolverTime>| {
            [plain(run.map(time_text)), plain(run.map(|run| &self.solver_names[run.solver]))]
        };
        let mut subtasks: Vec<_> = self.evidence.subtasks.iter().collect();
        subtasks.retain(|subtask| subtask.times.iter().any(|run| run.required_outcome.is_some()));
        if subtasks.is_empty() {
            return String::new();
        }

        // The last subtasks are usually the hardest, so those are shown.
        let hidden_count = subtasks.len().saturating_sub(MAX_SUBTASKS_SHOWN);
        let rows = subtasks[hidden_count..].iter().map(|subtask| {
            let mut row = vec![plain(subtask_name(subtask, self.has_subtasks))];
            row.extend(cells(subtask.slowest_to_pass()));
            row.extend(cells(subtask.fastest_to_time_out()));
            row
        });
        let columns = [
            (CheckCaption::Subtask, Left),
            (CheckCaption::Slowest, Right),
            (CheckCaption::ThatMustPass, Left),
            (CheckCaption::Fastest, Right),
            (CheckCaption::ThatMustTimeOut, Left),
        ];
        let mut text = align_table(&columns, rows.collect());
        if let Some(more) = more_on_page(subtasks.len(), MAX_SUBTASKS_SHOWN) {
            text += &format!("{more}\n");
        }
        text + "\n"
    }
}

fn status(part: &CheckPart) -> Styled {
    if part.findings.is_empty() {
        plain(CheckCaption::Passed).green()
    } else {
        plain(CheckCaption::Failed).red().bold()
    }
}

fn more_on_page(total: usize, shown: usize) -> Option<Message> {
    (total > shown).then(|| CheckCaption::MoreOnPage(total - shown).into())
}

pub(super) fn subtask_name(subtask: &SubtaskTimes, has_subtasks: bool) -> Message {
    match &subtask.name {
        Some(name) => name.to_message(),
        None if has_subtasks => CheckCaption::OutsideSubtasks.into(),
        None => CheckCaption::AllCases.into(),
    }
}
