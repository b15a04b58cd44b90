//! Choosing file names for a package. The names are valid for every judge and file system, and
//! never reveal a seed.

use std::collections::HashSet;

const MAX_NAME_LENGTH: usize = 100;
/// A number with at least this many digits is treated as a possible seed, anywhere in a name.
const SEED_DIGITS: usize = 5;

/// A name to be converted into a file name.
struct ProposedName<'a> {
    original: &'a str,
    /// The part of the name that is safe to publish.
    public_name: String,
}

/// Returns a unique file name for each name. Valid names are kept. Other names have invalid
/// characters removed and their position in the list added.
pub fn for_files<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    made_unique(
        names.map(|original| ProposedName { original, public_name: original.to_owned() }).collect(),
    )
}

/// Like [`for_files`], but also strips numbers that may be seeds, since anyone could regenerate a
/// secret case from its seed. `gen` writes the seed after the generator's name.
pub fn for_cases<'a>(names: impl Iterator<Item = &'a str>, generators: &[&str]) -> Vec<String> {
    let candidate =
        |original| ProposedName { original, public_name: without_seeds(original, generators) };
    made_unique(names.map(candidate).collect())
}

/// Removes each number that may be a seed: a long number, or one that follows a generator's name
/// and a hyphen.
fn without_seeds(name: &str, generators: &[&str]) -> String {
    let mut kept = String::new();
    let mut rest = name;
    while let Some(start) = rest.find(|next: char| next.is_ascii_digit()) {
        kept += &rest[..start];
        let after = rest[start..].trim_start_matches(|next: char| next.is_ascii_digit());
        let number = &rest[start..rest.len() - after.len()];

        let before = kept.strip_suffix('-').unwrap_or_default();
        let follows_generator = generators.iter().any(|generator| before.ends_with(generator));
        if !follows_generator && number.len() < SEED_DIGITS {
            kept += number;
        }
        rest = after;
    }
    kept + rest
}

/// Keeps each name that is valid, safe to publish and not yet taken. Any other name is sanitized,
/// and gets its position in the list as a prefix.
fn made_unique(names: Vec<ProposedName>) -> Vec<String> {
    // Reserve the unchanged names first. Compare case-insensitively, as macOS and Windows do.
    let mut taken = HashSet::new();
    let is_unchanged: Vec<_> = names
        .iter()
        .map(|name| {
            sanitized(&name.public_name) == name.original
                && taken.insert(name.original.to_lowercase())
        })
        .collect();

    let width = names.len().to_string().len();
    let mut unique = Vec::new();
    for (index, ProposedName { public_name: mut name, .. }) in names.into_iter().enumerate() {
        if !is_unchanged[index] {
            name = sanitized(&format!("{:0width$}-{name}", index + 1));
            while !taken.insert(name.to_lowercase()) {
                name += "-2";
            }
        }
        unique.push(name);
    }
    unique
}

/// Keeps the ASCII words of a name, joined by `-`.
fn sanitized(name: &str) -> String {
    let words = name.split(|next: char| !next.is_ascii_alphanumeric() && next != '_');
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let name: String = words.join("-").chars().take(MAX_NAME_LENGTH).collect();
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

    #[test]
    fn a_seed_is_removed_from_any_position_in_a_case_name() {
        let names =
            ["random-7", "big/random-918273645", "random-8 copy", "seed55555", "007-random", "b-9"];
        assert_eq!(
            for_cases(names.into_iter(), &["random"]),
            ["1-random", "2-big-random", "3-random-copy", "4-seed", "007-random", "b-9"]
        );
    }
}
