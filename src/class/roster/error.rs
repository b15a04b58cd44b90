//! Why a roster is refused, why its maximum may be unknown, and why a cell cannot be filled.

use crate::files::numeral::NumeralError;
use crate::files::workbook::CellAddress;
use crate::subtask::{Points, PointsError};
use crate::text::{Quoted, messages};

messages! {
    pub enum RosterError {
        NoHeader,
        /// More than one sheet of the workbook has a list of students.
        SeveralSheets(Vec<Quoted>),
        NoSuchSheet { name: Quoted, sheets: Vec<Quoted> },
        /// `--sheet` was given for a CSV file.
        NoSheets,
        /// The file stores no result for the formula in this cell, which baem must read.
        Uncomputed(CellAddress),
        NoStudents,
        TooManyStudents { max: usize },
        BadId(NumeralError),
        RepeatedId { id: Quoted, line: usize },
        /// A row of an LMS's sheet has no LMS id.
        NoLmsId,
        BadMaximum(PointsError),
        /// The sheet's maximum differs from `--out-of`.
        OtherMaximum { stated: Points, typed: Points },
        /// The Moodle assignment is not graded by points.
        NotByPoints,
        NoSuchColumn { name: Quoted, columns: Vec<Quoted> },
        /// More than one column could be the grade column.
        SeveralColumns(Vec<Quoted>),
        /// The LMS's sheet has no assignment column.
        NoAssignment,
        /// Only the teacher knows whether this homework column is meant for these marks.
        UnconfirmedColumn(Quoted),
        /// The grade column is computed, or holds names, ids or the maximum.
        ColumnInUse(Quoted),
    }

    pub enum UnknownMaximum {
        NotOnSheet,
        /// The sheet states conflicting maxima.
        Several(Vec<Points>),
        /// The column title has a percentage, which may be a weight or a maximum.
        OnlyAShare(Quoted),
        /// A mark on the sheet is above the default maximum.
        ExceededBy { mark: Points, maximum: Points, line: usize },
        /// This cell has a maximum that may be this homework's or another's.
        StatedElsewhere(Quoted),
    }

    /// Why baem does not write into a cell.
    pub enum CellObstacle {
        Formula,
        /// The cell is merged in such a way that its value would be hidden, or would also stand for
        /// another student.
        Merged,
        /// The teacher has typed `-`, which may mean that no mark is due.
        Dash,
    }
}
