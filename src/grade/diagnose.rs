//! A diagnosis for each failing solver of a batch, from its results alone.

use rayon::prelude::*;

use super::Graded;
use crate::diagnosis::{Diagnosis, Features, Hypotheses, Observed, Predictions, Sample, in_common};
use crate::files::FileError;
use crate::game::{Second, solve};
use crate::suite::Suite;

/// Gives none for the cases of another problem.
pub fn diagnose(solvers: &mut [Graded], suite: &Suite) -> Result<(), FileError> {
    if suite.is_trusted {
        return Ok(());
    }
    let failing = solvers.iter_mut().filter_map(|solver| {
        let first = (solver.runs.iter()).position(|run| run.verdict.shows_a_fault())?;
        Some((first, solver, Hypotheses::default()))
    });
    let mut failing: Vec<_> = failing.collect();
    // A failure clears most suspects, which are then spared the other cases.
    let mut order: Vec<usize> = (0..suite.cases.len()).collect();
    order.sort_by_cached_key(|&case| failing.iter().all(|(first, ..)| *first != case));
    for index in order {
        if failing.iter().all(|(.., it)| it.are_all_cleared()) {
            break;
        }
        let case = suite.case(&suite.cases[index])?;
        let predictions = Predictions::of(&case);
        failing.par_iter_mut().for_each(|(_, solver, hypotheses)| {
            if let Some(observed) = Observed::of(&solver.runs[index], predictions.answer) {
                hypotheses.observe(&predictions, observed);
            }
        });
    }
    let mut described = None;
    for (_, solver, hypotheses) in failing {
        solver.diagnosis = Some(match hypotheses.diagnosis() {
            Some(known) => known,
            None => match &described {
                Some(cases) => unknown(solver, cases),
                None => unknown(solver, described.insert(describe(suite)?)),
            },
        });
    }
    Ok(())
}

type Described = Vec<(Second, Option<Features>)>;

fn describe(suite: &Suite) -> Result<Described, FileError> {
    let cases = suite.cases.par_iter().map(|case| {
        let case = suite.case(case)?;
        let answer = solve(&case).answer;
        Ok((answer, Features::of(&case, answer)))
    });
    cases.collect()
}

fn unknown(solver: &Graded, cases: &Described) -> Diagnosis {
    let samples = solver.runs.iter().zip(cases);
    let samples = samples.filter_map(|(run, &(answer, features))| {
        Some(Sample {
            features,
            answer,
            observed: Observed::of(run, answer)?,
        })
    });
    Diagnosis::Unknown {
        in_common: in_common(&samples.collect::<Vec<_>>()),
    }
}
