//! A replay as text: the board, and the events in words. With a mistake, two games side by side.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use console::{Alignment, measure_text_width, pad_str, style};

use super::board::{self, Window};
use crate::report::page::Page;
use crate::snake::game::{Case, Second};
use crate::snake::mistakes::Model;
use crate::snake::replay::{Comparison, Recording, ReplayError};
use crate::text::{ToMessage, messages};

const MAX_SECONDS: Second = Second(10_000_000);
/// Rows and columns of a board, so that one, or two side by side, fit 80 columns.
const ALONE: (u32, u32) = (20, 34);
const PAIRED: (u32, u32) = (16, 16);
const MIN_COLUMN_WIDTH: usize = 36;
const MAX_EVENTS: usize = 24;
/// How many seconds are drawn from the first difference on, before the two endings.
const SECONDS_AFTER_DIVERGENCE: u32 = 3;

messages! {
    enum ReplayText {
        Heading { size: u32, apples: usize, turns: usize, answer: Second },
        Second(Second),
        FirstDifference(Second),
        RightGame,
        EarlierEvents { count: usize },
        OverSince(Second),
        Legend,
        LegendWithUnmarked,
    }
}

pub struct Replay<'a> {
    case: &'a Case,
    right: Recording,
    mistaken: Option<Comparison>,
}

impl<'a> Replay<'a> {
    pub fn of(case: &'a Case, model: Option<Model>) -> Result<Self, ReplayError> {
        let right = Recording::of_right_game(case, MAX_SECONDS)?;
        Ok(Self {
            case,
            mistaken: model.map(|model| Comparison::of(model, case, &right, MAX_SECONDS)),
            right,
        })
    }

    /// The last second of the longer game.
    pub fn last_second(&self) -> Second {
        let ends = self.recordings().into_iter().map(|recording| recording.last_second);
        ends.fold(Second::START, Second::max)
    }

    /// Without `at`: the end of the game; or with a mistake, the seconds from the first difference
    /// on.
    pub fn render(&self, at: Option<Second>) -> String {
        let seconds = match (at, self.divergence()) {
            (None, Some(Second(divergence))) => {
                let first = (divergence..divergence + SECONDS_AFTER_DIVERGENCE).map(Second);
                let ends = self.recordings().into_iter().map(|recording| recording.last_second);
                let mut seconds: Vec<_> = first.chain(ends).collect();
                seconds.retain(|&second| second <= self.last_second());
                seconds.sort_unstable();
                seconds.dedup();
                seconds
            }
            _ => vec![at.unwrap_or(self.last_second())],
        };
        let starts = [Second::START].into_iter();
        let starts = starts.chain(seconds.iter().map(|second| second.next()));
        let frames = starts.zip(&seconds).map(|(from, &to)| self.frame(from..=to));
        let blocks: Vec<_> = [self.heading()].into_iter().chain(frames).collect();
        format!("{}\n{}\n", blocks.join("\n"), self.legend())
    }

    /// Draws the second of the first difference, or else the last.
    pub fn render_key_second(&self) -> String {
        let second = self.divergence().unwrap_or(self.last_second());
        format!("{}\n{}\n", self.frame(Second::START..=second), self.legend())
    }

    /// The page opens at `at`.
    pub fn write_page(
        &self,
        name: &str,
        at: Option<Second>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        Page::of_replay(name, self.case, &self.right, self.mistaken.as_ref(), at).write(out)
    }

    fn recordings(&self) -> Vec<&Recording> {
        let mistaken = self.mistaken.iter().map(|it| &it.recording);
        [&self.right].into_iter().chain(mistaken).collect()
    }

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
            let (form, sentence) = (compared.model.to_message(), compared.model.sentence());
            text += &format!("{form}: {sentence}\n{}\n", compared.difference(&self.right));
        }
        text
    }

    fn legend(&self) -> ReplayText {
        let visits = self.mistaken.iter().flat_map(|it| &it.recording.visits);
        match visits.into_iter().any(|visit| !visit.solid) {
            true => ReplayText::LegendWithUnmarked,
            false => ReplayText::Legend,
        }
    }

    /// The boards at the last of `seconds`, and the events of all of them.
    fn frame(&self, seconds: RangeInclusive<Second>) -> String {
        let (second, recordings) = (*seconds.end(), self.recordings());
        let title = match self.divergence() == Some(second) {
            true => ReplayText::FirstDifference(second),
            false => ReplayText::Second(second),
        };
        let (height, width) = if recordings.len() == 1 { ALONE } else { PAIRED };
        let names = self
            .mistaken
            .as_ref()
            .map(|it| [ReplayText::RightGame.to_string(), it.model.short_name().to_string()]);
        let columns = recordings.iter().enumerate().map(|(index, &recording)| {
            let window = Window::on(
                &[recording, recordings[recordings.len() - 1 - index]],
                second,
                height,
                width,
            );
            let mut lines = Vec::from_iter(names.as_ref().map(|names| names[index].clone()));
            lines.extend(board::draw(recording, second, &window));
            lines.extend(events(recording, &seconds));
            lines
        });
        format!("{}\n{}", style(title).bold(), side_by_side(columns.collect()))
    }
}

fn events(recording: &Recording, seconds: &RangeInclusive<Second>) -> Vec<String> {
    let told = recording.events.iter().filter(|(at, _)| seconds.contains(at));
    let told: Vec<_> = told.collect();
    let (earlier, last) = told.split_at(told.len().saturating_sub(MAX_EVENTS));
    let count = earlier.len();
    let left_out = (count > 0).then(|| ReplayText::EarlierEvents { count }.to_string());
    let digits = seconds.end().to_string().len();
    let lines = last.iter().map(|(at, event)| format!("{:>digits$}  {event}", at.0));
    let over = (recording.last_second < *seconds.start())
        .then(|| ReplayText::OverSince(recording.last_second).to_string());
    left_out.into_iter().chain(lines).chain(over).collect()
}

fn side_by_side(columns: Vec<Vec<String>>) -> String {
    let widths = columns[0].iter().map(|line| measure_text_width(line) + 2);
    let width = widths.fold(MIN_COLUMN_WIDTH, usize::max);
    let height = columns.iter().map(Vec::len).max().unwrap_or(0);
    let lines = (0..height).map(|row| {
        let cells = columns.iter().map(|it| it.get(row).map_or("", String::as_str));
        let line: String =
            (cells.map(|cell| pad_str(cell, width, Alignment::Left, None))).collect();
        format!("  {line}").trim_end().to_owned() + "\n"
    });
    lines.collect()
}
