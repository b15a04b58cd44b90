//! Writing `grades.csv`.

use std::io::{self, Write};

use crate::job::JobResult;
use crate::job::class::ClassResult;
use crate::job::grade::SuiteRuns;
use crate::report::names::GRADE_COLUMNS;
use crate::report::{Bom, CsvWriter};

pub fn write_grades(
    class: &ClassResult,
    job: &JobResult<SuiteRuns>,
    bom: Bom,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut csv = CsvWriter::new(out, GRADE_COLUMNS, bom)?;
    for grade in &class.grades {
        let (student, solver) = (&grade.student, grade.solver(job));
        csv.row([
            &student.name,
            &student.id,
            &grade.score,
            &grade.verdict,
            &solver.map_or(0, |it| it.runs.passed()),
            &job.cases.cases.len(),
            &solver.map(|it| &it.name),
            &student.is_late.then_some("yes"),
            &solver.map(|it| &it.diagnosis),
            &grade.note(job).for_csv(),
        ])?;
    }
    csv.finish()
}
