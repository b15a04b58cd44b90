//! One owner's work: the parts that it came in, the programs in it, and what was left unread.

use std::path::PathBuf;

use super::{Entry, Submission};
use crate::judge::Fingerprint;
use crate::text::Message;

/// An entry as part of one owner's work.
pub struct Part {
    pub entry: Entry,
    /// Its path for reports.
    pub shown: PathBuf,
    /// Its path as the owner's other files see it, without what the LMS added. It is empty for a
    /// folder that is the root of the work.
    pub seen: PathBuf,
}

#[derive(Default)]
pub struct AssembledWork {
    /// In the natural order of their names.
    pub programs: Vec<FoundProgram>,
    /// Everything that could be a better program and is not tried. Ordinary clutter is not listed.
    pub unread: Vec<Unread>,
    /// Remarks on the work as a whole, such as that it is empty. The owner may read them.
    pub notes: Vec<Message>,
}

pub struct FoundProgram {
    pub submission: Submission,
    pub origin: ProgramOrigin,
    /// The fingerprint of all its text, whatever the encoding and the line ends. It recognises a
    /// file that several owners share.
    pub content: Fingerprint,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ProgramOrigin {
    /// A source file, a notebook, a text box, or a text file that is wholly code.
    Source,
    /// A block of code inside a README or another document of prose.
    Quoted,
}

#[derive(Debug, Clone)]
pub struct Unread {
    /// As reports show it.
    pub path: PathBuf,
    pub kind: UnreadKind,
    pub cause: Message,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum UnreadKind {
    /// Code or an archive that baem did not or could not read or try.
    Code,
    /// A document or a picture, which may show code.
    Document,
}
