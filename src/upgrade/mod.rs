//! Upgrading journals and shards from earlier releases when they are opened, so that the jobs and
//! the judge see only the current types. A journal is the log of finished runs that `--resume`
//! reads. A shard stores the results of one part of a job that was split across machines.
//!
//! Only format 1 needs conversion. Later formats only add keys to format 2, so the current types
//! read them directly:
//!
//! - Journal format 3 adds the flag `qualified`. The flag records that a program passed the check
//!   for warm runs, which reuse a running interpreter or JVM. Earlier releases had no such check,
//!   so their warm results are reused only if the program passes the check now.
//! - Journal format 3 also stores compile errors under a new key, so older compile errors are
//!   ignored. Earlier releases used compiler flags that rejected more programs.
//! - Shard formats 3 and 4 only add to what a format 2 shard may contain.
//!
//! The formats and hashes in this module must not change, since users have files that depend on
//! them. `tests/fixtures/format-*` contain samples.

mod fingerprints;
mod journal;
mod run;
mod shard;

pub use fingerprints::SettingsFingerprints;
pub use journal::OldJournalLines;
pub use shard::{shard_entry, shard_heading};
