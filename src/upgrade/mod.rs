//! Upgrading journals and shards from earlier releases when they are opened, so that the jobs and
//! the judge see only the current types.
//!
//! Only format 1 needs conversion. Later formats only add keys to format 2, so the current types
//! read them directly:
//!
//! - A journal of format 3 adds the flag `qualified`. Older warm results lack it, since their
//!   programs were not checked against what a host reproduces. It also stores a compile error under
//!   a new key, since the flags of earlier releases refused more sources.
//! - Shards of formats 3 and 4 only add to what format 2 may hold.
//!
//! The formats and hashes in this module must not change, since users have files that depend on
//! them. `tests/fixtures/format-*` hold samples.

mod fingerprints;
mod journal;
mod run;
mod shard;

pub use fingerprints::SettingsFingerprints;
pub use journal::OldJournalLines;
pub use shard::{shard_entry, shard_heading};
