//! Reads the small part of LaTeX's notation for formulas that statements commonly use.
//!
//! A formula is never copied into a package. It is rebuilt from the commands that are listed here,
//! because a judge runs LaTeX on the statement, and LaTeX can read and write files.

use std::iter::Peekable;
use std::str::Chars;

use super::document::Formula;
use crate::text::escape_xml;

/// How deeply braces may be nested. The limit keeps the parser's recursion shallow.
const MAX_DEPTH: usize = 8;
/// The characters other than letters and digits that are copied unchanged into a formula.
const PUNCTUATION: &str = "+-=<>()[]|,.;:!?/*";

/// Each command without arguments, and the text that it displays. Where two commands have the same
/// text, the first is used to write that text in LaTeX.
#[rustfmt::skip]
const SYMBOLS: &[(&str, &str)] = &[
    ("le", "≤"), ("leq", "≤"), ("ge", "≥"), ("geq", "≥"), ("ne", "≠"), ("neq", "≠"),
    ("times", "×"), ("cdot", "·"), ("div", "÷"), ("pm", "±"), ("sim", "∼"), ("equiv", "≡"),
    ("ldots", "…"), ("dots", "…"), ("cdots", "…"), ("infty", "∞"), ("in", "∈"), ("sum", "∑"),
    ("to", "→"), ("rightarrow", "→"), ("leftarrow", "←"), ("uparrow", "↑"), ("downarrow", "↓"),
    ("lfloor", "⌊"), ("rfloor", "⌋"), ("lceil", "⌈"), ("rceil", "⌉"), ("circ", "∘"),
    ("alpha", "α"), ("beta", "β"), ("pi", "π"), ("varepsilon", "ε"),
    ("min", "min"), ("max", "max"), ("log", "log"), ("gcd", "gcd"), ("bmod", "mod"),
];

/// Parses the text between two `$`. Returns `None` if it uses any notation that is not supported.
pub fn parse_formula(source: &str) -> Option<Formula> {
    let mut parser = FormulaParser { rest: source.chars().peekable() };
    let formula = parser.sequence(0)?;
    let is_whole = parser.rest.peek().is_none();
    (is_whole && !formula.latex.trim().is_empty()).then_some(formula)
}

/// Escapes `text` for use in LaTeX outside a formula.
pub fn escape_latex(text: &str) -> String {
    let mut escaped = String::new();
    for letter in text.chars() {
        match letter {
            '{' | '}' | '$' | '&' | '#' | '%' | '_' => escaped.extend(['\\', letter]),
            '\\' => escaped += r"\textbackslash{}",
            '^' => escaped += r"\textasciicircum{}",
            '~' => escaped += r"\textasciitilde{}",
            '<' => escaped += r"\textless{}",
            '>' => escaped += r"\textgreater{}",
            '|' => escaped += r"\textbar{}",
            // After `\item` or `\\`, a bare bracket or star would be taken for an argument.
            '[' | ']' | '*' => escaped.extend(['{', letter, '}']),
            _ => match command_for(letter) {
                Some(command) => escaped += &format!("\\ensuremath{{\\{command}}}"),
                None => escaped.push(letter),
            },
        }
    }
    escaped
}

/// Returns the command that writes `symbol`, such as `le` for `≤`.
fn command_for(symbol: char) -> Option<&'static str> {
    let entry = SYMBOLS.iter().find(|(_, text)| text.chars().eq([symbol]));
    entry.map(|&(command, _)| command)
}

struct FormulaParser<'a> {
    rest: Peekable<Chars<'a>>,
}

