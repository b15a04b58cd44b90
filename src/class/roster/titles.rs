//! Recognising and parsing the column titles of a roster, the teacher's spreadsheet of students.
//!
//! Titles are known in English, Korean and German. Moodle, Canvas and Blackboard are learning
//! management systems, from which a roster may have been exported.

use std::sync::LazyLock;

use regex_lite::Regex;
use unicode_normalization::UnicodeNormalization;

use crate::files::encoding::to_nfc;

/// Titles of the name column. In this and the following lists, titles are lower case, have no
/// spaces or punctuation, and are in order of priority.
pub const NAMES: &str = "이름|성명|학생명|학생이름|수강생명|학생|수강생|fullname|vollständigername|studentname|name|student";
pub const FAMILY_NAMES: &str = "성|lastname|surname|familyname|nachname";
pub const GIVEN_NAMES: &str = "firstname|givenname|vorname|이름";
/// Columns with student numbers.
pub const NUMBERS: &str = "학번|학생번호|수험번호|studentnumber|studentid|studentno|idnumber|id번호|idnummer|\
    matrikelnummer|sisuserid|sid";
pub const LOGINS: &str = "sisloginid|아이디|username|사용자이름|anmeldename|login|loginid|로그인|userid|netid|github|handle|id";
pub const EMAILS: &str = "emailaddress|email|mail|이메일주소|이메일|메일|emailadresse";
pub const GRADES: &str = "점수|성적|과제점수|grade|score|points|mark|marks|bewertung|punkte";
/// Columns with the maximum mark.
pub const MAXIMA: &str = "만점|배점|최고성적|최대성적|최고점수|maximumgrade|maxgrade|maxscore|maxpoints|maxmark|\
    maxmarks|maximumpoints|maximumscore|maxpunkte|maximalpunktzahl|maximalepunktzahl|höchstpunktzahl|\
    pointspossible|bestwertung|maximum|max|outof";
pub const COMMENTS: &str = "feedbackcomments|feedbackalskommentar|feedback|comments|comment|피드백코멘트|피드백|\
    코멘트|의견|비고|kommentar";
/// Columns for the teacher's own notes, which baem reads but never fills.
pub const REMARKS: &str = "메모|참고|특이사항|memo|notes|remark|remarks|bemerkung|bemerkungen|\
    anmerkung|anmerkungen|notiz|notizen";
/// Columns with the time at which the work was submitted.
pub const SUBMISSION_DATES: &str = "제출일시|제출일|제출일자|제출시간|제출시각|최종제출일|submittedat|submittedon|\
    submissiondate|datesubmitted|abgabedatum|abgabezeit";
pub const STATUSES: &str = "status|제출여부|제출상태|제출|submitted|상태";
/// Columns in which the teacher notes late work.
pub const LATE_WORK: &str =
    "dayslate|latedays|지각일수|지각일|지연일수|지각제출|제출지각|지각여부|verspätung";
/// These titles also mean late work. But on a sheet that has a title from `ATTENDANCE`, they mean
/// arriving late for class.
pub const LATE_WORK_OR_ARRIVAL: &str = "late|lateness|지각";
/// Columns that count absences or leaving class early.
pub const ATTENDANCE: &str = "결석|조퇴|absent|absences";
/// Parts of titles about absences, such as `결석 일수` ("days absent"). Beside such a column, any
/// title for late work other than `LATE_SUBMISSION` may mean arriving late for class.
pub const ABSENCE_STEMS: [&str; 5] = ["결석", "조퇴", "absen", "fehltag", "fehlzeit"];
pub const LATE_SUBMISSION: &str = "지각제출|제출지각";
/// Columns that give a mark for attendance. If a sheet has such a column, a title from
/// `LATE_WORK_OR_ARRIVAL` may mean either late work or arriving late for class.
pub const ATTENDANCE_MARKS: &str = "출석|출결|출석점수|attendance";
/// Columns that describe a student, and never have marks.
pub const DESCRIPTIONS: &str = "분반|반|학년|학과|학부|전공|소속|조|팀|순번|연번|연락처|전화번호|no|section|class|\
    group|team|year|major|department|phone";
pub const TEAMS: &str = "조|팀|모둠|팀명|조명|team|group|gruppe";
pub const SECTIONS: &str = "분반|반|section|class";
/// Columns for a student's number within the class, which is too short to be an id.
pub const ROLL_NUMBERS: &str = "출석번호|번호";
/// Labels of summary rows, which are not students.
pub const SUMMARY_LABELS: &str = "합계|총계|계|평균|총점|최고|최저|최고점|최저점|표준편차|중앙값|응시인원|제출자수|\
    total|sum|average|mean|median|highest|lowest|standarddeviation";
