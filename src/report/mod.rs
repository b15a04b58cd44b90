//! Turns results into CSV files, a web page and text for a terminal. Nothing here prints.
//!
//! A `JobReport` makes a `SolverRecord` for each solver of a job, and writes all three outputs from
//! those records. `grade/` and `stress/` add the job-specific parts. `class/` combines students
//! with the records of their programs. A `Destination` stores the files.

mod about;
mod audit;
mod check;
mod class;
mod columns;
mod csv_writer;
mod destination;
mod details;
mod doctor;
mod earlier;
mod expectation;
mod grade;
mod job_report;
mod json;
mod names;
mod page;
mod patch;
mod record;
mod replay;
mod stress;
mod verdicts;

pub use audit::{AuditReport, list_goals, render_audit};
pub use check::CheckRecord;
pub use class::{ClassReport, ClassRun, EarlierClass, refuse_folder_with_marks};
pub use csv_writer::{Bom, CsvWriter};
pub use destination::Destination;
pub use doctor::DoctorReport;
pub use job_report::{JobKind, JobReport};
#[cfg(test)]
pub use page::SCRIPTS;
pub use page::{owner_of_page, with_checksum};
pub use replay::Replay;
pub use stress::describe_shrinking;
