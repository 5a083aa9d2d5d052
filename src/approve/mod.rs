//! From an answer to a recorded approval: revalidate, then one of three writers.
//!
//! | Writer | For | Records |
//! |---|---|---|
//! | [`native`] | an unsealed run | in the run file, under AGDF's lock |
//! | [`handover`] | a sealed run | through AGDF's command |
//! | [`journal`] | a swarm | in gatecard's journal, under its own lock |
//!
//! Each takes a [`Revalidated`], which only [`revalidate()`] and [`revalidate_handover`] can make.

mod command;
mod discover;
mod failure;
pub mod handover;
pub mod journal;
mod lock;
pub mod native;
mod revalidate;

pub use discover::Commands;
pub use failure::{Failure, FailureKind};
pub use handover::Clearance;
pub use revalidate::{Revalidated, Validated, revalidate, revalidate_handover};

use crate::base::Phrase;

/// An approval that the run now shows.
#[derive(Clone, Debug)]
pub struct Recorded {
    /// What identifies it in the run.
    pub mark: String,
    /// What went wrong around it.
    pub warnings: Vec<Phrase>,
}
