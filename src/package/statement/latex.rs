//! Renders a statement as the LaTeX of a Kattis package.

use super::document::{Block, Inline, Prose, has_hangul};
use super::formula::escape_latex;

/// LaTeX that selects a Korean font. The judges' document classes have none, and would drop Hangul.
const KOREAN_FONT: &str = concat!(
    r"\ifdefined\IfFontExistsTF\IfFontExistsTF{Noto Sans CJK KR}",
    r"{\setmainfont{Noto Sans CJK KR}\setsansfont{Noto Sans CJK KR}\setmonofont{Noto Sans Mono CJK KR}",
    r"\normalfont}{}\fi",
    "\n"
);

/// Renders the title and the blocks as LaTeX. `title` must be on one line.
pub fn latex(title: &str, blocks: &[Block]) -> String {
    let escaped_title = escape_latex(title);
    let mut text = format!("\\problemname{{{escaped_title}}}\n\n{}\n", blocks_latex(blocks));
    if escaped_title != title {
        // The judges' tools require this title to equal the one in `problem.yaml`, but escaping has
        // changed it. Give them the unescaped title in a comment, which they compare instead.
        text.insert_str(0, &format!("%% plainproblemname: {title}\n"));
    }
    if has_hangul(&text) {
        text.insert_str(0, KOREAN_FONT);
    }
    text
}

fn blocks_latex(blocks: &[Block]) -> String {
    blocks.iter().map(block_latex).collect::<Vec<_>>().join("\n\n")
}

fn block_latex(block: &Block) -> String {
    match block {
        Block::Heading(prose) => format!("\\section*{{{}}}", prose_latex(prose)),
        Block::Subheading(prose) => format!("\\subsection*{{{}}}", prose_latex(prose)),
        Block::Paragraph(prose) => prose_latex(prose),
        Block::List { first_number, items } => list_latex(*first_number, items),
        Block::Table(rows) => table_latex(rows),
        // The `verbatim` environment is not used, since its content could end it early.
        Block::Verbatim(text) => {
            let lines = text.lines().map(|line| escape_latex(line).replace(' ', "~"));
            let lines: Vec<_> = lines.map(|line| format!("\\mbox{{\\texttt{{{line}}}}}")).collect();
            format!("\\begin{{flushleft}}\n{}\n\\end{{flushleft}}", lines.join("\\\\\n"))
        }
    }
}

fn list_latex(first_number: Option<u64>, items: &[Vec<Block>]) -> String {
    let environment = if first_number.is_some() { "enumerate" } else { "itemize" };
    let mut text = format!("\\begin{{{environment}}}\n");
    for (offset, item) in (0..).zip(items) {
        let label = match first_number {
            None | Some(1) => String::new(),
            Some(first) => format!("[{}.]", first + offset),
        };
        text += &format!("  \\item{label} {}\n", blocks_latex(item));
    }
    text + &format!("\\end{{{environment}}}")
}

fn table_latex(rows: &[Vec<Prose>]) -> String {
    let columns = "l|".repeat(rows.first().map_or(1, Vec::len));
    let mut text = format!("\\begin{{tabular}}{{|{columns}}}\n\\hline\n");
    for row in rows {
        let cells: Vec<_> = row.iter().map(prose_latex).collect();
        text += &format!("{} \\\\ \\hline\n", cells.join(" & "));
    }
    text + "\\end{tabular}"
}

fn prose_latex(prose: &Prose) -> String {
    prose.0.iter().map(inline_latex).collect()
}

fn inline_latex(inline: &Inline) -> String {
    match inline {
        Inline::Words(words, style) => {
            let mut text = escape_latex(words);
            for (is_set, command) in
                [(style.is_code, "texttt"), (style.is_italic, "emph"), (style.is_bold, "textbf")]
            {
                if is_set {
                    text = format!("\\{command}{{{text}}}");
                }
            }
            text
        }
        Inline::Formula(formula) => format!("${}$", formula.latex),
        // LaTeX rejects `\newline` at the start of a paragraph, so put an empty box first.
        Inline::LineBreak => "\\mbox{}\\newline\n".to_owned(),
    }
}
