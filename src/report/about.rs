//! `about.csv`: the conditions under which a report was made.

use std::io::{self, Write};

use super::{Bom, CsvWriter};
use crate::judge::Conditions;
use crate::shard::Shard;

pub const ABOUT: &str = "about.csv";

pub struct About<'a> {
    pub is_partial: bool,
    /// None for outputs that were made elsewhere.
    pub conditions: Option<&'a Conditions>,
    pub shard: Option<Shard>,
    /// Of a stress run.
    pub seed: Option<u64>,
}

impl About<'_> {
    pub fn write(&self, out: &mut dyn Write, bom: Bom) -> io::Result<()> {
        let mut sheet = CsvWriter::new(out, ["key", "value"], bom)?;
        let status = if self.is_partial {
            "partial"
        } else {
            "complete"
        };
        sheet.row(["status", status])?;
        if let Some(conditions) = self.conditions {
            let allowance = if conditions.allowance { "on" } else { "off" };
            sheet.row(["sandbox", &conditions.sandbox])?;
            sheet.row(["solvers_could", &conditions.solvers_could])?;
            sheet.row(["time_limit_ms", &conditions.time_limit_ms.to_string()])?;
            sheet.row(["memory_limit_kib", &conditions.memory_limit_kib.to_string()])?;
            sheet.row([
                "output_limit_bytes",
                &conditions.output_limit_bytes.to_string(),
            ])?;
            sheet.row(["allowance", allowance])?;
        }
        if let Some(seed) = self.seed {
            sheet.row(["seed", &seed.to_string()])?;
        }
        if let Some(shard) = self.shard {
            sheet.row(["shard", &shard.to_string()])?;
        }
        sheet.finish()
    }

    /// What a reader of the page must know, in sentences.
    pub fn cautions(&self) -> Vec<String> {
        let partial = self
            .is_partial
            .then_some("This report is partial.".to_owned());
        let gaps = self.conditions.map(|conditions| &conditions.solvers_could);
        let gaps = gaps.filter(|gaps| !gaps.is_empty());
        let gaps = gaps.map(|gaps| format!("A solver could {gaps}."));
        let shard = self
            .shard
            .map(|shard| format!("This is shard {shard} of a run."));
        partial.into_iter().chain(shard).chain(gaps).collect()
    }
}
