//! What `doctor` found, as text.

use std::path::PathBuf;

use console::{Alignment, style};

use super::columns::line_up;
use crate::files::printable::escape_controls;
use crate::files::text::path_text;
use crate::judge::{Checked, Protection, Settings, stack_limit};

pub struct DoctorReport<'a> {
    pub settings: &'a Settings,
    pub toolchains: &'a [Checked],
    pub languages_file: Option<PathBuf>,
}

impl DoctorReport<'_> {
    pub fn render(&self) -> String {
        [self.languages(), self.protections(), self.surroundings()].join("\n")
    }

    fn languages(&self) -> String {
        let rows = self.toolchains.iter().map(|checked| {
            let (state, detail) = match &checked.found {
                Ok(description) => (style("ready").green(), description.clone()),
                Err(error) => (style("SKIP").yellow(), error.to_string()),
            };
            let endings = self.settings.languages.endings_of(&checked.language);
            let endings: Vec<_> = endings.map(|ending| format!(".{ending}")).collect();
            [
                escape_controls(&checked.language),
                escape_controls(&endings.join(" ")),
                format!("{:?}", checked.limits.cpu),
                checked.limits.memory.to_string(),
                state.to_string(),
                escape_controls(&detail),
            ]
        });
        let columns = [
            ("language", Alignment::Left),
            ("endings", Alignment::Left),
            ("time", Alignment::Right),
            ("memory", Alignment::Right),
            ("state", Alignment::Left),
            ("toolchain", Alignment::Left),
        ];
        line_up(columns, rows.collect())
    }

    fn protections(&self) -> String {
        let rows = Protection::ALL.map(|protection| {
            let state = match self.settings.sandbox.keeps(protection) {
                true => style("stopped").green(),
                false => style("NOT stopped").red(),
            };
            [protection.act().to_owned(), state.to_string()]
        });
        let columns = ["a solver that tries to", "is"].map(|title| (title, Alignment::Left));
        line_up(columns, rows.into())
    }

    fn surroundings(&self) -> String {
        let sandbox = self.settings.sandbox;
        let means = sandbox.kernel().map(|kernel| format!(" ({kernel})"));
        let stack = stack_limit().map_or("no limit".to_owned(), |limit| {
            format!("{limit}, the system's hard limit; deep recursion may crash")
        });
        let cache = self.settings.cache.as_ref().map(|cache| {
            let used = cache.size().as_kib().div_ceil(1024);
            format!(
                "{} ({used}M of {})",
                path_text(&cache.folder),
                cache.capacity
            )
        });
        let table = self.languages_file.as_deref().map(path_text);
        let lines = [
            (
                "sandbox",
                sandbox.state().to_owned() + &means.unwrap_or_default(),
            ),
            ("stack", stack),
            ("build cache", cache.unwrap_or("none".to_owned())),
            ("your languages", table.unwrap_or("none".to_owned())),
        ];
        let lines =
            lines.map(|(label, value)| format!("{label:<14}  {}\n", escape_controls(&value)));
        lines.concat()
    }
}
