//! Writing the files of an exported package into a folder or a zip.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use crate::files::archive::Archive;
use crate::files::atomic::{Kept, folder_of, write_with_folders};
use crate::files::draft::Draft;
use crate::files::walk::is_empty_folder;
use crate::files::written::Written;
use crate::files::{AtPath, FileError};
use crate::text::messages;

messages! {
    enum ExportError {
        Exists,
    }
}

pub struct Sink {
    // Fields drop in order: the zip is closed before its draft is removed.
    zip: Option<ZipWriter<BufWriter<File>>>,
    draft: Draft,
    out: PathBuf,
}

impl Sink {
    pub fn at(out: &Path) -> Result<Self, FileError> {
        let is_zip = Archive::is_at(out);
        if out.is_file() || !is_empty_folder(out)? {
            return Err(FileError::new(out, ExportError::Exists));
        }
        let draft = match is_zip {
            true => Draft::shared(folder_of(out))?,
            false => Draft::exclusive(out)?,
        };
        let name = out.file_name().filter(|_| is_zip);
        let file = name.map(|name| File::create(draft.path().join(name)).at(out));
        Ok(Self {
            zip: file.transpose()?.map(BufWriter::new).map(ZipWriter::new),
            draft,
            out: out.to_owned(),
        })
    }

    pub fn add(&mut self, name: &str, content: &[u8]) -> Result<(), FileError> {
        let Some(zip) = &mut self.zip else {
            let path = self.draft.path().join(name);
            return write_with_folders(&path, content).at(&self.out.join(name));
        };
        // Fixed dates and modes, so that the same suite gives the same bytes.
        let options = SimpleFileOptions::default()
            .compression_method(CompressionMethod::Deflated)
            .last_modified_time(DateTime::default())
            .system(System::Unix)
            .unix_permissions(0o644);
        let started = zip.start_file(name, options).map_err(io::Error::from);
        started.and_then(|()| zip.write_all(content)).at(&self.out)
    }

    pub fn finish(self) -> Result<Vec<Kept>, FileError> {
        if let Some(zip) = self.zip {
            let file = zip.finish().map_err(io::Error::from);
            file.and_then(|mut file| file.flush()).at(&self.out)?;
        }
        self.draft.commit(&Written::default(), None)
    }
}
