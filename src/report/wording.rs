//! What several reports say alike.

use std::collections::BTreeMap;
use std::path::Path;

use console::{Style, style};

use super::page::PAGE;
use crate::diagnosis::Diagnosis;
use crate::files::printable::{counted, escape_controls};
use crate::files::text::path_text;
use crate::judge::{Expectation, RunResult, Verdict};
use crate::merge::ShardFile;

/// With fewer failures than this, a mistake may fit by chance.
const CONVINCING_FAILURES: usize = 3;

/// A label and its text. An empty label goes on from the line before.
pub type Detail = (&'static str, String);

pub fn coloured_verdict(standing: Expectation) -> String {
    let colour = match standing.verdict {
        _ if standing.is_finding() => Style::new().red().bold(),
        Verdict::Accepted => Style::new().green(),
        Verdict::Skipped => Style::new().yellow(),
        _ => Style::new().cyan(),
    };
    colour.apply_to(standing.verdict).to_string()
}

/// Empty unless the solver lies under the folder of a failing verdict.
pub fn expectation(standing: Expectation) -> String {
    match standing.expected {
        Verdict::Accepted => String::new(),
        _ if !standing.was_judged() => String::new(),
        expected if standing.is_finding() => format!("expected {expected}"),
        _ => "as expected".to_owned(),
    }
}

/// How many solvers have each verdict, and whether that is as expected.
pub fn tally(standings: &[Expectation]) -> String {
    let mut counts = BTreeMap::new();
    for standing in standings {
        *counts.entry(standing.verdict).or_insert(0) += 1;
    }
    let counts: Vec<_> = counts
        .iter()
        .map(|(verdict, count)| format!("{count} {verdict}"))
        .collect();
    let mut result = standings.iter().filter(|it| it.was_judged());
    let expectations = match standings.iter().filter(|it| it.is_finding()).count() {
        _ if result.all(|it| it.expected == Verdict::Accepted) => String::new(),
        0 if standings.iter().all(|it| it.was_judged()) => " Every verdict is as expected.".into(),
        0 => " Those that ran are as expected.".to_owned(),
        findings => format!(" Not as expected: {}.", counted(findings, "solver")),
    };
    format!("{}.{expectations}", counts.join(", "))
}

/// What stands before the tally.
pub fn shard_label(shard: Option<&ShardFile>) -> String {
    shard.map_or_else(String::new, |file| format!("Shard {}, ", file.shard))
}

pub fn where_stored(folder: &Path, is_partial: bool) -> String {
    let title = if is_partial {
        "Partial report"
    } else {
        "Report"
    };
    let [page, folder] = [&folder.join(PAGE), folder].map(|it| escape_controls(&path_text(it)));
    format!("Page: {page}\n{title}: {folder}\n")
}

/// A line for each thing that a diagnosis has to say.
pub fn explanation(diagnosis: &Diagnosis) -> Vec<String> {
    match diagnosis {
        Diagnosis::Known {
            forms,
            results,
            failures,
        } => {
            let sentences = forms.iter().enumerate().map(|(place, named)| {
                let or = if place == 0 { "" } else { "or " };
                format!("{or}{named}: {}", named.form.mistake.sentence)
            });
            let caution = (*failures < CONVINCING_FAILURES).then(|| {
                format!(
                    "This rests on {} in {}; `baem stress` puts it to the test.",
                    counted(*failures, "failure"),
                    counted(*results, "case")
                )
            });
            sentences.chain(caution).collect()
        }
        Diagnosis::Unknown { in_common } if !in_common.is_empty() => {
            vec![format!("{diagnosis}; {in_common}")]
        }
        Diagnosis::Unknown { .. } => vec![diagnosis.to_string()],
        Diagnosis::Unsteady => vec![format!(
            "{diagnosis}: it answers differently on the same input. Look for a variable that is \
             never set, an index out of bounds, or a use of chance or time."
        )],
    }
}

pub fn both_answers(expected: &str, run: &RunResult) -> [Detail; 2] {
    let actual = match run.actual.as_str() {
        "" => "(nothing)",
        actual => actual,
    };
    [("expected", expected.into()), ("actual", actual.into())]
}

pub fn cause(note: &str, diagnosis: Option<&Diagnosis>) -> Vec<Detail> {
    let note = (!note.is_empty()).then(|| ("note", note.to_owned()));
    let explained = labelled("cause", diagnosis.map_or(Vec::new(), explanation));
    note.into_iter().chain(explained).collect()
}

pub fn labelled(
    label: &'static str,
    lines: impl IntoIterator<Item = String>,
) -> impl Iterator<Item = Detail> {
    [label].into_iter().chain(std::iter::repeat("")).zip(lines)
}

pub fn detail_line((label, text): &Detail) -> String {
    format!("  {label:<8}  {}", escape_controls(text))
}

/// `place` says where the solver failed.
pub fn failure_block(name: &str, standing: Expectation, place: &str, details: &[Detail]) -> String {
    let lines = details.iter().map(|detail| detail_line(detail) + "\n");
    format!(
        "{}: {}{}\n{}",
        style(escape_controls(name)).bold(),
        coloured_verdict(standing),
        escape_controls(place),
        lines.collect::<String>()
    )
}

/// As a word of a shell's command line.
pub fn shell_word(text: &str) -> String {
    shlex::try_quote(text).unwrap_or_default().into_owned()
}
