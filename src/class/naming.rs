//! Detecting the naming scheme of a download, and parsing the sender from each hand-in's name.
//!
//! A *hand-in* is a file, folder or zip that a student submitted. The *download* is the folder or
//! zip with all hand-ins, and a *label* is the parsed name of a hand-in. Moodle, Canvas and
//! Blackboard are learning management systems (LMSs), and each names the hand-ins in its own way. A
//! *filler* is a common word that identifies nobody, such as `hw` or `final`.

use std::collections::BTreeSet;
use std::path::Path;
use std::str::FromStr;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::hand_in::{HandIn, HandInLabel, Lms};
use super::words::{is_filler, words};
use crate::files::encoding::path_text;
use crate::judge::Languages;
use crate::submissions::without_version;
use crate::text::{Quoted, messages, quoted};

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

/// Matches Moodle's names, such as `Kim_12_assignsubmission_file`. The id is optional: in a team
/// assignment, the students who are in no team share a folder without an id.
static MOODLE: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"(?s)^(?<prefix>(?<name>.*?)(?:_(?<id>\d+))?_assignsubmission_[a-z]+_?)(?<file>.*)$")
});
/// Matches Canvas's names, such as `kim_LATE_34_901_a.py`, where 34 is the student's id and 901 the
/// id of the upload. The first two patterns are for anonymous marking.
static CANVAS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
    let senders = [
        r"(?<late>LATE_)(?<name>anon)_(?<id>[A-Za-z0-9]{5})",
        r"(?<name>anon)(?<late>_LATE)?_(?<id>[A-Za-z0-9]{5})",
        r"(?<name>.*?)(?<late>_LATE|_late)?_(?<id>\d+)",
    ];
    senders
        .map(|sender| regex(&format!(r"(?s)^(?<prefix>{sender}(?:_(?<upload>\d+))?)_(?<file>.+)$")))
});
/// Matches Canvas's file names that lack the student's name, such as `34_901_a.py`. Canvas may omit
/// a student's name that is written in Hangul.
static NAMELESS_CANVAS: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?s)^(?<prefix>(?<name>)_?(?<late>LATE_)?(?<id>\d+)(?:_(?<upload>\d{3,}))?)_(?<file>.+)$",
    )
});
/// Matches the suffix that Canvas adds to the name of a re-uploaded file: a number or a UUID.
static REUPLOAD_SUFFIX: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?:-\d{1,2}|-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})+(\.\w+)$"));
/// Matches Blackboard's names, such as `HW_kim_attempt_2026-03-02-10-00-00_a.py`. Blackboard also
/// adds a *receipt* for each attempt, a text file whose name has only `.txt` after the date.
static BLACKBOARD: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?s)^(?<id>.+)_attempt_\d{4}(?:-\d\d){5}(?:_(?<file>.+)|\.txt)$"));
/// Matches a placeholder in a `--names` pattern: `*`, or a word in braces such as `{id}`.
static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| regex(r"\{[^{}]*\}|\*"));

messages! {
    pub enum NamingError {
        UnknownPlaceholder(Quoted),
        RepeatedPlaceholder(Quoted),
        /// The value is neither a known scheme nor a pattern with `{id}` or `{name}`.
        NobodyNamed,
        /// No hand-in follows the scheme.
        FitsNothing { example: String },
    }
}

/// How the hand-ins of a download are named.
#[derive(Debug, Clone)]
pub enum Naming {
    Lms(Lms),
    /// The students chose the names.
    Plain,
    /// The teacher's pattern, with the groups `id`, `name` and `file`.
    Pattern(Regex),
}

impl FromStr for Naming {
    type Err = NamingError;

    fn from_str(text: &str) -> Result<Self, NamingError> {
        match text {
            "moodle" => Ok(Self::Lms(Lms::Moodle)),
            "canvas" => Ok(Self::Lms(Lms::Canvas)),
            "blackboard" => Ok(Self::Lms(Lms::Blackboard)),
            "plain" => Ok(Self::Plain),
            pattern => compile_pattern(pattern).map(Self::Pattern),
        }
    }
}

