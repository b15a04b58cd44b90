//! Shows one case: the answer beside a solver's output, the input, and the replay.

use maud::{Markup, Render, html};

use crate::judge::{LineDifference, RunResult};
use crate::text::{ToMessage, messages};

messages! {
    enum CaseCaption {
        Expected,
        Actual,
        NoOutput,
        FirstDifference { line: usize },
        NoMoreLines,
        EmptyLine,
        Input,
    }
}

/// The layout of a case. A report's script can show any run by filling in an empty copy of this
/// layout. It finds each place to fill by its `data-slot` attribute.
#[derive(Default)]
pub struct CaseView {
    pub answers: Markup,
    pub input: Markup,
    /// The replay of the game. It is empty for a problem without replays.
    pub replay: Markup,
}

impl Render for CaseView {
    fn render(&self) -> Markup {
        html! {
            div data-slot="answers" { (self.answers) }
            div.case {
                div data-slot="input" { (self.input) }
                div data-slot="replay" { (self.replay) }
            }
        }
    }
}

/// Shows the right answer, and what `run` printed instead. Two long texts may have the same
/// beginning, so for long texts this shows the first line that differs.
pub fn answers(answer: impl ToMessage, run: Option<&RunResult>) -> Markup {
    if let Some(difference) = run.and_then(|run| run.difference.as_deref()) {
        return differing_lines(difference);
    }
    html! {
        dl {
            dt { (CaseCaption::Expected) }
            dd.expected { samp { (answer.to_message()) } }
            @if let Some(run) = run {
                dt { (CaseCaption::Actual) }
                dd.actual {
                    @if run.output.is_empty() {
                        (CaseCaption::NoOutput)
                    } @else {
                        samp { (run.output.to_message()) }
                    }
                }
            }
        }
    }
}

fn differing_lines(difference: &LineDifference) -> Markup {
    let line_or_end = |line: &Option<String>| match line.as_deref() {
        None => html! { (CaseCaption::NoMoreLines) },
        Some("") => html! { (CaseCaption::EmptyLine) },
        Some(text) => html! { samp { (text.to_message()) } },
    };
    html! {
        p.label { (CaseCaption::FirstDifference { line: difference.line }) }
        dl {
            dt { (CaseCaption::Expected) }
            dd.expected { (line_or_end(&difference.expected)) }
            dt { (CaseCaption::Actual) }
            dd.actual { (line_or_end(&difference.actual)) }
        }
    }
}

/// Shows an input exactly, so that it can be copied.
pub fn input_box(input: &str) -> Markup {
    html! {
        p.label { (CaseCaption::Input) }
        // A browser drops a line break that directly follows `<pre>`, but not one within `<samp>`.
        pre.input tabindex="0" { samp { (input) } }
    }
}
