//! Finds, reads and replaces the *parts* of a workbook, which are the XML files in its zip.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{Cursor, Write};

use roxmltree::{Document, Node};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::address::{CellAddress, CellRange};
use crate::files::read::read_bounded;
use crate::text::messages;

messages! {
    pub enum WorkbookError {
        /// The message of the zip or XML library.
        Unreadable(String),
        /// The workbook refers to a part that it does not have.
        MissingPart(String),
        /// The file is not an ordinary workbook. It may be a template or an add-in, which Excel
        /// would refuse to open under the extension `xlsx`.
        NotAWorkbook,
        /// The text for this cell is longer than Excel allows.
        TooLong(CellAddress),
        /// Reading back the edited copy of the workbook gave an unexpected value in this cell.
        Differs { sheet: String, cell: CellAddress },
    }
}

/// The zip of a workbook, with the location of its sheets.
pub struct WorkbookParts {
    pub bytes: Vec<u8>,
    /// The path of the part that lists the sheets.
    pub main_path: String,
    pub sheets: Vec<SheetPart>,
}

pub struct SheetPart {
    pub name: String,
    pub path: String,
}

/// A `<row>` element of a sheet.
pub struct RowElement<'a> {
    pub node: Node<'a, 'a>,
    /// The row number, which starts at 1.
    pub line: usize,
    /// The cells (`<c>` elements), keyed by their column index.
    pub cells: BTreeMap<usize, Node<'a, 'a>>,
}

/// A link from one part to another.
struct Relationship {
    id: String,
    kind: String,
    /// The path of the other part in the zip.
    target: String,
}

impl WorkbookParts {
    pub fn open(bytes: Vec<u8>) -> Result<Self, WorkbookError> {
        let mut parts = Self { bytes, main_path: String::new(), sheets: Vec::new() };
        let from_root = parts.relationships_of("")?;
        let main = from_root.into_iter().find(|link| link.kind.ends_with("/officeDocument"));
        parts.main_path = main.ok_or(WorkbookError::NotAWorkbook)?.target;

        let links = parts.relationships_of(&parts.main_path)?;
        let xml = parts.read(&parts.main_path)?;
        for sheet in elements(&parse(&xml)?, "sheet") {
            // Ignore the namespace of `r:id`, because it differs between the Strict and the
            // Transitional edition of the file format.
            let id = sheet.attributes().find(|attribute| attribute.name() == "id");
            let link = id.and_then(|id| links.iter().find(|link| link.id == id.value()));
            if let Some((name, link)) = sheet.attribute("name").zip(link) {
                parts.sheets.push(SheetPart { name: name.to_owned(), path: link.target.clone() });
            }
        }
        Ok(parts)
    }

    /// Returns the text of a part. The path is matched case-insensitively.
    pub fn read(&self, path: &str) -> Result<String, WorkbookError> {
        let mut zip = self.zip()?;
        let index = zip.file_names_raw().position(|name| is_same_part(name, path));
        let index = index.ok_or_else(|| WorkbookError::MissingPart(path.to_owned()))?;
        let part = zip.by_index(index).map_err(unreadable)?;
        let size = part.size();
        String::from_utf8(read_bounded(part, size).map_err(unreadable)?).map_err(unreadable)
    }

    /// Returns the text of the part that the part at `path` links to, by a link whose type ends in
    /// `kind`. Returns None if there is no such link.
    pub fn read_linked(&self, path: &str, kind: &str) -> Result<Option<String>, WorkbookError> {
        let links = match self.relationships_of(path) {
            Err(WorkbookError::MissingPart(_)) => return Ok(None),
            links => links?,
        };
        let link = links.iter().find(|link| link.kind.ends_with(kind));
        link.map(|link| self.read(&link.target)).transpose()
    }

