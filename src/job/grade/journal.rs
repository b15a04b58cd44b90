//! `resume.journal`: each result is appended as soon as it is known, so that `--resume` can
//! continue an interrupted job.
//!
//! The file is JSON Lines. The first line holds the format version. Every other line is an entry,
//! keyed by a fingerprint of everything the entry depends on. The last entry for a key wins. A
//! truncated line is skipped, and its run is repeated. Lines written by earlier releases stay in
//! the file, and `upgrade` reads them.

use std::collections::HashMap;
use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, Once, OnceLock};

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::files::atomic::{Owner, RenameWarning, WriteError, keep_beside};
use crate::files::{AtPath, FileError, FormatLine, LineError};
use crate::judge::{Fingerprint, Mode, Plan, RunResult};
use crate::lock::locked;
use crate::text::messages;
use crate::upgrade::OldJournalLines;

const FORMAT: u32 = 3;

messages! {
    enum JournalError {
        NotAJournal,
    }
}

pub struct Journal {
    path: PathBuf,
    file: Mutex<File>,
    earlier: Mutex<EarlierLines>,
    /// The first write error, which stops the job.
    error: OnceLock<FileError>,
    /// Set if a user's file had the journal's name and was renamed to make room.
    pub kept: Option<RenameWarning>,
}

/// What earlier jobs wrote to the journal.
#[derive(Default)]
struct EarlierLines {
    entries: HashMap<Fingerprint, JournalEntry>,
    /// Lines in an older format, which are upgraded when their solver's journal is opened.
    old: OldJournalLines,
}

#[derive(Serialize, Deserialize)]
struct JournalLine<Entry> {
    key: Fingerprint,
    #[serde(flatten)]
    entry: Entry,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum JournalEntry {
    Run(RunResult),
    Flag(Flag),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Flag {
    /// A warm run and a fresh run of the solver disagreed.
    WarmMismatch,
    /// The solver's heaviest warm runs were confirmed by fresh runs.
    HeaviestConfirmed,
    /// A warm host has checked that the program qualifies for warm runs, so its warm results can be
    /// reused.
    Qualified,
}

/// One solver's part of the journal.
pub struct SolverJournal<'a> {
    journal: &'a Journal,
    solver: Fingerprint,
    cases: &'a [Fingerprint],
    /// Ensures that `Flag::Qualified` is written once, before the first warm result.
    qualified: Once,
}

impl Journal {
    pub const FILE_NAME: &str = "resume.journal";

    /// Opens and locks the journal of the report in `folder`. Without `resume` it is emptied.
    pub fn open(folder: &Path, resume: bool) -> Result<Self, FileError> {
        let path = folder.join(Self::FILE_NAME);
        let mut options = File::options();
        let options = options.read(true).write(true).truncate(false).create(true);
        let mut file = options.open(&path).at(&path)?;
        // Other lock errors are ignored, so that file systems without locking still work.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(FileError::new(folder, WriteError::InUse));
        }
        let earlier = if resume { read(&file, &path)? } else { None };
        if earlier.is_none() && owner_of(&file) == Owner::User {
            drop(file);
            let kept = Some(keep_beside(&path)?);
            return Self::open(folder, resume).map(|journal| Self { kept, ..journal });
        }
        let (header_width, earlier) = earlier.unzip();
        write_heading(&mut file, header_width).at(&path)?;
        Ok(Self {
            path,
            file: Mutex::new(file),
            earlier: Mutex::new(earlier.unwrap_or_default()),
            error: OnceLock::new(),
            kept: None,
        })
    }

    pub fn owner_in(folder: &Path) -> Owner {
        File::open(folder.join(Self::FILE_NAME)).map_or(Owner::User, |file| owner_of(&file))
    }

    pub(super) fn error(&self) -> Option<&FileError> {
        self.error.get()
    }

    /// Opens the part of the journal for the solver of `plan`. `cases` are the fingerprints of the
    /// suite's cases.
    pub(super) fn of_solver<'a>(
        &'a self,
        plan: &Plan,
        cases: &'a [Fingerprint],
    ) -> SolverJournal<'a> {
        let solver_journal = SolverJournal {
            journal: self,
            solver: plan.fingerprint,
            cases,
            qualified: Once::new(),
        };

        // Entries upgraded from an old format never overwrite current entries.
        let mut earlier = locked(&self.earlier);
        let upgraded = earlier.old.take_results(&plan.inputs, plan.fingerprint, cases);
        for (case, run) in upgraded.runs {
            earlier
                .entries
                .entry(solver_journal.run_key(Some(case)))
                .or_insert(JournalEntry::Run(run));
        }
        for (flag, is_set) in [
            (Flag::WarmMismatch, upgraded.has_warm_mismatch),
            (Flag::HeaviestConfirmed, upgraded.is_heaviest_confirmed),
        ] {
            if is_set {
                earlier.entries.insert(solver_journal.flag_key(flag), JournalEntry::Flag(flag));
            }
        }
        if let Some(line) = upgraded.new_line {
            self.append_line(&line);
        }
        solver_journal
    }

    fn append(&self, key: Fingerprint, entry: JournalEntry) {
        self.append_line(&JournalLine { key, entry });
    }

    fn append_line(&self, line: &impl Serialize) {
        let line = serde_json::to_string(line).map_err(io::Error::from);
        let written = line.and_then(|line| locked(&self.file).write_all((line + "\n").as_bytes()));
        if let Err(error) = written.at(&self.path) {
            self.error.get_or_init(|| error);
        }
    }
}