/// Compiles a `--names` pattern to a regex. `*`, `{id}` and `{name}` match as little as possible.
/// So with `*_{id}`, the name `hw_b_two` gives the whole id `b_two`. The drawback is that
/// `hw_3_kim` gives `3_kim`, which `strip_common_prefix` repairs.
fn compile_pattern(pattern: &str) -> Result<Regex, NamingError> {
    let mut expression = String::from("(?s)^");
    let mut used = BTreeSet::new();
    let mut position = 0;
    for placeholder in PLACEHOLDER.find_iter(pattern) {
        let text = placeholder.as_str();
        expression += &regex_lite::escape(&pattern[position..placeholder.start()]);
        expression += match text {
            "*" => ".*?",
            "{id}" => "(?<id>.+?)",
            "{name}" => "(?<name>.+?)",
            "{file}" => "(?<file>.+)",
            _ => return Err(NamingError::UnknownPlaceholder(quoted(text))),
        };
        if text != "*" && !used.insert(text) {
            return Err(NamingError::RepeatedPlaceholder(quoted(text)));
        }
        position = placeholder.end();
    }
    expression += &regex_lite::escape(&pattern[position..]);

    if !used.contains("{id}") && !used.contains("{name}") {
        return Err(NamingError::NobodyNamed);
    }
    Regex::new(&(expression + "$")).map_err(|_| NamingError::NobodyNamed)
}

impl Naming {
    /// Returns the schemes that the download may follow, the most specific first. `sheet` is the
    /// LMS that exported the list of students, if any. Canvas's file names are easily confused with
    /// file names that students chose, so `Plain` is returned after Canvas as an alternative.
    pub fn possible_for(hand_ins: &[HandIn], sheet: Option<Lms>) -> Vec<Self> {
        let has_name =
            |pattern: &Regex| hand_ins.iter().any(|hand_in| pattern.is_match(&hand_in.name));
        if has_name(&MOODLE) {
            vec![Self::Lms(Lms::Moodle)]
        } else if has_name(&BLACKBOARD) {
            vec![Self::Lms(Lms::Blackboard)]
        } else if sheet == Some(Lms::Canvas) || could_be_from_canvas(hand_ins) {
            vec![Self::Lms(Lms::Canvas), Self::Plain]
        } else {
            vec![Self::Plain]
        }
    }

    /// Fails if the teacher named a scheme that no hand-in follows.
    pub fn check(&self, hand_ins: &[HandIn], languages: &Languages) -> Result<(), NamingError> {
        let fits =
            |hand_in| matches!(self, Self::Plain) || self.label(hand_in, languages).is_some();
        match hand_ins.first() {
            Some(first) if !hand_ins.iter().any(fits) => {
                Err(NamingError::FitsNothing { example: first.name.clone() })
            }
            _ => Ok(()),
        }
    }

    /// Returns a label for each hand-in. A hand-in that does not follow the scheme, such as a file
    /// that came by e-mail, is parsed as in the `Plain` scheme.
    pub fn labels(&self, hand_ins: &[HandIn], languages: &Languages) -> Vec<HandInLabel> {
        let label = |hand_in| {
            self.label(hand_in, languages).unwrap_or_else(|| plain_label(hand_in, languages))
        };
        let mut labels: Vec<HandInLabel> = hand_ins.iter().map(label).collect();
        if matches!(self, Self::Pattern(_) | Self::Lms(Lms::Blackboard)) {
            strip_common_prefix(&mut labels);
        }
        labels
    }

    fn label(&self, hand_in: &HandIn, languages: &Languages) -> Option<HandInLabel> {
        match self {
            Self::Lms(Lms::Moodle) => moodle_label(&hand_in.name),
            Self::Lms(Lms::Canvas) if hand_in.entry.is_folder() => None,
            Self::Lms(Lms::Canvas) => {
                let name =
                    nameless_canvas_name(&hand_in.name).or_else(|| canvas_name(&hand_in.name));
                name.map(|name| name.label)
            }
            Self::Lms(Lms::Blackboard) => pattern_label(&BLACKBOARD, &hand_in.name, hand_in),
            Self::Pattern(pattern) => {
                // A pattern without `{file}` need not spell out the extension.
                let has_file = pattern.capture_names().any(|name| name == Some("file"));
                let stem = stem(hand_in, languages);
                let by_stem = || pattern_label(pattern, &stem, hand_in).filter(|_| !has_file);
                // A Blackboard receipt has no file name after the date. Append a dummy name so that
                // the pattern can match.
                let as_receipt = || {
                    let is_receipt = BLACKBOARD.is_match(&hand_in.name);
                    pattern_label(pattern, &format!("{stem}_receipt.txt"), hand_in)
                        .filter(|_| is_receipt)
                };
                by_stem()
                    .or_else(|| pattern_label(pattern, &hand_in.name, hand_in))
                    .or_else(as_receipt)
            }
            Self::Plain => None,
        }
    }
}

