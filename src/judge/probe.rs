//! Checking that a toolchain works, by building and running an empty program.
//!
//! If a toolchain fails every program, say because its headers are missing, that is no solver's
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
use super::stderr::{SourceFile, crash_report, last_words};
use super::system::Exit;
use super::toolchain::Toolchain;
use super::{Built, ByteSize, RunError, SolverLimits};
use crate::files::encoding::path_text;
use crate::text::ToMessage;

const PROBE_LIMITS: SolverLimits =
    SolverLimits::new(Duration::from_secs(10), ByteSize::mib(1024), ByteSize::mib(1));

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
                toolchain.tools.first().and_then(|it| it.version(context.progress)),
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

/// A toolchain that fails in the sandbox is tried outside it, since the advice differs.
fn find_defect(
    toolchain: &Toolchain,
    context: &JudgeContext,
) -> Result<Option<ToolchainError>, RunError> {
    let Some(confined) = run_probe(toolchain, context)? else {
        return Ok(None);
    };
    let (Some(open), language) = (context.unconfined()?, toolchain.language.name.clone()) else {
        return Ok(Some(confined));
    };
    let outside = run_probe(open.toolchain(&language)?, &open)?;
    Ok(outside.or_else(|| {
        let cause = match confined {
            ToolchainError::CannotBuild { cause, .. } | ToolchainError::CannotRun { cause, .. } => {
                cause
            }
            _ => Box::default(),
        };
        Some(ToolchainError::NotInSandbox { language, cause })
    }))
}

fn run_probe(
    toolchain: &Toolchain,
    context: &JudgeContext,
) -> Result<Option<ToolchainError>, RunError> {
    let table = &toolchain.language;
    let Some(copy) = SourceCopy::probe(table) else {
        return Ok(None);
    };
    let probe = Compilation::new(context, &table.name, toolchain, &copy, PROBE_LIMITS);
    let (language, install) = (table.name.clone(), table.install.clone());
    let finished = match probe.build(|launch| compile(&probe, launch))? {
        Built::Ready(program) => run_fresh(context, &program, &[], None)?.0,
        Built::CompileError(result) => {
            let cause = Box::new(result.cause.to_message());
            return Ok(Some(ToolchainError::CannotBuild { language, cause, install }));
        }
    };
    Ok(match finished.exit {
        Exit::Code(0) => None,
        Exit::NotStarted(_) => {
            let folder = path_text(&temp_dir());
            Some(ToolchainError::NothingStarts { language, folder })
        }
        _ => {
            let report = crash_report(&finished.stderr, &SourceFile::default());
            let error = report.map(|it| it.error).or_else(|| last_words(&finished.stderr));
            let cause = Box::new(error.to_message());
            Some(ToolchainError::CannotRun { language, cause, install })
        }
    })
}
