//! Finds the files of a C or C++ program: the headers that it includes, and the sources that define
//! what it uses.
//!
//! The files are copied into one build folder under new names, such as `part1.h`. `Reach` says how
//! widely to search for them: `Alone` compiles no other source, `Near` takes only clear matches,
//! and the other values also take looser matches.

use std::path::PathBuf;
use std::ptr;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::c_symbols::{Symbol, Symbols};
use super::files::{Assembly, Reach, SourceText};
use crate::files::encoding::lower_name;
use crate::judge::languages::Dialect;
use crate::judge::source::{Helper, code_of};

pub const HEADER_EXTENSIONS: [&str; 7] = ["h", "hpp", "hh", "hxx", "inl", "inc", "tpp"];

/// Matches an `#include`. Group 1 is the opening `"` or `<`, and group 2 is the file name.
static INCLUDE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?m)^[ \t]*#[ \t]*include[ \t]*(["<])([^">\n]+)[">]"#).expect("valid")
});
/// Headers that Visual Studio generates for a new project.
const GENERATED_HEADERS: [&str; 4] = ["pch.h", "stdafx.h", "targetver.h", "framework.h"];
/// Windows-only headers that the generated headers include. Those includes are dropped, since an
/// online judge does not have these headers.
const WINDOWS_HEADERS: [&str; 3] = ["tchar.h", "sdkddkver.h", "windows.h"];

pub fn has_main(file: &SourceText) -> bool {
    let code = code_of(&file.text, Dialect::C);
    code.windows(2).any(|pair| pair == ["main", "("])
}

/// Tells whether the file's `main` is inside an `#if`, as one that only tests a module often is.
fn has_conditional_main(file: &SourceText) -> bool {
    let code = code_of(&file.text, Dialect::C);
    let mut open_conditions = 0;
    for pair in code.windows(2).take_while(|pair| *pair != ["main", "("]) {
        match pair {
            ["#", "if" | "ifdef" | "ifndef"] => open_conditions += 1,
            ["#", "endif"] => open_conditions -= 1,
            _ => {}
        }
    }
    open_conditions > 0
}

/// Collects the files that `main` needs from the sources and headers in `others`. All copies go
/// into one folder, since baem does not know the include paths that the author's build used.
pub fn assemble<'a>(main: &'a SourceText, others: &[&'a SourceText], reach: Reach) -> Assembly<'a> {
    let mut linking = LinkState { others, reach, files: Vec::new(), symbols: Symbols::default() };
    linking.add(main);

    // A source can be linked with `main` if it has no `main` of its own, or perhaps if that is
    // switched off. A C program can be linked only with C sources.
    let is_library = |file: &&SourceText| {
        let extension = file.extension();
        !HEADER_EXTENSIONS.contains(&extension.as_str())
            && (main.extension() != "c" || extension == "c")
            && (!has_main(file) || (reach == Reach::Far && has_conditional_main(file)))
    };

    let libraries = others.iter().copied().filter(is_library);
    let mut libraries: Vec<_> = libraries.map(|file| (file, Symbols::of(&file.text))).collect();
    // Prefer the nearest file, then one that is named after an included header, and then the
    // shortest path. So `board.cpp` wins over `old.cpp` and `board_old.cpp`.
    libraries.sort_by_key(|(file, _)| {
        let stem = file.path.file_stem();
        let has_header = linking.files.iter().any(|part| part.file.path.file_stem() == stem);
        (main.distance_to(file), !has_header, file.path.as_os_str().len())
    });
    while let Some(next) =
        libraries.iter().position(|(file, file_symbols)| linking.needs(file, file_symbols))
    {
        linking.add(libraries.remove(next).0);
    }

    let text = std::mem::take(&mut linking.files[0].text);
    let helpers = linking.files.into_iter().enumerate().skip(1).map(|(index, part)| {
        let extension = if part.is_built { main.extension() } else { "h".into() };
        let (file, helper) = part.file.copied_to(format!("part{index}.{extension}"), part.is_built);
        (file, Helper { text: part.text.into(), ..helper })
    });
    Assembly { text, helpers: helpers.collect() }
}

/// The state of a program while its files are being collected.
struct LinkState<'a, 'b> {
    others: &'b [&'a SourceText],
    reach: Reach,
    /// The files collected so far. The first is the main source.
    files: Vec<LinkedFile<'a>>,
    symbols: Symbols<'a>,
}

