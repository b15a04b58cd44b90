//! Why a roster is refused, and why its maximum may be unknown.

use crate::files::numeral::NumeralError;
use crate::subtask::{Points, PointsError};
use crate::text::{Quoted, messages};

messages! {
    pub enum RosterError {
        NoHeader,
        SeveralSheets(Vec<Quoted>),
        NoStudents,
        TooManyStudents { max: usize },
        BadId(NumeralError),
        RepeatedId { id: Quoted, line: usize },
        NoLmsId,
        BadMaximum(PointsError),
        OtherMaximum { stated: Points, typed: Points },
        NotByPoints,
        NoSuchColumn { name: Quoted, columns: Vec<Quoted> },
        SeveralColumns(Vec<Quoted>),
        NoAssignment,
        ColumnInUse(Quoted),
    }

    pub enum UnknownMaximum {
        NotOnSheet,
        Several(Vec<Points>),
        OnlyAShare(Quoted),
        ExceededBy { mark: Points, maximum: Points, line: usize },
    }
}
