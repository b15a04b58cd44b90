//! The top of a report: the held marks, the spread of the scores, the commonest causes, and who has
//! no result.
//!
//! A mark is *held* when baem leaves it empty until the teacher has reviewed it.

use std::cmp::Reverse;

use maud::{Markup, html};

use super::markup::{long_list, prose};
use super::row::SolverRow;
use crate::subtask::Points;
use crate::text::{Message, ToMessage, messages};

/// The histogram has this many bands below the full score, and one for the full score itself.
const BANDS: usize = 10;
const TALLEST_BAR_REM: f64 = 5.0;
const ITEMS_SHOWN: usize = 8;

messages! {
    enum OverviewText {
        ToDecide { count: usize },
        HowToDecide,
        Suggested(Message),
        Scores,
        NoScores,
        Band { from: String, to: String },
        Averages { mean: String, median: String, count: usize },
        Causes,
        Ungraded { count: usize },
        Absent { count: usize },
        Nobody,
    }
}

/// One item that the teacher must review.
pub struct ReviewItem {
    /// The student, or a submission that could not be matched to a student.
    pub who: Message,
    /// The code that says why the mark is held.
    pub held: &'static str,
    /// The suggested decision.
    pub suggested: Message,
    pub detail: Message,
}

/// Lists what the teacher must decide.
pub fn review_list(items: &[ReviewItem]) -> Markup {
    html! {
        section #review {
            h2 { (OverviewText::ToDecide { count: items.len() }) }
            p.hint { (prose(OverviewText::HowToDecide)) }
            ol {
                @for item in items {
                    li {
                        p { bdi { (item.who) } " " code.held { (item.held) } }
                        p { (prose(&item.detail)) }
                        @if !item.suggested.is_empty() {
                            p.hint { (prose(OverviewText::Suggested(item.suggested.clone()))) }
                        }
                    }
                }
            }
        }
    }
}

/// Sums up all rows. `full` is the most that a row can earn.
pub fn overview(rows: &[SolverRow], full: Points) -> Markup {
    let absent: Vec<Markup> =
        rows.iter().filter(|row| row.is_absent()).map(SolverRow::link).collect();
    let ungraded: Vec<Markup> = rows
        .iter()
        .filter(|row| row.points().is_none() && !row.is_absent())
        .map(|row| {
            let reason = row.skip_reason.as_ref().filter(|_| row.student.is_none());
            html! { (row.link()) p.hint { (prose(reason.unwrap_or(&row.note))) } }
        })
        .collect();

    html! {
        section #overview {
            div #scores { h2 { (OverviewText::Scores) } (score_spread(rows, full.as_f64())) }
            div #causes { h2 { (OverviewText::Causes) } (list_or_nobody(&causes(rows))) }
            div {
                div #ungraded {
                    h2 { (OverviewText::Ungraded { count: ungraded.len() }) }
                    (list_or_nobody(&ungraded))
                }
                @if !absent.is_empty() {
                    div #absent .names {
                        h2 { (OverviewText::Absent { count: absent.len() }) }
                        (long_list(&absent, ITEMS_SHOWN))
                    }
                }
            }
        }
    }
}

fn list_or_nobody(items: &[Markup]) -> Markup {
    html! {
        @if items.is_empty() {
            p.hint { (OverviewText::Nobody) }
        } @else {
            (long_list(items, ITEMS_SHOWN))
        }
    }
}

/// Returns a list item for each cause of failure, with the number of rows that have it, the
/// commonest first.
fn causes(rows: &[SolverRow]) -> Vec<Markup> {
    let mut counts: Vec<(String, usize)> = Vec::new();
    for cause in rows.iter().filter_map(SolverRow::cause) {
        match counts.iter_mut().find(|(known, _)| *known == cause) {
            Some((_, count)) => *count += 1,
            None => counts.push((cause, 1)),
        }
    }
    counts.sort_by_key(|(_, count)| Reverse(*count));
    let item = |(cause, count): (String, usize)| {
        html! { button.link data-cause=(cause) { (cause) } span.number { (count) } }
    };
    counts.into_iter().map(item).collect()
}

/// Draws the histogram of the scores, and gives their mean and their median.
fn score_spread(rows: &[SolverRow], full: f64) -> Markup {
    let mut scores: Vec<f64> =
        rows.iter().filter_map(SolverRow::points).map(Points::as_f64).collect();
    if scores.is_empty() {
        return html! { p.hint { (OverviewText::NoScores) } };
    }
    scores.sort_by(f64::total_cmp);

    let mut counts = [0u32; BANDS + 1];
    for score in &scores {
        // Adding 1e-9 keeps floating-point error from putting a score that is exactly on a boundary
        // into the lower band.
        let band = (score / full * BANDS as f64 + 1e-9) as usize;
        counts[band.min(BANDS)] += 1;
    }
    let tallest = f64::from(counts.into_iter().max().unwrap_or(1));
    let band_start = |band: usize| rounded(band as f64 * full / BANDS as f64);

    let count = scores.len();
    let mean = rounded(scores.iter().sum::<f64>() / count as f64);
    let median = rounded((scores[(count - 1) / 2] + scores[count / 2]) / 2.0);
    html! {
        ol.spread {
            @for (band, band_count) in counts.into_iter().enumerate() {
                @let range = OverviewText::Band { from: band_start(band), to: band_start(band + 1) };
                @let height = TALLEST_BAR_REM * f64::from(band_count) / tallest;
                li title=[(band < BANDS).then(|| range.to_message())] {
                    span.count { @if band_count > 0 { (band_count) } }
                    span.bar style=(format!("height:{height:.2}rem")) {}
                    span.hint { (band_start(band)) }
                }
            }
        }
        p.hint { (OverviewText::Averages { mean, median, count }) }
    }
}

/// Writes a number with at most two decimals.
fn rounded(number: f64) -> String {
    ((number * 100.0).round() / 100.0).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::Verdict::{self, *};
    use crate::report::page::plain_text;

    fn row(name: &str, verdicts: [Verdict; 2], score: Option<&str>) -> SolverRow {
        let mut row = SolverRow::without_results(name, verdicts[1]);
        row.verdicts = verdicts.into();
        row.score = score.map(|score| score.parse().unwrap());
        row
    }

    #[test]
    fn only_a_solver_without_a_score_is_listed_as_not_graded() {
        let rows = [
            row("right", [Accepted, Accepted], Some("100")),
            row("one-missing", [Accepted, Missing], Some("50")),
            row("all-missing", [Missing, Missing], Some("0")),
            row("stopped", [Accepted, Skipped], None),
        ];
        let text = plain_text(&overview(&rows, Points::HUNDRED));
        assert!(text.contains("Mean 50 and median 50, of 3 scores."), "{text}");
        let lists =
            "== Not graded (1) ==\n- stopped\n\n== Nothing handed in (1) ==\n- all-missing\n";
        assert!(text.ends_with(lists), "{text}");
    }
}
