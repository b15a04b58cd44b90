//! Tests of the mistake models: their smallest cases, their outputs and their stored names.

use super::flaw::Flaw;
use super::simulation::play;
use super::*;
use crate::game::{AppleIndex, Case, Limits, Second, read_case, samples, small_cases, solve};
use crate::replay::{Comparison, Recording};
use crate::text::ToMessage;

fn variants() -> impl Iterator<Item = (String, &'static Variant)> {
    catalogue().iter().flat_map(|mistake| {
        let named =
            |it: &'static Variant| (format!("{} {}", mistake.name, it.label.to_message()), it);
        mistake.variants.iter().map(named)
    })
}

fn flaw(name: &str) -> Flaw {
    let found = variants().find(|(own, _)| own.trim_end() == name);
    found.expect(name).1.flaw
}

fn predicted(flaw: Flaw, case: &Case) -> Predicted {
    play(&[flaw.into()], case, &AppleIndex::of(case), Second(20_000), |_, _| {}).predicted
}

impl Variant {
    /// By playing the whole game. `answer` is the right one.
    pub fn is_caught_by(&self, case: &Case, apples: &AppleIndex, answer: Second) -> bool {
        let played = play(&[self.flaw.into()], case, apples, answer.next(), |_, _| {});
        played.predicted != Predicted::Prints(answer.0)
    }
}

fn shows(variant: &Variant, case: &Case) -> bool {
    variant.is_caught_by(case, &AppleIndex::of(case), solve(case).answer)
}

#[test]
fn each_smallest_case_shows_its_mistake() {
    for (name, variant) in variants() {
        assert!(shows(variant, &variant.smallest), "{name}");
    }
}

#[test]
fn no_case_on_a_small_board_shows_a_mistake_in_fewer_lines() {
    let variants: Vec<_> = variants().collect();
    for case in small_cases(3, 7).chain(small_cases(4, 5)) {
        for (name, variant) in &variants {
            let is_smaller = case.lines() < variant.smallest.lines();
            assert!(!(is_smaller && shows(variant, &case)), "{name}:\n{case}");
        }
    }
}

#[test]
fn the_model_is_right_where_its_flaw_is_out_of_reach() {
    let capped = flaw("time-capped");
    for case in small_cases(3, 7).chain(samples()) {
        let right = Predicted::Prints(solve(&case).answer.0);
        assert_eq!(predicted(capped, &case), right, "{case}");
    }
}

#[test]
fn the_mistakes_that_are_known_to_agree_do() {
    let twins = [
        ("never-grows", "body-ignored"),
        ("always-left", "turn-table-entry D from east gives north"),
        ("right-is-r", "turn-table-entry D from east gives east"),
    ];
    let twins = twins.map(|(one, other)| (flaw(one), flaw(other)));
    for case in small_cases(3, 6).chain(samples()) {
        for (one, other) in twins {
            assert_eq!(predicted(one, &case), predicted(other, &case), "{one:?}\n{case}");
        }
    }
}

#[test]
fn each_model_prints_what_its_sentence_says() {
    use Predicted::{Crashes, Prints};
    // Right answer 4: a full 2 x 2 board, and the head comes back to the tail on the start cell.
    let full = "2 3 1 2 2 2 2 1 3 1 D 2 D 3 D";
    // Right answer 9: a snake of three goes round the same board twice, and then leaves it.
    let laps = "2 2 2 2 1 2 7 1 D 2 D 3 D 4 D 5 D 6 D 7 D";
    // Right answer 10: east, south from second 2, east from second 5.
    let stairs = "7 1 1 2 2 2 D 5 L";
    // Right answer 5: a snake of five bites segment 4, where it ate.
    let bite = "4 4 1 2 1 3 2 3 2 2 3 2 D 3 D 4 D";
    for (name, text, printed) in [
        ("start-unmarked", full, Prints(5)),
        ("tail-first", full, Prints(5)),
        ("body-ignored", full, Prints(5)),
        ("ends-without-apples", full, Prints(3)),
        ("one-short", full, Prints(3)),
        ("apple-stays", laps, Prints(6)),
        ("last-apple-stays", laps, Prints(6)),
        ("last-apple-stays", &laps.replace("2 2 1 2", "1 2 2 2"), Prints(7)),
        ("eaten-cell-hollow for good", bite, Prints(6)),
        ("never-grows", bite, Prints(6)),
        ("apples-transposed", bite, Prints(6)),
        ("apples-one-based row or column N is lost", full, Prints(5)),
        ("apples-one-based row or column N crashes", full, Crashes),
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
        ("turns-overrun after the move", full, Prints(4)),
        ("turns-overrun before the move", full, Crashes),
        ("stops-at-last-turn prints the last X", stairs, Prints(5)),
        ("stops-at-last-turn prints the last X + 1", stairs, Prints(6)),
        ("turn-table-small", "2 0 1 9999 D", Prints(2)),
        ("turn-table-small", "2 0 1 10000 D", Crashes),
        ("wall-far east", stairs, Prints(11)),
        ("wall-far south", stairs, Prints(10)),
        ("wall-near east", stairs, Prints(9)),
    ] {
        let case = read_case(text.as_bytes(), Limits::BOJ).expect(text);
        assert_eq!(predicted(flaw(name), &case), printed, "{name} on {text}");
    }
}

