//! Renaming cases for export, so that every online judge and file system accepts the file names.

use std::collections::HashSet;

const LONGEST: usize = 100;

/// A valid name is kept. Any other loses its invalid characters and gets its number in the suite.
pub fn for_files<'a>(names: impl Iterator<Item = &'a str> + Clone) -> Vec<String> {
    let mut taken = HashSet::new();
    // Valid names are reserved first. macOS and Windows ignore letter case.
    let stays = |name: &str| fitted(name) == name && taken.insert(name.to_lowercase());
    let staying: Vec<_> = names.clone().map(stays).collect();
    let width = staying.len().to_string().len();
    let all = names.zip(staying).zip(1..).map(|((name, stays), number)| {
        if stays {
            return name.to_owned();
        }
        let mut new = fitted(&format!("{number:0width$}-{name}"));
        while !taken.insert(new.to_lowercase()) {
            new += "-2";
        }
        new
    });
    all.collect()
}

fn fitted(name: &str) -> String {
    let words = name.split(|next: char| !next.is_ascii_alphanumeric() && next != '_');
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let name: String = words.join("-").chars().take(LONGEST).collect();
    name.trim_matches(['-', '_']).to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn invalid_names_are_fixed_and_no_two_are_alike() {
        let names = ["random-7", "deep/a b", "뱀", "3", "A", "a", "x.y", "_z"];
        assert_eq!(
            for_files(names.into_iter()),
            ["random-7", "2-deep-a-b", "3-2", "3", "A", "6-a", "7-x-y", "8-_z"]
        );
    }
}
