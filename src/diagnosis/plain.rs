//! Problem-independent checks on a failing run. They find its *plain cause*, such as debug prints
//! or a missing module, and decide whether two runs fail in the same way.

use serde::{Deserialize, Serialize};

use crate::judge::{Cause, Hint, RunResult, Verdict};
use crate::text::messages;

messages! {
    /// A cause of failure that has nothing to do with the problem being solved.
    #[derive(Copy, Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub enum PlainCause {
        /// The source file is empty or has only comments.
        NoCode,
        MissingModule,
        /// The solver reads a local file instead of stdin.
        ReadsFile,
        WritesFile,
        /// The solver never reads stdin.
        NeverReads,
        /// The answer is right, but the exit code is not 0.
        ExitCode,
        /// The answer is right, but other text is printed with it.
        ExtraOutput,
        /// The answer is right, but an invisible character is printed with it.
        InvisibleCharacter,
    }
}

impl PlainCause {
    /// Returns the plain cause of a failing run, if it has one.
    pub fn of(run: &RunResult) -> Option<Self> {
        let cause_from_hint = run.hints.iter().find_map(|hint| match hint {
            Hint::EmptyFile | Hint::OnlyComments => Some(Self::NoCode),
            Hint::MissingModule(_) => Some(Self::MissingModule),
            Hint::ReadsFile { .. } | Hint::ReadsFileOutside { .. } => Some(Self::ReadsFile),
            Hint::WritesFile { .. } => Some(Self::WritesFile),
            Hint::NeverReads => Some(Self::NeverReads),
            Hint::OnlyExitCode => Some(Self::ExitCode),
            _ => None,
        });
        cause_from_hint.or(match run.cause.as_deref() {
            Some(Cause::AnswerAmongText) => Some(Self::ExtraOutput),
            Some(Cause::InvisibleCharacter(_)) => Some(Self::InvisibleCharacter),
            _ => None,
        })
    }

    /// Whether the answer itself is right, and only the output format or the exit code is wrong.
    pub fn is_cosmetic(self) -> bool {
        matches!(self, Self::ExitCode | Self::ExtraOutput | Self::InvisibleCharacter)
    }

    /// Returns the run's cause if it prevents the solver from answering at all. Any other symptom
    /// of such a run, such as a crash, is a consequence of that cause.
    pub fn blocking(run: &RunResult) -> Option<Self> {
        Self::of(run).filter(|cause| !cause.is_cosmetic())
    }
}

/// Whether the run fails although its answer is right.
pub fn is_cosmetic_failure(run: &RunResult) -> bool {
    PlainCause::of(run).is_some_and(PlainCause::is_cosmetic)
}

/// Whether the output has an answer, right or wrong, among other text.
pub fn has_debug_prints(run: &RunResult) -> bool {
    matches!(run.cause.as_deref(), Some(Cause::AnswerAmongText | Cause::WrongAmongText(_)))
}

/// Whether debug prints alone could cause this failure: they take time, fill the output, and can
/// hide the answer. If the solver has debug prints, such a failure says nothing about whether the
/// solver's logic is right.
pub fn may_come_from_debug_prints(run: &RunResult) -> bool {
    match run.verdict {
        Verdict::TimeLimit | Verdict::OutputLimit => true,
        Verdict::WrongAnswer => run.cause.is_none() && run.output.parse::<i64>().is_err(),
        _ => false,
    }
}

/// Whether both runs have the same verdict and plain cause, so that `run` can replace `failure` as
/// a counterexample.
pub fn fails_in_same_way(run: &RunResult, failure: &RunResult) -> bool {
    run.verdict == failure.verdict && PlainCause::of(run) == PlainCause::of(failure)
}

/// Whether the run exceeded the time, memory or output limit, as an endless loop does.
pub fn exceeded_a_limit(run: &RunResult) -> bool {
    matches!(run.verdict, Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit)
}

/// Whether two runs on one input gave the same result. Debug prints are ignored, because they may
/// contain the elapsed time. Exceeding the time, memory or output limit counts as the same result,
/// because an endless loop may reach any of these limits first.
pub fn same_result(one: &RunResult, other: &RunResult) -> bool {
    if has_debug_prints(one) {
        return one.cause == other.cause;
    }
    one.agrees_with(other)
        || (exceeded_a_limit(one) && exceeded_a_limit(other))
        || (one.verdict == Verdict::RunTimeError && fails_in_same_way(other, one))
}

/// Returns a failure in `others` that would go unnoticed if only `shown` were reported.
///
/// Normally only a crash is returned. If `shown` has the right answer and fails only on its format
/// or exit code, other real failures count too, but a crash is still preferred. Returns `None` if
/// `shown` is itself a crash, or if the solver never got as far as answering.
pub fn hidden_failure<'a>(
    shown: &RunResult,
    others: impl Iterator<Item = &'a RunResult>,
) -> Option<&'a RunResult> {
    if is_crash(shown) || PlainCause::blocking(shown).is_some() {
        return None;
    }
    others
        .filter(|run| run.verdict.shows_a_bug() && !is_cosmetic_failure(run))
        .filter(|run| is_crash(run) || is_cosmetic_failure(shown))
        .min_by_key(|run| !is_crash(run))
}

/// Whether the run crashed. Running out of memory counts as a crash, since that is how an endless
/// recursion ends.
fn is_crash(run: &RunResult) -> bool {
    match run.cause.as_deref() {
        Some(Cause::Exception(_)) => true,
        _ if is_cosmetic_failure(run) => false,
        _ => matches!(run.verdict, Verdict::RunTimeError | Verdict::MemoryLimit),
    }
}
