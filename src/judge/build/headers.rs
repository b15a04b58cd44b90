//! Precompiled headers: choosing the sets that pay for a job's sources, making them, and keeping
//! them in the cache.

use std::collections::{BTreeMap, BTreeSet};
use std::env::temp_dir;
use std::ffi::OsString;
use std::fs;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use super::compilation::{Compilation, CompileOutcome};
use super::compiler::{ShortcutOutcome, compile_once, is_in_source, run_compiler};
use crate::files::AtPath;
use crate::judge::context::Cores;
use crate::judge::log_event::{JudgeEvent, ShortcutMiss};
use crate::judge::scratch::Scratch;
use crate::judge::source::HeaderSet;
use crate::judge::system::{Exit, Launch};
use crate::judge::{ByteSize, Cause, Fingerprint, RunError};

/// The compiler reads this file itself where it cannot use the precompiled one beside it.
const HEADER_FILE: &str = "baem-headers.h";
/// Precompiling a set takes about as long as parsing it this many times.
const PARSES_TO_MAKE: i64 = 3;

/// The precompiled sets of headers for one language in one job. The slowest to parse comes first.
pub struct PrecompiledHeaders(Vec<PrecompiledSet>);

struct PrecompiledSet {
    set: HeaderSet,
    is_cached: bool,
    is_started: AtomicBool,
    /// The folder with the precompiled file, or `None` if precompiling failed.
    folder: OnceLock<Option<Scratch>>,
}

impl PrecompiledHeaders {
    /// Chooses the sets to precompile. `sources` has the headers of each source, and `sample` is
    /// any one of those sources, which supplies the compiler's command.
    pub fn for_sources(sources: &[HeaderSet], sample: &Compilation) -> Self {
        let is_cached = |set| sample.context.cache().holds(key_of(set, sample));
        let sets = choose(sources, is_cached).into_iter().map(|set| PrecompiledSet {
            set,
            is_cached: is_cached(set),
            is_started: false.into(),
            folder: OnceLock::new(),
        });
        Self(sets.collect())
    }

    /// Returns the set that a source with the `included` headers is built with.
    pub fn best_for(&self, included: HeaderSet) -> Option<HeaderSet> {
        self.0.iter().map(|header| header.set).find(|&set| included.includes(set))
    }

    /// Compiles `source` with the best set that is ready. While one thread precompiles a set, the
    /// others build with a smaller one, or with none.
    pub fn compile(
        &self,
        source: &Compilation,
        launch: &Launch,
    ) -> Result<ShortcutOutcome, RunError> {
        let included = source.copy.leading_headers();
        let mut miss = match included {
            HeaderSet::EMPTY => ShortcutMiss::HeaderNotFirst,
            _ => ShortcutMiss::TooFewSources,
        };

        for header in self.0.iter().filter(|header| included.includes(header.set)) {
            let Some(folder) = header.folder(source, launch)? else {
                miss = ShortcutMiss::HeaderNotReady;
                continue;
            };

            let mut launch = launch.clone();
            launch.command.extend(["-include".into(), folder.path().join(HEADER_FILE).into()]);
            launch.command.extend(source.toolchain.linker_flag());
            launch.access.readable.push(folder.path().into());
            return Ok(match compile_once(source, &launch)? {
                CompileOutcome::Built => ShortcutOutcome::Built,
                CompileOutcome::Failed(cause) if is_in_source(&cause) => {
                    ShortcutOutcome::SourceError(without_own_header(cause))
                }
                CompileOutcome::Failed(_) => ShortcutOutcome::Missed(ShortcutMiss::Failed),
            });
        }
        Ok(ShortcutOutcome::Missed(miss))
    }
}

/// Drops the lines of a message that trace an include back to the precompiled header.
fn without_own_header(mut cause: Cause) -> Cause {
    if let Some(whole) = cause.error_message_mut().and_then(|error| error.whole.as_mut()) {
        let is_own =
            |line: &str| line.contains(HEADER_FILE) || line.contains("from <command-line>");
        let lines: Vec<_> = whole.lines().filter(|line| !is_own(line)).collect();
        *whole = lines.join("\n");
    }
    cause
}

