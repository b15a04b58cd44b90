//! Tests that the teacher's own marks and comments are kept, and that the teacher's decisions are
//! applied.
//!
//! A *decision* is a row in the file that `--decisions` names. The *roster* is the teacher's
//! spreadsheet of students. The *gradebook* is the copy of the roster into which baem writes the
//! marks. The *record* is the state that the last run saved. A mark is *held* when baem does not
//! write it, but leaves it for the teacher to decide.
//!
//! The Korean column titles are `학번` (student number), `이름` (name), `점수` (score), `비고`
//! (comment), `분반` (section) and `번호` (row number).

use super::*;
use crate::files::workbook::tests::{TestSheet, workbook};

fn two_students(list: &str) -> Homework {
    Homework::of(&[("20240001.py", 100), ("20240002.py", 40)]).with_roster(list)
}

#[test]
fn manual_marks_are_kept_and_generated_marks_are_updated() {
    let mut homework = two_students("학번,점수(10)\n20240001,\n20240002,\n20240003,\n");
    let first = homework.mark().gradebook_text();
    assert_eq!(first, "학번,점수(10)\n20240001,10\n20240002,4\n20240003,0\n");

    homework.set_roster("학번,점수(10)\n20240001,8\n20240002,4.00\n20240003,9\n");
    homework.hand_in("20240002.py", &program(70, "improved"));
    let second = homework.mark().gradebook_text();
    assert_eq!(second, "학번,점수(10)\n20240001,8\n20240002,7\n20240003,9\n");
}

#[test]
fn manual_marks_are_overwritten_only_on_request() {
    let list = "학번,점수\n20240001,90\n20240002,EX\n20240003,70\n";
    let mut homework = two_students(list);
    assert_eq!(homework.mark().gradebook_text(), list);
    homework.overwrites = true;
    assert_eq!(homework.mark().gradebook_text(), list.replace("90", "100"));
}

#[test]
fn text_around_a_generated_comment_is_kept() {
    let mut homework = two_students("학번,점수,비고\n20240001,,- see me\n20240002,,Good start.\n");
    let first = homework.mark().gradebook_text();
    assert_eq!(
        first,
        "학번,점수,비고\n20240001,100,- see me\n20240002,40,Good start. [baem] wrong\n"
    );

    homework.set_roster(first.replace("wrong", "wrong -- resit on 9 March"));
    homework.hand_in("20240002.py", &program(100, "repaired"));
    assert_eq!(
        homework.mark().gradebook[2],
        ["20240002", "100", "Good start. -- resit on 9 March"]
    );
}

#[test]
fn a_short_decided_comment_is_not_cut_out_of_the_teachers_words() {
    let mut homework =
        Homework::of(&[("20240001.py", 100)]).with_roster("학번,점수,비고\n20240001,,\n");
    homework.set_decisions("id,comment\n20240001,late\n");
    homework.mark();
    homework.set_roster("학번,점수,비고\n20240001,100,Sent later by mail. late\n");
    assert_eq!(homework.mark().gradebook[1][2], "Sent later by mail. late");
}

#[test]
fn a_generated_zero_is_replaced_when_late_work_brings_an_id_that_the_roster_lacks() {
    let mut homework =
        Homework::of(&[("20240002_Bob.py", 40)]).with_roster("name,score\nAnn,\nBob,\n");
    let first = homework.mark().gradebook_text();
    assert_eq!(first, "name,score\nAnn,0\nBob,40\n");

    homework.set_roster(first);
    homework.hand_in("20240001_Ann.py", &program(100, "late"));
    assert_eq!(homework.mark().gradebook_text(), "name,score\nAnn,100\nBob,40\n");
}

#[test]
fn without_a_record_an_old_generated_comment_is_kept_unchanged() {
    let list = "학번,점수,비고\n20240002,,[baem] old -- resit on 9 March\n";
    let marked = two_students(list).mark();
    assert!(marked.gradebook[1][2].starts_with("[baem] old -- resit on 9 March"));
}

#[test]
fn decisions_assign_files_marks_and_comments_to_students() {
    let mut homework = Homework::of(&[
        ("snake.py", 75),
        ("20240003/a.py", 100),
        ("20240003/b.py", 40),
    ])
    .with_roster(
        "학번,이름,점수(20),비고\n20240001,김민수,,\n20240002,이서연,,\n20240003,박지훈,,\n",
    );
    homework.set_decisions(
        "student,id,file,mark,comment\n김민수,,snake.py,,\n,20240002,,12.5,구술 시험\n박지훈,,20240003/b.py,,\n",
    );
    let marked = homework.mark();
    assert_eq!(marked.rows(), ["김민수 15", "이서연 12.5", "박지훈 8"]);
    assert_eq!(marked.gradebook[2], ["20240002", "이서연", "12.5", "구술 시험"]);
}

