//! Comparing the words of a file's name with the names and ids of students.

use std::collections::BTreeSet;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::files::encoding::name_text;
use crate::files::numeral::is_digits;

/// Minimum length of a student number. Shorter numbers could be dates, versions or problem numbers.
pub const MIN_STUDENT_NUMBER_DIGITS: usize = 5;
/// Maximum number of words taken from a text. The time for matching grows with the square of this
/// number, and no real name has more words.
const MAX_WORDS: usize = 30;

/// Common words in file names that do not identify a student, in English and Korean. 3190 is the
/// number of the Snake problem on the Baekjoon Online Judge (BOJ), and `bam` is Korean for "snake".
const FILLERS: &str = "3190|algo|algorithm|algorithms|answer|app|assignment|attempt|baekjoon|board|\
    boj|bam|baem|cell|class|code|copy|cpp|deque|dir|direction|download|downloads|draft|ex|exercise|\
    file|files|final|fix|fixed|game|handin|helper|homework|hw|java|lab|last|late|list|main|map|new|\
    node|old|point|pos|position|prob|problem|project|ps|py|python|queue|quiz|readme|report|resubmission|resubmit|resubmitted|section|\
    simulation|snake|sol|solution|solve|solver|source|src|submission|submissions|submit|task|test|\
    turn|util|utils|v|ver|version|week|\
    게임|과제|구현|다운로드|레포트|리포트|마감|마감후|\
    문제|문제풀이|백준|뱀|뱀게임|뱀과제|뱀문제|번|보고서|복사본|분반|반|\
    소스|소스코드|수정|수정본|숙제|실습|알고리즘|자료구조|재제출|정답|제출|제출물|제출본|제출용|주차|지각|진짜|\
    차|최종|최종본|코드|파이썬|풀이";
/// Words in a file name that suggest a file which the teacher gave to the class, or which the
/// student kept for reference.
const HANDOUT_WORDS: &str = "blog|demo|example|examples|given|handout|instructor|model|prof|professor|provided|\
    ref|reference|references|sample|skeleton|starter|teacher|template|\
    교수|모범|배포|블로그|샘플|선생님|예시|예제|제공|조교|참고";
/// Words in the name of a folder that groups the work of several students.
const SECTION_WORDS: &str = "late|resubmission|resubmit|resubmitted|section|반|분반|재제출|지각";
const TEAM_WORDS: &str = "team|group|조|팀|모둠";
/// The family names of about 97 in 100 Koreans.
const KOREAN_FAMILY_NAMES: &str = "김이박최정강조윤장임한오서신권황안송류전홍고문양손배백허유남심노하곽성차주우구민나진지엄채원천방공현함변염여추도소석선설마길연위표명기";

/// Splits a text into runs of digits, of Hangul and of other letters, in lower case and without
/// accents. A capital after a small letter starts a new word, as in `AnnLee`.
pub fn words(text: &str) -> Vec<String> {
    let unaccented = text.nfkd().filter(|&character| !is_combining_mark(character));
    let characters: Vec<char> = unaccented.nfc().collect();
    let runs = characters.chunk_by(|&left, &right| {
        Script::of(left) == Script::of(right) && !(left.is_lowercase() && right.is_uppercase())
    });
    runs.filter(|run| run[0].is_alphanumeric())
        .map(|run| String::from_iter(run).to_lowercase())
        .flat_map(split_off_homework_word)
        .take(MAX_WORDS)
        .collect()
}

/// Spells a German name as it is typed without umlauts: `Schröder` becomes `Schroeder`.
pub fn without_umlauts(name: &str) -> String {
    let spellings =
        [('ä', "ae"), ('ö', "oe"), ('ü', "ue"), ('Ä', "Ae"), ('Ö', "Oe"), ('Ü', "Ue"), ('ß', "ss")];
    spellings.iter().fold(name.to_owned(), |name, (umlaut, plain)| name.replace(*umlaut, plain))
}

/// Splits a word such as `김철수과제` into the name `김철수` and the suffix `과제` ("homework").
/// The other suffixes mean "snake homework", "homework" and "submission".
fn split_off_homework_word(run: String) -> Vec<String> {
    for ending in ["뱀과제", "과제", "숙제", "제출"] {
        if let Some(name) = run.strip_suffix(ending).filter(|name| name.chars().count() >= 2) {
            return vec![name.to_owned(), ending.to_owned()];
        }
    }
    vec![run]
}

#[derive(PartialEq, Eq)]
enum Script {
    Digit,
    Hangul,
    Letter,
    Punctuation,
}

