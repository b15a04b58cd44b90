//! Making the copy of a source that the compiler gets: in UTF-8 with LF, under the file name that
//! its language needs. The user's own file is only read.

use std::ffi::OsStr;

use super::{SourceHints, java, kotlin, tokens};
use crate::files::encoding::{decode, with_lf};
use crate::judge::languages::{Dialect, Language};

pub struct SourceCopy {
    pub file_name: String,
    pub text: Vec<u8>,
    /// The class to run; empty outside the JVM.
    pub class: String,
    pub hints: SourceHints,
}

impl SourceCopy {
    /// In UTF-8 with LF and without a BOM, as a judge would get it through a browser.
    pub fn new(original: &[u8], extension: &str, language: &Language) -> Self {
        let text = with_lf(&decode(original));
        let tokens = tokens::tokens(&text, language.dialect);
        let name = language.source.filled(&[("ending", OsStr::new(extension))]);
        let mut copy = Self {
            file_name: name.to_string_lossy().into_owned(),
            text: text.clone().into(),
            class: String::new(),
            hints: SourceHints::of(&text, &tokens, language.dialect),
        };
        let code = tokens::code(&tokens);
        match language.dialect {
            Dialect::Java => {
                let entry = java::entry(&code);
                (copy.file_name, copy.class) = (entry.file_stem + ".java", entry.class);
            }
            Dialect::Kotlin => {
                let stem = copy.file_name.split('.').next().unwrap_or_default();
                copy.class =
                    kotlin::package_prefix(&text, &code) + &kotlin::main_class(&code, stem);
            }
            // Python knows more encodings than baem.
            Dialect::Python if is_in_declared_encoding(original) => copy.text = original.into(),
            Dialect::Python => copy.text = without_coding_comment(&text).into(),
            Dialect::Plain | Dialect::Slashes | Dialect::C => {}
        }
        // A folder named `java` gives such a package, whose classes the JVM refuses to load.
        if copy.class.starts_with("java.")
            && let Some(name) = code
                .iter()
                .skip_while(|it| **it != "package")
                .find(|it| **it == "java")
        {
            copy.text
                .insert(name.as_ptr().addr() - text.as_ptr().addr(), b'_');
            copy.class.insert(0, '_');
        }
        copy
    }

    /// The language's empty program.
    pub fn probe(language: &Language) -> Option<Self> {
        let extension = language.endings.first().map_or("", String::as_str);
        let mut copy = Self::new(language.probe.as_ref()?.as_bytes(), extension, language);
        copy.hints.blank = None;
        Some(copy)
    }
}

/// Whether a source that is not UTF-8 has a comment that declares an encoding. Korean editors save
/// CP949 under a comment that says UTF-8, so those two are left to baem.
fn is_in_declared_encoding(source: &[u8]) -> bool {
    let mut first_lines = source
        .split(|&byte| byte == b'\n')
        .take(2)
        .map(String::from_utf8_lossy);
    let own = ["utf", "ascii", "949", "kr"];
    str::from_utf8(source).is_err()
        && first_lines.any(|line| {
            let line = line.to_lowercase();
            let declared = line.split_once("coding:").or(line.split_once("coding="));
            line.trim_start().starts_with('#')
                && declared.is_some_and(|(_, name)| !own.iter().any(|it| name.contains(it)))
        })
}

/// Blanks a `# coding: cp949` comment, which is wrong for the UTF-8 copy. Line numbers are kept.
fn without_coding_comment(text: &str) -> String {
    let lines = text.split_inclusive('\n').enumerate().map(|(index, line)| {
        let declares = index < 2 && line.trim_start().starts_with('#') && line.contains("coding");
        if declares { "\n" } else { line }
    });
    lines.collect()
}
