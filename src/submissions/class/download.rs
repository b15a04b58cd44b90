//! Splitting a class's folder or zip into what each student handed in.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::contents::{Contents, Place};
use super::sender::{Labelled, Sender};
use crate::files::archive::Archive;
use crate::files::encoding::{composed, make_unique, name_text};
use crate::files::storage::Storage;
use crate::files::walk::is_system_file;
use crate::files::{AtPath, FileError, sort_by_name};
use crate::progress::{Phase, Progress, WorkError};
use crate::submissions::generated::{holds_dependencies, is_accessory, is_report};
use crate::submissions::{Selection, Submission};
use crate::text::Message;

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
    storage: Storage,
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
        let is_selected = &selection.filter();
        for (sender, entries) in senders {
            progress.check_interrupt()?;
            let mut contents = Contents::new(selection.languages, is_selected);
            for (entry, file) in &entries {
                let place = Place { shown: entry.name.as_str().into(), seen: file.into() };
                contents.add(&entry.storage, &entry.path, &place, 0);
            }
            let entry = entries[0].0.name.clone();
            let (programs, problems) = contents.into_programs(&entry);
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
        let (storage, mut root) = match () {
            _ if path.metadata().at(path)?.is_dir() => (Storage::Disk, path.to_owned()),
            _ if Archive::is_at(path) => {
                let archive = Storage::Disk.list_zip(path)?;
                let is_wrapper = |top: &PathBuf| {
                    Sender::of_moodle(&name_of(top)).is_none() && archive.files().nth(1).is_some()
                };
                let top = archive.only_folder().filter(is_wrapper);
                (Storage::Zip(archive.into()), top.unwrap_or(path.to_owned()))
            }
            _ => return Ok(vec![TopEntry::at(path.to_owned(), &Storage::Disk, 0)]),
        };
        let mut inside = children(&root, &storage);
        // Unpacking a download may put it in one more folder.
        if let [only] = &inside[..]
            && let below = children(only, &storage)
            && below.iter().any(|it| is_named_by_lms(&name_of(it)))
        {
            (root, inside) = (only.clone(), below);
        }
        match &storage {
            Storage::Zip(archive) => {
                let places = archive.refused_in(path);
                let outside =
                    places.filter(|(place, _)| !inside.iter().any(|it| place.starts_with(it)));
                (self.warnings).extend(outside.map(|(_, why)| FileError::new(path, why.clone())));
            }
            _ => self.warnings.extend(storage.tree(&root, |_| false).errors),
        }
        let entries = inside.into_iter().map(|it| TopEntry::at(it, &storage, class));
        Ok(entries.collect())
    }
}

impl TopEntry {
    fn at(path: PathBuf, storage: &Storage, class: usize) -> Self {
        Self { name: name_of(&path), path, storage: storage.clone(), class }
    }

    fn is_folder(&self) -> bool {
        self.storage.is_folder(&self.path)
    }

    /// Such as the roster, or an earlier report.
    fn is_nobodys(&self) -> bool {
        let (path, storage) = (&self.path, &self.storage);
        match self.is_folder() {
            true => is_report(path, storage) || holds_dependencies(path, storage),
            false => is_accessory(path),
        }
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

fn children(folder: &Path, storage: &Storage) -> Vec<PathBuf> {
    let tree = storage.tree(folder, |_| false);
    let mut names = [tree.files, tree.others, tree.passed_over].concat();
    if let Storage::Zip(archive) = storage {
        let refused = archive.refused_in(folder).map(|(place, _)| place);
        let direct = refused.filter(|it| it.parent() == Some(folder));
        names.extend(direct.filter_map(|it| Some(it.file_name()?.into())));
    }
    names.retain(|name| !is_system_file(name.as_os_str()));
    names.sort();
    names.dedup();
    sort_by_name(&mut names, |name| name_of(name));
    names.iter().map(|name| folder.join(name)).collect()
}

fn is_named_by_lms(name: &str) -> bool {
    Sender::of_moodle(name).or_else(|| Sender::of_canvas(name)).is_some()
}

fn name_of(path: &Path) -> String {
    composed(&name_text(path))
}
