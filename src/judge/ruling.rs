//! The verdict and the note that a finished run earns.

use std::path::Path;

use super::system::{Exit, Finished, Limit};
use super::{Program, RunResult, Settings, Verdict, notes};

impl Program<'_> {
    /// `folder` is the run's working folder, as it left it.
    pub(super) fn judge_run(
        &self,
        finished: &Finished,
        folder: &Path,
        expected: &str,
        settings: &Settings,
    ) -> RunResult {
        let mut result = self.verdict_of(finished, expected);
        result.usage = Some(finished.usage);
        if !result.passed() {
            let is_silent = result.verdict == Verdict::WrongAnswer && result.actual.is_empty();
            let causes = [
                Some(result.note.as_str()),
                self.hints.blank,
                notes::refusal(&result.note, settings.sandbox),
            ];
            let files = [
                notes::local_input(finished, &self.hints, &settings.input_files),
                is_silent
                    .then(|| notes::local_output(folder, expected))
                    .flatten(),
            ];
            let files = files.iter().flatten().map(String::as_str);
            result.note = notes::joined(causes.into_iter().flatten().chain(files));
        }
        result
    }

    /// Time outranks memory, memory output, and all of them a crash, as on most judges.
    fn verdict_of(&self, finished: &Finished, expected: &str) -> RunResult {
        let how = match &finished.exit {
            Exit::Code(0) => return RunResult::compare(expected, &finished.stdout),
            Exit::Stopped(limit) => return self.stopped_by(*limit, finished),
            _ if self.ran_out_of_memory(finished) => {
                return self.stopped_by(Limit::Memory, finished);
            }
            Exit::Code(code) => format!("exit code {code}"),
            Exit::Signal(name) => format!("killed by {name}"),
            Exit::NotStarted(cause) => format!("could not be started: {cause}"),
        };
        let note = match notes::crash(&finished.messages) {
            cause if cause.is_empty() => how,
            cause => format!("{how}: {cause}"),
        };
        RunResult::without_output(Verdict::RunTimeError, note).showing(&finished.stdout)
    }

    fn stopped_by(&self, limit: Limit, finished: &Finished) -> RunResult {
        let verdict = match limit {
            Limit::Cpu | Limit::Clock | Limit::Wall | Limit::Starved => Verdict::TimeLimit,
            Limit::Memory => Verdict::MemoryLimit,
            Limit::Output | Limit::Files => Verdict::OutputLimit,
            Limit::Tasks => Verdict::RunTimeError,
        };
        let result = RunResult::without_output(verdict, limit.describe(self.limits));
        // What was printed by the time of any other stop differs from run to run.
        match limit {
            Limit::Output => result.showing(&finished.stdout),
            _ => result,
        }
    }

    fn ran_out_of_memory(&self, finished: &Finished) -> bool {
        let language = self.origin.iter().map(|(it, _)| &it.toolchain.language);
        let mut signs = language.flat_map(|language| &language.out_of_memory);
        signs.any(|sign| finished.messages.contains(sign))
    }
}
