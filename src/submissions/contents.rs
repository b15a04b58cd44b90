//! Reading all files and zips of one owner, with limits on their number and size. An *owner* is the
//! student or team that submitted the files.
//!
//! Each file is classified as one of:
//!
//! - *code*, which is searched for programs;
//! - *unread*: the file may contain a program, but baem cannot grade it, so it is reported;
//! - *clutter*, such as a log or an IDE's settings, which contains no program.
//!
//! A *text box* is the field of a learning management system into which a student can paste an
//! answer. It is downloaded as an HTML file.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use super::embedded::{
    Document, Embedded, ProgramOrigin, in_notebook, is_text_box, looks_like_code,
};
use super::kinds::{CompiledFrom, FileKind, is_in_another_format, original_of_backup};
use super::notebook::{CellFile, Notebook};
use super::{Entry, Part};
use crate::files::archive::ZipError;
use crate::files::encoding::{decode, lower_name, name_text, path_text, to_nfc, with_lf};
use crate::files::walk::WalkError;
use crate::judge::{Cause, Languages, MAX_SOURCE, Ownership, SourceText};
use crate::text::{Message, messages};

// These limits apply to each owner's files as a whole.
const MAX_ZIP_DEPTH: usize = 3;
const MAX_FILES: usize = 50_000;
const MAX_UNPACKED_MIB: u64 = 512;
const MAX_SOURCES: usize = 2000;
const MAX_CODE_MIB: u64 = 8;

/// The maximum size of a text file that is searched for programs (256 KiB). A larger file is
/// treated as a log or as data, unless it is Markdown or its start looks like code.
const MAX_TEXT_BYTES: u64 = 256 << 10;
/// The maximum size of an HTML file (4 MiB). It is higher than for text, since pages may embed
/// images and styles.
const MAX_HTML_BYTES: u64 = 4 << 20;
/// How much of a file is read to detect its kind (16 KiB).
const SNIFF_BYTES: u64 = 16 << 10;
/// A text that has a URL and at most this many lines is assumed to be a link to the real
/// submission.
const MAX_LINK_LINES: usize = 5;
/// How many lines are saved from the start of each text file, to be searched for the authors'
/// names.
const OPENING_LINES_PER_FILE: usize = 30;
/// Once this many lines have been saved for an owner, no further file adds any.
const MAX_OPENING_LINES: usize = 300;

messages! {
    /// The reason why an owner's submission, or one file in it, is not graded.
    pub enum HandInProblem {
        Empty,
        /// The submission has no program. The message lists the files that it does have.
        NoCode(Message),
        /// An archive in a format other than zip.
        OtherArchive,
        /// A zip that is nested in too many other zips.
        TooDeep { max: usize },
        TooManyFiles { max: usize },
        TooLarge { max_mib: u64 },
        TooMuchCode { max: usize, max_mib: u64 },
        TooManyPrograms { programs: usize, untried: usize },
        /// `--include` and `--exclude` select none of the programs.
        NotSelected,
        /// A source in a language that baem does not run.
        OtherLanguage,
        /// A file named like a source that is really a document, a notebook or a binary.
        OtherFormat,
        /// A source that seems to be in a different language than its extension says.
        WrongExtension,
        /// A source whose code is wrapped in the fences of Markdown.
        MarkdownFences,
        /// An editor's backup, which may contain code that the original file has lost.
        Backup,
        /// An unused version of the module with this name, such as `game (1).py` when the program
        /// imports `game.py`.
        UnusedVersion(String),
        /// Text that looks like code, but not like a whole program in a supported language.
        UnrecognisedCode,
        /// A library that can be linked to a program only by a build tool, such as Cargo.
        NeedsBuildTool,
        /// A source without an entry point that none of the programs was found to use.
        InNoProgram,
        /// A data file that a source names. Programs are run without such files.
        DataFile,
        /// A hidden file that may be a program.
        Hidden,
        /// A link to something that was not submitted.
        Link,
        /// A compiled program without its source.
        Compiled,
        /// A document or a picture, which may show code.
        Document,
        /// A text that is too long to search for a program.
        LongText,
    }
}

