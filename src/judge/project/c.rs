//! The files of a program in C or C++: the headers that it includes, and the sources that define
//! what it uses.

use std::collections::HashSet;
use std::path::PathBuf;
use std::ptr;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::SourceText;
use crate::files::encoding::lower_name;
use crate::judge::languages::Dialect;
use crate::judge::source::{Helper, code_of, is_word_part};

static INCLUDE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?m)^[ \t]*#[ \t]*include[ \t]*(["<])([^">\n]+)[">]"#).expect("valid")
});
/// Visual Studio adds the first to a project, with lines that include the second.
const GENERATED_HEADERS: [&str; 4] = ["pch.h", "stdafx.h", "targetver.h", "framework.h"];
const WINDOWS_HEADERS: [&str; 3] = ["tchar.h", "sdkddkver.h", "windows.h"];

pub fn has_main(file: &SourceText) -> bool {
    let code = code_of(&file.text, Dialect::C);
    code.windows(2).any(|pair| pair == ["main", "("])
}

/// The files of one program so far. The first is its main source.
struct Linking<'a> {
    includable: Vec<&'a SourceText>,
    /// Each with whether it is built, and with its text once its includes name the copies.
    files: Vec<(&'a SourceText, bool, String)>,
    used: HashSet<&'a str>,
    defined: HashSet<Vec<&'a str>>,
}

/// The text of `main` and its helpers. The copies lie in one folder, since no build settings are read.
pub fn linked(
    main: &SourceText,
    sources: &[&SourceText],
    headers: &[&SourceText],
) -> (String, Vec<Helper>) {
    let mut linking = Linking {
        includable: [headers, sources].concat(),
        files: Vec::new(),
        used: HashSet::new(),
        defined: HashSet::new(),
    };
    linking.add(main, true);
    let fits = |it: &SourceText| main.extension() != "c" || it.extension() == "c";
    let others = sources.iter().filter(|it| fits(it) && !has_main(it));
    let mut others: Vec<_> = others.map(|it| (*it, functions(it))).collect();
    others.sort_by_key(|(it, _)| (main.distance_to(it), it.path.as_os_str().len()));
    while let Some(next) = others.iter().position(|(it, own)| linking.needs(it, own)) {
        linking.add(others.remove(next).0, true);
    }
    let mut files = linking.files.into_iter().enumerate();
    let (_, (_, _, text)) = files.next().expect("the main source was added");
    let helpers = files.map(|(index, (file, is_built, text))| {
        let extension = if is_built { main.extension() } else { "h".into() };
        Helper { text: text.into(), ..file.as_helper(format!("part{index}.{extension}"), is_built) }
    });
    (text, helpers.collect())
}

impl<'a> Linking<'a> {
    fn add(&mut self, file: &'a SourceText, is_built: bool) {
        let mut next = self.files.len();
        self.files.push((file, is_built, String::new()));
        while let Some(&(file, ..)) = self.files.get(next) {
            let code = code_of(&file.text, Dialect::C);
            let named = code.windows(2).filter(|pair| ![".", ">"].contains(&pair[0]));
            self.used.extend(named.map(|pair| pair[1]));
            self.defined.extend(functions(file));
            let text = INCLUDE.replace_all(&file.text, |line: &Captures| self.include(file, line));
            self.files[next].2 = text.into_owned();
            next += 1;
        }
    }

    /// The line that includes the copy.
    fn include(&mut self, from: &SourceText, line: &Captures) -> String {
        let Some(file) = self.resolve(from, line) else {
            let is_for_windows = WINDOWS_HEADERS.contains(&line[2].to_lowercase().as_str());
            let is_dropped = is_for_windows && is_generated(from);
            return if is_dropped { "" } else { &line[0] }.to_owned();
        };
        let mut known = self.files.iter();
        let index = known.position(|(it, is_built, _)| ptr::eq(*it, file) && !is_built);
        let index = index.unwrap_or_else(|| {
            self.files.push((file, false, String::new()));
            self.files.len() - 1
        });
        format!("#include \"part{index}.h\"")
    }

    /// Windows ignores letter case, and an LMS drops folders. Between `<` and `>` the name must be
    /// exact, since it may be the library's.
    fn resolve(&self, from: &SourceText, line: &Captures) -> Option<&'a SourceText> {
        let parts = line[2].split(['/', '\\']).filter(|it| !it.starts_with('.'));
        let name: PathBuf = parts.collect();
        let is_exact = |it: &SourceText| it.path.ends_with(&name);
        let fits = |it: &SourceText| match &line[1] {
            "<" => is_exact(it) && !name.ends_with("stdc++.h"),
            _ => lower_name(&it.path) == lower_name(&name),
        };
        let others = self.includable.iter().filter(|it| !ptr::eq(**it, from));
        let fitting = others.copied().filter(|it| fits(it) && name.file_name().is_some());
        fitting.min_by_key(|it| (from.distance_to(it).0, !is_exact(it), from.distance_to(it).1))
    }

    fn has(&self, file: &SourceText) -> bool {
        self.files.iter().any(|(it, ..)| ptr::eq(*it, file))
    }

    /// A source without functions may define the variables that a header declares.
    fn needs(&self, file: &SourceText, functions: &[Vec<&str>]) -> bool {
        let is_lacking =
            |name: &Vec<_>| self.used.contains(name[0]) && !self.defined.contains(name);
        let shares_header = || {
            let lines = INCLUDE.captures_iter(&file.text);
            let mut headers = lines.filter_map(|line| self.resolve(file, &line));
            headers.any(|it| self.has(it) && !is_generated(it))
        };
        !self.has(file)
            && (functions.iter().any(is_lacking) || (functions.is_empty() && shares_header()))
    }
}

fn is_generated(file: &SourceText) -> bool {
    GENERATED_HEADERS.contains(&lower_name(&file.path).as_str())
}

/// The functions that a file defines for others, each as its name or as its class and its name.
fn functions(file: &SourceText) -> Vec<Vec<&str>> {
    let lines = file.text.lines().filter(|it| it.trim_start().starts_with('#'));
    let directives: Vec<_> = lines.map(|line| line.as_bytes().as_ptr_range()).collect();
    let mut code = code_of(&file.text, Dialect::C);
    code.retain(|token| {
        let next = directives.partition_point(|line| line.end <= token.as_ptr());
        !(directives.get(next)).is_some_and(|line| line.contains(&token.as_ptr()))
    });
    let (mut found, mut start, mut depth) = (Vec::new(), 0, 0usize);
    for (index, &token) in code.iter().enumerate() {
        let head = &code[start..index];
        match token {
            "{" if depth > 0 => depth += 1,
            "{" if matches!(head, ["namespace", ..] | ["extern"]) => {}
            "{" => {
                depth = 1;
                found.extend(function_name(head));
            }
            "}" => depth = depth.saturating_sub(1),
            ";" => {}
            _ => continue,
        }
        start = index + 1;
    }
    found
}

/// `head` is what stands before a brace.
fn function_name<'a>(head: &[&'a str]) -> Option<Vec<&'a str>> {
    let named = &head[..head.iter().position(|it| *it == "(")?];
    let is_word = |word: &str| word.starts_with(is_word_part);
    match *named {
        _ if named.contains(&"static") => None,
        [.., class, ":", ":", "~", _] => Some(vec![class, "~"]),
        [.., class, ":", ":", name] => Some(vec![class, name]),
        [.., name] if is_word(name) && !named.contains(&"=") => Some(vec![name]),
        _ => None,
    }
}
