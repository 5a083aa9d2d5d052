//! Where the lines of a text have gone in a later version of it.

use similar::{Algorithm, DiffOp, DiffTag};
use std::time::{Duration, Instant};

/// Past this the result is coarser, but still complete.
const PATIENCE: Duration = Duration::from_millis(100);

pub struct Moves {
    steps: Vec<DiffOp>,
}

impl Moves {
    pub fn new(old: &str, new: &str) -> Moves {
        let old: Vec<&str> = old.split_terminator('\n').collect();
        let new: Vec<&str> = new.split_terminator('\n').collect();
        let deadline = Some(Instant::now() + PATIENCE);
        Moves {
            steps: similar::capture_diff_slices_deadline(Algorithm::Patience, &old, &new, deadline),
        }
    }

    /// The new number of the old `line`, or of what has taken its place. Both count from 1.
    pub fn near(&self, line: usize) -> usize {
        let index = line.saturating_sub(1);
        let mut new_start = 0;
        for step in &self.steps {
            let (tag, old, new) = step.as_tag_tuple();
            if tag != DiffTag::Insert && old.contains(&index) {
                return new_start + (index - old.start).min(new.len().saturating_sub(1)) + 1;
            }
            new_start += new.len();
        }
        new_start.max(1)
    }
}
