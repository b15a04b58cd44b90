//! Reads the report of an earlier run on a class, so that a new run does not lose its marks or the
//! teacher's edits.
//!
//! The *roster* is the teacher's list of students, and the *gradebook* is a copy of it with the
//! marks filled in. The *review list* is a CSV file of the marks and files that the teacher must
//! decide on. The teacher fills it in and passes it to `--decisions`.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::class::{Class, ClassRecord, Roster, RosterOptions, RosterRow, Student};
use crate::files::FileError;
use crate::files::table::Table;
use crate::files::written::{Owner, WrittenFiles};
use crate::report::csv_writer::quote_if_formula;
use crate::report::destination::Destination;
use crate::report::names::{ABOUT, FEEDBACK, GRADEBOOK, GRADES, REVIEW, workbook_name};
use crate::text::{Message, Quoted, ToMessage, first_few, messages, quoted};

messages! {
    /// Errors and warnings about the earlier report.
    enum EarlierReport {
        /// The folder contains the marks of a class, and this job is not for a class, so its report
        /// would remove them.
        ContainsMarks,
        /// A run without `--roster` would remove the folder's gradebook.
        NeedsRoster,
        /// The folder has marks for work that is missing from this run.
        LacksWork { students: usize, first: Message },
        /// A file that was passed to `--decisions` is one of the report's own files, so this run
        /// would overwrite it.
        DecisionsAreOutput,
        /// The previous run applied decisions that this run does not.
        DecisionsDropped { students: usize, first: Message },
        /// The review list was edited, but not passed to `--decisions`.
        ReviewNotGiven,
        /// The previous run had this late penalty, and this run has none.
        PenaltyDropped(String),
        /// The teacher's edits are not copied to the new gradebook, because reading the edited file
        /// failed with this error.
        EditsUnreadable(Message),
        /// The teacher has edited the Excel gradebook, and only its marks and comments are copied
        /// to the new gradebook.
        WorkbookEdited,
        /// The teacher has edited the gradebook in this dated report, and the run names no folder.
        EditsInDatedReport(PathBuf),
        /// The teacher has edited a gradebook whose column of marks had another title.
        EditsInOtherColumn { earlier: Quoted, now: Quoted },
        /// The teacher has noted late work in the gradebook, where it would not affect the marks.
        LatenessNotInRoster { students: usize, first: Message },
    }
}

/// What is known about the previous run on a class. It is empty if there was no such run.
pub struct EarlierClass {
    /// The folder that the new report goes to.
    folder: PathBuf,
    /// The state that the latest run on this class saved, which may come from another folder.
    pub record: ClassRecord,
    /// The rows of the folder's `grades.csv`.
    grades: Vec<EarlierGrade>,
}

/// One row of the earlier `grades.csv`.
struct EarlierGrade {
    /// The student's id, falling back to the name, as written in `grades.csv`.
    key: String,
    name: String,
    /// The name of the program on which the grade was based.
    graded_file: String,
    has_score: bool,
}

/// Paths of review lists, relative to the report folder.
pub struct ReviewFiles {
    /// Existing lists that must not be replaced.
    pub preserved: Vec<PathBuf>,
    /// Where to write the new list.
    pub next: PathBuf,
}

/// Fails if `folder` contains the marks of a class. A job that is not for a class calls this,
/// because its report would replace those marks.
pub fn refuse_folder_with_marks(folder: &Path) -> Result<(), FileError> {
    let written = WrittenFiles::stored_in(folder).unwrap_or_default();
    if written.lists(GRADES.as_ref()) && folder.join(GRADES).exists() {
        return Err(FileError::new(folder, EarlierReport::ContainsMarks));
    }
    Ok(())
}

