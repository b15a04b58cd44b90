//! Tests of the diagnoses from `grade`, `stress` and the feedback for students.
//!
//! No real program is run. Each solver is a `Script`: a function from a case to a result, which a
//! fake judge calls. A case is written on one line, as the board size, the number of apples, each
//! apple's row and column, the number of turns, and each turn's second and side.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use crate::job::feedback::{Feedback, note_for_student, prepare_feedback};
use crate::job::grade::SuiteRuns;
use crate::job::grade::tests::grade_on;
use crate::job::stress::{Budget, CaseSource, StressJob, StressRuns};
use crate::job::{JobResult, Runs, Shard, SolverResult};
use crate::judge::fake::{FakeJudge, Script, submissions};
use crate::judge::{Cause, Hint, RunResult, Verdict};
use crate::problem::Problem;
use crate::progress::NoProgress;
use crate::snake::Snake;
use crate::snake::diagnosis::SnakeDiagnosis;
use crate::snake::game::{AppleIndex, Case, Limits, Second, Turn, read_case, solve};
use crate::snake::mistakes::{Predicted, models_named};
use crate::snake::suite::built_in_cases;
use crate::suite::Suite;
use crate::text::ToMessage;

fn case(text: &str) -> Case {
    read_case(text.as_bytes(), Limits::BOJ).expect(text)
}

fn answer(case: &Case) -> u32 {
    solve(case).answer.0
}

/// Returns what a solver with this mistake prints.
fn answer_with(mistake: &str, case: &Case) -> u32 {
    let model = models_named(mistake).unwrap()[0];
    // The limit on the simulation is far longer than any game in these tests.
    match model.play(case, &AppleIndex::of(case), Second(1 << 20), |_, _| {}).predicted {
        Predicted::Prints(number) => number,
        other => panic!("{other}"),
    }
}

fn run_printing(case: &Case, output: impl ToString) -> RunResult {
    RunResult::compare(&answer(case).to_string(), output.to_string().as_bytes())
}

fn run_exiting_with(code: i32) -> RunResult {
    RunResult::new(Verdict::RunTimeError, Cause::ExitCode { code, error: None })
}

/// Returns a number that differs from call to call, as a clock does.
fn ticks() -> u32 {
    static TICKS: AtomicU32 = AtomicU32::new(0);
    TICKS.fetch_add(1, Ordering::Relaxed)
}

fn suite_of(cases: &[Case]) -> Suite {
    let mut suite = Suite::empty(Arc::new(Snake), Limits::BOJ).unwrap();
    for (index, case) in cases.iter().enumerate() {
        let name = format!("secret-{index}");
        let stored =
            suite.store_case(name, answer(case).to_string(), None, case.to_string().as_bytes());
        suite.cases.push(stored.unwrap());
    }
    suite
}

/// Returns the built-in suite, which is named `contest`.
fn contest_suite() -> Suite {
    Suite::built_in(Arc::new(Snake), None).unwrap()
}

/// Runs a `grade` job with one solver.
fn graded(script: Script, suite: Suite) -> JobResult<SuiteRuns> {
    let folder = tempfile::tempdir().unwrap();
    let solvers = submissions(&["a"]);
    let assigned = Shard::ONLY.assign(&solvers, suite.cases.len() as u64);
    grade_on(suite, &FakeJudge::scripted(script), &assigned, folder.path()).job
}

fn graded_on_contest(script: Script) -> SolverResult<SuiteRuns> {
    graded(script, contest_suite()).solvers.remove(0)
}

/// Runs a `stress` job with one solver.
fn stress_job(script: Script, budget: Budget) -> JobResult<StressRuns> {
    let source =
        CaseSource::new(&Snake, Snake.built_in_suite().unwrap(), None, 1, Limits::BOJ).unwrap();
    let judge = &FakeJudge::scripted(script);
    let job = StressJob {
        problem: &Snake,
        judge,
        shrink_time: Duration::from_secs(3600),
        progress: &NoProgress,
    };
    job.run(&Shard::ONLY.assign(&submissions(&["a"]), budget.max_runs()), &source, budget)
}

