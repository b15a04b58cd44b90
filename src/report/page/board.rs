//! Draws the board at one second of a game, as SVG.
//!
//! A cell is one unit wide, and the first cell in view has its middle at (1, 1). For the playback,
//! `web/board.js` places the same shapes for other seconds.

use maud::{Markup, html};
use serde::{Serialize, Serializer};

use crate::snake::game::{Cell, Heading, Second};
use crate::snake::replay::Recording;
use crate::text::messages;

/// The most rows and columns that are drawn. On a larger board the view follows the head.
const MAX_CELLS: u32 = 25;
/// The view moves when the head comes closer than this to its edge.
const EDGE_DISTANCE: u32 = 2;
/// With more cells than this in view, only some rows and columns have a number.
const MAX_LABELLED_CELLS: u32 = 12;

messages! {
    enum BoardLabel {
        /// Describes the picture for a screen reader.
        Summary { second: Second, row: u32, col: u32, length: usize },
    }
}

/// The part of the board that is in view, from the second `since` until the next viewport starts.
#[derive(Debug)]
pub struct Viewport {
    since: u32,
    top: u32,
    left: u32,
    /// The initials of the walls that are in view, such as `NW`.
    walls: String,
}

impl Viewport {
    /// Returns the viewports of a whole game, in order of time. The view moves in jumps, since a
    /// board that slides every second is hard to follow.
    pub fn following_head(recording: &Recording) -> Vec<Self> {
        let size = recording.size;
        let mut viewports = vec![Self::new(0, 1, 1, size)];
        for (visit, second) in recording.visits.iter().zip(0..) {
            let current = &viewports[viewports.len() - 1];
            let top = first_in_view(current.top, visit.cell.row, size);
            let left = first_in_view(current.left, visit.cell.col, size);
            if top != current.top || left != current.left {
                viewports.push(Self::new(second, top, left, size));
            }
        }
        viewports
    }

    fn new(since: u32, top: u32, left: u32, size: u32) -> Self {
        let last_start = size - cells_in_view(size) + 1;
        let walls = [
            ('N', top == 1),
            ('W', left == 1),
            ('S', top == last_start),
            ('E', left == last_start),
        ];
        let in_view = walls.into_iter().filter(|(_, is_in_view)| *is_in_view);
        Self { since, top, left, walls: in_view.map(|(initial, _)| initial).collect() }
    }

    /// Whether `cell` is drawn. A cell just outside the board is drawn if its neighbour on the
    /// board is.
    fn shows(&self, cell: Cell, size: u32) -> bool {
        let covers = |first: u32, index: u32| {
            index.clamp(1, size).checked_sub(first).is_some_and(|ahead| ahead < cells_in_view(size))
        };
        covers(self.top, cell.row) && covers(self.left, cell.col)
    }
}

/// A long game has thousands of viewports, so the page's data has each as an array.
impl Serialize for Viewport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.since, self.top, self.left, &self.walls).serialize(serializer)
    }
}

/// Returns the width and height, in cells, of the view of a board that is `size` wide.
pub fn cells_in_view(size: u32) -> u32 {
    size.min(MAX_CELLS)
}

/// Returns the first row to draw when the head is in row `head`. The view keeps its current first
/// row, `first`, unless the head is near its edge. This works for columns too.
fn first_in_view(first: u32, head: u32, size: u32) -> u32 {
    let cells = cells_in_view(size);
    let is_well_inside = head >= first + EDGE_DISTANCE && head + EDGE_DISTANCE < first + cells;
    if is_well_inside {
        return first;
    }
    // Start at 1, 6, 11 and so on where possible, so that the labelled rows are multiples of five.
    let centred = head.saturating_sub(cells / 2) / 5 * 5 + 1;
    centred.min(size - cells + 1)
}

/// Defines the shapes that the boards of a page use. Each points east.
pub fn shapes() -> Markup {
    let joint = html! { rect y="-.14" width=".66" height=".28" {} };
    let square = html! { rect x="-.36" y="-.36" width=".72" height=".72" rx=".16" {} };
    html! {
        svg.shapes aria-hidden="true" {
            defs {
                circle #apple r=".3" {}
                g #body { (joint) (square) }
                g #tail { (joint) rect x="-.24" y="-.24" width=".48" height=".48" rx=".16" {} }
                g #head { (square) path.arrow d="M-.1-.2L.2 0L-.1.2Z" {} }
                g #collision { circle r=".42" {} path.cross d="M-.17-.17L.17.17M-.17.17L.17-.17" {} }
            }
        }
    }
}

/// Draws the board at the end of `second`.
pub fn draw_board(recording: &Recording, second: Second) -> Markup {
    let viewports = Viewport::following_head(recording);
    let viewport = &viewports[viewports.partition_point(|view| view.since <= second.0) - 1];
    let cells = cells_in_view(recording.size);

    // The margins hold the numbers, and a collision with the wall.
    // The font grows with the view, so that it looks the same size on every board. The left margin
    // allows 0.7 of the font size for each digit, and as much again for a gap.
    let font_size = f64::from(cells + 2) / 22.0;
    let digits = recording.size.to_string().len() as f64;
    let margin = (font_size * (0.7 * digits + 0.7)).max(1.0);
    let corner = 0.5 - margin;
    let side = margin + f64::from(cells) + 1.0;

    let head = recording.head(second).cell;
    let length = snake_at(recording, second).len();
    let label = BoardLabel::Summary { second, row: head.row, col: head.col, length };
    html! {
        svg.board role="img" aria-label=(label) data-walls=(viewport.walls)
            viewBox=(format!("{corner:.2} {corner:.2} {side:.2} {side:.2}")) {
            (ground(cells))
            (numbers(viewport, recording.size, font_size))
            g.pieces { (pieces(recording, second, viewport)) }
        }
    }
}

