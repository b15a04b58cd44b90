//! Turns a part of a page into plain text, for a reader who cannot be sent HTML.

use html5gum::{Token, Tokenizer};
use maud::Markup;

/// The elements that start a new line.
const BLOCKS: [&str; 9] = ["h1", "h2", "h3", "p", "pre", "dt", "tr", "li", "ul"];

/// Returns the text of `markup`, with a line for each paragraph, list item and table row.
pub fn plain_text(markup: &Markup) -> String {
    let mut writer = TextWriter::default();
    for token in Tokenizer::new(markup.0.as_str()).flatten() {
        match token {
            Token::StartTag(tag) => writer.open(&String::from_utf8_lossy(&tag.name)),
            Token::EndTag(tag) => writer.close(&String::from_utf8_lossy(&tag.name)),
            Token::String(words) => writer.text += &String::from_utf8_lossy(&words),
            _ => {}
        }
    }
    writer.end_line();
    writer.text
}

#[derive(Default)]
struct TextWriter {
    text: String,
    is_in_table_row: bool,
}

impl TextWriter {
    fn open(&mut self, tag: &str) {
        // A table row stays on one line, even if a cell holds a list.
        if self.is_in_table_row {
            if matches!(tag, "td" | "th" | "li") && !self.text.ends_with(['\n', ' ']) {
                self.text += " | ";
            }
            return;
        }

        if BLOCKS.contains(&tag) {
            self.end_line();
        }
        match tag {
            "h2" | "h3" => self.text += "\n== ",
            "li" => self.text += "- ",
            "code" => self.text.push('`'),
            "tr" => self.is_in_table_row = true,
            _ => {}
        }
    }

    fn close(&mut self, tag: &str) {
        match tag {
            "tr" => {
                self.is_in_table_row = false;
                self.text.truncate(self.text.trim_end_matches([' ', '|']).len());
            }
            _ if self.is_in_table_row => {}
            "h2" | "h3" => self.text += " ==",
            "dt" => self.text += ": ",
            "code" => self.text.push('`'),
            "pre" => {
                self.end_line();
                self.text.push('\n');
            }
            _ => {}
        }
    }

    fn end_line(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
    }
}

#[cfg(test)]
mod tests {
    use maud::html;

    use super::*;

    #[test]
    fn blocks_become_lines_and_escaped_text_comes_back_as_it_was() {
        let markup = html! {
            h1 { "Title" }
            h2 { "Part" }
            p { "add " code { "<deque>" } }
            dl { dt { "Expected" } dd { "9" } dt { "Actual" } dd { "a & b" } }
            pre { "1\n  2" }
            table {
                tr { td { "small" } td { ul {} } }
                tr { td { "large" } td { ul { li { "slow" } li { "wrong" } } } }
            }
        };
        assert_eq!(
            plain_text(&markup),
            "Title\n\n== Part ==\nadd `<deque>`\nExpected: 9\nActual: a & b\n1\n  2\n\n\
             small\nlarge | slow | wrong\n"
        );
    }
}