impl PrecompiledSet {
    /// Returns the folder of the precompiled set, if it is ready. The first caller makes it. The
    /// others wait only for a cached set, which is quick to restore.
    fn folder(&self, source: &Compilation, launch: &Launch) -> Result<Option<&Scratch>, RunError> {
        let is_first = !self.is_started.swap(true, Ordering::Relaxed);
        if is_first {
            match self.restore_or_make(source, launch) {
                Ok(folder) => {
                    self.folder.get_or_init(|| folder);
                }
                Err(error) => {
                    // Other threads may be waiting for the folder.
                    self.folder.get_or_init(|| None);
                    return Err(error);
                }
            }
        }

        if self.is_cached {
            Ok(self.folder.wait().as_ref())
        } else {
            Ok(self.folder.get().and_then(Option::as_ref))
        }
    }

    /// Takes the set from the cache, or else precompiles it. Returns `None` if that fails.
    fn restore_or_make(
        &self,
        source: &Compilation,
        launch: &Launch,
    ) -> Result<Option<Scratch>, RunError> {
        let folder = source.context.root.new_folder()?;
        let key = key_of(self.set, source);
        let cache = source.context.settings.cache.as_ref();
        let restored = cache.map(|cache| cache.restore(key, folder.path()));
        if restored.transpose().at(&temp_dir())? == Some(true) {
            JudgeEvent::CacheHit.log(HEADER_FILE);
            return Ok(Some(folder));
        }

        let launch = Launch {
            command: command_for_header(source, launch),
            folder: folder.path().into(),
            ..launch.clone()
        };

        let is_made = fs::write(folder.path().join(HEADER_FILE), self.set.text()).is_ok()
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
    source.command_key().and(HEADER_FILE).and(set.text())
}

/// Derives the command that precompiles the headers from the source's, since their flags must
/// match.
fn command_for_header(source: &Compilation, launch: &Launch) -> Vec<OsString> {
    let mut command = launch.command.iter();
    let mut words = Vec::new();
    while let Some(word) = command.next() {
        if word == "-o" {
            command.next();
        } else if *word != *source.copy.file_name {
            words.push(word.clone());
        }
    }
    words.extend(["-c", "-x", "c++-header", HEADER_FILE].map(OsString::from));
    words
}

/// The sources that include the same headers.
#[derive(Default)]
struct HeaderUsers {
    count: i64,
    /// The parsing time that the sets chosen so far save each of them.
    saved_millis: i64,
}

/// Picks the sets to precompile, greedily, for as long as one more saves more than it costs.
fn choose(sources: &[HeaderSet], is_cached: impl Fn(HeaderSet) -> bool) -> Vec<HeaderSet> {
    let millis = |set: HeaderSet| i64::from(set.parse_millis());
    let cost_of = |set| if is_cached(set) { millis(set) / 4 } else { millis(set) * PARSES_TO_MAKE };
    let mut groups = BTreeMap::<HeaderSet, HeaderUsers>::new();
    for &set in sources {
        groups.entry(set).or_default().count += 1;
    }
    let candidates: BTreeSet<_> = groups.keys().flat_map(|set| set.subsets()).collect();
    let costs: Vec<_> = candidates.into_iter().map(|set| (set, cost_of(set))).collect();

    let mut chosen = Vec::new();
    loop {
        let gains = costs.iter().map(|&(set, cost)| {
            let saved: i64 = groups
                .iter()
                .filter(|(included, _)| included.includes(set))
                .map(|(_, group)| group.count * (millis(set) - group.saved_millis).max(0))
                .sum();
            (saved - cost, set)
        });
        let Some((_, best)) = gains.max().filter(|&(gain, _)| gain > 0) else {
            break;
        };
        for (included, group) in &mut groups {
            if included.includes(best) {
                group.saved_millis = group.saved_millis.max(millis(best));
            }
        }
        chosen.push(best);
    }

    chosen.sort_by_key(|&set| -millis(set));
    chosen
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set(names: &str) -> HeaderSet {
        let lines = names.split(',').map(|name| format!("#include <{name}>\n"));
        HeaderSet::leading(&lines.collect::<String>())
    }

    #[test]
    fn a_set_is_made_only_where_it_pays_and_a_cached_one_pays_for_one_source() {
        let [small, large, other] = ["iostream", "iostream,queue", "iostream,deque"].map(set);
        assert_eq!(choose(&[large; 3], |_| false), []);
        assert_eq!(choose(&[large, large, other, small], |_| false), [small]);
        let many = [[large; 30], [small; 30]].concat();
        assert_eq!(choose(&many, |_| false), [large, small]);
        assert_eq!(choose(&[large], |cached| cached == small), [small]);
    }
}
