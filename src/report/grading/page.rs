//! A grading as a web page.

use std::io::{self, Write};

use super::GradingReport;
use crate::grade::Graded;
use crate::report::page::{Page, SolverRow};

pub fn write(report: &GradingReport, out: &mut dyn Write) -> io::Result<()> {
    let suite = report.suite;
    let mut page = Page::of_grading(report.tally(), report.about().cautions());
    for (index, case) in suite.cases.iter().enumerate() {
        page.add_case(&case.name, &case.answer, report.solvers_failed(index));
    }
    let show = |page: &mut Page, index: usize| {
        let case = &suite.cases[index];
        if !page.has_room_for(index, case.input_size()) {
            return Ok(());
        }
        let game = (!suite.is_trusted).then(|| suite.case(case)).transpose()?;
        page.show_case(index, &suite.input(case)?, game);
        Ok::<_, crate::files::FileError>(())
    };
    // First failures have the first claim to the room on the page.
    for solver in report.solvers {
        let first = solver.first_failure().map(|(index, _)| index);
        (first.map(|index| show(&mut page, index)).transpose()).map_err(io::Error::other)?;
        let failures = solver.runs.iter().enumerate();
        let failures = failures.filter(|(_, run)| run.verdict.fails_a_case());
        page.add_solver(row(solver), solver.diagnosis.as_ref(), failures);
    }
    for index in (0..suite.cases.len()).filter(|&index| report.solvers_failed(index) > 0) {
        show(&mut page, index).map_err(io::Error::other)?;
    }
    page.write(out)
}

fn row(solver: &Graded) -> SolverRow {
    SolverRow {
        count: solver.passed() as u64,
        cpu_ms: solver.max_cpu().map(|cpu| cpu.as_millis() as u64),
        memory_kib: solver.max_memory().map(|memory| memory.as_kib()),
        verdicts: SolverRow::marks(solver.runs.iter().map(|run| run.verdict)),
        ..SolverRow::new(
            &solver.name,
            &solver.language,
            solver.standing(),
            &solver.note(),
        )
    }
}
