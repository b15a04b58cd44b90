//! `Suite`: cases loaded for grading. Each is validated and its answer checked against the
//! reference, unless `--trust-answers` is given.

use std::path::{Path, PathBuf};

use super::inputs::{Extent, Inputs};
use super::{CaseFile, Judging, Listing, PackageReader, SuiteError, built_in_cases};
use crate::files::encoding::composed;
use crate::files::{AtPath, FileError};
use crate::progress::{Phase, Progress, WorkError, in_parallel};
use crate::snake::game::{Case, Limits, Second, read_case, solve};
use crate::subtask::Subtasks;
use crate::text::excerpt;

pub struct Suite {
    pub cases: Vec<SuiteCase>,
    /// The tightest limits that allow all of its cases' limits.
    pub limits: Limits,
    pub subtasks: Subtasks,
    /// Whether a judge's settings say which cases it has.
    pub is_package: bool,
    /// How its judge grades, if it is a package.
    pub judging: Judging,
    /// Why it cannot be graded as its judge would.
    pub refusal: Option<FileError>,
    /// Bad cases, which are left out, and wrong stored answers, which are not used.
    pub errors: Vec<FileError>,
    pub warnings: Vec<FileError>,
    /// The suite's folder; or the file of its one case, and that of the answer.
    pub paths: Vec<PathBuf>,
    /// Whether its cases are taken as they are, and so may be of any problem.
    pub is_trusted: bool,
    inputs: Inputs,
}

pub struct SuiteCase {
    pub name: String,
    /// The name as the file system spells it, by which journals know the case.
    pub spelling: String,
    /// The answer as reports show it: a long one is cut.
    pub answer: String,
    /// None for a built-in case.
    pub file: Option<PathBuf>,
    /// Whether the suite stores its answer as `NAME.out`.
    pub has_out_file: bool,
    input: Extent,
    /// A trusted answer in full, which may be long.
    stored_answer: Option<Extent>,
}

impl Suite {
    pub fn built_in(limits: Option<Limits>) -> Result<Self, FileError> {
        let limits = limits.map_or(Limits::BOJ, |limits| limits.union(Limits::BOJ));
        let mut suite = Self::empty(limits, false)?;
        for (name, case) in built_in_cases()? {
            suite.cases.push(SuiteCase::new(
                name,
                None,
                &case,
                solve(&case).answer,
                &suite.inputs,
            )?);
        }
        Ok(suite)
    }

    pub fn empty(limits: Limits, is_trusted: bool) -> Result<Self, FileError> {
        Ok(Self {
            cases: Vec::new(),
            limits,
            subtasks: Subtasks::default(),
            is_package: false,
            judging: Judging::default(),
            refusal: None,
            errors: Vec::new(),
            warnings: Vec::new(),
            paths: Vec::new(),
            is_trusted,
            inputs: Inputs::new()?,
        })
    }

    /// Stores the input of a case that was checked elsewhere. The caller adds it to `cases`.
    pub fn keep(
        &self,
        name: String,
        answer: String,
        file: Option<PathBuf>,
        input: &[u8],
    ) -> Result<SuiteCase, FileError> {
        Ok(SuiteCase {
            name: composed(&name),
            spelling: name,
            answer,
            file,
            has_out_file: false,
            input: self.inputs.put(input)?,
            stored_answer: None,
        })
    }

    pub fn open(
        path: &Path,
        limits: Option<Limits>,
        read_package: PackageReader,
        progress: &dyn Progress,
    ) -> Result<Self, WorkError> {
        path.metadata().at(path)?;
        let listing = Listing::of(&[path.to_owned()], limits, read_package);
        Self::load(path, listing, progress, check)
    }

    /// Takes inputs and stored answers as they are, so that they may be those of any problem.
    pub fn open_trusted(
        path: &Path,
        read_package: PackageReader,
        progress: &dyn Progress,
    ) -> Result<Self, WorkError> {
        path.metadata().at(path)?;
        // With limits given, no manifest is read.
        let listing = Listing::of(&[path.to_owned()], Some(Limits::BOJ), read_package);
        let judging = listing.judging;
        let suite =
            Self::load(path, listing, progress, |file, inputs| trust(file, inputs, judging))?;
        Ok(Self { is_trusted: true, ..suite })
    }

