//! `RunSettings`: the user's settings for building and running solvers, and their *fingerprint*, a
//! hash that tells whether a stored result was made with the same settings.

use std::path::PathBuf;

use serde::{Deserialize, Serialize, Serializer};

use super::languages::Language;
use super::{Cache, Comparer, Fingerprint, InputFile, Languages, Mode, Sandbox, SolverLimits};
use crate::files::encoding::path_text;

/// The settings that builds and runs depend on.
///
/// Every serialized field is part of the fingerprint. A new field must be skipped when it has its
/// default value, or it would invalidate every stored result.
#[derive(Serialize)]
pub struct RunSettings {
    /// The limits without the *allowance*, which is the extra time and memory that a slow language
    /// gets.
    pub limits: SolverLimits,
    pub use_allowance: bool,
    #[serde(skip_serializing_if = "Comparer::compares_word_by_word")]
    pub comparison: Comparer,
    /// The user's own problem, or `None` for Snake and for `--trust-answers`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem: Option<ProblemIdentity>,
    pub input_files: Vec<InputFile>,
    pub sandbox: Sandbox,
    /// The paths that all solvers and compilers may read.
    #[serde(serialize_with = "paths_as_text")]
    pub allow_read: Vec<PathBuf>,
    /// Languages are fingerprinted separately, so that changing one does not invalidate results in
    /// other languages.
    #[serde(skip)]
    pub languages: Languages,
    /// The cache is left out of the fingerprint, since a cached build is the same as a new one.
    #[serde(skip)]
    pub cache: Option<Cache>,
    /// The mode is left out of the fingerprint. Each result records its own mode, and `WarmPolicy`
    /// decides whether that result can be reused.
    #[serde(skip)]
    pub mode: Mode,
}

/// What suites, reports and shards (the parts of a job that is split between machines) record about
/// a user's own problem.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ProblemIdentity {
    pub name: String,
    /// The fingerprint of the problem's solution, generators and validator.
    pub programs: Fingerprint,
    /// How outputs are compared: the name of a rule, `tolerance` or `checker`.
    pub compare: String,
    /// Whether the problem is a variant of Snake.
    pub has_snake_inputs: bool,
}

impl RunSettings {
    /// Returns the fingerprint of the problem and the comparison, or `None` in the default setup,
    /// in which there is no `--problem` and outputs are compared word by word.
    pub fn non_default_judging(&self) -> Option<Fingerprint> {
        let is_default = self.comparison.compares_word_by_word() && self.problem.is_none();
        (!is_default).then(|| Fingerprint::of(&(&self.comparison, &self.problem)))
    }

    /// Returns the fingerprint of these settings and of the definitions of `languages`. It is the
    /// same on every machine.
    pub fn fingerprint<'a>(
        &self,
        languages: impl IntoIterator<Item = &'a Language>,
    ) -> Fingerprint {
        Fingerprint::of(&(self, Vec::from_iter(languages)))
    }

    /// Returns the limits that solvers in `language` run under.
    pub(super) fn limits_for(&self, language: &Language) -> SolverLimits {
        let limits = if self.use_allowance { language.limits(self.limits) } else { self.limits };
        if language.sanitized.is_some() { limits.for_sanitizers() } else { limits }
    }
}

fn paths_as_text<S: Serializer>(paths: &[PathBuf], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(paths.iter().map(|path| path_text(path)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::fake::settings;
    use crate::judge::{ByteSize, Kernel, OutputComparison};

    fn fingerprint_with(keys: &str, change: fn(&mut RunSettings)) -> Fingerprint {
        let file = tempfile::NamedTempFile::new().unwrap();
        let table = format!("[language.x]\nendings = ['x']\nrun = 'x'\n{keys}");
        std::fs::write(&file, table).unwrap();
        let mut settings = settings(Sandbox::Off);
        settings.languages = Languages::load(Some(file.path())).unwrap();
        change(&mut settings);
        settings.fingerprint(settings.languages.named("x").map(AsRef::as_ref))
    }

    /// If this fails, `--resume` can no longer reuse the results that earlier releases stored.
    #[test]
    fn the_fingerprint_of_unchanged_settings_stays_as_it_was_released() {
        assert_eq!(fingerprint_with("", |_| {}).to_string(), "87612b3bea1db4a59b00edfa18c8d598");
    }

    #[test]
    fn every_setting_that_can_change_a_result_changes_the_fingerprint() {
        let keys = [
            "",
            "source = 'a.x'",
            "dialect = 'c'",
            "build = 'y'",
            "build_seconds = 1",
            "also_calls = ['y']",
            "variables = { A = 'b' }",
            "processes = true",
            "probe = ''",
            "time = { times = 1, plus = 1 }",
            "memory = { times = 1, plus = 1 }",
            "out_of_memory = ['y']",
            "host = 'python'",
        ];
        let changes: [fn(&mut RunSettings); 7] = [
            |settings| settings.comparison = Comparer::Text(OutputComparison::Lines),
            |settings| {
                settings.problem = Some(ProblemIdentity {
                    name: String::new(),
                    programs: Fingerprint::default(),
                    compare: String::new(),
                    has_snake_inputs: false,
                })
            },
            |settings| settings.limits.output = ByteSize::kib(1),
            |settings| settings.use_allowance = false,
            |settings| settings.input_files.push("in.txt".parse().unwrap()),
            |settings| settings.allow_read.push("data".into()),
            |settings| settings.sandbox = Sandbox::On(Kernel { landlock_abi: 1, seccomp: true }),
        ];
        let by_key = keys.map(|keys| fingerprint_with(keys, |_| {}));
        let all = [&by_key[..], &changes.map(|change| fingerprint_with("", change))].concat();
        let distinct: std::collections::HashSet<_> = all.iter().collect();
        assert_eq!(distinct.len(), all.len());
    }

    #[test]
    fn install_advice_other_languages_and_mode_do_not_change_the_fingerprint() {
        let plain = fingerprint_with("", |_| {});
        assert_eq!(fingerprint_with("install = 'x'", |_| {}), plain);
        assert_eq!(fingerprint_with("[language.c]\nrun = 'y'", |_| {}), plain);
        assert_eq!(fingerprint_with("", |settings| settings.mode = Mode::Fresh), plain);
    }
}
