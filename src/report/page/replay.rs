//! Shows a game, alone or beside the games that solvers with a mistake play.
//!
//! The HTML shows one second, usually the first in which the games differ. `web/player.js` adds the
//! controls that show the other seconds.
//!
//! The *right game* is the game as a correct solver plays it. A *model* is a simulated wrong solver
//! that makes known mistakes.

use std::io::{self, Write};

use maud::{Markup, html};

use super::board::draw_board;
use super::case::{CaseView, answers, input_box};
use super::document::HtmlFile;
use super::markup::prose;
use super::recording_json::RecordingJson;
use crate::snake::game::{Case, Second};
use crate::snake::mistakes::Model;
use crate::snake::replay::{Comparison, Recording};
use crate::text::{Message, ToMessage, messages};

// These limits let a report open quickly.
const MAX_SECONDS_PER_GAME: u32 = 100_000;
const MAX_TOTAL_SECONDS: u32 = 2_000_000;

/// How many of the latest events are listed under a board.
const EVENTS_SHOWN: usize = 5;

messages! {
    enum PlayerText {
        Heading,
        Title { case: String },
        RightGame,
        WithMistake { name: Message },
        WithThisMistake,
        WithNumberedMistake { number: usize },
        Clock { second: Second, last: Second },
        ClockAtDifference { second: Second, last: Second },
        NoRoomForMistake,
    }
}

/// The second that a replay shows at first.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Opening {
    At(Second),
    /// The first second at which the games differ, or the last second if they never do.
    KeySecond,
    /// The HTML shows the start of the game, which is the smallest drawing. The page's script then
    /// moves to the `KeySecond`.
    LeftToScript,
}

/// The games of one page, which its script can play.
#[derive(Default)]
pub struct Replays {
    games: Vec<RecordingJson>,
    recorded_seconds: u32,
    /// Whether the captions number the mistakes instead of naming them.
    numbers_mistakes: bool,
}

/// The right game of a case, once it has been added to a page.
pub struct RightGame {
    case: Case,
    recording: Recording,
    /// The position among the page's games.
    index: usize,
}

/// A game that is shown beside the right one.
struct MistakenGame<'a> {
    /// The position among the page's games.
    index: usize,
    caption: PlayerText,
    comparison: &'a Comparison,
}

impl Replays {
    /// Returns replays for a student's page, whose captions do not use baem's names for mistakes.
    pub fn without_mistake_names() -> Self {
        Self { numbers_mistakes: true, ..Self::default() }
    }

    pub fn games(&self) -> &[RecordingJson] {
        &self.games
    }

    /// Returns the length of the longest game that the page still has room for.
    pub fn seconds_left(&self) -> Second {
        Second(MAX_TOTAL_SECONDS.saturating_sub(self.recorded_seconds).min(MAX_SECONDS_PER_GAME))
    }

    /// Adds the right game of `case`, unless it is too long for the page.
    pub fn record(&mut self, case: Case) -> Option<RightGame> {
        let recording = Recording::of_correct_game(&case, self.seconds_left()).ok()?;
        let index = self.store(&recording);
        Some(RightGame { case, recording, index })
    }

    /// Shows `right` beside the game of each of `models`, if the page has room. It opens at
    /// `first_wrong`, the first second that the solver gets wrong, if that is known.
    pub fn view(
        &mut self,
        right: &RightGame,
        models: &[Model],
        first_wrong: Option<Second>,
    ) -> Markup {
        let opening = first_wrong.map_or(Opening::KeySecond, Opening::At);
        let max_length = self.seconds_left();
        let has_room = max_length > right.recording.last_second;
        let comparisons: Vec<Comparison> = models
            .iter()
            .filter(|_| has_room)
            .map(|&model| Comparison::of(model, &right.case, &right.recording, max_length))
            .collect();
        let mistaken: Vec<MistakenGame> = comparisons
            .iter()
            .enumerate()
            .map(|(position, comparison)| self.store_mistaken(comparison, position, models.len()))
            .collect();
        html! {
            (boards(right.index, &right.recording, &mistaken, opening))
            @if mistaken.len() < models.len() { p.hint { (prose(PlayerText::NoRoomForMistake)) } }
        }
    }

    /// Shows `right` alone, for a part of a report that only the script opens.
    pub(super) fn view_for_script(right: &RightGame) -> Markup {
        boards(right.index, &right.recording, &[], Opening::LeftToScript)
    }

