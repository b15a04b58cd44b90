//! Tests of which student each hand-in is assigned to, and which program determines the mark.
//!
//! A *hand-in* is a file, folder or zip that a student submitted. The *roster* is the teacher's
//! spreadsheet of students. A mark is *held* when baem does not write it, but leaves it for the
//! teacher to decide. An LMS is a learning management system, such as Moodle or Canvas.
//!
//! `Homework::of` takes the path and the score of each program. In the expected rows, a held mark
//! appears as the code of the reason, such as `owner-unclear`.

use super::*;

/// A roster with the columns "student number", "name" and "score" in Korean.
const LIST: &str = "학번,이름,점수\n20240001,김민수,\n20240002,이서연,\n20240003,박지훈,\n";

#[test]
fn plain_names_are_not_mistaken_for_canvas_names() {
    let mut homework = Homework::of(&[
        ("hw_3_20240001_김민수.py", 100),
        ("hw_3_20240002_이서연.py", 0),
        ("hw_3_20240003_박지훈.py", 40),
    ]);
    let expected = ["김민수 100", "이서연 0", "박지훈 40"];
    assert_eq!(homework.mark().rows(), expected);
    assert_eq!(homework.with_roster(LIST).mark().rows(), expected);
}

#[test]
fn team_id_is_not_matched_to_a_participant_id() {
    let mut homework = Homework::of(&[
        ("Team A_2_assignsubmission_file/a.py", 100),
        ("Team B_1_assignsubmission_file/a.py", 40),
        ("Default group_assignsubmission_file/a.py", 75),
    ])
    .with_roster(
        "Identifier,Full name,Status,Group,Grade,Maximum grade\n\
        Participant 1,Ann One,Submitted for grading,Team A,,20\n\
        Participant 2,Bob Two,Submitted for grading,Team B,,20\n\
        Participant 3,Cy Three,Submitted for grading,Team A,,20\n\
        Participant 4,Di Four,Submitted for grading,Default group,,20\n\
        Participant 5,Ed Five,No submission,Team C,,20\n",
    );
    let expected = ["Ann One 20", "Bob Two 8", "Cy Three 20", "Di Four 15", "Ed Five 0"];
    assert_eq!(homework.mark().rows(), expected);
}

#[test]
fn namesakes_under_an_unknown_title_are_not_a_team() {
    let mut homework = Homework::of(&[
        ("김민준_1_assignsubmission_file/a.py", 100),
        ("이서연_2_assignsubmission_file/a.py", 40),
    ])
    .with_roster("학번,성명(한글),점수\n20240001,김민준,\n20240002,김민준,\n20240003,이서연,\n");
    let rows = homework.mark().rows();
    assert!(rows[..2].iter().all(|row| row.ends_with("owner-unclear")), "{rows:?}");
    assert_eq!(rows[2], "이서연 40");
}

#[test]
fn a_student_whose_only_hand_in_is_given_to_another_gets_no_zero() {
    let mut homework = Homework::of(&[("Ann Lee.py", 100)]).with_roster("name\nAnn Lee\nBob Kay\n");
    homework.set_decisions("student,file\nBob Kay,Ann Lee.py\n");
    assert_eq!(homework.mark().rows(), ["Ann Lee owner-unclear", "Bob Kay 100"]);
    homework.set_decisions("student,file\nBob Kay,Ann Lee.py\nAnn Lee,Ann Lee.py\n");
    assert_eq!(homework.mark().rows(), ["Ann Lee 100", "Bob Kay 100"]);
}

#[test]
fn teams_on_a_plain_list_are_believed_only_if_one_column_names_each_students_team() {
    let download =
        [("1조_11_assignsubmission_file/a.py", 100), ("2조_12_assignsubmission_file/a.py", 40)];
    for (list, expected) in [
        ("조,이름\n1조,김민수\n1조,이서연\n2조,박지훈\n", "이서연 100"),
        ("조,이름\n1조,김민수\n,이서연\n2조,박지훈\n", "이서연 owner-unclear"),
        (
            "실습조,과제조,이름\n1조,1조,김민수\n1조,2조,이서연\n2조,2조,박지훈\n",
            "이서연 owner-unclear",
        ),
    ] {
        assert_eq!(Homework::of(&download).with_roster(list).mark().rows()[1], expected, "{list}");
    }
}

