//! Upgrading the journals and shards that earlier releases stored, when they are opened. The jobs
//! and the judge then see only today's types.
//!
//! Only format 1 needs that. The later formats add keys to format 2, so today's types read them:
//!
//! - A journal of format 3 adds the flag `qualified`. Older warm results lack it, since their
//!   programs were not checked against what a host reproduces. It also stores a compile error under
//!   a new key, since the flags of earlier releases refused more sources.
//! - Shards of formats 3 and 4 only add to what format 2 may hold.
//!
//! What this module reads and hashes is fixed by the files that users have. `tests/fixtures/format-*`
//! hold samples of them.

mod fingerprints;
mod journal;
mod run;
mod shard;

pub use fingerprints::SettingsFingerprints;
pub use journal::OldJournalLines;
pub use shard::{shard_entry, shard_heading};
