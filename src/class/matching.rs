//! Grouping the hand-ins of a whole download by their senders. Two hand-ins are grouped only if
//! there is evidence that one person sent both.
//!
//! A *hand-in* is a file, folder or zip that a student submitted. Its *label* is the part of its
//! name that says who sent it, and the *download* is the folder or zip with all hand-ins. The
//! *roster* is the teacher's spreadsheet of students. An LMS is a learning management system, such
//! as Moodle or Canvas. A *filler* is a common word that identifies nobody, such as `hw` or
//! `final`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::hand_in::{HandIn, HandInLabel, Lms};
use super::hold::OwnerDoubt;
use super::identify::{
    Doubtful, OwnerEvidence, RosterIndex, SenderIdentity, counts, roll_number_in,
};
use super::roster::Roster;
use super::words::{id_key, is_filler, is_student_number, words};
use crate::files::numeral::is_digits;

/// Matches a number and any letters directly before it. With letters it may be a login, such as
/// `coder12345`.
static NUMBER_OR_LOGIN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?<letters>[a-z]*)(?<number>\d+(?:-\d{5,})?)").expect("the pattern is valid")
});

/// A key that distinguishes senders without using the roster.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Signature {
    LmsId(Lms, String),
    /// The identifying words of the file name, and a number that identifies the parent folder.
    Words(Vec<String>, usize),
}

impl Signature {
    pub fn of(hand_in: &HandIn, label: &HandInLabel) -> Self {
        if let Some((lms, id)) = &label.lms_id {
            return Self::LmsId(*lms, id.clone());
        }
        let mut words = words(&label.text);
        if !label.has_known_format && words.iter().any(|word| !is_filler(word) && !is_digits(word))
        {
            words.retain(|word| !is_filler(word));
        }
        Self::Words(words, hand_in.folder_id)
    }
}

/// Identifies the sender of each hand-in, and then checks the matches against each other. A match
/// becomes doubtful in either of two cases:
///
/// - It is based only on a name or on a short id, such as `1105`, and a differently named hand-in
///   matches the same student.
/// - A classmate with a similar name or id has no hand-in, and so may be the real sender.
pub fn identify_all(
    hand_ins: &[HandIn],
    labels: &[HandInLabel],
    roster: &Roster,
    roster_index: &RosterIndex,
) -> Vec<SenderIdentity> {
    let mut identities: Vec<SenderIdentity> =
        labels.iter().map(|label| roster_index.identify(label)).collect();
    doubt_roll_numbers_of_several_sections(&mut identities, hand_ins, labels, roster);

    let mut claims: BTreeMap<usize, Vec<HandInClaim>> = BTreeMap::new();
    for (index, identity) in identities.iter().enumerate() {
        let (rows, evidence) = match identity {
            SenderIdentity::Student(row, evidence) => (vec![*row], *evidence),
            // Treat a team match as weak evidence, since two teams may have the same name.
            SenderIdentity::Team(members) => {
                (Vec::from_iter(members.iter().copied()), OwnerEvidence::Name)
            }
            SenderIdentity::Doubtful(_) => continue,
        };
        for row in rows {
            let signature = Signature::of(&hand_ins[index], &labels[index]);
            claims.entry(row).or_default().push(HandInClaim { index, evidence, signature });
        }
    }

    let has_no_hand_in = |row: &usize| !claims.contains_key(row);
    for (&row, claims_on_row) in &claims {
        let has_id_and_name =
            claims_on_row.iter().any(|claim| claim.evidence == OwnerEvidence::IdAndName);
        for claim in claims_on_row {
            let is_team = matches!(identities[claim.index], SenderIdentity::Team(_));
            // A file that a team member sent outside the LMS, for example by e-mail, does not make
            // the match of the team's folder doubtful.
            let is_rival = |other: &HandInClaim| {
                other.signature != claim.signature
                    && (!is_team || matches!(other.signature, Signature::LmsId(..)))
            };
            let has_several_senders = claims_on_row.iter().any(is_rival);
            let mut candidate_rows: BTreeSet<usize> = match claim.evidence {
                OwnerEvidence::Name if !is_team => roster_index.rows_with_longer_name(row),
                // Another hand-in of this student has both id and name. This hand-in has only the
                // id, so a classmate may have sent it and mistyped their own id.
                OwnerEvidence::Id if has_id_and_name => {
                    roster_index.rows_with_similar_id(roster.students[row].shown_id())
                }
                _ => BTreeSet::new(),
            };
            candidate_rows.retain(has_no_hand_in);

            let is_weak = claim.evidence <= OwnerEvidence::Name;
            if candidate_rows.is_empty() && !(is_weak && has_several_senders) {
                continue;
            }
            let may_be_any_student =
                candidate_rows.is_empty() && claim.evidence == OwnerEvidence::ShortId;
            candidate_rows.insert(row);
            let doubt = match candidate_rows.len() {
                1 => OwnerDoubt::RivalHandIn { line: roster.students[row].line },
                _ if !is_weak => OwnerDoubt::IdMayBeMistyped { line: roster.students[row].line },
                _ => OwnerDoubt::SeveralStudents(roster.lines(&candidate_rows)),
            };
            match &mut identities[claim.index] {
                SenderIdentity::Doubtful(known) => known.candidates.extend(candidate_rows),
                identity => {
                    let candidates = candidate_rows;
                    *identity = SenderIdentity::Doubtful(Doubtful {
                        doubt,
                        candidates,
                        may_be_any_student,
                    });
                }
            }
        }
    }
    identities
}

