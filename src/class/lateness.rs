//! How late a piece of work was, according to a submission status, a spreadsheet cell or a file
//! name.
//!
//! A source often does not give the exact number of days, so lateness is a range of days.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::words::words;

const SECONDS_IN_A_DAY: f64 = 86_400.0;
/// The units of time in English, Korean and German, each with its length in seconds.
const UNITS: [(&str, f64); 5] = [
    ("week|weeks|woche|wochen|주", 7.0 * SECONDS_IN_A_DAY),
    ("d|day|days|tag|tage|일", SECONDS_IN_A_DAY),
    ("h|hr|hrs|hour|hours|stunde|stunden|std|시간", 3600.0),
    ("min|mins|minute|minutes|minuten|분", 60.0),
    ("sec|secs|second|seconds|sekunde|sekunden|sek|초", 1.0),
];
/// Parts of Korean and German words that mean "late".
const LATE_STEMS: [&str; 4] = ["지각", "늦", "지연", "spät"];
/// Phrases that say "after the deadline" without the word "late", written without spaces.
const PAST_DEADLINE: &str = "overdue|pastdue|afterdue|afterdeadline|pastdeadline|delayed|nachgereicht|\
    기한초과|기한경과|기한후|기한이후|기한지|기한넘|마감초과|마감후|마감이후|마감지|마감넘|연체|추가제출|\
    늦은제출|늦게제출|지연제출";
/// Words for the deadline.
const DEADLINE: [&str; 5] = ["deadline", "due", "frist", "마감", "기한"];
/// A pattern for the phrases that say "late" and nothing else, in English, Korean and German.
const LATE_PHRASE: &str =
    r"(?:submitted )?late(?: submission)?|(?:지각|지연)(?: ?제출)?|늦음|verspätet|zu spät";
/// The largest number without a unit that is read as days. A larger one may be a date or minutes.
const MAX_BARE_DAYS: f64 = 31.0;

/// Matches a text that is only a `LATE_PHRASE`, only a duration, or both: `late`, `1 day 3 hours`,
/// `2일 지각`, `late (2 days)`.
static PLAINLY_LATE: LazyLock<Regex> = LazyLock::new(|| {
    let units = UNITS.map(|(names, _)| names).join("|");
    let duration = format!(r"(?:\d+(?:\.\d+)?\s*(?:{units})[\s,]*)+");
    let late = format!("(?:{LATE_PHRASE})");
    let pattern = format!(r"^(?:{late}|{duration}{late}?|{late}[\s:(]*{duration}\)?)$");
    Regex::new(&pattern).expect("the pattern is valid")
});
/// Matches a number and the word after it, such as `2 days` or `3시간`.
static AMOUNT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(\d+(?:\.\d+)?)\s*([a-z]+|시간|[가-힣])?").expect("the pattern is valid")
});

/// The smallest and the largest possible number of late days. A partial day counts as a whole day.
/// The default, 0 to 0, means on time.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Lateness {
    pub least_days: u32,
    pub most_days: u32,
    /// The status, cell or file name that this was read from, to show to the teacher.
    pub source: String,
}

impl Lateness {
    pub fn exactly(days: u32, source: &str) -> Self {
        Self { least_days: days, most_days: days, source: source.to_owned() }
    }

    /// Returns the range for work that was late by an unknown time.
    pub fn late(source: &str) -> Self {
        Self { least_days: 1, most_days: u32::MAX, source: source.to_owned() }
    }

    /// Returns the range for work that may or may not have been late.
    pub fn unclear(source: &str) -> Self {
        Self { least_days: 0, ..Self::late(source) }
    }

