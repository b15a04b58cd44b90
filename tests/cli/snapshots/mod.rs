//! Snapshot tests of what each command prints and writes, word for word.
//!
//! After an intended change, `INSTA_UPDATE=always cargo test --test cli snapshots` rewrites the
//! files in `expected/`, and `git diff` shows what users will see.

mod cases;
mod in_common;
mod reports;
mod solvers;
mod transcript;
