//! Build settings for *screening*: trying many candidate edits to a solver quickly, to find out
//! which are worth a full test as a patch. Screening never decides a verdict.
//!
//! Each kind of screening build is a modified copy of a `Language`, under a name of its own.

use super::template::Word;
use super::{Language, Shortcut};

/// The environment variable that turns off the allow list of a host (a runtime that is reused
/// between runs). The code that switches edits on and off uses features that are not on that list.
const HOST_VARIABLE: &str = "BAEM_SCREENING";
/// Turns off optimisation and warnings. Optimising thousands of edits would take longer than
/// running them.
const QUICK_FLAGS: &str = "-O0 -w";
/// Makes the program crash on a bad index or a missing `return`. These checks need no runtime
/// library, so a run starts as quickly as without them.
const TRAPPING_FLAGS: &str =
    "-fsanitize=bounds,return -fsanitize-undefined-trap-on-error -D_GLIBCXX_ASSERTIONS";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Screening {
    Plain,
    /// A C or C++ program also crashes on an index that is out of range.
    Trapping,
}

impl Screening {
    pub const ALL: [Self; 2] = [Self::Plain, Self::Trapping];

    /// Returns the name under which the table of languages lists this variant of `language`.
    pub fn name_for(self, language: &str) -> String {
        match self {
            Self::Plain => format!("{language} (screening)"),
            Self::Trapping => format!("{language} (trapping)"),
        }
    }
}

impl Language {
    /// Returns the variant of the language that is built for screening.
    pub fn for_screening(&self, kind: Screening) -> Self {
        let word = |text: &str| Word::try_from(text.to_owned()).expect("the word has no braces");
        let mut language = self.clone();
        language.variables.insert(HOST_VARIABLE.to_owned(), word("1"));

        // The flags are GCC's, so add them only if the language has sanitizer settings, which shows
        // that its compiler accepts such flags.
        if let Some(build) = language.build.as_mut().filter(|_| self.sanitize.is_some()) {
            build.arguments.extend(QUICK_FLAGS.split(' ').map(word));
            if kind == Screening::Trapping {
                build.arguments.extend(TRAPPING_FLAGS.split(' ').map(word));
            }
        }
        // A compile error in a screening build nearly always comes from an edit, so do not retry
        // the build with other language standards, and do not test the toolchain.
        Self {
            name: kind.name_for(&self.name),
            shortcut: Shortcut::None,
            sanitize: None,
            retry_with: Vec::new(),
            probe: None,
            ..language
        }
    }
}
