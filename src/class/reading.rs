//! Reading a class: assigning hand-ins to students, and finding the programs in them.
//!
//! A *hand-in* is a file, folder or zip that a student submitted. Its *label* is its parsed name. A
//! *work* is all the hand-ins of one student or team, and the *download* is the folder or zip with
//! all hand-ins. The *roster* is the teacher's spreadsheet of students. An LMS is a learning
//! management system, such as Moodle or Canvas. A mark is *held* when baem does not write it, but
//! leaves it for the teacher to decide.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::decision::{NamedFile, is_within_path};
use super::decision_sheet::Decisions;
use super::download::Download;
use super::hand_in::{HandIn, HandInLabel, Lms};
use super::hold::Hold;
use super::identify::{Doubtful, RosterIndex, SenderIdentity, counts};
use super::late_work::LatenessEvidence;
use super::matching::{Sender, identify_all, senders};
use super::naming::Naming;
use super::penalty::{LatePenalty, PenaltyError};
use super::roster::Roster;
use super::students::{Class, Student, StudentWork, Upload, WorkProgram};
use super::words::{
    PersonName, is_filler, is_named_as_handout, is_student_number, mentions_team, words,
};
use crate::files::encoding::{decode, make_unique};
use crate::files::{AtPath, FileError};
use crate::judge::{Assembler, SolverKind};
use crate::progress::{Phase, Progress, WorkError};
use crate::submissions::{Part, Selection, Submission, is_accessory};
use crate::text::first_few;

/// Words in a file name that suggest a resubmission.
const RESUBMISSION_WORDS: [&str; 9] =
    ["again", "fix", "fixed", "resubmission", "resubmit", "revised", "수정", "수정본", "재제출"];
/// Number of lines at the top of a program that are searched for author names.
const HEADING_LINES: usize = 10;

/// The inputs from which a class is read.
pub struct ClassSources<'a> {
    pub selection: &'a Selection<'a>,
    pub roster: Option<Roster>,
    /// The naming scheme of the hand-ins, or None to detect it automatically.
    pub naming: Option<Naming>,
    pub decisions: &'a Decisions,
    pub late_penalty: Option<LatePenalty>,
}

impl Class {
    pub fn read(sources: ClassSources, progress: &dyn Progress) -> Result<Self, WorkError> {
        let ClassSources { selection, roster, naming, decisions, late_penalty } = sources;
        let mut teacher_files = decisions.paths.clone();
        teacher_files.extend(roster.as_ref().map(|roster| roster.path.clone()));
        let index_without_labels = roster.as_ref().map(|roster| RosterIndex::new(roster, &[]));
        let names_a_student = |name: &str| {
            index_without_labels
                .as_ref()
                .is_some_and(|roster_index| roster_index.mentions_any_student(name))
        };
        let download = Download::list(selection.paths, &teacher_files, &names_a_student)?;
        let labels = choose_labels(&download.hand_ins, naming, roster.as_ref(), selection)?;
        let roster_index = roster.as_ref().map(|roster| RosterIndex::new(roster, &labels));

        let mut reader = ClassReader {
            hand_ins: &download.hand_ins,
            labels: &labels,
            selection,
            roster_index: roster_index.as_ref(),
            class: Self { skipped: download.skipped, late_penalty, ..Self::default() },
            owned: Vec::new(),
            team_hand_ins: BTreeSet::new(),
            doubtful: BTreeMap::new(),
            work_of_hand_ins: BTreeMap::new(),
        };
        match roster.as_ref().zip(roster_index.as_ref()) {
            Some((roster, roster_index)) => reader.match_with_roster(roster, roster_index),
            None => reader.create_students_from_senders(),
        }
        reader.apply_decisions(decisions)?;
        reader.set_lateness(roster.as_ref())?;
        reader.read_owned_work(progress)?;
        reader.read_work_without_owner(progress)?;
        reader.share_possible_works_within_teams();
        reader.note_possible_canvas_groups();
        if let Some(roster) = &roster {
            reader.note_works_named_after_teams(roster);
        }
        reader.note_partly_assigned_folders();

        let mut class = reader.class;
        make_unique(class.programs.iter_mut().map(|program| &mut program.name));
        Decisions::check_programs(&class)?;
        if roster.is_none() {
            class.students.retain(|student| student.work.is_some());
        }
        Ok(Self { roster, ..class })
    }
}

