//! Reading the one XML file of the format FPS, as if it were a folder of cases.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use roxmltree::{Document, ParsingOptions};

use super::LayoutError;
use super::notes::noted_limits;
use crate::files::read::read_text;
use crate::files::{FileError, LineError};
use crate::game::Limits;
use crate::text::Message;

pub struct UnpackedFps {
    /// `1.in`, `1.out` and so on, each joined to the path of the XML file.
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    pub limits: Option<Limits>,
}

pub fn unpack_fps(file: &Path) -> Result<UnpackedFps, FileError> {
    let text = read_text(file)?;
    let document = parse_xml(&text, file)?;
    let named = |tag| document.descendants().filter(move |it| it.has_tag_name(tag));
    if !document.root_element().has_tag_name("fps") {
        return Err(FileError::new(file, LayoutError::NotFps));
    } else if named("item").count() > 1 {
        return Err(FileError::new(file, LayoutError::SeveralProblems));
    }
    let files = [("test_input", "in"), ("test_output", "out")].map(|(tag, extension)| {
        (1..).zip(named(tag)).map(move |(number, node)| {
            let content = node.text().unwrap_or_default().into();
            (file.join(format!("{number}.{extension}")), content)
        })
    });
    Ok(UnpackedFps {
        files: files.into_iter().flatten().collect(),
        limits: noted_limits(&text, file)?,
    })
}

pub(super) fn parse_xml<'a>(text: &'a str, file: &Path) -> Result<Document<'a>, FileError> {
    // HUSTOJ writes a DOCTYPE.
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(text, options).map_err(|error| {
        LineError::new(error.pos().row as usize, Message::verbatim(&error)).in_file(file)
    })
}