/// Whether a file name follows the format of Moodle, Blackboard or Canvas.
pub fn is_named_by_lms(name: &str) -> bool {
    let is_from_canvas = || canvas_name(name).is_some_and(|name| name.has_personal_name());
    MOODLE.is_match(name) || BLACKBOARD.is_match(name) || is_from_canvas()
}

fn moodle_label(name: &str) -> Option<HandInLabel> {
    let parts = MOODLE.captures(name)?;
    let id = parts.name("id").map_or("", |id| id.as_str());
    Some(HandInLabel {
        lms_id: Some((Lms::Moodle, id.to_owned())),
        text: parts["name"].to_owned(),
        has_known_format: true,
        file: parts["file"].to_owned(),
        is_late: false,
        upload_prefix: Some(parts["prefix"].to_owned()),
    })
}

struct CanvasName {
    label: HandInLabel,
    /// Canvas's id of the uploaded file. It is None if the student submitted typed text or a link.
    upload: Option<String>,
}

impl CanvasName {
    /// Whether the sender's part of the file name could be a person's name as Canvas writes it: in
    /// lower case and without spaces.
    fn has_personal_name(&self) -> bool {
        let name = &self.label.text;
        !name.contains(|character: char| character.is_uppercase() || character == ' ')
            && (name.is_empty() || !words(name).iter().all(|word| is_filler(word)))
    }
}

fn canvas_name(name: &str) -> Option<CanvasName> {
    canvas_name_of(CANVAS.iter().find_map(|pattern| pattern.captures(name))?)
}

/// Parses a Canvas name that starts with the student's id. Any name that starts with two numbers
/// would match, so this is tried only when parsing with the Canvas scheme, and not when detecting
/// the scheme.
fn nameless_canvas_name(name: &str) -> Option<CanvasName> {
    canvas_name_of(NAMELESS_CANVAS.captures(name)?)
}

fn canvas_name_of(parts: Captures) -> Option<CanvasName> {
    let upload = parts.name("upload").map(|id| id.as_str().to_owned());
    if upload.is_none() && !["text.html", "link.html"].contains(&&parts["file"]) {
        return None;
    }
    let label = HandInLabel {
        lms_id: Some((Lms::Canvas, parts["id"].to_owned())),
        text: parts["name"].to_owned(),
        has_known_format: true,
        file: REUPLOAD_SUFFIX.replace(&parts["file"], "$1").into_owned(),
        is_late: parts.name("late").is_some(),
        upload_prefix: upload.as_ref().map(|_| parts["prefix"].to_owned()),
    };
    Some(CanvasName { label, upload })
}

/// Whether the download as a whole looks as if it came from Canvas. One matching file is not
/// enough, since `hw_3_20240001_kim.py` also matches Canvas's format. In a real Canvas download
/// most files match, each file has a unique upload id, and different user ids usually come with
/// different student names.
fn could_be_from_canvas(hand_ins: &[HandIn]) -> bool {
    let files = hand_ins.iter().filter(|hand_in| !hand_in.entry.is_folder());
    let names: Vec<CanvasName> = files.filter_map(|file| canvas_name(&file.name)).collect();
    if names.len() * 2 <= hand_ins.len() || !names.iter().all(CanvasName::has_personal_name) {
        return false;
    }

    let uploads: Vec<&String> = names.iter().filter_map(|name| name.upload.as_ref()).collect();
    let has_new_id_for_each_file = BTreeSet::from_iter(&uploads).len() == uploads.len();
    let user_ids: BTreeSet<_> = names.iter().map(|name| &name.label.lms_id).collect();
    let sender_names: BTreeSet<&str> = names.iter().map(|name| name.label.text.as_str()).collect();
    let is_nameless = sender_names.iter().all(|name| ["anon", ""].contains(name));
    let has_several_people = sender_names.len() > 1 || names.len() == 1 || is_nameless;
    has_new_id_for_each_file
        && has_several_people
        && (is_nameless || sender_names.len() * 2 > user_ids.len())
}

