//! Marking many invented classes. Every mark must be the true one or be held, and few may be held.

use std::collections::BTreeMap;
use std::ops::Range;

use rayon::prelude::*;

use super::invented::{InventedClass, Trouble};
use super::{Marked, csv_text};
use crate::class::identify::counts;

const ORDINARY_TROUBLES_IN_1000: u64 = 10;
const UNTIDY_TROUBLES_IN_1000: u64 = 300;
const MAX_HELD_IN_100: usize = 3;

#[test]
fn in_200_classes_every_mark_is_true_or_held() {
    simulate(0..100);
}

#[test]
#[ignore = "takes a minute; `.ci/run` runs it"]
fn in_2000_more_classes_every_mark_is_true_or_held() {
    simulate(100..1100);
}

/// Marks an ordinary and an untidy class for each seed.
fn simulate(seeds: Range<u64>) {
    let ordinary = tally(seeds.clone(), ORDINARY_TROUBLES_IN_1000);
    let untidy = tally(seeds, UNTIDY_TROUBLES_IN_1000);
    println!("ordinary: {ordinary:?}\nuntidy: {untidy:?}");
    assert!(
        ordinary.held.values().sum::<usize>() * 100 <= ordinary.students * MAX_HELD_IN_100,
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

/// Marks a class, enters the true mark for each held student, and marks the class again with the
/// first gradebook as the roster. Every cell must then be correct. Returns each student's hold code
/// from the first run.
fn mark_twice(seed: u64, troubles_in_1000: u64) -> Vec<Option<&'static str>> {
    let mut class = InventedClass::new(seed, troubles_in_1000);
    let context = format!("seed {seed}, {troubles_in_1000} troubles in 1000, {:?}", class.source);

    let first = class.homework.mark();
    let held = check_marks(&class, &first, &context);
    let mut decisions = vec![["student", "id", "mark"].map(str::to_owned).to_vec()];
    for &row in &held {
        let student = &first.class.students[row];
        let mark = class.true_mark(&class.students[row]);
        decisions.push(vec![student.name.clone(), student.id.clone(), mark]);
    }

    class.homework.set_decisions(&csv_text(&decisions));
    class.homework.set_roster(&first.gradebook_text());
    let second = class.homework.mark();
    assert_eq!(check_marks(&class, &second, &context), [0; 0], "{context}");
    let grades = &first.grades[..class.students.len()];
    grades.iter().map(|grade| grade.mark.holds().first().map(|hold| hold.code())).collect()
}

/// Checks each student's mark and gradebook cell, and returns the rows of those who are held.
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
            let truth = class.true_mark(student);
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
