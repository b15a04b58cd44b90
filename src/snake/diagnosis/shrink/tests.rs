//! Tests that shrinking gives valid cases, and comes close to the smallest case that fails.

use super::line_edits::chunks;
use super::*;
use crate::snake::game::{AppleIndex, solve};
use crate::snake::generate::{Generator, Ranges};
use crate::snake::mistakes::{CataloguedVariant, catalogue};

/// A simulated solver with a known mistake. The shrinker does not know which mistake it is.
struct SimulatedSolver {
    /// The exact way in which the solver makes the mistake.
    variant: &'static CataloguedVariant,
    /// The number of cases that the solver has been run on so far.
    runs: usize,
}

impl SimulatedSolver {
    /// This is about how often a Java solver can run in the default time for shrinking.
    const MAX_RUNS: usize = 400;

    fn fails(&self, case: &Case) -> bool {
        self.variant.is_caught_by(case, &AppleIndex::of(case), solve(case).answer)
    }
}

impl Predicate for SimulatedSolver {
    fn may_fail(&self, _: &Input) -> bool {
        true
    }

    fn first_failing(&mut self, cases: &[Input]) -> Attempt {
        if self.is_out_of_budget() {
            return Attempt::OutOfBudget;
        }
        let failed = cases.iter().position(|case| self.fails(Case::of_input(case)));
        self.runs += failed.map_or(cases.len(), |index| index + 1);
        failed.map_or(Attempt::NoneFailed, Attempt::Failed)
    }

    fn is_out_of_budget(&self) -> bool {
        self.runs >= Self::MAX_RUNS
    }
}

#[test]
fn large_failures_shrink_to_near_minimal_cases_without_knowing_the_mistake() {
    let mixed = Generator::named("mixed", Ranges::default(), Limits::BOJ).unwrap();
    let large = (0..3000).map(|seed| mixed.case(seed).unwrap());
    let large: Vec<_> = large.filter(|case| case.lines() >= 60).collect();
    // For each known mistake, shrink a large failing case. Record the number of lines in the
    // result, and in the smallest case that exposes the mistake.
    let shrunk = catalogue().par_iter().map(|mistake| {
        let variant = &mistake.variants[0];
        let mut predicate = SimulatedSolver { variant, runs: 0 };
        let start = large.iter().find(|case| predicate.fails(case));
        let start = start.expect(&mistake.name).clone();
        let features = Features::of(&start, solve(&start).answer);
        let small = shrink(start, features.as_slice(), Limits::BOJ, &mut predicate);
        assert!(predicate.fails(&small), "{}", mistake.name);
        (small.lines(), variant.smallest.lines(), &mistake.name)
    });
    let mut shrunk: Vec<_> = shrunk.collect();
    shrunk.sort_unstable();
    // The median result has at most 12 lines.
    assert!(shrunk[shrunk.len() / 2].0 <= 12, "{shrunk:?}");
    // At most a tenth of the results have more than 1.5 times as many lines as the smallest case.
    let far_from_minimal = shrunk.iter().filter(|(lines, min, _)| 2 * lines > 3 * min);
    assert!(10 * far_from_minimal.count() <= shrunk.len(), "{shrunk:?}");
}

#[test]
fn every_proposed_case_is_smaller_and_within_the_limits() {
    let limits: Limits = "n=9 k=12 l=14 x=60".parse().unwrap();
    let mixed = Generator::named("mixed", Ranges::default(), limits).unwrap();
    let mut proposed = 0;
    for case in (0..60).map(|seed| mixed.case(seed).unwrap()) {
        for Proposal { case: smaller, .. } in
            proposals(&case, limits, &FxHashSet::default(), &|| false)
        {
            assert!(smaller.is_within(limits), "{smaller}");
            assert!(CaseSize::of(&smaller) < CaseSize::of(&case), "{smaller}");
            proposed += 1;
        }
    }
    assert!(proposed > 1000, "{proposed}");
}

#[test]
fn chunks_respect_the_maximum_and_include_single_items_if_possible() {
    assert_eq!(chunks(3, 6), [0..1, 0..2, 0..3, 1..2, 1..3, 2..3]);
    assert_eq!(chunks(5, 5), [0..5, 0..3, 3..5, 0..2, 2..4]);
    assert!(chunks(100, 400).contains(&(99..100)));
    assert!(chunks(0, 4).is_empty());
}
