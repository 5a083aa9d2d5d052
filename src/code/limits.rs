//! How much code can be read. Past any of these limits there is no snapshot, and so no approval.

use crate::{
    base::{Phrase, say},
    model::ProjectPath,
};

const MOST_CHANGED: usize = 10_000;
const MOST_FILES: usize = 200_000;
const MOST_GIB: usize = 32;
/// The limit for both versions of all changed texts together.
const MOST_TEXT_MIB: usize = 128;
/// How deep repositories within repositories are looked into.
const DEEPEST: usize = 5;

pub fn check_changed(count: usize) -> Result<(), Phrase> {
    if count > MOST_CHANGED {
        let limit = MOST_CHANGED;
        return Err(say!("code-too-many-changes", count = count, limit = limit));
    }
    Ok(())
}

pub fn check_files(count: usize) -> Result<(), Phrase> {
    if count > MOST_FILES {
        let limit = MOST_FILES;
        return Err(say!("code-too-many-files", count = count, limit = limit));
    }
    Ok(())
}

/// Checks the size of the files. `last` names the file that has brought the total to `bytes`.
pub fn check_bytes(bytes: u64, last: impl FnOnce() -> ProjectPath) -> Result<(), Phrase> {
    if bytes > (MOST_GIB as u64) << 30 {
        return Err(say!("code-too-large", path = &last(), limit = MOST_GIB));
    }
    Ok(())
}

pub fn check_texts(bytes: usize) -> Result<(), Phrase> {
    if bytes > MOST_TEXT_MIB << 20 {
        return Err(say!("code-too-much-text", limit = MOST_TEXT_MIB));
    }
    Ok(())
}

pub fn check_depth(depth: usize, repository: &ProjectPath) -> Result<(), Phrase> {
    if depth > DEEPEST {
        return Err(say!("code-too-deep", path = repository, limit = DEEPEST));
    }
    Ok(())
}
