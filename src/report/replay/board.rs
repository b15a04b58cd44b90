//! Drawing the board at one second of a game, for the terminal. Every symbol is ASCII, since Korean
//! terminals draw many others twice as wide.

use std::ops::RangeInclusive;

use console::style;
use rustc_hash::FxHashMap;

use crate::snake::game::{Cell, Second};
use crate::snake::replay::Recording;
use crate::text::messages;

messages! {
    enum BoardText {
        Window { rows: String, columns: String },
    }
}

/// The rows and columns that are drawn, walls included.
#[derive(Debug, Clone)]
pub struct Window {
    rows: RangeInclusive<u32>,
    cols: RangeInclusive<u32>,
}

impl Window {
    /// At most `height` x `width` cells. It holds the snakes of all `recordings` if it can, and
    /// else is centred on the head of the first.
    pub fn on(recordings: &[&Recording], second: Second, height: u32, width: u32) -> Self {
        let heads: Vec<_> =
            recordings.iter().map(|recording| recording.head(second).cell).collect();
        let bodies = recordings.iter().flat_map(|recording| recording.snake(second));
        let bodies: Vec<_> = bodies.map(|visit| visit.cell).collect();
        let span = |max: u32, index: fn(&Cell) -> u32| {
            let bounds = |cells: &[Cell]| {
                let indices = || cells.iter().map(index);
                // A cell to spare on each side, for what the head runs into.
                indices().min().zip(indices().max()).filter(|(low, high)| high - low + 3 <= max)
            };
            let head = index(&heads[0]);
            let (low, high) = bounds(&bodies).or(bounds(&heads)).unwrap_or((head, head));
            let last = recordings[0].size.max(high) + 1;
            let first = (low + high).div_ceil(2).saturating_sub(max / 2);
            let first = first.min((last + 1).saturating_sub(max));
            first..=last.min(first + max - 1)
        };
        Self { rows: span(height, |cell| cell.row), cols: span(width, |cell| cell.col) }
    }

    /// Which part of the board this is, unless it is the whole.
    fn caption(&self, size: u32) -> Option<String> {
        let on_board = |span: &RangeInclusive<u32>| (*span.start().max(&1), *span.end().min(&size));
        let (rows, cols) = (on_board(&self.rows), on_board(&self.cols));
        (rows != (1, size) || cols != (1, size)).then(|| {
            let [rows, columns] = [rows, cols].map(|(first, last)| format!("{first}..{last}"));
            BoardText::Window { rows, columns }.to_string()
        })
    }
}

/// Columns are headed by their last digit.
pub fn draw(recording: &Recording, second: Second, window: &Window) -> Vec<String> {
    let signs = signs(recording, second);
    let margin = window.rows.end().min(&recording.size).to_string().len();
    let number = |index: u32| (1..=recording.size).contains(&index).then_some(index);
    let digits = window.cols.clone().map(|col| match number(col) {
        Some(col) => format!(" {}", col % 10),
        None => "  ".to_owned(),
    });
    let header = format!("{:margin$}{}", "", digits.collect::<String>());
    let rows = window.rows.clone().map(|row| {
        let cells = window.cols.clone().map(|col| {
            let cell = Cell { row, col };
            let ground = if cell.is_on_board(recording.size) { '.' } else { '#' };
            format!(" {}", coloured(*signs.get(&cell).unwrap_or(&ground)))
        });
        let label = number(row).map_or(String::new(), |row| row.to_string());
        format!("{label:>margin$}{}", cells.collect::<String>())
    });
    let top = window.caption(recording.size).into_iter().chain([header]);
    top.chain(rows).collect()
}

/// Later symbols cover earlier ones.
fn signs(recording: &Recording, second: Second) -> FxHashMap<Cell, char> {
    let apples = recording.apples_left(second).map(|cell| (cell, '*'));
    let body = recording.snake(second).enumerate().map(|(position, visit)| {
        match (visit.solid, position) {
            (false, _) => (visit.cell, ':'),
            (true, 0) => (visit.cell, 't'),
            (true, _) => (visit.cell, 'o'),
        }
    });
    let head = recording.head(second);
    let head = (head.cell, ['>', 'v', '<', '^'][head.heading as usize]);
    let collision = recording.collision.filter(|_| second >= recording.last_second);
    let signs = apples.chain(body).chain([head]);
    signs.chain(collision.map(|cell| (cell, 'X'))).collect()
}

fn coloured(sign: char) -> String {
    match sign {
        '.' | '#' => style(sign).dim(),
        '*' => style(sign).yellow(),
        'X' => style(sign).red().bold(),
        'o' | 't' | ':' => style(sign).green(),
        _ => style(sign).green().bold(),
    }
    .to_string()
}
