//! AGDF's files, in every format, become one value. Nothing here writes.

mod config;
mod deviations;
pub mod edit;
mod meta;
pub mod presentation;
mod read;
mod records;
mod seal;
mod sections;
mod state;
mod statuses;
mod surroundings;
mod title;
pub mod unfinished;
mod v2;
mod v4;

pub use config::Config;
pub use read::{Read, has_journal, ids, read};
pub use state::{
    Declared, EVIDENCE, Format, Generation, NoWriter, RecordedDecision, RunState, SealStatus,
};
pub use statuses::is_objection;
pub use surroundings::{LANDMARKS, Seals, Surroundings};

use crate::model::{Checkout, ProjectPath};

pub const CONTROL: &str = ".agdf/control";
pub const RUNS: &str = ".agdf/control/runs";

pub fn run_file(id: &str) -> ProjectPath {
    format!("{RUNS}/{id}/RUN_STATE.md").into()
}

/// Returns the folder that holds a run's journal and its presentations.
fn control_folder(id: &str, format: Format) -> String {
    let below = if format == Format::V4 { "/control" } else { "" };
    format!("{RUNS}/{id}{below}")
}

/// Reads `bytes` as the file of the run `a` in a project without documents. For property tests and fuzzing.
pub fn exercise(bytes: &[u8]) -> Read {
    let read = read::from_bytes(&Checkout::new("\0".as_ref()), &"a".into(), bytes);
    if let Some(gate) = read.situation.verdict().missing
        && read.state.format == Format::V2
    {
        let revision_id = uuid::Uuid::nil().to_string();
        let _only_a_panic_matters = edit::approve(
            &read.situation,
            &read.contents,
            gate,
            "2026-01-01",
            &revision_id,
        );
    }
    read
}

#[cfg(test)]
mod tests;
