//! General file handling: encodings, CSV, TOML, zips, folders and atomic writes. Nothing here
//! depends on Snake or on judging.

pub mod archive;
pub mod atomic;
pub mod draft;
pub mod encoding;
mod error;
mod format_line;
pub mod in_use;
pub mod numeral;
mod order;
pub mod pasted;
pub mod read;
pub mod sheet;
pub mod storage;
pub mod table;
pub mod toml_text;
pub mod walk;
pub mod workbook;
pub mod written;

pub use error::{AtPath, FileError, InputError, LineError, Location, line_at};
pub use format_line::FormatLine;
pub use order::{natural_order, sort_by_name};
