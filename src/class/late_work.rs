//! Working out how late each student's work was, from the download, the roster and the decisions.

use super::decision::DecidedLateness;
use super::hand_in::{HandIn, HandInLabel, Lms};
use super::lateness::{Lateness, mentions_lateness};
use super::roster::{Roster, RosterRow};
use super::students::Student;

/// The parts of a class that may tell whose work was late.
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

    /// Whether late work would show at all. Only then is work without a sign of lateness on time.
    pub fn can_show_lateness(&self, students: &[Student]) -> bool {
        let is_stated = |student: &Student| {
            student.is_late || matches!(student.decision.late, Some(DecidedLateness::Days(_)))
        };
        self.roster.is_some_and(Roster::records_lateness)
            || self.labels.iter().any(is_from_canvas)
            || self.hand_ins.iter().any(|hand_in| hand_in.is_in_late_folder)
            || students.iter().any(is_stated)
    }

    /// Returns how late a student's work was, before any decision. `hand_ins` are the indices of the
    /// student's hand-ins.
    pub fn lateness_of(&self, student: &Student, hand_ins: &[usize]) -> Lateness {
        let row = self.roster.zip(student.roster_row).map(|(roster, row)| &roster.students[row]);
        let of_each: Vec<Option<Lateness>> =
            hand_ins.iter().map(|&index| self.lateness_of_hand_in(index, row)).collect();
        let is_known = of_each.iter().any(Option::is_some);
        let of_all =
            of_each.into_iter().map(Option::unwrap_or_default).reduce(Lateness::widened_by);

        let noted_by_teacher = row.and_then(|row| row.noted_lateness.clone());
        let statements = of_all.filter(|_| is_known).into_iter().chain(noted_by_teacher);
        statements.reduce(Lateness::narrowed_by).unwrap_or_default()
    }

    /// Returns None if nothing speaks about this hand-in.
    fn lateness_of_hand_in(&self, index: usize, row: Option<&RosterRow>) -> Option<Lateness> {
        let hand_in = &self.hand_ins[index];
        let label = &self.labels[index];
        let by_name = if label.is_late || hand_in.is_in_late_folder {
            Some(Lateness::late(&hand_in.shown))
        } else if is_from_canvas(label) {
            Some(Lateness::default())
        } else if !label.is_exact && mentions_lateness(&hand_in.name) {
            // Anybody may have put that word into the name, and it may be a part of a person's name.
            Some(Lateness::unclear(&hand_in.shown))
        } else {
            None
        };

        // The LMS knows nothing about a file that came another way, such as by e-mail.
        if self.is_download_from_lms && label.lms_id.is_none() {
            return by_name.or_else(|| Some(Lateness::unclear(&hand_in.shown)));
        }
        let by_status = row.and_then(|row| row.lms_lateness.clone());
        by_name.into_iter().chain(by_status).reduce(Lateness::narrowed_by)
    }
}

/// Returns the lateness that a penalty is computed from. `remark` is what the teacher has noted about
/// the student on the roster.
pub fn chargeable_lateness(student: &Student, remark: Option<&str>) -> Lateness {
    let found = student.lateness.clone();
    match (student.decision.late, remark) {
        (Some(DecidedLateness::Excused), _) => Lateness::default(),
        (Some(DecidedLateness::Days(days)), _) => Lateness::exactly(days, ""),
        (Some(DecidedLateness::Late), _) if found.is_certainly_late() => found,
        (Some(DecidedLateness::Late), _) => Lateness::late(&found.source),
        // A remark may excuse late work, or may be the only sign that the work was late.
        (None, Some(remark)) if found.most_days > 0 || mentions_lateness(remark) => {
            Lateness::unclear(remark)
        }
        (None, _) => found,
    }
}

fn is_from_canvas(label: &HandInLabel) -> bool {
    matches!(label.lms_id, Some((Lms::Canvas, _)))
}
