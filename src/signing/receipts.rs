//! The receipts on disk: where they lie, and putting one there.

use super::{RECEIPTS, Statement};
use crate::{
    base::{
        Phrase,
        files::{self, ReadError},
    },
    model::{ProjectPath, RunId},
};
use serde::{Deserialize, Serialize};
use std::{fs, io, path::Path};
use uuid::Uuid;

/// The `.gitattributes` of the receipts. An older `ssh-keygen` reads no signature with CRLF.
const ATTRIBUTES: &str = "* -text\n";

/// A signed statement. It is stored until it has been published: see `docs/state.md`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Receipt {
    pub path: ProjectPath,
    text: String,
    signature: String,
}

/// Returns the folder of a run's receipts. Windows has no `:` in a name, so a swarm's is written with `-`. Its gate
/// tells it from a run.
pub(super) fn folder_of(run_id: &RunId) -> String {
    format!("{RECEIPTS}/{}", run_id.replace([':', '/', '\\'], "-"))
}

impl Receipt {
    pub(super) fn new(
        statement: &Statement,
        decision_id: Uuid,
        text: String,
        signature: String,
    ) -> Receipt {
        let folder = folder_of(&statement.run_id);
        let path = format!("{folder}/{}-{decision_id}.json", statement.gate);
        Receipt {
            path: path.into(),
            text,
            signature,
        }
    }

    /// Writes the receipt into the project, which can be repeated. The statement comes last, since only that makes
    /// a receipt.
    pub fn publish(&self, root: &Path) -> Result<(), Phrase> {
        let attributes = format!("{RECEIPTS}/.gitattributes");
        if !root.join(&attributes).exists() {
            write(root, &attributes, ATTRIBUTES.as_bytes())?;
        }
        let signature_path = format!("{}.sig", self.path);
        write(root, &signature_path, self.signature.as_bytes())?;
        write(root, &self.path, self.text.as_bytes())
    }
}

/// Replaces a file of the project in one step. It follows no link, which could lead anywhere.
pub(super) fn write(root: &Path, path: &str, bytes: &[u8]) -> Result<(), Phrase> {
    if !ProjectPath::is_plain(path) {
        return Err(ReadError::Outside.phrase(path));
    }
    for place in Path::new(path).ancestors() {
        if root.join(place).is_symlink() {
            return Err(ReadError::Symlink.phrase(place));
        }
    }
    let target = root.join(path);
    let written = fs::create_dir_all(files::folder_of(&target)).and_then(|()| {
        remove_leftovers(&target)?;
        files::replace(&target, bytes)?;
        files::sync_folder(files::folder_of(&target))
    });
    written.map_err(|error| files::unwritable(path.as_ref(), &error))
}

/// Removes what a crash has left of an earlier attempt, which would be committed with the receipt.
fn remove_leftovers(target: &Path) -> io::Result<()> {
    let name = target.file_name().unwrap_or_default();
    let prefix = format!("{}.tmp-", name.to_string_lossy());
    for entry in fs::read_dir(files::folder_of(target))? {
        let entry = entry?;
        if entry.file_name().to_string_lossy().starts_with(&prefix) {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}
