//! Finding the student on the roster whom the label of one hand-in names, or saying why that is in
//! doubt.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;

use super::hand_in::{HandInLabel, Lms};
use super::hold::OwnerDoubt;
use super::roster::Roster;
use super::words::{
    MIN_STUDENT_NUMBER_DIGITS, PersonName, id_key, id_key_of_words, is_filler, is_hangul,
    is_one_edit_apart, is_student_number, looks_like_korean_name, words,
};
use crate::files::numeral::is_digits;

/// Students are identified by their position among the roster's students.
type Rows = BTreeSet<usize>;

pub enum SenderIdentity {
    Student(usize, OwnerEvidence),
    Team(Rows),
    Doubtful(Doubtful),
}

/// What ties a hand-in to a student.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum OwnerEvidence {
    /// A short number or a short login, which could also be something else.
    ShortId,
    Name,
    /// A student number, a login or an e-mail address that is too long to be there by chance.
    Id,
    IdAndName,
}

#[derive(Clone)]
pub struct Doubtful {
    pub doubt: OwnerDoubt,
    /// The students whom something in the label points to.
    pub candidates: Rows,
    /// Whether the hand-in may also be from a student whom nothing in the label points to.
    pub could_be_anyones: bool,
}

/// A run of a label's words that is a student's id or name.
struct Hit {
    row: usize,
    words: Range<usize>,
    evidence: OwnerEvidence,
}

/// The roster, indexed by names and ids, with the habits of the download that is matched with it.
pub struct Directory<'a> {
    roster: &'a Roster,
    names: Vec<PersonName>,
    by_spelling: HashMap<String, Rows>,
    by_id: HashMap<String, Rows>,
    by_lms_id: HashMap<&'a str, usize>,
    /// The column of the roster that has each student's team, if the download is by teams.
    team_column: Option<usize>,
    habits: Habits,
}

/// What most labels of a download have in common.
#[derive(Default)]
struct Habits {
    /// The words that stand in most labels, such as the name of the course.
    common_words: BTreeSet<String>,
    /// The words before a short id, if most labels have one after the same words.
    before_short_id: Option<Vec<String>>,
    /// The same for the words after it.
    after_short_id: Option<Vec<String>>,
    has_ids_with_names: bool,
    /// Whether most labels have a word that the roster does not explain, such as a romanised name.
    has_unknown_words: bool,
    /// Whether the LMS has put one word in place of every name, as in anonymous marking.
    is_anonymous: bool,
}

impl<'a> Directory<'a> {
    pub fn new(roster: &'a Roster, labels: &[HandInLabel]) -> Self {
        let mut directory = Self {
            roster,
            names: roster.students.iter().map(|row| PersonName::new(&row.name)).collect(),
            by_spelling: HashMap::new(),
            by_id: HashMap::new(),
            by_lms_id: HashMap::new(),
            team_column: team_column(roster, labels),
            habits: Habits::default(),
        };
        for (row, student) in roster.students.iter().enumerate() {
            for spelling in directory.names[row].spellings() {
                directory.by_spelling.entry(spelling).or_default().insert(row);
            }
            for id in &student.all_ids {
                directory.by_id.entry(id_key(id)).or_default().insert(row);
            }
            directory.by_lms_id.insert(&student.lms_id, row);
        }
        directory.habits = directory.habits_of(labels);
        directory
    }

    pub fn identify(&self, label: &HandInLabel) -> SenderIdentity {
        match &label.lms_id {
            Some((Lms::Moodle, _)) if self.team_column.is_some() => self.identify_team(label),
            Some((lms, id)) if Some(*lms) == self.roster.lms => self.identify_by_lms_id(label, id),
            _ => self.identify_by_words(label),
        }
    }

    /// The students whose whole name or long id stands in a text.
    pub fn students_named_in(&self, text: &str) -> Rows {
        let hits = self.hits(&words(text));
        let is_telling = |hit: &&Hit| match hit.evidence {
            OwnerEvidence::ShortId => false,
            OwnerEvidence::Name => self.roster.students[hit.row].name.len() >= 6,
            OwnerEvidence::Id | OwnerEvidence::IdAndName => true,
        };
        hits.iter().filter(is_telling).map(|hit| hit.row).collect()
    }