    /// Loads each listed case with `take`, and leaves out those that cannot be used.
    fn load(
        path: &Path,
        listing: Listing,
        progress: &dyn Progress,
        take: impl Fn(&CaseFile, &Inputs) -> Result<Taken, FileError> + Sync,
    ) -> Result<Self, WorkError> {
        let files = &listing.cases;
        let inputs = Inputs::new()?;
        let taken = in_parallel(Phase::CheckingCases, files, progress, |file| take(file, &inputs))?;

        let mut cases = Vec::new();
        let mut errors = listing.errors;
        let mut new_indices = Vec::new();
        for result in taken {
            let (case, error) = result?;
            new_indices.push(case.is_some().then_some(cases.len()));
            cases.extend(case);
            errors.extend(error);
        }
        let mut subtasks = listing.subtasks;
        for subtask in &mut subtasks.0 {
            subtask.cases = subtask.cases.iter().filter_map(|&case| new_indices[case]).collect();
        }

        let subtask_limits = subtasks.0.iter().map(|subtask| subtask.terms.limits);
        let limits =
            files.iter().map(|file| file.limits).chain(subtask_limits).reduce(Limits::union);
        let single = files.first().filter(|file| file.path == path);
        let answer = single.and_then(CaseFile::stored_answer);
        Ok(Self {
            cases,
            limits: limits.unwrap_or(Limits::BOJ),
            subtasks,
            is_package: listing.is_package,
            judging: listing.judging,
            refusal: listing.refusal,
            errors,
            warnings: listing.warnings,
            paths: answer.into_iter().chain([path.to_owned()]).collect(),
            is_trusted: false,
            inputs,
        })
    }

    /// The canonical form of a case, whatever its file looks like; or the bytes of a trusted one.
    pub fn input(&self, case: &SuiteCase) -> Result<Vec<u8>, FileError> {
        self.inputs.get(case.input)
    }

    /// Fails for a trusted case that is not one of Snake.
    pub fn case(&self, case: &SuiteCase) -> Result<Case, FileError> {
        let read = read_case(&self.input(case)?, self.limits);
        read.map_err(|error| error.in_file(Path::new(&case.name)))
    }

    pub fn expected(&self, case: &SuiteCase) -> Result<String, FileError> {
        Ok(match case.stored_answer {
            Some(extent) => String::from_utf8_lossy(&self.inputs.get(extent)?).into_owned(),
            None => case.answer.clone(),
        })
    }
}

impl SuiteCase {
    /// The input's size in bytes.
    pub fn input_size(&self) -> usize {
        self.input.length
    }

    fn new(
        name: String,
        file: Option<PathBuf>,
        case: &Case,
        answer: Second,
        inputs: &Inputs,
    ) -> Result<Self, FileError> {
        let input = inputs.put(case.to_string().as_bytes())?;
        Ok(Self {
            spelling: name.clone(),
            name,
            answer: answer.to_string(),
            file,
            has_out_file: false,
            input,
            stored_answer: None,
        })
    }
}

/// The case, if it can be used, and the error in its files, if there is one.
type Taken = (Option<SuiteCase>, Option<FileError>);

fn trust(file: &CaseFile, inputs: &Inputs, judging: Judging) -> Result<Taken, FileError> {
    let no_answer = || FileError::new(&file.path, SuiteError::NoAnswerToTrust);
    let answer = file.stored_answer().ok_or_else(no_answer);
    let read = answer
        .and_then(|answer| Ok((file.storage.read(&file.path)?, file.storage.read_text(&answer)?)));
    let (mut input, answer) = match read {
        Ok(read) => read,
        Err(error) => return Ok((None, Some(error))),
    };
    if judging.normalizes_inputs {
        input = with_every_line_ended(&input);
    }

    let case = SuiteCase {
        name: file.name.clone(),
        spelling: file.spelling.clone(),
        answer: excerpt(answer.as_bytes()),
        file: Some(file.path.clone()),
        has_out_file: file.has_out_file(),
        input: inputs.put(&input)?,
        stored_answer: Some(inputs.put(answer.as_bytes())?),
    };
    Ok((Some(case), None))
}

/// Turns CRLF and CR into LF, and adds one after the last line. The input need not be UTF-8.
fn with_every_line_ended(input: &[u8]) -> Vec<u8> {
    let mut ended = Vec::with_capacity(input.len() + 1);
    for line in input.split_inclusive(|&byte| byte == b'\n') {
        let line = line.strip_suffix(b"\n").unwrap_or(line);
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        ended.extend(line.iter().map(|&byte| if byte == b'\r' { b'\n' } else { byte }));
        ended.push(b'\n');
    }
    ended
}

fn check(file: &CaseFile, inputs: &Inputs) -> Result<Taken, FileError> {
    let case = match file.read() {
        Ok(case) => case,
        Err(error) => return Ok((None, Some(error))),
    };
    let answer = solve(&case).answer;
    let name = file.name.clone();
    let mut checked = SuiteCase::new(name, Some(file.path.clone()), &case, answer, inputs)?;
    checked.spelling = file.spelling.clone();
    checked.has_out_file = file.has_out_file();
    Ok((Some(checked), file.wrong_answer(|| answer).unwrap_or_else(Some)))
}
