//! Checking that a toolchain (a language's compiler and runtime) works, by building and running an
//! empty program. This check is called a *probe*.
//!
//! A toolchain may fail on every program, for example because its headers are missing. The probe
//! detects this, so that the failure is reported as a broken toolchain and not as the solver's
//! fault.

use std::env::temp_dir;
use std::path::PathBuf;
use std::time::Duration;

use super::build::{Compilation, compile};
use super::context::JudgeContext;
use super::error::ToolchainError;
use super::languages::Language;
use super::run::run_fresh;
use super::source::SourceCopy;
use super::stderr::{SourceFile, crash_report, last_error_line};
use super::system::Exit;
use super::toolchain::Toolchain;
use super::{Built, ByteSize, RunError, SolverLimits};
use crate::files::encoding::path_text;
use crate::text::ToMessage;

const PROBE_LIMITS: SolverLimits =
    SolverLimits::new(Duration::from_secs(10), ByteSize::mib(1024), ByteSize::mib(1));

/// What the `baem doctor` command reports about a language.
pub struct LanguageCheck {
    pub language: String,
    pub limits: SolverLimits,
    /// The language's toolchain, or the reason why it cannot be used.
    pub found: Result<WorkingToolchain, RunError>,
}

/// A toolchain that has built and run an empty program.
#[derive(Clone)]
pub struct WorkingToolchain {
    pub version: Option<String>,
    pub programs: Vec<PathBuf>,
}

impl LanguageCheck {
    /// Finds the toolchain of `language` and probes it.
    pub(super) fn of(language: &Language, context: &JudgeContext) -> Self {
        let found = context.toolchain(&language.name).and_then(|toolchain| {
            check_toolchain(toolchain, context)?;
            Ok(WorkingToolchain {
                version: toolchain.tools.first().and_then(|tool| tool.version(context.progress)),
                programs: toolchain.programs().map(Into::into).collect(),
            })
        });

        Self {
            language: language.name.clone(),
            limits: context.settings.limits_for(language),
            found,
        }
    }
}

/// Fails if the toolchain cannot build and run an empty program. The result is cached for the job.
pub fn check_toolchain(toolchain: &Toolchain, context: &JudgeContext) -> Result<(), RunError> {
    if let Some(cached_outcome) = toolchain.probe_result.get() {
        return Ok(cached_outcome.clone()?);
    }
    let outcome = match probe_in_and_outside_sandbox(toolchain, context)? {
        ProbeOutcome::Works => Ok(()),
        ProbeOutcome::Broken(error) => Err(error),
    };
    Ok(toolchain.probe_result.get_or_init(|| outcome).clone()?)
}

enum ProbeOutcome {
    Works,
    Broken(ToolchainError),
}

/// Probes the toolchain. If the probe fails in the sandbox, it is repeated without the sandbox, to
/// distinguish a sandbox problem from a broken installation.
fn probe_in_and_outside_sandbox(
    toolchain: &Toolchain,
    context: &JudgeContext,
) -> Result<ProbeOutcome, RunError> {
    let ProbeOutcome::Broken(error) = run_probe(toolchain, context)? else {
        return Ok(ProbeOutcome::Works);
    };
    let Some(unconfined) = context.without_sandbox()? else {
        return Ok(ProbeOutcome::Broken(error));
    };

    let language = toolchain.language.name.clone();
    let unconfined_outcome = run_probe(unconfined.toolchain(&language)?, &unconfined)?;
    if matches!(unconfined_outcome, ProbeOutcome::Broken(_)) {
        return Ok(unconfined_outcome);
    }

    // The toolchain works without the sandbox, so the sandbox caused the failure.
    let cause = match error {
        ToolchainError::CannotBuild { cause, .. } | ToolchainError::CannotRun { cause, .. } => {
            cause
        }
        _ => Box::default(),
    };
    Ok(ProbeOutcome::Broken(ToolchainError::NotInSandbox { language, cause }))
}

/// Builds and runs the language's empty program. If the language's definition has no such program,
/// the toolchain is assumed to work.
fn run_probe(toolchain: &Toolchain, context: &JudgeContext) -> Result<ProbeOutcome, RunError> {
    let language_definition = &toolchain.language;
    let Some(empty_source) = SourceCopy::probe(language_definition) else {
        return Ok(ProbeOutcome::Works);
    };
    let probe = Compilation::new(
        context,
        &language_definition.name,
        toolchain,
        &empty_source,
        PROBE_LIMITS,
    );
    let language = language_definition.name.clone();
    let install = language_definition.install.clone();
    let finished = match probe.build(|launch| compile(&probe, launch))? {
        Built::Ready(program) => run_fresh(context, &program, &[], None)?.finished,
        Built::CompileError(result) => {
            let cause = Box::new(result.cause.to_message());
            return Ok(ProbeOutcome::Broken(ToolchainError::CannotBuild {
                language,
                cause,
                install,
            }));
        }
    };

    Ok(match finished.exit {
        Exit::Code(0) => ProbeOutcome::Works,
        Exit::NotStarted(_) => {
            let folder = path_text(&temp_dir());
            ProbeOutcome::Broken(ToolchainError::NothingStarts { language, folder })
        }
        _ => {
            let report = crash_report(&finished.stderr, &SourceFile::default());
            let error =
                report.map(|crash| crash.error).or_else(|| last_error_line(&finished.stderr));
            let cause = Box::new(error.to_message());
            ProbeOutcome::Broken(ToolchainError::CannotRun { language, cause, install })
        }
    })
}
