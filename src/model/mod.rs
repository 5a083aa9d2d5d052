//! The values that all parts share. No I/O.

mod decision;
mod judgement;

pub use decision::{Decision, Note, Place};
pub use judgement::{Judgement, LearningType};
