//! The library's public API. It wraps the internal types, so that they can change without breaking
//! callers.
//!
//! A *family* is a named kind of generated case, such as `tail-chase`.

use std::fmt::{self, Display};

use crate::files::{LineError, Location};
use crate::snake::coverage::{Coverage, Goal, GoalId, Tally};
use crate::snake::game;
use crate::snake::generate::{FAMILIES, Generator, Ranges, family_named};
use crate::text::{Message, messages};

messages! {
    enum LibraryError {
        PastLimits(game::Limits),
    }
}

/// The largest board size (N), number of apples (K), number of turns (L) and time of a turn (X)
/// that a case may have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limits(game::Limits);

impl Limits {
    /// The limits of the problem as Baekjoon sets it: N, K and L up to 100, and X up to 10,000.
    pub const BOJ: Self = Self(game::Limits::BOJ);
    /// Limits with N, K and L up to a million, and X up to a hundred million.
    pub const LARGE: Self = Self(game::Limits::LARGE);
}

/// A valid test case: a board with its apples and turns. `Display` gives the canonical input text.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Case(game::Case);

impl Case {
    /// Reads a case in any of the forms that people save, such as CRLF, UTF-16 or all on one line.
    ///
    /// ```
    /// use baem::{Case, Limits};
    ///
    /// let case = Case::read("3 0 1 2 d", Limits::BOJ)?;
    /// assert_eq!(case.to_string(), "3\n0\n1\n2 D\n");
    ///
    /// let error = Case::read("3\n1\n0 2\n1\n2 D\n", Limits::BOJ).unwrap_err();
    /// assert_eq!(error.line(), Some(3));
    /// # Ok::<(), baem::Error>(())
    /// ```
    pub fn read(text: impl AsRef<[u8]>, limits: Limits) -> Result<Self, Error> {
        match game::read_case(text.as_ref(), limits.0) {
            Ok(case) => Ok(Self(case)),
            Err(LineError { line, cause }) => Err(Error { line: Some(line), cause }),
        }
    }

    /// Returns the case that `baem gen --family FAMILY --seed SEED` gives. It stays the same in
    /// every later release.
    ///
    /// ```
    /// use baem::{Case, Ending, Limits};
    ///
    /// let case = Case::generate("tail-chase", 7, Limits::BOJ)?;
    /// assert_eq!(case.solve().ending, Ending::Tail);
    /// assert!(Case::generate("no-such-family", 7, Limits::BOJ).is_err());
    /// # Ok::<(), baem::Error>(())
    /// ```
    pub fn generate(family: &str, seed: u64, limits: Limits) -> Result<Self, Error> {
        let family = family_named(family).map_err(Error::of)?;
        let generator = Generator::new(family, Ranges::default(), limits.0).map_err(Error::of)?;
        generator.case(seed).map(Self).map_err(Error::of)
    }

    /// Plays the game.
    ///
    /// ```
    /// let outcome = baem::Case::read("3 1 1 2 1 2 D", baem::Limits::BOJ)?.solve();
    /// assert_eq!((outcome.answer, outcome.length), (5, 2));
    /// # Ok::<(), baem::Error>(())
    /// ```
    pub fn solve(&self) -> Outcome {
        let outcome = game::solve(&self.0);
        Outcome {
            answer: outcome.answer.0,
            length: outcome.length,
            ending: match outcome.ending {
                game::Ending::Wall => Ending::Wall,
                game::Ending::Body => Ending::Body,
                game::Ending::Tail => Ending::Tail,
            },
        }
    }
}

impl Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Returns the names of the families that [`Case::generate`] accepts.
pub fn families() -> impl Iterator<Item = &'static str> {
    FAMILIES.iter().map(|family| family.name)
}

/// The result of playing a case.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The second in which the game ends.
    pub answer: u32,
    /// What the head ran into.
    pub ending: Ending,
    /// How many cells the snake covers at the end.
    pub length: usize,
}

/// The kind of collision that ends a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// The edge of the board.
    Wall,
    /// Any cell of the snake except the tail.
    Body,
    /// The cell that the tail was about to leave.
    Tail,
}

/// The coverage gaps in a set of cases. Later releases may add checks, or reword the descriptions.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Audit {
    /// Names of the known mistakes that the cases miss. A mistake can be made in several ways, and
    /// is listed if any of those ways passes every case.
    pub missed_mistakes: Vec<&'static str>,
    /// Descriptions of the game situations (such as a left turn while eating) that the cases miss.
    /// A situation is covered only if it affects the answer of some case.
    pub missed_situations: Vec<String>,
    /// Descriptions of the boundary values of the limits that no case reaches.
    pub missed_bounds: Vec<String>,
}

/// Finds the mistakes, situations and bounds that `cases` miss, as `baem audit` does.
///
/// Fails for a case that exceeds `limits`, or whose game lasts more than ten million seconds.
///
/// ```
/// use baem::{Case, Limits};
///
/// let without_apples = [Case::read("3 0 1 2 D", Limits::BOJ)?];
/// let audit = baem::audit(&without_apples, Limits::BOJ)?;
/// assert!(audit.missed_mistakes.contains(&"never-grows"));
/// assert!(!audit.missed_mistakes.contains(&"turns-mirrored"));
/// # Ok::<(), baem::Error>(())
/// ```
pub fn audit<'a>(
    cases: impl IntoIterator<Item = &'a Case>,
    limits: Limits,
) -> Result<Audit, Error> {
    let Limits(limits) = limits;
    let mut tally = Tally::default();
    for Case(case) in cases {
        if !case.is_within(limits) {
            return Err(Error::of(LibraryError::PastLimits(limits)));
        }
        tally.add(&Coverage::of(case, limits, GoalId::all()).map_err(Error::of)?);
    }

    let mut audit = Audit::default();
    for goal in tally.missing(limits).map(GoalId::goal) {
        let name = goal.name(limits);
        match goal {
            Goal::Mistake(mistake, _) => audit.missed_mistakes.push(&mistake.name),
            Goal::Situation(_) => audit.missed_situations.push(format!("{}: {name}", goal.group())),
            Goal::Bound(_) | Goal::Work(_) => audit.missed_bounds.push(name.to_string()),
        }
    }
    audit.missed_mistakes.dedup();
    Ok(audit)
}

/// An error with a human-readable message.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error {
    line: Option<usize>,
    cause: Message,
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.cause.clone()) {
            (Some(line), cause) => Location::Line { line, cause }.fmt(f),
            (None, cause) => cause.fmt(f),
        }
    }
}

impl std::error::Error for Error {}

impl Error {
    /// Returns the line of the input that has the error, counted from 1, if there is such a line.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    fn of(cause: impl Into<Message>) -> Self {
        Self { line: None, cause: cause.into() }
    }
}
