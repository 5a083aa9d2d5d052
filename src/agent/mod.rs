//! The agent's side: it hears decisions through `wait` and the hook.
//!
//! It is given an [`Observer`], which has no way to settle an answer, so nothing here can approve
//! or write to `.agdf`.

pub mod exchange;
mod gate_result;
pub mod hook;
pub mod host;
pub mod judge;
pub mod nudge;
pub mod wait;
mod wording;

pub use gate_result::GateResult;

use crate::{model::RunId, project::OpenedRun, review::Observer};

fn read_run(observer: &Observer, id: &RunId) -> OpenedRun {
    observer.project.open(id, &observer.project.surroundings())
}