impl EarlierClass {
    /// Loads the earlier report. `download` has the absolute paths of the zips or folders with the
    /// students' work.
    ///
    /// The saved state is looked for in the report folder first. The fallbacks are the roster's
    /// folder and then the earlier report folders that are named by date, but a state from those is
    /// used only if it is for the same `download`.
    ///
    /// Fails if the gradebook of that dated report was edited. The same paths may hold next week's
    /// homework by now, so baem cannot tell whether the edits still apply.
    pub fn find(
        destination: &Destination,
        class: &Class,
        download: &[PathBuf],
    ) -> Result<Self, FileError> {
        let folder = destination.folder();
        let is_same_download = |record: &ClassRecord| record.download == download;
        let mut record = ClassRecord::stored_in(folder);
        if let Some(record) = &record {
            refuse_edits_of_another_column(record, folder, class)?;
        } else if let Some(roster_folder) =
            class.roster.as_ref().and_then(|roster| roster.path.parent())
        {
            record = ClassRecord::stored_in(roster_folder).filter(is_same_download);
        }
        let newest_dated = destination.earlier_dated_folders().find_map(|dated| {
            Some((ClassRecord::stored_in(&dated).filter(is_same_download)?, dated))
        });
        if let (None, Some((dated_record, dated))) = (&record, newest_dated) {
            if let Some(name) = gradebook_names().iter().find(|name| is_edited(&dated, name)) {
                let path = dated.join(name);
                return Err(FileError::new(&path, EarlierReport::EditsInDatedReport(dated)));
            }
            refuse_edits_of_another_column(&dated_record, &dated, class)?;
            record = Some(dated_record);
        }

        let mut record = record.unwrap_or_default();
        if let Some(roster) = &class.roster {
            record = record.restricted_to(roster);
        }
        Ok(Self { folder: folder.to_owned(), record, grades: read_grades(folder) })
    }

    /// Applies the teacher's edits in the earlier gradebook to the class's roster.
    ///
    /// Returns warnings about edits that the new gradebook will lack. Those edits are not lost,
    /// because an edited file is never deleted: it stays in the folder with the new gradebook.
    /// Fails if ignoring an edit would make a mark wrong.
    pub fn apply_edits_to(&mut self, class: &mut Class) -> Result<Vec<FileError>, FileError> {
        let Some(roster) = &class.roster else { return Ok(Vec::new()) };
        let mut warnings = Vec::new();
        for name in gradebook_names() {
            let path = self.folder.join(&name);
            let is_edited = is_edited(&self.folder, &name);
            if !path.is_file() || !self.record.has_same_grade_column(roster) {
                continue;
            }

            let is_workbook = name != Path::new(GRADEBOOK);
            let options = RosterOptions {
                sheet: roster.worksheet.as_ref().filter(|_| is_workbook).map(|sheet| sheet.name()),
                grade_column: Some(roster.grade_title()),
                out_of: None,
            };
            let gradebook = Roster::read(&path, &options);
            if let Ok(gradebook) = &gradebook {
                // Check an unedited gradebook too if it has a lateness column that the roster
                // lacks. The teacher added that column earlier, and baem has copied it since.
                let has_added_column = gradebook.has_late_column() && !roster.has_late_column();
                if is_edited || has_added_column {
                    refuse_lateness_missing_from_roster(gradebook, class)?;
                }
            }
            if !is_edited {
                continue;
            }

            match gradebook {
                Ok(edited) if is_workbook => {
                    edited.refuse_uncomputed_marks_missing_from(roster)?;
                    self.record.record_edits(class, &edited);
                    // If the edited workbook is itself the roster, the new gradebook is a copy of
                    // it and has all of its edits.
                    if !is_one_of_files(&path, std::slice::from_ref(&roster.path)) {
                        warnings.push(FileError::new(&path, EarlierReport::WorkbookEdited));
                    }
                }
                Ok(edited) => {
                    self.record.record_edits(class, &edited);
                    // Also save the rows and columns that the teacher has added to the CSV file.
                    self.record.additions.record(&edited);
                }
                Err(error) => {
                    let cause = EarlierReport::EditsUnreadable(error.to_message());
                    warnings.push(FileError::new(&self.folder, cause));
                }
            }
        }
        self.record.apply_edits(class);
        Ok(warnings)
    }

    /// Whether the folder has the report of a run that finished all of its work.
    pub fn is_finished(&self) -> bool {
        let about = Table::read(&self.folder.join(ABOUT), &["key", "value"]);
        let is_partial =
            about.is_ok_and(|about| about.rows().any(|row| row.cell("value") == "partial"));
        !self.grades.is_empty() && !is_partial
    }

    /// Whether the earlier report has feedback pages for students. If so, the new run must write
    /// them again, so that they agree with the new gradebook.
    pub fn has_feedback(&self) -> bool {
        let written = WrittenFiles::stored_in(&self.folder).unwrap_or_default();
        written.files().any(|file| file.starts_with(FEEDBACK) && self.folder.join(file).exists())
    }

    /// Fails if this run would replace the gradebook or the feedback with less complete versions.
    /// That happens if it has no roster, or if some work that was graded before is now missing.
    pub fn refuse_incomplete_rerun(&self, class: &Class) -> Result<(), FileError> {
        let has_gradebook = self.folder.join(GRADEBOOK).exists();
        if self.grades.is_empty() || (!has_gradebook && !self.has_feedback()) {
            return Ok(());
        }
        if has_gradebook && class.roster.is_none() {
            return Err(FileError::new(&self.folder, EarlierReport::NeedsRoster));
        }

        let missing: Vec<&String> =
            self.grades_missing_from(class).map(|grade| &grade.name).collect();
        if missing.is_empty() {
            return Ok(());
        }
        let cause =
            EarlierReport::LacksWork { students: missing.len(), first: first_few(&missing) };
        Err(FileError::new(&self.folder, cause))
    }

