//! Results as CSV files, as a web page and as text for a terminal. Never prints.

mod about;
mod audit;
mod checkup;
mod columns;
mod destination;
mod earlier;
mod grading;
mod page;
mod replay;
mod sheet;
mod stress;
mod wording;

pub use audit::{AuditReport, list_goals};
pub use checkup::Checkup;
pub use destination::Destination;
pub use grading::GradingReport;
pub use replay::Replay;
pub use sheet::{Flavour, Sheet};
pub use stress::{StressReport, describe_shrinking};
pub use wording::shell_word;