#[test]
fn a_students_comments_from_several_decisions_are_joined_without_duplicates() {
    let mut homework = Homework::of(&[("20240001.py", 100)])
        .with_roster("학번,이름,점수,비고\n20240001,김민수,,\n");
    homework.set_decisions("student,comment\n김민수,재제출 인정\n김민수,인정\n김민수,인정\n");
    assert_eq!(homework.mark().gradebook[1][3], "재제출 인정 인정");
}

#[test]
fn unedited_rows_of_review_csv_are_ignored() {
    let mut homework =
        Homework::of(&[("snake.py", 75)]).with_roster("학번,이름\n20240001,김민수\n");
    homework.set_decisions(
        "student,id,file,mark,comment,held,suggested,detail\n\
        김민수,20240001,,,,owner-unclear,75,text\n,,snake.py,,,no-owner,김민수 20240001,text\n",
    );
    assert_eq!(homework.mark().rows(), ["김민수 owner-unclear", "no-owner"]);
}

#[test]
fn an_invalid_decision_is_refused_with_its_line_number() {
    let mut homework = two_students("학번,이름,점수(20)\n20240001,김민수,\n20240002,김민수,\n");
    for (rows, complaint) in [
        (",20240009,,5", ":2: no student has the id `20240009`"),
        ("이서연,20240001,,5", ":2: the student with the id `20240001` is not named `이서연`"),
        ("김민수,,,5", ":2: `김민수` fits several students"),
        (",20240001,,75", ":2: the mark 75 is above the gradebook's maximum of 20"),
        (",20240001,,good", ":2: the mark `good` is neither"),
        (",20240001,gone.py,", ":2: the download has no `gone.py`"),
        (",,20240001.py,5", ":2: the row has a mark, a comment or `late`, but neither"),
        (",20240001,,5\n,20240001,,6", ":2 gives this student another mark"),
    ] {
        homework.set_decisions(&format!("student,id,file,mark\n{rows}\n"));
        let error = homework.error();
        assert!(error.contains(complaint), "{error}");
    }
}

#[test]
fn a_decision_for_one_of_two_students_with_the_same_name_survives_sorting() {
    for (header, first, second, id) in [
        ("이름,분반,점수", "김민준,1반,", "김민준,2반,", "#김민준-2반"),
        ("번호,이름,점수", "1,김민준,", "2,김민준,", "#김민준-2"),
        ("이름,점수,비고", "김민준,,컴공", "김민준,,전자 2학년", "#김민준-전자"),
    ] {
        let mut homework = Homework::of(&[("김민준_a.py", 75)]);
        homework.set_decisions(&format!("student,id,file\n김민준,{id},김민준_a.py\n"));
        homework.set_roster(format!("{header}\n{first}\n{second}\n"));
        assert_eq!(homework.mark().rows()[1], "김민준 75", "{header}");
        homework.set_roster(format!("{header}\n{second}\n{first}\n"));
        assert_eq!(homework.mark().rows()[0], "김민준 75", "{header}");
    }

    let mut homework =
        Homework::of(&[("김민준_a.py", 75)]).with_roster("이름\n강하늘\n김민준\n김민준\n");
    homework.set_decisions("student,id,file\n김민준,#김민준-2,김민준_a.py\n");
    assert_eq!(homework.mark().rows(), ["강하늘 0", "김민준 0", "김민준 75"]);
}

#[test]
fn a_typed_dash_holds_the_mark_unless_the_sheet_has_dashes_for_blanks() {
    let mut homework = two_students("학번,점수\n20240001,-\n20240002,\n");
    let marked = homework.mark();
    assert_eq!(marked.rows(), ["20240001 cell-in-use", "20240002 40"]);
    assert_eq!(marked.gradebook[1][1], "-");

    homework.set_roster("학번,점수\n20240001,-\n20240002,-\n");
    assert_eq!(homework.mark().rows(), ["20240001 100", "20240002 40"]);
}

#[test]
fn a_generated_comment_beside_a_manual_mark_is_removed_once_it_is_outdated() {
    let mut homework = two_students("학번,점수,비고\n20240001,,\n20240002,,\n");
    let first = homework.mark().gradebook_text();
    homework.set_roster(first.replace(",40,", ",85,"));
    assert_eq!(homework.mark().gradebook[2], ["20240002", "85", "[baem] wrong"]);
    homework.hand_in("20240002.py", &program(100, "repaired"));
    assert_eq!(homework.mark().gradebook[2], ["20240002", "85", ""]);
}

#[test]
fn without_a_record_a_student_without_work_still_has_the_verdict_missing() {
    let marked = two_students(
        "학번,점수,비고\n20240003,0,[baem] nothing was handed in\n20240001,,\n20240002,,\n",
    )
    .mark();
    assert_eq!(marked.grades[0].verdict, Verdict::Missing);
}