/// A file or folder that may contain a program, but is not graded.
#[derive(Debug, Clone)]
pub struct Unread {
    /// Its path as reports show it.
    pub path: PathBuf,
    pub kind: UnreadKind,
    pub cause: Message,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum UnreadKind {
    /// Code, an archive or a link that baem did not grade. It may well be the solution.
    Code,
    /// A file that is less likely to be the solution, such as a document, a picture or a backup.
    /// The teacher is asked to check it only if none of the owner's programs passes a case.
    Document,
}

/// Everything that was found in one owner's files.
pub struct Contents<'a> {
    languages: &'a Languages,
    pub sources: Vec<SourceText>,
    /// The name that reports show for each of `sources`, in the same order.
    pub source_names: Vec<String>,
    /// The programs that were found inside notebooks and documents.
    pub embedded: Vec<EmbeddedProgram>,
    pub unread: Vec<Unread>,
    /// The archives, folders and links that were not opened. They are separate from `unread`
    /// because the names of the files in them are unknown, so `--include` cannot be used to filter
    /// them.
    pub unopened: Vec<Unread>,
    /// The names of the files without code, with documents first.
    pub others: VecDeque<String>,
    /// The first lines of each text file without a program. These lines may name the authors.
    pub opening_lines: Vec<String>,
    /// The first compiled program of each kind: JVM, Python and native.
    pub compiled: Vec<(CompiledFrom, PathBuf)>,
    /// The first limit that was exceeded. Reading stops at that point, so any file may be missing,
    /// and none of the owner's programs is graded.
    pub exceeded_limit: Option<HandInProblem>,
    file_count: usize,
    unpacked_bytes: u64,
    code_bytes: u64,
}

/// A program that was found inside a notebook or a document.
pub struct EmbeddedProgram {
    /// The name that reports show for the program.
    pub name: String,
    /// The path of the notebook or document, as reports show it.
    pub display_path: PathBuf,
    /// The path that the program would have as a source file, such as `snake.py` for `snake.ipynb`.
    pub source_path: PathBuf,
    pub program: Embedded,
}

impl Part {
    /// Returns a `Part` for `entry`, which is at the path `relative` inside this folder or zip.
    fn child(&self, entry: Entry, relative: &Path) -> Self {
        let relative = to_nfc(&path_text(relative));
        Self {
            entry,
            display_path: self.display_path.join(&relative),
            source_path: self.source_path.join(&relative),
        }
    }

    /// Returns the path whose name determines the file's kind. It has the name that the owner gave
    /// the file if that is known, and otherwise the name that reports show.
    fn path_for_kind(&self) -> &Path {
        if self.source_path.file_name().is_some() { &self.source_path } else { &self.display_path }
    }

    fn size(&self) -> u64 {
        self.entry.storage.size_of(&self.entry.path).unwrap_or_default()
    }
}

impl<'a> Contents<'a> {
    /// Reads and classifies all files in `parts`, the files, folders and zips that one owner
    /// submitted.
    pub fn of(parts: &[Part], languages: &'a Languages) -> Self {
        let mut contents = Self {
            languages,
            sources: Vec::new(),
            source_names: Vec::new(),
            embedded: Vec::new(),
            unread: Vec::new(),
            unopened: Vec::new(),
            others: VecDeque::new(),
            opening_lines: Vec::new(),
            compiled: Vec::new(),
            exceeded_limit: None,
            file_count: 0,
            unpacked_bytes: 0,
            code_bytes: 0,
        };
        for part in parts {
            match part.entry.check_readable() {
                Ok(()) if part.entry.is_folder() => contents.add_tree(part, 0),
                Ok(()) => contents.add_file(part, 0),
                Err(error) => contents.record_unopened(part, error.cause),
            }
        }
        contents
    }

