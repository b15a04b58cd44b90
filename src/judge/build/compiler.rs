//! Runs a compiler on one source file, and converts a failure into a `Cause`.
//!
//! The *plain command* is the language's ordinary build command. If it reports an error in the
//! source, the language may list *retries*: sets of extra flags to try, such as another C++
//! standard.

use std::env::temp_dir;
use std::ffi::OsString;
use std::path::Path;

use super::Compilation;
use super::compilation::{CompileOutcome, CompileResult};
use crate::files::encoding::{decode, path_text};
use crate::judge::context::Cores;
use crate::judge::languages::CommandLine;
use crate::judge::log_event::{JudgeEvent, ShortcutMiss, command_line};
use crate::judge::source::SourceCopy;
use crate::judge::stderr::{compile_error, count_errors, fails_in_every_standard};
use crate::judge::system::{Exit, Finished, Launch, Limit, free_space};
use crate::judge::{Built, ByteSize, Cause, RunError};

/// With less free space than this, a failed build is blamed on the disk.
const MIN_FREE_SPACE: ByteSize = ByteSize::mib(16);
const STATIC_FLAG: &str = "-static";
/// The `-std` flag of baem's built-in C++ command.
const DEFAULT_STANDARD_FLAG: &str = "-std=gnu++17";
/// The flags that the built-in C++ retries use. A retry with only these flags is skipped if
/// `fails_in_every_standard` predicts that it would fail. A retry with any other flag is always
/// run, since the effect of that flag is unknown.
const BUILT_IN_RETRY_FLAGS: [&str; 4] = ["-std=gnu++20", "-std=gnu++14", "-include", "stdint.h"];

/// The outcome of a build that used a *shortcut*: precompiled headers, or a compiler that stays
/// running.
pub enum ShortcutOutcome {
    Built,
    /// The source has a compile error. The plain command would report the same error, so it is not
    /// run.
    SourceError(Cause),
    /// The shortcut was unavailable or did not work, so the plain command must still be run.
    Missed(ShortcutMiss),
}

/// Runs the plain build command, and then its retries if it fails.
pub fn compile(source: &Compilation, launch: &Launch) -> CompileResult {
    match compile_with_best_linker(source, launch)? {
        CompileOutcome::Failed(cause) => retry(source, launch, cause),
        CompileOutcome::Built => Ok(CompileOutcome::Built),
    }
}

/// Runs the retries after the plain command has failed with `first_cause`, until one succeeds. If
/// all fail, this returns the error of the attempt with the fewest errors, since the flags of that
/// attempt are probably the ones that the source was written for.
pub(super) fn retry(source: &Compilation, launch: &Launch, first_cause: Cause) -> CompileResult {
    let text = String::from_utf8_lossy(&source.copy.text);
    let fails_with_any_standard = source.copy.helpers.is_empty()
        && first_cause
            .error_message()
            .is_some_and(|error| fails_in_every_standard(&error.text, &text));
    let error_count = |cause: &Cause| Some(count_errors(cause.error_message()?.whole.as_ref()?));

    let mut best_cause = first_cause;
    for flags in &source.toolchain.language.retry_with {
        // Other flags are only worth trying for an error at a line of the source.
        if !has_source_location(&best_cause) {
            break;
        }
        if fails_with_any_standard && only_changes_standard(&launch.command, flags) {
            continue;
        }
        let mut launch = launch.clone();
        launch.command.extend(flags.words().map(|word| OsString::from(word.as_str())));
        let CompileOutcome::Failed(retry_cause) = compile_with_best_linker(source, &launch)? else {
            return Ok(CompileOutcome::Built);
        };
        // An error without a source line, such as a linker error, is also preferred, because the
        // attempt then got past the errors in the source.
        let is_better_attempt = error_count(&retry_cause).is_some_and(|errors| {
            Some(errors) < error_count(&best_cause) || !has_source_location(&retry_cause)
        });
        if is_better_attempt {
            best_cause = retry_cause;
        }
    }
    Ok(CompileOutcome::Failed(best_cause))
}

/// Returns whether `command` uses the default C++ standard and `retry` adds only built-in flags.
fn only_changes_standard(command: &[OsString], retry: &CommandLine) -> bool {
    command.iter().any(|word| word == DEFAULT_STANDARD_FLAG)
        && retry.words().all(|word| BUILT_IN_RETRY_FLAGS.contains(&word.as_str()))
}

/// Logs and runs a compiler's command, without `-static` if that is known not to work.
pub fn run_compiler(
    source: &Compilation,
    launch: &Launch,
    cores: Cores,
) -> Result<Finished, RunError> {
    let mut launch = launch.clone();
    if source.toolchain.links_statically.get() == Some(&false) {
        launch.command.retain(|word| word != STATIC_FLAG);
    }
    let command = command_line(&launch.command);
    JudgeEvent::Builds { command }.log(source.name);
    source.context.launch(&launch, &[], cores)
}

