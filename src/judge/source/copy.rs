//! Makes the copy of a source that the compiler gets. The copy is in UTF-8 with LF line ends, and
//! has the file name that its language needs. The user's own file is never changed.

use std::ffi::OsStr;
use std::io;
use std::path::Path;
use std::sync::Arc;

use super::{HeaderSet, SourceHints, java, kotlin, tokens};
use crate::files::atomic::write_with_folders;
use crate::files::encoding::{decode, with_lf};
use crate::judge::Fingerprint;
use crate::judge::languages::{Dialect, Language};

/// The files to write into a build folder, and the information that baem extracted from them.
#[derive(Clone)]
pub struct SourceCopy {
    pub file_name: String,
    pub text: Vec<u8>,
    /// The class to run. It is empty for non-JVM languages.
    pub class: String,
    /// What the text suggests about why the program may fail.
    pub hints: SourceHints,
    pub helpers: Vec<Helper>,
}

/// A file of a program other than its main source.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Helper {
    /// The name of the user's file, for messages.
    pub original: String,
    /// The path of the copy, relative to the build folder. It never contains `..`.
    pub copy: String,
    pub text: Vec<u8>,
    /// The bytes of the user's file, if `text` was decoded from them.
    pub saved: Option<Arc<[u8]>>,
    /// Whether the file is passed to the compiler along with the main source.
    pub is_built: bool,
}

impl SourceCopy {
    /// Makes the copy in UTF-8 with LF and without a BOM, as an online judge would get it if it
    /// were pasted into a web form.
    pub fn new(original: &[u8], extension: &str, language: &Language) -> Self {
        let text = with_lf(&decode(original));
        let tokens = tokens::tokens(&text, language.dialect);
        let name = language.source.filled(&[("ending", OsStr::new(extension))]);
        let mut copy = Self {
            file_name: name.to_string_lossy().into_owned(),
            text: text.clone().into(),
            class: String::new(),
            helpers: Vec::new(),
            hints: SourceHints::of(&text, &tokens, language.dialect),
        };

        let code = tokens::code(&tokens);
        match language.dialect {
            Dialect::Java => {
                let entry = java::entry_point(&code);
                copy.file_name = entry.file_stem + ".java";
                copy.class = entry.class;
            }
            Dialect::Kotlin => {
                let stem = copy.file_name.split('.').next().unwrap_or_default();
                copy.class =
                    kotlin::package_prefix(&text, &code) + &kotlin::main_class(&code, stem);
            }
            // Keep the original bytes, since Python supports more encodings than baem.
            Dialect::Python if is_in_declared_encoding(original) => copy.text = original.into(),
            Dialect::Python => copy.text = without_coding_comment(&text).into(),
            Dialect::Plain | Dialect::Slashes | Dialect::C => {}
        }

        // The JVM refuses to load classes in a package named `java`, so rename it to `_java`. IDEs
        // generate such a package from a folder named `java`.
        if copy.class.starts_with("java.")
            && let Some(name) =
                code.iter().skip_while(|token| **token != "package").find(|token| **token == "java")
        {
            // `name` is a slice of `text`, so the difference of their addresses is its offset.
            copy.text.insert(name.as_ptr().addr() - text.as_ptr().addr(), b'_');
            copy.class.insert(0, '_');
        }
        copy
    }

    /// Adds another file to the program, and merges its hints into those of the main source.
    pub fn with_helper(mut self, helper: &Helper, language: &Language) -> Self {
        let Self { text, hints, .. } = Self::new(&helper.text, "", language);
        self.hints.mentions_dev_stdin |= hints.mentions_dev_stdin;
        self.hints.includes_by_absolute_path |= hints.includes_by_absolute_path;
        self.hints.reading_advances_stdin &= hints.reading_advances_stdin;
        self.hints.local_file = self.hints.local_file.or(hints.local_file);

        // Rename the main source if a helper has the same name, as when a script imports a module
        // named `main`.
        if helper.copy.eq_ignore_ascii_case(&self.file_name) {
            self.file_name.insert_str(0, "0-");
        }
        self.helpers.push(Helper { text, ..helper.clone() });
        self
    }

    /// Returns the path and the content of each file, starting with the main source.
    fn files(&self) -> impl Iterator<Item = (&String, &Vec<u8>)> {
        let helpers = self.helpers.iter().map(|helper| (&helper.copy, &helper.text));
        [(&self.file_name, &self.text)].into_iter().chain(helpers)
    }

    /// Returns the helpers that the compiler is given.
    pub fn built_helpers(&self) -> impl Iterator<Item = &str> {
        let built = self.helpers.iter().filter(|helper| helper.is_built);
        built.map(|helper| helper.copy.as_str())
    }

    /// Returns the headers at the top of the source that can be precompiled. Returns none for a
    /// multi-file program, since `-include` would apply them to every file.
    pub fn leading_headers(&self) -> HeaderSet {
        if self.helpers.is_empty() {
            HeaderSet::leading(&String::from_utf8_lossy(&self.text))
        } else {
            HeaderSet::EMPTY
        }
    }

    /// Returns `fingerprint` extended by the name and the content of each file.
    pub fn hashed_into(&self, fingerprint: Fingerprint) -> Fingerprint {
        self.files().fold(fingerprint, |all, (name, text)| all.and(name).and(text))
    }

    pub fn write_into(&self, folder: &Path) -> io::Result<()> {
        for (name, text) in self.files() {
            write_with_folders(&folder.join(name), text)?;
        }
        Ok(())
    }

    /// Tells whether `folder` still has each file that `write_into` put there.
    pub fn is_in(&self, folder: &Path) -> bool {
        self.files().all(|(name, _)| folder.join(name).is_file())
    }

    /// Returns the language's empty program, which is built to check that the toolchain works.
    pub fn probe(language: &Language) -> Option<Self> {
        let extension = language.endings.first().map_or("", String::as_str);
        let mut copy = Self::new(language.probe.as_ref()?.as_bytes(), extension, language);
        copy.hints.blank = None;
        Some(copy)
    }
}

/// Tells whether a Python source is not UTF-8 and has a `# coding:` comment that should be trusted,
/// so that Python decodes the source and baem does not.
///
/// A comment that names UTF-8, ASCII or a Korean encoding is not trusted, since Korean editors
/// often save a file as CP949 although its comment says UTF-8. baem decodes those files itself.
fn is_in_declared_encoding(source: &[u8]) -> bool {
    let mut first_lines = source.split(|&byte| byte == b'\n').take(2).map(String::from_utf8_lossy);
    let decoded_by_baem = ["utf", "ascii", "949", "kr"];
    str::from_utf8(source).is_err()
        && first_lines.any(|line| {
            let line = line.to_lowercase();
            let declared = line.split_once("coding:").or(line.split_once("coding="));
            line.trim_start().starts_with('#')
                && declared.is_some_and(|(_, name)| {
                    !decoded_by_baem.iter().any(|encoding| name.contains(encoding))
                })
        })
}

/// Blanks a `# coding: cp949` comment, which is wrong for the UTF-8 copy. Line numbers are kept.
fn without_coding_comment(text: &str) -> String {
    let lines = text.split_inclusive('\n').enumerate().map(|(index, line)| {
        let is_coding_comment =
            index < 2 && line.trim_start().starts_with('#') && line.contains("coding");
        if is_coding_comment { "\n" } else { line }
    });
    lines.collect()
}
