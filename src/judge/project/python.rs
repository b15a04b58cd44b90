//! Finds the files of a Python program: the modules and packages that it imports.

use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::files::{Assembly, Reach, SourceText};
use crate::files::encoding::path_text;
use crate::judge::languages::Dialect;
use crate::judge::source::{code_of, is_word_part};

/// Matches an unindented line that starts a control statement, such as `if`, or a call.
static STATEMENT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^(?:(?:if|for|while|try|with|match)\b|[^\s(=#@]+\s*\()").expect("valid")
});
/// Matches an import, and captures its leading dots, its `from` module and its names. It also
/// matches at the start of a string literal, since a script that baem made from a Jupyter notebook
/// has the code of each cell in a string. (`\x22` is a double quote.)
static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
    let from = r"from\s*(\.*)\s*(\S*)(?:\s|\\\r?\n)+";
    let in_parentheses = r"\((?:#.*|[^)])*";
    let to_end_of_line = r"(?:\\\r?\n|[^\n;#\\])*";
    let pattern =
        format!(r"(?m)(?:^|[;:\x22])\s*(?:{from})?import\b\s*({in_parentheses}|{to_end_of_line})");
    Regex::new(&pattern).expect("valid")
});
/// Dotted module names are truncated to this many parts.
const MAX_NAME_PARTS: usize = 20;

/// Tells whether the top level of the script does more than import, define and assign.
pub fn runs_statements(text: &str) -> bool {
    STATEMENT.is_match(text)
}

/// Tells whether a line without indentation calls something, as `answer = main()` does.
pub fn calls_something(text: &str) -> bool {
    text.lines().any(|line| {
        let first_word = line.split(' ').next().unwrap_or_default();
        line.contains('(')
            && !line.starts_with([' ', '\t', '#'])
            && !["def", "async", "class", "from"].contains(&first_word)
    })
}

pub fn reads_input(text: &str) -> bool {
    let code = code_of(text, Dialect::Python);
    code.windows(3).any(|words| words == ["open", "(", "0"])
        || code.windows(2).any(|words| words == ["input", "("])
        || code.contains(&"stdin")
}

pub fn prints(text: &str) -> bool {
    let code = code_of(text, Dialect::Python);
    code.contains(&"print") || code.contains(&"stdout")
}

/// Tells whether the script looks like a complete solver: it has top-level statements, reads input
/// and prints.
pub fn is_whole_solver(text: &str) -> bool {
    runs_statements(text) && reads_input(text) && prints(text)
}

