//! Tests of which programs are found in one student's files, and which files are listed as
//! *unread*. An unread file may contain a program but is not graded. *Clutter*, such as a log or an
//! IDE's settings, contains no program and is not listed.

use std::fs;

use globset::Glob;

use super::work::AssembledWork;
use super::{Entry, Part, Selection, UnreadKind};
use crate::judge::Languages;

const SOLVER: &str = "n = int(input())\nprint(n)\n";
const RUBY: &str = "n = gets.to_i\nk = gets.to_i\nt = 0\nwhile t < n\nt += 1\nend\nputs(t)\n";

/// Writes `files` to a temporary folder, and finds the programs in it as the work of a student
/// called `kim`. `include` has the globs of `--include`.
fn assemble(files: &[(&str, &[u8])], include: &[&str]) -> AssembledWork {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    let selection = Selection {
        paths: &[],
        commands: &[],
        include: &Vec::from_iter(include.iter().map(|glob| Glob::new(glob).unwrap())),
        exclude: &[],
        languages: &Languages::load(None).unwrap(),
    };
    let entry = Entry::open(folder.path()).unwrap();
    selection.assemble(&[Part { entry, display_path: "kim".into(), source_path: "".into() }])
}

fn program_names(work: &AssembledWork) -> Vec<&str> {
    work.programs.iter().map(|program| program.submission.name.as_str()).collect()
}

#[test]
fn a_file_that_may_contain_an_ungraded_program_is_listed_as_unread() {
    use UnreadKind::{Code, Document};
    let large = vec![b'#'; 5 << 20];
    for (name, content, kind) in [
        ("hw.7z", &b"7z"[..], Code),
        ("hw.zip", b"not a zip", Code),
        ("hw", b"PK\x03\x04", Code),
        ("big.py", &large, Code),
        ("snake.rb", RUBY.as_bytes(), Code),
        ("snake.lua", b"print(1)", Code),
        ("snake.txt", RUBY.as_bytes(), Code),
        ("snake.ipynb", b"{", Code),
        (".snake.py", SOLVER.as_bytes(), Code),
        ("link.html", b"", Code),
        ("kim_1_2_link.html", b"", Code),
        ("onlinetext.html", b"<a href='https://example.com/kim'>my code</a>", Code),
        ("Main.class", b"", Code),
        ("a.out", b"\x7FELF", Code),
        ("src/lib.rs", b"pub fn play() {}", Code),
        ("solution.docx", b"PK", Document),
        ("screen.PNG", b"", Document),
    ] {
        let work = assemble(&[("starter.py", b"print(0)"), (name, content)], &[]);
        let unread: Vec<_> = work.unread.into_iter().map(|file| (file.path, file.kind)).collect();
        assert_eq!(unread, [(format!("kim/{name}").into(), kind)]);
    }
}

#[test]
fn a_file_that_a_program_may_need_and_does_not_get_is_listed_as_unread() {
    use UnreadKind::{Code, Document};
    let python_version = |name| (name, format!("STEPS = [(0, 1)] # {name}"));
    let text = |name, text: &str| (name, text.to_owned());
    for (files, path, kind) in [
        (
            [
                text("main.py", "import game\nprint(1)"),
                python_version("game.py"),
                python_version("game (1).py"),
            ],
            "kim/game (1).py",
            Code,
        ),
        (
            [
                text("main.py", "from game import *\nprint(1)"),
                text("game/__init__.py", "__all__ = ['rules']"),
                text("game/rules.py", "SIZE = 1"),
            ],
            "kim/game/rules.py",
            Document,
        ),
        (
            [
                text("main.cpp", "#include \"game.h\"\nint main() { play(); }"),
                text("game.h", "int play(void);"),
                text("game.c", "int play(void) { return 1; }"),
            ],
            "kim/game.c",
            Document,
        ),
        (
            [
                text("main.js", "console.log(require('./sizes.json'))"),
                text("sizes.json", "1"),
                text("package.json", "{}"),
            ],
            "sizes.json",
            Document,
        ),
    ] {
        let files = files.each_ref().map(|(name, text)| (*name, text.as_bytes()));
        let unread = assemble(&files, &[]).unread.into_iter().map(|file| (file.path, file.kind));
        assert_eq!(Vec::from_iter(unread), [(path.into(), kind)]);
    }
}

