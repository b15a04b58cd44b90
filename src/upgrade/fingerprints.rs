//! Computing fingerprints as the first release did, in order to recognise the results that it
//! stored in format 1.
//!
//! A fingerprint is a hash of everything that a result depends on. Fingerprints are stored in
//! journals (the logs of finished runs) and in shards (the results of one part of a split job).

use serde::{Deserialize, Serialize};

use crate::files::encoding::path_text;
use crate::judge::{CommandLine, Fingerprint, RunSettings, SolverInputs, SolverLimits};

/// The fingerprints that are compared to check that two shards ran with the same settings.
///
/// New shards also store the format 1 fingerprint, so that they can be merged with format 1 shards
/// of the same job.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SettingsFingerprints {
    /// The current fingerprint, or `None` in a format 1 shard.
    settings: Option<Fingerprint>,
    format1_settings: Fingerprint,
}

impl SettingsFingerprints {
    pub fn of(settings: &RunSettings) -> Self {
        Self {
            settings: Some(settings.fingerprint(settings.languages.all())),
            format1_settings: format1_settings(settings),
        }
    }

    /// Compares the current fingerprints if both sides have one, and otherwise the format 1
    /// fingerprints.
    ///
    /// The format 1 fingerprint omits some settings. So a format 1 shard can match two newer shards
    /// that do not match each other.
    pub fn matches(&self, other: &Self) -> bool {
        match (self.settings, other.settings) {
            (Some(own_settings), Some(other_settings)) => own_settings == other_settings,
            _ => self.format1_settings == other.format1_settings,
        }
    }
}

/// Returns the fingerprint that a shard of format 1 has for these settings.
fn format1_settings(settings: &RunSettings) -> Fingerprint {
    let limits_text =
        |limits: SolverLimits| format!("{:?} {} {}", limits.cpu, limits.memory, limits.output);
    let languages = settings.languages.all().map(|language| {
        let argv = language.build.iter().chain([&language.run]).flat_map(format1_argv);
        Fingerprint::default().and(limits_text(language.limits(settings.limits))).and_all(argv)
    });

    // The first release had only Snake, and always compared outputs word by word. Another problem
    // or comparison must change the fingerprint, so that no format 1 shard matches.
    settings
        .non_default_judging()
        .unwrap_or_default()
        .and(limits_text(settings.limits))
        .and([settings.use_allowance, settings.sandbox.kernel().is_some()].map(u8::from))
        .and_all(languages)
        .and_all(settings.input_files.iter().map(|file| path_text(file.path())))
}

/// Returns the fingerprint that a format 1 journal uses as the key of a solver's results.
pub fn format1_solver(solver: &SolverInputs) -> Fingerprint {
    let mut fingerprint = solver.content;
    if let Some(language) = &solver.language {
        if let Some(source) = &solver.main_source {
            let variables =
                language.variables.iter().flat_map(|(name, value)| [name, value.as_str()]);
            fingerprint = source
                .toolchain
                .and_all(language.build.iter().flat_map(format1_argv))
                .and_all(variables)
                .and(&source.file_name)
                .and(&source.text);
        }
        fingerprint =
            fingerprint.and_all(format1_argv(&language.run)).and([language.processes.into()]);
    }

    // The first release had only Snake, and always compared outputs word by word. Another problem
    // or comparison must change the fingerprint, so that no old result is reused.
    if let Some(judging) = solver.non_default_judging {
        fingerprint = fingerprint.and(judging);
    }

    let limits = solver.limits;
    fingerprint
        .and(&solver.name)
        .and(limits.cpu.as_millis().to_string())
        .and_all([limits.memory, limits.output].map(|size| size.as_bytes().to_string()))
        .and_all(solver.input_files.iter().map(|file| file.path().as_os_str().as_encoded_bytes()))
}

/// A sequence of flags that was added to a built-in command after the first release.
struct AddedFlags {
    /// The argument just before the added flags.
    before: &'static str,
    /// The first of the added flags.
    first: &'static str,
    /// The argument just after the added flags.
    after: &'static str,
}

const ADDED_FLAGS: [AddedFlags; 2] = [
    AddedFlags { before: "-DBOJ", first: "-fsigned-char", after: "-o" },
    AddedFlags {
        before: "-XX:-UsePerfData",
        first: "-XX:+IgnoreUnrecognizedVMOptions",
        after: "-Dfile.encoding=UTF-8",
    },
];

/// Returns a command's program and arguments as the first release had them, that is, without
/// `ADDED_FLAGS`.
fn format1_argv(command: &CommandLine) -> Vec<&str> {
    let mut argv: Vec<_> = command.words().map(|argument| argument.as_str()).collect();
    for AddedFlags { before, first, after } in ADDED_FLAGS {
        if let Some(start) = argv.windows(2).position(|pair| pair == [before, first])
            && let Some(end) = argv.iter().rposition(|argument| *argument == after)
            && end > start
        {
            argv.drain(start + 1..end);
        }
    }
    argv
}
