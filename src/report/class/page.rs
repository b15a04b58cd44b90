//! The teacher's page: the held marks, followed by a row for each student.
//!
//! A mark is *held* when baem leaves it empty until the teacher has reviewed it.

use std::io::{self, Write};

use super::report::ClassReport;
use super::rows::StudentRow;
use crate::report::grade::page::{PageEntry, fill};
use crate::report::page::{Page, PageKind, ReviewItem, SolverRow, StudentDetails};
use crate::text::ToMessage;

pub fn write_page(report: &ClassReport, out: &mut dyn Write) -> io::Result<()> {
    let mut page = Page::new(PageKind::Grading, report.tally(), report.about().cautions());
    page.scale = report.result.scale;
    for row in &report.review {
        page.review.push(ReviewItem {
            who: row.subject().to_message(),
            held: row.held,
            suggested: row.suggested.to_message(),
            detail: row.detail.to_message(),
        });
    }

    let entries = report.rows().iter().map(entry_for).collect();
    fill(&report.programs, entries, &mut page)?;
    page.write(out)
}

fn entry_for(row: &StudentRow) -> PageEntry {
    let student = StudentDetails {
        id: row.shown_id().to_owned(),
        has_number: !row.student.number.is_empty(),
        is_late: row.student.is_late,
        mark: row.held().is_none().then(|| row.grade.mark.to_string()),
        points: row.grade.mark.points(),
    };
    let mut solver_row = match row.record {
        Some(record) => SolverRow::new(record, ""),
        None => SolverRow::without_results("", row.grade.verdict),
    };
    solver_row.set_student(&row.student.name, student, row.grade.verdict, row.note());
    PageEntry { row: solver_row, solver_index: row.solver_index }
}
