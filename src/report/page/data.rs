//! Builds the JSON data of the web page. `web/data.d.ts` describes the same data to the script.

use std::collections::BTreeMap;
use std::io::{self, Write};

use rustc_hash::FxHashMap;
use serde::Serialize;
use strum::VariantArray;

use super::document::{self, Shown, shown};
use super::recording_json::{MistakeJson, RecordingJson};
use super::row::SolverRow;
use crate::diagnosis::Counterexample;
use crate::job::class::Scale;
use crate::judge::{RunResult, Verdict};
use crate::report::record::DiagnosisRecord;
use crate::report::verdicts::labelled;
use crate::snake::game::{Case, Second};
use crate::snake::mistakes::Model;
use crate::snake::replay::{Comparison, Recording, game_to_replay};
use crate::subtask::{Points, Terms};
use crate::text::{Lang, ToMessage};

// Limit the embedded inputs and recordings, so that the page opens quickly.
const MAX_BYTES_PER_INPUT: usize = 64 << 10;
const MAX_TOTAL_INPUT_BYTES: usize = 4 << 20;
const MAX_SECONDS_PER_RECORDING: u32 = 100_000;
const MAX_TOTAL_RECORDED_SECONDS: u32 = 2_000_000;

#[derive(Default, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PageKind {
    Grading,
    Class,
    Feedback,
    Stress,
    #[default]
    Replay,
}

#[derive(Default, Serialize)]
pub struct Page {
    kind: PageKind,
    title: Shown,
    cautions: Vec<Shown>,
    solvers: Vec<SolverRow>,
    cases: Vec<CaseJson>,
    /// The name and the points of each subtask.
    subtasks: Vec<(Shown, f64)>,
    /// Recordings of games played with a mistake. Rows refer to them by index.
    mistaken: Vec<MistakeJson>,
    /// The outputs and notes of failing runs. Each is stored once, and rows refer to it by index.
    texts: Vec<Shown>,
    /// The second at which a replay opens.
    second: Option<u32>,
    /// The full mark of a class, if it is known.
    #[serde(rename = "fullMark")]
    full_mark: Option<f64>,
    /// The items that the teacher must review.
    pub review: Vec<ReviewJson>,
    /// The scale that turns the points of the subtasks into marks.
    #[serde(skip)]
    scale: Option<Scale>,
    #[serde(skip)]
    added: PageIndex,
}

/// The page data, plus the localized UI strings for its script.
#[derive(Serialize)]
struct LocalizedPage<'a> {
    #[serde(flatten)]
    page: &'a Page,
    words: BTreeMap<String, String>,
    /// The label of each verdict, by its code.
    verdicts: BTreeMap<&'static str, Shown>,
}

/// Tracks what has been added to the page, to avoid duplicates and enforce the size limits.
#[derive(Default)]
struct PageIndex {
    /// The position of each text in the page's `texts`.
    texts: FxHashMap<Shown, usize>,
    /// The right game of each case that has a replay, by the index of the case.
    games: FxHashMap<usize, (Case, Recording)>,
    /// The case and the model of each entry in the page's `mistaken`.
    mistaken: Vec<(usize, Model)>,
    input_bytes: usize,
    recorded_seconds: u32,
}

/// One item that the teacher must review.
#[derive(Serialize)]
pub struct ReviewJson {
    /// The student, or a submission that could not be matched to a student.
    pub who: Shown,
    /// The reason code for holding the mark.
    pub held: &'static str,
    /// The suggested decision.
    pub suggested: Shown,
    pub detail: Shown,
}

#[derive(Serialize)]
struct CaseJson {
    name: Shown,
    answer: Shown,
    /// How many solvers fail the case.
    catches: usize,
    input: Option<String>,
    recording: Option<RecordingJson>,
}

impl Page {
    pub fn new(
        kind: PageKind,
        title: impl ToMessage,
        cautions: impl IntoIterator<Item: ToMessage>,
    ) -> Self {
        Self {
            kind,
            title: shown(title),
            cautions: cautions.into_iter().map(shown).collect(),
            ..Self::default()
        }
    }

    /// Returns the page of `replay`, which has one case and opens at the second `at`.
    pub fn of_replay(
        name: &str,
        case: &Case,
        right: &Recording,
        mistaken: Option<&Comparison>,
        at: Option<Second>,
    ) -> Self {
        let mut page = Self {
            title: shown(name),
            mistaken: Vec::from_iter(mistaken.map(|compared| MistakeJson::of(compared, right))),
            second: at.map(|second| second.0),
            ..Self::default()
        };
        let index = page.add_case(name, right.last_second, 0);
        page.cases[index].input = Some(case.to_string());
        page.cases[index].recording = Some(RecordingJson::of(right));
        page
    }

    /// Makes the page show all points on the gradebook's scale.
    pub fn set_scale(&mut self, scale: Scale) {
        self.scale = Some(scale);
        self.full_mark = scale.full_mark.map(Points::as_f64);
    }

