//! One student's result and remarks, shared by the report files and the terminal output.
//!
//! A *score* is the points that a program earns on the suite, and a *mark* is what goes into the
//! gradebook, which may use another scale. If a mark is in doubt, it is *held*: left empty for the
//! teacher to decide. A student may hand in several programs, and one of them is *chosen* as the
//! basis of the mark.

use crate::class::{Deduction, Grade, Mark, Student};
use crate::files::FileError;
use crate::job::SolverResult;
use crate::job::class::ClassResult;
use crate::job::feedback::note_for_student;
use crate::job::grade::SuiteRuns;
use crate::judge::Verdict;
use crate::report::JobReport;
use crate::report::grade::record::GradeRecord;
use crate::report::verdicts::verdict_in_words;
use crate::submissions::ProgramOrigin;
use crate::subtask::Points;
use crate::text::{Message, Separator, ToMessage, first_few, messages};

messages! {
    enum GradeRemark {
        /// The student submitted nothing.
        Absent,
        /// The student's programs other than the chosen program.
        Others(Vec<GradeRemark>),
        /// One program in `Others`.
        Other { file: String, verdict: Verdict, score: Option<Points> },
        /// The mark comes from a file that the teacher passed to `--decisions`.
        Decided,
        /// The teacher had already entered the mark in the class's spreadsheet. `earned` is the
        /// mark that baem would have given.
        OnSheet { earned: Option<Points> },
        /// The work earned the mark `earned`. A late penalty of `percent` deducted `points`, which
        /// leaves `mark`.
        Late { earned: Points, percent: Points, points: Points, mark: Points },
        /// Like `Late`, for a penalty that depends on the number of `days` that the work was late.
        DaysLate { days: u32, earned: Points, percent: Points, points: Points, mark: Points },
        /// The work was late, and the teacher has waived the penalty.
        LatenessExcused,
        /// These students handed in the same program.
        SameAs(Message),
    }
}

/// Everything that the report knows about one student.
pub struct StudentRow<'a> {
    pub student: &'a Student,
    pub grade: &'a Grade,
    /// The index of the chosen program among the solvers of the job, if the student has a program.
    pub solver_index: Option<usize>,
    /// The runs of the chosen program.
    pub solver: Option<&'a SolverResult<SuiteRuns>>,
    /// The report's summary of the chosen program.
    pub record: Option<&'a GradeRecord>,
    /// The indices of the students who handed in the same program.
    copies: &'a [usize],
    result: &'a ClassResult,
}

/// Who reads a remark.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Teacher,
    Student,
}

/// Returns a row for each student, in the order of the class.
pub fn student_rows<'a>(
    result: &'a ClassResult,
    programs: &'a JobReport<SuiteRuns>,
) -> Vec<StudentRow<'a>> {
    let row = |(index, student): (usize, _)| {
        let grade = &result.grades[index];
        let solver_index = result.solver_index_of(grade);
        StudentRow {
            student,
            grade,
            solver_index,
            solver: solver_index.map(|index| &programs.job.solvers[index]),
            record: solver_index.map(|index| &programs.records[index]),
            copies: result.copies[index].as_slice(),
            result,
        }
    };
    result.class.students.iter().enumerate().map(row).collect()
}

