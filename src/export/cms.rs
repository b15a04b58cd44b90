//! The files of a task for CMS's Italian loader.

use super::names;
use super::package::{Files, Package, file};
use super::pdf::pdf;
use super::statement::StatementText;
use crate::files::FileError;
use crate::suite::{limits_note, subtask_note};
use crate::text::Lang;

pub fn files(package: &Package) -> Result<Files, FileError> {
    let (suite, count) = (package.suite, package.suite.cases.len());
    let public: Vec<_> = package.samples()?.iter().map(usize::to_string).collect();
    let settings = [
        ("name", "snake".to_owned()),
        ("title", StatementText::Title.to_string()),
        ("time_limit", package.time().as_secs_f64().to_string()),
        ("memory_limit", package.memory_mib().to_string()),
        ("n_input", count.to_string()),
        // The default is to read and write files.
        ("infile", "''".into()),
        ("outfile", "''".into()),
        ("public_testcases", format!("'{}'", public.join(","))),
        ("primary_language", Lang::chosen().code().into()),
        ("token_mode", "disabled".into()),
        ("score_precision", "2".into()),
    ];
    let mut text = limits_note(suite.limits);
    text.extend(settings.map(|(key, value)| format!("{key}: {value}\n")));
    if !suite.subtasks.is_empty() {
        text += "score_mode: max_subtask\nscore_type: GroupMin\nscore_type_parameters:\n";
    }
    // Unlike `gen/GEN`, patterns let subtasks share cases, and have any sum of points.
    for (index, (terms, cases)) in suite.subtasks.with_counted_cases().into_iter().enumerate() {
        let numbers: Vec<_> = cases.iter().map(|case| format!("{case:03}")).collect();
        let (note, pattern) = (subtask_note(index, terms), numbers.join("|"));
        text += &format!("{note}- [{}, '^({pattern})$']\n", terms.points);
    }
    let statement = pdf(&package.statement().blocks(&package.sample_texts()?));
    let mut files = vec![file("task.yaml", text), file("statement/statement.pdf", statement)];
    for case in 0..count {
        let [input, output] = ["input", "output"].map(|it| format!("{it}/{it}{case}.txt"));
        files.extend(package.case(case, input, output));
    }
    // The loader would take `sol/grader.cpp` for a part of every submission, so each has a folder.
    let solvers = package.solvers.as_deref().unwrap_or_default();
    let stems = names::for_files(solvers.iter().map(|it| it.stem.as_str()));
    files.extend(solvers.iter().zip(stems).map(|(solver, stem)| {
        let name = format!("sol/{}/{stem}.{}", solver.folder(), solver.extension);
        file(name, solver.source.clone())
    }));
    Ok(files)
}
