//! `baem gen`: the flags of the command that generates cases, and running it.

use std::path::{Path, PathBuf};

use super::console::Console;
use super::exit::{CommandError, Status};
use super::messages::{Remark, UsageError, Warning};
use super::values::{path_to_write, whole_number};
use crate::files::read::read_bytes;
use crate::files::walk::has_extension;
use crate::progress::{Phase, Progress};
use crate::snake::game::{Limits, solve_twice};
use crate::snake::generate::{
    FAMILIES, Generator, Ranges, Recipe, Span, family_named, open_recipe,
};
use crate::snake::suite::{Planned, SuiteFolder, plan_of};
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
}

pub fn run(
    args: &GenerateArgs,
    limits: Option<Limits>,
    console: &Console,
) -> Result<Status, CommandError> {
    let source = args.recipe.as_deref().unwrap_or(Path::new(Recipe::DEFAULT));
    match &args.family {
        _ if args.list => console.print(family_list())?,
        Some(family) => from_family(args, family, limits, console)?,
        None if has_extension(source, "csv") => from_manifest(args, source, limits, console)?,
        None => {
            let recipe = open_recipe(source, limits, args.count)?;
            // Claimed first, since the search may take long.
            let folder = claim_folder(args, console)?;
            let plan = recipe.plan(args.seed.unwrap_or(Recipe::DEFAULT_SEED), console)?;
            plan.remarks.iter().for_each(|remark| console.remark(remark));
            let subtasks = Some(recipe.subtasks()).filter(|all| !all.is_empty());
            let (specs, table) =
                (plan.specs.map(Planned::from), subtasks.as_deref().map(subtasks_table));
            write_suite(&folder, specs, plan.count, table, console)?;
        }
    }
    Ok(Status::Success)
}

fn family_list() -> String {
    let width = FAMILIES.iter().map(|family| family.name.len()).max();
    let width = width.unwrap_or_default();
    let lines = FAMILIES.iter().map(|family| format!("{:width$}  {}\n", family.name, family.aim()));
    lines.collect()
}

fn from_family(
    args: &GenerateArgs,
    family: &str,
    limits: Option<Limits>,
    console: &Console,
) -> Result<(), CommandError> {
    let ranges = Ranges { n: args.n, k: args.k, l: args.l };
    let generator = Generator::new(family_named(family)?, ranges, limits.unwrap_or(Limits::BOJ))?;
    let (seed, count) = (args.seed.unwrap_or(Recipe::DEFAULT_SEED), args.count.unwrap_or(1));
    if count == 1 && args.out.is_none() {
        let case = generator.case(seed)?;
        solve_twice(&case).map_err(|error| CommandError::Other(error.into()))?;
        return Ok(console.print(case.to_string())?);
    }
    let plan = generator.specs(seed, count)?.map(Planned::from);
    write_suite(&claim_folder(args, console)?, plan, count.into(), None, console)
}

fn from_manifest(
    args: &GenerateArgs,
    path: &Path,
    limits: Option<Limits>,
    console: &Console,
) -> Result<(), CommandError> {
    if let Some(flag) = (args.seed.map(|_| "--seed")).or(args.count.map(|_| "--count")) {
        return Err(UsageError::FlagWithManifest { flag }.into());
    }
    if limits.is_some() {
        console.warn(Warning::LimitsIgnored);
    }
    let plan = plan_of(&Manifest::open(path)?)?;
    let (count, table) = (plan.len() as u64, path.with_file_name(SUBTASKS_FILE));
    write_suite(
        &claim_folder(args, console)?,
        plan.into_iter(),
        count,
        table.exists().then(|| read_bytes(&table)).transpose()?,
        console,
    )
}

fn claim_folder(args: &GenerateArgs, console: &Console) -> Result<SuiteFolder, CommandError> {
    let path = args.out.as_deref().ok_or(UsageError::NoOutFolder)?;
    console.defer_interrupts();
    Ok(SuiteFolder::claim(path, args.force, console)?)
}

fn write_suite(
    folder: &SuiteFolder,
    plan: impl Iterator<Item = Planned>,
    count: u64,
    subtasks: Option<Vec<u8>>,
    console: &Console,
) -> Result<(), CommandError> {
    console.begin(Phase::Generating, count);
    console.warn_of_all(folder.store(plan, subtasks, console)?);
    let (cases, path) = (count, folder.path.clone());
    console.remark(Remark::WroteCases { cases, path });
    Ok(())
}
