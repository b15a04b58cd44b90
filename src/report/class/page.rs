//! The rows of the teacher's page: one for each student, also without a program.

use crate::job::JobResult;
use crate::job::class::ClassResult;
use crate::job::grade::SuiteRuns;
use crate::report::page::SolverRow;

/// `rows` are those of the job's solvers. Each row comes with the index of its solver.
pub fn student_rows(
    class: &ClassResult,
    job: &JobResult<SuiteRuns>,
    rows: Vec<SolverRow>,
) -> Vec<(Option<usize>, SolverRow)> {
    let mut rows = rows.into_iter();
    let students = class.grades.iter().map(|grade| {
        let mut row = grade.best.and_then(|_| rows.next()).unwrap_or_default();
        row.set_student(&grade.student, grade.verdict, grade.note(job));
        row.score = grade.score.map(|it| it.as_f64());
        (grade.best.map(|it| it.solver), row)
    });
    students.collect()
}
