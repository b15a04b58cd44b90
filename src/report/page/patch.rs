//! Shows a patch: the changed lines among the lines around them.

use maud::{Markup, html};

use super::markup::prose;
use crate::patch::{LineKind, Patch};
use crate::text::{ToMessage, messages};

messages! {
    enum PatchCaption {
        Heading,
    }
}

pub fn patch_view(patch: &Patch) -> Markup {
    let lines = patch.hunks.iter().flat_map(|hunk| &hunk.lines);
    let width = lines.filter_map(|line| line.number).max().unwrap_or(0).to_string().len();
    html! {
        p.patch-heading { strong { (PatchCaption::Heading) } " " (prose(patch.headline())) }
        pre.patch tabindex="0" {
            @for (index, hunk) in patch.hunks.iter().enumerate() {
                @if index > 0 { span { small { (format!("{:>width$}", '⋮')) } "\n" } }
                @for line in &hunk.lines {
                    @let number = line.number.map(|number| number.to_string()).unwrap_or_default();
                    span class=[class_of(line.kind)] {
                        // The style sheet makes the line number and the sign unselectable, so that
                        // a reader who copies the patch gets only code.
                        small { (format!("{number:>width$} {} ", line.kind.sign())) }
                        (line.text.to_message()) "\n"
                    }
                }
            }
        }
    }
}

fn class_of(kind: LineKind) -> Option<&'static str> {
    match kind {
        LineKind::Context => None,
        LineKind::Removed => Some("removed"),
        LineKind::Added => Some("added"),
    }
}
