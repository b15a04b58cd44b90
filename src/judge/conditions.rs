//! What reports and shards record of the settings that they were made under.

use serde::{Deserialize, Serialize};

use super::{Fingerprint, Settings, SolverLimits};
use crate::files::text::path_text;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Conditions {
    /// `on`, `partial` or `off`.
    pub sandbox: String,
    /// What the sandbox did not stop, in words.
    pub solvers_could: String,
    pub time_limit_ms: u64,
    pub memory_limit_kib: u64,
    pub output_limit_bytes: u64,
    pub allowance: bool,
}

impl Settings {
    pub fn conditions(&self) -> Conditions {
        Conditions {
            sandbox: self.sandbox.state().to_owned(),
            solvers_could: self.sandbox.gaps(),
            time_limit_ms: self.limits.cpu.as_millis() as u64,
            memory_limit_kib: self.limits.memory.as_kib(),
            output_limit_bytes: self.limits.output.as_bytes(),
            allowance: self.use_allowance,
        }
    }

    /// Of what the user has asked for, and not of what this machine has.
    pub fn fingerprint(&self) -> Fingerprint {
        let figures = |it: SolverLimits| format!("{:?} {} {}", it.cpu, it.memory, it.output);
        let languages = self.languages.all().map(|language| {
            let commands = language.build.iter().chain([&language.run]);
            let words = commands.flat_map(|line| line.words());
            let allowed = Fingerprint::default().and(figures(language.limits(self.limits)));
            allowed.and_all(words.map(|word| word.as_str()))
        });
        let input_files = self.input_files.iter();
        Fingerprint::default()
            .and(figures(self.limits))
            .and([self.use_allowance, self.sandbox.kernel().is_some()].map(u8::from))
            .and_all(languages)
            .and_all(input_files.map(|file| path_text(file.path())))
    }
}
