//! Computing each student's mark from the results of the programs, or holding the mark.
//!
//! A *score* is what a program earns on the test suite. A *mark* is that score converted to the
//! scale of the gradebook. A mark is *held* when baem does not write it, but leaves it for the
//! teacher to decide. A `Hold` is one reason for that.
//!
//! A *hand-in* is a file, folder or zip that a student submitted. A *work* is all the hand-ins of
//! one student or team, and the *download* is the folder or zip with all hand-ins. The *roster*, or
//! *sheet*, is the teacher's spreadsheet of students.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};
use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::decision::{DecidedMark, EXCUSED, is_within_path};
use super::hand_in::Lms;
use super::hold::Hold;
use super::identify::counts;
use super::late_work::chargeable_lateness;
use super::lateness::Lateness;
use super::penalty::Deduction;
use super::record::{ClassRecord, WrittenCells};
use super::roster::{COMMENT_TAG, CellObstacle, Roster, Stage, read_points};
use super::students::{Class, Student, StudentWork, WorkProgram};
use super::words::{is_named_as_handout, words};
use crate::files::FileError;
use crate::files::encoding::name_text;
use crate::judge::{Fingerprint, Verdict};
use crate::submissions::{ProgramOrigin, UnreadKind};
use crate::subtask::Points;
use crate::text::{Message, Separator, ToMessage, first_few, quoted};

/// Matches a remark that bears on the mark: one about misconduct, about withholding the mark, or
/// about a zero or a deduction, such as `0점` or `-10 points`.
static BEARS_ON_MARK: LazyLock<Regex> = LazyLock::new(|| {
    let misconduct = r"plagia|cheat|misconduct|표절|부정\s*행위";
    let withheld = r"on hold|보류";
    let zero_or_deduction = r"(?:(?:^|[^\d.])0|(?:^|\D)-\d+)\s*(?:점|points|pts)|\d\s*점\s*감점";
    Regex::new(&format!("(?i){misconduct}|{withheld}|{zero_or_deduction}"))
        .expect("the pattern is valid")
});

/// The summary of one program's runs that marking uses.
#[derive(Debug, Clone)]
pub struct ProgramResult {
    pub verdict: Verdict,
    /// The score, or None if it depends on cases that were not run.
    pub score: Option<Points>,
    /// The number of cases that the program passed.
    pub passed: usize,
    pub unseen: UnseenCheck,
    /// The cause of the verdict, for the teacher.
    pub note: Message,
}

/// The result of rerunning a program on new cases, to detect hard-coded answers to the public
/// suite.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum UnseenCheck {
    /// The program did not fail most of the new cases, or did not need the check.
    NoDoubt,
    FailsMost,
    Unfinished,
}

/// The outcome for one student.
pub struct Grade {
    /// The index in `Class::programs` of the program that the grade is based on.
    pub program: Option<usize>,
    pub verdict: Verdict,
    /// The score of the work. It is None if the mark is held, or if there is any doubt about the
    /// work.
    pub score: Option<Points>,
    pub mark: Mark,
    /// The late penalty that was deducted. It is set only for a `Mark::Earned`.
    pub late_penalty: Option<Deduction>,
}

/// A mark on the gradebook's scale.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Mark {
    /// A mark that baem computed.
    Earned(Points),
    /// A mark that the teacher set with `--decisions`.
    Decided(DecidedMark),
    /// A mark that the teacher had already entered on the sheet. It need not be a number.
    OnSheet {
        cell: String,
        /// What baem would have written.
        earned: Option<Points>,
    },
    /// No mark is written. The teacher is shown the reasons, and perhaps a suggested mark.
    Held { reasons: Vec<Hold>, suggested: Option<Points> },
}

impl Mark {
    pub fn points(&self) -> Option<Points> {
        match self {
            Self::Earned(points) | Self::Decided(DecidedMark::Points(points)) => Some(*points),
            Self::OnSheet { cell, .. } => read_points(cell).ok(),
            Self::Decided(DecidedMark::Excused) | Self::Held { .. } => None,
        }
    }

