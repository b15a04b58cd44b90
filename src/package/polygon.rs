//! Reading a package of Polygon: `tests/01` with `tests/01.a`, and a `problem.xml`.

use std::ops::Range;
use std::path::{Path, PathBuf};

use roxmltree::Node;

use super::scoring::Scoring;
use super::settings::{JudgeFeature, PackageError, parse_xml};
use crate::files::atomic::folder_of;
use crate::files::{FileError, LineError};
use crate::judge::{OutputComparison, parse_duration};
use crate::suite::{Judging, StatedCase, SuiteLayout, SuiteSource};
use crate::text::quoted;

/// The elements that a test set may have.
const TESTSET_ELEMENTS: [&str; 8] = [
    "time-limit",
    "memory-limit",
    "test-count",
    "input-path-pattern",
    "output-path-pattern",
    "answer-path-pattern",
    "tests",
    "groups",
];

/// Finds the cases without reading the settings. The cases may be in `tests/` or at the top level,
/// because a zip's only top folder is stripped when the zip is read.
pub fn cases_by_name(source: &SuiteSource) -> Vec<StatedCase> {
    let inputs = source.files.iter().filter(|file| {
        file.extension().is_none() && ["tests", "."].map(Path::new).contains(&folder_of(file))
    });
    inputs
        .map(|input| StatedCase { input: input.clone(), answer: Some(input.with_extension("a")) })
        .collect()
}

/// Reads a package whose `problem.xml` is `file`.
pub fn read(source: &SuiteSource, file: &Path) -> Result<SuiteLayout, FileError> {
    let text = source.storage.read_text(file)?;
    let document = parse_xml(&text, file)?;
    let root = document.root();
    let reader = PolygonReader { file };

    let section = descendants_with_tag(root, "judging").next().unwrap_or(root);
    reader.refuse_other_kinds_of_task(root, section)?;
    let testset =
        descendants_with_tag(section, "testset").find(|set| set.attribute("name") == Some("tests"));
    let testset =
        testset.ok_or_else(|| FileError::new(file, PackageError::MissingKey("testset")))?;
    for element in testset.children().filter(Node::is_element) {
        let tag = element.tag_name().name();
        if !TESTSET_ELEMENTS.contains(&tag) {
            return Err(reader.error_at(element, PackageError::UnknownKey(quoted(tag))));
        }
    }

    let judging = Judging {
        time: reader
            .value(testset, "time-limit", |text| parse_duration(&format!("{text}ms")).ok())?,
        memory: reader.value(testset, "memory-limit", |text| format!("{text}B").parse().ok())?,
        output: Some(Judging::AMPLE_OUTPUT),
        has_no_language_allowance: true,
        ..Judging::default()
    };
    let mut layout = SuiteLayout { judging, ..SuiteLayout::default() };
    reader.read_checker(source, root, &mut layout)?;
    for number in 1..=descendants_with_tag(testset, "test").count() {
        let input =
            reader.value(testset, "input-path-pattern", |text| expand_pattern(text, number))?;
        let input = input.unwrap_or_else(|| format!("tests/{number:02}").into());
        let answer =
            reader.value(testset, "answer-path-pattern", |text| expand_pattern(text, number))?;
        let answer = answer.unwrap_or_else(|| input.with_extension("a"));
        layout.cases.push(StatedCase { input, answer: Some(answer) });
    }
    if layout.cases.is_empty() {
        return Err(FileError::new(file, PackageError::NoCaseMatches));
    }

    // Create subtasks only if some test has points. An ICPC-style problem has none.
    let scoring = reader.score(testset, &layout.cases)?;
    if scoring.parts.iter().any(|part| part.points != 0.0) {
        layout.subtasks = scoring.into_subtasks_unless_uniform()?;
    }
    Ok(layout)
}

struct PolygonReader<'a> {
    file: &'a Path,
}

