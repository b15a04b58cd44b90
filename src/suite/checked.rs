//! A suite that is ready to grade with: every case valid, every answer the reference's.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::inputs::{Extent, Inputs};
use super::{CaseFile, Listing, Manifest, Planned};
use crate::files::printable::quoted;
use crate::files::text::read_text;
use crate::files::{AtPath, Fault, LineFault, pasted};
use crate::game::{Case, Limits, solve};
use crate::generate::Recipe;
use crate::progress::{Halt, Progress, in_parallel};

pub struct Suite {
    pub cases: Vec<SuiteCase>,
    /// The tightest that allow what any of its cases was read under.
    pub limits: Limits,
    /// Bad cases, which are left out, and wrong stored answers, which are not used.
    pub faults: Vec<Fault>,
    inputs: Inputs,
}

pub struct SuiteCase {
    pub name: String,
    pub answer: String,
    /// None for a built-in case.
    pub file: Option<PathBuf>,
    input: Extent,
}

impl Suite {
    /// What the default recipe gives for the default seed, made again from its manifest, which
    /// spares the search.
    pub fn built_in(limits: Option<Limits>) -> Result<Self, Fault> {
        let name = Path::new(Recipe::DEFAULT);
        let manifest = include_str!("../../cases/contest/manifest.csv");
        let plan = Manifest::parse(manifest, name)?.map_or(Ok(Vec::new()), |it| it.plan())?;
        let inputs = Inputs::new()?;
        let cases = plan.into_par_iter().map(|Planned { order, .. }| {
            let case = order.case().map_err(|cause| Fault::new(name, cause))?;
            SuiteCase::new(order.name, None, &case, &inputs)
        });
        Ok(Self {
            cases: cases.collect::<Result<_, _>>()?,
            limits: limits.map_or(Limits::BOJ, |limits| limits.union(Limits::BOJ)),
            faults: Vec::new(),
            inputs,
        })
    }

    pub fn open(
        path: &Path,
        limits: Option<Limits>,
        progress: &dyn Progress,
    ) -> Result<Self, Halt> {
        path.metadata().at(path)?;
        let Listing {
            cases: files,
            mut faults,
            ..
        } = Listing::of(&[path.to_owned()], limits);
        let inputs = Inputs::new()?;
        let checked = in_parallel("checking cases", &files, progress, |file| {
            check(file, &inputs)
        })?;
        let (cases, more_faults): (Vec<_>, Vec<_>) =
            checked.into_iter().collect::<Result<_, _>>()?;
        faults.extend(more_faults.into_iter().flatten());
        Ok(Self {
            cases: cases.into_iter().flatten().collect(),
            limits: files
                .iter()
                .map(|file| file.limits)
                .reduce(Limits::union)
                .unwrap_or(Limits::BOJ),
            faults,
            inputs,
        })
    }

    /// The canonical form of a case, whatever its file looks like.
    pub fn input(&self, case: &SuiteCase) -> Result<Vec<u8>, Fault> {
        self.inputs.get(case.input)
    }
}

impl SuiteCase {
    fn new(
        name: String,
        file: Option<PathBuf>,
        case: &Case,
        inputs: &Inputs,
    ) -> Result<Self, Fault> {
        let input = inputs.put(case.to_string().as_bytes())?;
        Ok(Self {
            name,
            answer: solve(case).answer.to_string(),
            file,
            input,
        })
    }
}

/// The case, if it is valid, and the fault of its files, if they have one.
fn check(file: &CaseFile, inputs: &Inputs) -> Result<(Option<SuiteCase>, Option<Fault>), Fault> {
    let case = match file.read() {
        Ok(case) => case,
        Err(fault) => return Ok((None, Some(fault))),
    };
    let stored = file.stored_answer();
    let case = SuiteCase::new(file.name.clone(), Some(file.path.clone()), &case, inputs)?;
    let fault = stored.and_then(|path| check_answer(&path, &case.answer).err());
    Ok((Some(case), fault))
}

fn check_answer(path: &Path, reference: &str) -> Result<(), Fault> {
    let text = read_text(path)?;
    let stored = pasted::tidy(&text);
    if stored == reference {
        return Ok(());
    }
    let line = pasted::content_lines(&text)
        .next()
        .map_or(1, |(line, _)| line);
    let cause = format!(
        "the suite's answer {} is wrong: the reference gives {reference}; `baem solve --write` mends it",
        quoted(&stored)
    );
    Err(LineFault::new(line, cause).in_file(path))
}
