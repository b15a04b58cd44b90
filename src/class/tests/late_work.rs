//! Tests of late penalties: who was late, by how much, and when the mark is held.
//!
//! A mark is *held* when baem does not write it, but leaves it for the teacher to decide. If the
//! reason is lateness, the expected value is the code `late-unclear`. The *roster*, or *sheet*, is
//! the teacher's spreadsheet of students.

use super::*;

const CANVAS: &str =
    "Student,ID,Section,Snake (7)\nPoints Possible,,,20\n\"One, Ann\",31,A,\n\"Two, Bob\",32,A,\n";

/// Returns the first student's mark under a penalty of 20%, and under a penalty of 20% per day.
fn marks_of_first_student(homework: &mut Homework) -> [String; 2] {
    ["20%", "20%/day"].map(|penalty| {
        homework.late_penalty = Some(penalty);
        let row = homework.mark().rows().remove(0);
        row.rsplit(' ').next().unwrap().to_owned()
    })
}

#[test]
fn moodles_status_gives_the_days_in_each_known_language() {
    for (late, expected) in [
        ("Graded", ["20", "20"]),
        ("Extension granted until: 9 March 2026", ["20", "20"]),
        ("1 sec late", ["16", "16"]),
        ("23 hours 59 mins late", ["16", "16"]),
        ("1 day 1 hour late", ["16", "12"]),
        ("2 일 3 시간 늦음", ["16", "8"]),
        ("23 hours 늦음", ["16", "16"]),
        ("1 Tag 2 Stunden später", ["16", "12"]),
        ("2 days 3 hours early", ["late-unclear", "late-unclear"]),
        ("1 day late", ["16", "late-unclear"]),
        ("5 days late", ["16", "0"]),
        ("2 päivää 3 tuntia myöhässä", ["late-unclear", "late-unclear"]),
    ] {
        let status = format!("Submitted for grading - {late} -  - ");
        let mut homework = Homework::of(&[("Ann One_1_assignsubmission_file/a.py", 100)])
            .with_roster(&worksheet(&[(1, "Ann One", &status)]));
        assert_eq!(marks_of_first_student(&mut homework), expected, "{late}");
    }
}

#[test]
fn late_days_are_read_from_a_column_that_the_teacher_added() {
    for (title, cell, expected) in [
        ("late", "", ["20", "20"]),
        ("late", "0", ["20", "20"]),
        ("late", "excused", ["20", "20"]),
        ("Days late", "2", ["16", "12"]),
        // In Korean, `지각` is "late", `여부` is "yes or no", `시간` is "hours" and `3월 5일` is a
        // date.
        ("지각", "1.5", ["16", "12"]),
        ("지각", "25시간", ["16", "12"]),
        ("지각", "O", ["16", "late-unclear"]),
        ("지각 여부", "1", ["16", "late-unclear"]),
        ("지각 여부", "X", ["20", "20"]),
        ("late", "x", ["late-unclear", "late-unclear"]),
        ("지각", "3월 5일", ["late-unclear", "late-unclear"]),
        ("제출 상태", "2일 지각", ["16", "12"]),
        ("late", "Late (1 day 3 hours)", ["16", "12"]),
        // `지각아님` is "not late".
        ("지각", "지각아님", ["20", "20"]),
    ] {
        let list = format!("name,score (20),{title}\nAnn,,{cell}\n");
        let mut homework = Homework::of(&[("Ann.py", 100)]).with_roster(&list);
        assert_eq!(marks_of_first_student(&mut homework), expected, "{list}");
    }
}

#[test]
fn a_daily_penalty_on_late_canvas_work_needs_the_days_from_the_teacher() {
    let mut homework =
        Homework::of(&[("oneann_LATE_31_900_a.py", 75), ("twobob_LATE_32_901_a.py", 0)])
            .with_roster(CANVAS);
    assert_eq!(marks_of_first_student(&mut homework), ["12", "late-unclear"]);
    assert_eq!(homework.mark().rows()[1], "Two, Bob 0");

    for (decision, expected) in [
        (",excused", ["15", "15"]),
        (",0", ["15", "15"]),
        (",3", ["12", "6"]),
        (",yes", ["12", "late-unclear"]),
        ("14,3", ["14", "14"]),
    ] {
        homework.set_decisions(&format!("id,mark,late\n31,{decision}\n"));
        assert_eq!(marks_of_first_student(&mut homework), expected, "{decision}");
    }
    homework.set_decisions("id,late\n31,soon\n");
    assert!(homework.error().contains(":2: `soon` is no value for `late`"));
}

