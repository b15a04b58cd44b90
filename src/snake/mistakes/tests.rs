//! Tests of the simulated wrong solvers: their smallest failing cases, their outputs and their
//! stored names.
//!
//! A *variant* is one exact way to make a mistake, and the *catalogue* lists the variants that a
//! suite must catch. A *model* is a simulated solver. Each of its *parts* is a variant with an
//! optional condition.
//!
//! Cases are written on one line: the board size, the number of apples, the row and column of each
//! apple, the number of turns, and the second and letter of each turn (`L` left, `D` right).

use super::simulation::play;
use super::variant::Variant;
use super::*;
use crate::snake::game::{
    AppleIndex, Case, Limits, Second, read_case, samples, small_cases, solve,
};
use crate::snake::replay::{Comparison, Recording};
use crate::text::ToMessage;

/// Returns each catalogued variant, named by its mistake and its label without parentheses.
fn catalogued_variants() -> Vec<(String, &'static CataloguedVariant)> {
    let mut variants = Vec::new();
    for mistake in catalogue() {
        for catalogued in &mistake.variants {
            let name = format!("{} {}", mistake.name, catalogued.label.to_message());
            variants.push((name.trim_end().to_owned(), catalogued));
        }
    }
    variants
}

fn variant_named(name: &str) -> Variant {
    let (_, catalogued) = catalogued_variants()
        .into_iter()
        .find(|(variant_name, _)| variant_name == name)
        .expect(name);
    catalogued.variant
}

/// Returns what a solver with `variant` does on `case`. No game in these tests reaches the limit of
/// 20,000 seconds.
fn predicted(variant: Variant, case: &Case) -> Predicted {
    play(&[variant.into()], case, &AppleIndex::of(case), Second(20_000), |_, _| {}).predicted
}

impl CataloguedVariant {
    /// Plays the whole game, without the shortcuts of [`MistakeDetector`], and returns whether the
    /// solver fails to print `answer`.
    pub fn is_caught_by(&self, case: &Case, apples: &AppleIndex, answer: Second) -> bool {
        let run = play(&[self.variant.into()], case, apples, answer.next(), |_, _| {});
        run.predicted != Predicted::Prints(answer.0)
    }
}

fn catches(case: &Case, variant: &CataloguedVariant) -> bool {
    variant.is_caught_by(case, &AppleIndex::of(case), solve(case).answer)
}

#[test]
fn each_smallest_case_catches_its_variant() {
    for (name, variant) in catalogued_variants() {
        assert!(catches(&variant.smallest, variant), "{name}");
    }
}

#[test]
fn no_case_on_a_small_board_catches_a_variant_in_fewer_lines() {
    let variants = catalogued_variants();
    for case in small_cases(3, 7).chain(small_cases(4, 5)) {
        for (name, variant) in &variants {
            let is_smaller = case.lines() < variant.smallest.lines();
            assert!(!(is_smaller && catches(&case, variant)), "{name}:\n{case}");
        }
    }
}

#[test]
fn a_model_is_correct_on_cases_that_never_trigger_its_mistake() {
    let capped = variant_named("time-capped");
    for case in small_cases(3, 7).chain(samples()) {
        let right = Predicted::Prints(solve(&case).answer.0);
        assert_eq!(predicted(capped, &case), right, "{case}");
    }
}

#[test]
fn equivalent_variants_predict_the_same() {
    let equivalents = [
        ("never-grows", "body-ignored"),
        ("always-left", "turn-table-entry D from east gives north"),
        ("right-is-r", "turn-table-entry D from east gives east"),
    ];
    let equivalents = equivalents.map(|(one, other)| (variant_named(one), variant_named(other)));
    for case in small_cases(3, 6).chain(samples()) {
        for (one, other) in equivalents {
            assert_eq!(predicted(one, &case), predicted(other, &case), "{one:?}\n{case}");
        }
    }
}

