//! The conditions that a report was made under, for `about.csv` and for the warnings on the page.
//!
//! A *shard* is the part of a job that one machine runs, with `--shard`. An *allowance* is the
//! extra time or memory that a slower language gets.

use std::io::{self, Write};

use super::{Bom, CsvWriter};
use crate::job::check::TimeLimitEvidence;
use crate::job::{Conditions, Shard};
use crate::judge::Protection;
use crate::text::messages;

messages! {
    /// A warning at the top of the page.
    pub enum Caution {
        Partial,
        Shard(Shard),
        SandboxGaps(Vec<Protection>),
    }
}

pub struct About<'a> {
    pub is_partial: bool,
    /// The limits and the sandbox. `diff` has none, because it runs no solver.
    pub conditions: Option<&'a Conditions>,
    pub shard: Option<Shard>,
    /// The seed of a stress run.
    pub seed: Option<u64>,
    /// What `check` found out about the time limit.
    pub time_limit: Option<&'a TimeLimitEvidence>,
}

impl About<'_> {
    /// Writes `about.csv`.
    pub fn write(&self, out: &mut dyn Write, bom: Bom) -> io::Result<()> {
        let mut csv = CsvWriter::new(out, ["key", "value"], bom)?;
        let status = if self.is_partial { "partial" } else { "complete" };
        csv.row([&"status", &status])?;
        if let Some(conditions) = self.conditions {
            let allowance = if conditions.allowance { "on" } else { "off" };
            csv.row([&"sandbox", &<&str>::from(conditions.sandbox)])?;
            csv.row([&"solvers_could", &conditions.gaps])?;
            csv.row([&"time_limit_ms", &conditions.time_limit_ms])?;
            csv.row([&"memory_limit_kib", &conditions.memory_limit_kib])?;
            csv.row([&"output_limit_bytes", &conditions.output_limit_bytes])?;
            csv.row([&"allowance", &allowance])?;
            if let Some(problem) = &conditions.problem {
                csv.row([&"problem", &problem.name])?;
            }
        }
        if let Some(evidence) = self.time_limit {
            let suggested = evidence.suggested.map(|limit| limit.as_millis() as u64);
            csv.row([&"suggested_time_limit_ms", &suggested])?;
        }
        if let Some(seed) = self.seed {
            csv.row([&"seed", &seed])?;
        }
        if let Some(shard) = self.shard {
            csv.row([&"shard", &shard])?;
        }
        csv.finish()
    }

    /// Returns the warnings that a reader of the page needs.
    pub fn cautions(&self) -> Vec<Caution> {
        let mut cautions = Vec::new();
        if self.is_partial {
            cautions.push(Caution::Partial);
        }
        if let Some(shard) = self.shard {
            cautions.push(Caution::Shard(shard));
        }
        if let Some(conditions) = self.conditions
            && !conditions.gaps.is_empty()
        {
            cautions.push(Caution::SandboxGaps(conditions.gaps.clone()));
        }
        cautions
    }
}
