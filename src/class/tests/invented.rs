//! Generating a random class whose correct marks are known: its students, their submitted files
//! (the *download*) and the teacher's spreadsheet of students (the *sheet* or *roster*).
//!
//! Some students get a `Trouble`, such as a mistyped id. baem may then *hold* the mark, that is,
//! leave it for the teacher to decide. Only detectable troubles are simulated. For example, no file
//! is labelled with just a classmate's id, since that would mislead a teacher too.
//!
//! An LMS is a learning management system, such as Moodle or Canvas. The *starter file* is the
//! unfinished program that the teacher gave to the class.

use super::{Homework, csv_text, long_program, program};
use crate::files::workbook::tests::{TestSheet, workbook};
use crate::snake::generate::Rng;

const FAMILY_NAMES: [&str; 8] = ["김", "이", "박", "최", "정", "황", "한", "남궁"];
const GIVEN_NAMES: [&str; 14] = [
    "민수", "민서", "민준", "서연", "서윤", "지훈", "지우", "준", "준호", "하은", "철호", "유진",
    "도윤", "수빈",
];
const FIRST_NAMES: [&str; 10] =
    ["Ann", "Anna", "Bob", "Daniël", "José", "Li", "Mary Jane", "Omar", "Sam", "Zoë"];
const LAST_NAMES: [&str; 9] =
    ["Kok", "Lee", "Li", "Müller", "Nguyen", "O'Neil", "Park", "Smith", "Smith-Jones"];
const SCORES: [u32; 8] = [100, 100, 100, 100, 95, 75, 40, 0];
const PENALTIES: [Penalty; 3] = [
    Penalty { typed: "20%", percent: 20, is_daily: false },
    Penalty { typed: "10%/day", percent: 10, is_daily: true },
    Penalty { typed: "40%/day", percent: 40, is_daily: true },
];

#[derive(Clone, Copy)]
struct Penalty {
    /// The value of `--late-penalty`.
    typed: &'static str,
    percent: u32,
    is_daily: bool,
}

/// Where the download comes from. `Plain` means that no LMS was used.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Moodle(SheetLanguage),
    MoodleTeams,
    Canvas,
    CanvasGroups,
    Blackboard,
    Plain(NamingStyle),
}

/// The language of the sheet that Moodle exports. Finnish is an example of a language that baem
/// does not know.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SheetLanguage {
    English,
    Korean,
    German,
    Finnish,
}

/// How the students of a class without an LMS name their work.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NamingStyle {
    IdAndName,
    NameAndId,
    CourseIdAndName,
    Id,
    ShortIdAndName,
    Name,
    Login,
    EmailAddress,
}

/// What goes wrong with one student's work.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Trouble {
    /// The sheet shows a submission, but the download does not have it.
    LostFromDownload,
    Draft,
    /// The file name has neither the student's name nor an id.
    NamedAfterNobody,
    /// The file name has no id, only part of the student's name and the date `1105` (5 November).
    /// The date may equal a classmate's four-digit id.
    PartialNameAndDate,
    MistypedId,
    /// The file name has the student's own name, but a classmate's id.
    ClassmatesId,
    /// The solution is in a `.7z` archive, which baem cannot read.
    WorkInArchive,
    /// The solution is in a `.docx` file that baem cannot read.
    WorkInDocument,
    /// The student also submits the teacher's example solution.
    BesideTeachersExample,
    /// The student also submits a README that quotes somebody else's solution.
    BesideQuotedSolution,
    /// The student also submits a classmate's program.
    CarriesClassmatesWork,
}

const TROUBLES: [Trouble; 11] = [
    Trouble::LostFromDownload,
    Trouble::Draft,
    Trouble::NamedAfterNobody,
    Trouble::PartialNameAndDate,
    Trouble::MistypedId,
    Trouble::ClassmatesId,
    Trouble::WorkInArchive,
    Trouble::WorkInDocument,
    Trouble::BesideTeachersExample,
    Trouble::BesideQuotedSolution,
    Trouble::CarriesClassmatesWork,
];

