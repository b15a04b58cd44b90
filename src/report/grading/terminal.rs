//! A grading as text: a table of the solvers, the first failure of each, and a tally.

use std::path::Path;

use console::Alignment;

use super::{GradingReport, kept_input};
use crate::files::printable::escape_controls;
use crate::files::text::path_text;
use crate::grade::Graded;
use crate::judge::Verdict;
use crate::report::columns::line_up;
use crate::report::wording::{
    both_answers, cause, coloured_verdict, expectation, failure_block, where_stored,
};

const COLUMNS: [(&str, Alignment); 7] = [
    ("solver", Alignment::Left),
    ("language", Alignment::Left),
    ("verdict", Alignment::Left),
    ("passed", Alignment::Right),
    ("max cpu", Alignment::Right),
    ("max memory", Alignment::Right),
    ("", Alignment::Left),
];

impl GradingReport<'_> {
    /// `folder` is where the report's files are.
    pub fn render(&self, folder: &Path) -> String {
        let failures = self.solvers.iter();
        let mut blocks = vec![line_up(COLUMNS, self.solvers.iter().map(cells).collect())];
        blocks.extend(failures.filter_map(|solver| self.failure(solver, folder)));
        let stored = where_stored(folder, self.is_partial());
        blocks.push(format!("{}\n{stored}", self.tally()));
        blocks.join("\n")
    }

    fn failure(&self, solver: &Graded, folder: &Path) -> Option<String> {
        let (mut place, mut details) = (String::new(), Vec::new());
        if let Some((index, run)) = solver.first_failure() {
            let case = &self.suite.cases[index];
            let input = (case.file.clone()).unwrap_or_else(|| folder.join(kept_input(&case.name)));
            place = format!(" on case {}", case.name);
            details.push(("input", path_text(&input)));
            details.extend(both_answers(&case.answer, run));
        } else if solver.verdict() != Verdict::CompileError {
            return None;
        }
        details.extend(cause(&solver.note(), solver.diagnosis.as_ref()));
        Some(failure_block(
            &solver.name,
            solver.standing(),
            &place,
            &details,
        ))
    }
}

fn cells(solver: &Graded) -> [String; COLUMNS.len()] {
    let cpu = solver
        .max_cpu()
        .map(|cpu| format!("{} ms", cpu.as_millis()));
    let memory = solver
        .max_memory()
        .map(|memory| format!("{:.1} MiB", memory.as_kib() as f64 / 1024.0));
    [
        escape_controls(&solver.name),
        escape_controls(&solver.language),
        coloured_verdict(solver.standing()),
        format!("{}/{}", solver.passed(), solver.own_runs().count()),
        cpu.unwrap_or_default(),
        memory.unwrap_or_default(),
        expectation(solver.standing()),
    ]
}
