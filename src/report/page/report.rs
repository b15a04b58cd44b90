//! `report.html`: collects the cases and the solvers of a job, and lays them out.
//!
//! Without its script, the page lists every solver's summary under the table. With the script it
//! shows one solver at a time, on whichever case the reader picks. `web/detail.js` puts that view
//! together from parts.
//!
//! A *part* is a piece of HTML that the page stores once and refers to by a `PartId`.

use std::collections::{BTreeMap, HashSet};
use std::io::{self, Write};

use maud::{Markup, html};
use serde::Serialize;
use strum::VariantArray;

use super::case::{CaseView, answers, input_box};
use super::case_lists::case_lists;
use super::cause::failure_note;
use super::document::HtmlFile;
use super::markup::{badge, prose};
use super::overview::{ReviewItem, overview, review_list};
use super::replay::{Replays, RightGame};
use super::row::SolverRow;
use super::shared_parts::{PartId, SharedParts};
use super::table::solver_table;
use crate::diagnosis::Counterexample;
use crate::job::class::Scale;
use crate::judge::{RunResult, Verdict};
use crate::report::record::DiagnosisRecord;
use crate::snake::game::{Case, Second};
use crate::snake::mistakes::Model;
use crate::snake::replay::game_to_replay;
use crate::subtask::Points;
use crate::text::{Message, ToMessage, messages};

// These limits let the page open quickly.
const MAX_BYTES_PER_INPUT: usize = 64 << 10;
/// Once the inputs and boards take this much HTML, no further input is added.
const MAX_TOTAL_CASE_BYTES: usize = 8 << 20;
/// Without the script, this many solvers are shown with the case that they fail.
const MAX_CASES_WITHOUT_SCRIPT: usize = 30;

messages! {
    enum PageText {
        Heading,
        StressHeading,
        Title { heading: Message, summary: Message },
        WithoutScript,
        Case,
        NoRoomForInput,
        OnlyFailedInputs,
        NoRoomForReplay,
    }
}

#[derive(PartialEq, Eq)]
pub enum PageKind {
    /// Every solver ran on the same cases.
    Grading,
    /// Each solver has a case of its own.
    Stress,
}

pub struct Page {
    kind: PageKind,
    summary: Message,
    cautions: Vec<Message>,
    /// The items that the teacher must review.
    pub review: Vec<ReviewItem>,
    /// The most points that the suite gives and, for a class, the gradebook mark that they are
    /// worth.
    pub scale: Scale,
    /// The section with the findings of `check`.
    pub check: Option<Markup>,
    rows: Vec<SolverRow>,
    /// The script's data on the runs of each solver, in the same order as `rows`.
    solvers: Vec<SolverRunParts>,
    cases: Vec<CaseParts>,
    parts: SharedParts,
    replays: Replays,
    /// How much HTML the inputs and the boards take so far.
    case_bytes: usize,
    solver_keys: HashSet<String>,
}

/// What the script needs in order to show any solver on any case.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct RunsJson<'a> {
    has_suite: bool,
    solvers: &'a [SolverRunParts],
    cases: &'a [CaseParts],
    /// The part with each verdict's badge, by the verdict's code.
    badges: BTreeMap<&'static str, PartId>,
    /// The part with the layout of a case, in which nothing is filled in.
    blank_case: PartId,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SolverRunParts {
    key: String,
    name: String,
    /// A letter for the verdict on each case.
    verdicts: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    is_absent: bool,
    /// The solver's failing runs, in the order of the suite.
    failures: Vec<FailureParts>,
    /// Why some cases were not run.
    #[serde(skip_serializing_if = "Option::is_none")]
    skip_note: Option<PartId>,
    /// The case that is shown with the solver's summary, which is usually its first failure.
    first_case: Option<usize>,
    /// The replay of `first_case`, with the right game beside the games that have the solver's
    /// mistakes.
    first_replay: Option<PartId>,
}

/// One failed run: the index of its case, the HTML that compares the answer with the output, and
/// the HTML of its note. This is a tuple struct so that it becomes a short JSON array, since a
/// class may have a hundred thousand failed runs.
#[derive(Serialize)]
struct FailureParts(usize, PartId, PartId);

#[derive(Serialize)]
struct CaseParts {
    name: String,
    /// The right answer, without any solver's output beside it.
    answers: PartId,
    /// The input, or the reason why the page lacks it.
    input: PartId,
    replay: Option<PartId>,
    #[serde(skip)]
    answer: Option<String>,
    #[serde(skip)]
    has_input: bool,
    #[serde(skip)]
    game: Option<RightGame>,
    /// A cache of this case's replays for solvers' summaries, keyed by the mistakes that each
    /// shows.
    #[serde(skip)]
    first_replays: Vec<(Vec<Model>, PartId)>,
}

