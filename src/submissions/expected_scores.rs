//! Reads `expected.csv`, in which a problem's author states the points that each solution must
//! earn.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

use super::{Entry, Expected, Selection, Submission};
use crate::files::atomic::folder_of;
use crate::files::encoding::{path_text, to_nfc};
use crate::files::table::{Row, Table};
use crate::files::{FileError, LineError};
use crate::judge::Ownership;
use crate::subtask::Points;
use crate::text::{Message, messages};

const FILE_NAME: &str = "expected.csv";

messages! {
    enum ExpectedScoreError {
        /// The file has no column `solver`, and may be about something else.
        NotAScoreTable,
        NoSuchSolver(String),
        ListedTwice(String),
        AboveFullScore { score: Points, full_score: Points },
    }
}

/// The rows of each `expected.csv` that is at the top of a folder or a zip of solvers.
#[derive(Default)]
pub struct ExpectedScores {
    /// The score of each listed solver, by its name in the job.
    scores: BTreeMap<String, Points>,
    /// A warning for each `expected.csv` that is not a table of scores, and so was not read.
    pub unread_files: Vec<FileError>,
}

impl ExpectedScores {
    /// Reads the scores that `submissions` must earn, from the `expected.csv` in each path of
    /// `selection`.
    ///
    /// This also sets the expected result of each listed solver from its score: accepted for the
    /// full score, any failure for zero, and otherwise some points. A solver in a folder such as
    /// `wrong_answer/` keeps the result that the folder states.
    pub fn read(
        selection: &Selection,
        submissions: &mut [Submission],
        full_score: Points,
    ) -> Result<Self, FileError> {
        let mut expected = Self::default();
        for path in selection.paths {
            let Some((root, text)) = find_scores(path, submissions)? else {
                continue;
            };
            let file = root.join(FILE_NAME);
            let in_file = |error: LineError| error.in_file(&file);
            if Table::find(text.clone(), &["solver"]).map_err(in_file)?.is_none() {
                expected
                    .unread_files
                    .push(FileError::new(&file, ExpectedScoreError::NotAScoreTable));
                continue;
            }

            let reader = ScoreReader { root: &root, selection, submissions, full_score };
            for row in Table::parse(text, &["solver", "score"]).map_err(in_file)?.rows() {
                reader
                    .add_row(&row, &mut expected.scores)
                    .map_err(|cause| in_file(LineError::new(row.line, cause)))?;
            }
        }

        for submission in submissions {
            let folder = folder_of(submission.name.as_ref());
            if let Some(score) = expected.of(&submission.name)
                && Expected::stated_by_folder(folder).is_none()
            {
                submission.expected = expectation_for(score, full_score);
            }
        }
        Ok(expected)
    }

    /// Returns the points that the solver with this name must earn.
    pub fn of(&self, solver: &str) -> Option<Points> {
        self.scores.get(solver).copied()
    }

    pub fn is_empty(&self) -> bool {
        self.scores.is_empty()
    }
}

/// Returns the folder that has the `expected.csv` of `path`, and the file's text. That folder is
/// `path` itself, or the one folder in it that holds all of its solvers, as in a zip of a folder.
fn find_scores(
    path: &Path,
    submissions: &[Submission],
) -> Result<Option<(PathBuf, String)>, FileError> {
    // Ignore a path that cannot be opened, since the search for solvers has already reported it.
    let Ok(top) = Entry::open(path).and_then(|entry| entry.walk_where(Ownership::One, |_| false))
    else {
        return Ok(None);
    };

    let shown_path = to_nfc(&path_text(path));
    let first_parts: BTreeSet<_> = submissions
        .iter()
        .filter_map(|solver| Path::new(&solver.name).strip_prefix(&shown_path).ok()?.iter().next())
        .collect();
    let only_folder = first_parts.first().filter(|_| first_parts.len() == 1);
    for root in [path.to_owned()].into_iter().chain(only_folder.map(|name| path.join(name))) {
        let file = root.join(FILE_NAME);
        if top.storage.holds(&file) {
            return Ok(Some((root, top.storage.read_text(&file)?)));
        }
    }
    Ok(None)
}

