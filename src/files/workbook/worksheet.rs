//! Reads the properties of a sheet other than its values: which cells have formulas, which are
//! merged or annotated, and which rows and columns are hidden. A *line* is a row number, starting
//! at 1.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use roxmltree::Node;

use super::address::{CellAddress, CellRange};
use super::annotations::{notes_on, struck_styles};
use super::parts::{
    WorkbookError, WorkbookParts, child, described_columns, elements, has_flag, parse,
    referenced_range, rows_of,
};

/// One sheet of a workbook, together with the whole file.
pub struct Worksheet {
    pub(super) parts: WorkbookParts,
    /// The position of this sheet among the sheets of `parts`.
    pub(super) index: usize,
    formulas: BTreeSet<CellAddress>,
    /// The ranges that an array formula fills. Only the first cell of each range contains the
    /// formula.
    arrays: Vec<CellRange>,
    /// The formula cells for which the file stores no result, or only an error.
    uncomputed: BTreeSet<CellAddress>,
    merged: Vec<CellRange>,
    hidden_lines: BTreeSet<usize>,
    hidden_columns: Vec<RangeInclusive<usize>>,
    notes: BTreeMap<CellAddress, String>,
    struck_through: BTreeSet<CellAddress>,
}

impl Worksheet {
    /// Opens the sheet `name` of a workbook. `bytes` is the content of the workbook's file.
    pub fn open(bytes: Vec<u8>, name: &str) -> Result<Self, WorkbookError> {
        let parts = WorkbookParts::open(bytes)?;
        let index = parts.sheets.iter().position(|sheet| sheet.name == name);
        let index = index.ok_or_else(|| WorkbookError::MissingPart(name.to_owned()))?;
        let main_xml = parts.read(&parts.main_path)?;
        let recalculates_on_open = elements(&parse(&main_xml)?, "calcPr")
            .any(|settings| has_flag(settings, "fullCalcOnLoad"));

        let xml = parts.read(&parts.sheets[index].path)?;
        let document = parse(&xml)?;
        let hidden_columns = elements(&document, "col").filter(|&node| has_flag(node, "hidden"));
        let struck_styles = struck_styles(&parts)?;
        let mut sheet = Self {
            notes: notes_on(&parts, &parts.sheets[index].path)?,
            struck_through: BTreeSet::new(),
            parts,
            index,
            formulas: BTreeSet::new(),
            arrays: Vec::new(),
            uncomputed: BTreeSet::new(),
            merged: elements(&document, "mergeCell").filter_map(referenced_range).collect(),
            hidden_lines: BTreeSet::new(),
            hidden_columns: hidden_columns.filter_map(described_columns).collect(),
        };

        for row in rows_of(&document) {
            if has_flag(row.node, "hidden") {
                sheet.hidden_lines.insert(row.line);
            }
            for (column, cell) in row.cells {
                let address = CellAddress { line: row.line, column };
                // The `s` attribute is the index of the cell's style.
                let style = cell.attribute("s").and_then(|index| index.parse().ok());
                if style.is_some_and(|style| struck_styles.contains(&style)) {
                    sheet.struck_through.insert(address);
                }

                // The `<f>` element is the cell's formula, and its `t` attribute is the formula's
                // type.
                let Some(formula) = child(cell, "f") else { continue };
                sheet.formulas.insert(address);
                if formula.attribute("t") == Some("array") {
                    sheet.arrays.extend(referenced_range(formula));
                }
                if !has_result(cell, recalculates_on_open) {
                    sheet.uncomputed.insert(address);
                }
            }
        }
        Ok(sheet)
    }

    pub fn name(&self) -> &str {
        &self.parts.sheets[self.index].name
    }

    pub fn has_formula(&self, cell: CellAddress) -> bool {
        self.formulas.contains(&cell) || self.arrays.iter().any(|range| range.contains(cell))
    }

    /// Returns the formula cells for which the file stores no result, or only an error.
    pub fn uncomputed_cells(&self) -> impl Iterator<Item = CellAddress> {
        self.uncomputed.iter().copied()
    }

    /// Returns the merged range that `cell` is a part of, if any.
    pub fn merged_range(&self, cell: CellAddress) -> Option<&CellRange> {
        self.merged.iter().find(|range| range.contains(cell))
    }

    /// Returns the index of the first column that is free for new data. `width` is the number of
    /// columns that have values. The free column is to the right of those columns, of every
    /// formula, and of every merged range that spans several rows.
    pub fn first_free_column(&self, width: usize) -> usize {
        let with_formula = self.formulas.iter().map(|cell| cell.column);
        // Ignore a merged range of one row. It is typically a title across the whole sheet, and the
        // cells below it are still free.
        let tall_ranges =
            self.merged.iter().filter(|range| range.lines.start() < range.lines.end());
        let in_range = tall_ranges.chain(&self.arrays).map(|range| *range.columns.end());
        with_formula.chain(in_range).map(|column| column + 1).fold(width, usize::max)
    }

    /// Returns the notes that are attached to the cells of a line.
    pub fn notes_in(&self, line: usize) -> impl Iterator<Item = &str> {
        let cells = CellAddress { line, column: 0 }..CellAddress { line: line + 1, column: 0 };
        self.notes.range(cells).map(|(_, text)| text.as_str())
    }

    pub fn is_struck_through(&self, cell: CellAddress) -> bool {
        self.struck_through.contains(&cell)
    }

    pub fn is_row_hidden(&self, line: usize) -> bool {
        self.hidden_lines.contains(&line)
    }

    pub fn is_column_hidden(&self, column: usize) -> bool {
        self.hidden_columns.iter().any(|columns| columns.contains(&column))
    }
}

/// Whether the file stores the result of a formula cell.
///
/// A script that writes a workbook does not evaluate formulas. It stores no result or a 0, and asks
/// the spreadsheet to recalculate everything on opening. So if `recalculates_on_open` is true, a 0
/// does not count as a result.
fn has_result(cell: Node, recalculates_on_open: bool) -> bool {
    let Some(value) = child(cell, "v") else { return false };
    // `<v>` is the stored value, and `t` is its type: `e` for an error, and `str` for text.
    match (cell.attribute("t"), value.text()) {
        (Some("e"), _) => false,
        (Some("str"), _) => true,
        (_, None) => false,
        (_, Some(number)) => number != "0" || !recalculates_on_open,
    }
}
