//! Known wrong solvers, modelled in-process.

mod catalogue;
mod flaw;
mod model;
#[cfg(test)]
mod tests;

pub use catalogue::{Mistake, Variant, catalogue};
