//! Each result as soon as it is known, so that a job that is cut off can be continued.
//!
//! A line of JSON with the format, then one for each result, under the fingerprint of all that it
//! depends on. Lines are only added. One that was cut short is passed over, and its run is repeated.

use std::collections::HashMap;
use std::fs::{File, TryLockError};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::files::{AtPath, Fault, LineFault};
use crate::judge::{ByteSize, Fingerprint, Judged, Usage, Verdict};

const FORMAT: u32 = 1;

pub struct Journal {
    path: PathBuf,
    file: Mutex<File>,
    earlier: Mutex<HashMap<Fingerprint, Judged>>,
}

#[derive(Serialize, Deserialize)]
struct Heading {
    format: u32,
}

#[derive(Serialize, Deserialize)]
struct Line {
    key: Fingerprint,
    verdict: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    actual: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    note: String,
    usage: Option<Figures>,
}

#[derive(Serialize, Deserialize)]
struct Figures {
    cpu_us: u64,
    wall_us: u64,
    memory_kib: u32,
}

impl Journal {
    pub const FILE_NAME: &str = "resume.journal";

    /// Opens that of the report in `folder`, and keeps other jobs out. Without `resume` it is emptied.
    pub fn open(folder: &Path, resume: bool) -> Result<Self, Fault> {
        let path = folder.join(Self::FILE_NAME);
        let opened = File::options()
            .read(true)
            .append(true)
            .create(true)
            .open(&path);
        let mut file = opened.at(&path)?;
        // A file system without locks is no reason to refuse.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(Fault::new(folder, "another baem is writing this report"));
        }
        let earlier = if resume { read(&file, &path)? } else { None };
        let start = match earlier {
            // Ends a line that was cut short.
            Some(_) => file.write_all(b"\n"),
            None => (file.set_len(0)).and_then(|()| append(&mut file, &Heading { format: FORMAT })),
        };
        start.at(&path)?;
        Ok(Self {
            path,
            file: Mutex::new(file),
            earlier: Mutex::new(earlier.unwrap_or_default()),
        })
    }

    /// Hands over the result that an earlier job stored under `key`.
    pub(super) fn take_earlier(&self, key: Fingerprint) -> Option<Judged> {
        let mut earlier = self.earlier.lock().unwrap_or_else(PoisonError::into_inner);
        earlier.remove(&key)
    }

    pub(super) fn record(&self, key: Fingerprint, run: &Judged) -> Result<(), Fault> {
        let line = Line {
            key,
            verdict: run.verdict.code().to_owned(),
            actual: run.actual.clone(),
            note: run.note.clone(),
            usage: run.usage.map(|usage| Figures {
                cpu_us: usage.cpu.as_micros() as u64,
                wall_us: usage.wall.as_micros() as u64,
                memory_kib: usage.memory.as_kib().try_into().unwrap_or(u32::MAX),
            }),
        };
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        append(&mut file, &line).at(&self.path)
    }
}

fn append(file: &mut File, line: &impl Serialize) -> std::io::Result<()> {
    let mut bytes = serde_json::to_vec(line)?;
    bytes.push(b'\n');
    file.write_all(&bytes)
}

/// None if not even the heading was written.
fn read(file: &File, path: &Path) -> Result<Option<HashMap<Fingerprint, Judged>>, Fault> {
    let mut reader = BufReader::new(file);
    let mut heading = Vec::new();
    reader.read_until(b'\n', &mut heading).at(path)?;
    let cause = match serde_json::from_slice(&heading) {
        Ok(Heading { format: FORMAT }) => None,
        Ok(Heading { format }) => Some(format!(
            "format {format} is not known; this baem reads format {FORMAT}"
        )),
        Err(_) if !heading.ends_with(b"\n") => return Ok(None),
        Err(_) => Some("is not a journal of baem; without `--resume` it is replaced".to_owned()),
    };
    if let Some(cause) = cause {
        return Err(LineFault::new(1, cause).in_file(path));
    }
    let mut results = HashMap::new();
    for line in reader.split(b'\n') {
        results.extend(parse(&line.at(path)?));
    }
    Ok(Some(results))
}

fn parse(line: &[u8]) -> Option<(Fingerprint, Judged)> {
    let line: Line = serde_json::from_slice(line).ok()?;
    let run = Judged {
        verdict: Verdict::earned(&line.verdict)?,
        actual: line.actual,
        note: line.note,
        usage: line.usage.map(|figures| Usage {
            cpu: Duration::from_micros(figures.cpu_us),
            wall: Duration::from_micros(figures.wall_us),
            memory: ByteSize::kib(figures.memory_kib.into()),
        }),
    };
    Some((line.key, run))
}
