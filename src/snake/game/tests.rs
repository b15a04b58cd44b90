//! Tests of the case parser, the limits, the three reference solvers (engines), and the trace,
//! which records every second of a game.

use proptest::prelude::*;

use super::*;

/// The first sample of the problem statement.
const SAMPLE: &str = "6\n3\n3 4\n2 5\n5 3\n3\n3 D\n15 L\n17 D\n";

/// Parses a case that is written with ` / ` for each line break.
fn read(text: &str) -> Result<Case, crate::files::LineError> {
    read_case(text.replace(" / ", "\n").as_bytes(), Limits::BOJ)
}

#[test]
fn the_samples_give_9_21_and_13_on_every_engine() {
    for engine in Engine::ALL {
        let answers = samples().map(|case| engine.play(&case).unwrap().answer.0);
        assert_eq!(answers, [9, 21, 13], "{engine:?}");
    }
}

#[test]
fn every_engine_reports_how_the_game_ended() {
    // The longest game within the default limits: the snake follows the edge of a 100 x 100 board,
    // and turns right in a corner every 99 seconds.
    let turns: String = (1..=100).map(|corner| format!(" / {} D", 99 * corner)).collect();
    let longest = format!("100 / 0 / 100{turns}");

    for (text, answer, ending, length, turns_taken) in [
        ("2 / 0 / 1 / 1 L", 2, Ending::Wall, 1, 1),
        ("2 / 0 / 1 / 2 D", 2, Ending::Wall, 1, 0),
        ("2 / 3 / 1 2 / 2 2 / 2 1 / 3 / 1 D / 2 D / 3 D", 4, Ending::Tail, 4, 3),
        ("2 / 2 / 1 2 / 2 2 / 3 / 1 D / 2 D / 3 D", 5, Ending::Wall, 3, 3),
        ("3 / 4 / 1 2 / 1 3 / 2 3 / 2 2 / 3 / 2 D / 3 D / 4 D", 5, Ending::Body, 5, 3),
        (&longest, 10_000, Ending::Wall, 1, 100),
    ] {
        let expected = Outcome { answer: Second(answer), ending, length, turns_taken };
        for engine in Engine::ALL {
            assert_eq!(engine.play(&read(text).unwrap()), Ok(expected), "{engine:?}: {text}");
        }
    }
}

