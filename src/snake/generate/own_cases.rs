//! The cases that a problem setter supplies: files that were made by hand, and the outputs of the
//! setter's generator programs.
//!
//! The setter lists these *own cases* in a *recipe*, the TOML file that describes a suite as groups
//! of cases. A recipe's other cases come from *families*, which are baem's built-in generators.

use std::path::{Path, PathBuf};

use globset::GlobBuilder;

use super::CaseSpec;
use super::group::FIRST_SEED_BOUND;
use super::rng::Rng;
use crate::files::encoding::{path_text, to_nfc};
use crate::files::sort_by_name;
use crate::files::walk::Tree;
use crate::snake::game::Limits;
use crate::text::{Quoted, messages, quoted};

/// The text in a command's arguments that is replaced by the seed of each case.
const SEED_PLACEHOLDER: &str = "{seed}";

messages! {
    pub enum OwnCaseError {
        /// The command is empty, or has a quote that is not closed.
        BadCommand,
        /// The first word of the command is not the path of a file.
        NoProgram(PathBuf),
        /// The group asks for several cases, but its command has no placeholder for the seed, so
        /// they would all be the same.
        NoSeed { placeholder: &'static str },
        BadPattern { pattern: Quoted, cause: String },
        NoFileMatches(Quoted),
    }
}

/// One case of a suite that is about to be made.
#[derive(Clone)]
pub enum PlannedCase {
    OfFamily(CaseSpec),
    Own(OwnCase),
}

/// A case that comes from the setter's file or generator.
#[derive(Clone)]
pub struct OwnCase {
    /// The name that the case gets in the suite.
    pub name: String,
    pub source: OwnSource,
    /// The limits of the case's subtask, or else of its recipe.
    pub limits: Limits,
}

/// Where the input of a setter's own case comes from.
#[derive(Clone)]
pub enum OwnSource {
    File(PathBuf),
    /// What `program` prints when it is run with `arguments`. `seed` is the number that replaced
    /// `{seed}` in the arguments, or `None` if they had no such placeholder.
    Command {
        program: PathBuf,
        arguments: Vec<String>,
        seed: Option<u64>,
    },
}

/// A group of a recipe that has `files` or a `command`.
pub enum OwnGroup {
    Files(Vec<PathBuf>),
    Command { program: PathBuf, arguments: Vec<String>, count: u32 },
}

impl PlannedCase {
    /// Returns the path of the generator's source file, if the case comes from a setter's
    /// generator.
    pub fn generator_path(&self) -> Option<&Path> {
        match self {
            Self::Own(OwnCase { source: OwnSource::Command { program, .. }, .. }) => Some(program),
            _ => None,
        }
    }
}

impl OwnSource {
    /// Returns the path of the case's file, or of its generator's source file.
    pub fn path(&self) -> &Path {
        match self {
            Self::File(path) | Self::Command { program: path, .. } => path,
        }
    }

    /// Returns the name of the file without its extension, in a form that is safe in a case's name.
    pub(super) fn label(&self) -> String {
        let stem = to_nfc(&path_text(self.path().file_stem().unwrap_or_default().as_ref()));
        stem.replace(|letter: char| !letter.is_alphanumeric() && letter != '_', "-")
    }
}

impl OwnGroup {
    /// Parses a command whose first word is a program's path, relative to `folder`.
    pub fn of_command(command: &str, count: u32, folder: &Path) -> Result<Self, OwnCaseError> {
        let words = shlex::split(command).unwrap_or_default();
        let (name, arguments) = words.split_first().ok_or(OwnCaseError::BadCommand)?;
        let program = folder.join(name);
        if !program.is_file() {
            return Err(OwnCaseError::NoProgram(program));
        }
        if count > 1 && !takes_seed(arguments) {
            return Err(OwnCaseError::NoSeed { placeholder: SEED_PLACEHOLDER });
        }
        Ok(Self::Command { program, arguments: arguments.to_vec(), count })
    }

    /// Finds the files that match `patterns`, which are relative to `folder`. A file that several
    /// patterns match is taken once.
    pub fn of_files(patterns: &[&str], folder: &Path) -> Result<Self, OwnCaseError> {
        let mut files = Vec::new();
        for pattern in patterns {
            let mut matches = matching_files(pattern, folder)?;
            if matches.is_empty() {
                return Err(OwnCaseError::NoFileMatches(quoted(pattern)));
            }
            matches.retain(|file| !files.contains(file));
            files.extend(matches);
        }
        Ok(Self::Files(files))
    }

    /// Returns where the input of each case comes from. `index` is the position of this group among
    /// the setter's own groups, and makes its seeds differ from those of the other groups.
    pub(super) fn sources(&self, index: usize, suite_seed: u64) -> Vec<OwnSource> {
        match self {
            Self::Files(files) => files.iter().cloned().map(OwnSource::File).collect(),
            Self::Command { program, arguments, count } => {
                let first_seed =
                    Rng::new(&format!("own-group-{index}"), suite_seed).below(FIRST_SEED_BOUND);
                let with_seed = |seed: u64| OwnSource::Command {
                    program: program.clone(),
                    arguments: arguments
                        .iter()
                        .map(|argument| argument.replace(SEED_PLACEHOLDER, &seed.to_string()))
                        .collect(),
                    seed: takes_seed(arguments).then_some(seed),
                };
                (first_seed..first_seed + u64::from(*count)).map(with_seed).collect()
            }
        }
    }
}

fn takes_seed(arguments: &[String]) -> bool {
    arguments.iter().any(|argument| argument.contains(SEED_PLACEHOLDER))
}

/// Returns the files that match `pattern`, sorted by name with numbers in numeric order, so that
/// `9.in` comes before `10.in`.
fn matching_files(pattern: &str, folder: &Path) -> Result<Vec<PathBuf>, OwnCaseError> {
    if folder.join(pattern).is_file() {
        return Ok(vec![folder.join(pattern)]);
    }

    // Search only the folder that the pattern names before its first wildcard.
    let first_wildcard = pattern.find(['*', '?', '[', '{']).unwrap_or(pattern.len());
    let split = pattern[..first_wildcard].rfind('/').map_or(0, |slash| slash + 1);
    let (folder_prefix, rest) = pattern.split_at(split);
    let root = folder.join(folder_prefix);
    let glob = GlobBuilder::new(rest).literal_separator(true).build().map_err(|error| {
        OwnCaseError::BadPattern { pattern: quoted(pattern), cause: error.kind().to_string() }
    })?;
    let matcher = glob.compile_matcher();

    let searches_subfolders = rest.contains('/') || rest.contains("**");
    let tree = Tree::of(&root, |_| searches_subfolders);
    let mut files = [tree.files, tree.others].concat();
    files.retain(|file| matcher.is_match(file));
    // `to_nfc` normalizes Unicode, so that the order is the same on every file system.
    sort_by_name(&mut files, |file| to_nfc(&path_text(file)));
    Ok(files.into_iter().map(|file| root.join(file)).collect())
}
