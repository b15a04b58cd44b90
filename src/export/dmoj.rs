//! The files of a problem for DMOJ.

use super::package::{Files, Package, file};
use crate::game::Limits;
use crate::suite::{limits_note, subtask_note};

pub fn files(package: &Package, names: &[String]) -> Files {
    let (suite, entry) =
        (package.suite, |case: usize| format!("in: {0}.in, out: {0}.out", names[case]));
    let is_usual = suite.limits == Limits::BOJ && suite.subtasks.is_empty();
    let mut text = if is_usual { String::new() } else { limits_note(suite.limits) };
    text += "test_cases:\n";
    // A batch can depend only on earlier ones, so each lists every case that counts towards it.
    for (index, (terms, cases)) in suite.subtasks.with_counted_cases().into_iter().enumerate() {
        text += &format!("{}- points: {}\n  batched:\n", subtask_note(index, terms), terms.points);
        text.extend(cases.into_iter().map(|it| format!("  - {{{}}}\n", entry(it))));
    }
    // These come last, since DMOJ stops at a failed case without points.
    let points = u8::from(suite.subtasks.is_empty());
    text.extend(
        (package.unscored().into_iter())
            .map(|it| format!("- {{{}, points: {points}}}\n", entry(it))),
    );
    let mut files = package.cases(names.iter());
    files.push(file("init.yml", text));
    files
}
