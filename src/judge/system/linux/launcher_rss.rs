//! Keeping a launcher's RSS low, since a child's measured peak memory cannot be below it.
//!
//! Nearly all of it is the binary's code, of which a launcher runs little. But on a page fault in a
//! file the kernel also maps the pages around it, up to the end of their mapping.

use std::ops::Range;
use std::{fs, ptr};

use rustix::param::page_size;

const PAGES_IN_A_PIECE: usize = 4;

/// Splits the code mappings into small pieces, releases their pages, and resets the peak RSS.
pub fn lower_own_peak() {
    let smaps = fs::read("/proc/self/smaps");
    let piece = PAGES_IN_A_PIECE * page_size();
    for range in clean_file_mappings(&String::from_utf8_lossy(&smaps.unwrap_or_default())) {
        // Adjacent ranges with different advice stay separate mappings.
        for start in range.clone().step_by(2 * piece) {
            advise(start..range.end.min(start + piece), libc::MADV_RANDOM);
        }
        advise(range, libc::MADV_DONTNEED);
    }
    fs::write("/proc/self/clear_refs", "5").ok();
}

/// Returns the read-only mappings of files, without those that the loader has changed.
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

fn addresses(range: &str) -> Option<Range<usize>> {
    let (start, end) = range.split_once('-')?;
    Some(usize::from_str_radix(start, 16).ok()?..usize::from_str_radix(end, 16).ok()?)
}

fn advise(range: Range<usize>, advice: libc::c_int) {
    // SAFETY: these pages are as their file has them, so each comes back the same when it is
    // needed.
    unsafe { libc::madvise(ptr::without_provenance_mut(range.start), range.len(), advice) };
}
