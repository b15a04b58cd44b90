//! A report's table, with a row for each solver or student. `web/table.js` sorts and filters it.

use maud::{Markup, html};

use super::markup::{badge, prose};
use super::row::{SolverRow, StudentDetails};
use crate::job::class::Scale;
use crate::judge::Verdict;
use crate::subtask::Points;
use crate::text::{ToMessage, messages};

messages! {
    enum TableText {
        Students, Solvers,
        Student, Solver, StudentNumber, Id, Mark(Option<Points>), Language, Verdict, Score,
        Subtasks, Runs, Passed, NotRun, Late, Why, Cpu, Memory, Expectation,
        /// Shown instead of a mark that waits for the teacher's review.
        Held,
        IsLate,
    }
}

struct TableColumn {
    title: TableText,
    /// The class of the column's cells. The script sorts columns of the class `number` by value,
    /// and its search looks in the classes `name`, `id` and `why`.
    class: Option<&'static str>,
    cells: Vec<Markup>,
}

/// Returns the section with the table. A column that is empty in every row is left out.
pub fn solver_table(rows: &[SolverRow], scale: Scale) -> Markup {
    let is_class = rows.iter().any(|row| row.student.is_some());
    let mut columns = columns(rows, scale, is_class);
    columns.retain(|column| column.cells.iter().any(|cell| !cell.0.is_empty()));
    html! {
        section #solvers {
            h2 { @if is_class { (TableText::Students) } @else { (TableText::Solvers) } }
            div.scroll {
                table {
                    thead {
                        tr {
                            @for column in &columns {
                                th scope="col" class=[column.class] { (column.title) }
                            }
                        }
                    }
                    tbody {
                        @for (index, row) in rows.iter().enumerate() {
                            tr data-cause=[row.cause()] {
                                @for column in &columns { (table_cell(column, index)) }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// Returns one cell. On a phone the table is not laid out in columns, so a numeric cell carries its
/// column's title for the style sheet to show.
fn table_cell(column: &TableColumn, row_index: usize) -> Markup {
    let title = (column.class == Some("number")).then_some(&column.title);
    html! { td class=[column.class] data-title=[title] { (column.cells[row_index]) } }
}

fn columns(rows: &[SolverRow], scale: Scale, is_class: bool) -> Vec<TableColumn> {
    let column = |title, class, cell: &dyn Fn(&SolverRow) -> Markup| TableColumn {
        title,
        class,
        cells: rows.iter().map(cell).collect(),
    };
    let student_column = |title, class, cell: &dyn Fn(&StudentDetails) -> Markup| {
        column(title, class, &|row| row.student.as_ref().map(cell).unwrap_or_default())
    };
    let number = Some("number");
    let has_suite = rows.iter().any(|row| !row.verdicts.is_empty());
    let name_title = if is_class { TableText::Student } else { TableText::Solver };
    let count_title = if has_suite { TableText::Passed } else { TableText::Runs };

    vec![
        column(name_title, Some("name"), &SolverRow::link),
        student_column(TableText::StudentNumber, Some("id"), &|student| {
            text(student.has_number.then_some(&student.id))
        }),
        student_column(TableText::Id, Some("id"), &|student| {
            text((!student.has_number).then_some(&student.id))
        }),
        student_column(TableText::Mark(scale.full_mark), number, &|student| {
            student.mark.as_ref().map_or_else(|| text(TableText::Held), text)
        }),
        column(TableText::Language, None, &|row| text(&row.language)),
        column(TableText::Verdict, None, &|row| badge(row.verdict)),
        // Without subtasks the score is only the share of passed cases, and a class shows marks
        // instead.
        column(TableText::Score, number, &|row| {
            text(row.score.filter(|_| !is_class && !row.subtasks.is_empty()))
        }),
        column(TableText::Subtasks, Some("subtasks"), &|row| subtask_results(row, scale)),
        column(count_title, number, &|row| text(row.count)),
        column(TableText::NotRun, number, &|row| text(row.skipped)),
        student_column(TableText::Late, None, &|student| {
            text(student.is_late.then_some(TableText::IsLate))
        }),
        column(TableText::Why, Some("why"), &|row| {
            html! {
                @if !row.diagnosis.is_empty() { p.diagnosis { (row.diagnosis) } }
                @if !row.note.is_empty() { p.note { (prose(&row.note)) } }
            }
        }),
        column(TableText::Cpu, number, &|row| text(row.cpu_ms.filter(|_| !is_class))),
        column(TableText::Memory, number, &|row| text(row.memory_kib.filter(|_| !is_class))),
        column(TableText::Expectation, Some("expectation"), &|row| text(&row.expectation)),
    ]
}

fn text(value: impl ToMessage) -> Markup {
    html! { (value.to_message()) }
}

/// Shows each subtask's points, or the verdict that cost them with a link to its first failure. All
/// subtasks share one cell, whose text wraps, so that many subtasks do not crowd out the column
/// that says why a solver fails.
fn subtask_results(row: &SolverRow, scale: Scale) -> Markup {
    html! {
        @for subtask in &row.subtasks {
            span.subtask data-verdict=(subtask.verdict.code()) {
                bdi { (subtask.name.to_message()) } ": "
                @if subtask.verdict == Verdict::Accepted {
                    (scale.apply(subtask.points))
                } @else if let Some(case) = subtask.first_failed_case {
                    a href={ "#" (row.anchor()) } data-case=(case) { (subtask.verdict.code()) }
                } @else {
                    (subtask.verdict.code())
                }
            }
            " "
        }
    }
}