/// Makes each match by a roll number doubtful if the download has several sections, as with `1반`
/// and `2반`. Each section numbers its students from 1, and the roster may list only one of them.
fn doubt_roll_numbers_of_several_sections(
    identities: &mut [SenderIdentity],
    hand_ins: &[HandIn],
    labels: &[HandInLabel],
    roster: &Roster,
) {
    let mut sections = BTreeSet::new();
    for name in hand_ins.iter().flat_map(|hand_in| hand_in.folders.iter().chain([&hand_in.name])) {
        for pair in words(name).windows(2).filter(|pair| ["반", "분반"].contains(&pair[1].as_str()))
        {
            sections.insert(pair[0].clone());
        }
    }
    if sections.len() < 2 {
        return;
    }

    for (identity, label) in identities.iter_mut().zip(labels) {
        if let SenderIdentity::Student(row, OwnerEvidence::ShortId) = *identity
            && roll_number_in(&words(&label.text)).is_some()
        {
            *identity = SenderIdentity::Doubtful(Doubtful {
                doubt: OwnerDoubt::IdByChance { line: roster.students[row].line },
                candidates: BTreeSet::from([row]),
                may_be_any_student: false,
            });
        }
    }
}

/// A match between a hand-in and a student, before it is checked against the other matches.
struct HandInClaim {
    /// The index of the hand-in.
    index: usize,
    evidence: OwnerEvidence,
    signature: Signature,
}

/// A sender, inferred from file names without the roster.
pub struct Sender {
    pub name: String,
    /// The LMS's id, a student number or a login; or empty.
    pub id: String,
    /// The indices of the sender's hand-ins in the download.
    pub hand_ins: Vec<usize>,
    /// Whether hand-ins under another name have the same student number.
    pub shares_id: bool,
}

impl Sender {
    /// Whether the sender has an id that cannot be a date such as `260302` or `20260302`.
    pub fn has_certain_id(&self) -> bool {
        !self.id.is_empty() && !could_be_date(&self.id) && !could_be_date(&format!("20{}", self.id))
    }
}

