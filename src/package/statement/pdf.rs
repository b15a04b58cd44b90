//! Rendering the statement as a plain PDF, which CMS needs. Fonts are not embedded, so the PDF uses
//! fonts that PDF viewers provide or substitute.

use encoding_rs::{EUC_KR, WINDOWS_1252};
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo};
use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, Str};
use strum::VariantArray;

use super::document::{Block, Prose, has_hangul};
use crate::text::messages;

/// The page size. Like the other lengths, it is in points (1/72 inch).
const A4: Rect = Rect { x1: 0.0, y1: 0.0, x2: 595.0, y2: 842.0 };
const MARGIN: f32 = 60.0;
const FONT_SIZE: f32 = 11.0;
const LINE_HEIGHT: f32 = 15.0;
const LINES_PER_PAGE: usize = 48;
/// Line width in Latin letters of average width. A Korean character counts as two.
const COLUMNS: usize = 86;
/// Line width in the wider letters of the font for code.
const CODE_COLUMNS: usize = 72;

/// The symbols of formulas that the fonts may lack, and the text that is written in their place.
#[rustfmt::skip]
const REPLACEMENTS: [(char, &str); 8] = [
    ('≤', "<="), ('≥', ">="), ('⌊', "floor("), ('⌋', ")"), ('⌈', "ceil("), ('⌉', ")"), ('∘', "°"),
    ('\t', " "),
];

messages! {
    pub enum PdfError {
        /// None of the fonts has this character.
        NoGlyph(char),
    }
}

#[derive(Clone, Copy)]
enum LineStyle {
    Regular,
    Bold,
    Code,
}

struct PdfLine {
    style: LineStyle,
    text: String,
}

#[derive(Clone, Copy, PartialEq, VariantArray)]
enum Font {
    Latin,
    LatinBold,
    LatinCode,
    Korean,
    KoreanBold,
}

impl Font {
    /// Chooses a font that has `letter`. The Korean fonts also have Greek letters and many symbols.
    fn for_letter(letter: char, style: LineStyle, prefers_korean: bool) -> Result<Self, PdfError> {
        let mut fonts = match style {
            LineStyle::Regular => [Self::Latin, Self::Korean],
            LineStyle::Bold => [Self::LatinBold, Self::KoreanBold],
            LineStyle::Code => [Self::LatinCode, Self::Korean],
        };
        if prefers_korean && fonts[0] != Self::LatinCode {
            fonts.reverse();
        }
        fonts.into_iter().find(|font| font.has(letter)).ok_or(PdfError::NoGlyph(letter))
    }

    fn name(self) -> Name<'static> {
        match self {
            Self::Latin => Name(b"Helvetica"),
            Self::LatinBold => Name(b"Helvetica-Bold"),
            Self::LatinCode => Name(b"Courier"),
            Self::Korean => Name(b"HYSMyeongJo-Medium"),
            Self::KoreanBold => Name(b"HYGoThic-Medium"),
        }
    }

    fn is_korean(self) -> bool {
        matches!(self, Self::Korean | Self::KoreanBold)
    }

    fn has(self, letter: char) -> bool {
        let character_set = if self.is_korean() { EUC_KR } else { WINDOWS_1252 };
        let (_, _, is_unmappable) = character_set.encode(&letter.to_string());
        !is_unmappable
    }

    /// Returns the bytes of `text` in the encoding of the font.
    fn encode(self, text: &str) -> Vec<u8> {
        if self.is_korean() {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            WINDOWS_1252.encode(text).0.into()
        }
    }
}

/// Renders the title and the blocks as a PDF. Fails if a character is in none of the fonts.
pub fn pdf(title: &str, blocks: &[Block]) -> Result<Vec<u8>, PdfError> {
    let mut pdf = Pdf::new();
    let mut last_id = Ref::new(1);
    let catalog = last_id.bump();
    let tree = last_id.bump();
    let mut fonts = Vec::new();
    for &font in Font::VARIANTS {
        fonts.push((font.name(), add_font(&mut pdf, font, &mut last_id)));
    }

    let mut all_lines = wrapped(LineStyle::Bold, title, "", "");
    for block in blocks {
        all_lines.push(PdfLine { style: LineStyle::Regular, text: String::new() });
        all_lines.extend(block_lines(block, "", ""));
    }
    let is_korean = all_lines.iter().any(|line| has_hangul(&line.text));

    let mut pages = Vec::new();
    for lines in all_lines.chunks(LINES_PER_PAGE) {
        let page = last_id.bump();
        let stream = last_id.bump();
        let mut content = Content::new();
        content.begin_text().next_line(MARGIN, A4.y2 - MARGIN);
        for line in lines {
            show_line(&mut content, line, is_korean)?;
            content.next_line(0.0, -LINE_HEIGHT);
        }
        content.end_text();
        pdf.stream(stream, &content.finish());

        let mut writer = pdf.page(page);
        writer.media_box(A4).parent(tree).contents(stream);
        writer.resources().fonts().pairs(fonts.iter().copied());
        writer.finish();
        pages.push(page);
    }

    pdf.pages(tree).count(pages.len() as i32).kids(pages);
    pdf.catalog(catalog).pages(tree);
    Ok(pdf.finish())
}

