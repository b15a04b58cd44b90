//! Why a roster is refused, why its maximum mark may be unknown, and why a cell cannot be filled.
//!
//! The *roster* is the teacher's spreadsheet of students. An LMS is a learning management system,
//! such as Moodle or Canvas.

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
        /// baem needs the value of this cell, but the cell has a formula whose result the file does
        /// not store.
        Uncomputed(CellAddress),
        NoStudents,
        TooManyStudents { max: usize },
        BadId(NumeralError),
        /// The same id is also on this earlier line.
        RepeatedId { id: Quoted, line: usize },
        /// The row has different values in two columns of this title, as in a list that is laid out
        /// in two blocks side by side.
        TwoStudentsInRow(Quoted),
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
        /// This column is titled like a homework, but may be for another homework. The teacher must
        /// choose the column with `--grade-column`.
        UnconfirmedColumn(Quoted),
        /// The grade column is computed, or holds names, ids or the maximum.
        ColumnInUse(Quoted),
    }

    /// Why the maximum mark is unknown.
    pub enum UnknownMaximum {
        NotOnSheet,
        /// The sheet states conflicting maxima.
        Several(Vec<Points>),
        /// The column title has a percentage, which may be the homework's weight in the course or
        /// its maximum.
        OnlyAShare(Quoted),
        /// A mark on the sheet is above the default maximum.
        ExceededBy { mark: Points, maximum: Points, line: usize },
        /// This cell has a maximum that may be this homework's or another's.
        StatedElsewhere(Quoted),
        /// The marks of the homework with this title do not look like marks out of 100.
        OtherScale(Quoted),
    }

    /// Why baem does not write into a cell.
    pub enum CellObstacle {
        Formula,
        /// The cell is merged with other cells, so its value would be hidden or would also appear
        /// in another student's row.
        Merged,
        /// The teacher has typed `-`, which may mean that the student should get no mark.
        Dash,
    }
}
