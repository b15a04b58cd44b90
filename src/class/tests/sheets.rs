//! Tests of how the teacher's spreadsheet of students (the *sheet* or *roster*) is recognised, and
//! of when its contents cause a mark to be held.
//!
//! A mark is *held* when baem does not write it, but leaves it for the teacher to decide. In the
//! expected rows, a held mark appears as the code of the reason, such as `draft`. A *worksheet* is
//! the sheet that Moodle exports.

use super::*;

#[test]
fn a_worksheet_is_read_in_any_language() {
    let sheets = [
        "ID,Vollständiger Name,Status,Bewertung,Bestwertung,Zuletzt geändert (Abgabe)\n\
        Teilnehmer/in7,Ann One,Zur Bewertung abgegeben,,\"20,00\",\"Montag, 2. März 2026, 09:00\"\n\
        Teilnehmer/in8,Bob Two,Keine Abgabe,,\"20,00\",-\n",
        "식별자,이름,상태,성적,최대 성적,마지막 수정됨(제출)\n\
        참가자7,Ann One,채점을 위해 제출되었습니다. -  - ,,20.00,\"2026년 3월 2일, AM 9:00\"\n\
        참가자8,Bob Two,제출이 없습니다. -  - ,,20.00,-\n",
        "Tunniste,Koko nimi,Tila,Arvosana,Enimmäisarvosana,Muokattu (palautus),Muokattu (arvosana)\n\
        Osallistuja 7,Ann One,Palautettu -  - ,,\"20,00\",\"maanantai 2. maaliskuuta 2026, 09:00\",-\n\
        Osallistuja 8,Bob Two,Ei palautusta -  - ,,\"20,00\",-,-\n",
    ];
    for sheet in sheets {
        let mut homework =
            Homework::of(&[("Ann One_7_assignsubmission_file/a.py", 75)]).with_roster(sheet);
        let marked = homework.mark();
        assert_eq!(marked.rows(), ["Ann One 15", "Bob Two 0"], "{sheet}");
        assert_eq!(marked.gradebook[1][3], "15");
    }
}

#[test]
fn section_column_is_not_mistaken_for_moodle_ids() {
    for (list, expected) in [
        (
            "assignment,student_id,name,score,max_score\nps1,20240001,김뱀,,23.0\nps1,20240002,이뱀,,23.0\n",
            "ps1,20240001,김뱀,23,23.0",
        ),
        (
            "분반,학번,이름,점수,만점\n분반1,20240001,김뱀,,20\n분반1,20240002,이뱀,,20\n",
            "분반1,20240001,김뱀,20,20",
        ),
        (
            "반,학번,이름,학년\n컴공1,20240001,김뱀,2\n컴공2,20240002,이뱀,2\n",
            "컴공1,20240001,김뱀,2,100",
        ),
    ] {
        let marked = Homework::of(&[("20240001.py", 100)]).with_roster(list).mark();
        assert_eq!(marked.gradebook[1].join(","), expected);
    }
}

#[test]
fn drafts_and_submissions_missing_from_the_download_are_held() {
    let mut homework = Homework::of(&[
        ("Ann One_1_assignsubmission_file/a.py", 100),
        ("Bob Two_2_assignsubmission_file/a.py", 40),
    ])
    .with_roster(&worksheet(&[
        (1, "Ann One", SUBMITTED),
        (2, "Bob Two", "Draft (not submitted) -  - "),
        (3, "Cy Three", SUBMITTED),
        (4, "Di Four", "Reopened - 1 day late -  - "),
        (5, "Ed Five", "No submission - Assignment is overdue by: 1 day -  - "),
    ]));
    let marked = homework.mark();
    let expected = [
        "Ann One 20",
        "Bob Two draft",
        "Cy Three not-in-download",
        "Di Four not-in-download",
        "Ed Five 0",
    ];
    assert_eq!(marked.rows(), expected);
    let cells: Vec<&str> = marked.gradebook[1..].iter().map(|row| row[3].as_str()).collect();
    assert_eq!(cells, ["20", "", "", "", "0"]);
}

#[test]
fn an_unknown_maximum_holds_the_marks_until_the_out_of_flag_gives_it() {
    for sheet in [
        "Student,ID,Section,Snake (7)\nPoints Possible,,,\n\"One, Ann\",31,A,\n",
        "name,score (20),max\n\"One, Ann\",,10\n",
    ] {
        let mut homework = Homework::of(&[("oneann_31_900_a.py", 40)]).with_roster(sheet);
        assert_eq!(homework.mark().rows(), ["One, Ann unknown-maximum"], "{sheet}");
        homework.out_of = Some("10".parse().unwrap());
        assert_eq!(homework.mark().rows(), ["One, Ann 4"], "{sheet}");
    }
}

