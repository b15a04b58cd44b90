//! The one XML file of the format FPS, which HUSTOJ, QDUOJ and Hydro import.

use super::markup::html;
use super::package::{Content, Files, Package, file};
use super::solvers::PackedSolver;
use super::statement::StatementText;
use crate::files::FileError;
use crate::suite::limits_note;
use crate::text::escape_xml;

/// None unless the format has a place for the solver. It holds only right ones.
pub fn language_of(solver: &PackedSolver) -> Option<&'static str> {
    let known = ["C", "C++", "Java", "Python", "Go", "JavaScript"].into_iter();
    known.filter(|_| solver.is_right()).find(|it| it.eq_ignore_ascii_case(&solver.language))
}

pub fn files(package: &Package, name: &str) -> Result<Files, FileError> {
    let element = |tag: &str, text: &str| format!("<{tag}>{}</{tag}>\n", escape_xml(text));
    let (statement, time) = (package.statement(), package.time());
    let (unit, time) = match time.subsec_millis() {
        0 => ("s", time.as_secs().into()),
        _ => ("ms", time.as_millis()),
    };
    // QDUOJ takes only the versions 1.1 and 1.2.
    let mut start = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!--\n{}-->\n<fps version=\"1.2\">\n<item>\n",
        limits_note(package.suite.limits)
    );
    start += &element("title", &StatementText::Title.to_string());
    start += &format!("<time_limit unit=\"{unit}\">{time}</time_limit>\n");
    start += &format!("<memory_limit unit=\"mb\">{}</memory_limit>\n", package.memory_mib());
    start += &element("description", &html(&statement.story));
    start +=
        &(element("input", &html(&statement.input)) + &element("output", &html(&statement.output)));
    for [input, answer] in package.sample_texts()? {
        start += &(element("sample_input", &input) + &element("sample_output", &answer));
    }
    let mut files = vec![file(name, start)];
    for (index, case) in package.suite.cases.iter().enumerate() {
        let output = element("test_output", &format!("{}\n", case.answer));
        files.push(file(name, "<test_input>"));
        files.push((name.to_owned(), Content::Input(index)));
        files.push(file(name, format!("</test_input>\n{output}")));
    }
    let mut end = element("hint", "") + &element("source", "BOJ 3190");
    end.extend(package.solvers.iter().flatten().filter_map(|solver| {
        let (language, source) = (language_of(solver)?, escape_xml(&solver.source));
        Some(format!("<solution language=\"{language}\">{source}</solution>\n"))
    }));
    files.push(file(name, end + "</item>\n</fps>\n"));
    Ok(files)
}
