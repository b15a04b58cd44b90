//! Classifying a submitted file by its name or, if the name is not enough, by its first bytes.

use std::path::Path;

use super::generated::is_archive;
use crate::files::encoding::{lower_extension, lower_name};
use crate::judge::{Assembler, Languages};

/// The extensions of documents, pictures and videos.
const DOCUMENT_EXTENSIONS: [&str; 26] = [
    "pdf", "hwp", "hwpx", "doc", "docx", "odt", "rtf", "pages", "ppt", "pptx", "key", "xps", "one",
    "mht", "png", "jpg", "jpeg", "gif", "bmp", "heic", "webp", "tif", "tiff", "mp4", "mov", "avi",
];
/// The extensions of programming languages that baem has no definition for.
const OTHER_CODE_EXTENSIONS: [&str; 24] = [
    "asm", "bas", "clj", "cr", "erl", "ex", "exs", "f90", "fs", "groovy", "jl", "lisp", "lua", "m",
    "ml", "nim", "pas", "pl", "pyx", "r", "rkt", "scm", "vb", "zig",
];
const SHORTCUT_EXTENSIONS: [&str; 5] = ["url", "webloc", "lnk", "gdoc", "desktop"];
/// The extensions of test data and of the files of build tools and IDEs. These files may look like
/// code, but contain no solver.
const TOOL_EXTENSIONS: [&str; 44] = [
    "in",
    "ans",
    "csv",
    "xlsx",
    "json",
    "toml",
    "yml",
    "yaml",
    "xml",
    "lock",
    "cfg",
    "ini",
    "log",
    "cmake",
    "make",
    "mk",
    "ninja",
    "d",
    "o",
    "obj",
    "pdb",
    "ilk",
    "idb",
    "tlog",
    "recipe",
    "sln",
    "vcxproj",
    "filters",
    "user",
    "iml",
    "gradle",
    "kts",
    "properties",
    "prefs",
    "mf",
    "bat",
    "cmd",
    "ps1",
    "css",
    "dev",
    "layout",
    "win",
    "cbp",
    "pbxproj",
];
const TOOL_FILE_NAMES: [&str; 8] = [
    "makefile",
    "cmakelists.txt",
    "cmakecache.txt",
    "gradlew",
    "mvnw",
    "dockerfile",
    "pipfile",
    "thumbs.db",
];
const BACKUP_SUFFIXES: [&str; 4] = ["~", ".bak", ".orig", ".save"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    /// A source in a language that baem runs, or a header.
    Source,
    /// A source with `.txt` added to its name.
    RenamedSource,
    /// A source in a language that baem does not run.
    OtherCode,
    Notebook,
    Html,
    Zip,
    OtherArchive,
    /// A link to a web page, or to a file on the student's computer.
    Shortcut,
    Compiled(CompiledFrom),
    /// A document, a picture or a video, which may show code.
    Document,
    /// A file that certainly contains no solver, such as a log or the settings of a tool.
    Clutter,
    /// A file whose kind must be detected from its content.
    Unknown,
}

/// The kind of source that a compiled program was built from. `Native` is any language that
/// compiles to machine code.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CompiledFrom {
    Jvm,
    Python,
    Native,
}

impl FileKind {
    /// Returns the kind of a file, judging only by its name.
    pub fn of(file: &Path, languages: &Languages) -> Self {
        let name = lower_name(file);
        let extension = lower_extension(file);
        let is_source = |file: &Path| {
            Assembler::is_header(file)
                || languages.name_for(file).is_some_and(|name| languages.named(name).is_some())
        };
        match extension.as_str() {
            _ if is_source(file) => Self::Source,
            _ if languages.name_for(file).is_some() => Self::OtherCode,
            "txt" if is_source(&file.with_extension("")) => Self::RenamedSource,
            "ipynb" => Self::Notebook,
            // A learning management system saves a submitted URL as a page with such a name.
            "html" if name == "link.html" || name.ends_with("_link.html") => Self::Shortcut,
            "html" | "htm" => Self::Html,
            "zip" => Self::Zip,
            _ if is_archive(file) => Self::OtherArchive,
            "class" | "jar" => Self::Compiled(CompiledFrom::Jvm),
            "pyc" => Self::Compiled(CompiledFrom::Python),
            "exe" => Self::Compiled(CompiledFrom::Native),
            // Word's lock file for an open document.
            _ if name.starts_with("~$") => Self::Clutter,
            extension if DOCUMENT_EXTENSIONS.contains(&extension) => Self::Document,
            extension if OTHER_CODE_EXTENSIONS.contains(&extension) => Self::OtherCode,
            extension if SHORTCUT_EXTENSIONS.contains(&extension) => Self::Shortcut,
            extension if TOOL_EXTENSIONS.contains(&extension) => Self::Clutter,
            _ if TOOL_FILE_NAMES.contains(&name.as_str()) => Self::Clutter,
            _ => Self::Unknown,
        }
    }

    /// Detects the kind of a binary file from its first bytes. Returns None for a text file.
    pub fn of_binary(start: &[u8]) -> Option<Self> {
        Some(match start {
            // A Linux (ELF) or macOS (Mach-O) executable.
            [0x7F, b'E', b'L', b'F', ..] | [0xCF, 0xFA, 0xED, 0xFE, ..] => {
                Self::Compiled(CompiledFrom::Native)
            }
            [b'P', b'K', 3, 4, ..] => Self::Zip,
            // A 7-Zip, RAR or gzip archive.
            [b'7', b'z', 0xBC, ..] | [b'R', b'a', b'r', b'!', ..] | [0x1F, 0x8B, ..] => {
                Self::OtherArchive
            }
            // A PDF, or the container format of `.doc`, `.ppt` and `.hwp` files.
            [b'%', b'P', b'D', b'F', ..] | [0xD0, 0xCF, 0x11, 0xE0, ..] => Self::Document,
            // Treat three consecutive zero bytes as binary data. UTF-16 text has zero bytes, but
            // never three in a row.
            _ if start.windows(3).any(|bytes| bytes == [0; 3]) => Self::Clutter,
            _ => return None,
        })
    }
}

/// Whether the content of a supposed source file is really binary data, a document, a web page or a
/// notebook.
pub fn is_in_another_format(bytes: &[u8]) -> bool {
    let start = bytes.trim_ascii_start();
    let starts_with_text = |text: &&str| {
        start.get(..text.len()).is_some_and(|prefix| prefix.eq_ignore_ascii_case(text.as_bytes()))
    };
    // A notebook is a JSON object with the key `"nbformat"`, which is 10 bytes with its quotes.
    let is_notebook =
        start.starts_with(b"{") && bytes.windows(10).any(|word| word == b"\"nbformat\"");
    FileKind::of_binary(bytes).is_some()
        || is_notebook
        || ["{\\rtf", "<!doctype", "<html"].iter().any(starts_with_text)
}

impl CompiledFrom {
    /// Whether compiling `source` could give a program of this kind.
    pub fn may_come_from(self, source: &Path) -> bool {
        let source_kind = match lower_extension(source).as_str() {
            "java" | "kt" => Self::Jvm,
            "py" => Self::Python,
            "js" | "cjs" | "mjs" => return false,
            _ => Self::Native,
        };
        self == source_kind
    }
}

/// If `name` is the name of an editor's backup, returns the name of the original file. For example,
/// returns `main.c` for `main.c.bak`.
pub fn original_of_backup(name: &str) -> Option<&str> {
    BACKUP_SUFFIXES.iter().find_map(|ending| name.strip_suffix(ending))
}