    /// Adds all files in a folder or a zip. `zip_depth` is the number of the owner's zips that
    /// those files are nested in.
    fn add_tree(&mut self, root: &Part, zip_depth: usize) {
        let walk = match root.entry.walk(Ownership::One) {
            Ok(walk) => walk,
            Err(error) => return self.record_unopened(root, error.cause),
        };
        let part_at = |relative: &PathBuf| root.child(walk.entry(relative), relative);
        for error in &walk.tree.errors {
            self.record_unopened(root, error.cause.clone());
        }
        for link in &walk.tree.others {
            let part = part_at(link);
            let is_walked_folder = part.entry.is_folder() && walk.link_stays_inside(link);
            if !is_walked_folder && FileKind::of(link, self.languages) != FileKind::Clutter {
                self.record_unopened(&part, WalkError::LinkNotFollowed);
            }
        }
        for hidden in &walk.tree.skipped {
            if self.is_hidden_code(hidden) {
                self.record_unread(&part_at(hidden), UnreadKind::Code, HandInProblem::Hidden);
            } else if hidden.ends_with(".ipynb_checkpoints") {
                self.record_unread(&part_at(hidden), UnreadKind::Document, HandInProblem::Backup);
            }
        }
        for file in &walk.tree.files {
            self.add_file(&part_at(file), zip_depth);
        }
    }

    /// Whether a hidden file may be a program. The `._*` files that macOS adds are not programs,
    /// and neither are tool settings such as `.eslintrc.js`, which have `rc.` or `conf` in their
    /// names.
    fn is_hidden_code(&self, path: &Path) -> bool {
        let name = lower_name(path);
        // Prepend a dummy stem, since a file named just `.py` has no extension.
        let kind = FileKind::of(format!("a{name}").as_ref(), self.languages);
        name.starts_with('.')
            && !name.starts_with("._")
            && !["rc.", "conf"].iter().any(|marker| name.contains(marker))
            && matches!(kind, FileKind::Source | FileKind::Notebook | FileKind::Zip)
    }

    fn add_file(&mut self, part: &Part, zip_depth: usize) {
        self.file_count += 1;
        if self.file_count > MAX_FILES {
            self.exceeded_limit = Some(HandInProblem::TooManyFiles { max: MAX_FILES });
        }
        if self.exceeded_limit.is_none() {
            self.add_as(FileKind::of(part.path_for_kind(), self.languages), part, zip_depth);
        }
    }

    /// Depending on `kind`, reads the file, records it as unread, or only records its name.
    fn add_as(&mut self, kind: FileKind, part: &Part, zip_depth: usize) {
        use UnreadKind::Code;
        match kind {
            FileKind::Source | FileKind::RenamedSource if part.size() > MAX_SOURCE.as_bytes() => {
                self.record_unread(part, Code, Cause::SourceTooLarge(MAX_SOURCE));
            }
            FileKind::Source | FileKind::RenamedSource => {
                let mut path = part.path_for_kind().to_owned();
                if kind == FileKind::RenamedSource {
                    path.set_extension("");
                }
                let Some(bytes) = self.read(part) else { return };
                if is_in_another_format(&bytes) {
                    self.record_unread(part, Code, HandInProblem::OtherFormat);
                } else {
                    let text = with_lf(&decode(&bytes));
                    let source = SourceText { path, text, saved: Some(bytes.into()) };
                    self.add_source(path_text(&part.display_path), source);
                }
            }
            FileKind::Notebook => self.add_notebook(part),
            FileKind::Html if part.size() > MAX_HTML_BYTES => self.record_long_text(part),
            FileKind::Html => {
                if let Some(bytes) = self.read(part) {
                    self.add_document(part, &Document::of_html(&with_lf(&decode(&bytes))));
                }
            }
            FileKind::Zip if !part.entry.is_zip() => {
                self.record_unopened(part, HandInProblem::OtherArchive);
            }
            FileKind::Zip if zip_depth == MAX_ZIP_DEPTH => {
                self.record_unopened(part, HandInProblem::TooDeep { max: MAX_ZIP_DEPTH });
            }
            FileKind::Zip => {
                if self.count_unpacked(part.size()) {
                    self.add_tree(part, zip_depth + 1);
                }
            }
            FileKind::OtherArchive => self.record_unopened(part, HandInProblem::OtherArchive),
            FileKind::Shortcut => self.record_unopened(part, HandInProblem::Link),
            FileKind::OtherCode => self.record_unread(part, Code, HandInProblem::OtherLanguage),
            FileKind::Document => {
                self.others.push_front(name_text(&part.display_path));
                self.record_unread(part, UnreadKind::Document, HandInProblem::Document);
            }
            FileKind::Compiled(compiled_from) => {
                self.others.push_back(name_text(&part.display_path));
                if self.compiled.iter().all(|(known, _)| *known != compiled_from) {
                    self.compiled.push((compiled_from, part.display_path.clone()));
                }
            }
            FileKind::Clutter => self.others.push_back(name_text(&part.display_path)),
            FileKind::Unknown => self.add_unknown(part, zip_depth),
        }
    }

