//! A temporary file that holds a suite's inputs and long answers during a job, so that they need
//! not be kept in memory.

use std::env::temp_dir;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::Mutex;

use crate::files::{AtPath, FileError};
use crate::lock::locked;

/// The temporary file. It has no name, so no solver can change it and no crash can leave it behind.
pub struct Inputs(Mutex<File>);

/// Where one input or answer is in the file.
#[derive(Debug, Clone, Copy)]
pub struct ByteRange {
    start: u64,
    pub length: usize,
}

impl Inputs {
    pub fn new() -> Result<Self, FileError> {
        Ok(Self(Mutex::new(tempfile::tempfile().at(&temp_dir())?)))
    }

    /// Appends an input, and returns where it is.
    pub fn put(&self, input: &[u8]) -> Result<ByteRange, FileError> {
        self.with_file(|file| {
            let start = file.seek(SeekFrom::End(0))?;
            file.write_all(input)?;
            Ok(ByteRange { start, length: input.len() })
        })
    }

    pub fn get(&self, range: ByteRange) -> Result<Vec<u8>, FileError> {
        self.with_file(|file| {
            let mut input = vec![0; range.length];
            file.seek(SeekFrom::Start(range.start))?;
            file.read_exact(&mut input)?;
            Ok(input)
        })
    }

    fn with_file<T>(&self, work: impl FnOnce(&mut File) -> io::Result<T>) -> Result<T, FileError> {
        let mut file = locked(&self.0);
        work(&mut file).at(&temp_dir())
    }
}