fn expectation_for(score: Points, full_score: Points) -> Expected {
    if score == full_score {
        Expected::ACCEPTED
    } else if score == Points::ZERO {
        Expected::AnyFailure
    } else {
        Expected::SomePoints
    }
}

/// Checks the rows of the `expected.csv` in `root`.
struct ScoreReader<'a> {
    root: &'a Path,
    selection: &'a Selection<'a>,
    submissions: &'a [Submission],
    full_score: Points,
}

impl ScoreReader<'_> {
    /// Adds the score in `row` to `scores`. A row is ignored if `--include` or `--exclude` has
    /// filtered out its solver.
    fn add_row(&self, row: &Row, scores: &mut BTreeMap<String, Points>) -> Result<(), Message> {
        let score: Points = row.decimal("score")?.parse()?;
        if score > self.full_score {
            return Err(
                ExpectedScoreError::AboveFullScore { score, full_score: self.full_score }.into()
            );
        }

        // Accept a path as Windows writes it, and one that starts with `./`.
        let listed = row.cell("solver").replace('\\', "/");
        let relative: PathBuf =
            Path::new(&listed).components().filter(|part| *part != Component::CurDir).collect();
        let name = to_nfc(&path_text(&self.root.join(&relative)));

        if !self.submissions.iter().any(|submission| submission.name == name) {
            let is_filtered_out = !self.selection.globs().selects(&relative);
            return if is_filtered_out {
                Ok(())
            } else {
                Err(ExpectedScoreError::NoSuchSolver(listed).into())
            };
        }
        match scores.insert(name, score) {
            Some(_) => Err(ExpectedScoreError::ListedTwice(listed).into()),
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::atomic::write_with_folders;
    use crate::judge::{Languages, Verdict};
    use crate::text::ToMessage;

    /// Reads `table` for four solvers, and returns the expectation and the score of each.
    fn read(table: &str) -> Result<Vec<(Expected, Option<String>)>, String> {
        let folder = tempfile::tempdir().unwrap();
        for name in ["a.py", "accepted/b.py", "wrong_answer/c.py", "뱀.py"] {
            write_with_folders(&folder.path().join(name), "print(input())").unwrap();
        }
        write_with_folders(&folder.path().join(FILE_NAME), table).unwrap();
        let selection = Selection {
            paths: &[folder.path().to_owned()],
            commands: &[],
            include: &[],
            exclude: &[],
            languages: &Languages::load(None).unwrap(),
        };
        let mut submissions = selection.find().submissions;
        let scores = ExpectedScores::read(&selection, &mut submissions, Points::HUNDRED)
            .map_err(|error| error.to_message().to_string())?;
        let score_of = |name| scores.of(name).map(|score| score.to_string());
        Ok(submissions.iter().map(|solver| (solver.expected, score_of(&solver.name))).collect())
    }

    #[test]
    fn a_score_sets_the_expectation_only_of_a_solver_outside_the_verdict_folders() {
        let table = "Score;Solver\n12,5;./a.py\n30;accepted\\b.py\n0;wrong_answer/c.py\n";
        assert_eq!(
            read(table).unwrap(),
            [
                (Expected::SomePoints, Some("12.5".into())),
                (Expected::ACCEPTED, Some("30".into())),
                (Verdict::WrongAnswer.into(), Some("0".into())),
                (Expected::ACCEPTED, None),
            ]
        );
    }

    #[test]
    fn a_bad_row_is_refused_with_its_line() {
        for (table, error) in [
            ("solver,score\nb.py,5", "expected.csv:2: `b.py` is not one of the solvers"),
            ("solver,score\n뱀.py,5\n./뱀.py,5", "expected.csv:3: `./뱀.py` is listed twice"),
            ("solver,score\na.py,101", "expected.csv:2: 101 is more than"),
            ("solver,score\na.py,", "expected.csv:2: "),
            ("solver,points\na.py,5", "expected.csv:1: "),
        ] {
            let actual = read(table).unwrap_err();
            assert!(actual.contains(error), "{actual}");
        }
    }
}
