//! Running one program at a time, each run in a new folder.

use std::env::temp_dir;
use std::io;
use std::path::Path;
use std::time::Duration;

use super::scratch::Scratch;
use super::system::{Exit, Finished, Launch, Launcher, Limit, link_to_device};
use super::{ByteSize, JudgeContext, Program, RunResult, SolverLimits, Verdict};
use crate::files::atomic::write_with_folders;
use crate::files::{AtPath, FileError};

/// What keeps a solver from being judged, through no fault of its own.
#[derive(Debug, Clone, thiserror::Error)]
pub enum RunError {
    #[error("interrupted")]
    Interrupted,
    /// This machine cannot build or run it; says what to do.
    #[error("{0}")]
    NoToolchain(String),
    /// baem's own failure.
    #[error("{0}")]
    Tool(String),
}

impl From<FileError> for RunError {
    fn from(error: FileError) -> Self {
        Self::Tool(error.to_string())
    }
}

/// Each thread has its own.
pub struct Runner<'a> {
    pub(super) context: &'a JudgeContext<'a>,
    launcher: Option<Launcher>,
}

impl<'a> Runner<'a> {
    pub(super) fn new(context: &'a JudgeContext<'a>) -> Self {
        Self {
            context,
            launcher: None,
        }
    }

    pub fn judge(
        &mut self,
        program: &Program<'a>,
        input: &[u8],
        expected: &str,
    ) -> Result<RunResult, RunError> {
        let run = self.run(program, input)?;
        self.rule_on(program, run, expected)
    }

    /// For a search that cannot wait: the program gets at most `cpu`, and no second try. So a `TLE`
    /// says only that it took longer than that.
    pub(super) fn judge_in_haste(
        &mut self,
        program: &Program<'a>,
        input: &[u8],
        expected: &str,
        cpu: Duration,
    ) -> Result<RunResult, RunError> {
        let shared = self.context.share_machine();
        let (finished, folder) = self.run_once(program, input, cpu.min(program.limits.cpu))?;
        drop(shared);
        self.rule_on(program, (unless_starved(finished)?, folder), expected)
    }

    fn rule_on(
        &mut self,
        program: &Program<'a>,
        (finished, folder): (Finished, Scratch),
        expected: &str,
    ) -> Result<RunResult, RunError> {
        let settings = self.context.settings;
        let result = program.judge_run(&finished, folder.path(), expected, settings);
        if let (Verdict::RunTimeError, Some((bench, _))) = (result.verdict, &program.origin) {
            self.check_toolchain(bench)?;
        }
        Ok(result)
    }

    /// Gives the run, and the folder as the program left it.
    pub(super) fn run(
        &mut self,
        program: &Program,
        input: &[u8],
    ) -> Result<(Finished, Scratch), RunError> {
        let shared = self.context.share_machine();
        let mut run = self.run_once(program, input, program.limits.cpu)?;
        drop(shared);
        // Programs that share a core or its caches slow each other down.
        let (finished, _) = &run;
        let is_borderline = finished.exit == Exit::Stopped(Limit::Cpu)
            && finished.usage.cpu <= program.limits.cpu_with_grace();
        if is_borderline || matches!(finished.exit, Exit::Stopped(Limit::Starved | Limit::Clock)) {
            let _alone = self.context.take_machine();
            run = self.run_once(program, input, program.limits.cpu)?;
        }
        Ok((unless_starved(run.0)?, run.1))
    }

    fn run_once(
        &mut self,
        program: &Program,
        input: &[u8],
        cpu: Duration,
    ) -> Result<(Finished, Scratch), RunError> {
        let folder = self.context.root.new_folder()?;
        self.prepare_workdir(folder.path(), program, input)
            .at(&temp_dir())?;
        let offered = input.len() * self.context.settings.input_files.len();
        let mut limits = SolverLimits {
            cpu,
            ..program.limits
        };
        limits.files = [limits.files, ByteSize::bytes(offered as u64)]
            .into_iter()
            .sum();
        let launch = program.launch_in(folder.path(), limits);
        Ok((self.hand_to_launcher(&launch, input)?, folder))
    }

    pub(super) fn prepare_workdir(
        &self,
        folder: &Path,
        program: &Program,
        input: &[u8],
    ) -> io::Result<()> {
        for file in &self.context.settings.input_files {
            write_with_folders(&folder.join(file.path()), input)?;
        }
        // On BOJ `./dev/stdin` works too.
        let devices = folder.join("dev");
        if program.hints.names_stdin && !devices.exists() {
            link_to_device(&devices, "/dev")?;
        }
        Ok(())
    }

    pub(super) fn launch(&mut self, launch: &Launch, input: &[u8]) -> Result<Finished, RunError> {
        let _shared = self.context.share_machine();
        unless_starved(self.hand_to_launcher(launch, input)?)
    }

    /// A launcher that failed or was interrupted is dropped, which ends its program.
    fn hand_to_launcher(&mut self, launch: &Launch, input: &[u8]) -> Result<Finished, RunError> {
        let broken = |error| RunError::Tool(format!("baem could not run the program: {error}"));
        let start = || Launcher::start(self.context.settings.sandbox.kernel());
        let mut launcher = self
            .launcher
            .take()
            .map_or_else(start, Ok)
            .map_err(broken)?;
        launcher.run(launch, input).map_err(broken)?;
        let finished = self.context.await_end(&mut launcher).map_err(broken)?;
        let finished = finished.ok_or(RunError::Interrupted)?;
        self.launcher = Some(launcher);
        Ok(finished)
    }
}

/// A machine that is too busy to run a program says nothing about the program.
fn unless_starved(finished: Finished) -> Result<Finished, RunError> {
    match finished.exit {
        Exit::Stopped(Limit::Starved) => Err(RunError::Tool(
            "the machine is too busy: the program hardly got a core".to_owned(),
        )),
        _ => Ok(finished),
    }
}