/// Draws the empty board with all four walls. The style hides those that are out of view.
fn ground(cells: u32) -> Markup {
    let grid: String =
        (1..cells).map(|line| format!("M.5 {line}.5h{cells}M{line}.5 .5v{cells}")).collect();
    html! {
        rect.ground x=".5" y=".5" width=(cells) height=(cells) {}
        path.grid d=(grid) {}
        path.wall.north d=(format!("M.5 .5h{cells}")) {}
        path.wall.west d=(format!("M.5 .5v{cells}")) {}
        path.wall.south d=(format!("M.5 {cells}.5h{cells}")) {}
        path.wall.east d=(format!("M{cells}.5 .5v{cells}")) {}
    }
}

/// Numbers the rows on the left and the columns on top.
fn numbers(viewport: &Viewport, size: u32, font_size: f64) -> Markup {
    let cells = cells_in_view(size);
    let step = match (cells, size) {
        (..=MAX_LABELLED_CELLS, _) => 1,
        (_, ..1000) => 5,
        _ => 10,
    };
    let positions: Vec<u32> =
        (1..=cells).filter(|position| *position == 1 || position % step == 0).collect();

    // Firefox misplaces text whose font size is below one unit, so the numbers are laid out 100
    // times too large and then scaled down.
    let font_size = (100.0 * font_size).round();
    let beside_wall = (50.0 - 0.7 * font_size).round();
    html! {
        g transform="scale(.01)" font-size=(font_size) {
            g.row-numbers {
                @for position in &positions {
                    text x=(beside_wall) y=(100 * position) { (viewport.top + position - 1) }
                }
            }
            g.column-numbers {
                @for position in &positions {
                    text x=(100 * position) y=(beside_wall) { (viewport.left + position - 1) }
                }
            }
        }
    }
}

/// One cell of the snake, as it is drawn.
struct Segment {
    cell: Cell,
    heading: Heading,
    /// Whether a wrong solver has not marked this cell as occupied, so that the head can pass
    /// through it.
    is_hollow: bool,
}

/// Returns the snake from its tail to its head. A wrong solver's snake may have lost every cell,
/// and its head is drawn even then.
fn snake_at(recording: &Recording, second: Second) -> Vec<Segment> {
    let head_index = (second.0 as usize).min(recording.visits.len() - 1);
    let body = recording.visits[..head_index]
        .iter()
        .filter(|visit| visit.left.is_none_or(|left| left.0 as usize > head_index));
    body.chain([&recording.visits[head_index]])
        .map(|visit| Segment {
            cell: visit.cell,
            heading: visit.heading,
            is_hollow: !visit.is_marked,
        })
        .collect()
}

/// Places the apples, the snake and the collision.
fn pieces(recording: &Recording, second: Second, viewport: &Viewport) -> Markup {
    let place = |shape: &str, cell: Cell, heading: Heading, is_hollow: bool| {
        let x = i64::from(cell.col) - i64::from(viewport.left) + 1;
        let y = i64::from(cell.row) - i64::from(viewport.top) + 1;
        let degrees = 90 * heading as u32;
        html! {
            @if viewport.shows(cell, recording.size) {
                use href={ "#" (shape) } transform=(format!("translate({x} {y})rotate({degrees})"))
                    class=[is_hollow.then_some("hollow")] {}
            }
        }
    };
    let snake = snake_at(recording, second);
    let collision = recording.collision.filter(|_| second >= recording.last_second);
    html! {
        @for cell in recording.apples_left(second) { (place("apple", cell, Heading::East, false)) }
        @for (index, segment) in snake.iter().enumerate() {
            @if index + 1 == snake.len() {
                (place("head", segment.cell, segment.heading, false))
            } @else {
                @let shape = if index == 0 { "tail" } else { "body" };
                (place(shape, segment.cell, segment.heading, segment.is_hollow))
            }
        }
        @if let Some(cell) = collision { (place("collision", cell, Heading::East, false)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::snake::game::{Limits, read_case};

    #[test]
    fn the_view_always_shows_the_head_and_the_cell_that_it_runs_into() {
        for text in ["100 0 3 97 D 190 D 280 D", "26 0 1 24 D", "3 0 1 1 D", "60 0 2 40 D 70 L"] {
            let case = read_case(text.as_bytes(), Limits::BOJ).unwrap();
            let recording = Recording::of_correct_game(&case, Second(999)).unwrap();
            for second in (0..=recording.last_second.0).map(Second) {
                let board = draw_board(&recording, second).into_string();
                assert!(board.contains("#head"), "{text} at {second:?}");
                assert_eq!(board.contains("#collision"), second == recording.last_second);
            }
            let viewports = Viewport::following_head(&recording);
            // The view moves at most about once in seven seconds.
            assert!(viewports.len() * 7 <= recording.visits.len() + 7, "{viewports:?}");
        }
    }
}
