//! The output of `doctor`: toolchains and sandbox protections, as text for the terminal.

use std::path::PathBuf;

use console::Alignment::{Left, Right};
use strum::VariantArray;

use super::columns::{Caption, Styled, align_table, padded, plain};
use crate::judge::{
    ByteSize, Kernel, LanguageCheck, PORTABLE_STACK, Protection, RunSettings, Verdict,
    WorkingToolchain, is_portable, stack_limit,
};
use crate::text::{Message, Separator, ToMessage, messages};

messages! {
    enum DoctorText {
        Ready,
        Toolchain { version: Option<String>, programs: Vec<PathBuf> },
        /// The sandbox blocks this action.
        Stopped,
        NotStopped,
        /// `means` lists the kernel mechanisms in use.
        Sandbox { state: &'static str, means: Vec<DoctorText> },
        /// The Landlock ABI version, or 0 if Landlock is unavailable.
        Landlock(u8),
        Seccomp,
        NoSeccomp,
        StackLimit(ByteSize),
        NoStackLimit,
        /// The stack size that C, C++ and Rust programs are built with.
        BuiltStack(ByteSize),
        Cache { folder: PathBuf, used_mib: u64, capacity: ByteSize },
        None,
    }
}

pub struct DoctorReport<'a> {
    pub settings: &'a RunSettings,
    pub toolchains: &'a [LanguageCheck],
    pub languages_file: Option<PathBuf>,
}

impl DoctorReport<'_> {
    pub fn render(&self) -> String {
        [self.language_table(), self.protection_table(), self.system_lines()].join("\n")
    }

    /// Returns the table of languages, with the limits and the toolchain of each.
    fn language_table(&self) -> String {
        let columns = [
            (Caption::Language, Left),
            (Caption::Extensions, Left),
            (Caption::Time, Right),
            (Caption::Memory, Right),
            (Caption::State, Left),
            (Caption::Toolchain, Left),
        ];
        let rows = self.toolchains.iter().map(|check| self.language_row(check));
        align_table(&columns, rows.collect())
    }

    fn language_row(&self, check: &LanguageCheck) -> Vec<Styled> {
        let extensions = self.settings.languages.extensions_of(&check.language);
        let extensions = extensions.map(|extension| format!(".{extension}"));
        let mut row = vec![
            plain(&check.language),
            plain(Message::join(Separator::Space, extensions)),
            plain(check.limits.cpu),
            plain(check.limits.memory),
        ];
        match check.found.clone() {
            Ok(WorkingToolchain { version, programs }) => {
                row.push(plain(DoctorText::Ready).green());
                row.push(plain(DoctorText::Toolchain { version, programs }));
            }
            Err(error) => {
                row.push(plain(Verdict::Skipped).yellow());
                row.push(plain(error));
            }
        }
        row
    }

    /// Returns the table of what a solver might attempt, and whether the sandbox stops it.
    fn protection_table(&self) -> String {
        let rows = Protection::VARIANTS.iter().map(|&protection| {
            let state = if self.settings.sandbox.enforces(protection) {
                plain(DoctorText::Stopped).green()
            } else {
                plain(DoctorText::NotStopped).red()
            };
            vec![plain(protection), state]
        });
        align_table(&[(Caption::Attempt, Left), (Caption::IsStopped, Left)], rows.collect())
    }

    /// Returns a labelled line each for the sandbox, the stack, the cache and the language file.
    fn system_lines(&self) -> String {
        let mut mechanisms = Vec::new();
        if let Some(Kernel { landlock_abi, seccomp }) = self.settings.sandbox.kernel() {
            mechanisms.push(DoctorText::Landlock(landlock_abi));
            mechanisms.push(if seccomp { DoctorText::Seccomp } else { DoctorText::NoSeccomp });
        }
        let sandbox =
            DoctorText::Sandbox { state: self.settings.sandbox.state().into(), means: mechanisms };

        let stack = match stack_limit() {
            Some(limit) => DoctorText::StackLimit(limit),
            None if is_portable() => DoctorText::BuiltStack(PORTABLE_STACK),
            None => DoctorText::NoStackLimit,
        };
        let cache = match &self.settings.cache {
            Some(cache) => DoctorText::Cache {
                folder: cache.folder.clone(),
                used_mib: cache.size().as_kib().div_ceil(1024),
                capacity: cache.capacity,
            },
            None => DoctorText::None,
        };
        let languages_file = match &self.languages_file {
            Some(file) => file.to_message(),
            None => DoctorText::None.into(),
        };

        [
            labelled_line(Caption::Sandbox, sandbox),
            labelled_line(Caption::Stack, stack),
            labelled_line(Caption::BuildCache, cache),
            labelled_line(Caption::LanguageFile, languages_file),
        ]
        .concat()
    }
}

fn labelled_line(label: Caption, value: impl ToMessage) -> String {
    const LABEL_WIDTH: usize = 14;
    format!("{}  {}\n", padded(plain(label), LABEL_WIDTH, Left), value.to_message())
}