impl Page {
    pub fn new(
        kind: PageKind,
        summary: impl ToMessage,
        cautions: impl IntoIterator<Item: ToMessage>,
    ) -> Self {
        Self {
            kind,
            summary: summary.to_message(),
            cautions: cautions.into_iter().map(|caution| caution.to_message()).collect(),
            review: Vec::new(),
            scale: Scale { full_score: Points::HUNDRED, full_mark: None },
            check: None,
            rows: Vec::new(),
            solvers: Vec::new(),
            cases: Vec::new(),
            parts: SharedParts::default(),
            replays: Replays::default(),
            case_bytes: 0,
            solver_keys: HashSet::new(),
        }
    }

    /// Adds a case without its input, and returns its index.
    pub fn add_case(
        &mut self,
        name: impl ToMessage,
        answer: Option<&str>,
        is_failed: bool,
    ) -> usize {
        let why_no_input =
            if is_failed { PageText::NoRoomForInput } else { PageText::OnlyFailedInputs };
        self.cases.push(CaseParts {
            name: name.to_message().to_string(),
            answers: self.parts.add(answer.map(|text| answers(text, None)).unwrap_or_default()),
            input: self.parts.add(html! { p.hint { (why_no_input) } }),
            replay: None,
            answer: answer.map(str::to_owned),
            has_input: false,
            game: None,
            first_replays: Vec::new(),
        });
        self.cases.len() - 1
    }

    /// Adds a counterexample as a case, with its input if there is room, and returns its index.
    pub fn add_counterexample(&mut self, name: impl ToMessage, found: &Counterexample) -> usize {
        let index = self.add_case(name, Some(&found.shown_answer()), true);
        let input = found.case.to_text();
        if self.can_add_input(index, input.len()) {
            self.add_input(index, &input);
            if let Some(game) = game_to_replay(found) {
                self.add_replay(index, Some(game.clone()));
            }
        }
        index
    }

    /// Whether the case at `index` has no input yet, and one of this size fits on the page.
    pub fn can_add_input(&self, index: usize, input_bytes: usize) -> bool {
        !self.cases[index].has_input
            && input_bytes <= MAX_BYTES_PER_INPUT
            && self.case_bytes + input_bytes <= MAX_TOTAL_CASE_BYTES
    }

    /// Returns the length of the longest game that the page still has room for.
    pub fn seconds_left(&self) -> Second {
        self.replays.seconds_left()
    }

    pub fn add_input(&mut self, index: usize, input: &str) {
        self.cases[index].input = self.add_case_part(input_box(input));
        self.cases[index].has_input = true;
    }

    /// Adds the replay of the case at `index`. If the game is too long, the page says so instead. A
    /// caller that already knows it to be too long passes `None`.
    pub fn add_replay(&mut self, index: usize, game: Option<Case>) {
        let game = game.and_then(|case| self.replays.record(case));
        let view = match &game {
            Some(game) => Replays::view_for_script(game),
            None => html! { p.hint { (prose(PageText::NoRoomForReplay)) } },
        };
        self.cases[index].replay = Some(self.add_case_part(view));
        self.cases[index].game = game;
    }

    /// Adds a solver's row. `failures` are its failing runs, each with the index of its case.
    /// `first_case` is shown with its summary, beside a replay of each mistake in `diagnosis`.
    pub fn add_solver<'a>(
        &mut self,
        mut row: SolverRow,
        diagnosis: &DiagnosisRecord,
        first_case: Option<usize>,
        failures: impl IntoIterator<Item = (usize, &'a RunResult)>,
    ) {
        let failures = failures.into_iter().map(|(case, run)| {
            let answers = answers(&self.cases[case].answer, Some(run));
            let note = failure_note(&run.note(), run.verdict);
            FailureParts(case, self.parts.add(answers), self.parts.add(note))
        });
        let failures = failures.collect();
        let skip_note =
            row.skip_reason.as_ref().map(|reason| failure_note(reason, Verdict::Skipped));

        row.key = self.new_key_for(&row);
        let solver = SolverRunParts {
            key: row.key.clone(),
            name: row.name.to_message().to_string(),
            verdicts: row.verdicts.iter().copied().map(verdict_letter).collect(),
            is_absent: row.is_absent(),
            failures,
            skip_note: skip_note.map(|note| self.parts.add(note)),
            first_case,
            first_replay: first_case.and_then(|case| self.first_replay(case, diagnosis)),
        };
        self.solvers.push(solver);
        self.rows.push(row);
    }

    pub fn write(mut self, out: &mut dyn Write) -> io::Result<()> {
        let badges = Verdict::VARIANTS
            .iter()
            .map(|&verdict| (verdict.code(), self.parts.add(badge(verdict))))
            .collect();
        let blank_case = self.parts.add(case_section("", &CaseView::default()));
        let runs = RunsJson {
            has_suite: self.kind == PageKind::Grading,
            solvers: &self.solvers,
            cases: &self.cases,
            badges,
            blank_case,
        };

        let title = PageText::Title { heading: self.heading(), summary: self.summary.clone() };
        let document =
            HtmlFile { title: title.into(), body: self.body(), games: self.replays.games() };
        document.write_with_runs(Some(runs), out)
    }

