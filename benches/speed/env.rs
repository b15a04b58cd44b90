//! Gives each benchmark a scratch folder to run commands in, and functions to time them.

use std::error::Error;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use tempfile::TempDir;

pub type BenchResult<T = ()> = Result<T, Box<dyn Error>>;

/// The scratch folder of one benchmark.
pub struct BenchEnv(TempDir);

impl BenchEnv {
    pub fn new() -> BenchResult<Self> {
        let env = Self(TempDir::new()?);
        fs::create_dir(env.path("temporary"))?;
        // `oj` (online-judge-tools) checks for updates unless its cache records a recent check.
        // Write such a record, so that no network request adds to the measured time of `oj`.
        let update_check_record = r#"{"time": 1e12, "version": "0.0.0"}"#;
        env.write(
            "cache/online-judge-tools/pypi.json",
            &format!(
                r#"{{"online-judge-tools": {update_check_record}, "online-judge-api-client": {update_check_record}}}"#
            ),
        )?;
        Ok(env)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) -> BenchResult {
        let path = self.path(name);
        fs::create_dir_all(path.with_file_name(""))?;
        Ok(fs::write(path, text)?)
    }

    /// Makes a command by splitting `line` at its spaces. The program name `baem` is replaced with
    /// the binary under test.
    pub fn command(&self, line: &str) -> Command {
        let mut words = line.split_whitespace();
        let mut command = Command::new(match words.next().unwrap_or_default() {
            "baem" => env!("CARGO_BIN_EXE_baem"),
            other => other,
        });
        command
            .args(words)
            .current_dir(&self.0)
            .env("TMPDIR", self.path("temporary"))
            .env("XDG_CACHE_HOME", self.path("cache"))
            .env("BAEM_LANG", "en")
            .env_remove("BAEM_CACHE_DIR")
            // Remove the library path that Cargo sets, since searching it slows every process
            // start.
            .env_remove("LD_LIBRARY_PATH")
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        command
    }

    pub fn run(&self, line: &str) -> BenchResult {
        run_checked(&mut self.command(line))
    }

    /// Runs a command, and accepts exit code 1 (a failing solver) as well as 0.
    pub fn run_allowing_findings(&self, line: &str) -> BenchResult {
        match self.command(line).status()?.code() {
            Some(0 | 1) => Ok(()),
            code => Err(format!("{line} ended with {code:?}").into()),
        }
    }

    /// Returns the input files of a suite, sorted by name.
    pub fn inputs(&self, suite: &str) -> BenchResult<Vec<PathBuf>> {
        let mut inputs: Vec<_> = fs::read_dir(self.path(suite))?
            .flatten()
            .map(|entry| entry.path())
            .filter(|path| path.extension() == Some("in".as_ref()))
            .collect();
        inputs.sort();
        Ok(inputs)
    }
}

/// Returns the path of the Python interpreter, bypassing any version manager's shim. A shim starts
/// slowly, which would bias the comparison towards baem.
pub fn real_python() -> BenchResult<String> {
    let arguments = ["-c", "import sys; print(sys.executable, end='')"];
    let output = Command::new("python3").args(arguments).output()?;
    Ok(String::from_utf8(output.stdout)?)
}

/// Runs a command and fails unless it succeeds, since the time of a failed run means nothing.
pub fn run_checked(command: &mut Command) -> BenchResult {
    let status =
        command.status().map_err(|error| format!("{:?}: {error}", command.get_program()))?;
    if !status.success() {
        return Err(format!("{command:?} ended with {status}").into());
    }
    Ok(())
}

/// Runs `work`, and returns how many seconds it took.
pub fn seconds(work: impl FnOnce() -> BenchResult) -> BenchResult<f64> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed().as_secs_f64())
}

/// Returns the median time of `work`, which receives the round number.
pub fn median_seconds(rounds: usize, work: impl Fn(usize) -> BenchResult) -> BenchResult<f64> {
    let times = (0..rounds).map(|round| seconds(|| work(round)));
    Ok(median(times.collect::<BenchResult<_>>()?))
}

pub fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
