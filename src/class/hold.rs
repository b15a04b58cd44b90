//! The reasons why baem gives no mark.

use crate::text::{Message, Quoted, messages};

messages! {
    pub enum Hold {
        NoOwner(OwnerDoubt),
        MayBeTheirs(Message),
        NamesAnother { file: String },
        SameId,
        SameName,
        NamedInWork { file: String },
        NotInDownload(Quoted),
        RemarkOnSheet(Quoted),
        NoProgram(Message),
        Unread(Message),
        NotRun(Message),
        Readme { file: String },
        SharedFile { file: String, others: usize },
        Example { file: String },
        Draft(Quoted),
        UnknownMaximum(Message),
        FailsUnseen { file: String },
        Locked,
    }

    /// Why a hand-in is given to no student.
    pub enum OwnerDoubt {
        NotOnRoster,
        NoSuchTeam,
        SeveralStudents(Vec<usize>),
        OtherId { line: usize },
        OtherName { line: usize },
        IdMayBeMistyped { line: usize },
        IdByChance { line: usize },
        RivalHandIn { line: usize },
    }
}

impl Hold {
    /// The value of the `held` column. Scripts parse these codes, so they must stay stable.
    pub fn code(&self) -> &'static str {
        match self {
            Self::NoOwner(_) => "no-owner",
            Self::MayBeTheirs(_)
            | Self::NamesAnother { .. }
            | Self::SameId
            | Self::SameName
            | Self::NamedInWork { .. } => "owner-unclear",
            Self::NotInDownload(_) | Self::RemarkOnSheet(_) => "not-in-download",
            Self::NoProgram(_) => "no-program",
            Self::Unread(_) => "unread",
            Self::NotRun(_) => "not-run",
            Self::Readme { .. } => "readme",
            Self::SharedFile { .. } | Self::Example { .. } => "shared-file",
            Self::Draft(_) => "draft",
            Self::UnknownMaximum(_) => "unknown-maximum",
            Self::FailsUnseen { .. } => "fails-unseen",
            Self::Locked => "locked",
        }
    }
}
