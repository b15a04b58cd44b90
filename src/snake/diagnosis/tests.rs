//! Tests of the diagnosis of Snake solvers.
//!
//! A *model* is a simulated solver with known mistakes. Diagnosis compares a solver's results with
//! those of the models. In most of these tests the solver is itself a model, so the right diagnosis
//! is known. A name such as `wall-near (south) [after-last-turn]` gives the mistake, its exact
//! variant, and the condition under which it applies.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use super::cut_down::first_wrong_second;
use super::*;
use crate::judge::{RunResult, Usage, Verdict};
use crate::problem::{Finding, TestDepth};
use crate::progress::NoProgress;
use crate::snake::game::{
    AppleIndex, Case, Cell, Heading, Limits, Second, read_case, samples, solve,
};
use crate::snake::mistakes::{
    Action, Model, Predicted, SimulatedRun, catalogue, models_named, unconditional_parts,
};
use crate::snake::suite::built_in_cases;
use crate::text::ToMessage;

/// Returns the cases of the built-in suite, which is named `contest`.
fn contest_cases() -> Vec<Case> {
    let cases = built_in_cases().unwrap().into_iter();
    cases.map(|(_, case)| case).collect()
}

fn predictions_on(cases: &[Case]) -> Vec<Arc<Predictions>> {
    cases.iter().map(|case| Predictions::of(case.clone()).into()).collect()
}

fn model(name: &str) -> Model {
    models_named(name).expect(name)[0]
}

fn simulate(model: Model, case: &Case) -> SimulatedRun {
    // The limit on the simulation is far longer than any game in these tests.
    model.play(case, &AppleIndex::of(case), Second(1 << 20), |_, _| {})
}

fn predicted(model: Model, case: &Case) -> Predicted {
    simulate(model, case).predicted
}

/// Returns the name of the diagnosis that `solver` gets on these cases, without searching for
/// models that have a condition or a second mistake.
fn diagnosis_on(
    all_predictions: &[Arc<Predictions>],
    solver: impl Fn(&Case) -> Predicted,
) -> Option<String> {
    let mut candidates = CandidateModels::default();
    for predictions in all_predictions {
        candidates.observe(predictions, Observed::Modelled(solver(&predictions.case)), &NoProgress);
    }
    candidates.diagnosis().map(|diagnosis| diagnosis.to_message().to_string())
}

/// Returns what the failures of `solver` on the contest suite have in common. `solver` is called
/// with each case and its right answer.
fn common_failure_text(solver: impl Fn(&Case, u32) -> Predicted) -> String {
    let samples = contest_cases().into_iter().map(|case| {
        let answer = solve(&case).answer;
        RunSummary {
            features: Features::of(&case, answer),
            answer,
            observed: Observed::Modelled(solver(&case, answer.0)),
            cpu: None,
        }
    });
    let in_common = in_common(&samples.collect::<Vec<_>>());
    GameFinding::Unknown { in_common, guesses: Vec::new() }.in_common().to_string()
}

#[test]
fn the_contest_suite_distinguishes_all_non_equivalent_mistakes() {
    let cases = contest_cases();
    let all_predictions = predictions_on(&cases);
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
            let diagnosis_name = diagnosis_on(&all_predictions, |case| predicted(model, case));
            assert_eq!(diagnosis_name.as_deref(), Some(expected), "{name}");
        }
    }
}

#[test]
fn an_untested_diagnosis_includes_rarer_matching_models() {
    let truth = model("apple-missed [at-turn]");
    let mut candidates = CandidateModels::default();
    for predictions in predictions_on(&contest_cases()) {
        let observed = Observed::Modelled(predicted(truth, &predictions.case));
        candidates.observe(&predictions, observed, &NoProgress);
    }
    candidates.search(&NoProgress);
    let diagnosis_name = candidates.diagnosis().unwrap().to_message().to_string();
    assert!(diagnosis_name.contains("apple-missed [at-turn]"), "{diagnosis_name}");
}

/// Diagnoses `solver` from the contest suite, and from the new cases that the diagnosis asks for.
fn tested_diagnosis(solver: impl Fn(&Case) -> Predicted) -> Option<GameFinding> {
    let mut candidates = CandidateModels::default();
    let mut cases = contest_cases().into_iter();
    let mut selector = TestSelector::new(Limits::BOJ, TestDepth::Full);
    while let Some(case) = cases.next().or_else(|| selector.next_case(&mut candidates, &NoProgress))
    {
        let observed = Observed::Modelled(solver(&case));
        candidates.observe(&Predictions::of(case).into(), observed, &NoProgress);
    }
    candidates.diagnosis()
}

