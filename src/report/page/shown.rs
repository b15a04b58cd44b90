//! A string type for the HTML page's data. It can only be made from a message, so its control
//! characters are always escaped.

use serde::Serialize;

use crate::text::ToMessage;

#[derive(Default, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Shown(String);

pub fn shown(text: impl ToMessage) -> Shown {
    Shown(text.to_message().to_string())
}
