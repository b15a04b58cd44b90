//! Writing `stress.csv`, and the file of each counterexample.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::diagnosis::Diagnosis;
use crate::job::JobResult;
use crate::job::stress::{SearchOutcome, StressRuns};
use crate::report::destination::KeptFile;
use crate::report::names::{COUNTEREXAMPLES, STRESS_COLUMNS, solver_file};
use crate::report::{CsvWriter, JobReport};
use crate::snake::diagnosis::NamesModels;
use crate::suite::answer_file_text;

/// Where in the report the counterexample of the solver at `index` is kept.
pub fn counterexample_file(job: &JobResult<StressRuns>, index: usize) -> PathBuf {
    Path::new(COUNTEREXAMPLES).join(solver_file(index, &job.solvers[index].name) + ".in")
}

pub fn counterexamples(job: &JobResult<StressRuns>) -> Vec<KeptFile> {
    let mut files = Vec::new();
    for (index, solver) in job.solvers.iter().enumerate() {
        if let Some(found) = solver.runs.counterexample() {
            let (input, answer) =
                (counterexample_file(job, index), answer_file_text(&found.answer));
            files.push((input.with_extension("ans"), answer.into()));
            files.push((input, found.case.to_bytes()));
        } else if let Some(input) = solver.sanitizer.as_ref().and_then(|it| it.input.clone()) {
            files.push((counterexample_file(job, index), input.into()));
        }
    }
    files
}

pub fn write_table(report: &JobReport<StressRuns>, out: &mut dyn Write) -> io::Result<()> {
    let (mut csv, job) = (CsvWriter::new(out, STRESS_COLUMNS, report.bom)?, &report.job);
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
            &found.map(|found| &found.answer),
            &found.map(|found| &found.run.output),
            &found.map(|_| counterexample_file(job, index)),
            &solver.diagnosis,
            &solver.diagnosis.as_ref().map(|it| it.in_common().for_csv()),
            &solver.note().for_csv(),
            &found_on,
            &solver.language,
            &solver.diagnosis.as_ref().and_then(Diagnosis::first_model),
            &solver.source_line().map(|it| it.line),
        ])?;
    }
    csv.finish()
}