#[test]
fn diagnosis_finds_conditions_pairs_and_thresholds() {
    for name in [
        "wall-near (east, south) [after-last-turn]",
        "tail-first [heading-west]",
        "start-unmarked + turn-late",
        "apple-stays [at-turn] + wall-far (south)",
        "time-capped (after second N*N+1; prints nothing) [after-last-turn]",
        "seconds-overflow (after second 4321)",
        "start-unmarked + turn-table-small (777 slots)",
        "turn-table-small (1000 slots) + never-turns",
        "one-short + never-turns",
        "eaten-cell-cleared (the head is marked last) [after-first-turn]",
        "time-capped (after second N+1; prints the next second) [after-last-turn]",
        "zero-apples-misread",
    ] {
        let found = tested_diagnosis(|case| predicted(model(name), case));
        assert_eq!(
            found.and_then(|diagnosis| diagnosis.models().next()).map(Model::name).as_deref(),
            Some(name)
        );
    }
}

/// Plays as a solver that keeps its body in a list, never removes an apple, and removes the tail
/// before it tests for a collision. It shares no code with the models.
fn tail_first_and_apples_stay(case: &Case) -> Predicted {
    let mut body = VecDeque::from([Cell::START]);
    let mut head = Cell::START;
    let mut heading = Heading::START;
    let mut second = 0;
    loop {
        second += 1;
        head = head.step(heading);
        if !case.apples().contains(&head) {
            body.pop_front();
        }
        if !head.is_on_board(case.size()) || body.contains(&head) {
            return Predicted::Prints(second);
        }
        body.push_back(head);
        if let Some(turn) = case.turns().iter().find(|turn| turn.at.0 == second) {
            heading = heading.turned(turn.side);
        }
    }
}

#[test]
fn two_mistakes_are_found_in_an_independently_written_solver() {
    let found = tested_diagnosis(tail_first_and_apples_stay).unwrap();
    assert_eq!(found.to_message().to_string(), "apple-stays + tail-first");
}

#[test]
fn student_text_describes_the_mistake_without_model_names_or_commands() {
    let known = |name| NamedModel { model: model(name), is_only_variant: true };
    let finding = GameFinding::Known {
        models: vec![known("wall-near (south) [after-last-turn]"), known("one-short")],
        results: 2,
        failures: 1,
        is_untested: true,
    };
    let lines = |finding: GameFinding| -> Vec<String> {
        finding.causes().iter().map(ToString::to_string).collect()
    };
    assert_eq!(
        lines(finding),
        [
            "A wall is a cell too far in. The side to check: south. \
             This happens only after the last turn.",
            "Another possible cause: The fatal second is not counted.",
        ]
    );
    assert_eq!(
        lines(GameFinding::Guessed(vec![model("one-short")])),
        [
            "The cause could not be determined.",
            "Unconfirmed guess that fits this case: The fatal second is not counted.",
        ]
    );
}

#[test]
fn a_crash_beyond_a_wall_gets_advice_to_test_for_walls_earlier() {
    let crashes = model("wall-far (west, north; crashes there)");
    assert!(crashes.sentence().to_string().contains("The test for the walls comes too late"));
    assert!(crashes.fix().to_string().starts_with("Test for the walls before"));
    assert_eq!(model("wall-far (east)").sentence().to_string(), "A wall is a cell too far out.");
}

#[test]
fn a_finding_serialised_by_an_older_release_can_be_read() {
    let stored = r#"{"unknown": {"in_common": [
        {"shared-claims": {"claims": [{"fact": "eats"}], "failures": 9, "alike": 1, "passes": 8}},
        {"always": {"prints": 4}}
    ]}}"#;
    let finding: GameFinding = serde_json::from_str(stored).unwrap();
    assert_eq!(
        finding.in_common().to_string(),
        "It failed only when the snake eats. When it fails, it always prints 4."
    );
}

#[test]
fn a_model_refuted_by_new_cases_is_not_reported() {
    let cases = contest_cases();
    let suspect = model("tail-first [heading-west]");
    let solver =
        |case: &Case| predicted(if cases.contains(case) { suspect } else { Model::CORRECT }, case);
    assert!(tested_diagnosis(solver).is_none_or(|diagnosis| !diagnosis.names_a_cause()));
}

#[test]
fn a_mistake_with_an_unmodelled_condition_is_not_reported() {
    let conditions: [fn(&Case) -> bool; 2] =
        [|case| case.size() % 2 == 0, |case| case.turns().len() % 2 == 0];
    for name in ["tail-first", "apple-stays", "one-short", "turn-late"] {
        for condition in conditions {
            let solver = |case: &Case| {
                predicted(if condition(case) { model(name) } else { Model::CORRECT }, case)
            };
            assert!(
                tested_diagnosis(solver).is_none_or(|diagnosis| !diagnosis.names_a_cause()),
                "{name}"
            );
        }
    }
}

