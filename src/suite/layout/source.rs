//! What the reader of a layout is given, and what it returns. Paths are relative to the suite.

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use crate::files::storage::Storage;
use crate::files::walk::has_extension;
use crate::files::{AtPath, FileError, LineError};
use crate::game::Limits;
use crate::subtask::Points;
use crate::text::{Message, Quoted, messages};

messages! {
    pub enum LayoutError {
        Ignored(Message),
        NotesDoNotFit,
        PointsPerCase(String),
        UnknownSubtask(Quoted),
        NoCaseIn(Quoted),
        NoSubtasks,
        NotListed,
        BadParameters,
        NotFps,
        SeveralProblems,
    }
}

pub struct Source<'a> {
    pub root: &'a Path,
    pub storage: &'a Storage,
    /// The files that may be inputs, in natural order.
    pub files: &'a [PathBuf],
    /// Those of `--limits`.
    pub limits: Option<Limits>,
}

#[derive(Default)]
pub struct SuiteLayout {
    /// The inputs that the layout names, each with its answer. Every `NAME.in` is a case too.
    pub cases: Vec<(PathBuf, Option<PathBuf>)>,
    pub limits: Option<Limits>,
    pub subtasks: Vec<StatedSubtask>,
    /// Whether cases of the same content are one case, which several subtasks have.
    pub has_copies: bool,
    pub warnings: Vec<FileError>,
}

pub struct StatedSubtask {
    pub name: String,
    pub points: Points,
    /// None for those of the whole suite.
    pub limits: Option<Limits>,
    pub inputs: Vec<PathBuf>,
    /// The indices of the subtasks whose cases count towards it too.
    pub includes: Vec<usize>,
}

impl Source<'_> {
    /// Whether a file may be an input in some layout.
    pub fn may_be_input(file: &Path) -> bool {
        let (stem, name) = (file.file_stem(), file.file_name().unwrap_or_default());
        let number = stem.and_then(|it| it.to_str()).map(|it| it.trim_start_matches("input"));
        has_extension(file, "in")
            || (number.is_some_and(|it| it.parse::<u32>().is_ok())
                && (stem == Some(name) || has_extension(file, "txt")))
    }

    pub fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().filter(|it| has_extension(it, "in"))
    }

    /// The settings in a YAML file, and its text.
    pub(super) fn yaml<T: DeserializeOwned>(&self, file: &Path) -> Result<(T, String), FileError> {
        let text = self.storage.read_text(file)?;
        let settings = serde_saphyr::from_str(&text).map_err(|error| {
            let line = error.location().map_or(1, |it| it.line() as usize);
            let words = error.without_snippet().to_string();
            let words = words.split(" at line ").next().unwrap_or_default();
            LineError::new(line, Message::verbatim(words)).in_file(file)
        })?;
        Ok((settings, text))
    }
}

impl StatedSubtask {
    /// One that a package only numbers. `file` is named if its points are not valid.
    pub(super) fn numbered(
        index: usize,
        points: f64,
        inputs: Vec<PathBuf>,
        file: &Path,
    ) -> Result<Self, FileError> {
        Ok(Self {
            name: (index + 1).to_string(),
            points: points.to_string().parse::<Points>().at(file)?,
            limits: None,
            inputs,
            includes: Vec::new(),
        })
    }
}
