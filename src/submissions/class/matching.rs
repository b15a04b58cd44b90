//! Matching submissions with the roster: by id, else by name, and never by a guess.

use std::collections::{BTreeMap, BTreeSet};

use super::download::HandIn;
use super::labels::{holds_id, named, spellings};
use super::roster::{Roster, RosterRow};
use super::sender::{Lms, student_number};
use super::student::{Attendance, Student};
use crate::text::{Message, first_few, messages};

/// An id of an LMS that is this long may be a student number in a name that only looks like an LMS's.
const MIN_STUDENT_NUMBER: usize = 7;

messages! {
    enum MatchDoubt {
        NotOnRoster { entry: String },
        SeveralStudents { entry: String, lines: Vec<usize> },
        OtherNumber { entry: String, line: usize },
        SeveralSubmissions { entry: String, line: usize },
        MayBeTheirs(Message),
        SameName,
    }
}

enum Match {
    ById(usize),
    ByName(usize),
    /// With the students whose it may be.
    Doubtful(MatchDoubt, Vec<usize>),
}

/// The roster's students in its order, then the submissions that match none of them.
pub fn students(hand_ins: Vec<HandIn>, roster: Option<&Roster>) -> Vec<Student> {
    let Some(roster) = roster else {
        return without_roster(hand_ins);
    };
    let names: Vec<_> = roster.students.iter().map(|it| spellings(&it.name)).collect();
    let mut matches: Vec<_> = hand_ins.iter().map(|it| find(it, roster, &names)).collect();
    withdraw_rival_claims(&mut matches, &hand_ins, roster);

    let rows = roster.students.iter().enumerate();
    let mut students: Vec<_> = rows.map(|(index, row)| absent(index, row, roster.lms)).collect();
    let mut possible = BTreeMap::<usize, Vec<String>>::new();
    for (hand_in, found) in hand_ins.into_iter().zip(matches) {
        match found {
            Match::ById(row) | Match::ByName(row) => take(&mut students[row], hand_in),
            Match::Doubtful(doubt, rows) => {
                for row in rows {
                    possible.entry(row).or_default().push(hand_in.entry.clone());
                }
                let doubt = Some(doubt.into());
                students.push(Student { doubt, ..sender_of(hand_in) });
            }
        }
    }
    for (row, entries) in possible {
        let student = &mut students[row];
        student.doubt = Some(MatchDoubt::MayBeTheirs(first_few(&entries)).into());
        if student.attendance == Attendance::Absent {
            student.attendance = Attendance::Unclear;
        }
    }
    students
}

fn without_roster(hand_ins: Vec<HandIn>) -> Vec<Student> {
    let mut students: Vec<_> = hand_ins.into_iter().map(sender_of).collect();
    let mut counts = BTreeMap::new();
    for Student { name, id, .. } in &students {
        *counts.entry((name.clone(), id.clone())).or_insert(0) += 1;
    }
    for student in &mut students {
        let is_shared = counts[&(student.name.clone(), student.id.clone())] > 1;
        student.doubt = is_shared.then(|| MatchDoubt::SameName.into());
    }
    students
}

/// `names` has the spellings of each student's name.
fn find(hand_in: &HandIn, roster: &Roster, names: &[BTreeSet<String>]) -> Match {
    let (sender, entry, rows) = (&hand_in.sender, hand_in.entry.clone(), &roster.students);
    let where_true = |is: &dyn Fn(&RosterRow) -> bool| -> Vec<_> {
        (0..rows.len()).filter(|&it| is(&rows[it])).collect()
    };
    let is_own_sheet = sender.lms.is_some() && sender.lms == roster.lms;
    let label = match sender.lms {
        Some(_) if sender.id.len() >= MIN_STUDENT_NUMBER => {
            format!("{} {}", sender.label, sender.id)
        }
        _ => sender.label.clone(),
    };
    let by_id = where_true(&|row| match is_own_sheet {
        true => row.id == sender.id,
        false => row.numbers.iter().any(|number| holds_id(&label, number)),
    });
    let by_name = named(sender, names);
    let several = |found: Vec<usize>| {
        let (entry, lines) = (entry.clone(), found.iter().map(|&it| rows[it].line).collect());
        Match::Doubtful(MatchDoubt::SeveralStudents { entry, lines }, found)
    };
    let has_other_number = |row: usize| {
        let stated = student_number(&sender.label).map(str::len);
        is_own_sheet || rows[row].numbers.iter().any(|it| Some(it.len()) == stated)
    };
    match (&by_id[..], &by_name[..]) {
        (&[row], _) if is_own_sheet || by_name.is_empty() || by_name.contains(&row) => {
            Match::ById(row)
        }
        ([], []) => Match::Doubtful(MatchDoubt::NotOnRoster { entry }, Vec::new()),
        ([], &[row]) if has_other_number(row) => {
            let line = rows[row].line;
            Match::Doubtful(MatchDoubt::OtherNumber { entry, line }, by_name)
        }
        ([], &[row]) => Match::ByName(row),
        _ => several(BTreeSet::from_iter([by_id, by_name].concat()).into_iter().collect()),
    }
}

