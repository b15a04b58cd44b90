//! Tracks which mistakes a simulated solver makes in the current second.
//!
//! The solver, called a *model*, is a list of *parts*. Each part has a *variant*, which is one
//! exact way to make a mistake, and a condition. The variant is *active* while its condition is
//! true.

use strum::EnumCount;

use crate::snake::mistakes::condition::{GameState, ModelPart};
use crate::snake::mistakes::variant::{Kind, Variant};

// `kind_bits` needs one bit for each kind.
const _: () = assert!(Kind::COUNT <= u64::BITS as usize);

/// The variants of a model whose conditions are true in the current second.
///
/// The simulation checks for dozens of variants in every second, and nearly all are inactive. To
/// make these checks fast, this type stores a bit for each [`Kind`], which is a variant without its
/// fields.
pub struct ActiveVariants<'a> {
    parts: &'a [ModelPart],
    /// Whether any part has a condition. If none has, there is no need to call `update`.
    pub has_conditions: bool,
    /// A bitmask in which bit `i` is set if `parts[i]` is active.
    part_bits: u8,
    /// A bitmask of the kinds of the active variants.
    kind_bits: u64,
}

impl<'a> ActiveVariants<'a> {
    /// Creates the set, with only the parts that have no condition active.
    pub fn new(parts: &'a [ModelPart]) -> Self {
        let mut active = Self {
            parts,
            has_conditions: parts.iter().any(|part| part.is_conditional()),
            part_bits: 0,
            kind_bits: 0,
        };
        active.set_active_parts(|part| !part.is_conditional());
        active
    }

    /// Activates the parts whose conditions are true in the state `now`, and deactivates the rest.
    pub fn update(&mut self, now: &GameState) {
        self.set_active_parts(|part| part.when.holds(now));
    }

    /// Returns whether a variant of this kind is active, whatever its fields are.
    #[inline]
    pub fn has(&self, kind: Kind) -> bool {
        self.has_any([kind])
    }

    #[inline]
    pub fn has_any<const COUNT: usize>(&self, kinds: [Kind; COUNT]) -> bool {
        let wanted = kinds.iter().fold(0, |bits, &kind| bits | (1 << kind as u8));
        self.kind_bits & wanted != 0
    }

    /// Returns whether this variant is active with exactly these fields.
    #[inline]
    pub fn has_exactly(&self, variant: Variant) -> bool {
        self.has(variant.into()) && self.iter().any(|active| active == variant)
    }

    /// Returns whether the model has this variant at all, even if it is not active now.
    pub fn is_in_model(&self, variant: Variant) -> bool {
        self.parts.iter().any(|part| part.variant == variant)
    }

    /// Returns the active variants.
    pub fn iter(&self) -> impl Iterator<Item = Variant> + use<'a> {
        let part_bits = self.part_bits;
        self.parts
            .iter()
            .enumerate()
            .filter(move |(index, _)| part_bits & (1 << index) != 0)
            .map(|(_, part)| part.variant)
    }

    fn set_active_parts(&mut self, is_active: impl Fn(ModelPart) -> bool) {
        self.part_bits = 0;
        self.kind_bits = 0;
        for (index, &part) in self.parts.iter().enumerate() {
            if is_active(part) {
                self.part_bits |= 1 << index;
                self.kind_bits |= 1 << Kind::from(part.variant) as u8;
            }
        }
    }
}
