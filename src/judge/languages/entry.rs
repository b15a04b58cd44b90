//! One language's entry in a language file, and merging it over the built-in entry.

use std::collections::BTreeMap;
use std::num::NonZeroU16;
use std::time::Duration;

use serde::Deserialize;

use super::error::LanguageError;
use super::template::{CommandLine, Word};
use super::{Dialect, HostKind, Language, SanitizerFlags, Shortcut};
use crate::judge::limits::Allowance;

/// The CPU time limit for a compiler, unless `build_seconds` sets another.
const DEFAULT_BUILD_TIME: Duration = Duration::from_secs(30);

/// The keys of one `[language.NAME]` table, which docs/languages.md describes. A key that is left
/// out keeps its value from the built-in entry, or gets a default if the language is new.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LanguageEntry {
    endings: Option<Vec<String>>,
    install: Option<String>,
    source: Option<Word>,
    dialect: Option<Dialect>,
    build: Option<CommandLine>,
    retry_with: Option<Vec<CommandLine>>,
    build_seconds: Option<NonZeroU16>,
    shortcut: Option<Shortcut>,
    linkers: Option<Vec<String>>,
    run: Option<CommandLine>,
    host: Option<HostKind>,
    also_calls: Option<Vec<String>>,
    #[serde(default)]
    variables: BTreeMap<String, Word>,
    processes: Option<bool>,
    probe: Option<String>,
    time: Option<Allowance>,
    memory: Option<Allowance>,
    out_of_memory: Option<Vec<String>>,
    sanitize: Option<SanitizerFlags>,
}

impl LanguageEntry {
    /// Returns the `inherited` definition of the language with this entry's keys applied. A new
    /// language must give at least `endings` and `run`.
    pub fn merge_over(
        self,
        inherited: Option<Language>,
        name: &str,
    ) -> Result<Language, LanguageError> {
        let endings: Option<Vec<_>> = self.endings.map(|endings| {
            let without_dots = endings.iter().map(|extension| extension.trim_start_matches('.'));
            without_dots.map(str::to_lowercase).collect()
        });
        let language = name.to_owned();
        let mut base = match (inherited, &endings, &self.run) {
            (Some(inherited), ..) => inherited,
            (None, Some(endings), Some(run)) => with_defaults(name, endings, run)?,
            _ => return Err(LanguageError::Incomplete { language }),
        };

        if let Some(source) = &self.source
            && (source.as_str().contains('/') || source.as_str().trim_matches('.').is_empty())
        {
            return Err(LanguageError::BadSourceName { language });
        }

        base.variables.extend(self.variables);
        let build_seconds = self.build_seconds.map(|seconds| seconds.get().into());
        // `retry_with`, `shortcut` and `linkers` are written for a particular `build` command, and
        // `host` for a particular `run` command. So they are not inherited if this entry replaces
        // that command.
        let retries = self.build.is_none().then_some(base.retry_with);
        let shortcut = self.build.is_none().then_some(base.shortcut);
        let linkers = self.build.is_none().then_some(base.linkers);
        let host = self.run.is_none().then_some(base.host);
        Ok(Language {
            retry_with: self.retry_with.or(retries).unwrap_or_default(),
            shortcut: self.shortcut.or(shortcut).unwrap_or_default(),
            linkers: self.linkers.or(linkers).unwrap_or_default(),
            host: self.host.or(host).unwrap_or_default(),
            endings: endings.unwrap_or(base.endings),
            install: self.install.or(base.install),
            source: self.source.unwrap_or(base.source),
            dialect: self.dialect.unwrap_or(base.dialect),
            build: self.build.or(base.build),
            build_time: build_seconds.map_or(base.build_time, Duration::from_secs),
            run: self.run.unwrap_or(base.run),
            also_calls: self.also_calls.unwrap_or(base.also_calls),
            processes: self.processes.unwrap_or(base.processes),
            probe: self.probe.or(base.probe),
            time: self.time.unwrap_or(base.time),
            memory: self.memory.unwrap_or(base.memory),
            out_of_memory: self.out_of_memory.unwrap_or(base.out_of_memory),
            sanitize: self.sanitize.or(base.sanitize),
            ..base
        })
    }
}

/// Returns the definition that a new language starts from.
fn with_defaults(
    name: &str,
    endings: &[String],
    run: &CommandLine,
) -> Result<Language, LanguageError> {
    Ok(Language {
        name: name.to_owned(),
        endings: Vec::new(),
        install: None,
        source: format!("main.{}", endings.first().map_or("{ending}", |ending| ending))
            .try_into()?,
        dialect: Dialect::default(),
        build: None,
        retry_with: Vec::new(),
        build_time: DEFAULT_BUILD_TIME,
        shortcut: Shortcut::None,
        linkers: Vec::new(),
        run: run.clone(),
        host: HostKind::None,
        also_calls: Vec::new(),
        variables: BTreeMap::new(),
        processes: false,
        probe: None,
        time: Allowance::default(),
        memory: Allowance::default(),
        out_of_memory: Vec::new(),
        sanitize: None,
        sanitized: None,
    })
}
