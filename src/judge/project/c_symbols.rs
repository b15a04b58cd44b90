//! Finds the functions and variables that a C or C++ file defines, declares and uses. They are read
//! from tokens without preprocessing, so the result is a heuristic.

use std::collections::HashSet;

use crate::judge::languages::Dialect;
use crate::judge::source::{code_of, is_word_part};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Symbol<'a> {
    /// The class or namespace that qualifies the name.
    pub class: Option<&'a str>,
    /// The unqualified name. It is `~` for a destructor, and `operator` for any operator.
    pub name: &'a str,
}

#[derive(Default)]
pub struct Symbols<'a> {
    pub defined: HashSet<Symbol<'a>>,
    /// The definitions that other files can use.
    pub exported: HashSet<Symbol<'a>>,
    /// Prototypes and `extern` variables.
    pub declared: HashSet<Symbol<'a>>,
    /// The names that the file may use: every word except members, which follow `.` or `->`.
    pub used: HashSet<&'a str>,
}

impl<'a> Symbols<'a> {
    /// Scans the statements of `text` that are outside function bodies.
    pub fn of(text: &'a str) -> Self {
        let mut symbols = Self::default();
        let mut code = code_of(text, Dialect::C);
        let non_member_words = code.windows(2).filter(|pair| ![".", ">"].contains(&pair[0]));
        symbols.used.extend(non_member_words.map(|pair| pair[1]));
        remove_directives(&mut code, text);

        // The stack of open scopes: the name for a class, or `None` for a namespace.
        let mut scopes: Vec<Option<&str>> = Vec::new();
        let mut statement = Vec::new();
        let mut tokens = code.into_iter();
        while let Some(token) = tokens.next() {
            let class = scopes.last().copied().flatten();
            match token {
                "{" if matches!(statement[..], ["namespace", ..] | ["extern"]) => scopes.push(None),
                "{" if class_name(&statement).is_some() => scopes.push(class_name(&statement)),
                "{" => {
                    skip_block(&mut tokens);
                    match declared_function(&statement, class) {
                        Some(symbol) => symbols.define(symbol, &statement, class),
                        // The braces enclosed an initialiser, as in `int a[] = {1, 2};`, so the
                        // statement continues.
                        None => continue,
                    }
                }
                "}" => drop(scopes.pop()),
                ";" => symbols.add_statement(&statement, class),
                _ => {
                    statement.push(token);
                    continue;
                }
            }
            statement.clear();
        }
        symbols
    }

    /// Adds the symbols of another file of the same program, except for its `exported` set.
    pub fn extend(&mut self, other: Self) {
        self.defined.extend(other.defined);
        self.declared.extend(other.declared);
        self.used.extend(other.used);
    }

    /// Records the symbols of a statement that ends in a semicolon.
    fn add_statement(&mut self, statement: &[&'a str], class: Option<&'a str>) {
        if matches!(statement, ["typedef" | "using", ..]) {
            return;
        }

        if let Some(prototype) = declared_function(statement, class) {
            self.declared.insert(prototype);
        } else if statement.contains(&"extern") && !statement.contains(&"=") {
            self.declared.extend(declared_variables(statement, class));
        } else if class.is_none() {
            for variable in declared_variables(statement, class) {
                self.define(variable, statement, class);
            }
        } else if statement.contains(&"static") {
            self.declared.extend(declared_variables(statement, class));
        }
    }

    /// Records a definition. It is also exported, unless it is `static` or inside a class body.
    fn define(&mut self, symbol: Symbol<'a>, statement: &[&str], class: Option<&str>) {
        self.defined.insert(symbol);
        if class.is_none() && !statement.contains(&"static") {
            self.exported.insert(symbol);
        }
    }
}

/// Removes the tokens of lines that start with `#`. The tokens must be slices of `text`.
fn remove_directives(code: &mut Vec<&str>, text: &str) {
    let lines = text.lines().filter(|line| line.trim_start().starts_with('#'));
    let directives: Vec<_> = lines.map(|line| line.as_bytes().as_ptr_range()).collect();
    // Tokens and lines are both slices of `text`, so their addresses show which line a token is in.
    code.retain(|token| {
        let next = directives.partition_point(|line| line.end <= token.as_ptr());
        !directives.get(next).is_some_and(|line| line.contains(&token.as_ptr()))
    });
}

/// Consumes the tokens up to the brace that closes an open block.
fn skip_block<'a>(tokens: &mut impl Iterator<Item = &'a str>) {
    let mut depth = 1;
    for token in tokens {
        match token {
            "{" => depth += 1,
            "}" if depth == 1 => return,
            "}" => depth -= 1,
            _ => {}
        }
    }
}

/// Returns the name of the class that `head` declares, if any. `head` is the tokens before an
/// opening brace. For an anonymous class, returns its keyword, such as `struct`.
fn class_name<'a>(head: &[&'a str]) -> Option<&'a str> {
    if head.contains(&"(") || head.contains(&"=") {
        return None;
    }
    let keyword = head.iter().rposition(|word| ["class", "struct", "union"].contains(word))?;
    Some(head.get(keyword + 1).unwrap_or(&head[keyword]))
}

/// Returns the function that `head` declares, if any. `head` is the tokens before a semicolon or a
/// body.
fn declared_function<'a>(head: &[&'a str], class: Option<&'a str>) -> Option<Symbol<'a>> {
    let name_tokens = &head[..head.iter().position(|token| *token == "(")?];
    match name_tokens.iter().position(|token| *token == "operator") {
        Some(keyword) => last_name(&name_tokens[..=keyword], class),
        None if name_tokens.contains(&"=") => None,
        None => last_name(name_tokens, class),
    }
}

/// Returns the variables that a statement such as `int n, board[9][9] = {0}` names.
fn declared_variables<'a>(statement: &[&'a str], class: Option<&'a str>) -> Vec<Symbol<'a>> {
    let mut depth = 0i32;
    // Split at the commas that are outside all brackets.
    let declarators = statement.split(|token| {
        match *token {
            "(" | "[" | "<" => depth += 1,
            ")" | "]" | ">" => depth -= 1,
            _ => {}
        }
        *token == "," && depth == 0
    });

    let names = declarators.filter_map(|declarator| {
        let name_tokens = declarator.split(|token| ["[", "="].contains(token)).next()?;
        last_name(name_tokens, class)
    });
    names.collect()
}

/// Returns the name at the end of `tokens`, with its qualifier.
fn last_name<'a>(tokens: &[&'a str], class: Option<&'a str>) -> Option<Symbol<'a>> {
    let (before, name) = match tokens {
        [before @ .., "~", _] => (before, "~"),
        [before @ .., name] if name.starts_with(is_word_part) => (before, *name),
        _ => return None,
    };
    match before {
        [.., qualifier, ":", ":"] => Some(Symbol { class: Some(qualifier), name }),
        _ => Some(Symbol { class, name }),
    }
}
