//! Building the JSON data of the HTML report, as `web/data.d.ts` describes it to the script.

use std::collections::BTreeMap;
use std::io::{self, Write};

use rustc_hash::FxHashMap;
use serde::Serialize;
use strum::VariantArray;

use super::document;
use super::recording_json::{MistakeJson, RecordingJson};
use super::row::SolverRow;
use super::shown::{Shown, shown};
use crate::diagnosis::{Counterexample, Diagnosis};
use crate::job::class::Scale;
use crate::judge::{RunResult, Verdict};
use crate::report::verdicts::labelled;
use crate::snake::diagnosis::NamesModels;
use crate::snake::game::{Case, Second};
use crate::snake::mistakes::Model;
use crate::snake::replay::{Comparison, Recording, game_to_replay};
use crate::subtask::{Points, Terms};
use crate::text::{Lang, ToMessage};

/// Size limits that keep a report quick to open: for one item, and for all together.
const INPUT_BYTES: (usize, usize) = (64 << 10, 4 << 20);
const RECORDED_SECONDS: (u32, u32) = (100_000, 2_000_000);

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
    /// The name and the points of each.
    subtasks: Vec<(Shown, f64)>,
    mistaken: Vec<MistakeJson>,
    /// Outputs and notes, each once.
    texts: Vec<Shown>,
    /// The second at which a replay opens.
    second: Option<u32>,
    /// The full mark of a class, if it is known.
    #[serde(rename = "fullMark")]
    full_mark: Option<f64>,
    /// What the teacher of a class must decide.
    pub review: Vec<ReviewJson>,
    /// Puts the points of the subtasks on the scale of the marks.
    #[serde(skip)]
    scale: Option<Scale>,
    #[serde(skip)]
    added: PageIndex,
}

/// A page, with the words that its script puts around the data.
#[derive(Serialize)]
struct WordedPage<'a> {
    #[serde(flatten)]
    page: &'a Page,
    words: BTreeMap<String, String>,
    /// By their codes.
    verdicts: BTreeMap<&'static str, Shown>,
}

/// What is on the page already.
#[derive(Default)]
struct PageIndex {
    texts: FxHashMap<Shown, usize>,
    games: FxHashMap<usize, (Case, Recording)>,
    mistaken: Vec<(usize, Model)>,
    input_bytes: usize,
    recorded_seconds: u32,
}

#[derive(Serialize)]
pub struct ReviewJson {
    /// A student, or a hand-in without an owner.
    pub who: Shown,
    pub held: &'static str,
    pub suggested: Shown,
    pub detail: Shown,
}

#[derive(Serialize)]
struct CaseJson {
    name: Shown,
    answer: Shown,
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

    pub fn of_replay(
        name: &str,
        case: &Case,
        right: &Recording,
        mistaken: Option<&Comparison>,
        at: Option<Second>,
    ) -> Self {
        let mut page = Self {
            title: shown(name),
            mistaken: Vec::from_iter(mistaken.map(|it| MistakeJson::of(it, right))),
            second: at.map(|at| at.0),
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

    /// Returns the case's index.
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

    /// Returns the case's index.
    pub fn add_counterexample(&mut self, name: impl ToMessage, found: &Counterexample) -> usize {
        let (index, input) = (self.add_case(name, &found.answer, 1), found.case.to_text());
        if self.has_room_for(index, input.len()) {
            self.show_case(index, input.as_bytes(), game_to_replay(found).cloned());
        }
        index
    }

    /// Also false if the case is already shown.
    pub fn has_room_for(&self, index: usize, input_bytes: usize) -> bool {
        self.cases[index].input.is_none()
            && input_bytes <= INPUT_BYTES.0
            && self.added.input_bytes + input_bytes <= INPUT_BYTES.1
    }

    /// `game` is None for a case of another problem.
    pub fn show_case(&mut self, index: usize, input: &[u8], game: Option<Case>) {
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

    /// `failures` are the solver's failing runs, each with the index of its case.
    pub fn add_solver<'a>(
        &mut self,
        mut row: SolverRow,
        diagnosis: Option<&Diagnosis>,
        failures: impl Iterator<Item = (usize, &'a RunResult)>,
    ) {
        row.failures = failures
            .map(|(case, run)| [case, self.text(&run.output), self.text(run.note())])
            .collect();
        if let Some(diagnosis) = diagnosis {
            row.diagnosis = shown(diagnosis);
            row.explanation = diagnosis.explanation().iter().map(shown).collect();
            row.fixes = diagnosis.fixes().iter().map(shown).collect();
            (row.is_explained, row.mistakes) =
                (diagnosis.names_a_cause(), diagnosis.models().count());
            let first = row.failures.first().map(|&[case, ..]| case);
            let games = diagnosis.models().map(|model| self.mistaken_game(first?, model));
            row.mistaken = games.flatten().collect();
        }
        self.solvers.push(row);
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let verdicts = Verdict::VARIANTS.iter().map(|&it| (it.code(), shown(labelled(it))));
        let worded = WordedPage {
            page: self,
            words: Lang::chosen().templates("Page"),
            verdicts: verdicts.collect(),
        };
        document::write(&serde_json::to_string(&worded)?, out)
    }

    fn mistaken_game(&mut self, index: usize, model: Model) -> Option<usize> {
        let mut recorded = self.added.mistaken.iter();
        if let Some(position) = recorded.position(|&it| it == (index, model)) {
            return Some(position);
        }
        let (case, right) = self.added.games.get(&index)?;
        let horizon = Some(self.seconds_left()).filter(|&left| left > right.last_second)?;
        let compared = Comparison::of(model, case, right, horizon);
        self.mistaken.push(MistakeJson::of(&compared, right));
        self.added.recorded_seconds += compared.recording.last_second.0;
        self.added.mistaken.push((index, model));
        Some(self.mistaken.len() - 1)
    }

    /// How long the next recording may be.
    pub fn seconds_left(&self) -> Second {
        Second((RECORDED_SECONDS.1 - self.added.recorded_seconds).min(RECORDED_SECONDS.0))
    }

    /// Returns the index in `texts`.
    fn text(&mut self, text: impl ToMessage) -> usize {
        *(self.added.texts.entry(shown(text))).or_insert_with_key(|text| {
            self.texts.push(text.clone());
            self.texts.len() - 1
        })
    }
}
