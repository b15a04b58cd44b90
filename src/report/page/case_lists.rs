//! A report's lists of cases: those that some solver fails, and those that none fails.

use std::cmp::Reverse;

use maud::{Markup, html};

use super::markup::{long_list, prose};
use super::row::SolverRow;
use crate::judge::Verdict;
use crate::text::messages;

const FAILED_CASES_SHOWN: usize = 10;
const OTHER_CASES_SHOWN: usize = 100;

messages! {
    enum CaseListText {
        /// The heading of the cases that at least one solver fails.
        CasesWithFailures { count: usize },
        PartOf { part: usize, all: usize },
        /// The heading of the cases that no solver fails.
        CasesWithoutFailures { count: usize },
        NotAllRun,
    }
}

/// How many solvers ran one case, and how many failed it.
struct CaseCount {
    /// The button that opens the case.
    button: Markup,
    ran: usize,
    failed: usize,
}

/// Returns the section with both lists. `names` has the name of each case, in the same order as the
/// verdicts of each row.
pub fn case_lists<'a>(names: impl Iterator<Item = &'a str>, rows: &[SolverRow]) -> Markup {
    let present: Vec<&SolverRow> = rows.iter().filter(|row| !row.is_absent()).collect();
    let count_case = |(index, name): (usize, &str)| {
        let verdicts = present.iter().map(|row| row.verdicts[index]);
        let passed = verdicts.clone().filter(|&verdict| verdict == Verdict::Accepted).count();
        let failed = verdicts.filter(|verdict| verdict.fails_a_case()).count();
        let button = html! { button.link data-case=(index) { (name) } };
        CaseCount { button, ran: passed + failed, failed }
    };
    let (mut failed_cases, other_cases): (Vec<_>, Vec<_>) =
        names.enumerate().map(count_case).partition(|case| case.failed > 0);
    failed_cases.sort_by_key(|case| Reverse(case.failed));

    let failed_cases: Vec<Markup> = failed_cases.iter().map(failed_case_item).collect();
    let other_cases: Vec<Markup> = other_cases.into_iter().map(|case| case.button).collect();
    let was_stopped_early =
        |row: &SolverRow| row.skipped.is_some_and(|skipped| skipped < row.verdicts.len());
    html! {
        section #cases {
            div #catchers {
                h2 { (CaseListText::CasesWithFailures { count: failed_cases.len() }) }
                (long_list(&failed_cases, FAILED_CASES_SHOWN))
            }
            div #idle .names {
                h2 { (CaseListText::CasesWithoutFailures { count: other_cases.len() }) }
                @if rows.iter().any(was_stopped_early) {
                    p.caution { (prose(CaseListText::NotAllRun)) }
                }
                (long_list(&other_cases, OTHER_CASES_SHOWN))
            }
        }
    }
}

fn failed_case_item(case: &CaseCount) -> Markup {
    html! {
        (case.button)
        meter max=(case.ran) value=(case.failed) aria-hidden="true" {}
        span.number { (CaseListText::PartOf { part: case.failed, all: case.ran }) }
    }
}
