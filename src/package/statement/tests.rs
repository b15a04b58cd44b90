//! Tests that Markdown keeps all its content in each output format, and that a user's HTML or LaTeX
//! is shown as text and never run.

use std::path::Path;

use super::*;
use crate::files::FileError;
use crate::text::ToMessage;

fn read(text: &str) -> Result<Statement, FileError> {
    Statement::from_markdown(text, Path::new("s.md"), "Snake")
}

fn as_html(text: &str) -> String {
    html(&read(text).unwrap().body)
}

fn as_latex(text: &str) -> String {
    let statement = read(text).unwrap();
    latex(&statement.title, &statement.body)
}

#[test]
fn the_only_top_level_heading_is_the_title_if_it_comes_first() {
    for (text, title, blocks) in [
        ("#\u{A0}A *long*\u{7} snake\ntext", "A long snake", 1),
        ("text\n# Input\nmore", "Snake", 3),
        ("# Story\ntext\n# Input\nmore", "Snake", 4),
    ] {
        let statement = read(text).unwrap();
        assert_eq!((statement.title.as_str(), statement.body.len()), (title, blocks), "{text}");
    }
}

#[test]
fn lists_tables_styles_and_links_keep_their_content() {
    let text = "3. one\n   - **two** `x`\n\n|a|b|\n|-|-|\n|1|[c](http://d)|\n\n> *e*  \nf";
    assert_eq!(
        as_html(text).replace('\n', ""),
        "<ol start=\"3\"><li><p>one</p><ul><li><strong>two</strong> <code>x</code></li></ul></li>\
         </ol><table border=\"1\"><tr><th>a</th><th>b</th></tr><tr><td>1</td><td>c (http://d)</td>\
         </tr></table><p><em>e</em><br>f</p>"
    );
    let latex = as_latex(text);
    for part in [r"\item[3.] one", r"\textbf{two} \texttt{x}", r"1 & c (http://d) \\"] {
        assert!(latex.contains(part), "{part} in {latex}");
    }
}

#[test]
fn common_formulas_are_typeset_in_each_notation() {
    let text = r"$1 \le X_i≤N < 10^{5}$";
    assert_eq!(as_html(text), "<p>1 ≤ X<sub>i</sub>≤N &lt; 10<sup>5</sup></p>\n");
    assert!(as_latex(text).contains(r"$1 \le X_{i}\le N < 10^{{5}}$"));
    assert!(read(text).unwrap().warnings.is_empty());
}

#[test]
fn html_tags_and_latex_commands_are_escaped() {
    let text = "# 50% & <b>\n\n\\input{a} <script>x</script> $\\input{b}$ $a^^5cb$ $a^b^c$\n\n\
                ```\n\\end{verbatim}\\input{c}</pre>\n```\n<div onclick=x>\n";
    let statement = read(text).unwrap();
    assert_eq!(statement.warnings.len(), 3);
    assert!(statement.warnings[0].to_message().to_string().starts_with("s.md:3: "));

    let latex = as_latex(text);
    assert_eq!(latex.matches(r"\textbackslash{}input\{").count(), 3);
    assert!(!latex.contains(r"\input") && !latex.contains("^^"));
    assert!(latex.contains(r"\problemname{50\% \& \textless{}b\textgreater{}}"));

    let page = html_page(&statement.title, &statement.body);
    for markup in ["<b>", "<script", "<div", "}</pre>"] {
        assert!(!page.contains(markup), "{markup}");
    }
    assert!(page.contains("&lt;script&gt;x&lt;/script&gt;"));
}

#[test]
fn html_comments_are_left_out() {
    let text = "a <!-- secret --> b\n\n<!--\nsecret\n\nsecret\n--> c\n\n<!-- secret";
    assert_eq!(as_html(text).split_whitespace().collect::<String>(), "<p>ab</p><p>c</p>");
    assert_eq!(as_html("`<!--` \\<!--\n```\n<!--\n```").matches("&lt;!--").count(), 3);
}

#[test]
fn unsupported_markdown_is_refused_with_its_line() {
    for (text, start) in [
        ("a\n\n![board](board.png)", "s.md:3: a package cannot hold an image"),
        ("a\nb <!-- note\n- secret\n-->", "s.md:2: this comment would be shown"),
        ("a <!-- note\n\nsecret -->", "s.md:1: this comment would be shown"),
        ("- - - - - a", "s.md:1: lists"),
        ("# Snake\n<!-- later -->", "s.md: the statement has no text"),
    ] {
        let error = read(text).err().unwrap().to_message().to_string();
        assert!(error.starts_with(start), "{error}");
    }
    let deep_formula = format!("${}a{}$", "{".repeat(20), "}".repeat(20));
    assert_eq!(read(&deep_formula).unwrap().warnings.len(), 1);
}

#[test]
fn the_body_is_split_at_the_headings_of_the_input_and_the_output() {
    let statement = read("a\n## 입력형식\nb\n## Output:\nc\n## Notes\nd").unwrap();
    let parts = statement.parts();
    assert_eq!([parts.story.len(), parts.input.len(), parts.output.len()], [1, 1, 3]);
    assert_eq!(read("a\n## Output\nb").unwrap().parts().story.len(), 3);
}

#[test]
fn the_pdf_refuses_a_character_that_its_fonts_lack() {
    let as_pdf = |text| pdf("Snake", &read(text).unwrap().body);
    assert!(as_pdf("café 뱀 $⌊N⌋ ≥ 1$").is_ok());
    assert!(as_pdf("a 🐍").unwrap_err().to_string().contains('🐍'));
}