    /// The students who may write the name of the one in `row` as a short form of their own.
    pub fn namesakes_of(&self, row: usize) -> Rows {
        self.rows_where(|other| self.names[other].extends(&self.names[row]))
    }

    /// The students whose id one slip of a finger, or none, turns into `id`.
    pub fn rows_with_nearly(&self, id: &str) -> Rows {
        let id = id_key(id);
        self.rows_where(|row| is_one_edit_apart(&id, &id_key(self.roster.students[row].shown_id())))
    }

    /// Whether the name of a file holds some student's name, id or login.
    pub fn knows(&self, name: &str) -> bool {
        let words = words(name);
        let is_number = |hit: &Hit| words[hit.words.clone()].iter().all(|word| is_digits(word));
        self.hits(&words)
            .iter()
            .any(|hit| hit.evidence != OwnerEvidence::ShortId || !is_number(hit))
    }

    fn identify_team(&self, label: &HandInLabel) -> SenderIdentity {
        let team_of = |row: usize| self.team_column.map(|column| self.roster.cell(row, column));
        let wanted = words(&label.text).concat();
        let members =
            self.rows_where(|row| team_of(row).is_some_and(|team| words(team).concat() == wanted));
        let teams: BTreeSet<_> = members.iter().map(|&row| team_of(row)).collect();
        match teams.len() {
            1 => SenderIdentity::Team(members),
            0 => doubtful(OwnerDoubt::NoSuchTeam, members),
            _ => doubtful(OwnerDoubt::SeveralStudents(self.roster.lines(&members)), members),
        }
    }

    /// Moodle gives a student another id in each assignment, and both LMSs put a team's name beside
    /// an id that is also some student's. So an id counts only with its name.
    fn identify_by_lms_id(&self, label: &HandInLabel, id: &str) -> SenderIdentity {
        let name = PersonName::new(&label.text);
        let mut named = self.rows_where(|row| self.names[row].is_same_as(&name));
        let Some(&row) = self.by_lms_id.get(id) else {
            // Moodle's ids say that it is from outside the sheet. Canvas's may be a team's other member's.
            let could_be_anyones = self.roster.lms != Some(Lms::Moodle) || self.habits.is_anonymous;
            let doubt = match named.first() {
                Some(&row) => OwnerDoubt::OtherId { line: self.roster.students[row].line },
                None => OwnerDoubt::NotOnRoster,
            };
            return SenderIdentity::Doubtful(Doubtful {
                doubt,
                candidates: named,
                could_be_anyones,
            });
        };

        // Older versions of Moodle give each member of a team a folder named `TEAM-NAME`.
        let joined = words(&label.text).concat();
        let ends_with_name = self.roster.lms == Some(Lms::Moodle)
            && self.names[row].spellings().iter().any(|spelling| joined.ends_with(spelling));
        let has_no_name = name.is_empty() || self.names[row].is_empty() || self.habits.is_anonymous;
        if named.contains(&row) || (named.is_empty() && (ends_with_name || has_no_name)) {
            return SenderIdentity::Student(row, OwnerEvidence::IdAndName);
        }
        named.insert(row);
        doubtful(OwnerDoubt::OtherName { line: self.roster.students[row].line }, named)
    }