#[test]
fn catalogued_variants_give_the_expected_outputs() {
    use Predicted::{Crashes, Prints};
    // The right answer is 4: the snake fills a 2 x 2 board and hits its tail on the start cell.
    let full_board = "2 3 1 2 2 2 2 1 3 1 D 2 D 3 D";
    // The right answer is 9: a snake of length three circles the same board twice, and then leaves
    // it.
    let laps = "2 2 2 2 1 2 7 1 D 2 D 3 D 4 D 5 D 6 D 7 D";
    // The right answer is 10: the snake turns south after second 2, and east after second 5.
    let stairs = "7 1 1 2 2 2 D 5 L";
    // The right answer is 5: a snake of length five bites segment 4, on a cell where it ate.
    let bite = "4 4 1 2 1 3 2 3 2 2 3 2 D 3 D 4 D";
    for (name, text, printed) in [
        ("start-unmarked", full_board, Prints(5)),
        ("tail-first", full_board, Prints(5)),
        ("body-ignored", full_board, Prints(5)),
        ("ends-without-apples", full_board, Prints(3)),
        ("one-short", full_board, Prints(3)),
        ("apple-stays", laps, Prints(6)),
        ("last-apple-stays", laps, Prints(6)),
        ("last-apple-stays", &laps.replace("2 2 1 2", "1 2 2 2"), Prints(7)),
        ("eaten-cell-hollow for good", bite, Prints(6)),
        ("never-grows", bite, Prints(6)),
        ("apples-transposed", bite, Prints(6)),
        ("apples-one-based row or column N is lost", full_board, Prints(5)),
        ("apples-one-based row or column N crashes", full_board, Crashes),
        ("turn-early", stairs, Prints(10)),
        ("turn-early", "5 0 1 2 D", Prints(6)),
        ("turn-late", "5 0 1 2 D", Prints(8)),
        ("turn-as-gap", stairs, Prints(12)),
        ("turns-mirrored", stairs, Prints(3)),
        ("always-left", stairs, Prints(3)),
        ("right-is-r", stairs, Prints(6)),
        ("negative-modulo", stairs, Prints(10)),
        ("negative-modulo", "5 0 1 2 L", Crashes),
        ("turn-table-entry L from south gives west", stairs, Prints(8)),
        ("turns-overrun after the move", stairs, Crashes),
        ("turns-overrun after the move", full_board, Prints(4)),
        ("turns-overrun before the move", full_board, Crashes),
        ("stops-at-last-turn prints the last X", stairs, Prints(5)),
        ("stops-at-last-turn prints the last X + 1", stairs, Prints(6)),
        ("turn-table-small", "2 0 1 9999 D", Prints(2)),
        ("turn-table-small", "2 0 1 10000 D", Crashes),
        ("wall-far east", stairs, Prints(11)),
        ("wall-far south", stairs, Prints(10)),
        ("wall-near east", stairs, Prints(9)),
    ] {
        let case = read_case(text.as_bytes(), Limits::BOJ).expect(text);
        assert_eq!(predicted(variant_named(name), &case), printed, "{name} on {text}");
    }
}

/// Neither the name nor the JSON form of a variant may change. Users type the names, and saved
/// results contain either the names or the JSON, depending on their format version.
#[test]
fn every_variant_keeps_its_released_name_and_json() {
    for line in include_str!("../../../tests/fixtures/mistake-keys.tsv").lines() {
        let (name, key) = line.split_once('\t').unwrap();
        let model: Model = serde_json::from_str(key).unwrap();
        assert_eq!(models_named(name).unwrap()[0], model, "{name}");
        assert_eq!([model.name(), serde_json::to_string(&model).unwrap()], [name, key]);
    }
}

/// Returns three models for each known part: the part alone, and two pairs of the part with another
/// part.
fn sample_models() -> Vec<Model> {
    let mut parts = unconditional_parts().to_vec();
    parts.extend(conditional_parts());
    parts.extend(Quantity::ALL.into_iter().flat_map(|quantity| parts_with_threshold(quantity, 3)));

    let mut models = Vec::new();
    for (index, &part) in parts.iter().enumerate() {
        models.push(part.into());
        // The strides are arbitrary. They only pick the other part of each pair from all over the
        // list.
        for stride in [7, 31] {
            let partner = parts[(index * stride + 1) % unconditional_parts().len()];
            models.push(Model::pair(part, partner));
        }
    }
    models
}

#[test]
fn every_model_is_read_back_from_its_name_and_from_json() {
    for model in sample_models().into_iter().step_by(5) {
        assert_eq!(models_named(&model.name()).unwrap()[0], model, "{}", model.name());
        let stored = serde_json::to_string(&model).unwrap();
        assert_eq!(serde_json::from_str::<Model>(&stored).unwrap(), model, "{stored}");
    }
}

