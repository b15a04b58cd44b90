//! Reads a recipe from its TOML file, and reports each error with its line.
//!
//! A *recipe* describes a suite as *groups* of cases, one for each `[[cases]]` table. A group takes
//! its cases from *families*, which are baem's built-in generators, or from the problem setter's
//! own `files` or `command`. A group of families may generate more *candidates* than it needs, so
//! that the best can be chosen. `contest` is the default recipe, and `Limits::BOJ` are the default
//! limits.
//!
//! As in the problem statement, N is the size of the board, K the number of apples, L the number of
//! turns, and X the second of a turn.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::{Spanned, Value};

use super::best_cases::MAX_COUNT;
use super::group::Group;
use super::own_cases::OwnGroup;
use super::recipe::{RecipePart, SelectionStrategy};
use super::{Family, Generator, Ranges, Recipe, Span, family_named};
use crate::files::atomic::folder_of;
use crate::files::read::read_text;
use crate::files::toml_text::TomlText;
use crate::files::{FileError, LineError};
use crate::snake::game::Limits;
use crate::subtask::SubtaskDefinition;
use crate::text::messages;

/// The newest format of recipe files. Format 2 added subtasks, and format 3 the setter's own cases.
const FORMAT: u32 = 3;

/// The name and the text of each recipe that is compiled into the binary.
const BUILT_IN: &[(&str, &str)] = &[
    ("contest", include_str!("../../../generators/contest.toml")),
    ("large", include_str!("../../../generators/large.toml")),
];

/// The most candidates that a group may ask for. There is a limit because the data on what each
/// candidate tests stays in memory until the cases are chosen.
const MAX_CANDIDATES: u32 = 20_000;

messages! {
    enum RecipeError {
        /// The name is neither a file nor a built-in recipe.
        NotFound { built_in: Vec<&'static str> },
        /// The `format` key is missing. The value is the newest format, to suggest.
        NoFormat(u32),
        /// The recipe has no samples, groups or subtasks.
        NoCases,
        /// `pass_audit` is set, but no group has `candidates` to choose from.
        NoCandidates,
        /// `candidates` is below the group's `count` or above `max`.
        BadCandidates { count: u32, max: u32 },
        TooManyCases { max: u32 },
        /// `limits` is neither text nor a table of integers.
        BadLimits,
        /// `family` is neither a name nor a list of names.
        BadFamily,
        SubtasksInFormat1,
        OwnCasesBeforeFormat3,
        /// A group has none of `family`, `command` and `files`, or more than one.
        NotOneSource,
        /// `files` is neither a pattern nor a list of patterns.
        BadFiles,
        /// The group has both `key` and `source`, which cannot be combined. `source` is either
        /// `command` or `files`.
        KeyDoesNotApply { key: &'static str, source: &'static str },
        /// A subtask's limits exceed the recipe's.
        WiderLimits { own: Limits, recipe: Limits },
        /// A subtask has both a `count` and groups of families.
        CountAndGroups,
        /// `count` is not between 1 and `max`.
        BadCount { max: u32 },
        /// `--count` was given for a recipe other than `contest`.
        CountOfOtherRecipe,
    }
}

/// The top level of a recipe file, before validation. `Spanned` keeps the position of a value for
/// error messages.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RecipeFile {
    /// Unused, because the format is parsed separately. The field exists so that
    /// `deny_unknown_fields` accepts the key.
    #[serde(rename = "format")]
    _format: i64,
    limits: Option<Spanned<Value>>,
    /// Whether the suite starts with the official samples.
    #[serde(default)]
    samples: bool,
    /// Whether the suite must meet every coverage goal that `baem audit` checks.
    #[serde(default)]
    pass_audit: bool,
    #[serde(default)]
    cases: Vec<Spanned<GroupTable>>,
    #[serde(default)]
    subtasks: Vec<Spanned<SubtaskTable>>,
}

/// One `[[subtasks]]` table.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SubtaskTable {
    name: Spanned<String>,
    points: Spanned<Value>,
    limits: Option<Spanned<Value>>,
    count: Option<Spanned<u32>>,
    #[serde(default)]
    cases: Vec<Spanned<GroupTable>>,
}