/// Groups the hand-ins at `indices` by their senders, in the order of the download.
pub fn senders(hand_ins: &[HandIn], labels: &[HandInLabel], indices: &[usize]) -> Vec<Sender> {
    let shared_numbers = numbers_in_most_labels(labels);
    let ids: Vec<Option<String>> =
        labels.iter().map(|label| id_in_label(label, &shared_numbers)).collect();
    let name_words = |index: usize| -> BTreeSet<String> {
        let id_words = words(ids[index].as_deref().unwrap_or_default());
        let may_be_name = |word: &String| {
            let is_short_number = is_digits(word) && !is_student_number(word);
            !is_filler(word) && !is_short_number && !could_be_date(word) && !id_words.contains(word)
        };
        words(&labels[index].text).into_iter().filter(may_be_name).collect()
    };

    // Group hand-ins that have the same student number, unless they have different names.
    let mut names_by_id: BTreeMap<String, Vec<BTreeSet<String>>> = BTreeMap::new();
    for &index in indices {
        if let Some(id) = &ids[index] {
            names_by_id.entry(id_key(id)).or_default().push(name_words(index));
        }
    }
    // The hand-ins that share an id count as having one name if each of their names contains all
    // the words of the shortest one. Hand-ins without a name are ignored.
    let has_one_name = |id: &String| {
        let names = &names_by_id[&id_key(id)];
        let shortest = names.iter().filter(|name| !name.is_empty()).min_by_key(|name| name.len());
        shortest.is_none_or(|shortest| {
            names.iter().all(|name| name.is_empty() || name.is_superset(shortest))
        })
    };

    let mut senders: Vec<Sender> = Vec::new();
    let mut positions = BTreeMap::new();
    for &index in indices {
        let label = &labels[index];
        let id = ids[index].as_ref();
        let signature = match id.filter(|id| has_one_name(id)) {
            // A student number identifies the sender in any folder, so use a dummy folder number.
            Some(id) => Signature::Words(vec![id_key(id)], usize::MAX),
            None => Signature::of(&hand_ins[index], label),
        };
        let position = *positions.entry(signature).or_insert(senders.len());
        if position == senders.len() {
            let lms_id = label.lms_id.as_ref().map(|(_, id)| id);
            senders.push(Sender {
                name: name_without_id(&label.text, id),
                id: lms_id.or(id).cloned().unwrap_or_default(),
                hand_ins: Vec::new(),
                shares_id: id.is_some_and(|id| !has_one_name(id)),
            });
        }
        senders[position].hand_ins.push(index);
    }
    senders
}

/// Returns the long numbers that appear in most labels and so are not student numbers, such as the
/// deadline's date. Labels that differ only in fillers count as one label. Otherwise the number of
/// a student who sent many files could be in most labels.
fn numbers_in_most_labels(labels: &[HandInLabel]) -> BTreeSet<String> {
    let without_fillers = |label: &HandInLabel| -> BTreeSet<String> {
        let is_identifying =
            |word: &String| is_student_number(word) || !(is_filler(word) || is_digits(word));
        words(&label.text).into_iter().filter(is_identifying).collect()
    };
    let distinct_labels: BTreeSet<BTreeSet<String>> = labels.iter().map(without_fillers).collect();
    let numbers = distinct_labels.iter().flatten().filter(|word| is_student_number(word));
    let common_numbers = counts(numbers)
        .into_iter()
        .filter(|&(_, count)| count >= 3 && count * 2 > distinct_labels.len());
    common_numbers.map(|(number, _)| number.clone()).collect()
}

/// Returns the student number or login in a label, or None if the label has an LMS id. It picks the
/// longest number that has enough digits and is not in `shared_numbers`. A number that could be a
/// date is picked only if there is no other.
fn id_in_label(label: &HandInLabel, shared_numbers: &BTreeSet<String>) -> Option<String> {
    if label.lms_id.is_some() {
        return None;
    }
    let mut best: Option<((bool, usize), &str)> = None;
    for found in NUMBER_OR_LOGIN.captures_iter(&label.text) {
        let number = found.name("number")?.as_str();
        let is_login = !is_filler(&found["letters"]);
        let id = if is_login { found.get(0)?.as_str() } else { number };
        let rank = (!could_be_date(number), number.len());
        let is_better = best.is_none_or(|(best_rank, _)| rank > best_rank);
        if is_better
            && is_student_number(&number.replace('-', ""))
            && !shared_numbers.contains(number)
        {
            best = Some((rank, id));
        }
    }
    best.map(|(_, id)| id.to_owned())
}

/// Whether a number is a valid date in the form `20260302`.
fn could_be_date(number: &str) -> bool {
    number.len() == 8 && number.starts_with("20") && number.parse::<jiff::civil::Date>().is_ok()
}

/// Returns a sender's name: the label's `text` without the id. The part on either side of the id is
/// dropped if it has only fillers and numbers. Returns the id if nothing remains.
fn name_without_id(text: &str, id: Option<&String>) -> String {
    let Some((before, after)) = id.and_then(|id| text.split_once(id.as_str())) else {
        return text.to_owned();
    };
    let has_identifying_word =
        |part: &&str| words(part).iter().any(|word| !is_filler(word) && !is_digits(word));
    let parts = [before, after].into_iter().filter(has_identifying_word);
    let trimmed: Vec<&str> =
        parts.map(|part| part.trim_matches(['_', '-', ' ', '.', '(', ')', '[', ']'])).collect();
    match trimmed.join(" ") {
        name if name.is_empty() => id.cloned().unwrap_or_default(),
        name => name,
    }
}
