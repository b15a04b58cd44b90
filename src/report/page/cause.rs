//! Shows how a solver did and why it fails: the count of each verdict, the error, the cause and
//! the fix. The teacher's page and a student's feedback both use these parts.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::markup::prose;
use crate::judge::{SourceLine, Verdict};
use crate::report::record::DiagnosisRecord;
use crate::report::verdicts::verdict_in_words;
use crate::text::{Message, ToMessage, messages};

messages! {
    enum ResultText {
        PassedAll { cases: usize },
        Passed { passed: usize, cases: usize },
        /// How many cases got one verdict.
        Count { verdict: Message, cases: usize },
        Fix,
    }
}

/// Says how many cases were passed. `verdicts` has the verdict on each case.
pub fn passed_count(verdicts: &[Verdict]) -> Markup {
    let cases = verdicts.len();
    let passed = verdicts.iter().filter(|&&verdict| verdict == Verdict::Accepted).count();
    html! {
        @if passed == cases {
            p { (ResultText::PassedAll { cases }) }
        } @else {
            p { (ResultText::Passed { passed, cases }) }
        }
    }
}

/// Lists how often each verdict other than `AC` occurs in `verdicts`.
pub fn failure_list(verdicts: &[Verdict]) -> Markup {
    let mut counts = BTreeMap::new();
    for &verdict in verdicts.iter().filter(|&&verdict| verdict != Verdict::Accepted) {
        *counts.entry(verdict).or_insert(0) += 1;
    }
    html! {
        @if !counts.is_empty() {
            ul.tally {
                @for (verdict, cases) in counts {
                    li.verdict data-verdict=(verdict.code()) {
                        (ResultText::Count { verdict: verdict_in_words(verdict), cases })
                    }
                }
            }
        }
    }
}

/// Shows the note on a verdict. It stands out as an error only if the solver is at fault.
pub fn failure_note(note: &Message, verdict: Verdict) -> Markup {
    let is_error = verdict.shows_a_bug() || verdict == Verdict::CompileError;
    html! {
        @if !note.is_empty() { p class=(if is_error { "error" } else { "remark" }) { (prose(note)) } }
    }
}

/// Shows the line at fault, the cause, the fix and the compiler's output, as far as they are known.
pub fn cause_view(
    line: Option<&SourceLine>,
    diagnosis: &DiagnosisRecord,
    compiler_output: Option<&str>,
) -> Markup {
    html! {
        @if let Some(quoted) = line.and_then(SourceLine::quoted) {
            pre.line { (quoted.to_message()) }
        }
        @if !diagnosis.explanation.is_empty() {
            div.cause { @for sentence in &diagnosis.explanation { p { (prose(sentence)) } } }
        }
        @for fix in &diagnosis.fixes {
            p.fix { strong { (ResultText::Fix) } " " (prose(fix)) }
        }
        @if let Some(output) = compiler_output {
            // Converting each line to a `Message` escapes its control characters.
            pre.compiler tabindex="0" { @for line in output.lines() { (line.to_message()) "\n" } }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::page::plain_text;
    use Verdict::*;

    #[test]
    fn each_way_of_failing_is_counted() {
        let verdicts = [WrongAnswer, Accepted, TimeLimit, WrongAnswer, Skipped];
        assert_eq!(plain_text(&passed_count(&verdicts)), "It passed 1 of 5 cases.\n");
        assert_eq!(
            plain_text(&failure_list(&verdicts)),
            "- wrong answer: 2 cases\n- time limit exceeded: 1 case\n- not graded: 1 case\n"
        );
        assert_eq!(plain_text(&passed_count(&[Accepted; 2])), "It passed all 2 cases.\n");
    }
}
