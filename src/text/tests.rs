//! Tests that every message has a text in each language's Fluent translation files, and that
//! messages are rendered and stored correctly.

use std::collections::{BTreeMap, BTreeSet};

use strum::VariantArray;

use super::*;
use crate::cli::help_keys;
use crate::report::SCRIPTS;
use crate::snake::generate::FAMILIES;
use crate::snake::mistakes::mistake_names;

/// An enum declared with `messages!`: its name, and each variant's name with its field names.
pub struct Declared(pub &'static str, pub &'static [(&'static str, &'static [&'static str])]);

inventory::collect!(Declared);

/// Returns each message key that the Rust code can use, with the names of the key's arguments.
fn keys_in_use() -> Vec<(String, &'static [&'static str])> {
    let variants = inventory::iter::<Declared>().flat_map(|Declared(name, variants)| {
        variants.iter().map(move |(variant, fields)| (format!("{name}.{variant}"), *fields))
    });
    let separators = Separator::VARIANTS.iter().map(|separator| format!("Separator.{separator:?}"));
    let families = FAMILIES.iter().map(|family| format!("Family.{}", family.name));
    let mistakes = mistake_names()
        .into_iter()
        .flat_map(|name| [format!("Mistake.{name}"), format!("Fix.{name}")]);
    let computed_keys = separators.chain(families).chain(mistakes).chain(help_keys());
    variants.chain(computed_keys.map(|key| (key, &[][..]))).collect()
}

/// Returns each key that the JavaScript of the HTML pages passes to `say("key", ...)`. The value is
/// the rest of that source line, which contains the arguments.
fn page_keys() -> BTreeMap<String, &'static str> {
    let calls = SCRIPTS.iter().flat_map(|script| script.split("say(\"").skip(1));
    let calls = calls.filter_map(|call| call.lines().next()?.split_once('"'));
    calls.map(|(key, arguments)| (key.to_owned(), arguments)).collect()
}

#[test]
fn every_key_renders_from_its_own_fields_in_each_language() {
    for (key, fields) in keys_in_use() {
        // Try several numbers, so that both the singular and the plural wording are rendered.
        for count in [0u32, 1, 2] {
            let arguments = fields.iter().map(|&name| (name, &count as &dyn ToMessage));
            let message = Message::phrase(key.clone(), &arguments.collect::<Vec<_>>());
            for lang in Lang::ALL {
                assert!(lang.locale().render(&message.0).is_some(), "{key} in {lang:?}");
            }
        }
    }
}

#[test]
fn each_language_has_one_wording_for_each_key() {
    let page_script_keys = page_keys().into_keys().map(|key| format!("Page.{key}"));
    let mut used: Vec<_> =
        keys_in_use().into_iter().map(|(key, _)| key).chain(page_script_keys).collect();
    used.sort();
    for lang in Lang::ALL {
        let mut id = "";
        let mut defined_keys = Vec::new();
        // In a Fluent file, a line `Id =` starts a message, and each indented line `.attribute =`
        // below it defines the key `Id.attribute`.
        for (name, _) in lang.fluent_text().lines().filter_map(|line| line.split_once(" =")) {
            match name.strip_prefix("    .") {
                Some(attribute) => defined_keys.push(format!("{id}.{attribute}")),
                None if !name.contains(' ') => id = name,
                None => {}
            }
        }

        let defined_set = BTreeSet::from_iter(&defined_keys);
        let used_set = BTreeSet::from_iter(&used);
        let unmatched: Vec<_> = defined_set.symmetric_difference(&used_set).collect();
        assert!(unmatched.is_empty(), "{lang:?}: {unmatched:?}");
        defined_keys.sort();
        assert_eq!(defined_keys, used);
    }
}

#[test]
fn korean_messages_keep_all_arguments_and_are_translated() {
    for (key, fields) in keys_in_use() {
        let values: Vec<_> = fields.iter().map(|name| format!("<{name}>")).collect();
        let arguments =
            fields.iter().zip(&values).map(|(&name, value)| (name, value as &dyn ToMessage));
        let message = Message::phrase(key.clone(), &arguments.collect::<Vec<_>>());
        let [english, korean] = Lang::ALL.map(|lang| message.in_lang(lang));
        let lost = values.iter().find(|&value| english.contains(value) && !korean.contains(value));
        assert_eq!(lost, None, "{key}");

        // Two English words in a row, outside backticks, suggest that a text was left untranslated.
        let is_english =
            |word: &&str| word.len() > 2 && word.chars().all(|letter| letter.is_ascii_lowercase());
        let outside_code = korean.split('`').step_by(2).collect::<String>();
        let words: Vec<_> = outside_code.split(' ').collect();
        assert!(!words.windows(2).any(|pair| pair.iter().all(is_english)), "{key}");
    }
}

#[test]
fn korean_makes_sentences_where_english_has_semicolons() {
    let statements = Message::join(Separator::Semicolon, ["one", "two.", "three"]);
    assert_eq!(statements.in_english(), "one; two.; three");
    assert_eq!(statements.in_lang(Lang::Korean), "one. two. three");
}

#[test]
fn page_scripts_pass_every_argument_of_each_message() {
    for lang in Lang::ALL {
        let templates = lang.templates("Page");
        for (key, arguments) in page_keys() {
            let placeholders = templates[&key].split("{$").skip(1);
            for name in placeholders.filter_map(|rest| rest.split('}').next()) {
                assert!(arguments.contains(&format!(" {name}")), "{key} {name}");
            }
        }
    }
}

#[test]
fn arguments_are_not_interpreted_and_large_numbers_keep_every_digit() {
    let path = "\x1b[2J{ $line }\n";
    let message = Message::phrase("Location.File", &[("path", &path), ("cause", &u64::MAX)]);
    assert_eq!(message.to_string(), r"\u{1b}[2J{ $line }\n: 18446744073709551615");
}

#[test]
fn a_stored_message_with_an_unknown_key_falls_back_to_english() {
    let message = Message::phrase("Location.File", &[("path", &"a.in"), ("cause", &"b")]);
    let stored = serde_json::to_string(&message).unwrap();
    assert_eq!(serde_json::from_str::<Message>(&stored).unwrap(), message);
    for changed in [stored.replace("File", "Gone"), stored.replace("cause", "gone")] {
        let read: Message = serde_json::from_str(&changed).unwrap();
        assert_eq!(read, Message::verbatim("a.in: b"));
    }
}