#[derive(Debug, Clone)]
pub struct InventedStudent {
    pub name: String,
    pub number: String,
    login: String,
    lms_id: u32,
    team: usize,
    /// The score of the student's own best program. It is None if the student submitted nothing.
    score: Option<u32>,
    /// A mark that the teacher has typed into the sheet.
    typed_mark: Option<u32>,
    pub trouble: Option<Trouble>,
    /// How late the work was. It is 0 for work that was on time.
    minutes_late: u32,
    /// Identifies who wrote the program. Students with the same author have the same program, apart
    /// from the name of its variable.
    author: u32,
    /// Whether the student submitted the unchanged starter file in place of a program of their own.
    has_only_starter: bool,
}

pub struct InventedClass {
    pub source: Source,
    pub students: Vec<InventedStudent>,
    pub homework: Homework,
    pub has_workbook: bool,
    maximum: u32,
    penalty: Option<Penalty>,
    rng: Rng,
    /// The id of the last uploaded file, for Canvas's file names.
    uploads: u32,
}

impl InventedClass {
    /// Generates a class. Each student has a `Trouble` with a probability of up to
    /// `troubles_in_1000` in 1000.
    pub fn new(seed: u64, troubles_in_1000: u64) -> Self {
        let mut rng = Rng::new("class", seed);
        let source = invent_source(&mut rng, troubles_in_1000);
        let mut students = invent_students(&mut rng, source, troubles_in_1000);
        let maximum = rng.pick(&[10, 20, 100]);

        let mut course_rng = Rng::new("course", seed);
        invent_lateness_and_copies(&mut course_rng, &mut students);
        // Blackboard's files do not tell who was late, so baem refuses a penalty there.
        let penalty = Some(course_rng.pick(&PENALTIES))
            .filter(|_| course_rng.chance(1, 3) && source != Source::Blackboard);
        let has_workbook = matches!(source, Source::Plain(_)) && course_rng.chance(1, 2);
        let mut homework = Homework::new();
        homework.late_penalty = penalty.map(|penalty| penalty.typed);
        let mut class =
            Self { source, students, homework, has_workbook, maximum, penalty, rng, uploads: 9000 };

        for index in 0..class.students.len() {
            class.hand_in(index);
        }
        class.add_clutter(troubles_in_1000);
        if has_workbook {
            class.homework.set_roster(class.workbook());
        } else {
            class.homework.set_roster(csv_text(&class.sheet()));
        }
        class
    }

    /// Returns the mark that the student should get.
    pub fn correct_mark(&self, student: &InventedStudent) -> String {
        let percent_lost = self.penalty.map_or(0, |penalty| {
            let days =
                if penalty.is_daily { student.days_late() } else { student.days_late().min(1) };
            (penalty.percent * days).min(100)
        });
        // The score and the share that remains are both percentages, so divide by 100 * 100.
        let earned = student.score.unwrap_or(0) * self.maximum * (100 - percent_lost);
        student.typed_mark.map_or(f64::from(earned) / 10_000.0, f64::from).to_string()
    }

    /// Returns the roster as a department's workbook: with a merged title, a column of totals, a
    /// sheet of notes, and a hidden sheet that lists the students in another order.
    fn workbook(&self) -> Vec<u8> {
        let mut rows = self.sheet();
        let mut last_term = rows.clone();
        last_term[1..].reverse();
        rows[0].push("합계".into());
        for (row, line) in rows[1..].iter_mut().zip(3..) {
            // In a `TestSheet`, `=FORMULA→50` is a formula whose stored result is 50.
            row.push(format!("=E{line}+50→50"));
        }
        rows.insert(0, vec!["자료구조 성적".into()]);
        workbook(&[
            TestSheet::of_rows("지난 학기", &last_term).hidden(),
            TestSheet::new("안내", "평균|=AVERAGE(성적!H:H)→50"),
            TestSheet::of_rows("성적", &rows).merging(&["A1:H1"]),
        ])
    }

