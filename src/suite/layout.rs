//! The layout of a suite: where its cases are, its subtasks, and how it is judged. The layout comes
//! from a `subtasks.csv`, or from the settings of a judge's package. All paths are relative to the
//! suite.

use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use crate::files::FileError;
use crate::files::storage::Storage;
use crate::files::walk::has_extension;
use crate::judge::{Assembler, ByteSize, CheckerProtocol, OutputComparison};
use crate::problem::Limits;
use crate::subtask::Points;
use crate::text::{Message, Quoted, messages};

messages! {
    pub enum LayoutError {
        /// The package's points and limits are ignored, for this reason.
        Ignored(Message),
        /// A subtask's folder is missing or has no case.
        NoCaseIn(Quoted),
        NoSubtasks,
        /// The folder is not in `subtasks.csv`, so its cases earn no points.
        NotListed,
        /// The judge's settings leave out this many cases.
        NotJudged { cases: usize },
        /// A case of a subtask cannot be read, for this reason.
        IncompleteSubtask(Message),
    }
}

/// A function that reads a judge's settings, or returns None if the suite is not a package. It is
/// injected so that this module does not depend on judge formats.
pub type PackageReader = fn(&SuiteSource) -> Result<Option<SuiteLayout>, FileError>;

/// The files of a suite whose layout is to be read.
pub struct SuiteSource<'a> {
    pub root: &'a Path,
    pub storage: &'a Storage,
    /// The files that may be inputs, in natural order.
    pub files: &'a [PathBuf],
    /// The limits of `--limits`.
    pub limits: Option<Limits>,
}

/// What a suite's settings state, before any case is read.
#[derive(Default)]
pub struct SuiteLayout {
    /// The file of a package that states this layout.
    pub settings_file: Option<PathBuf>,
    /// The cases that are judged. If this is empty, every `NAME.in` is a case.
    pub cases: Vec<StatedCase>,
    /// Where the cases are, if they are packed in an archive or an XML file.
    pub store: Option<CaseStore>,
    pub limits: Option<Limits>,
    pub subtasks: Vec<StatedSubtask>,
    /// Whether to merge cases with identical content into one case shared by several subtasks.
    pub merges_duplicates: bool,
    pub judging: Judging,
    /// The package's own checker, which takes the place of `judging.comparison`.
    pub checker: Option<StatedChecker>,
    /// Why baem cannot grade the package as its judge would. Its cases can still be checked.
    pub refusal: Option<FileError>,
    pub warnings: Vec<FileError>,
}

/// A case as the settings name it.
#[derive(Clone)]
pub struct StatedCase {
    pub input: PathBuf,
    /// The answer file. If None, it is next to the input and has the same stem.
    pub answer: Option<PathBuf>,
}

/// An archive or an XML file that holds the cases of a package.
pub struct CaseStore {
    pub root: PathBuf,
    pub storage: Storage,
}

/// The sources of a package's checker, which is not built yet.
pub struct StatedChecker {
    /// The file or the folder that the settings name, for messages.
    pub path: PathBuf,
    /// The files that may be part of the checker, as paths in `storage`.
    pub files: Vec<PathBuf>,
    pub storage: Storage,
    pub protocol: CheckerProtocol,
    /// Extra arguments for the checker, passed after the arguments that `protocol` requires.
    pub flags: Vec<String>,
}

/// A subtask as the settings state it.
pub struct StatedSubtask {
    pub name: String,
    pub points: Points,
    /// The subtask's limits. If None, the limits of the whole suite apply.
    pub limits: Option<Limits>,
    pub inputs: Vec<PathBuf>,
    /// The indices of the subtasks whose cases must also pass for this subtask to earn its points.
    pub includes: Vec<usize>,
}

/// How a package's judge runs a solver and checks its output. The default is baem's own way.
#[derive(Clone, Copy, Default)]
pub struct Judging {
    pub time: Option<Duration>,
    /// Whether the package states no time limit, and leaves the judge to derive one from the
    /// running times of the setter's solutions.
    pub derives_time: bool,
    pub memory: Option<ByteSize>,
    pub output: Option<ByteSize>,
    /// Whether the limits apply to all languages, with no extra time or memory for any.
    pub has_no_language_allowance: bool,
    pub comparison: OutputComparison,
    /// Whether the judge ends every line of an input with LF before a solver reads it.
    pub normalizes_inputs: bool,
}

impl Judging {
    /// The output limit to use when the judge has practically none.
    pub const AMPLE_OUTPUT: ByteSize = ByteSize::mib(64);
}

impl SuiteSource<'_> {
    /// Returns the testlib checker whose source is `file`, with the headers in `header_folders`.
    /// Returns `None` if the suite has no such file.
    pub fn testlib_checker(&self, file: &Path, header_folders: &[&Path]) -> Option<StatedChecker> {
        let path = self.root.join(file);
        if !is_inside_suite(file) || !self.storage.holds(&path) {
            return None;
        }
        let mut files = vec![path.clone()];
        for folder in header_folders.iter().map(|folder| self.root.join(folder)) {
            let in_folder = self.storage.tree(&folder, |_| false).files.into_iter();
            let headers = in_folder.filter(|file| Assembler::is_header(file));
            files.extend(headers.map(|header| folder.join(header)));
        }
        let storage = self.storage.clone();
        let protocol = CheckerProtocol::Testlib;
        Some(StatedChecker { path, files, storage, protocol, flags: Vec::new() })
    }

    /// Whether a file may be an input in some layout: `NAME.in`, `NAME7.txt`, or `07`.
    pub fn may_be_input(file: &Path) -> bool {
        let stem = file.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
        if file.extension().is_none() {
            return stem.parse::<u32>().is_ok();
        }
        let ends_in_number = stem.ends_with(|last: char| last.is_ascii_digit());
        has_extension(file, "in") || (has_extension(file, "txt") && ends_in_number)
    }

    /// Returns the files that are named `NAME.in`.
    pub fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().filter(|file| has_extension(file, "in"))
    }
}

/// Whether a path that a package names stays within that package.
pub fn is_inside_suite(file: &Path) -> bool {
    file.components().all(|part| matches!(part, Component::Normal(_)))
}
