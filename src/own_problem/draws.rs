//! The seeds and sizes with which a problem's generators are run.
//!
//! A *draw* is one run of a generator, and a *family* is the name by which a user picks a
//! generator. The size is computed from the seed, so a family and a seed are enough to make a case
//! again. The size is the seed's last two digits plus 1.

use std::path::Path;

use crate::files::encoding::{name_text, to_nfc};
use crate::judge::Fingerprint;

/// The family that draws from all of a problem's generators.
pub const ALL_GENERATORS: &str = "all";
pub const DEFAULT_CASE_COUNT: u32 = 100;
const MAX_SIZE: u64 = 100;
/// Suites use seeds below this number, and shrinking (the search for a small failing case) uses
/// seeds from this number up. So a case that is drawn for a student's feedback shares no seed with
/// a secret case. The seeds of both kinds fit in a signed 32-bit integer.
const FIRST_SHRINKING_SEED: u64 = 1_000_000_000;
/// The sizes that shrinking tries, in order.
const SHRINKING_SIZES: [u64; 12] = [1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 45, 70];

/// One case of a generated suite.
#[derive(Debug, PartialEq, Eq)]
pub struct PlannedDraw {
    pub name: String,
    pub family: String,
    pub seed: u64,
}

/// Returns the size, from 1 to 100, that a generator is given along with `seed`.
pub fn size_for_seed(seed: u64) -> u64 {
    seed % MAX_SIZE + 1
}

/// Returns the family name of a generator: its file name without the extension, made safe to be a
/// part of a case's file name.
pub fn family_of(generator: &Path) -> String {
    let stem = to_nfc(&name_text(&generator.with_extension("")));
    let is_unsafe = |character: char| !character.is_alphanumeric() && !"-_".contains(character);
    stem.trim_start_matches(|character: char| !character.is_alphanumeric()).replace(is_unsafe, "-")
}

/// Returns which of `count` generators the family `all` uses for `seed`.
pub fn generator_for_seed(seed: u64, count: usize) -> usize {
    (scrambled(seed, 0) % count as u64) as usize
}

/// Plans a suite of `count` cases, in which the `families` take turns. The sizes rise to 100, and
/// slowly at first: small cases find most bugs, and cost the least.
pub fn suite_plan(families: &[String], suite_seed: u64, count: u32) -> Vec<PlannedDraw> {
    let digits = count.to_string().len().max(3);
    // A round has one case of each family. The last round has the largest size.
    let last_round = (count as usize / families.len().max(1)).saturating_sub(1);
    let plan_case = |(index, family): (usize, &String)| {
        let rounds_from_end = (count as usize - 1 - index) / families.len();
        let progress = 1.0 - rounds_from_end as f64 / last_round.max(1) as f64;
        // Squaring the progress, which goes from 0 to 1, makes the sizes rise slowly at first.
        let size_from_zero = ((MAX_SIZE - 1) as f64 * progress.max(0.0).powi(2)).round() as u64;
        // The last two digits of a seed give the size. The other digits are pseudo-random.
        let hundreds = scrambled(suite_seed, index as u64) % (FIRST_SHRINKING_SEED / MAX_SIZE);
        PlannedDraw {
            name: format!("{:0digits$}-{family}", index + 1),
            family: family.clone(),
            seed: hundreds * MAX_SIZE + size_from_zero,
        }
    };
    families.iter().cycle().take(count as usize).enumerate().map(plan_case).collect()
}

/// Returns the seeds that shrinking tries: `per_size` of them for each size, from the smallest up.
pub fn shrinking_seeds(per_size: u64) -> impl Iterator<Item = Vec<u64>> {
    SHRINKING_SIZES.into_iter().map(move |size| {
        (0..per_size).map(|round| FIRST_SHRINKING_SEED + round * MAX_SIZE + size - 1).collect()
    })
}

/// Hashes `seed` and `index` into a pseudo-random number.
fn scrambled(seed: u64, index: u64) -> u64 {
    Fingerprint::default().and(seed.to_le_bytes()).and(index.to_le_bytes()).as_seed()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sizes(families: &[&str], count: u32) -> Vec<u64> {
        let families: Vec<_> = families.iter().map(|family| family.to_string()).collect();
        suite_plan(&families, 7, count).iter().map(|draw| size_for_seed(draw.seed)).collect()
    }

    #[test]
    fn sizes_rise_until_each_generator_has_the_largest() {
        assert_eq!(sizes(&["a"], 1), [100]);
        assert_eq!(sizes(&["a"], 5), [1, 7, 26, 57, 100]);
        assert_eq!(sizes(&["a", "b"], 7), [1, 1, 1, 26, 26, 100, 100]);
        assert!(sizes(&["a", "b", "c"], 100).is_sorted());
        assert_eq!(sizes(&[], 100), [0; 0]);
    }

    #[test]
    fn a_suite_depends_on_its_seed_and_shares_no_seed_with_shrinking() {
        let families = ["gen".to_owned()];
        let plan = suite_plan(&families, u64::MAX, 100);
        assert_eq!(plan[99].name, "100-gen");
        assert_ne!(plan, suite_plan(&families, 0, 100));

        let first_shrinking_seed = shrinking_seeds(50).flatten().min().unwrap();
        assert!(plan.iter().all(|draw| draw.seed < first_shrinking_seed));
        assert!(shrinking_seeds(50).flatten().all(|seed| i32::try_from(seed).is_ok()));
    }

    #[test]
    fn a_family_name_is_safe_in_a_file_name() {
        assert_eq!(family_of(Path::new("gens/_big tree.v2.cpp")), "big-tree-v2");
    }
}
