//! Files and text as people save them. Knows nothing of snakes or judging.

pub mod archive;
pub mod atomic;
mod error;
pub mod numeral;
mod order;
pub mod pasted;
pub mod printable;
pub mod table;
pub mod text;
pub mod toml_text;
pub mod walk;

pub use error::{AtPath, FileError, LineError, unknown_format};
pub use order::natural_order;
