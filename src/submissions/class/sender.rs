//! Reading who handed something in from the name of its file or folder.

use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::files::encoding::path_text;

/// Shorter numbers are those of a problem, a year or a version.
const MIN_NUMBER_DIGITS: usize = 5;

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("valid")
}

static MOODLE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?s)^(.*?)_(\d+)_assignsubmission_[a-z]+(?:_(.*))?$"));
static CANVAS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    [r"(anon)(_LATE)?_([A-Za-z0-9]{5})", r"(.*?)(_LATE|_late)?_(\d+)"]
        .map(|who| pattern(&format!(r"(?s)^({who}(_\d+)?)_(.+)$")))
});
/// What Canvas adds to the name of a file that the student has uploaded before.
static UPLOAD_NUMBER: LazyLock<Regex> = LazyLock::new(|| pattern(r"-\d{1,2}(\.\w+)$"));
static NUMBER: LazyLock<Regex> = LazyLock::new(|| pattern(r"\d+(?:-\d{5,})?"));
static VERSION: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)(?:[-_ ]+(?:v\d+|ver\d+|final|최종|최종본|수정|수정본))+$"));

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Lms {
    Moodle,
    Canvas,
}

#[derive(Debug, Clone)]
pub struct Sender {
    pub lms: Option<Lms>,
    /// The LMS's id, else a student number; or empty.
    pub id: String,
    pub name: String,
    /// The text that may hold the name and the student number.
    pub label: String,
    pub is_late: bool,
    /// What the LMS wants at the start of an uploaded file's name. For Canvas, empty without a file.
    pub upload_prefix: String,
}

/// A sender, and the name that the student gave the file; empty for a folder.
pub type Labelled = (Sender, String);

impl Sender {
    pub fn of_moodle(entry: &str) -> Option<Labelled> {
        let parts = MOODLE.captures(entry)?;
        let sender = Self::of(Lms::Moodle, &parts[1], &parts[2]);
        let file = parts.get(3).map_or("", |it| it.as_str());
        let prefix = entry.strip_suffix(file)?;
        let upload_prefix = prefix.to_owned();
        Some((Self { upload_prefix, ..sender }, file.to_owned()))
    }

    pub fn of_canvas(entry: &str) -> Option<Labelled> {
        let parts = CANVAS.iter().find_map(|it| it.captures(entry))?;
        let has_file = parts.get(5).is_some();
        let sender = Self {
            is_late: parts.get(3).is_some(),
            upload_prefix: if has_file { &parts[1] } else { "" }.to_owned(),
            ..Self::of(Lms::Canvas, &parts[2], &parts[4])
        };
        (has_file || ["text.html", "link.html"].contains(&&parts[6]))
            .then(|| (sender, UPLOAD_NUMBER.replace(&parts[6], "$1").into_owned()))
    }

    /// `has_extension` tells the extensions of code from the rest of a name with a dot.
    pub fn of_plain(
        entry: &str,
        is_folder: bool,
        has_extension: impl Fn(&Path) -> bool,
    ) -> Labelled {
        let mut stem = Path::new(entry).to_owned();
        if !is_folder {
            stem.set_extension("");
            if has_extension(&stem) {
                stem.set_extension("");
            }
        }
        let label = VERSION.replace(&path_text(&stem), "").into_owned();
        let id = student_number(&label).unwrap_or_default().to_owned();
        let name = label.replacen(&id, "", 1);
        let name = match name.trim_matches(['_', '-', ' ', '.', '(', ')', '[', ']']) {
            name if name.is_empty() || id.is_empty() => label.clone(),
            name => name.to_owned(),
        };
        let sender =
            Self { lms: None, id, name, label, is_late: false, upload_prefix: String::new() };
        (sender, entry.to_owned())
    }

    fn of(lms: Lms, name: &str, id: &str) -> Self {
        Self {
            lms: Some(lms),
            id: id.to_owned(),
            name: name.to_owned(),
            label: name.to_owned(),
            is_late: false,
            upload_prefix: String::new(),
        }
    }
}

/// The longest number in `text`, if it is long enough.
pub fn student_number(text: &str) -> Option<&str> {
    let numbers = NUMBER.find_iter(text).map(|it| it.as_str());
    let long = numbers.filter(|it| it.len() >= MIN_NUMBER_DIGITS);
    long.min_by_key(|it| std::cmp::Reverse(it.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_naming_gives_the_student_and_the_file() {
        for (entry, expected) in [
            ("김 민수_12_assignsubmission_file", "김 민수|12|"),
            ("O_Neil_12_assignsubmission_onlinetext_", "O_Neil|12|"),
            ("Kim_12_assignsubmission_file_a_1_b.py", "Kim|12|a_1_b.py"),
            ("kimminsu_LATE_34_901_my_util-2.py", "kimminsu|34|my_util.py|late"),
            ("kim_34_901_2_3190.py", "kim|34|2_3190.py"),
            ("kim_34_text.html", "kim|34|text.html"),
            ("anon_aB3x9_901_a.py", "anon|aB3x9|a.py"),
            ("3190_김민수(20241234).py.txt", "3190_김민수|20241234|3190_김민수(20241234).py.txt"),
            ("2024-12345 Lee_v2.zip", "Lee|2024-12345|2024-12345 Lee_v2.zip"),
            ("kim_34_a.py", "kim_34_a||kim_34_a.py"),
            ("20241234.c", "20241234|20241234|20241234.c"),
        ] {
            let plain = || Sender::of_plain(entry, false, |it| it.extension().is_some());
            let labelled = Sender::of_moodle(entry).or_else(|| Sender::of_canvas(entry));
            let (Sender { name, id, is_late, .. }, file) = labelled.unwrap_or_else(plain);
            let late = if is_late { "|late" } else { "" };
            assert_eq!(format!("{name}|{id}|{file}{late}"), expected);
        }
    }
}