    /// Writes a student's files into the download. Only the first member of a team submits files.
    fn hand_in(&mut self, index: usize) {
        let student = self.students[index].clone();
        let is_first_of_team =
            self.students[..index].iter().all(|other| other.team != student.team);
        let Some(score) = student.score.filter(|_| is_first_of_team) else { return };
        if student.trouble == Some(Trouble::LostFromDownload) {
            return;
        }

        let files = self.files_of(&student, score);
        let sender = self.sender_of(&student);
        let is_in_folder = files.len() > 1 || self.rng.chance(1, 3);
        let has_flat_names = self.rng.chance(1, 4);
        for (file, content) in files {
            self.uploads += 1;
            let extension = file.rsplit('.').next().unwrap();
            let path = match self.source {
                Source::Moodle(_) | Source::MoodleTeams if has_flat_names => {
                    format!("{sender}_{file}")
                }
                Source::Canvas | Source::CanvasGroups => {
                    format!("{sender}_{}_{file}", self.uploads)
                }
                Source::Blackboard => format!("{sender}_{file}"),
                Source::Plain(_) if !is_in_folder => format!("{sender}.{extension}"),
                _ => format!("{sender}/{file}"),
            };
            self.homework.hand_in(&path, &content);
        }
        if self.source == Source::Blackboard {
            self.homework.hand_in(&format!("{sender}.txt"), &format!("Name: {}\n", student.name));
        }
    }

    /// The names and contents of the files that a student sends.
    fn files_of(&mut self, student: &InventedStudent, score: u32) -> Vec<(String, String)> {
        let starter = long_program(0, "starter", "size");
        let own_program =
            if student.has_only_starter { starter.clone() } else { student.program(score) };
        let own_name = self.rng.pick(&["snake.py", "main.py", "3190.py", "뱀.py", "hw_3_1105.py"]);
        let mut files = match student.trouble {
            Some(Trouble::WorkInArchive) => {
                vec![("final.7z", "bytes".into()), ("start.py", starter)]
            }
            Some(Trouble::WorkInDocument) => {
                vec![("hw.docx", "bytes".into()), ("start.py", starter)]
            }
            Some(Trouble::BesideTeachersExample) => {
                vec![(own_name, own_program), ("example.py", program(100, "example"))]
            }
            Some(Trouble::BesideQuotedSolution) => {
                let readme = format!("A blog has this:\n```python\n{}```\n", program(100, "blog"));
                vec![(own_name, own_program), ("README.md", readme)]
            }
            _ if self.rng.chance(1, 6) => vec![(own_name, own_program), ("start.py", starter)],
            _ => vec![(own_name, own_program)],
        };
        // Never add an old program to work that is in a document. If the old program passed a case,
        // baem would treat the document as a mere report, and would give the old program's mark
        // instead of holding it.
        if self.rng.chance(1, 8) && student.trouble != Some(Trouble::WorkInDocument) {
            files.push(("old.py", program(score / 2, format!("old {}", student.lms_id))));
        }
        if self.rng.chance(1, 8) {
            files.push(("report.pdf", "%PDF".into()));
        }
        if self.rng.chance(1, 8) {
            files.push(("input.txt", "6\n0\n1\n3 D\n".into()));
        }

        let mut files: Vec<_> =
            files.into_iter().map(|(name, text)| (name.to_owned(), text)).collect();
        let classmate = self.classmate_of(student);
        if student.trouble == Some(Trouble::CarriesClassmatesWork)
            && let Some(score) = classmate.score
        {
            let name = format!("{}_{}.py", classmate.number, classmate.name);
            files.push((name, classmate.program(score)));
        }
        files
    }

