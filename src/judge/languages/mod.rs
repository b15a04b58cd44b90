//! Programming languages as data: the commands, allowances and extensions of each.

mod entry;
mod error;
mod language;
mod sanitize;
mod support;
mod table;
mod template;

pub use language::{Dialect, HostKind, Language, Shortcut, Tool};
pub use sanitize::{Sanitized, SanitizerFlags};
pub use support::{SUPPORT_FOLDER, write_support};
pub use table::Languages;
pub use template::{CommandLine, Values};
