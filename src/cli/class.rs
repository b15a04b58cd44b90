//! `baem grade --students`: reading a class, grading it, and storing its marks without losing any
//! of the teacher's work.

use std::path::PathBuf;

use super::consent::Programs;
use super::console::Console;
use super::exit::{CommandError, Status};
use super::finish::{advise_resuming, fail_if_errors_printed};
use super::grade::GradeArgs;
use super::grading::{Grading, refuse_too_many_runs};
use super::judge_args::warn_of_cache_errors;
use super::messages::{Remark, UsageError};
use crate::class::{Class, ClassSources, Decisions, Roster, RosterOptions};
use crate::files::FileError;
use crate::job::Conditions;
use crate::job::class::{ClassJob, ClassOutcome};
use crate::job::patch::NoPatch;
use crate::judge::{Languages, Verdict};
use crate::progress::{Phase, Progress};
use crate::report::{ClassReport, ClassRun, Destination, EarlierClass};
use crate::snake::game::Limits;
use crate::text::{first_few, messages};

messages! {
    enum ClassCommandText {
        /// Marks depend on the time limit, but neither the suite's package nor the user set one.
        NeedsTimeLimit,
        /// This run is unfinished, so the finished report in this folder was not replaced.
        EarlierReportStays(PathBuf),
    }
}

pub fn run(
    args: &GradeArgs,
    limits: Option<Limits>,
    console: &Console,
) -> Result<Status, CommandError> {
    let mut settings = args.judging.settings(console)?;
    let decisions = Decisions::read(&args.class.decisions)?;
    let mut class = read_class(args, &decisions, &settings.languages, console)?;
    let suite = args.suite.open(limits, &args.judging, console)?;
    args.judging.apply_suite(&mut settings, &suite);
    if args.judging.lacks_time_limit(suite.judging) {
        return Err(CommandError::Other(ClassCommandText::NeedsTimeLimit.into()));
    }
    decisions.check_marks(class.full_mark(args.class.out_of, suite.full_score()))?;
    refuse_too_many_runs(class.programs.len(), &suite)?;

    let download = canonical_paths(&args.solvers.paths);
    let destination = args.report.folder.claim_for_class(args.resume, console)?;
    let mut earlier = EarlierClass::find(&destination, &class, &download)?;
    console.warn_of_all(earlier.apply_edits_to(&mut class)?);
    earlier.refuse_incomplete_rerun(&class)?;
    earlier.refuse_output_as_decisions(&decisions.paths)?;
    let unused_decisions = earlier.unused_decisions(&class, &decisions.paths);

    let paths = &args.solvers.paths;
    args.judging.check_system(&settings, Programs::OfClass { paths }, console)?;
    let private_paths = [&paths[..], &decisions.paths[..], args.class.roster.as_slice()].concat();
    let grading =
        Grading::open(&settings, &suite, &private_paths, &destination, args.resume, console)?;
    let job = ClassJob {
        class,
        suite,
        case_keys: &grading.case_keys,
        out_of: args.class.out_of,
        earlier: &earlier.record,
        overwrites_marks: args.class.overwrite_marks,
        sanitizes_all: args.sanitize,
        prepares_feedback: args.class.feedback || earlier.has_feedback(),
        judge: &grading.judge,
        journal: &grading.journal,
        progress: console,
    };
    let ClassOutcome { result, mut programs } = job.run();
    if args.patching.is_requested() {
        let patching = args.patching.job_for(
            &*programs.cases.problem,
            programs.cases.limits,
            &grading.judge,
            console,
        );
        let mut obstacles = Vec::new();
        for (index, outcome) in args.patching.search(&patching, &result.class.programs, &programs) {
            match outcome {
                Ok(patch) => programs.solvers[index].patch = Some(patch),
                Err(reason @ (NoPatch::NoNewCases(_) | NoPatch::NoSanitizers(_)))
                    if !obstacles.contains(&reason) =>
                {
                    obstacles.push(reason)
                }
                Err(_) => {}
            }
        }
        console.warn_of_all(
            obstacles.into_iter().map(|reason| FileError::new("--patch".as_ref(), reason)),
        );
    }
    if args.resume {
        console.remark(Remark::Resumed { results: result.reused });
    }
    warn_of_cache_errors(&settings, console);
    console.warn_of_all(unused_decisions);

    let run = ClassRun {
        download,
        decision_files: canonical_paths(&decisions.paths),
        suite: grading.suite_key(),
        overwrites_marks: args.class.overwrite_marks,
        writes_sources: args.class.sources,
    };
    let programs = args.report.report_of(programs, Some(Conditions::of(&settings)));
    let report = ClassReport::new(result, programs, &earlier, run);
    finish(&report, &earlier, &destination, console)
}

fn read_class(
    args: &GradeArgs,
    decisions: &Decisions,
    languages: &Languages,
    console: &Console,
) -> Result<Class, CommandError> {
    let options = RosterOptions {
        sheet: args.class.sheet.as_deref(),
        grade_column: args.class.grade_column.as_deref(),
        out_of: args.class.out_of,
    };
    let roster =
        args.class.roster.as_deref().map(|path| Roster::read(path, &options)).transpose()?;
    let sources = ClassSources {
        selection: &args.solvers.selection(languages),
        roster,
        naming: args.class.names.clone(),
        decisions,
        late_penalty: args.class.late_penalty,
    };
    let class = Class::read(sources, console)?;

    if !class.skipped.is_empty() {
        console.remark(Remark::UnownedFiles(first_few(&class.skipped)));
    }
    if class.works.is_empty() {
        return Err(UsageError::NoSubmission.into());
    }
    Ok(class)
}

/// Stores and prints the report. A partial report is discarded if it would replace a finished one.
fn finish(
    report: &ClassReport,
    earlier: &EarlierClass,
    destination: &Destination,
    console: &Console,
) -> Result<Status, CommandError> {
    let folder = destination.folder();
    let job = &report.programs.job;
    console.warn_of_all(&job.diagnostics.warnings);
    for error in &job.diagnostics.errors {
        console.error(error);
    }

    if report.result.is_partial && earlier.is_finished() {
        console.warn(ClassCommandText::EarlierReportStays(folder.into()));
        advise_resuming(folder, console);
        console.check_interrupt()?;
        fail_if_errors_printed(console)?;
        return Ok(Status::Error);
    }

    console.warn_of_all(report.warnings());
    console.begin(Phase::WritingReport, (job.solvers.len() * job.cases.cases.len()) as u64);
    let stored = destination.store(report);
    console.warn_of_all(stored.iter().flatten());
    console.print(report.render(folder, stored.is_ok()))?;
    if stored.is_err() || report.result.is_partial {
        advise_resuming(folder, console);
    }
    stored?;
    console.check_interrupt()?;
    fail_if_errors_printed(console)?;
    if !job.solvers.iter().any(|solver| solver.verdict() != Verdict::Skipped) {
        return Err(UsageError::NothingGraded.into());
    }

    let grades = report.result.grades.iter();
    let failed_or_held =
        grades.filter(|grade| grade.verdict != Verdict::Accepted || !grade.mark.holds().is_empty());
    let passed_by_luck = job.solvers.iter().filter(|solver| solver.passes_by_luck());
    Ok(Status::from_counts(0, failed_or_held.count() + passed_by_luck.count()))
}

fn canonical_paths(paths: &[PathBuf]) -> Vec<PathBuf> {
    paths.iter().map(|path| dunce::canonicalize(path).unwrap_or_else(|_| path.clone())).collect()
}