/// Returns the solver's result after a `stress` job of up to 100 cases.
fn stressed(script: Script) -> SolverResult<StressRuns> {
    stress_job(script, Budget::new(Some(100), None)).solvers.remove(0)
}

/// Returns the teacher's result and the student's feedback.
fn with_feedback(script: Script, suite: Suite) -> (SolverResult<SuiteRuns>, Feedback) {
    let mut job = graded(script, suite);
    let to_explain = [(0, &submissions(&["a"])[0].solver)];
    let judge = FakeJudge::scripted(script);
    let mut feedback = prepare_feedback(&mut job, &to_explain, &judge, &NoProgress).unwrap();
    (job.solvers.remove(0), feedback.remove(0))
}

/// Returns the short name of the solver's diagnosis.
fn cause<R: Runs>(solver: &SolverResult<R>) -> String {
    solver.diagnosis.to_message().to_string()
}

fn explanation<R: Runs>(solver: &SolverResult<R>) -> String {
    let lines = solver.diagnosis.as_ref().unwrap().explanation();
    lines.iter().map(ToString::to_string).collect()
}

/// Asserts that `grade` and `stress` both give the solver the `expected` diagnosis.
fn assert_cause(script: Script, expected: &str) {
    assert_eq!(cause(&graded_on_contest(script)), expected, "grade");
    assert_eq!(cause(&stressed(script)), expected, "stress");
}

#[test]
fn mistake_is_diagnosed_despite_debug_output_and_gets_a_failing_example() {
    let script: Script =
        |case| run_printing(case, format!("0 1\n{}", answer_with("tail-first", case)));
    assert_eq!(cause(&graded_on_contest(script)), "tail-first");
    let solver = stressed(script);
    assert_eq!(cause(&solver), "tail-first");
    let case = Case::of_input(&solver.runs.counterexample().unwrap().case);
    assert_ne!(answer_with("tail-first", case), answer(case));
}

#[test]
fn mistake_is_diagnosed_despite_an_invisible_character_or_exit_code() {
    let invisible: Script =
        |case| run_printing(case, format!("\u{200b}{}", answer_with("apple-stays", case)));
    assert_eq!(cause(&graded_on_contest(invisible)), "apple-stays");

    let exit_code: Script = |case| {
        let printed = run_printing(case, answer_with("apple-stays", case));
        let hints = Vec::from_iter(printed.passed().then_some(Hint::OnlyExitCode));
        RunResult { output: printed.output, hints, ..run_exiting_with(3) }
    };
    assert_eq!(cause(&graded_on_contest(exit_code)), "apple-stays");
}

#[test]
fn debug_prints_that_vary_or_exceed_the_output_limit_are_diagnosed_as_extra_output() {
    let elapsed: Script = |case| run_printing(case, format!("{}\n0.0{}", answer(case), ticks()));
    assert_cause(elapsed, "extra output");

    let overflows: Script = |case| match answer(case) {
        5000.. => RunResult::new(Verdict::OutputLimit, None),
        second => run_printing(case, format!("board\n{second}")),
    };
    let solver = graded_on_contest(overflows);
    assert_eq!(cause(&solver), "extra output");
    assert!(solver.note().to_string().ends_with("on another case it gets OLE"));
}

#[test]
fn no_mistake_is_diagnosed_for_a_solver_that_only_echoes_its_turns() {
    let script: Script = |case| {
        let seconds: Vec<_> = case.turns().iter().map(|turn| turn.at.0).collect();
        run_printing(case, format!("{seconds:?}"))
    };
    assert_cause(script, "no known mistake");
}

#[test]
fn grade_and_stress_agree_on_a_nondeterministic_solver_and_on_one_that_reads_a_file() {
    assert_cause(|case| run_printing(case, 20_000 + ticks()), "unsteady");
    let reads_file: Script = |case| RunResult {
        hints: vec![Hint::ReadsFile { name: "input.txt".into() }],
        ..run_printing(case, 20_000 + ticks())
    };
    assert_cause(reads_file, "reads a local file");
}

