//! Tests of diagnosis, with the mistake models in the role of solvers.

use super::*;
use crate::game::{AppleIndex, Case, Limits, Second, read_case, samples, solve};
use crate::judge::{RunResult, Usage, Verdict};
use crate::mistakes::{Model, Predicted, catalogue, forms};
use crate::progress::NoProgress;
use crate::suite::built_in_cases;
use crate::text::ToMessage;

fn contest() -> Vec<Case> {
    let cases = built_in_cases().unwrap().into_iter();
    cases.map(|(_, case)| case).collect()
}

fn model(name: &str) -> Model {
    let mut named = forms()
        .iter()
        .filter(|it| it.mistake.name == name || it.name() == name);
    named.next().expect(name).model
}

fn predicted(model: Model, case: &Case) -> Predicted {
    (model.play(case, &AppleIndex::of(case), Second(1 << 20), |_, _| {})).predicted
}

fn verdict_on(
    all_predictions: &[Predictions],
    solver: impl Fn(&Case) -> Predicted,
) -> Option<String> {
    let mut hypotheses = Hypotheses::default();
    for predictions in all_predictions {
        hypotheses.observe(
            predictions,
            Observed::Modelled(solver(predictions.case)),
            &NoProgress,
        );
    }
    hypotheses.diagnosis().map(|it| it.to_message().to_string())
}

fn common_to(solver: impl Fn(&Case, u32) -> Predicted) -> String {
    let samples = contest().into_iter().map(|case| {
        let answer = solve(&case).answer;
        Sample {
            features: Features::of(&case, answer),
            answer,
            observed: Observed::Modelled(solver(&case, answer.0)),
        }
    });
    let in_common = in_common(&samples.collect::<Vec<_>>());
    Diagnosis::Unknown { in_common }.in_common().to_string()
}

#[test]
fn the_contest_suite_tells_all_mistakes_apart_but_those_that_always_agree() {
    let cases = contest();
    let all_predictions: Vec<_> = cases.iter().map(Predictions::of).collect();
    for mistake in catalogue() {
        for variant in &mistake.variants {
            let name = mistake.named(variant.label.as_ref()).to_string();
            let expected = match name.as_str() {
                "never-grows" | "body-ignored" => "never-grows or body-ignored",
                "always-left" | "turn-table-entry (D from east gives north)" => {
                    "always-left or turn-table-entry"
                }
                "right-is-r" | "turn-table-entry (D from east gives east)" => {
                    "right-is-r or turn-table-entry"
                }
                // Every game ends in second 1, as it does for a solver that reads no input.
                "wall-near (north)" => "not known",
                _ => &mistake.name,
            };
            let model = model(&name);
            let named = verdict_on(&all_predictions, |case| predicted(model, case));
            assert_eq!(named.as_deref(), Some(expected), "{name}");
        }
    }
}

#[test]
fn further_runs_withdraw_the_mistakes_that_they_rule_out() {
    let known = |names: &[&str]| {
        let form = |name: &&str| forms().iter().find(|it| it.mistake.name == *name).unwrap();
        let fits = names.iter().map(form).map(|form| finding::Fit {
            form,
            is_only_form: true,
        });
        Diagnosis::Known {
            fits: fits.collect(),
            results: 100,
            failures: 10,
        }
    };
    let in_common = Vec::new();
    for (further, expected) in [
        (known(&["body-ignored", "tail-first"]), "body-ignored"),
        (known(&["tail-first"]), "no known mistake"),
        (Diagnosis::Unknown { in_common }, "no known mistake"),
        (Diagnosis::Unsteady, "unsteady"),
        (
            Diagnosis::Undecided(finding::Doubt::FewResults),
            "never-grows or body-ignored",
        ),
    ] {
        let mut diagnosis = known(&["never-grows", "body-ignored"]);
        diagnosis.narrow(&further);
        assert_eq!(diagnosis.to_message().to_string(), expected);
    }
}

#[test]
fn a_single_result_that_a_mistake_does_not_explain_clears_it() {
    let cases = contest();
    let all_predictions: Vec<_> = cases.iter().map(Predictions::of).collect();
    let tail_first = model("tail-first");
    let is_caught = |case: &&Case| predicted(tail_first, case) != predicted(Model::RIGHT, case);
    let failed = cases.iter().rfind(is_caught).unwrap();
    let passed = cases.iter().rfind(|case| !is_caught(case)).unwrap();
    for (odd, other) in [
        (failed, predicted(Model::RIGHT, failed)),
        (failed, Predicted::Prints(1)),
        (passed, Predicted::Crashes),
    ] {
        let solver = |case: &Case| {
            if case == odd {
                other
            } else {
                predicted(tail_first, case)
            }
        };
        assert_eq!(verdict_on(&all_predictions, solver), None, "{other}");
    }
}

#[test]
fn a_model_that_has_lost_its_tail_is_no_evidence() {
    let cases = contest();
    let all_predictions: Vec<_> = cases.iter().map(Predictions::of).collect();
    let lost_tail = model("tail-follows-head");
    let solver = |case: &Case| match lost_tail
        .play(case, &AppleIndex::of(case), Second(1 << 20), |_, _| {})
        .lost_tail
    {
        true => Predicted::Prints(0),
        false => predicted(Model::RIGHT, case),
    };
    let alike = all_predictions.into_iter().filter(|it| {
        [Predicted::Prints(0), predicted(lost_tail, it.case)].contains(&solver(it.case))
    });
    let alike: Vec<_> = alike.collect();
    assert!(
        alike
            .iter()
            .any(|it| solver(it.case) == Predicted::Prints(0))
    );
    assert_eq!(verdict_on(&alike, solver), None);
}

