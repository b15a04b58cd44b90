//! Each result as soon as it is known, so that a job that is cut off can be continued.
//!
//! A line of JSON with the format, then one for each result, under the fingerprint of all that it
//! depends on. Lines are only added, and the last for a key counts. One that was cut short is
//! passed over, and its run is repeated.

use std::collections::HashMap;
use std::fs::{File, TryLockError};
use std::io::{BufRead, BufReader, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use serde::{Deserialize, Serialize};

use crate::files::{AtPath, FileError, LineError, unknown_format};
use crate::judge::{Fingerprint, RunResult, Verdict};
use crate::lock::locked;

const FORMAT: u32 = 1;

pub struct Journal {
    path: PathBuf,
    file: Mutex<File>,
    earlier: Mutex<HashMap<Fingerprint, RunResult>>,
}

#[derive(Serialize, Deserialize)]
struct Heading {
    format: u32,
}

#[derive(Serialize, Deserialize)]
struct Line<Run> {
    key: Fingerprint,
    #[serde(flatten)]
    run: Run,
}

impl Journal {
    pub const FILE_NAME: &str = "resume.journal";

    /// Opens that of the report in `folder`, and keeps other jobs out. Without `resume` it is emptied.
    pub fn open(folder: &Path, resume: bool) -> Result<Self, FileError> {
        let path = folder.join(Self::FILE_NAME);
        let opened = File::options()
            .read(true)
            .write(true)
            .truncate(false)
            .create(true)
            .open(&path);
        let mut file = opened.at(&path)?;
        // A file system without locks is no reason to refuse.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(FileError::new(
                folder,
                "another baem is writing this report",
            ));
        }
        let earlier = if resume { read(&file, &path)? } else { None };
        let start = match earlier {
            // It has been read to its end. This ends a line that was cut short.
            Some(_) => file.write_all(b"\n"),
            None => (file.set_len(0).and_then(|()| file.rewind()))
                .and_then(|()| append(&mut file, &Heading { format: FORMAT })),
        };
        start.at(&path)?;
        Ok(Self {
            path,
            file: Mutex::new(file),
            earlier: Mutex::new(earlier.unwrap_or_default()),
        })
    }

    /// Hands over the result that an earlier job stored under `key`.
    pub(super) fn take_earlier(&self, key: Fingerprint) -> Option<RunResult> {
        let mut earlier = locked(&self.earlier);
        earlier.remove(&key)
    }

    /// Notes that something other than a run has come to pass.
    pub(super) fn mark(&self, key: Fingerprint) -> Result<(), FileError> {
        self.record(key, &RunResult::without_output(Verdict::Accepted, ""))
    }

    pub(super) fn record(&self, key: Fingerprint, run: &RunResult) -> Result<(), FileError> {
        let mut file = locked(&self.file);
        append(&mut file, &Line { key, run }).at(&self.path)
    }
}

fn append(file: &mut File, line: &impl Serialize) -> std::io::Result<()> {
    let mut bytes = serde_json::to_vec(line)?;
    bytes.push(b'\n');
    file.write_all(&bytes)
}

/// None if not even the heading was written.
fn read(file: &File, path: &Path) -> Result<Option<HashMap<Fingerprint, RunResult>>, FileError> {
    let mut reader = BufReader::new(file);
    let mut heading = Vec::new();
    reader.read_until(b'\n', &mut heading).at(path)?;
    let cause = match serde_json::from_slice(&heading) {
        Ok(Heading { format: FORMAT }) => None,
        Ok(Heading { format }) => Some(unknown_format(format, FORMAT)),
        Err(_) if !heading.ends_with(b"\n") => return Ok(None),
        Err(_) => Some("is not a journal of baem; without `--resume` it is replaced".to_owned()),
    };
    if let Some(cause) = cause {
        return Err(LineError::new(1, cause).in_file(path));
    }
    let mut results = HashMap::new();
    for line in reader.split(b'\n') {
        let line = serde_json::from_slice::<Line<RunResult>>(&line.at(path)?);
        results.extend(line.map(|line| (line.key, line.run)));
    }
    Ok(Some(results))
}