/// One `[[cases]]` table.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GroupTable {
    family: Option<Spanned<Value>>,
    command: Option<Spanned<String>>,
    files: Option<Spanned<Value>>,
    count: Option<NonZeroU32>,
    candidates: Option<Spanned<u32>>,
    n: Option<Spanned<Value>>,
    k: Option<Spanned<Value>>,
    l: Option<Spanned<Value>>,
}

/// Opens the built-in recipe named `path`, or else the file at `path`.
///
/// `limits` override the limits that the recipe states. `count` sets the number of cases, and is an
/// error for any recipe but `contest`.
pub fn open_recipe(
    path: &Path,
    limits: Option<Limits>,
    count: Option<u32>,
) -> Result<Recipe, FileError> {
    let is_contest = path == Path::new(Recipe::DEFAULT);
    if let Some(count) = count {
        if !is_contest {
            return Err(FileError::new(path, RecipeError::CountOfOtherRecipe));
        }
        if count > MAX_COUNT {
            return Err(FileError::new(path, RecipeError::BadCount { max: MAX_COUNT }));
        }
    }

    // The `contest` recipe is written for the default limits and count. For other limits or another
    // count, its groups only supply candidates, from which the best cases are chosen.
    let contest_limits = limits.unwrap_or(Limits::BOJ);
    let contest_count = count.unwrap_or(Recipe::DEFAULT_COUNT);
    if is_contest && (contest_limits != Limits::BOJ || contest_count != Recipe::DEFAULT_COUNT) {
        let top_level =
            RecipePart { has_samples: true, ..best_of_contest(contest_limits, contest_count) };
        return Ok(Recipe { path: path.to_owned(), top_level, subtasks: Vec::new() });
    }

    let text = match BUILT_IN.iter().find(|(name, _)| path == Path::new(name)) {
        Some((_, text)) => (*text).to_owned(),
        None if path.exists() => read_text(path)?,
        None => {
            let built_in = BUILT_IN.iter().map(|(name, _)| *name).collect();
            return Err(FileError::new(path, RecipeError::NotFound { built_in }));
        }
    };
    read_recipe(&text, path, limits).map_err(|error| error.in_file(path))
}

/// Returns the groups of the `contest` recipe, under that recipe's own limits.
pub fn contest_groups() -> Vec<Group> {
    let contest = read_recipe(BUILT_IN[0].1, Path::new(Recipe::DEFAULT), None);
    contest.expect("the built-in recipe is valid").top_level.groups
}

/// Returns a recipe part that chooses the best `count` cases from the candidates of `contest`. It
/// does not include the samples.
fn best_of_contest(limits: Limits, count: u32) -> RecipePart {
    RecipePart {
        limits,
        has_samples: false,
        groups: contest_groups(),
        own_groups: Vec::new(),
        strategy: SelectionStrategy::Best(count),
    }
}

/// Parses and validates the text of a recipe. `limits` override the limits that it states.
fn read_recipe(text: &str, path: &Path, limits: Option<Limits>) -> Result<Recipe, LineError> {
    let toml = TomlText::new(text);
    let Some(format) = toml.stated_format(FORMAT)? else {
        return Err(LineError::new(1, RecipeError::NoFormat(FORMAT)));
    };
    RecipeReader { toml, format, folder: folder_of(path).to_owned() }.read_recipe(path, limits)
}

/// The two sets of limits of a recipe or a subtask. They differ if the user overrides the limits.
#[derive(Clone, Copy)]
struct RecipeLimits {
    /// The limits that the recipe file states, and for which its ranges were written.
    stated: Limits,
    /// The limits under which the cases are generated.
    effective: Limits,
}

/// Converts the tables of a recipe file into a [`Recipe`].
struct RecipeReader {
    toml: TomlText,
    format: i64,
    /// The folder of the recipe, to which its paths are relative.
    folder: PathBuf,
}

