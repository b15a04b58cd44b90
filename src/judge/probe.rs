//! Checking that a toolchain works, by building and running an empty program.
//!
//! If a toolchain fails every program, say because static libc is missing, that is no solver's
//! fault.

use std::env::temp_dir;
use std::path::PathBuf;
use std::time::Duration;

use super::build::Compilation;
use super::context::JudgeContext;
use super::error::ToolchainError;
use super::languages::Language;
use super::run::{run_fresh, sandbox_hint};
use super::source::SourceCopy;
use super::system::Exit;
use super::toolchain::Toolchain;
use super::{Built, ByteSize, Cause, RunError, SolverLimits, stderr};
use crate::files::encoding::path_text;
use crate::text::ToMessage;

const PROBE_LIMITS: SolverLimits = SolverLimits::new(
    Duration::from_secs(10),
    ByteSize::mib(1024),
    ByteSize::mib(1),
);

/// What `doctor` finds out about a language.
pub struct LanguageCheck {
    pub language: String,
    pub limits: SolverLimits,
    /// The version and the programs of a toolchain that works.
    pub found: Result<(Option<String>, Vec<PathBuf>), RunError>,
}

impl LanguageCheck {
    pub(super) fn of(language: &Language, context: &JudgeContext) -> Self {
        let found = context.toolchain(&language.name).and_then(|toolchain| {
            check_toolchain(toolchain, context)?;
            Ok((
                toolchain.version(),
                toolchain.programs().map(Into::into).collect(),
            ))
        });
        Self {
            language: language.name.clone(),
            limits: context.settings.limits_for(language),
            found,
        }
    }
}

/// Runs the check at most once per job.
pub fn check_toolchain(toolchain: &Toolchain, context: &JudgeContext) -> Result<(), RunError> {
    let probed = match toolchain.probed.get() {
        Some(known) => known,
        None => {
            let defect = find_defect(toolchain, context)?;
            toolchain.probed.get_or_init(|| defect.map_or(Ok(()), Err))
        }
    };
    Ok(probed.clone()?)
}

fn find_defect(
    toolchain: &Toolchain,
    context: &JudgeContext,
) -> Result<Option<ToolchainError>, RunError> {
    let table = &toolchain.language;
    let Some(source) = &table.probe else {
        return Ok(None);
    };
    let extension = table.endings.first().map_or("", String::as_str);
    let copy = SourceCopy::new(source.as_bytes(), extension, table);
    let probe = Compilation::new(context, &table.name, toolchain, &copy, PROBE_LIMITS);
    // Where the sandbox may be the cause, installing would not help.
    let advice = |cause: Option<&Cause>| {
        let hint = cause.and_then(|cause| sandbox_hint(cause, context.settings.sandbox));
        (
            hint.to_message(),
            table.install.clone().filter(|_| hint.is_none()),
        )
    };
    let language = table.name.clone();
    let finished = match probe.build(|launch| probe.compile(launch))? {
        Built::Ready(program) => run_fresh(context, &program, &[], None)?.0,
        Built::CompileError(result) => {
            let (cause, (hint, install)) = (result.note(), advice(result.cause.as_deref()));
            return Ok(Some(ToolchainError::CannotBuild {
                language,
                cause: Box::new(cause),
                hint,
                install,
            }));
        }
    };
    Ok(match finished.exit {
        Exit::Code(0) => None,
        Exit::NotStarted(_) => {
            let folder = path_text(&temp_dir());
            Some(ToolchainError::NothingStarts { language, folder })
        }
        _ => {
            let error = stderr::crash(&finished.stderr);
            let (cause, (hint, install)) = (
                error.to_message(),
                advice(error.map(Cause::CompileError).as_ref()),
            );
            Some(ToolchainError::CannotRun {
                language,
                cause: Box::new(cause),
                hint,
                install,
            })
        }
    })
}
