//! Grouping the students of a class who submitted the same program.
//!
//! A *starter file* is a program that the teacher gave to the class. Students who submitted it
//! unchanged have not copied from each other, so they are left out. A *hand-in* is a file, folder
//! or zip that a student submitted.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::normal_form::NormalForm;
use crate::class::marks::{Grade, Marking};
use crate::class::students::{StudentWork, WorkProgram};
use crate::class::words::is_named_as_handout;
use crate::judge::{Fingerprint, Project, Solver, SolverKind};
use crate::submissions::ProgramOrigin;
use crate::subtask::Points;

/// Words that mark where the student's code belongs in a starter file, in lower case and with `_`
/// for a space. The Korean ones mean "here", "implement" and "write".
const PLACEHOLDERS: [&str; 6] =
    ["todo", "fixme", "code_here", "여기에", "구현하세요", "작성하세요"];

/// One student's graded program.
struct GradedProgram<'a> {
    student: usize,
    work: &'a StudentWork,
    form: NormalForm,
    /// Whether this program may be a starter file.
    may_be_starter: bool,
}

/// Returns, for each student, the indices of the students outside their team who submitted the same
/// program. `assemblies` has, for each program in `Class::programs`, the set of source files that
/// was built and run.
pub fn find_copies(marking: &Marking, grades: &[Grade], assemblies: &[&Solver]) -> Vec<Vec<usize>> {
    let class = marking.class;
    let beside_a_better_one = programs_beside_a_better_one(marking);
    let graded_program = |(index, grade): (usize, &Grade)| {
        // Skip a student whose identity is in doubt, since two such rows may be the same person.
        let student = Some(&class.students[index]).filter(|student| student.holds.is_empty())?;
        let work = class.work_of(student)?;
        let program = work.programs.iter().find(|program| Some(program.index) == grade.program)?;
        let SolverKind::Project(project) = &assemblies[program.index].kind else { return None };
        let may_be_starter = beside_a_better_one.contains(&program.content)
            || looks_like_starter(marking, program, project);
        Some(GradedProgram { student: index, work, form: NormalForm::of(project)?, may_be_starter })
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

/// Whether a program is probably an unchanged starter file. This looks at the programs in `group`
/// that equal it even in their variable names, including itself. At least one of them must have
/// `may_be_starter` set, and at least one must be from another team.
fn is_unchanged_starter(program: &GradedProgram, group: &[&GradedProgram]) -> bool {
    let identical = group.iter().filter(|other| other.form.with_names == program.form.with_names);
    identical.clone().any(|other_copy| other_copy.may_be_starter)
        && identical.clone().any(|other_copy| !are_one_team(program, other_copy))
}

fn are_one_team(one: &GradedProgram, other: &GradedProgram) -> bool {
    one.work.hand_ins.iter().any(|hand_in| other.work.hand_ins.contains(hand_in))
}

/// Returns the hash of each program that some student submitted together with a better program.
/// Students often leave the starter file next to their solution.
fn programs_beside_a_better_one(marking: &Marking) -> BTreeSet<Fingerprint> {
    let score = |program: &WorkProgram| marking.results[program.index].score;
    let mut beside_a_better_one = BTreeSet::new();
    for work in &marking.class.works {
        let best_score = work.programs.iter().map(score).max().flatten();
        let worse = work.programs.iter().filter(|program| score(program) < best_score);
        beside_a_better_one.extend(worse.map(|program| program.content));
    }
    beside_a_better_one
}

/// Whether a program may be a starter file. That is the case if it has a name such as `example.py`,
/// is only quoted in a document, earns less than half of the full score, or has a placeholder such
/// as `TODO` and loses points.
fn looks_like_starter(marking: &Marking, program: &WorkProgram, project: &Project) -> bool {
    let score = marking.results[program.index].score.unwrap_or(Points::ZERO);
    let text = String::from_utf8_lossy(&project.text).to_lowercase().replace(' ', "_");
    let has_placeholder = PLACEHOLDERS.iter().any(|placeholder| text.contains(placeholder));

    is_named_as_handout(&marking.class.programs[program.index].name)
        || program.origin == ProgramOrigin::Quoted
        || score.times(2) < marking.full_score
        || (has_placeholder && score < marking.full_score)
}
