//! Why a roster cannot be used.

use crate::files::numeral::NumeralError;
use crate::subtask::PointsError;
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
        NoMaximum,
        NoPointsPossible,
        NoSuchColumn { name: Quoted, columns: Vec<Quoted> },
        SeveralColumns(Vec<Quoted>),
        NoAssignment,
        ColumnInUse(Quoted),
    }
}
