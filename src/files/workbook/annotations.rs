//! Reads what a person has said about cells without changing their values: notes that are attached
//! to cells, and text that is struck through.

use std::collections::{BTreeMap, BTreeSet};

use roxmltree::Node;

use super::address::CellAddress;
use super::parts::{WorkbookError, WorkbookParts, child, elements, parse, referenced_range};

/// Returns the text of each note on the sheet at `sheet_path`.
pub fn notes_on(
    parts: &WorkbookParts,
    sheet_path: &str,
) -> Result<BTreeMap<CellAddress, String>, WorkbookError> {
    let Some(xml) = parts.read_linked(sheet_path, "/comments")? else {
        return Ok(BTreeMap::new());
    };
    let document = parse(&xml)?;
    let notes = elements(&document, "comment").filter_map(|note| {
        let pieces = note.descendants().filter(|node| node.tag_name().name() == "t");
        let text = pieces.filter_map(|piece| piece.text()).collect();
        Some((referenced_range(note)?.first_cell(), text))
    });
    Ok(notes.collect())
}

/// Returns the indices of the cell styles whose font is struck through.
pub fn struck_styles(parts: &WorkbookParts) -> Result<BTreeSet<usize>, WorkbookError> {
    let Some(xml) = parts.read_linked(&parts.main_path, "/styles")? else {
        return Ok(BTreeSet::new());
    };
    let document = parse(&xml)?;
    let entries_of = |list| -> Vec<Node> {
        let entries =
            child(document.root_element(), list).into_iter().flat_map(|list| list.children());
        entries.filter(Node::is_element).collect()
    };
    let fonts = entries_of("fonts");
    let is_struck = |style: &Node| {
        let font = style.attribute("fontId").and_then(|id| fonts.get(id.parse::<usize>().ok()?));
        let strike = font.and_then(|&font| child(font, "strike"));
        strike.is_some_and(|strike| !matches!(strike.attribute("val"), Some("0" | "false")))
    };
    let styles = entries_of("cellXfs");
    Ok((0..styles.len()).filter(|&index| is_struck(&styles[index])).collect())
}
