//! What Git's history says about the files of one run in one checkout.

use super::{
    git::{self, Repository},
    objects::take_blob,
};
use crate::{
    base::{Phrase, files::ReadError},
    model::{Digests, ObjectId, Source, Sources},
};

/// The limit on the commits that are looked at. A copy that is further behind is shown.
const MOST_COMMITS: &str = "--max-count=1000";

#[derive(Debug, Default)]
pub struct Lineage {
    /// The commits behind HEAD that have changed the files, the newest first.
    commits: Vec<ObjectId>,
    /// The files are as HEAD has them.
    pub is_committed: bool,
}

impl Lineage {
    /// Whether the files are committed, and `other` has that commit in its history.
    pub fn is_contained_in(&self, other: &Lineage) -> bool {
        let newest = self.commits.first();
        self.is_committed && newest.is_some_and(|commit| other.commits.contains(commit))
    }
}

impl Repository {
    /// Traces the files of a run from the commit `head`. It compares the digests that the run was
    /// read with, because `git status` would start the repository's filters.
    pub fn lineage(&self, head: &ObjectId, sources: &Sources) -> Result<Lineage, Phrase> {
        let mut history = self.command(&["--literal-pathspecs", "rev-list", MOST_COMMITS, head]);
        history.arg("--");
        let (mut files, mut blob_names) = (Vec::new(), Vec::new());
        for (path, source) in sources.iter() {
            // A run may list folders and outside paths. They are no part of its version.
            if let Err(ReadError::NotRegular | ReadError::Outside) = source.digests {
                continue;
            }
            let name = self.project.join(path.trim_start_matches("./").as_bytes());
            if !name.is_plain() || name.0.iter().any(u8::is_ascii_control) {
                return Ok(Lineage::default());
            }
            history.arg(name.path());
            blob_names.extend([head.as_bytes(), b":", &name.0, b"\n"].concat());
            files.push(source);
        }
        if files.is_empty() {
            return Ok(Lineage::default());
        }
        let commits = git::output(history, b"")?;
        let commits = String::from_utf8_lossy(&commits);
        let blobs = self.output(&["cat-file", "--batch"], &blob_names)?;
        let mut blobs = blobs.as_slice();
        let is_committed = |file: &&Source| match (take_blob(&mut blobs), &file.digests) {
            // The digest of the text does not depend on the line ends that Git checks out.
            (Some(blob), Ok(digests)) => Digests::of(blob).text == digests.text,
            (None, Err(ReadError::Missing)) => true,
            _ => false,
        };
        Ok(Lineage {
            commits: commits.lines().filter_map(ObjectId::parse).collect(),
            is_committed: files.iter().all(is_committed),
        })
    }
}
