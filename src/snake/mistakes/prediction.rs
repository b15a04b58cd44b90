//! The results of simulating a *model*, which is a solver with known mistakes: the actions in its
//! game, the reason why the game stops, and the output that a real solver with those mistakes would
//! give.

use serde::{Deserialize, Serialize};

use crate::snake::game::{Cell, Heading, Second, Side};
use crate::text::messages;

messages! {
    /// What a model predicts that a solver does on a case.
    #[derive(Copy, Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub enum Predicted {
        Prints(u32),
        PrintsNothing,
        Crashes,
        NeverEnds,
        /// The game is still going at the last simulated second, so the output is not known.
        PlaysOn,
    }
}

/// The reason why a simulated solver stops playing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    Wall,
    /// The snake runs into itself.
    Bite,
    /// The solver leaves its main loop although the snake is alive.
    GivesUp,
    Crash,
    Hang,
}

/// The result of simulating a model on one case.
#[derive(Debug, Clone, Copy)]
pub struct SimulatedRun {
    pub predicted: Predicted,
    /// When and why the solver stopped, or `None` if it was still playing.
    pub stop: Option<(Second, Stop)>,
    /// Whether the solver could not find the next cell of its tail, or moved its tail off the
    /// board. What a real solver does then depends on its programming language, so `predicted` is
    /// only a guess.
    pub lost_tail: bool,
}

impl SimulatedRun {
    /// Returns the number that a real solver is certain to print, if there is one.
    pub fn number(self) -> Option<u32> {
        match self.predicted {
            Predicted::Prints(number) if !self.lost_tail => Some(number),
            _ => None,
        }
    }

    /// Returns the word for the `result` column of `solve --mistake`. `answer` is the correct
    /// answer of the case.
    pub fn code(self, answer: Second) -> &'static str {
        if self.lost_tail {
            return "undefined";
        }
        match self.predicted {
            Predicted::Prints(number) if number == answer.0 => "right",
            Predicted::Prints(_) => "wrong",
            Predicted::PrintsNothing => "no-output",
            Predicted::Crashes => "crash",
            Predicted::NeverEnds | Predicted::PlaysOn => "no-end",
        }
    }
}

/// One thing that a simulated solver does. A replay of the game is built from these actions.
#[derive(Debug, Clone, Copy)]
pub enum Action {
    /// The head moves to `cell`.
    Enters {
        cell: Cell,
        /// Whether the solver marks the cell as body. The head can later pass through an unmarked
        /// cell.
        is_marked: bool,
    },
    /// The snake eats an apple on the cell of its head.
    Eats,
    /// The solver removes the apple that has this index in the case's list.
    RemovesApple(usize),
    /// The snake leaves this cell.
    Leaves(Cell),
    /// The solver handles a turn to this side, and ends up with this heading.
    Turns(Side, Heading),
}