    fn identify_by_words(&self, label: &HandInLabel) -> SenderIdentity {
        let words = words(&label.text);
        let hits = self.telling_hits(&words);
        let rows_with = |evidence| -> Rows {
            hits.iter().filter(|hit| hit.evidence == evidence).map(|hit| hit.row).collect()
        };
        let by_id = rows_with(OwnerEvidence::Id);
        let by_name = rows_with(OwnerEvidence::Name);
        let by_short_id = rows_with(OwnerEvidence::ShortId);
        let reading = Reading { label, words: &words, hits: &hits };

        let agreeing: Rows = &(&by_id | &by_short_id) & &by_name;
        let found = if let Some(row) = only(&agreeing) {
            // Students of one name are told apart by the id. Any other name is a second person.
            let is_namesake = |&other: &usize| self.names[other].is_same_as(&self.names[row]);
            if by_id.is_subset(&agreeing) && by_name.iter().all(is_namesake) {
                Ok(SenderIdentity::Student(row, OwnerEvidence::IdAndName))
            } else {
                Err(None)
            }
        } else if let (Some(row), true) = (only(&by_id), by_name.is_empty()) {
            self.check_id(row, &reading).map_err(Some)
        } else if let (Some(row), true) = (only(&by_name), by_id.is_empty()) {
            self.check_name(row, &reading).map_err(Some)
        } else if let (Some(row), true) = (only(&by_short_id), hits.len() == 1) {
            self.check_short_id(row, &reading).map_err(Some)
        } else {
            Err(None)
        };

        found.unwrap_or_else(|doubt| {
            let pointed_to: Rows = hits.iter().map(|hit| hit.row).collect();
            let unknown = self.unknown_words(&reading);
            let mut similar = self.rows_resembling(&unknown);
            if pointed_to.is_empty() && similar.is_empty() {
                let numbers = words.iter().filter(|word| is_student_number(word));
                similar.extend(numbers.flat_map(|number| self.rows_with_nearly(number)));
            }
            let doubt = doubt.unwrap_or_else(|| match pointed_to.len() {
                0 => OwnerDoubt::NotOnRoster,
                _ => OwnerDoubt::SeveralStudents(self.roster.lines(&pointed_to)),
            });
            SenderIdentity::Doubtful(Doubtful {
                doubt,
                candidates: &pointed_to | &similar,
                could_be_anyones: by_name.is_empty() || !unknown.is_empty(),
            })
        })
    }

    /// A long id is believed unless the label also has what looks like another person's name.
    fn check_id(&self, row: usize, reading: &Reading) -> Result<SenderIdentity, OwnerDoubt> {
        let name = &self.names[row];
        let unknown = self.unknown_words(reading);
        let has_own_name = unknown.iter().any(|word| name.resembles(word));
        let in_same_script = unknown.iter().filter(|word| is_hangul(word) == name.is_korean());
        let has_strangers_name = if name.is_korean() {
            in_same_script.clone().any(|word| looks_like_korean_name(word))
        } else {
            in_same_script.count() >= 2
                && (self.habits.has_ids_with_names || reading.label.is_exact)
        };
        let has_other_name = has_strangers_name || !self.rows_resembling(&unknown).is_empty();

        if has_other_name && !has_own_name && !name.is_empty() {
            return Err(OwnerDoubt::OtherName { line: self.roster.students[row].line });
        }
        Ok(SenderIdentity::Student(row, OwnerEvidence::Id))
    }

    /// A name is believed unless the label also has a number that should be the student's id.
    fn check_name(&self, row: usize, reading: &Reading) -> Result<SenderIdentity, OwnerDoubt> {
        let student = &self.roster.students[row];
        let own_numbers = student.all_ids.iter().map(|id| words(id).concat());
        let own_lengths: Vec<usize> =
            own_numbers.filter(|id| is_digits(id)).map(|id| id.len()).collect();
        let could_be_id = |word: &&String| match word.len() {
            0..4 => false,
            4 => own_lengths.contains(&4),
            length => own_lengths.iter().any(|own| own.abs_diff(length) <= 1),
        };
        let mut numbers = reading.words.iter().filter(|word| is_digits(word));
        let has_other_number = numbers.any(|word| !self.is_noise(word) && could_be_id(&word));
        let has_others_id =
            reading.hits.iter().any(|hit| hit.row != row && self.follows_habit(hit, reading));

        if has_other_number || has_others_id {
            Err(OwnerDoubt::OtherId { line: student.line })
        } else if reading.label.is_exact && !self.unknown_words(reading).is_empty() {
            Err(OwnerDoubt::NotOnRoster)
        } else {
            Ok(SenderIdentity::Student(row, OwnerEvidence::Name))
        }
    }

