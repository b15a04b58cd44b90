//! `about.csv`: the conditions under which a report was made.

use std::io::{self, Write};

use super::{Flavour, Sheet};
use crate::judge::Settings;

pub const ABOUT: &str = "about.csv";

pub struct About<'a> {
    pub is_partial: bool,
    /// None for outputs that were made elsewhere.
    pub settings: Option<&'a Settings>,
    /// Of a stress run.
    pub seed: Option<u64>,
}

impl About<'_> {
    pub fn write(&self, out: &mut dyn Write, flavour: Flavour) -> io::Result<()> {
        let mut sheet = Sheet::new(out, ["key", "value"], flavour)?;
        let status = if self.is_partial {
            "partial"
        } else {
            "complete"
        };
        sheet.row(["status", status])?;
        if let Some(settings) = self.settings {
            let limits = settings.limits;
            let allowance = if settings.use_allowance { "on" } else { "off" };
            sheet.row(["sandbox", settings.sandbox.state()])?;
            sheet.row(["solvers_could", &settings.sandbox.gaps()])?;
            sheet.row(["time_limit_ms", &limits.cpu.as_millis().to_string()])?;
            sheet.row(["memory_limit_kib", &limits.memory.as_kib().to_string()])?;
            sheet.row(["output_limit_bytes", &limits.output.as_bytes().to_string()])?;
            sheet.row(["allowance", allowance])?;
        }
        if let Some(seed) = self.seed {
            sheet.row(["seed", &seed.to_string()])?;
        }
        sheet.finish()
    }

    /// What a reader of the page must know, in sentences.
    pub fn cautions(&self) -> Vec<String> {
        let partial = self
            .is_partial
            .then_some("This report is partial.".to_owned());
        let gaps = self.settings.map(|settings| settings.sandbox.gaps());
        let gaps = gaps.filter(|gaps| !gaps.is_empty());
        let gaps = gaps.map(|gaps| format!("A solver could {gaps}."));
        partial.into_iter().chain(gaps).collect()
    }
}
