//! Ends a test run by listing the toolchains that this machine lacks, whose tests were skipped.
//!
//! Cargo runs the files of `tests/` in alphabetical order, so the name of this file must sort last.

#[allow(dead_code, reason = "the other functions serve the tests of the binary")]
#[path = "cli/toolchains.rs"]
mod toolchains;

use toolchains::{TOOLCHAINS, is_installed, is_required, print_uncaptured};

#[test]
fn missing_toolchains_are_listed_and_fail_the_run_in_ci() {
    let missing: Vec<_> = TOOLCHAINS.into_iter().filter(|name| !is_installed(name)).collect();
    assert!(!missing.iter().any(|name| is_required(name)), "CI lacks {missing:?}");
    if !missing.is_empty() {
        print_uncaptured(&format!(
            "\nSKIPPED: the tests that need any of these, although they count as passed: {}.\n\
             Each is named above, after `skipped:`. `.ci/run test` installs the toolchains.\n",
            missing.join(", ")
        ));
    }
}