#[test]
fn truncating_the_game_finds_the_first_wrong_second() {
    // The snake eats in seconds 2 and 5, and turns after 3 and 6.
    let case = read_case(b"9 2 1 3 3 4 2 3 D 6 L", Limits::BOJ).unwrap();
    let first_wrong = |fails: fn(&Case) -> bool| {
        let found =
            first_wrong_second(&case, None, Limits::BOJ, |truncated| Some(fails(truncated)))
                .unwrap();
        found.lines().last().unwrap().to_string()
    };
    assert_eq!(
        first_wrong(|truncated| solve(truncated).length > 2),
        "In second 5 the snake eats the apple at row 3, column 4, and grows to 3 cells."
    );
    assert_eq!(
        first_wrong(|truncated| truncated.turns().iter().any(|turn| turn.at.0 == 3)),
        "In second 4 the head moves to row 2, column 4. \
         That is the first move after a turn to the south."
    );
    assert!(first_wrong(|_| true).contains("only goes straight"));
}

#[test]
fn a_slow_solver_is_distinguished_from_an_endless_loop() {
    let growth = |cpu_ms: fn(u64, u64) -> u64| {
        let samples = contest_cases().into_iter().map(|case| {
            let outcome = solve(&case);
            let limit = Duration::from_secs(1);
            let cpu = Duration::from_millis(cpu_ms(outcome.answer.0.into(), outcome.length as u64));
            RunSummary {
                features: Features::of(&case, outcome.answer),
                answer: outcome.answer,
                observed: if cpu > limit {
                    Observed::Other(Verdict::TimeLimit)
                } else {
                    Observed::Modelled(Predicted::Prints(outcome.answer.0))
                },
                cpu: Some(cpu.min(limit)),
            }
        });
        Growth::of(&samples.collect::<Vec<_>>())
    };
    assert_eq!(growth(|seconds, _| 10 + seconds / 5), [Growth::Seconds]);
    let quadratic_in_length = growth(|seconds, length| 10 + seconds * length * length / 9000);
    assert_eq!(quadratic_in_length, [Growth::SecondsTimesLengthSquared]);
    // The passes grow with the seconds, but far too slowly to explain a time-out.
    let with_minor_cost =
        growth(|seconds, _| if seconds > 9000 { 9999 } else { 10 + seconds / 80 });
    assert!(!with_minor_cost.contains(&Growth::Seconds));
    assert_eq!(growth(|seconds, length| if length == 3 { 9999 } else { 10 + seconds / 50 }), []);
}

#[test]
fn one_mismatching_result_rules_out_a_mistake() {
    let cases = contest_cases();
    let all_predictions = predictions_on(&cases);
    let tail_first = model("tail-first");
    let is_caught = |case: &&Case| predicted(tail_first, case) != predicted(Model::CORRECT, case);
    let failed = cases.iter().rfind(is_caught).unwrap();
    let passed = cases.iter().rfind(|case| !is_caught(case)).unwrap();
    for (altered_case, altered_output) in [
        (failed, predicted(Model::CORRECT, failed)),
        (failed, Predicted::Prints(1)),
        (passed, Predicted::Crashes),
    ] {
        let solver = |case: &Case| {
            if case == altered_case { altered_output } else { predicted(tail_first, case) }
        };
        assert_eq!(diagnosis_on(&all_predictions, solver), None, "{altered_output}");
    }
}

#[test]
fn undefined_predictions_do_not_count_as_evidence() {
    let cases = contest_cases();
    let all_predictions = predictions_on(&cases);
    // This model can lose track of its tail, and its output is undefined when it does.
    let loses_tail = model("tail-follows-head");
    let solver = |case: &Case| {
        if simulate(loses_tail, case).lost_tail {
            Predicted::Prints(0)
        } else {
            predicted(Model::CORRECT, case)
        }
    };
    let consistent_cases = all_predictions.into_iter().filter(|predictions| {
        [Predicted::Prints(0), predicted(loses_tail, &predictions.case)]
            .contains(&solver(&predictions.case))
    });
    let consistent_cases: Vec<_> = consistent_cases.collect();
    assert!(
        consistent_cases
            .iter()
            .any(|predictions| solver(&predictions.case) == Predicted::Prints(0))
    );
    assert_eq!(diagnosis_on(&consistent_cases, solver), None);
}

