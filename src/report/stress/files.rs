//! Writing `stress.csv`, and the file of each counterexample.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::diagnosis::Diagnosis;
use crate::game::canonical_answer;
use crate::job::JobResult;
use crate::job::stress::{SearchOutcome, StressRuns};
use crate::report::destination::KeptFile;
use crate::report::names::{COUNTEREXAMPLES, STRESS_COLUMNS};
use crate::report::{CsvWriter, JobReport};

const MAX_NAME_CHARACTERS: usize = 40;

/// Where in the report the counterexample of the solver at `index` is kept.
pub fn counterexample_file(job: &JobResult<StressRuns>, index: usize) -> PathBuf {
    let name = Path::new(&job.solvers[index].name).file_stem();
    let name = name.unwrap_or_default().to_string_lossy();
    let words = name.split(|next: char| !next.is_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let name: String = words.join("-").chars().take(MAX_NAME_CHARACTERS).collect();
    let name = format!("{}-{name}", index + 1);
    Path::new(COUNTEREXAMPLES).join(format!("{}.in", name.trim_end_matches('-')))
}

pub fn counterexamples(job: &JobResult<StressRuns>) -> Vec<KeptFile> {
    let mut files = Vec::new();
    for (index, solver) in job.solvers.iter().enumerate() {
        if let Some(found) = solver.runs.counterexample() {
            let (input, answer) = (
                counterexample_file(job, index),
                canonical_answer(found.answer),
            );
            files.push((input.with_extension("ans"), answer.into()));
            files.push((input, found.case.to_string().into()));
        }
    }
    files
}

pub fn write_table(report: &JobReport<StressRuns>, out: &mut dyn Write) -> io::Result<()> {
    let (mut csv, job) = (
        CsvWriter::new(out, STRESS_COLUMNS, report.bom)?,
        &report.job,
    );
    for (index, solver) in job.solvers.iter().enumerate() {
        let (family, seed, found_on) = match &solver.runs.outcome {
            SearchOutcome::Failed(origin, _) => (&origin.family, origin.seed, Some(&origin.case)),
            _ => (&job.cases.family, job.cases.seed, None),
        };
        let found = solver.runs.counterexample();
        csv.row([
            &solver.name,
            &solver.verdict(),
            &solver.runs.tried,
            family,
            &seed,
            &found.map(|found| found.answer),
            &found.map(|found| &found.run.output),
            &found.map(|_| counterexample_file(job, index)),
            &solver.diagnosis,
            &solver.diagnosis.as_ref().map(Diagnosis::in_common),
            &solver.note(),
            &found_on,
            &solver.language,
        ])?;
    }
    csv.finish()
}
