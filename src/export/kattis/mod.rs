//! The files of a Kattis problem package, in the legacy format and in that of 2025-09.

mod submissions;

use super::package::{Content, Files, Format, Package};
use crate::files::FileError;
use crate::game::{Limits, samples};
use crate::judge::Fingerprint;
use crate::text::STATEMENT;

const INPUT_VALIDATOR: &str = include_str!("validate_input.cpp");
const ANSWER_VALIDATOR: &str = include_str!("validate_answer.cpp");

pub(super) fn files(package: &Package, names: &[String]) -> Result<Files, FileError> {
    let (suite, official) = (package.suite, samples());
    let (mut is_sample, mut contents) = (Vec::new(), Fingerprint::default());
    let mut submissions = submissions::Choice::under(suite.limits);
    for case in &suite.cases {
        let game = suite.case(case)?;
        contents = contents.and(game.to_string());
        submissions.consider(&game);
        is_sample.push(official.contains(&game));
    }
    // The package tools require a case in each folder.
    if !is_sample.contains(&true) {
        let smallest = (0..is_sample.len()).min_by_key(|&it| suite.cases[it].input_size());
        smallest.inspect(|&it| is_sample[it] = true);
    }
    if !is_sample.contains(&false) {
        is_sample.pop();
        is_sample.push(false);
    }
    let stems = names.iter().zip(is_sample).map(|(name, is_sample)| {
        format!(
            "data/{}/{name}",
            if is_sample { "sample" } else { "secret" }
        )
    });
    let mut files = package.cases(stems, "ans");
    let texts = other_files(package, contents)
        .into_iter()
        .chain(submissions.into_files());
    files.extend(texts.map(|(name, text)| (name, Content::Text(text))));
    Ok(files)
}

/// Every file except the cases and the solvers. `contents` is the fingerprint of the cases.
fn other_files(package: &Package, contents: Fingerprint) -> Vec<(String, String)> {
    let seconds = package.time_limit.as_secs_f64();
    let settings = format!(
        "name: Snake\nuuid: {}\nsource: Baekjoon Online Judge 3190\nlicense: unknown\nlimits:\n  memory: {}\n",
        uuid(contents),
        package.memory_limit.as_kib().div_ceil(1024)
    );
    let [statement, validator] =
        [STATEMENT, INPUT_VALIDATOR].map(|it| filled(it, package.suite.limits));
    let own = match package.format {
        Format::Kattis2025 => [
            (
                "problem.yaml",
                format!("problem_format_version: 2025-09\n{settings}  time_limit: {seconds:?}\n"),
            ),
            ("statement/problem.en.tex", statement),
            (
                "answer_validators/validate_answer.cpp",
                ANSWER_VALIDATOR.to_owned(),
            ),
        ],
        _ => [
            ("problem.yaml", settings),
            ("problem_statement/problem.en.tex", statement),
            (".timelimit", format!("{seconds}\n")),
        ],
    };
    let all = own
        .into_iter()
        .chain([("input_validators/validate_input.cpp", validator)]);
    all.map(|(name, text)| (name.to_owned(), text)).collect()
}

fn filled(template: &str, limits: Limits) -> String {
    let bounds = [
        ("MOST_N", limits.size()),
        ("MOST_K", limits.apples()),
        ("MOST_L", limits.turns()),
        ("MOST_X", limits.last_turn()),
    ];
    let fill = |text: String, (name, max): (&str, u32)| text.replace(name, &max.to_string());
    bounds.into_iter().fold(template.to_owned(), fill)
}

/// A UUID of version 8, whose bits are free for the application to choose.
fn uuid(contents: Fingerprint) -> String {
    let hex = contents.to_string();
    let parts = [0..8, 8..12, 13..16, 17..20, 20..32].map(|range| &hex[range]);
    format!(
        "{}-{}-8{}-8{}-{}",
        parts[0], parts[1], parts[2], parts[3], parts[4]
    )
}
