//! Tests of rosters that are Excel workbooks: how they are read, and what the copy with the marks
//! contains. The *roster* is the teacher's spreadsheet of students.
//!
//! In the text of a `TestSheet`, `|` separates cells, and `=5+2→7` is a formula whose stored result
//! is 7. In the Korean titles, `점수` is "score", `20점` is "20 points" and `만점` is "maximum".

use super::*;
use crate::files::sheet::read_sheets;
use crate::files::workbook::tests::{TestSheet, workbook};

const LIST: &str = "name|score (20)\nAnn\nBob";

fn homework_with(sheets: &[TestSheet]) -> Homework {
    let homework = Homework::of(&[("Ann.py", 100), ("Bob.py", 40)]);
    homework.set_roster(workbook(sheets));
    homework
}

/// Marks the class, and returns the rows of each sheet of the filled workbook.
fn filled_sheets(homework: &mut Homework) -> Vec<String> {
    let path = homework.path("copy.xlsx");
    fs::write(&path, homework.mark().workbook_bytes()).unwrap();
    let sheets = read_sheets(&path).unwrap().into_iter().map(|sheet| {
        let rows: Vec<String> = sheet.rows.iter().map(|row| row.cells.join("|")).collect();
        rows.join("\n")
    });
    sheets.collect()
}

#[test]
fn a_hidden_sheet_is_skipped_and_several_visible_sheets_need_the_sheet_flag() {
    let filled = "name|score (20)\nAnn|20\nBob|8";
    let mut homework =
        homework_with(&[TestSheet::new("old", LIST).hidden(), TestSheet::new("new", LIST)]);
    assert_eq!(filled_sheets(&mut homework), [LIST, filled]);

    let mut homework = homework_with(&[TestSheet::new("1반", LIST), TestSheet::new("2반", LIST)]);
    assert!(
        homework.error().ends_with("the sheets `1반`, `2반`; name the one to fill with `--sheet`")
    );
    homework.sheet = Some("1반");
    assert_eq!(filled_sheets(&mut homework), [filled, LIST]);
    homework.sheet = Some("3반");
    assert!(homework.error().ends_with("has no sheet named `3반`; there are `1반`, `2반`"));
    homework.set_roster("name\nAnn\n");
    assert!(homework.error().contains("is a CSV file, which has no sheets"));
}

#[test]
fn a_mark_typed_as_a_formula_keeps_its_result_when_the_column_ends_in_an_average() {
    let list = "name|score\nAnn\nBob|=90*0.8→72\nAverage|=AVERAGE(B2:B3)→72";
    let sheets = filled_sheets(&mut homework_with(&[TestSheet::new("S", list)]));
    assert_eq!(sheets[0].trim_end_matches('|'), "name|score\nAnn|100\nBob|72\nAverage");
}

#[test]
fn a_hidden_column_of_late_work_is_not_charged() {
    let sheet = TestSheet::new("S", "name|score|late|days late\nAnn||3\nBob|||1")
        .edited("<sheetData>", "<cols><col min='3' max='3' hidden='1'/></cols><sheetData>");
    let mut homework = homework_with(&[sheet]);
    homework.late_penalty = Some("50%");
    assert_eq!(homework.mark().rows(), ["Ann 100", "Bob 20"]);
}

#[test]
fn a_name_from_a_formula_needs_its_stored_result() {
    let list = |name: &str| TestSheet::new("S", &format!("name|score (20)\nAnn\n{name}"));
    let error = homework_with(&[list("=names")]).error();
    assert!(error.contains(":3: the file has no result for the formula in A3"), "{error}");
    assert_eq!(
        filled_sheets(&mut homework_with(&[list("=names→Bob")])),
        ["name|score (20)\nAnn|20\nBob|8"]
    );
}

#[test]
fn a_formula_or_a_merged_cell_is_never_overwritten() {
    let list = "name|score (20)\nAnn|=IF(C2,1,\"\")→\nBob|=5+2→7\nCyd\nDan\nEve";
    let mut homework = homework_with(&[TestSheet::new("S", list).merging(&["B4:B5"])]);
    let expected = ["Ann cell-in-use", "Bob 7", "Cyd cell-in-use", "Dan cell-in-use", "Eve 0"];
    assert_eq!(homework.mark().rows(), expected);

    homework.set_decisions("student,mark\nAnn,20\n");
    let warnings = homework.mark().workbook.warnings;
    assert!(error_text(&warnings[0]).contains("the cell B2 has a formula or is merged"));
    assert!(filled_sheets(&mut homework)[0].contains("\nAnn\n"));
}

