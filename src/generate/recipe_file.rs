//! Reading and checking a recipe's TOML file.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::path::Path;

use serde::Deserialize;
use toml::{Spanned, Value};

use super::best::MAX_COUNT;
use super::group::Group;
use super::recipe::{Choosing, RecipePart};
use super::{Family, Generator, Ranges, Recipe, Span, family_named};
use crate::files::read::read_text;
use crate::files::toml_text::TomlText;
use crate::files::{FileError, LineError};
use crate::game::Limits;
use crate::subtask::Terms;
use crate::text::messages;

/// Format 2 adds subtasks.
const FORMAT: u32 = 2;
const BUILT_IN: &[(&str, &str)] = &[
    ("contest", include_str!("../../generators/contest.toml")),
    ("large", include_str!("../../generators/large.toml")),
];
/// The coverage of every candidate is held in memory during selection.
const MAX_CANDIDATES: u32 = 20_000;

messages! {
    enum RecipeError {
        NotFound { built_in: Vec<&'static str> },
        NoFormat(u32),
        NoCases,
        NoCandidates,
        BadCandidates { count: u32, max: u32 },
        TooManyCases { max: u32 },
        BadLimits,
        BadFamily,
        SubtasksInFormat1,
        WiderLimits { own: Limits, recipe: Limits },
        CountAndGroups,
        BadCount { max: u32 },
        CountOfOtherRecipe,
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RecipeFile {
    #[serde(rename = "format")]
    _format: i64,
    limits: Option<Spanned<Value>>,
    #[serde(default)]
    samples: bool,
    #[serde(default)]
    pass_audit: bool,
    #[serde(default)]
    cases: Vec<Spanned<GroupTable>>,
    #[serde(default)]
    subtasks: Vec<Spanned<SubtaskTable>>,
}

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

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GroupTable {
    family: Spanned<Value>,
    count: Option<NonZeroU32>,
    candidates: Option<Spanned<u32>>,
    n: Option<Spanned<Value>>,
    k: Option<Spanned<Value>>,
    l: Option<Spanned<Value>>,
}

/// Opens a built-in recipe by name, or else a file. `limits` override the recipe's own.
/// Only `contest` takes a `count`.
pub fn open_recipe(
    path: &Path,
    limits: Option<Limits>,
    count: Option<u32>,
) -> Result<Recipe, FileError> {
    let is_contest = path == Path::new(Recipe::DEFAULT);
    let is_usual = limits.is_none_or(|it| it == Limits::BOJ)
        && count.is_none_or(|it| it == Recipe::DEFAULT_COUNT);
    match count {
        Some(_) if !is_contest => {
            return Err(FileError::new(path, RecipeError::CountOfOtherRecipe));
        }
        Some(count) if count > MAX_COUNT => {
            return Err(FileError::new(path, RecipeError::BadCount { max: MAX_COUNT }));
        }
        _ if is_contest && !is_usual => {
            return Ok(Recipe {
                path: path.to_owned(),
                own: best_of_contest(limits.unwrap_or(Limits::BOJ), count, true),
                subtasks: Vec::new(),
            });
        }
        _ => {}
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

/// The groups of `contest`, under its own limits.
pub fn contest_groups() -> Vec<Group> {
    let contest = read_recipe(BUILT_IN[0].1, Path::new(Recipe::DEFAULT), None);
    contest.expect("the built-in recipe is valid").own.groups
}

fn best_of_contest(limits: Limits, count: Option<u32>, has_samples: bool) -> RecipePart {
    RecipePart {
        limits,
        has_samples,
        groups: contest_groups(),
        choosing: Choosing::Best(count.unwrap_or(Recipe::DEFAULT_COUNT)),
    }
}

fn read_recipe(text: &str, path: &Path, limits: Option<Limits>) -> Result<Recipe, LineError> {
    RecipeText(TomlText::new(text)).recipe(path, limits)
}

struct RecipeText(TomlText);

impl RecipeText {
    fn recipe(&self, path: &Path, limits: Option<Limits>) -> Result<Recipe, LineError> {
        let format = self.0.stated_format(FORMAT)?;
        let format = format.ok_or(LineError::new(1, RecipeError::NoFormat(FORMAT)))?;
        let file: RecipeFile = self.0.parse()?;
        if let Some(first) = file.subtasks.first().filter(|_| format == 1) {
            return Err(self.0.error(first, RecipeError::SubtasksInFormat1));
        }
        let own_limits = file
            .limits
            .as_ref()
            .map(|value| self.limits(value, Limits::BOJ))
            .transpose()?
            .unwrap_or(Limits::BOJ);
        let limits = limits.unwrap_or(own_limits);
        if !file.samples && file.cases.is_empty() && file.subtasks.is_empty() {
            return Err(LineError::new(1, RecipeError::NoCases));
        }
        if file.pass_audit && file.cases.iter().all(|group| group.get_ref().candidates.is_none()) {
            return Err(LineError::new(1, RecipeError::NoCandidates));
        }
        let mut total = 0;
        let of_subtasks = file.subtasks.iter().flat_map(|it| &it.get_ref().cases);
        for group in file.cases.iter().chain(of_subtasks) {
            let GroupTable { count, candidates, .. } = group.get_ref();
            let drawn = candidates.as_ref().map(|it| *it.get_ref().min(&MAX_CANDIDATES));
            total += u64::from(drawn.max(count.map(NonZeroU32::get)).unwrap_or(1));
            if total > Recipe::MAX_CASES.into() {
                let max = Recipe::MAX_CASES;
                return Err(self.0.error(group, RecipeError::TooManyCases { max }));
            }
        }
        let groups = (file.cases.iter()).map(|group| self.group(group, limits, own_limits));
        let own = RecipePart {
            limits,
            has_samples: file.samples,
            groups: groups.collect::<Result<_, _>>()?,
            // A recipe's groups were made for its own limits, so other limits turn the audit off.
            choosing: match file.pass_audit && limits == own_limits {
                true => Choosing::UntilAuditPasses,
                false => Choosing::ByGroup,
            },
        };
        let mut subtasks: Vec<(Terms, _)> = Vec::new();
        for table in &file.subtasks {
            let name = &table.get_ref().name;
            let checked = Terms::new_name(name.get_ref(), subtasks.iter().map(|(it, _)| it));
            let name = checked.map_err(|cause| self.0.error(name, cause))?;
            subtasks.push(self.subtask(table.get_ref(), name, limits, own_limits)?);
        }
        Ok(Recipe { path: path.to_owned(), own, subtasks })
    }

    /// `recipe` are the limits that the recipe states, and `asked` those that are in force.
    fn subtask(
        &self,
        table: &SubtaskTable,
        name: String,
        asked: Limits,
        recipe: Limits,
    ) -> Result<(Terms, RecipePart), LineError> {
        let points = table.points.get_ref().to_string().parse();
        let points = points.map_err(|cause| self.0.error(&table.points, cause))?;
        let (mut own, mut limits) = (recipe, asked);
        if let Some(value) = &table.limits {
            own = self.limits(value, recipe)?;
            if recipe.union(own) != recipe {
                return Err(self.0.error(value, RecipeError::WiderLimits { own, recipe }));
            }
            limits = self.limits(value, asked).unwrap_or(own).intersection(asked);
        }
        let part = match &table.count {
            Some(count) if !table.cases.is_empty() => {
                return Err(self.0.error(count, RecipeError::CountAndGroups));
            }
            Some(count) if !(1..=MAX_COUNT).contains(count.get_ref()) => {
                return Err(self.0.error(count, RecipeError::BadCount { max: MAX_COUNT }));
            }
            count if table.cases.is_empty() => {
                best_of_contest(limits, count.as_ref().map(|it| *it.get_ref()), false)
            }
            _ => RecipePart {
                limits,
                has_samples: false,
                groups: (table.cases.iter().map(|it| self.group(it, limits, own)))
                    .collect::<Result<_, _>>()?,
                choosing: Choosing::ByGroup,
            },
        };
        Ok((Terms { name, points, limits }, part))
    }

    fn limits(&self, value: &Spanned<Value>, base: Limits) -> Result<Limits, LineError> {
        let limits = match value.get_ref() {
            Value::String(name) => base.with_text(name),
            other => match other.clone().try_into::<BTreeMap<String, i64>>() {
                Ok(fields) => base.with(fields.iter().map(|(name, &max)| (name.as_str(), max))),
                Err(_) => return Err(self.0.error(value, RecipeError::BadLimits)),
            },
        };
        limits.map_err(|cause| self.0.error(value, cause))
    }

    fn group(
        &self,
        table: &Spanned<GroupTable>,
        limits: Limits,
        own_limits: Limits,
    ) -> Result<Group, LineError> {
        let GroupTable { family, count, candidates, n, k, l } = table.get_ref();
        let families = self.families(family)?;
        let span = |value: &Option<_>| value.as_ref().map(|value| self.span(value)).transpose();
        let mut ranges = Ranges { n: span(n)?, k: span(k)?, l: span(l)? };
        if !limits.allow(own_limits) {
            ranges = ranges.cut_to(limits);
        }
        let generators = families.into_iter().map(|family| {
            Generator::new(family, ranges, limits).map_err(|cause| self.0.error(table, cause))
        });
        let count = count.map_or(1, NonZeroU32::get);
        if let Some(asked) = candidates
            && !(count..=MAX_CANDIDATES).contains(asked.get_ref())
        {
            let max = MAX_CANDIDATES;
            return Err(self.0.error(asked, RecipeError::BadCandidates { count, max }));
        }
        Ok(Group {
            generators: generators.collect::<Result<_, _>>()?,
            count,
            candidates: candidates.as_ref().map(|asked| *asked.get_ref()),
        })
    }

    fn families(&self, value: &Spanned<Value>) -> Result<Vec<&'static Family>, LineError> {
        let names = match value.get_ref() {
            Value::Array(names) if !names.is_empty() => names,
            other => std::slice::from_ref(other),
        };
        let families = names.iter().map(|name| match name.as_str() {
            Some(name) => family_named(name).map_err(|cause| self.0.error(value, cause)),
            None => Err(self.0.error(value, RecipeError::BadFamily)),
        });
        families.collect()
    }

    fn span(&self, value: &Spanned<Value>) -> Result<Span, LineError> {
        let span = match value.get_ref() {
            Value::String(text) => text.parse::<Span>(),
            other => other.to_string().parse(),
        };
        span.map_err(|cause| self.0.error(value, cause))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::progress::NoProgress;

    #[test]
    fn a_recipe_gives_numbered_cases_under_its_own_limits() {
        let text = "format = 1\nsamples = true\nlimits = { n = 500 }\n\
                    [[cases]]\nfamily = \"max-n\"\ncount = 2\nk = 7\nl = \"2..5\"\n";
        let recipe = read_recipe(text, Path::new("r"), None).unwrap();
        let specs: Vec<_> = recipe.plan(0, &NoProgress).unwrap().specs.collect();
        let names: Vec<_> = specs.iter().map(|spec| spec.name.as_str()).collect();
        assert_eq!(names, ["001-sample", "002-sample", "003-sample", "004-max-n", "005-max-n"]);
        assert_eq!(specs[4].generator.ranges().to_string(), "k=7 l=2..5");
        assert_eq!(specs[4].case().unwrap().size(), 500);
    }

    #[test]
    fn each_error_of_a_recipe_has_its_line() {
        let group = "format = 1\n[[cases]]\nfamily = \"random\"\n";
        let subtask = "[[subtasks]]\nname = \"a\"\npoints = 1\n";
        let scored = format!("format = 2\n{subtask}");
        for (text, line, cause) in [
            (format!("format = 1\n{subtask}"), 2, "need `format = 2`"),
            (format!("{scored}{}", subtask.replace("\"a", "\"A")), 6, "two subtasks"),
            (scored.replace("\"a", "\"../a"), 3, "name of a folder"),
            (scored.replace("s = 1", "s = -5"), 4, "points `-5`"),
            (format!("{scored}limits = {{ n = 101 }}"), 5, "exceed"),
            (format!("{scored}limits = {{ l = 9, x = 8 }}"), 5, "a second of its own"),
            (format!("{scored}count = 0"), 5, "from 1 to"),
            ("samples = true".to_owned(), 1, "starts with `format = 2`"),
            ("\nformat = 3\nnovelty = 1".to_owned(), 2, "format 3 is not known"),
            ("format = 1".to_owned(), 1, "has no cases"),
            ("format = 1\nlimits = { n = 2000000 }".to_owned(), 2, "outside 2..1000000"),
            (group.replace("random", "randum"), 3, "`randum` is not one of random,"),
            (format!("{group}cuont = 3"), 4, "unknown field `cuont`"),
            (group.replace("\"random\"", "[]"), 3, "a list of such names"),
            (format!("{group}count = 3\ncandidates = 2"), 5, "from the count, 3, to"),
            (format!("pass_audit = true\n{group}"), 1, "give a group `candidates`"),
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