#[test]
fn work_in_a_late_folder_is_penalised_but_held_if_there_is_also_work_on_time() {
    let mut homework = Homework::of(&[("지각/20240001.py", 100), ("20240002.py", 100)])
        .with_roster("학번,이름\n20240001,Ann\n20240002,Bob\n");
    assert_eq!(marks_of_first_student(&mut homework), ["80", "late-unclear"]);
    assert_eq!(homework.mark().rows()[1], "Bob 100");

    homework.hand_in("20240001.py", &program(95, "on time"));
    assert_eq!(marks_of_first_student(&mut homework), ["late-unclear"; 2]);
}

#[test]
fn the_mark_is_held_if_the_sheet_leaves_the_lateness_in_doubt() {
    let late = "Submitted for grading - 2 hours late";
    let from_moodle = "Ann One_1_assignsubmission_file/a.py";
    for (file, status, comment) in [
        (from_moodle, "No submission - Assignment is overdue by: 1 day", ""),
        ("Ann One.py", SUBMITTED, ""),
        (from_moodle, late, "Was ill."),
        (from_moodle, SUBMITTED, "Came late by mail."),
    ] {
        let sheet = worksheet(&[(1, "Ann One", status), (2, "Bob Two", SUBMITTED)]);
        let mut homework =
            Homework::of(&[(file, 100), ("Bob Two_2_assignsubmission_file/a.py", 100)])
                .with_roster(&sheet.replacen(",-,\n", &format!(",-,{comment}\n"), 1));
        assert_eq!(homework.mark().rows()[0], "Ann One 20");
        assert_eq!(marks_of_first_student(&mut homework), ["late-unclear"; 2], "{file} {status}");
    }
}

#[test]
fn a_penalty_is_refused_if_nothing_records_lateness() {
    for list in ["name\nAnn\nBob\n", "name,지각,결석\nAnn,2,0\nBob,0,1\n"] {
        let mut homework = Homework::of(&[("Ann.py", 100), ("Bob.py", 100)]).with_roster(list);
        homework.late_penalty = Some("20%/day");
        assert!(homework.error().contains("nothing here tells whose work was late"), "{list}");
        homework.set_decisions("student,late\nBob,2\n");
        assert_eq!(homework.mark().rows(), ["Ann 100", "Bob 60"]);
    }
}

#[test]
fn a_penalty_is_not_deducted_again_on_a_rerun_or_from_the_teachers_mark() {
    let mut homework = Homework::of(&[("Ann.py", 75), ("Bob.py", 75)])
        .with_roster("name,score (7),late\nAnn,,1\nBob,6,1\n");
    homework.late_penalty = Some("12.5%");
    for _ in 0..2 {
        let marked = homework.mark();
        assert_eq!(marked.rows(), ["Ann 4.59", "Bob 6"]);
        let deduction = marked.grades[0].late_penalty.unwrap();
        assert_eq!(
            [deduction.earned, deduction.points].map(|points| points.to_string()),
            ["5.25", "0.66"]
        );
        homework.set_roster(marked.gradebook_text());
    }
}

#[test]
fn a_penalty_needs_a_percent_sign_and_a_known_period() {
    for text in ["20", "0.2", "120%", "-5%", "20%/week", "%", "20%%"] {
        assert!(text.parse::<LatePenalty>().is_err(), "{text}");
    }
    assert_eq!("7.5 % / Day".parse::<LatePenalty>().unwrap().to_string(), "7.5%/day");
}