#[test]
fn a_decision_that_names_a_folder_or_file_excludes_the_students_other_programs() {
    let mut homework = Homework::of(&[
        ("20240001/v1/a.py", 40),
        ("20240001/v2/a.py", 100),
        ("20240001_old.py", 10),
        ("snake.py", 20),
    ])
    .with_roster("학번,이름\n20240001,Ann\n");
    for (files, expected) in [
        (&["20240001/v1"][..], "Ann 40"),
        (&["20240001", "20240001/v1"], "Ann 40"),
        (&["20240001_old.py"], "Ann 10"),
        // A hand-in that had no owner is only added to the student's work.
        (&["snake.py"], "Ann 100"),
    ] {
        let rows: Vec<String> = files.iter().map(|file| format!("Ann,{file}")).collect();
        homework.set_decisions(&format!("student,file\n{}\n", rows.join("\n")));
        assert_eq!(homework.mark().rows()[0], expected, "{files:?}");
    }
}

#[test]
fn giving_a_file_to_a_student_settles_only_the_holds_that_the_teacher_saw() {
    let list = "학번,이름\n20240001,Ann\n";
    let with_archive = Homework::of(&[("snake.py", 40)]).with_roster(list);
    with_archive.hand_in("20240001/final.7z", "bytes");
    let with_hard_coded_answers = Homework::new().with_roster(list);
    with_hard_coded_answers.hand_in("snake.py", &program(100, "hard-coded"));

    for (mut homework, hold, mark) in
        [(with_archive, "unread", 40), (with_hard_coded_answers, "fails-unseen", 100)]
    {
        for held in ["", "no-owner", "owner-unclear", "draft"] {
            homework.set_decisions(&format!("student,file,held\nAnn,snake.py,{held}\n"));
            assert_eq!(homework.mark().rows(), [format!("Ann {hold}")], "{held}");
        }
        homework.set_decisions(&format!(
            "student,file,held\nAnn,snake.py,no-owner\nAnn,snake.py,{hold}\n"
        ));
        assert_eq!(homework.mark().rows(), [format!("Ann {mark}")]);
    }
}

#[test]
fn a_workbook_with_several_sheets_of_decisions_is_refused() {
    let mut homework = two_students("학번\n20240001\n20240002\n");
    let sheet = |name, id: &str| {
        let rows = [["id", "mark"], [id, "5"]].map(|row| row.map(str::to_owned).to_vec());
        TestSheet::of_rows(name, &rows)
    };
    let bytes = workbook(&[sheet("A", "20240001"), sheet("B", "20240002")]);
    fs::write(homework.path("decisions.csv"), bytes).unwrap();
    assert!(homework.error().contains("several sheets have decisions"));
}

#[test]
fn accepting_a_held_program_does_not_hide_a_better_one_that_comes_later() {
    let mut homework =
        Homework::of(&[("20240001/a.py", 20)]).with_roster("학번,이름\n20240001,Ann\n");
    homework.hand_in("20240001/old.7z", "bytes");
    let accepted = "student,file,held\nAnn,20240001/a.py,unread\n";
    homework.set_decisions(accepted);
    assert_eq!(homework.mark().rows(), ["Ann 20"]);

    homework.hand_in("20240001/fixed.py", &program(100, "fixed"));
    assert_eq!(homework.mark().rows(), ["Ann owner-unclear"]);
    for (file, expected) in [("a.py", "Ann 20"), ("fixed.py", "Ann 100")] {
        homework.set_decisions(&format!("{accepted}Ann,20240001/{file},owner-unclear\n"));
        assert_eq!(homework.mark().rows(), [expected]);
    }
}

#[test]
fn a_sheet_that_served_another_homework_keeps_its_comments_and_its_lateness_is_not_trusted() {
    let mut homework = two_students("학번,hw1 (10),days late,비고\n20240001,,1,\n20240002,,,\n");
    homework.late_penalty = Some("20%");
    homework.grade_column = Some("hw1");
    let first = homework.mark();
    assert_eq!(first.rows(), ["20240001 8", "20240002 4"]);

    let mut rows = first.gradebook;
    for (row, cell) in rows.iter_mut().zip(["hw2 (10)", "", ""]) {
        row.insert(2, cell.to_owned());
    }
    homework.set_roster(csv_text(&rows));
    homework.grade_column = Some("hw2");
    homework.overwrites = true;
    let second = homework.mark();
    assert_eq!(second.rows(), ["20240001 late-unclear", "20240002 4"]);
    assert_eq!(second.gradebook[2][4], "[baem] hw1: wrong [baem] hw2: wrong");
}

#[test]
fn a_student_who_has_left_the_course_gets_no_zero() {
    for (title, cell, expected) in [
        ("학적상태", "휴학", "not-in-download"),
        ("수강상태", "수강 철회", "not-in-download"),
        ("Enrolment", "Withdrawn", "not-in-download"),
        ("학적상태", "재학", "0"),
    ] {
        let list = format!("학번,{title}\n20240003,{cell}\n20240001,\n20240002,\n");
        assert_eq!(two_students(&list).mark().rows()[0], format!("20240003 {expected}"), "{cell}");
    }
}
