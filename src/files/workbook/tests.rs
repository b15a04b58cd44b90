//! Tests of filling in a workbook, and a builder of small workbooks that other tests use too.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

use super::parts::{WorkbookError, WorkbookParts};
use super::{CellAddress, CellValue, Worksheet};
use crate::text::escape_xml;

const RELATIONSHIPS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

pub struct TestSheet {
    pub name: String,
    pub is_hidden: bool,
    /// The XML inside the `<worksheet>` element.
    pub xml: String,
}

impl TestSheet {
    /// Makes a sheet from lines of cells with `|` between them. `=A1+1→3` is a formula with the
    /// stored result 3.
    pub fn new(name: &str, lines: &str) -> Self {
        let rows: Vec<Vec<&str>> = lines.lines().map(|line| line.split('|').collect()).collect();
        Self::of_rows(name, &rows)
    }

    pub fn of_rows(name: &str, rows: &[Vec<impl AsRef<str>>]) -> Self {
        let mut xml = String::new();
        for (cells, line) in rows.iter().zip(1..) {
            xml += &format!("<row r=\"{line}\">");
            for (column, text) in cells.iter().enumerate() {
                xml += &cell_xml(CellAddress { line, column }, &escape_xml(text.as_ref()));
            }
            xml += "</row>";
        }
        Self { name: name.into(), is_hidden: false, xml: format!("<sheetData>{xml}</sheetData>") }
    }

    pub fn hidden(self) -> Self {
        Self { is_hidden: true, ..self }
    }

    /// Merges the cells in each of `ranges`.
    pub fn merging(mut self, ranges: &[&str]) -> Self {
        let ranges = ranges.iter().map(|range| format!("<mergeCell ref=\"{range}\"/>"));
        self.xml += &format!("<mergeCells>{}</mergeCells>", ranges.collect::<String>());
        self
    }

    /// Replaces a piece of the sheet's XML.
    pub fn edited(mut self, from: &str, to: &str) -> Self {
        assert!(self.xml.contains(from), "no {from} in {}", self.xml);
        self.xml = self.xml.replacen(from, to, 1);
        self
    }
}

/// Returns the XML of a cell, from its text in the notation of `TestSheet::new`.
fn cell_xml(address: CellAddress, text: &str) -> String {
    let is_number = |text: &str| text.parse::<f64>().is_ok();
    match text.strip_prefix('=').map(|formula| formula.split_once('→').ok_or(formula)) {
        Some(Ok((formula, result))) => {
            let kind = if is_number(result) { "n" } else { "str" };
            format!("<c r=\"{address}\" t=\"{kind}\"><f>{formula}</f><v>{result}</v></c>")
        }
        Some(Err(formula)) => format!("<c r=\"{address}\"><f>{formula}</f></c>"),
        None if text.is_empty() => String::new(),
        None if is_number(text) => format!("<c r=\"{address}\"><v>{text}</v></c>"),
        None => format!("<c r=\"{address}\" t=\"inlineStr\"><is><t>{text}</t></is></c>"),
    }
}

/// Returns the bytes of a workbook file. A cell with the attribute `s="1"` is shown in the number
/// format `format`.
pub fn workbook_with_format(sheets: &[TestSheet], format: &str) -> Vec<u8> {
    let link = |id: usize, kind: &str, target: &str| {
        format!("<Relationship Id='r{id}' Type='{RELATIONSHIPS}/{kind}' Target='{target}'/>")
    };
    let mut list = String::new();
    let mut links = String::new();
    for (TestSheet { name, is_hidden, .. }, id) in sheets.iter().zip(1..) {
        let state = if *is_hidden { "hidden" } else { "visible" };
        list += &format!("<sheet name='{name}' sheetId='{id}' state='{state}' r:id='r{id}'/>");
        links += &link(id, "worksheet", &format!("sheet{id}.xml"));
    }

    let main_link = link(1, "officeDocument", "xl/workbook.xml");
    let main = format!("<workbook xmlns:r='{RELATIONSHIPS}'><sheets>{list}</sheets></workbook>");
    let styles = format!(
        "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='{format}'/></numFmts>\
         <cellXfs><xf numFmtId='0'/><xf numFmtId='164'/></cellXfs></styleSheet>"
    );
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, xml: &str| {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
    };
    add("_rels/.rels", &format!("<Relationships>{main_link}</Relationships>"));
    add("xl/workbook.xml", &main);
    add("xl/_rels/workbook.xml.rels", &format!("<Relationships>{links}</Relationships>"));
    add("xl/styles.xml", &styles);
    for (sheet, id) in sheets.iter().zip(1..) {
        add(&format!("xl/sheet{id}.xml"), &format!("<worksheet>{}</worksheet>", sheet.xml));
    }
    zip.finish().unwrap().into_inner()
}

pub fn workbook(sheets: &[TestSheet]) -> Vec<u8> {
    workbook_with_format(sheets, "0.0")
}

fn address(text: &str) -> CellAddress {
    CellAddress::parse(text).unwrap()
}

