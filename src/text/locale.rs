//! Rendering a message in one language, from that language's translation files. The files are in
//! the Fluent format (<https://projectfluent.org>).

use std::collections::BTreeMap;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

use super::node::Node;
use super::printable::escape_controls;

/// The Fluent messages of one language.
pub struct Locale(FluentBundle<FluentResource>);

impl Locale {
    /// Parses the Fluent `text`. `language` is a tag such as `en`, which selects the plural rules.
    pub fn new(language: &str, text: &str) -> Self {
        let resource =
            FluentResource::try_new(text.to_owned()).expect("the Fluent files are valid");
        let mut bundle = FluentBundle::new_concurrent(Vec::from_iter(language.parse().ok()));
        // Disable Unicode isolation marks, which terminals and spreadsheets would display.
        bundle.set_use_isolating(false);
        bundle.add_resource(resource).expect("no Fluent message is defined twice");
        bundle.add_function("OPTIONAL", optional).expect("no Fluent function is defined twice");
        Self(bundle)
    }

    /// Renders a message. Returns None if a key is unknown, or an argument is missing.
    pub fn render(&self, node: &Node) -> Option<String> {
        match node {
            Node::Verbatim(text) => Some(escape_controls(text)),
            Node::Number(number) => Some(number.to_string()),
            Node::List(separator, items) => {
                let items: Option<Vec<_>> = items.iter().map(|item| self.render(item)).collect();
                Some(join(&items?, &self.render(separator)?))
            }
            Node::Phrase(key, arguments) => {
                let (id, attribute) = key.split_once('.')?;
                let pattern = self.0.get_message(id)?.get_attribute(attribute)?.value();
                let mut values = FluentArgs::new();
                for (name, argument) in arguments {
                    values.set(name.as_ref(), self.value(argument)?);
                }

                let mut errors = Vec::new();
                let words = self.0.format_pattern(pattern, Some(&values), &mut errors);
                errors.is_empty().then(|| words.into_owned())
            }
        }
    }

    /// Returns the text of each attribute of a message, with its arguments left as `{$name}`
    /// placeholders.
    pub fn templates(&self, id: &str) -> BTreeMap<String, String> {
        let Some(message) = self.0.get_message(id) else {
            return BTreeMap::new();
        };
        let templates = message.attributes().map(|attribute| {
            let text = self.0.format_pattern(attribute.value(), None, &mut Vec::new());
            (attribute.id().to_owned(), text.into_owned())
        });
        templates.collect()
    }

    /// Converts an argument of a message to a Fluent value. A number stays a number, so that Fluent
    /// can choose the plural form. Anything else is rendered to text.
    fn value(&self, argument: &Node) -> Option<FluentValue<'static>> {
        Some(match *argument {
            // Fluent stores numbers as `f64`, which is exact only below 2^53. Larger values, such
            // as seeds, are passed as text to avoid rounding.
            Node::Number(number) if number < 1 << f64::MANTISSA_DIGITS => number.into(),
            _ => self.render(argument)?.into(),
        })
    }
}

/// Joins `items` with `separator`. If the separator begins with a full stop, that full stop is left
/// out after an item that already ends in `.`, `!` or `?`.
fn join(items: &[String], separator: &str) -> String {
    let mut text = String::new();
    for (index, item) in items.iter().enumerate() {
        if index > 0 {
            let has_ended = text.ends_with(['.', '!', '?']);
            text += if has_ended { separator.trim_start_matches('.') } else { separator };
        }
        text += item;
    }
    text
}

/// Implements the Fluent function `OPTIONAL($value, before: "(", after: ")")`. It returns the value
/// between `before` and `after`, or an empty string if the value is empty.
fn optional<'a>(values: &[FluentValue<'a>], affixes: &FluentArgs) -> FluentValue<'a> {
    let text = |value: Option<&FluentValue>| match value {
        Some(FluentValue::String(text)) => text.to_string(),
        Some(FluentValue::Number(number)) => number.as_string().into_owned(),
        _ => String::new(),
    };
    let value = text(values.first());
    if value.is_empty() {
        return value.into();
    }
    format!("{}{value}{}", text(affixes.get("before")), text(affixes.get("after"))).into()
}
