//! Small pieces of HTML that several parts of a page use.

use maud::{Markup, html};

use crate::judge::Verdict;
use crate::report::verdicts::labelled;
use crate::text::{ToMessage, messages};

messages! {
    enum ListControl {
        ShowAll { count: usize },
    }
}

/// Shows one of baem's sentences, in which backticks mark code. If the backticks do not pair up,
/// some belong to a user's text, and all are shown as they are.
pub fn prose(sentence: impl ToMessage) -> Markup {
    let text = sentence.to_message().to_string();
    if !text.matches('`').count().is_multiple_of(2) {
        return html! { (text) };
    }
    html! {
        @for (index, part) in text.split('`').enumerate() {
            @if index % 2 == 0 { (part) } @else { code { (part) } }
        }
    }
}

/// Shows a verdict as a label, which the style sheet colours.
pub fn badge(verdict: Verdict) -> Markup {
    html! { span.verdict data-verdict=(verdict.code()) { (labelled(verdict)) } }
}

/// Shows the first `shown_count` items of a list, and the others on request.
pub fn long_list(items: &[Markup], shown_count: usize) -> Markup {
    let (shown, folded) = items.split_at(shown_count.min(items.len()));
    html! {
        ol { @for item in shown { li { (item) } } }
        @if !folded.is_empty() {
            details {
                summary { (ListControl::ShowAll { count: items.len() }) }
                ol { @for item in folded { li { (item) } } }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paired_backticks_become_code_and_all_text_is_escaped() {
        for (sentence, expected) in [
            ("add `#include <deque>`", "add <code>#include &lt;deque&gt;</code>"),
            ("undefined reference to `main'", "undefined reference to `main'"),
            ("<b>\x1b", r"&lt;b&gt;\u{1b}"),
        ] {
            assert_eq!(prose(sentence).into_string(), expected);
        }
    }
}
