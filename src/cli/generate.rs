//! `baem gen` generates cases from a recipe or a single family, or regenerates a suite from its
//! manifest.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use super::console::Console;
use super::exit::{CommandError, Status};
use super::judge_args::ProgramArgs;
use super::messages::{Remark, UsageError, Warning};
use super::values::{path_to_write, whole_number};
use crate::files::read::read_bytes;
use crate::files::walk::has_extension;
use crate::files::{AtPath, FileError};
use crate::judge::ProblemProgram;
use crate::own_problem::program_at;
use crate::progress::{Phase, Progress};
use crate::snake::game::{Limits, solve_twice};
use crate::snake::generate::{
    FAMILIES, Generator, Ranges, Recipe, Span, family_named, open_recipe,
};
use crate::snake::suite::{NewSuite, Planned, SuiteFolder, has_own_cases, plan_of};
use crate::suite::{Manifest, SUBTASKS_FILE, subtasks_table};

const EXAMPLES: &str = "\
baem gen --out data --seed 2024
baem gen --count 25 --limits 'n=20 k=0' --out easy
baem gen --family random --n 2..6 --count 500 --out small
baem gen data/manifest.csv --out again";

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
    programs: ProgramArgs,
}

pub fn run(
    args: &GenerateArgs,
    limits: Option<Limits>,
    console: &Console,
) -> Result<Status, CommandError> {
    let source = args.recipe.as_deref().unwrap_or(Path::new(Recipe::DEFAULT));
    if args.list {
        console.print(family_list())?;
    } else if let Some(family) = &args.family {
        generate_from_family(args, family, limits, console)?;
    } else if has_extension(source, "csv") {
        generate_from_manifest(args, source, limits, console)?;
    } else {
        generate_from_recipe(args, source, limits, console)?;
    }
    Ok(Status::Success)
}

/// Returns a line for each family, with its name and its aim.
fn family_list() -> String {
    let width = FAMILIES.iter().map(|family| family.name.len()).max().unwrap_or_default();
    FAMILIES.iter().map(|family| format!("{:width$}  {}\n", family.name, family.aim())).collect()
}

/// Writes the suite of a recipe, which is a file or the name of a built-in one.
fn generate_from_recipe(
    args: &GenerateArgs,
    source: &Path,
    limits: Option<Limits>,
    console: &Console,
) -> Result<(), CommandError> {
    let recipe = open_recipe(source, limits, args.count)?;
    // The folder is claimed first, because the search for cases may take long.
    let folder = claim_folder(args, console)?;
    let generators = OwnGenerators::build(recipe.generator_paths(), &args.programs, console)?;

    let plan = recipe.plan(args.seed.unwrap_or(Recipe::DEFAULT_SEED), console)?;
    for remark in &plan.remarks {
        console.remark(remark);
    }

    let subtasks = recipe.subtasks();
    let suite = NewSuite {
        cases: Box::new(plan.specs.map(Planned::from)),
        count: plan.count,
        has_own_cases: recipe.has_own_cases(),
        subtasks: if subtasks.is_empty() { None } else { Some(subtasks_table(&subtasks)) },
    };
    write_suite(&folder, suite, &generators, console)
}

/// Writes cases of one family. A single case goes to stdout, unless `--out` names a folder.
fn generate_from_family(
    args: &GenerateArgs,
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
        cases: Box::new(generator.specs(seed, count)?.map(Planned::from)),
        count: count.into(),
        has_own_cases: false,
        subtasks: None,
    };
    write_suite(&claim_folder(args, console)?, suite, &OwnGenerators::default(), console)
}

/// Regenerates the suite that a manifest describes, including the subtask table next to the
/// manifest.
fn generate_from_manifest(
    args: &GenerateArgs,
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
    let plan = plan_of(&manifest)?;
    let folder = claim_folder(args, console)?;
    let generator_paths = plan.iter().filter_map(|planned| planned.case.generator_path());
    let generators = OwnGenerators::build(generator_paths, &args.programs, console)?;

    let table_file = path.with_file_name(SUBTASKS_FILE);
    let suite = NewSuite {
        count: plan.len() as u64,
        cases: Box::new(plan.into_iter()),
        has_own_cases: has_own_cases(&manifest),
        subtasks: if table_file.exists() { Some(read_bytes(&table_file)?) } else { None },
    };
    write_suite(&folder, suite, &generators, console)
}

fn claim_folder(args: &GenerateArgs, console: &Console) -> Result<SuiteFolder, CommandError> {
    let path = args.out.as_deref().ok_or(UsageError::NoOutFolder)?;
    console.defer_interrupts();
    Ok(SuiteFolder::claim(path, args.force, console)?)
}

fn write_suite(
    folder: &SuiteFolder,
    suite: NewSuite,
    generators: &OwnGenerators,
    console: &Console,
) -> Result<(), CommandError> {
    let count = suite.count;
    console.begin(Phase::Generating, count);
    let run_generator = |path: &Path, arguments: &[String]| generators.output(path, arguments);
    console.warn_of_all(folder.store(suite, &run_generator, console)?);
    console.remark(Remark::WroteCases { cases: count, path: folder.path.clone() });
    Ok(())
}

/// The setter's built generators, by the path of their source.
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

    /// Returns what the generator at `path` prints. That path must be one of those that were built.
    fn output(&self, path: &Path, arguments: &[String]) -> Result<Vec<u8>, FileError> {
        self.0[path].repeated_output(arguments, &[]).at(path)
    }
}
