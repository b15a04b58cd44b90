//! Splitting a class's folder or zip into what each student handed in.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::sender::{Labelled, Sender};
use crate::files::FileError;
use crate::files::encoding::make_unique;
use crate::progress::{Phase, Progress, WorkError};
use crate::submissions::{Entry, Part, Selection, Submission, is_accessory};
use crate::text::{Message, ToMessage};

#[derive(Default)]
pub struct Download {
    pub hand_ins: Vec<HandIn>,
    /// The programs of all students.
    pub programs: Vec<Submission>,
    /// What belongs to no student.
    pub warnings: Vec<FileError>,
    pub passed_over: Vec<PathBuf>,
}

/// All that came from one sender.
pub struct HandIn {
    pub sender: Sender,
    /// The name of its first file or folder.
    pub entry: String,
    /// Indices in `Download::programs`.
    pub programs: Vec<usize>,
    /// Why a part of it, or all, cannot be graded.
    pub problems: Vec<Message>,
}

/// A file or a folder at the top of a class.
struct TopEntry {
    name: String,
    path: PathBuf,
    entry: Entry,
    /// Which of the user's paths it is in.
    class: usize,
}

impl Download {
    /// The `roster` may lie among the submissions.
    pub fn read(
        selection: &Selection,
        roster: Option<&Path>,
        progress: &dyn Progress,
    ) -> Result<Self, WorkError> {
        let (mut download, mut entries) = (Self::default(), Vec::new());
        for (class, path) in selection.paths.iter().enumerate() {
            entries.extend(download.top_entries(path, class)?);
        }
        let roster = roster.and_then(|it| it.canonicalize().ok());
        entries.retain(|it| roster.is_none() || it.path.canonicalize().ok() != roster);
        let senders = by_sender(entries, selection, &mut download.passed_over);
        progress.begin(Phase::ReadingSubmissions, senders.len() as u64);
        for (sender, entries) in senders {
            progress.check_interrupt()?;
            let parts = entries.iter().map(|(top, file)| Part {
                entry: top.entry.clone(),
                shown: top.name.as_str().into(),
                seen: file.into(),
            });
            let work = selection.assemble(&parts.collect::<Vec<_>>());
            let entry = entries[0].0.name.clone();
            let programs = work.programs.into_iter().map(|program| program.submission);
            let mut problems = work.notes;
            let unread = work
                .unread
                .into_iter()
                .filter(|unread| unread.kind == crate::submissions::UnreadKind::Code);
            problems.extend(
                unread.map(|unread| FileError::new(&unread.path, unread.cause).to_message()),
            );
            let first = download.programs.len();
            download.programs.extend(programs);
            download.hand_ins.push(HandIn {
                sender,
                entry,
                programs: (first..download.programs.len()).collect(),
                problems,
            });
            progress.advance(1);
        }
        make_unique(download.programs.iter_mut().map(|it| &mut it.name));
        Ok(download)
    }

    fn top_entries(&mut self, path: &Path, class: usize) -> Result<Vec<TopEntry>, FileError> {
        let root = Entry::open(path)?;
        if !root.is_folder() && !root.is_zip() {
            return Ok(vec![TopEntry::at(root, 0)]);
        }
        let mut inside = root.children();
        if root.is_zip() && inside.entries.is_empty() && !inside.errors.is_empty() {
            return Err(inside.errors.remove(0));
        }
        self.warnings.append(&mut inside.errors);
        // Unpacking a download may put it in one more folder.
        if let [only] = &inside.entries[..]
            && only.is_folder()
        {
            let mut below = only.children();
            let is_wrapper = root.is_zip()
                && Sender::of_moodle(&only.name()).is_none()
                && below.entries.len() > 1;
            if is_wrapper || below.entries.iter().any(|entry| is_named_by_lms(&entry.name())) {
                self.warnings.append(&mut below.errors);
                inside = below;
            }
        }
        Ok(inside.entries.into_iter().map(|entry| TopEntry::at(entry, class)).collect())
    }
}

impl TopEntry {
    fn at(entry: Entry, class: usize) -> Self {
        Self { name: entry.name(), path: entry.path.clone(), entry, class }
    }

    fn is_folder(&self) -> bool {
        self.entry.is_folder()
    }

    /// Such as the roster, or an earlier report.
    fn is_nobodys(&self) -> bool {
        self.entry.is_tool_output() || (!self.is_folder() && is_accessory(&self.path))
    }
}

/// Each sender's entries, with the names that the sender gave them.
fn by_sender(
    entries: Vec<TopEntry>,
    selection: &Selection,
    passed_over: &mut Vec<PathBuf>,
) -> Vec<(Sender, Vec<(TopEntry, String)>)> {
    // One name may look like Canvas's by chance, but not most.
    let mut canvas_lead = HashMap::new();
    for entry in &entries {
        let step = match Sender::of_canvas(&entry.name).filter(|_| !entry.is_folder()) {
            Some(_) => 1,
            None => -i64::from(!entry.is_nobodys()),
        };
        *canvas_lead.entry(entry.class).or_insert(0) += step;
    }
    let label = |entry: &TopEntry| -> Option<Labelled> {
        let is_code = |it: &Path| selection.languages.name_for(it).is_some();
        let of_canvas = || Sender::of_canvas(&entry.name).filter(|_| canvas_lead[&entry.class] > 0);
        let plain = || Sender::of_plain(&entry.name, entry.is_folder(), is_code);
        (Sender::of_moodle(&entry.name).or_else(of_canvas))
            .or_else(|| (!entry.is_nobodys()).then(plain))
    };
    let (mut senders, mut positions) = (Vec::<(Sender, Vec<_>)>::new(), HashMap::new());
    for entry in entries {
        let Some((sender, file)) = label(&entry) else {
            passed_over.push(entry.path);
            continue;
        };
        // Without an id, one name in two classes may be two students.
        let class = sender.id.is_empty().then_some(entry.class);
        let who = sender.lms.map_or(&sender.label, |_| &sender.id).clone();
        let position = *positions.entry((sender.lms, who, class)).or_insert(senders.len());
        match senders.get_mut(position) {
            Some((known, entries)) => {
                known.is_late |= sender.is_late;
                if known.upload_prefix.is_empty() {
                    known.upload_prefix = sender.upload_prefix;
                }
                entries.push((entry, file));
            }
            None => senders.push((sender, vec![(entry, file)])),
        }
    }
    senders
}

fn is_named_by_lms(name: &str) -> bool {
    Sender::of_moodle(name).or_else(|| Sender::of_canvas(name)).is_some()
}
