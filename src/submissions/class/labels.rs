//! Finding a student's name or id in the label of a submission.

use std::collections::BTreeSet;

use super::sender::{Sender, student_number};
use crate::files::numeral::is_digits;

/// A shorter id could be any number in a file's name, so it counts only at the start.
const MIN_FREE_ID: usize = 4;

/// The students whose name the sender has. A file's name may hold more, and then the longest counts.
pub fn named(sender: &Sender, names: &[BTreeSet<String>]) -> Vec<usize> {
    let words = words(&sender.label);
    let parts = (0..words.len()).flat_map(|start| (start..words.len()).map(move |end| start..=end));
    let parts = parts.filter(|_| sender.lms.is_none()).map(|range| words[range].concat());
    let parts: Vec<_> = spellings(&sender.label).into_iter().chain(parts).collect();
    let found = names.iter().enumerate();
    let found =
        found.filter_map(|(row, name)| Some((row, parts.iter().find(|it| name.contains(*it))?)));
    let found: Vec<_> = found.collect();
    let is_within_another =
        |own: &String| (found.iter()).any(|(_, it)| it.len() > own.len() && it.contains(own));
    let longest = found.iter().filter(|(_, part)| !is_within_another(part));
    longest.map(|(row, _)| *row).collect()
}

/// A name without its spaces, with the family name first or last.
pub fn spellings(name: &str) -> BTreeSet<String> {
    let words = words(name);
    let turned = (0..words.len()).map(|start| words[start..].concat() + &words[..start].concat());
    turned.collect()
}

/// The runs of letters and of digits, without a student number.
fn words(text: &str) -> Vec<String> {
    const MAX_WORDS: usize = 30;
    let text = text.replacen(student_number(text).unwrap_or_default(), " ", 1);
    let characters: Vec<_> = text.to_lowercase().chars().collect();
    let kind = |it: &char| (it.is_alphanumeric(), it.is_numeric());
    let runs = characters.chunk_by(|a, b| kind(a) == kind(b));
    let words = runs.filter(|run| run[0].is_alphanumeric());
    words.map(String::from_iter).take(MAX_WORDS).collect()
}

/// A spreadsheet drops leading zeros, and people drop hyphens.
pub fn holds_id(label: &str, id: &str) -> bool {
    let (label, id) = (label.to_lowercase(), id.to_lowercase());
    let bare = id.replace('-', "");
    let is_number = is_digits(&bare);
    let is_part = |it: char| it.is_ascii_digit() || (!is_number && it.is_ascii_alphabetic());
    [&id, &bare].into_iter().any(|id| {
        let id = if is_number { id.trim_start_matches('0') } else { id };
        label.match_indices(id).any(|(start, _)| {
            let (before, after) =
                (label[..start].trim_end_matches('0'), &label[start + id.len()..]);
            let is_alone = !before.ends_with(is_part) && !after.starts_with(is_part);
            !id.is_empty() && is_alone && (id.len() >= MIN_FREE_ID || before.is_empty())
        })
    })
}
