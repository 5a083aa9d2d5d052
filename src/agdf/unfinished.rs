//! The traces of a write that AGDF's command has begun and not ended: its journal and its claim.

use super::{CONTROL, RunState};
use crate::base::files;
use std::{fs, path::Path};

/// Whether a trace names this operation. One that cannot be read names none.
pub fn names(root: &Path, state: &RunState, operation: &str) -> bool {
    let mut traces = claims(root);
    if let Some(journal) = &state.pending_journal {
        traces.push(journal.to_string());
    }
    for path in traces {
        if let Ok((bytes, _)) = files::read_inside(root, &path)
            && String::from_utf8_lossy(&bytes).contains(operation)
        {
            return true;
        }
    }
    false
}

/// Lists the paths of the claims, which only version 4 has.
fn claims(root: &Path) -> Vec<String> {
    let folder = format!("{CONTROL}/maintenance/admission");
    let Ok(entries) = fs::read_dir(root.join(&folder)) else {
        return Vec::new();
    };
    let mut paths = Vec::new();
    for entry in entries.flatten() {
        paths.push(format!("{folder}/{}", entry.file_name().display()));
    }
    paths
}
