//! Finding programs that the agent cannot have put there. `root` is the folder that it controls.

use std::{
    env,
    ffi::OsString,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

/// Every program of that name on the trusted path. On Windows this goes by `PATHEXT` and so finds
/// `agdf.cmd`.
pub fn on_path(name: &str, root: &Path) -> Vec<PathBuf> {
    let search_path = env::join_paths(absolute_folders()).unwrap_or_default();
    let Ok(found) = which::which_in_all(name, Some(search_path), root) else {
        // Nothing is on an empty path.
        return Vec::new();
    };
    // Telling where a folder leads takes a call for each of its parts, so only those with a find are asked.
    found
        .filter(|program| !is_inside(root, program))
        .filter(|program| {
            program
                .parent()
                .is_some_and(|folder| !is_inside(root, folder))
        })
        .collect()
}

/// `PATH` without the folders whose content the agent controls.
pub fn trusted_path(root: &Path) -> OsString {
    let mut folders = absolute_folders();
    folders.retain(|folder| !is_inside(root, folder));
    env::join_paths(folders).unwrap_or_default()
}

/// A relative folder on `PATH` would lead into the project.
fn absolute_folders() -> Vec<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&path)
        .filter(|folder| folder.is_absolute())
        .collect()
}

/// Whether the agent controls `path`: it leads into the project, or is a link that lies there.
pub fn is_inside(root: &Path, path: &Path) -> bool {
    leads_into(root, path) || path.parent().is_some_and(|folder| leads_into(root, folder))
}

fn leads_into(root: &Path, path: &Path) -> bool {
    let Ok(real) = dunce::canonicalize(path) else {
        return false;
    };
    real.starts_with(root)
        || opened_projects()
            .iter()
            .any(|other| real.starts_with(other))
}

fn opened_projects() -> MutexGuard<'static, Vec<PathBuf>> {
    static OPENED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    OPENED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From now on no program is taken from this project, for whichever project it is wanted.
pub fn distrust(root: &Path) {
    opened_projects().push(root.to_owned());
}
