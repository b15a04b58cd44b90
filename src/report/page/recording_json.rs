//! Encodes a recorded game as compact JSON, for the replay on the web page.

use serde::Serialize;

use super::document::{Shown, shown};
use crate::snake::replay::{Comparison, Recording, Visit};

#[derive(Serialize)]
pub struct RecordingJson {
    size: u32,
    /// A letter for the heading after each second, from second 0. It is lower case where the head
    /// can pass through the cell.
    headings: String,
    /// How many seconds each visited cell stays part of the body, where 0 means forever. Run-length
    /// encoded as `(count, value)` pairs.
    stays: Vec<(usize, u32)>,
    /// The row, the column, and the second in which the apple disappears.
    apples: Vec<(u32, u32, Option<u32>)>,
    events: Vec<(u32, Shown)>,
    last: u32,
    collision: Option<(u32, u32)>,
}

/// The game as a solver with a mistake plays it, and how that differs from the right game.
#[derive(Serialize)]
pub struct MistakeJson {
    name: Shown,
    sentence: Shown,
    difference: Shown,
    divergence: Option<u32>,
    recording: RecordingJson,
}

impl RecordingJson {
    pub fn of(recording: &Recording) -> Self {
        let seconds_in_body: Vec<u32> = recording
            .visits
            .iter()
            .zip(0..)
            .map(|(visit, entered)| visit.left.map_or(0, |left| left.0 - entered))
            .collect();
        let stays = seconds_in_body.chunk_by(u32::eq).map(|run| (run.len(), run[0]));
        let apples = recording
            .apples
            .iter()
            .map(|(cell, gone_at)| (cell.row, cell.col, gone_at.map(|second| second.0)));
        let events = recording.events.iter().map(|(second, event)| (second.0, shown(event)));

        Self {
            size: recording.size,
            headings: recording.visits.iter().map(heading_letter).collect(),
            stays: stays.collect(),
            apples: apples.collect(),
            events: events.collect(),
            last: recording.last_second.0,
            collision: recording.collision.map(|cell| (cell.row, cell.col)),
        }
    }
}

impl MistakeJson {
    pub fn of(compared: &Comparison, right: &Recording) -> Self {
        Self {
            name: shown(compared.model.short_name()),
            sentence: shown(compared.model.sentence()),
            difference: shown(compared.difference(right)),
            divergence: compared.divergence.map(|second| second.0),
            recording: RecordingJson::of(&compared.recording),
        }
    }
}

fn heading_letter(visit: &Visit) -> char {
    let letter = ['E', 'S', 'W', 'N'][visit.heading as usize];
    if visit.solid { letter } else { letter.to_ascii_lowercase() }
}