    /// Returns the part of a student's file names that identifies the sender.
    fn sender_of(&mut self, student: &InventedStudent) -> String {
        let InventedStudent { name, login, lms_id, team, .. } = student;
        let style = match self.source {
            Source::Moodle(_) => {
                return format!("{name}_{lms_id}_assignsubmission_file");
            }
            // Use a team id that may equal a participant's id, as in Moodle.
            Source::MoodleTeams => {
                return format!("Team {team}_{}_assignsubmission_file", team + 1);
            }
            Source::Canvas => {
                let letters: String =
                    sortable_name(name).chars().filter(|c| c.is_alphabetic()).collect();
                let late = if student.minutes_late > 0 { "_LATE" } else { "" };
                return format!("{}{late}_{lms_id}", letters.to_lowercase());
            }
            Source::CanvasGroups => {
                let late = if student.minutes_late > 0 { "_LATE" } else { "" };
                return format!("group{team}{late}_{lms_id}");
            }
            Source::Blackboard => return format!("HW 3_{login}_attempt_2026-03-02-10-00-00"),
            Source::Plain(style) => style,
        };

        let number = match student.trouble {
            Some(Trouble::NamedAfterNobody) => {
                return format!("my snake {}", digits_as_letters(*lms_id));
            }
            Some(Trouble::PartialNameAndDate) => {
                let given: String = name.chars().skip(1).collect();
                return format!("{}_{given}_1105", digits_as_letters(*lms_id));
            }
            Some(Trouble::MistypedId) => format!("9{}", &student.number[1..]),
            Some(Trouble::ClassmatesId) => self.classmate_of(student).number,
            _ => student.number.clone(),
        };
        let ending = self.rng.pick(&["", "", "", "", "_final", "_v2", " (1)", "_최종"]);
        match style {
            NamingStyle::IdAndName | NamingStyle::ShortIdAndName => {
                format!("{number}_{name}{ending}")
            }
            NamingStyle::NameAndId => format!("{name}({number}){ending}"),
            NamingStyle::CourseIdAndName => format!("hw_3_{number}_{name}{ending}"),
            NamingStyle::Id => format!("{number}{ending}"),
            NamingStyle::Name => format!("뱀 과제 {name}{ending}"),
            NamingStyle::Login => format!("{login}{ending}"),
            NamingStyle::EmailAddress => format!("{login}@example.edu_1_handin"),
        }
    }

    /// Returns a random classmate with a different name, or the student if there is no such
    /// classmate.
    fn classmate_of(&mut self, student: &InventedStudent) -> InventedStudent {
        let others: Vec<_> =
            self.students.iter().filter(|other| other.name != student.name).collect();
        if others.is_empty() { student.clone() } else { self.rng.pick(&others).clone() }
    }

    /// Randomly adds files that are not the work of any student in the class.
    fn add_clutter(&mut self, troubles_in_1000: u64) {
        for (path, content) in [
            (".DS_Store", "bytes"),
            ("README.md", "Homework 3\n"),
            ("__MACOSX/._a.py", "bytes"),
            ("Thumbs.db", "bytes"),
        ] {
            if self.rng.chance(1, 4) {
                self.homework.hand_in(path, content);
            }
        }
        if self.rng.chance(troubles_in_1000 * 3, 1000) {
            let stranger = match self.source {
                Source::Moodle(_) => "Quinn Auditor_9999_assignsubmission_file/a.py",
                Source::Canvas => "auditorquinn_9999_1_a.py",
                _ => "20199999_Quinn Auditor.py",
            };
            self.homework.hand_in(stranger, &program(100, "stranger"));
        }
    }

    fn sheet(&self) -> Vec<Vec<String>> {
        let maximum = self.maximum;
        let titles = match self.source {
            Source::Moodle(language) => language.titles().to_owned(),
            Source::MoodleTeams => {
                SheetLanguage::English.titles().replace("Status|", "Status|Group|")
            }
            Source::Canvas | Source::CanvasGroups => format!(
                "Student|ID|SIS User ID|Section|Snake (77)|Current Score\n    \
                Points Possible||||{maximum}.00|(read only)"
            ),
            Source::Blackboard => format!("Name|Username|HW 3 [Total Pts: {maximum} Score] |4711"),
            Source::Plain(_) => format!("분반|학번|이름|이메일|점수({maximum}점)|비고|지각 일수"),
        };
        let rows = self.students.iter().map(|student| self.row_of(student));
        let lines: Vec<String> = titles.lines().map(str::to_owned).chain(rows).collect();
        lines
            .iter()
            .map(|line| line.split('|').map(str::to_owned).collect())
            .map(rejoin_blackboards_title)
            .collect()
    }

