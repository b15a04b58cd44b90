//! Merges shards, the pieces of a job that was split across machines, into the results that the job
//! would have produced on one machine.
//!
//! A solver's runs may be spread over several shards. Its result in one shard is called a part.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::error::{Damage, MergeError};
use super::file::StoredCase;
use super::{ShardSet, Work};
use crate::diagnosis::Diagnosis;
use crate::files::{AtPath, FileError};
use crate::job::grade::{StopRule, SuiteRuns};
use crate::job::stress::StressRuns;
use crate::job::{JobResult, Runs, Share, SolverResult};
use crate::judge::WarmStatus;
use crate::problem::{Limits, Problem, ProblemError, TrustedAnswers};
use crate::progress::Progress;
use crate::suite::Suite;

pub enum Merged {
    Grade(Box<JobResult<SuiteRuns>>),
    Stress(JobResult<StressRuns>),
}

/// Merges the shards. `problem` reads their cases and findings, and is not asked for answers. It is
/// ignored if the job was run with `--trust-answers`.
pub fn merge(
    shards: &ShardSet,
    problem: Arc<dyn Problem>,
    progress: &dyn Progress,
) -> Result<Merged, FileError> {
    match shards.0[0].heading.work.clone() {
        Work::Grade { rule, case_count, limits, is_trusted, subtasks } => {
            let folder = &shards.0[0].folder;
            subtasks.check_cases().at(folder)?;
            let limits = limits.parse::<Limits>().at(folder)?;
            let problem = if is_trusted { Arc::new(TrustedAnswers) } else { problem };
            let mut suite = Suite::empty(problem, limits)?;
            suite.subtasks = subtasks;
            let job = merge_grading(shards, suite, case_count, rule, progress)?;
            Ok(Merged::Grade(Box::new(job)))
        }
        Work::Stress(cases) => {
            let solvers = merge_stress(shards, &*problem)?;
            Ok(Merged::Stress(JobResult { cases, solvers, diagnostics: shards.diagnostics() }))
        }
    }
}

/// Merges the shards of a `grade` job. `suite` starts empty, and is filled with the cases that are
/// stored in the shards.
fn merge_grading(
    shards: &ShardSet,
    mut suite: Suite,
    case_count: usize,
    rule: StopRule,
    progress: &dyn Progress,
) -> Result<JobResult<SuiteRuns>, FileError> {
    let mut cases = BTreeMap::new();
    let mut take_case = |case: StoredCase| {
        // A built-in case's name becomes a file name in the report, so it must not be a path.
        if case.file.is_none() && Path::new(&case.name).file_name() != Some(case.name.as_ref()) {
            return Err(Damage::BadCaseName);
        }
        let file = case.file.map(PathBuf::from);
        cases.insert(
            case.index,
            suite.store_case(case.name, case.answer, file, case.input.as_bytes()),
        );
        Ok(())
    };
    let problem = &*suite.problem;
    let parts =
        read_parts(shards, problem, &mut take_case, |stored| stored.parse_with_problem(problem))?;
    if !cases.keys().copied().eq(0..case_count) {
        return Err(shards.error(MergeError::CasesIncomplete));
    }
    suite.cases = cases.into_values().collect::<Result<_, _>>()?;

    let case_subtasks = suite.subtasks.subtask_of_each_case(case_count).into();
    let solvers = join(shards, parts, |mut parts: Vec<SolverResult<SuiteRuns>>| {
        let has_undefined_behaviour =
            |part: &SolverResult<_>| matches!(part.diagnosis, Some(Diagnosis::Undefined));
        // The merged result takes everything but its runs from one part, which is sorted last here.
        // Prefer a part that was diagnosed with undefined behaviour, and then a part with any
        // sanitizer finding.
        parts.sort_by_key(|part| (has_undefined_behaviour(part), part.sanitizer.is_some()));
        let mut merged = parts.pop()?;
        // Discard a diagnosis based on only one shard's cases, unless a sanitizer confirmed it. The
        // solver is diagnosed again below.
        if !parts.is_empty() && !has_undefined_behaviour(&merged) {
            merged.diagnosis = None;
        }
        let runs = parts.into_iter().map(|part| part.runs).chain([merged.runs]);
        merged.runs = SuiteRuns::merge(runs, rule, &case_subtasks)?;
        Some(merged)
    })?;
    Ok(JobResult::diagnosed(suite, solvers, shards.diagnostics(), progress))
}

fn merge_stress(
    shards: &ShardSet,
    problem: &dyn Problem,
) -> Result<Vec<SolverResult<StressRuns>>, FileError> {
    let parse = |mut stored: SolverResult<StressRuns, _>| {
        stored.runs.parse_with_problem(problem)?;
        stored.parse_with_problem(problem)
    };
    let parts = read_parts(shards, problem, &mut |_| Err(Damage::StrayEntry), parse)?;
    join(shards, parts, StressRuns::merge)
}

/// Maps a solver's index to its result in each shard, paired with that shard's folder.
type SolverParts<'a, R> = BTreeMap<usize, Vec<(&'a Path, SolverResult<R>)>>;

/// Reads every shard, and groups the results by solver. Each stored case is passed to `take_case`,
/// and `parse` converts each result from its stored form.
fn read_parts<'a, R: Runs>(
    shards: &'a ShardSet,
    problem: &dyn Problem,
    take_case: &mut dyn FnMut(StoredCase) -> Result<(), Damage>,
    parse: impl Fn(SolverResult<R, serde_json::Value>) -> Result<SolverResult<R>, ProblemError>,
) -> Result<SolverParts<'a, R>, FileError> {
    let mut parts = SolverParts::new();
    for shard in &shards.0 {
        for (index, part) in shard.read(problem, take_case, &parse)? {
            parts.entry(index).or_default().push((&shard.folder, part));
        }
    }
    Ok(parts)
}

/// Merges each solver's parts with `join_runs`, which returns `None` if a run is missing or
/// duplicated.
///
/// Also fails if a solver is missing, or if one shard has warm results (from a reused interpreter
/// or JVM) for a solver whose warm runs proved unreliable in another shard.
fn join<R: Runs>(
    shards: &ShardSet,
    parts: SolverParts<R>,
    join_runs: impl Fn(Vec<SolverResult<R>>) -> Option<SolverResult<R>>,
) -> Result<Vec<SolverResult<R>>, FileError> {
    if !parts.keys().copied().eq(0..shards.0[0].heading.solver_count) {
        return Err(shards.error(MergeError::SolversIncomplete));
    }
    let solvers = parts.into_values().map(|parts| {
        let (folders, parts): (Vec<_>, Vec<_>) = parts.into_iter().unzip();
        let statuses: Vec<_> = parts.iter().map(|part| part.warm).collect();
        let warm = WarmStatus::merge(&statuses).map_err(|index| {
            let solver = parts[index].name.clone();
            FileError::new(folders[index], MergeError::WarmMismatch { solver })
        })?;
        // Use the patch from any shard, since each shard tests its patch on the whole suite.
        let patch = parts.iter().find_map(|part| part.patch.clone());
        let mut merged = join_runs(parts).ok_or(shards.error(MergeError::RunsIncomplete))?;
        merged.warm = warm;
        merged.patch = patch;
        merged.share = Share::WHOLE;
        Ok(merged)
    });
    solvers.collect()
}
