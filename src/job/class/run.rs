//! The job that grades a class: it runs every program that was handed in, and then gives each
//! student a mark.
//!
//! A *score* is the points that a program earns on the suite. A *mark* is what goes into the
//! gradebook, which may use another scale. The *roster* is the teacher's list of students. A
//! student may hand in several programs, and one of them is *chosen* as the basis of the mark.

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

/// The built-in suite is public, so a student could hard-code its answers. To detect that, a
/// program that passes at least this share of the cases, in tenths, is also run on new, unseen
/// cases.
const MIN_TENTHS_PASSED_FOR_CHECK: usize = 9;

/// Everything that is needed to grade a class.
pub struct ClassJob<'a> {
    pub class: Class,
    pub suite: Suite,
    /// The fingerprint of each case, under which the journal stores its results.
    pub case_keys: &'a [Fingerprint],
    /// The highest possible mark, from `--out-of`, for a class that has no roster.
    pub out_of: Option<Points>,
    /// What the previous run on this class wrote into the gradebook.
    pub earlier: &'a ClassRecord,
    /// Whether to replace marks that the teacher has already entered in the roster.
    pub overwrites_marks: bool,
    /// Whether every C and C++ program is run with sanitizers, and not only those that fail.
    pub sanitizes_all: bool,
    pub prepares_feedback: bool,
    pub judge: &'a dyn Judge,
    /// The log of finished runs, from which an interrupted job can be resumed.
    pub journal: &'a Journal,
    pub progress: &'a dyn Progress,
}

pub struct ClassOutcome {
    pub result: ClassResult,
    /// The results of the runs, for the chosen programs only.
    pub programs: JobResult<SuiteRuns>,
}

/// The grades of a class, and the feedback for its students.
pub struct ClassResult {
    pub class: Class,
    /// The grade of each student, in the order of `class.students`.
    pub grades: Vec<Grade>,
    /// The result of each program, in the order of `class.programs`.
    pub results: Vec<ProgramResult>,
    pub scale: Scale,
    /// For each student, the indices of the students who handed in the same program.
    pub copies: Vec<Vec<usize>>,
    /// The indices of the chosen programs in `class.programs`, in the students' order.
    chosen_programs: Vec<usize>,
    /// The feedback on each of `chosen_programs`, or `None` if feedback was not prepared.
    feedback: Option<Vec<Feedback>>,
    /// Whether some work was left undone, such as a run or the feedback.
    pub is_partial: bool,
    /// How many results were read from the journal instead of being run again.
    pub reused: usize,
}

/// How a score on the suite becomes a mark in the gradebook.
#[derive(Clone, Copy)]
pub struct Scale {
    /// The score of a program that passes the whole suite.
    pub full_score: Points,
    /// The highest mark, or `None` if it cannot be determined from the roster.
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

        // A program may have been built from several alternative sets of files. To find copies,
        // compare the set that produced its result.
        let programs_with_results = class.programs.iter().zip(&job.solvers);
        let graded_sources: Vec<&Solver> = programs_with_results
            .map(|(program, result)| program.graded_assembly(result))
            .collect();
        let copies = find_copies(&marking, &grades, &graded_sources);

        let mut is_partial = job.is_partial();
        // Remove all but the chosen programs from the job. The members of a team share one program,
        // which is listed only once.
        let mut seen = BTreeSet::new();
        let chosen_programs: Vec<usize> = grades
            .iter()
            .filter_map(|grade| grade.program)
            .filter(|&program| seen.insert(program))
            .collect();
        let mut all_solvers: Vec<_> = job.solvers.drain(..).map(Some).collect();
        job.solvers =
            chosen_programs.iter().filter_map(|&program| all_solvers[program].take()).collect();

        let mut feedback = None;
        if self.prepares_feedback {
            let programs = chosen_programs.iter().zip(&job.solvers);
            let solvers =
                programs.map(|(&program, result)| class.programs[program].graded_assembly(result));
            let indexed_solvers: Vec<_> = solvers.enumerate().collect();
            match prepare_feedback(&mut job, &indexed_solvers, judge, progress) {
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
            chosen_programs,
            feedback,
            is_partial,
            reused,
        };
        ClassOutcome { result, programs: job }
    }
}

/// Summarizes the runs of each program. If the suite consists mostly of public cases, this also
/// checks the programs that pass nearly all of them for hard-coded answers.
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
            results[program.index].passed * 10 >= case_count * MIN_TENTHS_PASSED_FOR_CHECK
        })
        .collect();
    let checks = match PublicCases::in_suite(&job.cases) {
        Ok(None) => return results,
        Ok(Some(public)) => in_parallel(Phase::Grading, &suspects, progress, |program| {
            let solver = class.programs[program.index].graded_assembly(&job.solvers[program.index]);
            public.check(solver, program.content, judge)
        })
        .unwrap_or_default(),
        Err(error) => {
            job.diagnostics.error(error);
            Vec::new()
        }
    };
    // `checks` is empty if the checks were interrupted or could not start.
    for (position, program) in suspects.iter().enumerate() {
        results[program.index].unseen =
            checks.get(position).copied().unwrap_or(UnseenCheck::Unfinished);
    }
    results
}

impl ClassResult {
    /// Returns the index of a student's chosen program among the solvers of
    /// [`ClassOutcome::programs`].
    pub fn solver_index_of(&self, grade: &Grade) -> Option<usize> {
        self.chosen_programs.iter().position(|&program| Some(program) == grade.program)
    }

    pub fn has_feedback(&self) -> bool {
        self.feedback.is_some()
    }

    pub fn feedback_for(&self, grade: &Grade) -> Option<&Feedback> {
        self.feedback.as_ref()?.get(self.solver_index_of(grade)?)
    }
}

impl Scale {
    /// Converts suite points to the gradebook's scale. Returns them unchanged if that scale is
    /// unknown.
    pub fn apply(self, points: Points) -> Points {
        self.full_mark.map_or(points, |full_mark| points.rescaled(self.full_score, full_mark))
    }
}
