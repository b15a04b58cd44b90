//! Judging an output with a checker, which is a program that comes with the problem.
//!
//! There are two conventions for calling a checker. testlib's checker gets the files of the input,
//! the output and the answer, and exits with 0 to accept. Kattis's output validator gets the files
//! of the input and the answer and a folder for its message, reads the output on stdin, and exits
//! with 42 to accept.

use std::sync::OnceLock;

use super::problem_program::{MESSAGE_FILE, ProblemProgram, ProgramRun};
use super::run::Call;
use super::{Cause, Checker, Fingerprint, RunResult, TestCase, Verdict};
use crate::text::{Message, escape_invisible, messages, truncate};

const MAX_MESSAGE_CHARACTERS: usize = 300;
/// An output that every working checker should reject.
const NONSENSE: &[u8] = b"?#? ~!~\n";

messages! {
    enum CheckerError {
        /// The checker's exit code neither accepts nor rejects the output.
        NoVerdict { code: i32, message: String },
        /// The checker rejects an output that is identical to the case's answer.
        RejectsAnswer(String),
        /// The checker exits with 0 for outputs that are plainly wrong.
        AcceptsAnything,
    }
}

/// The convention by which a checker is called.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
pub enum CheckerProtocol {
    Testlib,
    Kattis,
}

pub struct BuiltChecker {
    program: ProblemProgram,
    /// The protocol that the problem's package states, or `None` if it has to be detected.
    stated_protocol: Option<CheckerProtocol>,
    /// The protocol that was found by trying the checker, if none is stated.
    found_protocol: OnceLock<CheckerProtocol>,
    /// Extra arguments, which are passed after the file paths.
    flags: Vec<String>,
}

/// What a checker says about one output.
#[derive(Debug, PartialEq, Eq)]
enum Ruling {
    Accepts,
    /// The value is the checker's message, which may be empty.
    Rejects(String),
}

impl Checker for BuiltChecker {
    fn fingerprint(&self) -> Fingerprint {
        let protocol = self.stated_protocol.map(<&str>::from);
        self.program.fingerprint().and_all(protocol).and_all(&self.flags)
    }

    fn judge(&self, case: &TestCase, output: &[u8]) -> Result<RunResult, Message> {
        let protocol = self.protocol(case)?;
        let Ruling::Rejects(message) = self.run_once(protocol, case, output)? else {
            return Ok(RunResult::new(Verdict::Accepted, None).with_output(output));
        };
        // A rejection costs the solver points, so run the checker again to confirm it.
        if self.run_once(protocol, case, output)? == Ruling::Accepts {
            return Err(self.program.not_repeatable(&[]));
        }

        let cause = if output.trim_ascii().is_empty() {
            Some(Cause::EmptyOutput)
        } else {
            (!message.is_empty()).then_some(Cause::CheckerSays(message))
        };
        Ok(RunResult::new(Verdict::WrongAnswer, cause).with_output(output))
    }

    fn require_acceptance_of_answer(&self, case: &TestCase) -> Result<(), Message> {
        self.require_acceptance(self.protocol(case)?, case)
    }
}

impl BuiltChecker {
    pub fn new(
        program: ProblemProgram,
        stated_protocol: Option<CheckerProtocol>,
        flags: Vec<String>,
    ) -> Self {
        Self { program, stated_protocol, found_protocol: OnceLock::new(), flags }
    }

    fn require_acceptance(
        &self,
        protocol: CheckerProtocol,
        case: &TestCase,
    ) -> Result<(), Message> {
        match self.run_once(protocol, case, case.expected.as_bytes())? {
            Ruling::Accepts => Ok(()),
            Ruling::Rejects(message) => {
                Err(self.program.failed(&[], CheckerError::RejectsAnswer(message)))
            }
        }
    }

    /// Returns the protocol. If the checker's package states no protocol, the first call detects it
    /// by running the checker on `case`.
    fn protocol(&self, case: &TestCase) -> Result<CheckerProtocol, Message> {
        if let Some(known) = self.stated_protocol.or(self.found_protocol.get().copied()) {
            return Ok(known);
        }
        let found = self.find_protocol(case)?;
        // An empty answer cannot expose a checker that accepts anything, so test on the next case
        // too.
        if case.expected.trim().is_empty() {
            return Ok(found);
        }
        Ok(*self.found_protocol.get_or_init(|| found))
    }

    /// Detects the protocol. A checker that exits with 42 or 43 follows Kattis. Any other checker
    /// is taken to follow testlib, if it accepts the right answer and seems able to reject a wrong
    /// one. These tests are needed because a program that is no checker may also exit with
    /// testlib's codes 0 and 1.
    fn find_protocol(&self, case: &TestCase) -> Result<CheckerProtocol, Message> {
        if self.run_once(CheckerProtocol::Kattis, case, case.expected.as_bytes()).is_ok() {
            return Ok(CheckerProtocol::Kattis);
        }
        self.require_acceptance(CheckerProtocol::Testlib, case)?;
        if !case.expected.trim().is_empty() && self.accepts_wrong_outputs(case) {
            return Err(self.program.failed(&[], CheckerError::AcceptsAnything));
        }
        Ok(CheckerProtocol::Testlib)
    }

