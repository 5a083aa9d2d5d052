//! What has become of each line of a text in a later version. Lines count from 0 here.

use super::unique_in_both;
use crate::diff::{Kind, similarity::Similarity, steps::Budget};
use similar::Algorithm;
use std::ops::Range;

/// How many lines on each side of its place a line is compared with, in a long stretch that was rewritten.
const REACH: usize = 25;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trail {
    /// The line has the same words, perhaps wrapped anew.
    Kept(Range<usize>),
    /// The line is the same, but out of its old order.
    Moved(usize),
    Rewritten(Range<usize>),
    /// An empty line has no trail either.
    Lost,
}

impl Trail {
    pub fn lines(&self) -> Option<Range<usize>> {
        match self {
            Trail::Kept(lines) | Trail::Rewritten(lines) => Some(lines.clone()),
            Trail::Moved(line) => Some(*line..line + 1),
            Trail::Lost => None,
        }
    }
}

/// Old lines that the difference has replaced with new ones. Neither has empty lines.
struct Stretch {
    old: Vec<usize>,
    new: Vec<usize>,
}

pub struct Matcher<'a> {
    old: &'a [&'a str],
    new: &'a [&'a str],
    kind: Kind,
    trails: Vec<Trail>,
    /// Whether an old line has led to each new line.
    is_taken: Vec<bool>,
    stretches: Vec<Stretch>,
    budget: Budget,
}

impl<'a> Matcher<'a> {
    pub fn new(old: &'a [&'a str], new: &'a [&'a str], kind: Kind) -> Matcher<'a> {
        Matcher {
            old,
            new,
            kind,
            trails: vec![Trail::Lost; old.len()],
            is_taken: vec![false; new.len()],
            stretches: Vec::new(),
            budget: Budget::new(),
        }
    }

    /// Finds the lines that two versions of one section share.
    pub fn compare(&mut self, old: Range<usize>, new: Range<usize>) {
        let old: Vec<_> = old.filter(|&at| !self.old[at].is_empty()).collect();
        let new: Vec<_> = new.filter(|&at| !self.new[at].is_empty()).collect();
        let old_texts: Vec<_> = old.iter().map(|&at| self.old[at]).collect();
        let new_texts: Vec<_> = new.iter().map(|&at| self.new[at]).collect();
        for step in self
            .budget
            .steps(Algorithm::Patience, &old_texts, &new_texts)
        {
            let (old_part, new_part) = (&old[step.old], &new[step.new]);
            if step.is_same {
                for (&old, &new) in old_part.iter().zip(new_part) {
                    self.lead(old, Trail::Kept(new..new + 1));
                }
            } else {
                self.stretches.push(Stretch {
                    old: old_part.to_vec(),
                    new: new_part.to_vec(),
                });
            }
        }
        let left = self.left_over(&Stretch { old, new });
        let moved = unique_in_both(
            left.old.iter().map(|&at| (self.old[at], at)),
            left.new.iter().map(|&at| (self.new[at], at)),
        );
        self.follow_moves(&moved);
    }

    /// Takes pairs of equal lines, as far as both are still unaccounted for.
    pub fn follow_moves(&mut self, equal: &[(usize, usize)]) {
        for &(old, new) in equal {
            if self.trails[old] == Trail::Lost && !self.is_taken[new] {
                self.lead(old, Trail::Moved(new));
            }
        }
    }

    /// Accounts for the lines that were replaced, and gives each old line's trail.
    pub fn finish(mut self) -> Vec<Trail> {
        for stretch in std::mem::take(&mut self.stretches) {
            if self.kind == Kind::Prose {
                self.follow_rewrapping(&self.left_over(&stretch));
            }
            let left = self.left_over(&stretch);
            self.follow_rewriting(&left);
            self.follow_joining(&left);
        }
        self.trails
    }

    fn lead(&mut self, old: usize, trail: Trail) {
        if let Some(lines) = trail.lines() {
            self.is_taken[lines].fill(true);
        }
        self.trails[old] = trail;
    }

    fn left_over(&self, stretch: &Stretch) -> Stretch {
        let (mut old, mut new) = (stretch.old.clone(), stretch.new.clone());
        old.retain(|&at| self.trails[at] == Trail::Lost);
        new.retain(|&at| !self.is_taken[at]);
        Stretch { old, new }
    }

    /// Runs of lines that have the same words.
    fn follow_rewrapping(&mut self, stretch: &Stretch) {
        let same = unique_in_both(runs(self.old, &stretch.old), runs(self.new, &stretch.new));
        for (old_run, new_run) in same {
            let mut new_line_of_word = Vec::new();
            for new in new_run {
                let count = self.new[new].split_whitespace().count();
                new_line_of_word.extend(std::iter::repeat_n(new, count));
            }
            let mut rest = &new_line_of_word[..];
            for old in old_run {
                let own;
                (own, rest) = rest.split_at(self.old[old].split_whitespace().count());
                if let (Some(&first), Some(&last)) = (own.first(), own.last()) {
                    self.lead(old, Trail::Kept(first..last + 1));
                }
            }
        }
    }

    /// Each new line is the rewriting of one old line. The most alike find each other first.
    fn follow_rewriting(&mut self, stretch: &Stretch) {
        let new: Vec<_> = stretch
            .new
            .iter()
            .map(|&at| (at, Similarity::of(self.new[at])))
            .collect();
        let mut candidates = Vec::new();
        for (position, &old) in stretch.old.iter().enumerate() {
            let own = Similarity::of(self.old[old]);
            let place = position * new.len() / stretch.old.len();
            let start = place.saturating_sub(REACH);
            for (at, other) in new.iter().take(place + REACH).skip(start) {
                candidates.push((own.to(other), old, *at));
            }
        }
        candidates.sort_by(|one, other| other.0.total_cmp(&one.0));
        for (_, old, new) in candidates {
            if self.trails[old] == Trail::Lost && !self.is_taken[new] {
                self.lead(old, Trail::Rewritten(new..new + 1));
            }
        }
    }

    /// Old lines that have become part of a longer one.
    fn follow_joining(&mut self, stretch: &Stretch) {
        if stretch.new.len() > REACH {
            return;
        }
        for old in self.left_over(stretch).old {
            let text = self.old[old].trim();
            if let Some(&new) = stretch.new.iter().find(|&&at| self.new[at].contains(text)) {
                self.lead(old, Trail::Rewritten(new..new + 1));
            }
        }
    }
}

/// The unbroken runs among these lines, each under its words.
fn runs(text: &[&str], lines: &[usize]) -> Vec<(String, Range<usize>)> {
    let mut runs = Vec::new();
    for run in lines.chunk_by(|one, next| one + 1 == *next) {
        let range = run[0]..run[0] + run.len();
        runs.push((words(&text[range.clone()].join(" ")), range));
    }
    runs
}

pub fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
