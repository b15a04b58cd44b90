//! Placing solvers in a Kattis package, in the form that its tools need.

use crate::export::names;
use crate::export::package::{Files, Format, file};
use crate::export::solvers::PackedSolver;
use crate::judge::as_java_main;
use crate::text::messages;

messages! {
    pub enum SolverChange {
        MainClass,
        Shebang,
    }
}

/// None if the legacy format takes the source as it is.
pub fn adapted(solver: &PackedSolver) -> Option<(String, SolverChange)> {
    let first_line = solver.source.lines().next().unwrap_or_default();
    match solver.language.as_str() {
        "java" => Some((as_java_main(&solver.source)?, SolverChange::MainClass)),
        // Without it the legacy format means Python 2.
        "python" if !(first_line.starts_with("#!") && first_line.contains("python3")) => {
            Some((format!("#!/usr/bin/env python3\n{}", solver.source), SolverChange::Shebang))
        }
        _ => None,
    }
}

pub fn files(solvers: &[PackedSolver], format: Format) -> Files {
    let mut files = Files::new();
    let mut sorted: Vec<_> = solvers.iter().map(|it| (folder_of(it, format), it)).collect();
    sorted.sort_by_key(|(folder, it)| (*folder, &it.extension));
    for group in sorted.chunk_by(|a, b| (a.0, &a.1.extension) == (b.0, &b.1.extension)) {
        let stems = names::for_files(group.iter().map(|(_, it)| it.stem.as_str()));
        files.extend(group.iter().zip(stems).map(|((folder, solver), stem)| {
            let is_java = solver.language == "java";
            let changed = adapted(solver).filter(|_| is_java || format == Format::Kattis);
            let name = match is_java {
                true => format!("{stem}/Main.java"),
                false => format!("{stem}.{}", solver.extension),
            };
            let source = changed.map_or(solver.source.clone(), |(source, _)| source);
            file(format!("submissions/{folder}/{name}"), source)
        }));
    }
    files
}

fn folder_of(solver: &PackedSolver, format: Format) -> &'static str {
    match solver.folder() {
        "partially_accepted" if format == Format::Kattis2025 => "rejected",
        // Kattis has no verdict for memory.
        "memory_limit_exceeded" => "run_time_error",
        folder => folder,
    }
}
