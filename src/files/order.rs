//! Natural sort order of names: `2` before `10`.

use std::cmp::Ordering;

/// Compares two names, treating each run of digits as a number and comparing the rest byte by byte.
/// Ties, such as `01` and `1`, are broken by ordinary string order.
pub fn natural_order(left: &str, right: &str) -> Ordering {
    pieces(left).cmp(pieces(right)).then_with(|| left.cmp(right))
}

/// Sorts stably in natural order. Calls `name` once per item, since decoding a name is slow.
pub fn sort_by_name<T>(items: &mut Vec<T>, name: impl Fn(&T) -> String) {
    let mut keyed_items: Vec<_> = items.drain(..).map(|item| (name(&item), item)).collect();
    keyed_items.sort_by(|(left, _), (right, _)| natural_order(left, right));
    items.extend(keyed_items.into_iter().map(|(_, item)| item));
}

/// The sort key of a run of digits, or of any other single byte. The fields compare in this order,
/// so numbers of any size compare by their length and then by their digits.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Piece<'a> {
    /// The character `0` for every number, so that all numbers sort at the same position among
    /// other bytes.
    first_byte: u8,
    digit_count: usize,
    /// The bytes of the piece, without leading zeros if it is a number.
    bytes: &'a [u8],
}

/// Splits a name into runs of digits and single other bytes, and returns the sort key of each.
fn pieces(name: &str) -> impl Iterator<Item = Piece<'_>> {
    let are_digits = |left: &u8, right: &u8| left.is_ascii_digit() && right.is_ascii_digit();
    name.as_bytes().chunk_by(are_digits).map(|piece| {
        if piece[0].is_ascii_digit() {
            let zeros = piece.iter().take_while(|&&digit| digit == b'0').count();
            Piece { first_byte: b'0', digit_count: piece.len() - zeros, bytes: &piece[zeros..] }
        } else {
            Piece { first_byte: piece[0], digit_count: 0, bytes: piece }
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
        names.sort_by(|left, right| natural_order(left, right));
        assert_eq!(names, sorted);
    }
}