#[test]
fn every_model_ends_its_game_and_can_be_recorded() {
    // There are many models, so use only a sample of the small cases. The step is arbitrary.
    let cases: Vec<_> = small_cases(3, 7).step_by(4001).chain(samples()).collect();
    for model in sample_models() {
        for case in &cases {
            let right = Recording::of_correct_game(case, Second(99)).unwrap();
            let predicted = Comparison::of(model, case, &right, Second(999)).recording.predicted;
            assert_ne!(predicted, Predicted::PlaysOn, "{}\n{case}", model.name());
        }
    }
}

#[test]
fn models_with_conditions_limits_or_several_parts_give_the_expected_outputs() {
    use Predicted::{Crashes, NeverEnds, Prints, PrintsNothing};
    // The right answer is 6: the snake circles a 2 x 2 board, and then hits the east wall.
    let one_lap = "2 0 4 1 D 2 D 3 D 4 D";
    // The right answer is 5: a snake of length three just misses its tail on the start cell.
    let near_miss = "2 2 2 2 1 2 3 1 D 2 D 3 D";
    // The right answer is 5: the snake circles the board once, and then hits the north wall.
    let three_turns = "2 0 3 1 D 2 D 3 D";
    // The right answer is 4: the snake fills the board, and hits its tail.
    let full_board = "2 3 1 2 2 2 2 1 3 1 D 2 D 3 D";
    // The right answer is 9. If apples stay, the head meets the tail on an apple in second 6.
    let two_laps = "2 2 2 2 1 2 7 1 D 2 D 3 D 4 D 5 D 6 D 7 D";
    for (name, text, printed) in [
        (
            "time-capped (after second N*N; prints nothing) [after-last-turn]",
            one_lap,
            PrintsNothing,
        ),
        ("time-capped (after second N*N; prints nothing) [until-last-turn]", one_lap, Prints(6)),
        ("time-capped (after second 3; prints the next second)", one_lap, Prints(4)),
        ("seconds-overflow (after second N*N)", one_lap, Crashes),
        ("wall-near (south) [after-last-turn]", "2 0 1 1 D", Prints(2)),
        ("wall-near (south) [until-first-turn]", "2 0 1 1 D", Prints(3)),
        ("wall-far (east) [heading-east] + one-long", one_lap, Prints(8)),
        ("start-stays (one move too long)", near_miss, Prints(4)),
        ("tail-late (except on 1 1)", near_miss, Prints(5)),
        ("turn-missed [at-meal]", near_miss, Prints(2)),
        ("turn-missed [heading-west]", one_lap, Prints(4)),
        ("turns-capped (the first 2)", one_lap, Prints(4)),
        ("never-turns", one_lap, Prints(2)),
        ("rows-shared (of the body)", one_lap, Prints(2)),
        ("turn-fails (D from north never ends)", one_lap, NeverEnds),
        ("heading-unwrapped (after L and D)", one_lap, Crashes),
        ("heading-unwrapped (after L)", one_lap, Prints(6)),
        ("table-small (length up to 2)", near_miss, Crashes),
        ("turn-table-small (4 slots)", one_lap, Crashes),
        ("turn-table-small (5 slots)", one_lap, Prints(6)),
        (
            "time-capped (after second N+1; prints the next second) [after-last-turn]",
            three_turns,
            Prints(4),
        ),
        ("zero-apples-misread", three_turns, Prints(2)),
        ("zero-apples-misread", near_miss, Prints(5)),
        ("zero-apples-misread (an X above N crashes)", three_turns, Crashes),
        ("zero-apples-misread (an X above N crashes)", "2 0 1 2 D", Prints(2)),
        ("tail-first (only without an apple)", full_board, Prints(5)),
        ("apple-stays + tail-first (only without an apple)", two_laps, Prints(6)),
    ] {
        let case = read_case(text.as_bytes(), Limits::BOJ).expect(text);
        let model = models_named(name).unwrap()[0];
        let run = model.play(&case, &AppleIndex::of(&case), Second(99), |_, _| {});
        assert_eq!(run.predicted, printed, "{name}");
    }
}
