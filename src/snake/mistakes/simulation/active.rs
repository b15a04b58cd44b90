//! Tracks which of a model's variants apply in the current second.

use strum::EnumCount;

use crate::snake::mistakes::condition::{GameState, ModelPart};
use crate::snake::mistakes::variant::{Kind, Variant};

const _: () = assert!(Kind::COUNT <= u64::BITS as usize);

/// The variants of a model whose conditions hold in the current second.
///
/// The simulation asks about dozens of variants in every second, and nearly all answers are no. So
/// this keeps a bit for each [`Kind`], which is a variant without its fields.
pub struct ActiveVariants<'a> {
    parts: &'a [ModelPart],
    /// Whether any part has a condition. If none has, there is no need to call `update`.
    pub has_conditions: bool,
    /// A bitmask of the active indices in `parts`.
    part_bits: u8,
    /// A bitmask of the kinds of the active variants.
    kind_bits: u64,
}

impl<'a> ActiveVariants<'a> {
    /// Starts with only the parts that have no condition.
    pub fn new(parts: &'a [ModelPart]) -> Self {
        let mut active = Self {
            parts,
            has_conditions: parts.iter().any(|part| part.is_conditional()),
            part_bits: 0,
            kind_bits: 0,
        };
        active.select(|part| !part.is_conditional());
        active
    }

    /// Activates exactly the parts whose conditions hold in the state `now`.
    pub fn update(&mut self, now: &GameState) {
        self.select(|part| part.when.holds(now));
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

    pub fn iter(&self) -> impl Iterator<Item = Variant> + use<'a> {
        let part_bits = self.part_bits;
        self.parts
            .iter()
            .enumerate()
            .filter(move |(index, _)| part_bits & (1 << index) != 0)
            .map(|(_, part)| part.variant)
    }

    fn select(&mut self, is_active: impl Fn(ModelPart) -> bool) {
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
