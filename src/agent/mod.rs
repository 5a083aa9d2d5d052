//! The agent's side: it hears decisions through `wait` and the hook.
//!
//! It is given an [`crate::review::Observer`], which has no way to settle an answer, so nothing here can approve
//! or write to `.agdf`.

pub mod exchange;
mod gate_result;
pub mod hook;
pub mod host;
pub mod judge;
pub mod nudge;
pub mod replies;
pub mod wait;
mod wording;

pub use gate_result::{GateResult, Unheard};
