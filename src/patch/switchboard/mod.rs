//! A *switchboard*: one program that holds hundreds of edits, each of which a run can switch on.
//! Mutation testing calls this a mutant schema.
//!
//! Each place that some edit changes is a *site*, and each distinct text for it is a *variant*. The
//! statement `t += 1` with two variants becomes, in outline:
//!
//! ```text
//! if on[7] == 1: t += 2
//! if on[7] == 2: t -= 1
//! if on[7] == 0: t += 1
//! ```
//!
//! When the program starts, it fills `on` from a small file. That file also gives it *fuel*: the
//! number of loop iterations and calls after which it exits, so that an edit that causes an endless
//! loop wastes only milliseconds. The `.txt` files in this folder hold each language's code for
//! reading the file and counting fuel.

mod sites;
mod writer;

use std::collections::HashMap;
use std::fmt::Write;

use sites::Site;
use writer::{LineOrigin, Variants, write_program};

use super::edit::{Edit, Splice, dedented, with_replaced};
use super::syntax::Syntax;

pub use writer::OUT_OF_FUEL;

pub struct Switchboard {
    /// The program's source.
    pub text: String,
    /// For each edit, the variants that it switches on.
    settings: Vec<Vec<Setting>>,
    /// For each line of `text`, the site or the variant that it belongs to.
    origins: Vec<Option<LineOrigin>>,
}

#[derive(Clone, Copy)]
struct Setting {
    site: usize,
    /// Variants count from 1, since 0 stands for the original code.
    variant: usize,
}

/// Tells whether a switchboard can hold the edit.
pub(super) fn can_switch(syntax: &Syntax, edit: &Edit) -> bool {
    edit.splices.iter().all(|splice| Site::of(splice, syntax).is_some())
}

impl Switchboard {
    /// Writes the program for `edits`, none of which may need its own build.
    pub fn new(syntax: &Syntax, edits: &[&Edit]) -> Self {
        let mut sites: HashMap<Site, Variants> = HashMap::new();
        let mut settings = Vec::new();
        for edit in edits {
            let mut own_settings = Vec::new();
            for (site, text) in variants_of(syntax, edit) {
                let next_number = sites.len();
                let variants = sites
                    .entry(site)
                    .or_insert(Variants { number: next_number, texts: Vec::new() });
                let known = variants.texts.iter().position(|other| *other == text);
                let index = known.unwrap_or_else(|| {
                    variants.texts.push(text);
                    variants.texts.len() - 1
                });
                own_settings.push(Setting { site: variants.number, variant: index + 1 });
            }
            settings.push(own_settings);
        }
        let program = write_program(syntax, &sites);
        Self { text: program.text, settings, origins: program.origins }
    }

    /// Returns the content of the file that switches on the edit with this index. If `edit` is
    /// `None`, the file makes the program run the original code.
    pub fn switches(&self, edit: Option<usize>, fuel: u32) -> String {
        let mut text = fuel.to_string();
        for Setting { site, variant } in edit.iter().flat_map(|&edit| &self.settings[edit]) {
            write!(text, " {site} {variant}").ok();
        }
        text
    }

    /// Tells whether the edit with this index may be the cause of a compile error at `line`.
    pub fn may_break_line(&self, edit: usize, line: usize) -> bool {
        let origin = line.checked_sub(1).and_then(|index| *self.origins.get(index)?);
        origin.is_some_and(|origin| {
            self.settings[edit].iter().any(|setting| {
                setting.site == origin.site
                    && origin.variant.is_none_or(|variant| variant == setting.variant)
            })
        })
    }
}

/// Returns the text that `edit` gives each site that it changes. The text of a deleted statement is
/// empty.
fn variants_of(syntax: &Syntax, edit: &Edit) -> Vec<(Site, String)> {
    let mut variants: Vec<(Site, String)> = Vec::new();
    for splice in &edit.splices {
        let site = Site::of(splice, syntax).expect("the edit needs no build of its own");
        if variants.iter().any(|(earlier, _)| *earlier == site) {
            continue;
        }
        let text = match (splice, site) {
            (Splice::Insert { text, .. }, _) => text.clone(),
            (Splice::Replace { .. }, Site::Statement(id) | Site::Expression(id)) => {
                let code = syntax.node(id);
                let replacements = edit.splices.iter().filter_map(|other| match other {
                    Splice::Replace { node, text } if code.contains(syntax.node(*node)) => {
                        Some((syntax.node(*node), text.as_str()))
                    }
                    _ => None,
                });
                dedented(&with_replaced(code, replacements), code.indent())
            }
            _ => String::new(),
        };
        variants.push((site, text));
    }
    variants
}
