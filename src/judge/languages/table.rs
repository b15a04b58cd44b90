//! The table of programming languages: the built-in one, overridden by a user's language file.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;
use toml::Spanned;

use super::entry::LanguageEntry;
use super::error::LanguageError;
use super::template::Word;
use super::{Language, SanitizerMode, Screening, Tool};
use crate::files::read::read_text;
use crate::files::toml_text::TomlText;
use crate::files::walk::has_extension;
use crate::files::{FileError, LineError};

/// The version of the language file format.
const FORMAT: u32 = 1;
/// Overrides for operating systems other than Linux, keyed by `std::env::consts::OS`.
const OTHER_SYSTEMS: [(&str, &str); 2] =
    [("macos", include_str!("macos.toml")), ("windows", include_str!("windows.toml"))];

/// All known languages, and the settings for locating their compilers and runtimes.
#[derive(Default)]
pub struct Languages {
    languages: BTreeMap<String, Arc<Language>>,
    /// Modified copies of the entries in `languages`, under their own names. They build with
    /// sanitizers, or for screening (quickly trying the edits of a patch search).
    variants: BTreeMap<String, Arc<Language>>,
    /// The name of the language for each extension.
    by_extension: BTreeMap<String, String>,
    tools: BTreeMap<String, Tool>,
}

/// The content of a language file.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct TableFile {
    #[serde(rename = "format")]
    _format: i64,
    language: BTreeMap<Spanned<String>, LanguageEntry>,
    tool: BTreeMap<String, Tool>,
    /// Maps extensions to the names of languages that baem recognises but cannot run.
    not_run: BTreeMap<String, String>,
}

impl Languages {
    /// Loads the built-in table for this system, and applies the user's language file over it.
    pub fn load(user_file: Option<&Path>) -> Result<Self, FileError> {
        let mut table = Self::built_in(std::env::consts::OS);
        if let Some(path) = user_file {
            let applied = table.apply_overrides(&read_text(path)?);
            applied.map_err(|error| error.in_file(path))?;
        }
        Ok(table)
    }

    fn built_in(system: &str) -> Self {
        let mut table = Self::default();
        let overrides = OTHER_SYSTEMS.into_iter().filter(|(name, _)| *name == system);
        for text in
            [include_str!("languages.toml")].into_iter().chain(overrides.map(|(_, text)| text))
        {
            table.apply_overrides(text).expect("the built-in language tables are valid");
        }
        table
    }

    /// Maps Python's file extensions to PyPy instead.
    pub fn prefer_pypy(&mut self) {
        for language_name in
            self.by_extension.values_mut().filter(|language_name| *language_name == "python")
        {
            "pypy".clone_into(language_name);
        }
    }

    /// Makes `assert` work in the languages that run on the JVM, which ignores it by default.
    pub fn enable_assertions(&mut self) {
        for language in self.languages.values_mut() {
            if language.run.program.as_str() == "java" {
                let flag = Word::try_from("-ea".to_owned()).expect("the flag has no placeholder");
                Arc::make_mut(language).run.arguments.insert(0, flag);
            }
        }
    }

    /// Returns all languages, sorted by name.
    pub fn all(&self) -> impl Iterator<Item = &Language> {
        self.languages.values().map(Arc::as_ref)
    }

    /// Returns the settings for locating `program`.
    pub fn tool(&self, program: &str) -> Tool {
        self.tools.get(program).cloned().unwrap_or_default()
    }

    pub fn named(&self, name: &str) -> Option<&Arc<Language>> {
        self.languages.get(name).or(self.variants.get(name))
    }

