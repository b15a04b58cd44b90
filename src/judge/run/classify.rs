//! Giving a finished run its verdict, its cause and its hints.

use std::path::Path;

use super::local_file::{local_input, local_output};
use crate::judge::program::Program;
use crate::judge::system::{Exit, Finished, Limit, Protection, StartError};
use crate::judge::{Cause, Hint, RunResult, RunSettings, Sandbox, TestCase, Verdict, stderr};

/// `folder` is the run's working folder, as the program left it.
pub fn classify(
    program: &Program,
    finished: &Finished,
    folder: &Path,
    case: &TestCase,
    settings: &RunSettings,
) -> RunResult {
    let mut result = verdict_of(program, finished, &case.expected);
    result.usage = Some(finished.usage);
    if !result.passed() {
        let cause = result.cause.as_deref();
        let is_silent = cause == Some(&Cause::EmptyOutput);
        let hints = [
            program.hints.blank.clone(),
            cause.and_then(|cause| sandbox_hint(cause, settings.sandbox)),
            local_input(finished, &program.hints, &settings.input_files),
            is_silent
                .then(|| local_output(folder, &case.expected))
                .flatten(),
        ];
        result.hints = hints.into_iter().flatten().collect();
    }
    result
}

/// A hint, where a program failed in a way that the sandbox may have caused.
pub fn sandbox_hint(cause: &Cause, sandbox: Sandbox) -> Option<Hint> {
    use {Cause::*, StartError::PermissionDenied};
    let text = cause.error_message().map(|it| it.text.to_lowercase());
    let says = |words: &str| text.as_ref().is_some_and(|text| text.contains(words));
    let is_closed = matches!(
        cause,
        NotStarted(PermissionDenied) | CompilerNotStarted(PermissionDenied)
    );
    if sandbox.keeps(Protection::Reading) && (is_closed || says("permission denied")) {
        return Some(Hint::SandboxClosesFiles);
    }
    (sandbox.keeps(Protection::Network) && says("operation not permitted"))
        .then_some(Hint::SandboxRefusesCalls)
}

/// The priority is time, memory, output, then a crash, as on most judges.
fn verdict_of(program: &Program, finished: &Finished, expected: &str) -> RunResult {
    let mut signs = (program.toolchain.iter()).flat_map(|it| &it.language.out_of_memory);
    let error = || stderr::crash(&finished.stderr);
    let cause = match finished.exit.clone() {
        Exit::Code(0) => return RunResult::compare(expected, &finished.stdout),
        Exit::Stopped(limit) => return stopped_by(limit, program, finished),
        _ if signs.any(|sign| finished.stderr.contains(sign)) => {
            return stopped_by(Limit::Memory, program, finished);
        }
        Exit::Code(code) => Cause::ExitCode {
            code,
            error: error(),
        },
        Exit::Signal(signal) => Cause::Killed {
            signal,
            error: error(),
        },
        Exit::NotStarted(error) => Cause::NotStarted(error),
    };
    RunResult::new(Verdict::RunTimeError, cause).with_output(&finished.stdout)
}

fn stopped_by(limit: Limit, program: &Program, finished: &Finished) -> RunResult {
    let verdict = match limit {
        Limit::Cpu | Limit::Clock | Limit::Wall | Limit::Starved => Verdict::TimeLimit,
        Limit::Memory => Verdict::MemoryLimit,
        Limit::Output | Limit::Files => Verdict::OutputLimit,
        Limit::Tasks => Verdict::RunTimeError,
    };
    let result = RunResult::new(verdict, Cause::Limit(limit.exceeded(program.limits)));
    // The output at any other limit differs from run to run, so it is dropped.
    match limit {
        Limit::Output => result.with_output(&finished.stdout),
        _ => result,
    }
}