fn pattern_label(pattern: &Regex, name: &str, hand_in: &HandIn) -> Option<HandInLabel> {
    let parts = pattern.captures(name)?;
    let part = |name| parts.name(name).map(|part| part.as_str());
    let sender: Vec<&str> = [part("id"), part("name")].into_iter().flatten().collect();
    Some(HandInLabel {
        text: sender.join(" "),
        has_known_format: true,
        file: part("file").unwrap_or(&hand_in.name).to_owned(),
        ..HandInLabel::default()
    })
}

/// Strips the prefix that all senders share, such as the `3_` left over from the assignment name
/// `HW_3`. With a single sender, only filler words are stripped, since other words may be the
/// sender's name.
fn strip_common_prefix(labels: &mut [HandInLabel]) {
    let mut known_format_labels: Vec<&mut HandInLabel> =
        labels.iter_mut().filter(|label| label.has_known_format).collect();
    while let Some((word, _)) =
        known_format_labels.first().and_then(|label| label.text.split_once('_'))
    {
        let prefix = format!("{word}_");
        let has_several_senders =
            known_format_labels.iter().any(|label| label.text != known_format_labels[0].text);
        let is_assignment_name =
            has_several_senders || words(word).iter().any(|word| is_filler(word));
        if !is_assignment_name
            || !known_format_labels.iter().all(|label| label.text.starts_with(&prefix))
        {
            return;
        }
        for label in &mut known_format_labels {
            label.text.drain(..prefix.len());
        }
    }
}

fn plain_label(hand_in: &HandIn, languages: &Languages) -> HandInLabel {
    HandInLabel {
        text: without_version(&stem(hand_in, languages)).into_owned(),
        file: hand_in.name.clone(),
        ..HandInLabel::default()
    }
}

/// The name of a hand-in without its extension. A double extension, as in `kim.py.txt`, is removed
/// entirely.
fn stem(hand_in: &HandIn, languages: &Languages) -> String {
    let mut stem = Path::new(&hand_in.name).to_owned();
    if !hand_in.entry.is_folder() {
        stem.set_extension("");
        if languages.name_for(&stem).is_some() {
            stem.set_extension("");
        }
    }
    path_text(&stem)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lms_names_are_parsed_into_sender_and_file() {
        for (name, expected) in [
            ("김 민수_12_assignsubmission_file", "김 민수|12||false"),
            ("O_Neil_12_assignsubmission_onlinetext_", "O_Neil|12||false"),
            ("Kim_12_assignsubmission_file_a_1_b.py", "Kim|12|a_1_b.py|false"),
            ("Default group_assignsubmission_file", "Default group|||false"),
            ("kimminsu_LATE_34_901_my_util-2-1.py", "kimminsu|34|my_util.py|true"),
            ("kim_34_901_a-0f8fad5b-d9cb-469f-a165-70867728950e.h", "kim|34|a.h|false"),
            ("kim_34_901_2_3190.py", "kim|34|2_3190.py|false"),
            ("kim_34_text.html", "kim|34|text.html|false"),
            ("anon_aB3x9_901_a.py", "anon|aB3x9|a.py|false"),
            ("LATE_anon_aB3x9_901_a.py", "anon|aB3x9|a.py|true"),
        ] {
            let label = moodle_label(name).or_else(|| Some(canvas_name(name)?.label)).unwrap();
            let (_, id) = label.lms_id.unwrap();
            assert_eq!(format!("{}|{id}|{}|{}", label.text, label.file, label.is_late), expected);
        }
        assert!(canvas_name("kim_34_a.py").is_none());
    }

    #[test]
    fn a_pattern_that_names_nobody_or_has_an_unknown_placeholder_is_refused() {
        let error = |pattern: &str| pattern.parse::<Naming>().unwrap_err();
        assert_eq!(error("moodel"), NamingError::NobodyNamed);
        assert_eq!(error("{login}_{file}"), NamingError::UnknownPlaceholder(quoted("{login}")));
        assert_eq!(error("{id}_{id}"), NamingError::RepeatedPlaceholder(quoted("{id}")));
    }
}
