//! Results as CSV files, as a web page and as text for a terminal. Never prints.

mod about;
mod audit;
mod columns;
mod csv_writer;
mod destination;
mod doctor;
mod earlier;
mod grading;
mod page;
mod replay;
mod stress;
mod wording;

pub use audit::{AuditReport, list_goals};
pub use csv_writer::{Bom, CsvWriter};
pub use destination::Destination;
pub use doctor::DoctorReport;
pub use grading::GradingReport;
pub use replay::Replay;
pub use stress::{StressReport, describe_shrinking};
pub use wording::shell_word;
