//! Joining the shards of `grade`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::file::{Entry, GradedEntry, OpenShard};
use super::set::{in_job_order, incomplete};
use crate::files::FileError;
use crate::grade::{Graded, RunTable, StopRule};
use crate::judge::Mode;
use crate::shard::Share;
use crate::suite::Suite;

/// What each shard has of one solver.
type Parts<'a> = Vec<(&'a OpenShard, GradedEntry<'static>)>;

/// Also fills `suite` with its cases.
pub(super) fn join(
    shards: &[OpenShard],
    suite: &mut Suite,
    case_count: usize,
    rule: StopRule,
) -> Result<Vec<Graded>, FileError> {
    let (mut cases, mut solvers) = (BTreeMap::new(), BTreeMap::<_, Parts>::new());
    for shard in shards {
        shard.read(|entry, place| {
            match (entry, place) {
                (Entry::Graded(part), Some(place)) => {
                    solvers.entry(place).or_default().push((shard, part))
                }
                (Entry::Case(case), _) => {
                    // The report keeps a built-in case as a file of that name.
                    let is_plain = Path::new(&case.name).file_name() == Some(case.name.as_ref());
                    if case.file.is_none() && !is_plain {
                        return Err("no built-in case has this name".into());
                    }
                    let file = case.file.map(PathBuf::from);
                    let kept = suite.keep(case.name, case.answer, file, case.input.as_bytes());
                    cases.insert(case.place, kept);
                }
                _ => return Err("the entry does not belong here".into()),
            }
            Ok(())
        })?;
    }
    if !cases.keys().copied().eq(0..case_count) {
        return Err(incomplete(shards, "case"));
    }
    suite.cases = cases.into_values().collect::<Result<_, _>>()?;
    let solvers = in_job_order(solvers, shards)?.into_iter();
    (solvers.map(|parts| one_solver(parts, shards, case_count, rule))).collect()
}

fn one_solver(
    mut parts: Parts,
    shards: &[OpenShard],
    case_count: usize,
    rule: StopRule,
) -> Result<Graded, FileError> {
    let is_distrusted = parts.iter().any(|(_, part)| part.is_distrusted);
    let mut runs = Vec::new();
    for (shard, part) in &mut parts {
        if is_distrusted && part.runs.iter().any(|(_, run)| run.mode == Mode::Warm) {
            let cause = format!(
                "warm and fresh runs of {} disagreed in another shard; run this one again with `--fresh`",
                part.name
            );
            return Err(FileError::new(&shard.folder, cause));
        }
        runs.append(&mut part.runs);
    }
    runs.sort_unstable_by_key(|(case, _)| *case);
    if !runs.iter().map(|(case, _)| *case).eq(0..case_count) {
        return Err(incomplete(shards, "run"));
    }
    // A shard stops by its own failures, so it has run at least what one job would have.
    let mut card = RunTable::new(rule, Share::WHOLE, case_count);
    for (case, run) in runs {
        card.record(case, run.into_owned());
    }
    let (_, part) = parts.swap_remove(0);
    Ok(Graded {
        is_distrusted,
        ..Graded::new(part.name, part.language, part.expected, card.into_runs())
    })
}
