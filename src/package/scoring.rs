//! Turning a judge's rules for points into subtasks.
//!
//! Every supported rule is reduced to *parts*. A part is a set of cases that earns its points all
//! or nothing, and may require other parts to pass. An individually scored case is a part of its
//! own.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::notes::SubtaskNote;
use super::settings::PackageError;
use crate::files::{AtPath, FileError};
use crate::subtask::Points;
use crate::suite::StatedSubtask;

/// Maximum number of parts. A part may require all the others, so the cost is quadratic.
const MAX_PARTS: usize = 2000;

pub struct ScoredPart {
    pub name: String,
    pub points: f64,
    pub inputs: Vec<PathBuf>,
    /// The subtask's name and limits. Packages exported by baem store them in a comment.
    pub note: Option<SubtaskNote>,
    /// The indices of the parts that must also pass for this part to earn its points.
    required: BTreeSet<usize>,
}

/// The parts of one package, in the judge's order.
pub struct Scoring {
    /// The settings file, for error messages.
    file: PathBuf,
    pub parts: Vec<ScoredPart>,
}

impl Scoring {
    pub fn new(file: &Path) -> Self {
        Self { file: file.to_owned(), parts: Vec::new() }
    }

    /// Adds a part, and returns its index.
    pub fn add(&mut self, name: String, points: f64, inputs: Vec<PathBuf>) -> usize {
        self.parts.push(ScoredPart { name, points, inputs, note: None, required: BTreeSet::new() });
        self.parts.len() - 1
    }

    /// Makes the points of `part` depend on `other`, and on all that `other` depends on so far.
    pub fn require(&mut self, part: usize, other: usize) -> Result<(), FileError> {
        if self.parts.len() > MAX_PARTS {
            return Err(FileError::new(&self.file, PackageError::TooManyParts { max: MAX_PARTS }));
        }
        if !self.parts[part].required.contains(&other) {
            let indirect = self.parts[other].required.clone();
            self.parts[part].required.extend(indirect);
            self.parts[part].required.insert(other);
        }
        Ok(())
    }

    /// Makes each of `parts` depend on all of `others`.
    pub fn require_all(
        &mut self,
        parts: Range<usize>,
        others: Range<usize>,
    ) -> Result<(), FileError> {
        for part in parts {
            // Go in reverse: the last part often depends on the earlier ones already, which saves
            // copying.
            for other in others.clone().rev() {
                self.require(part, other)?;
            }
        }
        Ok(())
    }

    pub fn points_of(&self, parts: Range<usize>) -> f64 {
        self.parts[parts].iter().map(|part| part.points).sum()
    }

    /// Whether all cases are scored individually and are worth equal points, as in a suite without
    /// subtasks.
    pub fn is_uniform(&self) -> bool {
        self.parts.iter().all(|part| {
            part.inputs.len() == 1
                && part.required.is_empty()
                && part.note.is_none()
                && part.points > 0.0
                && part.points == self.parts[0].points
        })
    }

    /// Gives the first note to the first part, the second to the second, and so on. A note has a
    /// subtask's name and limits, from a comment that baem exported. If there are too many notes,
    /// or a part with points is left without one, attaches nothing and returns a warning.
    pub fn attach_notes(&mut self, notes: Vec<SubtaskNote>) -> Option<FileError> {
        let note_count = notes.len();
        if note_count == 0 {
            return None;
        }
        if note_count > self.parts.len() || self.points_of(note_count..self.parts.len()) > 0.0 {
            return Some(FileError::new(&self.file, PackageError::NotesDoNotFit));
        }
        for (part, note) in self.parts.iter_mut().zip(notes) {
            part.note = Some(note);
        }
        None
    }

    /// Converts the parts to subtasks. If baem exported the package, their original order is
    /// restored. A part without points is left out, unless it has a note or another part requires
    /// it.
    pub fn into_subtasks(self) -> Result<Vec<StatedSubtask>, FileError> {
        let required: BTreeSet<_> = self.parts.iter().flat_map(|part| &part.required).collect();
        let mut kept: Vec<_> = self.parts.iter().enumerate().collect();
        kept.retain(|(index, part)| {
            part.points != 0.0 || part.note.is_some() || required.contains(index)
        });
        if kept.is_empty() {
            return Err(FileError::new(&self.file, PackageError::NoPoints));
        }
        kept.sort_by_key(|(_, part)| part.note.as_ref().map_or(usize::MAX, |note| note.number));

        let mut new_indices = vec![0; self.parts.len()];
        for (new_index, (index, _)) in kept.iter().enumerate() {
            new_indices[*index] = new_index;
        }

        // Round the running total rather than each part, so that three thirds add up to a whole.
        // Points are rounded to six decimal places.
        let rounded = |points: f64| (points * 1e6).round() / 1e6;
        let mut total = 0.0;
        let mut subtasks = Vec::new();
        for (index, part) in kept {
            let points = rounded(rounded(total + part.points) - rounded(total));
            total += part.points;
            let others = part.required.iter().filter(|&&other| other != index);
            subtasks.push(StatedSubtask {
                name: part.note.as_ref().map_or(&part.name, |note| &note.name).clone(),
                points: points.to_string().parse::<Points>().at(&self.file)?,
                limits: part.note.as_ref().map(|note| note.limits),
                inputs: part.inputs.clone(),
                includes: others.map(|&other| new_indices[other]).collect(),
            });
        }
        Ok(subtasks)
    }

    /// Like [`into_subtasks`](Self::into_subtasks), but returns no subtasks if the cases simply
    /// share 100 points evenly.
    pub fn into_subtasks_unless_uniform(self) -> Result<Vec<StatedSubtask>, FileError> {
        let total = self.points_of(0..self.parts.len());
        if self.is_uniform() && (total - 100.0).abs() < 1e-6 {
            return Ok(Vec::new());
        }
        self.into_subtasks()
    }
}
