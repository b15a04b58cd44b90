//! The flags that name the suite to grade on, and the functions that open a suite for a command.
//!
//! A *package* is a suite in the format of an online judge.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::console::Console;
use super::exit::CommandError;
use super::judge_args::JudgeArgs;
use super::messages::UsageError;
use super::problem_args::ProblemArgs;
use super::values::one_of;
use crate::judge::{BuiltChecker, Comparer, OutputComparison, Tolerance};
use crate::own_problem::{checker_of_package, program_at};
use crate::package::read_package;
use crate::problem::{Limits, Problem, TrustedAnswers};
use crate::snake::Snake;
use crate::suite::{Listing, Suite};
use crate::text::{Message, messages};

messages! {
    enum SuiteUsageError {
        BadTolerance,
        /// The problem has no generator, and no suite was named.
        NoCases,
        /// A suite and the user's own problem disagree, and baem cannot know which is right.
        DisagreesWithProblem,
        /// Every answer is empty, so only a program that prints nothing would pass.
        OnlyEmptyAnswers,
    }
}

#[derive(clap::Args)]
pub struct SuiteArgs {
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    #[command(flatten)]
    problem: ProblemArgs,
    #[arg(long, requires = "cases", conflicts_with = "problem")]
    trust_answers: bool,
    #[arg(long, value_name = "RULE", requires = "trust_answers", group = "comparison")]
    #[arg(conflicts_with = "problem")]
    #[arg(value_parser = one_of(OutputComparison::NAMED, |(name, _)| name))]
    compare: Option<(&'static str, OutputComparison)>,
    #[arg(long, value_name = "X", requires = "trust_answers", group = "comparison")]
    #[arg(conflicts_with = "problem", allow_negative_numbers = true)]
    #[arg(value_parser = parse_tolerance)]
    tolerance: Option<Tolerance>,
    #[arg(long, value_name = "FILE", requires = "trust_answers", group = "comparison")]
    #[arg(conflicts_with = "problem")]
    checker: Option<PathBuf>,
}

fn parse_tolerance(text: &str) -> Result<Tolerance, Message> {
    text.parse().ok().and_then(Tolerance::below_one).ok_or(SuiteUsageError::BadTolerance.into())
}

impl SuiteArgs {
    /// Opens the suite to grade on. Fails if it has no valid case, belongs to another problem, or
    /// is a package that baem cannot judge the way its online judge would.
    pub fn open(
        &self,
        limits: Option<Limits>,
        judging: &JudgeArgs,
        console: &Console,
    ) -> Result<Suite, CommandError> {
        let suite = match self.cases.as_deref() {
            Some(path) if self.trust_answers => self.open_trusted(path, judging, console)?,
            path => open_for_problem(path, &self.problem, limits, judging, console)?,
        };
        require_cases(suite, console)
    }

    fn open_trusted(
        &self,
        path: &Path,
        judging: &JudgeArgs,
        console: &Console,
    ) -> Result<Suite, CommandError> {
        // Trusted cases are not checked against limits. Pass limits anyway, or the listing would
        // look for them in the suite's `manifest.csv`.
        let listing = Listing::of_suite(path, Some(Limits::BOJ), read_package)?;
        require_supported(&listing)?;
        let comparer = match self.comparer_from_flags(judging, console)? {
            Some(comparer) => comparer,
            None => {
                listing.require_comparison_by_words()?;
                comparer_for(&listing, &TrustedAnswers, judging, console)?
            }
        };
        Ok(Suite::load(path, listing, Arc::new(TrustedAnswers), comparer, console)?)
    }

