//! Finding programs that the agent cannot have put there. `root` is the project that it works in, and
//! it can also write anywhere in that project's repository and worktrees.

use super::git_folders::GitFolders;
use crate::base::sync::lock;
use std::{
    env,
    ffi::OsString,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard},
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
    let mut found: Vec<PathBuf> = found.collect();
    if !found.is_empty() {
        let reach = AgentReach::of(root);
        found.retain(|program| {
            !reach.has(program) && program.parent().is_some_and(|folder| !reach.has(folder))
        });
    }
    found
}

/// Returns `PATH` without the folders whose content the agent controls.
pub fn trusted_path(root: &Path) -> OsString {
    let reach = AgentReach::of(root);
    let mut folders = absolute_folders();
    folders.retain(|folder| !reach.has(folder));
    env::join_paths(folders).unwrap_or_default()
}

/// A relative folder on `PATH` would lead into the project.
fn absolute_folders() -> Vec<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&path)
        .filter(|folder| folder.is_absolute())
        .collect()
}

/// Whether the agent controls `path`: it leads into the agent's folders, or is a link that lies there.
pub fn is_inside(root: &Path, path: &Path) -> bool {
    AgentReach::of(root).has(path)
}

/// The folders that an agent can write to.
struct AgentReach(Vec<PathBuf>);

impl AgentReach {
    fn of(root: &Path) -> AgentReach {
        let mut folders = folders_around(root);
        folders.extend_from_slice(&opened_projects());
        AgentReach(folders)
    }

    fn has(&self, path: &Path) -> bool {
        let mut places = path.ancestors().take(2);
        places.any(|place| self.leads_inside(place))
    }

    fn leads_inside(&self, path: &Path) -> bool {
        let Ok(real) = dunce::canonicalize(path) else {
            return false;
        };
        self.0.iter().any(|folder| real.starts_with(folder))
    }
}

/// Lists the project, its repository and every worktree of that.
fn folders_around(root: &Path) -> Vec<PathBuf> {
    let mut folders = vec![root.to_owned()];
    if let Some(git) = GitFolders::discover(root) {
        folders.extend(git.tops());
        folders.extend([git.top, git.common]);
    }
    folders
}

fn opened_projects() -> MutexGuard<'static, Vec<PathBuf>> {
    static OPENED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    lock(&OPENED)
}

/// Stops programs being taken from this project's checkout, for whichever project they are wanted.
pub fn distrust(root: &Path) {
    let top = GitFolders::discover(root).map(|git| git.top);
    opened_projects().push(top.unwrap_or(root.to_owned()));
}
