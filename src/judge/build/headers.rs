//! Speeds up C++ builds with precompiled headers.
//!
//! A *set* is a group of standard headers that are precompiled together. A source can use a set if
//! it includes every header of the set. This module chooses the sets that save time for the sources
//! being graded, precompiles them, and caches them.

use std::collections::{BTreeMap, BTreeSet};
use std::env::temp_dir;
use std::ffi::OsString;
use std::fs;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use super::compilation::{Compilation, CompileOutcome};
use super::compiler::{ShortcutOutcome, compile_once, has_source_location, run_compiler};
use crate::files::AtPath;
use crate::judge::context::Cores;
use crate::judge::log_event::{JudgeEvent, ShortcutMiss};
use crate::judge::scratch::Scratch;
use crate::judge::source::HeaderSet;
use crate::judge::system::{Exit, Launch};
use crate::judge::{ByteSize, Cause, Fingerprint, RunError};

/// The name of the header that baem generates to `#include` every header of a set. If the
/// precompiled file next to it is unusable, the compiler parses this header instead.
const HEADER_FILE: &str = "baem-headers.h";
/// Precompiling a set takes about as long as parsing it this many times.
const PRECOMPILE_COST_IN_PARSES: i64 = 3;

/// The sets that were chosen for the sources of one language, sorted so that the set that takes
/// longest to parse, and so saves the most time, comes first.
pub struct PrecompiledHeaders(Vec<PrecompiledSet>);

/// A chosen set, which is precompiled or restored from the cache when a build first needs it.
struct PrecompiledSet {
    set: HeaderSet,
    is_cached: bool,
    /// Whether some thread has begun to precompile or restore the set.
    is_started: AtomicBool,
    /// The folder with the precompiled file, or `None` if precompiling failed.
    folder: OnceLock<Option<Scratch>>,
}

impl PrecompiledHeaders {
    /// Chooses the sets to precompile. `sources` has the headers of each source. `sample` is any
    /// one of those sources, and supplies the compiler command.
    pub fn for_sources(sources: &[HeaderSet], sample: &Compilation) -> Self {
        let is_cached = |set| sample.context.cache().holds(cache_key(set, sample));
        let sets = choose_sets(sources, is_cached).into_iter().map(|set| PrecompiledSet {
            set,
            is_cached: is_cached(set),
            is_started: false.into(),
            folder: OnceLock::new(),
        });
        Self(sets.collect())
    }

    /// Returns the set that saves the most time for a source that includes the headers `included`.
    pub fn best_for(&self, included: HeaderSet) -> Option<HeaderSet> {
        self.0.iter().map(|header| header.set).find(|&set| included.includes(set))
    }

    /// Compiles `source` with the best set that is ready. While one thread precompiles a set, other
    /// threads use a smaller set or none.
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
                CompileOutcome::Failed(cause) if has_source_location(&cause) => {
                    ShortcutOutcome::SourceError(without_generated_header(cause))
                }
                CompileOutcome::Failed(_) => ShortcutOutcome::Missed(ShortcutMiss::Failed),
            });
        }
        Ok(ShortcutOutcome::Missed(miss))
    }
}

/// Removes the "included from" lines that refer to baem's generated header from an error message.
fn without_generated_header(mut cause: Cause) -> Cause {
    if let Some(whole) = cause.error_message_mut().and_then(|error| error.whole.as_mut()) {
        let mentions_generated_header =
            |line: &str| line.contains(HEADER_FILE) || line.contains("from <command-line>");
        let lines: Vec<_> = whole.lines().filter(|line| !mentions_generated_header(line)).collect();
        *whole = lines.join("\n");
    }
    cause
}

impl PrecompiledSet {
    /// Returns the folder of the precompiled set, or `None` if the set is not ready or failed to
    /// compile.
    ///
    /// The first caller creates the folder. Other callers wait for it only if the set is in the
    /// cache, since restoring a set is quick and precompiling one is slow.
    fn folder(&self, source: &Compilation, launch: &Launch) -> Result<Option<&Scratch>, RunError> {
        let is_first = !self.is_started.swap(true, Ordering::Relaxed);
        if is_first {
            match self.restore_or_precompile(source, launch) {
                Ok(folder) => {
                    self.folder.get_or_init(|| folder);
                }
                Err(error) => {
                    // Set the folder to `None`, to wake any threads that are waiting for it.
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

    /// Restores the set from the cache, or else precompiles it. Returns `None` if precompiling
    /// fails.
    fn restore_or_precompile(
        &self,
        source: &Compilation,
        launch: &Launch,
    ) -> Result<Option<Scratch>, RunError> {
        let folder = source.context.root.new_folder()?;
        let key = cache_key(self.set, source);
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

        let is_precompiled = fs::write(folder.path().join(HEADER_FILE), self.set.text()).is_ok()
            && run_compiler(source, &launch, Cores::Shared)?.exit == Exit::Code(0);
        if let Some(cache) = cache.filter(|_| is_precompiled) {
            // Allow a set at most a quarter of the cache, so that it cannot evict all builds.
            let max = ByteSize::bytes(cache.capacity.as_bytes() / 4);
            cache.store(key, folder.path(), max);
        }
        Ok(is_precompiled.then_some(folder))
    }
}

fn cache_key(set: HeaderSet, source: &Compilation) -> Fingerprint {
    source.command_key().and(HEADER_FILE).and(set.text())
}

/// Returns the command that precompiles the headers. It is the source's build command without the
/// source file and the output file, because a precompiled header only works with the flags that it
/// was compiled with.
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

/// A group of sources that include the same headers.
#[derive(Default)]
struct SourceGroup {
    count: i64,
    /// The parsing time per source that is saved by the sets chosen so far.
    saved_millis: i64,
}

/// Greedily picks sets to precompile, until no further set saves more time than it costs. `sources`
/// has the headers of each source. The set that takes longest to parse is returned first.
fn choose_sets(sources: &[HeaderSet], is_cached: impl Fn(HeaderSet) -> bool) -> Vec<HeaderSet> {
    let millis = |set: HeaderSet| i64::from(set.parse_millis());
    // Restoring a set from the cache is estimated to take a quarter of the time of parsing it.
    let cost_of = |set| {
        if is_cached(set) { millis(set) / 4 } else { millis(set) * PRECOMPILE_COST_IN_PARSES }
    };
    let mut groups = BTreeMap::<HeaderSet, SourceGroup>::new();
    for &set in sources {
        groups.entry(set).or_default().count += 1;
    }
    let candidates: BTreeSet<_> = groups.keys().flat_map(|set| set.subsets()).collect();
    let costs: Vec<_> = candidates.into_iter().map(|set| (set, cost_of(set))).collect();

    let mut chosen = Vec::new();
    loop {
        // A source uses only one set. So a new set saves a source only the time by which it beats
        // the best set that the source can already use.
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
    fn header_sets_are_chosen_only_if_they_save_time() {
        let [small, large, other] = ["iostream", "iostream,queue", "iostream,deque"].map(set);
        assert_eq!(choose_sets(&[large; 3], |_| false), []);
        assert_eq!(choose_sets(&[large, large, other, small], |_| false), [small]);
        let many = [[large; 30], [small; 30]].concat();
        assert_eq!(choose_sets(&many, |_| false), [large, small]);
        assert_eq!(choose_sets(&[large], |cached| cached == small), [small]);
    }
}