impl Script {
    fn of(character: char) -> Self {
        match character {
            '0'..='9' => Self::Digit,
            '가'..='힣' => Self::Hangul,
            _ if character.is_alphanumeric() => Self::Letter,
            _ => Self::Punctuation,
        }
    }
}

pub fn is_hangul(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|character| Script::of(character) == Script::Hangul)
}

/// Whether a word is common in file names and identifies nobody, such as `hw` or `final`.
pub fn is_filler(word: &str) -> bool {
    FILLERS.split('|').any(|filler| filler == word)
}

/// Whether the last part of a path is named like a file that a teacher gave out.
pub fn is_named_as_handout(path: &str) -> bool {
    // Match Korean words as substrings, since Korean joins words without a space, as in
    // `교수님정답` ("professor's answer").
    let matches_word =
        |word: &String, known: &str| word == known || (is_hangul(known) && word.contains(known));
    let words = words(&name_text(Path::new(path)));
    words.iter().any(|word| HANDOUT_WORDS.split('|').any(|known| matches_word(word, known)))
}

/// Whether a file name contains the name of a team. A team that is only a number or a letter must
/// have a word for "team" beside it.
pub fn mentions_team(file_name: &str, team: &str) -> bool {
    let team = words(team).concat();
    if team.is_empty() {
        return false;
    }
    let spellings = if is_digits(&team) || team.len() == 1 {
        let team_words = TEAM_WORDS.split('|');
        team_words.flat_map(|word| [format!("{team}{word}"), format!("{word}{team}")]).collect()
    } else {
        vec![team]
    };
    let name_words = words(file_name);
    let mut phrases = (1..=name_words.len()).flat_map(|length| name_words.windows(length));
    phrases.any(|phrase| spellings.contains(&phrase.concat()))
}

pub fn is_section_word(word: &str) -> bool {
    SECTION_WORDS.split('|').any(|known| known == word)
}

pub fn is_student_number(word: &str) -> bool {
    is_digits(word) && word.len() >= MIN_STUDENT_NUMBER_DIGITS
}

/// Whether a word has the form of most Korean names: a common family name and two more syllables.
pub fn looks_like_korean_name(word: &str) -> bool {
    is_hangul(word)
        && word.chars().count() == 3
        && word.starts_with(|syllable| KOREAN_FAMILY_NAMES.contains(syllable))
        && !is_filler(word)
}

/// Normalises an id for comparison. Punctuation is removed because people omit hyphens, and leading
/// zeros because spreadsheets drop them.
pub fn id_key(id: &str) -> String {
    id_key_of_words(&words(id))
}

/// Like `id_key`, for an id that is already split into words.
pub fn id_key_of_words(words: &[String]) -> String {
    let joined = words.concat();
    match joined.trim_start_matches('0') {
        "" => joined,
        _ if !is_digits(&joined) => joined,
        digits => digits.to_owned(),
    }
}

/// A person's name, split into normalised words for comparison.
#[derive(Clone, Default)]
pub struct PersonName {
    words: Vec<String>,
}