    /// Returns a student's row of the sheet, with `|` between the cells.
    fn row_of(&self, student: &InventedStudent) -> String {
        let InventedStudent { name, number, login, lms_id, team, .. } = student;
        let mark = student.typed_mark.map(|mark| mark.to_string()).unwrap_or_default();
        let moodle_row = |language: SheetLanguage, group: String| {
            let [participant, submitted, draft, nothing, date] = language.cells();
            let status = match student.score {
                None => nothing,
                Some(_) if student.trouble == Some(Trouble::Draft) => draft,
                Some(_) => submitted,
            };
            let late = language.lateness(student.minutes_late);
            let date = if student.score.is_some() { date } else { "-" };
            format!(
                "{participant}{lms_id}|{name}|{login}@example.edu|{status}{late} -  - |{group}{mark}|{}.00|Yes|{date}|-|",
                self.maximum
            )
        };
        match self.source {
            Source::Moodle(language) => moodle_row(language, String::new()),
            Source::MoodleTeams => moodle_row(SheetLanguage::English, format!("Team {team}|")),
            Source::Canvas | Source::CanvasGroups => {
                format!("{}|{lms_id}|{number}|A|{mark}|12.50", sortable_name(name))
            }
            Source::Blackboard => {
                let is_waiting = mark.is_empty() && student.score.is_some();
                format!("{name}|{login}|{}", if is_waiting { "Needs Grading" } else { &mark })
            }
            Source::Plain(_) => {
                let days = if student.minutes_late > 0 {
                    student.days_late().to_string()
                } else {
                    String::new()
                };
                format!("분반1|{number}|{name}|{login}@example.edu|{mark}||{days}")
            }
        }
    }
}

impl InventedStudent {
    pub fn days_late(&self) -> u32 {
        self.minutes_late.div_ceil(24 * 60)
    }

    /// Whether two students have the same program, although they are in different teams.
    pub fn shares_program_with(&self, other: &Self) -> bool {
        self.author == other.author && self.team != other.team
    }

    fn program(&self, score: u32) -> String {
        long_program(score, self.author, &format!("size_{}", digits_as_letters(self.lms_id)))
    }
}

/// Rejoins Blackboard's column title, which contains a `|` and so was split into two cells.
fn rejoin_blackboards_title(mut cells: Vec<String>) -> Vec<String> {
    if let Some(number) = cells.pop_if(|last| last == "4711") {
        *cells.last_mut().unwrap() += &format!("|{number}");
    }
    cells
}

