//! A handout for students: the statement, the public cases, and `check.py`, with which they can
//! test a program on those cases. It holds no solution and no secret case.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use serde::Serialize;

use super::contents::{Content, Files, Package, file};
use super::statement::html_page;
use crate::files::FileError;
use crate::judge::OutputComparison;
use crate::problem::CaseList;
use crate::suite::Judging;
use crate::text::messages;

const SCRIPT: &str = include_str!("check.py");
/// The script stops a run only after this many times the limit, plus `EXTRA_TIME`. It cannot
/// measure time as the grader does, and a student's computer may be slow.
const TIME_FACTOR: u32 = 5;
const EXTRA_TIME: Duration = Duration::from_secs(5);

messages! {
    enum HandoutError {
        /// The problem is judged by a checker program, which must not be given to students.
        NeedsChecker,
        NoPublicCase,
    }

    /// The lines that `check.py` prints. Each field gets a placeholder that the script fills in.
    enum HandoutText {
        Usage,
        Passed { case: &'static str },
        Wrong { case: &'static str },
        Crashed { case: &'static str, code: &'static str },
        TimedOut { case: &'static str, seconds: &'static str },
        TooMuchOutput { case: &'static str },
        Answer,
        Output,
        Summary { passed: &'static str, total: &'static str },
        NoFile(&'static str),
        NoTool(&'static str),
        NotRunnable(&'static str),
        CompileError,
        NoMain,
    }
}

/// The contents of `check.json`. The class `Settings` in `check.py` has the same fields.
#[derive(Serialize)]
struct ScriptSettings {
    rule: ScriptRule,
    max_seconds: u64,
    max_output_bytes: u64,
    texts: BTreeMap<&'static str, String>,
}

/// A comparison, in the terms of the class `Rule` in `check.py`.
#[derive(Serialize)]
struct ScriptRule {
    /// How the answer and the output are split before they are compared, such as `lines`.
    parts: &'static str,
    by_words: bool,
    ignores_case: bool,
    /// The absolute and the relative tolerance for numbers.
    tolerance: Option<[f64; 2]>,
}

/// Returns the files of a handout. `out` is used only as the path in error messages.
pub fn files(package: &Package, out: &Path) -> Result<Files, FileError> {
    let Some(comparison) = package.suite.comparer.rule() else {
        return Err(FileError::new(out, HandoutError::NeedsChecker));
    };
    let settings = ScriptSettings {
        rule: ScriptRule::of(comparison),
        max_seconds: (package.time() * TIME_FACTOR + EXTRA_TIME).as_secs(),
        max_output_bytes: package.suite.judging.output.unwrap_or(Judging::AMPLE_OUTPUT).as_bytes(),
        texts: script_texts(),
    };
    let statement = &package.problem.statement;
    let page = html_page(&statement.title, &statement.blocks(&package.problem.samples));

    let mut files = case_files(package)?;
    if files.is_empty() {
        return Err(FileError::new(out, HandoutError::NoPublicCase));
    }
    files.extend([
        file("statement.html", page),
        file("check.py", SCRIPT),
        file("check.json", serde_json::to_vec_pretty(&settings).unwrap_or_default()),
    ]);
    Ok(files)
}

/// Returns the indices of the suite's cases that are in a folder of samples, but are not among the
/// samples of the statement.
fn further_public_cases(package: &Package) -> impl Iterator<Item = usize> {
    let is_in_statement =
        |index| package.problem.samples.iter().any(|sample| sample.case == Some(index));
    (0..package.suite.cases.len())
        .filter(move |&index| package.suite.is_sample(index) && !is_in_statement(index))
}

/// Returns how many cases a handout of `package` holds.
pub fn public_case_count(package: &Package) -> usize {
    package.problem.samples.len() + further_public_cases(package).count()
}

/// Returns the samples and the other public cases. The files get numbers for names, since a case's
/// real name could reveal its generator's seed.
fn case_files(package: &Package) -> Result<Files, FileError> {
    let mut cases = Vec::new();
    for sample in &package.problem.samples {
        cases.push((Content::Bytes(sample.input.clone().into()), sample.answer.clone()));
    }
    for index in further_public_cases(package) {
        cases
            .push((Content::Input(index), package.suite.answer_file(&package.suite.cases[index])?));
    }

    let mut files = Files::new();
    for (number, (input, answer)) in (1..).zip(cases) {
        files.push((format!("cases/{number}.in"), input));
        files.push(file(format!("cases/{number}.ans"), answer));
    }
    Ok(files)
}

impl ScriptRule {
    fn of(comparison: OutputComparison) -> Self {
        let words = |parts| Self { parts, by_words: true, ignores_case: false, tolerance: None };
        let bytes = |parts| Self { by_words: false, ..words(parts) };
        match comparison {
            OutputComparison::Words => words("whole"),
            OutputComparison::WordsInAnyCase => Self { ignores_case: true, ..words("whole") },
            OutputComparison::WordsByLine => words("non-empty-lines"),
            OutputComparison::WordsByLineWithGaps => words("trimmed-lines"),
            OutputComparison::Lines => bytes("lines"),
            OutputComparison::TrimmedLines => bytes("trimmed-lines"),
            OutputComparison::Exact => bytes("whole"),
            OutputComparison::Numbers(tolerance) => Self {
                ignores_case: tolerance.ignores_case,
                tolerance: Some([tolerance.absolute, tolerance.relative]),
                ..words(if tolerance.is_by_line { "non-empty-lines" } else { "whole" })
            },
        }
    }
}

/// Returns the script's lines in the chosen language, as templates for Python's `str.format`.
fn script_texts() -> BTreeMap<&'static str, String> {
    use HandoutText::*;

    let case = "{case}";
    let name = "{name}";
    let texts = [
        ("usage", Usage),
        ("passed", Passed { case }),
        ("wrong", Wrong { case }),
        ("crashed", Crashed { case, code: "{code}" }),
        ("timed_out", TimedOut { case, seconds: "{seconds}" }),
        ("too_much_output", TooMuchOutput { case }),
        ("answer", Answer),
        ("output", Output),
        ("summary", Summary { passed: "{passed}", total: "{total}" }),
        ("no_file", NoFile(name)),
        ("no_tool", NoTool(name)),
        ("not_runnable", NotRunnable(name)),
        ("compile_error", CompileError),
        ("no_main", NoMain),
    ];
    texts.into_iter().map(|(key, text)| (key, text.to_string())).collect()
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::process::Command;

    use super::*;
    use crate::judge::Tolerance;
    use crate::snake::generate::Rng;

    /// Reads each rule, answer and output in `pairs.json`, and prints as JSON whether `Rule`
    /// accepts the output.
    const DRIVER: &str = "import check, json
pairs = json.load(open('pairs.json'))
print(json.dumps([check.Rule(**rule).accepts(bytes(a), bytes(b)) for rule, a, b in pairs]))";

    /// Makes an answer, and an output that differs from it in at most a few pieces.
    fn draw_pair(rng: &mut Rng) -> (String, String) {
        let kinds: [&[&str]; 4] = [
            &[" ", "  ", "\t", "\n", "\r\n", "\n\n", " \n", "\x0b", "\x0c", ""],
            &["1", "1.0", "+1.", "1.1", "1.11", ".9", "1e0", "1_0", "10", "11", "0x1", "１"],
            &["inf", "Infinity", "1e999", "-inf", "nan", "NaN"],
            &["yes", "YES", "é", "É"],
        ];
        let mut answer = String::new();
        let mut output = String::new();
        for position in 0..rng.between(0, 6) {
            let kind = if position % 2 == 1 { kinds[0] } else { rng.pick(&kinds) };
            let piece = rng.pick(kind);
            answer += piece;
            output += if rng.chance(1, 3) { rng.pick(kind) } else { piece };
        }
        (answer, output)
    }

    #[test]
    fn the_script_compares_as_the_judge_does() {
        use OutputComparison::*;

        let tolerance = Tolerance::of(0.1).unwrap();
        let by_line =
            Tolerance { is_by_line: true, ignores_case: true, absolute: 0.0, ..tolerance };
        let mut rng = Rng::new("test", 0);
        let mut pairs = Vec::new();
        let mut verdicts = Vec::new();
        for comparison in [Words, WordsInAnyCase, WordsByLine, WordsByLineWithGaps, Lines]
            .into_iter()
            .chain([TrimmedLines, Exact, Numbers(tolerance), Numbers(by_line)])
        {
            for _ in 0..1500 {
                let (answer, output) = draw_pair(&mut rng);
                verdicts.push(comparison.judge(&answer, output.as_bytes()).passed());
                pairs.push((ScriptRule::of(comparison), answer.into_bytes(), output.into_bytes()));
            }
        }

        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("check.py"), SCRIPT).unwrap();
        fs::write(folder.path().join("pairs.json"), serde_json::to_vec(&pairs).unwrap()).unwrap();
        let python = if cfg!(windows) { "python" } else { "python3" };
        let run = Command::new(python).args(["-c", DRIVER]).current_dir(&folder).output().unwrap();
        assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));

        let script_verdicts: Vec<bool> = serde_json::from_slice(&run.stdout).unwrap();
        assert_eq!(script_verdicts.len(), verdicts.len());
        for ((pair, script_verdict), verdict) in pairs.iter().zip(script_verdicts).zip(verdicts) {
            assert_eq!(script_verdict, verdict, "{}", serde_json::to_string(pair).unwrap());
        }
    }
}