/// Users type the names, shards of format 1 hold them, and later ones hold the keys.
#[test]
fn every_form_keeps_its_released_name_and_key() {
    for line in include_str!("../../tests/fixtures/mistake-keys.tsv").lines() {
        let (name, key) = line.split_once('\t').unwrap();
        let model: Model = serde_json::from_str(key).unwrap();
        assert_eq!(models_named(name).unwrap()[0], model, "{name}");
        assert_eq!([model.name(), serde_json::to_string(&model).unwrap()], [name, key]);
    }
}

fn all_slips() -> Vec<Slip> {
    let numbered = Bounded::ALL.into_iter().flat_map(|it| slips_bounding(it, 3));
    (plain_slips().iter().copied()).chain(conditional_slips()).chain(numbered).collect()
}

/// Each slip alone, and with a few others.
fn sample_models() -> impl Iterator<Item = Model> {
    let slips = all_slips();
    (0..slips.len()).flat_map(move |index| {
        let pair =
            |step| Model::pair(slips[index], slips[(index * step + 1) % plain_slips().len()]);
        [slips[index].into(), pair(7), pair(31)]
    })
}

#[test]
fn every_model_is_read_back_from_its_name_and_from_json() {
    for model in sample_models().step_by(5) {
        assert_eq!(models_named(&model.name()).unwrap()[0], model, "{}", model.name());
        let stored = serde_json::to_string(&model).unwrap();
        assert_eq!(serde_json::from_str::<Model>(&stored).unwrap(), model, "{stored}");
    }
}

#[test]
fn every_model_ends_its_game_and_can_be_recorded() {
    let cases: Vec<_> = small_cases(3, 7).step_by(4001).chain(samples()).collect();
    for model in sample_models() {
        for case in &cases {
            let right = Recording::of_right_game(case, Second(99)).unwrap();
            let predicted = Comparison::of(model, case, &right, Second(999)).recording.predicted;
            assert_ne!(predicted, Predicted::PlaysOn, "{}\n{case}", model.name());
        }
    }
}

#[test]
fn slips_hold_only_under_their_condition_and_add_up() {
    use Predicted::{Crashes, NeverEnds, Prints, PrintsNothing};
    // Right answer 6: round a 2 x 2 board, and east into the wall.
    let round = "2 0 4 1 D 2 D 3 D 4 D";
    // Right answer 5: a snake of three just misses its tail on the start cell.
    let close = "2 2 2 2 1 2 3 1 D 2 D 3 D";
    for (name, text, printed) in [
        ("time-capped (after second N*N; prints nothing) [after-last-turn]", round, PrintsNothing),
        ("time-capped (after second N*N; prints nothing) [until-last-turn]", round, Prints(6)),
        ("time-capped (after second 3; prints the next second)", round, Prints(4)),
        ("seconds-overflow (after second N*N)", round, Crashes),
        ("wall-near (south) [after-last-turn]", "2 0 1 1 D", Prints(2)),
        ("wall-near (south) [until-first-turn]", "2 0 1 1 D", Prints(3)),
        ("wall-far (east) [heading-east] + one-long", round, Prints(8)),
        ("start-stays (one move too long)", close, Prints(4)),
        ("tail-late (except on 1 1)", close, Prints(5)),
        ("turn-missed [at-meal]", close, Prints(2)),
        ("turn-missed [heading-west]", round, Prints(4)),
        ("turns-capped (the first 2)", round, Prints(4)),
        ("never-turns", round, Prints(2)),
        ("rows-shared (of the body)", round, Prints(2)),
        ("turn-fails (D from north never ends)", round, NeverEnds),
        ("heading-unwrapped (after L and D)", round, Crashes),
        ("heading-unwrapped (after L)", round, Prints(6)),
        ("table-small (length up to 2)", close, Crashes),
        ("turn-table-small (4 slots)", round, Crashes),
        ("turn-table-small (5 slots)", round, Prints(6)),
    ] {
        let case = read_case(text.as_bytes(), Limits::BOJ).expect(text);
        let played = models_named(name).unwrap()[0].play(
            &case,
            &AppleIndex::of(&case),
            Second(99),
            |_, _| {},
        );
        assert_eq!(played.predicted, printed, "{name}");
    }
}
