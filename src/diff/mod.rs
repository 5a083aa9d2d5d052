//! The one place that compares texts: by line, by word, and to follow a passage. It does no I/O.

mod folds;
mod lines;
mod merge;
mod moves;
mod pairs;
pub mod passages;
mod similarity;
mod steps;
mod stretches;
mod units;
mod words;

pub use folds::{Compared, Counterpart, Fold, Folds};
pub use lines::{Block, Change, Difference, Fate, Hunk, Kind};
pub use merge::merge;
pub use moves::Moves;
pub use pairs::pairs;
pub use stretches::{Hidden, Stretch, Wanted};
