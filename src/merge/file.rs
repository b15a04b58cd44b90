//! `shard.jsonl`: all that `merge` needs of a shard, so that it needs no suite and no solver.
//!
//! A line of JSON with the heading, one for each entry, and one that marks the end. The inputs of a
//! suite are dealt out over the shards, so together they hold one copy of it.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::identity::Identity;
use crate::files::text::path_text;
use crate::files::{AtPath, FileError, LineError, unknown_format};
use crate::grade::{Graded, StopRule};
use crate::judge::{Conditions, Diagnostics, Fingerprint, RunResult, Settings, Solver, Verdict};
use crate::shard::{Dealt, Shard};
use crate::stress::Stressed;
use crate::suite::Suite;

const FORMAT: u32 = 1;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ShardFile {
    pub shard: Shard,
    pub(super) identity: Identity,
    pub work: Work,
    pub conditions: Conditions,
    /// In the whole job.
    pub solver_count: usize,
    /// Where its own solvers stand among those.
    pub places: Vec<usize>,
    pub is_partial: bool,
    /// As they were printed.
    pub errors: Vec<String>,
    pub warnings: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Work {
    Grade {
        rule: StopRule,
        case_count: usize,
        limits: String,
        is_trusted: bool,
    },
    Stress {
        seed: u64,
        family: String,
    },
}

#[derive(Serialize, Deserialize)]
struct Heading<Rest> {
    format: u32,
    #[serde(flatten)]
    rest: Rest,
}

/// Solvers stand in the order of `places`.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Entry<'a> {
    Case(CaseEntry),
    Graded(GradedEntry<'a>),
    Stressed(Cow<'a, Stressed>),
    End,
}

#[derive(Serialize, Deserialize)]
pub(super) struct CaseEntry {
    pub place: usize,
    pub name: String,
    pub answer: String,
    /// None for a built-in case.
    pub file: Option<String>,
    pub input: String,
}

#[derive(Serialize, Deserialize)]
pub(super) struct GradedEntry<'a> {
    pub name: String,
    pub language: String,
    pub expected: Verdict,
    pub is_distrusted: bool,
    /// Each with the place of its case.
    pub runs: Vec<(usize, Cow<'a, RunResult>)>,
}

impl ShardFile {
    pub const NAME: &str = "shard.jsonl";

    /// `cases` stands for all that decides which cases are run.
    pub fn new(
        shard: Shard,
        solvers: &[Solver],
        dealt: &[Dealt<Solver>],
        (work, cases): (Work, Fingerprint),
        settings: &Settings,
    ) -> Self {
        Self {
            shard,
            identity: Identity::of(solvers, cases, settings),
            work,
            conditions: settings.conditions(),
            solver_count: solvers.len(),
            places: dealt.iter().map(|it| it.place).collect(),
            is_partial: false,
            errors: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// `earlier` are the faults that came before the job.
    pub fn ended<'a>(
        self,
        is_partial: bool,
        earlier: impl IntoIterator<Item = &'a FileError>,
        diagnostics: &'a Diagnostics,
    ) -> Self {
        let errors = earlier.into_iter().chain(&diagnostics.errors);
        Self {
            is_partial,
            errors: errors.map(FileError::to_string).collect(),
            warnings: diagnostics.warnings.clone(),
            ..self
        }
    }

    pub fn write_grading(
        &self,
        suite: &Suite,
        solvers: &[Graded],
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let cases = suite.cases.iter().enumerate();
        let own = cases.skip(self.shard.number.get() as usize - 1);
        let cases = own
            .step_by(self.shard.count.get() as usize)
            .map(|(place, case)| {
                let input = suite.input(case).map_err(io::Error::other)?;
                Ok(Entry::Case(CaseEntry {
                    place,
                    name: case.name.clone(),
                    answer: case.answer.clone(),
                    file: case.file.as_deref().map(path_text),
                    input: String::from_utf8_lossy(&input).into_owned(),
                }))
            });
        let solvers = solvers.iter().map(|solver| {
            let runs = solver.own_runs();
            Ok(Entry::Graded(GradedEntry {
                name: solver.name.clone(),
                language: solver.language.clone(),
                expected: solver.expected,
                is_distrusted: solver.is_distrusted,
                runs: runs.map(|(case, run)| (case, Cow::Borrowed(run))).collect(),
            }))
        });
        self.write(cases.chain(solvers), out)
    }

    pub fn write_stressing(&self, solvers: &[Stressed], out: &mut dyn Write) -> io::Result<()> {
        let entries = solvers.iter().map(Cow::Borrowed).map(Entry::Stressed);
        self.write(entries.map(Ok), out)
    }

    fn write<'a>(
        &self,
        entries: impl Iterator<Item = io::Result<Entry<'a>>>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let heading = Heading {
            format: FORMAT,
            rest: self,
        };
        serde_json::to_writer(&mut *out, &heading)?;
        for entry in entries.chain([Ok(Entry::End)]) {
            out.write_all(b"\n")?;
            serde_json::to_writer(&mut *out, &entry?)?;
        }
        out.write_all(b"\n")
    }
}

/// A shard in a report's folder, of which only the heading has been read.
pub(super) struct OpenShard {
    pub folder: PathBuf,
    pub heading: ShardFile,
}

impl OpenShard {
    pub fn in_folder(folder: &Path) -> Result<Self, FileError> {
        folder.metadata().at(folder)?;
        let path = folder.join(ShardFile::NAME);
        if !path.exists() {
            return Err(FileError::new(
                folder,
                "holds no finished report of a run with `--shard`",
            ));
        }
        let first = lines_of(&path)?.next().transpose().at(&path)?;
        let first = first.unwrap_or_default();
        let damaged = |error| damage(&path, 1, error);
        let Heading::<()> { format, .. } = serde_json::from_slice(&first).map_err(damaged)?;
        if format != FORMAT {
            let cause = unknown_format(format, FORMAT);
            return Err(LineError::new(1, cause).in_file(&path));
        }
        Ok(Self {
            folder: folder.to_owned(),
            heading: serde_json::from_slice(&first).map_err(damaged)?,
        })
    }

    /// Hands over each entry; a solver with its place in the job. `take` says what is wrong with one.
    pub fn read(
        &self,
        mut take: impl FnMut(Entry<'static>, Option<usize>) -> Result<(), String>,
    ) -> Result<(), FileError> {
        let (path, mut number) = (self.folder.join(ShardFile::NAME), 1);
        let mut places = self.heading.places.iter().copied();
        for line in lines_of(&path)?.skip(1) {
            number += 1;
            let entry = serde_json::from_slice(&line.at(&path)?);
            let taken = match entry.map_err(|error| damage(&path, number, error))? {
                Entry::End if places.len() == 0 => return Ok(()),
                Entry::End => break,
                case @ Entry::Case(_) => take(case, None),
                solver => take(solver, places.next()),
            };
            taken.map_err(|cause| damage(&path, number, cause))?;
        }
        Err(damage(&path, number, "it ends too early"))
    }
}

fn lines_of(path: &Path) -> Result<impl Iterator<Item = io::Result<Vec<u8>>>, FileError> {
    Ok(BufReader::new(File::open(path).at(path)?).split(b'\n'))
}

fn damage(path: &Path, line: usize, cause: impl ToString) -> FileError {
    let cause = cause.to_string();
    // serde counts from the start of the one line that it was given.
    let cause = cause.split(" at line ").next().unwrap_or_default();
    LineError::new(line, format!("is damaged: {cause}; run this shard again")).in_file(path)
}
