//! baem's end of a launcher.

use std::env;
use std::io::{self, BufReader, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use super::LAUNCHER_FLAG;
use super::protocol::{Exit, Launch, News, receive, send};
use crate::judge::Usage;

/// Of stderr, this much of the start and of the end is kept. Errors stand at one or the other.
const STDERR_KEPT: usize = 32 * 1024;
/// All that programs see of the user's environment: what toolchains need to find themselves.
const PASSED_ON: [&str; 4] = ["PATH", "HOME", "JAVA_HOME", "LD_LIBRARY_PATH"];

pub struct Launcher {
    // Fields drop in order: the pipes close, which tells the launcher to leave, then it is awaited.
    orders: ChildStdin,
    news: BufReader<ChildStdout>,
    _process: Awaited,
}

struct Awaited(Child);

impl Drop for Awaited {
    fn drop(&mut self) {
        self.0.wait().ok();
    }
}

pub struct Finished {
    pub exit: Exit,
    pub usage: Usage,
    pub stdout: Vec<u8>,
    stderr: Vec<u8>,
}

impl Finished {
    /// What was written to stderr, without the names of these temporary folders.
    pub fn messages(&self, folders: &[&Path]) -> String {
        let text = String::from_utf8_lossy(&self.stderr).into_owned();
        folders.iter().fold(text, |text, folder| {
            text.replace(&format!("{}/", folder.display()), "")
        })
    }
}

impl Launcher {
    pub fn start() -> io::Result<Self> {
        let passed_on = PASSED_ON
            .iter()
            .filter_map(|name| Some((name, env::var_os(name)?)));
        // This path still works after the binary is replaced by a new build.
        let mut process = Command::new("/proc/self/exe")
            .arg0("baem")
            .arg(LAUNCHER_FLAG)
            .env_clear()
            .envs(passed_on)
            .env("LC_ALL", "C.UTF-8")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            // Ctrl-C must not end it before it has ended its program.
            .process_group(0)
            .spawn()?;
        let pipes = process.stdin.take().zip(process.stdout.take());
        let (orders, news) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(Self {
            orders,
            news: BufReader::new(news),
            _process: Awaited(process),
        })
    }

    /// None if `interrupted` turned true first. After that, or an error, drop the launcher.
    pub fn run(
        &mut self,
        launch: &Launch,
        input: &[u8],
        interrupted: impl Fn() -> bool,
    ) -> io::Result<Option<Finished>> {
        send(&mut self.orders, &(launch, input.len() as u64))?;
        self.orders.write_all(input)?;
        let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
        while !interrupted() {
            let news =
                receive(&mut self.news).map_err(|_| io::Error::other("its launcher was ended"));
            match news? {
                News::Stdout(piece) => stdout.extend(piece),
                News::Stderr(piece) => {
                    stderr.extend(piece);
                    if stderr.len() > 2 * STDERR_KEPT {
                        stderr.drain(STDERR_KEPT..stderr.len() - STDERR_KEPT);
                    }
                }
                News::StillRunning => {}
                News::Ended(exit, usage) => {
                    return Ok(Some(Finished {
                        exit,
                        usage,
                        stdout,
                        stderr,
                    }));
                }
                News::LauncherFailed(cause) => return Err(io::Error::other(cause)),
            }
        }
        Ok(None)
    }
}
