//! Tests that every message has its wording, and that messages render and are stored correctly.

use std::collections::BTreeSet;

use strum::VariantArray;

use super::locale::{ENGLISH, ENGLISH_FILES, Locale};
use super::*;
use crate::generate::FAMILIES;
use crate::mistakes::catalogue;

/// An enum of `messages!`: its name, and each variant with its fields.
pub struct Declared(
    pub &'static str,
    pub &'static [(&'static str, &'static [&'static str])],
);

inventory::collect!(Declared);

/// Each key that the source can ask for, with the arguments that it gives.
fn keys_in_use() -> Vec<(String, &'static [&'static str])> {
    let variants = inventory::iter::<Declared>().flat_map(|Declared(name, variants)| {
        (variants.iter()).map(move |(variant, fields)| (format!("{name}.{variant}"), *fields))
    });
    let separators = Separator::VARIANTS
        .iter()
        .map(|it| format!("Separator.{it:?}"));
    let families = FAMILIES.iter().map(|it| format!("Family.{}", it.name));
    let mistakes = catalogue().iter().map(|it| format!("Mistake.{}", it.name));
    let from_data = separators.chain(families).chain(mistakes);
    variants
        .chain(from_data.map(|key| (key, &[][..])))
        .collect()
}

#[test]
fn every_key_renders_from_its_own_fields() {
    for (key, fields) in keys_in_use() {
        for count in [0u32, 1, 2] {
            let arguments = fields.iter().map(|&name| (name, &count as &dyn ToMessage));
            let message = Message::phrase(key.clone(), &arguments.collect::<Vec<_>>());
            assert!(ENGLISH.render(&message.0).is_some(), "{key}");
        }
    }
}

#[test]
fn every_wording_has_one_key() {
    let (text, mut id, mut worded) = (ENGLISH_FILES.concat(), "", Vec::new());
    for (name, _) in text.lines().filter_map(|line| line.split_once(" =")) {
        match name.strip_prefix("    .") {
            Some(attribute) => worded.push(format!("{id}.{attribute}")),
            None if name.chars().all(char::is_alphanumeric) => id = name,
            None => {}
        }
    }
    let mut used: Vec<_> = keys_in_use().into_iter().map(|(key, _)| key).collect();
    let [worded_set, used_set] = [&worded, &used].map(BTreeSet::from_iter);
    let unmatched: Vec<_> = worded_set.symmetric_difference(&used_set).collect();
    assert!(unmatched.is_empty(), "{unmatched:?}");
    worded.sort();
    used.sort();
    assert_eq!(worded, used);
}

#[test]
fn another_language_needs_only_its_own_file() {
    let korean = "ReadError =\n .TooFewApples = 사과가 { $apples }개뿐인데 K는 { $count }입니다\n";
    let arguments: [(_, &dyn ToMessage); 2] = [("count", &3u32), ("apples", &1u32)];
    let message = Message::phrase("ReadError.TooFewApples", &arguments);
    assert_eq!(
        message.to_string(),
        "K is 3 but the list ends after 1 apple"
    );
    let rendered = Locale::new("ko", &[korean]).render(&message.0);
    assert_eq!(rendered.unwrap(), "사과가 1개뿐인데 K는 3입니다");
}

#[test]
fn arguments_stay_text_and_seeds_keep_every_digit() {
    let path = "\x1b[2J{ $line }\n";
    let message = Message::phrase("Location.File", &[("path", &path), ("cause", &u64::MAX)]);
    assert_eq!(
        message.to_string(),
        r"\u{1b}[2J{ $line }\n: 18446744073709551615"
    );
}

#[test]
fn a_stored_message_whose_key_is_gone_keeps_its_english() {
    let message = Message::phrase("Location.File", &[("path", &"a.in"), ("cause", &"b")]);
    let stored = serde_json::to_string(&message).unwrap();
    assert_eq!(serde_json::from_str::<Message>(&stored).unwrap(), message);
    for changed in [
        stored.replace("File", "Gone"),
        stored.replace("cause", "gone"),
    ] {
        let read: Message = serde_json::from_str(&changed).unwrap();
        assert_eq!(read, Message::verbatim("a.in: b"));
    }
}