#[test]
fn a_constant_answer_is_not_blamed_on_stdin_if_the_solver_reads_it() {
    let explanation_text = explanation(&graded_on_contest(|case| run_printing(case, 1)));
    assert!(
        explanation_text.contains("ends with the first move")
            && !explanation_text.contains("stdin"),
        "{explanation_text}"
    );
}

#[test]
fn a_crash_is_reported_although_a_wrong_answer_came_first() {
    let script: Script = |case| match case.size() {
        100 => run_exiting_with(7),
        _ => run_printing(case, answer(case) + 2),
    };
    let expected = "on another case it gets RE: exit code 7";
    let solver = graded_on_contest(script);
    assert_eq!(solver.verdict(), Verdict::WrongAnswer);
    assert_eq!(solver.note().to_string(), expected);
    // The exit code could be a number from a secret case, so the student is not shown it.
    assert_eq!(note_for_student(&solver).to_string(), "on another case it gets RE");
    assert_eq!(stressed(script).note().to_string(), expected);
}

#[test]
fn string_sorted_turns_are_not_blamed_on_a_specific_second() {
    let script: Script = |case| {
        let mut turns = case.turns().to_vec();
        turns.sort_by_key(|turn| turn.at.0.to_string());
        // The solver handles turns in string order. Once it waits for a turn whose time has passed,
        // it misses all remaining turns.
        let in_order = turns.windows(2).take_while(|pair| pair[0].at < pair[1].at).count();
        let taken: &[Turn] = &turns[..=in_order];
        let played = Case::new(case.size(), case.apples(), taken, Limits::BOJ).unwrap();
        run_printing(case, answer(&played))
    };
    let explanation_text = explanation(&stressed(script));
    assert!(explanation_text.contains("turns that are never reached"), "{explanation_text}");
    assert!(!explanation_text.contains("cut short"), "{explanation_text}");
}

#[test]
fn a_mistake_that_explains_only_some_results_is_a_guess_and_not_the_cause() {
    let script: Script = |case| match case.size() % 2 {
        0 => run_printing(case, answer_with("tail-first", case)),
        _ => run_printing(case, answer(case)),
    };
    let solver = stressed(script);
    assert_eq!(cause(&solver), "no known mistake");

    // With `tail-first`, the snake survives where it should hit its tail. With `apple-lost`, the
    // snake is one cell too short, so it survives there too. Both mistakes therefore fit this
    // solver about equally well.
    let diagnosis = solver.diagnosis.unwrap();
    let lines: Vec<String> = diagnosis.explanation().iter().map(ToString::to_string).collect();
    for name in ["(tail-first)", "(apple-lost)"] {
        let line = lines.iter().find(|line| line.ends_with(name)).expect(name);
        assert!(line.to_lowercase().contains("unconfirmed guess"), "{line}");
    }
    assert!(!diagnosis.names_a_cause() && diagnosis.models().next().is_none());
    assert!(!diagnosis.in_common().to_string().contains("tail-first"));
    assert!(diagnosis.fixes()[0].to_string().starts_with("If the first guess is right: "));
    let counterexample = Case::of_input(&solver.runs.counterexample().unwrap().case);
    assert_eq!(diagnosis.first_wrong_second(), Some(solve(counterexample).answer));
}

#[test]
fn teacher_report_omits_details_of_the_shrunk_case() {
    let script: Script = |case| {
        let is_wrong = solve(case).length > 2 && case.size() % 2 == 1;
        run_printing(case, answer(case) + 2 * u32::from(is_wrong))
    };
    let (teacher_result, feedback) = with_feedback(script, contest_suite());
    assert_eq!(cause(&teacher_result), "no known mistake");
    assert!(!explanation(&teacher_result).contains("cut short"));
    assert!(feedback.diagnosis.unwrap().in_common().to_string().contains("cut short"));
    assert!(feedback.example.is_some());
}

#[test]
fn feedback_has_no_example_if_the_solver_fails_only_long_games() {
    let script: Script = |case| run_printing(case, answer(case).min(4000));
    let mut cases = built_in_cases().unwrap().into_iter().map(|(_, case)| case);
    let long = cases.find(|case| answer(case) > 4000).unwrap();
    let (_, feedback) = with_feedback(script, suite_of(&[long]));
    assert!(feedback.example.is_none());
}

