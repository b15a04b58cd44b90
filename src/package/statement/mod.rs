//! A problem's statement: reading it from Markdown, and rendering it as LaTeX, HTML or a PDF.
//!
//! The Markdown is parsed into blocks that hold only plain text and checked formulas. Each renderer
//! escapes that text, so nothing that a user writes is ever run as markup or as LaTeX.

mod document;
mod formula;
mod html;
mod latex;
mod markdown;
mod pdf;
#[cfg(test)]
mod tests;

pub use document::{Prose, PublicSample, Statement, StatementHeading};
pub use html::{html, html_page};
pub use latex::latex;
pub use pdf::{PdfError, pdf};
