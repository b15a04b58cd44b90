//! Running the solution, the generators and the validator of a user's problem.

use std::path::PathBuf;

use rayon::prelude::*;

use super::draws::{family_of, generator_for_seed, size_for_seed};
use super::input::{InputSource, TextInput};
use super::memo::Memo;
use super::{ProblemFile, program_at};
use crate::files::FileError;
use crate::judge::{Call, Fingerprint, ProblemProgram, ProgramBuilder, ProgramRun};
use crate::problem::{Input, NamedInput, ProblemError};
use crate::text::{Message, messages};

/// The size limit of each of the two caches: one for generated inputs, and one for answers.
const MAX_REMEMBERED_BYTES: usize = 64 << 20;
/// Parts of the names of the exceptions with which a validator rejects an input: a failed
/// assertion, a word that is not a number, or an input that ends early. Any other exception is a
/// crash.
const REJECTING_EXCEPTIONS: [&str; 12] = [
    "Assertion",
    "ValueError",
    "EOF",
    "IndexError",
    "StopIteration",
    "UnicodeDecodeError",
    "IllegalArgument",
    "NumberFormat",
    "InputMismatch",
    "NoSuchElement",
    "IndexOutOfBounds",
    "invalid_argument",
];

messages! {
    enum OwnProgramError {
        /// The validator rejects an input. `reason` has its exit code and its message.
        Rejected { validator: String, reason: Message },
        /// The generator printed an input that the validator rejects.
        DrewInvalid(Message),
        /// The solution's output is not UTF-8.
        NotText,
    }
}

/// The programs that make and solve a problem's cases, with caches of their outputs.
pub struct CasePrograms {
    solution: ProblemProgram,
    generators: Vec<ProblemProgram>,
    /// The name by which a user picks each generator, in the order of `generators`.
    pub families: Vec<String>,
    validator: Option<ProblemProgram>,
    answers: Memo<Fingerprint, Result<String, ProblemError>>,
    /// The generated inputs, by the index of their generator and their seed.
    draws: Memo<(usize, u64), Result<Input, ProblemError>>,
}

impl CasePrograms {
    pub fn build(file: &ProblemFile, builder: &ProgramBuilder) -> Result<Self, FileError> {
        let build = |path: &PathBuf| program_at(builder, path);
        let ((solution, validator), generators) = rayon::join(
            || rayon::join(|| build(&file.solution), || file.validator.as_ref().map(build)),
            || file.generators.par_iter().map(build).collect::<Vec<_>>(),
        );
        Ok(Self {
            solution: solution?,
            generators: generators.into_iter().collect::<Result<_, _>>()?,
            families: file.generators.iter().map(|path| family_of(path)).collect(),
            validator: validator.transpose()?,
            answers: Memo::new(MAX_REMEMBERED_BYTES, |answer| {
                answer.as_ref().map_or(0, String::len)
            }),
            draws: Memo::new(MAX_REMEMBERED_BYTES, |input| {
                input.as_ref().map_or(0, |input| input.to_bytes().len())
            }),
        })
    }

    pub fn fingerprint(&self) -> Fingerprint {
        self.solution
            .fingerprint()
            .and_all(self.generators.iter().map(ProblemProgram::fingerprint))
            .and_all(self.validator.iter().map(ProblemProgram::fingerprint))
    }

    pub fn has_validator(&self) -> bool {
        self.validator.is_some()
    }

    /// Returns why the validator rejects `input`, or `None` if the input is accepted or there is no
    /// validator.
    pub fn rejection_of(&self, input: &[u8]) -> Result<Option<Message>, ProblemError> {
        let Some(validator) = &self.validator else {
            return Ok(None);
        };
        let run = validator.run(&Call::with_stdin(input))?;
        // Kattis's validators exit with 42 for a valid input.
        if matches!(run.code, Some(0 | 42)) {
            return Ok(None);
        }
        let is_rejection = is_rejection(&run);
        let reason = run.failure.unwrap_or_default();
        if !is_rejection {
            return Err(validator.failed(&[], reason));
        }
        let validator = validator.name().to_owned();
        Ok(Some(OwnProgramError::Rejected { validator, reason }.into()))
    }

    /// Returns all that the solution prints for `input`.
    pub fn answer(&self, input: &[u8]) -> Result<String, ProblemError> {
        self.answers.get(Fingerprint::default().and(input), || {
            String::from_utf8(self.solution.output(&[], input)?)
                .map_err(|_| self.solution.failed(&[], OwnProgramError::NotText))
        })
    }

    /// Checks that the programs are deterministic. Runs the solution again on `input`, and also the
    /// generator that printed `input`, if there is one. Fails unless each prints what it did
    /// before.
    pub fn confirm(&self, input: &Input) -> Result<(), ProblemError> {
        let bytes = input.to_bytes();
        if let InputSource::Drawn { generator, seed } = InputSource::of(input) {
            self.generators[generator].confirm_output(&arguments_for(seed), &[], &bytes)?;
        }
        self.solution.confirm_output(&[], &bytes, self.answer(&bytes)?.as_bytes())
    }

    /// Returns the case that a generator prints for `seed`, once the validator has accepted it. If
    /// `generator` is `None`, the seed picks the generator. The problem must have at least one
    /// generator.
    pub fn draw(&self, generator: Option<usize>, seed: u64) -> Result<NamedInput, ProblemError> {
        let generator = generator.unwrap_or_else(|| generator_for_seed(seed, self.families.len()));
        let input = self.draws.get((generator, seed), || {
            let program = &self.generators[generator];
            let arguments = arguments_for(seed);
            let bytes = program.output(&arguments, &[])?;
            let failed = |cause| program.failed(&arguments, OwnProgramError::DrewInvalid(cause));
            if let Some(reason) = self.rejection_of(&bytes).map_err(failed)? {
                return Err(failed(reason));
            }
            Ok(Input::new(TextInput { bytes, source: InputSource::Drawn { generator, seed } }))
        })?;
        Ok(NamedInput { name: format!("{}-{seed}", self.families[generator]), input })
    }
}

/// Returns a generator's arguments: the seed and the size.
fn arguments_for(seed: u64) -> [String; 2] {
    [seed.to_string(), size_for_seed(seed).to_string()]
}

/// Tells whether a validator's failed run was a deliberate rejection of the input, and not a crash.
fn is_rejection(run: &ProgramRun) -> bool {
    let has_ended_itself = run.code.is_some() || run.is_abort;
    // A panic is reported as an exception with an empty name. A panic is how Rust and Go fail an
    // assertion.
    let is_rejecting = |exception: &String| {
        exception.is_empty() || REJECTING_EXCEPTIONS.iter().any(|part| exception.contains(part))
    };
    has_ended_itself && run.exception.as_ref().is_none_or(is_rejecting)
}
