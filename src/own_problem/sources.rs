//! Finding the files that a problem's program consists of, and building it from them.

use std::path::Path;

use crate::files::encoding::{decode, path_text, with_lf};
use crate::files::{AtPath, FileError};
use crate::judge::{
    Assembler, BuiltChecker, Ownership, ProblemProgram, ProgramBuilder, Solver, SolverKind,
    SourceText,
};
use crate::submissions::Selection;
use crate::suite::StatedChecker;
use crate::text::messages;

messages! {
    enum SourcesError {
        /// The files contain either no program in a known language, or more than one.
        NotOneProgram,
    }
}

/// Builds the program whose source or executable is at `path`. The headers and modules that it uses
/// are looked for around it, as they are for a solver.
pub fn program_at(builder: &ProgramBuilder, path: &Path) -> Result<ProblemProgram, FileError> {
    let selection = Selection {
        paths: &[path.to_owned()],
        commands: &[],
        include: &[],
        exclude: &[],
        languages: builder.languages(),
    };
    let mut found = selection.find();
    if let Some(error) = found.errors.pop() {
        return Err(error);
    }
    let [program] = &found.submissions[..] else {
        return Err(FileError::new(path, SourcesError::NotOneProgram));
    };
    builder.build(&program.solver, &program.other_assemblies).at(path)
}

/// Builds the checker of a package, whose files may be in a zip.
pub fn checker_of_package(
    builder: &ProgramBuilder,
    stated: &StatedChecker,
) -> Result<BuiltChecker, FileError> {
    let languages = builder.languages();
    let mut sources = Vec::new();
    for file in &stated.files {
        if languages.name_for(file).is_some() || Assembler::is_header(file) {
            let text = with_lf(&decode(&stated.storage.read(file)?));
            sources.push(SourceText { path: file.clone(), text, saved: None });
        }
    }

    let assembler = Assembler::among(&sources, languages, Ownership::One);
    let runnable: Vec<_> = (0..sources.len()).filter(|&index| assembler.may_run(index)).collect();
    let main = match assembler.without_helpers(&runnable)[..] {
        [only] => Some(&sources[only]),
        // Kattis starts a Python program of several files at the one with this name.
        _ => sources.iter().find(|source| source.path.ends_with("__main__.py")),
    };
    let main = main.ok_or(SourcesError::NotOneProgram).at(&stated.path)?;

    // An assembly is one set of files that the program may consist of.
    let assemblies = assembler.assemblies(main).into_iter();
    let assemblies: Vec<_> = assemblies
        .map(|project| Solver { name: path_text(&main.path), kind: SolverKind::Project(project) })
        .collect();
    let program = builder.build(&assemblies[0], &assemblies[1..]).at(&main.path)?;
    Ok(BuiltChecker::new(program, Some(stated.protocol), stated.flags.clone()))
}
