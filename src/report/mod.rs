//! Results as CSV files, as a web page and as text for a terminal. Never prints.

mod about;
mod audit;
mod class;
mod columns;
mod csv_writer;
mod destination;
mod details;
mod doctor;
mod earlier;
mod frame;
mod grade;
mod names;
mod page;
mod replay;
mod stress;
mod verdicts;

pub use audit::{AuditReport, list_goals, render_audit};
pub use class::{ClassReport, ClassRun, EarlierClass, refuse_folder_with_marks};
pub use csv_writer::{Bom, CsvWriter};
pub use destination::Destination;
pub use doctor::DoctorReport;
pub use frame::{JobReport, Layout};
#[cfg(test)]
pub use page::SCRIPTS;
pub use page::{owner_of_page, with_checksum};
pub use replay::Replay;
pub use stress::describe_shrinking;