#[test]
fn a_partner_is_recognised_without_umlauts_and_with_a_korean_particle() {
    for (partner, mention) in
        [("Jonas Schröder", "Jonas Schroeder"), ("최유진", "최유진과 함께 작성")]
    {
        let mut homework = Homework::new().with_roster(&format!("name\nAnn Lee\n{partner}\n"));
        homework.hand_in("Ann Lee/a.py", &program(100, "ours"));
        homework.hand_in("Ann Lee/README.txt", mention);
        homework.hand_in("notes.txt", "");
        assert_eq!(homework.mark().rows()[1], format!("{partner} owner-unclear"));
    }
}

#[test]
fn a_roll_number_is_not_believed_in_a_download_of_several_sections() {
    let mut homework = Homework::of(&[("1반_1번.py", 40), ("2반_2번.py", 100)])
        .with_roster("반,번호,이름\n1,1,김민수\n1,2,이서연\n");
    assert_eq!(homework.mark().rows()[1], "이서연 owner-unclear");
}

#[test]
fn assigning_one_program_of_a_folder_leaves_the_others_in_doubt() {
    let mut homework =
        Homework::of(&[("메일/minsu.py", 40), ("메일/seoyeon.py", 100), ("박지훈.py", 40)])
            .with_roster(LIST);
    homework.set_decisions("student,file\n김민수,메일/minsu.py\n");
    assert_eq!(homework.mark().rows()[..2], ["김민수 40", "이서연 owner-unclear"]);
    homework.set_decisions("student,file\n김민수,메일/minsu.py\n이서연,메일/seoyeon.py\n");
    assert_eq!(homework.mark().rows()[..2], ["김민수 40", "이서연 100"]);
}

#[test]
fn feedback_is_not_addressed_by_the_name_of_a_classmates_hand_in() {
    let mut homework = Homework::of(&[("Ann Lee_1_assignsubmission_file/a.py", 100)])
        .with_roster("name\nAnn Lee\nBob Kay\n");
    let hand_in = "Ann Lee_1_assignsubmission_file";
    homework.set_decisions(&format!("student,file\nAnn Lee,{hand_in}\nBob Kay,{hand_in}\n"));
    let students = homework.mark().class.students;
    assert_eq!((students[0].uploads.len(), students[1].uploads.len()), (1, 0));
}

#[test]
fn team_marks_are_held_if_the_roster_has_no_team_column() {
    let mut homework = Homework::of(&[
        ("Team A_2_assignsubmission_file/a.py", 100),
        ("Team B_1_assignsubmission_file/a.py", 40),
    ])
    .with_roster(&worksheet(&[(1, "Ann One", SUBMITTED), (2, "Bob Two", SUBMITTED)]));
    let expected = ["Ann One owner-unclear", "Bob Two owner-unclear", "no-owner", "no-owner"];
    assert_eq!(homework.mark().rows(), expected);
}

#[test]
fn blackboard_files_are_matched_with_or_without_a_names_pattern() {
    let mut homework = Homework::of(&[
        ("HW_3_aone_attempt_2026-03-02-10-00-00_main.py", 100),
        ("HW_3_b_two_attempt_2026-03-02-11-00-00_snake.py", 40),
    ])
    .with_roster(
        "Last Name,First Name,Username,HW3 [Total Pts: 20 Score] |4711\nOne,Ann,aone,\nTwo,Bob,b_two,\n",
    );
    homework.hand_in("HW_3_aone_attempt_2026-03-02-10-00-00.txt", "Name: Ann One (aone)\n");
    for names in [None, Some("blackboard"), Some("*_{id}_attempt_*_{file}")] {
        homework.names = names;
        assert_eq!(homework.mark().rows(), ["One Ann 20", "Two Bob 8"], "{names:?}");
    }
}

