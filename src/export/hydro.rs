//! The test data of a problem for Hydro.

use super::package::{Files, Package, file};
use crate::suite::{limits_note, subtask_note};

pub fn files(package: &Package, names: &[String]) -> Files {
    let (suite, time, memory) = (package.suite, package.time().as_millis(), package.memory_mib());
    let listed = |cases: &[usize]| {
        let entry =
            |&case: &usize| format!("  - {{input: {0}.in, output: {0}.out}}\n", names[case]);
        format!("  cases:\n{}", cases.iter().map(entry).collect::<String>())
    };
    let mut text = limits_note(suite.limits);
    text += &format!("type: default\ntime: {time}ms\nmemory: {memory}m\nsubtasks:\n");
    for (index, subtask) in suite.subtasks.0.iter().enumerate() {
        let required: Vec<_> = subtask.includes.iter().map(|it| it + 1).collect();
        text += &subtask_note(index, &subtask.terms);
        text += &format!("- id: {}\n  score: {}\n  type: min\n", index + 1, subtask.terms.points);
        text += &format!("  if: {required:?}\n{}", listed(&subtask.cases));
    }
    if suite.subtasks.is_empty() {
        text += &format!("- id: 1\n  score: 100\n  type: sum\n{}", listed(&package.unscored()));
    }
    let mut files = package.cases(names.iter());
    files.push(file("config.yaml", text));
    files
}