/// Collects the modules in `others` that `main` imports, directly or indirectly. Each is copied to
/// the path that its name implies, such as `game/rules.py` for `game.rules`.
///
/// `reach` says how widely to search. A module next to `main` is always included, since Python
/// would import it.
pub fn assemble<'a>(main: &'a SourceText, others: &[&'a SourceText], reach: Reach) -> Assembly<'a> {
    let mut helpers = Vec::new();
    let mut seen = HashSet::new();
    let mut pending_files = VecDeque::from([(main, Vec::new())]);
    while let Some((file, package)) = pending_files.pop_front() {
        for module in imports(&file.text, &package) {
            if !seen.insert(module.clone()) {
                continue;
            }
            let Some(helper) = find_module(main, &module, others, reach) else {
                continue;
            };
            let is_package = helper.path.ends_with("__init__.py");
            let ending = if is_package { "/__init__.py" } else { ".py" };
            helpers.push(helper.copied_to(module.join("/") + ending, false));
            // Relative imports in `a/b.py` start from the package `a`, and those in
            // `a/b/__init__.py` from `a.b`.
            let own_package = module[..module.len() - usize::from(!is_package)].to_vec();
            pending_files.push_back((helper, own_package));
        }
    }

    // If a helper imports the main script, also copy the script under its own name. The script's
    // own imports are not checked: `import queue` in `queue.py` means the standard module.
    if let Some(name) = main.path.file_stem().and_then(|stem| stem.to_str())
        && helpers.iter().any(|(file, _)| imports(&file.text, &[]).contains(&vec![name]))
    {
        helpers.push(main.copied_to(format!("{name}.py"), false));
    }
    Assembly { text: main.text.clone(), helpers }
}

/// Prepares a script that has relative imports, and so can only be run with `python -m`. Its folder
/// is copied as a package, and the main source becomes one line that runs that package. Returns
/// `None` for a script without relative imports.
pub fn as_module<'a>(main: &'a SourceText, others: &[&'a SourceText]) -> Option<Assembly<'a>> {
    let mut statements = IMPORT.captures_iter(&main.text);
    statements.find(|statement| statement.get(1).is_some_and(|dots| !dots.is_empty()))?;

    let mut helpers = vec![main.copied_to("package/__main__.py".into(), false)];
    for file in others {
        let Ok(inner) = file.path.strip_prefix(main.folder()) else {
            continue;
        };
        let module = path_text(&inner.with_extension(""));
        let is_importable = module.chars().all(|letter| is_word_part(letter) || letter == '/');
        if is_importable && module != "__main__" {
            helpers.push(file.copied_to(format!("package/{module}.py"), false));
        }
    }
    let text = "__import__('runpy').run_module('package', run_name='__main__')\n".into();
    Some(Assembly { text, helpers })
}

/// Finds the file of `module`. Where it searches depends on `reach`:
/// - `Near` searches only the folder of `main`.
/// - `Far` also searches the folders above, since an IDE puts the project's root on `sys.path`.
/// - `Everything` also accepts the nearest file with a matching name in any folder. A script may
///   add a folder to `sys.path`, and a course website may drop folders and rename files.
fn find_module<'a>(
    main: &SourceText,
    module: &[&str],
    others: &[&'a SourceText],
    reach: Reach,
) -> Option<&'a SourceText> {
    let stem: PathBuf = module.iter().collect();
    let candidate_paths = [stem.join("__init__.py"), stem.with_extension("py")];
    let file_at = |path: PathBuf| others.iter().copied().find(|file| file.path == path);
    let in_folder = |folder: &Path| {
        candidate_paths.iter().find_map(|candidate| file_at(folder.join(candidate)))
    };
    let nearest = |is_wanted: &dyn Fn(&SourceText) -> bool| {
        let matching = others.iter().copied().filter(|file| is_wanted(file));
        matching.min_by_key(|file| main.distance_to(file))
    };

    let max_folders = if reach == Reach::Near { 1 } else { usize::MAX };
    // `python -m snake` runs `snake/__main__.py`, in which `snake` is that folder and not a
    // `snake.py` inside it.
    let is_own_package = reach == Reach::Far
        && main.path.ends_with("__main__.py")
        && main.folder().ends_with(module[0]);
    let folders = main.folder().ancestors().skip(usize::from(is_own_package));
    let found = folders.take(max_folders).find_map(in_folder);
    if found.is_some() || reach != Reach::Everything {
        return found;
    }
    let name = Path::new(candidate_paths[1].file_name()?);
    nearest(&|file| candidate_paths.iter().any(|candidate| file.path.ends_with(candidate)))
        .or_else(|| nearest(&|file| file.path.ends_with(name)))
        .or_else(|| nearest(&|file| file.may_be_renamed(name)))
}

/// Returns each module that the text may import, as the parts of its name. Relative imports start
/// from `package`.
fn imports<'a>(text: &'a str, package: &[&'a str]) -> Vec<Vec<&'a str>> {
    let mut modules = Vec::new();
    for statement in IMPORT.captures_iter(text) {
        let [dots, from, names] =
            [1, 2, 3].map(|group| statement.get(group).map_or("", |found| found.as_str()));
        // One leading dot means `package` itself, and each further dot goes up one level.
        let base = match dots.len() {
            0 => &[],
            dots => &package[..(package.len() + 1).saturating_sub(dots)],
        };
        let lines = names.trim_start_matches('(').lines();
        let without_comments = lines.flat_map(|line| line.split(['#', '\\']).next());
        for name in without_comments.flat_map(|line| line.split(',')) {
            let name = name.split_whitespace().next().unwrap_or_default();
            let parts = from.split('.').chain(name.split('.')).filter(|part| !part.is_empty());
            let parts = parts.take_while(|part| part.chars().all(is_word_part));
            let module: Vec<_> = base.iter().copied().chain(parts).take(MAX_NAME_PARTS).collect();
            // Importing `a.b.c` also imports `a` and `a.b`.
            modules.extend((1..=module.len()).map(|end| module[..end].to_vec()));
        }
    }
    modules
}
