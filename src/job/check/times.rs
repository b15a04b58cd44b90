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
    /// A time for each solution that was run, in the order of the job.
    pub times: Vec<SolverTime>,
}

/// A subtask, or the cases outside all subtasks.
struct CaseGroup {
    name: Option<String>,
    points: Points,
    cases: Vec<usize>,
}

/// The result of one solution in one [`CaseGroup`].
struct GroupResult {
    group: usize,
    points: Points,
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
            let mut results = group_results(index, &solver.runs, &groups, stop_time(index));
            assign_required_outcomes(solver, &mut results);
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
        let points = if suite.subtasks.is_empty() { suite.full_score() } else { Points::ZERO };
        groups.push(CaseGroup { name: None, points, cases: outside });
    }
    for (terms, cases) in suite.subtasks.with_required_cases() {
        groups.push(CaseGroup { name: Some(terms.name.clone()), points: terms.points, cases });
    }
    groups
}

/// Returns the result of a solution in each group in which it was run, from fastest to slowest.
fn group_results(
    solver: usize,
    runs: &SuiteRuns,
    groups: &[CaseGroup],
    stop_time: Duration,
) -> Vec<GroupResult> {
    let mut results = Vec::new();
    for (index, group) in groups.iter().enumerate() {
        let group_runs = runs.0.iter().filter(|(case, _)| group.cases.binary_search(case).is_ok());
        let is_right = group_runs
            .clone()
            .all(|(_, run)| !run.verdict.fails_a_case() || run.verdict == Verdict::TimeLimit);
        let times = group_runs.filter_map(|(case, run)| {
            let is_stopped = run.verdict == Verdict::TimeLimit;
            let time = if is_stopped { stop_time } else { run.time_needed()? };
            Some(SolverTime { solver, case: *case, time, is_stopped, required_outcome: None })
        });
        if let Some(slowest) = times.max_by_key(|run| run.time) {
            results.push(GroupResult { group: index, points: group.points, is_right, slowest });
        }
    }
    results.sort_by_key(|result| result.slowest.time);
    results
}

/// Decides which subtasks a solution must pass and on which it must time out. `results` go from
/// fastest to slowest.
fn assign_required_outcomes(solver: &SolverResult<SuiteRuns>, results: &mut [GroupResult]) {
    if solver.expected == Expected::ACCEPTED {
        return require(results, RequiredOutcome::MustPass);
    }

    let fails_even_without_limit =
        results.iter().any(|result| !result.is_right && result.earns_points());
    let mut winnable: Vec<_> =
        results.iter_mut().filter(|result| result.is_right && result.earns_points()).collect();

    // Under any limit, a solution earns the points of its fastest subtasks. So its expected score
    // tells how many subtasks it must pass, counting from the fastest. It must time out on the
    // rest.
    let points_of_fastest = |count| winnable[..count].iter().map(|result| result.points).sum();
    let passes_needed =
        (0..=winnable.len()).find(|&count| Some(points_of_fastest(count)) == solver.expected_score);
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

impl GroupResult {
    fn earns_points(&self) -> bool {
        self.points > Points::ZERO
    }
}
