//! The output of `baem audit`: its CSV files, and its text for the terminal.

mod files;
mod terminal;

pub use files::AuditReport;
pub use terminal::{list_goals, render_audit};
