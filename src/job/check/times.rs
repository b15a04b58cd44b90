//! The time that each solution needs for each subtask, and whether it must pass that subtask or
//! time out on it.

use std::time::Duration;

use crate::job::grade::SuiteRuns;
use crate::job::{JobResult, SolverResult};
use crate::judge::Verdict;
use crate::submissions::Expected;
use crate::subtask::Points;
use crate::suite::Suite;

/// Whether a solution must pass a subtask or time out on it, to get its expected result.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RequiredOutcome {
    MustPass,
    MustTimeOut,
}

/// The slowest run of one solution in one subtask.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SolverTime {
    /// The index of the solution in the job.
    pub solver: usize,
    /// The index of the case in the suite.
    pub case: usize,
    pub time: Duration,
    /// Whether the run was stopped after `time`, so that its real time is longer.
    pub is_stopped: bool,
    /// Whether this run must pass or must time out. `None` if the solution's expected result
    /// requires neither.
    pub required_outcome: Option<RequiredOutcome>,
}

pub struct SubtaskTimes {
    /// The subtask's name. It is `None` for the cases outside all subtasks.
    pub name: Option<String>,
    /// A time for each solution that was run, in the order of the job. Without subtasks a solution
    /// may have two: one that must pass and one that must time out.
    pub times: Vec<SolverTime>,
}

/// A subtask, or the cases outside all subtasks.
struct CaseGroup {
    name: Option<String>,
    points: Points,
    cases: Vec<usize>,
}

/// The result of one solution in one [`CaseGroup`], or on one case.
struct GroupResult {
    /// The index of the group, or of the case.
    group: usize,
    earns_points: bool,
    /// Whether the solution would pass every case if it had unlimited time, as far as is known.
    is_right: bool,
    slowest: SolverTime,
}

impl SubtaskTimes {
    /// Collects the times of `job`. `stop_time` takes a solution's index, and returns the time
    /// limit under which that solution was run.
    pub(super) fn of(
        job: &JobResult<SuiteRuns>,
        stop_time: impl Fn(usize) -> Duration,
    ) -> Vec<Self> {
        let groups = case_groups(&job.cases);
        let mut all: Vec<_> = groups
            .iter()
            .map(|group| Self { name: group.name.clone(), times: Vec::new() })
            .collect();
        for (index, solver) in job.solvers.iter().enumerate() {
            let by_case = case_results(index, &solver.runs, stop_time(index));
            if job.cases.subtasks.is_empty() {
                let times = deciding_times(solver, by_case, job.cases.cases.len());
                all[0].times.extend(times);
                continue;
            }

            let mut results = group_results(&by_case, &groups);
            assign_required_outcomes(solver, &mut results, |passed| {
                passed.iter().map(|result| groups[result.group].points).sum()
            });
            for result in results {
                all[result.group].times.push(result.slowest);
            }
        }
        all
    }

    pub fn slowest_to_pass(&self) -> Option<SolverTime> {
        self.with_required_outcome(RequiredOutcome::MustPass).max_by_key(|run| run.time)
    }

    pub fn fastest_to_time_out(&self) -> Option<SolverTime> {
        self.with_required_outcome(RequiredOutcome::MustTimeOut).min_by_key(|run| run.time)
    }

    pub(super) fn with_required_outcome(
        &self,
        required_outcome: RequiredOutcome,
    ) -> impl Iterator<Item = SolverTime> {
        self.times.iter().copied().filter(move |run| run.required_outcome == Some(required_outcome))
    }
}

/// Returns the cases outside all subtasks, if there are any, and then each subtask.
fn case_groups(suite: &Suite) -> Vec<CaseGroup> {
    let owners = suite.subtasks.subtask_of_each_case(suite.cases.len());
    let outside: Vec<_> = (0..owners.len()).filter(|&case| owners[case].is_none()).collect();

    let mut groups = Vec::new();
    if !outside.is_empty() {
        groups.push(CaseGroup { name: None, points: Points::ZERO, cases: outside });
    }
    for (definition, cases) in suite.subtasks.with_required_cases() {
        groups.push(CaseGroup {
            name: Some(definition.name.clone()),
            points: definition.points,
            cases,
        });
    }
    groups
}

