//! Finds the files of a Java program, by following its references to types that other files
//! declare.
//!
//! `Reach` says how widely to search: `Alone` takes no other file, `Near` follows only unambiguous
//! references, and the other values also take looser matches.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::files::{Assembly, Ownership, Reach, SourceText};
use crate::judge::languages::Dialect;
use crate::judge::source::{code_of, java_file_name};

pub fn has_main(file: &SourceText) -> bool {
    let code = code_of(&file.text, Dialect::Java);
    code.windows(3).any(|words| words == ["void", "main", "("])
}

/// Returns the tokens of a source, except the names of the classes that the source itself declares.
/// Any of these tokens may be the name of a class in another file.
pub fn undeclared_words(text: &str) -> Vec<&str> {
    let code = code_of(text, Dialect::Java);
    let declarations = code.windows(2).filter(|pair| pair[0] == "class");
    let declared_classes: HashSet<_> = declarations.map(|pair| pair[1]).collect();
    code.into_iter().filter(|word| !declared_classes.contains(word)).collect()
}

/// Returns the source root: the folder above the package folders. If the file's path does not match
/// its package, returns the file's own folder.
pub fn source_root(file: &SourceText) -> &Path {
    let code = code_of(&file.text, Dialect::Java);
    let package: PathBuf = package_of(&code).iter().filter(|part| **part != ".").collect();
    let depth = if file.folder().ends_with(&package) { package.iter().count() } else { 0 };
    file.folder().ancestors().nth(depth).unwrap_or(file.folder())
}

/// Collects the files in `others` that declare a type which `main` uses, directly or through
/// another collected file.
pub fn assemble<'a>(
    main: &'a SourceText,
    others: &[&'a SourceText],
    reach: Reach,
    ownership: Ownership,
) -> Assembly<'a> {
    let mut others: Vec<_> = others.iter().map(|file| JavaFile::of(file)).collect();
    // `javac` looks for a type in the file of that name, so `Game.java` wins over
    // `Game - Copy.java`.
    others.sort_by_key(|other| (main.distance_to(other.file), !other.is_named_after_a_type()));
    let mut collected = vec![JavaFile::of(main)];
    let mut next = 0;
    while next < collected.len() && reach != Reach::Alone {
        let referrer = &collected[next];
        let is_needed = |other: &JavaFile| {
            let is_referenced = |name: &&str| {
                referrer.refers_to(other, name)
                    && (reach != Reach::Near
                        || referrer.unambiguously_refers_to(other, name, ownership))
            };
            let is_wanted = other.top_level_types.iter().any(is_referenced)
                || (reach.includes_unreferenced(main, other.file) && other.is_library());
            is_wanted && !collected.iter().any(|java_file| java_file.conflicts_with(other))
        };
        match others.iter().position(is_needed) {
            Some(index) => collected.push(others.remove(index)),
            None => next += 1,
        }
    }

    // `javac` requires a public type to be in a file of the same name. Each copy gets its own
    // folder for two reasons: two packages may have types of the same name, and `javac` expects the
    // files in the top folder to have no package.
    let helpers = collected.iter().enumerate().skip(1).map(|(index, java_file)| {
        let mut name = java_file_name(&java_file.code);
        // `Main.java` is only the default name for a file that has no public type.
        if name == "Main.java" && !java_file.top_level_types.contains(&"Main") {
            name = format!("Part{index}.java");
        }
        java_file.file.copied_to(format!("{index}/{name}"), true)
    });
    Assembly { text: main.text.clone(), helpers: helpers.collect() }
}

/// Returns the tokens of the package's name, with its dots.
fn package_of<'a, 'b>(code: &'b [&'a str]) -> &'b [&'a str] {
    let statement = code.split(|token| *token == ";").next().unwrap_or_default();
    statement.strip_prefix(&["package"]).unwrap_or_default()
}

/// One source file, with the types that it declares.
struct JavaFile<'a> {
    file: &'a SourceText,
    code: Vec<&'a str>,
    words: HashSet<&'a str>,
    package: Vec<&'a str>,
    /// The types that are not nested in another.
    top_level_types: Vec<&'a str>,
    all_types: HashSet<&'a str>,
}

impl<'a> JavaFile<'a> {
    fn of(file: &'a SourceText) -> Self {
        let code = code_of(&file.text, Dialect::Java);
        let mut top_level_types = Vec::new();
        let mut all_types = HashSet::new();
        let mut depth = 0i64;
        for pair in code.windows(2) {
            match pair[0] {
                "{" => depth += 1,
                "}" => depth -= 1,
                "class" | "interface" | "enum" | "record" => {
                    if depth == 0 {
                        top_level_types.push(pair[1]);
                    }
                    all_types.insert(pair[1]);
                }
                _ => {}
            }
        }

        let words = code.iter().copied().collect();
        let package = package_of(&code).to_vec();
        Self { file, code, words, package, top_level_types, all_types }
    }

    /// Tells whether the file declares a type and has no `main`.
    fn is_library(&self) -> bool {
        !self.top_level_types.is_empty() && !has_main(self.file)
    }

    fn is_named_after_a_type(&self) -> bool {
        let stem = self.file.path.file_stem().unwrap_or_default();
        self.top_level_types.iter().any(|name| stem == *name)
    }

    /// Tells whether both files declare a type of the same name in the same package.
    fn conflicts_with(&self, other: &Self) -> bool {
        self.package == other.package
            && other.top_level_types.iter().any(|name| self.top_level_types.contains(name))
    }

    /// Tells whether this file uses the type `name` from the package of `other`.
    fn refers_to(&self, other: &Self, name: &str) -> bool {
        let has_qualified_name = |last| {
            let path = [&other.package[..], &[".", last]].concat();
            self.code.windows(path.len()).any(|tokens| tokens == path)
        };
        let is_visible = || {
            self.package == other.package
                || (!other.package.is_empty()
                    && (has_qualified_name(name) || has_qualified_name("*")))
        };
        self.words.contains(name) && !self.all_types.contains(name) && is_visible()
    }

    /// Tells whether `name` certainly refers to the type that `other` declares, and not to a
    /// standard library type. There is doubt only if `other` is in the default package. Unrelated
    /// exercises and solvers all use that package, so a `LinkedList` there may have nothing to do
    /// with this file.
    fn unambiguously_refers_to(&self, other: &Self, name: &str, ownership: Ownership) -> bool {
        if !other.package.is_empty() {
            return true;
        }
        let is_imported = self.code.windows(3).any(|tokens| tokens == [".", name, ";"]);
        let is_file_named_after_type = other.file.path.file_stem().is_some_and(|stem| stem == name);
        !is_imported
            && self.file.folder() == other.file.folder()
            && (is_file_named_after_type || ownership == Ownership::One)
    }
}