#[test]
fn a_naming_scheme_that_no_hand_in_follows_is_refused() {
    let mut homework = Homework::of(&[("20240001.py", 100)]);
    homework.names = Some("moodle");
    assert!(homework.error().ends_with("no hand-in is named that way; the first is 20240001.py"));
}

#[test]
fn a_date_or_the_problems_number_is_not_a_short_id() {
    let mut homework = Homework::of(&[
        ("1105_이서연.py", 0),
        ("3190_박지훈.py", 0),
        ("boj3190_yujin.py", 100),
        ("뱀_민수_1105.py", 100),
    ])
    .with_roster("학번,이름,점수\n1101,김민수,\n1105,이서연,\n3190,박지훈,\n3191,최유진,\n");
    let rows = homework.mark().rows();
    assert!(rows.iter().all(|row| !row.ends_with(" 100")), "{rows:?}");
    assert_eq!([&rows[0], &rows[3]], ["김민수 owner-unclear", "최유진 owner-unclear"]);
    assert_eq!(rows[4..], ["no-owner", "no-owner"]);
}

#[test]
fn an_id_and_a_name_must_agree() {
    let mut homework =
        Homework::of(&[("20240002_김민수.py", 100), ("20240003_박지훈.py", 40)]).with_roster(LIST);
    let expected = ["김민수 owner-unclear", "이서연 owner-unclear", "박지훈 40", "no-owner"];
    assert_eq!(homework.mark().rows(), expected);
}

#[test]
fn the_other_members_of_a_canvas_group_get_no_zero() {
    let mut homework = Homework::of(&[("teamred_31_900_a.py", 100), ("teamblue_33_901_a.py", 40)])
        .with_roster(
            "Student,ID,Section,Snake (7)\nPoints Possible,,,10\n\
            \"One, Ann\",31,A,\n\"Two, Bob\",32,A,\n\"Three, Cy\",33,A,\n",
        );
    let rows = homework.mark().rows();
    assert!(rows[..3].iter().all(|row| row.ends_with(" owner-unclear")), "{rows:?}");
}

#[test]
fn files_of_a_late_anonymous_student_are_grouped() {
    let mut homework = Homework::of(&[
        ("LATE_anon_aB3x9_901_a.py", 40),
        ("LATE_anon_aB3x9_902_b.py", 100),
        ("anon_Zz001_903_a.py", 0),
    ]);
    let marked = homework.mark();
    let mut rows = marked.rows();
    rows.sort();
    assert_eq!(rows, ["anon 0", "anon 100"]);
    assert_eq!(marked.class.students.iter().filter(|student| student.is_late).count(), 1);
}

#[test]
fn students_are_matched_despite_accents_and_initials_and_by_email_or_login() {
    let mut homework = Homework::of(&[
        ("Daniel Kok.py", 100),
        ("Bob Two.py", 40),
        ("ann@example.edu_1_handin/a.py", 75),
        ("coder12345.py", 10),
    ])
    .with_roster(
        "name,email,login,score\nDaniël Kok,,,\n\"Two, Bob J.\",,,\nAnn One,ann@example.edu,,\n\
        ,,coder12345,\n,,idle777,\n",
    );
    let marked = homework.mark();
    let expected = ["Daniël Kok 100", "Two, Bob J. 40", "Ann One 75", "coder12345 10", "idle777 0"];
    assert_eq!(marked.rows(), expected);
    assert_eq!(marked.class.students[3].id, "coder12345");
}

#[test]
fn ownerless_hand_in_holds_only_zero_marks() {
    let mut homework = Homework::of(&[("20240001.py", 40), ("snake.py", 100)]).with_roster(LIST);
    let expected = ["김민수 40", "이서연 owner-unclear", "박지훈 owner-unclear", "no-owner"];
    assert_eq!(homework.mark().rows(), expected);
}

