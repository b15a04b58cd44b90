//! `baem gen` generates cases from a recipe or a single family, or regenerates a suite from its
//! manifest.
//!
//! A *family* is a named kind of case. A *recipe* says how many cases of which families make up a
//! suite. A *manifest* is the CSV file that records how each case of a suite was generated. *Own*
//! families and generators are programs that the user supplies.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use super::console::Console;
use super::exit::{CommandError, Status};
use super::generate_own;
use super::judge_args::ProgramArgs;
use super::messages::{Remark, UsageError, Warning};
use super::problem_args::ProblemArgs;
use super::values::{path_to_write, whole_number};
use crate::files::atomic::folder_of;
use crate::files::read::read_bytes;
use crate::files::storage::Storage;
use crate::files::walk::has_extension;
use crate::files::{AtPath, FileError};
use crate::judge::ProblemProgram;
use crate::own_problem::{ALL_GENERATORS, DEFAULT_CASE_COUNT, program_at};
use crate::problem::Problem;
use crate::progress::{Phase, Progress};
use crate::snake::game::{Limits, solve_twice};
use crate::snake::generate::{
    FAMILIES, Generator, Ranges, Recipe, Span, family_named, open_recipe,
};
use crate::snake::suite::{CaseToWrite, NewSuite, allow_replacing, has_own_cases, plan_of};
use crate::snake::{VariantRemark, with_distinguishing_cases};
use crate::suite::{Manifest, ProblemMark, SUBTASKS_FILE, SuiteFolder, subtasks_table};
use crate::text::messages;

const EXAMPLES: &str = "\
baem gen --out data --seed 2024
baem gen --count 25 --limits 'n=20 k=0' --out easy
baem gen --family random --n 2..6 --count 500 --out small
baem gen data/manifest.csv --out again
baem gen --problem problem.toml --count 30 --out data";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct GenerateArgs {
    #[arg(conflicts_with_all = ["family", "n", "k", "l"])]
    recipe: Option<PathBuf>,
    #[arg(long, value_name = "DIR", value_parser = path_to_write())]
    out: Option<PathBuf>,
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = whole_number(0..=u64::MAX))]
    seed: Option<u64>,
    #[arg(long, value_name = "C")]
    #[arg(value_parser = whole_number(1..=Recipe::MAX_CASES))]
    count: Option<u32>,
    #[arg(long)]
    force: bool,
    #[arg(long, conflicts_with_all = ["recipe", "out", "family"])]
    list: bool,
    #[arg(long, value_name = "F", help_heading = "family")]
    family: Option<String>,
    #[arg(long, value_name = "R", requires = "family", help_heading = "family")]
    n: Option<Span>,
    #[arg(long, value_name = "R", requires = "family", help_heading = "family")]
    k: Option<Span>,
    #[arg(long, value_name = "R", requires = "family", help_heading = "family")]
    l: Option<Span>,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    programs: ProgramArgs,
}

messages! {
    enum GenerateText {
        /// A recipe, `--n`, `--k` or `--l` was given for a problem whose inputs are not Snake's.
        OnlyForSnake,
        /// What `--list` says of a generator that the problem file names.
        OwnFamily,
        /// The recipe takes this file as a case, and writing the suite could replace it.
        CaseFileInSuite,
    }
}

pub fn run(
    args: &GenerateArgs,
    limits: Option<Limits>,
    console: &Console,
) -> Result<Status, CommandError> {
    let source = args.recipe.as_deref().unwrap_or(Path::new(Recipe::DEFAULT));
    let problem = &*args.problem.open(&args.programs.judge_args(), console)?;
    let is_own_family = |family: &String| {
        let own_families = problem.own_families();
        !problem.has_snake_inputs()
            || own_families.contains(family)
            || (family == ALL_GENERATORS && !own_families.is_empty())
    };

    if args.list {
        console.print(family_list(problem))?;
    } else if let Some(family) = args.family.as_ref().filter(|family| is_own_family(family)) {
        generate_from_own_family(args, problem, family, limits, console)?;
    } else if let Some(family) = &args.family {
        generate_from_family(args, problem, family, limits, console)?;
    } else if has_extension(source, "csv") {
        generate_from_manifest(args, problem, source, limits, console)?;
    } else if problem.has_snake_inputs() {
        generate_from_recipe(args, problem, source, limits, console)?;
    } else if source == Path::new(Recipe::DEFAULT) {
        let seed = args.seed.unwrap_or(Recipe::DEFAULT_SEED);
        let plan =
            generate_own::plan_suite(problem, seed, args.count.unwrap_or(DEFAULT_CASE_COUNT))?;
        let folder = claim_folder(args, problem, console)?;
        generate_own::write_suite(&folder, problem, plan, None, console)?;
    } else {
        return Err(CommandError::Other(GenerateText::OnlyForSnake.into()));
    }
    Ok(Status::Success)
}

