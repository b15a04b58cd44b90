//! Reading the test data groups of the legacy format.
//!
//! Every folder under `data/` is a group. It inherits the settings of the folder above it, and a
//! grader computes its verdict and score from the results of its cases and subgroups. A group that
//! is not accepted has no score.
//!
//! An *item* is a case or a subgroup of a group. Items are converted to *parts*: sets of cases that
//! earn their points all or nothing. A group is *strict* if all its items must be accepted, and
//! *lenient* otherwise.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::groups::part_name;
use super::validator::ValidatorFlags;
use crate::files::FileError;
use crate::package::notes::noted_subtasks;
use crate::package::scoring::Scoring;
use crate::package::settings::{JudgeFeature, Keys};
use crate::suite::SuiteSource;

pub const SETTINGS: &str = "testdata.yaml";

/// Which cases must pass for a case or a group to be accepted.
#[derive(Clone, Copy, PartialEq)]
enum Acceptance {
    /// Every case in it passes.
    AllCases,
    /// The group can be accepted even if some cases fail.
    SomeCases,
    Always,
}

#[derive(Clone)]
struct GroupSettings {
    /// Whether the judge stops at the first item that is not accepted.
    stops_on_reject: bool,
    accept_score: f64,
    /// Whether the group's score is the minimum of its items' scores rather than their sum.
    takes_minimum: bool,
    acceptance: Acceptance,
    ignores_sample: bool,
    validator_flags: ValidatorFlags,
    /// Whether an enclosing group can be accepted even if this group fails.
    has_lenient_ancestor: bool,
}

/// A case or a group, with its parts in the scoring.
#[derive(Clone)]
struct GroupItem {
    parts: Range<usize>,
    acceptance: Acceptance,
}

struct GroupReader<'a> {
    source: &'a SuiteSource<'a>,
    is_scored: bool,
    scoring: &'a mut Scoring,
    /// The flags of each case that has been read so far.
    validator_flags: Vec<ValidatorFlags>,
    /// Whether a failure on a sample has no effect on the verdict.
    ignores_sample: bool,
}

/// Adds the parts of a scored problem to `scoring`, and returns each case's validator flags. In a
/// pass-fail problem, samples that do not affect the verdict are removed from `inputs`.
pub fn read(
    source: &SuiteSource,
    inputs: &mut Vec<PathBuf>,
    is_scored: bool,
    scoring: &mut Scoring,
) -> Result<Vec<ValidatorFlags>, FileError> {
    let defaults = GroupSettings {
        stops_on_reject: true,
        accept_score: 1.0,
        takes_minimum: false,
        acceptance: Acceptance::AllCases,
        ignores_sample: false,
        validator_flags: ValidatorFlags::default(),
        has_lenient_ancestor: false,
    };
    let mut reader = GroupReader {
        source,
        is_scored,
        scoring,
        validator_flags: Vec::new(),
        ignores_sample: false,
    };
    reader.read_group(Path::new("data"), inputs, &defaults)?;
    if reader.ignores_sample && !is_scored {
        inputs.retain(|input| !input.starts_with("data/sample"));
    }
    Ok(reader.validator_flags)
}

impl GroupSettings {
    /// Returns these settings with the changes that a group's own `keys` make.
    fn overridden(&self, keys: &mut Keys, is_scored: bool) -> Result<Self, FileError> {
        let mut settings = self.clone();
        match keys.take_text("on_reject")?.as_deref() {
            None => {}
            Some("break") => settings.stops_on_reject = true,
            Some("continue") => settings.stops_on_reject = false,
            Some(other) => return Err(keys.bad_value("on_reject", other)),
        }
        settings.accept_score = keys.take("accept_score")?.unwrap_or(settings.accept_score);
        if let Some(flags) = ValidatorFlags::take(keys, "output_validator_flags")? {
            settings.validator_flags = flags;
        }

        if let Some(flags) = keys.take_words("grader_flags")? {
            settings.takes_minimum = false;
            settings.acceptance = Acceptance::AllCases;
            settings.ignores_sample = false;
            for flag in flags {
                match flag.as_str() {
                    "worst_error" | "first_error" | "no_errors" => {}
                    "sum" => settings.takes_minimum = false,
                    "min" => settings.takes_minimum = true,
                    "ignore_sample" => settings.ignores_sample = true,
                    "always_accept" if is_scored => settings.acceptance = Acceptance::Always,
                    "accept_if_any_accepted" if settings.acceptance == Acceptance::Always => {}
                    "accept_if_any_accepted" if is_scored => {
                        settings.acceptance = Acceptance::SomeCases
                    }
                    _ => return Err(keys.unsupported("grader_flags", JudgeFeature::Scoring)),
                }
            }
        }

        keys.refuse_unless("grading", "default", JudgeFeature::Scoring)?;
        keys.refuse_unless("reject_score", "0", JudgeFeature::Scoring)?;
        keys.ignore(&["range", "input_validator_flags"]);
        keys.refuse_unknown()?;
        Ok(settings)
    }
}

