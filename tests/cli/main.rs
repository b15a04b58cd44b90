//! End-to-end tests: the real binary, real files and real compilers.

mod audit;
mod diff;
mod examples;
mod generate;
mod grade;
mod reports;
mod solve;
mod support;
mod toolchains;
mod validate;
mod verdicts;
