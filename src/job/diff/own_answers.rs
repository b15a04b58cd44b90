//! Telling the suite's own answers from a solver's outputs, in a folder that is a copy of the suite.

use std::path::Path;

use crate::files::walk::has_extension;
use crate::suite::SuiteCase;

/// Whether `file` may have come with the suite. A right output has the same bytes, so only its
/// name and what lies beside it can tell.
///
/// `has_text_outputs` says that the folder has outputs named `NAME.txt`.
pub fn is_suites_answer(file: &Path, case: &SuiteCase, has_text_outputs: bool) -> bool {
    // A link stands for what it leads to.
    let file = file.canonicalize().unwrap_or_else(|_| file.to_owned());
    let has_beside = |extension: &str| {
        let spellings = [extension.to_owned(), extension.to_uppercase()];
        spellings.iter().any(|it| file.with_extension(it).exists())
    };
    if has_extension(&file, "ans") {
        return has_beside("in") || file.with_file_name("manifest.csv").exists();
    }
    // `NAME.out` is also the usual name for an output beside its input.
    has_extension(&file, "out")
        && has_beside("in")
        && (case.has_out_file || (has_text_outputs && !has_beside("ans")))
}