    fn heading(&self) -> Message {
        match self.kind {
            PageKind::Grading => PageText::Heading.into(),
            PageKind::Stress => PageText::StressHeading.into(),
        }
    }

    fn body(&self) -> Markup {
        let has_suite = self.kind == PageKind::Grading;
        let full = self.scale.full_mark.unwrap_or(self.scale.full_score);
        html! {
            main.report {
                header {
                    h1 { (self.heading()) }
                    p { (self.summary) }
                    @for caution in &self.cautions { p.caution { (prose(caution)) } }
                    p.hint.unscripted { (PageText::WithoutScript) }
                }
                @if let Some(check) = &self.check { (check) }
                @if !self.review.is_empty() { (review_list(&self.review)) }
                @if has_suite && self.rows.len() > 1 { (overview(&self.rows, full)) }
                (solver_table(&self.rows, self.scale))
                section #detail tabindex="-1" { (self.summaries()) }
                @if has_suite {
                    (case_lists(self.cases.iter().map(|case| case.name.as_str()), &self.rows))
                }
            }
            (self.parts.templates())
        }
    }

    /// Returns the summary of every solver. The first few that fail come with their case.
    fn summaries(&self) -> Markup {
        let mut first_cases: BTreeMap<usize, Markup> = self
            .solvers
            .iter()
            .enumerate()
            .filter_map(|(index, solver)| Some((index, self.first_case_of(solver)?)))
            .take(MAX_CASES_WITHOUT_SCRIPT)
            .collect();
        html! {
            @for (index, row) in self.rows.iter().enumerate() {
                article id=(row.anchor()) {
                    (row.summary(self.scale.full_score, self.scale.full_mark))
                    (first_cases.remove(&index).unwrap_or_default())
                }
            }
        }
    }

    fn first_case_of(&self, solver: &SolverRunParts) -> Option<Markup> {
        let case = &self.cases[solver.first_case?];
        let failed_answers = solver.failures.first().map(|FailureParts(_, answers, _)| *answers);
        let view = CaseView {
            answers: self.parts.get(failed_answers.unwrap_or(case.answers)),
            input: self.parts.get(case.input),
            replay: solver.first_replay.map(|part| self.parts.get(part)).unwrap_or_default(),
        };
        Some(case_section(&case.name, &view))
    }

    /// Returns the replay of the case at `index`, with the right game beside the games that have
    /// the mistakes of `diagnosis`. Solvers with the same mistakes share one replay.
    fn first_replay(&mut self, index: usize, diagnosis: &DiagnosisRecord) -> Option<PartId> {
        let models = &diagnosis.models;
        let case = &self.cases[index];
        if let Some((_, part)) = case.first_replays.iter().find(|(known, _)| known == models) {
            return Some(*part);
        }
        let Some(game) = &case.game else {
            return case.replay;
        };
        // `first_wrong_second` is a second of the solver's counterexample. Only a stress page shows
        // that case, so other pages ignore the value.
        let first_wrong = diagnosis.first_wrong_second.filter(|_| self.kind == PageKind::Stress);
        let view = self.replays.view(game, models, first_wrong);
        let part = self.add_case_part(view);
        self.cases[index].first_replays.push((models.clone(), part));
        Some(part)
    }

    /// Stores an input or a replay, and counts it towards the page's limit.
    fn add_case_part(&mut self, part: Markup) -> PartId {
        self.case_bytes += part.0.len();
        self.parts.add(part)
    }

    /// Returns a name for the row that needs no escaping in a URL, and that no other row has. It
    /// does not depend on the row's position, so a link still works after a regrade.
    fn new_key_for(&mut self, row: &SolverRow) -> String {
        let id = row.student.as_ref().map_or("", |student| &student.id);
        let is_safe = |character: char| character.is_alphanumeric() || "-./".contains(character);
        let label = format!("{} {id}", row.name).trim().replace(|next| !is_safe(next), "_");

        let mut key = label.clone();
        let mut number = 1;
        while !self.solver_keys.insert(key.clone()) {
            number += 1;
            key = format!("{label}~{number}");
        }
        key
    }
}

/// Shows a case under a solver's summary. For a case that the reader picks, the script also fills
/// in the run's verdict and note.
fn case_section(name: &str, view: &CaseView) -> Markup {
    html! {
        div.run {
            h3 { (PageText::Case) " " bdi data-slot="name" { (name) } " " span data-slot="verdict" {} }
            div data-slot="note" {}
            (view)
        }
    }
}

fn verdict_letter(verdict: Verdict) -> &'static str {
    match verdict {
        // `M` is already used for `MLE`.
        Verdict::Missing => "-",
        _ => &verdict.code()[..1],
    }
}