    pub fn holds(&self) -> &[Hold] {
        match self {
            Self::Held { reasons, .. } => reasons,
            _ => &[],
        }
    }
}

/// Formats the mark for a gradebook cell. A held mark gives an empty string.
impl Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.points(), self) {
            (Some(points), _) => points.fmt(f),
            (None, Self::OnSheet { cell, .. }) => f.write_str(cell),
            (None, Self::Decided(_)) => f.write_str(EXCUSED),
            (None, _) => Ok(()),
        }
    }
}

/// The inputs for computing a class's marks.
pub struct Marking<'a> {
    pub class: &'a Class,
    /// The result of each program in `Class::programs`, in the same order.
    pub results: &'a [ProgramResult],
    /// The full score on the suite.
    pub full_score: Points,
    /// The maximum mark. It is None if the roster does not make the maximum clear.
    pub full_mark: Option<Points>,
    /// What baem wrote in earlier runs, to distinguish its own cells from the teacher's.
    pub earlier: &'a ClassRecord,
    /// Whether marks that baem did not write are replaced too.
    pub overwrites: bool,
}

/// Class-wide statistics that are needed to mark individual students.
struct ClassStatistics<'a> {
    /// How many different works contain each program, keyed by the hash of the program's text.
    copies: BTreeMap<Fingerprint, usize>,
    /// The submission status that the sheet shows for most students who have work, if they agree.
    usual_status: Option<&'a str>,
    /// For each student, the programs in other students' hand-ins that name this student.
    named_elsewhere: BTreeMap<usize, Vec<usize>>,
    /// The sections of the course that the download seems to lack.
    absent_sections: BTreeSet<&'a str>,
}

