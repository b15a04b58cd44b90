//! The languages of the user interface, and the language selected for this process.

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

use super::locale::Locale;

/// Concatenates the translation files (`.ftl`, in the Fluent format) of one folder at compile time.
macro_rules! fluent_files {
    ($folder:literal) => {
        fluent_files!($folder: "cli" "help" "common" "cases" "generate" "coverage" "mistakes"
            "diagnosis" "judge" "job" "submissions" "class" "report" "page" "export" "check" "patch"
            "problem")
    };
    ($folder:literal: $($name:literal)*) => {
        concat!($(include_str!(concat!($folder, "/", $name, ".ftl"))),*)
    };
}

static CHOICE: OnceLock<LangChoice> = OnceLock::new();

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lang {
    English,
    Korean,
}

/// The user's language, and whether it came from `--lang` or from the environment.
#[derive(Clone, Copy)]
pub enum LangChoice {
    /// The user gave the language with `--lang`.
    FromFlag(Lang),
    FromEnvironment(Lang),
}

impl Lang {
    pub const ALL: [Self; 2] = [Self::English, Self::Korean];

    pub fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Korean => "ko",
        }
    }

    /// Parses a language code such as `ko`, or a locale name such as `ko_KR.UTF-8`.
    pub fn named(name: &str) -> Option<Self> {
        let code = name.split(['-', '_', '.']).next()?;
        Self::ALL.into_iter().find(|lang| lang.code().eq_ignore_ascii_case(code))
    }

    /// Sets the language of this process. Only the first call has an effect. If this is never
    /// called, as in the library, the language is English.
    pub fn choose(choice: LangChoice) {
        CHOICE.get_or_init(|| choice);
    }

    pub fn chosen() -> Self {
        match CHOICE.get() {
            Some(LangChoice::FromFlag(lang) | LangChoice::FromEnvironment(lang)) => *lang,
            None => Self::English,
        }
    }

    /// Returns the text of each attribute of the Fluent message `id`, with the arguments left as
    /// `{$name}` placeholders. The JavaScript of the HTML pages fills in the placeholders.
    pub fn templates(self, id: &str) -> BTreeMap<String, String> {
        self.locale().templates(id)
    }

    /// Returns the language for text in CSV files. It is English unless `--lang` is given, because
    /// programs parse these files, so their content must not depend on the environment.
    pub(super) fn of_csv() -> Self {
        match CHOICE.get() {
            Some(LangChoice::FromFlag(lang)) => *lang,
            _ => Self::English,
        }
    }

    pub(super) fn fluent_text(self) -> &'static str {
        match self {
            Self::English => fluent_files!("en"),
            Self::Korean => fluent_files!("ko"),
        }
    }

    pub(super) fn locale(self) -> &'static Locale {
        static LOCALES: [LazyLock<Locale>; 2] =
            [LazyLock::new(|| Lang::English.load()), LazyLock::new(|| Lang::Korean.load())];
        &LOCALES[self as usize]
    }

    fn load(self) -> Locale {
        Locale::new(self.code(), self.fluent_text())
    }
}
