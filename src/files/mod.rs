//! Reading and writing files as people save them. Knows nothing of snakes or judging.

pub mod archive;
pub mod atomic;
pub mod encoding;
mod error;
mod format_line;
pub mod numeral;
mod order;
pub mod pasted;
pub mod read;
pub mod table;
pub mod toml_text;
pub mod walk;

pub use error::{AtPath, FileError, InputError, LineError, Location, line_at};
pub use format_line::FormatLine;
pub use order::natural_order;
