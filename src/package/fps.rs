//! The format FPS, which HUSTOJ, QDUOJ and Hydro import: one XML file that holds a whole problem.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use roxmltree::Node;

use super::contents::{Content, Files, Package, file};
use super::notes::{limits_note, noted_limits};
use super::settings::{JudgeFeature, PackageError, parse_xml};
use super::solvers::PackedSolver;
use super::statement::html;
use crate::files::storage::Storage;
use crate::files::{FileError, LineError};
use crate::judge::{OutputComparison, parse_duration};
use crate::suite::{CaseStore, Judging, StatedCase, SuiteLayout, SuiteSource};
use crate::text::{escape_xml, quoted};

/// The languages that a `solution` may have.
const LANGUAGES: [&str; 6] = ["C", "C++", "Java", "Python", "Go", "JavaScript"];

/// Reads the cases into memory, as `1.in`, `1.out` and so on.
pub fn read(source: &SuiteSource, file: &Path) -> Result<SuiteLayout, FileError> {
    let text = source.storage.read_text(file)?;
    let document = parse_xml(&text, file)?;
    let elements_with_tag = |tag| document.descendants().filter(move |node| node.has_tag_name(tag));
    if !document.root_element().has_tag_name("fps") {
        return Err(FileError::new(file, PackageError::NotFps));
    }
    if elements_with_tag("item").count() > 1 {
        return Err(FileError::new(file, PackageError::SeveralProblems));
    }

    let mut files = BTreeMap::new();
    for (tag, extension) in [("test_input", "in"), ("test_output", "out")] {
        for (number, node) in (1..).zip(elements_with_tag(tag)) {
            let content = node.text().unwrap_or_default().into();
            files.insert(file.join(format!("{number}.{extension}")), content);
        }
    }
    let numbers = 1..=elements_with_tag("test_input").count();
    let cases =
        numbers.map(|number| StatedCase { input: format!("{number}.in").into(), answer: None });
    let mut layout = SuiteLayout {
        cases: cases.collect(),
        store: Some(CaseStore { root: file.to_owned(), storage: Storage::Memory(Arc::new(files)) }),
        limits: noted_limits(&text, file)?,
        ..SuiteLayout::default()
    };

    layout.judging.comparison = OutputComparison::Lines;
    layout.judging.output = Some(Judging::AMPLE_OUTPUT);
    for element in
        elements_with_tag("item").flat_map(|item| item.children()).filter(Node::is_element)
    {
        if let Err(cause) = apply_element(element, &mut layout.judging) {
            let line = document.text_pos_at(element.range().start).row as usize;
            layout.refusal = Some(LineError::new(line, cause).in_file(file));
            break;
        }
    }
    Ok(layout)
}

/// Updates `judging` from one element of the problem. Fails if the element is unsupported.
fn apply_element(element: Node, judging: &mut Judging) -> Result<(), PackageError> {
    let tag = element.tag_name().name();
    let text = element.text().unwrap_or_default().trim();
    let quantity =
        |default_unit| format!("{text}{}", element.attribute("unit").unwrap_or(default_unit));
    let malformed = |_| PackageError::BadValue { key: tag.to_owned(), value: quoted(text) };
    let refuse = |feature| Err(PackageError::Unsupported { key: tag.to_owned(), feature });

    match tag {
        "time_limit" => judging.time = Some(parse_duration(&quantity("s")).map_err(malformed)?),
        "memory_limit" => judging.memory = Some(quantity("mb").parse().map_err(malformed)?),
        "test_input" | "test_output" | "sample_input" | "sample_output" => {}
        "title" | "description" | "input" | "output" | "hint" | "source" | "img" | "url" => {}
        "solution" | "template" => {}
        // Ignore empty elements, which HUSTOJ writes for unused features.
        _ if text.is_empty() && !element.children().any(|child| child.is_element()) => {}
        "spj" | "tpj" => return refuse(JudgeFeature::Checker),
        "interactor" => return refuse(JudgeFeature::Interaction),
        "prepend" | "append" => return refuse(JudgeFeature::ExtraCode),
        "remote_oj" | "remote_id" => return refuse(JudgeFeature::OtherTask),
        _ => return Err(PackageError::UnknownKey(quoted(tag))),
    }
    Ok(())
}

/// Returns FPS's name for the solver's language. Returns `None` if FPS cannot hold the solver,
/// because it lacks the language or the solver is not a correct one.
pub fn language_of(solver: &PackedSolver) -> Option<&'static str> {
    let language = LANGUAGES.into_iter().find(|name| name.eq_ignore_ascii_case(&solver.language));
    language.filter(|_| solver.is_right())
}

/// Returns the XML file in pieces. Every piece has the file name `name`, so the pieces are written
/// one after another into the same file.
pub fn files(package: &Package, name: &str) -> Files {
    let mut files = vec![file(name, xml_before_cases(package))];
    for index in 0..package.suite.cases.len() {
        for (tag, content) in
            [("test_input", Content::Input(index)), ("test_output", Content::Answer(index))]
        {
            files.push(file(name, format!("<{tag}>")));
            files.push((name.to_owned(), Content::InXml(Box::new(content))));
            files.push(file(name, format!("</{tag}>\n")));
        }
    }

    let mut end = element("hint", "") + &element("source", &package.problem.short_source);
    for solver in package.solvers.iter().flatten() {
        if let Some(language) = language_of(solver) {
            let source = escape_xml(&solver.source);
            end += &format!("<solution language=\"{language}\">{source}</solution>\n");
        }
    }
    files.push(file(name, end + "</item>\n</fps>\n"));
    files
}

/// Returns all of the file that comes before the cases.
fn xml_before_cases(package: &Package) -> String {
    let statement = &package.problem.statement;
    let parts = statement.parts();
    let time = package.time();

    let mut text = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    text += &format!("<!--\n{}-->\n", limits_note(package.suite.limits));
    // QDUOJ takes only the versions 1.1 and 1.2.
    text += "<fps version=\"1.2\">\n<item>\n";
    text += &element("title", &statement.title);
    text += &if time.subsec_millis() == 0 {
        format!("<time_limit unit=\"s\">{}</time_limit>\n", time.as_secs())
    } else {
        format!("<time_limit unit=\"ms\">{}</time_limit>\n", time.as_millis())
    };
    text += &format!("<memory_limit unit=\"mb\">{}</memory_limit>\n", package.memory_mib());
    text += &element("description", &html(parts.story));
    text += &element("input", &html(parts.input));
    text += &element("output", &html(parts.output));
    for sample in &package.problem.samples {
        text += &element("sample_input", &sample.input);
        text += &element("sample_output", &sample.answer);
    }
    text
}

fn element(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{tag}>\n", escape_xml(text))
}
