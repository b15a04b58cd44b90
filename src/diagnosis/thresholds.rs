//! Guessing the numbers in a solver's code, such as the size of a table, and making cases that test them.

use std::collections::BTreeMap;

use super::Observed;
use super::results::Observation;
use crate::game::{Case, Cell, Limits, Second, Side, Turn, solve};
use crate::mistakes::{Quantity, Predicted, SizedTable, ModelPart, parts_with_threshold};

/// Solvers end their loops and size their tables at these, give or take one or two.
const ROUND_NUMBERS: [u32; 12] = [100, 1000, 10_000, 5000, 2000, 500, 200, 50, 20, 10, 128, 1024];
/// Solving a longer game again would not fit the budget.
const MAX_SECONDS: Second = Second(100_000);

/// The slips with a number that the results suggest. Round numbers come first.
pub fn slips_with_numbers(results: &[&Observation]) -> Vec<ModelPart> {
    let short = results.iter().filter(|it| it.predictions.answer <= MAX_SECONDS);
    let measured: Vec<_> = short.map(|&it| (it, measures(&it.predictions.case))).collect();
    let mut slips = Vec::new();
    for (index, bounded) in Quantity::ALL.into_iter().enumerate() {
        let values = |is_meant: &dyn Fn(&Observation) -> bool| {
            let meant = measured.iter().filter(|(it, _)| is_meant(it));
            Vec::from_iter(meant.map(|(_, measures)| measures[index]))
        };
        let passes = values(&|it| !it.is_failure());
        let giving = |output| {
            between(&values(&|it| !it.observed.is(output)), &values(&|it| it.observed.is(output)))
        };
        let numbers = match bounded {
            Quantity::Seconds => [
                giving(Predicted::Crashes),
                giving(Predicted::PrintsNothing),
                giving(Predicted::Prints(0)),
                repeated_outputs(results),
                vec![100, 1000],
            ]
            .concat(),
            Quantity::TurnsTaken => between(&passes, &values(&Observation::is_failure)),
            _ => giving(Predicted::Crashes),
        };
        for part in numbers.into_iter().flat_map(|most| parts_with_threshold(bounded, most)) {
            if !slips.contains(&part) {
                slips.push(part);
            }
        }
    }
    slips
}

fn measures(case: &Case) -> [u32; Quantity::ALL.len()] {
    let outcome = solve(case);
    Quantity::ALL.map(|bounded| match bounded {
        Quantity::Seconds => outcome.answer.0,
        Quantity::LastTurn => case.last_turn().0,
        Quantity::TurnsTaken => outcome.turns_taken as u32,
        Quantity::Table(SizedTable::Board) => case.size(),
        Quantity::Table(SizedTable::Apples) => case.apples().len() as u32,
        Quantity::Table(SizedTable::Turns) => case.turns().len() as u32,
        Quantity::Table(SizedTable::Body) => outcome.length as u32,
    })
}

/// Numbers below every failure, and not below the other results under those. The last is halfway, so that
/// testing it is a step of a binary search.
fn between(others: &[u32], failures: &[u32]) -> Vec<u32> {
    let Some(&high) = failures.iter().min().filter(|&&it| it > 1) else {
        return Vec::new();
    };
    let low = others.iter().copied().filter(|&it| it < high).max().unwrap_or(1);
    let round = ROUND_NUMBERS.iter().flat_map(|&it| [it, it - 1, it + 1, it - 2]);
    let round = round.filter(|it| (low..high).contains(it)).take(4);
    round.chain([low.midpoint(high - 1)]).collect()
}

/// The last second of a loop that gives up, if it prints that or the next one.
fn repeated_outputs(results: &[&Observation]) -> Vec<u32> {
    let mut counts = BTreeMap::new();
    for result in results {
        if let Observed::Modelled(Predicted::Prints(number)) = result.observed
            && (2..result.predictions.answer.0).contains(&number)
        {
            *counts.entry(number).or_insert(0) += 1;
        }
    }
    let commonest = counts.into_iter().max_by_key(|&(number, count)| (count, number));
    commonest.map_or_else(Vec::new, |(number, _)| vec![number, number - 1])
}

/// Plain cases in which the measure has exactly this value; none if the limits allow none.
pub fn cases_reaching(bounded: Quantity, value: u32, limits: Limits) -> Vec<Case> {
    let right_at = |second| Turn { at: Second(second), side: Side::Right };
    let (size, unreached) = (limits.size().min(value.max(100)), right_at(limits.last_turn()));
    let case = |size, apples: &[Cell], turns: &[Turn]| Case::new(size, apples, turns, limits).ok();
    // A lap behind an unreached turn and one after the last turn meet different conditions.
    let cases = match bounded {
        _ if value > MAX_SECONDS.0 => Vec::new(),
        Quantity::Seconds if value <= size => {
            vec![case(value, &[], &[unreached]), case(value.saturating_sub(1), &[], &[right_at(1)])]
        }
        Quantity::Seconds => {
            let corners = (1..).map(|leg| leg * (size - 1)).take_while(|&it| it < value - size);
            let turns: Vec<_> = corners.chain([value - size]).map(right_at).collect();
            vec![case(size, &[], &turns), case(size, &[], &[&turns[..], &[unreached]].concat())]
        }
        Quantity::LastTurn => vec![case(2, &[], &[right_at(value)])],
        Quantity::TurnsTaken | Quantity::Table(SizedTable::Turns) => {
            vec![case(2, &[], &Vec::from_iter((1..=value).map(right_at)))]
        }
        Quantity::Table(SizedTable::Board) => vec![case(value, &[], &[unreached])],
        Quantity::Table(table) => {
            let count = value.saturating_sub((table == SizedTable::Body).into());
            let along_the_edge = (2..count + 2)
                .map(|step| Cell { row: 1 + step.saturating_sub(size), col: step.min(size) });
            vec![case(size, &Vec::from_iter(along_the_edge), &[right_at(size - 1)])]
        }
    };
    cases.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_case_has_the_value_that_it_was_made_for() {
        for (index, bounded) in Quantity::ALL.into_iter().enumerate() {
            let long = (bounded == Quantity::Seconds).then_some([101, 199, 200, 9950, 10_000]);
            for value in [3, 57, 100].into_iter().chain(long.into_iter().flatten()) {
                let cases = cases_reaching(bounded, value, Limits::BOJ);
                let values: Vec<_> = cases.iter().map(|it| measures(it)[index]).collect();
                assert!(
                    !values.is_empty() && values.iter().all(|&it| it == value),
                    "{bounded:?} {value}"
                );
            }
        }
    }
}
