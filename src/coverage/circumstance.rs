//! What can be true of one second of a game.

/// Declares the circumstances, each with its phrase.
macro_rules! circumstances {
    ($($name:ident $phrase:literal,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Circumstance { $($name,)* }

        const PHRASES: &[&str] = &[$($phrase,)*];
    };
}

circumstances! {
    East "heading east",
    South "heading south",
    West "heading west",
    North "heading north",

    FirstRow "in row 1",
    LastRow "in row N",
    Row100 "in row 100 or beyond",
    FirstColumn "in column 1",
    LastColumn "in column N",
    Column100 "in column 100 or beyond",
    Inside "away from the walls",
    Diagonal "on the diagonal",
    SmallestBoard "with N = 2",
    NextSmallestBoard "with N = 3",
    WideBoard "with N of 100 or more",

    SecondOne "in second 1",
    BeforeFirstTurn "before the first turn",
    BetweenTurns "between two turns",
    AfterLastTurn "after the last turn",
    TurningLeft "with an L in that second",
    TurningRight "with a D in that second",
    JustTurnedLeft "a second after an L",
    JustTurnedRight "a second after a D",
    Straight "on a straight run",
    FullCrossing "after a full crossing of the board",
    MostlyCoasting "after coasting for longer than the turns took",
    WoundLeft "after five more L than D",
    WoundRight "after five more D than L",
    WoundFar "with a lead of 80 for that letter",
    Late "from second 1,000 on",
    VeryLate "from second 9,000 on",
    LastMove "in the last second survived",

    FirstTurn "at the first turn of the list",
    LastTurn "at the last turn of the list",
    FullTurnList "with L of 100 or more",
    OneTurn "with L = 1",
    FewTurns "with L from 2 to 4",
    ManyTurnsTaken "after 64 turns or more",
    Eating "while eating",
    JustAte "a second after an apple",
    ApplesGone "with every apple eaten",
    FirstApple "on the first apple of the list",
    LastApple "on the last apple of the list",
    FullAppleList "with K of 100 or more",

    Length1 "at length 1",
    Length3 "at length 3",
    Length4 "at length 4",
    Long "at a length over 64",
    Longest "at a length of 100 or more",
    Unbent "with no bend in the body",
    FillsBoard "when the snake fills the board",

    AteThere "where it ate",
    TurnedThere "where it turned",
    PassedThere "where it only passed",
    BackAtStart "on its first return to the start",
    CrossedBefore "on a third visit or later",
    Chasing "a second after a near miss",
    Segment4 "on segment 4",
    BeforeTail "on the segment before the tail",

    Swapped "by swapping row and column",
    JoinedDigits "by joining the digits",
    TimesTen "by 10 x row + column",
    RowWrap "by (N - 1) x row + column",
    Modulo64 "by the column modulo 64",
}

pub const COUNT: usize = PHRASES.len();
const _: () = assert!(COUNT <= u64::BITS as usize);

/// Circumstances that hold together.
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

    /// The number of each, under [`COUNT`].
    pub fn numbers(self) -> impl Iterator<Item = usize> {
        let rests = std::iter::successors(Some(self.0), |rest| Some(rest & rest.wrapping_sub(1)));
        let rests = rests.take_while(|&rest| rest != 0);
        rests.map(|rest| rest.trailing_zeros() as usize)
    }

    pub fn phrases(self) -> impl Iterator<Item = &'static str> {
        self.numbers().map(|number| PHRASES[number])
    }
}
