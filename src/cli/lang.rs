//! Choosing the language. That comes before the arguments are parsed, since their help and errors use it.

use std::env;

use super::messages::UsageError;
use crate::text::{Lang, LangChoice, quoted};

const VARIABLE: &str = "BAEM_LANG";

/// `--lang`, else the variable, else the system's locale. A variable that names no language is passed over, and is the error.
pub fn choose() -> Result<(), UsageError> {
    if let Some(lang) = typed() {
        Lang::choose(LangChoice::Typed(lang));
        return Ok(());
    }
    let variable = env::var_os(VARIABLE).filter(|it| !it.is_empty());
    let variable = variable.map(|it| it.to_string_lossy().into_owned());
    let named = variable.as_deref().and_then(Lang::named);
    let of_system = || Lang::named(&sys_locale::get_locale()?);
    Lang::choose(LangChoice::FromEnvironment(named.or_else(of_system).unwrap_or(Lang::English)));
    match (variable, named) {
        (Some(value), None) => Err(UsageError::BadVariable {
            variable: VARIABLE,
            cause: UsageError::UnknownLang(quoted(&value)).into(),
        }),
        _ => Ok(()),
    }
}

fn typed() -> Option<Lang> {
    let words = env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let words: Vec<_> = words.take_while(|word| word != "--").collect();
    let mut values = words.iter().enumerate().filter_map(|(index, word)| match word.as_str() {
        "--lang" => Some(words.get(index + 1)?.as_str()),
        _ => word.strip_prefix("--lang="),
    });
    Lang::named(values.next_back()?)
}