/// Returns the result of a solution on each case that it ran, as if each case were a group.
fn case_results(solver: usize, runs: &SuiteRuns, stop_time: Duration) -> Vec<GroupResult> {
    let results = runs.0.iter().filter_map(|&(case, ref run)| {
        let is_stopped = run.verdict == Verdict::TimeLimit;
        let time = if is_stopped { stop_time } else { run.time_needed()? };
        Some(GroupResult {
            group: case,
            earns_points: true,
            is_right: !run.verdict.fails_a_case() || is_stopped,
            slowest: SolverTime { solver, case, time, is_stopped, required_outcome: None },
        })
    });
    results.collect()
}

/// Combines the results of single cases into a result for each group in which some case was run.
fn group_results(by_case: &[GroupResult], groups: &[CaseGroup]) -> Vec<GroupResult> {
    let results = groups.iter().enumerate().filter_map(|(index, group)| {
        let mut in_group =
            by_case.iter().filter(|result| group.cases.binary_search(&result.slowest.case).is_ok());
        Some(GroupResult {
            group: index,
            earns_points: group.points > Points::ZERO,
            slowest: in_group.clone().map(|result| result.slowest).max_by_key(|run| run.time)?,
            is_right: in_group.all(|result| result.is_right),
        })
    });
    results.collect()
}

/// Returns a solution's slowest run that must pass and its fastest that must time out, in a suite
/// without subtasks, where each case earns an equal share. If it has neither, returns its slowest.
fn deciding_times(
    solver: &SolverResult<SuiteRuns>,
    mut by_case: Vec<GroupResult>,
    case_count: usize,
) -> Vec<SolverTime> {
    assign_required_outcomes(solver, &mut by_case, |passed| {
        Points::HUNDRED.share(passed.len() as u64, case_count as u64)
    });
    let runs = by_case.iter().map(|result| result.slowest);
    let with = |outcome| runs.clone().filter(move |run| run.required_outcome == Some(outcome));
    let slowest_to_pass = with(RequiredOutcome::MustPass).next_back();
    let fastest_to_time_out = with(RequiredOutcome::MustTimeOut).next();

    let deciding = Vec::from_iter(slowest_to_pass.into_iter().chain(fastest_to_time_out));
    if deciding.is_empty() { Vec::from_iter(runs.clone().next_back()) } else { deciding }
}

/// Sorts `results` from fastest to slowest, and decides which of those groups a solution must pass
/// and on which it must time out. `score_of` gives the score for passing some of the groups.
fn assign_required_outcomes(
    solver: &SolverResult<SuiteRuns>,
    results: &mut [GroupResult],
    score_of: impl Fn(&[&mut GroupResult]) -> Points,
) {
    results.sort_by_key(|result| result.slowest.time);
    if solver.expected == Expected::ACCEPTED {
        return require(results, RequiredOutcome::MustPass);
    }

    let fails_even_without_limit =
        results.iter().any(|result| !result.is_right && result.earns_points);
    let mut winnable: Vec<_> =
        results.iter_mut().filter(|result| result.is_right && result.earns_points).collect();

    // Under any limit, a solution earns the points of its fastest subtasks. So its expected score
    // tells how many subtasks it must pass, counting from the fastest. It must time out on the
    // rest.
    let passes_needed = (0..=winnable.len())
        .find(|&count| Some(score_of(&winnable[..count])) == solver.expected_score);
    if let Some(count) = passes_needed {
        let (fast, slow) = winnable.split_at_mut(count);
        require(fast.iter_mut().map(|result| &mut **result), RequiredOutcome::MustPass);
        return require(slow.iter_mut().map(|result| &mut **result), RequiredOutcome::MustTimeOut);
    }

    // Without a matching score, use the result that the solution's folder expects, such as
    // `time_limit_exceeded/`. A solution that is expected to fail, and that gives no wrong answer,
    // has to time out at least where it is slowest.
    let may_time_out = matches!(
        solver.expected,
        Expected::Verdict(Verdict::TimeLimit)
            | Expected::SomePoints
            | Expected::AnyFailure
            | Expected::TooSlow
    );
    if may_time_out && !fails_even_without_limit {
        require(winnable.pop(), RequiredOutcome::MustTimeOut);
    }
    if solver.expected == Expected::SomePoints {
        require(winnable.into_iter().next(), RequiredOutcome::MustPass);
    }
}

fn require<'a>(
    results: impl IntoIterator<Item = &'a mut GroupResult>,
    required_outcome: RequiredOutcome,
) {
    for result in results {
        result.slowest.required_outcome = Some(required_outcome);
    }
}
