//! AGDF's files, in every format, become one [`Run`] value. Nothing here writes.

mod catalog;
mod config;
pub mod edit;
mod findings;
mod meta;
pub mod presentation;
mod project;
mod records;
mod replay;
mod run;
mod seal;
mod sections;
mod sources;
mod swarm_run;
mod title;
mod v2;
mod v4;

pub use catalog::{Catalog, Selection};
pub use project::{CONTROL, Depth, OWN, Project, RUNS, Surroundings};
pub use run::{
    Declared, Document, EVIDENCE, Format, Generation, Lifecycle, NoWriter, Run, SealStatus, Writer,
};

pub use swarm_run::Ledger;

/// Reads `bytes` as the file of the run `a` in a project without documents. For property tests and fuzzing.
pub fn exercise(bytes: &[u8]) -> Run {
    let run = Project::nowhere().read_bytes("a", bytes);
    if let (Some(gate), Writer::Native) = (run.verdict().missing, run.writer()) {
        let _ = edit::approve(&run, gate, "2026-01-01", &uuid::Uuid::nil().to_string());
    }
    run
}

#[cfg(test)]
mod tests;
