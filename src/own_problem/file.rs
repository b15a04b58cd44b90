//! Reading a problem file, which names a problem's programs and says how outputs are compared.

use std::path::{Path, PathBuf, absolute};

use serde::Deserialize;
use toml::{Spanned, Value};

use super::draws::{ALL_GENERATORS, family_of};
use crate::files::encoding::{name_text, to_nfc};
use crate::files::read::read_text;
use crate::files::toml_text::TomlText;
use crate::files::{FileError, LineError};
use crate::judge::{OutputComparison, Tolerance};
use crate::text::{Message, Quoted, messages, quoted};

const FORMAT: u32 = 1;

messages! {
    enum ProblemFileError {
        NoSolution,
        /// The file that a key names does not exist.
        NoSuchFile(PathBuf),
        UnknownInputs(Quoted),
        UnknownComparison,
        BadTolerance,
        /// `generators` is neither a path nor a list of paths.
        BadGenerators,
        /// A generator's name, without its extension, is the same as another generator's, or is the
        /// reserved name `all`.
        FamilyTaken(Quoted),
        BadName,
    }
}

/// A problem file that has been checked. Its paths are relative to the working folder.
#[derive(Debug, PartialEq)]
pub struct ProblemFile {
    pub path: PathBuf,
    pub name: String,
    pub has_snake_inputs: bool,
    pub solution: PathBuf,
    pub generators: Vec<PathBuf>,
    pub validator: Option<PathBuf>,
    /// How outputs are compared, or `None` if the file does not say, so that the suite's setting
    /// applies.
    pub compare: Option<StatedComparison>,
    pub statement: Option<PathBuf>,
}

#[derive(Debug, PartialEq)]
pub enum StatedComparison {
    Rule(OutputComparison),
    Checker(PathBuf),
}

/// The keys of a problem file. Each value keeps its position in the text, for error messages.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ProblemKeys {
    #[serde(rename = "format")]
    _format: Option<i64>,
    name: Option<Spanned<String>>,
    inputs: Option<Spanned<String>>,
    solution: Option<Spanned<String>>,
    generators: Option<Spanned<Value>>,
    validator: Option<Spanned<String>>,
    compare: Option<Spanned<Value>>,
    statement: Option<Spanned<String>>,
}

impl ProblemFile {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::parse(&read_text(path)?, path).map_err(|error| error.in_file(path))
    }

    fn parse(text: &str, path: &Path) -> Result<Self, LineError> {
        let text = TomlText::new(text);
        text.stated_format(FORMAT)?;
        let keys: ProblemKeys = text.parse()?;
        let folder = path.parent().unwrap_or(Path::new(""));
        let file = |name: &String| existing_file(folder, name);

        let solution = convert(&text, &keys.solution, file)?;
        Ok(Self {
            path: path.to_owned(),
            name: convert(&text, &keys.name, |name| checked_name(name))?
                .unwrap_or_else(|| default_name(path)),
            has_snake_inputs: convert(&text, &keys.inputs, |name| require_snake(name))?.is_some(),
            solution: solution.ok_or(LineError::new(1, ProblemFileError::NoSolution))?,
            generators: convert(&text, &keys.generators, |value| generators(folder, value))?
                .unwrap_or_default(),
            validator: convert(&text, &keys.validator, file)?,
            compare: convert(&text, &keys.compare, |value| comparison(folder, value))?,
            statement: convert(&text, &keys.statement, file)?,
        })
    }

    /// Returns the name of the comparison, as a suite stores it in `baem-problem.toml`.
    pub(super) fn comparison_name(&self) -> &'static str {
        let rule = match self.compare {
            Some(StatedComparison::Checker(_)) => return "checker",
            Some(StatedComparison::Rule(rule)) => rule,
            None => OutputComparison::Words,
        };
        let named = OutputComparison::NAMED.into_iter().find(|(_, named)| *named == rule);
        named.map_or("tolerance", |(name, _)| name)
    }
}

/// Converts the value of a key, if the file has that key. An error gets the key's line.
fn convert<Stated, Converted>(
    text: &TomlText,
    key: &Option<Spanned<Stated>>,
    converter: impl FnOnce(&Stated) -> Result<Converted, ProblemFileError>,
) -> Result<Option<Converted>, LineError> {
    let Some(value) = key else {
        return Ok(None);
    };
    converter(value.get_ref()).map(Some).map_err(|cause| text.error(value, Message::from(cause)))
}

/// Returns the path of a file that the problem file in `folder` names. Backslashes separate folders
/// on every system, so that a problem written on Windows works everywhere.
fn existing_file(folder: &Path, name: &str) -> Result<PathBuf, ProblemFileError> {
    let path = folder.join(name.trim().replace('\\', "/"));
    if path.is_file() { Ok(path) } else { Err(ProblemFileError::NoSuchFile(path)) }
}

fn checked_name(name: &str) -> Result<String, ProblemFileError> {
    let name = name.trim();
    if name.is_empty() || name.contains(char::is_control) {
        return Err(ProblemFileError::BadName);
    }
    Ok(to_nfc(name))
}

/// Names a problem after its file. A file called `problem.toml` says nothing about its problem, so
/// the name of its folder is taken.
fn default_name(path: &Path) -> String {
    let stem = name_text(&path.with_extension(""));
    if !stem.eq_ignore_ascii_case("problem") {
        return to_nfc(&stem);
    }
    let path = dunce::canonicalize(path).or_else(|_| absolute(path)).unwrap_or_default();
    to_nfc(&path.parent().map_or(stem, name_text))
}

