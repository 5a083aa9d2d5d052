//! Which of some removed lines has become which of the lines that replace them.

use super::similarity::Similarity;
use std::ops::Range;

/// Lines that are less alike than this are not versions of each other.
const LEAST_ALIKE: f64 = 0.5;
/// Past this many comparisons, lines face each other one by one.
const MOST_COMPARISONS: usize = 2500;

/// The positions of a removed and an added line that stand side by side.
pub type Pair = (Option<usize>, Option<usize>);

/// Pairs the most alike lines first, and keeps the order of both sides.
pub fn pairs(old: &[&str], new: &[&str]) -> Vec<Pair> {
    let mut alike = Vec::new();
    if (2..=MOST_COMPARISONS).contains(&(old.len() * new.len())) {
        let new: Vec<_> = new.iter().map(|line| Similarity::of(line)).collect();
        for (from, line) in old.iter().map(|line| Similarity::of(line)).enumerate() {
            let shares = new
                .iter()
                .enumerate()
                .map(|(to, other)| (line.to(other), from, to));
            alike.extend(shares.filter(|(share, ..)| *share >= LEAST_ALIKE));
        }
    }
    alike.sort_by(|one, other| other.0.total_cmp(&one.0));
    let mut versions: Vec<(usize, usize)> = Vec::new();
    for (_, from, to) in alike {
        let keeps_order =
            |&(old, new): &(usize, usize)| old != from && new != to && (old < from) == (new < to);
        if versions.iter().all(keeps_order) {
            versions.push((from, to));
        }
    }
    versions.sort_unstable();

    let (mut pairs, mut done) = (Vec::new(), (0, 0));
    for (from, to) in versions {
        pairs.extend(one_by_one(done.0..from, done.1..to));
        pairs.push((Some(from), Some(to)));
        done = (from + 1, to + 1);
    }
    pairs.extend(one_by_one(done.0..old.len(), done.1..new.len()));
    pairs
}

fn one_by_one(mut old: Range<usize>, mut new: Range<usize>) -> impl Iterator<Item = Pair> {
    (0..old.len().max(new.len())).map(move |_| (old.next(), new.next()))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_line_faces_its_own_new_version() {
        let pairs = super::pairs(
            &["let limit = 5;"],
            &["// Why it is more.", "let limit = 50;"],
        );
        assert_eq!(pairs, [(None, Some(0)), (Some(0), Some(1))]);
    }
}
