//! Recognising what tools put beside a solver: dependencies, build output and project files.

use std::path::Path;

use crate::files::atomic::folder_of;
use crate::files::encoding::{lower_extension, lower_name};
use crate::files::storage::Storage;
use crate::files::walk::has_extension;
use crate::files::written::Written;

const ARCHIVES: [&str; 13] =
    ["zip", "zipx", "z01", "7z", "rar", "tar", "gz", "tgz", "bz2", "xz", "zst", "alz", "egg"];
/// Files that come with solvers, and are nobody's submission.
const ACCESSORY_NAMES: [&str; 10] = [
    "readme",
    "license",
    "makefile",
    "cmakelists",
    "cmakecache",
    "requirements",
    "input",
    "output",
    "thumbs.db",
    "desktop.ini",
];
const ACCESSORY_EXTENSIONS: [&str; 21] = [
    "in", "ans", "out", "csv", "xlsx", "json", "toml", "yml", "yaml", "xml", "lock", "cfg",
    "cmake", "h", "hpp", "o", "sln", "vcxproj", "filters", "user", "iml",
];
const DEPENDENCY_FOLDERS: [&str; 6] = [
    "node_modules",
    "site-packages",
    "dist-packages",
    "__pycache__",
    "cmakefiles",
    "vcpkg_installed",
];
const ENVIRONMENT_PARTS: [&str; 8] =
    ["bin", "etc", "include", "lib", "lib64", "man", "scripts", "share"];
/// A file that marks a tool's folder under any name, and the tool's own folders in that. The others
/// are searched, since the tool may have been run in the solver's folder.
const MARKERS: [(&str, &[&str]); 8] = [
    ("pyvenv.cfg", &ENVIRONMENT_PARTS),
    ("bin/activate", &ENVIRONMENT_PARTS),
    ("Scripts/activate", &ENVIRONMENT_PARTS),
    ("CMakeCache.txt", &["_deps", "testing"]),
    ("CACHEDIR.TAG", &["debug", "release", "doc"]),
    (Written::FILE_NAME, &[]),
    ("resume.journal", &[]),
    ("latest/about.csv", &[]),
];
const OUTPUT_FOLDERS: [&str; 11] = [
    "bin",
    "build",
    "debug",
    "dist",
    "gradle",
    "nbproject",
    "obj",
    "out",
    "release",
    "target",
    "x64",
];
const PROJECT_SOURCES: [&str; 6] =
    ["__init__.py", "module-info.java", "package-info.java", "pch.cpp", "stdafx.cpp", "setup.py"];

/// Whether the sources in `folder` are other people's, so that it is not searched.
pub fn holds_dependencies(folder: &Path, storage: &Storage) -> bool {
    let (name, parent) = (lower_name(folder), folder_of(folder));
    let is_part = |(marker, parts): &(&str, &[&str])| {
        parts.contains(&name.as_str()) && storage.exists(&parent.join(marker))
    };
    DEPENDENCY_FOLDERS.contains(&name.as_str())
        || MARKERS.iter().any(is_part)
        || storage.exists(&folder.join("conda-meta"))
}

/// For a folder without a solver: whether a tool made it.
pub fn is_tool_output(folder: &Path, storage: &Storage) -> bool {
    OUTPUT_FOLDERS.contains(&lower_name(folder).as_str())
        || MARKERS.iter().any(|(marker, _)| storage.exists(&folder.join(marker)))
}

/// Whether baem wrote the folder.
pub fn is_report(folder: &Path, storage: &Storage) -> bool {
    let mut own = MARKERS.iter().filter(|(_, parts)| parts.is_empty());
    own.any(|(marker, _)| storage.exists(&folder.join(marker)))
}

pub fn is_archive(file: &Path) -> bool {
    ARCHIVES.iter().any(|it| has_extension(file, it))
}

pub fn is_accessory(file: &Path) -> bool {
    let name = lower_name(file);
    let may_be_program = !["", "txt", "md", "db", "ini"].contains(&lower_extension(file).as_str());
    (ACCESSORY_EXTENSIONS.iter()).any(|it| has_extension(file, it))
        || (ACCESSORY_NAMES.iter().any(|it| name.starts_with(it)) && !may_be_program)
}

/// Whether an IDE or a package manager adds this source to a project.
pub fn is_project_source(file: &Path) -> bool {
    PROJECT_SOURCES.contains(&lower_name(file).as_str())
}
