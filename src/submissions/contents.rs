//! Reading one student's files and zips, within limits, and making programs of them.

use std::path::{Path, PathBuf};

use super::embedded::{Embedded, code_in, may_hold_code};
use super::{
    AssembledWork, FoundProgram, Part, ProgramOrigin, Selection, Submission, Unread, UnreadKind,
};
use crate::files::encoding::{composed, decode, lower_name, name_text, path_text, with_lf};
use crate::files::storage::Storage;
use crate::files::walk::{WalkError, has_extension};
use crate::files::{FileError, natural_order};
use crate::judge::Fingerprint;
use crate::judge::{Languages, Programs, SourceText};
use crate::submissions::generated::{
    holds_dependencies, is_accessory, is_archive, is_project_source,
};
use crate::submissions::submission::read_source;
use crate::submissions::ungraded::link_stays_inside;
use crate::text::{Message, ToMessage, first_few, messages};

/// The limits for one student.
const MAX_ZIP_DEPTH: usize = 3;
const MAX_FILES: usize = 50_000;
const MAX_UNPACKED_MIB: u64 = 512;
const MAX_SOURCES: usize = 2000;
const MAX_CODE_MIB: u64 = 8;
const MAX_PROGRAMS: usize = 20;
/// A notebook may hold pictures.
const MAX_DOCUMENT_MIB: u64 = 32;
/// What picks the programs for this problem from too many.
const PROBLEM_NAMES: [&str; 3] = ["3190", "snake", "뱀"];

messages! {
    enum HandInProblem {
        Empty,
        NoCode(Message),
        OtherArchive,
        TooDeep { max: usize },
        TooManyFiles { max: usize },
        TooLarge { max_mib: u64 },
        TooMuchCode { max: usize, max_mib: u64 },
        TooManyPrograms { programs: usize, max: usize },
        NotSelected,
    }
}

/// A file or a folder of the student's.
pub struct Place {
    /// Its path in the class, for reports.
    pub shown: PathBuf,
    /// Its path without what the LMS added, for the student's other files.
    pub seen: PathBuf,
}

pub struct Contents<'a> {
    languages: &'a Languages,
    is_selected: &'a dyn Fn(&Path) -> bool,
    sources: Vec<SourceText>,
    /// The name in reports of each source.
    names: Vec<String>,
    /// The names of the files without code.
    others: Vec<String>,
    problems: Vec<Unread>,
    /// Set once a limit is passed. Then nothing is graded, since any file may be missing.
    excess: Option<HandInProblem>,
    files: usize,
    unpacked_bytes: u64,
    code_bytes: u64,
}

impl Selection<'_> {
    /// Finds the programs in the parts of one owner's work.
    pub fn assemble(&self, parts: &[Part]) -> AssembledWork {
        let is_selected = &self.filter();
        let mut contents = Contents::new(self.languages, is_selected);
        for Part { entry, shown, seen } in parts {
            let place = Place { shown: shown.clone(), seen: seen.clone() };
            contents.add(&entry.storage, &entry.path, &place, 0);
        }
        contents.into_work(parts.first().map_or(Path::new(""), |part| &part.shown))
    }
}

impl Place {
    fn join(&self, inner: &Path) -> Self {
        let inner = composed(&path_text(inner));
        Self { shown: self.shown.join(&inner), seen: self.seen.join(&inner) }
    }
}

impl<'a> Contents<'a> {
    pub fn new(languages: &'a Languages, is_selected: &'a dyn Fn(&Path) -> bool) -> Self {
        Self {
            languages,
            is_selected,
            sources: Vec::new(),
            names: Vec::new(),
            others: Vec::new(),
            problems: Vec::new(),
            excess: None,
            files: 0,
            unpacked_bytes: 0,
            code_bytes: 0,
        }
    }

    /// `depth` is how many of the student's zips lie around it.
    pub fn add(&mut self, storage: &Storage, path: &Path, place: &Place, depth: usize) {
        match storage {
            Storage::Disk if path.is_symlink() => self.note(place, WalkError::LinkNotFollowed),
            _ if storage.is_folder(path) => self.add_folder(storage, path, place, depth),
            _ if storage.holds(path) => self.add_file(storage, path, place, depth),
            Storage::Zip(archive) => {
                (archive.refused_in(path)).for_each(|(_, why)| self.note(place, why.clone()))
            }
            _ => self.note(place, WalkError::NotAFile),
        }
    }

    fn add_folder(&mut self, storage: &Storage, root: &Path, place: &Place, depth: usize) {
        let mut tree = storage.tree(root, |folder| !holds_dependencies(folder, storage));
        (tree.errors.into_iter()).for_each(|error| self.note(place, error.cause));
        for link in tree.others {
            match link_stays_inside(root, &Path::new(".").join(&link)) {
                true if root.join(&link).is_file() => tree.files.push(link),
                false if self.languages.name_for(&link).is_some() => {
                    self.note(&place.join(&link), WalkError::LinkNotFollowed)
                }
                _ => {}
            }
        }
        tree.files.sort();
        for file in &tree.files {
            self.add_file(storage, &root.join(file), &place.join(file), depth);
        }
    }

