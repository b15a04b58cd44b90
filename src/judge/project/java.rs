//! Finding the files of a Java program, by following references to visible types.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::files::{Assembly, Ownership, Reach, SourceText};
use crate::judge::languages::Dialect;
use crate::judge::source::{code_of, java_file_name};

pub fn has_main(file: &SourceText) -> bool {
    let code = code_of(&file.text, Dialect::Java);
    code.windows(3).any(|words| words == ["void", "main", "("])
}

/// Returns the words of a source, without the names of the classes that it declares itself.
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

/// Assembles `main` from the files in `others` that declare a type which it uses, directly or
/// through another such file.
pub fn assemble<'a>(
    main: &'a SourceText,
    others: &[&'a SourceText],
    reach: Reach,
    ownership: Ownership,
) -> Assembly<'a> {
    let mut others: Vec<_> = others.iter().map(|file| JavaUnit::of(file)).collect();
    others.sort_by_key(|unit| main.distance_to(unit.file));
    let mut units = vec![JavaUnit::of(main)];
    let mut next = 0;
    while next < units.len() && reach != Reach::Alone {
        let referrer = &units[next];
        let is_needed = |other: &JavaUnit| {
            let is_referenced = |name: &&str| {
                referrer.refers_to(other, name)
                    && (reach != Reach::Near
                        || referrer.unambiguously_refers_to(other, name, ownership))
            };
            let is_wanted = other.top_types.iter().any(is_referenced)
                || (reach.includes_unreferenced(main, other.file) && other.is_library());
            is_wanted && !units.iter().any(|unit| unit.conflicts_with(other))
        };
        match others.iter().position(is_needed) {
            Some(index) => units.push(others.remove(index)),
            None => next += 1,
        }
    }

    // A public type must be in a file with the same name. Each copy gets its own folder, since two
    // packages may use the same type name, and `javac` expects files in the top folder to have no
    // package.
    let helpers = units.iter().enumerate().skip(1).map(|(index, unit)| {
        let mut name = java_file_name(&unit.code);
        if name == "Main.java" && !unit.top_types.contains(&"Main") {
            name = format!("Part{index}.java");
        }
        unit.file.copied_to(format!("{index}/{name}"), true)
    });
    Assembly { text: main.text.clone(), helpers: helpers.collect() }
}

/// Returns the tokens of the package's name, with its dots.
fn package_of<'a, 'b>(code: &'b [&'a str]) -> &'b [&'a str] {
    let statement = code.split(|token| *token == ";").next().unwrap_or_default();
    statement.strip_prefix(&["package"]).unwrap_or_default()
}

/// One source, with the types that it declares.
struct JavaUnit<'a> {
    file: &'a SourceText,
    code: Vec<&'a str>,
    words: HashSet<&'a str>,
    package: Vec<&'a str>,
    /// The types that are not nested in another.
    top_types: Vec<&'a str>,
    all_types: HashSet<&'a str>,
}

impl<'a> JavaUnit<'a> {
    fn of(file: &'a SourceText) -> Self {
        let code = code_of(&file.text, Dialect::Java);
        let mut top_types = Vec::new();
        let mut all_types = HashSet::new();
        let mut depth = 0i64;
        for pair in code.windows(2) {
            match pair[0] {
                "{" => depth += 1,
                "}" => depth -= 1,
                "class" | "interface" | "enum" | "record" => {
                    if depth == 0 {
                        top_types.push(pair[1]);
                    }
                    all_types.insert(pair[1]);
                }
                _ => {}
            }
        }

        let words = code.iter().copied().collect();
        let package = package_of(&code).to_vec();
        Self { file, code, words, package, top_types, all_types }
    }

    fn is_library(&self) -> bool {
        !self.top_types.is_empty() && !has_main(self.file)
    }

    /// Tells whether both files declare a type of the same name in the same package.
    fn conflicts_with(&self, other: &Self) -> bool {
        self.package == other.package
            && other.top_types.iter().any(|name| self.top_types.contains(name))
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
    /// standard library type. This is uncertain in the default package, which unrelated exercises
    /// and solvers share.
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
