//! Precompiled headers: choosing the sets that pay for a job's sources, making them, and keeping
//! them in the cache.

use std::collections::{BTreeMap, BTreeSet};
use std::env::temp_dir;
use std::ffi::OsString;
use std::fs;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use super::Compilation;
use super::compiler::{ShortcutOutcome, is_in_source, run_compiler, run_to_cause};
use crate::files::AtPath;
use crate::judge::context::Cores;
use crate::judge::log_event::{JudgeEvent, ShortcutMiss};
use crate::judge::scratch::Scratch;
use crate::judge::source::HeaderSet;
use crate::judge::system::{Exit, Launch};
use crate::judge::{ByteSize, Cause, Fingerprint, RunError};

/// The compiler reads this file itself where it cannot use the precompiled one beside it.
const FILE: &str = "baem-headers.h";
/// Precompiling a set takes about as long as parsing it this many times.
const PARSES_TO_MAKE: i64 = 3;

/// The sets of one language in one job, the slowest to parse first.
pub struct PrecompiledHeaders(Vec<PrecompiledSet>);

struct PrecompiledSet {
    set: HeaderSet,
    is_cached: bool,
    is_begun: AtomicBool,
    /// None if it could not be made.
    folder: OnceLock<Option<Scratch>>,
}

impl PrecompiledHeaders {
    /// `sources` has the set of each source; `any` is one of them.
    pub fn for_sources(sources: &[HeaderSet], any: &Compilation) -> Self {
        let is_cached = |set| any.context.cache().holds(key_of(set, any));
        let sets = choose(sources, is_cached).into_iter().map(|set| PrecompiledSet {
            set,
            is_cached: is_cached(set),
            is_begun: false.into(),
            folder: OnceLock::new(),
        });
        Self(sets.collect())
    }

    /// The set that a source with these headers is built with.
    pub fn best_for(&self, own: HeaderSet) -> Option<HeaderSet> {
        self.0.iter().map(|it| it.set).find(|&it| own.includes(it))
    }

    /// While one thread makes a set, the others build with a smaller one, or with none.
    pub fn compile(
        &self,
        source: &Compilation,
        launch: &Launch,
    ) -> Result<ShortcutOutcome, RunError> {
        let own = source.copy.opening_headers();
        let mut miss = match own {
            HeaderSet::EMPTY => ShortcutMiss::HeaderNotFirst,
            _ => ShortcutMiss::TooFewSources,
        };
        for header in self.0.iter().filter(|it| own.includes(it.set)) {
            let Some(folder) = header.folder(source, launch)? else {
                miss = ShortcutMiss::HeaderNotReady;
                continue;
            };
            let mut launch = launch.clone();
            (launch.command).extend(["-include".into(), folder.path().join(FILE).into()]);
            launch.command.extend(source.toolchain.linker_flag());
            launch.access.readable.push(folder.path().into());
            return Ok(match run_to_cause(source, &launch)? {
                None => ShortcutOutcome::Built,
                Some(cause) if is_in_source(&cause) => {
                    ShortcutOutcome::SourceError(without_own_header(cause))
                }
                Some(_) => ShortcutOutcome::Missed(ShortcutMiss::Failed),
            });
        }
        Ok(ShortcutOutcome::Missed(miss))
    }
}

/// Drops the lines of a message that trace an include back to the precompiled header.
fn without_own_header(mut cause: Cause) -> Cause {
    if let Some(whole) = cause.error_message_mut().and_then(|error| error.whole.as_mut()) {
        let is_own = |line: &str| line.contains(FILE) || line.contains("from <command-line>");
        let lines: Vec<_> = whole.lines().filter(|line| !is_own(line)).collect();
        *whole = lines.join("\n");
    }
    cause
}

impl PrecompiledSet {
    fn folder(&self, source: &Compilation, launch: &Launch) -> Result<Option<&Scratch>, RunError> {
        let is_first = !self.is_begun.swap(true, Ordering::Relaxed);
        if is_first {
            let made = self.restore_or_make(source, launch);
            let error = made.as_ref().err().cloned();
            self.folder.get_or_init(|| made.ok().flatten());
            error.map_or(Ok(()), Err)?;
        }
        Ok(match self.is_cached {
            true => self.folder.wait().as_ref(),
            false => self.folder.get().and_then(Option::as_ref),
        })
    }

