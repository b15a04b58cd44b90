//! Checks the rules for `src/` that the compiler does not check.
//!
//! Each top-level module may use only those listed above it in `docs/design.md`, and only `api`,
//! `cli` and `report` may use `snake`. Imports must not form a cycle, no two types may have the
//! same name, and text for users must be in `text/`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Expr, Item, Token, UseTree};

/// A module or an item, by its path from the crate's root.
type ItemPath = Vec<String>;

/// The definitions and references in one source file, excluding its tests.
#[derive(Default)]
struct Module {
    /// The names of the types and traits that the file defines.
    types: Vec<String>,
    /// Each import, as its local name and its full path.
    imports: Vec<(String, ItemPath)>,
    /// Each path that is written in the code, such as `job::run`.
    paths: Vec<ItemPath>,
    /// The string literals.
    strings: Vec<String>,
}

impl Module {
    /// Records each import in the `use` tree `tree`. `path` is the part of the path before `tree`.
    fn import(&mut self, mut path: ItemPath, tree: &UseTree) {
        match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                self.import(path, &step.tree);
            }
            UseTree::Group(group) => {
                for item in &group.items {
                    self.import(path.clone(), item);
                }
            }
            UseTree::Name(syn::UseName { ident })
            | UseTree::Rename(syn::UseRename { ident, .. }) => {
                path.extend(Some(ident.to_string()).filter(|name| name != "self"));
                self.imports.push((path[path.len() - 1].clone(), path));
            }
            UseTree::Glob(_) => self.imports.push(("*".into(), path)),
        }
    }
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Mod(module) if module.ident == "tests" => return,
            Item::Use(item) => self.import(ItemPath::new(), &item.tree),
            Item::Struct(syn::ItemStruct { ident, .. })
            | Item::Enum(syn::ItemEnum { ident, .. })
            | Item::Trait(syn::ItemTrait { ident, .. })
            | Item::Type(syn::ItemType { ident, .. }) => self.types.push(ident.to_string()),
            _ => {}
        }
        visit::visit_item(self, item);
    }

    /// Visits the body of a macro call, if the body parses as items or as a list of expressions.
    fn visit_macro(&mut self, call: &syn::Macro) {
        if let Ok(items) = call.parse_body::<syn::File>() {
            self.visit_file(&items);
        } else if let Ok(arguments) =
            call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated)
        {
            for argument in &arguments {
                self.visit_expr(argument);
            }
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.paths.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    /// Skips the argument of `expect`, which is not user-facing text.
    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        if call.method == "expect" {
            self.visit_expr(&call.receiver);
        } else {
            visit::visit_expr_method_call(self, call);
        }
    }

    /// Skips attributes, which hold doc comments and clap's help.
    fn visit_attribute(&mut self, _: &syn::Attribute) {}

    /// Skips visibilities, because the path in `pub(in path)` is not a dependency.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_lit_str(&mut self, text: &syn::LitStr) {
        self.strings.push(text.value());
    }
}

/// Parses each source file under `src/`, except for test and fuzzing code.
fn modules() -> BTreeMap<ItemPath, Module> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut modules = BTreeMap::new();
    // Skip `node_modules`: the page's linters are installed under `src/`, and may contain Rust
    // files.
    let entries = walkdir::WalkDir::new(&root).into_iter();
    for entry in entries.filter_entry(|entry| entry.file_name() != "node_modules") {
        let file = entry.unwrap().into_path();
        let parts = file.strip_prefix(&root).unwrap().with_extension("");
        let mut name: ItemPath = parts.iter().map(|part| part.to_str().unwrap().into()).collect();
        let is_test = name.iter().any(|part| ["tests", "fake", "readers"].contains(&part.as_str()));
        if file.extension().is_some_and(|extension| extension == "rs") && !is_test {
            name.pop_if(|last| last == "mod" || last == "lib");
            let module: &mut Module = modules.entry(name).or_default();
            module.visit_file(&syn::parse_file(&std::fs::read_to_string(file).unwrap()).unwrap());
        }
    }
    assert!(modules.len() > 100);
    modules
}

/// Resolves `path` as it is written in the module `from`, and returns the module that defines the
/// item. Follows re-exports. Returns `from` for an item from another crate.
fn defining_module(
    modules: &BTreeMap<ItemPath, Module>,
    from: &[String],
    path: &[String],
) -> ItemPath {
    let Some((first, rest)) = path.split_first() else {
        return from.into();
    };
    let child = [from, &path[..1]].concat();
    let imported = modules[from].imports.iter().find(|(name, to)| name == first && to.len() > 1);
    match (first.as_str(), imported) {
        ("crate", _) => defining_module(modules, &[], rest),
        ("super", _) => defining_module(modules, &from[..from.len() - 1], rest),
        // Follow the import for the last segment even if a child module has the same name, since a
        // function may be re-exported from a module of its own name.
        (_, Some((_, to))) if rest.is_empty() || !modules.contains_key(&child) => {
            // An import such as `use name::name` is from another crate. Following it would recurse
            // forever.
            if to[0] == *first && !modules.contains_key(&child) {
                from.into()
            } else {
                defining_module(modules, from, &[to, rest].concat())
            }
        }
        _ if modules.contains_key(&child) => defining_module(modules, &child, rest),
        _ => from.into(),
    }
}