    fn add_file(&mut self, storage: &Storage, file: &Path, place: &Place, depth: usize) {
        let has = |extension: &&str| has_extension(file, extension);
        let size = storage.size_of(file).unwrap_or_default();
        self.files += 1;
        if self.files > MAX_FILES {
            self.excess = Some(HandInProblem::TooManyFiles { max: MAX_FILES });
        }
        if self.languages.name_for(file).is_some() || Programs::HEADER_EXTENSIONS.iter().any(has) {
            if let Some(bytes) = self.open(place, size, || read_source(file, storage)) {
                let (name, text) = (path_text(&place.shown), with_lf(&decode(&bytes)));
                self.add_source(name, place.seen.clone(), text);
            }
        } else if may_hold_code(file) && size <= MAX_DOCUMENT_MIB << 20 {
            if let Some(bytes) = self.open(place, size, || storage.read(file)) {
                self.add_document(place, &with_lf(&decode(&bytes)));
            }
        } else if has(&"zip") && depth == MAX_ZIP_DEPTH {
            self.note(place, HandInProblem::TooDeep { max: MAX_ZIP_DEPTH });
        } else if has(&"zip") {
            if let Some(archive) = self.open(place, size, || storage.list_zip(file)) {
                self.add_folder(&Storage::Zip(archive.into()), file, place, depth + 1);
            }
        } else if is_archive(file) {
            self.note(place, HandInProblem::OtherArchive);
        } else {
            self.add_other(place);
        }
    }

    /// None if the file cannot be read, or passes a limit.
    fn open<T>(
        &mut self,
        place: &Place,
        size: u64,
        read: impl FnOnce() -> Result<T, FileError>,
    ) -> Option<T> {
        let max_mib = MAX_UNPACKED_MIB;
        self.unpacked_bytes = self.unpacked_bytes.saturating_add(size);
        if self.unpacked_bytes > max_mib << 20 {
            self.excess.get_or_insert(HandInProblem::TooLarge { max_mib });
        }
        let read = self.excess.is_none().then(read)?;
        read.map_err(|error| self.note(place, error.cause)).ok()
    }

    fn add_document(&mut self, place: &Place, text: &str) {
        let parts = match code_in(&place.seen, text, self.languages) {
            Ok(parts) if parts.is_empty() => return self.add_other(place),
            Ok(parts) => parts,
            Err(cause) => return self.note(place, cause),
        };
        for Embedded { part, path, text } in parts {
            let part = part.map(|it| format!("#{it}")).unwrap_or_default();
            self.add_source(path_text(&place.shown) + &part, path, text);
        }
    }

    fn add_source(&mut self, name: String, path: PathBuf, text: String) {
        let (max, max_mib) = (MAX_SOURCES, MAX_CODE_MIB);
        self.code_bytes += text.len() as u64;
        if self.sources.len() == max || self.code_bytes > max_mib << 20 {
            self.excess = Some(HandInProblem::TooMuchCode { max, max_mib });
        } else {
            self.names.push(name);
            self.sources.push(SourceText { path, text });
        }
    }

    fn add_other(&mut self, place: &Place) {
        let name = name_text(&place.shown);
        match is_accessory(&place.seen) || lower_name(&place.seen).ends_with(".class") {
            true => self.others.push(name),
            false => self.others.insert(0, name),
        }
    }

    fn note(&mut self, place: &Place, cause: impl Into<Message>) {
        self.problems.push(Unread {
            path: place.shown.clone(),
            kind: UnreadKind::Code,
            cause: cause.into(),
        });
    }

    /// Also returns why a part cannot be graded. `entry` names the whole.
    fn into_work(mut self, entry: &Path) -> AssembledWork {
        let mut notes = Vec::new();
        let (programs, names) = (Programs::among(&self.sources, self.languages), &self.names);
        let mut starts = programs.starts();
        starts.retain(|&it| !is_project_source(&self.sources[it].path));
        let has_code = !starts.is_empty();
        starts.retain(|&it| (self.is_selected)(names[it].as_ref()));
        let (count, max) = (starts.len(), MAX_PROGRAMS);
        if count > max {
            let lower = |index: usize| path_text(&self.sources[index].path).to_lowercase();
            starts.retain(|&it| PROBLEM_NAMES.iter().any(|name| lower(it).contains(name)));
        }
        starts.sort_by(|&a, &b| natural_order(&names[a], &names[b]));
        let refusal = self.excess.or(match starts.len() {
            1..=MAX_PROGRAMS => None,
            _ if count > max => Some(HandInProblem::TooManyPrograms { programs: count, max }),
            _ if has_code => Some(HandInProblem::NotSelected),
            _ if !self.problems.is_empty() => None,
            _ if self.others.is_empty() && names.is_empty() => Some(HandInProblem::Empty),
            _ => Some(HandInProblem::NoCode(first_few(&[&self.others[..], names].concat()))),
        });
        if let Some(cause) = refusal {
            starts.clear();
            if matches!(
                cause,
                HandInProblem::Empty | HandInProblem::NoCode(_) | HandInProblem::NotSelected
            ) {
                notes.push(FileError::new(entry, cause).to_message());
            } else {
                self.problems.insert(
                    0,
                    Unread { path: entry.to_owned(), kind: UnreadKind::Code, cause: cause.into() },
                );
            }
        }
        let program = |start: usize| {
            let project = programs.project(start);
            let helpers = project.helpers.iter().map(|helper| &helper.text);
            let content = Fingerprint::default().and(&project.text).and_all(helpers);
            let is_quoted = lower_name(names[start].as_ref()).contains(".md");
            let origin = if is_quoted { ProgramOrigin::Quoted } else { ProgramOrigin::Source };
            FoundProgram {
                submission: Submission::of_student(names[start].clone(), project),
                origin,
                content,
            }
        };
        AssembledWork {
            programs: starts.into_iter().map(program).collect(),
            unread: self.problems,
            notes,
        }
    }
}