fn require_snake(name: &str) -> Result<(), ProblemFileError> {
    if name.trim().eq_ignore_ascii_case("snake") {
        Ok(())
    } else {
        Err(ProblemFileError::UnknownInputs(quoted(name)))
    }
}

fn generators(folder: &Path, value: &Value) -> Result<Vec<PathBuf>, ProblemFileError> {
    let names = match value {
        Value::Array(names) => &names[..],
        single => std::slice::from_ref(single),
    };
    let mut families = vec![ALL_GENERATORS.to_owned()];
    let mut paths = Vec::new();
    for name in names {
        let path = existing_file(folder, name.as_str().ok_or(ProblemFileError::BadGenerators)?)?;
        let family = family_of(&path);
        if families.contains(&family) {
            return Err(ProblemFileError::FamilyTaken(quoted(&family)));
        }
        families.push(family);
        paths.push(path);
    }
    Ok(paths)
}

fn comparison(folder: &Path, value: &Value) -> Result<StatedComparison, ProblemFileError> {
    if let Some(name) = value.as_str() {
        let mut rules = OutputComparison::NAMED.into_iter();
        let rule = rules.find(|(known, _)| name.trim().eq_ignore_ascii_case(known));
        let (_, rule) = rule.ok_or(ProblemFileError::UnknownComparison)?;
        return Ok(StatedComparison::Rule(rule));
    }

    let table = value.as_table().filter(|table| table.len() == 1);
    match table.and_then(|table| table.iter().next()) {
        Some((key, Value::String(name))) if key == "checker" => {
            Ok(StatedComparison::Checker(existing_file(folder, name)?))
        }
        Some((key, bound)) if key == "tolerance" => {
            let bound = bound.as_float().or(bound.as_integer().map(|whole| whole as f64));
            let tolerance =
                bound.and_then(Tolerance::below_one).ok_or(ProblemFileError::BadTolerance)?;
            Ok(StatedComparison::Rule(OutputComparison::Numbers(tolerance)))
        }
        _ => Err(ProblemFileError::UnknownComparison),
    }
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;
    use crate::files::atomic::write_with_folders;
    use crate::text::ToMessage;

    /// Reads `content` as `sums/problem.toml`, beside a few empty sources.
    fn read(content: impl AsRef<[u8]>) -> Result<ProblemFile, String> {
        let root = TempDir::new().unwrap();
        let folder = root.path().join("sums");
        for name in ["a.py", "a.cpp", "b.py", "all.py", "src/c.py"] {
            write_with_folders(&folder.join(name), "").unwrap();
        }
        let path = folder.join("problem.toml");
        std::fs::write(&path, content).unwrap();
        ProblemFile::read(&path).map_err(|error| error.to_message().to_string())
    }

    #[test]
    fn a_solution_is_enough() {
        let file = read("solution = 'a.py'").unwrap();
        assert_eq!((file.name.as_str(), file.comparison_name()), ("sums", "words"));
        assert!(file.solution.ends_with("sums/a.py") && !file.has_snake_inputs);
    }

    #[test]
    fn each_comparison_is_read() {
        for (line, name) in [
            ("compare = 'Lines'", "lines"),
            ("compare = 'exact'", "exact"),
            ("compare = { tolerance = 1e-6 }", "tolerance"),
            ("compare.tolerance = 0", "tolerance"),
            ("[compare]\nchecker = 'a.cpp'", "checker"),
        ] {
            assert_eq!(read(format!("solution = 'a.py'\n{line}")).unwrap().comparison_name(), name);
        }
    }

    #[test]
    fn a_file_is_read_as_windows_saves_it() {
        let text =
            "name = '두 수의 합 구하기'\r\nsolution = 'src\\c.py'\r\ngenerators = 'b.py'\r\n";
        let utf16 = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let cp949 = encoding_rs::EUC_KR.encode(text).0.into_owned();
        for bytes in [format!("\u{FEFF}{text}").into_bytes(), utf16, cp949] {
            let file = read(bytes).unwrap();
            assert_eq!((file.name.as_str(), file.generators.len()), ("두 수의 합 구하기", 1));
        }
    }

    #[test]
    fn an_error_has_its_line_and_its_cause() {
        for (line, cause) in [
            ("format = 2", "format 2 is not known"),
            ("generator = 'b.py'", "unknown field `generator`"),
            ("validator = 'gone.py'", "gone.py"),
            ("inputs = 'tetris'", "`tetris`"),
            ("name = ' '", "`name`"),
            ("generators = ['a.py', 'a.cpp']", "`a`"),
            ("generators = ['all.py']", "`all`"),
            ("generators = [1]", "list"),
            ("compare = 'tokens'", "\"exact\""),
            ("compare = { tolerance = -1 }", "tolerance is"),
            ("compare = { tolerance = 1, checker = 'a.cpp' }", "\"exact\""),
        ] {
            let error = read(format!("solution = 'a.py'\n{line}")).unwrap_err();
            assert!(error.contains("problem.toml:2: ") && error.contains(cause), "{error}");
        }
        assert!(read("name = 'x'").unwrap_err().contains("`solution"));
    }
}
