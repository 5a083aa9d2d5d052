//! The one place that compares texts: by line, by word, and to follow a passage. It does no I/O.

mod folds;
mod lines;
mod merge;
mod moves;
pub mod passages;
mod steps;
mod units;
mod words;

pub use lines::{Block, Change, Difference, Fate, Hunk, Kind};
pub use merge::merge;
pub use moves::Moves;