impl StudentRow<'_> {
    /// Returns the code of the first reason why the mark is held, or `None` if it is not held.
    pub fn held(&self) -> Option<&'static str> {
        self.grade.mark.holds().first().map(|hold| hold.code())
    }

    /// Returns the student number if it is known, or else the id from the learning management
    /// system.
    pub fn shown_id(&self) -> &str {
        if self.student.number.is_empty() { &self.student.id } else { &self.student.number }
    }

    /// Returns the students whose chosen program is the same as this student's.
    pub fn same_as(&self) -> impl Iterator<Item = &Student> {
        self.copies.iter().map(|&index| &self.result.class.students[index])
    }

    /// Returns the mark that the work earns before any late penalty, or `None` if its score or the
    /// gradebook's scale is unknown.
    pub fn earned(&self) -> Option<Points> {
        let scale = self.result.scale;
        self.grade.score.filter(|_| scale.full_mark.is_some()).map(|score| scale.apply(score))
    }

    /// Returns the remark that explains the late penalty, if one was deducted.
    fn penalty_remark(&self) -> Option<GradeRemark> {
        let deduction = self.grade.late_penalty?;
        let Deduction { earned, points, percent, days } = deduction;
        let mark = deduction.mark();
        Some(match days {
            Some(days) => GradeRemark::DaysLate { days, earned, percent, points, mark },
            None => GradeRemark::Late { earned, percent, points, mark },
        })
    }

    /// Returns all notes on this student for the teacher, joined into one line.
    pub fn note(&self) -> Message {
        let mark_note = match &self.grade.mark {
            Mark::Earned(_) => Message::default(),
            Mark::Decided(_) => GradeRemark::Decided.into(),
            Mark::OnSheet { earned, .. } => GradeRemark::OnSheet { earned: *earned }.into(),
            Mark::Held { reasons, .. } => Message::join(Separator::Semicolon, reasons),
        };
        let program_note = self.record.map(|record| record.note.clone()).unwrap_or_default();
        // If the mark is held and there is no program, `mark_note` already explains what is wrong,
        // and the remarks would repeat it.
        let are_remarks_redundant = self.solver.is_none() && self.held().is_some();
        let remarks =
            if are_remarks_redundant { Vec::new() } else { self.remarks(Audience::Teacher) };
        let remarks = Message::join(Separator::Semicolon, remarks);
        let classmates: Vec<String> = self.same_as().map(Student::label).collect();
        let same_as = (!classmates.is_empty()).then(|| GradeRemark::SameAs(first_few(&classmates)));
        Message::join(
            Separator::Semicolon,
            [mark_note, program_note, remarks, same_as.to_message()],
        )
    }

    /// Returns remarks on what the student handed in, such as lateness, unreadable files and other
    /// programs. Students are not shown scores, which use a different scale from their mark.
    pub fn remarks(&self, audience: Audience) -> Vec<Message> {
        let class = &self.result.class;
        let Some(work) = class.work_of(self.student) else {
            // A student whose mark was set by the teacher, or is still held, is not told that
            // nothing was handed in.
            let should_mention_absence =
                audience == Audience::Teacher || matches!(self.grade.mark, Mark::Earned(_));
            let is_absent = self.grade.verdict == Verdict::Missing && should_mention_absence;
            return Vec::from_iter(is_absent.then(|| GradeRemark::Absent.into()));
        };
        let mut remarks = Vec::from_iter(self.penalty_remark().map(Message::from));
        if self.student.is_lateness_excused() {
            remarks.push(GradeRemark::LatenessExcused.into());
        }
        remarks.extend(work.notes.iter().cloned());
        // If the mark is held because of unread files, the teacher already sees them in the reason.
        let are_unread_files_reported =
            audience == Audience::Teacher && self.held() == Some("unread");
        for unread in work.unread.iter().filter(|_| !are_unread_files_reported) {
            remarks.push(FileError::new(&unread.path, unread.cause.clone()).to_message());
        }

        // A notebook that was also tried with its cells reordered is not a second program.
        let other_programs = work.programs.iter().filter(|program| {
            Some(program.index) != self.grade.program && program.origin != ProgramOrigin::Reordered
        });
        let other_programs: Vec<GradeRemark> = other_programs
            .map(|program| GradeRemark::Other {
                file: class.programs[program.index].name.clone(),
                verdict: self.result.results[program.index].verdict,
                score: self.result.results[program.index]
                    .score
                    .filter(|_| audience == Audience::Teacher),
            })
            .collect();
        if !other_programs.is_empty()
            && (audience == Audience::Teacher || self.grade.score.is_some())
        {
            remarks.push(GradeRemark::Others(other_programs).into());
        }
        remarks
    }

    /// Explains why the student lost points, without revealing secret cases. The message is empty
    /// if no points were lost.
    pub fn cause_for_student(&self) -> Message {
        let Some(solver) = self.solver else {
            return Message::join(Separator::Semicolon, self.remarks(Audience::Student));
        };
        let penalty = self.penalty_remark().to_message();
        if self.grade.verdict == Verdict::Accepted {
            return penalty;
        }
        let diagnosis = match self.result.feedback_for(self.grade) {
            Some(feedback) => &feedback.diagnosis,
            None => &solver.diagnosis,
        };
        let with_cause = diagnosis.iter().filter(|diagnosis| diagnosis.names_a_cause());
        let causes =
            Message::join(Separator::Space, with_cause.flat_map(|diagnosis| diagnosis.causes()));
        let verdict = verdict_in_words(self.grade.verdict);
        Message::join(Separator::Semicolon, [penalty, verdict, note_for_student(solver), causes])
    }
}
