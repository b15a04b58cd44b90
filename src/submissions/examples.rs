//! Recognising baem's own example solvers, which are safe to run without a sandbox.

use std::path::Path;

use walkdir::WalkDir;

use crate::files::read::read_bytes;
use crate::files::walk::is_hidden_name;

/// Embeds the text of each listed file of `examples/` in the binary.
macro_rules! texts_of {
    ($($path:literal,)*) => {
        &[$(include_str!(concat!("../../examples/", $path))),*]
    };
}

/// The text of every file in those folders of `examples/` that contain solvers.
const EXAMPLE_TEXTS: &[&str] = texts_of![
    "class/download/Student A_101_assignsubmission_file/snake/src/app/Main.java",
    "class/download/Student A_101_assignsubmission_file/snake/src/game/Board.java",
    "class/download/Student A_101_assignsubmission_file/snake/src/module-info.java",
    "class/download/Student B_102_assignsubmission_file/first_try.py",
    "class/download/Student B_102_assignsubmission_file/snake.py.txt",
    "class/download/Student C_103_assignsubmission_file/Snake/Game.cpp",
    "class/download/Student C_103_assignsubmission_file/Snake/Game.h",
    "class/download/Student C_103_assignsubmission_file/Snake/Snake.cpp",
    "class/download/Student C_103_assignsubmission_file/Snake/pch.cpp",
    "class/download/Student C_103_assignsubmission_file/Snake/pch.h",
    "class/download/Student D_104_assignsubmission_onlinetext/onlinetext.html",
    "class/download/Student E_105_assignsubmission_file/snake.c",
    "class/download/Student F_106_assignsubmission_file/notes.txt",
    "contest/solutions/accepted/grid.cpp",
    "contest/solutions/expected.csv",
    "contest/solutions/partially_accepted/head_only.py",
    "contest/solutions/time_limit_exceeded/body.py",
    "large/accepted/sparse.cpp",
    "large/memory_limit_exceeded/grid.c",
    "large/time_limit_exceeded/scan.rs",
    "problems/pair/solvers/accepted/lookup.py",
    "problems/pair/solvers/wrong_answer/same_position.py",
    "solvers/accepted/LastVisit.java",
    "solvers/accepted/grid.c",
    "solvers/accepted/scan.py",
    "solvers/accepted/sparse.cpp",
    "solvers/accepted/trail.rs",
    "solvers/run_time_error/TurnsOverrun.java",
    "solvers/time_limit_exceeded/waits_for_a_turn.rs",
    "solvers/wrong_answer/apple_stays.cpp",
    "solvers/wrong_answer/start_unmarked.c",
    "solvers/wrong_answer/stops_at_last_turn.py",
    "solvers/wrong_answer/tail_first.rs",
];

/// Whether every file under `folder` has the same text as one of the examples. File names are not
/// compared.
pub fn contains_only_examples(folder: &Path) -> bool {
    WalkDir::new(folder).into_iter().all(|entry| {
        entry.is_ok_and(|entry| {
            let kind = entry.file_type();
            // Allow hidden files, such as those that macOS creates, since the search for solvers
            // skips them.
            let is_hidden = entry.depth() > 0 && is_hidden_name(entry.file_name());
            kind.is_dir() || is_hidden || (kind.is_file() && is_example(entry.path()))
        })
    })
}

/// Whether the file has the same text as one of the examples. Line endings are ignored, since git
/// changes them on Windows.
fn is_example(file: &Path) -> bool {
    let bytes = read_bytes(file).unwrap_or_default();
    str::from_utf8(&bytes)
        .is_ok_and(|text| EXAMPLE_TEXTS.iter().any(|example| example.lines().eq(text.lines())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_example_is_listed() {
        let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples");
        for folder in
            ["class/download", "contest/solutions", "large", "problems/pair/solvers", "solvers"]
        {
            assert!(contains_only_examples(&examples.join(folder)), "{folder}");
        }
        assert!(!contains_only_examples(&examples.join("cluster")));
    }
}
