//! Draws the board at one second of a game, for the terminal. Every symbol is ASCII, because Korean
//! terminals draw many non-ASCII symbols twice as wide.

use std::ops::RangeInclusive;

use console::style;
use rustc_hash::FxHashMap;

use crate::snake::game::{Cell, Second};
use crate::snake::replay::Recording;
use crate::text::messages;

/// If a board is too tall to draw whole, this many rows are drawn above and below the snakes.
const ROWS_OF_MARGIN: u32 = 3;

messages! {
    enum BoardText {
        Window { rows: String, columns: String },
    }
}

/// The maximum number of rows and columns that a drawing may have.
#[derive(Debug, Clone, Copy)]
pub struct WindowSize {
    pub height: u32,
    pub width: u32,
}

/// The rows and columns that are drawn, walls included.
#[derive(Debug, Clone)]
pub struct Window {
    rows: RangeInclusive<u32>,
    cols: RangeInclusive<u32>,
}

impl Window {
    /// Chooses the part of the board to draw. If possible, that part contains the whole snake of
    /// every recording. If the snakes do not fit, it contains all their heads. If the heads do not
    /// fit either, it is centred on the head in the first recording.
    pub fn around(recordings: &[&Recording], second: Second, size: WindowSize) -> Self {
        let heads: Vec<Cell> =
            recordings.iter().map(|recording| recording.head(second).cell).collect();
        let bodies: Vec<Cell> = recordings
            .iter()
            .flat_map(|recording| recording.snake(second))
            .map(|visit| visit.cell)
            .collect();

        let range_to_show = |coordinate: fn(&Cell) -> u32, max_length: u32| {
            let first_head = coordinate(&heads[0]);
            range_if_it_fits(&bodies, coordinate, max_length)
                .or_else(|| range_if_it_fits(&heads, coordinate, max_length))
                .unwrap_or(first_head..=first_head)
        };
        let board_size = recordings[0].size;

        // If the board does not fit, draw only the rows around the snakes, to save terminal lines.
        let rows_with_walls = board_size + 2;
        let mut height = size.height;
        if rows_with_walls > height
            && let Some(snake_rows) = range_if_it_fits(&bodies, |cell| cell.row, height)
        {
            height = height.min(snake_rows.count() as u32 + 2 * ROWS_OF_MARGIN);
        }

        Self {
            rows: centred_span(range_to_show(|cell| cell.row, height), height, board_size),
            cols: centred_span(range_to_show(|cell| cell.col, size.width), size.width, board_size),
        }
    }

    /// Returns a caption with the visible rows and columns, or `None` if the whole board is
    /// visible.
    fn caption(&self, board_size: u32) -> Option<String> {
        let without_walls =
            |span: &RangeInclusive<u32>| *span.start().max(&1)..=*span.end().min(&board_size);
        let rows = without_walls(&self.rows);
        let columns = without_walls(&self.cols);
        if rows == (1..=board_size) && columns == (1..=board_size) {
            return None;
        }

        let format_range = |span: RangeInclusive<u32>| format!("{}..{}", span.start(), span.end());
        Some(
            BoardText::Window { rows: format_range(rows), columns: format_range(columns) }
                .to_string(),
        )
    }
}

/// Returns the range of rows or columns that `cells` cover, if it fits in `max_length` with a
/// one-cell margin on each side. The margin shows what the head runs into.
fn range_if_it_fits(
    cells: &[Cell],
    coordinate: fn(&Cell) -> u32,
    max_length: u32,
) -> Option<RangeInclusive<u32>> {
    let low = cells.iter().map(coordinate).min()?;
    let high = cells.iter().map(coordinate).max()?;
    let length = high - low + 1;
    (length + 2 <= max_length).then_some(low..=high)
}

/// Returns up to `max_length` rows or columns with `wanted` in the middle, moved so that they do
/// not reach past a wall.
fn centred_span(
    wanted: RangeInclusive<u32>,
    max_length: u32,
    board_size: u32,
) -> RangeInclusive<u32> {
    // Extend past the board if needed, because a buggy solver's snake may have left it.
    let far_wall = board_size.max(*wanted.end()) + 1;
    let middle = (wanted.start() + wanted.end()).div_ceil(2);
    let latest_start = (far_wall + 1).saturating_sub(max_length);
    let start = middle.saturating_sub(max_length / 2).min(latest_start);
    start..=far_wall.min(start + max_length - 1)
}

/// Returns the lines of the drawing. Each row is labelled with its number, and each column with the
/// last digit of its number.
pub fn draw(recording: &Recording, second: Second, window: &Window) -> Vec<String> {
    let symbols = symbols_at(recording, second);
    let on_board = 1..=recording.size;
    let label_width = window.rows.end().min(&recording.size).to_string().len();
    let mut lines = Vec::from_iter(window.caption(recording.size));

    let mut header = " ".repeat(label_width);
    for col in window.cols.clone() {
        let digit = if on_board.contains(&col) { (col % 10).to_string() } else { " ".to_owned() };
        header += &format!(" {digit}");
    }
    lines.push(header);

    for row in window.rows.clone() {
        let label = if on_board.contains(&row) { row.to_string() } else { String::new() };
        let mut line = format!("{label:>label_width$}");
        for col in window.cols.clone() {
            let cell = Cell { row, col };
            let background = if cell.is_on_board(recording.size) { '.' } else { '#' };
            line += &format!(" {}", coloured(*symbols.get(&cell).unwrap_or(&background)));
        }
        lines.push(line);
    }
    lines
}

/// Returns the symbol of each cell that is not empty. Where several things share a cell, the snake
/// is drawn over an apple, the head over the body, and the collision over everything.
fn symbols_at(recording: &Recording, second: Second) -> FxHashMap<Cell, char> {
    let mut symbols = FxHashMap::default();
    for cell in recording.apples_left(second) {
        symbols.insert(cell, '*');
    }

    for (position, visit) in recording.snake(second).enumerate() {
        let is_tail = position == 0;
        // `:` is a body cell that a buggy solver did not mark as occupied.
        let symbol = if !visit.is_marked {
            ':'
        } else if is_tail {
            't'
        } else {
            'o'
        };
        symbols.insert(visit.cell, symbol);
    }
    let head = recording.head(second);
    symbols.insert(head.cell, ['>', 'v', '<', '^'][head.heading as usize]);

    if second >= recording.last_second
        && let Some(cell) = recording.collision
    {
        symbols.insert(cell, 'X');
    }
    symbols
}

fn coloured(symbol: char) -> String {
    match symbol {
        '.' | '#' => style(symbol).dim(),
        '*' => style(symbol).yellow(),
        'X' => style(symbol).red().bold(),
        'o' | 't' | ':' => style(symbol).green(),
        _ => style(symbol).green().bold(),
    }
    .to_string()
}
