//! `Suite`: cases loaded for grading. Each is validated and its answer checked against the
//! reference, unless `--trust-answers` is given.

use std::path::{Path, PathBuf};

use super::inputs::{Extent, Inputs};
use super::{CaseFile, Listing, SuiteError, built_in_cases};
use crate::files::encoding::composed;
use crate::files::{AtPath, FileError};
use crate::game::{Case, Limits, Second, read_case, solve};
use crate::progress::{Phase, Progress, WorkError, in_parallel};
use crate::subtask::Subtasks;
use crate::text::excerpt;

pub struct Suite {
    pub cases: Vec<SuiteCase>,
    /// The tightest limits that allow all of its cases' limits.
    pub limits: Limits,
    pub subtasks: Subtasks,
    /// Whether a judge's settings say which cases it has.
    pub is_package: bool,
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
        progress: &dyn Progress,
    ) -> Result<Self, WorkError> {
        Self::read(path, limits, progress, check)
    }

    /// Takes inputs and stored answers as they are, so that they may be those of any problem.
    pub fn open_trusted(path: &Path, progress: &dyn Progress) -> Result<Self, WorkError> {
        // With limits given, no manifest is read.
        Ok(Self { is_trusted: true, ..Self::read(path, Some(Limits::BOJ), progress, trust)? })
    }

    fn read(
        path: &Path,
        limits: Option<Limits>,
        progress: &dyn Progress,
        take: fn(&CaseFile, &Inputs) -> Result<Taken, FileError>,
    ) -> Result<Self, WorkError> {
        path.metadata().at(path)?;
        let Listing { cases: files, mut subtasks, is_package, mut errors, warnings, .. } =
            Listing::of(&[path.to_owned()], limits);
        let inputs = Inputs::new()?;
        let checked =
            in_parallel(Phase::CheckingCases, &files, progress, |file| take(file, &inputs))?;
        let (cases, more_faults): (Vec<_>, Vec<_>) =
            checked.into_iter().collect::<Result<_, _>>()?;
        errors.extend(more_faults.into_iter().flatten());
        let kept = cases.iter().scan(0, |count, case: &Option<_>| {
            *count += usize::from(case.is_some());
            Some(case.as_ref().map(|_| *count - 1))
        });
        let kept: Vec<_> = kept.collect();
        for subtask in &mut subtasks.0 {
            subtask.cases = subtask.cases.iter().filter_map(|&case| kept[case]).collect();
        }
        let single = files.first().filter(|file| file.path == path);
        let answer = single.and_then(CaseFile::stored_answer);
        Ok(Self {
            cases: cases.into_iter().flatten().collect(),
            limits: files
                .iter()
                .map(|file| file.limits)
                .chain(subtasks.0.iter().map(|it| it.terms.limits))
                .reduce(Limits::union)
                .unwrap_or(Limits::BOJ),
            subtasks,
            is_package,
            errors,
            warnings,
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

fn trust(file: &CaseFile, inputs: &Inputs) -> Result<Taken, FileError> {
    let no_answer = || FileError::new(&file.path, SuiteError::NoAnswerToTrust);
    let answer = file.stored_answer().ok_or_else(no_answer);
    let read = answer
        .and_then(|answer| Ok((file.storage.read(&file.path)?, file.storage.read_text(&answer)?)));
    let (input, answer) = match read {
        Ok(read) => read,
        Err(error) => return Ok((None, Some(error))),
    };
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
