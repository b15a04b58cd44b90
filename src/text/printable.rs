//! Escaping and truncating untrusted text before it is shown.

/// Replaces control characters with escapes such as `\n`, so that the text cannot send commands to
/// a terminal or split a table row. Also escapes the byte order mark, and the characters that
/// change the direction of text.
pub fn escape_controls(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        let reorders_text = matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || reorders_text || character == '\u{FEFF}' {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// Whether the character is invisible, or looks like an ordinary space without being one.
pub fn is_invisible(character: char) -> bool {
    // These need an explicit list, since Unicode treats them as printable: Hangul fillers, the
    // blank Braille pattern and variation selectors.
    let is_blank_glyph = matches!(
        character,
        '\u{115F}' | '\u{1160}' | '\u{3164}' | '\u{FFA0}' | '\u{2800}' | '\u{FE00}'..='\u{FE0F}'
    );
    if character.is_ascii() {
        character.is_control() && !character.is_ascii_whitespace()
    } else {
        // `escape_debug` escapes non-printable characters, so a result longer than the two input
        // characters means that `character` is not printable. The leading `a` is needed because a
        // combining mark would also be escaped at the start of a string.
        is_blank_glyph || format!("a{character}").escape_debug().count() > 2
    }
}

/// Replaces invisible characters with escapes. Use this for text in which each character matters,
/// such as a solver's output, and not for names.
pub fn escape_invisible(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if is_invisible(character) {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// Truncates `text` to `max` characters, and appends `…` if anything was removed.
pub fn truncate(text: &str, max: usize) -> String {
    match text.char_indices().nth(max) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Returns the escaped start of an output or an answer, for a report.
pub fn excerpt(output: &[u8]) -> String {
    const CHARACTERS: usize = 100;
    let output = output.trim_ascii();
    // Decode only as much as is needed: up to four bytes per character, plus one extra character to
    // detect truncation.
    let start = String::from_utf8_lossy(&output[..output.len().min(4 * CHARACTERS + 4)]);
    escape_controls(&escape_invisible(&truncate(&start, CHARACTERS)))
}

/// Quotes `text` as one word of a shell's command line.
pub fn shell_word(text: &str) -> String {
    shlex::try_quote(text).unwrap_or_default().into_owned()
}

/// Escapes text for XML or HTML, and drops control characters other than newline and tab.
pub fn escape_xml(text: &str) -> String {
    let is_allowed = |character: &char| !character.is_control() || ['\n', '\t'].contains(character);
    let text: String = text.chars().filter(is_allowed).collect();
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_escaped_but_korean_is_not() {
        assert_eq!(escape_controls("\x1b[2J뱀\n\u{9b}"), r"\u{1b}[2J뱀\n\u{9b}");
    }

    #[test]
    fn text_is_truncated_at_a_character_boundary_with_an_ellipsis() {
        assert_eq!(truncate("가나다", 2), "가나…");
        assert_eq!(truncate("가나다", 3), "가나다");
    }
}
