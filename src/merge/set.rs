//! The shards of one job: all of them, each once.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::file::OpenShard;
use super::{Work, grading, stressing};
use crate::files::FileError;
use crate::files::text::path_text;
use crate::grade::Graded;
use crate::judge::Conditions;
use crate::stress::Stressed;
use crate::suite::Suite;

const MAX_MISSING_NAMED: usize = 10;

/// In their order, and never empty.
pub struct ShardSet(Vec<OpenShard>);

pub enum Joined {
    Grading(Suite, Vec<Graded>),
    Stressing {
        solvers: Vec<Stressed>,
        seed: u64,
        family: String,
    },
}

impl ShardSet {
    /// None without a folder.
    pub fn open(folders: &[PathBuf]) -> Result<Option<Self>, FileError> {
        let shards = folders.iter().map(|folder| OpenShard::in_folder(folder));
        let mut shards: Vec<_> = shards.collect::<Result<_, _>>()?;
        shards.sort_by_key(|it| it.heading.shard.number);
        let Some(first) = shards.first() else {
            return Ok(None);
        };
        for pair in shards.windows(2) {
            check_kinship(&pair[0], &pair[1])?;
        }
        if let Some(partial) = shards.iter().find(|it| it.heading.is_partial) {
            let remedy = match partial.heading.work {
                Work::Grade { .. } => "finish it with `--resume`",
                Work::Stress { .. } => "run it again",
            };
            let cause = format!("shard {} is partial; {remedy}", partial.heading.shard);
            return Err(FileError::new(&partial.folder, cause));
        }
        check_none_missing(first, &shards)?;
        Ok(Some(Self(shards)))
    }

    pub fn join(&self) -> Result<Joined, FileError> {
        Ok(match &self.0[0].heading.work {
            &Work::Grade {
                rule,
                case_count,
                ref limits,
                is_trusted,
            } => {
                let limits = limits
                    .parse()
                    .map_err(|it| FileError::new(&self.0[0].folder, it))?;
                let mut suite = Suite::empty(limits, is_trusted)?;
                let solvers = grading::join(&self.0, &mut suite, case_count, rule)?;
                Joined::Grading(suite, solvers)
            }
            Work::Stress { seed, family } => Joined::Stressing {
                solvers: stressing::join(&self.0)?,
                seed: *seed,
                family: family.clone(),
            },
        })
    }

    /// With the weakest sandbox that any of the machines had.
    pub fn conditions(&self) -> &Conditions {
        let all = self.0.iter().map(|it| &it.heading.conditions);
        let weakest = all.max_by_key(|it| it.solvers_could.len());
        weakest.unwrap_or(&self.0[0].heading.conditions)
    }

    /// Each once, since a bad case is found by every shard.
    pub fn errors(&self) -> BTreeSet<&String> {
        self.0.iter().flat_map(|it| &it.heading.errors).collect()
    }

    pub fn warnings(&self) -> impl Iterator<Item = FileError> {
        self.0.iter().flat_map(|shard| {
            let warnings = shard.heading.warnings.iter();
            warnings.map(|warning| FileError::new(&shard.folder, warning))
        })
    }
}

fn check_kinship(earlier: &OpenShard, later: &OpenShard) -> Result<(), FileError> {
    let (one, other) = (&earlier.heading, &later.heading);
    let difference = match (&one.work, &other.work) {
        _ if one.shard.count != other.shard.count => Some("numbers of shards"),
        (Work::Grade { .. }, Work::Stress { .. }) | (Work::Stress { .. }, Work::Grade { .. }) => {
            Some("commands")
        }
        (Work::Stress { seed, .. }, Work::Stress { seed: rival, .. }) if seed != rival => {
            Some("seeds")
        }
        (own, rival) => (one.identity.difference(&other.identity))
            .or((own != rival).then_some("limits, languages or flags")),
    };
    let rival = path_text(&earlier.folder);
    let cause = match difference {
        Some(what) => format!("is from another run than {rival}: their {what} differ"),
        None if one.shard == other.shard => {
            format!("shard {} is doubled: {rival} is that too", one.shard)
        }
        None => return Ok(()),
    };
    Err(FileError::new(&later.folder, cause))
}

fn check_none_missing(first: &OpenShard, shards: &[OpenShard]) -> Result<(), FileError> {
    let count = first.heading.shard.count;
    let present: BTreeSet<_> = shards
        .iter()
        .map(|it| it.heading.shard.number.get())
        .collect();
    let missing = (1..=count.get()).filter(|number| !present.contains(number));
    let named = missing.map(|number| format!("{number}/{count}"));
    let mut named: Vec<_> = named.take(MAX_MISSING_NAMED + 1).collect();
    if let Some(more) = named.get_mut(MAX_MISSING_NAMED) {
        "and more".clone_into(more);
    }
    let cause = match &named[..] {
        [] => return Ok(()),
        [one] => format!("shard {one} of this run is missing"),
        _ => format!("shards of this run are missing: {}", named.join(", ")),
    };
    Err(FileError::new(&first.folder, cause))
}

/// The results for each solver in the job's order, unless one has none.
pub(super) fn in_job_order<T>(
    by_place: BTreeMap<usize, T>,
    shards: &[OpenShard],
) -> Result<Vec<T>, FileError> {
    match by_place
        .keys()
        .copied()
        .eq(0..shards[0].heading.solver_count)
    {
        true => Ok(by_place.into_values().collect()),
        false => Err(incomplete(shards, "solver")),
    }
}

pub(super) fn incomplete(shards: &[OpenShard], what: &str) -> FileError {
    let cause = format!("the shards do not hold each {what} once; one of them is damaged");
    FileError::new(&shards[0].folder, cause)
}
