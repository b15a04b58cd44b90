//! Choosing each student's best program, and the score that it earns.

use std::cmp::Reverse;

use crate::job::feedback::{Feedback, prepare_feedback};
use crate::job::grade::SuiteRuns;
use crate::job::{JobResult, SolverResult};
use crate::judge::{Judge, Verdict};
use crate::progress::{Progress, WorkError};
use crate::submissions::Submission;
use crate::submissions::class::{Attendance, Roster, Student};
use crate::subtask::Points;
use crate::text::{Message, Separator, ToMessage, messages};

messages! {
    enum GradeRemark {
        Absent,
        Others(Vec<GradeRemark>),
        Other { file: String, verdict: Verdict, score: Option<Points> },
    }
}

pub struct ClassResult {
    pub grades: Vec<Grade>,
    /// The full score.
    pub out_of: Points,
    pub roster: Option<Roster>,
    pub has_feedback: bool,
}

pub struct Grade {
    pub student: Student,
    pub best: Option<BestProgram>,
    pub verdict: Verdict,
    /// None where a mark would be unfair: the work, or a part of it, could not be run.
    pub score: Option<Points>,
    pub feedback: Option<Feedback>,
    others: Vec<GradeRemark>,
}

#[derive(Clone, Copy)]
pub struct BestProgram {
    /// The index among all programs of the class.
    pub program: usize,
    /// The index among the job's solvers.
    pub solver: usize,
}

impl ClassResult {
    /// Leaves only the best program of each student in `job`, which has one solver for each program.
    pub fn of(
        job: &mut JobResult<SuiteRuns>,
        students: Vec<Student>,
        roster: Option<Roster>,
    ) -> Self {
        let (subtasks, scorer) = (&job.cases.subtasks, job.scorer());
        let out_of = if subtasks.is_empty() { Points::HUNDRED } else { subtasks.total() };
        let scores: Vec<_> = job.solvers.iter().map(|it| scorer.score(&it.runs)).collect();
        // A program that could not be run may be the best, unless another has the full score.
        let rank = |&program: &usize| {
            let (solver, score) = (&job.solvers[program], scores[program]);
            let builds = solver.verdict() != Verdict::CompileError;
            let rest = (score, solver.runs.passed(), builds, Reverse(program));
            (score == Some(out_of), score.is_none(), rest)
        };
        let (mut kept, mut grades) = (Vec::new(), Vec::new());
        for student in students {
            let best = student.programs.iter().copied().max_by_key(rank);
            let others = student.programs.iter().filter(|&&it| Some(it) != best);
            let others = others.map(|&it| GradeRemark::Other {
                file: job.solvers[it].name.clone(),
                verdict: job.solvers[it].verdict(),
                score: scores[it],
            });
            let (verdict, score) = match (best, student.attendance) {
                (Some(best), _) => (job.solvers[best].verdict(), scores[best]),
                (None, Attendance::Absent) => (Verdict::Missing, Some(Points::default())),
                (None, _) => (Verdict::Skipped, None),
            };
            let solver = kept.len();
            kept.extend(best);
            grades.push(Grade {
                others: others.collect(),
                student,
                best: best.map(|program| BestProgram { program, solver }),
                verdict,
                score,
                feedback: None,
            });
        }
        let mut all: Vec<_> = job.solvers.drain(..).map(Some).collect();
        job.solvers.extend(kept.into_iter().filter_map(|it| all[it].take()));
        Self { grades, out_of, roster, has_feedback: false }
    }

    /// Investigates the best program of each student. After an interrupt nothing is changed.
    pub fn add_feedback(
        &mut self,
        job: &mut JobResult<SuiteRuns>,
        programs: &[Submission],
        judge: &dyn Judge,
        progress: &dyn Progress,
    ) {
        let best = self.grades.iter().filter_map(|grade| grade.best);
        let shown: Vec<_> = best
            .map(|best| (best.solver, programs[best.program].counted(&job.solvers[best.solver])))
            .collect();
        match prepare_feedback(job, &shown, judge, progress) {
            Ok(all_feedback) => {
                let graded = self.grades.iter_mut().filter(|grade| grade.best.is_some());
                for (grade, feedback) in graded.zip(all_feedback) {
                    grade.feedback = Some(feedback);
                }
                self.has_feedback = true;
            }
            Err(WorkError::File(error)) => job.diagnostics.error(error),
            Err(WorkError::Interrupted) => {}
        }
    }
}

impl Grade {
    pub fn solver<'a>(&self, job: &'a JobResult<SuiteRuns>) -> Option<&'a SolverResult<SuiteRuns>> {
        self.best.map(|best| &job.solvers[best.solver])
    }

    /// About the submission as a whole. The student may read it.
    pub fn remarks(&self) -> Message {
        let absent = (self.student.attendance == Attendance::Absent).then_some(GradeRemark::Absent);
        let others = (!self.others.is_empty()).then(|| GradeRemark::Others(self.others.clone()));
        let problems = Message::join(Separator::Semicolon, &self.student.problems);
        Message::join(Separator::Semicolon, [&absent as &dyn ToMessage, &problems, &others])
    }

    /// For the teacher.
    pub fn note(&self, job: &JobResult<SuiteRuns>) -> Message {
        let own = self.solver(job).map(SolverResult::note);
        Message::join(Separator::Semicolon, [self.student.doubt.clone(), own, Some(self.remarks())])
    }
}
