//! A web page in one file. The results are data in it, from which its script builds what is seen,
//! so no text of a user is ever markup. `web/data.d.ts` describes the same data to the script.

mod document;
mod recording_json;

use std::io::{self, Write};

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::wording::{expectation, explanation};
use crate::diagnosis::Diagnosis;
use crate::files::printable::escape_controls;
use crate::game::{Case, Second};
use crate::judge::{Expectation, RunResult, Verdict};
use crate::mistakes::Model;
use crate::replay::{Comparison, Recording};
use recording_json::{MistakeJson, RecordingJson};

pub const PAGE: &str = "report.html";

/// What keeps a report quick to open: a bound for one item, and for all together.
const INPUT_BYTES: (usize, usize) = (64 << 10, 4 << 20);
const FILM_SECONDS: (u32, u32) = (100_000, 2_000_000);

#[derive(Default, Serialize)]
pub struct Page {
    /// `grading`, `stress` or `replay`.
    kind: &'static str,
    title: String,
    cautions: Vec<String>,
    solvers: Vec<SolverRow>,
    cases: Vec<CaseJson>,
    mistaken: Vec<MistakeJson>,
    /// Outputs and notes, each once.
    texts: Vec<String>,
    /// Where a replay opens.
    second: Option<u32>,
    #[serde(skip)]
    places: PageIndex,
}

/// What is on the page already.
#[derive(Default)]
struct PageIndex {
    texts: FxHashMap<String, usize>,
    games: FxHashMap<usize, (Case, Recording)>,
    mistaken: Vec<(usize, Model)>,
    input_bytes: usize,
    film_seconds: u32,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SolverRow {
    pub name: String,
    pub language: String,
    pub verdict: &'static str,
    pub expectation: String,
    pub note: String,
    /// The cases that it passed; or in a stress run, that were tried.
    pub count: u64,
    pub cpu_ms: Option<u64>,
    pub memory_kib: Option<u64>,
    /// A letter for each case.
    pub verdicts: String,
    pub diagnosis: String,
    pub explanation: Vec<String>,
    /// In suite order: the case, and the places of the output and the note among the texts.
    pub failures: Vec<[usize; 3]>,
    /// The game of its mistake on its first failing case.
    pub mistaken: Option<usize>,
}

#[derive(Serialize)]
struct CaseJson {
    name: String,
    answer: String,
    catches: usize,
    input: Option<String>,
    recording: Option<RecordingJson>,
}

impl SolverRow {
    pub fn new(name: &str, language: &str, standing: Expectation, note: &str) -> Self {
        Self {
            name: escape_controls(name),
            language: escape_controls(language),
            verdict: standing.verdict.code(),
            expectation: expectation(standing),
            note: escape_controls(note),
            ..Self::default()
        }
    }

    pub fn marks(verdicts: impl Iterator<Item = Verdict>) -> String {
        let letters = verdicts.map(|verdict| match verdict {
            Verdict::Missing => "-",
            _ => &verdict.code()[..1],
        });
        letters.collect()
    }
}

impl Page {
    pub fn of_grading(title: String, cautions: Vec<String>) -> Self {
        Self {
            kind: "grading",
            title,
            cautions,
            ..Self::default()
        }
    }

    pub fn of_stress(title: String, cautions: Vec<String>) -> Self {
        Self {
            kind: "stress",
            ..Self::of_grading(title, cautions)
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
            kind: "replay",
            title: escape_controls(name),
            mistaken: Vec::from_iter(mistaken.map(|it| MistakeJson::of(it, right))),
            second: at.map(|at| at.0),
            ..Self::default()
        };
        let index = page.add_case(name, &right.last_second.to_string(), 0);
        page.cases[index].input = Some(case.to_string());
        page.cases[index].recording = Some(RecordingJson::of(right));
        page
    }

    /// Gives its index.
    pub fn add_case(&mut self, name: &str, answer: &str, catches: usize) -> usize {
        self.cases.push(CaseJson {
            name: escape_controls(name),
            answer: answer.to_owned(),
            catches,
            input: None,
            recording: None,
        });
        self.cases.len() - 1
    }

    /// False also if the case is shown already.
    pub fn has_room_for(&self, index: usize, input_bytes: usize) -> bool {
        self.cases[index].input.is_none()
            && input_bytes <= INPUT_BYTES.0
            && self.places.input_bytes + input_bytes <= INPUT_BYTES.1
    }

    /// `game` is None for a case of another problem.
    pub fn show_case(&mut self, index: usize, input: &[u8], game: Option<Case>) {
        self.places.input_bytes += input.len();
        self.cases[index].input = Some(String::from_utf8_lossy(input).into_owned());
        if let Some(case) = game
            && let Ok(recording) = Recording::of_right_game(&case, self.seconds_left())
        {
            self.places.film_seconds += recording.last_second.0;
            self.cases[index].recording = Some(RecordingJson::of(&recording));
            self.places.games.insert(index, (case, recording));
        }
    }

    /// `failures` are its failing runs, each with the index of its case.
    pub fn add_solver<'a>(
        &mut self,
        mut row: SolverRow,
        diagnosis: Option<&Diagnosis>,
        failures: impl Iterator<Item = (usize, &'a RunResult)>,
    ) {
        row.failures = failures
            .map(|(case, run)| [case, self.text(&run.actual), self.text(&run.note)])
            .collect();
        if let Some((diagnosis, &[case, ..])) = diagnosis.zip(row.failures.first()) {
            row.diagnosis = diagnosis.to_string();
            row.explanation = explanation(diagnosis);
            row.mistaken = self.mistaken_game(case, diagnosis);
        }
        self.solvers.push(row);
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        document::write(&serde_json::to_string(self)?, out)
    }

    fn mistaken_game(&mut self, index: usize, diagnosis: &Diagnosis) -> Option<usize> {
        let form = diagnosis.forms().first()?.form;
        let mut filmed = self.places.mistaken.iter();
        if let Some(place) = filmed.position(|&it| it == (index, form.model)) {
            return Some(place);
        }
        let (case, right) = self.places.games.get(&index)?;
        let horizon = Some(self.seconds_left()).filter(|&left| left > right.last_second)?;
        let compared = Comparison::of(form, case, right, horizon);
        self.mistaken.push(MistakeJson::of(&compared, right));
        self.places.film_seconds += compared.recording.last_second.0;
        self.places.mistaken.push((index, form.model));
        Some(self.mistaken.len() - 1)
    }

    /// How long the next film may be.
    fn seconds_left(&self) -> Second {
        Second((FILM_SECONDS.1 - self.places.film_seconds).min(FILM_SECONDS.0))
    }

    fn text(&mut self, text: &str) -> usize {
        if let Some(&place) = self.places.texts.get(text) {
            return place;
        }
        self.places.texts.insert(text.to_owned(), self.texts.len());
        self.texts.push(escape_controls(text));
        self.texts.len() - 1
    }
}