/// A name does not decide between senders that may be different people.
fn withdraw_rival_claims(matches: &mut [Match], hand_ins: &[HandIn], roster: &Roster) {
    let mut claims = BTreeMap::<usize, Vec<usize>>::new();
    for (index, found) in matches.iter().enumerate() {
        if let Match::ById(row) | Match::ByName(row) = found {
            claims.entry(*row).or_default().push(index);
        }
    }
    for (row, claimants) in claims {
        let senders = claimants.iter().map(|&it| &hand_ins[it].sender);
        let ids = senders.clone().map(|it| &it.id).filter(|id| !id.is_empty());
        let labels = senders.map(|it| &it.label);
        if BTreeSet::from_iter(ids).len() < 2
            && BTreeSet::from_iter(labels).len() == claimants.len()
        {
            continue;
        }
        for index in claimants {
            if let Match::ByName(_) = matches[index] {
                let (entry, line) = (hand_ins[index].entry.clone(), roster.students[row].line);
                let doubt = MatchDoubt::SeveralSubmissions { entry, line };
                matches[index] = Match::Doubtful(doubt, vec![row]);
            }
        }
    }
}

fn absent(index: usize, row: &RosterRow, lms: Option<Lms>) -> Student {
    let name = if row.name.is_empty() { &row.id } else { &row.name };
    let folder = format!("{}_{}_assignsubmission_file", name.replace('_', " "), row.id);
    Student {
        name: name.clone(),
        id: row.id.clone(),
        roster_row: Some(index),
        attendance: Attendance::Absent,
        is_late: row.is_late,
        programs: Vec::new(),
        problems: Vec::new(),
        doubt: None,
        upload: lms.filter(|it| *it == Lms::Moodle).map(|it| (it, folder)),
    }
}

fn sender_of(HandIn { sender, programs, problems, .. }: HandIn) -> Student {
    Student {
        name: sender.name,
        id: sender.id,
        roster_row: None,
        attendance: Attendance::HandedIn,
        is_late: sender.is_late,
        programs,
        problems,
        doubt: None,
        upload: (sender.lms).zip(Some(sender.upload_prefix).filter(|it| !it.is_empty())),
    }
}

fn take(student: &mut Student, hand_in: HandIn) {
    let other = sender_of(hand_in);
    if student.name == student.id {
        student.name = other.name;
    }
    if student.id.is_empty() {
        student.id = other.id;
    }
    student.attendance = Attendance::HandedIn;
    student.is_late |= other.is_late;
    student.programs.extend(other.programs);
    student.problems.extend(other.problems);
    student.upload = other.upload.or(student.upload.take());
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::submissions::class::sender::Sender;

    /// For each entry, the roster's line that gets it; 0 for none.
    fn lines(roster: &str, entries: &[&str]) -> Vec<usize> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, roster).unwrap();
        let roster = Roster::read(file.path(), None).unwrap();
        let hand_ins = entries.iter().enumerate().map(|(index, entry)| {
            let of_lms = Sender::of_moodle(entry).or_else(|| Sender::of_canvas(entry));
            HandIn {
                sender: of_lms.unwrap_or_else(|| Sender::of_plain(entry, true, |_| false)).0,
                entry: (*entry).into(),
                programs: vec![index],
                problems: Vec::new(),
            }
        });
        let all = students(hand_ins.collect(), Some(&roster));
        let owner = |index| all.iter().find(|it| it.programs.contains(&index)).unwrap();
        let line = |index| owner(index).roster_row.map_or(0, |it| roster.students[it].line);
        (0..entries.len()).map(line).collect()
    }

    #[test]
    fn the_id_comes_before_the_name_and_nothing_is_guessed() {
        let roster = "학번,이름\n20240001,김민수\n20240002,김민수\n2024-00003,이준\n20240004,이준호\n\
            00512,\"Kim, Ann\"\n7,박서연\n";
        for (entries, expected) in [
            (&["20240002_김민수", "김민수_20240001"][..], &[3, 2][..]),
            (&["김민수", "최유진", "3190"], &[0, 0, 0]),
            (&["202400003", "이준호_hw1", "이준호 뱀"], &[4, 5, 5]),
            (&["20240001_이준호", "20249999_이준호"], &[0, 0]),
            (&["ann_kim", "512", "07_a", "hw7"], &[6, 6, 7, 0]),
            (&["kimann_31_9_a.py", "서연 박_20240_assignsubmission_file"], &[6, 7]),
            (&["이준_1_assignsubmission_file", "이준_2_assignsubmission_file"], &[0, 0]),
            (&["이준 호랑이_1_assignsubmission_file"], &[0]),
        ] {
            assert_eq!(lines(roster, entries), expected, "{entries:?}");
        }
        let worksheet = "Identifier,Full name,Grade,Maximum Grade\nParticipant 5,A B,,10\n";
        let entries = ["X_5_assignsubmission_file", "A B_6_assignsubmission_file"];
        assert_eq!(lines(worksheet, &entries), [2, 0]);
    }
}
