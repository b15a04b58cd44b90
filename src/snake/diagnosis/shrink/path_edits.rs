//! Proposes smaller cases by shortening the path of the snake's head. The apples move with the
//! path.
//!
//! A *run* is a straight stretch of the path, given as a range of its moves.

use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::line_edits::chunks;
use super::odds::CaseEdit;
use super::path::{HeadPath, Move, Offset, offsets};
use crate::snake::game::Heading::{East, North, South, West};
use crate::snake::game::{Case, Heading, Limits, Second, solve};

/// The longest game whose path is edited. A longer game is first shrunk by `line_edits` alone,
/// which removes lines of the input and lowers its numbers.
const MAX_SECONDS: Second = Second(200_000);
/// The cap on the number of paths for one kind of edit. Each path gives several cases.
const MAX_PATHS: usize = 120;
/// A path with up to this many runs is also tried rotated and mirrored.
const MAX_RUNS_TO_ROTATE: usize = 14;

type EditedPaths = Vec<(CaseEdit, Vec<Move>)>;

/// Returns the valid cases that result from editing the path of `case`. Each kind of edit
/// contributes up to about `max` paths.
pub fn propose(case: &Case, limits: Limits, max: usize) -> Vec<(CaseEdit, Case)> {
    if solve(case).answer > MAX_SECONDS {
        return Vec::new();
    }
    let path = HeadPath::of(case, limits);
    let runs = runs_of(&path.moves);
    let max = max.min(MAX_PATHS);

    let edited_paths = [
        cut_start(&path.moves, &runs, max),
        cut_middle(&path.moves, &runs, max),
        remove_rows_or_columns(&path.moves, &runs, max),
        shorten_runs(&path.moves, &runs, max),
    ];
    let mut proposals: Vec<_> = edited_paths
        .into_par_iter()
        .flatten()
        .flat_map_iter(|(edit, moves)| {
            path.cases_following(moves).into_iter().map(move |case| (edit, case))
        })
        .collect();
    proposals.extend(path.without_uneaten_apples().map(|case| (CaseEdit::DropUnusedLines, case)));
    proposals
}

/// Splits `moves` into runs.
fn runs_of(moves: &[Move]) -> Vec<Range<usize>> {
    let mut runs = Vec::new();
    let mut start = 0;
    for run in moves.chunk_by(|one, next| one.heading == next.heading) {
        runs.push(start..start + run.len());
        start += run.len();
    }
    runs
}

/// Returns paths that keep only the last few runs, because most bugs are triggered near the end of
/// the game.
fn cut_start(moves: &[Move], runs: &[Range<usize>], max: usize) -> EditedPaths {
    let mut paths = Vec::new();
    for (kept_runs, first_kept) in (1..).zip(runs.iter().rev()).take(max) {
        let kept = &moves[first_kept.start..];
        if kept_runs > MAX_RUNS_TO_ROTATE {
            paths.push((CaseEdit::CutStart, kept.to_vec()));
            continue;
        }
        for is_mirrored in [false, true] {
            for quarter_turns in 0..4 {
                paths.push((
                    CaseEdit::CutStart,
                    rotated(kept, quarter_turns, is_mirrored).collect(),
                ));
            }
        }
    }
    paths
}

/// Removes whole runs. The rest of the path is reattached in three ways: with the same headings,
/// with the same turns, or on the same cells.
fn cut_middle(moves: &[Move], runs: &[Range<usize>], max: usize) -> EditedPaths {
    let mut paths = Vec::new();
    for cut_runs in chunks(runs.len(), max) {
        let cut = runs[cut_runs.start].start..runs[cut_runs.end - 1].end;
        let before = &moves[..cut.start];
        let after = &moves[cut.end..];
        paths.push((CaseEdit::CutMiddle, [before, after].concat()));

        // Rotate the rest, so that it starts with the same turn, left or right, as it did before.
        // Headings are numbered clockwise, and adding 4 keeps their difference positive.
        if let Some(last) = before.last() {
            let quarter_turns = 4 + last.heading as usize - moves[cut.end - 1].heading as usize;
            let joined = before.iter().copied().chain(rotated(after, quarter_turns, false));
            paths.push((CaseEdit::CutMiddle, joined.collect()));
        }

        // Keep the rest on the same cells, by bridging the gap with two straight runs.
        let (rows, cols) = offsets(&moves[cut]).last().unwrap_or_default();
        let vertical = straight_moves(rows, South);
        let horizontal = straight_moves(cols, East);
        paths.push((CaseEdit::Shortcut, [before, &vertical, &horizontal, after].concat()));
        paths.push((CaseEdit::Shortcut, [before, &horizontal, &vertical, after].concat()));
    }
    paths
}

