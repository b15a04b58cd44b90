//! The section that `check` adds to the page: its findings, and a plot of each solution's time
//! against the limit.
//!
//! The plot is a table with a small drawing in each row, so it needs no script, and its numbers can
//! also be read as text. The axis is logarithmic, since the times span several powers of ten.

use std::time::Duration;

use maud::{Markup, html};

use super::findings::{CheckPart, CheckRecord, time_text};
use super::terminal::{CheckCaption, subtask_name};
use crate::job::check::{PASS_FACTOR, RequiredOutcome, SolverTime, TIME_OUT_FACTOR};
use crate::report::columns::Caption;
use crate::report::page::prose;
use crate::text::messages;

/// The time at the left end of the axis. Shorter times are drawn there too.
const SHORTEST_TIME: Duration = Duration::from_millis(1);
/// The percentage of the width that stays free at each end of the axis, for the labels.
const AXIS_MARGIN: f64 = 6.0;

messages! {
    enum PlotText {
        Heading,
        MustPass,
        MustTimeOut,
        /// Explains the marks in the plot.
        Legend,
    }
}

/// Maps times to positions, which are percentages of the drawing's width.
struct TimeAxis {
    /// How many powers of ten the axis spans.
    decades: u32,
}

impl TimeAxis {
    fn up_to(longest: Duration) -> Self {
        Self { decades: decades_to(longest).ceil().max(1.0) as u32 }
    }

    fn position(&self, time: Duration) -> f64 {
        let share = decades_to(time) / f64::from(self.decades);
        AXIS_MARGIN + share * (100.0 - 2.0 * AXIS_MARGIN)
    }

    /// Returns the powers of ten on the axis.
    fn ticks(&self) -> impl Iterator<Item = Duration> {
        (0..=self.decades).map(|exponent| SHORTEST_TIME.mul_f64(10f64.powi(exponent as i32)))
    }
}

/// Returns how many powers of ten `time` is above the start of the axis.
fn decades_to(time: Duration) -> f64 {
    time.max(SHORTEST_TIME).div_duration_f64(SHORTEST_TIME).log10()
}

fn percent(value: f64) -> String {
    format!("{value:.2}%")
}

impl CheckRecord {
    /// Returns the section for the page.
    pub(in crate::report) fn page_section(&self) -> Markup {
        html! {
            section.check {
                h2 { (PlotText::Heading) }
                @for part in &self.parts { (part_view(part)) }
                div.times { (self.times_plot()) }
                p.hint { (PlotText::Legend) }
            }
        }
    }

    fn times_plot(&self) -> Markup {
        let evidence = &self.evidence;
        let times = evidence.subtasks.iter().flat_map(|subtask| &subtask.times).map(|run| run.time);
        let margin_ends = evidence.solver_limits.iter().map(|limit| limit.mul_f64(TIME_OUT_FACTOR));
        let axis = TimeAxis::up_to(times.chain(margin_ends).max().unwrap_or_default());
        html! {
            table {
                thead {
                    tr {
                        th { (Caption::Solver) }
                        th { (Caption::Time) }
                        th.drawing { (axis_labels(&axis)) }
                    }
                }
                @for subtask in &evidence.subtasks {
                    tbody {
                        tr { th colspan="3" scope="rowgroup" { (subtask_name(subtask, self.has_subtasks)) } }
                        @for &run in &subtask.times { (self.time_row(run, &axis)) }
                    }
                }
            }
        }
    }

    fn time_row(&self, run: SolverTime, axis: &TimeAxis) -> Markup {
        let limit = self.evidence.solver_limits[run.solver];
        let margin_start = axis.position(limit.div_f64(PASS_FACTOR));
        let margin_width = axis.position(limit.mul_f64(TIME_OUT_FACTOR)) - margin_start;
        let (class, required_outcome) = match run.required_outcome {
            Some(RequiredOutcome::MustPass) => ("must-pass", Some(PlotText::MustPass)),
            Some(RequiredOutcome::MustTimeOut) => ("must-time-out", Some(PlotText::MustTimeOut)),
            None => ("free", None),
        };
        html! {
            tr class=(class) {
                td.solver { (self.solver_names[run.solver]) }
                td.time {
                    (time_text(run))
                    @if let Some(required_outcome) = required_outcome { " " small { (required_outcome) } }
                }
                td.drawing {
                    svg aria-hidden="true" {
                        rect.margin x=(percent(margin_start)) width=(percent(margin_width)) height="100%" {}
                        @for tick in axis.ticks() { (vertical_line("tick", axis.position(tick))) }
                        (vertical_line("limit", axis.position(limit)))
                        @let position = percent(axis.position(run.time));
                        @if run.is_stopped { line.beyond x1=(position) x2="100%" y1="50%" y2="50%" {} }
                        circle cx=(position) cy="50%" r="5" {}
                    }
                }
            }
        }
    }
}

fn part_view(part: &CheckPart) -> Markup {
    let has_passed = part.findings.is_empty();
    html! {
        p {
            b { (part.topic) } " "
            @if has_passed { b.passed { (CheckCaption::Passed) } } @else { b.failed { (CheckCaption::Failed) } }
            " " (prose(&part.summary))
        }
        @if !has_passed || !part.remarks.is_empty() {
            ul { @for line in part.findings.iter().chain(&part.remarks) { li { (prose(line)) } } }
        }
    }
}

fn axis_labels(axis: &TimeAxis) -> Markup {
    html! {
        svg {
            @for tick in axis.ticks() {
                text x=(percent(axis.position(tick))) y="70%" { (format!("{tick:?}")) }
            }
        }
    }
}

fn vertical_line(class: &str, position: f64) -> Markup {
    html! { line class=(class) x1=(percent(position)) x2=(percent(position)) y1="0" y2="100%" {} }
}
