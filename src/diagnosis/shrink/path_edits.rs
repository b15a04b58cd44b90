//! Shrinking candidates made by shortening the head's path; the apples move with it.

use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::chunks::chunks;
use super::odds::Edit;
use super::path::{HeadPath, Move, Offset, offsets};
use crate::game::Heading::{East, North, South, West};
use crate::game::{Case, Heading, Limits, Second, solve};

/// A longer game is first shrunk by line edits alone.
const MAX_SECONDS: Second = Second(200_000);
/// A path of up to this many legs is also tried turned and mirrored.
const FEW_LEGS: usize = 14;

type Edited = Vec<(Edit, Vec<Move>)>;

/// Candidates from at most about `max` paths of each kind.
pub fn of(case: &Case, limits: Limits, max: usize) -> Vec<(Edit, Case)> {
    if solve(case).answer > MAX_SECONDS {
        return Vec::new();
    }
    let path = HeadPath::of(case, limits);
    let (moves, legs) = (&path.moves[..], legs_of(&path.moves));
    let max = max.min(120);
    let edited = [
        cut_starts(moves, &legs, max),
        cut_stretches(moves, &legs, max),
        squeezes(moves, &legs, max),
        closed_gaps(moves, &legs, max),
    ];
    let laid = edited.into_par_iter().flatten().flat_map_iter(|(edit, moves)| {
        let cases = path.lay_out(moves).into_iter();
        cases.map(move |case| (edit, case))
    });
    let mut cases: Vec<_> = laid.collect();
    cases.extend(path.without_uneaten_apples().map(|it| (Edit::DropIdleLines, it)));
    cases
}

/// The straight runs.
fn legs_of(moves: &[Move]) -> Vec<Range<usize>> {
    let legs = moves.chunk_by(|one, next| one.heading == next.heading);
    let ends = legs.scan(0, |end, leg| {
        *end += leg.len();
        Some(*end - leg.len()..*end)
    });
    ends.collect()
}

/// Keeps the end of the game, where most failures are decided.
fn cut_starts(moves: &[Move], legs: &[Range<usize>], max: usize) -> Edited {
    let mut edited = Vec::new();
    for (count, leg) in (1..).zip(legs.iter().rev()).take(max) {
        let kept = &moves[leg.start..];
        let views = if count <= FEW_LEGS { 0..8 } else { 0..1 };
        let seen = views.map(|view| turned(kept, view % 4, view >= 4).collect());
        edited.extend(seen.map(|moves| (Edit::CutStart, moves)));
    }
    edited
}

/// Drops whole legs, and goes on as before, with the same turns, or from the same cell.
fn cut_stretches(moves: &[Move], legs: &[Range<usize>], max: usize) -> Edited {
    let mut edited = Vec::new();
    for cut in chunks(legs.len(), max) {
        let cut = legs[cut.start].start..legs[cut.end - 1].end;
        let (before, after) = (&moves[..cut.start], &moves[cut.end..]);
        edited.push((Edit::CutStretch, [before, after].concat()));
        if let Some(last) = before.last() {
            let quarters = 4 + last.heading as usize - moves[cut.end - 1].heading as usize;
            let joined = before.iter().copied().chain(turned(after, quarters, false));
            edited.push((Edit::CutStretch, joined.collect()));
        }
        let (down, across) = offsets(&moves[cut]).last().unwrap_or_default();
        let [down, across] = [(down, South, North), (across, East, West)].map(|(by, on, back)| {
            let heading = if by > 0 { on } else { back };
            vec![Move::plain(heading); by.unsigned_abs() as usize]
        });
        edited.push((Edit::Shortcut, [before, &down, &across, after].concat()));
        edited.push((Edit::Shortcut, [before, &across, &down, after].concat()));
    }
    edited
}

/// Takes rows or columns out of the board, which keeps every loop closed.
fn squeezes(moves: &[Move], legs: &[Range<usize>], max: usize) -> Edited {
    let ends: Vec<Offset> = offsets(moves).collect();
    // The line between two rows or two columns that a move crosses, by the lower of them.
    let crossed = |index: usize| match (moves[index].heading, ends[index]) {
        (South, (row, _)) => (South, row - 1),
        (North, (row, _)) => (South, row),
        (East, (_, col)) => (East, col - 1),
        (West, (_, col)) => (East, col),
    };
    let without = |is_cut: &dyn Fn((Heading, i64)) -> bool| {
        let kept = (0..moves.len()).filter(|&index| !is_cut(crossed(index)));
        (Edit::Squeeze, kept.map(|index| moves[index]).collect())
    };
    let bends = legs.iter().map(|leg| ends[leg.end - 1]).chain([(0, 0)]);
    let bends: FxHashSet<_> =
        bends.flat_map(|(row, col)| [(South as u8, row), (East as u8, col)]).collect();
    let is_idle = |(axis, line): (Heading, i64)| !bends.contains(&(axis as u8, line));
    let mut edited = vec![without(&is_idle), without(&|line| is_idle(line) && line.1 % 2 == 0)];
    let extent = ends.iter().map(|&(row, col)| row.max(col)).max();
    for band in chunks(extent.unwrap_or(0) as usize, max / 3) {
        let within = |line: i64| band.contains(&(line as usize));
        edited.push(without(&|(_, line)| within(line)));
        for cut in [South, East] {
            edited.push(without(&|(axis, line)| axis == cut && within(line)));
        }
    }
    edited
}

/// Shortens one leg, so that all later turns come sooner; alone, or with the next that leads back.
fn closed_gaps(moves: &[Move], legs: &[Range<usize>], max: usize) -> Edited {
    let mut edited = Vec::new();
    for (index, leg) in legs.iter().enumerate().take(max / 3) {
        let back = moves[leg.start].heading.reversed();
        let back = legs[index..].iter().find(|it| moves[it.start].heading == back);
        let mut by = vec![leg.len() - 1, leg.len() / 2, 1];
        by.retain(|&by| by > 0);
        by.dedup();
        for by in by {
            let mut shorter = moves.to_vec();
            shorter.drain(leg.start..leg.start + by);
            edited.push((Edit::CloseGap, shorter.clone()));
            if let Some(back) = back.filter(|back| back.len() >= by) {
                shorter.drain(back.start - by..back.start);
                edited.push((Edit::CloseGap, shorter));
            }
        }
    }
    edited
}

/// Mirrored north to south if asked, then turned clockwise.
fn turned(moves: &[Move], quarters: usize, mirrored: bool) -> impl Iterator<Item = Move> {
    moves.iter().map(move |next| {
        let own = next.heading as usize;
        let seen = if mirrored { 4 - own } else { own };
        Move { heading: Heading::CLOCKWISE[(seen + quarters) % 4], ..*next }
    })
}
