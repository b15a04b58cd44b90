//! The files of a program in Java: those that declare a type that it names and can see.

use std::collections::HashSet;

use super::SourceText;
use crate::judge::languages::Dialect;
use crate::judge::source::{Helper, code_of, java_file_name};

pub fn has_main(file: &SourceText) -> bool {
    let code = code_of(&file.text, Dialect::Java);
    code.windows(3).any(|it| it == ["void", "main", "("])
}

struct Unit<'a> {
    file: &'a SourceText,
    code: Vec<&'a str>,
    words: HashSet<&'a str>,
    /// With its dots.
    package: Vec<&'a str>,
    top_types: Vec<&'a str>,
    all_types: HashSet<&'a str>,
}

impl<'a> Unit<'a> {
    fn of(file: &'a SourceText) -> Self {
        let code = code_of(&file.text, Dialect::Java);
        let statement = code.split(|it| *it == ";").next().unwrap_or_default();
        let package = statement.strip_prefix(&["package"]).unwrap_or_default().into();
        let (mut top_types, mut all_types, mut depth) = (Vec::new(), HashSet::new(), 0i64);
        for pair in code.windows(2) {
            match pair[0] {
                "{" => depth += 1,
                "}" => depth -= 1,
                "class" | "interface" | "enum" | "record" => {
                    top_types.extend((depth == 0).then_some(pair[1]));
                    all_types.insert(pair[1]);
                }
                _ => {}
            }
        }
        Self { file, words: code.iter().copied().collect(), code, package, top_types, all_types }
    }

    /// Whether it names the type `name` of the package of `other`.
    fn names(&self, other: &Self, name: &str) -> bool {
        let spells = |last| {
            let path = [&other.package[..], &[".", last]].concat();
            self.code.windows(path.len()).any(|it| it == path)
        };
        let is_visible = || {
            self.package == other.package
                || (!other.package.is_empty() && (spells(name) || spells("*")))
        };
        self.words.contains(name) && !self.all_types.contains(name) && is_visible()
    }
}

pub fn helpers(main: &SourceText, sources: &[&SourceText]) -> Vec<Helper> {
    let mut others: Vec<_> = sources.iter().map(|it| Unit::of(it)).collect();
    others.sort_by_key(|it| main.distance_to(it.file));
    let (mut units, mut next) = (vec![Unit::of(main)], 0);
    while next < units.len() {
        let is_needed = |other: &Unit| {
            let is_declared = |name: &&str| {
                (units.iter()).any(|it| it.package == other.package && it.top_types.contains(name))
            };
            (other.top_types.iter()).any(|name| units[next].names(other, name))
                && !other.top_types.iter().any(is_declared)
        };
        match others.iter().position(is_needed) {
            Some(index) => units.push(others.remove(index)),
            None => next += 1,
        }
    }
    // A public type needs a file of its name, and two packages may have types of one name.
    let mut taken = HashSet::from([java_file_name(&units[0].code).to_lowercase()]);
    let helpers = units.iter().enumerate().skip(1).map(|(index, unit)| {
        let name = java_file_name(&unit.code);
        let copy = match taken.insert(name.to_lowercase()) {
            true => name,
            false if unit.top_types.contains(&"Main") || name != "Main.java" => {
                format!("{index}/{name}")
            }
            false => format!("Part{index}.java"),
        };
        unit.file.as_helper(copy, true)
    });
    helpers.collect()
}
