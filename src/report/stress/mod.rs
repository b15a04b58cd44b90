//! The report of `stress`.

mod files;
mod layout;
mod terminal;

pub use terminal::describe_shrinking;
