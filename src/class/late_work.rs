//! Working out how late each student's work was.
//!
//! The sources are the names of the *hand-ins* (the files, folders and zips that students
//! submitted), the *roster* (the teacher's spreadsheet of students) and the teacher's manual
//! decisions. A *label* is the parsed name of a hand-in. An LMS is a learning management system,
//! such as Moodle or Canvas.

use super::decision::DecidedLateness;
use super::hand_in::{HandIn, HandInLabel};
use super::lateness::{Lateness, may_mean_late, mentions_deadline, mentions_lateness};
use super::roster::{Roster, RosterRow};
use super::students::Student;
use super::words::{is_filler, words};
use crate::files::numeral::is_digits;

/// The hand-ins and the roster of a class, which may say whose work was late.
pub struct LatenessEvidence<'a> {
    hand_ins: &'a [HandIn],
    labels: &'a [HandInLabel],
    roster: Option<&'a Roster>,
    is_download_from_lms: bool,
}

impl<'a> LatenessEvidence<'a> {
    pub fn new(
        hand_ins: &'a [HandIn],
        labels: &'a [HandInLabel],
        roster: Option<&'a Roster>,
    ) -> Self {
        let is_download_from_lms = labels.iter().any(|label| label.lms_id.is_some());
        Self { hand_ins, labels, roster, is_download_from_lms }
    }

    /// Whether any source records lateness for this class. If none does, work without a sign of
    /// lateness cannot be assumed to be on time.
    pub fn records_lateness(&self, students: &[Student]) -> bool {
        let has_stated_lateness = |student: &Student| {
            student.is_late || matches!(student.decision.late, Some(DecidedLateness::Days(_)))
        };
        self.roster.is_some_and(Roster::records_lateness)
            || self.labels.iter().any(HandInLabel::is_from_canvas)
            || self.hand_ins.iter().any(is_in_late_folder)
            || students.iter().any(has_stated_lateness)
    }

    /// Returns how late a student's work was, ignoring the teacher's manual decisions. `hand_ins`
    /// are the indices of the student's hand-ins.
    pub fn lateness_of(&self, student: &Student, hand_ins: &[usize]) -> Lateness {
        let row = self.roster.zip(student.roster_row).map(|(roster, row)| &roster.students[row]);
        let per_hand_in: Vec<Option<Lateness>> =
            hand_ins.iter().map(|&index| self.lateness_of_hand_in(index, row)).collect();
        let is_known = per_hand_in.iter().any(Option::is_some);
        let combined =
            per_hand_in.into_iter().map(Option::unwrap_or_default).reduce(Lateness::covering_range);

        let noted_by_teacher = row.and_then(|row| row.noted_lateness.clone());
        let statements = combined.filter(|_| is_known).into_iter().chain(noted_by_teacher);
        statements.reduce(Lateness::intersection).unwrap_or_default()
    }

    /// Returns how late one hand-in was, according to its name and the LMS's status in the
    /// student's roster `row`. Returns None if neither has any information.
    fn lateness_of_hand_in(&self, index: usize, row: Option<&RosterRow>) -> Option<Lateness> {
        let hand_in = &self.hand_ins[index];
        let label = &self.labels[index];
        let mut names = Vec::from_iter(&hand_in.folders);
        names.extend((!label.has_known_format).then_some(&hand_in.name));
        // Search the names of the folders and the file for a word that means "late". Leave out the
        // student's own name, since the common name `지연` also means "delay".
        let own_name = row.map_or("", |row| row.name.as_str());
        let says_late = |name: &&String| may_mean_late(&name.replace(own_name, ""));
        let by_name = if label.is_late || is_in_late_folder(hand_in) {
            Some(Lateness::late(&hand_in.display_name))
        } else if label.is_from_canvas() {
            // Canvas puts `LATE` into the name of every late file, so this file was on time.
            Some(Lateness::default())
        } else {
            // A name may have a word for "late", although no LMS put it there. The word may mean
            // something else, so the lateness is then unclear.
            names.into_iter().find(says_late).map(|name| Lateness::unclear(name))
        };

        // The LMS's status does not apply to a file that came another way, such as by e-mail. Only
        // the file's name can show how late it was.
        if self.is_download_from_lms && label.lms_id.is_none() {
            return by_name.or_else(|| Some(Lateness::unclear(&hand_in.display_name)));
        }
        let by_status = row.and_then(|row| row.lms_lateness.clone());
        by_name.into_iter().chain(by_status).reduce(Lateness::intersection)
    }
}

/// Returns the lateness that a penalty is computed from. The teacher's decision, if there is one,
/// overrides the detected lateness. `remark` is what the teacher has noted about the student on the
/// roster.
pub fn chargeable_lateness(student: &Student, remark: Option<&str>) -> Lateness {
    let detected = student.lateness.clone();
    match (student.decision.late, remark) {
        (Some(DecidedLateness::Excused), _) => Lateness::default(),
        (Some(DecidedLateness::Days(days)), _) => Lateness::exactly(days, ""),
        (Some(DecidedLateness::Late), _) if detected.is_certainly_late() => detected,
        (Some(DecidedLateness::Late), _) => Lateness::late(&detected.source),
        // A remark may excuse late work, or may be the only sign that the work was late.
        (None, Some(remark))
            if detected.most_days > 0 || may_mean_late(remark) || mentions_deadline(remark) =>
        {
            Lateness::unclear(remark)
        }
        (None, _) => detected,
    }
}

/// Whether a hand-in is in a folder or a zip whose name says that it contains late work, as `late`
/// and `hw3_지각.zip` do (`지각` is Korean for "late"). All words must be numbers or common words
/// such as `hw`, since a name such as `with late ones` may mean something else.
fn is_in_late_folder(hand_in: &HandIn) -> bool {
    hand_in.folders.iter().any(|name| {
        let name_words = words(name.trim_end_matches(".zip"));
        mentions_lateness(name) && name_words.iter().all(|word| is_filler(word) || is_digits(word))
    })
}
