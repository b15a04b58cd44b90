//! The labelled lines that describe a failure in the terminal: input, answers, note and cause.

use console::Alignment;

use super::columns::{Caption, padded, plain};
use crate::diagnosis::Diagnosis;
use crate::job::{Runs, SolverResult};
use crate::judge::{RunResult, SourceLine};
use crate::text::{Message, ToMessage, messages};

messages! {
    enum DetailText {
        NoOutput,
    }
}

/// Indented lines, each with its label.
#[derive(Default)]
pub struct DetailLines(pub Vec<String>);

impl DetailLines {
    /// Only the first of `lines` shows the label.
    pub fn add(&mut self, label: Caption, lines: impl IntoIterator<Item: ToMessage>) {
        let mut label = Some(label);
        for line in lines {
            let label = padded(plain(label.take()), 8, Alignment::Left);
            self.0.push(format!("  {label}  {}", line.to_message()));
        }
    }

    pub fn add_answers(&mut self, expected: impl ToMessage, run: &RunResult) {
        self.add(Caption::Expected, [expected]);
        match run.output.as_str() {
            "" => self.add(Caption::Actual, [DetailText::NoOutput]),
            output => self.add(Caption::Actual, [output]),
        }
    }

    pub fn add_cause_of<R: Runs>(&mut self, solver: &SolverResult<R>) {
        self.add_cause(solver.note(), solver.source_line(), solver.diagnosis.as_ref());
    }

    pub fn add_cause(
        &mut self,
        note: Message,
        line: Option<&SourceLine>,
        diagnosis: Option<&Diagnosis>,
    ) {
        self.add(Caption::Note, Some(note).filter(|note| !note.is_empty()));
        self.add(Caption::Line, line.and_then(SourceLine::quoted));
        self.add(Caption::Cause, diagnosis.into_iter().flat_map(Diagnosis::explanation));
        self.add(Caption::Fix, diagnosis.into_iter().flat_map(Diagnosis::fixes));
    }
}
