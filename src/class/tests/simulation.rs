//! Marking many randomly generated classes whose correct marks are known.
//!
//! Every mark must be correct or *held*, that is, left for the teacher to decide. A *trouble* is
//! something that goes wrong with a student's submission, such as a mistyped id. An *ordinary*
//! class has few troubles, and at most `MAX_HELD_PERCENT` percent of the marks in ordinary classes
//! may be held. An *untidy* class has many troubles.

use std::collections::BTreeMap;
use std::ops::Range;

use rayon::prelude::*;

use super::invented::{InventedClass, InventedStudent, Trouble};
use super::{Marked, csv_text, error_text};
use crate::class::identify::counts;
use crate::subtask::Points;

/// How many students in 1000 have a trouble.
const ORDINARY_TROUBLES_IN_1000: u64 = 10;
const UNTIDY_TROUBLES_IN_1000: u64 = 300;
/// The highest acceptable percentage of held marks in ordinary classes.
const MAX_HELD_PERCENT: usize = 3;

#[test]
fn in_200_classes_every_mark_is_correct_or_held() {
    simulate(0..100);
}

#[test]
#[ignore = "takes a minute; `.ci/run` runs it"]
fn in_2000_more_classes_every_mark_is_correct_or_held() {
    simulate(100..1100);
}

/// Marks an ordinary and an untidy class for each seed.
fn simulate(seeds: Range<u64>) {
    let ordinary = tally(seeds.clone(), ORDINARY_TROUBLES_IN_1000);
    let untidy = tally(seeds, UNTIDY_TROUBLES_IN_1000);
    println!("ordinary: {ordinary:?}\nuntidy: {untidy:?}");
    assert!(
        ordinary.held.values().sum::<usize>() * 100 <= ordinary.students * MAX_HELD_PERCENT,
        "{ordinary:?}"
    );
}

#[derive(Debug, Default)]
struct Tally {
    students: usize,
    /// How many marks are held for each reason.
    held: BTreeMap<&'static str, usize>,
}

fn tally(seeds: Range<u64>, troubles_in_1000: u64) -> Tally {
    let classes: Vec<_> =
        seeds.into_par_iter().map(|seed| mark_twice(seed, troubles_in_1000)).collect();
    let holds = classes.concat();
    Tally { students: holds.len(), held: counts(holds.into_iter().flatten()) }
}

/// Marks a class, and then acts as the teacher by deciding the correct value for each held mark.
/// Marks the class again, with the first run's output (the gradebook) as the list of students (the
/// roster). Every cell must then be correct.
///
/// Returns, for each student, the code of the reason why the first run held the mark, if it did.
fn mark_twice(seed: u64, troubles_in_1000: u64) -> Vec<Option<&'static str>> {
    let mut class = InventedClass::new(seed, troubles_in_1000);
    let context = format!("seed {seed}, {troubles_in_1000} troubles in 1000, {:?}", class.source);

    let first = class.homework.try_to_mark();
    let first = first.unwrap_or_else(|error| panic!("{context}: {}", error_text(&error)));
    let held = check_marks(&class, &first, &context);
    check_copies(&class, &first, &context);
    let mut decisions = vec![["student", "id", "mark", "late"].map(str::to_owned).to_vec()];
    for &row in &held {
        let student = &first.class.students[row];
        let truth = &class.students[row];
        // If only the lateness is in doubt, the teacher gives the days and leaves the mark to baem.
        let [mark, late] = match first.grades[row].mark.holds() {
            [hold] if hold.code() == "late-unclear" => {
                [String::new(), truth.days_late().to_string()]
            }
            _ => [class.correct_mark(truth), String::new()],
        };
        decisions.push(vec![student.name.clone(), student.id.clone(), mark, late]);
    }

    class.homework.set_decisions(&csv_text(&decisions));
    if class.has_workbook {
        class.homework.set_roster(first.workbook_bytes());
    } else {
        class.homework.set_roster(first.gradebook_text());
    }
    let second = class.homework.mark();
    check_roster_has_first_marks(&first, &second, &context);
    assert_eq!(check_marks(&class, &second, &context), [0; 0], "{context}");
    let grades = &first.grades[..class.students.len()];
    grades.iter().map(|grade| grade.mark.holds().first().map(|hold| hold.code())).collect()
}

/// Checks that the file which the first run wrote, and which the second run read as its roster, has
/// the marks of the first run.
fn check_roster_has_first_marks(first: &Marked, second: &Marked, context: &str) {
    let roster = second.class.roster.as_ref().unwrap();
    for (row, student) in roster.students.iter().enumerate() {
        let written = &first.gradebook[student.position][roster.grade_column];
        assert_eq!(roster.cell(row, roster.grade_column), written, "{context}");
    }
}

/// Checks that only real copies are reported. Also checks that a pair of copies is reported
/// whenever both students have no trouble and a score above 0.
fn check_copies(class: &InventedClass, marked: &Marked, context: &str) {
    let includes_classmates_program =
        |student: &InventedStudent| student.trouble == Some(Trouble::CarriesClassmatesWork);
    // If a student also submits a classmate's worse program, baem assumes that program to be a
    // starter file from the teacher, and does not report copies of it.
    let may_miss_copies = class.students.iter().any(includes_classmates_program);
    let is_marked_on_own_program = |row: usize| {
        let grade = &marked.grades[row];
        // Require a score above 0, since otherwise the graded program may be an old attempt or the
        // starter file.
        class.students[row].trouble.is_none() && grade.score > Some(Points::ZERO)
    };

    let copies = marked.copies();
    for (row, student) in class.students.iter().enumerate() {
        for (other_row, other) in class.students.iter().enumerate() {
            let is_reported = copies[row].contains(&other_row);
            let is_correct = if student.shares_program_with(other) {
                let is_compared =
                    is_marked_on_own_program(row) && is_marked_on_own_program(other_row);
                is_reported || !is_compared || may_miss_copies
            } else {
                !is_reported
                    || includes_classmates_program(student)
                    || includes_classmates_program(other)
            };
            assert!(is_correct, "{context}: {student:?} {other:?}");
        }
    }
}

/// Checks each student's mark and gradebook cell, and returns the rows of the students whose marks
/// are held.
fn check_marks(class: &InventedClass, marked: &Marked, context: &str) -> Vec<usize> {
    let roster = marked.class.roster.as_ref().unwrap();
    assert_eq!(roster.students.len(), class.students.len(), "{context}");

    let mut held = Vec::new();
    for (row, student) in class.students.iter().enumerate() {
        let mark = &marked.grades[row].mark;
        let column = roster.grade_column;
        let cell = &marked.gradebook[roster.students[row].position][column];
        let work = marked.class.work_of(&marked.class.students[row]).map(|work| &work.hand_ins);
        if mark.holds().is_empty() {
            let truth = class.correct_mark(student);
            assert_eq!([&mark.to_string(), cell], [&truth; 2], "{context}: {student:?} {work:?}");
            let is_earned = matches!(mark, super::Mark::Earned(_));
            assert!(
                !is_earned || student.trouble != Some(Trouble::Draft),
                "{context}: {student:?}"
            );
        } else {
            assert_eq!(cell, roster.cell(row, column), "{context}: {student:?}");
            held.push(row);
        }
    }
    held
}
