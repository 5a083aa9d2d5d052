//! Where the lines of a text have gone in a later version of it.

use super::steps::{Budget, Step};
use similar::Algorithm;

pub struct Moves {
    steps: Vec<Step>,
}

impl Moves {
    pub fn new(old: &str, new: &str) -> Moves {
        let old: Vec<&str> = old.split_terminator('\n').collect();
        let new: Vec<&str> = new.split_terminator('\n').collect();
        Moves {
            steps: Budget::new().steps(Algorithm::Patience, &old, &new),
        }
    }

    /// The new number of the old `line`, or of what has taken its place. Both count from 1.
    pub fn near(&self, line: usize) -> usize {
        let index = line.saturating_sub(1);
        for Step { old, new, .. } in &self.steps {
            if old.contains(&index) {
                return new.start + (index - old.start).min(new.len().saturating_sub(1)) + 1;
            }
        }
        self.steps.last().map_or(0, |last| last.new.end).max(1)
    }
}
