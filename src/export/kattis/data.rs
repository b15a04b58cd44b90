//! The folder `data/` of a Kattis package: the samples, and a test data group for each subtask.

use crate::export::names;
use crate::export::package::{Files, Format, Package, file};
use crate::export::statement::bounds;
use crate::files::FileError;
use crate::game::Limits;
use crate::subtask::Points;
use crate::suite::subtask_note;

pub fn files(package: &Package, names: &[String]) -> Result<Files, FileError> {
    let (subtasks, mut samples) = (&package.suite.subtasks, package.samples()?);
    let cases = |folder: &str, cases: &[usize]| -> Files {
        let stems = cases.iter().map(|&case| (case, format!("data/{folder}/{}", names[case])));
        let pairs =
            stems.map(|(case, it)| package.case(case, format!("{it}.in"), format!("{it}.ans")));
        pairs.flatten().collect()
    };
    let mut unscored = package.unscored();
    if subtasks.is_empty() && samples.len() == unscored.len() {
        // The package tools require a secret case.
        samples.pop();
    }
    unscored.retain(|case| !samples.contains(case));
    let mut files = cases("sample", &samples);
    if subtasks.is_empty() {
        files.extend(cases("secret", &unscored));
        return Ok(files);
    }

    // The legacy format has no dependencies, so each group has a copy of every case that counts.
    let counted = subtasks.with_counted_cases().into_iter().enumerate();
    let mut groups: Vec<_> = counted
        .map(|(index, (it, cases))| {
            (it.name.as_str(), subtask_note(index, it), it.points, it.limits, cases)
        })
        .collect();
    if !unscored.is_empty() {
        let limits = package.suite.limits;
        groups.push(("unscored", String::new(), Points::default(), limits, unscored));
    }
    let folders = names::for_files(groups.iter().map(|group| group.0));
    let name = match package.format {
        Format::Kattis2025 => "test_group.yaml",
        _ => "testdata.yaml",
    };
    for ((_, note, points, limits, own), folder) in groups.into_iter().zip(folders) {
        let settings = note + &group_settings(package.format, points, limits);
        files.push(file(format!("data/secret/{folder}/{name}"), settings));
        files.extend(cases(&format!("secret/{folder}"), &own));
    }
    let total = subtasks.total();
    let all = format!("on_reject: continue\nrange: 0 {total}\ngrader_flags:");
    let outer = match package.format {
        Format::Kattis2025 => vec![("data/secret", format!("max_score: {total}\n"))],
        _ => vec![
            ("data", format!("{all} ignore_sample\n")),
            (
                "data/sample",
                "on_reject: continue\nrange: 0 0\naccept_score: 0\ngrader_flags: first_error\n"
                    .into(),
            ),
            ("data/secret", format!("{all} first_error accept_if_any_accepted\n")),
        ],
    };
    files.extend((outer.into_iter()).map(|(folder, text)| file(format!("{folder}/{name}"), text)));
    Ok(files)
}

/// The validator takes the group's limits as its arguments.
fn group_settings(format: Format, points: Points, limits: Limits) -> String {
    let arguments = bounds(limits).map(|it| it.to_string());
    match format {
        Format::Kattis2025 => {
            format!(
                "max_score: {points}\nscore_aggregation: pass-fail\ninput_validator_args: {arguments:?}\n"
            )
        }
        _ => format!(
            "on_reject: break\nrange: 0 {points}\naccept_score: {points}\ngrader_flags: min\ninput_validator_flags: {}\n",
            arguments.join(" ")
        ),
    }
}