#[test]
fn on_thin_evidence_no_mistake_is_named() {
    let cases = contest();
    let all_predictions: Vec<_> = cases.iter().map(Predictions::of).collect();
    for form in forms() {
        let is_failed =
            |it: &Predictions| predicted(form.model, it.case) != Predicted::Prints(it.answer.0);
        let first_failure = all_predictions.iter().position(is_failed).unwrap_or(0);
        let named = verdict_on(&all_predictions[..=first_failure], |case| {
            predicted(form.model, case)
        });
        assert!(named.is_none_or(|it| it == "not known"), "{}", form.name());
    }
    let [first, ..] = samples();
    let named = verdict_on(&[Predictions::of(&first)], |_| Predicted::Prints(8));
    assert_eq!(named.as_deref(), Some("not known"));
}

#[test]
fn the_budget_ends_a_comparison_on_a_long_game_and_names_nothing() {
    let case = read_case(b"1000000 0 1 999999 D", Limits::LARGE).unwrap();
    let (predictions, mut hypotheses) = (Predictions::of(&case), Hypotheses::default());
    let one_short = Observed::Modelled(Predicted::Prints(predictions.answer.0 - 1));
    hypotheses.observe(&predictions, one_short, &NoProgress);
    assert!(matches!(
        hypotheses.diagnosis(),
        Some(Diagnosis::Undecided(Doubt::LongGames))
    ));
}

#[test]
fn related_forms_do_what_their_labels_say() {
    use Predicted::{Crashes, Prints, PrintsNothing};
    // Right answer 9: a snake of three goes round a 2 x 2 board twice.
    let laps = "2 2 1 2 2 2 7 1 D 2 D 3 D 4 D 5 D 6 D 7 D";
    // It eats the last apple of the list first, and comes back only to the other.
    let back = "4 2 2 3 1 2 6 3 D 4 D 5 L 6 L 7 L 8 L";
    for (name, text, printed) in [
        ("turn-early (X = 1 is lost)", "5 0 2 1 D 3 D", Prints(7)),
        (
            "turn-early (X = 1 holds up all turns)",
            "5 0 2 1 D 3 D",
            Prints(5),
        ),
        (
            "ends-without-apples (at once if K is 0; prints that second)",
            "5 0 1 2 D",
            Prints(0),
        ),
        (
            "ends-without-apples (after one move if K is 0; prints the next second)",
            "5 0 1 2 D",
            Prints(2),
        ),
        ("stops-at-last-turn (prints nothing)", laps, PrintsNothing),
        ("wall-far (south; crashes there)", "5 0 1 2 D", Crashes),
        ("wall-far (north; index -1 wraps)", "5 0 1 2 L", Prints(4)),
        ("wall-near (east, south)", "5 0 1 2 D", Prints(6)),
    ] {
        let case = read_case(text.as_bytes(), Limits::BOJ).expect(text);
        assert_eq!(predicted(model(name), &case), printed, "{name}");
    }
    let case = read_case(back.as_bytes(), Limits::BOJ).unwrap();
    let meals = |name| {
        let mut meals = 0;
        let count = |_, act| meals += usize::from(matches!(act, crate::mistakes::Act::Eats));
        model(name).play(&case, &AppleIndex::of(&case), Second(99), count);
        meals
    };
    assert_eq!(meals("last-apple-stays"), 2);
    assert_eq!(meals("last-apple-stays (whichever is last at a meal)"), 3);
}

#[test]
fn only_a_plain_number_is_taken_for_the_end_of_a_game() {
    let ran = |output: &str| RunResult {
        usage: Some(Usage::default()),
        ..RunResult::compare("9", output.as_bytes())
    };
    let not_a_number = Observed::Other(Verdict::WrongAnswer);
    for (run, observed) in [
        (ran(" 8\n"), Observed::Modelled(Predicted::Prints(8))),
        (ran(""), Observed::Modelled(Predicted::PrintsNothing)),
        (RunResult::compare("9", b""), Observed::Blank),
        (ran("08"), not_a_number),
        (ran("8 8"), not_a_number),
    ] {
        assert_eq!(Observed::of(&run, Second(9)), Some(observed), "{run:?}");
    }
}

#[test]
fn what_failures_share_is_said_only_where_chance_would_not_give_it() {
    let wrong_if = |is_wrong, answer| Predicted::Prints(answer + 2 * u32::from(is_wrong));
    let wide = common_to(|case, answer| wrong_if(case.size() == 100, answer));
    assert!(
        wide.contains("cases N is 100 or more (true of 0 of"),
        "{wide}"
    );
    assert!(
        wide.ends_with("its wrong answers are all 2 too high"),
        "{wide}"
    );
    let always = common_to(|_, _| Predicted::Crashes);
    assert_eq!(
        always,
        "it fails every case; when it fails, it always crashes"
    );
    let by_chance = common_to(|_, answer| match answer % 7 {
        3 => Predicted::Prints(answer ^ 1),
        _ => Predicted::Prints(answer),
    });
    assert_eq!(by_chance, "");
}
