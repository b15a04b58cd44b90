//! Writing the source of a switchboard, by copying the solver's source and wrapping each site.
//!
//! Every variant gets lines of its own, so that the line of a compile error tells which edit caused
//! it.
//!
//! A *site* is a place that some edit changes, and a *variant* is one replacement for it. The
//! program's *fuel* is the number of loop iterations and calls after which it exits.

use std::collections::HashMap;

use super::sites::{Site, is_condition};
use crate::judge::{Grammar, SWITCH_FILE};
use crate::patch::edit::{Gap, indented};
use crate::patch::syntax::{Code, Syntax};

/// The exit code of a switchboard that has used up its fuel.
pub const OUT_OF_FUEL: i32 = 97;

const COMMON_JS_IMPORTS: &str =
    "const baem_fs = require('fs');\nconst baem_process = require('process');\n";
const MODULE_IMPORTS: &str = "import baem_fs from 'fs';\nimport baem_process from 'process';\n";

/// The variants of one site.
pub struct Variants {
    /// The site's index in the program's array of switches.
    pub number: usize,
    pub texts: Vec<String>,
}

/// What a line of the switchboard was written for.
#[derive(Clone, Copy)]
pub struct LineOrigin {
    pub site: usize,
    /// `None` for a line that the variants of an expression share.
    pub variant: Option<usize>,
}

pub struct WrittenProgram {
    pub text: String,
    /// One entry for each line of `text`.
    pub origins: Vec<Option<LineOrigin>>,
}

struct Writer<'a> {
    syntax: &'a Syntax,
    sites: &'a HashMap<Site, Variants>,
    program: WrittenProgram,
    /// The origin of the lines that are being written.
    origin: Option<LineOrigin>,
    /// The indentation of the current Python statement. The solver's own is not kept.
    depth: usize,
}

pub fn write_program(syntax: &Syntax, sites: &HashMap<Site, Variants>) -> WrittenProgram {
    let support = match syntax.grammar {
        Grammar::Python => include_str!("python.txt"),
        Grammar::C | Grammar::Cpp => include_str!("c.txt"),
        Grammar::Java => include_str!("java.txt"),
        Grammar::JavaScript => include_str!("javascript.txt"),
    };
    let support = support
        .replace("SWITCH_FILE", SWITCH_FILE)
        .replace("SITE_COUNT", &sites.len().max(1).to_string())
        .replace("OUT_OF_FUEL", &OUT_OF_FUEL.to_string());

    let program = WrittenProgram { text: String::new(), origins: vec![None] };
    let mut writer = Writer { syntax, sites, program, origin: None, depth: 0 };
    let root = syntax.root();
    match syntax.grammar {
        Grammar::Java => {
            writer.write(root);
            writer.push(&support);
        }
        grammar => {
            for import in root.children().filter(|code| code.kind() == "future_import_statement") {
                writer.push(&format!("{}\n", import.text()));
            }
            if grammar == Grammar::JavaScript {
                let is_module = root.children().any(|code| code.kind() == "import_statement");
                writer.push(if is_module { MODULE_IMPORTS } else { COMMON_JS_IMPORTS });
            }
            writer.push(&support);
            writer.write(root);
            writer.push("\n");
        }
    }
    writer.program
}

impl Writer<'_> {
    fn push(&mut self, text: &str) {
        self.program.text += text;
        let new_lines = text.matches('\n').count();
        self.program.origins.extend(std::iter::repeat_n(self.origin, new_lines));
    }

    /// Starts a line that belongs to `origin`.
    fn start_line(&mut self, origin: Option<LineOrigin>) {
        self.origin = origin;
        self.push(&format!("\n{}", " ".repeat(self.depth)));
    }

    /// Returns the expression for the switch of a site.
    fn switch(&self, variants: &Variants) -> String {
        let array =
            if self.syntax.grammar == Grammar::Java { "BaemSwitches.on" } else { "baem_on" };
        format!("{array}[{}]", variants.number)
    }

    fn write(&mut self, code: Code) {
        if code.is(&["future_import_statement", "hash_bang_line"]) {
            return;
        }
        if let Some(variants) = self.sites.get(&Site::Expression(code.id)) {
            self.write_expression(code, variants);
        } else if self.syntax.is_python() {
            self.write_python(code);
        } else {
            self.write_with_braces(code);
        }
    }

    /// Copies the node's own text, and writes each of its children.
    fn write_parts(&mut self, code: Code) {
        let syntax = self.syntax;
        let mut position = code.range().start;
        for part in code.parts() {
            self.push(&syntax.text[position..part.range().start.max(position)]);
            self.write(part);
            position = position.max(part.range().end);
        }
        self.push(&syntax.text[position..code.range().end.max(position)]);
    }

    fn write_expression(&mut self, code: Code, variants: &Variants) {
        let switch = self.switch(variants);
        let shared = Some(LineOrigin { site: variants.number, variant: None });
        // Both branches of `?:` must have the same type, but a condition in C may be a number or a
        // pointer. `!!` converts each to a boolean.
        let to_bool = if self.syntax.is_c_family() && is_condition(code) { "!!" } else { "" };
        let original = code.text();

        self.push("(");
        self.start_line(shared);
        if self.syntax.is_python() {
            self.push(&format!("({original}) if not {switch} else"));
        } else {
            self.push(&format!("{switch} == 0 ? {to_bool}({original}) :"));
        }
        for (variant, text) in (1..).zip(&variants.texts) {
            self.start_line(Some(LineOrigin { site: variants.number, variant: Some(variant) }));
            if self.syntax.is_python() {
                self.push(&format!("({text}) if {switch} == {variant} else"));
            } else {
                self.push(&format!("{switch} == {variant} ? {to_bool}({text}) :"));
            }
        }
        self.start_line(shared);
        self.push(&format!("{to_bool}({original})"));
        self.start_line(None);
        self.push(")");
    }
}

