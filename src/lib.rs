//! gatecard is a terminal console in which a developer decides the gates of an AGDF run.
//!
//! The library reads runs. It has no way to approve one: that takes a person at the `gatecard` program.
//!
//! ```
//! # let project = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/sample");
//! for run in gatecard::runs(project)? {
//!     if let Some(gate) = run.waits_at() {
//!         println!("{} waits at {gate}: {}", run.id(), run.title());
//!     }
//! }
//! # Ok::<(), gatecard::Error>(())
//! ```

mod agdf;
mod agent;
mod approve;
mod card;
mod cli;
mod decision;
mod demo;
mod desk;
mod document;
mod export;
mod files;
mod gate;
mod journal;
mod lessons;
mod locale;
mod log;
mod output;
mod plain;
mod process;
#[cfg(test)]
mod seeded;
mod summary;
mod swarm;
mod text;
mod tty;
mod tui;
mod watch;

#[doc(hidden)]
pub mod internal;

pub use cli::main;
pub use gate::Gate;
pub use summary::{Error, RunSummary, runs};
