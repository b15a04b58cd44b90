//! Matching the name of a saved output to a case of the suite.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use crate::files::encoding::to_nfc;
use crate::files::numeral::is_digits;

/// Output file extensions, in order of preference when a case has several output files.
pub const OUTPUT_EXTENSIONS: [&str; 3] = ["out", "txt", "ans"];

/// Finds a case's index in the suite from its name.
pub struct CaseNames<'a> {
    by_exact_name: HashMap<&'a str, usize>,
    /// Case indices by name in Unicode's composed form (NFC). The value is `None` if two cases have
    /// the same composed name.
    by_composed_name: HashMap<String, Option<usize>>,
    /// Indices of the cases whose names are numbers, by that number without leading zeros. The
    /// value is `None` if two cases have the same number, as `02` and `002` do.
    by_numeric_value: HashMap<&'a str, Option<usize>>,
}

impl<'a> CaseNames<'a> {
    pub fn new(names: impl Iterator<Item = &'a str>) -> Self {
        let by_exact_name: HashMap<_, _> = names.zip(0..).collect();
        let mut by_composed_name = HashMap::new();
        let mut by_numeric_value = HashMap::new();
        for (name, &case) in &by_exact_name {
            insert_unless_ambiguous(by_composed_name.entry(to_nfc(name)), case);
            if let Some(value) = numeric_value(name) {
                insert_unless_ambiguous(by_numeric_value.entry(value), case);
            }
        }
        Self { by_exact_name, by_composed_name, by_numeric_value }
    }

    /// Finds the case with this name. If no name has the same bytes, a name that differs only in
    /// Unicode normalization matches too.
    pub fn find_by_name(&self, name: &str) -> Option<usize> {
        let by_normalized_name = || *self.by_composed_name.get(&to_nfc(name))?;
        self.by_exact_name.get(name).copied().or_else(by_normalized_name)
    }

    /// Finds the case named in a spreadsheet cell. The cell may hold a file name, or `1` for the
    /// case `01`.
    pub fn find_by_cell(&self, cell: &str) -> Option<usize> {
        self.find_by_name(cell).or_else(|| {
            let path = cell.replace('\\', "/");
            let name = without_extension(&path);
            let by_numeric_value = || *self.by_numeric_value.get(numeric_value(name)?)?;
            self.find_by_name(name).or_else(by_numeric_value)
        })
    }
}

/// Stores `case` in a vacant entry. If another case already has the key, stores `None` to mark the
/// key as ambiguous.
fn insert_unless_ambiguous<Key>(entry: Entry<'_, Key, Option<usize>>, case: usize) {
    entry.and_modify(|existing| *existing = None).or_insert(Some(case));
}

/// Strips `.in` or an output file extension. Any other extension is treated as part of the name.
fn without_extension(name: &str) -> &str {
    let is_known = |extension: &str| {
        let mut known = OUTPUT_EXTENSIONS.iter().chain(&["in"]);
        known.any(|known| known.eq_ignore_ascii_case(extension))
    };
    match name.rsplit_once('.') {
        Some((stem, extension)) if is_known(extension) => stem,
        _ => name,
    }
}

/// Returns the name without leading zeros if it consists of digits, and `None` otherwise.
fn numeric_value(name: &str) -> Option<&str> {
    is_digits(name).then(|| name.trim_start_matches('0'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rewritten_case_names_match_unless_ambiguous() {
        let names = CaseNames::new(
            ["01", "02", "002", "deep/a", "00", "\u{1107}\u{1162}\u{11B7}"].into_iter(),
        );
        for (cell, case) in [
            ("1", Some(0)),
            ("01.in", Some(0)),
            ("02", Some(1)),
            ("2", None),
            (r"deep\a.OUT", Some(3)),
            ("a", None),
            ("0", Some(4)),
            ("뱀.out", Some(5)),
            ("", None),
        ] {
            assert_eq!(names.find_by_cell(cell), case, "{cell}");
        }
    }
}
