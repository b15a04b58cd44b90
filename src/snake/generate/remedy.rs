//! Searches for cases that fill the gaps in a suite's coverage.
//!
//! A *goal* is something that at least one case of a suite should do, such as catching a known
//! mistake or reaching a *bound* like the largest board. For each goal that a suite misses, the
//! search either finds a case that meets it, proves that the limits allow no such case, or gives
//! up. A case that it finds is called a *remedy*.
//!
//! The cases to try come from the groups of `contest`, the recipe for the built-in suite, and from
//! a few special *families*, which are generators of one kind of case.

use std::cmp::Reverse;
use std::path::Path;

use super::families::extremes_may_reach;
use super::group::Group;
use super::memo::CaseMemo;
use super::select::{SeedRange, case_size};
use super::{Generator, Ranges};
use crate::progress::{Progress, WorkError};
use crate::snake::coverage::{
    ExamineError, Goal, GoalId, SlowMethod, goals_met, goals_that_no_case_meets,
};
use crate::snake::game::Limits;

/// The maximum number of rounds. Each round tries new seeds from every group. Even the rarest goal
/// is usually met in far fewer rounds.
const MAX_ROUNDS: u64 = 8;

/// Under limits that are tighter than the default, the `contest` groups soon generate the same
/// cases again. So they are used in only this many rounds.
const CONTEST_ROUNDS_UNDER_TIGHT_LIMITS: u64 = 2;

/// The number of seeds of the `extremes` family to try. It is enough to produce every kind of case
/// in that family.
const EXTREMES_SEEDS: u64 = 40;

/// A case that would improve the coverage of a suite.
pub struct Remedy {
    pub generator: Generator,
    pub seed: u64,
    /// The missing goals that this case meets and no earlier remedy does.
    pub goals_met: Vec<GoalId>,
}

/// The result of the search. Each missing goal appears in exactly one of the fields.
#[derive(Default)]
pub struct Gaps {
    pub remedies: Vec<Remedy>,
    /// The goals that no case within the limits meets, as proved by the minimum size of such a case
    /// or by an exhaustive search.
    pub impossible: Vec<GoalId>,
    /// The goals for which no case was found, although one may exist.
    pub undecided: Vec<GoalId>,
}

/// A case that was tried, and the missing goals that it meets.
struct TriedCase {
    generator: Generator,
    seed: u64,
    goals_met: Vec<GoalId>,
    case_size: usize,
}

/// A cache of the missing goals that each case met when it was first tried. Goals are only ever
/// removed from the missing goals during a search, so a cached list stays complete.
type GoalsMemo = CaseMemo<Result<Vec<GoalId>, ExamineError>>;

impl Gaps {
    /// Searches for cases that meet the `missing` goals, which must be in increasing order.
    ///
    /// The search tries the same cases no matter which goals are missing. So once these remedies
    /// have been added to a suite, a second search finds nothing more.
    pub fn of(
        missing: impl Iterator<Item = GoalId>,
        contest_groups: &[Group],
        limits: Limits,
        progress: &dyn Progress,
    ) -> Result<Self, WorkError> {
        // A goal is impossible if it needs a larger board, or more apples or turns, than the limits
        // allow. All other goals are undecided until a case is found.
        let (undecided, impossible) =
            missing.partition(|goal_id| goal_id.goal().lower_bounds(limits).fit_within(limits));
        let mut gaps = Self { remedies: Vec::new(), impossible, undecided };

        // Under the default limits, the contest groups reach every bound by themselves.
        if limits != Limits::BOJ {
            gaps.search_heavy_games(limits, progress)?;
            gaps.search_extremes(limits, progress)?;
        }

        let mut groups: Vec<_> = contest_groups.iter().map(|group| group.within(limits)).collect();
        groups.extend(Group::for_tight_limits(limits));
        let are_limits_tight = !limits.allow(Limits::BOJ);

        let memo = GoalsMemo::new();
        for round in 0..MAX_ROUNDS {
            let skips_contest_groups =
                are_limits_tight && round >= CONTEST_ROUNDS_UNDER_TIGHT_LIMITS;
            for (index, group) in groups.iter().enumerate() {
                if skips_contest_groups && index < contest_groups.len() {
                    continue;
                }
                let tried_cases = try_cases(
                    group.seed_range(index, 0, round),
                    &gaps.undecided,
                    &memo,
                    limits,
                    progress,
                )?;
                gaps.add_remedies_from(&tried_cases);
            }

            // The exhaustive search is slow, so run it only after the first round has found cases
            // for the easy goals.
            if round == 0 {
                gaps.rule_out_exhaustively(limits, progress)?;
            }
        }

        gaps.impossible.sort();
        Ok(gaps)
    }

