//! A fresh run: starting a solver as a new process in a new working folder.

use std::env::temp_dir;
use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use walkdir::WalkDir;

use super::Call;
use crate::files::AtPath;
use crate::files::atomic::write_with_folders;
use crate::judge::context::{Cores, JudgeContext};
use crate::judge::log_event::JudgeEvent;
use crate::judge::program::Program;
use crate::judge::scratch::Scratch;
use crate::judge::system::{Exit, Finished, Launch, Limit, link_to_device};
use crate::judge::{ByteSize, RunError, RunSettings};

/// A run that has ended.
pub struct FreshRun {
    pub finished: Finished,
    /// The working folder, as the program left it.
    pub folder: Scratch,
}

/// Runs `program` on `input`. A timeout that may be due to machine load is retried with no other
/// program running. `short_limit` lowers the CPU limit and disables that retry.
pub fn run_fresh(
    context: &JudgeContext,
    program: &Program,
    input: &[u8],
    short_limit: Option<Duration>,
) -> Result<FreshRun, RunError> {
    call_fresh(context, program, &Call::with_stdin(input), short_limit)
}

/// Does the same as `run_fresh`, for a program that also gets arguments or files.
pub fn call_fresh(
    context: &JudgeContext,
    program: &Program,
    call: &Call,
    short_limit: Option<Duration>,
) -> Result<FreshRun, RunError> {
    let run_once = |cores| {
        let folder = context.root.new_folder()?;
        prepare_workdir(folder.path(), program, call, context.settings).at(&temp_dir())?;
        // The files that baem puts in the folder must not count towards the limit on written files.
        let provided_bytes =
            call.stdin.len() * context.settings.input_files.len() + call.size_of_files();
        let mut limits = program.limits;
        limits.cpu = short_limit.map_or(limits.cpu, |short| short.min(limits.cpu));
        limits.files = [limits.files, ByteSize::bytes(provided_bytes as u64)].into_iter().sum();
        let mut launch = program.launch_in(folder.path(), limits);
        launch.command.extend(call.arguments.iter().map(Into::into));
        if cfg!(windows) && !context.settings.input_files.is_empty() {
            run_from_copy(program, &mut launch).at(&temp_dir())?;
        }
        let finished = context.launch(&launch, call.stdin, cores)?;
        Ok::<_, RunError>(FreshRun { finished, folder })
    };

    let mut run = run_once(Cores::Shared)?;
    // Repeat a borderline timeout with no other program running, since programs that share a core
    // or its caches slow each other down.
    let may_be_due_to_load = match run.finished.exit {
        Exit::Stopped(Limit::Cpu) => run.finished.usage.cpu <= program.limits.cpu_with_grace(),
        Exit::Stopped(Limit::Starved | Limit::Clock) => true,
        _ => false,
    };

    if may_be_due_to_load && short_limit.is_none() {
        JudgeEvent::RunsAlone.log(&program.name);
        run = run_once(Cores::Exclusive)?;
    }
    match run.finished.exit {
        Exit::Stopped(Limit::Starved) => Err(RunError::MachineBusy),
        _ => Ok(run),
    }
}

/// Copies the build into the working folder, and changes `launch` to run the copy. A program that
/// looks for the `--input-file` next to its own source then finds it. Only Windows needs this: on
/// other systems, the build folder has a link of that name to stdin.
fn run_from_copy(program: &Program, launch: &mut Launch) -> io::Result<()> {
    let Some(build_folder) = program.folder.as_ref().map(Scratch::path) else {
        return Ok(());
    };
    let folder = Path::new(&launch.folder);
    let copy_path = |path: &Path| Some(folder.join(path.strip_prefix(build_folder).ok()?));

    for entry in WalkDir::new(build_folder) {
        let entry = entry?;
        if let Some(copy) = copy_path(entry.path()).filter(|_| entry.file_type().is_file()) {
            write_with_folders(&copy, fs::read(entry.path())?)?;
        }
    }

    for word in &mut launch.command {
        if let Some(copy) = copy_path(word.as_ref()) {
            *word = copy.into();
        }
    }
    Ok(())
}

/// Puts the files of `call` and of `--input-file` into a working folder, and a link to `/dev` if it
/// is needed.
pub(super) fn prepare_workdir(
    folder: &Path,
    program: &Program,
    call: &Call,
    settings: &RunSettings,
) -> io::Result<()> {
    call.write_files(folder)?;
    for file in &settings.input_files {
        write_with_folders(&folder.join(file.path()), call.stdin)?;
    }
    // Link `dev` to `/dev`, so that the relative path `./dev/stdin` works as it does on Baekjoon
    // Online Judge.
    let devices = folder.join("dev");
    if program.hints.mentions_dev_stdin && !devices.exists() {
        link_to_device(&devices, "/dev")?;
    }
    Ok(())
}
