//! Matching the label of one hand-in to a student on the roster, or explaining why the match is
//! uncertain.
//!
//! A *hand-in* is a file, folder or zip that a student submitted. Its *label* is the part of its
//! name that says who sent it, such as `20240001_kim`. The *download* is the folder or zip with all
//! hand-ins. The *roster* is the teacher's spreadsheet of students. An LMS is a learning management
//! system, such as Moodle or Canvas.
//!
//! A *short id* is an id that could be in a file name by coincidence, such as `1105` or a login
//! without digits. Any other id is a *long id*. A *roll number* is a student's number within the
//! class. Korean writes it with `번` ("number"), as in `5번`.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;

use super::hand_in::{HandInLabel, Lms};
use super::hold::OwnerDoubt;
use super::roster::Roster;
use super::words::{
    MIN_STUDENT_NUMBER_DIGITS, PersonName, id_key, id_key_of_words, is_filler, is_hangul,
    is_student_number, is_within_one_edit, looks_like_korean_name, without_umlauts, words,
};
use crate::files::numeral::is_digits;

/// A set of students, each given by an index into `Roster::students`.
type Rows = BTreeSet<usize>;

/// Who sent a hand-in. Students are given by their index into `Roster::students`.
pub enum SenderIdentity {
    Student(usize, OwnerEvidence),
    Team(Rows),
    Doubtful(Doubtful),
}

/// The evidence that links a hand-in to a student, from weakest to strongest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum OwnerEvidence {
    /// A short number or a short login, which could also be something else.
    ShortId,
    Name,
    /// A student number, a login or an e-mail address that is too long to be there by chance.
    Id,
    IdAndName,
}

/// A hand-in that could not be matched to a student with certainty.
#[derive(Clone)]
pub struct Doubtful {
    pub doubt: OwnerDoubt,
    /// The students who partly match the label.
    pub candidates: Rows,
    /// Whether the sender could also be a student outside `candidates`.
    pub may_be_any_student: bool,
}

/// A range of words in a label that matches a student's id or name.
struct Hit {
    row: usize,
    words: Range<usize>,
    evidence: OwnerEvidence,
}

/// The roster indexed by name and id, with the naming conventions of the download.
pub struct RosterIndex<'a> {
    roster: &'a Roster,
    names: Vec<PersonName>,
    by_spelling: HashMap<String, Rows>,
    by_id: HashMap<String, Rows>,
    by_lms_id: HashMap<&'a str, usize>,
    /// The column of the roster that has each student's team, if the download is by teams.
    team_column: Option<usize>,
    conventions: Conventions,
}

/// What most labels of a download have in common.
#[derive(Default)]
struct Conventions {
    /// Words that appear in most labels, such as the course name.
    common_words: BTreeSet<String>,
    /// The words that precede the short id in most labels. It is None if most labels do not agree.
    before_short_id: Option<Vec<String>>,
    /// The words that follow the short id in most labels. It is None if most labels do not agree.
    after_short_id: Option<Vec<String>>,
    /// Whether most labels have both an id and a name from the roster.
    has_ids_with_names: bool,
    /// Whether most labels have a roll number, each a different one. If many labels share a number
    /// in the form `5번`, it is the number of a problem and not a roll number.
    has_roll_numbers: bool,
    /// Whether most labels have a word that matches no name or id on the roster, such as a Korean
    /// name in Latin letters.
    has_unknown_words: bool,
    /// Whether the LMS has replaced every name with the same placeholder, as in anonymous marking.
    is_anonymous: bool,
}

impl<'a> RosterIndex<'a> {
    pub fn new(roster: &'a Roster, labels: &[HandInLabel]) -> Self {
        let mut roster_index = Self {
            roster,
            names: roster.students.iter().map(|row| PersonName::new(&row.name)).collect(),
            by_spelling: HashMap::new(),
            by_id: HashMap::new(),
            by_lms_id: HashMap::new(),
            team_column: team_column(roster, labels),
            conventions: Conventions::default(),
        };
        for (row, student) in roster.students.iter().enumerate() {
            let transcribed = PersonName::new(&without_umlauts(&student.name));
            let spellings = [&roster_index.names[row], &transcribed].map(PersonName::spellings);
            for spelling in spellings.into_iter().flatten() {
                roster_index.by_spelling.entry(spelling).or_default().insert(row);
            }
            for id in &student.all_ids {
                roster_index.by_id.entry(id_key(id)).or_default().insert(row);
            }
            roster_index.by_lms_id.insert(&student.lms_id, row);
        }
        roster_index.conventions = roster_index.conventions_of(labels);
        roster_index
    }

