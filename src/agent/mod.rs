//! The agent's side: it hears decisions through `wait` and the hook. Nothing here approves or writes to `.agdf`.

mod classify;
mod event;
pub mod hook;
pub mod install;
pub mod judge;
pub mod nudge;
mod teach;
pub mod wait;

pub use event::Event;

use crate::{base::text::harmless_lines, model::RunId, review::Observer};

/// `text` between tags that nothing in it can close.
fn tagged(tag: &str, text: &str) -> String {
    format!("<{tag}>\n{}\n</{tag}>", escaped(text))
}

fn escaped(text: &str) -> String {
    harmless_lines(text).replace('<', "&lt;")
}

/// One run, without the cost of reading the others.
fn read_run(observer: &Observer, id: &RunId) -> crate::project::OpenedRun {
    observer.project.open(id, &observer.project.surroundings())
}
