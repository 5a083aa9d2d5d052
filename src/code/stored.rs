//! The versions of files that only the repository has.

use super::{Content, Mode, Side, content, disk::ALL_TEXTS, git::Repository, listing::Entry};
use crate::{
    base::{Phrase, say},
    model::ObjectId,
};
use std::collections::{BTreeSet, HashMap};

impl Repository {
    pub(super) fn stored(&self, entries: &[&Entry]) -> Result<Stored, Phrase> {
        let blobs = entries
            .iter()
            .filter(|entry| entry.mode != Mode::Repository);
        let mut ids = Vec::from_iter(BTreeSet::from_iter(blobs.map(|entry| &entry.id)));
        let sizes = self.sizes(&ids)?;
        let mut total = 0;
        ids.retain(|id| match sizes.get(*id) {
            Some(&size) if size <= content::LONGEST_TEXT && total + size <= ALL_TEXTS => {
                total += size;
                true
            }
            _ => false,
        });
        Ok(Stored {
            blobs: self.blobs(&ids)?,
            sizes,
        })
    }
}

/// What the repository holds of some objects.
pub(super) struct Stored {
    sizes: HashMap<ObjectId, u64>,
    blobs: HashMap<ObjectId, Vec<u8>>,
}

impl Stored {
    pub(super) fn side(&self, entry: &Entry) -> Side {
        let content = match (self.blobs.get(&entry.id), self.sizes.get(&entry.id)) {
            _ if entry.mode == Mode::Repository => Content::Repository {
                commit: Some(entry.id.clone()),
                changed: 0,
            },
            (Some(bytes), _) => Content::of(bytes, entry.mode),
            (None, Some(&bytes)) => Content::TooLong { bytes },
            (None, None) => Content::Unreadable(say!("code-object-missing")),
        };
        Side {
            mode: entry.mode,
            content,
            id: Some(entry.id.clone()),
        }
    }
}