    /// A short id is believed only where the rest of the download has its ids, and only if the rest
    /// of the label could not be another student's name.
    fn check_short_id(&self, row: usize, reading: &Reading) -> Result<SenderIdentity, OwnerDoubt> {
        let hit = &reading.hits[0];
        let is_number = reading.words[hit.words.clone()].iter().all(|word| is_digits(word));
        let is_in_place = !is_number || reading.label.is_exact || self.follows_habit(hit, reading);

        let unknown = self.unknown_words(reading);
        let has_own_name = unknown.iter().any(|word| self.names[row].resembles(word));
        let is_explained = unknown.is_empty()
            || has_own_name
            || (self.habits.has_unknown_words && self.follows_habit(hit, reading));

        if !is_in_place || !is_explained {
            return Err(OwnerDoubt::IdByChance { line: self.roster.students[row].line });
        }
        self.check_id(row, reading)?;
        Ok(SenderIdentity::Student(row, OwnerEvidence::ShortId))
    }

    fn follows_habit(&self, hit: &Hit, reading: &Reading) -> bool {
        let before = &reading.words[..hit.words.start];
        let after = &reading.words[hit.words.end..];
        self.habits.before_short_id.as_deref() == Some(before)
            || self.habits.after_short_id.as_deref() == Some(after)
    }

    /// The ids and names in a label. Where one lies within another, only the longer counts.
    fn hits(&self, words: &[String]) -> Vec<Hit> {
        let mut hits = Vec::new();
        for start in 0..words.len() {
            for end in start + 1..=words.len() {
                let run = &words[start..end];
                let mut add = |rows: Option<&Rows>, evidence| {
                    let rows = rows.into_iter().flatten();
                    hits.extend(rows.map(|&row| Hit { row, words: start..end, evidence }));
                };
                add(self.by_spelling.get(&run.concat()), OwnerEvidence::Name);
                if !is_date_or_version(run) {
                    add(self.by_id.get(&id_key_of_words(run)), strength_of_id(run));
                }
            }
        }
        let ranges: Vec<Range<usize>> = hits.iter().map(|hit| hit.words.clone()).collect();
        let is_within = |inner: &Range<usize>, outer: &Range<usize>| {
            inner != outer && outer.start <= inner.start && inner.end <= outer.end
        };
        hits.retain(|hit| !ranges.iter().any(|outer| is_within(&hit.words, outer)));
        hits
    }

    /// The hits, without the short ids that are only words of the download's habit, as `3` is in
    /// `hw_3_kim`. Such a word still confirms the name of the student who has that id.
    fn telling_hits(&self, words: &[String]) -> Vec<Hit> {
        let mut hits = self.hits(words);
        let named: Rows = hits
            .iter()
            .filter(|hit| hit.evidence == OwnerEvidence::Name)
            .map(|hit| hit.row)
            .collect();
        let has_namesakes = named.len() > 1;
        hits.retain(|hit| {
            let is_noise = words[hit.words.clone()].iter().all(|word| self.is_noise(word));
            hit.evidence != OwnerEvidence::ShortId
                || !is_noise
                || (named.contains(&hit.row) && !has_namesakes)
        });
        hits
    }

    fn is_noise(&self, word: &str) -> bool {
        is_filler(word) || self.habits.common_words.contains(word)
    }