#[test]
fn a_lateness_cell_with_unrecognised_text_holds_the_mark() {
    // In Korean, `연장` is "extension", `늦지 않았음` is "was not late" and `병결` is "off sick".
    for (title, cell) in [
        ("late", "2 days (excused)"),
        ("late", "2 days early"),
        ("late", "-2 days"),
        ("late", "yes?"),
        ("late", "46086"),
        ("지각", "2일 연장"),
        ("지각", "늦지 않았음"),
        ("지각", "지각(병결)"),
        ("status,late", "지각아님,"),
        ("status,late", "늦지 않았음,"),
    ] {
        let list = format!("name,score (20),{title}\nAnn,,{cell}\n");
        let mut homework = Homework::of(&[("Ann.py", 100)]).with_roster(&list);
        assert_eq!(marks_of_first_student(&mut homework), ["late-unclear"; 2], "{list}");
    }
}

#[test]
fn all_columns_that_can_affect_lateness_are_combined() {
    for (titles, cells, expected) in [
        ("late,hw2,late", "2,9,", ["late-unclear"; 2]),
        ("late,hw2,late", ",9,2", ["late-unclear"; 2]),
        ("지각 일수,지각 여부", "2,O", ["16", "12"]),
        ("지각 일수,지각 여부", ",O", ["16", "late-unclear"]),
        ("결석일수,지각일수", "1,2", ["late-unclear"; 2]),
        ("결석 횟수,지각", "1,2", ["late-unclear"; 2]),
        ("attendance,late", "9,2", ["late-unclear"; 2]),
        ("status,late", "extension granted,2", ["late-unclear"; 2]),
        ("memo,comment,late", "transfer,came late by mail,", ["late-unclear"; 2]),
    ] {
        let list = format!("name,score (20),{titles}\nAnn,,{cells}\n");
        let mut homework = Homework::of(&[("Ann.py", 100)]).with_roster(&list);
        assert_eq!(marks_of_first_student(&mut homework), expected, "{list}");
    }
}

#[test]
fn a_word_for_late_holds_the_mark_in_a_folders_name_but_not_in_the_students_name() {
    let mut homework = Homework::of(&[("김지연.py", 100)]).with_roster("name,late\n김지연,\n");
    assert_eq!(marks_of_first_student(&mut homework), ["100"; 2]);

    let mut homework = Homework::of(&[("came late/HW_ann_attempt_2026-03-02-10-00-00_a.py", 100)])
        .with_roster("login,late\nann,\n");
    assert_eq!(marks_of_first_student(&mut homework), ["late-unclear"; 2]);
}

#[test]
fn a_name_that_says_the_deadline_had_passed_holds_the_mark() {
    // The Korean phrases mean "over the time limit", "submitted after the deadline" and "after the
    // deadline".
    for path in [
        "20240001_기한초과.py",
        "20240001_마감후제출.py",
        "20240001 (overdue).py",
        "기한 후 제출/20240001_김민수.py",
    ] {
        let mut homework = Homework::of(&[(path, 100), ("20240002.py", 100)])
            .with_roster("학번,이름,days late\n20240001,김민수,\n20240002,이서연,\n");
        assert_eq!(marks_of_first_student(&mut homework), ["late-unclear"; 2], "{path}");
    }
}

#[test]
fn a_late_column_counts_only_for_its_own_homework() {
    for (titles, cells, expected) in [
        ("hw1,hw2,late", "90,,2", ["80", "60"]),
        ("hw1,late,hw2", "90,2,", ["late-unclear", "late-unclear"]),
        ("hw1,hw1 late,hw2,hw2 late", "90,2,,1", ["80", "80"]),
        ("hw1,late,hw2,late (hw2)", "90,2,,", ["100", "100"]),
        ("hw2,late,date submitted", ",,5 March (2 days late)", ["late-unclear", "late-unclear"]),
        ("hw2,hw2 late penalty", ",2", ["late-unclear", "late-unclear"]),
        ("hw2,hw2 지각", ",X", ["100", "100"]),
        ("hw2,late,notes", ",,sent 5 March (due 3 March)", ["late-unclear", "late-unclear"]),
    ] {
        let mut homework = Homework::of(&[("20240001.py", 100)])
            .with_roster(&format!("id,{titles}\n20240001,{cells}\n"));
        homework.grade_column = Some("hw2");
        homework.out_of = Some(Points::HUNDRED);
        assert_eq!(marks_of_first_student(&mut homework), expected, "{titles}");
    }
}
