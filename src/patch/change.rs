//! `Patch`: a tested change to one source file, as reports show it and as `patch` applies it.

use serde::{Deserialize, Serialize};

use crate::text::{Message, messages};

/// A change that made a solver pass every case. The field names are part of the shard format.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Patch {
    /// The name of the changed file, without its folders.
    pub source: String,
    /// The first line that changes, or the line after which the patch inserts.
    pub line: u32,
    pub hunks: Vec<Hunk>,
    /// How many cases the patched program passed.
    pub cases: usize,
    /// The unified diff, in the encoding and with the line ends of the file as it was saved.
    #[serde(with = "hex")]
    pub diff: Vec<u8>,
}

/// Changed lines that are close together, with the unchanged lines around them.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Hunk {
    pub lines: Vec<HunkLine>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct HunkLine {
    pub kind: LineKind,
    /// The line's number in the user's file. An added line has none.
    pub number: Option<u32>,
    /// The decoded text without its line end, and with its tabs expanded to spaces.
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LineKind {
    Context,
    Removed,
    Added,
}

messages! {
    enum PatchText {
        Headline { line: u32, source: String, cases: usize },
    }
}

impl Patch {
    /// Says where the change is, and how many cases the patched program passed.
    pub fn headline(&self) -> Message {
        let source = self.source.clone();
        PatchText::Headline { line: self.line, source, cases: self.cases }.into()
    }
}

impl LineKind {
    /// Returns the character that starts such a line in a unified diff.
    pub fn sign(self) -> char {
        match self {
            Self::Context => ' ',
            Self::Removed => '-',
            Self::Added => '+',
        }
    }
}