impl GroupReader<'_> {
    /// Reads the group in `folder` and all below it. `inputs` are all the cases under `folder`.
    fn read_group(
        &mut self,
        folder: &Path,
        inputs: &[PathBuf],
        outer: &GroupSettings,
    ) -> Result<GroupItem, FileError> {
        let mut keys = Keys::of_file(self.source, &self.source.root.join(folder).join(SETTINGS))?;
        let settings = outer.overridden(&mut keys, self.is_scored)?;
        let is_root = folder == Path::new("data");
        if settings.ignores_sample && !is_root {
            return Err(keys.unsupported("grader_flags", JudgeFeature::Scoring));
        }

        let first_part = self.scoring.parts.len();
        let mut items = self.read_items(folder, inputs, &settings)?;
        // The two items of the root are `sample` and `secret`, in that order.
        let has_ignored_sample = settings.ignores_sample && items.len() == 2;
        if has_ignored_sample {
            self.ignores_sample = !settings.stops_on_reject;
            for part in &mut self.scoring.parts[items[0].parts.clone()] {
                part.points = 0.0;
            }
        }
        if !self.is_scored {
            return Ok(GroupItem {
                parts: first_part..first_part,
                acceptance: Acceptance::AllCases,
            });
        }

        let has_only_cases = inputs.iter().all(|input| input.parent() == Some(folder));
        let is_strict = settings.acceptance == Acceptance::AllCases;
        let sum = self.scoring.points_of(first_part..self.scoring.parts.len());
        let counted_items = items.len() - usize::from(has_ignored_sample);
        if settings.takes_minimum && !has_ignored_sample {
            if items.iter().any(|item| item.parts.len() != 1) {
                return Err(keys.unsupported("grader_flags", JudgeFeature::Scoring));
            }
            let points = self.scoring.parts[first_part..].iter().map(|part| part.points);
            self.merge(first_part, folder, points.fold(f64::INFINITY, f64::min));
        } else if is_strict && settings.has_lenient_ancestor && counted_items > 1 && sum > 0.0 {
            // This group needs all its cases to pass, but an enclosing group tolerates its failure.
            // The specification then drops its score, whereas problemtools keeps it. Refuse the
            // package, since the score is ambiguous.
            return Err(keys.unsupported("grader_flags", JudgeFeature::Scoring));
        } else if has_only_cases && (is_strict || sum == 0.0) {
            self.merge(first_part, folder, sum);
        } else {
            for (index, item) in items.iter().enumerate() {
                // Go in reverse: a later item often depends on the earlier ones already, which
                // saves copying their dependencies.
                for (other_index, other) in items.iter().enumerate().rev() {
                    let is_ignored = has_ignored_sample && other_index == 0;
                    if (settings.stops_on_reject && other_index < index)
                        || (is_strict && other_index != index && !is_ignored)
                    {
                        self.require_acceptance(item, other, &keys)?;
                    }
                }
            }
        }

        let parts = first_part..self.scoring.parts.len();
        if parts.len() == 1
            && let Some(note) = noted_subtasks(keys.text(), keys.file())?.pop()
        {
            self.scoring.parts[first_part].note = Some(note);
        }
        items.retain(|item| item.acceptance != Acceptance::AllCases);
        let has_lenient_subgroup = is_strict && !items.is_empty();
        let acceptance =
            if has_lenient_subgroup { Acceptance::SomeCases } else { settings.acceptance };
        Ok(GroupItem { parts, acceptance })
    }

    /// Reads the cases and the subgroups of a group, in the order of their names, as the judge
    /// does.
    fn read_items(
        &mut self,
        folder: &Path,
        inputs: &[PathBuf],
        settings: &GroupSettings,
    ) -> Result<Vec<GroupItem>, FileError> {
        let mut by_name: BTreeMap<&OsStr, Vec<PathBuf>> = BTreeMap::new();
        for input in inputs {
            let name = input.iter().nth(folder.iter().count()).unwrap_or_default();
            by_name.entry(name).or_default().push(input.clone());
        }

        let mut inherited = settings.clone();
        inherited.has_lenient_ancestor |= settings.acceptance != Acceptance::AllCases;
        inherited.ignores_sample = false;
        let mut items = Vec::new();
        for (name, item_inputs) in by_name {
            let path = folder.join(name);
            if item_inputs[0] == path {
                self.validator_flags.push(settings.validator_flags.clone());
                let name = part_name(&path.with_extension(""));
                let part = self.scoring.add(name, settings.accept_score, item_inputs);
                items.push(GroupItem { parts: part..part + 1, acceptance: Acceptance::AllCases });
            } else {
                items.push(self.read_group(&path, &item_inputs, &inherited)?);
            }
        }
        Ok(items)
    }

    /// Merges all parts from index `first_part` onwards into one.
    fn merge(&mut self, first_part: usize, folder: &Path, points: f64) {
        let inputs = self.scoring.parts.drain(first_part..).flat_map(|part| part.inputs).collect();
        self.scoring.add(part_name(folder), points, inputs);
    }

    /// Makes the points of `item` depend on `other` being accepted.
    fn require_acceptance(
        &mut self,
        item: &GroupItem,
        other: &GroupItem,
        keys: &Keys,
    ) -> Result<(), FileError> {
        match other.acceptance {
            Acceptance::AllCases => {
                for part in item.parts.clone() {
                    if self.scoring.parts[part].points > 0.0 {
                        self.scoring.require_all(part..part + 1, other.parts.clone())?;
                    }
                }
                Ok(())
            }
            // Subtasks cannot express a dependency on "at least one of these cases".
            Acceptance::SomeCases if self.scoring.points_of(item.parts.clone()) > 0.0 => {
                Err(keys.unsupported("grader_flags", JudgeFeature::Scoring))
            }
            Acceptance::SomeCases | Acceptance::Always => Ok(()),
        }
    }
}
