//! Encoding a recorded game as compact JSON for the HTML page's replay.

use serde::Serialize;

use super::shown::{Shown, shown};
use crate::snake::replay::{Comparison, Recording, Visit};

#[derive(Serialize)]
pub struct RecordingJson {
    size: u32,
    /// The heading after each second, from second 0. Lower case where the cell is not solid.
    headings: String,
    /// Run-length encoded: a number of seconds, and how long those cells stay body; 0 is forever.
    stays: Vec<(usize, u32)>,
    /// The row, the column, and the second in which the apple disappears.
    apples: Vec<(u32, u32, Option<u32>)>,
    events: Vec<(u32, Shown)>,
    last: u32,
    collision: Option<(u32, u32)>,
}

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
        let letter = |visit: &Visit| match visit.solid {
            true => ['E', 'S', 'W', 'N'][visit.heading as usize],
            false => ['e', 's', 'w', 'n'][visit.heading as usize],
        };
        let stays = recording.visits.iter().zip(0..);
        let stays: Vec<u32> =
            stays.map(|(visit, second)| visit.left.map_or(0, |left| left.0 - second)).collect();
        let apples = recording.apples.iter();
        Self {
            size: recording.size,
            headings: recording.visits.iter().map(letter).collect(),
            stays: (stays.chunk_by(u32::eq).map(|run| (run.len(), run[0]))).collect(),
            apples: (apples.map(|(at, gone)| (at.row, at.col, gone.map(|it| it.0)))).collect(),
            events: (recording.events.iter().map(|(at, it)| (at.0, shown(it)))).collect(),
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