#[test]
fn the_out_of_flag_is_refused_if_the_sheet_states_another_maximum() {
    let mut homework = Homework::of(&[("Ann.py", 40)]).with_roster("name,score (20)\nAnn,\n");
    homework.out_of = Some("10".parse().unwrap());
    assert!(homework.error().ends_with(":1: the sheet's maximum is 20, but `--out-of` says 10"));
}

#[test]
fn a_worksheets_id_number_is_the_students_number() {
    let mut homework = Homework::of(&[("Ann One_7_assignsubmission_file/a.py", 100)]).with_roster(
        "Identifier,Full name,ID number,Status,Grade,Maximum grade\n\
        Participant 7,Ann One,00000512,Submitted for grading,,20\n",
    );
    let marked = homework.mark();
    assert_eq!(marked.class.students[0].number, "00000512");
    assert_eq!(marked.gradebook[1][2], "00000512");
}

#[test]
fn a_deadline_extension_and_a_locked_grade_are_recognised_in_french() {
    let date = "\"lundi 2 mars 2026, 09:00\"";
    let mut homework = Homework::of(&[
        ("Ann One_1_assignsubmission_file/a.py", 100),
        ("Bob Two_2_assignsubmission_file/a.py", 100),
    ])
    .with_roster(&format!(
        "Identifiant,Nom,Statut,Note,Note maximale,Modifiable,Modifié (remise),Modifié (note)\n\
        Participant 1,Ann One,Remis -  - ,,20,Oui,{date},-\n\
        Participant 2,Bob Two,Remis -  - ,,20,Non,{date},-\n\
        Participant 3,Cy Three,Rien - Prolongation jusqu’au 9 mars 2026,,20,Oui,-,-\n\
        Participant 4,Di Four,Rien - En retard de 2 jours,,20,Oui,-,-\n"
    ));
    let expected = ["Ann One 20", "Bob Two locked", "Cy Three not-in-download", "Di Four 0"];
    assert_eq!(homework.mark().rows(), expected);
}

#[test]
fn blackboard_statuses_are_not_read_as_marks() {
    let mut homework = Homework::of(&[
        ("HW_ann_attempt_2026-03-02-10-00-00_a.py", 100),
        ("HW_bob_attempt_2026-03-02-10-00-00_a.py", 100),
    ])
    .with_roster(
        "Username,HW [Total Pts: 20 Score] |47\nann,Needs Grading\nbob,Needs Grading(10.00)\ncyd,In Progress\n",
    );
    assert_eq!(homework.mark().rows(), ["ann 20", "bob draft", "cyd not-in-download"]);
}

#[test]
fn a_teachers_note_holds_a_zero_and_an_empty_homework_column_needs_confirming() {
    // The columns are "score (20 points)" and "memo". Bob's memo says "submitted by e-mail".
    let list = "name,점수 (20점),메모\nAnn,,\nBob,,이메일로 제출함\nCyd,15,\n";
    let mut homework = Homework::of(&[("Ann.py", 40)]).with_roster(list);
    assert_eq!(homework.mark().rows(), ["Ann 8", "Bob not-in-download", "Cyd 15"]);

    homework.set_roster(list.replace("점수", "Snake"));
    assert!(homework.error().contains("`Snake (20점)` may be for this homework or for another"));

    homework.set_roster("name,과제2 (20점)\nAnn,17\n");
    homework.out_of = Some(Points::HUNDRED);
    assert_eq!(homework.mark().gradebook[1], ["Ann", "17", "40"]);
}

#[test]
fn the_maximum_does_not_default_to_100_if_the_sheet_suggests_another() {
    // In Korean, `20점` is "20 points", `만점` is "maximum" and `점수` is "score".
    let mark_on = |list| Homework::of(&[("Ann.py", 40)]).with_roster(list).mark().rows().concat();
    for list in [
        "name,실습 (20점)\nAnn,\n",
        "name,Lab 3 [out of 20],score\nAnn,,\n",
        "name,실습\n만점,20\nAnn,\n",
        "name,점수\n,(20)\nAnn,\n",
        "과제 3 (20점)\nname,점수\nAnn,\n",
        "no,name,점수\n1,Ann,\n※ 20점 만점,,\n",
    ] {
        assert_eq!(mark_on(list), "Ann unknown-maximum", "{list}");
    }
    for list in [
        "name,중간 (30점),점수\nAnn,25,\n",
        "자료구조(2) 3학점\nname,학년\nAnn,2\n",
        "name,중간 (100)\nAnn,90\n",
    ] {
        assert_eq!(mark_on(list), "Ann 40", "{list}");
    }
}

