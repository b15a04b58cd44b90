//! Recipes: TOML files that say which cases make up a suite.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::num::NonZeroU32;
use std::path::Path;

use serde::Deserialize;
use toml::{Spanned, Value};

use super::dice::Dice;
use super::{Family, Generator, Order, Ranges, Span};
use crate::files::{Fault, LineFault, text};
use crate::game::{Limits, samples};

const FORMAT: i64 = 1;
const BUILT_IN: &[(&str, &str)] = &[("contest", include_str!("../../generators/contest.toml"))];
/// Case seeds stay short enough to type, and for a spreadsheet to keep every digit.
const FIRST_SEED_BOUND: u64 = 1_000_000_000;

pub struct Recipe {
    /// The official samples, if they come first.
    samples: Option<Generator>,
    groups: Vec<(Generator, u32)>,
}

#[derive(Deserialize)]
struct Versioned {
    format: Option<Spanned<Value>>,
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
    cases: Vec<Spanned<Group>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Group {
    family: Spanned<String>,
    count: Option<NonZeroU32>,
    n: Option<Spanned<Value>>,
    k: Option<Spanned<Value>>,
    l: Option<Spanned<Value>>,
}

impl Recipe {
    pub const DEFAULT: &str = "contest";
    pub const DEFAULT_SEED: u64 = 0;

    /// Opens a built-in recipe by name, or else a file. `limits` override the recipe's own.
    pub fn open(path: &Path, limits: Option<Limits>) -> Result<Self, Fault> {
        let text = match BUILT_IN.iter().find(|(name, _)| path == Path::new(name)) {
            Some((_, text)) => (*text).to_owned(),
            None if path.exists() => text::read_text(path)?,
            None => {
                let names: Vec<_> = BUILT_IN.iter().map(|(name, _)| *name).collect();
                let cause = format!(
                    "no such file, and not a built-in recipe ({})",
                    names.join(", ")
                );
                return Err(Fault::new(path, cause));
            }
        };
        Source(&text)
            .recipe(limits)
            .map_err(|fault| fault.in_file(path))
    }

    pub fn case_count(&self) -> u64 {
        let drawn: u64 = self.groups.iter().map(|&(_, count)| u64::from(count)).sum();
        drawn + self.sample_orders().count() as u64
    }

    /// The cases in suite order, numbered so that every tool sorts them alike.
    pub fn orders(&self, seed: u64) -> impl Iterator<Item = Order> {
        let drawn = self
            .groups
            .iter()
            .enumerate()
            .flat_map(move |(index, &(generator, count))| {
                let first =
                    Dice::new(&format!("recipe group {index}"), seed).below(FIRST_SEED_BOUND);
                (first..first + u64::from(count)).map(move |seed| (generator, seed))
            });
        let width = self.case_count().to_string().len().max(3);
        (1u64..)
            .zip(self.sample_orders().chain(drawn))
            .map(move |(number, (generator, seed))| Order {
                name: format!("{number:0width$}-{}", generator.name()),
                generator,
                seed,
            })
    }

    fn sample_orders(&self) -> impl Iterator<Item = (Generator, u64)> {
        let seeds = 1..=samples().len() as u64;
        self.samples
            .into_iter()
            .flat_map(move |generator| seeds.clone().map(move |seed| (generator, seed)))
    }
}

/// The text of a recipe, which turns places in it into line numbers.
struct Source<'a>(&'a str);

