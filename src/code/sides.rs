//! Reading the two versions of each changed file, from the disk or from Git's objects.

use super::{
    ChangedFile, Content, Side, Storage,
    content::{self, Algorithm},
    digests::Measured,
    git::{self, Repository},
    limits,
    listing::Entry,
    name::Name,
    objects::{Fetched, Objects},
    snapshot::{Snapshot, Source, Version},
};
use crate::{base::Phrase, model::FileMark};
use rayon::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering};

/// A path with the two versions that are to be compared. `None` is a file that is not there.
pub(super) struct Pair<'a> {
    pub name: &'a Name,
    pub old: Option<Version>,
    pub new: Option<Version>,
}

type MarkedSide = (Side, FileMark);

impl Repository {
    /// Reads the pairs, in their order.
    pub(super) fn read_pairs(
        &self,
        pairs: &[Pair],
        snapshot: &Snapshot,
    ) -> Result<Vec<ChangedFile>, Phrase> {
        let mut objects = Objects::default();
        for pair in pairs {
            if let Some(entry) = stored(&pair.old) {
                objects.want(entry);
            }
            if let Some(entry) = stored(&pair.new) {
                objects.want_marked(entry);
            }
        }
        let git = |arguments: &[&str]| match &snapshot.scratch {
            Some(scratch) => scratch.command(arguments),
            None => self.command(arguments),
        };
        let text_bytes = AtomicUsize::new(0);
        let read_both = |pair: &Pair| {
            let old = self.read_from_disk(pair.name, pair.old.as_ref(), &text_bytes)?;
            let new = self.read_from_disk(pair.name, pair.new.as_ref(), &text_bytes)?;
            Ok((old, new))
        };
        let (on_disk, objects): (Result<Vec<_>, Phrase>, _) = git::both(
            || pairs.par_iter().map(read_both).collect(),
            || objects.fetch(git),
        );
        let (on_disk, objects) = (on_disk?, objects?);
        limits::check_texts(text_bytes.into_inner() + objects.text_bytes)?;

        let mut files = Vec::new();
        for (pair, (old, new)) in pairs.iter().zip(on_disk) {
            let mut old = match stored(&pair.old) {
                Some(entry) => Some(objects.side(entry)?),
                None => old.map(|(side, _)| side),
            };
            let (mut new, mark) = match stored(&pair.new) {
                Some(entry) => Some((objects.side(entry)?, objects.mark(entry)?)),
                None => new,
            }
            .unzip();
            for side in old.iter_mut().chain(&mut new) {
                self.resolve_pointer(side);
            }
            files.push(ChangedFile {
                path: self.shown(pair.name),
                renamed_from: None,
                old,
                new,
                mark: mark.unwrap_or_else(FileMark::deletion),
            });
        }
        Ok(files)
    }

    /// Returns a version that has been fetched from Git's objects.
    pub(super) fn stored_side(
        &self,
        entry: Option<&Entry>,
        objects: &Fetched,
    ) -> Result<Option<Side>, Phrase> {
        let mut side = entry.map(|entry| objects.side(entry)).transpose()?;
        if let Some(side) = &mut side {
            self.resolve_pointer(side);
        }
        Ok(side)
    }

    /// Reads a version from the disk, or returns `None` if it is not there.
    fn read_from_disk(
        &self,
        name: &Name,
        version: Option<&Version>,
        text_bytes: &AtomicUsize,
    ) -> Result<Option<MarkedSide>, Phrase> {
        let Some(Version { entry, source }) = version else {
            return Ok(None);
        };
        let (measured, storage) = match source {
            Source::Objects => return Ok(None),
            Source::Disk(measured) => (measured, Storage::AsShown),
            Source::Unfiltered(measured, filter) => (measured, Storage::Filtered(filter.clone())),
            Source::Lfs(measured, _) => (measured, Storage::Lfs),
        };
        let (content, mut mark) = match &measured.sha256 {
            Some(digits) => {
                let content = Content::TooLong {
                    bytes: measured.size,
                };
                (content, content::mark_of_digest(entry.mode, digits))
            }
            None => {
                let bytes = self.read_again(name, measured)?;
                let mark = content::mark(entry.mode, &bytes);
                (Content::of(&bytes, entry.mode), mark)
            }
        };
        let length = content.text().map_or(0, |text| text.len());
        limits::check_texts(text_bytes.fetch_add(length, Ordering::Relaxed) + length)?;
        let mut side = Side::new(entry, content);
        side.storage = storage;
        if let Source::Lfs(_, pointer) = source {
            mark = content::mark(entry.mode, pointer.as_bytes());
            // A text is shown as itself, or one line in `.gitattributes` could hide any source file.
            if side.text().is_none() {
                side = Side::new(entry, Content::of(pointer.as_bytes(), entry.mode));
            }
        }
        Ok(Some((side, mark)))
    }

    /// Reads a short file that has been hashed, and makes sure that it is still the same.
    pub(super) fn read_again(&self, name: &Name, measured: &Measured) -> Result<Vec<u8>, Phrase> {
        let bytes = self.read(name)?;
        if Algorithm::of(&measured.id).blob_id(&bytes) != measured.id {
            return Err(self.changing(name));
        }
        Ok(bytes)
    }
}

/// Returns the entry of a version that has to be read from Git's objects.
fn stored(version: &Option<Version>) -> Option<&Entry> {
    let version = version.as_ref()?;
    matches!(version.source, Source::Objects).then_some(&version.entry)
}
