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
mod base;
mod cli;
mod code;
mod config;
mod demo;
mod diff;
mod export;
mod gate;
mod locale;
mod model;
mod plain;
mod playbook;
mod present;
mod project;
mod reading;
mod review;
mod signing;
mod store;
mod summary;
mod swarm;
mod tui;
mod verify;

#[doc(hidden)]
pub mod internal;

pub use cli::main;
pub use gate::Gate;
pub use summary::{Error, ErrorKind, RunSummary, runs};