/// Returns `distance` moves towards `heading`, or away from it if `distance` is negative.
fn straight_moves(distance: i64, heading: Heading) -> Vec<Move> {
    let heading = if distance > 0 { heading } else { heading.reversed() };
    vec![Move::without_meal(heading); distance.unsigned_abs() as usize]
}

/// The line between two neighbouring rows or columns. The number is the offset from the start cell
/// of the row above the line, or of the column to its left.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum GridLine {
    AfterRow(i64),
    AfterColumn(i64),
}

impl GridLine {
    /// Returns the line that a move towards `heading` crosses in order to arrive at `(row, col)`.
    fn crossed(heading: Heading, (row, col): Offset) -> Self {
        match heading {
            South => Self::AfterRow(row - 1),
            North => Self::AfterRow(row),
            East => Self::AfterColumn(col - 1),
            West => Self::AfterColumn(col),
        }
    }

    fn offset(self) -> i64 {
        match self {
            Self::AfterRow(offset) | Self::AfterColumn(offset) => offset,
        }
    }
}

/// Takes rows or columns out of the board, by removing every move across certain grid lines. A loop
/// crosses each line equally often in both directions, so every loop of the path stays closed.
fn remove_rows_or_columns(moves: &[Move], runs: &[Range<usize>], max: usize) -> EditedPaths {
    let positions: Vec<Offset> = offsets(moves).collect();
    let without_lines = |is_removed: &dyn Fn(GridLine) -> bool| {
        let kept = moves
            .iter()
            .zip(&positions)
            .filter(|&(step, &position)| !is_removed(GridLine::crossed(step.heading, position)))
            .map(|(&step, _)| step);
        (CaseEdit::RemoveRowsOrColumns, kept.collect())
    };

    // A row or a column in which no run starts or ends can be removed without changing the path's
    // shape. Try removing all of those, and then only the ones at even offsets.
    let corners = runs.iter().map(|run| positions[run.end - 1]).chain([(0, 0)]);
    let lines_at_corners: FxHashSet<GridLine> = corners
        .flat_map(|(row, col)| [GridLine::AfterRow(row), GridLine::AfterColumn(col)])
        .collect();
    let is_removable = |line| !lines_at_corners.contains(&line);
    let mut paths = vec![
        without_lines(&is_removable),
        without_lines(&|line| is_removable(line) && line.offset() % 2 == 0),
    ];

    // Also remove bands of neighbouring lines: the rows and the columns, only the rows, and only
    // the columns. Each band gives three paths, hence `max / 3`.
    let farthest_offset = positions.iter().map(|&(row, col)| row.max(col)).max().unwrap_or(0);
    for band in chunks(farthest_offset as usize, max / 3) {
        let is_in_band = |line: GridLine| band.contains(&(line.offset() as usize));
        paths.push(without_lines(&is_in_band));
        paths
            .push(without_lines(&|line| matches!(line, GridLine::AfterRow(_)) && is_in_band(line)));
        paths.push(without_lines(&|line| {
            matches!(line, GridLine::AfterColumn(_)) && is_in_band(line)
        }));
    }
    paths
}

/// Shortens one run, so that all later turns come sooner. Another version also shortens the next
/// run in the opposite direction, which leaves the rest of the path on its cells.
fn shorten_runs(moves: &[Move], runs: &[Range<usize>], max: usize) -> EditedPaths {
    let mut paths = Vec::new();
    // Each run is shortened by up to three different amounts, hence `max / 3`.
    for (index, run) in runs.iter().enumerate().take(max / 3) {
        let opposite = moves[run.start].heading.reversed();
        let run_back = runs[index..].iter().find(|later| moves[later.start].heading == opposite);

        let mut amounts = vec![run.len() - 1, run.len() / 2, 1];
        amounts.retain(|&amount| amount > 0);
        amounts.dedup();
        for amount in amounts {
            let mut shorter = moves.to_vec();
            shorter.drain(run.start..run.start + amount);
            paths.push((CaseEdit::ShortenRun, shorter.clone()));

            if let Some(run_back) = run_back
                && run_back.len() >= amount
            {
                // The first removal has shifted this run towards the front by `amount`.
                shorter.drain(run_back.start - amount..run_back.start);
                paths.push((CaseEdit::ShortenRun, shorter));
            }
        }
    }
    paths
}

/// Rotates `moves` clockwise. If `is_mirrored`, north and south are swapped first.
fn rotated(moves: &[Move], quarter_turns: usize, is_mirrored: bool) -> impl Iterator<Item = Move> {
    moves.iter().map(move |step| {
        let index = step.heading as usize;
        // East, south, west and north are 0 to 3, so `4 - index` swaps 1 and 3 modulo 4.
        let index = if is_mirrored { 4 - index } else { index };
        Move { heading: Heading::CLOCKWISE[(index + quarter_turns) % 4], ..*step }
    })
}
