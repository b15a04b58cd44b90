//! The findings of `check` as sentences, in four parts: the cases, the solutions, the known
//! mistakes and the time limit.

use std::time::Duration;

use crate::job::check::{
    PASS_FACTOR, RequiredOutcome, SolverTime, TIME_OUT_FACTOR, TimeLimitEvidence,
};
use crate::job::grade::SuiteRuns;
use crate::job::{Expectation, JobResult, SolverResult};
use crate::report::expectation::expected_result;
use crate::snake::audit::ScoringGaps;
use crate::suite::Suite;
use crate::text::{Message, ToMessage, first_few, messages};

messages! {
    #[derive(Copy)]
    pub enum CheckTopic {
        Cases,
        Solutions,
        Mistakes,
        TimeLimit,
    }

    enum CheckText {
        CasesValid { cases: usize },
        CaseErrors(usize),
        SolutionsAsExpected(usize),
        SolutionsUnexpected { off: usize, total: usize },
        /// One solution that did not get its expected result.
        Unexpected { solver: String, result: Message, expected: Message, note: Message },
        OnCase { verdict: Message, case: String },
        /// Every known mistake would lose points. `other_gaps` counts the other goals of coverage
        /// that the suite misses.
        MistakesCostPoints { other_gaps: usize },
        /// This many known mistakes would still earn full points.
        MistakesUnpunished { mistakes: usize, other_gaps: usize },
        /// Names the mistakes that would earn full points.
        Unpunished(Message),
        /// The time limit that baem suggests.
        Suggested(Duration),
        /// No time limit is suggested, because the times of the solutions that must pass are
        /// unknown.
        NoSuggestion,
        /// No time limit is suggested, because the solutions that must pass are too close in time
        /// to those that must time out.
        NoMargin,
        /// Follows `proposal` with the time limit that decided the verdicts, if that is not the
        /// suggested limit.
        JudgedUnder { proposal: Message, limit: Duration },
        /// Names the two runs that are too close in time for a limit to fit between them.
        ThinMargin { to_pass: Message, to_time_out: Message, pass_factor: String, time_out_factor: String },
        NearlyTimesOut(Message),
        NearlyPasses(Message),
        /// Some solutions had more time than the limit, because of their language.
        WithAllowance,
        /// A solution with its time and the case on which it took that time.
        Run { solver: String, time: Message, case: String },
        StoppedAfter(String),
    }
}

/// Everything that `check` reports beyond the results of the solutions.
pub struct CheckRecord {
    pub parts: Vec<CheckPart>,
    pub evidence: TimeLimitEvidence,
    /// The name of each solution, in the order of the job.
    pub(super) solver_names: Vec<String>,
    pub(super) has_subtasks: bool,
}

/// The outcome of one part of the check.
pub struct CheckPart {
    pub topic: CheckTopic,
    pub summary: Message,
    /// The problems that were found. The part has passed if this is empty.
    pub findings: Vec<Message>,
    /// What the problem's author should know, although it does not fail the check.
    pub remarks: Vec<Message>,
}

impl CheckRecord {
    /// Creates the record. `gaps` says which known mistakes would lose no points. It is `None` for
    /// a problem whose mistakes baem does not know.
    pub fn new(
        job: &JobResult<SuiteRuns>,
        gaps: Option<ScoringGaps>,
        evidence: TimeLimitEvidence,
    ) -> Self {
        let mut parts = vec![cases_part(&job.cases), solutions_part(job)];
        parts.extend(gaps.map(mistakes_part));
        parts.push(time_limit_part(job, &evidence));
        Self {
            parts,
            evidence,
            solver_names: job.solvers.iter().map(|solver| solver.name.clone()).collect(),
            has_subtasks: !job.cases.subtasks.is_empty(),
        }
    }

    pub fn has_findings(&self) -> bool {
        self.parts.iter().any(|part| !part.findings.is_empty())
    }
}

impl CheckPart {
    fn new(topic: CheckTopic, summary: impl ToMessage, findings: Vec<Message>) -> Self {
        Self { topic, summary: summary.to_message(), findings, remarks: Vec::new() }
    }
}

fn cases_part(suite: &Suite) -> CheckPart {
    let findings: Vec<_> = suite.errors.iter().map(ToMessage::to_message).collect();
    let summary = match findings.len() {
        0 => CheckText::CasesValid { cases: suite.cases.len() },
        errors => CheckText::CaseErrors(errors),
    };
    CheckPart::new(CheckTopic::Cases, summary, findings)
}

