//! Ends a test run with a list of what it could not test on this machine.
//!
//! Cargo runs the files of `tests/` in alphabetical order, so this one must sort last.

#[allow(dead_code, reason = "the other functions serve the tests of the binary")]
#[path = "cli/toolchains.rs"]
mod toolchains;

use toolchains::{TOOLCHAINS, is_installed, is_required, print_uncaptured};

#[test]
fn missing_toolchains_are_listed_and_ci_lacks_none() {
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
