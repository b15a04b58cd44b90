//! The copy of a solver that is handed to its compiler. The user's own file is only read.

use super::java;
use super::language::{Dialect, Language};
use crate::files::text::decode;

pub struct SourceCopy {
    pub file_name: String,
    pub bytes: Vec<u8>,
    /// The class to run; empty outside Java.
    pub class: String,
}

impl SourceCopy {
    /// In UTF-8 without a BOM, as a judge would get it through a browser.
    pub fn new(original: &[u8], language: &Language) -> Self {
        let text = decode(original);
        let mut copy = Self {
            file_name: language.source.clone(),
            bytes: text.as_bytes().to_vec(),
            class: String::new(),
        };
        match language.dialect {
            Dialect::Java => {
                let entry = java::entry(&text);
                (copy.file_name, copy.class) = (entry.file_stem + ".java", entry.class);
            }
            Dialect::Python => copy.bytes = without_coding_comment(&text).into_bytes(),
            Dialect::Plain => {}
        }
        copy
    }
}

/// Blanks a `# coding: cp949` comment, which would misread the copy. Line numbers stay.
fn without_coding_comment(text: &str) -> String {
    let lines = text.split_inclusive('\n').enumerate().map(|(index, line)| {
        let declares = index < 2 && line.trim_start().starts_with('#') && line.contains("coding");
        if declares { "\n" } else { line }
    });
    lines.collect()
}