#[test]
fn marks_are_not_written_into_a_column_of_totals_or_a_hidden_column() {
    let list = TestSheet::new("S", "name|grade|mark|점수(20)\nAnn|=D2*5→0\nBob|=D3*5→0")
        .edited("<sheetData>", "<cols><col min='3' max='3' hidden='1'/></cols><sheetData>");
    assert_eq!(
        filled_sheets(&mut homework_with(&[list])),
        ["name|grade|mark|점수(20)\nAnn|||20\nBob|||8"]
    );
}

#[test]
fn a_student_in_a_hidden_row_gets_a_mark_only_if_they_submitted_work() {
    let list = TestSheet::new("S", &format!("{LIST}\nCyd"))
        .edited("<row r=\"3\"", "<row hidden='1' r=\"3\"")
        .edited("<row r=\"4\"", "<row hidden='1' r=\"4\"");
    assert_eq!(homework_with(&[list]).mark().rows(), ["Ann 20", "Bob 8", "Cyd not-in-download"]);
}

#[test]
fn the_maximum_is_read_from_a_header_of_two_rows() {
    let list = TestSheet::new("S", "name|중간|점수|비고\n|(30점)|(20점)\nAnn|25\nBob|9")
        .merging(&["A1:A2", "D1:D2"]);
    let expected = "name|중간|점수|비고\n|(30점)|(20점)\nAnn|25|20\nBob|9|8|[baem] wrong";
    assert_eq!(filled_sheets(&mut homework_with(&[list])), [expected]);
}

#[test]
fn a_new_column_is_added_after_all_formulas_and_other_sheets_are_searched_for_a_maximum() {
    let list = || TestSheet::new("S", "name\nAnn|=1+1\nBob");
    assert_eq!(filled_sheets(&mut homework_with(&[list()])), ["name||score\nAnn||100\nBob||40"]);

    let mut homework = homework_with(&[TestSheet::new("안내", "과제 3은 20점 만점입니다"), list()]);
    assert_eq!(homework.mark().rows(), ["Ann unknown-maximum", "Bob unknown-maximum"]);
}

#[test]
fn a_formula_without_a_result_that_was_typed_into_the_gradebook_is_refused() {
    let read = |list| homework_with(&[TestSheet::new("S", list)]).read().unwrap().roster.unwrap();
    let plain = read(LIST);
    let edited = read("name|score (20)\nAnn|=6+2\nBob|8");
    let error = edited.refuse_uncomputed_marks_missing_from(&plain).unwrap_err();
    assert!(error_text(&error).contains("no result for the formula in B2"));
    assert!(edited.refuse_uncomputed_marks_missing_from(&edited).is_ok());
}

#[test]
fn a_note_on_a_cell_and_a_struck_name_hold_the_mark() {
    // Ann's two late days have the note "ill, excused", and Cy's name is struck through.
    let mut homework = Homework::of(&[("Ann.py", 100), ("Bob.py", 100)]);
    homework.set_roster(include_bytes!("../../../tests/fixtures/annotated.xlsx"));
    homework.late_penalty = Some("10%/day");
    let expected = ["Ann late-unclear", "Bob 90", "Cy not-in-download", "Di 0"];
    assert_eq!(homework.mark().rows(), expected);
}

#[test]
fn a_hidden_late_column_is_not_charged_even_if_it_names_the_homework() {
    let sheet = TestSheet::new("S", "name|hw2 (20)|hw2 late\nAnn||2\nBob")
        .edited("<sheetData>", "<cols><col min='3' max='3' hidden='1'/></cols><sheetData>");
    let mut homework = homework_with(&[sheet]);
    homework.grade_column = Some("hw2");
    homework.late_penalty = Some("20%");
    assert!(homework.error().contains("nothing here tells whose work was late"));
}
