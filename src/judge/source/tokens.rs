//! A rough tokenizer for solvers' sources, which drops comments. It is accurate enough to find
//! class names, common errors, and references to other files.

use crate::judge::languages::Dialect;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Token<'a> {
    /// A word, or a single punctuation character.
    Code(&'a str),
    /// The content of a string literal.
    Text(&'a str),
}

pub fn tokens(source: &str, dialect: Dialect) -> Vec<Token<'_>> {
    let comments: &[(&str, &str)] = match dialect {
        Dialect::Plain => &[],
        Dialect::Python => &[("#", "\n")],
        _ => &[("//", "\n"), ("/*", "*/")],
    };

    let mut tokens = Vec::new();
    let mut rest = source.trim_start();
    while let Some(first) = rest.chars().next() {
        let comment = comments.iter().find(|(start, _)| rest.starts_with(start));
        let mut quotes = ["\"\"\"", "'''", "\"", "'"].into_iter();
        if let Some((start, end)) = comment {
            let inside = &rest[start.len()..];
            rest = inside.split_once(end).map_or("", |(_, after)| after);
        } else if let Some(quote) = quotes.find(|quote| rest.starts_with(quote)) {
            let (text, after) = split_at_quote(&rest[quote.len()..], quote);
            tokens.push(Token::Text(text));
            rest = after;
        } else {
            let word_length = rest.find(|next| !is_word_part(next)).unwrap_or(rest.len());
            // If no word starts here, take one punctuation character.
            let (token, after) = rest.split_at(word_length.max(first.len_utf8()));
            tokens.push(Token::Code(token));
            rest = after;
        }
        rest = rest.trim_start();
    }
    tokens
}

/// Returns the tokens without the string literals.
pub fn code<'a>(tokens: &[Token<'a>]) -> Vec<&'a str> {
    let words = tokens.iter().filter_map(|token| match token {
        Token::Code(word) => Some(*word),
        Token::Text(_) => None,
    });
    words.collect()
}

/// Returns the words and the punctuation of `source`, without its comments and strings.
pub fn code_of(source: &str, dialect: Dialect) -> Vec<&str> {
    code(&tokens(source, dialect))
}

/// Splits `text` into the content of a string literal and the text after its closing `quote`. A
/// literal without triple quotes also ends at a newline. This limits the damage when a Rust
/// lifetime or `1'000` is mistaken for a string.
fn split_at_quote<'a>(text: &'a str, quote: &str) -> (&'a str, &'a str) {
    let mut characters = text.char_indices();
    while let Some((index, character)) = characters.next() {
        if let Some(after) = text[index..].strip_prefix(quote) {
            return (&text[..index], after);
        }
        match character {
            '\\' => drop(characters.next()),
            '\n' if quote.len() == 1 => return text.split_at(index),
            _ => {}
        }
    }
    (text, "")
}

pub fn is_word_part(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || character == '$'
}