    /// Adds the game of `comparison`, which is at `position` among `count` possible mistakes.
    fn store_mistaken<'a>(
        &mut self,
        comparison: &'a Comparison,
        position: usize,
        count: usize,
    ) -> MistakenGame<'a> {
        let caption = if !self.numbers_mistakes {
            PlayerText::WithMistake { name: comparison.model.short_name() }
        } else if count == 1 {
            PlayerText::WithThisMistake
        } else {
            PlayerText::WithNumberedMistake { number: position + 1 }
        };
        MistakenGame { index: self.store(&comparison.recording), caption, comparison }
    }

    /// Adds a game, and returns its position among the page's games.
    fn store(&mut self, recording: &Recording) -> usize {
        self.recorded_seconds += recording.last_second.0;
        self.games.push(RecordingJson::of(recording));
        self.games.len() - 1
    }
}

/// Writes the page of `baem replay`, which has one case and opens at the second `at`.
pub fn replay_page(
    name: &str,
    case: &Case,
    right: &Recording,
    comparison: Option<&Comparison>,
    at: Option<Second>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut replays = Replays::default();
    let right_index = replays.store(right);
    let mistaken = comparison.map(|comparison| replays.store_mistaken(comparison, 0, 1));
    let opening = at.map_or(Opening::KeySecond, Opening::At);
    let view = CaseView {
        answers: answers(right.last_second, None),
        input: input_box(&case.to_string()),
        replay: boards(right_index, right, mistaken.as_slice(), opening),
    };
    let body = html! {
        main.replay {
            header {
                h1 { (PlayerText::Heading) }
                p { (name.to_message()) }
            }
            section {
                @if let Some(Comparison { model, .. }) = comparison {
                    p.cause { (model.short_name()) ": " (prose(model.sentence())) }
                }
                (view)
            }
        }
    };
    let title = PlayerText::Title { case: name.to_owned() }.into();
    HtmlFile { title, body, games: replays.games() }.write(out)
}

/// Draws the right game beside the first mistaken one. The others are hidden until the reader
/// chooses them.
fn boards(
    right_index: usize,
    right: &Recording,
    mistaken: &[MistakenGame],
    opening: Opening,
) -> Markup {
    let shown = mistaken.first().map(|game| game.comparison);
    let divergence = shown.and_then(|comparison| comparison.divergence);
    let shown_end = shown.map_or(Second::START, |comparison| comparison.recording.last_second);
    let last = right.last_second.max(shown_end);
    let second = match opening {
        Opening::At(second) => second.min(last),
        Opening::KeySecond => divergence.unwrap_or(last),
        Opening::LeftToScript => Second::START,
    };
    let clock = if divergence == Some(second) {
        PlayerText::ClockAtDifference { second, last }
    } else {
        PlayerText::Clock { second, last }
    };

    html! {
        div.player data-second=[(opening != Opening::LeftToScript).then_some(second.0)] {
            @for (position, game) in mistaken.iter().enumerate() {
                p.difference hidden[position > 0] { (game.comparison.difference(right)) }
            }
            p.clock { (clock) }
            div.screens {
                figure data-game=(right_index) { (screen(&PlayerText::RightGame, right, second)) }
                @for (position, MistakenGame { index, caption, comparison }) in mistaken.iter().enumerate() {
                    figure data-game=(index) hidden[position > 0]
                        data-divergence=[comparison.divergence.map(|second| second.0)] {
                        (screen(caption, &comparison.recording, second))
                    }
                }
            }
        }
    }
}

/// Shows one game at `second`: its caption, its board and its latest events. The list of events
/// always has the same number of lines, which the playback fills in.
fn screen(caption: &PlayerText, recording: &Recording, second: Second) -> Markup {
    let past_count = recording.events.partition_point(|(time, _)| *time <= second);
    let latest = &recording.events[past_count.saturating_sub(EVENTS_SHOWN)..past_count];
    html! {
        figcaption { (caption) }
        (draw_board(recording, second))
        ol.events {
            @for line in 0..EVENTS_SHOWN {
                @let event = latest.get(line);
                li class=[event.filter(|(time, _)| *time == second).map(|_| "now")] {
                    span { @if let Some((time, _)) = event { (time.0) } }
                    span { @if let Some((_, event)) = event { (event) } }
                }
            }
        }
    }
}