#[test]
fn clutter_is_not_listed_as_unread() {
    let log = "second 1: the head is at (1, 2)\n".repeat(1 << 20);
    let work = assemble(
        &[
            ("snake.py", SOLVER.as_bytes()),
            ("snake.py~", SOLVER.as_bytes()),
            ("main.c", b"int main(void) {}"),
            ("x64/Debug/main.exe", b"MZ"),
            ("a.out", b"\x7FELF"),
            ("Makefile", b"CC = gcc\n"),
            ("README.md", b"# Snake\nSee https://example.com and run:\n```\nmake\n```\n"),
            ("input.txt", b"6\n0\n1\n3 D\n"),
            ("log.txt", log.as_bytes()),
            ("onlinetext.html", b"<p>My code is attached.</p>"),
            ("._snake.py", b""),
            (".idea/tool.py", b""),
            ("venv/pyvenv.cfg", b""),
            ("venv/lib/pip.py", SOLVER.as_bytes()),
        ],
        &[],
    );
    assert_eq!(program_names(&work), ["kim/main.c", "kim/snake.py"]);
    assert!(work.unread.is_empty() && work.notes.is_empty(), "{:?}", work.unread);
}

#[test]
fn a_program_is_found_under_any_name() {
    for name in ["snake", "snake.pyw", "snake.py.txt", "snake.py.bak", "input.txt", "__init__.py"] {
        let work = assemble(&[("zero.py", b"print(0)"), (name, SOLVER.as_bytes())], &[]);
        assert_eq!(program_names(&work), [&format!("kim/{name}"), "kim/zero.py"]);
    }
}

#[test]
fn programs_over_the_limit_are_listed_as_unread() {
    let paths: Vec<_> = (0..40).map(|number| format!("{number}.py")).collect();
    let mut files: Vec<_> = paths.iter().map(|path| (path.as_str(), SOLVER.as_bytes())).collect();
    let work = assemble(&files[..21], &[]);
    assert_eq!((work.programs.len(), work.unread.len()), (21, 0));

    // With more than 30 programs, only those that seem to be about Snake are tried. The added
    // program qualifies, because it mentions the turn letter `'D'`.
    files.push(("hw5/main.py", b"print(input() == 'D')"));
    let work = assemble(&files, &[]);
    assert_eq!(program_names(&work), ["kim/hw5/main.py"]);
    assert!(work.unread[0].cause.to_string().contains("41 programs, of which 40 were not tried"));
}

#[test]
fn include_filters_unread_files_but_not_archives_that_may_contain_a_match() {
    let files = [("a.py", SOLVER.as_bytes()), ("b.rb", b""), ("c.pdf", b""), ("d.7z", b"")];
    let work = assemble(&files, &["*.py"]);
    let unread: Vec<_> = work.unread.iter().map(|file| file.path.to_str().unwrap()).collect();
    assert_eq!(unread, ["kim/d.7z"]);
}

#[test]
fn the_content_hash_ignores_names_encodings_and_line_endings_but_not_imported_files() {
    let content_hash = |files: &[(&str, &[u8])]| assemble(files, &[]).programs[0].content;
    let utf8_hash = content_hash(&[("a.py", "import util\nprint('뱀')\n".as_bytes())]);
    // The same text with CRLF, in the Korean Windows encoding CP949.
    let from_windows = ("b.py", &b"import util\r\nprint('\xB9\xEC')"[..]);
    assert_eq!(content_hash(&[from_windows]), utf8_hash);
    assert_ne!(content_hash(&[from_windows, ("util.py", b"K = 1")]), utf8_hash);
}

fn notebook_of(cells: &[&str]) -> String {
    let cell = |code: &&str| serde_json::json!({ "cell_type": "code", "source": code });
    serde_json::json!({ "cells": Vec::from_iter(cells.iter().map(cell)) }).to_string()
}

#[test]
fn a_huge_file_is_listed_as_unread_and_other_programs_are_still_found() {
    use UnreadKind::{Code, Document};
    let page = "<p>second 1</p>".repeat(1 << 20);
    for (name, content, kind) in [
        ("log.html", &page, Document),
        ("onlinetext.html", &page, Code),
        ("pasted.ipynb", &notebook_of(&[&"1,".repeat(1 << 20)]), Code),
        ("term.ipynb", &notebook_of(&[SOLVER; 5000]), Code),
        ("code.txt", &SOLVER.repeat(1 << 20), Code),
    ] {
        let work = assemble(&[("snake.py", SOLVER.as_bytes()), (name, content.as_bytes())], &[]);
        assert_eq!(program_names(&work), ["kim/snake.py"]);
        let unread: Vec<_> = work.unread.into_iter().map(|file| (file.path, file.kind)).collect();
        assert_eq!(unread, [(format!("kim/{name}").into(), kind)]);
    }
}

#[test]
fn the_code_blocks_of_a_long_document_are_not_concatenated_for_each_program() {
    let document = format!("```\n{SOLVER}```\n").repeat(1000);
    let work = assemble(&[("snake.md", document.as_bytes())], &[]);
    // 30 is the limit on programs per student. With this many code blocks, no program gets the
    // concatenation of all blocks as an alternative source.
    assert_eq!(work.programs.len(), 30);
    assert!(work.programs.iter().all(|program| program.submission.other_assemblies.is_empty()));
}
