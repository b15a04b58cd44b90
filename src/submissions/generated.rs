//! Recognising what tools put beside a solver: dependencies, build output and project files.

use std::path::Path;

use crate::files::atomic::folder_of;
use crate::files::encoding::{lower_extension, lower_name};
use crate::files::storage::Storage;
use crate::files::walk::has_extension;
use crate::files::written::WrittenFiles;

const ARCHIVE_EXTENSIONS: [&str; 13] =
    ["zip", "zipx", "z01", "7z", "rar", "tar", "gz", "tgz", "bz2", "xz", "zst", "alz", "egg"];
/// Prefixes of the names of *accessories*: files that often accompany solvers but are not
/// submissions.
const ACCESSORY_NAME_PREFIXES: [&str; 10] = [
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
/// The extensions of accessories: test data, settings, headers, object files and project files.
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
/// The subfolders of a Python virtual environment.
const VIRTUAL_ENV_FOLDERS: [&str; 8] =
    ["bin", "etc", "include", "lib", "lib64", "man", "scripts", "share"];

/// A file whose presence shows that a tool has written into a folder. For example, `pyvenv.cfg`
/// identifies a Python virtual environment, whatever the folder is called.
struct ToolMarker {
    file: &'static str,
    /// The subfolders that the tool creates in the marked folder. Only these subfolders are
    /// skipped, since the tool may have been run in a folder that also contains the solver.
    tool_folders: &'static [&'static str],
}

const TOOL_MARKERS: [ToolMarker; 5] = [
    ToolMarker { file: "pyvenv.cfg", tool_folders: &VIRTUAL_ENV_FOLDERS },
    ToolMarker { file: "bin/activate", tool_folders: &VIRTUAL_ENV_FOLDERS },
    ToolMarker { file: "Scripts/activate", tool_folders: &VIRTUAL_ENV_FOLDERS },
    ToolMarker { file: "CMakeCache.txt", tool_folders: &["_deps", "testing"] },
    ToolMarker { file: "CACHEDIR.TAG", tool_folders: &["debug", "release", "doc"] },
];
/// Files whose presence shows that a folder is a report that baem wrote.
const REPORT_MARKERS: [&str; 3] = [WrittenFiles::FILE_NAME, "resume.journal", "latest/about.csv"];
/// The usual names of the folders that build tools and IDEs create.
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
/// Source files that are part of the setup of a project, and are normally not solvers.
const PROJECT_SOURCES: [&str; 6] =
    ["__init__.py", "module-info.java", "package-info.java", "pch.cpp", "stdafx.cpp", "setup.py"];

/// Whether `folder` contains third-party code and should be skipped.
pub fn is_dependency_folder(folder: &Path, storage: &Storage) -> bool {
    let name = lower_name(folder);
    let belongs_to_tool = |marker: &ToolMarker| {
        marker.tool_folders.contains(&name.as_str())
            && storage.exists(&folder_of(folder).join(marker.file))
    };
    DEPENDENCY_FOLDERS.contains(&name.as_str())
        || TOOL_MARKERS.iter().any(belongs_to_tool)
        || storage.exists(&folder.join("conda-meta"))
}

/// Whether a build tool, an IDE or baem created the folder. Call this only for a folder that has no
/// solver, since a student may also put a solver in a folder called `build` or `bin`.
pub fn is_tool_output(folder: &Path, storage: &Storage) -> bool {
    OUTPUT_FOLDERS.contains(&lower_name(folder).as_str())
        || TOOL_MARKERS.iter().any(|marker| storage.exists(&folder.join(marker.file)))
        || is_report(folder, storage)
}

/// Whether the folder is a report that baem wrote.
pub fn is_report(folder: &Path, storage: &Storage) -> bool {
    REPORT_MARKERS.iter().any(|marker| storage.exists(&folder.join(marker)))
}

pub fn is_archive(file: &Path) -> bool {
    ARCHIVE_EXTENSIONS.iter().any(|extension| has_extension(file, extension))
}

/// Whether the file is an accessory, such as a README, a Makefile or test data. An accessory often
/// accompanies a solver, but is not a submission itself.
pub fn is_accessory(file: &Path) -> bool {
    let name = lower_name(file);
    // The name alone is not enough: `input.txt` is an accessory, but `input.py` may be a solver.
    let may_be_program = !["", "txt", "md", "db", "ini"].contains(&lower_extension(file).as_str());
    ACCESSORY_EXTENSIONS.iter().any(|extension| has_extension(file, extension))
        || (ACCESSORY_NAME_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
            && !may_be_program)
}

/// Whether this source is part of the setup of a project, such as `__init__.py` or `pch.cpp`.
pub fn is_project_source(file: &Path) -> bool {
    PROJECT_SOURCES.contains(&lower_name(file).as_str())
}