    pub fn add_subtask(&mut self, terms: &Terms) {
        let points = self.scale.map_or(terms.points, |scale| scale.apply(terms.points));
        self.subtasks.push((shown(&terms.name), points.as_f64()));
    }

    /// Adds a case without its input, and returns its index. `catches` counts the solvers that fail
    /// it.
    pub fn add_case(
        &mut self,
        name: impl ToMessage,
        answer: impl ToMessage,
        catches: usize,
    ) -> usize {
        self.cases.push(CaseJson {
            name: shown(name),
            answer: shown(answer),
            catches,
            input: None,
            recording: None,
        });
        self.cases.len() - 1
    }

    /// Adds a counterexample as a case, with its input if there is room, and returns its index.
    pub fn add_counterexample(&mut self, name: impl ToMessage, found: &Counterexample) -> usize {
        let index = self.add_case(name, &found.answer, 1);
        let input = found.case.to_text();
        if self.has_room_for(index, input.len()) {
            self.add_case_input(index, input.as_bytes(), game_to_replay(found).cloned());
        }
        index
    }

    /// Whether the case at `index` has no input yet, and one of this size fits on the page.
    pub fn has_room_for(&self, index: usize, input_bytes: usize) -> bool {
        self.cases[index].input.is_none()
            && input_bytes <= MAX_BYTES_PER_INPUT
            && self.added.input_bytes + input_bytes <= MAX_TOTAL_INPUT_BYTES
    }

    /// Adds the input of the case at `index`, and a replay of `game` if that is short enough.
    pub fn add_case_input(&mut self, index: usize, input: &[u8], game: Option<Case>) {
        self.added.input_bytes += input.len();
        self.cases[index].input = Some(String::from_utf8_lossy(input).into_owned());
        if let Some(case) = game
            && let Ok(recording) = Recording::of_right_game(&case, self.seconds_left())
        {
            self.added.recorded_seconds += recording.last_second.0;
            self.cases[index].recording = Some(RecordingJson::of(&recording));
            self.added.games.insert(index, (case, recording));
        }
    }

    /// Adds a solver's row, with its diagnosis and a replay of each mistake that it names.
    /// `failures` are the solver's failing runs, each with the index of its case.
    pub fn add_solver<'a>(
        &mut self,
        mut row: SolverRow,
        diagnosis: &DiagnosisRecord,
        failures: impl Iterator<Item = (usize, &'a RunResult)>,
    ) {
        row.failures = failures
            .map(|(case, run)| [case, self.intern(&run.output), self.intern(run.note())])
            .collect();

        row.diagnosis = shown(&diagnosis.summary);
        row.explanation = diagnosis.explanation.iter().map(shown).collect();
        row.fixes = diagnosis.fixes.iter().map(shown).collect();
        row.is_explained = diagnosis.names_a_cause;
        row.mistakes = diagnosis.models.len();
        if let Some(&[first_failed_case, ..]) = row.failures.first() {
            for &model in &diagnosis.models {
                row.mistaken.extend(self.add_mistaken_game(first_failed_case, model));
            }
        }

        self.solvers.push(row);
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let verdicts =
            Verdict::VARIANTS.iter().map(|&verdict| (verdict.code(), shown(labelled(verdict))));
        let localized_page = LocalizedPage {
            page: self,
            words: Lang::chosen().templates("Page"),
            verdicts: verdicts.collect(),
        };
        document::write(&serde_json::to_string(&localized_page)?, out)
    }

    /// Records how `model` plays the case at `index`, unless the page has that game already, and
    /// returns its position in `mistaken`. Returns None if there is no room for it.
    fn add_mistaken_game(&mut self, index: usize, model: Model) -> Option<usize> {
        let known_position = self.added.mistaken.iter().position(|&game| game == (index, model));
        if known_position.is_some() {
            return known_position;
        }

        let (case, right) = self.added.games.get(&index)?;
        let seconds_left = self.seconds_left();
        if seconds_left <= right.last_second {
            return None;
        }

        let compared = Comparison::of(model, case, right, seconds_left);
        self.mistaken.push(MistakeJson::of(&compared, right));
        self.added.recorded_seconds += compared.recording.last_second.0;
        self.added.mistaken.push((index, model));
        Some(self.mistaken.len() - 1)
    }

    /// Returns how long the next recording may be.
    pub fn seconds_left(&self) -> Second {
        let unused = MAX_TOTAL_RECORDED_SECONDS - self.added.recorded_seconds;
        Second(unused.min(MAX_SECONDS_PER_RECORDING))
    }

    /// Adds `text` to `texts` unless it is there already, and returns its index.
    fn intern(&mut self, text: impl ToMessage) -> usize {
        *self.added.texts.entry(shown(text)).or_insert_with_key(|text| {
            self.texts.push(text.clone());
            self.texts.len() - 1
        })
    }
}