impl RecipeReader {
    fn read_recipe(
        &self,
        path: &Path,
        overriding_limits: Option<Limits>,
    ) -> Result<Recipe, LineError> {
        let file: RecipeFile = self.toml.parse()?;
        if self.format == 1
            && let Some(subtask) = file.subtasks.first()
        {
            return Err(self.toml.error(subtask, RecipeError::SubtasksInFormat1));
        }

        let stated = match &file.limits {
            Some(value) => self.read_limits(value, Limits::BOJ)?,
            None => Limits::BOJ,
        };
        let limits = RecipeLimits { stated, effective: overriding_limits.unwrap_or(stated) };

        if !file.samples && file.cases.is_empty() && file.subtasks.is_empty() {
            return Err(LineError::new(1, RecipeError::NoCases));
        }
        if file.pass_audit && file.cases.iter().all(|group| group.get_ref().candidates.is_none()) {
            return Err(LineError::new(1, RecipeError::NoCandidates));
        }
        self.check_total_cases(&file)?;

        // The groups were written for the stated limits. If the user overrides the limits, the
        // cases cannot be expected to meet every goal, so `pass_audit` is ignored.
        let strategy = if file.pass_audit && limits.effective == limits.stated {
            SelectionStrategy::UntilAuditPasses
        } else {
            SelectionStrategy::ByGroup
        };
        let top_level = RecipePart {
            has_samples: file.samples,
            strategy,
            ..self.read_part(&file.cases, limits)?
        };

        let mut subtasks: Vec<(SubtaskDefinition, RecipePart)> = Vec::new();
        for table in &file.subtasks {
            let table = table.get_ref();
            let earlier = subtasks.iter().map(|(subtask, _)| subtask);
            let name = SubtaskDefinition::validate_name(table.name.get_ref(), earlier)
                .map_err(|cause| self.toml.error(&table.name, cause))?;
            subtasks.push(self.read_subtask(table, name, limits)?);
        }

        Ok(Recipe { path: path.to_owned(), top_level, subtasks })
    }

    /// Fails if the recipe has more than [`Recipe::MAX_CASES`] cases and candidates in total. The
    /// error points to the group at which the total exceeds that limit.
    fn check_total_cases(&self, file: &RecipeFile) -> Result<(), LineError> {
        let subtask_groups = file.subtasks.iter().flat_map(|subtask| &subtask.get_ref().cases);

        let mut total = 0;
        for group in file.cases.iter().chain(subtask_groups) {
            let GroupTable { count, candidates, .. } = group.get_ref();
            let count = count.map(NonZeroU32::get);
            // Cap the candidates here, since a group with too many gets a more specific error
            // later.
            let candidates = candidates.as_ref().map(|value| MAX_CANDIDATES.min(*value.get_ref()));

            total += u64::from(candidates.max(count).unwrap_or(1));
            if total > Recipe::MAX_CASES.into() {
                return Err(self
                    .toml
                    .error(group, RecipeError::TooManyCases { max: Recipe::MAX_CASES }));
            }
        }
        Ok(())
    }

    /// Reads a subtask whose `name` has been checked. If it has a `count`, or no groups at all, it
    /// gets the best cases from the candidates of `contest`.
    fn read_subtask(
        &self,
        table: &SubtaskTable,
        name: String,
        recipe_limits: RecipeLimits,
    ) -> Result<(SubtaskDefinition, RecipePart), LineError> {
        let points_text = table.points.get_ref().to_string();
        let points = points_text.parse().map_err(|cause| self.toml.error(&table.points, cause))?;
        let limits = match &table.limits {
            Some(value) => self.read_subtask_limits(value, recipe_limits)?,
            None => recipe_limits,
        };

        let mut part = self.read_part(&table.cases, limits)?;
        if let Some(count) = &table.count {
            if !part.groups.is_empty() {
                return Err(self.toml.error(count, RecipeError::CountAndGroups));
            }
            if !(1..=MAX_COUNT).contains(count.get_ref()) {
                return Err(self.toml.error(count, RecipeError::BadCount { max: MAX_COUNT }));
            }
        }

        if table.count.is_some() || table.cases.is_empty() {
            let count =
                table.count.as_ref().map_or(Recipe::DEFAULT_COUNT, |count| *count.get_ref());
            part = RecipePart {
                own_groups: part.own_groups,
                ..best_of_contest(limits.effective, count)
            };
        }
        Ok((SubtaskDefinition { name, points, limits: limits.effective }, part))
    }

