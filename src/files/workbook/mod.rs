//! Fills in a few cells of an Excel workbook, without touching anything else.
//!
//! A workbook is a zip of XML files, called parts. Libraries that load a workbook and save it again
//! drop the features that they do not support, such as some charts and validation rules. So this
//! module replaces only the XML of the cells that change, and copies every other byte.
//! `files/sheet.rs` reads the values of the cells.

mod address;
mod annotations;
mod fill;
mod parts;
mod stale;
#[cfg(test)]
pub mod tests;
mod worksheet;

pub use address::CellAddress;
pub use fill::{CellValue, FilledWorkbook};
pub use worksheet::Worksheet;