/// Returns the dependencies between top-level modules. Each is a pair of a source file and the name
/// of another top-level module that the file uses.
fn top_level_dependencies() -> BTreeSet<(ItemPath, String)> {
    let modules = modules();
    let mut uses = BTreeSet::new();
    for (file, module) in modules.iter().filter(|(file, _)| !file.is_empty()) {
        let qualified = module.paths.iter().filter(|path| path.len() > 1);
        for path in module.imports.iter().map(|(_, path)| path).chain(qualified) {
            let named_module = path.get(1).filter(|_| path[0] == "crate").cloned();
            let resolved_module = defining_module(&modules, file, path).first().cloned();
            for entry in
                named_module.into_iter().chain(resolved_module).filter(|entry| *entry != file[0])
            {
                uses.insert((file.clone(), entry));
            }
        }
    }
    uses
}

/// Returns the entries of `src/` in the order of the first table in `docs/design.md`.
fn documented_order() -> Vec<&'static str> {
    include_str!("../docs/design.md")
        .lines()
        .skip_while(|line| !line.starts_with("|---"))
        .take_while(|line| line.starts_with('|'))
        .filter_map(|row| row.split('|').nth(1))
        // Take the text between each pair of backticks.
        .flat_map(|first_cell| first_cell.split('`').skip(1).step_by(2))
        .map(|entry| entry.trim_end_matches('/').trim_end_matches(".rs"))
        .collect()
}

#[test]
fn each_module_uses_only_those_above_it_on_the_design_page() {
    let order = documented_order();
    let rank = |entry: &str| {
        let position = order.iter().position(|listed| *listed == entry);
        position.unwrap_or_else(|| panic!("docs/design.md does not list `{entry}`"))
    };
    let mut violations = top_level_dependencies();
    violations.retain(|(file, entry)| rank(entry) > rank(&file[0]));
    assert_eq!(violations, BTreeSet::new());
}

#[test]
fn only_api_cli_and_report_use_snake() {
    let users: BTreeSet<String> = top_level_dependencies()
        .into_iter()
        .filter(|(_, entry)| entry == "snake")
        .map(|(file, _)| file[0].clone())
        .collect();
    assert_eq!(Vec::from_iter(users), ["api", "cli", "report"]);
}

#[test]
fn files_and_folders_have_no_import_cycle() {
    let modules = modules();
    let mut edges = BTreeSet::new();
    for (from, module) in &modules {
        let qualified = module.paths.iter().filter(|path| path.len() > 1);
        for path in module.imports.iter().map(|(_, path)| path).chain(qualified) {
            let to = defining_module(&modules, from, path);
            // Record the import as an edge between the two sibling modules at which the paths
            // diverge. For example, an import from `a/b/c` to `a/d/e` is an edge from `a/b` to
            // `a/d`.
            let common_prefix_len =
                from.iter().zip(&to).take_while(|(one, other)| one == other).count();
            let entry = |name: &ItemPath| name[..name.len().min(common_prefix_len + 1)].join("/");
            edges.extend((*from != to).then(|| (entry(from), entry(&to))));
        }
    }
    assert!(edges.contains(&("cli".into(), "job".into())));
    // An edge cannot be in a cycle if no edge leads to its start, or if no edge leaves its end.
    // Remove such edges repeatedly. If any edges remain, there is a cycle.
    while let Some(acyclic_edge) = edges.iter().find(|(from, to)| {
        edges.iter().all(|(_, other)| other != from) || edges.iter().all(|(other, _)| other != to)
    }) {
        edges.remove(&acyclic_edge.clone());
    }
    assert_eq!(edges, BTreeSet::new());
}

#[test]
fn no_type_name_is_defined_twice() {
    let mut modules_by_type = BTreeMap::<_, Vec<_>>::new();
    // Skip `api`, whose public wrappers reuse the names of the inner types.
    for (name, module) in modules().into_iter().filter(|(name, _)| *name != ["api"]) {
        for type_name in module.types {
            modules_by_type.entry(type_name).or_default().push(name.join("/"));
        }
    }
    modules_by_type.retain(|_, modules| modules.len() > 1);
    assert_eq!(modules_by_type, BTreeMap::new());
}

#[test]
fn user_facing_text_is_only_in_the_text_module() {
    /// Modules exempt from this rule, because they parse text from other programs or from baem's
    /// first release, or because they write program code.
    const EXEMPT_MODULES: [&str; 6] = [
        "judge/stderr",
        "judge/advice",
        "upgrade/run",
        "patch/diff",
        "patch/edits",
        "patch/switchboard",
    ];
    /// Prefixes of exempt strings, which are other programs' messages, formats or commands.
    const EXEMPT_PREFIXES: &str = "baem |{}name: {}|recipe group|package java|bin sbin| at line |the compiler used more|\
        the compiler took more|No space left|permission denied|operation not permitted|No such file|\
        no such file| (No such file|: no such file|file not found|No module|Cannot find|\\ifdefined|{\\setmainfont";
    let is_word = |word: &&str| word.len() > 1 && word.chars().all(char::is_alphabetic);
    // Treat a string as text for users if it has two words in a row.
    let is_user_facing_text = |text: &String| {
        let words: Vec<_> = text.split(' ').collect();
        words.windows(2).any(|pair| pair.iter().all(is_word))
            && !EXEMPT_PREFIXES.split('|').any(|start| text.starts_with(start))
    };
    let mut modules = modules();
    modules
        .retain(|name, _| !EXEMPT_MODULES.iter().any(|exempt| name.join("/").starts_with(exempt)));
    let strings = modules.into_values().flat_map(|module| module.strings);
    assert_eq!(strings.filter(is_user_facing_text).collect::<Vec<_>>(), [""; 0]);
}