/// Returns a line for each family of the problem, with its name and what it is meant to test.
fn family_list(problem: &dyn Problem) -> String {
    let snake_families = FAMILIES.iter().filter(|_| problem.has_snake_inputs());
    let mut families: Vec<_> =
        snake_families.map(|family| (family.name, family.description().to_string())).collect();
    for name in problem.own_families() {
        families.push((name, GenerateText::OwnFamily.to_string()));
    }
    let width = families.iter().map(|(name, _)| name.len()).max().unwrap_or_default();
    families.iter().map(|(name, aim)| format!("{name:width$}  {aim}\n")).collect()
}

/// Writes cases from a generator that the problem file names. A single case goes to stdout, unless
/// `--out` names a folder.
fn generate_from_own_family(
    args: &GenerateArgs,
    problem: &dyn Problem,
    family: &str,
    limits: Option<Limits>,
    console: &Console,
) -> Result<(), CommandError> {
    if args.n.or(args.k).or(args.l).is_some() {
        return Err(CommandError::Other(GenerateText::OnlyForSnake.into()));
    }
    let limits = limits.unwrap_or(Limits::BOJ);
    problem.generator(Some(family), limits).map_err(CommandError::Other)?;
    let seed = args.seed.unwrap_or(Recipe::DEFAULT_SEED);
    let plan = generate_own::plan_family(family, seed, args.count.unwrap_or(1), limits)?;

    if let ([only], None) = (&plan[..], &args.out) {
        return Ok(console.print(generate_own::generated(problem, only, Path::new(""))?.input)?);
    }
    generate_own::write_suite(&claim_folder(args, problem, console)?, problem, plan, None, console)
}

/// Writes the suite of a recipe, which is a file or the name of a built-in one.
fn generate_from_recipe(
    args: &GenerateArgs,
    problem: &dyn Problem,
    source: &Path,
    limits: Option<Limits>,
    console: &Console,
) -> Result<(), CommandError> {
    let recipe = open_recipe(source, limits, args.count)?;
    if let Some(Ok(out)) = args.out.as_ref().map(dunce::canonicalize) {
        let is_in_suite =
            |file: &&PathBuf| dunce::canonicalize(file).is_ok_and(|file| file.starts_with(&out));
        if let Some(file) = recipe.case_files().find(is_in_suite) {
            return Err(FileError::new(file, GenerateText::CaseFileInSuite).into());
        }
    }
    // Lock the folder first, so that an unusable folder is reported before the slow search for
    // cases.
    let folder = claim_folder(args, problem, console)?;
    let generators = OwnGenerators::build(recipe.generator_paths(), &args.programs, console)?;

    let seed = args.seed.unwrap_or(Recipe::DEFAULT_SEED);
    let plan = recipe.plan(seed, console)?;
    for remark in &plan.remarks {
        console.remark(remark);
    }

    let mut count = plan.count;
    let cases: Box<dyn Iterator<Item = CaseToWrite>> = if problem.identity().is_some() {
        let cases = with_distinguishing_cases(problem, plan.specs.collect(), seed)?;
        count = cases.len() as u64;
        if count > plan.count {
            console.remark(VariantRemark::AddedDifferences { cases: count - plan.count });
        }
        Box::new(cases.into_iter().map(CaseToWrite::from))
    } else {
        Box::new(plan.specs.map(CaseToWrite::from))
    };

    let subtasks = recipe.subtasks();
    let suite = NewSuite {
        cases,
        count,
        has_own_cases: recipe.has_own_cases(),
        subtasks: if subtasks.is_empty() { None } else { Some(subtasks_table(&subtasks)) },
    };
    write_suite(&folder, suite, problem, &generators, console)
}

/// Writes cases of one family. A single case goes to stdout, unless `--out` names a folder.
fn generate_from_family(
    args: &GenerateArgs,
    problem: &dyn Problem,
    family: &str,
    limits: Option<Limits>,
    console: &Console,
) -> Result<(), CommandError> {
    let ranges = Ranges { n: args.n, k: args.k, l: args.l };
    let generator = Generator::new(family_named(family)?, ranges, limits.unwrap_or(Limits::BOJ))?;
    let seed = args.seed.unwrap_or(Recipe::DEFAULT_SEED);
    let count = args.count.unwrap_or(1);

    if count == 1 && args.out.is_none() {
        let case = generator.case(seed)?;
        solve_twice(&case).map_err(|error| CommandError::Other(error.into()))?;
        return Ok(console.print(case.to_string())?);
    }

    let suite = NewSuite {
        cases: Box::new(generator.specs(seed, count)?.map(CaseToWrite::from)),
        count: count.into(),
        has_own_cases: false,
        subtasks: None,
    };
    write_suite(
        &claim_folder(args, problem, console)?,
        suite,
        problem,
        &OwnGenerators::default(),
        console,
    )
}

