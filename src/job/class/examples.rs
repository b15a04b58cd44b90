//! Finding, for each student who fails, a small failure that is no secret case.

use std::time::Duration;

use super::ClassResult;
use crate::diagnosis::Diagnosis;
use crate::files::FileError;
use crate::game::{Case, samples};
use crate::job::grade::SuiteRuns;
use crate::job::stress::{SecretCases, Shrunk, StressJob};
use crate::job::{JobResult, SolverResult};
use crate::judge::Judge;
use crate::progress::{Phase, Progress, in_parallel};
use crate::submissions::Submission;
use crate::suite::Suite;

/// For each student.
const SHRINK_TIME: Duration = Duration::from_secs(5);

/// The new runs also test each diagnosis. After an interrupt nothing is changed.
pub fn find_examples(
    class: &mut ClassResult,
    job: &mut JobResult<SuiteRuns>,
    programs: &[Submission],
    judge: &dyn Judge,
    progress: &dyn Progress,
) -> Result<(), FileError> {
    let (suite, samples, mut secrets) = (&job.cases, samples(), SecretCases::default());
    let mut is_sample = Vec::new();
    for case in suite.cases.iter().filter(|_| !suite.is_trusted) {
        let case = suite.case(case)?;
        let is_public = samples.contains(&case);
        is_sample.push(is_public);
        secrets.extend((!is_public).then_some(&case));
    }
    let stress = StressJob { judge, shrink_time: SHRINK_TIME, progress };
    let shrunk = in_parallel(Phase::Shrinking, &class.grades, progress, |grade| {
        let best = grade.best.filter(|_| !suite.is_trusted)?;
        let start = first_to_shrink(&job.solvers[best.solver], suite, &is_sample)?;
        let solver = &programs[best.program].solver;
        match start.map(|case| stress.shrink(solver, case, suite.limits, &secrets)) {
            Ok(Ok(Shrunk::To(triaged))) => Some(Ok((best.solver, triaged))),
            Ok(Ok(Shrunk::Passes | Shrunk::DoesNotBuild(_))) => None,
            Ok(Err(error)) => Some(Err(FileError::new(solver.name.as_ref(), error))),
            Err(error) => Some(Err(error)),
        }
    });
    let Some(shrunk) = shrunk.ok().filter(|_| !progress.is_interrupted()) else {
        return Ok(());
    };
    for (grade, shrunk) in class.grades.iter_mut().zip(shrunk) {
        match shrunk {
            Some(Ok((solver, triaged))) => {
                grade.example = Some(triaged.counterexample).filter(|it| !secrets.holds(&it.case));
                let Some(diagnosis) = &mut job.solvers[solver].diagnosis else {
                    continue;
                };
                if let (Diagnosis::Known { .. }, Diagnosis::Unsteady) =
                    (&diagnosis, triaged.diagnosis)
                {
                    *diagnosis = Diagnosis::Unsteady;
                }
                diagnosis.drop_refuted(|model| triaged.hypotheses.refute(model));
                diagnosis.add_first_wrong(triaged.first_wrong.filter(|_| grade.example.is_some()));
            }
            Some(Err(error)) => job.diagnostics.warn(error),
            None => {}
        }
    }
    class.has_feedback = true;
    Ok(())
}

/// Of the failures that are like the first, a sample, else the shortest.
fn first_to_shrink(
    solver: &SolverResult<SuiteRuns>,
    suite: &Suite,
    is_sample: &[bool],
) -> Option<Result<Case, FileError>> {
    let verdict = solver.verdict();
    let alike = solver.runs.failures().filter(|(_, run)| run.verdict == verdict);
    let (case, _) =
        alike.min_by_key(|&(case, _)| (!is_sample[case], suite.cases[case].input_size()))?;
    Some(suite.case(&suite.cases[case]))
}
