//! Recognising what tools put beside a solver: dependencies, build output and project files.

use std::path::Path;

use crate::files::atomic::folder_of;
use crate::files::encoding::{lower_extension, lower_name};
use crate::files::storage::Storage;
use crate::files::walk::has_extension;
use crate::files::written::Written;

const ARCHIVES: [&str; 13] =
    ["zip", "zipx", "z01", "7z", "rar", "tar", "gz", "tgz", "bz2", "xz", "zst", "alz", "egg"];
/// Names of files that often accompany solvers but are not submissions.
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
/// A file that marks a tool's folder, whatever that folder is called.
struct ToolMarker {
    file: &'static str,
    /// The tool's folders next to the marker file. Other sibling folders are still searched, since
    /// the tool may have been run in the solver's folder.
    tool_folders: &'static [&'static str],
}

const TOOL_MARKERS: [ToolMarker; 5] = [
    ToolMarker { file: "pyvenv.cfg", tool_folders: &ENVIRONMENT_PARTS },
    ToolMarker { file: "bin/activate", tool_folders: &ENVIRONMENT_PARTS },
    ToolMarker { file: "Scripts/activate", tool_folders: &ENVIRONMENT_PARTS },
    ToolMarker { file: "CMakeCache.txt", tool_folders: &["_deps", "testing"] },
    ToolMarker { file: "CACHEDIR.TAG", tool_folders: &["debug", "release", "doc"] },
];
/// The files that mark a folder that baem wrote.
const REPORT_MARKERS: [&str; 3] = [Written::FILE_NAME, "resume.journal", "latest/about.csv"];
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

/// Whether `folder` contains third-party code and should be skipped.
pub fn holds_dependencies(folder: &Path, storage: &Storage) -> bool {
    let name = lower_name(folder);
    let belongs_to_tool = |marker: &ToolMarker| {
        marker.tool_folders.contains(&name.as_str())
            && storage.exists(&folder_of(folder).join(marker.file))
    };
    DEPENDENCY_FOLDERS.contains(&name.as_str())
        || TOOL_MARKERS.iter().any(belongs_to_tool)
        || storage.exists(&folder.join("conda-meta"))
}

/// Whether a tool made the folder. Call this only for a folder that has no solver.
pub fn is_tool_output(folder: &Path, storage: &Storage) -> bool {
    OUTPUT_FOLDERS.contains(&lower_name(folder).as_str())
        || TOOL_MARKERS.iter().any(|marker| storage.exists(&folder.join(marker.file)))
        || is_report(folder, storage)
}

/// Whether baem wrote the folder.
pub fn is_report(folder: &Path, storage: &Storage) -> bool {
    REPORT_MARKERS.iter().any(|marker| storage.exists(&folder.join(marker)))
}

pub fn is_archive(file: &Path) -> bool {
    ARCHIVES.iter().any(|extension| has_extension(file, extension))
}

/// Whether the file is of a kind that comes with solvers, and is nobody's submission.
pub fn is_accessory(file: &Path) -> bool {
    let name = lower_name(file);
    let may_be_program = !["", "txt", "md", "db", "ini"].contains(&lower_extension(file).as_str());
    ACCESSORY_EXTENSIONS.iter().any(|extension| has_extension(file, extension))
        || (ACCESSORY_NAMES.iter().any(|start| name.starts_with(start)) && !may_be_program)
}

/// Whether an IDE or a package manager adds this source to a project.
pub fn is_project_source(file: &Path) -> bool {
    PROJECT_SOURCES.contains(&lower_name(file).as_str())
}
