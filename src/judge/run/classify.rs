//! Giving a finished run its verdict, its cause and its hints.

use std::path::Path;

use super::local_file::{local_input, local_output};
use crate::judge::advice::missing_module;
use crate::judge::program::Program;
use crate::judge::stderr::{
    Crash, crash_report, last_error_line, sanitizer_report, sanitizer_reports,
};
use crate::judge::system::{Exit, Finished, Limit, Protection, Signal, StartError};
use crate::judge::{
    Cause, Comparer, Hint, RunError, RunResult, RunSettings, Sandbox, SanitizerMode, TestCase,
    Verdict,
};

/// Turns a finished run into its result. `folder` is the run's working folder, as the program left
/// it. Returns an error only if the problem's checker fails.
pub fn classify(
    program: &Program,
    finished: &Finished,
    folder: &Path,
    case: &TestCase,
    settings: &RunSettings,
) -> Result<RunResult, RunError> {
    let sanitized = program.toolchain.and_then(|toolchain| toolchain.language.sanitized);
    if sanitized == Some(SanitizerMode::Halting)
        && let Some(report) = sanitizer_report(&finished.stderr, &program.source)
    {
        return Ok(RunResult::new(Verdict::RunTimeError, Cause::Sanitizer(report)));
    }

    let mut result = match failure_of(program, finished) {
        Some(failure) => failure,
        None => after_clean_exit(program, finished, case, &settings.comparison)?,
    };
    result.usage = Some(finished.usage);
    if sanitized == Some(SanitizerMode::Continuing) {
        result.all_findings = sanitizer_reports(&finished.stderr, &program.source);
    }
    if result.passed() {
        return Ok(result);
    }

    let cause = result.cause.as_deref();
    let error = cause.and_then(Cause::error_message);
    let has_empty_output = cause == Some(&Cause::EmptyOutput);
    // The crash decides the verdict, so a checker that fails on the unfinished output is ignored.
    let printed_right_answer = result.verdict == Verdict::RunTimeError
        && settings.comparison.judge(case, &finished.stdout).is_ok_and(|judged| judged.passed());
    let hints = [
        program.hints.blank.clone(),
        cause.and_then(|cause| sandbox_hint(cause, settings.sandbox)),
        error.and_then(missing_module),
        local_input(finished, error, &program.hints, &settings.input_files),
        has_empty_output.then(|| local_output(folder, &case.expected)).flatten(),
        printed_right_answer.then_some(match cause {
            Some(Cause::ExitCode { error: None, .. }) => Hint::OnlyExitCode,
            _ => Hint::AnsweredFirst,
        }),
    ];
    let mut hints: Vec<_> = hints.into_iter().flatten().collect();
    let is_unexplained = result.verdict == Verdict::WrongAnswer
        && matches!(
            cause,
            None | Some(Cause::EmptyOutput | Cause::WrongAmongText(_) | Cause::CheckerSays(_))
        );
    if hints.is_empty()
        && is_unexplained
        && program.hints.reading_advances_stdin
        && !finished.read_stdin
        && !case.input.is_empty()
    {
        hints.push(Hint::NeverReads);
    }

    result.hints = hints;
    result.name_source(&program.source);
    Ok(result)
}

/// Returns a hint if the program failed in a way that the sandbox may have caused.
fn sandbox_hint(cause: &Cause, sandbox: Sandbox) -> Option<Hint> {
    let text = cause.error_message().map(|error| error.text.to_lowercase());
    let error_mentions = |words: &str| text.as_ref().is_some_and(|text| text.contains(words));
    let is_execution_denied = *cause == Cause::NotStarted(StartError::PermissionDenied);
    if sandbox.enforces(Protection::Reading)
        && (is_execution_denied || error_mentions("permission denied"))
    {
        return Some(Hint::SandboxClosesFiles);
    }
    (sandbox.enforces(Protection::Network) && error_mentions("operation not permitted"))
        .then_some(Hint::SandboxRefusesCalls)
}

/// Returns the result of a failed run, or `None` if it ended with exit code 0. If several failures
/// occurred, the verdict is the first of these, as on most online judges: time limit, memory limit,
/// output limit, crash.
pub fn failure_of(program: &Program, finished: &Finished) -> Option<RunResult> {
    let report = || crash_report(&finished.stderr, &program.source);
    let error = || report().map(|crash| crash.error).or_else(|| last_error_line(&finished.stderr));
    let cause = match finished.exit.clone() {
        Exit::Code(0) => return None,
        Exit::Stopped(limit) => return Some(stopped_by(limit, program, finished)),
        // The kernel sends SIGXFSZ when one file exceeds the size limit, so report that limit.
        Exit::Signal(Signal::Named(name)) if name == "SIGXFSZ" => {
            return Some(stopped_by(Limit::Files, program, finished));
        }
        _ if is_out_of_memory(report(), program, finished) => {
            return Some(stopped_by(Limit::Memory, program, finished));
        }
        Exit::Code(code) => Cause::ExitCode { code, error: error() },
        Exit::Signal(signal) => Cause::Killed { signal, error: error() },
        Exit::NotStarted(error) => Cause::NotStarted(error),
    };
    Some(RunResult::new(Verdict::RunTimeError, cause).with_output(&finished.stdout))
}

/// Judges a run with exit code 0 by its output, as an online judge does. An exception in another
/// thread does not change the exit code, so stderr may still explain a wrong answer.
fn after_clean_exit(
    program: &Program,
    finished: &Finished,
    case: &TestCase,
    comparison: &Comparer,
) -> Result<RunResult, RunError> {
    let mut result = comparison.judge(case, &finished.stdout)?;
    let report = (!result.passed()).then(|| crash_report(&finished.stderr, &program.source));
    match report.flatten().filter(|crash| crash.is_uncaught || result.output.is_empty()) {
        Some(crash) if crash.is_out_of_memory() => {
            return Ok(stopped_by(Limit::Memory, program, finished));
        }
        Some(crash) => result.cause = Some(Box::new(Cause::Exception(crash.error))),
        None => {}
    }
    Ok(result)
}

/// Tells whether the program crashed because an allocation failed. The language's `out_of_memory`
/// strings are searched for in the crash report, or in all of stderr if there is no report.
fn is_out_of_memory(report: Option<Crash>, program: &Program, finished: &Finished) -> bool {
    let mut markers =
        program.toolchain.iter().flat_map(|toolchain| &toolchain.language.out_of_memory);
    let text = report.as_ref().map_or(&finished.stderr, |crash| &crash.error.text);
    report.iter().any(Crash::is_out_of_memory) || markers.any(|marker| text.contains(marker))
}

/// Returns the result of a run that exceeded `limit`.
fn stopped_by(limit: Limit, program: &Program, finished: &Finished) -> RunResult {
    let verdict = match limit {
        Limit::Cpu | Limit::Clock | Limit::Wall | Limit::Starved => Verdict::TimeLimit,
        Limit::Memory => Verdict::MemoryLimit,
        Limit::Output | Limit::Files => Verdict::OutputLimit,
        Limit::Tasks => Verdict::RunTimeError,
    };

    let result = RunResult::new(verdict, Cause::Limit(limit.exceeded(program.limits)));
    // Keep the output only for the output limit. At other limits it varies from run to run.
    match limit {
        Limit::Output => result.with_output(&finished.stdout),
        _ => result,
    }
}
