//! Writing the files of an exported package into a folder, a zip or a single file.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use super::package::ExportError;
use crate::files::archive::Archive;
use crate::files::atomic::{Kept, folder_of};
use crate::files::draft::Draft;
use crate::files::walk::is_empty_folder;
use crate::files::written::Written;
use crate::files::{AtPath, FileError};

pub struct Sink {
    // Fields drop in order: a file is closed before its draft is removed.
    target: SinkTarget,
    draft: Draft,
    out: PathBuf,
    last_name: String,
}

enum SinkTarget {
    /// With the file that is being written.
    Folder(Option<File>),
    Zip(Box<ZipWriter<BufWriter<File>>>),
    OneFile(File),
}

impl Sink {
    pub fn at(out: &Path, is_one_file: bool) -> Result<Self, FileError> {
        if out.is_file() || !is_empty_folder(out)? || (is_one_file && out.exists()) {
            return Err(FileError::new(out, ExportError::Exists));
        }
        let (draft, target) = match out.file_name().filter(|_| is_one_file || Archive::is_at(out)) {
            Some(name) => {
                let draft = Draft::shared(folder_of(out))?;
                let file = File::create(draft.path().join(name)).at(out)?;
                match is_one_file {
                    true => (draft, SinkTarget::OneFile(file)),
                    false => (draft, SinkTarget::Zip(ZipWriter::new(BufWriter::new(file)).into())),
                }
            }
            None => (Draft::exclusive(out)?, SinkTarget::Folder(None)),
        };
        Ok(Self { target, draft, out: out.to_owned(), last_name: String::new() })
    }

    /// Continues the last file if it has this name.
    pub fn append(&mut self, name: String, content: &[u8]) -> Result<(), FileError> {
        let is_new = name != self.last_name;
        let mut write = || match &mut self.target {
            SinkTarget::OneFile(file) => file.write_all(content),
            SinkTarget::Folder(Some(file)) if !is_new => file.write_all(content),
            SinkTarget::Folder(file) => {
                let path = self.draft.path().join(&name);
                fs::create_dir_all(folder_of(&path))?;
                file.insert(File::create(path)?).write_all(content)
            }
            SinkTarget::Zip(zip) => {
                // Fixed dates and modes, so that the same suite gives the same bytes.
                let options = SimpleFileOptions::default()
                    .compression_method(CompressionMethod::Deflated)
                    .last_modified_time(DateTime::default())
                    .system(System::Unix)
                    .unix_permissions(0o644);
                if is_new {
                    zip.start_file(&name, options)?;
                }
                zip.write_all(content)
            }
        };
        write().at(&self.out)?;
        self.last_name = name;
        Ok(())
    }

    pub fn finish(self) -> Result<Vec<Kept>, FileError> {
        match self.target {
            SinkTarget::Zip(zip) => {
                let file = zip.finish().map_err(io::Error::from);
                file.and_then(|mut file| file.flush()).at(&self.out)?;
            }
            SinkTarget::Folder(file) => drop(file),
            SinkTarget::OneFile(file) => drop(file),
        }
        self.draft.commit(&Written::default(), None)
    }
}