    fn restore_or_make(
        &self,
        source: &Compilation,
        launch: &Launch,
    ) -> Result<Option<Scratch>, RunError> {
        let (folder, key) = (source.context.root.new_folder()?, key_of(self.set, source));
        let cache = source.context.settings.cache.as_ref();
        let restored = cache.map(|it| it.restore(key, folder.path()));
        if restored.transpose().at(&temp_dir())? == Some(true) {
            JudgeEvent::CacheHit.log(FILE);
            return Ok(Some(folder));
        }
        let launch = Launch {
            command: command_for_header(source, launch),
            folder: folder.path().into(),
            ..launch.clone()
        };
        let is_made = fs::write(folder.path().join(FILE), self.set.text()).is_ok()
            && run_compiler(source, &launch, Cores::Shared)?.exit == Exit::Code(0);
        if let Some(cache) = cache.filter(|_| is_made) {
            // A set must not push the builds out of a small cache.
            let max = ByteSize::bytes(cache.capacity.as_bytes() / 4);
            cache.store(key, folder.path(), max);
        }
        Ok(is_made.then_some(folder))
    }
}

fn key_of(set: HeaderSet, source: &Compilation) -> Fingerprint {
    source.command_key().and(FILE).and(set.text())
}

/// The source's own command, so that both have the same flags.
fn command_for_header(source: &Compilation, launch: &Launch) -> Vec<OsString> {
    let (mut command, mut words) = (launch.command.iter(), Vec::new());
    while let Some(word) = command.next() {
        if word == "-o" {
            command.next();
        } else if *word != *source.copy.file_name {
            words.push(word.clone());
        }
    }
    words.extend(["-c", "-x", "c++-header", FILE].map(OsString::from));
    words
}

/// Greedily, for as long as a further set saves more than it costs.
fn choose(sources: &[HeaderSet], is_cached: impl Fn(HeaderSet) -> bool) -> Vec<HeaderSet> {
    let millis = |set: HeaderSet| i64::from(set.parse_millis());
    // How many sources have each set, and what each of them saves so far.
    let mut groups = BTreeMap::<HeaderSet, (i64, i64)>::new();
    (sources.iter()).for_each(|&set| groups.entry(set).or_default().0 += 1);
    let candidates = BTreeSet::from_iter(groups.keys().flat_map(|set| set.subsets()));
    let costs = Vec::from_iter(candidates.into_iter().map(|set| match is_cached(set) {
        true => (set, millis(set) / 4),
        false => (set, millis(set) * PARSES_TO_MAKE),
    }));
    let mut chosen = Vec::new();
    loop {
        let gains = costs.iter().map(|&(set, cost)| {
            let users = groups.iter().filter(|(own, _)| own.includes(set));
            let saved = users.map(|(_, (count, saved))| count * (millis(set) - saved).max(0));
            (saved.sum::<i64>() - cost, set)
        });
        let Some((1.., best)) = gains.max() else {
            chosen.sort_by_key(|&set| -millis(set));
            return chosen;
        };
        for (_, (_, saved)) in groups.iter_mut().filter(|(own, _)| own.includes(best)) {
            *saved = millis(best).max(*saved);
        }
        chosen.push(best);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set(names: &str) -> HeaderSet {
        let lines = names.split(',').map(|it| format!("#include <{it}>\n"));
        HeaderSet::opening(&lines.collect::<String>())
    }

    #[test]
    fn a_set_is_made_only_where_it_pays_and_a_cached_one_pays_for_one_source() {
        let [small, large, other] = ["iostream", "iostream,queue", "iostream,deque"].map(set);
        assert_eq!(choose(&[large; 3], |_| false), []);
        assert_eq!(choose(&[large, large, other, small], |_| false), [small]);
        let many = [[large; 30], [small; 30]].concat();
        assert_eq!(choose(&many, |_| false), [large, small]);
        assert_eq!(choose(&[large], |it| it == small), [small]);
    }
}
