//! Writes and reads `shard.jsonl`, which stores the results of one shard: one part of a job that
//! was split across machines. The file is self-contained, so `merge` needs neither the suite nor
//! the solvers.
//!
//! The first JSON line is a heading that describes the job. Then come one line per case, one line
//! per solver, and an end marker. The suite's inputs are divided among the shards, so each input is
//! stored once.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::ShardHeading;
use super::error::{Damage, MergeError};
use super::heading::FORMAT;
use crate::files::encoding::path_text;
use crate::files::{AtPath, FileError, FormatLine, LineError};
use crate::job::{Runs, SolverResult};
use crate::problem::Problem;
use crate::suite::Suite;
use crate::text::Message;
use crate::upgrade;

pub const SHARD_FILE: &str = "shard.jsonl";

/// A line after the heading. Solvers are in the order that the heading gives.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum ShardEntry<Solver> {
    Case(StoredCase),
    Solver(Solver),
    End,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredCase {
    pub index: usize,
    pub name: String,
    pub answer: String,
    /// The path of the case's input file, or None for a built-in case.
    pub file: Option<String>,
    pub input: String,
}

/// Writes a shard file to `out`. `suite` is None for `stress`, which has no suite to store.
pub fn write_shard<R: Runs>(
    heading: &ShardHeading,
    suite: Option<&Suite>,
    solvers: &[SolverResult<R>],
    out: &mut dyn Write,
) -> io::Result<()> {
    serde_json::to_writer(&mut *out, heading)?;
    let mut write = |entry: ShardEntry<&SolverResult<R>>| {
        out.write_all(b"\n")?;
        io::Result::Ok(serde_json::to_writer(&mut *out, &entry)?)
    };
    if let Some(suite) = suite {
        // The shards store the cases in rotation: shard 2 of 3 stores the indices 1, 4, 7 and so
        // on.
        let first_case_index = heading.shard.number.get() as usize - 1;
        let shard_count = heading.shard.count.get() as usize;
        for (index, case) in
            suite.cases.iter().enumerate().skip(first_case_index).step_by(shard_count)
        {
            write(ShardEntry::Case(StoredCase {
                index,
                name: case.name.clone(),
                answer: case.answer.clone(),
                file: case.file.as_deref().map(path_text),
                input: String::from_utf8_lossy(&suite.input(case)?).into_owned(),
            }))?;
        }
    }
    for solver in solvers {
        write(ShardEntry::Solver(solver))?;
    }
    write(ShardEntry::End)?;
    out.write_all(b"\n")
}

/// The shard file in a report folder. Only its heading has been read so far.
pub(super) struct OpenShard {
    pub folder: PathBuf,
    pub heading: ShardHeading,
}

impl OpenShard {
    pub fn in_folder(folder: &Path) -> Result<Self, FileError> {
        folder.metadata().at(folder)?;
        let path = folder.join(SHARD_FILE);
        if !path.exists() {
            return Err(FileError::new(folder, MergeError::NoShard));
        }
        let heading_line = lines_of(&path)?.next().transpose().at(&path)?.unwrap_or_default();
        let format_line: FormatLine = parse(&heading_line, &path, 1)?;
        let format = format_line.check(FORMAT).map_err(|error| error.in_file(&path))?;
        let heading_line = upgrade::shard_heading(format, heading_line)
            .map_err(|error| unreadable(&path, 1, &error))?;
        let heading = parse(&heading_line, &path, 1)?;
        let folder = folder.to_owned();
        Ok(Self { folder, heading })
    }

    /// Reads the lines after the heading. Passes each case to `take_case`, and returns each solver
    /// with its index in the whole job.
    ///
    /// `parse_solver` converts a solver from its stored form. If the conversion fails, the line is
    /// reported as damaged.
    pub fn read<StorableReport: DeserializeOwned, Solver>(
        &self,
        problem: &dyn Problem,
        take_case: &mut dyn FnMut(StoredCase) -> Result<(), Damage>,
        parse_solver: impl Fn(StorableReport) -> Result<Solver, Message>,
    ) -> Result<Vec<(usize, Solver)>, FileError> {
        let path = self.folder.join(SHARD_FILE);
        let mut indices = self.heading.solvers.iter();
        let mut solvers = Vec::new();
        let mut line_number = 1;
        for line in lines_of(&path)?.skip(1) {
            line_number += 1;
            let line = upgrade::shard_entry(self.heading.format, line.at(&path)?, problem)
                .map_err(|error| unreadable(&path, line_number, &error))?;
            let entry_result = match parse(&line, &path, line_number)? {
                ShardEntry::End if indices.len() == 0 => return Ok(solvers),
                ShardEntry::End => break,
                ShardEntry::Case(case) => take_case(case),
                ShardEntry::Solver(stored) => {
                    let solver =
                        parse_solver(stored).map_err(|cause| damaged(&path, line_number, cause))?;
                    let index = indices.next().ok_or(Damage::StrayEntry);
                    index.map(|&index| solvers.push((index, solver)))
                }
            };
            entry_result.map_err(|damage| damaged(&path, line_number, damage.into()))?;
        }
        Err(damaged(&path, line_number, Damage::EndsEarly.into()))
    }
}

fn lines_of(path: &Path) -> Result<impl Iterator<Item = io::Result<Vec<u8>>>, FileError> {
    Ok(BufReader::new(File::open(path).at(path)?).split(b'\n'))
}

fn parse<T: DeserializeOwned>(
    line: &[u8],
    path: &Path,
    line_number: usize,
) -> Result<T, FileError> {
    serde_json::from_slice(line).map_err(|error| unreadable(path, line_number, &error))
}

/// Returns the error for a line whose JSON could not be parsed.
fn unreadable(path: &Path, line: usize, error: &serde_json::Error) -> FileError {
    // Drop serde's position, which is relative to this single line and not to the file.
    let message = error.to_string();
    let message = message.split(" at line ").next().unwrap_or_default();
    damaged(path, line, Message::verbatim(message))
}

fn damaged(path: &Path, line: usize, cause: Message) -> FileError {
    LineError::new(line, MergeError::Damaged(cause)).in_file(path)
}