    /// Returns the comparison that the flags ask for, if any.
    fn comparer_from_flags(
        &self,
        judging: &JudgeArgs,
        console: &Console,
    ) -> Result<Option<Comparer>, CommandError> {
        if let Some(path) = &self.checker {
            let program = program_at(&judging.program_builder(console)?, path)?;
            let checker = BuiltChecker::new(program, None, Vec::new());
            return Ok(Some(Comparer::Checker(Arc::new(checker))));
        }
        let named_rule = self.compare.map(|(_, rule)| rule);
        Ok(named_rule.or(self.tolerance.map(OutputComparison::Numbers)).map(Comparer::Text))
    }
}

/// Opens the suite at `path`, or else the built-in one, as a suite of the chosen problem. The
/// suite's errors and warnings are left for the caller to print.
pub fn open_for_problem(
    path: Option<&Path>,
    problem: &ProblemArgs,
    limits: Option<Limits>,
    judging: &JudgeArgs,
    console: &Console,
) -> Result<Suite, CommandError> {
    let problem = problem.open(judging, console)?;
    if let Some(path) = path {
        return load_suite(path, problem, limits, judging, console);
    }
    let suite = Suite::built_in(problem, limits)?;
    if suite.cases.is_empty() {
        return Err(CommandError::Other(SuiteUsageError::NoCases.into()));
    }
    Ok(suite)
}

/// Opens the suite at `path` as a suite of `problem`.
pub fn load_suite(
    path: &Path,
    problem: Arc<dyn Problem>,
    limits: Option<Limits>,
    judging: &JudgeArgs,
    console: &Console,
) -> Result<Suite, CommandError> {
    let listing = Listing::of_suite(path, limits, read_package)?;
    listing.require_problem(problem.identity())?;
    require_supported(&listing)?;
    let comparer = comparer_for(&listing, &*problem, judging, console)?;
    Ok(Suite::load(path, listing, problem, comparer, console)?)
}

/// Returns the rule or checker that judges outputs on the listed cases. The problem's own choice
/// takes precedence over the package's.
pub fn comparer_for(
    listing: &Listing,
    problem: &dyn Problem,
    judging: &JudgeArgs,
    console: &Console,
) -> Result<Comparer, CommandError> {
    let Some(package_checker) = &listing.checker else {
        return Ok(problem.comparison(Comparer::Text(listing.judging.comparison)));
    };
    judging.check_system_for_package(console)?;
    let checker = checker_of_package(&judging.program_builder(console)?, package_checker)?;
    Ok(problem.comparison(Comparer::Checker(Arc::new(checker))))
}

/// Opens the suite at `path`, or else the built-in one, for a command that only reads Snake's
/// cases.
pub fn open_suite(
    path: Option<&Path>,
    limits: Option<Limits>,
    console: &Console,
) -> Result<Suite, CommandError> {
    let suite = match path {
        Some(path) => Suite::open(path, Arc::new(Snake), limits, read_package, console)?,
        None => Suite::built_in(Arc::new(Snake), limits)?,
    };
    require_cases(suite, console)
}

/// Fails if the suite is a package with a feature that baem does not support.
fn require_supported(listing: &Listing) -> Result<(), CommandError> {
    listing.refusal.clone().map_or(Ok(()), |refusal| Err(refusal.into()))
}

/// Prints the suite's warnings and errors. Fails if the suite, or any subtask worth points, has no
/// valid case.
///
/// With a user's own problem, this also fails if the suite has any error, because the user's
/// validator or solution is as likely to be wrong as the suite is. With Snake, the suite must be at
/// fault, so its errors are only printed.
pub fn require_cases(suite: Suite, console: &Console) -> Result<Suite, CommandError> {
    console.warn_of_all(&suite.warnings);
    for error in &suite.errors {
        console.error(error);
    }

    if suite.cases.is_empty() {
        return Err(UsageError::NoValidCase.into());
    }
    if suite.problem.identity().is_some() && !suite.errors.is_empty() {
        return Err(CommandError::Other(SuiteUsageError::DisagreesWithProblem.into()));
    }
    // A checker may ignore the answers, and a single case may well have an empty one.
    let needs_answers = matches!(suite.comparer, Comparer::Text(_)) && suite.cases.len() > 1;
    if needs_answers && suite.cases.iter().all(|case| case.answer.trim().is_empty()) {
        return Err(CommandError::Other(SuiteUsageError::OnlyEmptyAnswers.into()));
    }
    suite.subtasks.check_cases().map_err(|error| CommandError::Other(error.into()))?;
    console.warn_of_all(suite.problem.weakness_of(&suite));
    Ok(suite)
}