impl SolverJournal<'_> {
    /// Removes and returns the stored result for `case`. If `case` is `None`, returns the stored
    /// compile error.
    pub fn take_run(&self, case: Option<usize>) -> Option<RunResult> {
        match locked(&self.journal.earlier).entries.remove(&self.run_key(case))? {
            JournalEntry::Run(run) if !run.depends_on_machine() => Some(run),
            _ => None,
        }
    }

    pub fn record_run(&self, case: Option<usize>, run: &RunResult) {
        if run.mode == Mode::Warm {
            self.qualified.call_once(|| self.record_flag(Flag::Qualified));
        }
        self.journal.append(self.run_key(case), JournalEntry::Run(run.clone()));
    }

    /// Tells whether an earlier job recorded the flag.
    pub fn has_flag(&self, flag: Flag) -> bool {
        locked(&self.journal.earlier).entries.contains_key(&self.flag_key(flag))
    }

    pub fn record_flag(&self, flag: Flag) {
        self.journal.append(self.flag_key(flag), JournalEntry::Flag(flag));
    }

    /// Returns the key of a result. The string is part of the format, and must not change.
    fn run_key(&self, case: Option<usize>) -> Fingerprint {
        match case {
            Some(case) => self.solver.and(self.cases[case]),
            None => self.solver.and("compile-error"),
        }
    }

    /// Returns the key of a flag. These strings are part of the format, and must not change.
    fn flag_key(&self, flag: Flag) -> Fingerprint {
        match flag {
            Flag::WarmMismatch => self.solver.and("distrusted"),
            Flag::HeaviestConfirmed => self.solver.and("confirmed").and_all(self.cases),
            Flag::Qualified => self.solver.and("qualified"),
        }
    }
}

/// Decides whether baem wrote this journal. No checksum is available, because a job can be killed
/// while appending. Instead, every line must be a complete or truncated JSON object.
fn owner_of(mut file: &File) -> Owner {
    let is_journal_line = |line: Vec<u8>| {
        let error = serde_json::from_slice::<IgnoredAny>(&line).err();
        line.is_empty() || (line.starts_with(b"{") && error.is_none_or(|error| error.is_eof()))
    };
    let lines = file.rewind().map(|()| BufReader::new(file).split(b'\n'));
    let has_only_journal_lines =
        lines.is_ok_and(|mut lines| lines.all(|line| line.is_ok_and(is_journal_line)));
    if has_only_journal_lines { Owner::Baem } else { Owner::User }
}

/// Writes the header line. If `header_width` gives the length of an existing header, overwrites it
/// in place and keeps the entries. Otherwise truncates the file first.
fn write_heading(file: &mut File, header_width: Option<usize>) -> io::Result<()> {
    if header_width.is_none() {
        file.set_len(0)?;
    }
    let heading = serde_json::to_string(&FormatLine { format: FORMAT })?;
    file.rewind()?;
    file.write_all(format!("{heading:0$}", header_width.unwrap_or(0)).as_bytes())?;
    // The newline also ends a truncated last line.
    file.seek(SeekFrom::End(0))?;
    file.write_all(b"\n")
}

/// Returns the length of the header line and the parsed entries, or `None` if the header is
/// incomplete.
fn read(file: &File, path: &Path) -> Result<Option<(usize, EarlierLines)>, FileError> {
    let mut reader = BufReader::new(file);
    let mut heading = Vec::new();
    reader.read_until(b'\n', &mut heading).at(path)?;
    match serde_json::from_slice::<FormatLine>(&heading) {
        Ok(format_line) => format_line.check(FORMAT).map_err(|error| error.in_file(path))?,
        Err(_) if !heading.ends_with(b"\n") => return Ok(None),
        Err(_) => return Err(LineError::new(1, JournalError::NotAJournal).in_file(path)),
    };
    let mut earlier = EarlierLines::default();
    for line in reader.split(b'\n') {
        let line = line.at(path)?;
        if let Ok(JournalLine { key, entry }) = serde_json::from_slice(&line) {
            earlier.entries.insert(key, entry);
        } else {
            earlier.old.add(&line);
        }
    }
    Ok(Some((heading.trim_ascii_end().len(), earlier)))
}