    /// Reads the limits of a subtask. They may be tighter than the recipe's limits, but not wider.
    fn read_subtask_limits(
        &self,
        value: &Spanned<Value>,
        recipe: RecipeLimits,
    ) -> Result<RecipeLimits, LineError> {
        let stated = self.read_limits(value, recipe.stated)?;
        if !recipe.stated.allow(stated) {
            return Err(self
                .toml
                .error(value, RecipeError::WiderLimits { own: stated, recipe: recipe.stated }));
        }

        // Fields that the subtask does not set are inherited from the user's limits. If the result
        // is invalid, because the subtask's L exceeds the user's X, use the stated limits.
        let overridden = self.read_limits(value, recipe.effective).unwrap_or(stated);
        Ok(RecipeLimits { stated, effective: overridden.intersection(recipe.effective) })
    }

    /// Reads limits that are given as text or as a table. Fields that are not set come from `base`.
    fn read_limits(&self, value: &Spanned<Value>, base: Limits) -> Result<Limits, LineError> {
        let limits = match value.get_ref() {
            Value::String(text) => base.with_text(text),
            other => match other.clone().try_into::<BTreeMap<String, i64>>() {
                Ok(fields) => base.with(fields.iter().map(|(name, &max)| (name.as_str(), max))),
                Err(_) => return Err(self.toml.error(value, RecipeError::BadLimits)),
            },
        };
        limits.map_err(|cause| self.toml.error(value, cause))
    }

    /// Reads the groups of the top level or of one subtask. The result has no samples, and uses
    /// [`SelectionStrategy::ByGroup`].
    fn read_part(
        &self,
        tables: &[Spanned<GroupTable>],
        limits: RecipeLimits,
    ) -> Result<RecipePart, LineError> {
        let mut part = RecipePart {
            limits: limits.effective,
            has_samples: false,
            groups: Vec::new(),
            own_groups: Vec::new(),
            strategy: SelectionStrategy::ByGroup,
        };
        for table in tables {
            let GroupTable { family, command, files, .. } = table.get_ref();
            match (family, command, files) {
                (Some(family), None, None) => {
                    part.groups.push(self.read_group(table, family, limits)?);
                }
                (None, Some(command), None) => {
                    part.own_groups.push(self.read_command(table, command)?);
                }
                (None, None, Some(files)) => part.own_groups.push(self.read_files(table, files)?),
                _ => return Err(self.toml.error(table, RecipeError::NotOneSource)),
            }
        }
        Ok(part)
    }

    fn read_command(
        &self,
        table: &Spanned<GroupTable>,
        command: &Spanned<String>,
    ) -> Result<OwnGroup, LineError> {
        self.check_own_group(table, "command")?;
        let count = table.get_ref().count.map_or(1, NonZeroU32::get);
        OwnGroup::of_command(command.get_ref(), count, &self.folder)
            .map_err(|cause| self.toml.error(command, cause))
    }

    fn read_files(
        &self,
        table: &Spanned<GroupTable>,
        files: &Spanned<Value>,
    ) -> Result<OwnGroup, LineError> {
        self.check_own_group(table, "files")?;
        let patterns = one_or_more_strings(files)
            .ok_or_else(|| self.toml.error(files, RecipeError::BadFiles))?;
        OwnGroup::of_files(&patterns, &self.folder).map_err(|cause| self.toml.error(files, cause))
    }

    /// Checks a group of the setter's own cases. `source` is the key that gives the cases:
    /// `command` or `files`. Fails if the recipe's format is too old for such groups, or if the
    /// group has a key that would be ignored.
    fn check_own_group(
        &self,
        table: &Spanned<GroupTable>,
        source: &'static str,
    ) -> Result<(), LineError> {
        if self.format < 3 {
            return Err(self.toml.error(table, RecipeError::OwnCasesBeforeFormat3));
        }
        let group = table.get_ref();
        for (key, is_misplaced) in [
            ("count", group.count.is_some() && group.files.is_some()),
            ("candidates", group.candidates.is_some()),
            ("n", group.n.is_some()),
            ("k", group.k.is_some()),
            ("l", group.l.is_some()),
        ] {
            if is_misplaced {
                return Err(self.toml.error(table, RecipeError::KeyDoesNotApply { key, source }));
            }
        }
        Ok(())
    }