    /// Adds a file whose name does not show its kind. The kind is detected from the first bytes, so
    /// that a large log is never read in full.
    fn add_unknown(&mut self, part: &Part, zip_depth: usize) {
        let Entry { path, storage, .. } = &part.entry;
        let name = name_text(path);
        let original = original_of_backup(&name).map(|original| path.with_file_name(original));
        if let Some(original) = original.filter(|original| storage.holds(original)) {
            // The file is a backup, and the original exists too. If the backup is more than twice
            // as large, the original may have lost the code, so report the backup.
            if part.size() / 2 > storage.size_of(&original).unwrap_or_default() {
                self.record_unread(part, UnreadKind::Document, HandInProblem::Backup);
            }
            return self.add_as(FileKind::Clutter, part, zip_depth);
        }
        let start = match storage.read_start(path, SNIFF_BYTES) {
            Ok(start) => start,
            // Ignore symlinks in a zip, such as `lib64` in a zipped virtual environment.
            Err(error) if error.cause == ZipError::Link.into() => return,
            Err(error) => return self.record_unread(part, UnreadKind::Code, error.cause),
        };

        if let Some(kind) = FileKind::of_binary(&start) {
            self.add_as(kind, part, zip_depth);
        } else if part.size() <= MAX_TEXT_BYTES {
            if let Some(bytes) = self.read(part) {
                let text = with_lf(&decode(&bytes));
                self.add_document(part, &Document::of_text_file(&part.display_path, &text));
            }
        } else if looks_like_code(&with_lf(&decode(&start))) {
            self.record_unread(part, UnreadKind::Code, HandInProblem::LongText);
        } else if [".md", ".markdown"].iter().any(|ending| name.ends_with(ending)) {
            self.record_long_text(part);
        } else {
            self.add_as(FileKind::Clutter, part, zip_depth);
        }
    }

    fn add_notebook(&mut self, part: &Part) {
        let Some(bytes) = self.read(part) else {
            return;
        };
        let notebook = match Notebook::read(&decode(&bytes)) {
            Ok(notebook) => notebook,
            Err(error) => return self.record_unread(part, UnreadKind::Code, error),
        };
        self.add_embedded(part, in_notebook(&notebook));
        // Cells can also create source files, with `%%writefile`.
        for CellFile { name, text } in notebook.files {
            let name = name_text(name.as_ref());
            let path = part.path_for_kind().with_file_name(&name);
            if FileKind::of(&path, self.languages) == FileKind::Source {
                self.add_source(
                    format!("{}#{name}", path_text(&part.display_path)),
                    SourceText { path, text, saved: None },
                );
            }
        }
    }

    /// Adds the programs in a text file or an HTML page. If none is found, records the file as
    /// unread if it has other code, a link or a picture that could be the solution.
    fn add_document(&mut self, part: &Part, document: &Document) {
        if document.text.len() as u64 > MAX_TEXT_BYTES {
            return self.record_long_text(part);
        }
        let file = part.path_for_kind();
        let programs = document.programs(file, self.languages);
        if !programs.is_empty() {
            return self.add_embedded(part, programs);
        }

        // A short text with a URL may be a link to the real submission. A README is exempt, since
        // it often has links.
        let is_readme = lower_name(file).starts_with("readme");
        let lines = document.text.lines().filter(|line| !line.trim().is_empty());
        if self.opening_lines.len() < MAX_OPENING_LINES {
            self.opening_lines
                .extend(lines.clone().take(OPENING_LINES_PER_FILE).map(str::to_owned));
        }
        let is_short = !is_readme && lines.count() <= MAX_LINK_LINES;
        if looks_like_code(&document.text) || (is_text_box(file) && document.contains_code()) {
            self.record_unread(part, UnreadKind::Code, HandInProblem::UnrecognisedCode);
        } else if document.has_link && (is_text_box(file) || is_short) {
            self.record_unopened(part, HandInProblem::Link);
        } else if document.contains_code() || (document.has_picture && is_text_box(file)) {
            self.add_as(FileKind::Document, part, 0);
        } else {
            self.others.push_front(name_text(&part.display_path));
        }
    }