struct LinkedFile<'a> {
    file: &'a SourceText,
    /// Whether the file is passed to the compiler, as opposed to being `#include`d.
    is_built: bool,
    /// The file's text, with its includes rewritten to refer to the copies.
    text: String,
}

impl<'a> LinkState<'a, '_> {
    /// Adds a source, and all that it includes.
    fn add(&mut self, source: &'a SourceText) {
        let mut next = self.files.len();
        self.files.push(LinkedFile { file: source, is_built: true, text: String::new() });
        while let Some(&LinkedFile { file, .. }) = self.files.get(next) {
            self.symbols.extend(Symbols::of(&file.text));
            let text = INCLUDE.replace_all(&file.text, |line: &Captures| self.include(file, line));
            self.files[next].text = text.into_owned();
            next += 1;
        }
    }

    /// Rewrites an `#include` line to name the copy of the included file, and adds that file to the
    /// program if it is new.
    fn include(&mut self, from: &SourceText, line: &Captures) -> String {
        let Some(file) = self.resolve(from, line) else {
            let is_for_windows = WINDOWS_HEADERS.contains(&line[2].to_lowercase().as_str());
            let is_dropped = is_for_windows && is_generated_header(from);
            return if is_dropped { "" } else { &line[0] }.to_owned();
        };

        let known_index =
            self.files.iter().position(|part| ptr::eq(part.file, file) && !part.is_built);
        let index = known_index.unwrap_or_else(|| {
            self.files.push(LinkedFile { file, is_built: false, text: String::new() });
            self.files.len() - 1
        });
        format!("#include \"part{index}.h\"")
    }

    /// Finds the file that an `#include` refers to. Matching is lenient, since Windows ignores
    /// letter case, and a course website such as Canvas drops folders and renames files. An `<...>`
    /// include must match exactly, since it may be a standard header.
    fn resolve(&self, from: &SourceText, line: &Captures) -> Option<&'a SourceText> {
        // Ignore the `.` and `..` parts of the path.
        let parts = line[2].split(['/', '\\']).filter(|part| !part.starts_with('.'));
        let name: PathBuf = parts.collect();
        name.file_name()?;

        let is_exact = |file: &SourceText| file.path.ends_with(&name);
        let nearest = |is_match: &dyn Fn(&SourceText) -> bool| {
            let others = self.others.iter().copied();
            others.filter(|file| !ptr::eq(*file, from) && is_match(file)).min_by_key(|file| {
                let distance = from.distance_to(file);
                (distance.up, !is_exact(file), distance.down)
            })
        };

        match (&line[1], self.reach) {
            ("<", Reach::Alone) => None,
            ("<", _) => nearest(&|file| is_exact(file) && !name.ends_with("stdc++.h")),
            // Do not search parent or sibling folders. Another exercise there may have its own
            // `string.h`, which would replace the standard header.
            (_, Reach::Alone) => nearest(&|file| is_exact(file) && from.distance_to(file).up == 0),
            _ => nearest(&|file| lower_name(&file.path) == lower_name(&name)).or_else(|| {
                nearest(&|file| self.reach != Reach::Near && file.may_be_renamed(&name))
            }),
        }
    }

    fn has_collected(&self, file: &SourceText) -> bool {
        self.files.iter().any(|part| ptr::eq(part.file, file))
    }

    /// Tells whether `file` should be compiled with the program. Usually that is because `file`
    /// defines a symbol that the program lacks. `file_symbols` holds the symbols of `file`.
    fn needs(&self, file: &SourceText, file_symbols: &Symbols) -> bool {
        if self.reach == Reach::Alone || self.has_collected(file) {
            return false;
        }

        let Symbols { defined, declared, used, .. } = &self.symbols;
        let is_unresolved = |symbol: &Symbol| {
            // A member function or variable counts as used if its class is mentioned.
            let is_used = used.contains(symbol.class.unwrap_or(symbol.name));
            let is_wanted = declared.contains(symbol) || (is_used && self.reach != Reach::Near);
            is_wanted && !defined.contains(symbol)
        };
        file_symbols.exported.iter().any(is_unresolved)
            || self.reach.includes_unreferenced(self.files[0].file, file)
    }
}

fn is_generated_header(file: &SourceText) -> bool {
    GENERATED_HEADERS.contains(&lower_name(&file.path).as_str())
}