    pub fn identify(&self, label: &HandInLabel) -> SenderIdentity {
        match &label.lms_id {
            Some((Lms::Moodle, _)) if self.team_column.is_some() => self.identify_team(label),
            Some((lms, id)) if Some(*lms) == self.roster.lms => self.identify_by_lms_id(label, id),
            _ => {
                self.identify_by_roll_number(label).unwrap_or_else(|| self.identify_by_words(label))
            }
        }
    }

    /// Returns the student who has the label's LMS id, if the roster is from the same LMS.
    pub fn row_with_lms_id_of(&self, label: &HandInLabel) -> Option<usize> {
        let (_, id) = label.lms_id.as_ref().filter(|(lms, _)| Some(*lms) == self.roster.lms)?;
        self.by_lms_id.get(id.as_str()).copied()
    }

    /// Returns the students whose full name or long id appears in a text.
    pub fn students_named_in(&self, text: &str) -> Rows {
        let words = words(text);
        let hits = self.hits(&words);
        let is_significant = |hit: &&Hit| match hit.evidence {
            OwnerEvidence::ShortId => false,
            // A name of under 5 bytes, such as `Ann`, may be in the text by coincidence.
            OwnerEvidence::Name => self.roster.students[hit.row].name.len() >= 5,
            OwnerEvidence::Id | OwnerEvidence::IdAndName => true,
        };
        let mut rows: Rows = hits.iter().filter(is_significant).map(|hit| hit.row).collect();

        // Korean joins a particle to a name, as in `최유진과` ("with 최유진").
        for word in &words {
            let start = String::from_iter(word.chars().take(3));
            if looks_like_korean_name(&start) {
                rows.extend(self.by_spelling.get(&start).into_iter().flatten());
            }
        }
        rows
    }

    /// Returns the students whose long id appears in a text.
    pub fn students_with_id_in(&self, text: &str) -> Rows {
        let hits = self.hits(&words(text));
        hits.iter().filter(|hit| hit.evidence == OwnerEvidence::Id).map(|hit| hit.row).collect()
    }

    /// Returns the students whose name is the name in `row` plus more words. For `Ann Lee`, that
    /// includes `Ann Marie Lee`, who may also write her name as `Ann Lee`.
    pub fn rows_with_longer_name(&self, row: usize) -> Rows {
        self.rows_where(|other| self.names[other].extends(&self.names[row]))
    }

    /// Returns the students whose id is at most one edit away from `id`.
    pub fn rows_with_similar_id(&self, id: &str) -> Rows {
        let id = id_key(id);
        self.rows_where(|row| {
            is_within_one_edit(&id, &id_key(self.roster.students[row].shown_id()))
        })
    }

    /// Whether a file name contains some student's name, id or login. A short id that is only a
    /// number is ignored.
    pub fn mentions_any_student(&self, name: &str) -> bool {
        let words = words(name);
        let is_number = |hit: &Hit| words[hit.words.clone()].iter().all(|word| is_digits(word));
        self.hits(&words)
            .iter()
            .any(|hit| hit.evidence != OwnerEvidence::ShortId || !is_number(hit))
    }

    /// Returns the members of each team on the roster, if the download is by teams.
    pub fn teams(&self) -> Vec<Rows> {
        let Some(column) = self.team_column.filter(|_| self.has_real_teams()) else {
            return Vec::new();
        };
        let mut teams: BTreeMap<&str, Rows> = BTreeMap::new();
        for row in 0..self.names.len() {
            teams.entry(self.roster.cell(row, column)).or_default().insert(row);
        }
        teams.remove("");
        teams.into_values().collect()
    }

