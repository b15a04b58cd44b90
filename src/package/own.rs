//! Deciding whether a suite can be exported without changing its verdicts, and describing a user's
//! own problem for a package.

use super::{Format, PackedProblem, Prose, PublicSample, Statement};
use crate::files::FileError;
use crate::judge::{Comparer, OutputComparison};
use crate::problem::CaseList;
use crate::suite::Suite;
use crate::text::messages;

messages! {
    pub enum ExportRefusal {
        /// Outputs are judged by a checker or with a tolerance, and baem can export neither.
        ComparisonLost,
        /// The judge of this format compares outputs by the rule named `rule`, but the problem uses
        /// another rule.
        ComparesDifferently { format: &'static str, rule: &'static str },
        NeedsStatement { format: &'static str },
        /// The format needs validators written to Kattis's conventions, and baem has such
        /// validators only for Snake.
        NeedsValidators { format: &'static str },
    }
}

/// Fails if the judge of `format` would accept other outputs than `suite` does.
pub fn require_same_comparison(suite: &Suite, format: Format) -> Result<(), ExportRefusal> {
    // A handout's `check.py` supports all of baem's comparison rules. A checker is refused later,
    // when the handout is written.
    if format == Format::Handout {
        return Ok(());
    }
    let answers_are_single_words = || {
        let mut answers = suite.cases.iter().map(|case| suite.expected(case));
        answers.all(|answer| answer.is_ok_and(|text| text.split_whitespace().eq([text.trim_end()])))
    };
    match (&suite.comparer, comparison_of_judge(format)) {
        (Comparer::Checker(_), _) => Err(ExportRefusal::ComparisonLost),
        (comparer, _) if matches!(comparer.rule(), Some(OutputComparison::Numbers(_))) => {
            Err(ExportRefusal::ComparisonLost)
        }
        (Comparer::Text(rule), Some((name, of_judge))) if *rule != of_judge => {
            // The rules that a problem file can name, other than `Exact`, differ only in the
            // spacing that they allow. So they are treated as equivalent if every answer is a
            // single word.
            let is_loose_rule = OutputComparison::NAMED.iter().any(|(_, named)| named == rule)
                && *rule != OutputComparison::Exact;
            if is_loose_rule && answers_are_single_words() {
                return Ok(());
            }
            Err(ExportRefusal::ComparesDifferently { format: format.name(), rule: name })
        }
        _ => Ok(()),
    }
}

/// Returns the comparison rule that the judge of `format` uses, with the name that a problem file
/// has for that rule. Returns `None` for a format that leaves the comparison to whoever uses the
/// files.
fn comparison_of_judge(format: Format) -> Option<(&'static str, OutputComparison)> {
    let rule = match format {
        Format::Dmoj => OutputComparison::WordsByLine,
        Format::Cms => OutputComparison::WordsByLineWithGaps,
        Format::Hydro | Format::Fps => OutputComparison::TrimmedLines,
        _ => return None,
    };
    OutputComparison::NAMED.into_iter().find(|(_, named)| *named == rule)
}

/// Fails if a package of `format` needs more than a user's own problem has.
pub fn require_format_supports_own_problem(
    format: Format,
    has_statement: bool,
) -> Result<(), ExportRefusal> {
    if format.is_kattis() {
        return Err(ExportRefusal::NeedsValidators { format: format.name() });
    }
    if format.has_statement() && !has_statement {
        return Err(ExportRefusal::NeedsStatement { format: format.name() });
    }
    Ok(())
}

/// Describes a user's own problem, with a statement that has only the title `name` and the lines
/// about the `subtasks`. The samples are the cases in the suite's folder of samples.
pub fn own_problem(
    name: &str,
    suite: &Suite,
    subtasks: Vec<Prose>,
) -> Result<PackedProblem, FileError> {
    let mut samples = Vec::new();
    for (index, case) in suite.cases.iter().enumerate().filter(|(index, _)| suite.is_sample(*index))
    {
        samples.push(PublicSample {
            input: String::from_utf8_lossy(&suite.input(case)?).into_owned(),
            answer: suite.answer_file(case)?,
            case: Some(index),
        });
    }

    let mut short_name = name.to_ascii_lowercase();
    short_name.retain(|character| character.is_ascii_alphanumeric());
    let statement =
        Statement { title: name.to_owned(), body: Vec::new(), subtasks, warnings: Vec::new() };
    Ok(PackedProblem {
        short_name: if short_name.is_empty() { "problem".to_owned() } else { short_name },
        source: String::new(),
        short_source: String::new(),
        statement,
        samples,
        // Only Kattis's formats use the validators and the examples, and
        // `require_format_supports_own_problem` refuses those formats.
        input_validator: String::new(),
        answer_validator: String::new(),
        validator_arguments: |_| Vec::new(),
        example_solvers: Vec::new(),
        generator_names: suite.problem.own_families().to_vec(),
    })
}
