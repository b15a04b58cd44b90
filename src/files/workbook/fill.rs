//! Makes a copy of a workbook in which some cells have new values, and checks that copy.
//!
//! A workbook is a zip of XML files, called *parts*. The *main part* lists the sheets, and each
//! sheet has a part of its own. There a cell is a `<c>` element, whose `r` attribute is its address
//! and whose `s` attribute is its style. The cell contains its formula in `<f>`, and its value in
//! `<v>` or, for inline text, in `<is>`.
//!
//! A formula is *stale* if it depends on a changed cell, so that its stored result is out of date.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;
use roxmltree::{Document, Node};

use super::address::CellAddress;
use super::parts::{
    RowElement, WorkbookError, child, described_columns, elements, has_flag, parse,
    referenced_range, rows_of, unreadable,
};
use super::stale::{SheetColumn, dependencies_in, may_read, stale_columns};
use super::worksheet::Worksheet;
use crate::files::sheet::{Sheet, read_workbook};
use crate::text::escape_xml;

/// Excel refuses to open a workbook if the text in a cell has more UTF-16 code units than this.
const MAX_TEXT_LENGTH: usize = 32_767;
/// The elements of the main part that must come before the calculation settings (`<calcPr>`),
/// according to the file format's standard.
const BEFORE_CALCULATION_SETTINGS: [&str; 4] =
    ["sheets", "functionGroups", "externalReferences", "definedNames"];

/// Matches text that a spreadsheet would read as an escaped character, such as `_x000D_`.
static ESCAPE_LOOKALIKE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("_(x[0-9A-Fa-f]{4}_)").expect("the pattern is valid"));

/// The new value of a cell. Text is never stored as a formula, whatever it starts with.
pub enum CellValue {
    Number(f64),
    /// An empty text clears the cell.
    Text(String),
}

pub struct FilledWorkbook {
    pub bytes: Vec<u8>,
    /// The file extension that the copy needs, such as `xlsx`.
    pub extension: &'static str,
}

/// A replacement for a range of bytes in a part's XML. An empty range inserts the text.
struct XmlEdit {
    range: Range<usize>,
    text: String,
}

/// The formula cells whose stored result is out of date, for each sheet of the workbook.
pub struct StaleCells {
    by_sheet: Vec<BTreeSet<CellAddress>>,
}

impl Worksheet {
    /// Finds the formulas that depend on the `changed` cells of this sheet. Formulas in this
    /// sheet's `fixed_columns` are never reported: the caller has established that their results
    /// stay the same.
    pub fn stale_cells(
        &self,
        changed: impl Iterator<Item = CellAddress>,
        fixed_columns: impl Iterator<Item = usize>,
    ) -> Result<StaleCells, WorkbookError> {
        let mut dependencies = BTreeSet::new();
        let mut formulas_by_sheet = Vec::new();
        for (index, sheet) in self.parts.sheets.iter().enumerate() {
            let xml = self.parts.read(&sheet.path)?;
            let document = parse(&xml)?;
            let rows = rows_of(&document);
            dependencies.extend(dependencies_in(&rows, index, &self.parts.sheets));
            let formulas = cells_of(&rows).filter_map(|(address, cell)| {
                Some((address, child(cell, "f")?.text().map(str::to_owned)))
            });
            formulas_by_sheet.push(Vec::from_iter(formulas));
        }

        let on_this_sheet = |column| SheetColumn { sheet: self.index, column };
        let changed = changed.map(|cell| on_this_sheet(cell.column)).collect();
        let fixed = fixed_columns.map(on_this_sheet).collect();
        let stale = stale_columns(dependencies, &changed, &fixed);
        let affected = &stale | &changed;

        // A stale column may also have formulas that read nothing affected, such as a mark that the
        // teacher typed as `=90*0.8` above a total.
        let mut by_sheet = Vec::new();
        for (sheet, mut formulas) in formulas_by_sheet.into_iter().enumerate() {
            formulas.retain(|(cell, text)| {
                stale.contains(&SheetColumn { sheet, column: cell.column })
                    && text
                        .as_ref()
                        .is_none_or(|text| may_read(text, sheet, &self.parts.sheets, &affected))
            });
            by_sheet.push(formulas.into_iter().map(|(cell, _)| cell).collect());
        }
        Ok(StaleCells { by_sheet })
    }

