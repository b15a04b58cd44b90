//! `Suite`: cases loaded for grading. Their problem validates each, and checks its stored answer
//! if it has a solution.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::inputs::{Extent, Inputs};
use super::{CaseFile, Judging, Listing, PackageReader, SuiteError};
use crate::files::encoding::composed;
use crate::files::{AtPath, FileError};
use crate::problem::{CaseList, Input, Limits, NamedInput, Problem, Validity};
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
    /// How its judge grades, if it is a package.
    pub judging: Judging,
    /// Why it cannot be graded as its judge would.
    pub refusal: Option<FileError>,
    /// Bad cases, which are left out, and wrong stored answers, which are not used.
    pub errors: Vec<FileError>,
    pub warnings: Vec<FileError>,
    /// The suite's folder or, for a single case, its input and answer files.
    pub paths: Vec<PathBuf>,
    /// The problem that the cases belong to.
    pub problem: Arc<dyn Problem>,
    inputs: Inputs,
}

pub struct SuiteCase {
    pub name: String,
    /// The name without Unicode normalisation. Journals identify the case by this.
    pub spelling: String,
    /// The answer for display in reports, truncated if long.
    pub answer: String,
    /// The path of the input. A built-in case has none.
    pub file: Option<PathBuf>,
    /// Whether the suite stores its answer as `NAME.out`.
    pub has_out_file: bool,
    input: Extent,
    /// A trusted answer in full, which may be long.
    stored_answer: Option<Extent>,
}

impl Suite {
    pub fn built_in(problem: Arc<dyn Problem>, limits: Option<Limits>) -> Result<Self, FileError> {
        let limits = limits.map_or(Limits::BOJ, |limits| limits.union(Limits::BOJ));
        let mut suite = Self::empty(problem, limits)?;
        for NamedInput { name, input } in suite.problem.built_in_suite()?.cases {
            let answer = suite.problem.answer(&input).at(Path::new(&name))?;
            let case = suite.keep(name, answer, None, &input.to_bytes())?;
            suite.cases.push(case);
        }
        Ok(suite)
    }