    /// Returns the file extension that Excel demands for this kind of workbook.
    pub fn extension(&self) -> Result<&'static str, WorkbookError> {
        let content_types = self.read("[Content_Types].xml").unwrap_or_default();
        if content_types.contains("sheet.macroEnabled.main") {
            Ok("xlsm")
        } else if content_types.contains("template.") || content_types.contains("addin.") {
            Err(WorkbookError::NotAWorkbook)
        } else {
            Ok("xlsx")
        }
    }

    /// Returns a copy of the zip with some parts replaced. `texts` maps the path of each such part
    /// to its new text.
    pub fn with_replaced(&self, texts: &BTreeMap<&str, String>) -> Result<Vec<u8>, WorkbookError> {
        let mut original = self.zip()?;
        let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
        for index in 0..original.len() {
            let part = original.by_index_raw(index).map_err(unreadable)?;
            match texts.iter().find(|(path, _)| is_same_part(part.name_raw(), path)) {
                Some((path, text)) => {
                    copy.start_file(*path, SimpleFileOptions::default()).map_err(unreadable)?;
                    copy.write_all(text.as_bytes()).map_err(unreadable)?;
                }
                None => copy.raw_copy_file(part).map_err(unreadable)?,
            }
        }
        Ok(copy.finish().map_err(unreadable)?.into_inner())
    }

    fn zip(&self) -> Result<ZipArchive<Cursor<&[u8]>>, WorkbookError> {
        ZipArchive::new(Cursor::new(&self.bytes[..])).map_err(unreadable)
    }

    /// Returns the links from the part at `path`. For an empty path, returns the zip's top-level
    /// links.
    fn relationships_of(&self, path: &str) -> Result<Vec<Relationship>, WorkbookError> {
        let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
        let xml = self.read(&format!("{folder}_rels/{name}.rels"))?;
        let document = parse(&xml)?;
        let links = elements(&document, "Relationship").map(|link| {
            let attribute = |name| link.attribute(name).unwrap_or_default();
            let target = resolved(folder, attribute("Target"));
            Relationship { id: attribute("Id").into(), kind: attribute("Type").into(), target }
        });
        Ok(links.collect())
    }
}

/// Returns the path in the zip that `target` names, as seen from `folder`.
fn resolved(folder: &str, target: &str) -> String {
    let start = if target.starts_with('/') { "" } else { folder };
    let mut names = Vec::new();
    for name in start.split('/').chain(target.split('/')) {
        match name {
            "" | "." => {}
            ".." => {
                names.pop();
            }
            _ => names.push(name),
        }
    }
    names.join("/")
}

fn is_same_part(name_in_zip: &[u8], path: &str) -> bool {
    String::from_utf8_lossy(name_in_zip).replace('\\', "/").eq_ignore_ascii_case(path)
}

/// Wraps an error from reading or writing the zip or its XML.
pub fn unreadable(error: impl Display) -> WorkbookError {
    WorkbookError::Unreadable(error.to_string())
}

pub fn parse(xml: &str) -> Result<Document<'_>, WorkbookError> {
    Document::parse(xml).map_err(unreadable)
}

/// Returns every element with this name, whatever its namespace.
pub fn elements<'a>(document: &'a Document, name: &str) -> impl Iterator<Item = Node<'a, 'a>> {
    document.descendants().filter(move |node| node.tag_name().name() == name)
}

pub fn child<'a>(parent: Node<'a, 'a>, name: &str) -> Option<Node<'a, 'a>> {
    parent.children().find(|node| node.tag_name().name() == name)
}

/// Whether an element has this boolean attribute set.
pub fn has_flag(element: Node, name: &str) -> bool {
    matches!(element.attribute(name), Some("1" | "true"))
}

/// Returns the cells that the `ref` attribute of an element names.
pub fn referenced_range(element: Node) -> Option<CellRange> {
    CellRange::parse(element.attribute("ref")?)
}

/// Returns the columns that a `<col>` element describes, as indices that start at 0.
pub fn described_columns(element: Node) -> Option<std::ops::RangeInclusive<usize>> {
    let index = |name| element.attribute(name)?.parse::<usize>().ok()?.checked_sub(1);
    Some(index("min")?..=index("max")?)
}

/// Returns the rows of a sheet. The `r` attribute, which gives the position of a row or a cell, is
/// optional. Without it, a row comes right after the previous row, and a cell right after the
/// previous cell.
pub fn rows_of<'a>(sheet: &'a Document) -> Vec<RowElement<'a>> {
    let Some(data) = child(sheet.root_element(), "sheetData") else { return Vec::new() };
    let mut rows: Vec<RowElement> = Vec::new();
    for node in data.children().filter(|node| node.tag_name().name() == "row") {
        let next_line = rows.last().map_or(1, |row| row.line + 1);
        let explicit_line = node.attribute("r").and_then(|line| line.parse::<u32>().ok());

        let mut cells = BTreeMap::new();
        let mut column = 0;
        for cell in node.children().filter(|node| node.tag_name().name() == "c") {
            let address = cell.attribute("r").and_then(CellAddress::parse);
            column = address.map_or(column, |address| address.column);
            cells.insert(column, cell);
            column += 1;
        }
        let line = explicit_line.map_or(next_line, |line| line as usize);
        rows.push(RowElement { node, line, cells });
    }
    rows
}
