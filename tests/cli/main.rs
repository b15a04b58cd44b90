//! End-to-end tests: the real binary, real files and real compilers.

mod audit;
mod batch;
mod browser;
mod builds;
mod cache;
mod diff;
mod examples;
mod generate;
mod grade;
mod habits;
mod languages;
mod pages;
mod replay;
mod reports;
mod resume;
mod sandbox;
mod shards;
mod solve;
mod stress;
mod support;
mod toolchains;
mod trusted;
mod validate;
mod verdicts;
mod warm;
