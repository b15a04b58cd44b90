//! The reasons why baem *holds* a mark, that is, does not write it but leaves it for the teacher to
//! decide.
//!
//! A *hand-in* is a file, folder or zip that a student submitted. The *download* is the folder or
//! zip with all hand-ins. The *roster*, or *sheet*, is the teacher's spreadsheet of students. A
//! *handout* is a file that the teacher gave to the class.

use crate::text::{Message, Quoted, messages};

/// The codes of the holds that ask whose work a hand-in is.
pub const NO_OWNER: &str = "no-owner";
pub const OWNER_UNCLEAR: &str = "owner-unclear";

messages! {
    pub enum Hold {
        /// The hand-in could not be matched to a student.
        NoOwner(OwnerDoubt),
        /// These files are not graded for the student, but may be the student's and could change
        /// the mark.
        MayBeTheirs(Message),
        /// The best program contains another student's name or id.
        NamesAnother { file: String },
        /// The teacher named a program to settle a hold, but this other one earns more.
        PassedOver { file: String },
        /// A hand-in under a different name has the same student number.
        SameId,
        /// Another hand-in has the same name, and may or may not be from the same student.
        SameName,
        /// The student submitted nothing, but is named in somebody else's hand-in.
        NamedInWork { file: String },
        /// The sheet shows a submission, but the download has none.
        NotInDownload(Quoted),
        /// The download has nothing from the student, but the sheet has a comment or a deadline
        /// extension.
        RemarkOnSheet(Quoted),
        /// The work contains no program.
        NoProgram(Message),
        /// A file that was not read may contain a better program.
        Unread(Message),
        /// A program was not run on every case.
        NotRun(Message),
        /// The best program is only quoted in a README or another document.
        Readme { file: String },
        /// The best program is also in other hand-ins, so it may be a handout.
        SharedFile { file: String, others: usize },
        /// The best program is named like a handout, and the student also has a worse one.
        Example { file: String },
        /// The sheet's status suggests that the work is a draft.
        Draft(Quoted),
        /// The score cannot be converted to a mark, since the maximum mark is unknown.
        UnknownMaximum(Message),
        /// The program passes the public test cases but fails most newly generated cases, so its
        /// answers may be hard-coded.
        FailsUnseen { file: String },
        /// Moodle does not allow this grade to be changed.
        Locked,
        /// The student submitted nothing and is hidden or struck through on the sheet, so may have
        /// left the course.
        CrossedOut,
        /// The download has nothing from anybody in the student's section.
        SectionAbsent(Quoted),
        /// The row has no work and, unlike most rows, no id.
        MayBeNoStudent,
        /// The teacher has noted something that may override what the work earns.
        RemarkOnMark(Quoted),
        /// The mark's cell on the roster cannot be filled, for this reason.
        CellInUse(Message),
        /// This notebook scores higher when its cells are run in another order than from top to
        /// bottom.
        CellOrder { file: String },
        /// This status, cell or file name does not make clear whether the work was late enough for
        /// a penalty.
        MayBeLate(Quoted),
        /// The work was late, but this status, cell or file name does not say by how many days.
        UnknownDaysLate(Quoted),
        /// Moodle's status, such as `2 days late`, omits the minutes, and a day that has begun is
        /// charged in full. So the number of late days may be `day` (3 in the example) or one less.
        MayHaveBegunDay { status: Quoted, day: u32 },
    }

    /// Why a hand-in is not assigned to any student.
    pub enum OwnerDoubt {
        NotOnRoster,
        /// The sheet has no team of this name.
        NoSuchTeam,
        /// The file name matches the students on these lines of the roster.
        SeveralStudents(Vec<usize>),
        /// The name matches this line of the roster, but the id does not.
        OtherId { line: usize },
        /// The id matches this line of the roster, but the name does not.
        OtherName { line: usize },
        /// The id matches this line of the roster. But a classmate with a similar id has no
        /// hand-in, and may have sent this file with a mistyped id.
        IdMayBeMistyped { line: usize },
        /// The id on this line of the roster is so short that it may be in the file name by
        /// coincidence.
        IdByChance { line: usize },
        /// A differently named hand-in matches the same line of the roster.
        RivalHandIn { line: usize },
    }
}

impl Hold {
    /// Returns the value for the `held` column of the CSV reports. Scripts parse these codes, so
    /// they must stay stable.
    pub fn code(&self) -> &'static str {
        match self {
            Self::NoOwner(_) => NO_OWNER,
            Self::MayBeTheirs(_)
            | Self::NamesAnother { .. }
            | Self::PassedOver { .. }
            | Self::SameId
            | Self::SameName
            | Self::NamedInWork { .. } => OWNER_UNCLEAR,
            Self::NotInDownload(_)
            | Self::RemarkOnSheet(_)
            | Self::CrossedOut
            | Self::SectionAbsent(_)
            | Self::MayBeNoStudent => "not-in-download",
            Self::NoProgram(_) => "no-program",
            Self::Unread(_) => "unread",
            Self::NotRun(_) => "not-run",
            Self::Readme { .. } => "readme",
            Self::SharedFile { .. } | Self::Example { .. } => "shared-file",
            Self::Draft(_) => "draft",
            Self::UnknownMaximum(_) => "unknown-maximum",
            Self::FailsUnseen { .. } => "fails-unseen",
            Self::RemarkOnMark(_) => "remark",
            Self::Locked => "locked",
            Self::CellInUse(_) => "cell-in-use",
            Self::CellOrder { .. } => "cell-order",
            Self::MayBeLate(_) | Self::UnknownDaysLate(_) | Self::MayHaveBegunDay { .. } => {
                "late-unclear"
            }
        }
    }
}
