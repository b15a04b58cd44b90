//! Grouping the students of a class by their programs, without those who handed in a starter file.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::normal_form::NormalForm;
use crate::class::marks::{Grade, Marking};
use crate::class::students::{StudentWork, WorkProgram};
use crate::class::words::is_named_as_handout;
use crate::judge::{Fingerprint, Project, Solver, SolverKind};
use crate::submissions::ProgramOrigin;
use crate::subtask::Points;

/// Words by which a starter file shows where the student's code belongs, in lower case and with
/// `_` for a space.
const PLACEHOLDERS: [&str; 6] =
    ["todo", "fixme", "code_here", "여기에", "구현하세요", "작성하세요"];

/// One student's graded program.
struct GradedProgram<'a> {
    student: usize,
    work: &'a StudentWork,
    form: NormalForm,
    /// Whether the teacher may have given this program out, so that it is no copy if it is unchanged.
    may_be_given_out: bool,
}

/// Returns, for each student, the indices of the students who handed in the same program.
/// `assemblies` has the files that were built for each program of the class.
pub fn find_copies(marking: &Marking, grades: &[Grade], assemblies: &[&Solver]) -> Vec<Vec<usize>> {
    let class = marking.class;
    let outdone = outdone_programs(marking);
    let graded_program = |(index, grade): (usize, &Grade)| {
        // If it is unclear who sent a hand-in, two rows may be the same person.
        let student = Some(&class.students[index]).filter(|student| student.holds.is_empty())?;
        let work = class.work_of(student)?;
        let program = work.programs.iter().find(|program| Some(program.index) == grade.program)?;
        let SolverKind::Project(project) = &assemblies[program.index].kind else { return None };
        let may_be_given_out =
            outdone.contains(&program.content) || looks_given_out(marking, program, project);
        Some(GradedProgram {
            student: index,
            work,
            form: NormalForm::of(project)?,
            may_be_given_out,
        })
    };
    let programs: Vec<GradedProgram> =
        grades.par_iter().enumerate().filter_map(graded_program).collect();

    let mut groups: BTreeMap<Fingerprint, Vec<&GradedProgram>> = BTreeMap::new();
    for program in &programs {
        groups.entry(program.form.without_names).or_default().push(program);
    }
    let mut copies = vec![Vec::new(); grades.len()];
    for group in groups.values() {
        let members: Vec<&GradedProgram> =
            group.iter().copied().filter(|program| !is_unchanged_starter(program, group)).collect();
        for program in &members {
            let others = members.iter().filter(|other| !are_one_team(program, other));
            copies[program.student] = others.map(|other| other.student).collect();
        }
    }
    copies
}

/// Whether a program may have been given out, and another team has it with the very same names.
fn is_unchanged_starter(program: &GradedProgram, group: &[&GradedProgram]) -> bool {
    let twins = group.iter().filter(|other| other.form.with_names == program.form.with_names);
    twins.clone().any(|twin| twin.may_be_given_out)
        && twins.clone().any(|twin| !are_one_team(program, twin))
}

fn are_one_team(one: &GradedProgram, other: &GradedProgram) -> bool {
    one.work.hand_ins.iter().any(|hand_in| other.work.hand_ins.contains(hand_in))
}

/// Returns the content of each program that somebody handed in beside a better one, as students do
/// with a starter file.
fn outdone_programs(marking: &Marking) -> BTreeSet<Fingerprint> {
    let score = |program: &WorkProgram| marking.results[program.index].score;
    let mut outdone = BTreeSet::new();
    for work in &marking.class.works {
        let best_score = work.programs.iter().map(score).max().flatten();
        let worse = work.programs.iter().filter(|program| score(program) < best_score);
        outdone.extend(worse.map(|program| program.content));
    }
    outdone
}

/// Whether a program's name, place, score or text suggests that the teacher gave it out.
fn looks_given_out(marking: &Marking, program: &WorkProgram, project: &Project) -> bool {
    let score = marking.results[program.index].score.unwrap_or(Points::ZERO);
    let text = String::from_utf8_lossy(&project.text).to_lowercase().replace(' ', "_");
    let has_placeholder = PLACEHOLDERS.iter().any(|placeholder| text.contains(placeholder));

    is_named_as_handout(&marking.class.programs[program.index].name)
        || program.origin == ProgramOrigin::Quoted
        || score.times(2) < marking.full_score
        || (has_placeholder && score < marking.full_score)
}