impl PersonName {
    /// Splits a name into words, and drops any student number in it.
    pub fn new(name: &str) -> Self {
        let mut words = words(name);
        words.retain(|word| !is_student_number(word));
        Self { words }
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    pub fn is_korean(&self) -> bool {
        self.words.iter().any(|word| is_hangul(word))
    }

    /// The ways of writing the whole name without spaces: with the family name first or last, and
    /// with or without middle initials.
    pub fn spellings(&self) -> BTreeSet<String> {
        let is_initial = |word: &String| word.len() == 1 && !is_digits(word);
        let mut without_initials = self.words.clone();
        without_initials.retain(|word| !is_initial(word));

        let mut spellings = rotations(&self.words);
        if without_initials.len() >= 2 {
            spellings.extend(rotations(&without_initials));
        }
        spellings
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        !self.spellings().is_disjoint(&other.spellings())
    }

    /// Whether this name is `other` plus extra words, so that `other` could be a short form of it.
    pub fn extends(&self, other: &Self) -> bool {
        self.words.len() > other.words.len()
            && other.words.iter().all(|word| self.words.contains(word))
    }

    /// Whether a word of a file's name could be a part of this name, or a misspelling of it.
    pub fn resembles(&self, word: &str) -> bool {
        let whole = self.words.concat();
        let mut parts = self.words.iter().chain([&whole]);
        parts.any(|part| {
            if is_hangul(part) {
                resembles_korean(part, word)
            } else {
                resembles_non_korean(part, word)
            }
        })
    }
}

/// Joins the words in each rotated order: `a`, `b`, `c` give `abc`, `bca` and `cab`.
fn rotations(words: &[String]) -> BTreeSet<String> {
    (0..words.len()).map(|start| words[start..].concat() + &words[..start].concat()).collect()
}

/// Whether `word` resembles a Korean name. Koreans often write only the given name (the last two
/// syllables), in Hangul or in Latin letters. The minimum lengths keep very short names from
/// matching by coincidence.
fn resembles_korean(name: &str, word: &str) -> bool {
    let length = name.chars().count();
    let given_name: String = name.chars().skip(length.saturating_sub(2)).collect();
    let latin_given_name = normalise_romanisation(&romanised(&given_name));
    (latin_given_name.len() >= 4 && normalise_romanisation(word).contains(&latin_given_name))
        || (length >= 2 && word.contains(&given_name))
        || (length >= 3 && is_within_one_edit(name, word))
}

/// Writes Hangul syllables in Latin letters, one by one.
///
/// A syllable consists of an initial consonant, one of 21 vowels, and one of 28 finals (the first
/// is empty). Unicode numbers the syllables from `가` as `(initial * 21 + vowel) * 28 + final`. So
/// each initial covers 21 * 28 = 588 syllables.
fn romanised(hangul: &str) -> String {
    const INITIALS: &str = "g|g|n|d|d|r|m|b|b|s|s||j|j|j|g|d|b|h";
    const VOWELS: &str = "a|ae|ya|yae|eo|e|yeo|ye|o|wa|wae|oe|yo|u|wo|we|wi|yu|eu|ui|i";
    const FINALS: &str = "|g|g|g|n|n|n|d|l|g|m|l|l|l|b|l|m|b|b|d|d|ng|d|d|g|d|b|d";
    let letters = |table: &'static str, index| table.split('|').nth(index).unwrap_or_default();
    let syllables =
        hangul.chars().filter_map(|syllable| (syllable as usize).checked_sub('가' as usize));
    syllables
        .flat_map(|code| {
            [
                letters(INITIALS, code / 588),
                letters(VOWELS, code / 28 % 21),
                letters(FINALS, code % 28),
            ]
        })
        .collect()
}

/// Normalises common romanisations of the same sound, as in `Minsoo` and `Minsu`.
fn normalise_romanisation(latin: &str) -> String {
    const SPELLINGS: [(&str, &str); 12] = [
        ("eo", "u"),
        ("oo", "u"),
        ("ou", "u"),
        ("wu", "u"),
        ("ee", "i"),
        ("ui", "i"),
        ("ch", "j"),
        ("sh", "s"),
        ("k", "g"),
        ("t", "d"),
        ("p", "b"),
        ("r", "l"),
    ];
    SPELLINGS.iter().fold(latin.to_owned(), |text, (spelling, plain)| text.replace(spelling, plain))
}

/// Whether `word` resembles a name that is not in Hangul. A name of two or three letters must match
/// exactly, since it would be similar to too many words.
fn resembles_non_korean(name: &str, word: &str) -> bool {
    match name.chars().count() {
        0..=1 => false,
        2..=3 => name == word,
        _ => word.contains(name) || is_within_one_edit(name, word),
    }
}

/// Whether two texts differ by at most one insertion, deletion, substitution or transposition.
pub fn is_within_one_edit(one: &str, other: &str) -> bool {
    strsim::osa_distance(one, other) <= 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_split_by_script_and_lose_their_case_and_accents() {
        assert_eq!(words("HW3_DaniëlKok(김민수A)"), ["hw", "3", "daniel", "kok", "김민수", "a"]);
        assert_eq!(words("\u{1100}\u{1161}-２"), ["가", "2"]);
    }

    #[test]
    fn id_key_ignores_leading_zeros_and_hyphens() {
        assert_eq!(id_key("00000512"), id_key("512"));
        assert_eq!(id_key("2024-00003"), id_key("202400003"));
        assert_ne!(id_key("s01"), id_key("s1"));
    }

    #[test]
    fn a_korean_name_resembles_its_spellings_in_latin_letters() {
        for (name, word) in [
            ("김민수", "minsoo"),
            ("이서연", "seoyeonlee"),
            ("박지훈", "jihoon"),
            ("최유진", "yujin"),
        ] {
            assert!(PersonName::new(name).resembles(word), "{word}");
        }
        assert!(!PersonName::new("김민수").resembles("minjun"));
    }

    #[test]
    fn a_name_is_the_same_in_either_order_and_without_its_initial() {
        let is_same = |one, other| PersonName::new(one).is_same_as(&PersonName::new(other));
        assert!(is_same("Two, Bob J.", "bob_two"));
        assert!(is_same("민수 김", "김민수"));
        assert!(is_same("O'NeilAnn", "Ann ONeil"));
        assert!(!is_same("Student A", "Student B"));
        assert!(!is_same("이준", "이준호"));
    }
}
