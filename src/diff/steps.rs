//! Splits two sequences into the stretches that are the same and those that differ.
//!
//! The work is limited by a count of comparisons and not by the clock, so the same texts always
//! give the same result.

use similar::{Algorithm, DiffTag};
use std::{hash::Hash, ops::Range};

/// This allows for about 6,000 removed and added lines.
const COMPARISONS: usize = 20_000_000;

/// A stretch of the old sequence and one of the new.
pub struct Step {
    pub is_same: bool,
    pub old: Range<usize>,
    pub new: Range<usize>,
}

/// The comparisons that are left for one pair of texts. Once they are used up, all that lies
/// between the first and the last change counts as replaced, which is coarser but still complete.
pub struct Budget(usize);

impl Budget {
    pub fn new() -> Budget {
        Budget(COMPARISONS)
    }

    pub fn steps<T: Hash + Ord>(
        &mut self,
        algorithm: Algorithm,
        old: &[T],
        new: &[T],
    ) -> Vec<Step> {
        let before = common_length(old.iter(), new.iter());
        let (old, new) = (&old[before..], &new[before..]);
        let after = common_length(old.iter().rev(), new.iter().rev());
        let (old, new) = (&old[..old.len() - after], &new[..new.len() - after]);

        let mut lengths = vec![(true, before, before)];
        if old.is_empty() || new.is_empty() || !self.pay_for(old, new) {
            lengths.push((false, old.len(), new.len()));
        } else {
            // Only the lengths are taken: the library leaves the unused index of an insertion stale.
            for step in similar::capture_diff_slices(algorithm, old, new) {
                let (tag, old, new) = step.as_tag_tuple();
                lengths.push((tag == DiffTag::Equal, old.len(), new.len()));
            }
        }
        lengths.push((true, after, after));

        let (mut steps, mut old_at, mut new_at) = (Vec::new(), 0, 0);
        for (is_same, old_length, new_length) in lengths {
            let (old, new) = (old_at..old_at + old_length, new_at..new_at + new_length);
            (old_at, new_at) = (old.end, new.end);
            match steps.last_mut() {
                _ if old_length + new_length == 0 => {}
                Some(Step {
                    is_same: false,
                    old: last_old,
                    new: last_new,
                }) if !is_same => {
                    (last_old.end, last_new.end) = (old.end, new.end);
                }
                _ => steps.push(Step { is_same, old, new }),
            }
        }
        steps
    }

    /// Counts what Myers' search for the shortest edit costs, and returns whether that much was
    /// left. The library itself can be stopped only by the clock.
    fn pay_for<T: Eq>(&mut self, old: &[T], new: &[T]) -> bool {
        // Entry `n` tells how far into `old` one gets if `n` of the edits so far are removals.
        let mut reach: Vec<usize> = Vec::new();
        while self.0 > 0 {
            let edits = reach.len();
            reach.push(0);
            for removals in (0..=edits).rev() {
                let by_removing = removals.checked_sub(1).map_or(0, |fewer| reach[fewer] + 1);
                let old_at = reach[removals].max(by_removing);
                let new_at = old_at + edits - 2 * removals;
                let same = common_length(old.iter().skip(old_at), new.iter().skip(new_at));
                if old_at + same >= old.len() && new_at + same >= new.len() {
                    return true;
                }
                reach[removals] = old_at + same;
                self.0 = self.0.saturating_sub(same + 1);
            }
        }
        false
    }
}

fn common_length<T: Eq>(old: impl Iterator<Item = T>, new: impl Iterator<Item = T>) -> usize {
    old.zip(new).take_while(|(old, new)| old == new).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn replaced(budget: usize, old: &str, new: &str) -> Vec<Range<usize>> {
        let steps = Budget(budget).steps(Algorithm::Myers, old.as_bytes(), new.as_bytes());
        let differing = steps.into_iter().filter(|step| !step.is_same);
        differing.map(|step| step.old).collect()
    }

    #[test]
    fn the_budget_alone_decides_how_fine_the_result_is() {
        let (old, new) = ("a-bcd-e", "a+bcd+e");
        assert_eq!(replaced(100, old, new), [1..2, 5..6]);
        assert_eq!(replaced(5, old, new), vec![1..6; 1]);
    }

    #[test]
    fn few_changes_in_a_long_repetitive_text_are_found_exactly() {
        let old = "abc".repeat(100_000);
        let new = format!("x{old}x");
        assert_eq!(replaced(COMPARISONS, &old, &new), [0..0, 300_000..300_000]);
    }
}
