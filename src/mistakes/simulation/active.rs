//! Which of a model's flaws hold in the present second.

use strum::EnumCount;

use crate::mistakes::flaw::{Flaw, Kind};
use crate::mistakes::slip::{GameState, Slip};

const _: () = assert!(Kind::COUNT <= u64::BITS as usize);

pub struct ActiveFlaws<'a> {
    slips: &'a [Slip],
    pub is_conditional: bool,
    /// A bit for each slip that holds.
    holding: u8,
    /// A bit for each kind of flaw among those, since every second asks for most kinds.
    kinds: u64,
}

impl<'a> ActiveFlaws<'a> {
    /// At first only the slips that always hold.
    pub fn new(slips: &'a [Slip]) -> Self {
        let mut flaws = Self {
            slips,
            is_conditional: slips.iter().any(|slip| slip.is_conditional()),
            holding: 0,
            kinds: 0,
        };
        flaws.select(|slip| !slip.is_conditional());
        flaws
    }

    pub fn update(&mut self, now: &GameState) {
        self.select(|slip| slip.when.holds(now));
    }

    #[inline]
    pub fn has(&self, kind: Kind) -> bool {
        self.has_any([kind])
    }

    #[inline]
    pub fn has_any<const COUNT: usize>(&self, kinds: [Kind; COUNT]) -> bool {
        self.kinds & kinds.iter().fold(0, |bits, &kind| bits | 1 << kind as u8) != 0
    }

    #[inline]
    pub fn is(&self, flaw: Flaw) -> bool {
        self.has(flaw.into()) && self.all().any(|it| it == flaw)
    }

    /// Whether the model has it at all, under whatever condition.
    pub fn ever(&self, flaw: Flaw) -> bool {
        self.slips.iter().any(|slip| slip.flaw == flaw)
    }

    pub fn all(&self) -> impl Iterator<Item = Flaw> + use<'a> {
        let (slips, holding) = (self.slips.iter().enumerate(), self.holding);
        slips.filter_map(move |(index, slip)| (holding & 1 << index != 0).then_some(slip.flaw))
    }

    fn select(&mut self, holds: impl Fn(Slip) -> bool) {
        (self.holding, self.kinds) = (0, 0);
        for (index, slip) in self.slips.iter().enumerate().filter(|(_, it)| holds(**it)) {
            self.holding |= 1 << index;
            self.kinds |= 1 << Kind::from(slip.flaw) as u8;
        }
    }
}
