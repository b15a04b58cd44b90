//! Joining the shards of `stress`.

use std::collections::BTreeMap;

use super::file::{Entry, OpenShard};
use super::set::in_job_order;
use crate::files::FileError;
use crate::shard::Share;
use crate::stress::{Outcome, Stressed};

pub(super) fn join(shards: &[OpenShard]) -> Result<Vec<Stressed>, FileError> {
    let mut solvers = BTreeMap::<_, Vec<Stressed>>::new();
    for shard in shards {
        shard.read(|entry, place| match (entry, place) {
            (Entry::Stressed(part), Some(place)) => {
                solvers.entry(place).or_default().push(part.into_owned());
                Ok(())
            }
            _ => Err("the entry does not belong here".into()),
        })?;
    }
    let solvers = in_job_order(solvers, shards)?;
    Ok(solvers.into_iter().map(one_solver).collect())
}

/// The earliest failure is the one that a single job would have found.
fn one_solver(mut parts: Vec<Stressed>) -> Stressed {
    let cases_to_failure = |part: &Stressed| match &part.outcome {
        Outcome::Failed(origin, _) => origin.number.saturating_add(1),
        _ => u64::MAX,
    };
    parts.sort_by_key(|part| {
        (
            cases_to_failure(part),
            matches!(part.outcome, Outcome::Passed),
        )
    });
    let end = cases_to_failure(&parts[0]);
    let runs = parts
        .iter()
        .map(|it| it.runs.min(it.share.count_below(end)));
    Stressed {
        runs: runs.fold(0, u64::saturating_add),
        share: Share::WHOLE,
        ..parts.swap_remove(0)
    }
}