    /// Returns a copy of the workbook with new `values` in this sheet. The `stale` formulas lose
    /// their stored results, so that a spreadsheet calculates them when it opens the copy. Each
    /// value must be in a row that the sheet already has, and must not replace a formula.
    pub fn filled(
        &self,
        values: &BTreeMap<CellAddress, CellValue>,
        stale: &StaleCells,
    ) -> Result<FilledWorkbook, WorkbookError> {
        let mut new_parts = BTreeMap::new();
        for (index, sheet) in self.parts.sheets.iter().enumerate() {
            let xml = self.parts.read(&sheet.path)?;
            let document = parse(&xml)?;
            let rows = rows_of(&document);
            let mut edits = edits_to_drop_results(&rows, &stale.by_sheet[index]);
            if index == self.index {
                edits.extend(edits_to_set_cells(&document, &rows, values)?);
                edits.extend(edit_to_widen_dimension(&document, values));
            }
            if !edits.is_empty() {
                new_parts.insert(sheet.path.as_str(), apply_edits(&xml, edits));
            }
        }
        if stale.by_sheet.iter().any(|cells| !cells.is_empty()) {
            let xml = self.parts.read(&self.parts.main_path)?;
            let edit = edit_to_request_calculation(&parse(&xml)?);
            new_parts.insert(&self.parts.main_path, apply_edits(&xml, Vec::from_iter(edit)));
        }
        // Check that the edited XML is still well-formed.
        for xml in new_parts.values() {
            parse(xml)?;
        }

        let bytes = self.parts.with_replaced(&new_parts)?;
        self.check_copy(&bytes, values, stale)?;
        Ok(FilledWorkbook { bytes, extension: self.parts.extension()? })
    }

    /// Reads the copy back with the library that read the original. Fails unless the cells of
    /// `values` show those values, and every other cell that is not stale shows what it did before.
    fn check_copy(
        &self,
        copy: &[u8],
        values: &BTreeMap<CellAddress, CellValue>,
        stale: &StaleCells,
    ) -> Result<(), WorkbookError> {
        let sheets_before = read_workbook(&self.parts.bytes).map_err(unreadable)?;
        let sheets_after = read_workbook(copy).map_err(unreadable)?;
        for (index, part) in self.parts.sheets.iter().enumerate() {
            let before = texts_of(&sheets_before, &part.name);
            let after = texts_of(&sheets_after, &part.name);
            let has_expected_text = |cell: &CellAddress| {
                let text = after.get(cell).copied().unwrap_or_default();
                match values.get(cell).filter(|_| index == self.index) {
                    Some(CellValue::Number(number)) => text.parse() == Ok(*number),
                    Some(CellValue::Text(expected)) => escape_xml(text) == escape_xml(expected),
                    None if stale.by_sheet[index].contains(cell) => text.is_empty(),
                    None => before.get(cell) == after.get(cell),
                }
            };
            let mut cells = before.keys().chain(after.keys()).chain(values.keys());
            if let Some(&cell) = cells.find(|cell| !has_expected_text(cell)) {
                return Err(WorkbookError::Differs { sheet: part.name.clone(), cell });
            }
        }
        Ok(())
    }
}

impl StaleCells {
    /// Returns the stale cells of `sheet`.
    pub fn on(&self, sheet: &Worksheet) -> &BTreeSet<CellAddress> {
        &self.by_sheet[sheet.index]
    }
}

/// Returns the text of each cell that is not empty on the sheet `name`.
fn texts_of<'a>(sheets: &'a [Sheet], name: &str) -> BTreeMap<CellAddress, &'a str> {
    let mut texts = BTreeMap::new();
    for row in sheets.iter().filter(|sheet| sheet.name == name).flat_map(|sheet| &sheet.rows) {
        for (column, text) in row.cells.iter().enumerate().filter(|(_, text)| !text.is_empty()) {
            texts.insert(CellAddress { line: row.line, column }, text.as_str());
        }
    }
    texts
}

fn cells_of<'a>(rows: &[RowElement<'a>]) -> impl Iterator<Item = (CellAddress, Node<'a, 'a>)> {
    rows.iter().flat_map(|row| {
        row.cells.iter().map(|(&column, &cell)| (CellAddress { line: row.line, column }, cell))
    })
}

/// Returns the edits that remove the stored results of the `stale` formulas.
fn edits_to_drop_results(rows: &[RowElement], stale: &BTreeSet<CellAddress>) -> Vec<XmlEdit> {
    let stale_cells = cells_of(rows).filter(|(address, _)| stale.contains(address));
    let results = stale_cells.filter_map(|(_, cell)| child(cell, "v").or(child(cell, "is")));
    results.map(|result| XmlEdit { range: result.range(), text: String::new() }).collect()
}

/// Returns the edits that put `values` into their cells. Each cell keeps its style.
fn edits_to_set_cells(
    sheet: &Document,
    rows: &[RowElement],
    values: &BTreeMap<CellAddress, CellValue>,
) -> Result<Vec<XmlEdit>, WorkbookError> {
    let rows_by_line: BTreeMap<usize, &RowElement> =
        rows.iter().map(|row| (row.line, row)).collect();
    let column_list = child(sheet.root_element(), "cols");

    let mut edits = Vec::new();
    for (&address, value) in values {
        // If the row is missing, `check_copy` reports the cell.
        let Some(row) = rows_by_line.get(&address.line) else { continue };
        let existing = row.cells.get(&address.column);
        // Cells must be in column order. So a new cell goes before the next cell to its right, or
        // else after the last cell of the row.
        let next = row.cells.range(address.column..).next().map(|(_, cell)| cell.range().start);
        let after_last = row.cells.values().next_back().map(|cell| cell.range().end);
        let Some(position) = next.or(after_last) else { continue };

        // A cell that is not in the file is shown in the style of its row, or else of its column.
        // Give the new cell that style, so that it looks the same.
        let style = match existing {
            Some(cell) => cell.attribute("s"),
            None if has_flag(row.node, "customFormat") => row.node.attribute("s"),
            None => column_list.and_then(|list| style_of_column(list, address.column)),
        };
        edits.push(XmlEdit {
            range: existing.map_or(position..position, Node::range),
            text: cell_xml(namespace_prefix(row.node), address, style, value)?,
        });
    }
    Ok(edits)
}

