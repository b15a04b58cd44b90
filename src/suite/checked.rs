//! `Suite`: cases loaded for grading. The problem validates each case. If the problem has a
//! solution, each stored answer is checked against it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::inputs::{ByteRange, Inputs};
use super::subtask_table::SAMPLE_FOLDERS;
use super::{CaseFile, Judging, Listing, PackageReader, SuiteError};
use crate::files::encoding::to_nfc;
use crate::files::{AtPath, FileError};
use crate::judge::Comparer;
use crate::problem::{CaseList, Input, Limits, NamedInput, Problem, Validity};
use crate::progress::{Phase, Progress, WorkError, in_parallel};
use crate::subtask::Subtasks;
use crate::text::excerpt;

pub struct Suite {
    pub cases: Vec<SuiteCase>,
    /// The narrowest limits that cover the limits of every case and subtask.
    pub limits: Limits,
    pub subtasks: Subtasks,
    /// Whether the suite is an online judge's package, whose settings list the cases. This is false
    /// if a `subtasks.csv` overrides those settings.
    pub is_package: bool,
    /// How the online judge grades, if the suite is a judge's package.
    pub judging: Judging,
    /// How outputs are compared with answers: as the problem specifies, or else as the package
    /// does.
    pub comparer: Comparer,
    /// The errors found while loading. Among them are invalid cases, which are left out, and wrong
    /// stored answers, for which the solution's answer is used instead.
    pub errors: Vec<FileError>,
    pub warnings: Vec<FileError>,
    /// The paths that no solver may read: the suite's folder (for a single case, its input and
    /// answer files), and the problem's own programs.
    pub paths: Vec<PathBuf>,
    /// The problem that the cases belong to.
    pub problem: Arc<dyn Problem>,
    inputs: Inputs,
}

pub struct SuiteCase {
    pub name: String,
    /// The name without Unicode normalisation. Journals identify the case by this.
    pub raw_name: String,
    /// The answer for display in reports, truncated if long.
    pub answer: String,
    /// The path of the input. A built-in case has none.
    pub file: Option<PathBuf>,
    /// Whether the suite stores its answer as `NAME.out`.
    pub has_out_file: bool,
    input: ByteRange,
    /// Where the whole answer is stored, or `None` if `answer` is already the whole answer.
    full_answer: Option<ByteRange>,
}

impl Suite {
    pub fn built_in(problem: Arc<dyn Problem>, limits: Option<Limits>) -> Result<Self, FileError> {
        let limits = limits.map_or(Limits::BOJ, |limits| limits.union(Limits::BOJ));
        let mut suite = Self::empty(problem, limits)?;
        let problem = &*suite.problem;
        let load = |NamedInput { name, input }| {
            let answer = problem.answer(&input).at(Path::new(&name))?;
            problem.confirm(&input).at(Path::new(&name))?;
            let mut case = suite.store_case(name, String::new(), None, &input.to_bytes())?;
            case.set_answer(&answer, &suite.inputs)?;
            Ok(case)
        };
        let cases: Vec<Result<_, FileError>> =
            problem.built_in_suite()?.cases.into_par_iter().map(load).collect();
        suite.cases = cases.into_iter().collect::<Result<_, _>>()?;
        Ok(suite)
    }

    pub fn empty(problem: Arc<dyn Problem>, limits: Limits) -> Result<Self, FileError> {
        Ok(Self {
            cases: Vec::new(),
            limits,
            subtasks: Subtasks::default(),
            is_package: false,
            judging: Judging::default(),
            comparer: problem.comparison(Comparer::Text(Default::default())),
            errors: Vec::new(),
            warnings: Vec::new(),
            paths: problem.private_paths().to_vec(),
            problem,
            inputs: Inputs::new()?,
        })
    }

    /// Stores the input of a case that was checked elsewhere. The caller adds it to `cases`.
    pub fn store_case(
        &self,
        name: String,
        answer: String,
        file: Option<PathBuf>,
        input: &[u8],
    ) -> Result<SuiteCase, FileError> {
        Ok(SuiteCase {
            name: to_nfc(&name),
            raw_name: name,
            answer,
            file,
            has_out_file: false,
            input: self.inputs.put(input)?,
            full_answer: None,
        })
    }

    /// Lists and loads the suite at `path`, for a command that judges no output. A package's
    /// checker is not built.
    pub fn open(
        path: &Path,
        problem: Arc<dyn Problem>,
        limits: Option<Limits>,
        read_package: PackageReader,
        progress: &dyn Progress,
    ) -> Result<Self, WorkError> {
        let listing = Listing::of_suite(path, limits, read_package)?;
        listing.require_problem(problem.identity())?;
        let comparer = problem.comparison(Comparer::Text(listing.judging.comparison));
        Self::load(path, listing, problem, comparer, progress)
    }

