//! Text for the page, which can only be made from a message and so is always escaped.

use serde::Serialize;

use crate::text::ToMessage;

#[derive(Default, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Shown(String);

pub fn shown(text: impl ToMessage) -> Shown {
    Shown(text.to_message().to_string())
}
