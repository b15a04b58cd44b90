//! Placing solvers in a Kattis package, in the form that its tools need.

use std::collections::BTreeMap;

use crate::judge::as_java_main;
use crate::package::contents::{Files, Format, file};
use crate::package::names;
use crate::package::solvers::PackedSolver;
use crate::text::messages;

messages! {
    pub enum SolverChange {
        /// The Java class was renamed to `Main` and moved out of its package.
        MainClass,
        /// A `python3` shebang was added.
        Shebang,
    }
}

/// Returns the solver's source as changed for `format`, and the kind of change. Returns `None` if
/// no change is needed.
pub fn adapted(solver: &PackedSolver, format: Format) -> Option<(String, SolverChange)> {
    let first_line = solver.source.lines().next().unwrap_or_default();
    let has_shebang = first_line.starts_with("#!") && first_line.contains("python3");
    match solver.language.as_str() {
        "java" => Some((as_java_main(&solver.source)?, SolverChange::MainClass)),
        // Without a `python3` shebang, the legacy format assumes Python 2.
        "python" if format == Format::Kattis && !has_shebang => {
            Some((format!("#!/usr/bin/env python3\n{}", solver.source), SolverChange::Shebang))
        }
        _ => None,
    }
}

/// Returns the files under `submissions/`.
pub fn files(solvers: &[PackedSolver], format: Format) -> Files {
    // Only solvers with the same folder and extension can get the same file name.
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for solver in solvers {
        groups.entry((folder_of(solver, format), &solver.extension)).or_default().push(solver);
    }

    let mut files = Files::new();
    for ((folder, extension), solvers) in groups {
        let stems = names::for_files(solvers.iter().map(|solver| solver.stem.as_str()));
        for (solver, stem) in solvers.into_iter().zip(stems) {
            let is_java = solver.language == "java";
            let name =
                if is_java { format!("{stem}/Main.java") } else { format!("{stem}.{extension}") };
            let source = match adapted(solver, format) {
                Some((source, _)) => source,
                None => solver.source.clone(),
            };
            files.push(file(format!("submissions/{folder}/{name}"), source));
        }
    }
    files
}

fn folder_of(solver: &PackedSolver, format: Format) -> &'static str {
    match solver.folder() {
        "partially_accepted" if format == Format::Kattis2025 => "rejected",
        // Kattis has no memory-limit verdict, and reports a run-time error instead.
        "memory_limit_exceeded" => "run_time_error",
        folder => folder,
    }
}
