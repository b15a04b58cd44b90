//! The file `resume.journal`. Each result is appended to it as soon as the result is known, so that
//! `--resume` can continue an interrupted job.
//!
//! The file is JSON Lines. The first line is a header with the format version. Every other line is
//! an entry, keyed by a fingerprint (a hash) of everything that the entry depends on. The last
//! entry for a key wins. A truncated line is skipped, and its run is repeated. Lines written by
//! earlier releases stay in the file, and the `upgrade` module reads them.
//!
//! Besides results, the journal records flags about each solver's warm runs. A *fresh* run starts a
//! new process. A *warm* run saves that time by using a *host*: a Python, JVM or Node.js process
//! that is already running.

use std::collections::HashMap;
use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, Once, OnceLock};

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::files::atomic::{Owner, RenameWarning, WriteError, rename_as_backup};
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

/// The open journal file, which all threads of a job append to.
pub struct Journal {
    path: PathBuf,
    file: Mutex<File>,
    earlier: Mutex<EarlierLines>,
    /// The first write error, which stops the job.
    error: OnceLock<FileError>,
    /// The warning to show if a user's file had the journal's name and was renamed to make room.
    pub rename_warning: Option<RenameWarning>,
}

/// What earlier jobs wrote to the journal.
#[derive(Default)]
struct EarlierLines {
    entries: HashMap<Fingerprint, JournalEntry>,
    /// Lines in an older format. A solver's lines are converted when `Journal::for_solver` is
    /// called for that solver.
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

/// A fact about one solver that a resumed job needs to know.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Flag {
    /// A warm run and a fresh run of the solver gave different results on the same case.
    WarmMismatch,
    /// The warm runs that took the most time and memory have been repeated as fresh runs.
    HeaviestConfirmed,
    /// A host has checked that the program uses only features that behave the same in warm and
    /// fresh runs. A resumed job may therefore reuse the program's warm results.
    Qualified,
}

/// One solver's part of the journal.
pub struct SolverJournal<'a> {
    journal: &'a Journal,
    /// The fingerprint of everything that the solver's results depend on, except the case.
    solver: Fingerprint,
    /// The fingerprint of each case of the suite.
    cases: &'a [Fingerprint],
    /// Ensures that `Flag::Qualified` is written once, before the first warm result.
    write_qualified_flag: Once,
}

impl Journal {
    pub const FILE_NAME: &str = "resume.journal";

    /// Opens and locks the journal of the report in `folder`. Unless `resume` is true, the journal
    /// is emptied.
    pub fn open(folder: &Path, resume: bool) -> Result<Self, FileError> {
        let path = folder.join(Self::FILE_NAME);
        let mut options = File::options();
        let options = options.read(true).write(true).truncate(false).create(true);
        let mut file = options.open(&path).at(&path)?;
        // Other lock errors are ignored, so that file systems without locking still work.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(FileError::new(folder, WriteError::InUse));
        }
        let earlier = if resume { read_earlier_lines(&file, &path)? } else { None };
        // The file is about to be emptied. If baem did not write it, rename it instead and start
        // again with a new file.
        if earlier.is_none() && owner_of(&file) == Owner::User {
            drop(file);
            let rename_warning = Some(rename_as_backup(&path)?);
            return Self::open(folder, resume).map(|journal| Self { rename_warning, ..journal });
        }
        let (header_width, earlier) = earlier.unzip();
        write_header(&mut file, header_width).at(&path)?;
        Ok(Self {
            path,
            file: Mutex::new(file),
            earlier: Mutex::new(earlier.unwrap_or_default()),
            error: OnceLock::new(),
            rename_warning: None,
        })
    }

    /// Returns `Owner::Baem` if `folder` has a journal that baem wrote, and otherwise
    /// `Owner::User`.
    pub fn owner_in(folder: &Path) -> Owner {
        File::open(folder.join(Self::FILE_NAME)).map_or(Owner::User, |file| owner_of(&file))
    }

    pub(super) fn error(&self) -> Option<&FileError> {
        self.error.get()
    }

    /// Opens the part of the journal for the solver of `plan`. `cases` are the fingerprints of the
    /// suite's cases.
    pub(super) fn for_solver<'a>(
        &'a self,
        plan: &Plan,
        cases: &'a [Fingerprint],
    ) -> SolverJournal<'a> {
        let solver_journal = SolverJournal {
            journal: self,
            solver: plan.fingerprint,
            cases,
            write_qualified_flag: Once::new(),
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
    /// Returns the result that an earlier job stored for `case`, and removes it from memory. If
    /// `case` is `None`, returns the stored compile error.
    ///
    /// A result that may be caused by the state of the machine, such as a missing module, is not
    /// returned, so that the run is repeated.
    pub fn take_run(&self, case: Option<usize>) -> Option<RunResult> {
        match locked(&self.journal.earlier).entries.remove(&self.run_key(case))? {
            JournalEntry::Run(run) if !run.depends_on_machine() => Some(run),
            _ => None,
        }
    }

    /// Appends the result for `case`. If `case` is `None`, `run` is the solver's compile error.
    pub fn record_run(&self, case: Option<usize>, run: &RunResult) {
        if run.mode == Mode::Warm {
            self.write_qualified_flag.call_once(|| self.record_flag(Flag::Qualified));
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

    /// Returns the key of a result. The string `compile-error` is part of the file format, and must
    /// not change.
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

/// Decides whether baem wrote this journal. A journal cannot have a checksum, because a job can be
/// killed while appending. So it counts as baem's if every line is a complete or truncated JSON
/// object.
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

/// Writes the header line. `header_width` is the length of the existing header, if there is one. In
/// that case the new header is padded to the same length and overwrites the old one, so the entries
/// are unchanged. Otherwise the file is emptied first.
fn write_header(file: &mut File, header_width: Option<usize>) -> io::Result<()> {
    if header_width.is_none() {
        file.set_len(0)?;
    }
    let header = serde_json::to_string(&FormatLine { format: FORMAT })?;
    file.rewind()?;
    file.write_all(format!("{header:0$}", header_width.unwrap_or(0)).as_bytes())?;
    // In a new file, this newline ends the header. In a resumed file, the last line may be
    // truncated, and the newline separates that line from the next entry.
    file.seek(SeekFrom::End(0))?;
    file.write_all(b"\n")
}

/// Returns the length of the header line and the parsed entries, or `None` if the header is
/// incomplete.
fn read_earlier_lines(
    file: &File,
    path: &Path,
) -> Result<Option<(usize, EarlierLines)>, FileError> {
    let mut reader = BufReader::new(file);
    let mut header = Vec::new();
    reader.read_until(b'\n', &mut header).at(path)?;
    match serde_json::from_slice::<FormatLine>(&header) {
        Ok(format_line) => format_line.check(FORMAT).map_err(|error| error.in_file(path))?,
        Err(_) if !header.ends_with(b"\n") => return Ok(None),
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
    Ok(Some((header.trim_ascii_end().len(), earlier)))
}