    fn identify_team(&self, label: &HandInLabel) -> SenderIdentity {
        let team_of = |row: usize| self.team_column.map(|column| self.roster.cell(row, column));
        let team_name = words(&label.text).concat();
        let members = self
            .rows_where(|row| team_of(row).is_some_and(|team| words(team).concat() == team_name));
        let teams: BTreeSet<_> = members.iter().map(|&row| team_of(row)).collect();
        match teams.len() {
            1 if members.len() == 1 || self.has_real_teams() => SenderIdentity::Team(members),
            0 => doubtful(OwnerDoubt::NoSuchTeam, members),
            _ => doubtful(OwnerDoubt::SeveralStudents(self.roster.lines(&members)), members),
        }
    }

    /// Whether students with the same value in the team column really form a team. In a roster that
    /// the teacher made, a column of names with an unknown title may have been taken for the team
    /// column, and equal values then only mean equal names. So its title must not look like "name",
    /// and the teams must have at least 1.5 members on average.
    fn has_real_teams(&self) -> bool {
        let Some(column) = self.team_column else { return false };
        let students = self.roster.students.len();
        let teams: BTreeSet<_> = (0..students).map(|row| self.roster.cell(row, column)).collect();
        let title = self.roster.rows[self.roster.header].cell(column);
        let is_titled_as_names =
            ["name", "이름", "성명"].iter().any(|word| title.to_lowercase().starts_with(word));
        self.roster.lms == Some(Lms::Moodle)
            || (!is_titled_as_names && teams.len() * 3 <= students * 2)
    }

    /// Matches by LMS id, and requires the name to agree. The id alone is unreliable: Moodle
    /// assigns new ids for each assignment, and in both Moodle and Canvas a team's id may equal a
    /// student's id.
    fn identify_by_lms_id(&self, label: &HandInLabel, id: &str) -> SenderIdentity {
        let name = PersonName::new(&label.text);
        let mut rows_with_name = self.rows_where(|row| self.names[row].is_same_as(&name));
        let Some(&row) = self.by_lms_id.get(id) else {
            // In Moodle, an unknown id means a sender who is not on the roster. In Canvas, the
            // hand-in may still be from a team of students who are on the roster.
            let may_be_any_student =
                self.roster.lms != Some(Lms::Moodle) || self.conventions.is_anonymous;
            let doubt = match rows_with_name.first() {
                Some(&row) => OwnerDoubt::OtherId { line: self.roster.students[row].line },
                None => OwnerDoubt::NotOnRoster,
            };
            return SenderIdentity::Doubtful(Doubtful {
                doubt,
                candidates: rows_with_name,
                may_be_any_student,
            });
        };

        // Older versions of Moodle give each member of a team a folder named `TEAM-NAME`.
        let joined = words(&label.text).concat();
        let ends_with_name = self.roster.lms == Some(Lms::Moodle)
            && self.names[row].spellings().iter().any(|spelling| joined.ends_with(spelling));
        let has_no_name =
            name.is_empty() || self.names[row].is_empty() || self.conventions.is_anonymous;
        if rows_with_name.contains(&row)
            || (rows_with_name.is_empty() && (ends_with_name || has_no_name))
        {
            return SenderIdentity::Student(row, OwnerEvidence::IdAndName);
        }
        rows_with_name.insert(row);
        doubtful(OwnerDoubt::OtherName { line: self.roster.students[row].line }, rows_with_name)
    }

    /// Matches a label such as `5번` with the roster's column of roll numbers. Returns None if the
    /// label says anything else about its sender, or if the number is not exactly one student's.
    fn identify_by_roll_number(&self, label: &HandInLabel) -> Option<SenderIdentity> {
        let words = words(&label.text);
        let number = roll_number_in(&words).filter(|_| self.conventions.has_roll_numbers)?;
        // Allow another short number in the label. It is the number of the homework, like the 3 in
        // `과제3_5번` ("homework 3, number 5").
        let is_generic =
            |word: &String| self.is_common_word(word) || (is_digits(word) && word.len() <= 3);
        if !words.iter().all(is_generic) {
            return None;
        }
        let rows = self.rows_where(|row| {
            id_key(self.roster.students[row].roll_number.trim_end_matches('번')) == id_key(number)
        });
        single_row(&rows).map(|row| SenderIdentity::Student(row, OwnerEvidence::ShortId))
    }

