//! Writing a generated suite into a folder, without overwriting the user's own files there.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::Path;

use rayon::prelude::*;

use super::manifest::{self, Manifest, sha256};
use super::storage::Storage;
use super::{ANSWER_EXTENSION, INPUT_EXTENSION, Planned, SuiteError};
use crate::files::atomic::{DraftFolder, move_all, remove_if_present};
use crate::files::read::read_bytes;
use crate::files::walk::is_empty_folder;
use crate::files::{AtPath, FileError};
use crate::game::{canonical_answer, solve_twice};
use crate::progress::{Progress, WorkError};
use crate::text::ToMessage;

/// How many cases are generated between two writes to the manifest.
const BATCH: usize = 512;

pub fn check_folder(folder: &Path, force: bool) -> Result<(), FileError> {
    if !force && !is_empty_folder(folder)? {
        return Err(FileError::new(folder, SuiteError::NotEmpty));
    }
    Ok(())
}

/// Makes every case in a hidden folder first, so that a failure leaves `folder` as it was.
pub fn store(
    plan: impl Iterator<Item = Planned>,
    folder: &Path,
    force: bool,
    progress: &dyn Progress,
) -> Result<(), WorkError> {
    check_folder(folder, force)?;
    let replaceable = files_of_earlier_gen(folder)?;
    let draft = DraftFolder::inside(folder)?;
    write_draft(plan, draft.path(), folder, progress)?;
    Ok(move_in(draft.path(), folder, &replaceable)?)
}

fn write_draft(
    mut plan: impl Iterator<Item = Planned>,
    draft: &Path,
    folder: &Path,
    progress: &dyn Progress,
) -> Result<(), WorkError> {
    let failed = |error: csv::Error| {
        FileError::new(
            &folder.join(manifest::FILE_NAME),
            io::Error::other(error).to_message(),
        )
    };
    let mut rows = csv::Writer::from_path(draft.join(manifest::FILE_NAME)).map_err(failed)?;
    rows.write_record(manifest::COLUMNS).map_err(failed)?;
    loop {
        let batch: Vec<Planned> = plan.by_ref().take(BATCH).collect();
        if batch.is_empty() {
            return Ok(rows.flush().at(folder)?);
        }
        let written: Vec<_> = batch
            .par_iter()
            .map(|planned| write_case(planned, draft, folder, progress))
            .collect();
        for row in written {
            rows.write_record(row?).map_err(failed)?;
        }
    }
}

fn write_case(
    planned: &Planned,
    draft: &Path,
    folder: &Path,
    progress: &dyn Progress,
) -> Result<[String; manifest::COLUMNS.len()], WorkError> {
    progress.check_interrupt()?;
    let spec = &planned.spec;
    let [input_name, answer_name] = file_names(&spec.name);
    let destination = folder.join(&input_name);
    let case = spec.case().at(&destination)?;
    let outcome = solve_twice(&case).at(&destination)?;
    let input = case.to_string();
    let hash = sha256(input.as_bytes());
    if let Some((pinned, mismatch)) = &planned.pinned
        && !pinned.eq_ignore_ascii_case(&hash)
    {
        return Err(mismatch.clone().into());
    }
    fs::write(draft.join(input_name), input).at(&destination)?;
    fs::write(draft.join(answer_name), canonical_answer(outcome.answer)).at(&destination)?;
    progress.advance(1);
    Ok(manifest::row(spec, &case, outcome, hash))
}

/// The files that the folder's manifest lists. A case that was edited since is the user's now.
fn files_of_earlier_gen(folder: &Path) -> Result<HashSet<OsString>, FileError> {
    let Some(manifest) = Manifest::find_in(folder, &Storage::Disk)? else {
        return Ok(HashSet::new());
    };
    let mut files = HashSet::from([manifest::FILE_NAME.into()]);
    for (name, hash) in manifest.hashes()? {
        let names = file_names(name);
        let input = folder.join(&names[0]);
        if !input.exists() || sha256(&read_bytes(&input)?).eq_ignore_ascii_case(hash) {
            files.extend(names);
        }
    }
    Ok(files)
}

fn move_in(draft: &Path, folder: &Path, replaceable: &HashSet<OsString>) -> Result<(), FileError> {
    let mut in_the_way = None;
    for entry in fs::read_dir(folder).at(folder)? {
        let is_taken = |name: &OsString| !replaceable.contains(name) && draft.join(name).exists();
        in_the_way = in_the_way.max(Some(entry.at(folder)?.file_name()).filter(is_taken));
    }
    if let Some(name) = in_the_way {
        return Err(FileError::new(&folder.join(name), SuiteError::InTheWay));
    }
    // At every step the manifest lists all that `gen` has put there, so `--force` can start over.
    for name in replaceable
        .iter()
        .filter(|name| *name != manifest::FILE_NAME)
    {
        remove_if_present(&folder.join(name))?;
    }
    let listing = folder.join(manifest::FILE_NAME);
    fs::rename(draft.join(manifest::FILE_NAME), &listing).at(&listing)?;
    move_all(draft, folder).at(folder)
}

fn file_names(case: &str) -> [OsString; 2] {
    [INPUT_EXTENSION, ANSWER_EXTENSION].map(|extension| format!("{case}.{extension}").into())
}
