//! Finding sources that are not graded as their author intended because of their file names: a
//! second version of a module that no program imports, and code with the wrong extension.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::contents::{Contents, HandInProblem, Unread, UnreadKind};
use crate::files::encoding::{lower_extension, name_text};
use crate::judge::{Assembler, Solver, SolverKind, extension_for};

/// The languages that can be told apart by a source's text, each as a list of extensions. C and C++
/// count as one, since their code looks alike.
const LANGUAGE_FAMILIES: [&[&str]; 4] = [&["c", "cpp"], &["java"], &["py"], &["js"]];

/// Strips a version suffix such as `_v2`, `_final` or ` (1)` from a file stem.
pub fn without_version(stem: &str) -> Cow<'_, str> {
    static VERSION_SUFFIX: LazyLock<Regex> = LazyLock::new(|| {
        // The Korean words mean "final", "final version", "revised" and "revised version".
        let words = r"v\d+|ver\d+|final|fix|fixed|new|최종|최종본|수정|수정본";
        Regex::new(&format!(r"(?i)(?:[-_ ]+(?:{words})| ?\(\d\))+$")).expect("the pattern is valid")
    });
    VERSION_SUFFIX.replace(stem, "")
}

/// Finds unused versions of the modules that a program uses, such as `game (1).py` when the program
/// imports `game.py`. They are reported because the unused version may be the one in which the
/// student fixed a bug.
pub(super) fn unused_versions<'a>(
    contents: &Contents,
    assembler: &Assembler,
    solvers: impl Iterator<Item = &'a Solver>,
) -> Vec<Unread> {
    // For each module name, collect the distinct texts that the programs use.
    let mut used_versions: BTreeMap<String, BTreeSet<&[u8]>> = BTreeMap::new();
    for solver in solvers {
        if let SolverKind::Project(project) = &solver.kind {
            for helper in &project.helpers {
                used_versions
                    .entry(module_name(helper.original.as_ref()))
                    .or_default()
                    .insert(&helper.text);
            }
        }
    }

    // For each module name, collect the distinct texts that were submitted, each with the index of
    // its source. Whole programs are left out, since each is graded on its own.
    let mut submitted_versions: BTreeMap<String, BTreeMap<&[u8], usize>> = BTreeMap::new();
    for (index, source) in contents.sources.iter().enumerate() {
        let is_whole_program =
            assembler.is_entry_point(index) && extension_for(&source.text).is_some();
        if !is_whole_program && !source.path.ends_with("__init__.py") {
            submitted_versions
                .entry(module_name(&source.path))
                .or_default()
                .insert(source.text.as_bytes(), index);
        }
    }

    let mut unread = Vec::new();
    for (name, versions) in submitted_versions {
        // baem may rewrite a module's text for the build, so a version that is in use need not
        // equal any submitted text. A module is therefore reported only if more versions were
        // submitted than are used.
        let Some(used) = used_versions.get(&name).filter(|used| used.len() < versions.len()) else {
            continue;
        };
        for (_, &index) in versions.iter().filter(|(text, _)| !used.contains(*text)) {
            unread.push(Unread {
                path: contents.source_names[index].as_str().into(),
                kind: UnreadKind::Code,
                cause: HandInProblem::UnusedVersion(name.clone()).into(),
            });
        }
    }
    unread
}

/// Returns the file name without a version suffix or a trailing number. For example, both
/// `game_v2.py` and `game-1.py` give `game.py`.
fn module_name(path: &Path) -> String {
    let stem = name_text(&path.with_extension(""));
    let stem = without_version(&stem);
    let stem = stem.trim_end_matches(|character: char| {
        character.is_ascii_digit() || "-_ ".contains(character)
    });
    format!("{stem}.{}", lower_extension(path))
}

/// Finds sources whose text is in a different language than their extension says, such as C code or
/// Markdown in a `.py` file.
///
/// They are reported as `UnreadKind::Document`, which means that the teacher is asked to check them
/// only if none of the student's programs passes a case.
pub(super) fn sources_with_wrong_content(contents: &Contents) -> Vec<Unread> {
    let family =
        |extension: &str| LANGUAGE_FAMILIES.iter().position(|family| family.contains(&extension));
    let mut unread = Vec::new();
    for (source, name) in contents.sources.iter().zip(&contents.source_names) {
        let by_name = family(&lower_extension(&source.path));
        let by_text = extension_for(&source.text).and_then(family);
        let is_fence = |line: &str| ["```", "~~~"].iter().any(|fence| line.starts_with(fence));
        let cause = if source.text.lines().map(str::trim_start).any(is_fence) {
            HandInProblem::MarkdownFences
        } else if by_name.zip(by_text).is_some_and(|(by_name, by_text)| by_name != by_text) {
            HandInProblem::WrongExtension
        } else {
            continue;
        };
        unread.push(Unread { path: name.into(), kind: UnreadKind::Document, cause: cause.into() });
    }
    unread
}