    /// Matches a label by the ids and names among its words.
    fn identify_by_words(&self, label: &HandInLabel) -> SenderIdentity {
        let words = words(&label.text);
        let hits = self.significant_hits(&words);
        let rows_with = |evidence| -> Rows {
            hits.iter().filter(|hit| hit.evidence == evidence).map(|hit| hit.row).collect()
        };
        let by_id = rows_with(OwnerEvidence::Id);
        let by_name = rows_with(OwnerEvidence::Name);
        let by_short_id = rows_with(OwnerEvidence::ShortId);
        let parsed = ParsedLabel { label, words: &words, hits: &hits };

        // Find the students whose id and name are both in the label. Below, `Err(None)` means that
        // the label matches no student or several, and `Err(Some(_))` has a more specific doubt.
        let by_id_and_name: Rows = &(&by_id | &by_short_id) & &by_name;
        let found = if let Some(row) = single_row(&by_id_and_name) {
            // The id distinguishes students who share a name. Reject the match if the label also
            // contains a different name or long id, since that indicates a second person.
            let is_namesake = |&other: &usize| self.names[other].is_same_as(&self.names[row]);
            if by_id.is_subset(&by_id_and_name) && by_name.iter().all(is_namesake) {
                Ok(SenderIdentity::Student(row, OwnerEvidence::IdAndName))
            } else {
                Err(None)
            }
        } else if let (Some(row), true) = (single_row(&by_id), by_name.is_empty()) {
            self.check_id(row, &parsed).map_err(Some)
        } else if let (Some(row), true) = (single_row(&by_name), by_id.is_empty()) {
            self.check_name(row, &parsed).map_err(Some)
        } else if let (Some(row), true) = (single_row(&by_short_id), hits.len() == 1) {
            self.check_short_id(row, &parsed).map_err(Some)
        } else {
            Err(None)
        };

        found.unwrap_or_else(|doubt| {
            let matched_rows: Rows = hits.iter().map(|hit| hit.row).collect();
            let unknown = self.unknown_words(&parsed);
            let mut similar = self.rows_resembling(&unknown);
            if matched_rows.is_empty() && unknown.is_empty() {
                let numbers = words.iter().filter(|word| is_student_number(word));
                similar.extend(numbers.flat_map(|number| self.rows_with_similar_id(number)));
            }
            let doubt = doubt.unwrap_or_else(|| match matched_rows.len() {
                0 => OwnerDoubt::NotOnRoster,
                _ => OwnerDoubt::SeveralStudents(self.roster.lines(&matched_rows)),
            });
            SenderIdentity::Doubtful(Doubtful {
                doubt,
                candidates: &matched_rows | &similar,
                may_be_any_student: by_name.is_empty() || !unknown.is_empty(),
            })
        })
    }

    /// Accepts a match by long id, unless the label also seems to contain another person's name.
    fn check_id(&self, row: usize, parsed: &ParsedLabel) -> Result<SenderIdentity, OwnerDoubt> {
        let name = &self.names[row];
        let unknown = self.unknown_words(parsed);
        let has_own_name = unknown.iter().any(|word| name.resembles(word));
        let in_same_script = unknown.iter().filter(|word| is_hangul(word) == name.is_korean());
        let has_strangers_name = if name.is_korean() {
            in_same_script.clone().any(|word| looks_like_korean_name(word))
        } else {
            in_same_script.count() >= 2
                && (self.conventions.has_ids_with_names || parsed.label.has_known_format)
        };
        let has_other_name = has_strangers_name || !self.rows_resembling(&unknown).is_empty();

        if has_other_name && !has_own_name && !name.is_empty() {
            return Err(OwnerDoubt::OtherName { line: self.roster.students[row].line });
        }
        Ok(SenderIdentity::Student(row, OwnerEvidence::Id))
    }