impl PolygonReader<'_> {
    fn refuse_other_kinds_of_task(&self, root: Node, judging: Node) -> Result<(), FileError> {
        for key in ["input-file", "output-file"] {
            if !matches!(judging.attribute(key), None | Some("" | "stdin" | "stdout")) {
                return Err(self.unsupported(judging, key, JudgeFeature::FileIo));
            }
        }
        if judging.attribute("run-count").is_some_and(|count| count != "1") {
            return Err(self.unsupported(judging, "run-count", JudgeFeature::Interaction));
        }
        for (tag, feature) in
            [("interactor", JudgeFeature::Interaction), ("scorer", JudgeFeature::Scoring)]
        {
            if let Some(element) = descendants_with_tag(root, tag).next() {
                return Err(self.unsupported(element, tag, feature));
            }
        }
        // An asset named `solution` marks a grader, which is code that is compiled together with
        // each solution. baem does not support that.
        match descendants_with_tag(root, "asset")
            .find(|asset| asset.attribute("name") == Some("solution"))
        {
            Some(asset) => Err(self.unsupported(asset, "asset", JudgeFeature::ExtraCode)),
            None => Ok(()),
        }
    }

    /// Puts the package's checker into `layout`. Some of testlib's own checkers only compare words
    /// or whole numbers, so baem uses a built-in comparison for them, which needs no compiler.
    fn read_checker(
        &self,
        source: &SuiteSource,
        root: Node,
        layout: &mut SuiteLayout,
    ) -> Result<(), FileError> {
        let Some(checker) = descendants_with_tag(root, "checker").next() else {
            return Ok(());
        };
        let standard = checker.attribute("name").and_then(|name| name.strip_prefix("std::"));
        match standard.unwrap_or_default() {
            "wcmp.cpp" | "ncmp.cpp" | "icmp.cpp" | "hcmp.cpp" => {}
            "lcmp.cpp" => layout.judging.comparison = OutputComparison::WordsByLineWithGaps,
            _ => {
                let file = descendants_with_tag(checker, "source").next();
                let file = file.and_then(|element| element.attribute("path")).map(Path::new);
                layout.checker = file
                    .filter(|_| checker.attribute("type").is_none_or(|kind| kind == "testlib"))
                    .and_then(|file| source.testlib_checker(file, &[Path::new("files")]));
                if layout.checker.is_none() {
                    return Err(self.unsupported(checker, "checker", JudgeFeature::Checker));
                }
            }
        }
        Ok(())
    }

    /// Reads the points. Each test is scored individually, unless its group must be passed as a
    /// whole.
    fn score(&self, testset: Node, cases: &[StatedCase]) -> Result<Scoring, FileError> {
        let tests: Vec<_> = descendants_with_tag(testset, "test").collect();
        let mut names = Vec::new();
        for name in tests.iter().map(|test| test.attribute("group")) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        let group_named = |name| {
            descendants_with_tag(testset, "group").find(|group| group.attribute("name") == name)
        };

        let mut scoring = Scoring::new(self.file);
        let mut parts: Vec<Range<usize>> = Vec::new();
        for &name in &names {
            let first = scoring.parts.len();
            let members = (0..tests.len()).filter(|&test| tests[test].attribute("group") == name);
            let group = group_named(name);
            match (group, group.and_then(|group| group.attribute("points-policy"))) {
                (Some(group), Some("complete-group")) => {
                    let mut sum = 0.0;
                    for test in members.clone() {
                        sum += self.points(tests[test])?.unwrap_or(0.0);
                    }
                    let inputs = members.map(|test| cases[test].input.clone()).collect();
                    let points = self.points(group)?.unwrap_or(sum);
                    scoring.add(name.unwrap_or_default().to_owned(), points, inputs);
                }
                (Some(group), Some(policy)) if policy != "each-test" => {
                    return Err(self.unsupported(group, "points-policy", JudgeFeature::Scoring));
                }
                _ => {
                    for test in members {
                        let points = self.points(tests[test])?.unwrap_or(0.0);
                        scoring.add(
                            format!("#{}", test + 1),
                            points,
                            vec![cases[test].input.clone()],
                        );
                    }
                }
            }
            parts.push(first..scoring.parts.len());
        }

        for (&name, group_parts) in names.iter().zip(&parts) {
            for dependency in group_named(name)
                .into_iter()
                .flat_map(|group| descendants_with_tag(group, "dependency"))
            {
                let required = dependency.attribute("group");
                let index = names.iter().position(|&other| other == required);
                let index = index.ok_or_else(|| {
                    self.bad_value(dependency, "dependency", required.unwrap_or_default())
                })?;
                scoring.require_all(group_parts.clone(), parts[index].clone())?;
            }
        }
        Ok(scoring)
    }

    fn points(&self, element: Node) -> Result<Option<f64>, FileError> {
        let parse = |text: &str| text.parse().map_err(|_| self.bad_value(element, "points", text));
        element.attribute("points").map(parse).transpose()
    }

    /// Reads the text of a child of `parent` through `convert`, which returns None for invalid
    /// text.
    fn value<T>(
        &self,
        parent: Node,
        tag: &str,
        convert: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>, FileError> {
        let Some(element) = parent.children().find(|child| child.has_tag_name(tag)) else {
            return Ok(None);
        };
        let text = element.text().unwrap_or_default().trim();
        convert(text).map(Some).ok_or_else(|| self.bad_value(element, tag, text))
    }

    fn unsupported(&self, element: Node, key: &str, feature: JudgeFeature) -> FileError {
        self.error_at(element, PackageError::Unsupported { key: key.to_owned(), feature })
    }

    fn bad_value(&self, element: Node, key: &str, value: &str) -> FileError {
        self.error_at(element, PackageError::BadValue { key: key.to_owned(), value: quoted(value) })
    }

    fn error_at(&self, element: Node, cause: PackageError) -> FileError {
        let line = element.document().text_pos_at(element.range().start).row as usize;
        LineError::new(line, cause).in_file(self.file)
    }
}

/// Fills a number into a pattern such as `tests/%02d`.
fn expand_pattern(pattern: &str, number: usize) -> Option<PathBuf> {
    let (before, rest) = pattern.split_once('%')?;
    let (width, after) = rest.split_once('d')?;
    let width = if width.is_empty() { 0 } else { usize::from(width.parse::<u8>().ok()?) };
    Some(format!("{before}{number:0width$}{after}").into())
}

/// Returns the elements with this tag at any depth under `node`.
fn descendants_with_tag<'a, 'input>(
    node: Node<'a, 'input>,
    tag: &'static str,
) -> impl Iterator<Item = Node<'a, 'input>> {
    node.descendants().filter(move |descendant| descendant.has_tag_name(tag))
}
