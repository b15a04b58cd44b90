//! The job of a class: it grades every program, and then marks each student.

use std::collections::BTreeSet;

use super::unseen::PublicCases;
use crate::class::{Class, ClassRecord, Grade, Marking, ProgramResult, UnseenCheck, find_copies};
use crate::job::feedback::{Feedback, prepare_feedback};
use crate::job::grade::{Confirmation, GradeJob, GradeOutcome, Journal, StopRule, SuiteRuns};
use crate::job::{JobResult, Shard, SolverResult};
use crate::judge::{Fingerprint, Judge, Solver};
use crate::progress::{Phase, Progress, WorkError, in_parallel};
use crate::subtask::Points;
use crate::suite::Suite;

/// A program that passes at least this many tenths of the public cases is rerun on unseen cases, to
/// detect hard-coded answers.
const SUSPICIOUS_PASSES_IN_TEN: usize = 9;

pub struct ClassJob<'a> {
    pub class: Class,
    pub suite: Suite,
    pub case_keys: &'a [Fingerprint],
    /// The full mark of a class that has no roster, if the teacher has typed one.
    pub out_of: Option<Points>,
    pub earlier: &'a ClassRecord,
    pub overwrites_marks: bool,
    pub sanitizes_all: bool,
    pub prepares_feedback: bool,
    pub judge: &'a dyn Judge,
    pub journal: &'a Journal,
    pub progress: &'a dyn Progress,
}

pub struct ClassOutcome {
    pub result: ClassResult,
    /// The job result, restricted to the programs that count for some student.
    pub programs: JobResult<SuiteRuns>,
}

pub struct ClassResult {
    pub class: Class,
    /// One for each student.
    pub grades: Vec<Grade>,
    /// One for each program of the class.
    pub results: Vec<ProgramResult>,
    pub scale: Scale,
    /// For each student, the indices of the students who handed in the same program.
    pub copies: Vec<Vec<usize>>,
    /// The indices of the programs that count for some student, in the students' order.
    counted: Vec<usize>,
    /// The student feedback for each program in `counted`, or None if feedback was not prepared.
    feedback: Option<Vec<Feedback>>,
    /// Whether some work was left undone, such as a run or the feedback.
    pub is_partial: bool,
    /// How many results came from the journal.
    pub reused: usize,
}

/// How a score on the suite becomes a mark in the gradebook.
#[derive(Clone, Copy)]
pub struct Scale {
    pub full_score: Points,
    /// None if the roster leaves it in doubt.
    pub full_mark: Option<Points>,
}

impl ClassJob<'_> {
    /// Grades and marks the class.
    pub fn run(self) -> ClassOutcome {
        let Self { class, suite, judge, progress, .. } = self;
        let grading = GradeJob {
            solvers: &Shard::ONLY.assign(&class.programs, suite.cases.len() as u64),
            suite,
            case_keys: self.case_keys,
            rule: StopRule::Never,
            confirmation: Confirmation::EveryFailure,
            sanitizes_all: self.sanitizes_all,
            judge,
            journal: self.journal,
            progress,
        };
        let GradeOutcome { mut job, reused } = grading.run();
        let results = program_results(&class, &mut job, judge, progress);

        let full_score = job.cases.full_score();
        let full_mark = class.full_mark(self.out_of, full_score);
        let marking = Marking {
            class: &class,
            results: &results,
            full_score,
            full_mark,
            earlier: self.earlier,
            overwrites: self.overwrites_marks,
        };
        let grades = marking.grades();

        let assemblies = class.programs.iter().zip(&job.solvers);
        let assemblies: Vec<&Solver> =
            assemblies.map(|(program, result)| program.counted(result)).collect();
        let copies = find_copies(&marking, &grades, &assemblies);

        let mut is_partial = job.is_partial();
        let mut seen = BTreeSet::new();
        let counted: Vec<usize> = grades
            .iter()
            .filter_map(|grade| grade.program)
            .filter(|&program| seen.insert(program))
            .collect();
        let mut all_solvers: Vec<_> = job.solvers.drain(..).map(Some).collect();
        job.solvers = counted.iter().filter_map(|&program| all_solvers[program].take()).collect();

        let mut feedback = None;
        if self.prepares_feedback {
            let programs = counted.iter().zip(&job.solvers);
            let solvers =
                programs.map(|(&program, result)| class.programs[program].counted(result));
            let shown: Vec<_> = solvers.enumerate().collect();
            match prepare_feedback(&mut job, &shown, judge, progress) {
                Ok(prepared) => feedback = Some(prepared),
                Err(WorkError::File(error)) => job.diagnostics.error(error),
                Err(WorkError::Interrupted) => {}
            }
            is_partial |= feedback.is_none();
        }
        is_partial |= progress.is_interrupted();

        let scale = Scale { full_score, full_mark };
        let result = ClassResult {
            class,
            grades,
            results,
            scale,
            copies,
            counted,
            feedback,
            is_partial,
            reused,
        };
        ClassOutcome { result, programs: job }
    }
}

/// Sums up each program's runs. Under the public suite, it first tries the best ones on unseen cases.
fn program_results(
    class: &Class,
    job: &mut JobResult<SuiteRuns>,
    judge: &dyn Judge,
    progress: &dyn Progress,
) -> Vec<ProgramResult> {
    let scorer = job.scorer();
    let summary = |solver: &SolverResult<SuiteRuns>| ProgramResult {
        verdict: solver.verdict(),
        score: scorer.score(&solver.runs),
        passed: solver.runs.passed(),
        unseen: UnseenCheck::NoDoubt,
        note: solver.note(),
    };
    let mut results: Vec<ProgramResult> = job.solvers.iter().map(summary).collect();

    let case_count = job.cases.cases.len();
    let programs = class.works.iter().flat_map(|work| &work.programs);
    let suspects: Vec<_> = programs
        .filter(|program| {
            results[program.index].passed * 10 >= case_count * SUSPICIOUS_PASSES_IN_TEN
        })
        .collect();
    let checks = match PublicCases::in_suite(&job.cases) {
        Ok(None) => return results,
        Ok(Some(public)) => in_parallel(Phase::Grading, &suspects, progress, |program| {
            let solver = class.programs[program.index].counted(&job.solvers[program.index]);
            public.check(solver, program.content, judge)
        })
        .unwrap_or_default(),
        Err(error) => {
            job.diagnostics.error(error);
            Vec::new()
        }
    };
    for (position, program) in suspects.iter().enumerate() {
        results[program.index].unseen =
            checks.get(position).copied().unwrap_or(UnseenCheck::Unfinished);
    }
    results
}

impl ClassResult {
    /// The position of a student's program among the solvers of the job.
    pub fn solver_of(&self, grade: &Grade) -> Option<usize> {
        self.counted.iter().position(|&program| Some(program) == grade.program)
    }

    pub fn has_feedback(&self) -> bool {
        self.feedback.is_some()
    }

    pub fn feedback_for(&self, grade: &Grade) -> Option<&Feedback> {
        self.feedback.as_ref()?.get(self.solver_of(grade)?)
    }
}

impl Scale {
    /// Converts suite points to the gradebook's scale. Returns them unchanged if that scale is
    /// unknown.
    pub fn apply(self, points: Points) -> Points {
        self.full_mark.map_or(points, |full_mark| points.scaled(self.full_score, full_mark))
    }
}
