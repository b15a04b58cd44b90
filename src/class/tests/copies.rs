//! Tests of copy detection in a whole class. The report's column `same_as` lists the classmates who
//! submitted the same program as a student.
//!
//! `long_program(score, text, variable)` makes a program with that score. Two such programs are
//! copies if their `text` is the same.

use super::*;

/// Returns a line such as `ann: bob cyd` for each student whose program was also submitted by
/// classmates.
fn same_as(homework: &mut Homework) -> Vec<String> {
    let marked = homework.mark();
    let name_of = |index: usize| marked.class.students[index].name.as_str();
    let copies = marked.copies();
    let with_copies = copies.iter().enumerate().filter(|(_, copies)| !copies.is_empty());
    let rows = with_copies.map(|(index, copies)| {
        let classmates: Vec<&str> = copies.iter().map(|&classmate| name_of(classmate)).collect();
        format!("{}: {}", name_of(index), classmates.join(" "))
    });
    rows.collect()
}

fn class_with(files: &[(&str, &str)]) -> Homework {
    let homework = Homework::new();
    for (path, text) in files {
        homework.hand_in(path, text);
    }
    homework
}

#[test]
fn students_with_the_same_program_are_listed_and_keep_their_marks() {
    let original = long_program(75, "one", "size");
    let mut homework = class_with(&[
        ("ann.py", &original),
        ("bob.py", &format!("# Bob\n\n{}", long_program(75, "one", "n"))),
        ("cyd.py", &original),
        ("dan.py", &long_program(75, "other", "size")),
    ]);
    assert_eq!(same_as(&mut homework), ["ann: bob cyd", "bob: ann cyd", "cyd: ann bob"]);
    assert_eq!(homework.mark().rows(), ["ann 75", "bob 75", "cyd 75", "dan 75"]);
}

#[test]
fn a_possible_starter_file_from_the_teacher_is_not_a_copy() {
    let failing = long_program(10, "starter", "size");
    let half_done = long_program(60, "starter", "size");
    let with_placeholder = format!("{half_done}# TODO: eat the apples\n");
    let solution = long_program(100, "given", "size");
    for files in [
        &[("ann.py", &*failing), ("bob.py", &format!("# by Bob\n{failing}"))][..],
        &[("ann.py", &with_placeholder), ("bob.py", &half_done)],
        &[("ann/example.py", &solution), ("bob/snake.py", &solution)],
        &[
            ("ann.py", &half_done),
            ("bob.py", &half_done),
            ("cyd/a.py", &half_done),
            ("cyd/b.py", &solution),
        ],
        &[("ann.py", &failing), ("bob.py", &failing), ("cyd.py", &failing.replace("size", "n"))],
    ] {
        assert_eq!(same_as(&mut class_with(files)), [""; 0], "{files:?}");
    }

    let mut disguised =
        class_with(&[("ann.py", &failing), ("bob.py", &failing.replace("size", "n"))]);
    assert_eq!(same_as(&mut disguised), ["ann: bob", "bob: ann"]);
}

#[test]
fn teammates_and_files_that_may_be_from_one_student_are_not_copies() {
    let text = long_program(100, "one", "size");
    let mut teams = class_with(&[
        ("Team A_1_assignsubmission_file/a.py", &text),
        ("Team B_2_assignsubmission_file/a.py", &text),
    ])
    .with_roster(
        "Identifier,Full name,Status,Group,Grade,Maximum grade\n\
        Participant 1,Ann,Submitted,Team A,,20\nParticipant 2,Bob,Submitted,Team A,,20\n\
        Participant 3,Cyd,Submitted,Team B,,20\n",
    );
    assert_eq!(same_as(&mut teams), ["Ann: Cyd", "Bob: Cyd", "Cyd: Ann Bob"]);

    let mut one_name = class_with(&[("20240002_이서연.py", &text), ("이서연_수정.py", &text)]);
    assert_eq!(same_as(&mut one_name), [""; 0]);
}
