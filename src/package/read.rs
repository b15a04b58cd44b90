//! Recognising which judge a package is for, and handing it to that judge's reader.

use std::path::{Path, PathBuf};

use super::notes::noted_limits;
use super::settings::PackageError;
use super::{cms, dmoj, fps, hydro, kattis, polygon};
use crate::files::FileError;
use crate::files::walk::has_extension;
use crate::suite::{SUBTASKS_FILE, SuiteLayout, SuiteSource};

type JudgeReader = fn(&SuiteSource, &Path) -> Result<SuiteLayout, FileError>;

/// A file that marks a package, and the reader for it.
struct Marker {
    file: PathBuf,
    read: JudgeReader,
}

/// The file that marks each kind of package. Hydro comes before Kattis, since a Hydro package has a
/// `problem.yaml` too.
const MARKERS: [(&str, JudgeReader); 11] = [
    ("init.yml", dmoj::read),
    ("config.yaml", hydro::read),
    ("config.yml", hydro::read),
    ("config.ini", hydro::refuse_ini),
    ("testdata/config.yaml", hydro::read),
    ("testdata/config.yml", hydro::read),
    ("testdata/config.ini", hydro::refuse_ini),
    ("task.yaml", cms::read),
    ("problem.yaml", kattis::read),
    (kattis::DOMJUDGE_SETTINGS, kattis::read),
    ("problem.xml", read_xml),
];

/// Reads the suite's layout from a judge's settings. Returns None if the suite is not a package.
///
/// If the settings are unsupported or invalid, the error is stored in `SuiteLayout::refusal`. The
/// cases are then found by file name, so that they can still be validated. Returns an error only
/// for an unreadable FPS file, whose cases cannot be found in any other way.
pub fn read_package(source: &SuiteSource) -> Result<Option<SuiteLayout>, FileError> {
    if has_extension(source.root, "xml") && source.storage.holds(source.root) {
        return fps::read(source, source.root).map(Some);
    }

    if let Some(Marker { file, read }) = marker_in(source, source.root) {
        let layout = read(source, &file).unwrap_or_else(|refusal| {
            let text = source.storage.read_text(&file).unwrap_or_default();
            SuiteLayout {
                limits: noted_limits(&text, &file).ok().flatten(),
                refusal: Some(refusal),
                ..layout_from_file_names(source)
            }
        });
        return Ok(Some(SuiteLayout { settings_file: Some(file), ..layout }));
    }

    let layout = layout_from_file_names(source);
    if let Some(folder) = find_nested_package(source) {
        let refusal = Some(FileError::new(&folder, PackageError::InSubfolder));
        return Ok(Some(SuiteLayout { refusal, ..layout }));
    }
    // In a task of CMS, `gen/GEN` defines subtasks, and `check` or `cor` holds a checker. Such a
    // task cannot be graded correctly without its `task.yaml`, which was not found above, so it
    // is refused.
    let exists_in_root = |name: &str| source.storage.exists(&source.root.join(name));
    if !layout.cases.is_empty() && ["gen/GEN", "check", "cor"].into_iter().any(exists_in_root) {
        let refusal = Some(FileError::new(source.root, PackageError::MissingKey("task.yaml")));
        return Ok(Some(SuiteLayout { refusal, ..layout }));
    }
    Ok((!layout.cases.is_empty()).then_some(layout))
}

/// Returns the first file in `folder` that marks it as a package.
fn marker_in(source: &SuiteSource, folder: &Path) -> Option<Marker> {
    for (name, read) in MARKERS {
        let file = folder.join(name);
        if !source.storage.holds(&file) {
            continue;
        }
        if !(name.contains("config.") && hydro::belongs_to_another_tool(source, &file)) {
            return Some(Marker { file, read });
        }
    }
    None
}

/// Finds a package, or a suite with subtasks, in a subfolder that holds all of the suite's cases,
/// as unpacking a zip often leaves it. If such a package went unnoticed, its cases would be graded
/// without its settings.
fn find_nested_package(source: &SuiteSource) -> Option<PathBuf> {
    let has_subtasks = |folder: &Path| source.storage.holds(&folder.join(SUBTASKS_FILE));
    if has_subtasks(source.root) {
        return None;
    }
    // If there are files named `NAME.in`, only they are inputs. Otherwise any file may be one.
    let mut inputs = Vec::from_iter(source.inputs());
    if inputs.is_empty() {
        inputs.extend(source.files);
    }

    let holds_all = |folder: &&Path| inputs.iter().all(|file| file.starts_with(folder));
    let folders = inputs.first()?.ancestors().skip(1).filter(holds_all);
    let folders = folders.map(|folder| source.root.join(folder));
    folders.filter(|folder| marker_in(source, folder).is_some() || has_subtasks(folder)).last()
}

/// Finds the cases that are named as CMS or Polygon names them, if there is no `NAME.in`.
fn layout_from_file_names(source: &SuiteSource) -> SuiteLayout {
    let mut layout = SuiteLayout::default();
    if source.inputs().next().is_none() {
        layout.cases.extend(cms::cases_by_name(source));
        layout.cases.extend(polygon::cases_by_name(source));
    }
    layout
}

/// Chooses the reader by the root element, since both Polygon and a zipped FPS problem have a
/// `problem.xml`.
fn read_xml(source: &SuiteSource, file: &Path) -> Result<SuiteLayout, FileError> {
    let text = source.storage.read_text(file)?;
    match super::settings::parse_xml(&text, file)?.root_element().tag_name().name() {
        "fps" => fps::read(source, file),
        "problem" => polygon::read(source, file),
        _ => Err(FileError::new(file, PackageError::NotFps)),
    }
}