    pub fn empty(problem: Arc<dyn Problem>, limits: Limits) -> Result<Self, FileError> {
        Ok(Self {
            cases: Vec::new(),
            limits,
            subtasks: Subtasks::default(),
            is_package: false,
            judging: Judging::default().for_problem(&*problem),
            refusal: None,
            errors: Vec::new(),
            warnings: Vec::new(),
            paths: Vec::new(),
            problem,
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

    /// Loads each case under `path`, and leaves out those that cannot be used. Fails if the
    /// problem's own validator or solution does.
    pub fn open(
        path: &Path,
        problem: Arc<dyn Problem>,
        limits: Option<Limits>,
        read_package: PackageReader,
        progress: &dyn Progress,
    ) -> Result<Self, WorkError> {
        path.metadata().at(path)?;
        let listing = Listing::of(&[path.to_owned()], limits, read_package);
        let files = &listing.cases;
        let inputs = Inputs::new()?;
        let loader = CaseLoader { problem: &*problem, inputs: &inputs, judging: listing.judging };
        let loaded = in_parallel(Phase::CheckingCases, files, progress, |file| loader.load(file))?;

        let mut cases = Vec::new();
        let mut errors = listing.errors;
        let mut new_indices = Vec::new();
        for result in loaded {
            let LoadedCase { case, error } = result?;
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
        let single_case = files.first().filter(|file| file.path == path);
        let answer = single_case.and_then(CaseFile::stored_answer);
        Ok(Self {
            cases,
            limits: limits.unwrap_or(Limits::BOJ),
            subtasks,
            is_package: listing.is_package,
            judging: listing.judging.for_problem(&*problem),
            refusal: listing.refusal,
            errors,
            warnings: listing.warnings,
            paths: answer.into_iter().chain([path.to_owned()]).collect(),
            problem,
            inputs,
        })
    }

    /// Returns a case's input in canonical form, regardless of the file's formatting. A trusted
    /// case is returned verbatim.
    pub fn input(&self, case: &SuiteCase) -> Result<Vec<u8>, FileError> {
        self.inputs.get(case.input)
    }

    /// Reads a case in the form that its problem works with.
    pub fn case(&self, case: &SuiteCase) -> Result<Input, FileError> {
        let path = Path::new(&case.name);
        self.problem.validate(self.input(case)?, path, self.limits).at(path)?.required()
    }

    /// Returns the answer in full.
    pub fn expected(&self, case: &SuiteCase) -> Result<String, FileError> {
        Ok(match case.stored_answer {
            Some(extent) => String::from_utf8_lossy(&self.inputs.get(extent)?).into_owned(),
            None => case.answer.clone(),
        })
    }
}

impl SuiteCase {
    /// Returns the size of the input in bytes.
    pub fn input_size(&self) -> usize {
        self.input.length
    }
}

impl CaseList for Suite {
    fn limits(&self) -> Limits {
        self.limits
    }

    fn case_count(&self) -> usize {
        self.cases.len()
    }

    fn shown_answer(&self, index: usize) -> &str {
        &self.cases[index].answer
    }

    fn load(&self, index: usize) -> Result<Input, FileError> {
        self.case(&self.cases[index])
    }
}

/// Turns case files into the cases of a suite.
struct CaseLoader<'a> {
    problem: &'a dyn Problem,
    inputs: &'a Inputs,
    judging: Judging,
}

struct LoadedCase {
    /// None if the case cannot be used.
    case: Option<SuiteCase>,
    /// What is wrong with its files.
    error: Option<FileError>,
}

impl CaseLoader<'_> {
    fn load(&self, file: &CaseFile) -> Result<LoadedCase, FileError> {
        match file.validate(self.problem)? {
            Validity::Valid(input) if self.problem.has_solution() => self.solve(file, &input),
            Validity::Valid(input) => self.trust(file, &input),
            Validity::Invalid(error) => Ok(LoadedCase { case: None, error: Some(error) }),
        }
    }

    /// Takes the solution's answer, and reports a stored one that differs.
    fn solve(&self, file: &CaseFile, input: &Input) -> Result<LoadedCase, FileError> {
        let answer = self.problem.answer(input).at(&file.path)?;
        let error = file.wrong_answer(|| answer.clone()).unwrap_or_else(Some);
        Ok(LoadedCase { case: Some(self.keep(file, &input.to_bytes(), answer)?), error })
    }

    /// Takes the stored answer as it is.
    fn trust(&self, file: &CaseFile, input: &Input) -> Result<LoadedCase, FileError> {
        let answer = file
            .stored_answer()
            .ok_or_else(|| FileError::new(&file.path, SuiteError::NoAnswerToTrust))
            .and_then(|path| file.storage.read_text(&path));
        let answer = match answer {
            Ok(answer) => answer,
            Err(error) => return Ok(LoadedCase { case: None, error: Some(error) }),
        };
        let mut input = input.to_bytes();
        if self.judging.normalizes_inputs {
            input = normalize_line_endings(&input);
        }

        let mut case = self.keep(file, &input, excerpt(answer.as_bytes()))?;
        case.stored_answer = Some(self.inputs.put(answer.as_bytes())?);
        Ok(LoadedCase { case: Some(case), error: None })
    }

    fn keep(&self, file: &CaseFile, input: &[u8], answer: String) -> Result<SuiteCase, FileError> {
        Ok(SuiteCase {
            name: file.name.clone(),
            spelling: file.spelling.clone(),
            answer,
            file: Some(file.path.clone()),
            has_out_file: file.has_out_file(),
            input: self.inputs.put(input)?,
            stored_answer: None,
        })
    }
}

/// Turns CRLF and CR into LF, and adds one after the last line. The input need not be UTF-8.
fn normalize_line_endings(input: &[u8]) -> Vec<u8> {
    let mut normalized = Vec::with_capacity(input.len() + 1);
    for line in input.split_inclusive(|&byte| byte == b'\n') {
        let line = line.strip_suffix(b"\n").unwrap_or(line);
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        normalized.extend(line.iter().map(|&byte| if byte == b'\r' { b'\n' } else { byte }));
        normalized.push(b'\n');
    }
    normalized
}