    /// Tries a testlib checker on three outputs that are almost certainly wrong. Returns true if it
    /// accepts both an empty and a nonsense output, or if it accepts any of the three and rejects
    /// none. A crash is no rejection.
    fn accepts_wrong_outputs(&self, case: &TestCase) -> bool {
        let ruling_on = |output: &[u8]| self.run_once(CheckerProtocol::Testlib, case, output).ok();
        let mut rulings = vec![ruling_on(b""), ruling_on(NONSENSE)];
        if rulings.iter().all(|ruling| *ruling == Some(Ruling::Accepts)) {
            return true;
        }
        let altered = with_other_digits(&case.expected);
        if altered != case.expected.as_bytes() {
            rulings.push(ruling_on(&altered));
        }
        rulings.contains(&Some(Ruling::Accepts))
            && rulings.iter().flatten().all(|ruling| *ruling == Ruling::Accepts)
    }

    /// Runs the checker once.
    fn run_once(
        &self,
        protocol: CheckerProtocol,
        case: &TestCase,
        output: &[u8],
    ) -> Result<Ruling, Message> {
        let mut files = vec![("input", &case.input[..]), ("answer", case.expected.as_bytes())];
        let mut stdin = &[][..];
        let paths = match protocol {
            CheckerProtocol::Testlib => {
                files.push(("output", output));
                ["input", "output", "answer"]
            }
            CheckerProtocol::Kattis => {
                files.push((MESSAGE_FILE, &[]));
                stdin = output;
                ["input", "answer", "feedback/"]
            }
        };
        let arguments = [&paths.map(String::from)[..], &self.flags].concat();
        let run = self.program.run(&Call { arguments: &arguments, stdin, files: &files })?;
        ruling_of(protocol, run).map_err(|cause| self.program.failed(&[], cause))
    }
}

/// Returns the text with each digit replaced by the one that differs from it by five.
fn with_other_digits(text: &str) -> Vec<u8> {
    let replaced = text.bytes().map(|byte| match byte {
        b'0'..=b'4' => byte + 5,
        b'5'..=b'9' => byte - 5,
        other => other,
    });
    replaced.collect()
}

/// Reads a checker's ruling from the way its run ended.
fn ruling_of(protocol: CheckerProtocol, run: ProgramRun) -> Result<Ruling, Message> {
    // An uncaught exception ends Python and Java with exit code 1, which is also testlib's code for
    // a wrong answer. The runtime's report on stderr distinguishes a crash from a rejection.
    let has_crashed = run.exception.is_some() && run.code != Some(0);
    let Some(code) = run.code.filter(|_| !has_crashed) else {
        return Err(run.failure.unwrap_or_default());
    };

    let message = message_of(&run);
    match (protocol, code) {
        (CheckerProtocol::Testlib, 0) | (CheckerProtocol::Kattis, 42) => Ok(Ruling::Accepts),
        // In testlib, 1 is a wrong answer, 2 a wrong format, 4 extra output, and 8 an output that
        // ends early.
        (CheckerProtocol::Testlib, 1 | 2 | 4 | 8) | (CheckerProtocol::Kattis, 43) => {
            Ok(Ruling::Rejects(message))
        }
        _ => Err(CheckerError::NoVerdict { code, message }.into()),
    }
}

/// Returns the checker's message on one line. It is taken from Kattis's file, or else from stderr,
/// where testlib prints it, or else from stdout.
fn message_of(run: &ProgramRun) -> String {
    let stdout = String::from_utf8_lossy(&run.stdout);
    let places = [&run.written_message[..], &run.stderr, &stdout];
    let text = places.into_iter().find(|text| !text.trim().is_empty()).unwrap_or_default();
    let words: Vec<_> = text.split_whitespace().take(MAX_MESSAGE_CHARACTERS).collect();
    escape_invisible(&truncate(&words.join(" "), MAX_MESSAGE_CHARACTERS))
}

#[cfg(test)]
mod tests {
    use super::CheckerProtocol::{Kattis, Testlib};
    use super::*;

    fn exited_with(code: i32) -> ProgramRun {
        ProgramRun {
            code: Some(code),
            is_abort: false,
            exception: None,
            failure: Some(Message::verbatim("failure")),
            stdout: b"on stdout".to_vec(),
            stderr: "wrong answer\n 3 is not 4\n".into(),
            written_message: String::new(),
        }
    }

    #[test]
    fn each_protocol_has_its_own_exit_codes() {
        let rejection = Ok(Ruling::Rejects("wrong answer 3 is not 4".into()));
        assert_eq!(ruling_of(Testlib, exited_with(0)), Ok(Ruling::Accepts));
        assert_eq!(ruling_of(Kattis, exited_with(42)), Ok(Ruling::Accepts));
        assert_eq!(ruling_of(Testlib, exited_with(2)), rejection);
        assert_eq!(ruling_of(Kattis, exited_with(43)), rejection);
        for (protocol, code) in
            [(Testlib, 3), (Testlib, 7), (Testlib, 42), (Kattis, 0), (Kattis, 1)]
        {
            assert!(ruling_of(protocol, exited_with(code)).is_err(), "{protocol:?} {code}");
        }
    }

    #[test]
    fn a_crash_is_not_a_rejection_even_with_exit_code_1() {
        let thrown = ProgramRun { exception: Some("ValueError".into()), ..exited_with(1) };
        let killed = ProgramRun { code: None, ..exited_with(1) };
        for run in [thrown, killed] {
            assert_eq!(ruling_of(Testlib, run), Err(Message::verbatim("failure")));
        }
    }

    #[test]
    fn the_message_comes_from_the_first_place_that_has_one() {
        let written = ProgramRun { written_message: "in the file".into(), ..exited_with(43) };
        assert_eq!(message_of(&written), "in the file");
        assert_eq!(message_of(&ProgramRun { stderr: "\n".into(), ..exited_with(1) }), "on stdout");
    }
}
