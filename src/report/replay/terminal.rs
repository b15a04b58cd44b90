//! Shows a replay of a Snake game as text: the board, and the events in words.
//!
//! A replay may be given a *model*, which is a simulated solver with a known mistake. The correct
//! game and the model's game are then drawn side by side.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use console::{Alignment, measure_text_width, pad_str, style};

use super::board::{self, Window, WindowSize};
use crate::report::page::replay_page;
use crate::snake::game::{Case, Second};
use crate::snake::mistakes::Model;
use crate::snake::replay::{Comparison, Recording, ReplayError};
use crate::text::{ToMessage, messages};

/// The longest game that is recorded.
const MAX_SECONDS: Second = Second(10_000_000);
/// The most rows and columns of a single board that are drawn, to fit an 80-column terminal.
const SINGLE_WINDOW: WindowSize = WindowSize { height: 20, width: 34 };
/// The most rows and columns that are drawn of each of two boards side by side.
const PAIRED_WINDOW: WindowSize = WindowSize { height: 16, width: 16 };
const MIN_COLUMN_WIDTH: usize = 36;
/// The maximum number of events that are listed under a board.
const MAX_EVENTS: usize = 24;
/// How many seconds are drawn starting at the first second in which the two games differ. The last
/// second of each game is drawn as well.
const SECONDS_AFTER_DIVERGENCE: u32 = 3;

messages! {
    enum ReplayText {
        Heading { size: u32, apples: usize, turns: usize, answer: Second },
        Second(Second),
        FirstDifference(Second),
        /// The title above the board of the correct game.
        RightGame,
        /// How many events were omitted from the list.
        EarlierEvents { count: usize },
        /// This game ended at an earlier second than the one being drawn.
        OverSince(Second),
        Legend,
        /// The legend, plus the symbol for body cells that the head can pass through.
        LegendWithUnmarked,
    }
}

/// The correct game of a case, and optionally the game that a solver with a mistake plays.
pub struct Replay<'a> {
    case: &'a Case,
    right: Recording,
    mistaken: Option<Comparison>,
}

impl<'a> Replay<'a> {
    pub fn of(case: &'a Case, model: Option<Model>) -> Result<Self, ReplayError> {
        let right = Recording::of_correct_game(case, MAX_SECONDS)?;
        Ok(Self {
            case,
            mistaken: model.map(|model| Comparison::of(model, case, &right, MAX_SECONDS)),
            right,
        })
    }

    /// Returns the last second of the longer game.
    pub fn last_second(&self) -> Second {
        let ends = self.recordings().into_iter().map(|recording| recording.last_second);
        ends.fold(Second::START, Second::max)
    }

    /// Draws the second `at`. If `at` is `None`, draws the end of the game and, if there are two
    /// games, the seconds in which they start to differ.
    pub fn render(&self, at: Option<Second>) -> String {
        let seconds = match at {
            Some(second) => vec![second],
            None => self.default_seconds(),
        };

        let mut blocks = vec![self.heading()];
        // Under each board, list the events that happened since the previous board.
        let mut first_unlisted = Second::START;
        for second in seconds {
            blocks.push(self.frame(first_unlisted..=second));
            first_unlisted = second.next();
        }
        format!("{}\n{}\n", blocks.join("\n"), self.legend())
    }

    /// Chooses the seconds to draw. If the two games differ, these are the first few differing
    /// seconds and the end of each game. Otherwise only the last second is drawn.
    fn default_seconds(&self) -> Vec<Second> {
        let Some(Second(divergence)) = self.divergence() else {
            return vec![self.last_second()];
        };

        let mut seconds: Vec<Second> =
            (divergence..divergence + SECONDS_AFTER_DIVERGENCE).map(Second).collect();
        seconds.extend(self.recordings().iter().map(|recording| recording.last_second));
        seconds.retain(|&second| second <= self.last_second());
        seconds.sort_unstable();
        seconds.dedup();
        seconds
    }

    /// Draws the second in which a solver goes wrong. That is `first_wrong` if it is known, or else
    /// the first difference from the mistaken game, or else the last second.
    pub fn render_key_second(&self, first_wrong: Option<Second>) -> String {
        let second = first_wrong.or(self.divergence()).unwrap_or(self.last_second());
        format!("{}\n{}\n", self.frame(Second::START..=second), self.legend())
    }

    /// Writes the replay as a web page, which opens at the second `at`.
    pub fn write_page(
        &self,
        name: &str,
        at: Option<Second>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        replay_page(name, self.case, &self.right, self.mistaken.as_ref(), at, out)
    }

    fn recordings(&self) -> Vec<&Recording> {
        let mistaken = self.mistaken.iter().map(|compared| &compared.recording);
        [&self.right].into_iter().chain(mistaken).collect()
    }

    /// Returns the first second in which the mistaken game differs from the correct game.
    fn divergence(&self) -> Option<Second> {
        self.mistaken.as_ref()?.divergence
    }

