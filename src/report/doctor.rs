//! The output of `doctor`: toolchains and sandbox protections, as text for the terminal.

use std::path::PathBuf;

use console::Alignment::{Left, Right};
use strum::VariantArray;

use super::columns::{Caption, align_table, padded, plain};
use crate::judge::{
    ByteSize, Kernel, LanguageCheck, PORTABLE_STACK, Protection, RunSettings, Verdict,
    WorkingToolchain, is_portable, stack_limit,
};
use crate::text::{Message, Separator, ToMessage, messages};

messages! {
    enum DoctorText {
        Ready,
        Toolchain { version: Option<String>, programs: Vec<PathBuf> },
        Stopped,
        NotStopped,
        Sandbox { state: &'static str, means: Vec<DoctorText> },
        Landlock(u8),
        Seccomp,
        NoSeccomp,
        StackLimit(ByteSize),
        NoStackLimit,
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
        [self.languages(), self.protections(), self.system()].join("\n")
    }

    fn languages(&self) -> String {
        let rows = self.toolchains.iter().map(|check| {
            let (state, detail) = match check.found.clone() {
                Ok(WorkingToolchain { version, programs }) => (
                    plain(DoctorText::Ready).green(),
                    plain(DoctorText::Toolchain { version, programs }),
                ),
                Err(error) => (plain(Verdict::Skipped).yellow(), plain(error)),
            };
            let extensions = self.settings.languages.extensions_of(&check.language);
            let extensions = Message::join(Separator::Space, extensions.map(|it| format!(".{it}")));
            let (name, limits) = (plain(&check.language), check.limits);
            vec![name, plain(extensions), plain(limits.cpu), plain(limits.memory), state, detail]
        });
        let columns = [
            (Some(Caption::Language), Left),
            (Some(Caption::Extensions), Left),
            (Some(Caption::Time), Right),
            (Some(Caption::Memory), Right),
            (Some(Caption::State), Left),
            (Some(Caption::Toolchain), Left),
        ];
        align_table(&columns, rows.collect())
    }

    fn protections(&self) -> String {
        let rows = Protection::VARIANTS.iter().map(|&protection| {
            let state = match self.settings.sandbox.keeps(protection) {
                true => plain(DoctorText::Stopped).green(),
                false => plain(DoctorText::NotStopped).red(),
            };
            vec![plain(protection), state]
        });
        let columns = [Caption::Attempt, Caption::IsStopped].map(|title| (Some(title), Left));
        align_table(&columns, rows.collect())
    }

    fn system(&self) -> String {
        let (state, kernel) =
            (self.settings.sandbox.state().into(), self.settings.sandbox.kernel());
        let means = kernel.into_iter().flat_map(|Kernel { landlock_abi, seccomp }| {
            let filter = if seccomp { DoctorText::Seccomp } else { DoctorText::NoSeccomp };
            [DoctorText::Landlock(landlock_abi), filter]
        });
        let means = means.collect();
        let stack = match stack_limit() {
            Some(limit) => DoctorText::StackLimit(limit),
            None if is_portable() => DoctorText::BuiltStack(PORTABLE_STACK),
            None => DoctorText::NoStackLimit,
        };
        let cache = self.settings.cache.as_ref().map(|cache| DoctorText::Cache {
            folder: cache.folder.clone(),
            used_mib: cache.size().as_kib().div_ceil(1024),
            capacity: cache.capacity,
        });
        let file = self.languages_file.as_ref().map(ToMessage::to_message);
        let lines = [
            (Caption::Sandbox, DoctorText::Sandbox { state, means }.into()),
            (Caption::Stack, stack.into()),
            (Caption::BuildCache, cache.unwrap_or(DoctorText::None).into()),
            (Caption::LanguageFile, file.unwrap_or(DoctorText::None.into())),
        ];
        let line =
            |(label, value): (_, Message)| format!("{}  {value}\n", padded(plain(label), 14, Left));
        lines.map(line).concat()
    }
}
