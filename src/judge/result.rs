//! `RunResult`: the result of one solver on one case, and comparing an output with the answer.

use serde::{Deserialize, Serialize};

use super::stderr::{SourceFile, SourceLine, hide_folders};
use super::stray_text::{invisible_character, number_among_text, surrounds_answer};
use super::{Cause, Hint, LineDifference, Repeat, RunError, SanitizerReport, Usage, Verdict};
use crate::text::{Message, Separator, ToMessage, excerpt};

/// How a run was started.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Mode {
    /// The run had a process of its own, as on an online judge.
    #[default]
    Fresh,
    /// The run used a runtime that was already running.
    Warm,
}

/// The result of one solver on one case. The field names are stored in result files, so they must
/// not change.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunResult {
    pub verdict: Verdict,
    /// The start of the output, escaped for display.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub output: String,
    /// The time and memory used, or `None` if nothing was run.
    pub usage: Option<Usage>,
    pub mode: Mode,
    /// The reason for the verdict. It is boxed to save memory, since a job holds a result for every
    /// run and most have no cause.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<Box<Cause>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hints: Vec<Hint>,
    /// The first line on which a wrong output differs from the answer. It is left out if `output`
    /// is so short that the difference is obvious.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub difference: Option<Box<LineDifference>>,
    /// What the sanitizers reported in a build that continues after undefined behaviour.
    #[serde(skip)]
    pub all_findings: Vec<SanitizerReport>,
}

impl RunResult {
    pub fn new(verdict: Verdict, cause: impl Into<Option<Cause>>) -> Self {
        Self {
            verdict,
            output: String::new(),
            usage: None,
            mode: Mode::Fresh,
            cause: cause.into().map(Box::new),
            hints: Vec::new(),
            difference: None,
            all_findings: Vec::new(),
        }
    }

    /// Returns the result of a solver that could not be judged. In a stress run, `cases` is the
    /// number of cases that the solver had passed before the error.
    pub fn not_judged(error: RunError, cases: u64) -> Self {
        Self::new(Verdict::Skipped, Cause::NotJudged { error, cases })
    }

    /// Compares token by token, so that spacing and line ends do not matter.
    pub fn compare(expected: &str, output: &[u8]) -> Self {
        let result = if words(output).eq(words(expected.as_bytes())) {
            Self::new(Verdict::Accepted, None)
        } else if words(output).next().is_none() {
            Self::new(Verdict::WrongAnswer, Cause::EmptyOutput)
        } else {
            let text = String::from_utf8_lossy(output);
            let cause = if let Some(character) = invisible_character(expected, &text) {
                Some(Cause::InvisibleCharacter(format!("U+{:04X}", u32::from(character))))
            } else if surrounds_answer(expected, &text) {
                Some(Cause::AnswerAmongText)
            } else {
                number_among_text(expected, &text).map(Cause::WrongAmongText)
            };
            Self::new(Verdict::WrongAnswer, cause)
        };
        result.with_output(output)
    }

    pub(super) fn with_output(mut self, output: &[u8]) -> Self {
        self.output = excerpt(output);
        self
    }

    /// Makes the error message name the user's file, and not the renamed copy that baem built.
    pub(super) fn name_source(&mut self, source: &SourceFile) {
        if let Some(error) = self.cause.as_mut().and_then(|cause| cause.error_message_mut()) {
            error.use_original_names(source);
        }
    }

    /// Returns the line of the solver's source that its error points at.
    pub fn source_line(&self) -> Option<&SourceLine> {
        self.cause.as_ref()?.error_message()?.location.as_ref()
    }

    /// Returns the result with only the first error, and without the compiler's full output.
    pub fn without_full_compiler_output(&self) -> Self {
        let mut short = self.clone();
        if let Some(error) = short.cause.as_mut().and_then(|cause| cause.error_message_mut()) {
            error.whole = None;
        }
        short
    }

