//! The teacher's page: the held marks, followed by a row for each student.

use std::io::{self, Write};

use super::report::ClassReport;
use super::rows::StudentRow;
use crate::report::grade::page::{PageEntry, fill};
use crate::report::page::{Page, PageKind, ReviewJson, SolverRow, StudentJson, shown};

pub fn write_page(report: &ClassReport, out: &mut dyn Write) -> io::Result<()> {
    let mut page = Page::new(PageKind::Class, report.tally(), report.about().cautions());
    page.set_scale(report.result.scale);
    for row in &report.review {
        page.review.push(ReviewJson {
            who: shown(row.subject()),
            held: row.held,
            suggested: shown(&row.suggested),
            detail: shown(&row.detail),
        });
    }

    let rows = report.rows().into_iter().map(|row| {
        let mut solver_row =
            row.record.map_or_else(SolverRow::default, |record| SolverRow::new(record, ""));
        solver_row.set_student(
            &row.student.name,
            student_json(&row),
            row.grade.verdict,
            row.note(),
        );
        PageEntry { row: solver_row, solver_index: row.solver_index }
    });
    fill(&report.programs, rows.collect(), &mut page)?;
    page.write(out)
}

pub fn student_json(row: &StudentRow) -> StudentJson {
    StudentJson {
        id: shown(row.shown_id()),
        has_number: !row.student.number.is_empty(),
        late: row.student.is_late,
        mark: shown(row.grade.mark.to_string()),
        points: row.grade.mark.points().map(|points| points.as_f64()),
        held: row.held(),
    }
}
