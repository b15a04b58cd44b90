//! What can happen in a replayed game, as listed beside the board: a turn, an apple, a collision.

use crate::game::{Cell, Heading, Side};
use crate::mistakes::Predicted;
use crate::text::messages;

messages! {
    #[derive(Copy)]
    pub enum GameEvent {
        Eats { cell: Cell, length: usize },
        Turns { side: Side, heading: Heading },
        /// The head enters the cell that the tail left in the second before.
        NearMiss(Cell),
        /// The head enters a cell of the body, and the game goes on.
        RunsThrough(Cell),
        HitsWall(Heading),
        HitsBody(Cell),
        HitsTail(Cell),
        GivesUp,
        /// What a modelled solver prints at the end.
        Ends(Predicted),
    }
}