    /// Reads a group that takes its cases from families.
    fn read_group(
        &self,
        table: &Spanned<GroupTable>,
        family: &Spanned<Value>,
        limits: RecipeLimits,
    ) -> Result<Group, LineError> {
        let GroupTable { count, candidates, n, k, l, .. } = table.get_ref();
        let families = self.read_families(family)?;

        // A range beyond the stated limits is normally an error. But if the user has tightened the
        // limits, the recipe is not at fault, and the range is clamped.
        let read_span =
            |value: &Option<_>| value.as_ref().map(|value| self.read_span(value)).transpose();
        let mut ranges = Ranges { n: read_span(n)?, k: read_span(k)?, l: read_span(l)? };
        if !limits.effective.allow(limits.stated) {
            ranges = ranges.clamped_to(limits.effective);
        }

        let count = count.map_or(1, NonZeroU32::get);
        if let Some(value) = candidates
            && !(count..=MAX_CANDIDATES).contains(value.get_ref())
        {
            return Err(self
                .toml
                .error(value, RecipeError::BadCandidates { count, max: MAX_CANDIDATES }));
        }
        let candidates = candidates.as_ref().map(|value| *value.get_ref());

        let generators = families
            .into_iter()
            .map(|family| Generator::new(family, ranges, limits.effective))
            .collect::<Result<_, _>>()
            .map_err(|cause| self.toml.error(table, cause))?;
        Ok(Group { generators, count, candidates })
    }

    /// Reads the name of one family, or a list of names.
    fn read_families(&self, value: &Spanned<Value>) -> Result<Vec<&'static Family>, LineError> {
        let names = one_or_more_strings(value)
            .ok_or_else(|| self.toml.error(value, RecipeError::BadFamily))?;
        names
            .into_iter()
            .map(|name| family_named(name).map_err(|cause| self.toml.error(value, cause)))
            .collect()
    }

    /// Reads a range, which is either text such as `"2..9"` or a single number.
    fn read_span(&self, value: &Spanned<Value>) -> Result<Span, LineError> {
        let span = match value.get_ref() {
            Value::String(text) => text.parse::<Span>(),
            other => other.to_string().parse(),
        };
        span.map_err(|cause| self.toml.error(value, cause))
    }
}

