//! Where a checkout stands among others: its repository and its branch.

use super::Project;
use crate::{
    base::{
        files::{self, ReadError},
        git_folders::GitFolders,
    },
    code::Worktrees,
    model::Checkout,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site {
    pub checkout: Checkout,
    /// The repository's main checkout. Without Git it is the checkout itself.
    pub origin: Checkout,
    pub branch: Option<String>,
}

impl Site {
    pub fn alone(checkout: &Checkout) -> Site {
        Site {
            checkout: checkout.clone(),
            origin: checkout.clone(),
            branch: None,
        }
    }

    /// What tells it from the main checkout, unless it is that.
    pub fn worktree(&self) -> Option<String> {
        (self.checkout != self.origin).then(|| self.branch.clone().unwrap_or(self.checkout.name()))
    }

    /// The project, and the branch or else the worktree's folder.
    pub fn label(&self) -> String {
        match &self.branch {
            Some(branch) => format!("{} · {branch}", self.origin.name()),
            None if self.checkout == self.origin => self.origin.name(),
            None => format!("{} · ({})", self.origin.name(), self.checkout.name()),
        }
    }
}

impl Project {
    pub fn worktrees(&self) -> Option<Worktrees> {
        Worktrees::find(self.root())
    }

    /// Reads a file of the project, or one of its repository that `path` leads up to with `../`.
    pub fn read_code_file(&self, path: &str) -> Result<Vec<u8>, ReadError> {
        let root = self.root();
        let repository = path.starts_with("../").then(|| GitFolders::discover(root));
        let (bytes, _) = match repository.flatten() {
            Some(git) => files::read_inside(&git.top, &root.join(path).to_string_lossy())?,
            None => files::read_inside(root, path)?,
        };
        Ok(bytes)
    }

    pub fn site(&self) -> Site {
        let Some(worktrees) = self.worktrees() else {
            return Site::alone(self.checkout());
        };
        Site {
            checkout: self.checkout().clone(),
            origin: Checkout::new(&worktrees.origin()),
            branch: worktrees.branch(),
        }
    }
}