#[test]
fn encoding_and_whitespace_variants_parse_to_the_same_case() {
    let commented: String = SAMPLE.lines().map(|line| format!("# {line}\n")).collect();
    let utf16 = format!("\u{FEFF}{SAMPLE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    // The heading `예제 입력 1` ("Sample input 1") in CP949, the Korean encoding of Windows.
    let cp949_heading = b"\xBF\xB9\xC1\xA6 \xC0\xD4\xB7\xC2 1\n";

    let texts = [
        SAMPLE.trim_end().to_owned(),
        SAMPLE.replace('\n', "\r\n"),
        SAMPLE.replace('\n', "\r"),
        SAMPLE.replace('\n', "  \n\n"),
        SAMPLE.replace('\n', " "),
        SAMPLE.replacen('\n', " ", 1),
        SAMPLE.replace(' ', "\t"),
        SAMPLE.replace(' ', "\u{A0}"),
        SAMPLE.to_lowercase(),
        format!("\u{FEFF}{SAMPLE}"),
        format!("예제 입력 1\n{SAMPLE}"),
        commented,
    ];
    let encoded = [utf16, [cp949_heading, SAMPLE.as_bytes()].concat()];

    for bytes in texts.map(String::into_bytes).into_iter().chain(encoded) {
        let case = read_case(&bytes, Limits::BOJ).unwrap();
        assert_eq!(case.to_string(), SAMPLE);
        assert!(check_canonical(&bytes, &case).is_err());
    }
}

#[test]
fn each_invalid_case_is_rejected_with_its_line_and_cause() {
    #[rustfmt::skip]
    let invalid_cases = [
        ("", 1, "the file ends where N is expected"),
        ("six / 0 / 1 / 1 D", 1, "N `six` is not a whole number in 2..100"),
        ("1 / 0 / 1 / 1 D", 1, "N 1 is outside 2..100"),
        ("101 / 0 / 1 / 1 D", 1, "N 101 is outside 2..100; `--limits large` allows it"),
        ("50 / 4000000000", 2, "K 4000000000 is outside 0..100"),
        ("50 / 99999999999999999999", 2, "K 99999999999999999999 is outside 0..100"),
        ("2 / 4 / 1 2", 2, "K 4 is outside 0..3; the board has no room for more"),
        ("6 / 2 / 3 4 / 0 2 / 1 / 1 D", 4, "apple row 0 is outside 1..6; rows count from 1"),
        ("6 / 1 / 3 7 / 1 / 1 D", 3, "apple column 7 is outside 1..6"),
        ("6 / 1 / -3 2 / 1 / 1 D", 3, "apple row -3 is outside 1..6"),
        ("6 / 1 / 1 1 / 1 / 1 D", 3, "apple 1 1 is on the start cell; any other cell is allowed"),
        ("6 / 2 / 3 4 / 3 4 / 1 / 1 D", 4, "apple 3 4 is listed twice; all apples must differ"),
        ("6 / 3 4 / 1 / 1 D", 2, "K is missing: an apple is there instead"),
        ("6 / 2 / 3 4 / 1 / 1 D", 4, "K is 2 but the list ends after 1 apple"),
        ("6 / 1 / 3 4 / 2 5 / 1 / 1 D", 4, "K is 1 but more apples follow"),
        ("6 / 1 / 3 4 / 1 D", 4, "L is missing: a turn is there instead"),
        ("6 / 0 / 0", 3, "L 0 is outside 1..100; a case needs at least one turn"),
        ("6 / 0 / 2 / 1 D", 4, "L is 2 but the list ends after 1 turn"),
        ("6 / 0 / 1 / 1 D / 2 L", 5, "L is 1 but more turns follow"),
        ("6 / 0 / 2 / 1 / 2 L", 4, "turn 1 of 2 is a lone number; a turn is X, then L or D"),
        ("6 / 0 / 1 / 0 D", 4, "X 0 is outside 1..10000; the first turn can come after second 1"),
        ("6 / 0 / 2 / 3 D / 3 L", 5, "X 3 does not come after the X before it, 3; X must increase"),
        ("6 / 0 / 1 / 3 R", 4, "turn letter `R` is not L or D; left is L and right is D"),
        ("6 / 0 / 1 / 3 D / 9", 5, "`9` follows the last turn; an answer belongs in the .ans file"),
        ("6 / 0 / 1 / 3 D / 6 / 0 / 1 / 3 D", 5, "`6` follows the last turn; a file holds one case and nothing else"),
    ];

    for (text, line, cause) in invalid_cases {
        let error = read(text).unwrap_err();
        assert_eq!((error.line, error.cause.to_string().as_str()), (line, cause), "{text}");
    }
}

#[test]
fn a_doubled_or_missing_line_is_never_read_as_a_case() {
    for case in samples() {
        let text = case.to_string();
        let lines: Vec<_> = text.split_inclusive('\n').collect();

        for (index, line) in lines.iter().enumerate() {
            let before = lines[..index].concat();
            let after = lines[index + 1..].concat();
            for copies in [0, 2] {
                let damaged = format!("{before}{}{after}", line.repeat(copies));
                assert!(read(&damaged).is_err(), "{damaged}");
            }
        }
    }
}

#[test]
fn a_case_cannot_be_built_outside_its_limits() {
    let turn = |at| Turn { at: Second(at), side: Side::Left };
    let apples = [Cell { row: 1, col: 2 }, Cell { row: 2, col: 2 }];
    let one_apple = "k=1".parse().unwrap();
    assert!(Case::new(5, &apples, &[turn(1)], Limits::BOJ).is_ok());
    assert!(Case::new(5, &apples, &[turn(1)], one_apple).is_err());
    assert!(Case::new(5, &apples, &[], Limits::BOJ).is_err());
    assert!(Case::new(5, &apples, &[turn(10_001)], Limits::BOJ).is_err());
    assert!(Case::new(5, &[Cell { row: 6, col: 1 }], &[turn(1)], Limits::BOJ).is_err());
}

#[test]
fn limits_round_trip_and_invalid_limits_are_rejected() {
    for text in ["boj", "large", "n=500 k=0 l=7 x=50000"] {
        assert_eq!(text.parse::<Limits>().unwrap().to_string(), text);
    }
    for text in ["", "huge", "n=1", "n=1000001", "x=100000001", "l=50 x=49", "m=3"] {
        assert!(text.parse::<Limits>().is_err(), "{text}");
    }
}

/// Generates small boards that are crowded with apples. The turns come quickly and go mostly to the
/// right, so that the snake survives for a while.
fn crowded_cases() -> impl Strategy<Value = Case> {
    let apples = prop::collection::vec(prop::bool::weighted(0.6), 64);
    let turns = prop::collection::vec((1..=2u32, prop::bool::weighted(0.8)), 1..40);

    (2..=8u32, apples, turns).prop_map(|(size, has_apple, turn_choices)| {
        let apples: Vec<_> = (1..size * size)
            .filter(|&index| has_apple[index as usize])
            .map(|index| Cell { row: index / size + 1, col: index % size + 1 })
            .collect();

        let mut turns = Vec::new();
        let mut second = 0;
        for (gap, is_right) in turn_choices {
            second += gap;
            let side = if is_right { Side::Right } else { Side::Left };
            turns.push(Turn { at: Second(second), side });
        }

        Case::new(size, &apples, &turns, Limits::BOJ).unwrap()
    })
}

/// Generates arguments for `Visits::set`: a cell, and the second of its last visit.
///
/// The columns are 1 to 9 and 128 to 137. A `CellSet` caches cells that are 128 columns apart in
/// the same entry, so these columns make it evict entries.
fn visit_changes() -> impl Strategy<Value = Vec<(Cell, Option<Second>)>> {
    let column = (1..20u32).prop_map(|number| number % 10 + number / 10 * 128);
    let cell = (1..20u32, column).prop_map(|(row, col)| Cell { row, col });
    let visit = prop::option::of((0..9u32).prop_map(Second));
    prop::collection::vec((cell, visit), 0..300)
}

#[test]
fn a_trace_stores_the_largest_coordinates_and_length_without_overflow() {
    let size = Limits::LARGE.size();
    let top_row = (2..=size).map(|col| Cell { row: 1, col });
    let apples: Vec<_> = top_row.chain([Cell { row: 2, col: size }]).collect();
    let turn = Turn { at: Second(size - 1), side: Side::Right };
    let case = Case::new(size, &apples, &[turn], Limits::LARGE).unwrap();
    let apples = AppleIndex::of(&case);
    let trace = Trace::of(&case, &apples);
    let Step { cell, length, .. } = trace.at(trace.answer());
    assert_eq!((cell.row, cell.col, length), (size + 1, size, size + 1));
}

/// Returns a proptest configuration with a fixed seed, so that every run tries the same inputs. The
/// seed is arbitrary.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(3190),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn the_engines_agree(case in crowded_cases()) {
        let expected = Engine::Scan.play(&case);
        prop_assert_eq!(&Engine::Grid.play(&case), &expected);
        prop_assert_eq!(&Engine::Sparse.play(&case), &expected);
    }

    #[test]
    fn a_trace_has_the_same_outcome_as_the_engines(case in crowded_cases()) {
        let apples = AppleIndex::of(&case);
        prop_assert_eq!(Trace::of(&case, &apples).outcome(), solve(&case));
    }

    #[test]
    fn what_if_replay_matches_solving_the_modified_case(
        case in crowded_cases(),
        max_apples in 0..12usize,
    ) {
        let case_with_turns = |turns: &[Turn]| {
            let apples = &case.apples()[..max_apples.min(case.apples().len())];
            Case::new(case.size(), apples, turns, Limits::BOJ).unwrap()
        };
        let case = case_with_turns(case.turns());
        let apples = AppleIndex::of(&case);
        let trace = Trace::of(&case, &apples);
        let answer = trace.answer();
        let turns_taken = trace.turns_taken();

        let mut what_if = trace.into_what_if();
        let mut expected_seconds = 0;
        for (index, turn) in turns_taken.iter().enumerate().rev() {
            let mut turns = case.turns().to_vec();
            turns[index].side = turn.side.other();
            let changed_answer = solve(&case_with_turns(&turns)).answer;

            let heading = what_if.trace().at(turn.at).heading;
            let changes_answer = what_if.changes_answer(index, heading, Some(turns[index]));
            prop_assert_eq!(changes_answer, changed_answer != answer);

            // A replay counts the seconds from the changed turn to the end of the game, but at most
            // to one second after the original answer.
            expected_seconds += u64::from(changed_answer.min(answer.next()).0 - turn.at.0);
            prop_assert_eq!(what_if.seconds_played, expected_seconds);
        }
    }

    #[test]
    fn large_board_maps_return_the_last_value_set(changes in visit_changes()) {
        let mut visits = Visits::new(1 << 20);
        let mut visited = CellSet::new(1 << 20);
        let mut expected = std::collections::HashMap::new();
        for (cell, visit) in changes {
            visits.set(cell, visit);
            visited.set(cell, visit.is_some());
            expected.insert(cell, visit);
        }

        for row in 0..21 {
            for col in 0..140 {
                let cell = Cell { row, col };
                let visit = expected.get(&cell).copied().flatten();
                prop_assert_eq!(visits.get(cell), visit);
                prop_assert_eq!(visited.contains(cell), visit.is_some());
            }
        }
    }

    #[test]
    fn reading_what_was_written_gives_the_same_case(case in crowded_cases()) {
        let text = case.to_string();
        prop_assert_eq!(check_canonical(text.as_bytes(), &case), Ok(()));
        prop_assert_eq!(read_case(text.as_bytes(), Limits::BOJ), Ok(case));
    }

    #[test]
    fn errors_for_corrupted_input_have_a_valid_line_number(
        at in 0..SAMPLE.len(),
        noise in prop::collection::vec(any::<u8>(), 0..6),
    ) {
        let mut bytes = SAMPLE.as_bytes().to_vec();
        bytes.splice(at..=at, noise);
        let checked = read_case(&bytes, Limits::BOJ).and_then(|case| check_canonical(&bytes, &case));
        if let Err(error) = checked {
            let lines = bytes.split(|byte| b"\r\n".contains(byte)).count();
            prop_assert!((1..=lines).contains(&error.line));
        }
    }
}
