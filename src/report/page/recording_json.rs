//! Encodes a recorded game as compact JSON, for the playback on the web page.

use std::collections::BTreeSet;

use serde::Serialize;

use super::board::{Viewport, cells_in_view};
use crate::snake::replay::{Recording, Visit};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct RecordingJson {
    size: u32,
    /// How many rows and columns are in view.
    cells: u32,
    viewports: Vec<Viewport>,
    /// The head's heading in each second from second 0, as `E`, `S`, `W` or `N`. The letter is
    /// lower case if a wrong solver did not mark that second's cell as occupied.
    headings: String,
    /// How many seconds each visited cell stays part of the body, where 0 means forever. Run-length
    /// encoded as `(count, value)` pairs.
    stays: Vec<(usize, u32)>,
    /// Each apple's row and column, and the second in which it disappears.
    apples: Vec<(u32, u32, Option<u32>)>,
    /// The second of each event, in order of time.
    event_seconds: Vec<u32>,
    /// The index in `texts` of each event's text.
    event_texts: Vec<usize>,
    /// The distinct texts of the events. A game's turns repeat a few texts many times.
    texts: Vec<String>,
    last: u32,
    collision: Option<(u32, u32)>,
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
        let event_texts =
            Vec::from_iter(recording.events.iter().map(|(_, event)| event.to_string()));
        let texts = Vec::from_iter(BTreeSet::from_iter(event_texts.clone()));
        let index_in_texts = |text: &String| texts.partition_point(|earlier| earlier < text);

        Self {
            size: recording.size,
            cells: cells_in_view(recording.size),
            viewports: Viewport::following_head(recording),
            headings: recording.visits.iter().map(heading_letter).collect(),
            stays: stays.collect(),
            apples: apples.collect(),
            event_seconds: recording.events.iter().map(|(second, _)| second.0).collect(),
            event_texts: event_texts.iter().map(index_in_texts).collect(),
            texts,
            last: recording.last_second.0,
            collision: recording.collision.map(|cell| (cell.row, cell.col)),
        }
    }
}

fn heading_letter(visit: &Visit) -> char {
    let letter = ['E', 'S', 'W', 'N'][visit.heading as usize];
    if visit.is_marked { letter } else { letter.to_ascii_lowercase() }
}
