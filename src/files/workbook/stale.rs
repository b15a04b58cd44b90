//! Finds the *stale* formulas, whose stored result is out of date once some cells have changed.
//!
//! A workbook stores the last result of each formula, and LibreOffice and most previews show that
//! result without calculating again.
//!
//! Dependencies are tracked between whole columns, and not between single cells. So some formulas
//! may be marked as stale although they are not. That is harmless: the spreadsheet just calculates
//! them again.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::address::CellRange;
use super::parts::{RowElement, SheetPart, child, referenced_range};

/// Matches the next string, reference, name or number of a formula. A function's name is matched
/// with its opening parenthesis.
static OPERAND: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#""(?:[^"]|"")*"|(?:'(?:[^']|'')*'|[^\s(),;+\-*/^&=<>%{}"'])+\(?"#)
        .expect("the pattern is valid")
});
/// These functions read cells that the formula does not name.
const INDIRECT_FUNCTIONS: [&str; 2] = ["INDIRECT(", "OFFSET("];

/// A column in a workbook, given by the index of its sheet and its index within that sheet.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct SheetColumn {
    pub sheet: usize,
    pub column: usize,
}

/// The columns that a formula reads, and the columns that receive its results.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Dependency {
    /// This is `None` if the formula may read any cell, for example through a named range.
    reads: Option<Vec<ColumnSpan>>,
    fills: ColumnSpan,
}

/// Adjacent columns of one sheet.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ColumnSpan {
    first: SheetColumn,
    last: SheetColumn,
}

impl ColumnSpan {
    fn new(sheet: usize, columns: RangeInclusive<usize>) -> Self {
        Self {
            first: SheetColumn { sheet, column: *columns.start() },
            last: SheetColumn { sheet, column: *columns.end() },
        }
    }

    fn has_any_of(&self, columns: &BTreeSet<SheetColumn>) -> bool {
        columns.range(self.first..=self.last).next().is_some()
    }
}

/// Returns the dependencies of the formulas in `rows`, which belong to `sheets[sheet]`.
pub fn dependencies_in(
    rows: &[RowElement],
    sheet: usize,
    sheets: &[SheetPart],
) -> BTreeSet<Dependency> {
    let mut dependencies = BTreeSet::new();
    for (&column, &cell) in rows.iter().flat_map(|row| &row.cells) {
        let Some(formula) = child(cell, "f") else { continue };
        // A *shared formula* is one formula that was copied over a range of cells. Only the first
        // cell stores the text, and its `ref` attribute gives the range. Skip the other cells.
        let Some(text) = formula.text() else { continue };
        let filled = referenced_range(formula).map_or(column..=column, |range| range.columns);

        // References shift when a formula is copied: one column to the right, `A1` becomes `B1`. So
        // widen each range that is read by the number of extra columns that the formula covers.
        let extra_columns = filled.end() - filled.start();
        let reads = columns_read_by(text, sheet, sheets).map(|mut spans| {
            for span in &mut spans {
                span.last.column += extra_columns;
            }
            spans
        });
        dependencies.insert(Dependency { reads, fills: ColumnSpan::new(sheet, filled) });
    }
    dependencies
}

/// Returns the columns that contain a formula which depends, directly or indirectly, on a `changed`
/// column. The `fixed` columns are known not to depend on a changed column, and are never returned.
pub fn stale_columns(
    mut dependencies: BTreeSet<Dependency>,
    changed: &BTreeSet<SheetColumn>,
    fixed: &BTreeSet<SheetColumn>,
) -> BTreeSet<SheetColumn> {
    let mut stale = BTreeSet::new();
    let mut newly_changed = changed.clone();
    while !newly_changed.is_empty() {
        let has_change = |span: &ColumnSpan| span.has_any_of(&newly_changed);
        let (affected, others): (BTreeSet<_>, _) = dependencies.into_iter().partition(|formula| {
            formula.reads.as_ref().is_none_or(|spans| spans.iter().any(has_change))
        });
        dependencies = others;

        newly_changed.clear();
        for Dependency { fills: ColumnSpan { first, last }, .. } in affected {
            let columns =
                (first.column..=last.column).map(|column| SheetColumn { column, ..first });
            newly_changed.extend(columns.filter(|column| !fixed.contains(column)));
        }
        stale.extend(&newly_changed);
    }
    stale
}

/// Whether a formula on `own_sheet` may read one of `columns`.
pub fn may_read(
    formula: &str,
    own_sheet: usize,
    sheets: &[SheetPart],
    columns: &BTreeSet<SheetColumn>,
) -> bool {
    let spans = columns_read_by(formula, own_sheet, sheets);
    spans.is_none_or(|spans| spans.iter().any(|span| span.has_any_of(columns)))
}

/// Returns the columns that a formula on `own_sheet` refers to, or `None` if it may read any cell.
fn columns_read_by(
    formula: &str,
    own_sheet: usize,
    sheets: &[SheetPart],
) -> Option<Vec<ColumnSpan>> {
    let mut spans = Vec::new();
    for operand in OPERAND.find_iter(formula).map(|found| found.as_str()) {
        let is_constant = operand.starts_with('"')
            || operand.parse::<f64>().is_ok()
            || ["TRUE", "FALSE"].contains(&operand);
        // Skip a function's name, since it refers to no cell. The exceptions are the
        // `INDIRECT_FUNCTIONS` and a function that ends a range, as in `A1:INDEX(`. These may read
        // any cell, and make this return `None` below.
        let is_ordinary_function = operand.ends_with('(')
            && !operand.contains(':')
            && !INDIRECT_FUNCTIONS.contains(&operand.to_uppercase().as_str());
        if is_constant || is_ordinary_function {
            continue;
        }

        let (sheet, range) = match operand.rsplit_once('!') {
            Some((quoted_name, range)) => {
                let name = quoted_name.trim_matches('\'').replace("''", "'");
                (sheets.iter().position(|sheet| sheet.name == name)?, range)
            }
            None => (own_sheet, operand),
        };
        spans.push(ColumnSpan::new(sheet, CellRange::parse(range)?.columns));
    }
    Some(spans)
}