/// Reads a string, or a list of strings that is not empty. Returns `None` for any other value.
fn one_or_more_strings(value: &Spanned<Value>) -> Option<Vec<&str>> {
    match value.get_ref() {
        Value::Array(items) if !items.is_empty() => items.iter().map(Value::as_str).collect(),
        other => Some(vec![other.as_str()?]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::progress::NoProgress;
    use crate::snake::generate::{OwnSource, PlannedCase};

    fn name_of(case: &PlannedCase) -> &str {
        match case {
            PlannedCase::OfFamily(spec) => &spec.name,
            PlannedCase::Own(case) => &case.name,
        }
    }

    #[test]
    fn a_recipe_gives_numbered_cases_under_its_own_limits() {
        let text = "format = 1\nsamples = true\nlimits = { n = 500 }\n\
                    [[cases]]\nfamily = \"max-n\"\ncount = 2\nk = 7\nl = \"2..5\"\n";
        let recipe = read_recipe(text, Path::new("r"), None).unwrap();
        let specs: Vec<_> = recipe.plan(0, &NoProgress).unwrap().specs.collect();

        let names: Vec<_> = specs.iter().map(name_of).collect();
        assert_eq!(names, ["001-sample", "002-sample", "003-sample", "004-max-n", "005-max-n"]);
        let PlannedCase::OfFamily(last) = &specs[4] else { panic!("not of a family") };
        assert_eq!(last.generator.ranges().to_string(), "k=7 l=2..5");
        assert_eq!(last.case().unwrap().size(), 500);
    }

    #[test]
    fn a_setters_own_cases_come_last_and_change_no_other_case() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir_all(folder.path().join("hand/deep")).unwrap();
        for file in ["hand/10.in", "hand/9 b.in", "hand/9.ans", "hand/deep/1.in", "zig.py"] {
            std::fs::write(folder.path().join(file), "").unwrap();
        }
        let plan = |groups: &str| {
            let text = format!("format = 3\n{groups}[[cases]]\nfamily = 'tiny'");
            let recipe = read_recipe(&text, &folder.path().join("r.toml"), None).unwrap();
            recipe.plan(7, &NoProgress).unwrap().specs.collect::<Vec<_>>()
        };
        let cases = plan(
            "[[cases]]\nfiles = ['hand/*.in', 'hand/10.in']\n\
             [[cases]]\ncommand = 'zig.py --seed={seed} 5'\ncount = 2\n",
        );

        let names: Vec<_> = cases.iter().map(name_of).collect();
        assert_eq!(names, ["001-tiny", "002-9-b", "003-10", "004-zig", "005-zig"]);
        let seed_of = |case: &PlannedCase| match case {
            PlannedCase::OfFamily(spec) => spec.seed,
            PlannedCase::Own(case) => {
                let OwnSource::Command { arguments, seed: Some(seed), .. } = &case.source else {
                    panic!("no seed");
                };
                assert_eq!(*arguments, [format!("--seed={seed}"), "5".to_owned()]);
                *seed
            }
        };
        assert_eq!(seed_of(&cases[0]), seed_of(&plan("")[0]));
        assert_eq!(seed_of(&cases[4]), seed_of(&cases[3]) + 1);
    }

    #[test]
    fn each_error_of_a_recipe_has_its_line() {
        let group = "format = 1\n[[cases]]\nfamily = \"random\"\n";
        let subtask = "[[subtasks]]\nname = \"a\"\npoints = 1\n";
        let own = "format = 3\n[[cases]]\n";
        let with_subtask = format!("format = 2\n{subtask}");

        for (text, line, cause) in [
            (format!("format = 1\n{subtask}"), 2, "need `format = 2`"),
            (format!("{with_subtask}{}", subtask.replace("\"a", "\"A")), 6, "two subtasks"),
            (with_subtask.replace("\"a", "\"../a"), 3, "name of a folder"),
            (with_subtask.replace("s = 1", "s = -5"), 4, "points `-5`"),
            (format!("{with_subtask}limits = {{ n = 101 }}"), 5, "exceed"),
            (format!("{with_subtask}limits = {{ l = 9, x = 8 }}"), 5, "a second of its own"),
            (format!("{with_subtask}count = 0"), 5, "from 1 to"),
            ("samples = true".to_owned(), 1, "starts with `format = 3`"),
            ("\nformat = 4\nnovelty = 1".to_owned(), 2, "format 4 is not known"),
            ("format = 1".to_owned(), 1, "has no cases"),
            ("format = 1\nlimits = { n = 2000000 }".to_owned(), 2, "outside 2..1000000"),
            (group.replace("random", "randum"), 3, "`randum` is not one of random,"),
            (format!("{group}cuont = 3"), 4, "unknown field `cuont`"),
            (group.replace("\"random\"", "[]"), 3, "a list of such names"),
            (format!("{group}count = 3\ncandidates = 2"), 5, "from the count, 3, to"),
            (format!("pass_audit = true\n{group}"), 1, "give a group `candidates`"),
            (own.to_owned(), 2, "exactly one of"),
            (format!("{group}files = 'a'"), 2, "exactly one of"),
            (format!("{own}files = 'a'").replace('3', "2"), 2, "need `format = 3`"),
            (format!("{own}files = 'a'\ncount = 2"), 2, "`count` cannot be used with `files`"),
            (format!("{own}files = [1]"), 3, "a list of such"),
            (format!("{own}files = 'src/*.in'"), 3, "no file matches `src/*.in`"),
            (format!("{own}files = '[a'"), 3, "`[a` is not a valid pattern"),
            (format!("{own}command = ' '"), 3, "is empty"),
            (format!("{own}command = 'python3 a.py'"), 3, "python3 is not a file"),
            (format!("{own}command = 'Cargo.toml'\ncount = 2"), 3, "`{seed}`"),
            (format!("{group}count = 0"), 4, "nonzero"),
            (format!("{group}n = \"9..3\""), 4, "`9..3` is empty"),
            (format!("{group}n = 3\nk = 9"), 2, "has room for 8 apples"),
        ] {
            let error = read_recipe(&text, Path::new("r"), None).err().unwrap();
            assert_eq!(error.line, line, "{text}");
            assert!(error.cause.to_string().contains(cause), "{}", error.cause);
        }
    }
}
