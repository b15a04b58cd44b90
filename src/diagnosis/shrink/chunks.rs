//! The ranges of items that shrinking tries to remove, as in delta debugging.

use std::ops::Range;

/// Up to `max` ranges within `count` items: every one if there are few enough, else the whole, its
/// halves, their halves and so on.
pub fn chunks(count: usize, max: usize) -> Vec<Range<usize>> {
    if count * (count + 1) / 2 <= max {
        let from_each = (0..count).map(|start| (start + 1..=count).map(move |end| start..end));
        return from_each.flatten().collect();
    }
    let lengths = std::iter::successors(Some(count), |&it| (it > 1).then(|| it.div_ceil(2)));
    let levels = lengths.map(|length| {
        let starts = (0..count).step_by(length);
        starts.map(move |start| start..count.min(start + length))
    });
    levels.flatten().take(max).collect()
}