    /// Reads the part of a Moodle status that says how late a submission is, such as
    /// `1 day 3 hours late`.
    pub fn in_moodle_status(part: &str) -> Self {
        if !mentions_lateness(part) {
            return Self::unclear(part);
        }
        let Some(days) = days_in(part) else { return Self::late(part) };
        // Moodle shows days and hours and drops the minutes. So `2 days` may mean 2 days and 59
        // minutes, which counts as 3 days.
        let most_days = (days.floor() as u32).saturating_add(1);
        Self { most_days, ..Self::exactly(days.ceil() as u32, part) }
    }

    /// Parses text that a teacher wrote about lateness, such as `2일 지각` ("2 days late"). A number
    /// without a unit is a number of days.
    ///
    /// The whole text must be a plain number or match `PLAINLY_LATE`. Any other word may reverse
    /// the meaning, as in `2 days early` or `not late`, so the result is then `unclear`.
    pub fn in_free_text(text: &str) -> Self {
        let days = if PLAINLY_LATE.is_match(&text.to_lowercase()) {
            let Some(days) = days_in(text) else { return Self::late(text) };
            Some(days)
        } else {
            text.parse::<f64>().ok().filter(|days| (0.0..=MAX_BARE_DAYS).contains(days))
        };
        days.map_or_else(|| Self::unclear(text), |days| Self::exactly(days.ceil() as u32, text))
    }

    pub fn is_certainly_late(&self) -> bool {
        self.least_days > 0
    }

    /// Intersects the ranges that two sources give for the same work. If the ranges do not overlap,
    /// the sources contradict each other, and the result is `unclear`.
    pub fn intersection(self, other: Self) -> Self {
        let least_days = self.least_days.max(other.least_days);
        let most_days = self.most_days.min(other.most_days);
        let source = self.source_of_later(other);
        if least_days > most_days {
            return Self::unclear(&source);
        }
        Self { least_days, most_days, source }
    }

    /// Returns the smallest range that covers both ranges. This is for a student with two
    /// submissions, either of which may be the one that is graded.
    pub fn covering_range(self, other: Self) -> Self {
        Self {
            least_days: self.least_days.min(other.least_days),
            most_days: self.most_days.max(other.most_days),
            source: self.source_of_later(other),
        }
    }

    /// Returns the `source` of the range with the higher `most_days`.
    fn source_of_later(self, other: Self) -> String {
        if other.most_days > self.most_days { other.source } else { self.source }
    }
}

/// Whether a text has a word for "late" in English, Korean or German.
pub fn mentions_lateness(text: &str) -> bool {
    let lower_case = text.to_lowercase();
    LATE_STEMS.iter().any(|stem| lower_case.contains(stem))
        || lower_case.split(|character: char| !character.is_alphabetic()).any(|word| word == "late")
}

/// Whether a text says in other words that the deadline had passed, as `overdue` does.
pub fn mentions_missed_deadline(text: &str) -> bool {
    let letters = words(text).concat();
    PAST_DEADLINE.split('|').any(|phrase| letters.contains(phrase))
}

/// Whether a text speaks of the deadline at all, as in `sent 5 March (due 3 March)`.
pub fn mentions_deadline(text: &str) -> bool {
    words(text).iter().any(|word| DEADLINE.iter().any(|stem| word.starts_with(stem)))
}

/// Whether a text that a person wrote may mean that the work was late.
pub fn may_mean_late(text: &str) -> bool {
    mentions_lateness(text) || mentions_missed_deadline(text)
}

/// Adds up the durations in a text, in days. Returns None if the text has no number, or if any
/// number lacks a unit of time, as the numbers of a date do.
fn days_in(text: &str) -> Option<f64> {
    let mut seconds = None;
    for amount in AMOUNT.captures_iter(&text.to_lowercase()) {
        let unit = amount.get(2)?.as_str();
        let (_, length) =
            UNITS.iter().find(|(names, _)| names.split('|').any(|name| name == unit))?;
        *seconds.get_or_insert(0.0) += amount[1].parse::<f64>().ok()? * length;
    }
    seconds.map(|seconds| seconds / SECONDS_IN_A_DAY)
}