#[test]
fn a_maximum_that_may_belong_to_another_column_does_not_scale_the_marks() {
    // In Korean, `중간고사` is "midterm", `과제` is "homework" and `30점 만점` is "out of 30".
    for (list, expected) in [
        (",중간고사 30점 만점,\nname,중간고사,점수\nAnn,25,\n", "unknown-maximum"),
        (",30점 만점,\nname,중간고사,점수\nAnn,25,\n", "unknown-maximum"),
        ("중간고사 30점 만점\nname,점수\nAnn,\n", "unknown-maximum"),
        ("Quiz max,30\nname,score\nAnn,\n", "unknown-maximum"),
        ("name,중간고사,만점,점수\nAnn,25,30,\n", "unknown-maximum"),
        ("Spring term out of 30\nname,score (20)\nAnn,\n", "unknown-maximum"),
        (",30점 만점,20점 만점\nname,중간고사,점수\nAnn,25,\n", "8"),
        (",30점 만점,\nname,중간고사,점수 (20)\nAnn,25,\n", "8"),
        ("과제 3 (20점 만점)\n분반,name,점수\n1,Ann,\n", "8"),
    ] {
        let rows = Homework::of(&[("Ann.py", 40)]).with_roster(list).mark().rows();
        assert_eq!(rows, [format!("Ann {expected}")], "{list}");
    }
}

#[test]
fn a_title_that_may_end_in_a_date_does_not_scale_the_marks() {
    for (title, expected) in [("HW 3/15", "Ann unknown-maximum"), ("HW 3/50", "Ann 20")] {
        let mut homework =
            Homework::of(&[("Ann.py", 40)]).with_roster(&format!("name,{title}\nAnn,\n"));
        homework.grade_column = Some(title);
        assert_eq!(homework.mark().rows(), [expected]);
    }
}

#[test]
fn a_footer_with_the_highest_mark_does_not_scale_the_marks() {
    let list = "id,name,score\n20240001,Ann,\n20240002,Bob,60\n,Average,60\n,Maximum,60\n";
    let rows = Homework::of(&[("Ann.py", 100)]).with_roster(list).mark().rows();
    assert_eq!(rows[0], "Ann unknown-maximum");
}

#[test]
fn a_list_in_two_blocks_side_by_side_is_refused() {
    let mut homework = Homework::of(&[("20240004.py", 100)])
        .with_roster("학번,이름,학번,이름\n20240002,이서연,20240004,최유진\n");
    assert!(homework.error().contains(":2: the row has two different values under `이름`"));
    homework.set_roster("학번,이름,학번\n20240004,최유진,20240004\n");
    assert_eq!(homework.mark().rows(), ["최유진 100"]);
}

#[test]
fn a_german_list_gives_its_maximum_and_whole_names() {
    let mut homework = Homework::of(&[("Lea Koch.py", 40), ("Lisa Weber.py", 100)])
        .with_roster("Name;Vorname;Punkte;Max. Punkte\nKoch;Lea;;20\nWeber;Anna;;20\n");
    assert_eq!(homework.mark().rows()[..2], ["Koch Lea 8", "Weber Anna owner-unclear"]);
}

#[test]
fn a_date_of_submission_on_a_plain_list_holds_a_zero() {
    let mut homework = Homework::of(&[("Ann.py", 40)])
        .with_roster("name,제출일시\nAnn,2026-03-01\nBob,2026-03-02 11:00\nCyd,미제출\n");
    assert_eq!(homework.mark().rows(), ["Ann 40", "Bob not-in-download", "Cyd 0"]);
}

#[test]
fn a_typed_status_or_a_second_column_of_comments_holds_a_zero() {
    let mut homework = Homework::of(&[("Ann.py", 40)]).with_roster(
        "name,status,feedback,비고\nAnn,O,,\nBob,sent by mail,,\nCyd,,,was ill\nDan,X,,\n",
    );
    let expected = ["Ann 40", "Bob not-in-download", "Cyd not-in-download", "Dan 0"];
    assert_eq!(homework.mark().rows(), expected);
}

#[test]
fn the_sheet_holds_a_mark_that_its_other_cells_make_doubtful() {
    for (list, expected) in [
        ("id,section\n20240001,A\n20240002,B\n20240003,B\n", ["100", "not-in-download"]),
        ("id,section\n20240001,A\n20240002,A\n20240003,B\n", ["100", "0"]),
        ("id,name\n20240001,Ann\n,Top quartile\n20240003,Cy\n", ["100", "not-in-download"]),
        ("id,notes\n20240001,표절 0점 처리\n20240002,\n", ["remark", "0"]),
        ("id,notes\n20240001,점수 보류\n20240002,\n", ["remark", "0"]),
        ("id,notes\n20240001,no report: -10 points\n20240002,\n", ["remark", "0"]),
        ("id,notes\n20240001,퀴즈 10점\n20240002,\n", ["100", "0"]),
        ("id,hw1,score\n20240001,9,\n20240002,7,\n", ["unknown-maximum"; 2]),
        ("id,hw1,score\n20240001,90,\n20240002,7,\n", ["100", "0"]),
    ] {
        let rows = Homework::of(&[("20240001.py", 100)]).with_roster(list).mark().rows();
        let marks = Vec::from_iter(rows.iter().flat_map(|row| row.rsplit(' ').next()));
        assert_eq!(marks[..2], expected, "{list}");
    }
}