#[test]
fn a_secret_case_that_cannot_shrink_is_replaced_by_another_game() {
    let secret = case("3 2 1 3 1 2 1 2 L");
    let script: Script = |case| {
        let outcome = solve(case);
        let is_wrong = outcome.length == 3 && outcome.turns_taken == 1;
        run_printing(case, outcome.answer.0 + 5 * u32::from(is_wrong))
    };
    let (_, feedback) = with_feedback(script, suite_of(std::slice::from_ref(&secret)));
    let example = Case::from_input(feedback.example.unwrap().case);
    assert!(!script(&example).passed());
    let apples = |case: &Case| {
        let mut apples: Vec<_> = case.apples().iter().map(|cell| (cell.row, cell.col)).collect();
        apples.sort_unstable();
        apples
    };
    assert_ne!(
        (example.size(), apples(&example), example.turns()),
        (secret.size(), apples(&secret), secret.turns())
    );
}

#[test]
fn the_example_for_a_student_is_no_longer_than_the_counterexample_of_stress() {
    let script: Script = |case| run_printing(case, answer_with("apple-stays", case));
    let (_, feedback) = with_feedback(script, contest_suite());
    let shown = Case::from_input(feedback.example.unwrap().case);
    let smallest = stressed(script).runs.counterexample().unwrap().case.lines();
    assert!(!script(&shown).passed());
    assert!(shown.lines() <= smallest, "{shown}");
}

#[test]
fn feedback_leaks_no_file_path_command_line_flag_or_number_from_a_secret_case() {
    let secret = || suite_of(&[case("77 0 1 90 D")]);
    let prints_folder: Script = |case| run_printing(case, "/home/teacher/marks");
    assert_eq!(with_feedback(prints_folder, secret()).1.example.unwrap().run.output, "…");

    let reads_file: Script = |case| RunResult {
        hints: vec![Hint::ReadsFileOutside { name: "/home/teacher/input.txt".into() }],
        ..run_printing(case, "")
    };
    let (teacher_result, feedback) = with_feedback(reads_file, secret());
    for note in [feedback.note, note_for_student(&teacher_result)].map(|note| note.to_string()) {
        assert!(note.contains("it reads a file"), "{note}");
        assert!(!note.contains("teacher") && !note.contains("--"), "{note}");
    }

    let exits: Script =
        |_| RunResult::new(Verdict::RunTimeError, Cause::ExitCode { code: 90, error: None });
    assert!(!note_for_student(&graded(exits, secret()).solvers[0]).to_string().contains("90"));

    let varies_on_large_boards: Script = |case| {
        static RUNS: AtomicU32 = AtomicU32::new(20_000);
        let next = RUNS.fetch_add(1, Ordering::Relaxed);
        run_printing(case, if case.size() > 20 { next } else { 19_999 })
    };
    let note = with_feedback(varies_on_large_boards, secret()).1.note.to_string();
    assert!(!note.contains("`200"), "{note}");

    let echoes: Script = |case| run_printing(case, format!("last turn: {}", case.last_turn().0));
    let teacher_result = graded(echoes, secret()).solvers.remove(0);
    assert!(teacher_result.note().to_string().contains("90"));
    assert!(!note_for_student(&teacher_result).to_string().contains("90"));
}

#[test]
fn solver_is_not_accepted_if_stress_runs_out_of_time_after_too_few_cases() {
    let right: Script = |case| run_printing(case, answer(case));
    for (runs, needed) in [(None, "100 cases"), (Some(30), "30 cases")] {
        let job = stress_job(right, Budget::new(runs, Some(Duration::from_nanos(1))));
        let note = job.solvers[0].note().to_string();
        assert_eq!(job.solvers[0].verdict(), Verdict::Skipped);
        assert!(note.starts_with("inconclusive") && note.contains(needed), "{note}");
        assert_eq!(job.diagnostics.errors.len(), 1);
    }
    let enough = stress_job(right, Budget::new(Some(30), Some(Duration::from_secs(3600))));
    assert_eq!(enough.solvers[0].verdict(), Verdict::Accepted);
}
