//! The files of a program in Python: the modules and packages that it imports.

use std::collections::{HashMap, HashSet, VecDeque};
use std::path::{Path, PathBuf};
use std::ptr;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::SourceText;
use crate::judge::source::{Helper, is_word_part};

/// A line without indentation that does more than define.
static ACTION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^(?:(?:if|for|while|try|with)\b|[^\s(=#@]+\s*\()").expect("valid")
});
static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?m)(?:^|[;:])\s*(?:from\s*(\.*)\s*(\S*)\s+)?import\b\s*(\([^)]*|[^\n;#]*)";
    Regex::new(pattern).expect("valid")
});

pub fn is_script(file: &SourceText) -> bool {
    ACTION.is_match(&file.text)
}

/// Each copy lies under the name of its module. The folders above `main` are searched too, as an
/// IDE puts the project's root on the path.
pub fn helpers(main: &SourceText, sources: &[&SourceText]) -> Vec<Helper> {
    let by_path: HashMap<_, _> = sources.iter().map(|it| (it.path.as_path(), *it)).collect();
    let (mut helpers, mut seen) = (Vec::new(), HashSet::new());
    let mut waiting = VecDeque::from([(main, Vec::new())]);
    while let Some((file, package)) = waiting.pop_front() {
        for module in imports(&file.text, &package) {
            let stem: PathBuf = module.iter().collect();
            let copies = [stem.join("__init__.py"), stem.with_extension("py")];
            let found = main.path.ancestors().skip(1).find_map(|root| {
                let lookup = |copy: &Path| by_path.get(root.join(copy).as_path()).copied();
                let [as_package, alone] = [&copies[0], &copies[1]].map(|copy| lookup(copy));
                (as_package.map(|it| (it, true))).or(alone.map(|it| (it, false)))
            });
            // A solver that is named `queue.py` means the library's.
            let found = found.filter(|(it, _)| !(ptr::eq(*it, main) && ptr::eq(file, main)));
            if let Some((helper, is_package)) = found.filter(|_| seen.insert(module.clone())) {
                let ending = if is_package { "/__init__.py" } else { ".py" };
                helpers.push(helper.as_helper(module.join("/") + ending, false));
                let own_package = module[..module.len() - usize::from(!is_package)].to_vec();
                waiting.push_back((helper, own_package));
            }
        }
    }
    helpers
}

/// Each module that the text may import, as the parts of its name.
fn imports<'a>(text: &'a str, package: &[&'a str]) -> Vec<Vec<&'a str>> {
    let mut modules = Vec::new();
    for statement in IMPORT.captures_iter(text) {
        let [dots, from, names] =
            [1, 2, 3].map(|it| statement.get(it).map_or("", |it| it.as_str()));
        let base = match dots.len() {
            0 => &[],
            dots => &package[..(package.len() + 1).saturating_sub(dots)],
        };
        for name in names.trim_start_matches('(').split(',') {
            let name = name.split_whitespace().next().unwrap_or_default();
            let parts = from.split('.').chain(name.split('.')).filter(|it| !it.is_empty());
            let parts = parts.take_while(|it| it.chars().all(is_word_part));
            let module: Vec<_> = base.iter().copied().chain(parts).take(20).collect();
            modules.extend((1..=module.len()).map(|end| module[..end].to_vec()));
        }
    }
    modules
}
