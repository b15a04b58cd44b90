//! Chooses the language of baem's own text. This happens before clap parses the arguments, because
//! the help and the usage errors need the language.

use std::env;

use super::messages::UsageError;
use crate::text::{Lang, LangChoice, quoted};

const LANG_VARIABLE: &str = "BAEM_LANG";

/// Takes the language from `--lang`, then `BAEM_LANG`, then the system locale.
///
/// If `BAEM_LANG` is invalid, the locale is used and the error is returned for the caller to print
/// as a warning.
pub fn choose() -> Result<(), UsageError> {
    if let Some(lang) = from_arguments() {
        Lang::choose(LangChoice::FromFlag(lang));
        return Ok(());
    }

    let value = env::var_os(LANG_VARIABLE).unwrap_or_default().to_string_lossy().into_owned();
    let is_set = !value.is_empty();
    let from_variable = if is_set { Lang::named(&value) } else { None };
    let from_locale = || Lang::named(&sys_locale::get_locale()?);
    let lang = from_variable.or_else(from_locale).unwrap_or(Lang::English);
    Lang::choose(LangChoice::FromEnvironment(lang));

    if is_set && from_variable.is_none() {
        let cause = UsageError::UnknownLang(quoted(&value)).into();
        return Err(UsageError::BadVariable { variable: LANG_VARIABLE, cause });
    }
    Ok(())
}

/// Returns the language that the last `--lang` on the command line names.
fn from_arguments() -> Option<Lang> {
    let words: Vec<String> = env::args_os()
        .skip(1)
        .map(|word| word.to_string_lossy().into_owned())
        .take_while(|word| word != "--")
        .collect();
    let mut values = words.iter().enumerate().filter_map(|(index, word)| match word.as_str() {
        "--lang" => Some(words.get(index + 1)?.as_str()),
        _ => word.strip_prefix("--lang="),
    });
    Lang::named(values.next_back()?)
}
