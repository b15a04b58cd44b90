//! Files and text as people save them. Knows nothing of snakes or judging.

pub mod archive;
mod fault;
pub mod numeral;
mod order;
pub mod pasted;
pub mod printable;
pub mod table;
pub mod text;
pub mod toml_text;
pub mod walk;
pub mod whole;

pub use fault::{AtPath, Fault, LineFault, unknown_format};
pub use order::natural_order;