/// Writes one line, and changes the font wherever the next letter needs another.
fn show_line(content: &mut Content, line: &PdfLine, prefers_korean: bool) -> Result<(), PdfError> {
    let mut letters = Vec::new();
    for letter in line.text.chars() {
        letters.push((Font::for_letter(letter, line.style, prefers_korean)?, letter));
    }
    for same_font in letters.chunk_by(|(font, _), (next_font, _)| font == next_font) {
        let (font, _) = same_font[0];
        let text: String = same_font.iter().map(|(_, letter)| letter).collect();
        content.set_font(font.name(), FONT_SIZE).show(Str(&font.encode(&text)));
    }
    Ok(())
}

/// Adds the objects that describe a font, and returns the one that pages refer to.
fn add_font(pdf: &mut Pdf, font: Font, last_id: &mut Ref) -> Ref {
    let id = last_id.bump();
    let name = font.name();
    if !font.is_korean() {
        pdf.type1_font(id).base_font(name).encoding_predefined(Name(b"WinAnsiEncoding"));
        return id;
    }

    let glyphs = last_id.bump();
    let descriptor = last_id.bump();
    pdf.type0_font(id)
        .base_font(name)
        .encoding_predefined(Name(b"UniKS-UCS2-H"))
        .descendant_font(glyphs);
    let collection =
        SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Korea1"), supplement: 1 };
    // In this collection the first 95 glyphs are those of ASCII, and glyph 1 is the space. Widths
    // and the metrics below are in thousandths of the font size.
    pdf.cid_font(glyphs)
        .subtype(CidFontType::Type0)
        .base_font(name)
        .system_info(collection)
        .font_descriptor(descriptor)
        .widths()
        .same(2, 95, 600.0)
        .same(1, 1, 330.0);
    pdf.font_descriptor(descriptor)
        .name(name)
        .flags(FontFlags::SYMBOLIC)
        .bbox(Rect::new(0.0, -148.0, 1000.0, 880.0))
        .italic_angle(0.0)
        .ascent(880.0)
        .descent(-120.0)
        .cap_height(720.0)
        .stem_v(60.0);
    id
}

/// Lays out a block as lines of plain text. The first line starts with `first_indent`, which may
/// hold the marker of a list item, and the other lines start with `indent`.
fn block_lines(block: &Block, first_indent: &str, indent: &str) -> Vec<PdfLine> {
    let wrap = |style, text: &str| wrapped(style, text, first_indent, indent);
    match block {
        Block::Heading(prose) | Block::Subheading(prose) => {
            wrap(LineStyle::Bold, &prose.to_plain())
        }
        Block::Paragraph(prose) => wrap(LineStyle::Regular, &prose.to_plain()),
        Block::Verbatim(text) => wrap(LineStyle::Code, text.trim_end()),
        Block::Table(rows) => {
            let rows = rows
                .iter()
                .map(|row| row.iter().map(Prose::to_plain).collect::<Vec<_>>().join(" | "));
            wrap(LineStyle::Regular, &rows.collect::<Vec<_>>().join("\n"))
        }
        Block::List { first_number, items } => {
            let inner_indent = format!("{indent}    ");
            let mut lines = Vec::new();
            for (offset, item) in (0..).zip(items) {
                let marker = match first_number {
                    Some(first) => format!("{indent}{}. ", first + offset),
                    None => format!("{indent}- "),
                };
                for (index, block) in item.iter().enumerate() {
                    let start = if index == 0 { &marker } else { &inner_indent };
                    lines.extend(block_lines(block, start, &inner_indent));
                }
            }
            lines
        }
    }
}

/// Replaces the symbols that the fonts may lack, and wraps `text` to the width of the page.
fn wrapped(style: LineStyle, text: &str, first_indent: &str, indent: &str) -> Vec<PdfLine> {
    let mut text = text.replace('\r', "");
    for (symbol, replacement) in REPLACEMENTS {
        text = text.replace(symbol, replacement);
    }
    let columns = match style {
        LineStyle::Code => CODE_COLUMNS,
        LineStyle::Regular | LineStyle::Bold => COLUMNS,
    };
    let options =
        textwrap::Options::new(columns).initial_indent(first_indent).subsequent_indent(indent);
    let lines = textwrap::wrap(&text, options).into_iter();
    lines.map(|line| PdfLine { style, text: line.into_owned() }).collect()
}
