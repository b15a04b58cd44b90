//! baem's end of a host. One that is lost, for whatever reason, only sends its work to a new process.

use std::path::Path;
use std::{fs, io};

use crate::judge::scratch::Scratch;
use crate::judge::system::{Finished, Launch, Launcher, remove_tree};
use crate::judge::{JudgeContext, RunError, SolverLimits, Usage};

pub struct Host {
    // Fields drop in order: the host ends before its folder goes.
    launcher: Launcher,
    folder: Scratch,
}

impl Host {
    /// With what it took to get ready. `folder` is that of `launch`.
    pub fn start(
        context: &JudgeContext,
        launch: Launch,
        forks: bool,
        folder: Scratch,
    ) -> Result<Option<(Self, Usage)>, RunError> {
        let Ok(launcher) = Launcher::start(context.settings.sandbox.kernel()) else {
            return Ok(None);
        };
        let mut host = Self { launcher, folder };
        let ready = host.ask(context, |it| it.start_host(launch, forks))?;
        Ok(ready.map(|ready| (host, ready.usage)))
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// No run may find what an earlier one left.
    pub fn clear_folder(&self) -> io::Result<()> {
        fs::read_dir(self.folder())?.try_for_each(|entry| remove_tree(&entry?.path()))
    }

    /// None if the host is lost, as it is when it passes one of `limits`.
    pub fn run(
        &mut self,
        context: &JudgeContext,
        limits: SolverLimits,
        input: &[u8],
    ) -> Result<Option<Finished>, RunError> {
        self.ask(context, |it| it.run_in_host(limits, input))
    }

    fn ask(
        &mut self,
        context: &JudgeContext,
        order: impl FnOnce(&mut Launcher) -> io::Result<()>,
    ) -> Result<Option<Finished>, RunError> {
        let _shared = context.share_machine();
        let ordered = order(&mut self.launcher);
        let heard = ordered.and_then(|()| context.await_end(&mut self.launcher));
        heard.map_or(Ok(None), |it| it.map(Some).ok_or(RunError::Interrupted))
    }
}
