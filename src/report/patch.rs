//! A solver's patch in a report: its record, its file under `patches/`, and its lines in the
//! terminal.

use std::path::{Path, PathBuf};

use console::Style;

use super::columns::Caption;
use super::details::DetailLines;
use super::names::{PATCHES, solver_file_stem};
use crate::patch::{LineKind, Patch};
use crate::text::Message;

pub struct PatchRecord {
    /// The path, within the report, of the file that holds the diff.
    pub file: PathBuf,
    pub patch: Patch,
}

impl PatchRecord {
    /// Makes the record for the solver named `solver`, which is at `index` in its job.
    pub fn new(index: usize, solver: &str, patch: &Patch) -> Self {
        let file = Path::new(PATCHES).join(solver_file_stem(index, solver) + ".diff");
        Self { file, patch: patch.clone() }
    }

    /// Shows the change in its context, and names the diff. `folder` is the report's folder.
    pub fn describe(&self, folder: &Path) -> DetailLines {
        let mut details = DetailLines::default();
        details.add(Caption::Patch, [self.patch.headline()]);

        let lines = || self.patch.hunks.iter().flat_map(|hunk| &hunk.lines);
        let shared_indent = lines()
            .filter(|line| !line.text.trim().is_empty())
            .map(|line| line.text.len() - line.text.trim_start_matches(' ').len())
            .min()
            .unwrap_or(0);
        let last_number = lines().filter_map(|line| line.number).max().unwrap_or(0);
        let width = last_number.to_string().len();

        for (index, hunk) in self.patch.hunks.iter().enumerate() {
            if index > 0 {
                details.add_unlabelled(format!("{:>width$}", '⋮'));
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
                // Making a message of the line escapes its control characters.
                details.add_unlabelled(style.apply_to(Message::verbatim(text.trim_end())));
            }
        }
        details.add(Caption::Diff, [folder.join(&self.file)]);
        details
    }
}
