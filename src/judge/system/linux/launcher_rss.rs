//! Keeping the resident memory (RSS) of a launcher low. A launcher is the helper process that
//! starts solvers. A child's peak memory starts at that of its parent, so a large launcher would
//! inflate the measurement of every small solver.
//!
//! Nearly all of the launcher's RSS is the code of the baem binary. A launcher runs little of that
//! code, but on each page fault the kernel also maps the neighbouring pages of the same mapping.
//! Splitting the mappings into small pieces limits how many pages each fault brings in.

use std::ops::Range;
use std::{fs, ptr};

use rustix::param::page_size;

const PAGES_PER_PIECE: usize = 4;

/// Splits the code mappings into small pieces, releases their pages, and resets the peak RSS.
pub fn minimize_rss() {
    let smaps = fs::read("/proc/self/smaps");
    let piece = PAGES_PER_PIECE * page_size();
    for range in clean_file_mappings(&String::from_utf8_lossy(&smaps.unwrap_or_default())) {
        // Give every second piece different advice, so that the kernel cannot merge adjacent
        // pieces.
        for start in range.clone().step_by(2 * piece) {
            advise(start..range.end.min(start + piece), libc::MADV_RANDOM);
        }
        advise(range, libc::MADV_DONTNEED);
    }
    // Writing 5 to this file resets the peak RSS to the current RSS.
    fs::write("/proc/self/clear_refs", "5").ok();
}

/// Returns the address ranges of the read-only file mappings in `smaps`, the text of
/// `/proc/self/smaps`. A mapping with anonymous pages is left out: the dynamic loader has modified
/// those pages, so releasing them would lose data.
fn clean_file_mappings(smaps: &str) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    let mut mapping = None;
    for line in smaps.lines() {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [range, "r-xp" | "r--p", _, _, inode, ..] if inode != "0" => mapping = addresses(range),
            ["Anonymous:", size, _] => ranges.extend(mapping.take().filter(|_| size == "0")),
            _ => {}
        }
    }
    ranges
}

/// Parses a hexadecimal range such as `7f00-7fff`.
fn addresses(range: &str) -> Option<Range<usize>> {
    let (start, end) = range.split_once('-')?;
    Some(usize::from_str_radix(start, 16).ok()?..usize::from_str_radix(end, 16).ok()?)
}

fn advise(range: Range<usize>, advice: libc::c_int) {
    // SAFETY: these pages are unmodified file pages, so the kernel reloads identical contents on
    // demand.
    unsafe { libc::madvise(ptr::without_provenance_mut(range.start), range.len(), advice) };
}
