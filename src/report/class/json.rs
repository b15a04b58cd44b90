//! The fields of `results.json` for a class: those of `grade`, and the students.
//!
//! A mark is *held* when baem leaves it empty until the teacher has reviewed it.
//! `docs/results-json.md` describes each field.

use std::io::{self, Write};

use serde::Serialize;

use super::report::ClassReport;
use super::rows::StudentRow;
use crate::class::Mark;
use crate::report::JobKind;
use crate::report::json::{sentence, unless_empty, write_results};
use crate::subtask::Points;

#[derive(Serialize)]
struct ClassJson<'a, Programs> {
    #[serde(flatten)]
    programs: Programs,
    full_mark: Option<f64>,
    students: Vec<StudentResultJson<'a>>,
}

#[derive(Serialize)]
struct StudentResultJson<'a> {
    name: &'a str,
    id: Option<&'a str>,
    has_owner: bool,
    solver: Option<&'a str>,
    verdict: &'static str,
    score: Option<f64>,
    late: bool,
    days_late: Option<u32>,
    earned: Option<f64>,
    penalty: Option<f64>,
    mark: Option<f64>,
    mark_text: Option<String>,
    mark_from: Option<&'static str>,
    held: Option<&'static str>,
    same_as: Vec<ClassmateJson<'a>>,
    note: Option<String>,
}

#[derive(Serialize)]
struct ClassmateJson<'a> {
    name: &'a str,
    id: Option<&'a str>,
}

pub fn write_json(report: &ClassReport, out: &mut dyn Write) -> io::Result<()> {
    let rows = report.rows();
    let body = ClassJson {
        programs: JobKind::json_body(&report.programs),
        full_mark: report.result.scale.full_mark.map(Points::as_f64),
        students: rows.iter().map(StudentResultJson::new).collect(),
    };
    write_results(&report.about(), body, out)
}

impl<'a> StudentResultJson<'a> {
    fn new(row: &'a StudentRow) -> Self {
        let StudentRow { student, grade, .. } = row;
        let classmates = row.same_as().map(|classmate| ClassmateJson {
            name: &classmate.name,
            id: unless_empty(&classmate.id),
        });
        Self {
            name: &student.name,
            id: unless_empty(&student.id),
            has_owner: !student.has_no_owner(),
            solver: row.record.map(|record| record.name.as_str()),
            verdict: grade.verdict.code(),
            score: grade.score.map(Points::as_f64),
            late: student.is_late,
            days_late: grade.late_penalty.and_then(|deduction| deduction.days),
            earned: row.earned().map(Points::as_f64),
            penalty: grade.late_penalty.map(|deduction| deduction.points.as_f64()),
            mark: grade.mark.points().map(Points::as_f64),
            mark_text: Some(grade.mark.to_string()).filter(|text| !text.is_empty()),
            mark_from: match grade.mark {
                Mark::Earned(_) => Some("baem"),
                Mark::Decided(_) => Some("decision"),
                Mark::OnSheet { .. } => Some("roster"),
                Mark::Held { .. } => None,
            },
            held: row.held(),
            same_as: classmates.collect(),
            note: sentence(&row.note()),
        }
    }
}
