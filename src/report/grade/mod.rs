//! The report of `grade` and `diff`.

mod layout;
mod page;
mod tables;