    /// Accepts a match by name, unless the label also contains an id-like number that is not the
    /// student's.
    fn check_name(&self, row: usize, parsed: &ParsedLabel) -> Result<SenderIdentity, OwnerDoubt> {
        let student = &self.roster.students[row];
        let student_ids = student.all_ids.iter().map(|id| words(id).concat());
        let id_lengths: Vec<usize> =
            student_ids.filter(|id| is_digits(id)).map(|id| id.len()).collect();
        // A number could be a mistyped id if it has about as many digits as one of the student's
        // ids. A number of 4 digits is often a date or a year, so its length must match exactly.
        let could_be_id = |word: &&String| match word.len() {
            0..4 => false,
            4 => id_lengths.contains(&4),
            length => id_lengths.iter().any(|id_length| id_length.abs_diff(length) <= 1),
        };
        let mut numbers = parsed.words.iter().filter(|word| is_digits(word));
        let has_other_number = numbers.any(|word| !self.is_common_word(word) && could_be_id(&word));
        let has_classmates_id =
            parsed.hits.iter().any(|hit| hit.row != row && self.follows_convention(hit, parsed));

        if has_other_number || has_classmates_id {
            Err(OwnerDoubt::OtherId { line: student.line })
        } else if parsed.label.has_known_format && !self.unknown_words(parsed).is_empty() {
            Err(OwnerDoubt::NotOnRoster)
        } else {
            Ok(SenderIdentity::Student(row, OwnerEvidence::Name))
        }
    }

    /// Accepts a match by short id only if the rest of the label could not be another student's
    /// name. A number in a freely chosen file name must also be in the same position as in most
    /// labels.
    fn check_short_id(
        &self,
        row: usize,
        parsed: &ParsedLabel,
    ) -> Result<SenderIdentity, OwnerDoubt> {
        let hit = &parsed.hits[0];
        let is_number = parsed.words[hit.words.clone()].iter().all(|word| is_digits(word));
        let is_in_usual_position =
            !is_number || parsed.label.has_known_format || self.follows_convention(hit, parsed);

        let unknown = self.unknown_words(parsed);
        let has_own_name = unknown.iter().any(|word| self.names[row].resembles(word));
        // Other words in the label are harmless if they resemble this student's name, or if most
        // labels have unknown words and the id is in its usual position.
        let are_other_words_harmless = unknown.is_empty()
            || has_own_name
            || (self.conventions.has_unknown_words && self.follows_convention(hit, parsed));

        if !is_in_usual_position || !are_other_words_harmless {
            return Err(OwnerDoubt::IdByChance { line: self.roster.students[row].line });
        }
        self.check_id(row, parsed)?;
        Ok(SenderIdentity::Student(row, OwnerEvidence::ShortId))
    }

    /// Whether the words before the hit, or the words after it, are the same as those around the
    /// short id in most labels.
    fn follows_convention(&self, hit: &Hit, parsed: &ParsedLabel) -> bool {
        let before = &parsed.words[..hit.words.start];
        let after = &parsed.words[hit.words.end..];
        self.conventions.before_short_id.as_deref() == Some(before)
            || self.conventions.after_short_id.as_deref() == Some(after)
    }