    /// Returns the earlier grades whose work is missing from the class. Work does not count as
    /// missing if it was replaced, renamed or reassigned, or if its owner is now uncertain.
    fn grades_missing_from(&self, class: &Class) -> impl Iterator<Item = &EarlierGrade> {
        let mut students = HashSet::new();
        let mut students_with_work = HashSet::new();
        let mut owned_files = HashSet::new();
        let mut unowned_files = HashSet::new();
        // Work whose owner is unknown is listed under a placeholder student, for which
        // `has_no_owner` is true.
        for student in &class.students {
            if !student.has_no_owner() {
                students.insert(stored_key(student));
            }
            let Some(work) = class.work_of(student) else { continue };
            let names = work
                .programs
                .iter()
                .map(|program| quote_if_formula(class.programs[program.index].name.clone()));
            if student.has_no_owner() {
                unowned_files.extend(names);
            } else {
                owned_files.extend(names);
                if !work.programs.is_empty() || !work.unread.is_empty() {
                    students_with_work.insert(stored_key(student));
                }
            }
        }

        let graded =
            self.grades.iter().filter(|grade| grade.has_score && !grade.graded_file.is_empty());
        graded.filter(move |grade| {
            let is_owner_uncertain =
                students.contains(&grade.key) && unowned_files.contains(&grade.graded_file);
            !students_with_work.contains(&grade.key)
                && !owned_files.contains(&grade.graded_file)
                && !is_owner_uncertain
        })
    }

    /// Whether some student had a score in the earlier report but is not in `marked`, the students
    /// who get a mark in this run.
    pub fn loses_a_mark<'a>(&self, marked: impl Iterator<Item = &'a Student>) -> bool {
        let marked: HashSet<String> = marked.map(stored_key).collect();
        self.grades.iter().any(|grade| grade.has_score && !marked.contains(&grade.key))
    }

    /// Fails if one of the `decisions` files is a file that the new report will overwrite.
    pub fn refuse_output_as_decisions(&self, decisions: &[PathBuf]) -> Result<(), FileError> {
        let outputs = [GRADES, GRADEBOOK].map(|name| self.folder.join(name));
        match outputs.iter().find(|output| is_one_of_files(output, decisions)) {
            Some(output) => Err(FileError::new(output, EarlierReport::DecisionsAreOutput)),
            None => Ok(()),
        }
    }

    /// Returns the review lists that must be preserved, because they were edited or passed as
    /// decisions. The new list gets the first name that is not preserved: `review.csv`,
    /// `review-2.csv` and so on.
    pub fn review_files(&self, decisions: &[PathBuf]) -> ReviewFiles {
        let written = WrittenFiles::stored_in(&self.folder).unwrap_or_default();
        let mut preserved = Vec::new();
        let mut name = PathBuf::from(REVIEW);
        while self.folder.join(&name).symlink_metadata().is_ok()
            && (written.owner_of(&self.folder, &name) == Owner::User
                || is_one_of_files(&self.folder.join(&name), decisions))
        {
            preserved.push(name);
            name = REVIEW.replace(".csv", &format!("-{}.csv", preserved.len() + 1)).into();
        }
        ReviewFiles { preserved, next: name }
    }

    /// Returns warnings about choices of the teacher that this run ignores: decisions or a late
    /// penalty that the previous run applied, and edited review lists that are not among
    /// `decisions`.
    pub fn unused_decisions(&self, class: &Class, decisions: &[PathBuf]) -> Vec<FileError> {
        let is_dropped = |student: &&Student| {
            student.decision.is_empty() && self.record.decided.contains(student.key())
        };
        let dropped: Vec<&String> =
            class.students.iter().filter(is_dropped).map(|student| &student.name).collect();
        let earlier_files = &self.record.decision_files;
        // The warning names an earlier decisions file, preferably one that this run was not given.
        let file = earlier_files
            .iter()
            .find(|file| !is_one_of_files(file, decisions))
            .or(earlier_files.first());

        let mut warnings = Vec::new();
        if let Some(file) = file.filter(|_| !dropped.is_empty()) {
            let cause = EarlierReport::DecisionsDropped {
                students: dropped.len(),
                first: first_few(&dropped),
            };
            warnings.push(FileError::new(file, cause));
        }
        if let (Some(penalty), None) = (&self.record.late_penalty, class.late_penalty) {
            warnings
                .push(FileError::new(&self.folder, EarlierReport::PenaltyDropped(penalty.clone())));
        }
        let edited = self.review_files(decisions).preserved;
        for file in edited.iter().map(|name| self.folder.join(name)) {
            let is_already_reported = !dropped.is_empty() && is_one_of_files(&file, earlier_files);
            if !is_one_of_files(&file, decisions) && !is_already_reported {
                warnings.push(FileError::new(&file, EarlierReport::ReviewNotGiven));
            }
        }
        warnings
    }
}