/// Parses the labels with the naming scheme that the teacher gave. If none was given, uses the
/// candidate scheme that identifies the most students on the roster.
fn choose_labels(
    hand_ins: &[HandIn],
    naming: Option<Naming>,
    roster: Option<&Roster>,
    selection: &Selection,
) -> Result<Vec<HandInLabel>, FileError> {
    let schemes = match naming {
        Some(naming) => {
            naming.check(hand_ins, selection.languages).at(Path::new("--names"))?;
            vec![naming]
        }
        None => Naming::possible_for(hand_ins, roster.and_then(|roster| roster.lms)),
    };
    let count_identified = |labels: &Vec<HandInLabel>| {
        let Some(roster) = roster.filter(|_| schemes.len() > 1) else {
            return 0;
        };
        let roster_index = RosterIndex::new(roster, labels);
        let rows = labels.iter().filter_map(|label| match roster_index.identify(label) {
            SenderIdentity::Student(row, _) => Some(row),
            // A Canvas group's file does not have a student's name, but its id fits the scheme.
            SenderIdentity::Team(_) | SenderIdentity::Doubtful(_) => {
                roster_index.row_with_lms_id_of(label)
            }
        });
        BTreeSet::from_iter(rows).len()
    };
    // `max_by_key` returns the last maximum, so reverse the schemes to let the first win ties.
    let labels_by_scheme =
        schemes.iter().rev().map(|scheme| scheme.labels(hand_ins, selection.languages));
    Ok(labels_by_scheme.max_by_key(count_identified).unwrap_or_default())
}

/// Builds a `Class`. Hand-ins are identified by their index in the download.
struct ClassReader<'a> {
    hand_ins: &'a [HandIn],
    labels: &'a [HandInLabel],
    selection: &'a Selection<'a>,
    roster_index: Option<&'a RosterIndex<'a>>,
    class: Class,
    /// The hand-ins of each student, in the order of `Class::students`.
    owned: Vec<BTreeSet<usize>>,
    /// The hand-ins that teams sent.
    team_hand_ins: BTreeSet<usize>,
    /// The hand-ins that could not be matched to a student, each with the reason.
    doubtful: BTreeMap<usize, Doubtful>,
    /// Caches the index in `Class::works` for each set of hand-ins, so that a team's work is read
    /// only once.
    work_of_hand_ins: BTreeMap<Vec<usize>, usize>,
}

