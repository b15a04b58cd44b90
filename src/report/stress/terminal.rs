//! A stress run as text: a table of the solvers, each counterexample with its cause, and a tally.

use std::path::Path;

use console::Alignment;

use super::StressReport;
use crate::diagnosis::Diagnosis;
use crate::files::printable::escape_controls;
use crate::files::text::path_text;
use crate::judge::Verdict;
use crate::report::Replay;
use crate::report::columns::line_up;
use crate::report::wording::{
    Detail, both_answers, cause, coloured_verdict, detail_line, expectation, failure_block,
    labelled, shell_word, where_stored,
};
use crate::stress::{Counterexample, Outcome, Stressed};

const COLUMNS: [(&str, Alignment); 6] = [
    ("solver", Alignment::Left),
    ("language", Alignment::Left),
    ("verdict", Alignment::Left),
    ("runs", Alignment::Right),
    ("diagnosis", Alignment::Left),
    ("", Alignment::Left),
];
/// With more failures than this, each case takes one line and no board is drawn.
const MAX_IN_FULL: usize = 3;
const MAX_LINES_SHOWN: usize = 30;

impl StressReport<'_> {
    /// `folder` is where the report's files are.
    pub fn render(&self, folder: &Path) -> String {
        let failures = self.solvers.iter().filter_map(Stressed::counterexample);
        let in_full = failures.count() <= MAX_IN_FULL;
        let places = 0..self.solvers.len();
        let mut blocks = vec![line_up(COLUMNS, self.solvers.iter().map(cells).collect())];
        blocks.extend(places.filter_map(|place| self.failure(place, folder, in_full)));
        let stored = where_stored(folder, self.is_partial);
        blocks.push(format!("{}\n{stored}", self.tally()));
        blocks.join("\n")
    }

    fn failure(&self, place: usize, folder: &Path, in_full: bool) -> Option<String> {
        let solver = &self.solvers[place];
        let block = |place, details: Vec<_>| {
            failure_block(&solver.name, solver.standing(), place, &details)
        };
        let Outcome::Failed(origin, found) = &solver.outcome else {
            let failed_to_build = solver.verdict() == Verdict::CompileError;
            return failed_to_build.then(|| block("", cause(&solver.note(), None)));
        };
        let found_on = format!(" on case {}{}", origin.case, shrinkage(found));
        let form = found.diagnosis.forms().first().map(|named| named.form);
        let mistake = form.map(|form| format!(" --mistake {}", shell_word(&form.to_string())));
        let file = shell_word(&path_text(&folder.join(self.file_of(place))));
        let mut details = input(found, in_full);
        details.extend(both_answers(&found.answer.to_string(), &found.run));
        details.extend(cause(&solver.note(), Some(&found.diagnosis)));
        let command = format!("baem replay {file}{}", mistake.unwrap_or_default());
        details.push(("replay", command));
        let replay = in_full
            .then(|| Replay::of(&found.case, form).ok())
            .flatten();
        let board = replay.map(|replay| format!("\n{}", replay.render_key_second()));
        Some(block(&found_on, details) + &board.unwrap_or_default())
    }
}

/// What `shrink` says beside the case that it prints.
pub fn describe_shrinking(found: &Counterexample) -> Vec<String> {
    let unsteady = Some(&found.diagnosis).filter(|it| matches!(it, Diagnosis::Unsteady));
    let details = both_answers(&found.answer.to_string(), &found.run).into_iter();
    let details = details.chain(cause(&found.run.note, unsteady));
    let heading = format!("{}{}", found.run.verdict, shrinkage(found));
    [heading]
        .into_iter()
        .chain(details.map(|it| detail_line(&it)))
        .collect()
}

fn shrinkage(found: &Counterexample) -> String {
    match (found.lines_before, found.case.lines()) {
        (before, after) if after < before => format!(", shrunk from {before} to {after} lines"),
        _ => String::new(),
    }
}

fn input(found: &Counterexample, in_full: bool) -> Vec<Detail> {
    let text = found.case.to_string();
    let lines: Vec<_> = text.lines().map(str::to_owned).collect();
    match lines.len() {
        count if count > MAX_LINES_SHOWN => {
            vec![("input", format!("{count} lines; see the file"))]
        }
        _ if in_full => labelled("input", lines).collect(),
        _ => vec![("input", lines.join(" / "))],
    }
}

fn cells(solver: &Stressed) -> [String; COLUMNS.len()] {
    let diagnosis = solver.counterexample().map(|it| it.diagnosis.to_string());
    [
        escape_controls(&solver.name),
        escape_controls(&solver.language),
        coloured_verdict(solver.standing()),
        solver.runs.to_string(),
        diagnosis.unwrap_or_default(),
        expectation(solver.standing()),
    ]
}