#[test]
fn an_ownerless_header_file_holds_the_mark_of_a_program_that_passes_no_case() {
    let mut homework =
        Homework::of(&[("20240001.py", 40), ("20240002.py", 0), ("20240003.py", 100)])
            .with_roster(LIST);
    homework.hand_in("board.h", "int board[101][101];\n");
    assert_eq!(
        homework.mark().rows(),
        ["김민수 40", "이서연 owner-unclear", "박지훈 100", "no-owner"]
    );
}

#[test]
fn mark_earned_by_a_handout_or_readme_is_held() {
    let mut homework = Homework::of(&[
        ("20240001/snake.py", 0),
        ("20240002/snake.py", 100),
        ("20240003/snake.py", 40),
    ])
    .with_roster(LIST);
    homework.hand_in("20240001/given.py", &program(100, "given"));
    homework.hand_in("20240002/given.py", &program(100, "given"));
    let readme =
        format!("I could not finish. A blog has:\n```python\n{}```\n", program(100, "blog"));
    homework.hand_in("20240003/README.md", &readme);
    assert_eq!(homework.mark().rows(), ["김민수 shared-file", "이서연 100", "박지훈 readme"]);
}

#[test]
fn unread_code_holds_partial_marks_and_documents_hold_only_zeros() {
    let mut homework = Homework::of(&[
        ("a/snake.py", 40),
        ("b/snake.py", 100),
        ("c/starter.py", 0),
        ("d/snake.py", 40),
    ]);
    for path in ["a/final.7z", "b/final.7z", "c/answer.docx", "d/report.hwp"] {
        homework.hand_in(path, "bytes");
    }
    assert_eq!(homework.mark().rows(), ["a unread", "b 100", "c unread", "d 40"]);
}

#[test]
fn possible_resubmission_with_a_higher_score_holds_the_mark() {
    let rows_with = |file| {
        let programs = [("20240001_김민수.py", 60), ("20240002_이서연.py", 60), (file, 100)];
        Homework::of(&programs).with_roster(LIST).mark().rows()[..2].to_vec()
    };
    assert_eq!(rows_with("seoyeon_lee_fixed.py"), ["김민수 60", "이서연 owner-unclear"]);
    assert_eq!(rows_with("20240020.py"), ["김민수 60", "이서연 owner-unclear"]);
    assert_eq!(rows_with("snake_fixed.py"), ["김민수 owner-unclear", "이서연 owner-unclear"]);
    assert_eq!(rows_with("20199999_Quinn.py"), ["김민수 60", "이서연 60"]);
}

#[test]
fn without_a_roster_one_name_with_and_without_an_id_is_held() {
    let mut homework = Homework::of(&[("20240002_이서연.py", 60), ("이서연_수정.py", 100)]);
    assert_eq!(homework.mark().rows(), ["이서연 owner-unclear"; 2]);
}

#[test]
fn partner_named_only_in_the_source_is_not_given_zero() {
    let mut homework = Homework::new().with_roster(LIST);
    homework.hand_in("20240001.py", &format!("# 김민수, 이서연\n{}", program(100, "pair")));
    assert_eq!(homework.mark().rows(), ["김민수 100", "이서연 owner-unclear", "박지훈 0"]);
}

#[test]
fn section_and_late_folders_are_not_treated_as_students() {
    let mut homework = Homework::of(&[
        ("Section A/jsmith.py", 100),
        ("Section A/0012345.py", 40),
        ("Section B/maria.garcia@uni.edu/a.py", 75),
        ("late/0012345.py", 95),
    ])
    .with_roster("name,id,email\nJo Smith,12344,jsmith@uni.edu\nAl Wu,12345,\nMaria Garcia,12399,maria.garcia@uni.edu\n");
    let marked = homework.mark();
    assert_eq!(marked.rows(), ["Jo Smith 100", "Al Wu 95", "Maria Garcia 75"]);
    assert_eq!(marked.class.programs[marked.grades[1].program.unwrap()].name, "late/0012345.py");
}

