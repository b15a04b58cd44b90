//! Guesses the limits that a solver has hard-coded, such as the size of an array, and makes cases
//! that test those guesses.
//!
//! Such a limit is called a *threshold*: the largest value of some `Quantity`, such as the number
//! of turns, that the solver handles correctly. Each guess becomes a `ModelPart`, which is a
//! mistake that baem can simulate and compare with the solver's results.

use std::collections::BTreeMap;

use super::Observed;
use super::results::Observation;
use crate::snake::game::{Case, Cell, Limits, Outcome, Second, Side, Turn, solve};
use crate::snake::mistakes::{ModelPart, Predicted, Quantity, SizedTable, parts_with_threshold};

/// Typical hard-coded loop limits and array sizes, most common first. For each, the values one
/// higher, one lower and two lower are also tried, to allow for off-by-one errors.
const ROUND_NUMBERS: [u32; 12] = [100, 1000, 10_000, 5000, 2000, 500, 200, 50, 20, 10, 128, 1024];
/// The maximum number of round numbers to try for one threshold.
const MAX_ROUND_GUESSES: usize = 4;
/// The longest game that is measured or made here. A longer game would take too long to simulate.
const MAX_SECONDS: Second = Second(100_000);

/// A result, with the outcome of the correct game on its case.
struct MeasuredResult<'a> {
    result: &'a Observation,
    outcome: Outcome,
}

/// Returns the model parts whose thresholds could explain `results`, with round numbers first.
pub fn parts_with_likely_thresholds(results: &[&Observation]) -> Vec<ModelPart> {
    let measured: Vec<MeasuredResult> = results
        .iter()
        .filter(|result| result.predictions.answer <= MAX_SECONDS)
        .map(|&result| MeasuredResult { result, outcome: solve(&result.predictions.case) })
        .collect();

    let mut parts = Vec::new();
    for quantity in Quantity::ALL {
        let thresholds_for_output =
            |output| thresholds_for(quantity, &measured, |result| result.observed.matches(output));
        let thresholds = match quantity {
            Quantity::Seconds => [
                thresholds_for_output(Predicted::Crashes),
                thresholds_for_output(Predicted::PrintsNothing),
                thresholds_for_output(Predicted::Prints(0)),
                loop_limits_from_repeated_output(results),
                // These loop limits are so common that they are always tried.
                vec![100, 1000],
            ]
            .concat(),
            Quantity::TurnsTaken => thresholds_for(quantity, &measured, Observation::is_failure),
            Quantity::LastTurn | Quantity::Table(_) => thresholds_for_output(Predicted::Crashes),
        };

        for part in thresholds.into_iter().flat_map(|max| parts_with_threshold(quantity, max)) {
            if !parts.contains(&part) {
                parts.push(part);
            }
        }
    }
    parts
}

/// Returns the value of `quantity` in a case whose correct game has this outcome.
fn value_of(quantity: Quantity, case: &Case, outcome: &Outcome) -> u32 {
    match quantity {
        Quantity::Seconds => outcome.answer.0,
        Quantity::LastTurn => case.last_turn().0,
        Quantity::TurnsTaken => outcome.turns_taken as u32,
        Quantity::Table(SizedTable::Board) => case.size(),
        Quantity::Table(SizedTable::Apples) => case.apples().len() as u32,
        Quantity::Table(SizedTable::Turns) => case.turns().len() as u32,
        Quantity::Table(SizedTable::Body) => outcome.length as u32,
    }
}

/// Returns candidate thresholds on `quantity` that would explain the results for which
/// `has_symptom` is true.
///
/// For example, suppose that the smallest case that crashes has 120 turns, and the largest case
/// below it that does not crash has 80. The threshold is then from 80 to 119, so the candidates are
/// round numbers in that range, such as 100. The last candidate is the midpoint of the range, so
/// that repeated testing performs a binary search.
fn thresholds_for(
    quantity: Quantity,
    results: &[MeasuredResult],
    has_symptom: impl Fn(&Observation) -> bool,
) -> Vec<u32> {
    let mut with_symptom = Vec::new();
    let mut without_symptom = Vec::new();
    for MeasuredResult { result, outcome } in results {
        let values = if has_symptom(result) { &mut with_symptom } else { &mut without_symptom };
        values.push(value_of(quantity, &result.predictions.case, outcome));
    }

    let Some(high) = with_symptom.into_iter().min().filter(|&value| value > 1) else {
        return Vec::new();
    };
    let low = without_symptom.into_iter().filter(|&value| value < high).max().unwrap_or(1);
    ROUND_NUMBERS
        .iter()
        .flat_map(|&round| [round, round - 1, round + 1, round - 2])
        .filter(|guess| (low..high).contains(guess))
        .take(MAX_ROUND_GUESSES)
        .chain([low.midpoint(high - 1)])
        .collect()
}