    /// Finds the ids and names in a label. A match that is contained in a longer match is dropped.
    fn hits(&self, words: &[String]) -> Vec<Hit> {
        let mut hits = Vec::new();
        for start in 0..words.len() {
            for end in start + 1..=words.len() {
                let phrase = &words[start..end];
                let mut add = |rows: Option<&Rows>, evidence| {
                    let rows = rows.into_iter().flatten();
                    hits.extend(rows.map(|&row| Hit { row, words: start..end, evidence }));
                };
                add(self.by_spelling.get(&phrase.concat()), OwnerEvidence::Name);
                add(self.rows_with_reversed_name(phrase), OwnerEvidence::Name);
                if !is_date_or_version(phrase) {
                    add(self.by_id.get(&id_key_of_words(phrase)), strength_of_id(phrase));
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

    /// Returns the students whose Korean name is `phrase` with the family name last, as Google
    /// writes it. That last syllable may also be a word, such as `조` ("team"), so there is no match
    /// if a classmate has the same given name.
    fn rows_with_reversed_name(&self, phrase: &[String]) -> Option<&Rows> {
        let [given, family] = phrase else { return None };
        if !is_hangul(family) || family.chars().count() != 1 || is_filler(family) {
            return None;
        }
        let rows = self.by_spelling.get(&format!("{family}{given}"))?;
        let with_given_name =
            self.rows_where(|row| self.roster.students[row].name.ends_with(given));
        with_given_name.is_subset(rows).then_some(rows)
    }

    /// Like `hits`, but drops short ids that are just common words in this download, such as `3` in
    /// `hw_3_kim`. Such an id is kept if that student is the only one whose name is in the label.
    fn significant_hits(&self, words: &[String]) -> Vec<Hit> {
        let mut hits = self.hits(words);
        let rows_with_name: Rows = hits
            .iter()
            .filter(|hit| hit.evidence == OwnerEvidence::Name)
            .map(|hit| hit.row)
            .collect();
        let has_several_names = rows_with_name.len() > 1;
        hits.retain(|hit| {
            let is_common_word =
                words[hit.words.clone()].iter().all(|word| self.is_common_word(word));
            hit.evidence != OwnerEvidence::ShortId
                || !is_common_word
                || (rows_with_name.contains(&hit.row) && !has_several_names)
        });
        hits
    }

    /// Whether a word identifies nobody, because it is usual in file names (`hw`, `final`) or is in
    /// most labels of this download.
    fn is_common_word(&self, word: &str) -> bool {
        is_filler(word) || self.conventions.common_words.contains(word)
    }

    /// Returns the words of a label that could be a name, but are not part of any hit.
    fn unknown_words<'w>(&self, parsed: &ParsedLabel<'w>) -> Vec<&'w String> {
        let is_in_a_hit = |index| parsed.hits.iter().any(|hit| hit.words.contains(&index));
        let others = parsed.words.iter().enumerate().filter(|&(index, _)| !is_in_a_hit(index));
        let others = others.map(|(_, word)| word);
        others
            .filter(|word| word.len() > 1 && !is_digits(word) && !self.is_common_word(word))
            .collect()
    }

    fn rows_resembling(&self, words: &[&String]) -> Rows {
        self.rows_where(|row| words.iter().any(|word| self.names[row].resembles(word)))
    }

    fn rows_where(&self, is_wanted: impl Fn(usize) -> bool) -> Rows {
        (0..self.names.len()).filter(|&row| is_wanted(row)).collect()
    }

    /// Finds what most labels have in common. It stores `common_words` in `self` first, since
    /// `significant_hits` needs them.
    fn conventions_of(&mut self, labels: &[HandInLabel]) -> Conventions {
        // Deduplicate the labels, so that a student with many files counts only once.
        let by_text: BTreeMap<Vec<String>, &HandInLabel> =
            labels.iter().map(|label| (words(&label.text), label)).collect();
        let is_majority = |count: usize| count * 2 > by_text.len();

        let all_words = by_text.keys().flat_map(BTreeSet::from_iter);
        let common =
            counts(all_words).into_iter().filter(|&(_, count)| count >= 3 && is_majority(count));
        self.conventions.common_words = common.map(|(word, _)| word.clone()).collect();

        let mut before_ids = Vec::new();
        let mut after_ids = Vec::new();
        let mut with_id_and_name = 0;
        let mut with_unknown_words = 0;
        for (words, label) in &by_text {
            let hits = self.significant_hits(words);
            for hit in hits.iter().filter(|hit| hit.evidence == OwnerEvidence::ShortId) {
                before_ids.push(words[..hit.words.start].to_vec());
                after_ids.push(words[hit.words.end..].to_vec());
            }
            let names = hits.iter().filter(|hit| hit.evidence == OwnerEvidence::Name).count();
            with_id_and_name += usize::from(0 < names && names < hits.len());
            let unknown = self.unknown_words(&ParsedLabel { label, words, hits: &hits });
            with_unknown_words += usize::from(!unknown.is_empty());
        }
        let in_most_labels = |all: Vec<Vec<String>>| {
            counts(all).into_iter().find(|&(_, count)| is_majority(count)).map(|(words, _)| words)
        };

        let from_lms: Vec<&HandInLabel> =
            labels.iter().filter(|label| label.lms_id.is_some()).collect();
        let is_shared_placeholder = |first: &&HandInLabel| {
            from_lms.iter().all(|label| label.text == first.text)
                && from_lms.iter().any(|label| label.lms_id != first.lms_id)
        };
        let roll_numbers: BTreeSet<&String> =
            by_text.keys().filter_map(|words| roll_number_in(words)).collect();
        Conventions {
            has_roll_numbers: roll_numbers.len() > 1 && is_majority(roll_numbers.len()),
            common_words: self.conventions.common_words.clone(),
            before_short_id: in_most_labels(before_ids),
            after_short_id: in_most_labels(after_ids),
            has_ids_with_names: is_majority(with_id_and_name),
            has_unknown_words: is_majority(with_unknown_words),
            is_anonymous: from_lms.first().is_some_and(is_shared_placeholder),
        }
    }
}

/// A label with its words and their roster matches.
struct ParsedLabel<'a> {
    label: &'a HandInLabel,
    words: &'a [String],
    hits: &'a [Hit],
}

/// Finds the roster's team column: the column, other than those for names and ids, that contains
/// most of the sender names in Moodle's folder names. The column is detected by its content, since
/// Moodle translates its title.
fn team_column(roster: &Roster, labels: &[HandInLabel]) -> Option<usize> {
    let from_moodle = labels.iter().filter(|label| matches!(label.lms_id, Some((Lms::Moodle, _))));
    let senders: BTreeSet<String> = from_moodle.map(|label| words(&label.text).concat()).collect();
    if senders.is_empty() {
        return None;
    }
    let cells_of = |column| -> Vec<String> {
        (0..roster.students.len()).map(|row| words(roster.cell(row, column)).concat()).collect()
    };
    let mut candidates = roster.other_columns().filter(|&column| {
        let cells = BTreeSet::from_iter(cells_of(column));
        senders.intersection(&cells).filter(|name| !name.is_empty()).count() * 2 > senders.len()
    });
    let first = candidates.next()?;

    // In a roster that the teacher made, trust the column only if no cell is empty, since a team's
    // name may be written only beside its first member. Any other such column must also agree with
    // it, since one of them may have the teams of another homework.
    let teams = cells_of(first);
    let is_certain = roster.lms == Some(Lms::Moodle)
        || (!teams.contains(&String::new()) && candidates.all(|column| cells_of(column) == teams));
    is_certain.then_some(first)
}

/// Returns the number of up to three digits that comes before `번`, if the label has exactly one
/// such number.
pub fn roll_number_in(words: &[String]) -> Option<&String> {
    let mut pairs = words
        .windows(2)
        .filter(|pair| is_digits(&pair[0]) && pair[0].len() <= 3 && pair[1] == "번");
    let first = pairs.next()?;
    pairs.next().is_none().then_some(&first[0])
}

/// Whether a sequence of numbers looks like a date or a version (`2024-11-05`, `1_2`) rather than a
/// hyphenated id. The test is that the last number has fewer than three digits.
fn is_date_or_version(phrase: &[String]) -> bool {
    phrase.len() > 1
        && phrase.iter().all(|word| is_digits(word))
        && phrase[phrase.len() - 1].len() < 3
}

/// Classifies an id as long or short. A login without digits counts as short, since it may be an
/// ordinary word or part of a name.
fn strength_of_id(phrase: &[String]) -> OwnerEvidence {
    let is_long = phrase.concat().len() >= MIN_STUDENT_NUMBER_DIGITS;
    // An e-mail address splits into at least three words, as in `ann`, `example`, `edu`.
    let may_be_email_address = phrase.len() >= 3;
    if is_long && (may_be_email_address || phrase.iter().any(|word| is_digits(word))) {
        OwnerEvidence::Id
    } else {
        OwnerEvidence::ShortId
    }
}

fn doubtful(doubt: OwnerDoubt, candidates: Rows) -> SenderIdentity {
    SenderIdentity::Doubtful(Doubtful { doubt, candidates, may_be_any_student: true })
}

fn single_row(rows: &Rows) -> Option<usize> {
    rows.first().copied().filter(|_| rows.len() == 1)
}

/// Counts how often each item occurs.
pub fn counts<Item: Ord>(items: impl IntoIterator<Item = Item>) -> BTreeMap<Item, usize> {
    let mut counts = BTreeMap::new();
    for item in items {
        *counts.entry(item).or_insert(0) += 1;
    }
    counts
}
