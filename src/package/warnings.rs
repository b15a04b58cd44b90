//! Warnings for an export: data that the format cannot store, and anything that its judge would
//! refuse.

use std::path::Path;
use std::time::Duration;

use super::contents::{HYDRO_RUNS, HYDRO_TOTAL_TIME};
use super::kattis::{SolverChange, adapted};
use super::{Format, Package, fps, hydro};
use crate::files::encoding::path_text;
use crate::judge::ByteSize;
use crate::problem::Limits;
use crate::text::messages;

/// The most cases that an ordinary Hydro user can upload. Such a user must upload fewer than 100
/// files, and a package has two for each case plus `config.yaml`.
const HYDRO_CASES: usize = 49;
/// Below this memory limit, DOMjudge may fail to build or run Java.
const DOMJUDGE_MEMORY_MIB: u64 = 512;

messages! {
    pub enum ExportWarning {
        /// The package name has characters other than a-z and 0-9.
        KattisName(String),
        /// The format cannot store a time or memory limit.
        RunLimitsLost { format: &'static str },
        SubtasksLost { format: &'static str },
        /// The format cannot store the limits on the cases' values.
        CaseLimitsLost { format: &'static str, limits: Limits },
        SolversLost { format: &'static str, solvers: usize },
        StatementLost { format: &'static str },
        /// The memory limit is too low for DOMjudge to build or run Java.
        MemoryForJava(ByteSize),
        /// There are more cases than an ordinary Hydro user may upload.
        HydroCases { cases: usize, max: usize },
        /// There are more runs per solver than Hydro allows by default.
        HydroRuns { runs: usize, max: usize },
        /// The time limits add up to more than Hydro allows by default.
        HydroTime { sum: Duration, max: Duration },
        /// Hydro will not run the cases outside all subtasks.
        NotRunOnHydro { cases: usize },
        /// BAPCtools refuses packages with points.
        NoScoringInBapcTools,
        /// A solver's source was changed to meet Kattis's requirements.
        AdaptedSolver { name: String, change: SolverChange },
    }
}

/// Returns the warnings about exporting `package` to `out`.
pub fn warnings(package: &Package, out: &Path) -> Vec<ExportWarning> {
    let mut warnings = data_loss_warnings(package);
    match package.format {
        Format::Kattis | Format::Kattis2025 => warnings.extend(kattis_warnings(package, out)),
        Format::Hydro | Format::Fps => warnings.extend(hydro_warnings(package)),
        Format::Flat | Format::Oj | Format::Dmoj | Format::Cms | Format::Handout => {}
    }
    warnings
}

/// Warns about data that the format cannot store.
fn data_loss_warnings(package: &Package) -> Vec<ExportWarning> {
    let suite = package.suite;
    let format = package.format.name();
    let holds_only_cases = matches!(package.format, Format::Flat | Format::Oj);
    let mut warnings = Vec::new();

    let states_limits = package.time_limit.is_some() || package.memory_limit.is_some();
    if states_limits && (holds_only_cases || package.format == Format::Dmoj) {
        warnings.push(ExportWarning::RunLimitsLost { format });
    }
    if !suite.subtasks.is_empty() && (holds_only_cases || package.format == Format::Fps) {
        warnings.push(ExportWarning::SubtasksLost { format });
    }
    if suite.limits != Limits::BOJ && holds_only_cases {
        warnings.push(ExportWarning::CaseLimitsLost { format, limits: suite.limits });
    }

    let lost = package.solvers.iter().flatten().filter(|solver| match package.format {
        Format::Kattis | Format::Kattis2025 | Format::Cms => false,
        Format::Fps => fps::language_of(solver).is_none(),
        Format::Flat | Format::Oj | Format::Dmoj | Format::Hydro | Format::Handout => true,
    });
    let solvers = lost.count();
    if solvers > 0 {
        warnings.push(ExportWarning::SolversLost { format, solvers });
    }
    warnings
}

fn kattis_warnings(package: &Package, out: &Path) -> Vec<ExportWarning> {
    let mut warnings = Vec::new();
    let name = path_text(out.file_stem().unwrap_or_default().as_ref());
    if !name.chars().all(|next| next.is_ascii_lowercase() || next.is_ascii_digit()) {
        warnings.push(ExportWarning::KattisName(name));
    }

    if package.format == Format::Kattis2025 {
        if !package.suite.subtasks.is_empty() {
            warnings.push(ExportWarning::NoScoringInBapcTools);
        }
    } else if package.memory_mib() < DOMJUDGE_MEMORY_MIB {
        warnings.push(ExportWarning::MemoryForJava(ByteSize::mib(package.memory_mib())));
    }
    for solver in package.solvers.iter().flatten() {
        if let Some((_, change)) = adapted(solver, package.format) {
            warnings.push(ExportWarning::AdaptedSolver { name: solver.name.clone(), change });
        }
    }
    warnings
}

/// Warns of what Hydro would refuse or not run. Its limits on the number of runs and on the total
/// time also apply to a problem that it imports from FPS.
fn hydro_warnings(package: &Package) -> Vec<ExportWarning> {
    let mut warnings = Vec::new();
    let runs = package.hydro_runs();
    if runs > HYDRO_RUNS {
        warnings.push(ExportWarning::HydroRuns { runs, max: HYDRO_RUNS });
    }
    let sum = package.time().saturating_mul(runs as u32);
    if sum > HYDRO_TOTAL_TIME {
        warnings.push(ExportWarning::HydroTime { sum, max: HYDRO_TOTAL_TIME });
    }
    if package.format == Format::Fps {
        return warnings;
    }

    let cases = package.suite.cases.len();
    if cases > HYDRO_CASES {
        warnings.push(ExportWarning::HydroCases { cases, max: HYDRO_CASES });
    }
    let unlisted = hydro::cases_omitted_from_export(package).len();
    if unlisted > 0 {
        warnings.push(ExportWarning::NotRunOnHydro { cases: unlisted });
    }
    warnings
}
