//! The output of `audit`: terminal text, CSV files and the list of all goals.

mod commands;
mod list;
mod tables;
mod terminal;

pub use list::list_goals;
pub use tables::AuditReport;
pub use terminal::render_audit;
