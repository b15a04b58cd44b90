//! Pieces of HTML that a report stores once, and that its script copies to where they are needed.
//!
//! A thousand solvers may fail the same hundred cases. So the page holds each input, replay and
//! note once, in a `<template>`, and its data says which of them belong to each run.

use maud::{Markup, html};
use rustc_hash::FxHashMap;
use serde::Serialize;

/// The position of a part among the page's templates.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct PartId(usize);

#[derive(Default)]
pub struct SharedParts {
    parts: Vec<Markup>,
    ids_by_html: FxHashMap<String, PartId>,
}

impl SharedParts {
    /// Stores `part`, unless an equal one is stored already.
    pub fn add(&mut self, part: Markup) -> PartId {
        *self.ids_by_html.entry(part.0.clone()).or_insert_with(|| {
            self.parts.push(part);
            PartId(self.parts.len() - 1)
        })
    }

    pub fn get(&self, id: PartId) -> Markup {
        self.parts[id.0].clone()
    }

    pub fn templates(&self) -> Markup {
        html! { div #parts hidden { @for part in &self.parts { template { (part) } } } }
    }
}