impl ClassReader<'_> {
    fn match_with_roster(&mut self, roster: &Roster, roster_index: &RosterIndex) {
        for (index, row) in roster.students.iter().enumerate() {
            // Derive the name of the student's feedback file from the roster and not from a
            // hand-in, since Moodle accepts feedback even for a student who submitted nothing.
            let upload = (roster.lms == Some(Lms::Moodle)).then(|| Upload {
                lms: Lms::Moodle,
                prefix: format!(
                    "{}_{}_assignsubmission_file",
                    row.name.replace('_', " "),
                    row.lms_id
                ),
                id: row.lms_id.clone(),
                file: String::new(),
            });
            let id = if roster.lms == Some(Lms::Canvas) { &row.lms_id } else { row.shown_id() };
            self.owned.push(BTreeSet::new());
            self.class.students.push(Student {
                name: row.name.clone(),
                id: if id.is_empty() { &row.namesake_id } else { id }.to_owned(),
                number: row.number.clone(),
                roster_row: Some(index),
                roster_key: Some(row.key()),
                uploads: Vec::from_iter(upload),
                ..Student::default()
            });
        }

        let identities = identify_all(self.hand_ins, self.labels, roster, roster_index);
        for (hand_in, identity) in identities.into_iter().enumerate() {
            match identity {
                SenderIdentity::Student(row, _) => {
                    self.owned[row].insert(hand_in);
                }
                SenderIdentity::Team(members) => {
                    self.team_hand_ins.insert(hand_in);
                    for &row in &members {
                        self.owned[row].insert(hand_in);
                    }
                }
                SenderIdentity::Doubtful(doubtful) => {
                    self.doubtful.insert(hand_in, doubtful);
                }
            }
        }

        // If the roster lacks a student's name or id, take the missing value from the student's
        // first hand-in.
        for (student, owned) in self.class.students.iter_mut().zip(&self.owned) {
            let hand_ins = Vec::from_iter(owned.iter().copied());
            let is_incomplete = student.name.is_empty() || student.id.is_empty();
            let first = hand_ins.first().filter(|_| is_incomplete).and_then(|&first| {
                senders(&self.hand_ins[first..=first], &self.labels[first..=first], &[0]).pop()
            });
            let (name, id) = first.map(|sender| (sender.name, sender.id)).unwrap_or_default();
            if student.id.is_empty() {
                student.id = id;
            }
            if student.name.is_empty() {
                student.name = if name.is_empty() { student.id.clone() } else { name };
            }
        }
    }

    /// Creates one student for each sender in the download. This is used when there is no roster.
    fn create_students_from_senders(&mut self) {
        let mut hand_ins = Vec::from_iter(0..self.hand_ins.len());
        hand_ins.retain(|&hand_in| !self.skip_if_not_student_work(hand_in));
        let senders = senders(self.hand_ins, self.labels, &hand_ins);

        // Senders who share a name may be the same student, so hold their marks unless each has an
        // id.
        let spelling = |sender: &Sender| words(&sender.name).concat();
        let name_counts = counts(senders.iter().map(spelling));
        let lacks_id = |sender: &&Sender| {
            self.labels[sender.hand_ins[0]].lms_id.is_none() && !sender.has_certain_id()
        };
        let without_id: BTreeSet<String> = senders.iter().filter(lacks_id).map(spelling).collect();
        for sender in &senders {
            let name = spelling(sender);
            let mut holds = Vec::from_iter(sender.shares_id.then_some(Hold::SameId));
            holds.extend(
                (name_counts[&name] > 1 && without_id.contains(&name)).then_some(Hold::SameName),
            );
            self.owned.push(sender.hand_ins.iter().copied().collect());
            self.class.students.push(Student { holds, ..self.student_from(sender) });
        }
    }

    fn student_from(&self, sender: &Sender) -> Student {
        let is_from_lms = self.labels[sender.hand_ins[0]].lms_id.is_some();
        Student {
            name: sender.name.clone(),
            id: sender.id.clone(),
            number: if is_from_lms { String::new() } else { sender.id.clone() },
            ..Student::default()
        }
    }

    /// Skips a file that names no student and is not a program, such as the download's README.
    /// Returns whether the file was skipped.
    fn skip_if_not_student_work(&mut self, index: usize) -> bool {
        let entry = &self.hand_ins[index].entry;
        let label = &self.labels[index];
        let names_somebody = label.has_known_format
            || words(&label.text).iter().any(|word| is_student_number(word))
            || self.doubtful.get(&index).is_some_and(|doubtful| !doubtful.candidates.is_empty());
        let may_be_code = entry.is_folder() || Assembler::is_header(&entry.path);
        let is_skipped = !names_somebody && !may_be_code && is_accessory(&entry.path);
        if is_skipped {
            self.class.skipped.push(entry.path.clone());
        }
        is_skipped
    }

    /// Stores the teacher's decisions with each student, and moves the hand-ins that the teacher
    /// assigned to their new owners.
    fn apply_decisions(&mut self, decisions: &Decisions) -> Result<(), FileError> {
        let mut decided = decisions.by_student(&self.class.students, self.hand_ins, &self.owned)?;
        let assigned: BTreeSet<usize> =
            decided.values().flat_map(|decision| decision.hand_ins.iter().copied()).collect();
        self.doubtful.retain(|hand_in, _| !assigned.contains(hand_in));

        // An assigned hand-in is taken away from its previous owners, unless the teacher only
        // confirmed one of those owners. So confirming a team's hand-in for one member leaves it
        // with the other members too.
        let confirmed: BTreeSet<usize> = decided
            .iter()
            .flat_map(|(&student, decision)| &decision.hand_ins & &self.owned[student])
            .collect();
        let taken = &assigned - &confirmed;
        for (index, (student, owned)) in
            self.class.students.iter_mut().zip(&mut self.owned).enumerate()
        {
            let lost = &*owned & &taken;
            student.decision = decided.remove(&index).unwrap_or_default();
            *owned = &(&*owned - &lost) | &student.decision.hand_ins;
            // The teacher may have meant that two students share the hand-in, so losing it is no
            // proof that its first owner submitted nothing.
            if owned.is_empty() && !lost.is_empty() {
                let names = Vec::from_iter(
                    lost.iter().map(|&hand_in| &self.hand_ins[hand_in].display_name),
                );
                student.holds.push(Hold::MayBeTheirs(first_few(&names)));
            }
        }
        Ok(())
    }

    /// Stores how late each student's work was. Fails if there is a penalty, but no source
    /// distinguishes late work from work that was on time.
    fn set_lateness(&mut self, roster: Option<&Roster>) -> Result<(), FileError> {
        let evidence = LatenessEvidence::new(self.hand_ins, self.labels, roster);
        for (student, owned) in self.class.students.iter_mut().zip(&self.owned) {
            let hand_ins = Vec::from_iter(owned.iter().copied());
            student.lateness = evidence.lateness_of(student, &hand_ins);
            student.is_late = student.lateness.is_certainly_late();
        }
        if self.class.late_penalty.is_some() && !evidence.records_lateness(&self.class.students) {
            return Err(FileError::new("--late-penalty".as_ref(), PenaltyError::NoLatenessKnown));
        }
        Ok(())
    }

    fn read_owned_work(&mut self, progress: &dyn Progress) -> Result<(), WorkError> {
        progress.begin(Phase::ReadingSubmissions, self.owned.len() as u64);
        for (index, owned) in std::mem::take(&mut self.owned).into_iter().enumerate() {
            progress.check_interrupt()?;
            let hand_ins = Vec::from_iter(owned);
            if !hand_ins.is_empty() {
                let work = self.read_work(&hand_ins);
                let is_team = hand_ins.iter().any(|hand_in| self.team_hand_ins.contains(hand_in));
                let student = &mut self.class.students[index];
                student.work = Some(work);
                // Feedback is named only after hand-ins that this student uploaded. One that the
                // teacher reassigned, and that bears another name, may have a classmate's id. The
                // LMS would then deliver the feedback to that classmate.
                let name = PersonName::new(&student.name);
                let sent = hand_ins.iter().filter(|&&hand_in| {
                    !student.decision.gained.contains(&hand_in)
                        || PersonName::new(&self.labels[hand_in].text).is_same_as(&name)
                });
                let labels = sent.map(|&hand_in| &self.labels[hand_in]);

                // The LMS matches uploaded feedback to a student by the file name, so reuse the
                // file name that the LMS gave the hand-in. A team's folder has the team's id, so
                // team members keep the file name that was derived from the roster.
                let has_own_id = |upload: &Upload| {
                    student.uploads.first().is_none_or(|existing| existing.id == upload.id)
                };
                let uploads: Vec<_> = labels.filter_map(upload_for).filter(has_own_id).collect();
                if !uploads.is_empty() && !is_team {
                    student.uploads = uploads;
                }
            }
            progress.advance(1);
        }
        Ok(())
    }

    /// Reads the hand-ins that were not matched to a student. Each sender gets an extra row in
    /// `Class::students`, and the work is added to the `possible_works` of every student who may
    /// have sent it.
    fn read_work_without_owner(&mut self, progress: &dyn Progress) -> Result<(), WorkError> {
        let mut hand_ins = Vec::from_iter(self.doubtful.keys().copied());
        hand_ins.retain(|&hand_in| !self.skip_if_not_student_work(hand_in));

        for sender in senders(self.hand_ins, self.labels, &hand_ins) {
            progress.check_interrupt()?;
            let work = self.read_work(&sender.hand_ins);
            let doubts: Vec<&Doubtful> =
                sender.hand_ins.iter().map(|hand_in| &self.doubtful[hand_in]).collect();
            let candidates: BTreeSet<usize> =
                doubts.iter().flat_map(|doubt| doubt.candidates.iter().copied()).collect();

            let StudentWork { programs, unread, .. } = &self.class.works[work];
            let paths = sender.hand_ins.iter().map(|&hand_in| &self.hand_ins[hand_in].entry.path);
            let has_header = paths.clone().any(|path| Assembler::is_header(path));
            if programs.is_empty() && unread.is_empty() && candidates.is_empty() && !has_header {
                self.class.skipped.extend(paths.cloned());
                continue;
            }

            // A student without any work may have mistyped both name and id, and so may be the
            // sender. A student who has other work is only considered if the file name partly
            // matches that student, or if the file may be a resubmission.
            let may_be_any_student = doubts.iter().any(|doubt| doubt.may_be_any_student);
            if may_be_any_student && candidates.is_empty() && sender.id.is_empty() {
                self.class.unattributed_works.push(work);
            }
            let is_anonymous_resubmission =
                candidates.is_empty() && self.may_be_resubmission(&sender);
            for student in &mut self.class.students {
                let Some(row) = student.roster_row else { continue };
                let may_be_only_work = may_be_any_student && student.work.is_none();
                if candidates.contains(&row) || is_anonymous_resubmission || may_be_only_work {
                    student.possible_works.push(work);
                }
            }
            self.class.students.push(Student {
                work: Some(work),
                holds: vec![Hold::NoOwner(doubts[0].doubt.clone())],
                candidates: candidates.into_iter().collect(),
                ..self.student_from(&sender)
            });
        }
        Ok(())
    }

    /// Adds each team member's own and possible works to the `possible_works` of the other members.
    /// For example, a file that one member sent by e-mail may be meant for the whole team.
    fn share_possible_works_within_teams(&mut self) {
        for members in &self.roster_index.map(RosterIndex::teams).unwrap_or_default() {
            let students = &mut self.class.students;
            let mut works = BTreeSet::new();
            for &member in members {
                works.extend(students[member].work.iter().chain(&students[member].possible_works));
            }
            for &member in members {
                let student = &mut students[member];
                let others = works.iter().copied().filter(|&work| Some(work) != student.work);
                student.possible_works = others.collect();
            }
        }
    }

    /// Adds each work that may be a Canvas group's to the `possible_works` of the students who have
    /// no work.
    ///
    /// Canvas names a group's file with the group's name and one member's id, and may drop a name
    /// that is in Hangul. So any file that lacks its owner's name may be a group's.
    fn note_possible_canvas_groups(&mut self) {
        let students = &mut self.class.students;
        let mut group_works = Vec::new();
        for (hand_ins, &work) in &self.work_of_hand_ins {
            let is_owner =
                |student: &&Student| student.roster_row.is_some() && student.work == Some(work);
            let Some(owner) = students.iter().find(is_owner) else { continue };
            let name = PersonName::new(&owner.name);
            let lacks_owners_name = |label: &HandInLabel| {
                label.is_from_canvas() && !PersonName::new(&label.text).is_same_as(&name)
            };
            if hand_ins.iter().any(|&hand_in| lacks_owners_name(&self.labels[hand_in])) {
                group_works.push(work);
            }
        }
        for student in students.iter_mut().filter(|student| student.work.is_none()) {
            student.possible_works.extend(&group_works);
        }
    }

    /// Adds a work to the `possible_works` of each student without work whose team is named in one
    /// of its hand-ins, as in `20240001_team3.zip`.
    fn note_works_named_after_teams(&mut self, roster: &Roster) {
        let Class { students, works, .. } = &mut self.class;
        for student in students.iter_mut().filter(|student| student.work.is_none()) {
            let Some(row) = student.roster_row else { continue };
            let team = roster.team_of(row);
            for (index, work) in works.iter().enumerate() {
                if work.hand_ins.iter().any(|name| mentions_team(name, team)) {
                    student.possible_works.push(index);
                }
            }
        }
    }

    /// Adds each folder of which the teacher has assigned only some programs to the
    /// `possible_works` of the students who have no work, since the other programs may be theirs.
    fn note_partly_assigned_folders(&mut self) {
        let Class { students, works, programs, .. } = &mut self.class;
        let named_files =
            Vec::from_iter(students.iter().flat_map(|student| &student.decision.files));
        let is_unassigned = |program: &WorkProgram| {
            let name = &programs[program.index].name;
            !named_files.iter().any(|file| is_within_path(name, &file.path))
        };

        let mut partly_assigned = BTreeSet::new();
        for student in students.iter() {
            let takes_a_part = |file: &NamedFile| file.changes_owner && !file.is_whole_hand_in;
            if let Some(work) = student.work
                && student.decision.files.iter().any(takes_a_part)
                && works[work].programs.iter().any(is_unassigned)
            {
                partly_assigned.insert(work);
            }
        }
        for student in students.iter_mut().filter(|student| student.work.is_none()) {
            student.possible_works.extend(&partly_assigned);
        }
    }

    /// Whether a hand-in that names no student may be a resubmission. That is the case if its file
    /// name suggests so, or if every student on the roster already has a hand-in. It is never the
    /// case for a hand-in that has an id, follows a known naming scheme, or is named like a file
    /// from the teacher.
    fn may_be_resubmission(&self, sender: &Sender) -> bool {
        let label = &self.labels[sender.hand_ins[0]];
        let mut on_roster =
            self.class.students.iter().filter(|student| student.roster_row.is_some());
        let has_resubmission_word =
            words(&label.file).iter().any(|word| RESUBMISSION_WORDS.contains(&word.as_str()));
        let has_other_origin =
            label.has_known_format || !sender.id.is_empty() || is_named_as_handout(&label.file);
        !has_other_origin
            && (has_resubmission_word || on_roster.all(|student| student.work.is_some()))
    }

    /// Returns the students whose name or id is in a program's first lines or in its path. The part
    /// of the path that identifies the sender is not searched. In
    /// `Ann_1_assignsubmission_file_Bob.py`, for example, only `Bob.py` is searched.
    fn students_named_by(&self, program: &Submission, hand_ins: &[usize]) -> BTreeSet<usize> {
        let inner_path = hand_ins.iter().find_map(|&index| {
            let rest = program.name.strip_prefix(&self.hand_ins[index].display_name)?;
            let label = &self.labels[index];
            let file = if label.has_known_format { label.file.as_str() } else { "" };
            (rest.is_empty() || rest.starts_with(['/', '#'])).then(|| format!("{file}{rest}"))
        });
        let text = match &program.solver.kind {
            SolverKind::Project(project) => String::from_utf8_lossy(&project.text),
            _ => "".into(),
        };
        self.students_named_in(text.lines().take(HEADING_LINES).chain(inner_path.as_deref()))
    }

    fn students_named_in<'t>(&self, lines: impl Iterator<Item = &'t str>) -> BTreeSet<usize> {
        let Some(roster_index) = self.roster_index else { return BTreeSet::new() };
        lines.flat_map(|line| roster_index.students_named_in(line)).collect()
    }

    /// Finds the programs in the given hand-ins, and stores them as one work. Returns the work's
    /// index in `Class::works`.
    fn read_work(&mut self, hand_ins: &[usize]) -> usize {
        if let Some(&known) = self.work_of_hand_ins.get(hand_ins) {
            return known;
        }
        let names: Vec<String> =
            hand_ins.iter().map(|&index| self.hand_ins[index].display_name.clone()).collect();
        let assembled = self.selection.assemble(&self.parts(hand_ins));

        let mut programs = Vec::new();
        for found in assembled.programs {
            programs.push(WorkProgram {
                index: self.class.programs.len(),
                origin: found.origin,
                content: found.content,
                named_students: self.students_named_by(&found.submission, hand_ins),
            });
            self.class.programs.push(found.submission);
        }
        let index = self.class.works.len();
        let mentioned_students = self.students_named_in(assembled.prose.iter().map(String::as_str));
        let mut mentioned_by_id = BTreeSet::new();
        if let Some(roster_index) = self.roster_index {
            let lines = assembled.prose.iter();
            mentioned_by_id.extend(lines.flat_map(|line| roster_index.students_with_id_in(line)));
        }
        self.class.works.push(StudentWork {
            mentioned_students,
            mentioned_by_id,
            hand_ins: names,
            programs,
            unread: assembled.unread,
            notes: assembled.notes,
        });
        self.work_of_hand_ins.insert(hand_ins.to_vec(), index);
        index
    }

    /// Returns the hand-ins with the paths that they probably had on the student's computer, so
    /// that imports between the files can be resolved.
    fn parts(&self, hand_ins: &[usize]) -> Vec<Part> {
        let files: Vec<String> =
            hand_ins.iter().map(|&index| self.original_name(index, hand_ins)).collect();
        let name_counts = counts(files.iter().filter(|file| !file.is_empty()));
        let has_several_attempts = name_counts.values().any(|&count| count > 1);

        let part = |(&index, file): (&usize, &String)| {
            let hand_in = &self.hand_ins[index];
            // If the student sent the same file name in several attempts, put each attempt into a
            // folder of its own. The folder is named after the prefix that the LMS added to the
            // file name.
            let attempt = hand_in.name.strip_suffix(file.as_str());
            let attempt =
                attempt.filter(|_| has_several_attempts && self.labels[index].lms_id.is_none());
            Part {
                entry: hand_in.entry.clone(),
                display_path: hand_in.display_name.as_str().into(),
                source_path: Path::new(attempt.unwrap_or_default()).join(file),
            }
        };
        hand_ins.iter().zip(&files).map(part).collect()
    }

    /// Returns the name under which the student's other files import this file. A student who
    /// renames `board.h` to `20240001_board.h` before submitting may not have updated the
    /// `#include`.
    fn original_name(&self, index: usize, hand_ins: &[usize]) -> String {
        let label = &self.labels[index];
        let path = Path::new(&label.file);
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        if label.has_known_format || hand_ins.len() == 1 || self.hand_ins[index].entry.is_folder() {
            return label.file.clone();
        }

        let others = hand_ins
            .iter()
            .filter(|&&other| other != index)
            .map(|&other| &self.hand_ins[other].entry);
        let sources =
            others.filter(|entry| self.selection.languages.name_for(&entry.path).is_some());
        let texts: Vec<String> =
            sources.filter_map(|entry| Some(decode(&entry.read().ok()?).into_owned())).collect();
        let is_mentioned = |name: &str| texts.iter().any(|text| text.contains(name));

        // Try the whole stem, then the stem without leading parts, then without trailing parts. The
        // first candidate that another source mentions is taken as the original name.
        let separators = stem.match_indices(['_', '-', ' ']).map(|(position, _)| position);
        let suffixes = separators.clone().map(|position| &stem[position + 1..]);
        let prefixes = separators.rev().map(|position| &stem[..position]);
        let may_be_module_name = |name: &&str| {
            let words = words(name);
            let is_only_student_number = words.iter().all(|word| is_student_number(word));
            !is_only_student_number && (name.len() > 2 || words.iter().all(|word| is_filler(word)))
        };
        let mut names =
            [&*stem].into_iter().chain(suffixes).chain(prefixes).filter(may_be_module_name);
        match names.find(|name| is_mentioned(name)) {
            Some(name) => label.file.replacen(&*stem, name, 1),
            None => label.file.clone(),
        }
    }
}

fn upload_for(label: &HandInLabel) -> Option<Upload> {
    let (lms, id) = label.lms_id.clone()?;
    Some(Upload { lms, prefix: label.upload_prefix.clone()?, id, file: label.file.clone() })
}
