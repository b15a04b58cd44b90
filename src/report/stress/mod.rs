//! The report of `stress`.

mod terminal;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::about::{ABOUT, About};
use super::destination::{KeptFile, ReportFile, Stored};
use super::page::{PAGE, Page, SolverRow};
use super::{Bom, CsvWriter, wording};
use crate::files::FileError;
use crate::files::printable::counted;
use crate::files::text::path_text;
use crate::game::{Case, canonical_answer};
use crate::judge::Conditions;
use crate::merge::ShardFile;
use crate::stress::{Outcome, Stressed};
pub use terminal::describe_shrinking;

pub const STRESS: &str = "stress.csv";
pub const STRESS_COLUMNS: [&str; 13] = [
    "solver",
    "verdict",
    "runs",
    "family",
    "seed",
    "expected",
    "actual",
    "counterexample",
    "diagnosis",
    "in_common",
    "note",
    "found_on",
    "language",
];
pub const COUNTEREXAMPLES: &str = "counterexamples";
const MAX_NAME_CHARACTERS: usize = 40;

pub struct StressReport<'a> {
    pub solvers: &'a [Stressed],
    pub seed: u64,
    /// Of the fresh cases.
    pub family: &'a str,
    pub conditions: &'a Conditions,
    pub shard: Option<&'a ShardFile>,
    pub is_partial: bool,
    pub bom: Bom,
}

impl StressReport<'_> {
    /// Where in the report the counterexample of the solver at `place` is kept.
    fn file_of(&self, place: usize) -> PathBuf {
        let name = Path::new(&self.solvers[place].name).file_stem();
        let name = name.unwrap_or_default().to_string_lossy();
        let words = name.split(|next: char| !next.is_alphanumeric());
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        let name: String = words.join("-").chars().take(MAX_NAME_CHARACTERS).collect();
        let name = format!("{}-{name}", place + 1);
        Path::new(COUNTEREXAMPLES).join(format!("{}.in", name.trim_end_matches('-')))
    }

    fn about(&self) -> About<'_> {
        About {
            is_partial: self.is_partial,
            conditions: Some(self.conditions),
            shard: self.shard.map(|file| file.shard),
            seed: Some(self.seed),
        }
    }

    fn tally(&self) -> String {
        let standings: Vec<_> = self.solvers.iter().map(Stressed::standing).collect();
        let runs: u64 = self.solvers.iter().map(|solver| solver.runs).sum();
        format!(
            "{}{}, {} tried, seed {}: {}",
            wording::shard_label(self.shard),
            counted(self.solvers.len(), "solver"),
            counted(runs as usize, "case"),
            self.seed,
            wording::tally(&standings)
        )
    }

    fn write_table(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut sheet = CsvWriter::new(out, STRESS_COLUMNS, self.bom)?;
        for (place, solver) in self.solvers.iter().enumerate() {
            let (family, seed, found_on) = match &solver.outcome {
                Outcome::Failed(origin, _) => {
                    (origin.family.as_str(), origin.seed, origin.case.as_str())
                }
                _ => (self.family, self.seed, ""),
            };
            let found = solver.counterexample();
            let [expected, actual, file, diagnosis, in_common] = found
                .map(|found| {
                    [
                        found.answer.to_string(),
                        found.run.actual.clone(),
                        path_text(&self.file_of(place)),
                        found.diagnosis.to_string(),
                        found.diagnosis.in_common().to_owned(),
                    ]
                })
                .unwrap_or_default();
            sheet.row([
                &solver.name,
                solver.verdict().code(),
                &solver.runs.to_string(),
                family,
                &seed.to_string(),
                &expected,
                &actual,
                &file,
                &diagnosis,
                &in_common,
                &solver.note(),
                found_on,
                &solver.language,
            ])?;
        }
        sheet.finish()
    }

    fn write_page(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut page = Page::of_stress(self.tally(), self.about().cautions());
        let mut catches: FxHashMap<&Case, usize> = FxHashMap::default();
        for found in self.solvers.iter().filter_map(Stressed::counterexample) {
            *catches.entry(&found.case).or_default() += 1;
        }
        let mut shown = FxHashMap::default();
        for (place, solver) in self.solvers.iter().enumerate() {
            let found = solver.counterexample();
            let failure = found.map(|found| {
                let index = shown.entry(&found.case).or_insert_with(|| {
                    let (name, input) = (path_text(&self.file_of(place)), found.case.to_string());
                    let answer = found.answer.to_string();
                    let index = page.add_case(&name, &answer, catches[&found.case]);
                    if page.has_room_for(index, input.len()) {
                        page.show_case(index, input.as_bytes(), Some(found.case.clone()));
                    }
                    index
                });
                (*index, &found.run)
            });
            let row = SolverRow {
                count: solver.runs,
                ..SolverRow::new(
                    &solver.name,
                    &solver.language,
                    solver.standing(),
                    &solver.note(),
                )
            };
            page.add_solver(row, found.map(|it| &it.diagnosis), failure.into_iter());
        }
        page.write(out)
    }
}

impl Stored for StressReport<'_> {
    fn files(&self) -> Vec<ReportFile<Self>> {
        let mut files: Vec<ReportFile<Self>> = vec![
            (STRESS, Self::write_table),
            (ABOUT, |report, out| report.about().write(out, report.bom)),
            (PAGE, Self::write_page),
        ];
        if self.shard.is_some() {
            files.push((ShardFile::NAME, |report, out| {
                (report.shard).map_or(Ok(()), |it| it.write_stressing(report.solvers, out))
            }));
        }
        files
    }

    fn kept_files(&self) -> Result<Vec<KeptFile>, FileError> {
        let mut files = Vec::new();
        for (place, solver) in self.solvers.iter().enumerate() {
            if let Some(found) = solver.counterexample() {
                let input = self.file_of(place);
                files.push((
                    input.with_extension("ans"),
                    canonical_answer(found.answer).into(),
                ));
                files.push((input, found.case.to_string().into()));
            }
        }
        Ok(files)
    }
}