fn solutions_part(job: &JobResult<SuiteRuns>) -> CheckPart {
    let mut findings = Vec::new();
    for solver in &job.solvers {
        let expectation = solver.expectation(&job.cases);
        // A solution that could not be run is reported too, since its expected result is
        // unconfirmed.
        if expectation.is_unexpected() || !expectation.was_judged() {
            findings.push(unexpected_text(solver, expectation, &job.cases));
        }
    }
    let total = job.solvers.len();
    let summary = match findings.len() {
        0 => CheckText::SolutionsAsExpected(total),
        off => CheckText::SolutionsUnexpected { off, total },
    };
    CheckPart::new(CheckTopic::Solutions, summary, findings)
}

fn unexpected_text(
    solver: &SolverResult<SuiteRuns>,
    expectation: Expectation,
    suite: &Suite,
) -> Message {
    let verdict = expectation.verdict.to_message();
    let result = match solver.runs.failures().next() {
        Some((case, _)) => {
            CheckText::OnCase { verdict, case: suite.cases[case].name.clone() }.into()
        }
        None => verdict,
    };
    let expected = expected_result(expectation);
    CheckText::Unexpected { solver: solver.name.clone(), result, expected, note: solver.note() }
        .into()
}

fn mistakes_part(ScoringGaps { unpunished_mistakes, other_gaps }: ScoringGaps) -> CheckPart {
    if unpunished_mistakes.is_empty() {
        let summary = CheckText::MistakesCostPoints { other_gaps };
        return CheckPart::new(CheckTopic::Mistakes, summary, Vec::new());
    }
    let summary = CheckText::MistakesUnpunished { mistakes: unpunished_mistakes.len(), other_gaps };
    let finding = CheckText::Unpunished(first_few(&unpunished_mistakes));
    CheckPart::new(CheckTopic::Mistakes, summary, vec![finding.into()])
}

fn time_limit_part(job: &JobResult<SuiteRuns>, evidence: &TimeLimitEvidence) -> CheckPart {
    let proposal = match (evidence.suggested, evidence.thin_margin) {
        (Some(limit), _) => CheckText::Suggested(limit),
        (None, Some(_)) => CheckText::NoMargin,
        (None, None) => CheckText::NoSuggestion,
    };
    let summary = if evidence.suggested == Some(evidence.limit) {
        proposal
    } else {
        CheckText::JudgedUnder { proposal: proposal.into(), limit: evidence.limit }
    };

    let mut part = CheckPart::new(CheckTopic::TimeLimit, summary, Vec::new());
    if let Some(margin) = evidence.thin_margin {
        let finding = CheckText::ThinMargin {
            to_pass: run_text(job, margin.to_pass),
            to_time_out: run_text(job, margin.to_time_out),
            pass_factor: PASS_FACTOR.to_string(),
            time_out_factor: TIME_OUT_FACTOR.to_string(),
        };
        part.findings.push(finding.into());
    } else if evidence.is_stated {
        let close_calls = |required_outcome| {
            evidence.close_calls().filter(move |run| run.required_outcome == Some(required_outcome))
        };
        if let Some(run) = close_calls(RequiredOutcome::MustPass).max_by_key(|run| run.time) {
            part.remarks.push(CheckText::NearlyTimesOut(run_text(job, run)).into());
        }
        if let Some(run) = close_calls(RequiredOutcome::MustTimeOut).min_by_key(|run| run.time) {
            part.remarks.push(CheckText::NearlyPasses(run_text(job, run)).into());
        }
    }
    if evidence.solver_limits.iter().any(|&limit| limit != evidence.limit) {
        part.remarks.push(CheckText::WithAllowance.into());
    }
    part
}

fn run_text(job: &JobResult<SuiteRuns>, run: SolverTime) -> Message {
    let solver = job.solvers[run.solver].name.clone();
    let case = job.cases.cases[run.case].name.clone();
    CheckText::Run { solver, time: time_text(run), case }.into()
}

/// Returns the time of a run in milliseconds, and says so if the run was stopped at that time.
pub(super) fn time_text(run: SolverTime) -> Message {
    let time = format!("{} ms", run.time.as_millis());
    if run.is_stopped { CheckText::StoppedAfter(time).into() } else { time.to_message() }
}