    /// The words of a label that could be a name, and that no hit explains.
    fn unknown_words<'w>(&self, reading: &Reading<'w>) -> Vec<&'w String> {
        let is_explained = |index| reading.hits.iter().any(|hit| hit.words.contains(&index));
        let others = reading.words.iter().enumerate().filter(|&(index, _)| !is_explained(index));
        let others = others.map(|(_, word)| word);
        others.filter(|word| word.len() > 1 && !is_digits(word) && !self.is_noise(word)).collect()
    }

    fn rows_resembling(&self, words: &[&String]) -> Rows {
        self.rows_where(|row| words.iter().any(|word| self.names[row].resembles(word)))
    }

    fn rows_where(&self, is_wanted: impl Fn(usize) -> bool) -> Rows {
        (0..self.names.len()).filter(|&row| is_wanted(row)).collect()
    }

    fn habits_of(&mut self, labels: &[HandInLabel]) -> Habits {
        // Several files with one label count once.
        let by_text: BTreeMap<Vec<String>, &HandInLabel> =
            labels.iter().map(|label| (words(&label.text), label)).collect();
        let is_most = |count: usize| count * 2 > by_text.len();

        let all_words = by_text.keys().flat_map(BTreeSet::from_iter);
        let common =
            counts(all_words).into_iter().filter(|&(_, count)| count >= 3 && is_most(count));
        self.habits.common_words = common.map(|(word, _)| word.clone()).collect();

        let mut before_ids = Vec::new();
        let mut after_ids = Vec::new();
        let mut with_id_and_name = 0;
        let mut with_unknown_words = 0;
        for (words, label) in &by_text {
            let hits = self.telling_hits(words);
            for hit in hits.iter().filter(|hit| hit.evidence == OwnerEvidence::ShortId) {
                before_ids.push(words[..hit.words.start].to_vec());
                after_ids.push(words[hit.words.end..].to_vec());
            }
            let names = hits.iter().filter(|hit| hit.evidence == OwnerEvidence::Name).count();
            with_id_and_name += usize::from(0 < names && names < hits.len());
            let unknown = self.unknown_words(&Reading { label, words, hits: &hits });
            with_unknown_words += usize::from(!unknown.is_empty());
        }
        let in_most_labels = |all: Vec<Vec<String>>| {
            counts(all).into_iter().find(|&(_, count)| is_most(count)).map(|(words, _)| words)
        };

        let from_lms: Vec<&HandInLabel> =
            labels.iter().filter(|label| label.lms_id.is_some()).collect();
        let is_one_word = |first: &&HandInLabel| {
            from_lms.iter().all(|label| label.text == first.text)
                && from_lms.iter().any(|label| label.lms_id != first.lms_id)
        };
        Habits {
            common_words: self.habits.common_words.clone(),
            before_short_id: in_most_labels(before_ids),
            after_short_id: in_most_labels(after_ids),
            has_ids_with_names: is_most(with_id_and_name),
            has_unknown_words: is_most(with_unknown_words),
            is_anonymous: from_lms.first().is_some_and(is_one_word),
        }
    }
}

/// A label, with what was found in it.
struct Reading<'a> {
    label: &'a HandInLabel,
    words: &'a [String],
    hits: &'a [Hit],
}

/// The column whose cells are the names on most of Moodle's folders, unless those are students'
/// names. It is found by its content, since its title is in the teacher's language.
fn team_column(roster: &Roster, labels: &[HandInLabel]) -> Option<usize> {
    let from_moodle = labels.iter().filter(|label| matches!(label.lms_id, Some((Lms::Moodle, _))));
    let senders: BTreeSet<String> = from_moodle.map(|label| words(&label.text).concat()).collect();
    if senders.is_empty() {
        return None;
    }
    roster.other_columns().find(|&column| {
        let rows = 0..roster.students.len();
        let cells: BTreeSet<_> = rows.map(|row| words(roster.cell(row, column)).concat()).collect();
        senders.intersection(&cells).filter(|name| !name.is_empty()).count() * 2 > senders.len()
    })
}

/// Whether a run of several numbers, such as `2024-11-05` or `1_2`, is not one id with hyphens.
fn is_date_or_version(run: &[String]) -> bool {
    run.len() > 1 && run.iter().all(|word| is_digits(word)) && run[run.len() - 1].len() < 3
}

/// A login without a digit may be an ordinary word, or a part of somebody's name.
fn strength_of_id(run: &[String]) -> OwnerEvidence {
    let is_long = run.concat().len() >= MIN_STUDENT_NUMBER_DIGITS;
    let is_address = run.len() >= 3;
    if is_long && (is_address || run.iter().any(|word| is_digits(word))) {
        OwnerEvidence::Id
    } else {
        OwnerEvidence::ShortId
    }
}

fn doubtful(doubt: OwnerDoubt, candidates: Rows) -> SenderIdentity {
    SenderIdentity::Doubtful(Doubtful { doubt, candidates, could_be_anyones: true })
}

fn only(rows: &Rows) -> Option<usize> {
    rows.first().copied().filter(|_| rows.len() == 1)
}

/// How often each item occurs.
pub fn counts<Item: Ord>(items: impl IntoIterator<Item = Item>) -> BTreeMap<Item, usize> {
    let mut counts = BTreeMap::new();
    for item in items {
        *counts.entry(item).or_insert(0) += 1;
    }
    counts
}
