//! Rendering the statement as a plain PDF, which CMS needs. It uses a font that every reader has.

use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, Str};

use super::statement::{Block, StatementText};

const A4: Rect = Rect {
    x1: 0.0,
    y1: 0.0,
    x2: 595.0,
    y2: 842.0,
};
const MARGIN: f32 = 60.0;
const FONT_SIZE: f32 = 11.0;
const LINE_HEIGHT: f32 = 15.0;
const LINES_PER_PAGE: usize = 48;
/// Letters of average width that fit on a line.
const COLUMNS: usize = 90;

#[derive(Clone, Copy)]
enum Weight {
    Regular,
    Bold,
}

impl Weight {
    fn font(self) -> Name<'static> {
        match self {
            Self::Regular => Name(b"Helvetica"),
            Self::Bold => Name(b"Helvetica-Bold"),
        }
    }
}

pub fn pdf(blocks: &[Block]) -> Vec<u8> {
    let (mut pdf, mut last_id) = (Pdf::new(), Ref::new(1));
    let [catalog, tree] = [last_id.bump(), last_id.bump()];
    let fonts = [Weight::Regular, Weight::Bold].map(|weight| {
        let id = last_id.bump();
        let mut font = pdf.type1_font(id);
        font.base_font(weight.font())
            .encoding_predefined(Name(b"WinAnsiEncoding"));
        (weight.font(), id)
    });
    let mut pages = Vec::new();
    for lines in lines(blocks).chunks(LINES_PER_PAGE) {
        let ([page, stream], mut content) = ([last_id.bump(), last_id.bump()], Content::new());
        content.begin_text().next_line(MARGIN, A4.y2 - MARGIN);
        for (weight, line) in lines {
            let bytes = encoding_rs::WINDOWS_1252.encode(line).0;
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

fn lines(blocks: &[Block]) -> Vec<(Weight, String)> {
    let mut all = vec![(Weight::Bold, StatementText::Title.to_string())];
    for block in blocks {
        let (weight, paragraphs) = match block {
            Block::Heading(text) => (Weight::Bold, vec![text.clone()]),
            Block::Paragraph(text) => (Weight::Regular, vec![text.clone()]),
            Block::NumberedList(items) => {
                let numbered = (1..)
                    .zip(items)
                    .map(|(number, it)| format!("{number}. {it}"));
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
