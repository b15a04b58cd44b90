//! Writing each student's graded program into `sources/`, for tools that compare programs.
//!
//! JPlag reads a folder that has a subfolder for each submission, and Dolos reads the files in
//! them.

use std::path::{Path, PathBuf};

use super::report::ClassReport;
use crate::files::encoding::{name_text, path_text};
use crate::judge::{Project, SolverKind};
use crate::report::destination::Attachment;
use crate::report::names::{SOURCES, solver_file_stem};

/// Returns the source files of each student's program. They have the text that baem built, so they
/// are in UTF-8 whatever encoding the student used.
pub fn source_files(report: &ClassReport) -> Vec<Attachment> {
    let mut files = Vec::new();
    for (index, row) in report.rows().iter().enumerate() {
        let Some((program, result)) = row.grade.program.zip(row.solver) else { continue };
        let solver = report.result.class.programs[program].graded_assembly(result);
        let SolverKind::Project(project) = &solver.kind else { continue };

        // `solver_file_stem` treats its argument as a path, so it would cut the name at a dot or a
        // slash.
        let label = row.student.label().replace(['.', '/', '\\'], " ");
        let folder = Path::new(SOURCES).join(solver_file_stem(index, &label));
        let main_path = folder.join(main_file_name(&solver.name, project));
        files.push(Attachment { path: main_path, content: project.text.clone() });
        for helper in &project.helpers {
            files
                .push(Attachment { path: folder.join(&helper.copy), content: helper.text.clone() });
        }
    }
    files
}

/// Returns a name for the main file that has its language's extension, and that none of the
/// program's other files has. It is the student's own name for the file if that is short and plain.
fn main_file_name(program_name: &str, project: &Project) -> PathBuf {
    const MAX_STEM_BYTES: usize = 40;

    let own_name = name_text(program_name.as_ref());
    let own_stem = own_name.split('.').next().unwrap_or_default();
    let is_plain = (1..=MAX_STEM_BYTES).contains(&own_stem.len())
        && own_stem.chars().all(|character| character.is_alphanumeric() || character == '_');
    let stem = if is_plain { own_stem } else { "main" };

    let mut name = Path::new(stem).with_extension(&project.extension);
    while project.helpers.iter().any(|helper| helper.copy.eq_ignore_ascii_case(&path_text(&name))) {
        name = format!("_{}", path_text(&name)).into();
    }
    name
}
