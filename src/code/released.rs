//! Bringing the code of a stored decision into the terms of a present look at it.
//!
//! Version 0.2.0 bound each file's bytes on the disk, also where Git converts or ignores the file.

use super::{Changes, Mode, content, digests, git::Repository};
use crate::{
    base::{
        Phrase,
        files::{self, Stamp},
    },
    model::{BoundCode, CodeFormat, FileMark, ProjectPath},
};
use std::collections::BTreeSet;

/// Version 0.2.0 did not read a larger file, and bound its stamp.
const UNREAD_ABOVE: u64 = 64 << 20;

impl Repository {
    /// Returns the files that differ between a decision's code and `now`, which has the same base.
    pub fn changed_since<'a>(
        &self,
        then: &'a BoundCode,
        now: &'a Changes,
    ) -> Result<BTreeSet<&'a ProjectPath>, Phrase> {
        let mut paths = then.differing(&now.bound);
        // The files of a submodule that is no longer checked out are still in its commit.
        for submodule in &now.absent_repositories {
            paths.retain(|path| !path.starts_with(&format!("{submodule}/")));
        }
        if then.version == CodeFormat::Snapshot {
            return Ok(paths);
        }
        let ignored = self.ignored(&paths)?;
        let mut untouched = BTreeSet::new();
        for &path in &paths {
            let is_kept_out = now.kept_out_paths().any(|kept_out| kept_out == path);
            let is_no_code =
                (ignored.contains(path) || is_kept_out) && now.sides_at(path).is_none();
            let mark = then.files.get(path);
            if is_no_code || mark.is_some_and(|mark| self.disk_still_has(path, mark)) {
                untouched.insert(path);
            }
        }
        paths.retain(|path| {
            let is_in_untouched_submodule = untouched
                .iter()
                .any(|folder| path.starts_with(&format!("{folder}/")))
                && !now.has_uncommitted_inner_file(path);
            !untouched.contains(path) && !is_in_untouched_submodule
        });
        Ok(paths)
    }

    /// Whether version 0.2.0 would give this mark to what is at `path` now, or that is no code at all.
    pub(super) fn disk_still_has(&self, path: &ProjectPath, mark: &FileMark) -> bool {
        let Some(name) = self.name_of(path) else {
            return false;
        };
        let place = self.path_of(&name);
        let Ok(metadata) = place.symlink_metadata() else {
            return mark.is_deletion();
        };
        if metadata.is_dir() {
            return self.is_own_worktree(&name)
                || self.clean_submodule_mark(&name).as_ref() == Some(mark);
        }
        #[cfg(unix)]
        let is_executable = std::os::unix::fs::MetadataExt::mode(&metadata) & 0o100 != 0;
        #[cfg(not(unix))]
        let is_executable = mark.starts_with(Mode::Executable.octal());
        let mode = if is_executable {
            Mode::Executable
        } else {
            Mode::File
        };
        if metadata.len() > UNREAD_ABOVE {
            return *mark
                == content::mark(mode, format!("{:?}", Stamp::from(&metadata)).as_bytes());
        }
        if let Ok(Some(measured)) = digests::measure(&place, content::Algorithm::Sha1)
            && let Some(digits) = measured.sha256
        {
            return *mark == content::mark_of_digest(mode, &digits);
        }
        self.read(&name)
            .is_ok_and(|bytes| *mark == content::mark(mode, &bytes))
    }

    /// Spells the mark that version 0.2.0 gave to a checked-out submodule without changes of its own.
    fn clean_submodule_mark(&self, name: &super::name::Name) -> Option<FileMark> {
        let commit = self.inner(name).head().ok()??;
        let identity = format!("Some(ObjectId(\"{commit}\")) {}", files::digest([""]));
        Some(content::mark(Mode::Repository, identity.as_bytes()))
    }
}

impl Changes {
    /// Whether `path` lies in an inner repository and differs from that repository's commit.
    fn has_uncommitted_inner_file(&self, path: &ProjectPath) -> bool {
        self.snapshot
            .keys()
            .any(|name| name.shown_from(&self.project) == *path)
    }
}
