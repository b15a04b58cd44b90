//! The conditions that can hold in one second of a game, from which coverage situations are made.

use strum::VariantArray;

use crate::text::{Message, Separator, ToMessage, messages};

messages! {
    #[derive(Copy, VariantArray)]
    pub enum Circumstance {
        East, South, West, North,

        FirstRow, LastRow, Row100, FirstColumn, LastColumn, Column100, Inside, Diagonal,
        SmallestBoard, NextSmallestBoard, WideBoard,

        SecondOne, BeforeFirstTurn, BetweenTurns, AfterLastTurn, TurningLeft, TurningRight,
        JustTurnedLeft, JustTurnedRight, Straight, FullCrossing, MostlyCoasting, WoundLeft,
        WoundRight, WoundFar, Late, VeryLate, LastMove,

        FirstTurn, LastTurn, FullTurnList, OneTurn, FewTurns, ManyTurnsTaken, Eating, JustAte,
        ApplesGone, FirstApple, LastApple, FullAppleList,

        Length1, Length3, Length4, Long, Longest, Unbent, FillsBoard,

        AteThere, TurnedThere, PassedThere, BackAtStart, CrossedBefore, Chasing, Segment4,
        BeforeTail,

        Swapped, JoinedDigits, TimesTen, RowWrap, Modulo64,
    }
}

pub const COUNT: usize = Circumstance::VARIANTS.len();
const _: () = assert!(COUNT <= u64::BITS as usize);

/// A set of circumstances, as bits.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Circumstances(pub(super) u64);

impl Circumstances {
    pub fn of(all: &[Circumstance]) -> Self {
        Self::that_hold(all.iter().map(|&circumstance| (circumstance, true)))
    }

    pub fn that_hold(claims: impl IntoIterator<Item = (Circumstance, bool)>) -> Self {
        let bits = claims.into_iter();
        Self(bits.fold(0, |all, (one, holds)| all | u64::from(holds) << one as u32))
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn include(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// The index of each circumstance in the set, below [`COUNT`].
    pub fn numbers(self) -> impl Iterator<Item = usize> {
        let rests = std::iter::successors(Some(self.0), |rest| Some(rest & rest.wrapping_sub(1)));
        let rests = rests.take_while(|&rest| rest != 0);
        rests.map(|rest| rest.trailing_zeros() as usize)
    }
}

impl ToMessage for Circumstances {
    fn to_message(&self) -> Message {
        let each = self.numbers().map(|number| Circumstance::VARIANTS[number]);
        Message::join(Separator::Comma, each)
    }
}
