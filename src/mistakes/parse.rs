//! Reading the name of a model, as `--mistake` takes it: `form [condition] + form`.

use super::Model;
use super::flaw::Bounded;
use super::forms::{flaws_bounding, mistake_names, plain_slips};
use super::slip::{Condition, Slip};
use crate::text::{Message, Quoted, messages, quoted};

messages! {
    pub enum ModelError {
        UnknownMistake { name: Quoted, known: Vec<&'static str> },
        UnknownForm { name: Quoted, example: Quoted },
        UnknownCondition { name: Quoted, mistake: &'static str, known: Vec<&'static str> },
        NoCondition { mistake: &'static str },
        Size(Message),
    }
}

/// The model with exactly this name. After it come the other forms of a mistake that is named alone
/// and without a label. Never empty.
pub fn models_named(name: &str) -> Result<Vec<Model>, ModelError> {
    let mut depth = 0i32;
    let parts = name.split(|character| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        character == '+' && depth == 0
    });
    let parts: Vec<_> = parts.map(slips_named).collect::<Result<_, _>>()?;
    match &parts[..] {
        [forms] => Ok(forms.iter().map(|&slip| slip.into()).collect()),
        _ => match Model::of(parts.iter().map(|forms| forms[0])) {
            Ok(model) => Ok(vec![model]),
            Err(error) => Err(ModelError::Size(error.into())),
        },
    }
}

fn slips_named(text: &str) -> Result<Vec<Slip>, ModelError> {
    let (form, condition) = match text.trim().strip_suffix(']').and_then(|it| it.split_once('[')) {
        Some((form, condition)) => (form.trim(), Some(condition.trim())),
        None => (text.trim(), None),
    };
    let mistake = form.split('(').next().unwrap_or_default().trim();
    let digits = form.split(|it: char| !it.is_ascii_digit());
    let number = digits.filter_map(|it| it.parse::<u32>().ok()).next();
    // A label may state the first value that is too large.
    let numbers = number.into_iter().flat_map(|it| [it, it.saturating_sub(1)]);
    let numbered =
        numbers.flat_map(|most| Bounded::ALL.map(|bounded| flaws_bounding(bounded, most)));
    let all = plain_slips().iter().copied();
    let all = all.chain(numbered.flatten().map(Slip::from));
    let mut forms: Vec<_> = all.filter(|it| it.flaw.mistake() == mistake).collect();
    let Some(&last) = forms.last() else {
        let (name, known) = (quoted(mistake), mistake_names());
        return Err(ModelError::UnknownMistake { name, known });
    };
    forms.retain(|&slip| form == mistake || Model::from(slip).name() == form);
    if forms.is_empty() {
        let (name, example) = (quoted(form), quoted(&Model::from(last).name()));
        return Err(ModelError::UnknownForm { name, example });
    }
    let Some(condition) = condition else {
        return Ok(forms);
    };
    let (mistake, allowed) = (last.flaw.mistake(), Condition::for_flaw(forms[0].flaw));
    match condition.parse().ok().filter(|it| allowed.contains(it)) {
        Some(when) => Ok(forms.iter().map(|&slip| Slip { when, ..slip }).collect()),
        None if allowed.is_empty() => Err(ModelError::NoCondition { mistake }),
        None => Err(ModelError::UnknownCondition {
            name: quoted(condition),
            mistake,
            known: allowed.iter().map(|&it| it.into()).collect(),
        }),
    }
}