/// Returns the names that a report's gradebook may have.
fn gradebook_names() -> [PathBuf; 3] {
    [GRADEBOOK.into(), workbook_name("xlsx"), workbook_name("xlsm")]
}

/// Whether the report in `folder` has the file `name`, and it is not as baem wrote it.
fn is_edited(folder: &Path, name: &Path) -> bool {
    let written = WrittenFiles::stored_in(folder).unwrap_or_default();
    folder.join(name).is_file() && written.owner_of(folder, name) == Owner::User
}

/// Fails if the teacher has edited the gradebook in `folder`, and the column of the marks now has
/// another title. The column may have been renamed or may be another homework's, so baem cannot
/// tell whether the edits still apply.
fn refuse_edits_of_another_column(
    record: &ClassRecord,
    folder: &Path,
    class: &Class,
) -> Result<(), FileError> {
    let Some(roster) = &class.roster else { return Ok(()) };
    let names = gradebook_names();
    let has_edits = record.has_typed_cells() || names.iter().any(|name| is_edited(folder, name));
    let roster_has_the_edits = is_one_of_files(&roster.path, &names.map(|name| folder.join(name)));
    if !has_edits || roster_has_the_edits || !record.has_other_grade_column(roster) {
        return Ok(());
    }
    let earlier = quoted(&record.column);
    let cause = EarlierReport::EditsInOtherColumn { earlier, now: quoted(roster.grade_title()) };
    Err(FileError::new(folder, cause))
}

/// Fails if the class has a late penalty, and `gradebook` disagrees with the roster about how late
/// a student was. Lateness is read only from the roster and the decisions, so the teacher's entry
/// in the gradebook would be ignored.
fn refuse_lateness_missing_from_roster(gradebook: &Roster, class: &Class) -> Result<(), FileError> {
    let Some(roster) = class.roster.as_ref().filter(|_| class.late_penalty.is_some()) else {
        return Ok(());
    };
    let noted_days = |row: &RosterRow| {
        row.noted_lateness.as_ref().map(|noted| noted.least_days..=noted.most_days)
    };
    let in_gradebook: HashMap<_, _> =
        gradebook.students.iter().filter_map(|row| Some((row.key(), noted_days(row)?))).collect();

    let mut ignored = Vec::new();
    for (row, student) in roster.students.iter().zip(&class.students) {
        let differs = in_gradebook
            .get(&row.key())
            .is_some_and(|days| *days != noted_days(row).unwrap_or(0..=0));
        if differs && student.decision.late.is_none() {
            ignored.push(&student.name);
        }
    }
    if ignored.is_empty() {
        return Ok(());
    }
    let cause =
        EarlierReport::LatenessNotInRoster { students: ignored.len(), first: first_few(&ignored) };
    Err(FileError::new(&gradebook.path, cause))
}

/// Reads the `grades.csv` in `folder`. Returns no rows if the file is missing or unreadable.
fn read_grades(folder: &Path) -> Vec<EarlierGrade> {
    let Ok(table) = Table::read(&folder.join(GRADES), &["student", "id", "score", "graded_file"])
    else {
        return Vec::new();
    };
    let grades = table.rows().map(|row| EarlierGrade {
        key: if row.cell("id").is_empty() { row.cell("student") } else { row.cell("id") }
            .to_owned(),
        name: row.cell("student").to_owned(),
        graded_file: row.cell("graded_file").to_owned(),
        has_score: !row.cell("score").is_empty(),
    });
    grades.collect()
}

/// Returns the id or name that identifies a student, escaped as in `grades.csv`.
fn stored_key(student: &Student) -> String {
    quote_if_formula(student.id_or_name().to_owned())
}

/// Whether `file` exists and is the same file as one of `files`, after resolving links.
fn is_one_of_files(file: &Path, files: &[PathBuf]) -> bool {
    let Ok(real) = file.canonicalize() else { return false };
    files.iter().any(|other| other.canonicalize().is_ok_and(|other| other == real))
}
