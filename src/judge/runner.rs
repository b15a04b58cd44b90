//! Running a program on one input, and judging how that went.

use std::env::temp_dir;
use std::sync::{PoisonError, RwLock};

use tempfile::TempDir;

use super::system::{Exit, Finished, Launch, Launcher, Limit};
use super::{Judged, Program, Verdict, notes};
use crate::files::{AtPath, Fault};
use crate::progress::Progress;

#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error("interrupted")]
    Interrupted,
    /// baem's own failure, which no solver is blamed for.
    #[error("{0}")]
    Tool(String),
}

impl From<Fault> for RunError {
    fn from(fault: Fault) -> Self {
        Self::Tool(fault.to_string())
    }
}

/// What the runners of one job share. Its folder, with all that is left in it, goes when it is dropped.
pub struct Workshop<'a> {
    root: TempDir,
    runners: u32,
    /// Runs share this lock; one that needs the machine to itself takes it alone.
    machine: RwLock<()>,
    progress: &'a dyn Progress,
}

impl<'a> Workshop<'a> {
    pub fn new(runners: usize, progress: &'a dyn Progress) -> Result<Self, Fault> {
        Ok(Self {
            root: TempDir::with_prefix("baem-").at(&temp_dir())?,
            runners: runners as u32,
            machine: RwLock::new(()),
            progress,
        })
    }

    pub fn runner(&self) -> Runner<'_> {
        Runner {
            workshop: self,
            launcher: None,
        }
    }
}

/// Runs one program at a time. Each thread has its own.
pub struct Runner<'a> {
    workshop: &'a Workshop<'a>,
    launcher: Option<Launcher>,
}

impl Runner<'_> {
    pub fn judge(
        &mut self,
        program: &Program,
        input: &[u8],
        expected: &str,
    ) -> Result<Judged, RunError> {
        let (mut finished, mut messages) = self.run(program, input, Self::launch)?;
        if self.may_have_starved(&finished) {
            (finished, messages) = self.run(program, input, Self::launch_alone)?;
        }
        let judged = verdict_of(&finished, &messages, program, expected);
        Ok(Judged {
            usage: Some(finished.usage),
            ..judged
        })
    }

    /// Runs in a new, empty folder. Gives the run and its stderr.
    fn run(
        &mut self,
        program: &Program,
        input: &[u8],
        launch: fn(&mut Self, &Launch, &[u8]) -> Result<Finished, RunError>,
    ) -> Result<(Finished, String), RunError> {
        let folder = self.new_folder()?;
        let order = Launch::new(program.command.clone(), folder.path(), program.limits);
        let finished = launch(self, &order, input)?;
        if let Exit::NotStarted(cause) = &finished.exit
            && program.build_folder.is_some()
        {
            return Err(RunError::Tool(format!(
                "what was built in {} cannot be started ({cause}); set TMPDIR to a folder that allows programs",
                temp_dir().display()
            )));
        }
        let folders = program
            .build_folder
            .iter()
            .chain([&folder])
            .map(TempDir::path);
        let messages = finished.messages(&folders.collect::<Vec<_>>());
        Ok((finished, messages))
    }

    /// Whether the wall guard fell on a program that was as busy as its share of a core allowed.
    fn may_have_starved(&self, finished: &Finished) -> bool {
        let runners = self.workshop.runners;
        finished.exit == Exit::Stopped(Limit::Wall)
            && runners > 1
            && finished.usage.cpu * 2 * runners >= finished.usage.wall
    }

    pub(super) fn new_folder(&self) -> Result<TempDir, Fault> {
        TempDir::with_prefix_in("", &self.workshop.root).at(&temp_dir())
    }

    pub(super) fn launch(&mut self, launch: &Launch, input: &[u8]) -> Result<Finished, RunError> {
        let _shared = self
            .workshop
            .machine
            .read()
            .unwrap_or_else(PoisonError::into_inner);
        self.hand_to_launcher(launch, input)
    }

    fn launch_alone(&mut self, launch: &Launch, input: &[u8]) -> Result<Finished, RunError> {
        let _alone = self
            .workshop
            .machine
            .write()
            .unwrap_or_else(PoisonError::into_inner);
        self.hand_to_launcher(launch, input)
    }

    /// A launcher that failed or was interrupted is dropped, which ends its program.
    fn hand_to_launcher(&mut self, launch: &Launch, input: &[u8]) -> Result<Finished, RunError> {
        let broken = |error| RunError::Tool(format!("baem could not run the program: {error}"));
        let mut launcher = self
            .launcher
            .take()
            .map_or_else(Launcher::start, Ok)
            .map_err(broken)?;
        let finished = launcher.run(launch, input, || self.workshop.progress.is_interrupted());
        let finished = finished.map_err(broken)?.ok_or(RunError::Interrupted)?;
        self.launcher = Some(launcher);
        Ok(finished)
    }
}

/// Time outranks memory, memory output, and all of them a crash, as on most judges.
fn verdict_of(finished: &Finished, messages: &str, program: &Program, expected: &str) -> Judged {
    let how = match &finished.exit {
        Exit::Code(0) => return Judged::compare(expected, &finished.stdout),
        Exit::Stopped(limit) => {
            let note = limit.describe(program.limits);
            // What was printed by the time of a stop differs from run to run, so it is not kept.
            return match limit {
                Limit::Cpu | Limit::Wall => Judged::without_output(Verdict::TimeLimit, note),
                Limit::Memory => Judged::without_output(Verdict::MemoryLimit, note),
                Limit::Output => {
                    Judged::without_output(Verdict::OutputLimit, note).showing(&finished.stdout)
                }
            };
        }
        Exit::Code(code) => format!("exit code {code}"),
        Exit::Signal(name) => format!("killed by {name}"),
        Exit::NotStarted(cause) => format!("could not be started: {cause}"),
    };
    let cause = notes::crash(messages);
    if program
        .out_of_memory
        .is_some_and(|sign| messages.contains(sign))
    {
        return Judged::without_output(
            Verdict::MemoryLimit,
            Limit::Memory.describe(program.limits),
        );
    }
    let note = if cause.is_empty() {
        how
    } else {
        format!("{how}: {cause}")
    };
    Judged::without_output(Verdict::RunTimeError, note).showing(&finished.stdout)
}
