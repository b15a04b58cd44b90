//! Finding the files that an owner's programs may need, but that baem cannot give them in the way
//! that the owner's own build does.
//!
//! They are reported as `UnreadKind::Document`, so the teacher is asked to check them only if none
//! of the owner's programs passes a case. An *assembly* is one guess at the files of a program.

use std::collections::HashSet;
use std::path::Path;

use super::Submission;
use super::contents::{Contents, HandInProblem, Unread, UnreadKind};
use super::generated::is_project_source;
use crate::files::encoding::name_text;
use crate::files::walk::has_extension;
use crate::judge::{Assembler, Project, SolverKind};

/// Only this many JSON files are looked for in the sources, since each search reads them all.
const MAX_JSON_FILES: usize = 100;

/// Returns the sources that no assembly of the `programs` has, the C sources that were compiled as
/// C++, and the JSON files that a source names.
pub(super) fn files_left_out(
    contents: &Contents,
    assembler: &Assembler,
    programs: &[&Submission],
) -> Vec<Unread> {
    let projects = Vec::from_iter(programs.iter().flat_map(|program| projects_of(program)));
    let mut helpers = HashSet::new();
    let mut compiled_as_cpp = HashSet::new();
    for project in projects {
        for helper in &project.helpers {
            helpers.insert(&helper.original);
            if helper.is_built && project.language == "c++" {
                compiled_as_cpp.insert(&helper.original);
            }
        }
    }

    let mut left_out = Vec::new();
    let mut report = |name: &str, cause: HandInProblem| {
        left_out.push(Unread {
            path: name.into(),
            kind: UnreadKind::Document,
            cause: cause.into(),
        });
    };
    for (index, (source, name)) in contents.sources.iter().zip(&contents.source_names).enumerate() {
        let file_name = name_text(&source.path);
        let can_only_be_a_helper = !assembler.may_run(index)
            && !assembler.needs_build_tool(index)
            && !Assembler::is_header(&source.path)
            && !is_project_source(&source.path)
            && !programs.iter().any(|program| program.name == *name);
        if has_extension(&source.path, "c") && compiled_as_cpp.contains(&file_name) {
            report(name, HandInProblem::NeedsBuildTool);
        } else if can_only_be_a_helper && !helpers.contains(&file_name) {
            report(name, HandInProblem::InNoProgram);
        }
    }

    let is_named_in_a_source =
        |name: &str| contents.sources.iter().any(|source| source.text.contains(name));
    let json_files = contents.others.iter().filter(|name| has_extension(Path::new(name), "json"));
    for name in json_files.take(MAX_JSON_FILES).filter(|name| is_named_in_a_source(name)) {
        report(name, HandInProblem::DataFile);
    }
    left_out
}

fn projects_of(program: &Submission) -> impl Iterator<Item = &Project> {
    let assemblies = std::iter::once(&program.solver).chain(&program.other_assemblies);
    assemblies.filter_map(|solver| match &solver.kind {
        SolverKind::Project(project) => Some(project),
        _ => None,
    })
}
