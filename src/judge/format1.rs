//! Reading results and fingerprints in the first release's format, for old journals and shards.
//! Nothing here may change.

use std::sync::Arc;

use serde::Deserialize;

use super::languages::Language;
use super::prepare::{BuildInput, Prepared};
use super::{Cause, Fingerprint, Mode, RunResult, RunSettings, SolverLimits, Usage, Verdict};
use crate::files::encoding::path_text;

#[derive(Deserialize)]
pub struct Format1Run {
    verdict: Verdict,
    #[serde(default)]
    actual: String,
    #[serde(default)]
    note: String,
    usage: Option<Usage>,
    #[serde(default)]
    mode: Mode,
}

impl From<Format1Run> for RunResult {
    fn from(run: Format1Run) -> Self {
        let cause = (!run.note.is_empty()).then_some(Cause::Recorded(run.note));
        let (output, usage, mode) = (run.actual, run.usage, run.mode);
        Self {
            output,
            usage,
            mode,
            ..Self::new(run.verdict, cause)
        }
    }
}

/// The key under which a journal of format 1 stored a solver's results.
#[derive(Default)]
pub struct Format1Key {
    pub fingerprint: Fingerprint,
    language: Option<Arc<Language>>,
}

impl Format1Key {
    pub(super) fn of(prepared: &Prepared, settings: &RunSettings) -> Self {
        let content = match &prepared.input {
            BuildInput::Source(toolchain, copy) => {
                let build = toolchain.language.build.iter().flat_map(|it| it.words());
                let variables = toolchain.language.variables.iter();
                (toolchain.fingerprint)
                    .and_all(build.map(|word| word.as_str()))
                    .and_all(variables.flat_map(|(name, word)| [name, word.as_str()]))
                    .and(&copy.file_name)
                    .and(&copy.text)
            }
            _ => prepared.content,
        };
        let content = prepared.language.map_or(content, |language| {
            let run = language.run.words().map(|word| word.as_str());
            content.and_all(run).and([language.processes.into()])
        });
        let (limits, files) = (prepared.limits, settings.input_files.iter());
        let fingerprint = (content.and(&prepared.name))
            .and(limits.cpu.as_millis().to_string())
            .and_all([limits.memory, limits.output].map(|size| size.as_bytes().to_string()))
            .and_all(files.map(|file| file.path().as_os_str().as_encoded_bytes()));
        let language = prepared.language.cloned();
        Self {
            fingerprint,
            language,
        }
    }

    /// The key left out `build_seconds` and `out_of_memory`, but a note can show that they changed.
    pub fn is_outdated(&self, run: &Format1Run) -> bool {
        (self.language.as_ref()).is_some_and(|language| match run.verdict {
            Verdict::CompileError => {
                let timed_out = ["the compiler used more than", "the compiler took more than"];
                let limit = timed_out.iter().find_map(|it| run.note.strip_prefix(it));
                limit.is_some_and(|it| !it.starts_with(&format!(" {:?}", language.build_time)))
            }
            Verdict::RunTimeError => language
                .out_of_memory
                .iter()
                .any(|it| run.note.contains(it)),
            _ => false,
        })
    }
}

/// The equivalent of `RunSettings::fingerprint` in a shard of format 1.
pub fn format1_settings(settings: &RunSettings) -> Fingerprint {
    let figures = |it: SolverLimits| format!("{:?} {} {}", it.cpu, it.memory, it.output);
    let languages = settings.languages.all().map(|language| {
        let commands = language.build.iter().chain([&language.run]);
        let words = commands.flat_map(|line| line.words());
        let allowed = Fingerprint::default().and(figures(language.limits(settings.limits)));
        allowed.and_all(words.map(|word| word.as_str()))
    });
    let input_files = settings.input_files.iter();
    Fingerprint::default()
        .and(figures(settings.limits))
        .and([settings.use_allowance, settings.sandbox.kernel().is_some()].map(u8::from))
        .and_all(languages)
        .and_all(input_files.map(|file| path_text(file.path())))
}
