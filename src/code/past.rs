//! What a verification asks of the repository: files as they were at a commit, and whether a file
//! is still the one that was signed.

use super::{
    Changes, Mode, Repository,
    base::{Base, Reason},
    content, disk,
};
use crate::{
    base::{Phrase, programs, say, text},
    model::{FileMark, ObjectId, ProjectPath},
};
use std::{
    collections::{BTreeMap, HashMap},
    path::Path,
};

impl Repository {
    /// The commit that `name` stands for, and the one at which the checkout has left it.
    pub fn fork_from(&self, name: &str) -> Result<(ObjectId, ObjectId), Phrase> {
        let named = self.named_base(name)?.id;
        let fork = self
            .object(&["merge-base", &named, "HEAD"])?
            .ok_or(say!("verify-no-fork", name = name))?;
        Ok((named, fork))
    }

    /// Those of these files that the commit has.
    pub fn files_at(
        &self,
        commit: &ObjectId,
        paths: &[&str],
    ) -> Result<BTreeMap<ProjectPath, Vec<u8>>, Phrase> {
        let listing = self.output(&["ls-tree", "-r", "-z", "--end-of-options", commit], b"")?;
        let mut ids = HashMap::new();
        for record in String::from_utf8_lossy(&listing).split('\0') {
            if let Some((about, path)) = record.split_once('\t')
                && let ["100644" | "100755", "blob", id] = Vec::from_iter(about.split(' '))[..]
            {
                ids.insert(path.to_owned(), ObjectId::from(id));
            }
        }
        let wanted = Vec::from_iter(
            paths
                .iter()
                .filter_map(|path| Some((*path, ids.get(*path)?))),
        );
        let blobs = self.blobs(&Vec::from_iter(wanted.iter().map(|(_, id)| *id)))?;
        let mut found = BTreeMap::new();
        for (path, id) in wanted {
            found.insert(
                path.into(),
                blobs.get(id).ok_or(say!("code-object-missing"))?.clone(),
            );
        }
        Ok(found)
    }

    /// As for a review, but a file that differs only in its line ends has not changed.
    pub fn changes_since(&self, commit: &ObjectId) -> Result<Changes, Phrase> {
        let lenient = Repository {
            forgives_line_ends: true,
            ..self.clone()
        };
        lenient.scan_afresh(Base {
            id: commit.clone(),
            reason: Reason::Recorded,
        })
    }

    /// Whether the file is as `mark` has it, with either kind of line end.
    pub fn still_has(&self, changes: &Changes, path: &ProjectPath, mark: &FileMark) -> bool {
        if changes.bound.files.get(path) == Some(mark) {
            return true;
        }
        let place = self.root.join(path);
        let Ok(metadata) = place.symlink_metadata() else {
            return mark.is_deletion();
        };
        let Some(Ok(bytes)) = ProjectPath::is_plain(path).then(|| disk::read(&place, &metadata))
        else {
            return false;
        };
        let signed_mode = Mode::parse(mark.split(' ').next().unwrap_or_default());
        let mode = if cfg!(unix) {
            disk::mode_of(&metadata, None)
        } else {
            signed_mode
        };
        let mut spellings = vec![content::mark(mode, &bytes)];
        if let Ok(text) = std::str::from_utf8(&bytes) {
            let with_lf = text.replace("\r\n", "\n");
            spellings.extend(
                [&with_lf, &with_lf.replace('\n', "\r\n")]
                    .map(|text| content::mark(mode, text.as_bytes())),
            );
        }
        spellings.contains(mark)
    }
}

/// A value of the person's global Git configuration. `None` too without Git.
pub fn global_setting(root: &Path, key: &str) -> Option<String> {
    let program = programs::on_path("git", root).into_iter().next()?;
    let here = Repository::find(root).unwrap_or(Repository::with(program, root));
    let value = here
        .output(&["config", "--global", "--includes", "--get", key], b"")
        .ok()?;
    Some(text::canonical(&value).trim().to_owned()).filter(|value| !value.is_empty())
}
