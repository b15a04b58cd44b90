//! Auditing a suite: which coverage goals it meets, which it misses, and which cases would add
//! them.

use std::path::Path;

use crate::coverage::{Coverage, Goal, GoalId, Tally};
use crate::files::{AtPath, FileError};
use crate::game::{Limits, read_case};
use crate::generate::{Remedy, remedies};
use crate::mistakes::{Mistake, Variant};
use crate::progress::{Phase, Progress, WorkError, advance_in_parallel};
use crate::suite::{Suite, SuiteCase};

/// How many cases are examined at a time, so that memory does not grow with the suite.
const BATCH: usize = 512;

pub struct Audit {
    pub limits: Limits,
    pub tally: Tally,
    pub remedies: Vec<Remedy>,
    /// Cases that could not be examined, and are left out.
    pub errors: Vec<FileError>,
    /// The names of the cases in the tally.
    names: Vec<String>,
}

impl Audit {
    pub fn of(suite: &Suite, progress: &dyn Progress) -> Result<Self, WorkError> {
        let (mut tally, mut names, mut errors) = (Tally::default(), Vec::new(), Vec::new());
        progress.begin(Phase::Examining, suite.cases.len() as u64);
        for batch in suite.cases.chunks(BATCH) {
            let examined = advance_in_parallel(batch, progress, |case| examine(suite, case))?;
            for (case, coverage) in batch.iter().zip(examined) {
                match coverage {
                    Ok(coverage) => {
                        tally.add(&coverage);
                        names.push(case.name.clone());
                    }
                    Err(error) => errors.push(error),
                }
            }
        }
        Ok(Self {
            limits: suite.limits,
            remedies: remedies(tally.missing().collect(), suite.limits, progress)?,
            tally,
            errors,
            names,
        })
    }

    /// How many cases meet a goal, and the name of the first one, if any.
    pub fn of_goal(&self, id: GoalId) -> (usize, &str) {
        let of_goal = self.tally.of_goal(id);
        (
            of_goal.cases,
            of_goal.first_case.map_or("", |first| &self.names[first]),
        )
    }

    /// A mistake counts as caught only as often as its least caught variant.
    pub fn least_caught_variants(
        &self,
    ) -> impl Iterator<Item = (GoalId, &'static Mistake, &'static Variant)> {
        let mut least: Vec<(GoalId, &Mistake, &Variant)> = Vec::new();
        for id in GoalId::all() {
            let Goal::Mistake(mistake, variant) = id.goal() else {
                continue;
            };
            match least.last_mut().filter(|last| last.1.name == mistake.name) {
                Some(last) if self.of_goal(id).0 < self.of_goal(last.0).0 => {
                    *last = (id, mistake, variant)
                }
                Some(_) => {}
                None => least.push((id, mistake, variant)),
            }
        }
        least.into_iter()
    }

    /// The missing goals for which no case was found.
    pub fn unsupplied(&self) -> Vec<GoalId> {
        self.tally
            .missing()
            .filter(|&id| !self.has_remedy(id))
            .collect()
    }

    /// The missing goals that count against the suite. Under limits tighter than those of BOJ, a
    /// goal for which no case was found is taken to be unreachable.
    pub fn findings(&self) -> impl Iterator<Item = GoalId> {
        let all_in_reach = self.limits.allow(Limits::BOJ);
        self.tally
            .missing()
            .filter(move |&id| all_in_reach || self.has_remedy(id))
    }

    fn has_remedy(&self, id: GoalId) -> bool {
        self.remedies
            .iter()
            .any(|remedy| remedy.supplies.contains(&id))
    }
}

fn examine(suite: &Suite, case: &SuiteCase) -> Result<Coverage, FileError> {
    let path = case.file.as_deref().unwrap_or(Path::new(&case.name));
    let parsed =
        read_case(&suite.input(case)?, suite.limits).map_err(|error| error.in_file(path))?;
    Coverage::of(&parsed, suite.limits, GoalId::all()).at(path)
}