impl Marking<'_> {
    /// Returns a grade for each student, in the order of `Class::students`.
    pub fn grades(&self) -> Vec<Grade> {
        let statistics = self.statistics();
        self.class.students.iter().map(|student| self.grade(student, &statistics)).collect()
    }

    fn statistics(&self) -> ClassStatistics<'_> {
        let class = self.class;
        let contents = |work: &StudentWork| {
            BTreeSet::from_iter(work.programs.iter().map(|program| program.content))
        };
        let copies = counts(class.works.iter().flat_map(contents));

        let submitters = class.students.iter().filter(|student| student.work.is_some());
        let rows = submitters
            .filter_map(|student| Some(&class.roster.as_ref()?.students[student.roster_row?]));
        let statuses = counts(rows.map(|row| row.status.text.as_str()));
        let submitter_count: usize = statuses.values().sum();
        let usual_status = statuses.into_iter().find(|&(_, count)| count * 2 > submitter_count);

        // Ignore a name in a program if the program's owner has that name. Otherwise the owner's
        // own name would count as a mention of a classmate with the same name.
        let owners: BTreeSet<_> =
            class.students.iter().map(|student| (student.work, &student.name)).collect();
        let mut named_elsewhere: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for (index, work) in class.works.iter().enumerate() {
            for program in &work.programs {
                for &row in &program.named_students {
                    if !owners.contains(&(Some(index), &class.students[row].name)) {
                        named_elsewhere.entry(row).or_default().push(program.index);
                    }
                }
            }
        }
        ClassStatistics {
            copies,
            usual_status: usual_status.map(|(status, _)| status),
            named_elsewhere,
            absent_sections: self.absent_sections(),
        }
    }

    /// Returns each section of several students in which nobody has any work.
    fn absent_sections(&self) -> BTreeSet<&str> {
        let Some(roster) = &self.class.roster else { return BTreeSet::new() };
        let section_of = |student: &Student| Some(roster.section_of(student.roster_row?));
        let mut sizes = counts(self.class.students.iter().filter_map(section_of));
        let submitters = self.class.students.iter().filter(|student| student.work.is_some());
        for section in submitters.filter_map(section_of).chain([""]) {
            sizes.remove(section);
        }
        sizes.into_iter().filter(|&(_, size)| size > 1).map(|(section, _)| section).collect()
    }

    fn grade(&self, student: &Student, statistics: &ClassStatistics) -> Grade {
        let work = self.class.work_of(student);
        let best = work.and_then(|work| self.best_program(student, work));
        let score = match (work, best) {
            (None, _) => Some(Points::default()),
            (Some(_), None) => None,
            (Some(_), Some(best)) => self.results[best.index].score,
        };

        let mut holds = student.holds.clone();
        holds.extend(self.ownership_hold(student, best, statistics));
        if let Some(work) = work {
            holds.extend(self.work_holds(student, work, best, statistics));
        } else {
            holds.extend(self.absent_partner_hold(student));
        }
        holds.extend(self.sheet_status_hold(student, statistics));
        if let Some(best) = best.filter(|best| self.is_fully_run(best)) {
            holds.retain(|hold| {
                student.holds.contains(hold) || !student.decision.settles(hold, self.name_of(best))
            });
        }

        let verdict = match best {
            Some(best) => self.results[best.index].verdict,
            None if holds.is_empty() => Verdict::Missing,
            None => Verdict::Skipped,
        };
        let has_no_doubt_about_work = holds.is_empty();

        let earned = score.and_then(|score| self.on_gradebook_scale(score));
        holds.extend(self.remark_hold(student).filter(|_| score > Some(Points::ZERO)));
        let lateness = self.lateness_of(student);
        let penalty = self.class.late_penalty.zip(earned);
        holds.extend(penalty.and_then(|(penalty, earned)| penalty.hold(earned, &lateness)));
        let deduction =
            penalty.and_then(|(penalty, earned)| penalty.least_deduction(earned, &lateness));

        let mark = self.mark(student, deduction.map(Deduction::mark).or(earned), holds);
        let is_sure = has_no_doubt_about_work && mark.holds().is_empty();
        Grade {
            program: best.map(|best| best.index),
            verdict,
            score: score.filter(|_| is_sure),
            late_penalty: deduction.filter(|_| matches!(mark, Mark::Earned(_))),
            mark,
        }
    }

    /// Converts a score on the suite to a mark. Returns None if the full mark is unknown.
    fn on_gradebook_scale(&self, score: Points) -> Option<Points> {
        Some(score.rescaled(self.full_score, self.full_mark?))
    }

    /// Returns the range of late days that the student's penalty is computed from.
    fn lateness_of(&self, student: &Student) -> Lateness {
        let roster = self.class.roster.as_ref().zip(student.roster_row);
        let remark = roster.and_then(|(roster, row)| self.teachers_remark(roster, student, row));
        chargeable_lateness(student, remark.as_deref())
    }

    /// Picks the program to grade: the best one that the teacher selected, or the best overall if
    /// none was selected.
    fn best_program<'w>(
        &self,
        student: &Student,
        work: &'w StudentWork,
    ) -> Option<&'w WorkProgram> {
        let names: Vec<&str> = work.programs.iter().map(|program| self.name_of(program)).collect();
        let eligible = student.decision.eligible_programs(&names);
        let programs =
            work.programs.iter().filter(|program| eligible.contains(&self.name_of(program)));
        programs.max_by_key(|program| {
            let result = &self.results[program.index];
            // Among programs with the same score, prefer one that gives no reason to hold the mark.
            let raises_no_doubt = program.origin == ProgramOrigin::Source
                && result.unseen == UnseenCheck::NoDoubt
                && program.named_students.iter().all(|&row| Some(row) == student.roster_row)
                && !is_named_as_handout(self.name_of(program));
            let builds = result.verdict != Verdict::CompileError;
            (result.score, raises_no_doubt, result.passed, builds, Reverse(program.index))
        })
    }

    /// Holds the mark if another work could be the student's, and might earn more than the
    /// student's best program. That includes a classmate's program that has this student's name or
    /// id in it.
    fn ownership_hold(
        &self,
        student: &Student,
        best: Option<&WorkProgram>,
        statistics: &ClassStatistics,
    ) -> Option<Hold> {
        let own_score = best.and_then(|best| self.results[best.index].score);
        if own_score == Some(self.full_score) {
            return None;
        }
        let could_earn_more = |program: usize| {
            self.results[program].score.is_none_or(|score| Some(score) > own_score)
        };

        // If none of the student's programs passes a case, any ownerless work could be the real
        // solution or a missing helper file.
        let passes_no_case = best.is_none_or(|best| self.results[best.index].passed == 0);
        let mut possible = BTreeSet::from_iter(&student.possible_works);
        if passes_no_case && student.roster_row.is_some() {
            possible.extend(&self.class.unattributed_works);
        }

        let mut files = Vec::new();
        for work in possible.into_iter().map(|&work| &self.class.works[work]) {
            let has_better = work.programs.iter().any(|program| could_earn_more(program.index));
            if has_better || passes_no_case || !work.unread.is_empty() {
                files.extend(work.hand_ins.iter().cloned());
            }
        }
        let programs_naming_student =
            student.roster_row.and_then(|row| statistics.named_elsewhere.get(&row));
        for &program in programs_naming_student
            .into_iter()
            .flatten()
            .filter(|&&program| could_earn_more(program))
        {
            files.push(self.class.programs[program].name.clone());
        }
        (!files.is_empty()).then(|| Hold::MayBeTheirs(first_few(&files)))
    }

    /// Returns the holds that come from the student's own files: a program that is missing or was
    /// not run, files that were not read, or a best program that may not be the student's own.
    fn work_holds(
        &self,
        student: &Student,
        work: &StudentWork,
        best: Option<&WorkProgram>,
        statistics: &ClassStatistics,
    ) -> Vec<Hold> {
        let unread = |is_wanted: &dyn Fn(UnreadKind) -> bool| -> Vec<FileError> {
            let wanted = work.unread.iter().filter(|unread| is_wanted(unread.kind));
            wanted.map(|unread| FileError::new(&unread.path, unread.cause.clone())).collect()
        };
        let Some(best) = best else {
            let all_unread = unread(&|_| true);
            return vec![if all_unread.is_empty() {
                Hold::NoProgram(Message::join(Separator::Semicolon, &work.notes))
            } else {
                Hold::Unread(first_few(&all_unread))
            }];
        };

        let result = &self.results[best.index];
        if !self.is_fully_run(best) {
            return vec![self.not_run(best)];
        }

        let mut holds = Vec::new();
        if result.score != Some(self.full_score) {
            let not_run =
                work.programs.iter().find(|program| self.results[program.index].score.is_none());
            holds.extend(not_run.map(|program| self.not_run(program)));

            // Unread code may be a better solution, so it holds the mark. An unread document or
            // picture is assumed to be a report, and holds the mark only if no program passes a
            // case.
            let passes_a_case =
                work.programs.iter().any(|program| self.results[program.index].passed > 0);
            let possible_solutions = unread(&|kind| kind == UnreadKind::Code || !passes_a_case);
            if !possible_solutions.is_empty() {
                holds.push(Hold::Unread(first_few(&possible_solutions)));
            }
        }
        if result.score > Some(Points::default()) {
            holds.extend(self.authorship_hold(student, work, best, statistics));
        }
        holds.extend(self.passed_over_hold(student, work, best, statistics));
        holds
    }

    /// Holds the mark if the teacher accepted a program in answer to a hold, and the student has a
    /// better one that raises no doubt. That may be a resubmission which the teacher never saw.
    fn passed_over_hold(
        &self,
        student: &Student,
        work: &StudentWork,
        accepted: &WorkProgram,
        statistics: &ClassStatistics,
    ) -> Option<Hold> {
        if !student.decision.answers_doubt_about_work() {
            return None;
        }
        let better = work.programs.iter().find(|program| {
            self.results[program.index].score > self.results[accepted.index].score
                && self.authorship_hold(student, work, program, statistics).is_none()
        })?;
        Some(Hold::PassedOver { file: self.name_of(better).to_owned() })
    }

    /// Holds the mark of a student who submitted nothing but is named in a classmate's text file,
    /// since the two may have worked as partners.
    fn absent_partner_hold(&self, student: &Student) -> Option<Hold> {
        let row = student.roster_row?;
        // In the work of a classmate with the same name, the name alone is just that classmate's
        // signature. So such a work counts only if it has this student's id.
        let namesakes = self
            .class
            .students
            .iter()
            .filter(|other| other.roster_row.is_some() && other.name == student.name);
        let namesakes_works: Vec<usize> = namesakes.filter_map(|other| other.work).collect();
        let (_, work) = self.class.works.iter().enumerate().find(|(index, work)| {
            work.mentioned_by_id.contains(&row)
                || (work.mentioned_students.contains(&row) && !namesakes_works.contains(index))
        })?;
        Some(Hold::NamedInWork { file: work.hand_ins.first()?.clone() })
    }

    /// Whether every run that the program's score depends on has been made.
    fn is_fully_run(&self, program: &WorkProgram) -> bool {
        let result = &self.results[program.index];
        result.score.is_some() && result.unseen != UnseenCheck::Unfinished
    }

    /// Returns the hold for a program that was not run on every case.
    fn not_run(&self, program: &WorkProgram) -> Hold {
        let note = self.results[program.index].note.clone();
        Hold::NotRun(FileError::new(self.name_of(program).as_ref(), note).to_message())
    }

    /// Holds the mark if the best program may not be the student's real solution. For example, it
    /// may have hard-coded answers, or be a classmate's program or a file that the teacher handed
    /// out.
    fn authorship_hold(
        &self,
        student: &Student,
        work: &StudentWork,
        best: &WorkProgram,
        statistics: &ClassStatistics,
    ) -> Option<Hold> {
        let file = self.name_of(best).to_owned();
        let score = self.results[best.index].score;
        let others = statistics.copies[&best.content] - 1;
        let is_unique = |program: &&WorkProgram| {
            statistics.copies[&program.content] == 1 && program.origin == ProgramOrigin::Source
        };
        let worse_programs: Vec<&str> = work
            .programs
            .iter()
            .filter(|program| self.results[program.index].score < score)
            .map(|program| self.name_of(program))
            .collect();
        // A folder such as `reference` is a sign only if the student's worse program is outside
        // it, since a whole project may lie in `com/example`.
        let is_set_apart_as_handout =
            Path::new(&file).ancestors().flat_map(Path::to_str).any(|path| {
                is_named_as_handout(path)
                    && worse_programs.iter().any(|worse| !is_within_path(worse, path))
            });
        let has_equally_good_original = work
            .programs
            .iter()
            .filter(is_unique)
            .any(|program| self.results[program.index].score == score);
        let has_source =
            work.programs.iter().any(|program| program.origin == ProgramOrigin::Source);
        let is_readme = words(&name_text(Path::new(&file))).concat().contains("readme");
        let names_another = student.roster_row.is_some_and(|row| {
            !best.named_students.contains(&row)
                && best
                    .named_students
                    .iter()
                    .any(|&other| self.class.students[other].work != student.work)
        });

        if self.results[best.index].unseen == UnseenCheck::FailsMost {
            Some(Hold::FailsUnseen { file })
        } else if best.origin == ProgramOrigin::Reordered {
            Some(Hold::CellOrder { file })
        } else if best.origin == ProgramOrigin::Quoted && (is_readme || has_source) {
            Some(Hold::Readme { file })
        } else if names_another {
            Some(Hold::NamesAnother { file })
        } else if others > 0
            && !has_equally_good_original
            && (!worse_programs.is_empty() || is_named_as_handout(&file))
        {
            Some(Hold::SharedFile { file, others })
        } else if is_set_apart_as_handout {
            Some(Hold::Example { file })
        } else {
            None
        }
    }

    /// Holds the mark if the sheet shows a draft, or suggests work that is missing from the
    /// download.
    fn sheet_status_hold(&self, student: &Student, statistics: &ClassStatistics) -> Option<Hold> {
        let roster = self.class.roster.as_ref()?;
        let row = student.roster_row?;
        let status = &roster.students[row].status;
        // If the status is in an unknown language, assume that the status which most submitters
        // have means "submitted".
        let is_unknown_status = roster.lms == Some(Lms::Moodle)
            && status.stage == Stage::Unknown
            && !status.text.is_empty();
        let is_usual_status = statistics.usual_status == Some(status.text.as_str());

        if student.work.is_some() {
            let may_be_draft =
                status.stage == Stage::Draft || (is_unknown_status && !is_usual_status);
            return may_be_draft.then(|| Hold::Draft(quoted(&status.text)));
        }

        // The student's work may be in the download after all, as a hand-in that was not matched to
        // any student. `ownership_hold` handles that case.
        if !student.possible_works.is_empty() {
            return None;
        }
        let sheet_shows_work = matches!(status.stage, Stage::Draft | Stage::Submitted)
            || (is_unknown_status && is_usual_status);
        if sheet_shows_work {
            return Some(Hold::NotInDownload(quoted(&status.text)));
        }
        // An unknown status that the teacher typed, such as `sent by mail`, may mean that there is
        // work. So hold the mark instead of giving a zero.
        let is_unknown_typed_status = roster.lms != Some(Lms::Moodle)
            && status.stage == Stage::Unknown
            && status.text.contains(char::is_alphanumeric);
        if is_unknown_typed_status {
            return Some(Hold::RemarkOnSheet(quoted(&status.text)));
        }
        if let Some(date) = &status.date {
            return Some(Hold::NotInDownload(quoted(date)));
        }
        if let Some(note) = roster.note_of_leaving(row) {
            return Some(Hold::RemarkOnSheet(quoted(note)));
        }
        if roster.crosses_out(row) {
            return Some(Hold::CrossedOut);
        }
        if roster.lacks_usual_id(row) {
            return Some(Hold::MayBeNoStudent);
        }
        let section = roster.section_of(row);
        if statistics.absent_sections.contains(section) {
            return Some(Hold::SectionAbsent(quoted(section)));
        }
        let remark =
            status.extension.clone().or_else(|| self.remark_unless_marked(roster, student, row));
        remark.map(|remark| Hold::RemarkOnSheet(quoted(&remark)))
    }

    /// Holds the mark if the teacher has noted something in the student's row that bears on it.
    fn remark_hold(&self, student: &Student) -> Option<Hold> {
        let (roster, row) = self.class.roster.as_ref().zip(student.roster_row)?;
        let remark = self.teachers_remark(roster, student, row)?;
        // What follows the tag is baem's comment from a run of which it has no record.
        let own_words = remark.split(COMMENT_TAG).next()?;
        BEARS_ON_MARK.is_match(own_words).then(|| Hold::RemarkOnMark(quoted(own_words)))
    }

    /// Like `teachers_remark`, but returns None if the teacher has also entered a mark for the
    /// student. That mark settles whatever the remark is about.
    fn remark_unless_marked(
        &self,
        roster: &Roster,
        student: &Student,
        row: usize,
    ) -> Option<String> {
        let written = self.written_cells_for(student);
        if roster.mark_of(row).is_some_and(|mark| !written.is_generated_mark(mark)) {
            return None;
        }
        self.teachers_remark(roster, student, row)
    }

    /// Returns all that the teacher wrote in a student's row: the notes, and the part of the
    /// comment that baem did not write.
    fn teachers_remark(&self, roster: &Roster, student: &Student, row: usize) -> Option<String> {
        let comment = roster.comment_column.map_or("", |column| roster.cell(row, column));
        let own_comment = self.written_cells_for(student).without_generated_comments(comment);
        let mut remarks = roster.remarks_on(row);
        remarks.push(&own_comment);
        remarks.retain(|remark| remark.contains(char::is_alphanumeric));
        (!remarks.is_empty()).then(|| remarks.join("; "))
    }

    /// Returns the final mark. The teacher's mark takes priority. Otherwise the `computed` mark is
    /// used, unless it is held.
    fn mark(&self, student: &Student, computed: Option<Points>, mut holds: Vec<Hold>) -> Mark {
        let roster = self.class.roster.as_ref().zip(student.roster_row);
        let cell = roster.and_then(|(roster, row)| roster.mark_of(row));
        let written = self.written_cells_for(student);
        let earned = computed.filter(|_| holds.is_empty());

        if let Some(decided) = student.decision.mark {
            // If the teacher changed the cell after baem wrote the decided mark, the cell is newer
            // than the decision and is kept.
            let mark = Mark::Decided(decided);
            return match cell
                .filter(|cell| !self.overwrites && written.was_changed_after(&mark, cell))
            {
                Some(cell) => Mark::OnSheet { cell: cell.to_owned(), earned: None },
                None => mark,
            };
        }
        if let Some(cell) = cell.filter(|cell| !written.is_generated_mark(cell)) {
            // Even with `--overwrite-marks`, keep the teacher's mark if the student is excused or
            // submitted nothing.
            let is_replaced =
                self.overwrites && student.work.is_some() && !cell.eq_ignore_ascii_case(EXCUSED);
            if !is_replaced {
                return Mark::OnSheet { cell: cell.to_owned(), earned };
            }
        }

        if let Some((roster, row)) = roster {
            if let Err(cause) = &roster.maximum {
                holds.push(Hold::UnknownMaximum(cause.to_message()));
            }
            if roster.students[row].is_locked {
                holds.push(Hold::Locked);
            }
            let dash =
                (roster.has_typed_dash(row) && !self.overwrites).then_some(CellObstacle::Dash);
            let obstacle = roster.obstacle_in(row, roster.grade_column).or(dash);
            holds.extend(obstacle.map(|obstacle| Hold::CellInUse(obstacle.into())));
        }
        match computed {
            Some(points) if holds.is_empty() => Mark::Earned(points),
            _ => {
                let suggested = self.suggestion(student, computed, &holds);
                Mark::Held { reasons: holds, suggested }
            }
        }
    }

    /// Suggests a mark for a held student, assuming the most likely resolution. Returns None if
    /// there is no basis for one, as for work that is missing from the download.
    fn suggestion(
        &self,
        student: &Student,
        computed: Option<Points>,
        holds: &[Hold],
    ) -> Option<Points> {
        let best_mark_in = |work: &StudentWork, is_wanted: &dyn Fn(&WorkProgram) -> bool| {
            let wanted = work.programs.iter().filter(|program| is_wanted(program));
            let score = wanted.filter_map(|program| self.results[program.index].score).max();
            let earned = self.on_gradebook_scale(score.unwrap_or_default())?;
            let lateness = self.lateness_of(student);
            let deduction = self
                .class
                .late_penalty
                .and_then(|penalty| penalty.least_deduction(earned, &lateness));
            Some(deduction.map_or(earned, Deduction::mark))
        };
        match holds.first()? {
            Hold::Readme { file }
            | Hold::SharedFile { file, .. }
            | Hold::Example { file }
            | Hold::FailsUnseen { file }
            | Hold::NamesAnother { file } => {
                best_mark_in(self.class.work_of(student)?, &|program| self.name_of(program) != file)
            }
            Hold::PassedOver { file } => {
                best_mark_in(self.class.work_of(student)?, &|program| self.name_of(program) == file)
            }
            Hold::MayBeTheirs(_) => {
                // Look for an ownerless hand-in whose only candidate owner is this student.
                let has_student_as_only_candidate = |other: &&Student| {
                    Some(&other.candidates[..])
                        == student.roster_row.as_ref().map(std::slice::from_ref)
                };
                let likely_hand_in =
                    self.class.students.iter().find(has_student_as_only_candidate)?;
                best_mark_in(self.class.work_of(likely_hand_in)?, &|_| true)
            }
            Hold::NotInDownload(_) | Hold::NotRun(_) => None,
            _ => computed,
        }
    }

    fn written_cells_for(&self, student: &Student) -> WrittenCells {
        self.earlier.cells.get(student.key()).cloned().unwrap_or_default()
    }

    fn name_of(&self, program: &WorkProgram) -> &str {
        &self.class.programs[program.index].name
    }
}
