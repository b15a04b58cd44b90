//! Rendering the statement as a plain PDF, which CMS needs. Fonts are not embedded, so it uses ones
//! that PDF viewers provide or substitute.

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo};
use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, Str};

use super::statement::Block;
use crate::text::Lang;

const A4: Rect = Rect { x1: 0.0, y1: 0.0, x2: 595.0, y2: 842.0 };
const MARGIN: f32 = 60.0;
const FONT_SIZE: f32 = 11.0;
const LINE_HEIGHT: f32 = 15.0;
const LINES_PER_PAGE: usize = 48;
/// Line width in Latin letters of average width. A Korean character counts as two.
const COLUMNS: usize = 86;

#[derive(Clone, Copy)]
enum Weight {
    Regular,
    Bold,
}

impl Weight {
    fn font(self) -> Name<'static> {
        match (Lang::chosen(), self) {
            (Lang::English, Self::Regular) => Name(b"Helvetica"),
            (Lang::English, Self::Bold) => Name(b"Helvetica-Bold"),
            (Lang::Korean, Self::Regular) => Name(b"HYSMyeongJo-Medium"),
            (Lang::Korean, Self::Bold) => Name(b"HYGoThic-Medium"),
        }
    }
}

pub fn pdf(title: &str, blocks: &[Block]) -> Vec<u8> {
    let mut pdf = Pdf::new();
    let mut last_id = Ref::new(1);
    let catalog = last_id.bump();
    let tree = last_id.bump();
    let fonts = [Weight::Regular, Weight::Bold]
        .map(|weight| (weight.font(), add_font(&mut pdf, weight.font(), &mut last_id)));

    let mut pages = Vec::new();
    for lines in lines(title, blocks).chunks(LINES_PER_PAGE) {
        let page = last_id.bump();
        let stream = last_id.bump();
        let mut content = Content::new();
        content.begin_text().next_line(MARGIN, A4.y2 - MARGIN);
        for (weight, line) in lines {
            let bytes = encoded(line);
            content.set_font(weight.font(), FONT_SIZE).show(Str(&bytes));
            content.next_line(0.0, -LINE_HEIGHT);
        }
        content.end_text();
        pdf.stream(stream, &content.finish());

        let mut writer = pdf.page(page);
        writer.media_box(A4).parent(tree).contents(stream);
        writer.resources().fonts().pairs(fonts);
        writer.finish();
        pages.push(page);
    }

    pdf.pages(tree).count(pages.len() as i32).kids(pages);
    pdf.catalog(catalog).pages(tree);
    pdf.finish()
}

/// Adds the objects that describe a font, and returns the one that pages refer to.
fn add_font(pdf: &mut Pdf, name: Name, last_id: &mut Ref) -> Ref {
    let id = last_id.bump();
    if Lang::chosen() == Lang::English {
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
    // In this collection the first 95 glyphs are those of ASCII.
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

/// Returns the bytes of a line in the encoding of the font.
fn encoded(line: &str) -> Vec<u8> {
    match Lang::chosen() {
        Lang::English => encoding_rs::WINDOWS_1252.encode(line).0.into(),
        Lang::Korean => line.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    }
}

/// Wraps the statement into lines of plain text.
fn lines(title: &str, blocks: &[Block]) -> Vec<(Weight, String)> {
    let mut all = vec![(Weight::Bold, title.to_owned())];
    for block in blocks {
        let (weight, paragraphs) = match block {
            Block::Heading(text) => (Weight::Bold, vec![text.clone()]),
            Block::Paragraph(text) => (Weight::Regular, vec![text.clone()]),
            Block::NumberedList(items) => {
                let numbered = (1..).zip(items).map(|(number, item)| format!("{number}. {item}"));
                (Weight::Regular, numbered.collect())
            }
            Block::Verbatim(text) => (Weight::Regular, text.lines().map(Into::into).collect()),
        };
        all.push((weight, String::new()));
        for paragraph in paragraphs {
            let plain = paragraph.replace('$', "").replace('≤', "<=");
            let wrapped = textwrap::wrap(&plain, COLUMNS).into_iter();
            all.extend(wrapped.map(|line| (weight, line.into_owned())));
        }
    }
    all
}