impl FormulaParser<'_> {
    /// Parses up to a closing brace or the end, and does not consume the brace.
    fn sequence(&mut self, depth: usize) -> Option<Formula> {
        let mut formula = Formula::default();
        // LaTeX allows only one superscript and one subscript in a row.
        let mut scripts_in_a_row = Vec::new();
        while let Some(&next) = self.rest.peek().filter(|&&next| next != '}') {
            if next.is_whitespace() {
                self.rest.next();
                let latex = if formula.latex.ends_with(' ') { "" } else { " " };
                formula.append(Formula::of_text(latex, " "));
            } else if next == '^' || next == '_' {
                if scripts_in_a_row.contains(&next) {
                    return None;
                }
                scripts_in_a_row.push(next);
                self.rest.next();
                formula.append(self.atom(depth + 1)?.into_script(next));
            } else {
                scripts_in_a_row.clear();
                formula.append(self.atom(depth + 1)?);
            }
        }
        Some(formula)
    }

    /// Parses one character, one command with its arguments, or one group in braces.
    fn atom(&mut self, depth: usize) -> Option<Formula> {
        if depth > MAX_DEPTH {
            return None;
        }
        match self.rest.find(|next| !next.is_whitespace())? {
            '{' => {
                let inner = self.sequence(depth)?;
                self.rest.next_if_eq(&'}')?;
                Some(Formula { latex: format!("{{{}}}", inner.latex), ..inner })
            }
            '\\' => self.command(depth),
            '\'' => Some(Formula::of_text("{'}", "'")),
            letter if letter.is_ascii_alphanumeric() || PUNCTUATION.contains(letter) => {
                Some(Formula::of_text(&letter.to_string(), &letter.to_string()))
            }
            symbol => Formula::of_symbol(command_for(symbol)?),
        }
    }

    /// Parses a command whose backslash has been consumed.
    fn command(&mut self, depth: usize) -> Option<Formula> {
        let mut name = String::new();
        while let Some(letter) = self.rest.next_if(char::is_ascii_alphabetic) {
            name.push(letter);
        }
        if name.is_empty() {
            name.push(self.rest.next()?);
        }

        match name.as_str() {
            "," | ";" | " " => Some(Formula::of_text(r"\,", " ")),
            "{" | "}" | "%" | "_" | "#" | "&" => {
                Some(Formula::of_text(&format!("\\{name}"), &name))
            }
            "lt" => Some(Formula::of_text("<", "<")),
            "gt" => Some(Formula::of_text(">", ">")),
            // These only change the size of the bracket that follows.
            "left" | "right" => Some(Formula::default()),
            "text" | "texttt" | "textrm" | "mathrm" | "mathtt" => {
                let words = self.words_in_braces()?;
                let font = if name.ends_with("tt") { "texttt" } else { "textrm" };
                Some(Formula::of_text(&format!("\\{font}{{{}}}", escape_latex(&words)), &words))
            }
            "sqrt" if self.rest.peek() != Some(&'[') => {
                let operand = self.atom(depth + 1)?;
                Some(Formula {
                    latex: format!("\\sqrt{{{}}}", operand.latex),
                    html: format!("√({})", operand.html),
                    plain: format!("√({})", operand.plain),
                })
            }
            "frac" => {
                let above = self.atom(depth + 1)?;
                let below = self.atom(depth + 1)?;
                Some(Formula {
                    latex: format!("\\frac{{{}}}{{{}}}", above.latex, below.latex),
                    html: format!("(({})/({}))", above.html, below.html),
                    plain: format!("(({})/({}))", above.plain, below.plain),
                })
            }
            _ => Formula::of_symbol(&name),
        }
    }

    /// Reads `{words}`, in which there must be no command and no further brace.
    fn words_in_braces(&mut self) -> Option<String> {
        self.rest.next_if_eq(&'{')?;
        let mut words = String::new();
        while let Some(letter) = self.rest.next_if(|letter| !['{', '}', '\\'].contains(letter)) {
            words.push(letter);
        }
        self.rest.next_if_eq(&'}')?;
        Some(words)
    }
}

impl Formula {
    /// Makes a piece of a formula that is shown as `text` wherever there is no LaTeX.
    fn of_text(latex: &str, text: &str) -> Self {
        Self { latex: latex.to_owned(), html: escape_xml(text), plain: text.to_owned() }
    }

    fn of_symbol(name: &str) -> Option<Self> {
        let (command, text) = SYMBOLS.iter().find(|(command, _)| *command == name)?;
        // The space keeps a following letter from becoming part of the command's name.
        Some(Self::of_text(&format!("\\{command} "), text))
    }

    /// Turns this formula into a superscript if `mark` is `^`, and otherwise into a subscript.
    fn into_script(self, mark: char) -> Self {
        let tag = if mark == '^' { "sup" } else { "sub" };
        let plain = if self.plain.chars().all(char::is_alphanumeric) {
            format!("{mark}{}", self.plain)
        } else {
            format!("{mark}({})", self.plain)
        };
        Self {
            latex: format!("{mark}{{{}}}", self.latex),
            html: format!("<{tag}>{}</{tag}>", self.html),
            plain,
        }
    }

    fn append(&mut self, next: Self) {
        self.latex += &next.latex;
        self.html += &next.html;
        self.plain += &next.plain;
    }
}