impl SheetLanguage {
    fn titles(self) -> &'static str {
        match self {
            Self::English => {
                "Identifier|Full name|Email address|Status|Grade|Maximum grade|Grade can be changed|\
                Last modified (submission)|Last modified (grade)|Feedback comments"
            }
            Self::Korean => {
                "식별자|이름|이메일 주소|상태|성적|최대 성적|Grade can be changed|마지막 수정됨(제출)|\
                마지막 수정됨(성적)|피드백 코멘트"
            }
            Self::German => {
                "ID|Vollständiger Name|E-Mail-Adresse|Status|Bewertung|Bestwertung|\
                Bewertung kann geändert werden|Zuletzt geändert (Abgabe)|Zuletzt geändert (Bewertung)|\
                Feedback als Kommentar"
            }
            Self::Finnish => {
                "Tunniste|Koko nimi|Sähköposti|Tila|Arvosana|Enimmäisarvosana|Voi muuttaa|\
                Muokattu (palautus)|Muokattu (arvosana)|Palaute"
            }
        }
    }

    /// Returns the part of a status that says how late the work is. Like Moodle, it gives the two
    /// largest units and leaves out one that is 0.
    fn lateness(self, minutes: u32) -> String {
        let [day, hour, minute, late] = match self {
            Self::English => ["days", "hours", "mins", "late"],
            Self::Korean => ["일", "시간", "분", "늦음"],
            Self::German => ["Tage", "Stunden", "Minuten", "später"],
            Self::Finnish => ["päivää", "tuntia", "minuuttia", "myöhässä"],
        };
        let amounts = [(minutes / 1440, day), (minutes / 60 % 24, hour), (minutes % 60, minute)];
        let shown = amounts.into_iter().skip_while(|&(count, _)| count == 0).take(2);
        let parts: String = shown
            .filter(|&(count, _)| count > 0)
            .map(|(count, unit)| format!("{count} {unit} "))
            .collect();
        if parts.is_empty() { parts } else { format!(" - {parts}{late}") }
    }

    /// Returns Moodle's participant prefix, its statuses for submitted work, a draft and no
    /// submission, and a sample date.
    fn cells(self) -> [&'static str; 5] {
        match self {
            Self::English => [
                "Participant ",
                "Submitted for grading",
                "Draft (not submitted)",
                "No submission",
                "Monday, 2 March 2026, 9:00 AM",
            ],
            Self::Korean => [
                "참가자",
                "채점을 위해 제출되었습니다.",
                "초안(제출 되지 않았음)",
                "제출이 없습니다.",
                "2026년 3월 2일, 월요일, AM 9:00",
            ],
            Self::German => [
                "Teilnehmer/in",
                "Zur Bewertung abgegeben",
                "Entwurf (nicht abgegeben)",
                "Keine Abgabe",
                "Montag, 2. März 2026, 09:00",
            ],
            Self::Finnish => [
                "Osallistuja ",
                "Palautettu arvioitavaksi",
                "Luonnos",
                "Ei palautusta",
                "maanantai 2. maaliskuuta 2026, 09:00",
            ],
        }
    }
}

/// Picks where the download comes from. Canvas's gradebook does not list the members of a group, so
/// the marks of all members are held. Canvas groups are therefore used only in classes with many
/// troubles, where the share of held marks is not checked.
fn invent_source(rng: &mut Rng, troubles_in_1000: u64) -> Source {
    use NamingStyle::*;
    match rng.below(10) {
        _ if rng.chance(troubles_in_1000, 4000) && troubles_in_1000 > 50 => Source::CanvasGroups,
        0..3 => Source::Moodle(rng.pick(&[
            SheetLanguage::English,
            SheetLanguage::Korean,
            SheetLanguage::German,
            SheetLanguage::Finnish,
        ])),
        3 => Source::MoodleTeams,
        4 => Source::Canvas,
        5 => Source::Blackboard,
        _ => Source::Plain(rng.pick(&[
            IdAndName,
            NameAndId,
            CourseIdAndName,
            Id,
            ShortIdAndName,
            Name,
            Login,
            EmailAddress,
        ])),
    }
}

