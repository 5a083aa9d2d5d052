//! State that may be this checkout's from before a move that cannot be proven. Only the person can say so.

use super::{
    Store,
    label::{self, Label},
    roster::HAS_RELATED,
    seen,
};
use crate::{
    base::{Phrase, say, text::shell_word},
    model::RunId,
};
use std::path::{Path, PathBuf};

impl Store {
    /// Names the folders that know one of these runs, and whose project is no longer where it was.
    pub fn strays(&self, run_ids: &[&RunId]) -> Vec<Phrase> {
        let (known, mut hints) = (self.all_folders(), Vec::new());
        for folder in label::folders_in(self.state_folder()) {
            let knows = |id: &&RunId| folder.join(seen::seen_file(id)).exists();
            if known.contains(&folder) || !run_ids.iter().any(knows) {
                continue;
            }
            let name = shell_word(&folder.file_name().unwrap_or_default().to_string_lossy());
            match Label::read(&folder) {
                None => hints.push(say!("state-stray-unlabelled", name = name)),
                Some(label) if label.is_of_main_checkout() && label.is_away() => {
                    let path = label.repository.as_path();
                    hints.push(say!("state-stray", path = path, name = name));
                }
                Some(_) => {}
            }
        }
        hints
    }

    /// Makes a folder of state this checkout's, with those of its removed worktrees. The project's old path names it too.
    pub fn adopt(&self, name: &Path) -> Result<(), Phrase> {
        let folders = label::folders_in(self.state_folder());
        let was_there = |folder: &&PathBuf| {
            **folder != self.folder
                && Label::read(folder).is_some_and(|label| label.path.as_deref() == Some(name))
        };
        let folder = match folders.iter().filter(was_there).collect::<Vec<_>>()[..] {
            [only] => only.clone(),
            _ => self.state_folder().join(name),
        };
        if !folders.contains(&folder) || !folder.is_dir() {
            let path = self.state_folder();
            return Err(say!("adopt-unknown", name = name, path = path));
        }
        if folder == self.folder {
            return Ok(());
        }
        let own = Label::of(self.checkout.root());
        if let Some(old) = Label::read(&folder) {
            if let Some(path) = old.path.as_deref().filter(|_| !old.is_away()) {
                return Err(say!("adopt-in-use", name = name, path = path));
            }
            for other in folders.iter().filter(|_| old.is_of_main_checkout()) {
                if Label::read(other)
                    .is_some_and(|it| it.shares_repository(&old) && !it.is_of_main_checkout())
                {
                    self.other(other).tie_to_repository(&own)?;
                }
            }
        }
        self.take_along(&self.other(&folder), &own)?;
        self.of_repository(&own).put(HAS_RELATED, b"")?;
        self.enrol()
    }
}