/// Returns candidates for the iteration limit of a solver's main loop. A solver whose loop stops
/// too early prints the same too-small number on every long game, which is either the limit or the
/// limit plus one.
fn loop_limits_from_repeated_output(results: &[&Observation]) -> Vec<u32> {
    let mut counts = BTreeMap::new();
    for result in results {
        if let Observed::Modelled(Predicted::Prints(number)) = result.observed
            && (2..result.predictions.answer.0).contains(&number)
        {
            *counts.entry(number).or_insert(0) += 1;
        }
    }
    match counts.into_iter().max_by_key(|&(number, count)| (count, number)) {
        Some((most_common, _)) => vec![most_common, most_common - 1],
        None => Vec::new(),
    }
}

/// Returns simple cases in which `quantity` is exactly `value`. Those that break `limits` are left
/// out.
pub fn cases_reaching(quantity: Quantity, value: u32, limits: Limits) -> Vec<Case> {
    if value > MAX_SECONDS.0 {
        return Vec::new();
    }
    let case = |size, apples: &[Cell], turns: &[Turn]| Case::new(size, apples, turns, limits).ok();
    let right_at = |second| Turn { at: Second(second), side: Side::Right };
    let unreached_turn = right_at(limits.last_turn());
    // The board is 100 wide, or `value` wide if that is more, as far as the limits allow.
    let size = limits.size().min(value.max(100));

    // `Quantity::Seconds` gets two cases: one game ends before the last listed turn, and the other
    // ends after it. Solvers often simulate those two phases in different loops, and each loop may
    // have its own limit.
    let cases = match quantity {
        Quantity::Seconds if value <= size => vec![
            case(value, &[], &[unreached_turn]),
            case(value.saturating_sub(1), &[], &[right_at(1)]),
        ],
        Quantity::Seconds => {
            // The snake follows the edge, and turns across the board `size` seconds before the end.
            let last_turn = value - size;
            let corners =
                (1..).map(|run| run * (size - 1)).take_while(|&corner| corner < last_turn);
            let turns: Vec<_> = corners.chain([last_turn]).map(right_at).collect();
            let with_unreached_turn = [&turns[..], &[unreached_turn]].concat();
            vec![case(size, &[], &turns), case(size, &[], &with_unreached_turn)]
        }
        Quantity::LastTurn => vec![case(2, &[], &[right_at(value)])],
        Quantity::TurnsTaken | Quantity::Table(SizedTable::Turns) => {
            let turns: Vec<_> = (1..=value).map(right_at).collect();
            vec![case(2, &[], &turns)]
        }
        Quantity::Table(SizedTable::Board) => vec![case(value, &[], &[unreached_turn])],
        Quantity::Table(table @ (SizedTable::Apples | SizedTable::Body)) => {
            let apple_count =
                if table == SizedTable::Body { value.saturating_sub(1) } else { value };
            // The apples are along the first row, and then down the last column.
            let apples: Vec<_> = (2..apple_count + 2)
                .map(|step| Cell { row: 1 + step.saturating_sub(size), col: step.min(size) })
                .collect();
            vec![case(size, &apples, &[right_at(size - 1)])]
        }
    };
    cases.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn generated_cases_have_the_requested_value() {
        for quantity in Quantity::ALL {
            let mut values = vec![3, 57, 100];
            if quantity == Quantity::Seconds {
                values.extend([101, 199, 200, 9950, 10_000]);
            }
            for value in values {
                let cases = cases_reaching(quantity, value, Limits::BOJ);
                assert!(!cases.is_empty(), "{quantity:?} {value}");
                for case in cases {
                    assert_eq!(value_of(quantity, &case, &solve(&case)), value, "{quantity:?}");
                }
            }
        }
    }
}