    /// Tells whether running again might give another result even with the same solver and
    /// settings, for example after a missing module is installed.
    pub fn depends_on_machine(&self) -> bool {
        self.cause.as_ref().is_some_and(|cause| cause.depends_on_machine())
    }

    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// Tells whether both results have the same verdict and the same output.
    pub fn agrees_with(&self, other: &Self) -> bool {
        (self.verdict, &self.output) == (other.verdict, &other.output)
    }

    /// Returns the result without the solver's output and error text, since they could reveal a
    /// secret input. Of an error, only the exception's type and the location are kept.
    pub fn without_input(&self) -> Self {
        let mut run = Self { output: String::new(), difference: None, ..self.clone() };
        if self.verdict == Verdict::CompileError {
            return run;
        }

        // Drop module and exception names with digits, since they may be derived from the input.
        let is_input_independent = |name: &str| !name.contains(|next: char| next.is_ascii_digit());
        run.hints.retain(|hint| match hint {
            Hint::RepeatsDiffer(_) => false,
            Hint::MissingModule(name) => is_input_independent(name),
            _ => true,
        });

        run.cause
            .take_if(|cause| matches!(**cause, Cause::WrongAmongText(_) | Cause::CheckerSays(_)));
        if let Some(error) = run.cause.as_mut().and_then(|cause| cause.error_message_mut()) {
            error.exception.take_if(|name| !is_input_independent(name));
            let place = error.location.as_ref().map(|at| format!("({}:{})", at.file, at.line));
            let parts: Vec<_> = error.exception.iter().cloned().chain(place).collect();
            error.text = parts.join(" ");
        }
        // A program may exit with its answer. Without an error to name, the verdict says enough.
        run.cause.take_if(|cause| {
            let has_error = cause.error_message().is_some_and(|error| !error.text.is_empty());
            matches!(**cause, Cause::ExitCode { .. }) && !has_error
        });
        run
    }

    /// Returns the result with this machine's folder paths hidden in its output, error and hints.
    pub fn without_paths(&self) -> Self {
        let mut run = Self { output: hide_folders(&self.output), ..self.clone() };
        if let Some(error) = run.cause.as_mut().and_then(|cause| cause.error_message_mut()) {
            error.text = hide_folders(&error.text);
            error.whole = error.whole.as_deref().map(hide_folders);
        }

        if let Some(Cause::CheckerSays(message)) = run.cause.as_deref_mut() {
            *message = hide_folders(message);
        }
        if let Some(line) = run.difference.as_mut().and_then(|found| found.actual.as_mut()) {
            *line = hide_folders(line);
        }
        for hint in &mut run.hints {
            match hint {
                Hint::MissingModule(name) | Hint::ReadsFileOutside { name } => {
                    *name = hide_folders(name);
                }
                Hint::RepeatsDiffer(repeats) => {
                    for repeat in repeats {
                        if let Repeat::Output(output) = repeat {
                            *output = hide_folders(output);
                        }
                    }
                }
                _ => {}
            }
        }
        run
    }

    /// Joins the cause, the first difference and the hints into the text of the `note` column.
    pub fn note(&self) -> Message {
        let cause = self.cause.as_deref().to_message();
        let hints = self.hints.iter().map(Hint::to_message);
        Message::join(
            Separator::Semicolon,
            [cause, self.difference.to_message()].into_iter().chain(hints),
        )
    }
}

/// Splits an output or an answer at whitespace.
pub(super) fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_spacing_may_differ() {
        let verdict = |output: &str| RunResult::compare("9", output.as_bytes()).verdict;
        for output in ["9", "9\n", " 9 \r\n\n"] {
            assert_eq!(verdict(output), Verdict::Accepted);
        }
        for output in ["", "09", "9.0", "9 9", "time: 9", "9\0"] {
            assert_eq!(verdict(output), Verdict::WrongAnswer);
        }
    }
}
