//! Rows of text lined up for a terminal, where a Korean letter takes two places.

use console::{Alignment, measure_text_width, pad_str, style};

/// Each column has a title. Those that no row has a value in are left out.
pub fn line_up<const COUNT: usize>(
    columns: [(&str, Alignment); COUNT],
    rows: Vec<[String; COUNT]>,
) -> String {
    let header = columns.map(|(title, _)| match title {
        "" => String::new(),
        _ => style(title).bold().to_string(),
    });
    let width_of = |column: usize| {
        let widest = rows
            .iter()
            .map(|row| measure_text_width(&row[column]))
            .max();
        widest
            .filter(|&width| width > 0)
            .map(|width| width.max(columns[column].0.len()))
    };
    let widths: Vec<_> = (0..COUNT).map(width_of).collect();
    let lines =
        [&header].into_iter().chain(&rows).map(|row| {
            let padded = row.iter().zip(&widths).zip(columns).filter_map(
                |((cell, &width), (_, alignment))| Some(pad_str(cell, width?, alignment, None)),
            );
            padded.collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n"
        });
    lines.collect()
}
