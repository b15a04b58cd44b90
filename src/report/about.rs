//! Writing `about.csv` and the page's warnings, which record the conditions that a report was made
//! under.

use std::io::{self, Write};

use super::{Bom, CsvWriter};
use crate::job::{Conditions, Shard};
use crate::judge::Protection;
use crate::text::messages;

messages! {
    pub enum Caution {
        Partial,
        Shard(Shard),
        SandboxGaps(Vec<Protection>),
    }
}

pub struct About<'a> {
    pub is_partial: bool,
    /// None for the saved outputs of `diff`.
    pub conditions: Option<&'a Conditions>,
    pub shard: Option<Shard>,
    /// The seed of a stress run.
    pub seed: Option<u64>,
}

impl About<'_> {
    pub fn write(&self, out: &mut dyn Write, bom: Bom) -> io::Result<()> {
        let mut csv = CsvWriter::new(out, ["key", "value"], bom)?;
        let status = ["complete", "partial"][usize::from(self.is_partial)];
        csv.row([&"status", &status])?;
        if let Some(conditions) = self.conditions {
            let allowance = if conditions.allowance { "on" } else { "off" };
            csv.row([&"sandbox", &<&str>::from(conditions.sandbox)])?;
            csv.row([&"solvers_could", &conditions.gaps])?;
            csv.row([&"time_limit_ms", &conditions.time_limit_ms])?;
            csv.row([&"memory_limit_kib", &conditions.memory_limit_kib])?;
            csv.row([&"output_limit_bytes", &conditions.output_limit_bytes])?;
            csv.row([&"allowance", &allowance])?;
        }
        if let Some(seed) = self.seed {
            csv.row([&"seed", &seed])?;
        }
        if let Some(shard) = self.shard {
            csv.row([&"shard", &shard])?;
        }
        csv.finish()
    }

    /// The warnings for a reader of the page.
    pub fn cautions(&self) -> impl Iterator<Item = Caution> {
        let gaps = self.conditions.map(|conditions| conditions.gaps.clone());
        let gaps = gaps.filter(|it| !it.is_empty()).map(Caution::SandboxGaps);
        let partial = self.is_partial.then_some(Caution::Partial);
        [partial, self.shard.map(Caution::Shard), gaps].into_iter().flatten()
    }
}