#[test]
fn no_mistake_is_reported_with_too_few_results() {
    let cases = contest_cases();
    let all_predictions = predictions_on(&cases);
    for model in unconditional_parts().iter().map(|&part| Model::from(part)) {
        let is_failed = |predictions: &Arc<Predictions>| {
            predicted(model, &predictions.case) != Predicted::Prints(predictions.answer.0)
        };
        let first_failure = all_predictions.iter().position(is_failed).unwrap_or(0);
        let diagnosis_name =
            diagnosis_on(&all_predictions[..=first_failure], |case| predicted(model, case));
        assert!(diagnosis_name.is_none_or(|name| name == "not known"), "{}", model.name());
    }
    let [first, ..] = samples();
    let diagnosis_name = diagnosis_on(&predictions_on(&[first]), |_| Predicted::Prints(8));
    assert_eq!(diagnosis_name.as_deref(), Some("not known"));
}

#[test]
fn exhausting_the_budget_leaves_the_diagnosis_undecided() {
    let case = read_case(b"1000000 0 1 999999 D", Limits::LARGE).unwrap();
    let predictions = Arc::new(Predictions::of(case));
    let mut candidates = CandidateModels::default();
    let one_short = Observed::Modelled(Predicted::Prints(predictions.answer.0 - 1));
    candidates.observe(&predictions, one_short, &NoProgress);
    assert!(matches!(candidates.diagnosis(), Some(GameFinding::Undecided(Doubt::LongGames))));
}

#[test]
fn variants_used_only_in_diagnosis_behave_as_their_labels_say() {
    use Predicted::{Crashes, Prints, PrintsNothing};
    // The right answer is 9: a snake of length three circles a 2 x 2 board twice.
    let laps = "2 2 1 2 2 2 7 1 D 2 D 3 D 4 D 5 D 6 D 7 D";
    // The snake eats the last listed apple first, and later revisits only the other apple's cell.
    let revisit = "4 2 2 3 1 2 6 3 D 4 D 5 L 6 L 7 L 8 L";
    for (name, text, printed) in [
        ("turn-early (X = 1 is lost)", "5 0 2 1 D 3 D", Prints(7)),
        ("turn-early (X = 1 holds up all turns)", "5 0 2 1 D 3 D", Prints(5)),
        ("ends-without-apples (at once if K is 0; prints that second)", "5 0 1 2 D", Prints(0)),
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
    let case = read_case(revisit.as_bytes(), Limits::BOJ).unwrap();
    let meals = |name| {
        let mut meals = 0;
        let count = |_, action| meals += usize::from(matches!(action, Action::Eats));
        model(name).play(&case, &AppleIndex::of(&case), Second(99), count);
        meals
    };
    assert_eq!(meals("last-apple-stays"), 2);
    assert_eq!(meals("last-apple-stays (whichever is last at a meal)"), 3);
}

#[test]
fn only_a_plain_number_is_parsed_as_an_answer() {
    let run_with_output = |output: &str| RunResult {
        usage: Some(Usage::default()),
        ..RunResult::compare("9", output.as_bytes())
    };
    let not_a_number = Observed::Other(Verdict::WrongAnswer);
    for (run, observed) in [
        (run_with_output(" 8\n"), Observed::Modelled(Predicted::Prints(8))),
        (run_with_output(""), Observed::Modelled(Predicted::PrintsNothing)),
        (RunResult::compare("9", b""), Observed::Blank),
        (run_with_output("08"), not_a_number),
        (run_with_output("8 8"), not_a_number),
    ] {
        assert_eq!(Observed::of(&run, Second(9)), Some(observed), "{run:?}");
    }
}

#[test]
fn common_features_are_reported_only_if_unlikely_by_chance() {
    let wrong_if = |is_wrong, answer| Predicted::Prints(answer + 2 * u32::from(is_wrong));
    let on_large_boards = common_failure_text(|case, answer| wrong_if(case.size() == 100, answer));
    assert_eq!(
        on_large_boards,
        "It failed only when N is 100 or more. Its wrong answers are all 2 too high."
    );
    let always = common_failure_text(|_, _| Predicted::Crashes);
    assert_eq!(always, "It failed every case. When it fails, it always crashes.");
    let by_chance = common_failure_text(|_, answer| match answer % 7 {
        3 => Predicted::Prints(answer ^ 1),
        _ => Predicted::Prints(answer),
    });
    assert_eq!(by_chance, "");
}

#[test]
fn advice_assumes_no_language_and_no_data_structure() {
    let unmarked = model("start-unmarked").fix().to_string();
    assert!(unmarked.contains("mark the start cell") && !unmarked.contains("Python"), "{unmarked}");
    let slow = Growth::SecondsTimesLength.fix().to_string();
    assert!(slow.contains("a search") && !slow.contains("deque"), "{slow}");
}
