//! Sorting a submission's files by language, and asking each language's rules for its programs.

use super::{Project, SourceText, c, java, javascript, python};
use crate::judge::Languages;
use crate::judge::languages::Dialect;

pub struct Programs<'a> {
    files: &'a [SourceText],
    languages: &'a Languages,
    /// By the index of the file.
    rules: Vec<Option<ProjectRules>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ProjectRules {
    C,
    Java,
    Python,
    JavaScript,
    OneFile,
}

impl<'a> Programs<'a> {
    pub const HEADER_EXTENSIONS: [&'static str; 6] = ["h", "hpp", "hh", "hxx", "inl", "tpp"];

    pub fn among(files: &'a [SourceText], languages: &'a Languages) -> Self {
        let rules_for = |file: &SourceText| {
            let name = languages.name_for(&file.path)?;
            Some(match (name, languages.named(name).map(|it| it.dialect)) {
                ("c" | "c++", _) => ProjectRules::C,
                ("javascript", _) => ProjectRules::JavaScript,
                (_, Some(Dialect::Java)) => ProjectRules::Java,
                (_, Some(Dialect::Python)) => ProjectRules::Python,
                _ => ProjectRules::OneFile,
            })
        };
        Self { files, languages, rules: files.iter().map(rules_for).collect() }
    }

    /// The files in which a program may start. If none looks like one, all sources are tried, so
    /// that the compiler or the run says what is wrong.
    pub fn starts(&self) -> Vec<usize> {
        let sources = (0..self.files.len()).filter(|&index| self.rules[index].is_some());
        let starts = sources.clone().filter(|&index| {
            let file = &self.files[index];
            match self.rules[index] {
                Some(ProjectRules::C) => c::has_main(file),
                Some(ProjectRules::Java) => java::has_main(file),
                Some(ProjectRules::Python) => python::is_script(file),
                Some(ProjectRules::JavaScript) => javascript::is_script(file),
                _ => true,
            }
        });
        let starts: Vec<_> = starts.collect();
        match starts.is_empty() {
            true => sources.collect(),
            false => starts,
        }
    }

    pub fn project(&self, start: usize) -> Project {
        let (main, rules) = (&self.files[start], self.rules[start]);
        let under = |wanted| {
            let files = self.files.iter().zip(&self.rules);
            Vec::from_iter(files.filter_map(|(file, own)| (*own == wanted).then_some(file)))
        };
        let (headers, sources) = (under(None), under(rules));
        let (text, helpers) = match rules {
            Some(ProjectRules::C) => c::linked(main, &sources, &headers),
            Some(ProjectRules::Java) => (main.text.clone(), java::helpers(main, &sources)),
            Some(ProjectRules::Python) => (main.text.clone(), python::helpers(main, &sources)),
            Some(ProjectRules::JavaScript) => javascript::linked(main, &sources),
            _ => (main.text.clone(), Vec::new()),
        };
        Project {
            language: (self.languages.name_for(&main.path).unwrap_or_default()).to_owned(),
            extension: main.extension(),
            text: text.into(),
            helpers,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each program as its start, then its helpers; `*` marks those that are built.
    fn programs(files: &[(&str, &str)]) -> Vec<String> {
        let files =
            files.iter().map(|&(path, text)| SourceText { path: path.into(), text: text.into() });
        let (files, languages): (Vec<_>, _) = (files.collect(), Languages::load(None).unwrap());
        let programs = Programs::among(&files, &languages);
        let describe = |start: usize| {
            let helpers = programs.project(start).helpers.into_iter().map(|helper| {
                let text = String::from_utf8(helper.text).unwrap();
                let mark = text.split_once("/*").map_or("", |(_, rest)| &rest[..1]);
                format!(" {}{mark}{}", helper.original, ["", "*"][usize::from(helper.is_built)])
            });
            format!("{}{}", files[start].path.display(), helpers.collect::<String>())
        };
        programs.starts().into_iter().map(describe).collect()
    }

    #[test]
    fn c_takes_the_nearest_headers_and_the_sources_that_define_what_it_calls() {
        let main =
            "#include \"..\\inc\\Board.h\"\n#include <queue>\nint main() { q.push(step()); }";
        let files = [
            ("v1/src/main.cpp", main),
            ("v1/inc/board.h", "/*1*/ int step(); extern int n;"),
            ("v1/src/board.cpp", "/*1*/ namespace { int x; } int step() { return 1; }"),
            ("v1/src/board_old.cpp", "int step() { return 0; }"),
            ("v1/src/data.cpp", "#include \"board.h\"\nint n;"),
            ("v1/src/stack.cpp", "void push(int) {}"),
            ("v2/inc/board.h", "/*2*/ struct B { B(); };"),
            ("v2/board.cpp", "/*2*/ B::B() : a(1), b{2} {}"),
            ("v2/main.cpp", "#include <board.h>\nint main() { B b; }"),
        ];
        let expected =
            ["v1/src/main.cpp board.h1 data.cpp* board.cpp1*", "v2/main.cpp board.h2 board.cpp2*"];
        assert_eq!(programs(&files), expected);
    }

    #[test]
    fn java_takes_the_types_that_it_can_see() {
        let main = "package a; import b.*; import java.util.*;
            class Main { Queue<Cell> q; Board b; public static void main(String[] s) {} }";
        let files = [
            ("src/a/Main.java", main),
            ("src/a/Board.java", "package a; class Board { Turn t; }"),
            ("src/a/Turn-1.java", "package a; enum Turn {}"),
            ("src/a/Unused.java", "package a; class Unused { broken"),
            ("src/b/Cell.java", "package b; public record Cell(int r) {}"),
            ("src/c/Queue.java", "package c; public class Queue {}"),
        ];
        let expected = "src/a/Main.java Board.java* Cell.java* Turn-1.java*";
        assert_eq!(programs(&files), [expected]);
    }

    #[test]
    fn python_takes_its_imports_and_a_script_that_is_imported_is_still_a_program() {
        let files = [
            ("p/src/run.py", "import sys, game.rules as r\nfrom src import util\nr.go()"),
            ("p/src/game/__init__.py", ""),
            ("p/src/game/rules.py", "from . import (a,\n b)\ndef go(): pass"),
            ("p/src/game/b.py", "B = 1"),
            ("p/src/util.py", "if __name__ == '__main__':\n  print(1)"),
            ("p/unused.py", "def f():\n  print(1)"),
        ];
        let expected = ["p/src/run.py __init__.py rules.py util.py b.py", "p/src/util.py"];
        assert_eq!(programs(&files), expected);
        assert_eq!(programs(&files[5..]), ["p/unused.py"]);
    }

    #[test]
    fn javascript_takes_what_it_requires() {
        let files = [
            ("a/main.js", "const q = require('../lib/queue'); console.log(1)"),
            ("lib/queue.js", "module.exports = require('./node.js')"),
            ("lib/node.js", "module.exports = 1"),
        ];
        assert_eq!(programs(&files), ["a/main.js queue.js node.js"]);
    }
}
