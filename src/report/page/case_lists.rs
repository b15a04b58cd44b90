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

/// How the rows of a report did on one case.
struct CaseCount {
    /// The button that opens the case.
    button: Markup,
    ran: usize,
    failed: usize,
}

/// Lists the cases with these names, which are in the order of each row's verdicts.
pub fn case_lists<'a>(names: impl Iterator<Item = &'a str>, rows: &[SolverRow]) -> Markup {
    let present: Vec<&SolverRow> = rows.iter().filter(|row| !row.is_absent()).collect();
    let count_case = |(index, name): (usize, &str)| {
        let verdicts = present.iter().map(|row| row.verdicts[index]);
        let passed = verdicts.clone().filter(|&verdict| verdict == Verdict::Accepted).count();
        let failed = verdicts.filter(|verdict| verdict.fails_a_case()).count();
        let button = html! { button.link data-case=(index) { (name) } };
        CaseCount { button, ran: passed + failed, failed }
    };
    let (mut catchers, idle): (Vec<_>, Vec<_>) =
        names.enumerate().map(count_case).partition(|case| case.failed > 0);
    catchers.sort_by_key(|case| Reverse(case.failed));

    let catchers: Vec<Markup> = catchers.iter().map(failed_case_item).collect();
    let idle: Vec<Markup> = idle.into_iter().map(|case| case.button).collect();
    let was_stopped_early =
        |row: &SolverRow| row.skipped.is_some_and(|skipped| skipped < row.verdicts.len());
    html! {
        section #cases {
            div #catchers {
                h2 { (CaseListText::CasesWithFailures { count: catchers.len() }) }
                (long_list(&catchers, FAILED_CASES_SHOWN))
            }
            div #idle .names {
                h2 { (CaseListText::CasesWithoutFailures { count: idle.len() }) }
                @if rows.iter().any(was_stopped_early) {
                    p.caution { (prose(CaseListText::NotAllRun)) }
                }
                (long_list(&idle, OTHER_CASES_SHOWN))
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