fn style_of_column<'a>(column_list: Node<'a, 'a>, column: usize) -> Option<&'a str> {
    let describes_column =
        |node: &Node| described_columns(*node).is_some_and(|columns| columns.contains(&column));
    column_list.children().find(describes_column)?.attribute("style")
}

/// Returns the XML of a cell. `prefix` is the namespace prefix for each element's name.
fn cell_xml(
    prefix: &str,
    address: CellAddress,
    style: Option<&str>,
    value: &CellValue,
) -> Result<String, WorkbookError> {
    let style = style.and_then(|style| style.parse::<u32>().ok());
    let style = style.map(|style| format!(r#" s="{style}""#)).unwrap_or_default();
    let start = format!(r#"<{prefix}c r="{address}"{style}"#);
    Ok(match value {
        CellValue::Number(number) => format!("{start}><{prefix}v>{number}</{prefix}v></{prefix}c>"),
        CellValue::Text(text) if text.is_empty() => format!("{start}/>"),
        CellValue::Text(text) if text.encode_utf16().count() > MAX_TEXT_LENGTH => {
            return Err(WorkbookError::TooLong(address));
        }
        CellValue::Text(text) => {
            // `_x005F_` is an escaped underscore. Writing it keeps a literal `_x000D_` in the text
            // from being read as a character code.
            let text = escape_xml(&ESCAPE_LOOKALIKE.replace_all(text, "_x005F_$1"));
            let content = format!(r#"<{prefix}t xml:space="preserve">{text}</{prefix}t>"#);
            format!(r#"{start} t="inlineStr"><{prefix}is>{content}</{prefix}is></{prefix}c>"#)
        }
    })
}

/// Returns the edit that widens the sheet's `<dimension>`, the range that it declares to be in use,
/// if a new value is to the right of that range. Some programs ignore cells outside the range.
fn edit_to_widen_dimension(
    sheet: &Document,
    values: &BTreeMap<CellAddress, CellValue>,
) -> Option<XmlEdit> {
    let dimension = child(sheet.root_element(), "dimension")?;
    let declared_range = referenced_range(dimension)?;
    let column = values.keys().map(|cell| cell.column).max()?;
    let last_cell = CellAddress { line: *declared_range.lines.end(), column };
    (column > *declared_range.columns.end()).then_some(XmlEdit {
        range: dimension.attribute_node("ref")?.range_value(),
        text: format!("{}:{last_cell}", declared_range.first_cell()),
    })
}

/// Returns the edit to the main part that makes Excel calculate every formula on opening.
fn edit_to_request_calculation(main: &Document) -> Option<XmlEdit> {
    let prefix = namespace_prefix(main.root_element());
    let insertion_at = |position, text| XmlEdit { range: position..position, text };
    let Some(settings) = elements(main, "calcPr").next() else {
        let mut children = main.root_element().children();
        let previous =
            children.rfind(|node| BEFORE_CALCULATION_SETTINGS.contains(&node.tag_name().name()))?;
        let element = format!(r#"<{prefix}calcPr fullCalcOnLoad="1"/>"#);
        return Some(insertion_at(previous.range().end, element));
    };

    Some(match settings.attribute_node("fullCalcOnLoad") {
        Some(flag) => XmlEdit { range: flag.range_value(), text: "1".to_owned() },
        None => {
            let after_name = settings.range().start + format!("<{prefix}calcPr").len();
            insertion_at(after_name, r#" fullCalcOnLoad="1""#.to_owned())
        }
    })
}

/// Returns the prefix with which the file writes an element's name, such as `x:`. It is usually
/// empty.
fn namespace_prefix<'a>(element: Node<'a, 'a>) -> &'a str {
    let after_bracket = &element.document().input_text()[element.range().start + 1..];
    let name = after_bracket.split([' ', '\t', '\r', '\n', '>', '/']).next().unwrap_or_default();
    name.find(':').map_or("", |colon| &name[..=colon])
}

/// Applies edits that do not overlap. Insertions at one position keep their order.
fn apply_edits(xml: &str, mut edits: Vec<XmlEdit>) -> String {
    edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
    let mut edited = String::new();
    let mut position = 0;
    for XmlEdit { range, text } in edits {
        edited += xml.get(position..range.start).unwrap_or_default();
        edited += &text;
        position = range.end;
    }
    edited + &xml[position..]
}
