//! Reading results and fingerprints in the first release's format, for old journals and shards.
//! The fingerprints must stay as that release made them.

use std::sync::Arc;

use serde::Deserialize;

use super::languages::{CommandLine, HostKind, Language};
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
        let output = run.actual;
        let usage = run.usage;
        let mode = run.mode;
        Self { output, usage, mode, ..Self::new(run.verdict, cause) }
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
                let build = toolchain.language.build.iter().flat_map(released_words);
                let variables = toolchain.language.variables.iter();
                toolchain
                    .fingerprint
                    .and_all(build)
                    .and_all(variables.flat_map(|(name, word)| [name, word.as_str()]))
                    .and(&copy.file_name)
                    .and(&copy.text)
            }
            _ => prepared.content,
        };

        let content = prepared.language.map_or(content, |language| {
            let run = released_words(&language.run);
            content.and_all(run).and([language.processes.into()])
        });
        let limits = prepared.limits;
        let files = settings.input_files.iter();
        let fingerprint = content
            .and(&prepared.name)
            .and(limits.cpu.as_millis().to_string())
            .and_all([limits.memory, limits.output].map(|size| size.as_bytes().to_string()))
            .and_all(files.map(|file| file.path().as_os_str().as_encoded_bytes()));
        let language = prepared.language.cloned();
        Self { fingerprint, language }
    }

    /// Tells whether a run may have a verdict that the first release got wrong, or one that depends
    /// on the machine or on a setting that the key left out. A pass always holds.
    pub fn is_outdated(&self, run: &Format1Run) -> bool {
        const HAS_UNSIGNED_CHAR: bool = std::ffi::c_char::MIN == 0;
        const SIGNS: [&str; 5] =
            ["No module", "Cannot find", "ImportError", "Prohibited package", "SIGXFSZ"];
        let language = self.language.as_deref();
        let memory_signs =
            language.iter().flat_map(|language| &language.out_of_memory).map(String::as_str);
        match run.verdict {
            Verdict::Accepted => false,
            Verdict::CompileError | Verdict::MemoryLimit => true,
            _ if HAS_UNSIGNED_CHAR
                && language.is_some_and(|language| language.name.starts_with('c')) =>
            {
                true
            }
            Verdict::RunTimeError => memory_signs.chain(SIGNS).any(|sign| run.note.contains(sign)),
            Verdict::WrongAnswer => {
                run.actual.is_empty()
                    && language.is_some_and(|language| language.host == HostKind::Jvm)
            }
            _ => false,
        }
    }
}

/// Returns the words of a command without the flags that the built-in table has gained since.
fn released_words(command: &CommandLine) -> Vec<&str> {
    const ADDED_AFTER: [(&str, &str, &str); 2] = [
        ("-DBOJ", "-fsigned-char", "-o"),
        ("-XX:-UsePerfData", "-XX:+IgnoreUnrecognizedVMOptions", "-Dfile.encoding=UTF-8"),
    ];

    let mut words: Vec<_> = command.words().map(|word| word.as_str()).collect();
    for (before, first, after) in ADDED_AFTER {
        if let Some(start) = words.windows(2).position(|pair| pair == [before, first])
            && let Some(end) =
                words.iter().rposition(|word| *word == after).filter(|&end| end > start)
        {
            words.drain(start + 1..end);
        }
    }
    words
}

/// Returns the equivalent of `RunSettings::fingerprint` in a shard of format 1.
pub fn format1_settings(settings: &RunSettings) -> Fingerprint {
    let figures =
        |limits: SolverLimits| format!("{:?} {} {}", limits.cpu, limits.memory, limits.output);
    let languages = settings.languages.all().map(|language| {
        let commands = language.build.iter().chain([&language.run]);
        let words = commands.flat_map(released_words);
        let allowed = Fingerprint::default().and(figures(language.limits(settings.limits)));
        allowed.and_all(words)
    });

    let input_files = settings.input_files.iter();
    Fingerprint::default()
        .and(figures(settings.limits))
        .and([settings.use_allowance, settings.sandbox.kernel().is_some()].map(u8::from))
        .and_all(languages)
        .and_all(input_files.map(|file| path_text(file.path())))
}