pub const MOODLE_IDS: &str = "identifier|식별자|id";
/// Moodle has this column if an assignment is graded on a scale of words and not by points.
pub const MOODLE_SCALES: &str = "scale|척도|skala";
/// Moodle's column "Grade can be changed".
pub const MOODLE_LOCKS: &str = "gradecanbechanged|bewertungkanngeändertwerden|성적변경가능";

/// Matches a number at the end of a title, as in `Score [out of 20]`, `score/20` and the Korean
/// `점수 (20점)`. In Canvas's gradebook the number is the assignment's id, and elsewhere it is the
/// maximum mark.
static TRAILING_NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    let before = r"(?:/|out of|max(?:imum)?[.:]?|만점:?|배점:?)";
    let after = r"(?:점\s*만점|점|만점|pts?\.?|points?|marks?|punkte|pkt\.?|max)";
    let number = r"\d+(?:[.,]\d+)?";
    let in_brackets =
        format!(r"[(\[]\s*(?:{before}|von|of)?\s*(?:0\s*[-~]\s*)?({number})\s*{after}?\s*[)\]]");
    let pattern = format!(r"(?i)\s*(?:{in_brackets}|{before}\s*({number})|({number})\s*{after})$");
    Regex::new(&pattern).expect("the pattern is valid")
});
/// Matches the title of a Blackboard grade column, such as `HW3 [Total Pts: 20 Score] |4711`.
static BLACKBOARD_TITLE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(.*?)\s*\[[^\[\]:]*:\s*(?:(\d+(?:[.,]\d+)?) (?:Score|점수)|[^\[\]]*)\]\s*\|\d+$")
        .expect("the pattern is valid")
});

/// The parsed title of a column.
pub struct Title {
    /// The title without its number.
    pub name: String,
    /// The maximum mark in the title or, for Canvas, the assignment's id.
    pub number: Option<String>,
    pub is_from_blackboard: bool,
}

impl Title {
    pub fn read(cell: &str) -> Self {
        // Korean input methods can produce full-width brackets and digits. NFKC normalisation
        // converts them to ASCII.
        let cell: String = cell.trim().nfkc().collect();
        if let Some(parts) = BLACKBOARD_TITLE.captures(&cell) {
            let number = parts.get(2).map(|number| number.as_str().to_owned());
            return Self { name: parts[1].to_owned(), number, is_from_blackboard: true };
        }
        let parts = TRAILING_NUMBER.captures(&cell);
        let number = parts
            .and_then(|parts| Some(parts.iter().skip(1).flatten().next()?.as_str().to_owned()));
        Self {
            name: TRAILING_NUMBER.replace(&cell, "").into_owned(),
            number,
            is_from_blackboard: false,
        }
    }
}

/// Whether a text is one of the titles in `list`, whatever its case and punctuation.
pub fn is_one_of(text: &str, list: &str) -> bool {
    let letters = letters(text);
    list.split('|').any(|title| title == letters)
}

/// Returns only the letters and digits of a text, in lower case.
pub fn letters(text: &str) -> String {
    let composed = to_nfc(text);
    let letters = composed.chars().filter(|character| character.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_is_split_into_name_and_maximum() {
        for (cell, name, number) in [
            ("점수(10점)", "점수", Some("10")),
            ("점수 (20점 만점)", "점수", Some("20")),
            ("점수（２０）", "점수", Some("20")),
            ("점수 20점", "점수", Some("20")),
            ("Score [out of 7,5]", "Score", Some("7,5")),
            ("Punkte (von 20)", "Punkte", Some("20")),
            ("Score (20 marks)", "Score", Some("20")),
            ("HW 1 of 3", "HW 1 of 3", None),
            ("score/20", "score", Some("20")),
            ("mark (0-5)", "mark", Some("5")),
            ("HW3 [Total Pts: 20 Score] |4711", "HW3", Some("20")),
            ("HW3 [Total Pts: 20 Percentage] |4711", "HW3", None),
            ("HW 2", "HW 2", None),
        ] {
            let title = Title::read(cell);
            assert_eq!((title.name.as_str(), title.number.as_deref()), (name, number), "{cell}");
        }
    }
}