/// Regenerates the suite that a manifest describes, including the subtask table next to the
/// manifest.
fn generate_from_manifest(
    args: &GenerateArgs,
    problem: &dyn Problem,
    path: &Path,
    limits: Option<Limits>,
    console: &Console,
) -> Result<(), CommandError> {
    // The manifest already fixes the seed, count and limits. Reject `--seed` and `--count`, and
    // warn about `--limits`.
    if args.seed.is_some() {
        return Err(UsageError::FlagWithManifest { flag: "--seed" }.into());
    }
    if args.count.is_some() {
        return Err(UsageError::FlagWithManifest { flag: "--count" }.into());
    }
    if limits.is_some() {
        console.warn(Warning::LimitsIgnored);
    }

    let manifest = Manifest::open(path)?;
    if let Some(mark) = ProblemMark::find_in(folder_of(path), &Storage::Disk)? {
        mark.require(problem.identity())?;
    }
    let table_file = path.with_file_name(SUBTASKS_FILE);
    let subtasks = if table_file.exists() { Some(read_bytes(&table_file)?) } else { None };
    if !problem.has_snake_inputs() || manifest.has_sizes() {
        let plan = generate_own::plan_manifest(&manifest)?;
        let folder = claim_folder(args, problem, console)?;
        return generate_own::write_suite(&folder, problem, plan, subtasks, console);
    }

    let plan = plan_of(&manifest)?;
    let folder = claim_folder(args, problem, console)?;
    let generator_paths = plan.iter().filter_map(|planned| planned.case.generator_path());
    let generators = OwnGenerators::build(generator_paths, &args.programs, console)?;

    let suite = NewSuite {
        count: plan.len() as u64,
        cases: Box::new(plan.into_iter()),
        has_own_cases: has_own_cases(&manifest),
        subtasks,
    };
    write_suite(&folder, suite, problem, &generators, console)
}

/// Locks the folder of `--out`, and finds out which files of an earlier suite may be replaced.
fn claim_folder(
    args: &GenerateArgs,
    problem: &dyn Problem,
    console: &Console,
) -> Result<SuiteFolder, CommandError> {
    let path = args.out.as_deref().ok_or(UsageError::NoOutFolder)?;
    console.defer_interrupts();
    let mut folder = SuiteFolder::claim(path, args.force, problem.identity())?;
    match folder.earlier_manifest()? {
        Some(manifest) if manifest.is_of_own_problem() => {
            folder.allow_replacing_own(&manifest, console)?;
        }
        Some(manifest) => allow_replacing(&mut folder, &manifest, console)?,
        None => {}
    }
    Ok(folder)
}

fn write_suite(
    folder: &SuiteFolder,
    suite: NewSuite,
    problem: &dyn Problem,
    generators: &OwnGenerators,
    console: &Console,
) -> Result<(), CommandError> {
    let count = suite.count;
    console.begin(Phase::Generating, count);
    let run_generator = |path: &Path, arguments: &[String]| generators.output(path, arguments);
    console.warn_of_all(suite.store(folder, problem, &run_generator, console)?);
    console.remark(Remark::WroteCases { cases: count, path: folder.path.clone() });
    Ok(())
}

/// The generator programs that the user supplied, built and keyed by the path of their source.
#[derive(Default)]
struct OwnGenerators(HashMap<PathBuf, ProblemProgram>);

impl OwnGenerators {
    /// Builds each of `paths` once.
    fn build<'a>(
        paths: impl Iterator<Item = &'a Path>,
        args: &ProgramArgs,
        console: &Console,
    ) -> Result<Self, CommandError> {
        let paths: BTreeSet<_> = paths.collect();
        let mut programs = HashMap::new();
        if !paths.is_empty() {
            let builder = args.judge_args().program_builder(console)?;
            for path in paths {
                programs.insert(path.to_owned(), program_at(&builder, path)?);
            }
        }
        Ok(Self(programs))
    }

    /// Returns what the generator at `path` prints. Panics unless `path` was passed to `build`.
    fn output(&self, path: &Path, arguments: &[String]) -> Result<Vec<u8>, FileError> {
        self.0[path].deterministic_output(arguments, &[]).at(path)
    }
}
