//! The supported programming languages: the build and run commands, the file extensions, and the
//! extra time and memory of each. They are defined in TOML files, which a user can override.

mod entry;
mod error;
mod language;
mod sanitize;
mod screening;
mod support;
mod table;
mod template;

pub use language::{Dialect, HostKind, Language, Shortcut, Tool};
pub use sanitize::{SanitizerFlags, SanitizerMode};
pub use screening::Screening;
pub use support::{SUPPORT_FOLDER, write_support};
pub use table::Languages;
pub use template::{CommandLine, Values};
