//! A report as text: a table of the solvers, the first failure of each, and a tally.

use std::collections::BTreeMap;
use std::path::Path;

use console::{Alignment, Style, style};

use super::Report;
use super::columns::line_up;
use super::tables::kept_input;
use crate::files::printable::{counted, escape_controls};
use crate::files::text::path_text;
use crate::grade::Graded;
use crate::judge::Verdict;

const COLUMNS: [(&str, Alignment); 7] = [
    ("solver", Alignment::Left),
    ("language", Alignment::Left),
    ("verdict", Alignment::Left),
    ("passed", Alignment::Right),
    ("max cpu", Alignment::Right),
    ("max memory", Alignment::Right),
    ("", Alignment::Left),
];

/// `folder` is where the report's files are.
pub fn render(report: &Report, folder: &Path) -> String {
    let failures = report
        .solvers
        .iter()
        .filter_map(|solver| failure(report, solver, folder));
    let mut blocks = vec![line_up(COLUMNS, report.solvers.iter().map(cells).collect())];
    blocks.extend(failures);
    blocks.push(tally(report, folder));
    blocks.join("\n")
}

fn cells(solver: &Graded) -> [String; COLUMNS.len()] {
    let expectation = match solver.expected {
        Verdict::Accepted => String::new(),
        _ if !solver.was_judged() => String::new(),
        expected if solver.is_finding() => format!("expected {expected}"),
        _ => "as expected".to_owned(),
    };
    let cpu = solver
        .max_cpu()
        .map(|cpu| format!("{} ms", cpu.as_millis()));
    let memory = solver
        .max_memory()
        .map(|memory| format!("{:.1} MiB", memory.as_kib() as f64 / 1024.0));
    [
        escape_controls(&solver.name),
        escape_controls(&solver.language),
        coloured_verdict(solver),
        format!("{}/{}", solver.passed(), solver.runs.len()),
        cpu.unwrap_or_default(),
        memory.unwrap_or_default(),
        expectation,
    ]
}

fn coloured_verdict(solver: &Graded) -> String {
    let colour = match solver.verdict() {
        _ if solver.is_finding() => Style::new().red().bold(),
        Verdict::Accepted => Style::new().green(),
        Verdict::Skipped => Style::new().yellow(),
        _ => Style::new().cyan(),
    };
    colour.apply_to(solver.verdict()).to_string()
}

fn failure(report: &Report, solver: &Graded, folder: &Path) -> Option<String> {
    let mut heading = format!(
        "{}: {}",
        style(escape_controls(&solver.name)).bold(),
        coloured_verdict(solver)
    );
    let mut details = Vec::new();
    if let Some((index, run)) = solver.first_failure() {
        let case = &report.suite.cases[index];
        let input = case
            .file
            .clone()
            .unwrap_or_else(|| kept_input(folder, &case.name));
        heading += &format!(" on case {}", escape_controls(&case.name));
        let actual = if run.actual.is_empty() {
            "(nothing)"
        } else {
            &run.actual
        };
        details.extend([
            ("input", path_text(&input)),
            ("expected", case.answer.clone()),
            ("actual", actual.to_owned()),
        ]);
    } else if solver.verdict() != Verdict::CompileError {
        return None;
    }
    details.extend(Some(("note", solver.note())).filter(|(_, note)| !note.is_empty()));
    let lines = details
        .iter()
        .map(|(label, value)| format!("  {label:<8}  {}\n", escape_controls(value)));
    Some(format!("{heading}\n{}", lines.collect::<String>()))
}

fn tally(report: &Report, folder: &Path) -> String {
    let solvers = report.solvers;
    let mut counts = BTreeMap::new();
    for solver in solvers {
        *counts.entry(solver.verdict()).or_insert(0) += 1;
    }
    let counts: Vec<_> = counts
        .iter()
        .map(|(verdict, count)| format!("{count} {verdict}"))
        .collect();
    let mut judged = solvers.iter().filter(|solver| solver.was_judged());
    let expectations = match solvers.iter().filter(|solver| solver.is_finding()).count() {
        _ if judged.all(|solver| solver.expected == Verdict::Accepted) => String::new(),
        0 if solvers.iter().all(Graded::was_judged) => " Every verdict is as expected.".to_owned(),
        0 => " Those that ran are as expected.".to_owned(),
        findings => format!(" Not as expected: {}.", counted(findings, "solver")),
    };
    let title = if report.is_partial() {
        "Partial report"
    } else {
        "Report"
    };
    format!(
        "{} on {}: {}.{expectations}\n{title}: {}\n",
        counted(solvers.len(), "solver"),
        counted(report.suite.cases.len(), "case"),
        counts.join(", "),
        escape_controls(&path_text(folder)),
    )
}
