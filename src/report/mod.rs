//! Results as CSV files and as text for a terminal. Never prints.

mod audit;
mod checkup;
mod columns;
mod destination;
mod sheet;
mod tables;
mod terminal;

pub use audit::{AuditReport, list_goals};
pub use checkup::Checkup;
pub use destination::Destination;
pub use sheet::{Flavour, Sheet};
pub use tables::Report;
pub use terminal::render;
