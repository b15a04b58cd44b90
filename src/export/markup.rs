//! Rendering the statement as LaTeX and as HTML.

use super::statement::{Block, StatementText};
use crate::text::Lang;

/// The judges' classes have no font with Hangul, and would leave it out.
const KOREAN_FONT: &str = concat!(
    r"\ifdefined\IfFontExistsTF\IfFontExistsTF{Noto Sans CJK KR}",
    r"{\setmainfont{Noto Sans CJK KR}\setsansfont{Noto Sans CJK KR}\normalfont}{}\fi",
    "\n"
);

pub fn latex(blocks: &[Block]) -> String {
    let each = blocks.iter().map(|block| match block {
        Block::Heading(text) => format!("\\section*{{{text}}}"),
        Block::Paragraph(text) => text.clone(),
        Block::NumberedList(items) => {
            let items = items.join("\n  \\item ");
            format!("\\begin{{enumerate}}\n  \\item {items}\n\\end{{enumerate}}")
        }
        Block::Verbatim(text) => format!("\\begin{{verbatim}}\n{text}\\end{{verbatim}}"),
    });
    let body = each.collect::<Vec<_>>().join("\n\n");
    let body = body.replace('≤', "\\le").replace('×', "\\times");
    let font = if Lang::chosen() == Lang::Korean { KOREAN_FONT } else { "" };
    format!("{font}\\problemname{{{}}}\n\n{body}\n", StatementText::Title)
}

/// The statement holds no text of a user's, and none that needs escaping.
pub fn html(blocks: &[Block]) -> String {
    let each = blocks.iter().map(|block| match block {
        Block::Heading(text) => format!("<h2>{text}</h2>\n"),
        Block::Paragraph(text) => format!("<p>{text}</p>\n"),
        Block::NumberedList(items) => format!("<ol><li>{}</li></ol>\n", items.join("</li>\n<li>")),
        Block::Verbatim(text) => format!("<pre>{text}</pre>\n"),
    });
    each.collect::<String>().replace('$', "")
}

pub fn html_page(blocks: &[Block]) -> String {
    let (title, body) = (StatementText::Title, html(blocks));
    format!(
        "<!doctype html>\n<meta charset=\"utf-8\">\n<title>{title}</title>\n<h1>{title}</h1>\n{body}"
    )
}
