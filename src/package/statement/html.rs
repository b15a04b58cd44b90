//! Renders a statement as HTML.

use super::document::{Block, Inline, Prose};
use crate::text::escape_xml;

/// Renders a whole page, with `title` above the blocks.
pub fn html_page(title: &str, blocks: &[Block]) -> String {
    let title = escape_xml(title);
    let head = format!("<!doctype html>\n<meta charset=\"utf-8\">\n<title>{title}</title>\n");
    format!("{head}<h1>{title}</h1>\n{}", html(blocks))
}

/// Renders the blocks as an HTML fragment.
pub fn html(blocks: &[Block]) -> String {
    blocks.iter().map(block_html).collect()
}

fn block_html(block: &Block) -> String {
    match block {
        Block::Heading(prose) => format!("<h2>{}</h2>\n", prose_html(prose)),
        Block::Subheading(prose) => format!("<h3>{}</h3>\n", prose_html(prose)),
        Block::Paragraph(prose) => format!("<p>{}</p>\n", prose_html(prose)),
        Block::Verbatim(text) => format!("<pre>{}</pre>\n", escape_xml(text)),
        Block::List { first_number, items } => {
            let items: String = items.iter().map(|item| item_html(item)).collect();
            match first_number {
                Some(1) => format!("<ol>\n{items}</ol>\n"),
                Some(number) => format!("<ol start=\"{number}\">\n{items}</ol>\n"),
                None => format!("<ul>\n{items}</ul>\n"),
            }
        }
        Block::Table(rows) => {
            let mut table = String::from("<table border=\"1\">\n");
            for (index, row) in rows.iter().enumerate() {
                let tag = if index == 0 { "th" } else { "td" };
                let cells = row.iter().map(|cell| format!("<{tag}>{}</{tag}>", prose_html(cell)));
                table += &format!("<tr>{}</tr>\n", cells.collect::<String>());
            }
            table + "</table>\n"
        }
    }
}

fn item_html(blocks: &[Block]) -> String {
    match blocks {
        [Block::Paragraph(prose)] => format!("<li>{}</li>\n", prose_html(prose)),
        _ => format!("<li>{}</li>\n", html(blocks)),
    }
}

fn prose_html(prose: &Prose) -> String {
    prose.0.iter().map(inline_html).collect()
}

fn inline_html(inline: &Inline) -> String {
    match inline {
        Inline::Words(words, style) => {
            let mut text = escape_xml(words);
            for (is_set, tag) in
                [(style.is_code, "code"), (style.is_italic, "em"), (style.is_bold, "strong")]
            {
                if is_set {
                    text = format!("<{tag}>{text}</{tag}>");
                }
            }
            text
        }
        Inline::Formula(formula) => formula.html.clone(),
        Inline::LineBreak => "<br>".to_owned(),
    }
}
