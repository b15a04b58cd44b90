//! Gives each test a scratch folder to run baem in, and helpers to inspect baem's output and files.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::{PermissionsExt, lchown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use rustix::process::geteuid;
use tempfile::TempDir;

pub use crate::processes::{Started, is_running, wait_for};
use crate::toolchains::has_landlock;

pub const BINARY: &str = env!("CARGO_BIN_EXE_baem");
/// The first official sample, whose answer is 9.
pub const SAMPLE: &str = include_str!("../../cases/samples/1.in");
/// An invalid case: the apple on line 4 is outside the board.
pub const APPLE_IN_ROW_0: &str = "6\n2\n3 4\n0 5\n1\n3 D\n";
/// A shell script that passes the three samples, and needs no toolchain. It distinguishes them by
/// K, the number of apples.
pub const SAMPLE_SOLVER: &str =
    "read n; read k; case $k in 3) echo 9;; 4) echo 21;; 5) echo 13;; esac";

pub fn repository_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Returns the program that tests start as `baem`.
///
/// The sandbox needs the kernel feature Landlock, and without it baem refuses to run a folder of
/// solvers. On such a machine this returns a wrapper script that adds `--no-sandbox`, so that only
/// the tests of the sandbox itself have to be skipped.
pub fn baem_for_tests() -> PathBuf {
    if has_landlock() { BINARY.into() } else { repository_path("tests/fixtures/consenting/baem") }
}

/// Returns a `PATH` on which a shell finds `baem_for_tests`.
pub fn path_with_baem() -> String {
    let folder = baem_for_tests().parent().unwrap().to_owned();
    format!("{}:{}", folder.display(), std::env::var("PATH").unwrap())
}

/// The scratch folders of one test. baem runs in `work`, and keeps its temporary files in
/// `temporary` and its builds in `cache`.
pub struct TestEnv {
    work: TempDir,
    pub temporary: TempDir,
    pub cache: TempDir,
    /// The uid to run baem as, or `None` for the current user.
    user: Option<u32>,
    binary: PathBuf,
}

impl TestEnv {
    pub fn new() -> Self {
        Self {
            work: TempDir::new().unwrap(),
            temporary: TempDir::new().unwrap(),
            cache: TempDir::new().unwrap(),
            user: None,
            binary: baem_for_tests(),
        }
    }

    /// Returns an environment for the current user. If that user is root, also returns an
    /// environment that runs baem as the ordinary user `nobody`.
    pub fn for_each_user() -> Vec<Self> {
        const NOBODY: u32 = 65534;
        let unprivileged_env = geteuid().is_root().then(|| {
            let mut env = Self::new();
            // Copy the binary, because other users may not have access to the build folder.
            let copy = env.path("baem");
            let copied = Command::new("cp").arg(BINARY).arg(&copy).status();
            assert!(copied.unwrap().success());
            env.user = Some(NOBODY);
            env.binary = copy;
            env
        });
        [Self::new()].into_iter().chain(unprivileged_env).collect()
    }

    /// Changes the owner of all test files to the user that runs baem.
    pub fn chown_to_user(&self) {
        let folders = [&self.work, &self.temporary, &self.cache];
        for entry in folders.into_iter().flat_map(walkdir::WalkDir::new) {
            lchown(entry.unwrap().path(), self.user, self.user).unwrap();
        }
    }

    /// Returns an environment that has the samples as the suite `s`.
    pub fn with_samples() -> Self {
        let env = Self::new();
        env.copy("cases/samples", "s");
        env
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.work.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    /// Writes an executable shell script.
    pub fn script(&self, name: &str, body: &str) {
        self.write(name, format!("#!/bin/sh\n{body}\n"));
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }

    /// Copies `folder`, a path in the repository, to `to` in the working folder.
    pub fn copy(&self, folder: &str, to: &str) {
        for (name, content) in files_in(&repository_path(folder)) {
            self.write(&format!("{to}/{name}"), content);
        }
    }

    pub fn remove(&self, name: &str) {
        fs::remove_file(self.path(name)).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Returns the content of every file under `folder`, by its relative path.
    pub fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        files_in(&self.path(folder))
    }

    /// Returns the sorted relative paths of all files under `folder`.
    pub fn names(&self, folder: &str) -> Vec<String> {
        self.files(folder).into_keys().collect()
    }

    /// Returns a string for each row of a CSV file. `columns` lists column names separated by
    /// spaces, and each string has the row's cells in those columns, also separated by spaces.
    pub fn rows(&self, file: &str, columns: &str) -> Vec<String> {
        let rows = csv::Reader::from_path(self.path(file)).unwrap().into_deserialize();
        rows.map(|row| {
            let row: BTreeMap<String, String> = row.unwrap();
            let cells: Vec<_> = columns.split(' ').map(|column| row[column].as_str()).collect();
            cells.join(" ").trim_end().to_owned()
        })
        .collect()
    }

    pub fn cache_entries(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(&self.cache).unwrap();
        entries.map(|entry| entry.unwrap().path()).collect()
    }

    /// Asserts that two reports agree. Ignores time and memory. Also ignores the `mode` column
    /// (whether a run got a new process), since the mode depends on time and memory.
    #[track_caller]
    pub fn assert_same_results(&self, one: &str, other: &str) {
        assert_eq!(self.names(&format!("{one}/")), self.names(other));
        for (file, columns) in [
            (
                "summary.csv",
                "solver language verdict passed total first_failed_case diagnosis note in_common",
            ),
            ("runs.csv", "solver case verdict expected actual note"),
            ("cases.csv", "case answer solvers_failed"),
            ("about.csv", "key value"),
        ] {
            assert_eq!(
                self.rows(&format!("{one}/{file}"), columns),
                self.rows(&format!("{other}/{file}"), columns)
            );
        }
    }

    /// Returns a command for baem. `arguments` is split as a shell would split it.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(&self.binary);
        command.args(shlex::split(arguments).unwrap());
        command
    }