impl Source<'_> {
    fn recipe(&self, limits: Option<Limits>) -> Result<Recipe, LineFault> {
        // The version comes first, since a later format may fail to parse as this one.
        match self.parse::<Versioned>()?.format {
            Some(format) if format.get_ref().as_integer() == Some(FORMAT) => {}
            Some(format) => {
                let cause = format!(
                    "format {} is not known; this baem reads format {FORMAT}",
                    format.get_ref()
                );
                return Err(self.fault(&format, cause));
            }
            None => {
                return Err(LineFault::new(
                    1,
                    format!("a recipe starts with `format = {FORMAT}`"),
                ));
            }
        }
        let file: RecipeFile = self.parse()?;
        let own_limits = file
            .limits
            .as_ref()
            .map(|value| self.limits(value))
            .transpose()?;
        let limits = limits.or(own_limits).unwrap_or(Limits::BOJ);
        if !file.samples && file.cases.is_empty() {
            return Err(LineFault::new(
                1,
                "the recipe has no cases; add a [[cases]] table",
            ));
        }
        let samples = file.samples.then(|| Generator::samples(limits)).transpose();
        let groups = file.cases.iter().map(|group| self.group(group, limits));
        Ok(Recipe {
            samples: samples.map_err(|cause| LineFault::new(1, cause))?,
            groups: groups.collect::<Result<_, _>>()?,
        })
    }

    fn limits(&self, value: &Spanned<Value>) -> Result<Limits, LineFault> {
        let limits = match value.get_ref() {
            Value::String(name) => name.parse(),
            other => match other.clone().try_into::<BTreeMap<String, i64>>() {
                Ok(fields) => {
                    Limits::custom(fields.iter().map(|(name, &most)| (name.as_str(), most)))
                }
                Err(_) => {
                    Err("limits are \"boj\", \"large\" or a table of whole numbers".to_owned())
                }
            },
        };
        limits.map_err(|cause| self.fault(value, cause))
    }

    fn group(&self, table: &Spanned<Group>, limits: Limits) -> Result<(Generator, u32), LineFault> {
        let Group {
            family,
            count,
            n,
            k,
            l,
        } = table.get_ref();
        let family = Family::named(family.get_ref()).map_err(|cause| self.fault(family, cause))?;
        let span = |value: &Option<_>| value.as_ref().map(|value| self.span(value)).transpose();
        let ranges = Ranges {
            n: span(n)?,
            k: span(k)?,
            l: span(l)?,
        };
        let generator =
            Generator::new(family, ranges, limits).map_err(|cause| self.fault(table, cause))?;
        Ok((generator, count.map_or(1, NonZeroU32::get)))
    }

    fn span(&self, value: &Spanned<Value>) -> Result<Span, LineFault> {
        let span = match value.get_ref() {
            Value::String(text) => text.parse(),
            other => other.to_string().parse(),
        };
        span.map_err(|cause| self.fault(value, cause))
    }

    fn parse<T: serde::de::DeserializeOwned>(&self) -> Result<T, LineFault> {
        toml::from_str(self.0).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            LineFault::at_offset(self.0.as_bytes(), offset, error.message())
        })
    }

    fn fault<T>(&self, place: &Spanned<T>, cause: impl Display) -> LineFault {
        LineFault::at_offset(self.0.as_bytes(), place.span().start, cause)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_recipe_gives_numbered_orders_under_its_own_limits() {
        let text = "format = 1\nsamples = true\nlimits = { n = 500 }\n\
                    [[cases]]\nfamily = \"max-n\"\ncount = 2\nk = 7\nl = \"2..5\"\n";
        let orders: Vec<_> = Source(text).recipe(None).unwrap().orders(0).collect();
        let names: Vec<_> = orders.iter().map(|order| order.name.as_str()).collect();
        assert_eq!(
            names,
            [
                "001-sample",
                "002-sample",
                "003-sample",
                "004-max-n",
                "005-max-n"
            ]
        );
        assert_eq!(orders[4].generator.ranges().to_string(), "k=7 l=2..5");
        assert_eq!(orders[4].case().unwrap().size(), 500);
    }

    #[test]
    fn each_fault_of_a_recipe_has_its_line() {
        let group = "format = 1\n[[cases]]\nfamily = \"random\"\n";
        for (text, line, cause) in [
            ("samples = true".to_owned(), 1, "starts with `format = 1`"),
            (
                "\nformat = 2\nnovelty = 1".to_owned(),
                2,
                "format 2 is not known",
            ),
            ("format = 1".to_owned(), 1, "has no cases"),
            (
                "format = 1\nlimits = { n = 2000000 }".to_owned(),
                2,
                "outside 2..1000000",
            ),
            (
                group.replace("random", "randum"),
                3,
                "`randum` is not one of random,",
            ),
            (format!("{group}cuont = 3"), 4, "unknown field `cuont`"),
            (format!("{group}count = 0"), 4, "nonzero"),
            (format!("{group}n = \"9..3\""), 4, "`9..3` is empty"),
            (format!("{group}n = 3\nk = 9"), 2, "has room for 8 apples"),
        ] {
            let fault = Source(&text).recipe(None).err().unwrap();
            assert_eq!(fault.line, line, "{text}");
            assert!(fault.cause.contains(cause), "{}", fault.cause);
        }
    }
}