/// Returns whether the error points at a line of the solver's source.
pub(super) fn has_source_location(cause: &Cause) -> bool {
    cause.error_message().is_some_and(|error| error.location.is_some())
}

/// Compiles with a faster linker if one is installed.
///
/// If that fails with an error that has no source location, the faster linker may be at fault, so
/// the default linker is tried too. If the default linker works, later builds use it from the
/// start.
fn compile_with_best_linker(source: &Compilation, launch: &Launch) -> CompileResult {
    let Some(flag) = source.toolchain.linker_flag() else {
        return compile_with_default_linker(source, launch);
    };
    let mut fast_linker_launch = launch.clone();
    fast_linker_launch.command.push(flag);
    match compile_once(source, &fast_linker_launch)? {
        outcome @ CompileOutcome::Failed(Cause::CompilerLimit(_)) => Ok(outcome),
        CompileOutcome::Failed(cause) if !has_source_location(&cause) => {
            let outcome = compile_with_default_linker(source, launch)?;
            if matches!(outcome, CompileOutcome::Built) {
                source.toolchain.drop_linker();
            }
            Ok(outcome)
        }
        outcome => Ok(outcome),
    }
}

/// Compiles with the default linker. If the build fails and `-static` turns out not to work on this
/// machine, it compiles again, and `run_compiler` then leaves that flag out. Some Linux
/// distributions do not install the static C library.
fn compile_with_default_linker(source: &Compilation, launch: &Launch) -> CompileResult {
    let is_static = launch.command.iter().any(|word| word == STATIC_FLAG)
        && source.toolchain.links_statically.get() != Some(&false);
    match compile_once(source, launch)? {
        CompileOutcome::Failed(cause)
            if is_static && !has_source_location(&cause) && !links_statically(source)? =>
        {
            compile_once(source, launch)
        }
        outcome => Ok(outcome),
    }
}

/// Returns whether `-static` works. The first call checks by building an empty program.
fn links_statically(source: &Compilation) -> Result<bool, RunError> {
    let toolchain = source.toolchain;
    if let Some(&known) = toolchain.links_statically.get() {
        return Ok(known);
    }

    let Some(copy) = SourceCopy::probe(&toolchain.language) else {
        return Ok(true);
    };
    let context = source.context;
    let name = &toolchain.language.name;
    let probe = Compilation::new(context, name, toolchain, &copy, context.settings.limits);
    let built = probe.build(|launch| compile_once(&probe, launch))?;
    Ok(*toolchain.links_statically.get_or_init(|| matches!(built, Built::Ready(_))))
}

/// Runs the compiler and converts its exit status into an outcome. If the compiler exceeds the
/// wall-clock limit or gets almost no CPU time, the machine may be overloaded. The compiler is then
/// run a second time, while baem runs no other program.
pub(super) fn compile_once(source: &Compilation, launch: &Launch) -> CompileResult {
    let mut finished = run_compiler(source, launch, Cores::Shared)?;
    if let Exit::Stopped(Limit::Clock | Limit::Starved) = finished.exit {
        JudgeEvent::RunsAlone.log(source.name);
        finished = run_compiler(source, launch, Cores::Exclusive)?;
    }

    // Include stdout, since some compilers write their errors there.
    let output = finished.stderr + &decode(&finished.stdout);
    let cause = match finished.exit {
        Exit::Code(0) => return Ok(CompileOutcome::Built),
        Exit::Stopped(Limit::Starved) => return Err(RunError::MachineBusy),
        Exit::Stopped(limit) => Cause::CompilerLimit(limit.exceeded(launch.limits)),
        Exit::NotStarted(error) => Cause::CompilerNotStarted(error),
        Exit::Signal(signal) => Cause::CompilerKilled(signal),
        Exit::Code(code) => compile_error(&output, &source.file())
            .map_or(Cause::CompilerSilent { code }, Cause::CompileError),
    };

    // Detect a full disk from the actual free space, since the compiler's output is unreliable:
    // some linkers do not report a full disk, and a source can make the compiler print a fake
    // message. If the output does report a full disk, believe it unless there is room for the
    // largest file that the compiler may write.
    let reports_full_disk = output.contains("No space left on device");
    let required_space = if reports_full_disk { launch.limits.files } else { MIN_FREE_SPACE };
    if free_space(Path::new(&launch.folder)).is_ok_and(|free| free < required_space) {
        let folder = path_text(&temp_dir());
        return Err(RunError::NoSpace { folder });
    }
    Ok(CompileOutcome::Failed(cause))
}