    /// Returns a command for baem that has the programs of `folder` first on its path.
    pub fn command_with_path(&self, folder: &str, arguments: &str) -> Command {
        let mut command = self.command(arguments);
        let path = std::env::var("PATH").unwrap();
        command.env("PATH", format!("{}:{path}", self.path(folder).display()));
        command
    }

    /// Returns a command for a shell that runs `setup_code` and then baem.
    pub fn in_shell(&self, setup_code: &str, arguments: &str) -> Command {
        let mut command = self.program("sh");
        let line = format!("{setup_code}; exec \"$0\" {arguments}");
        command.args(["-c", &line]).arg(&self.binary);
        command
    }

    /// Returns a command for any program, with the working folder and variables of this test.
    pub fn program(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        if let Some(user) = self.user {
            command.uid(user).gid(user);
        }
        command
            .current_dir(&self.work)
            .env("TMPDIR", self.temporary.path())
            .env("BAEM_CACHE_DIR", self.cache.path())
            .env("XDG_CONFIG_HOME", self.path("config"))
            .env("BAEM_UNDER_TEST", BINARY)
            .env("BAEM_LANG", "en")
            .env_remove("CLICOLOR_FORCE");
        command
    }

    /// Runs baem, and asserts that it exits with `code`: 0 for success, 1 if baem found a fault
    /// such as a failing solver, or 2 for an error.
    #[track_caller]
    pub fn baem(&self, arguments: &str, code: i32) -> Printed {
        self.run(self.command(arguments), "", code)
    }

    /// Runs a command, and asserts that it exits with `code` and leaves no temporary file.
    #[track_caller]
    pub fn run(&self, command: Command, stdin: &str, code: i32) -> Printed {
        let run = assert_cmd::Command::from_std(command).write_stdin(stdin).assert();
        let output = run.code(code).get_output().clone();
        self.assert_no_temporary_file();
        Printed {
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    #[track_caller]
    pub fn assert_no_temporary_file(&self) {
        let leftovers: Vec<_> = fs::read_dir(&self.temporary).unwrap().collect();
        assert!(leftovers.is_empty(), "{leftovers:?}");
    }
}

/// The captured output of a command.
pub struct Printed {
    pub stdout: String,
    pub stderr: String,
}

impl Printed {
    /// Asserts that stdout contains `text`.
    #[track_caller]
    pub fn stdout_has(&self, text: &str) -> &Self {
        assert!(self.stdout.contains(text), "no {text:?} in:\n{}", self.stdout);
        self
    }

    /// Asserts that stderr contains `text`.
    #[track_caller]
    pub fn stderr_has(&self, text: &str) -> &Self {
        assert!(self.stderr.contains(text), "no {text:?} in:\n{}", self.stderr);
        self
    }
}

/// Returns the bytes of a zip of these (name, content) pairs.
pub fn zip_of(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in files {
        let options = zip::write::SimpleFileOptions::default();
        zip.start_file(name.as_ref(), options).unwrap();
        std::io::Write::write_all(&mut zip, content.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Returns the content of every file under `folder`, hidden ones too, by its relative path.
pub fn files_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let entries = walkdir::WalkDir::new(folder).into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file()).map(|entry| {
        let name = entry.path().strip_prefix(folder).unwrap();
        (name.to_str().unwrap().to_owned(), fs::read(entry.path()).unwrap())
    });
    files.collect()
}
