//! The report of `grade` and `diff`.

mod layout;
pub mod page;
pub mod tables;