#[test]
fn misnamed_documents_and_unused_module_versions_are_unread() {
    let mut homework = Homework::new();
    homework.hand_in("a.py", "{\\rtf1\\ansi print(input())}");
    homework.hand_in("b.py", "PK\x03\x04");
    homework.hand_in("c.py", r#"{"cells": [], "nbformat": 4}"#);
    homework.hand_in("d/main.py", &format!("{}import game\n", program(60, "d")));
    homework.hand_in("d/game.py", "def play():\n    return 1\n");
    homework.hand_in("d/game (1).py", "def play():\n    return 2\n");
    assert_eq!(homework.mark().rows(), ["a unread", "b unread", "c unread", "d unread"]);
}

#[test]
fn a_module_that_was_sent_again_holds_the_mark_under_every_lms() {
    for [main, first, second] in [
        ["fox_31_906_main.py", "fox_31_907_game.py", "fox_31_908_game-1.py"],
        ["fox/main.py", "fox/game.py", "fox/game2.py"],
        [
            "HW_fox_attempt_2026-03-02-10-00-00_main.py",
            "HW_fox_attempt_2026-03-02-10-00-00_game.py",
            "HW_fox_attempt_2026-03-03-10-00-00_game.py",
        ],
    ] {
        let mut homework = Homework::new();
        homework.hand_in(main, &format!("{}import game\n", program(60, "fox")));
        homework
            .hand_in(&main.replace("fox", "owl").replace("31_906", "32_900"), &program(40, "owl"));
        homework.hand_in(first, "def play():\n    return 1\n");
        assert_eq!(homework.mark().rows(), ["fox 60", "owl 40"], "{main}");
        homework.hand_in(second, "def play():\n    return 2\n");
        assert_eq!(homework.mark().rows(), ["fox unread", "owl 40"], "{main}");
    }
}

#[test]
fn without_a_roster_section_folders_are_not_treated_as_students() {
    let mut homework = Homework::of(&[
        ("1반/김민준.py", 100),
        ("1반/이서연.py", 40),
        ("Section B/Ann Lee.py", 75),
    ]);
    assert_eq!(homework.mark().rows(), ["김민준 100", "이서연 40", "Ann Lee 75"]);
}

#[test]
fn a_source_that_names_only_a_classmate_as_author_holds_both_marks() {
    let mut homework =
        Homework::of(&[("20240001.py", 20), ("20240002.py", 40), ("20240003.py", 75)])
            .with_roster(LIST);
    homework.hand_in("20240001 (1).py", &format!("# 20240002 이서연\n{}", program(100, "hers")));
    assert_eq!(
        homework.mark().rows(),
        ["김민수 owner-unclear", "이서연 owner-unclear", "박지훈 75"]
    );
}

#[test]
fn a_partner_named_in_a_text_file_gets_no_zero() {
    let mut homework = Homework::of(&[("20240001/a.py", 100)]).with_roster(LIST);
    homework.hand_in("20240001/조원.txt", "팀원: 김민수, 이서연(20240002)\n");
    assert_eq!(homework.mark().rows(), ["김민수 100", "이서연 owner-unclear", "박지훈 0"]);
}

#[test]
fn the_teachers_solution_and_code_with_the_wrong_extension_are_held() {
    let mut homework = Homework::of(&[
        ("a/snake.py", 40),
        ("a/교수님정답.py", 100),
        ("b/snake.py", 40),
        ("b/solution_by_professor.py", 100),
    ]);
    homework.hand_in("c.py", "#include <stdio.h>\nint main(void) { puts(\"1\"); }\n");
    assert_eq!(homework.mark().rows(), ["a shared-file", "b shared-file", "c unread"]);
}

#[test]
fn a_date_in_a_files_name_is_neither_its_id_nor_a_second_name() {
    let mut homework = Homework::of(&[
        ("20240044_최라_20260302.py", 40),
        ("20240044_최라_20260303.py", 75),
        ("20260302_20240045_정마.py", 100),
    ]);
    let marked = homework.mark();
    let ids: Vec<&str> = marked.class.students.iter().map(|student| student.id.as_str()).collect();
    assert_eq!(ids, ["20240044", "20240045"]);
    assert_eq!(marked.grades[0].mark.to_string(), "75");
}

#[test]
fn a_korean_name_is_found_before_the_suffix_for_homework() {
    let mut homework =
        Homework::of(&[("김민수과제3.py", 40), ("이서연숙제.py", 75)]).with_roster(LIST);
    assert_eq!(homework.mark().rows(), ["김민수 40", "이서연 75", "박지훈 0"]);
}

#[test]
fn a_zero_is_held_if_an_unread_backup_file_may_have_the_solution() {
    let mut homework = Homework::of(&[
        ("a/snake.py.bak", 100),
        ("b/snake.py", 0),
        ("b/.ipynb_checkpoints/snake-checkpoint.py", 100),
    ]);
    homework.hand_in("a/snake.py", "");
    assert_eq!(homework.mark().rows(), ["a unread", "b unread"]);
}

#[test]
fn a_classmates_file_is_recognised_after_an_lms_prefix() {
    let mut homework = Homework::of(&[
        ("Ann One_1_assignsubmission_file_main.py", 40),
        ("Bob Two_2_assignsubmission_file_main.py", 100),
    ])
    .with_roster(&worksheet(&[(1, "Ann One", SUBMITTED), (2, "Bob Two", SUBMITTED)]));
    homework.hand_in("Ann One_1_assignsubmission_file_Bob Two.py", &program(100, "copy"));
    assert_eq!(homework.mark().rows(), ["Ann One owner-unclear", "Bob Two 20"]);
}

#[test]
fn a_roll_number_identifies_a_student_but_a_problem_number_does_not() {
    // `번호` is the student's number within the class, and `5번` means "number 5".
    let list = "번호,이름\n1,김민수\n2,이서연\n5,박지훈\n";
    let mut homework = Homework::of(&[("5번.py", 40), ("과제3_01번.py", 100)]).with_roster(list);
    assert_eq!(homework.mark().rows(), ["김민수 100", "이서연 0", "박지훈 40"]);

    let programs = [("1번.py", 100), ("이서연_1번.py", 40), ("박지훈_1번.py", 40)];
    assert_eq!(Homework::of(&programs).with_roster(list).mark().rows()[0], "김민수 owner-unclear");
}

#[test]
fn a_canvas_file_without_the_students_name_is_matched_by_id() {
    let gradebook =
        "Student,ID,Section,Snake (7)\nPoints Possible,,,10\n김민수,31,A,\n이서연,32,A,\n";
    for [first, second] in
        [["_31_900_a.py", "_LATE_32_901_a.py"], ["31_900_a.py", "LATE_32_901_2_a.py"]]
    {
        let marked = Homework::of(&[(first, 100), (second, 40)]).with_roster(gradebook).mark();
        assert_eq!(marked.rows(), ["김민수 10", "이서연 4"], "{first}");
        assert!(marked.class.students[1].is_late, "{second}");
    }
}

#[test]
fn a_team_members_separate_file_holds_the_teams_marks_only_if_it_scores_higher() {
    let rows_with = |score| {
        let programs = [("Team A_2_assignsubmission_file/a.py", 75), ("Ann One.py", score)];
        let mut homework = Homework::of(&programs).with_roster(
            "Identifier,Full name,Status,Group,Grade,Maximum grade\n\
            Participant 1,Ann One,Submitted for grading,Team A,,20\n\
            Participant 2,Bob Two,Submitted for grading,Team A,,20\n",
        );
        homework.mark().rows()
    };
    assert_eq!(rows_with(40), ["Ann One 15", "Bob Two 15", "no-owner"]);
    assert_eq!(rows_with(100), ["Ann One owner-unclear", "Bob Two owner-unclear", "no-owner"]);
}

#[test]
fn a_zero_is_held_if_the_source_is_wrapped_in_markdown_fences() {
    let mut homework = Homework::new();
    homework.hand_in("a.py", &format!("```python\n{}```\n", program(0, "fenced")));
    homework.hand_in("b.py", &format!("'''\n```\n3 4\n```\n'''\n{}", program(40, "docstring")));
    assert_eq!(homework.mark().rows(), ["a unread", "b 40"]);
}

#[test]
fn a_notebook_that_earns_more_with_its_cells_in_another_order_is_held() {
    let rows_for = |cells: [(u32, String); 3]| {
        let cells = cells.map(|(run, source)| {
            serde_json::json!({"cell_type": "code", "execution_count": run, "source": source})
        });
        let mut homework = Homework::new();
        homework.hand_in("ann.ipynb", &serde_json::json!({ "cells": cells }).to_string());
        homework.mark().rows()
    };
    let solve = |score| format!("def solve(size):\n    # earns {score}\n    return size");
    let call = || "print(solve(int(input())))".to_owned();

    assert_eq!(rows_for([(1, solve(40)), (2, call()), (3, solve(100))]), ["ann cell-order"]);
    assert_eq!(rows_for([(1, solve(75)), (2, call()), (3, solve(40))]), ["ann 75"]);
    assert_eq!(rows_for([(2, solve(40)), (1, solve(100)), (3, call())]), ["ann cell-order"]);
}

#[test]
fn equal_file_names_in_a_folder_and_in_its_subfolder_are_not_merged_into_one_student() {
    let mut homework = Homework::of(&[("1반/김민준.py", 100), ("김민준.py", 40)]);
    assert_eq!(homework.mark().rows(), ["김민준 owner-unclear"; 2]);
}

#[test]
fn zeros_are_held_if_a_canvas_file_lacks_its_owners_name_and_so_may_be_from_a_group() {
    let gradebook =
        "Student,ID,Section,Snake (7)\nPoints Possible,,,10\n김민수,31,A,\n이서연,32,A,\n";
    for (file, expected) in [
        ("_31_900_a.py", "이서연 owner-unclear"),
        ("teamred_31_900_a.py", "이서연 owner-unclear"),
        ("김민수_31_900_a.py", "이서연 0"),
    ] {
        let mut homework = Homework::of(&[(file, 100)]).with_roster(gradebook);
        if file.starts_with("team") {
            homework.set_decisions(&format!("id,file\n31,{file}\n"));
        }
        assert_eq!(homework.mark().rows(), ["김민수 10", expected], "{file}");
    }
}

#[test]
fn a_name_in_a_namesakes_notes_holds_a_zero_only_if_the_students_id_is_there_too() {
    let mut homework = Homework::of(&[("20240001/a.py", 100)])
        .with_roster("학번,이름\n20240001,김민수\n20240002,김민수\n");
    homework.hand_in("20240001/notes.txt", "작성자: 김민수\n");
    assert_eq!(homework.mark().rows(), ["김민수 100", "김민수 0"]);
    homework.hand_in("20240001/notes.txt", "팀원: 김민수(20240001), 김민수(20240002)\n");
    assert_eq!(homework.mark().rows(), ["김민수 100", "김민수 owner-unclear"]);
}

#[test]
fn a_better_program_in_a_folder_for_reference_holds_the_mark() {
    // `참고` means "for reference".
    for (own, better, expected) in [
        ("a.py", "참고/b.py", "shared-file"),
        ("a.py", "from_blog.py", "shared-file"),
        ("example/a.py", "example/b.py", "100"),
    ] {
        let [own, better] = [own, better].map(|file| format!("20240001/{file}"));
        let mut homework = Homework::of(&[(&own, 10), (&better, 100)]);
        assert_eq!(homework.mark().rows(), [format!("20240001 {expected}")], "{better}");
    }
}

#[test]
fn a_download_from_google_drive_is_read_with_its_two_folders_and_reversed_names() {
    let folder = "뱀 과제-20260302T090000Z-001/뱀 과제";
    let [first, second] = ["서연 이", "민수 김"].map(|name| format!("{folder}/snake - {name}.py"));
    let mut homework =
        Homework::of(&[(&first, 100), (&second, 40)]).with_roster("이름\n이서연\n김민수\n");
    assert_eq!(homework.mark().rows(), ["이서연 100", "김민수 40"]);
}

#[test]
fn feedback_for_a_namesake_is_named_after_the_hand_in_that_the_teacher_assigned() {
    let hand_in = "김민준_5501_assignsubmission_file";
    let mut homework = Homework::of(&[(&format!("{hand_in}/a.py"), 100)])
        .with_roster("학번,이름\n20240001,김민준\n20240002,김민준\n");
    homework.set_decisions(&format!("id,file\n20240002,{hand_in}\n"));
    assert_eq!(homework.mark().class.students[1].uploads[0].prefix, hand_in);
}

#[test]
fn one_file_with_a_students_number_does_not_make_a_canvas_download_a_plain_one() {
    let gradebook = "Student,ID,SIS User ID,Section,Snake (7)\nPoints Possible,,,,10\n\
        Ann One,31,20240001,A,\nBob Two,32,20240002,A,\nCy Three,33,20240003,A,\n";
    let mut homework = Homework::of(&[("red_31_900_20240003.py", 40), ("blue_32_901_a.py", 100)])
        .with_roster(gradebook);
    assert_eq!(homework.mark().class.students[2].work, None);
}

#[test]
fn dates_do_not_make_two_students_out_of_one_name() {
    let mut homework = Homework::of(&[("박지호_260303.py", 70), ("박지호_260304.py", 100)]);
    assert_eq!(homework.mark().rows(), ["박지호 owner-unclear"; 2]);
}

#[test]
fn work_that_one_member_sent_by_mail_may_be_the_whole_teams() {
    let sheet = "Identifier,Full name,Status,Group,Grade,Maximum grade\n\
        Participant 1,Ann One,Submitted for grading,Red,,10\n\
        Participant 2,Bob Two,No submission,Blue,,10\n\
        Participant 3,Cyd Three,No submission,Blue,,10\n";
    let mut homework =
        Homework::of(&[("Red_7_assignsubmission_file/a.py", 100), ("Bob Two.py", 60)])
            .with_roster(sheet);
    assert_eq!(homework.mark().rows(), ["Ann One 10", "Bob Two 6", "Cyd Three owner-unclear"]);
}

#[test]
fn a_hand_in_that_names_a_team_of_the_list_holds_the_zero_of_its_other_members() {
    for (file, team, expected) in [
        ("20240001_3조.py", "3조", "owner-unclear"),
        ("20240001_team3.py", "3", "owner-unclear"),
        ("20240001_hw3.py", "3", "0"),
        ("20240001_13조.py", "3조", "0"),
    ] {
        let list = format!("학번,조\n20240001,{team}\n20240002,{team}\n");
        let rows = Homework::of(&[(file, 60)]).with_roster(&list).mark().rows();
        assert_eq!(rows[1], format!("20240002 {expected}"), "{file}");
    }
}

#[test]
fn a_syllable_after_a_given_name_that_two_students_have_decides_nothing() {
    let mut homework = Homework::of(&[("민수 조.py", 100)]).with_roster("이름\n김민수\n조민수\n");
    assert_eq!(
        homework.mark().rows(),
        ["김민수 owner-unclear", "조민수 owner-unclear", "no-owner"]
    );
}