    fn heading(&self) -> String {
        let heading = ReplayText::Heading {
            size: self.case.size(),
            apples: self.case.apples().len(),
            turns: self.case.turns().len(),
            answer: self.right.last_second,
        };
        let mut text = format!("{heading}\n");
        if let Some(compared) = &self.mistaken {
            let name = compared.model.to_message();
            let sentence = compared.model.sentence();
            text += &format!("{name}: {sentence}\n{}\n", compared.difference(&self.right));
        }
        text
    }

    /// Returns the legend. It has an extra symbol if the mistaken snake can pass through itself.
    fn legend(&self) -> ReplayText {
        let mut visits = self.mistaken.iter().flat_map(|compared| &compared.recording.visits);
        if visits.any(|visit| !visit.is_marked) {
            ReplayText::LegendWithUnmarked
        } else {
            ReplayText::Legend
        }
    }

    /// Draws the boards as they are at the end of the range `seconds`, and lists the events of the
    /// whole range.
    fn frame(&self, seconds: RangeInclusive<Second>) -> String {
        let second = *seconds.end();
        let title = if self.divergence() == Some(second) {
            ReplayText::FirstDifference(second)
        } else {
            ReplayText::Second(second)
        };

        // Each window also covers the other game's snake, so that the two boards are easy to
        // compare.
        let column = |recording: &Recording, other: &Recording, size: WindowSize| {
            let window = Window::around(&[recording, other], second, size);
            let mut lines = board::draw(recording, second, &window);
            lines.extend(event_lines(recording, &seconds));
            lines
        };
        let columns = match &self.mistaken {
            None => vec![column(&self.right, &self.right, SINGLE_WINDOW)],
            Some(compared) => {
                let mut right = vec![ReplayText::RightGame.to_string()];
                right.extend(column(&self.right, &compared.recording, PAIRED_WINDOW));
                let mut mistaken = vec![compared.model.short_name().to_string()];
                mistaken.extend(column(&compared.recording, &self.right, PAIRED_WINDOW));
                vec![right, mistaken]
            }
        };
        format!("{}\n{}", style(title).bold(), side_by_side(&columns))
    }
}

/// Lists the events of `seconds`. If there are too many, only the latest events are listed.
fn event_lines(recording: &Recording, seconds: &RangeInclusive<Second>) -> Vec<String> {
    let events: Vec<_> =
        recording.events.iter().filter(|(second, _)| seconds.contains(second)).collect();
    let omitted_count = events.len().saturating_sub(MAX_EVENTS);

    let mut lines = Vec::new();
    if omitted_count > 0 {
        lines.push(ReplayText::EarlierEvents { count: omitted_count }.to_string());
    }
    let digits = seconds.end().to_string().len();
    for (second, event) in &events[omitted_count..] {
        lines.push(format!("{:>digits$}  {event}", second.0));
    }
    if recording.last_second < *seconds.start() {
        lines.push(ReplayText::OverSince(recording.last_second).to_string());
    }
    lines
}

/// Joins columns of lines into one indented text. Every column is padded to the width of the first
/// column.
fn side_by_side(columns: &[Vec<String>]) -> String {
    let widths = columns[0].iter().map(|line| measure_text_width(line) + 2);
    let width = widths.fold(MIN_COLUMN_WIDTH, usize::max);
    let height = columns.iter().map(Vec::len).max().unwrap_or(0);

    let mut text = String::new();
    for row in 0..height {
        let mut line = "  ".to_owned();
        for column in columns {
            let cell = column.get(row).map_or("", String::as_str);
            line += &pad_str(cell, width, Alignment::Left, None);
        }
        text += line.trim_end();
        text.push('\n');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::snake::game::{Limits, read_case};

    fn key_second(case: &str, first_wrong: Option<Second>) -> String {
        let case = read_case(case.as_bytes(), Limits::BOJ).unwrap();
        let drawing = Replay::of(&case, None).unwrap().render_key_second(first_wrong);
        console::strip_ansi_codes(&drawing).into_owned()
    }

    #[test]
    fn a_large_board_is_drawn_around_the_snake_in_the_first_wrong_second() {
        // The snake turns south after second 10, and hits the south wall in second 110.
        let drawing = key_second("100 0 1 10 D", Some(Second(50)));
        assert!(drawing.starts_with("second 50\n  rows 38..44, columns 1..33\n"), "{drawing}");
        assert!(drawing.contains("41 # . . . . . . . . . . v ."), "{drawing}");

        let drawing = key_second("100 0 1 10 D", None);
        assert!(drawing.starts_with("second 110\n  rows 95..100,"), "{drawing}");
        assert!(drawing.contains("# X #"), "{drawing}");
    }

    #[test]
    fn a_board_that_fits_is_drawn_whole() {
        let drawing = key_second("18 0 1 30 D", None);
        assert!(drawing.contains("18 # .") && !drawing.contains("rows"), "{drawing}");
    }
}
