//! The labelled lines that describe a failure in the terminal: input, answers, note, cause and
//! patch.

use std::fmt::Display;
use std::path::Path;

use console::{Alignment, Style};

use super::columns::{Caption, padded, plain};
use super::patch::PatchRecord;
use super::record::{DiagnosisRecord, SolverRecord};
use crate::files::encoding::path_text;
use crate::files::walk::has_extension;
use crate::judge::{RunResult, SourceLine};
use crate::patch::LineKind;
use crate::text::{Message, ToMessage, messages, shell_word};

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
    fn add_unlabelled(&mut self, line: impl Display) {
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

    /// Adds a patch in its context, and how to apply it. `solver` is the solver's name, and
    /// `folder` is the report's folder.
    pub fn add_patch(&mut self, record: &PatchRecord, solver: &str, folder: &Path) {
        self.add(Caption::Patch, [record.patch.headline()]);

        let lines = || record.patch.hunks.iter().flat_map(|hunk| &hunk.lines);
        let shared_indent = lines()
            .filter(|line| !line.text.trim().is_empty())
            .map(|line| line.text.len() - line.text.trim_start_matches(' ').len())
            .min()
            .unwrap_or(0);
        let last_number = lines().filter_map(|line| line.number).max().unwrap_or(0);
        let width = last_number.to_string().len();

        for (index, hunk) in record.patch.hunks.iter().enumerate() {
            if index > 0 {
                self.add_unlabelled(format!("{:>width$}", '⋮'));
            }
            for line in &hunk.lines {
                let number = line.number.map(|number| number.to_string()).unwrap_or_default();
                let code = line.text.get(shared_indent..).unwrap_or_default();
                let text = format!("{number:>width$} {} {code}", line.kind.sign());
                let style = match line.kind {
                    LineKind::Context => Style::new(),
                    LineKind::Removed => Style::new().red(),
                    LineKind::Added => Style::new().green(),
                };
                // Converting the line to a `Message` escapes its control characters.
                self.add_unlabelled(style.apply_to(Message::verbatim(text.trim_end())));
            }
        }

        // Show a `patch` command only if the solver's name is the path of the changed file. It is
        // not if that file is a helper, or is in a zip or a notebook, and then only the diff's path
        // is shown.
        let diff = folder.join(&record.file);
        let source = Path::new(solver);
        if source.ends_with(&record.patch.source)
            && source.is_file()
            && !has_extension(source, "ipynb")
        {
            let command = format!("patch {} {}", shell_word(solver), shell_word(&path_text(&diff)));
            self.add(Caption::Apply, [command]);
        } else {
            self.add(Caption::Diff, [diff]);
        }
    }
}