    /// Adds the programs that were found in one file. If there are several, their names get the
    /// suffixes `#1`, `#2` and so on.
    fn add_embedded(&mut self, part: &Part, programs: Vec<Embedded>) {
        let is_reordered = |program: &Embedded| program.origin == ProgramOrigin::Reordered;
        let has_several = programs.iter().filter(|program| !is_reordered(program)).count() > 1;
        for (program, number) in programs.into_iter().zip(1..) {
            let mut name = path_text(&part.display_path);
            if has_several || is_reordered(&program) {
                name += &format!("#{number}");
            }
            if self.count_code(program.texts.iter().map(String::len).sum()) {
                let source_path = part.path_for_kind().with_extension(&program.extension);
                self.embedded.push(EmbeddedProgram {
                    name,
                    display_path: part.display_path.clone(),
                    source_path,
                    program,
                });
            }
        }
    }

    fn add_source(&mut self, name: String, source: SourceText) {
        if self.count_code(source.text.len()) {
            self.source_names.push(name);
            self.sources.push(source);
        }
    }

    /// Adds a source of this size to the total amount of code. Returns whether all of the owner's
    /// limits are still met.
    fn count_code(&mut self, bytes: usize) -> bool {
        self.code_bytes += bytes as u64;
        let count = self.sources.len() + self.embedded.len();
        if count == MAX_SOURCES || self.code_bytes > MAX_CODE_MIB << 20 {
            let excess = HandInProblem::TooMuchCode { max: MAX_SOURCES, max_mib: MAX_CODE_MIB };
            self.exceeded_limit.get_or_insert(excess);
        }
        self.exceeded_limit.is_none()
    }

    /// Adds a file's size to the total number of bytes that have been read. Returns whether all of
    /// the owner's limits are still met.
    fn count_unpacked(&mut self, size: u64) -> bool {
        self.unpacked_bytes = self.unpacked_bytes.saturating_add(size);
        if self.unpacked_bytes > MAX_UNPACKED_MIB << 20 {
            self.exceeded_limit
                .get_or_insert(HandInProblem::TooLarge { max_mib: MAX_UNPACKED_MIB });
        }
        self.exceeded_limit.is_none()
    }

    /// Reads a file. If it cannot be read or exceeds a limit, records that and returns None.
    fn read(&mut self, part: &Part) -> Option<Vec<u8>> {
        if !self.count_unpacked(part.size()) {
            return None;
        }
        match part.entry.read() {
            Ok(bytes) => Some(bytes),
            Err(error) => {
                self.record_unread(part, UnreadKind::Code, error.cause);
                None
            }
        }
    }

    fn record_unread(&mut self, part: &Part, kind: UnreadKind, cause: impl Into<Message>) {
        self.unread.push(Unread { path: part.display_path.clone(), kind, cause: cause.into() });
    }

    /// Records a text as unread because it is too long. A text box is recorded as code, since
    /// students paste their code into it. Any other long text is probably a written report, and is
    /// recorded as a document.
    fn record_long_text(&mut self, part: &Part) {
        let is_text_box = is_text_box(part.path_for_kind());
        let kind = if is_text_box { UnreadKind::Code } else { UnreadKind::Document };
        self.record_unread(part, kind, HandInProblem::LongText);
    }

    fn record_unopened(&mut self, part: &Part, cause: impl Into<Message>) {
        let path = part.display_path.clone();
        self.unopened.push(Unread { path, kind: UnreadKind::Code, cause: cause.into() });
    }
}
