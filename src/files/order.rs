//! Natural sort order of names: `2` before `10`.

use std::cmp::Ordering;

/// Compares runs of digits by value and the rest by bytes. Only equal names compare equal.
pub fn natural_order(left: &str, right: &str) -> Ordering {
    pieces(left).cmp(pieces(right)).then_with(|| left.cmp(right))
}

/// A stable sort in natural order. Each name is made once, since decoding one is slow.
pub fn sort_by_name<T>(items: &mut Vec<T>, name: impl Fn(&T) -> String) {
    let mut named: Vec<_> = items.drain(..).map(|it| (name(&it), it)).collect();
    named.sort_by(|(a, _), (b, _)| natural_order(a, b));
    items.extend(named.into_iter().map(|(_, it)| it));
}

/// A sort key for each piece. Numbers of any size compare by length, then by digits.
fn pieces(name: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
    name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(|piece| {
        if piece[0].is_ascii_digit() {
            let zeros = piece.iter().take_while(|&&digit| digit == b'0').count();
            (b'0', piece.len() - zeros, &piece[zeros..])
        } else {
            (piece[0], 0, piece)
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_sort_by_value_however_long() {
        let sorted =
            ["01", "1", "2", "10", "99999999999999999999999", "a/9", "a/10", "a2", "뱀3", "뱀20"];
        let mut names = sorted;
        names.reverse();
        names.sort_by(|a, b| natural_order(a, b));
        assert_eq!(names, sorted);
    }
}