/// Writing C, C++, Java and JavaScript.
impl Writer<'_> {
    fn write_with_braces(&mut self, code: Code) {
        let before = self.sites.get(&Site::Gap(Gap::Before(code.id)));
        let own = self.sites.get(&Site::Statement(code.id));
        let after = self.sites.get(&Site::Gap(Gap::After(code.id)));
        let uses_fuel = uses_fuel(code);
        // A declaration gets no braces, since they would end its scope.
        let needs_braces = !code.is_declaration()
            && (uses_fuel || before.is_some() || own.is_some() || after.is_some());

        if needs_braces {
            self.push("{ ");
        }
        if uses_fuel {
            let is_java = self.syntax.grammar == Grammar::Java;
            self.push(if is_java { "BaemSwitches.tick(); " } else { "baem_tick(); " });
        }
        if let Some(variants) = before {
            self.write_branches(variants);
        }
        if let Some(variants) = own {
            self.write_branches(variants);
            self.push("else { ");
            self.write_parts(code);
            self.push(" }");
        } else {
            self.write_parts(code);
        }
        if let Some(variants) = after {
            self.write_branches(variants);
        }
        if needs_braces {
            self.push(" }");
        }
    }

    /// Writes an `if` that runs the chosen variant. The last variant has no test of its own, so
    /// that javac sees that one of them runs.
    fn write_branches(&mut self, variants: &Variants) {
        let switch = self.switch(variants);
        self.start_line(Some(LineOrigin { site: variants.number, variant: None }));
        self.push(&format!("if ({switch} != 0) {{"));
        for (variant, text) in (1..).zip(&variants.texts) {
            self.start_line(Some(LineOrigin { site: variants.number, variant: Some(variant) }));
            if variant < variants.texts.len() {
                self.push(&format!("if ({switch} == {variant}) {{ {text} }} else"));
            } else {
                self.push(&format!("{{ {text} }} }}"));
            }
        }
        self.start_line(None);
    }
}

/// Writing Python. Each statement starts a new line, so that it can be indented under an added
/// `else`.
impl Writer<'_> {
    fn write_python(&mut self, code: Code) {
        if !code.is_block() {
            let is_clause =
                code.is(&["elif_clause", "else_clause", "except_clause", "finally_clause"]);
            if is_clause || code.parent_is(&["decorated_definition"]) {
                self.start_line(None);
            }
            return self.write_parts(code);
        }

        let step = usize::from(code.parent().is_some());
        self.depth += step;
        if uses_fuel(code) {
            self.start_line(None);
            self.push("baem_tick()");
        }
        for statement in code.children() {
            self.write_python_statement(statement);
        }
        self.depth -= step;
    }

    fn write_python_statement(&mut self, statement: Code) {
        if let Some(variants) = self.sites.get(&Site::Gap(Gap::Before(statement.id))) {
            self.write_python_branches(variants);
        }
        let own = self.sites.get(&Site::Statement(statement.id));
        if let Some(variants) = own {
            self.write_python_branches(variants);
            self.start_line(None);
            self.push("else:");
        }
        self.depth += usize::from(own.is_some());
        self.start_line(None);
        self.write(statement);
        self.depth -= usize::from(own.is_some());
        if let Some(variants) = self.sites.get(&Site::Gap(Gap::After(statement.id))) {
            self.write_python_branches(variants);
        }
    }

    /// Writes an `if` that runs the chosen variant. It uses no `elif`, since Python's compiler
    /// nests those, and limits the nesting.
    fn write_python_branches(&mut self, variants: &Variants) {
        let switch = self.switch(variants);
        self.start_line(None);
        self.push(&format!("if {switch}:"));
        self.depth += 1;
        let indent = " ".repeat(self.depth + 1);
        for (variant, text) in (1..).zip(&variants.texts) {
            self.start_line(Some(LineOrigin { site: variants.number, variant: Some(variant) }));
            let body = if text.is_empty() { "pass".to_owned() } else { indented(text, &indent) };
            self.push(&format!("if {switch} == {variant}:\n{indent}{body}"));
        }
        self.depth -= 1;
    }
}

/// Tells whether `code` is the body of a loop or a function, which uses fuel each time it runs.
fn uses_fuel(code: Code) -> bool {
    let Some(parent) = code.parent().filter(|_| code.is_field(&["body"])) else {
        return false;
    };
    // The call that counts fuel cannot go into a Java constructor, which must start with `super` or
    // `this` if it calls either, or into a C++ `constexpr` function.
    let is_plain_function = parent.is_function()
        && code.is_block()
        && code.kind() != "constructor_body"
        && !parent.children().any(|part| part.text() == "constexpr");
    (parent.is_loop() || is_plain_function) && !code.text().is_empty()
}
