//! What a report of `grade --students` has besides that of `grade`.

mod cause;
mod feedback;
mod gradebook;
mod grades;
mod page;
mod terminal;

pub use feedback::feedback_pages;
pub use gradebook::Gradebook;
pub use grades::write_grades;
pub use page::student_rows;
pub use terminal::{class_view, class_warnings};
