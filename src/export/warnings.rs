//! What a format cannot hold, and what its judge would refuse.

use std::path::Path;
use std::time::Duration;

use super::kattis::{SolverChange, adapted};
use super::{Format, Package, fps};
use crate::files::encoding::path_text;
use crate::game::Limits;
use crate::judge::ByteSize;
use crate::subtask::Points;
use crate::text::messages;

/// Fewer than 100 files, with two for each case and the settings.
const HYDRO_CASES: usize = 49;
const HYDRO_TIME: Duration = Duration::from_secs(60);
const DOMJUDGE_MEMORY_MIB: u64 = 512;

messages! {
    pub enum ExportWarning {
        KattisName(String),
        RunLimitsLost { format: &'static str },
        SubtasksLost { format: &'static str },
        CaseLimitsLost { format: &'static str, limits: Limits },
        SolversLost { format: &'static str, solvers: usize },
        MemoryForJava(ByteSize),
        HydroCases { cases: usize, max: usize },
        HydroTime { sum: Duration, max: Duration },
        NotRunOnHydro { cases: usize },
        PointsOnHydro,
        NoScoringInBapcTools,
        AdaptedSolver { name: String, change: SolverChange },
    }
}

pub fn warnings(package: &Package, out: &Path) -> Vec<ExportWarning> {
    use {ExportWarning::*, Format::*};
    let (suite, kind, format) = (package.suite, package.format, package.format.name());
    let (name, limits) = (path_text(out.file_stem().unwrap_or_default().as_ref()), suite.limits);
    let is_short_name = name.chars().all(|it| it.is_ascii_lowercase() || it.is_ascii_digit());
    let states_limits = package.time_limit.is_some() || package.memory_limit.is_some();
    let own = package.solvers.iter().flatten();
    let solvers = own.clone().filter(|solver| match kind {
        Kattis | Kattis2025 | Cms => false,
        Fps => fps::language_of(solver).is_none(),
        Flat | Oj | Dmoj | Hydro => true,
    });
    let (solvers, memory) = (solvers.count(), package.memory_mib());
    let general = [
        (kind.is_kattis() && !is_short_name).then_some(KattisName(name)),
        (matches!(kind, Flat | Oj | Dmoj) && states_limits).then_some(RunLimitsLost { format }),
        (matches!(kind, Flat | Oj | Fps) && !suite.subtasks.is_empty())
            .then_some(SubtasksLost { format }),
        (matches!(kind, Flat | Oj) && limits != Limits::BOJ)
            .then_some(CaseLimitsLost { format, limits }),
        (kind == Kattis2025 && !suite.subtasks.is_empty()).then_some(NoScoringInBapcTools),
        (solvers > 0).then_some(SolversLost { format, solvers }),
        (kind == Kattis && memory < DOMJUDGE_MEMORY_MIB)
            .then(|| MemoryForJava(ByteSize::mib(memory))),
    ];
    let adapted = own.filter(|_| kind == Kattis).filter_map(|solver| {
        let (name, change) = (solver.name.clone(), adapted(solver)?.1);
        Some(AdaptedSolver { name, change })
    });
    let of_hydro = hydro_warnings(package).into_iter().filter(|_| kind == Hydro);
    general.into_iter().chain(of_hydro).flatten().chain(adapted).collect()
}

fn hydro_warnings(package: &Package) -> [Option<ExportWarning>; 4] {
    use ExportWarning::*;
    let (cases, subtasks) = (package.suite.cases.len(), &package.suite.subtasks);
    let (runs, unscored) = match subtasks.is_empty() {
        true => (cases, 0),
        false => (subtasks.0.iter().map(|it| it.cases.len()).sum(), package.unscored().len()),
    };
    let sum = package.time().saturating_mul(runs as u32);
    let has_no_points = subtasks.0.iter().any(|it| it.terms.points == Points::default());
    [
        (cases > HYDRO_CASES).then_some(HydroCases { cases, max: HYDRO_CASES }),
        (sum > HYDRO_TIME).then_some(HydroTime { sum, max: HYDRO_TIME }),
        (unscored > 0).then_some(NotRunOnHydro { cases: unscored }),
        (has_no_points && subtasks.total() < Points::HUNDRED).then_some(PointsOnHydro),
    ]
}
