//! Trying a toolchain on a program that does nothing.
//!
//! A toolchain that fails every program, say for want of a static libc, is no solver's fault.

use std::env::temp_dir;
use std::time::Duration;

use super::build::Thrift;
use super::context::Bench;
use super::languages::Language;
use super::source::SourceCopy;
use super::system::Exit;
use super::{Built, ByteSize, RunError, Runner, SolverLimits, notes};
use crate::files::text::path_text;

const PROBE_LIMITS: SolverLimits = SolverLimits::new(
    Duration::from_secs(10),
    ByteSize::mib(1024),
    ByteSize::mib(1),
);

/// How a language stands on this machine.
pub struct Checked {
    pub language: String,
    pub limits: SolverLimits,
    /// The version and the path of a toolchain that works.
    pub found: Result<String, RunError>,
}

impl<'a> Runner<'a> {
    pub fn check_language(&mut self, language: &Language) -> Checked {
        let found = self.context.bench(&language.name).and_then(|bench| {
            self.check_toolchain(bench)?;
            let paths: Vec<_> = bench.toolchain.programs().map(path_text).collect();
            let version = bench.toolchain.version().unwrap_or_default();
            Ok(notes::joined([version.as_str(), &paths.join(", ")]))
        });
        Checked {
            language: language.name.clone(),
            limits: self.context.limits_for(language),
            found,
        }
    }

    /// Tries the probe once in a job.
    pub(super) fn check_toolchain(&mut self, bench: &'a Bench) -> Result<(), RunError> {
        let defect = match bench.defect.get() {
            Some(known) => known,
            None => {
                let found = self.find_defect(bench)?;
                bench.defect.get_or_init(|| found)
            }
        };
        defect
            .clone()
            .map(RunError::NoToolchain)
            .map_or(Ok(()), Err)
    }

    fn find_defect(&mut self, bench: &'a Bench) -> Result<Option<String>, RunError> {
        let language = &bench.toolchain.language;
        let Some(probe) = &language.probe else {
            return Ok(None);
        };
        let ending = language.endings.first().map_or("", String::as_str);
        let copy = SourceCopy::new(probe.as_bytes(), ending, language);
        let cannot = |act: &str, cause: &str| {
            let name = &language.name;
            format!("the {name} toolchain cannot {act} an empty program ({cause})")
        };
        let (trouble, cause) = match self.build_source(bench, &copy, PROBE_LIMITS, Thrift::None)? {
            Built::CompileError(error) => (cannot("build", &error), error),
            Built::Ready(program) => match self.run(&program, &[])? {
                (finished, _) if finished.exit == Exit::Code(0) => return Ok(None),
                (finished, _) if matches!(finished.exit, Exit::NotStarted(_)) => {
                    let place = format!("nothing in {} starts", temp_dir().display());
                    let advice = "set TMPDIR to a folder that allows programs";
                    return Ok(Some(notes::joined([&cannot("run", &place), advice])));
                }
                (finished, _) => {
                    let crash = notes::crash(&finished.messages);
                    (cannot("run", &crash), crash)
                }
            },
        };
        Ok(Some(
            match notes::refusal(&cause, self.context.settings.sandbox) {
                Some(refusal) => notes::joined([&trouble, refusal]),
                None => language.with_advice(trouble),
            },
        ))
    }
}