fn invent_students(rng: &mut Rng, source: Source, troubles_in_1000: u64) -> Vec<InventedStudent> {
    let is_korean = rng.chance(2, 3);
    let has_teams = matches!(source, Source::MoodleTeams | Source::CanvasGroups);
    let mut lms_ids = Vec::from_iter(1..=rng.between(4, 40));
    rng.shuffle(&mut lms_ids);

    let mut students: Vec<InventedStudent> = Vec::new();
    for (index, lms_id) in lms_ids.into_iter().enumerate() {
        let mut name = invent_name(rng, is_korean);
        // Keep names unique if files are labelled by name alone, since a teacher would otherwise
        // ask for ids.
        while source == Source::Plain(NamingStyle::Name)
            && students.iter().any(|other| other.name == name)
        {
            name = invent_name(rng, is_korean);
        }
        let first_number =
            if source == Source::Plain(NamingStyle::ShortIdAndName) { 1101 } else { 20240001 };
        let mut student = InventedStudent {
            name,
            number: (first_number + index).to_string(),
            login: format!("{}{}", rng.pick(&["coder", "s", "kim"]), 12340 + index),
            lms_id,
            team: if has_teams { index / 3 } else { index },
            // The first student always submits something, so that the download is never empty.
            score: Some(rng.pick(&SCORES)).filter(|_| index == 0 || !rng.chance(1, 12)),
            typed_mark: Some(rng.between(0, 10)).filter(|_| rng.chance(1, 20)),
            trouble: None,
            minutes_late: 0,
            author: lms_id,
            has_only_starter: false,
        };
        let trouble = rng.pick(&TROUBLES);
        if index > 0
            && student.score.is_some()
            && can_happen(trouble, source)
            && rng.chance(troubles_in_1000, 1000)
        {
            student.trouble = Some(trouble);
        }
        if let Some(teammate) = students.last().filter(|teammate| teammate.team == student.team) {
            student.score = teammate.score;
            student.trouble = teammate.trouble;
        }
        students.push(student);
    }
    students
}

/// Makes one submission in ten late. Also turns a few submissions into copies of a classmate's
/// program, or into the unchanged starter file.
fn invent_lateness_and_copies(rng: &mut Rng, students: &mut [InventedStudent]) {
    for index in 0..students.len() {
        let (earlier, rest) = students.split_at_mut(index);
        let student = &mut rest[0];
        if let Some(teammate) = earlier.last().filter(|teammate| teammate.team == student.team) {
            student.score = teammate.score;
            student.minutes_late = teammate.minutes_late;
            student.author = teammate.author;
            continue;
        }
        if student.score.is_none() {
            continue;
        }
        if rng.chance(1, 10) {
            student.minutes_late = rng.between(1, 4 * 24 * 60);
        }
        student.has_only_starter = student.score == Some(0) && rng.chance(1, 2);
        let original =
            earlier.iter().find(|other| other.score == student.score && !other.has_only_starter);
        if let Some(original) = original.filter(|_| !student.has_only_starter && rng.chance(1, 10))
        {
            student.author = original.author;
        }
    }
}

fn invent_name(rng: &mut Rng, is_korean: bool) -> String {
    if is_korean {
        format!("{}{}", rng.pick(&FAMILY_NAMES), rng.pick(&GIVEN_NAMES))
    } else {
        format!("{} {}", rng.pick(&FIRST_NAMES), rng.pick(&LAST_NAMES))
    }
}

/// Whether a trouble is simulated for downloads from this source.
fn can_happen(trouble: Trouble, source: Source) -> bool {
    use NamingStyle::*;
    let is_moodle = matches!(source, Source::Moodle(_) | Source::MoodleTeams);
    let has_id_and_name =
        matches!(source, Source::Plain(IdAndName | NameAndId | CourseIdAndName | ShortIdAndName));
    match trouble {
        Trouble::LostFromDownload => is_moodle || source == Source::Blackboard,
        Trouble::Draft => is_moodle,
        Trouble::NamedAfterNobody | Trouble::PartialNameAndDate => {
            matches!(source, Source::Plain(_))
        }
        Trouble::MistypedId => has_id_and_name || source == Source::Plain(Id),
        Trouble::ClassmatesId => has_id_and_name,
        Trouble::WorkInArchive
        | Trouble::WorkInDocument
        | Trouble::BesideTeachersExample
        | Trouble::BesideQuotedSolution
        | Trouble::CarriesClassmatesWork => true,
    }
}

/// A name as Canvas lists it, such as `Lee, Ann`.
fn sortable_name(name: &str) -> String {
    name.rsplit_once(' ').map_or(name.to_owned(), |(first, last)| format!("{last}, {first}"))
}

/// Writes the digits 0 to 9 as the letters `p` to `y`. This makes a name unique without adding a
/// number that would look like an id.
fn digits_as_letters(number: u32) -> String {
    number.to_string().bytes().map(|digit| char::from(digit - b'0' + b'p')).collect()
}