    /// Loads each case in the `listing` of `path`, and leaves out the cases that cannot be used.
    /// Fails if the problem's validator or solution fails on a case. A failure of the checker or of
    /// `Problem::confirm` only becomes an entry of `errors`.
    pub fn load(
        path: &Path,
        listing: Listing,
        problem: Arc<dyn Problem>,
        comparer: Comparer,
        progress: &dyn Progress,
    ) -> Result<Self, WorkError> {
        let files = &listing.cases;
        let inputs = Inputs::new()?;
        let loader = CaseLoader {
            problem: &*problem,
            comparer: &comparer,
            inputs: &inputs,
            judging: listing.judging,
        };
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

        let subtask_limits = subtasks.0.iter().map(|subtask| subtask.definition.limits);
        let limits =
            files.iter().map(|file| file.limits).chain(subtask_limits).reduce(Limits::union);
        let single_case = files.first().filter(|file| file.path == path);
        let answer = single_case.and_then(CaseFile::stored_answer);
        Ok(Self {
            cases,
            limits: limits.unwrap_or(Limits::BOJ),
            subtasks,
            is_package: listing.is_package,
            judging: listing.judging,
            comparer,
            errors,
            warnings: listing.warnings,
            paths: [answer.as_slice(), &[path.to_owned()], problem.private_paths()].concat(),
            problem,
            inputs,
        })
    }

    /// Returns a case's input in canonical form, regardless of the file's formatting. A case loaded
    /// with `--trust-answers` is returned verbatim.
    pub fn input(&self, case: &SuiteCase) -> Result<Vec<u8>, FileError> {
        self.inputs.get(case.input)
    }

    /// Returns a case's input, parsed by the suite's problem.
    pub fn case(&self, case: &SuiteCase) -> Result<Input, FileError> {
        let path = Path::new(&case.name);
        self.problem.validate(self.input(case)?, path, self.limits).at(path)?.required()
    }

    /// Returns the answer in full.
    pub fn expected(&self, case: &SuiteCase) -> Result<String, FileError> {
        Ok(match case.full_answer {
            Some(range) => String::from_utf8_lossy(&self.inputs.get(range)?).into_owned(),
            None => case.answer.clone(),
        })
    }

    /// Returns the text to write to a case's answer file.
    pub fn answer_file(&self, case: &SuiteCase) -> Result<String, FileError> {
        Ok(self.problem.answer_file(&self.expected(case)?))
    }

    /// Returns the size in bytes of the longest answer.
    pub fn longest_answer(&self) -> usize {
        let size =
            |case: &SuiteCase| case.full_answer.map_or(case.answer.len(), |range| range.length);
        self.cases.iter().map(size).max().unwrap_or(0)
    }
}

impl SuiteCase {
    /// Keeps an excerpt of `answer` for reports. If the excerpt differs from `answer`, also stores
    /// the whole answer in `inputs`.
    fn set_answer(&mut self, answer: &str, inputs: &Inputs) -> Result<(), FileError> {
        self.answer = excerpt(answer.as_bytes());
        if self.answer != answer {
            self.full_answer = Some(inputs.put(answer.as_bytes())?);
        }
        Ok(())
    }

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

    /// Whether the case is in a folder of samples that is not itself inside a folder named
    /// `secret`.
    fn is_sample(&self, index: usize) -> bool {
        let name = self.cases[index].name.to_lowercase();
        let folders = name.rsplit_once('/').map_or("", |(folders, _)| folders).split('/');
        let mut public_folders = folders.take_while(|&folder| folder != "secret");
        public_folders.any(|folder| SAMPLE_FOLDERS.contains(&folder))
    }

    fn load(&self, index: usize) -> Result<Input, FileError> {
        self.case(&self.cases[index])
    }
}

/// Turns case files into the cases of a suite.
struct CaseLoader<'a> {
    problem: &'a dyn Problem,
    comparer: &'a Comparer,
    inputs: &'a Inputs,
    judging: Judging,
}

struct LoadedCase {
    /// None if the case cannot be used.
    case: Option<SuiteCase>,
    /// What is wrong with the case's input or stored answer, or why the answer could not be
    /// checked.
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

    /// Loads a case with the solution's answer. If the stored answer differs or cannot be checked,
    /// the case is loaded with an error.
    fn solve(&self, file: &CaseFile, input: &Input) -> Result<LoadedCase, FileError> {
        let answer = self.problem.answer(input).at(&file.path)?;
        let error =
            file.check_answer(self.problem, self.comparer, input, &answer).unwrap_or_else(Some);
        Ok(LoadedCase { case: Some(self.store_case(file, &input.to_bytes(), &answer)?), error })
    }

    /// Loads a case with its stored answer, which is assumed to be correct.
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

        Ok(LoadedCase { case: Some(self.store_case(file, &input, &answer)?), error: None })
    }

    fn store_case(
        &self,
        file: &CaseFile,
        input: &[u8],
        answer: &str,
    ) -> Result<SuiteCase, FileError> {
        let mut case = SuiteCase {
            name: file.name.clone(),
            raw_name: file.raw_name.clone(),
            answer: String::new(),
            file: Some(file.path.clone()),
            has_out_file: file.has_out_file(),
            input: self.inputs.put(input)?,
            full_answer: None,
        };
        case.set_answer(answer, self.inputs)?;
        Ok(case)
    }
}

/// Turns CRLF and CR into LF, and ends the last line with LF. The input need not be UTF-8.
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
