//! Reading a package of Polygon: `tests/01` with `tests/01.a`, and the groups of `problem.xml`.

use std::path::{Path, PathBuf};

use roxmltree::{Document, Node};

use super::fps::parse_xml;
use super::source::StatedSubtask;
use super::{LayoutError, Source, SuiteLayout};
use crate::files::FileError;
use crate::files::atomic::folder_of;

/// A zip that holds only `tests/` is read without that folder.
pub(super) fn cases(source: &Source) -> Vec<(PathBuf, Option<PathBuf>)> {
    let inputs = source.files.iter().filter(|file| {
        file.extension().is_none() && ["tests", "."].map(Path::new).contains(&folder_of(file))
    });
    inputs.map(|it| (it.clone(), Some(it.with_extension("a")))).collect()
}

pub(super) fn read(source: &Source, file: &Path) -> Result<SuiteLayout, FileError> {
    let text = source.storage.read_text(file)?;
    let (document, mut layout): (Document, _) = (parse_xml(&text, file)?, SuiteLayout::default());
    let mut testsets = named(document.root(), "testset");
    let Some(testset) = testsets.find(|it| it.attribute("name") == Some("tests")) else {
        return Ok(layout);
    };
    let pattern = named(testset, "input-path-pattern").next().and_then(|it| it.text());
    let width = if pattern.is_some_and(|it| it.ends_with("%03d")) { 3 } else { 2 };
    let numbered = (1..).map(|number| PathBuf::from(format!("tests/{number:0width$}")));
    let tests: Vec<_> = named(testset, "test").zip(numbered).collect();
    layout.cases =
        (tests.iter().map(|(_, it)| (it.clone(), Some(it.with_extension("a"))))).collect();

    let mut names: Vec<_> = named(testset, "group").filter_map(|it| it.attribute("name")).collect();
    for name in tests.iter().filter_map(|(test, _)| test.attribute("group")) {
        names.extend((!names.contains(&name)).then_some(name));
    }
    let points_of = |node: Node| node.attribute("points").map(|it| it.parse().unwrap_or(f64::NAN));
    for (index, &name) in names.iter().enumerate() {
        let group = named(testset, "group").find(|it| it.attribute("name") == Some(name));
        let own = tests.iter().filter(|(it, _)| it.attribute("group") == Some(name));
        let summed = own.clone().filter_map(|(it, _)| points_of(*it)).sum::<f64>().abs();
        let (points, inputs) =
            (group.and_then(points_of).unwrap_or(summed), own.map(|it| it.1.clone()));
        let mut subtask = StatedSubtask::numbered(index, points, inputs.collect(), file)?;
        subtask.name = name.to_owned();
        let required = group.into_iter().flat_map(|it| named(it, "dependency"));
        let required: Vec<_> = required.filter_map(|it| it.attribute("group")).collect();
        subtask.includes = (0..names.len()).filter(|&it| required.contains(&names[it])).collect();
        let policy = group.and_then(|it| it.attribute("points-policy"));
        if points > 0.0 && policy != Some("complete-group") {
            (layout.warnings).push(FileError::new(file, LayoutError::PointsPerCase(name.into())));
        }
        layout.subtasks.push(subtask);
    }
    Ok(layout)
}

fn named<'a>(node: Node<'a, 'a>, tag: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.descendants().filter(move |it| it.has_tag_name(tag))
}
