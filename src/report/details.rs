//! The labelled lines that describe a failure in the terminal: input, answers, note and cause.

use std::fmt::Display;

use console::Alignment;

use super::columns::{Caption, padded, plain};
use super::record::{DiagnosisRecord, SolverRecord};
use crate::judge::{RunResult, SourceLine};
use crate::text::{Message, ToMessage, messages};

const LABEL_WIDTH: usize = 8;

messages! {
    enum DetailText {
        NoOutput,
    }
}

/// Indented lines, each with its label.
#[derive(Default)]
pub struct DetailLines(pub Vec<String>);

impl DetailLines {
    /// Adds `lines`, with the label before the first. Without lines, the label is left out too.
    pub fn add(&mut self, label: Caption, lines: impl IntoIterator<Item: ToMessage>) {
        let mut label = Some(label);
        for line in lines {
            let margin = padded(plain(label.take()), LABEL_WIDTH, Alignment::Left);
            self.0.push(format!("  {margin}  {}", line.to_message()));
        }
    }

    /// Adds a line under the last label. The caller must have escaped any control characters.
    pub fn add_unlabelled(&mut self, line: impl Display) {
        self.0.push(format!("  {:LABEL_WIDTH$}  {line}", ""));
    }

    /// Adds the right answer, and what the run printed.
    pub fn add_answers(&mut self, expected: impl ToMessage, run: &RunResult) {
        self.add(Caption::Expected, [expected]);
        match run.output.as_str() {
            "" => self.add(Caption::Actual, [DetailText::NoOutput]),
            output => self.add(Caption::Actual, [output]),
        }
    }

    /// Adds what the record says about why its solver fails.
    pub fn add_cause_of<Details>(&mut self, record: &SolverRecord<Details>) {
        self.add_cause(&record.note, record.source_line.as_ref(), &record.diagnosis);
    }

    /// Adds the note, the line of the source, the cause and the fix, as far as they are known.
    pub fn add_cause(
        &mut self,
        note: &Message,
        source_line: Option<&SourceLine>,
        diagnosis: &DiagnosisRecord,
    ) {
        if !note.is_empty() {
            self.add(Caption::Note, [note]);
        }
        self.add(Caption::Line, source_line.and_then(SourceLine::quoted));
        self.add(Caption::Cause, &diagnosis.explanation);
        self.add(Caption::Fix, &diagnosis.fixes);
    }
}