    /// Returns every name that `named` accepts, including the names in `variants`.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.languages.keys().chain(self.variants.keys()).map(String::as_str)
    }

    /// Returns the name of the language of `file`, judging by its extension. This may be a language
    /// that baem recognises but cannot run.
    pub fn name_for(&self, file: &Path) -> Option<&str> {
        let mut by_extension = self.by_extension.iter();
        let (_, name) = by_extension.find(|(extension, _)| has_extension(file, extension))?;
        Some(name)
    }

    /// Returns a file extension for the label of a Markdown code block. The label may be a
    /// language's name, such as `python`, or an extension, such as `py`.
    pub fn extension_named(&self, word: &str) -> Option<&str> {
        let mut all = self.by_extension.iter();
        Some(all.find(|(extension, name)| word == *extension || word == *name)?.0)
    }

    pub fn extensions_of(&self, name: &str) -> impl Iterator<Item = &String> {
        let extensions =
            self.by_extension.iter().filter(move |(_, language_name)| *language_name == name);
        extensions.map(|(extension, _)| extension)
    }

    /// Merges the language file `text` into the table.
    fn apply_overrides(&mut self, text: &str) -> Result<(), LineError> {
        let text = TomlText::new(text);
        text.stated_format(FORMAT)?;
        let file: TableFile = text.parse()?;
        self.tools.extend(file.tool);
        self.by_extension.extend(file.not_run);

        let mut extension_owners = BTreeMap::new();
        for (key, entry) in file.language {
            let name = key.get_ref().to_lowercase();
            let inherited = self.languages.remove(&name).map(Arc::unwrap_or_clone);
            let language = entry.merge_over(inherited, &name);
            let language = language.map_err(|cause| text.error(&key, cause))?;
            self.by_extension.retain(|_, language_name| *language_name != name);
            for extension in &language.endings {
                if let Some(first) = extension_owners.insert(extension.clone(), name.clone())
                    && first != name
                {
                    let second = name;
                    let extension = extension.clone();
                    return Err(text
                        .error(&key, LanguageError::SharedExtension { first, second, extension }));
                }
                self.by_extension.insert(extension.clone(), name.clone());
            }
            for kind in SanitizerMode::ALL {
                if let Some(variant) = language.with_sanitizers(kind) {
                    self.variants.insert(variant.name.clone(), Arc::new(variant));
                }
            }
            for variant in Screening::ALL.map(|kind| language.for_screening(kind)) {
                self.variants.insert(variant.name.clone(), Arc::new(variant));
            }
            self.languages.insert(name, Arc::new(language));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::{ByteSize, SolverLimits};
    use std::time::Duration;

    #[test]
    fn extra_time_and_memory_match_baekjoon_online_judge() {
        let base = SolverLimits::new(Duration::from_secs(2), ByteSize::mib(100), ByteSize::mib(1));
        let table = Languages::load(None).unwrap();
        let allowances = table.all().map(|language| {
            let limits = language.limits(base);
            format!("{} {:?} {}", language.name, limits.cpu, limits.memory)
        });

        assert_eq!(
            allowances.collect::<Vec<_>>().join(", "),
            "c 2s 100M, c++ 2s 100M, go 4s 612M, java 5s 216M, javascript 8s 200M, \
             kotlin 5s 216M, pypy 8s 328M, python 8s 232M, rust 2s 116M"
        );
    }

    #[test]
    fn other_systems_have_commands_of_their_own() {
        for (system, program) in [("macos", "main"), ("windows", "main.exe")] {
            let c = Languages::built_in(system).named("c").unwrap().clone();
            let build: Vec<_> = c
                .build
                .iter()
                .flat_map(|command| command.words())
                .map(|word| word.as_str())
                .collect();
            assert!(build.contains(&program));
            // On Windows the stack is set in the program's header instead.
            let sets_stack = build.iter().any(|word| word.contains("stack"));
            assert_eq!(sets_stack, system == "macos");
            assert_eq!(c.run.program.as_str(), format!("{{dir}}/{program}"));
        }
    }

    #[test]
    fn install_advice_on_other_systems_omits_debian_and_conda() {
        for (system, _) in OTHER_SYSTEMS {
            for language in Languages::built_in(system).all() {
                let advice = language.install.as_ref().unwrap();
                assert!(!advice.contains("Debian") && !advice.contains("conda"), "{advice}");
            }
        }
    }

    #[test]
    fn a_later_file_takes_over_an_extension() {
        let mut table = Languages::load(None).unwrap();
        let text = "[language.Ruby]\nendings = ['.RB', 'cc']\nrun = 'ruby {dir}/{source}'";
        table.apply_overrides(text).unwrap();
        let names = ["a.rb", "a.CC", "a.cpp", "a.swift", "a.md"];
        assert_eq!(
            names.map(|name| table.name_for(Path::new(name))),
            [Some("ruby"), Some("ruby"), Some("c++"), Some("swift"), None]
        );
    }

    #[test]
    fn language_file_errors_have_line_numbers() {
        for (text, line, cause) in [
            ("\nformat = 2", 2, "format 2 is not known"),
            ("[language.c]\nbiuld = 'cc'", 2, "unknown field `biuld`"),
            ("[language.c]\nbuild = 'cc {src}'", 2, "not one of {source}"),
            ("[language.c]\nrun = ''", 2, "the command is empty"),
            ("[language.c]\nrun = 'a \"b'", 2, "quote"),
            ("[language.c]\nsource = '../a.c'", 1, "a plain file name"),
            ("[language.c]\ntime = { times = 0, plus = 1 }", 2, "nonzero"),
            ("\n[language.d]\nendings = ['d']", 2, "needs `endings` and `run`"),
            ("[language.c]\n[language.go]\nendings = ['c']", 2, "both c and go"),
        ] {
            let error = Languages::load(None).unwrap().apply_overrides(text).unwrap_err();
            assert_eq!(error.line, line, "{text}");
            assert!(error.cause.to_string().contains(cause), "{}", error.cause);
        }
    }
}