    /// Searches for cases that give slow solvers enough work, among the games that are designed as
    /// worst cases for such solvers.
    fn search_heavy_games(
        &mut self,
        limits: Limits,
        progress: &dyn Progress,
    ) -> Result<(), WorkError> {
        let mut goals = self.undecided.clone();
        goals.retain(|goal_id| matches!(goal_id.goal(), Goal::Work(_)));

        let group = Group::of_heavy_games(limits, 0);
        let seeds = group.seed_range(0, 0, 0);
        self.add_remedies_from(&try_cases(seeds, &goals, &GoalsMemo::new(), limits, progress)?);
        Ok(())
    }

    /// Searches the `extremes` family, whose values are at the limits, for cases that reach the
    /// undecided bounds.
    fn search_extremes(
        &mut self,
        limits: Limits,
        progress: &dyn Progress,
    ) -> Result<(), WorkError> {
        let Ok(generator) = Generator::named("extremes", Ranges::default(), limits) else {
            return Ok(());
        };
        let is_reachable_bound = |goal_id: &GoalId| match goal_id.goal() {
            Goal::Bound(bound) => extremes_may_reach(bound, limits),
            Goal::Work(method) => method == SlowMethod::WholeBoard,
            Goal::Mistake(..) | Goal::Situation(_) => false,
        };

        // These cases can be huge, so a batch has just one for each thread.
        let batch_size = rayon::current_num_threads();
        let memo = GoalsMemo::new();
        for first_seed in (0..EXTREMES_SEEDS).step_by(batch_size) {
            let bounds: Vec<_> =
                self.undecided.iter().copied().filter(is_reachable_bound).collect();
            let seeds = first_seed..EXTREMES_SEEDS.min(first_seed + batch_size as u64);
            let batch = SeedRange { generators: &[generator], seeds };

            // Consider the cases one by one, so that the result does not depend on the batch size.
            for case in try_cases(batch, &bounds, &memo, limits, progress)? {
                self.add_remedies_from(&[case]);
            }
        }
        Ok(())
    }

    /// If the limits allow few enough cases, tries them all and marks the goals that remain unmet
    /// as impossible.
    fn rule_out_exhaustively(
        &mut self,
        limits: Limits,
        progress: &dyn Progress,
    ) -> Result<(), WorkError> {
        self.impossible.extend(goals_that_no_case_meets(&self.undecided, limits, progress)?);
        self.undecided.retain(|goal_id| !self.impossible.contains(goal_id));
        Ok(())
    }

    /// Repeatedly adds the case that meets the most undecided goals to the remedies, until no case
    /// meets an undecided goal. The smaller case wins a tie.
    fn add_remedies_from(&mut self, cases: &[TriedCase]) {
        while let Some(best) = cases
            .iter()
            .max_by_key(|case| (self.undecided_goals_met_by(case).len(), Reverse(case.case_size)))
        {
            let newly_met = self.undecided_goals_met_by(best);
            if newly_met.is_empty() {
                return;
            }

            self.undecided.retain(|goal_id| !newly_met.contains(goal_id));
            self.remedies.push(Remedy {
                generator: best.generator,
                seed: best.seed,
                goals_met: newly_met,
            });
        }
    }

    fn undecided_goals_met_by(&self, case: &TriedCase) -> Vec<GoalId> {
        case.goals_met
            .iter()
            .copied()
            .filter(|goal_id| self.undecided.binary_search(goal_id).is_ok())
            .collect()
    }
}

/// Generates the cases of `seeds`, and finds out which of `goals` each meets. Does nothing if there
/// are no goals.
fn try_cases(
    seeds: SeedRange,
    goals: &[GoalId],
    memo: &GoalsMemo,
    limits: Limits,
    progress: &dyn Progress,
) -> Result<Vec<TriedCase>, WorkError> {
    if goals.is_empty() {
        return Ok(Vec::new());
    }

    // The path only names the recipe in error messages.
    seeds.examine_with(Path::new("contest"), progress, |generator, seed, case| {
        let goals_met = memo.get_or_examine(case, || goals_met(case, limits, goals))?;
        Ok(TriedCase { generator, seed, goals_met, case_size: case_size(case) })
    })
}