/// Fills cells of the sheet `S`, and returns the XML files of the edited copy.
fn fill(
    file: Vec<u8>,
    values: impl IntoIterator<Item = (&'static str, CellValue)>,
) -> Result<WorkbookParts, WorkbookError> {
    let sheet = Worksheet::open(file, "S")?;
    let values: BTreeMap<_, _> =
        values.into_iter().map(|(cell, value)| (address(cell), value)).collect();
    let stale = sheet.stale_cells(values.keys().copied(), [].into_iter())?;
    WorkbookParts::open(sheet.filled(&values, &stale)?.bytes)
}

#[test]
fn addresses_round_trip_and_invalid_ones_are_rejected() {
    for text in ["A1", "Z9", "AA10", "AZ3", "XFD1048576"] {
        assert_eq!(address(text).to_string(), text);
    }
    assert_eq!(address("$AB$7"), CellAddress { line: 7, column: 27 });
    for text in ["", "A", "7", "A0", "ABCD1", "가1", "A1B"] {
        assert_eq!(CellAddress::parse(text), None, "{text}");
    }
}

#[test]
fn a_filled_cell_keeps_its_style_or_inherits_it_from_its_row_or_column() {
    let xml = r#"<dimension ref="A1:C2"/><cols><col min="2" max="4" style="1"/></cols><sheetData>
        <row><c><v>1</v></c><c r="C1" s="0"><v>2</v></c></row>
        <row s="0" customFormat="1"><c><v>3</v></c></row></sheetData><extLst><a/></extLst>"#;
    let file = workbook(&[TestSheet { name: "S".into(), is_hidden: false, xml: xml.into() }]);
    let values = ["B1", "C1", "D1", "B2"].map(|cell| (cell, CellValue::Number(7.5)));

    let cell = |address, style| format!(r#"<c r="{address}" s="{style}"><v>7.5</v></c>"#);
    let expected = xml
        .replace("A1:C2", "A1:D2")
        .replace(
            r#"<c r="C1" s="0"><v>2</v></c>"#,
            &(cell("B1", 1) + &cell("C1", 0) + &cell("D1", 1)),
        )
        .replace("<v>3</v></c>", &format!("<v>3</v></c>{}", cell("B2", 0)));
    let copy = fill(file, values).unwrap();
    assert_eq!(copy.read("xl/sheet1.xml").unwrap(), format!("<worksheet>{expected}</worksheet>"));
}

#[test]
fn text_is_never_stored_as_a_formula_or_a_number() {
    for text in ["=1+1", "<b> & \"x\"", " 줄\n바꿈 ", "_x000D_", "12", ""] {
        let file = workbook(&[TestSheet::new("S", "a|b")]);
        // `filled` reads the text back, and fails if it differs.
        let copy = fill(file, [("B1", CellValue::Text(text.into()))]).unwrap();
        let xml = copy.read("xl/sheet1.xml").unwrap();
        assert!(!xml.contains("<f>") && !xml.contains("<v>") && !xml.contains(">b<"), "{xml}");
    }
}

#[test]
fn only_formulas_that_may_depend_on_a_changed_cell_lose_their_results() {
    let marks = TestSheet::new("S", "5|1|=A1*2→10|=A1+$B$1→6|=LOG10(D1)→0.8|=\"B1\"&amp;A1→x")
        .edited("&amp;amp;", "&amp;");
    let totals =
        TestSheet::new("the sums", "=SUM(S!E:E)→0.8|=S!C1→10|=total→6|=INDIRECT(\"S!B1\")→1");
    let shared = TestSheet::new("T", "=S!A1→5|=same→1\n||='the sums'!A1→0.8")
        .edited("<f>S!A1", "<f t='shared' ref='A1:B1' si='0'>S!A1")
        .edited("<f>same</f>", "<f t='shared' si='0'/>");
    let copy = fill(workbook(&[marks, totals, shared]), [("B1", CellValue::Number(9.0))]).unwrap();

    let results = |part| {
        let xml = copy.read(part).unwrap();
        let values = xml.split("<v>").skip(1).map(|rest| rest.split('<').next().unwrap());
        values.collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        ["xl/sheet1.xml", "xl/sheet2.xml", "xl/sheet3.xml"].map(results),
        ["5 9 10 x", "10", "5"]
    );
    let main = copy.read("xl/workbook.xml").unwrap();
    assert!(main.contains(r#"</sheets><calcPr fullCalcOnLoad="1"/>"#), "{main}");
}

#[test]
fn a_copy_that_would_not_show_the_value_is_refused() {
    // The cell is formatted as a date, so the number 15 would be shown as a day in 1900.
    let dated = TestSheet::new("S", "a|1").edited(r#"<c r="B1">"#, r#"<c r="B1" s="1">"#);
    let file = workbook_with_format(&[dated], "yyyy-mm-dd");
    let error = fill(file.clone(), [("B1", CellValue::Number(15.0))]).err();
    assert_eq!(error, Some(WorkbookError::Differs { sheet: "S".into(), cell: address("B1") }));

    let error = fill(file, [("A1", CellValue::Text("a".repeat(40_000)))]).err();
    assert_eq!(error, Some(WorkbookError::TooLong(address("A1"))));
}
