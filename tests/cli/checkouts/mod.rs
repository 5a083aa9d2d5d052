//! Several worktrees and projects, with real Git.

mod state;

use crate::{
    code::{commit, git, give_git},
    support::Project,
};

/// On `main`, with its one run at `gate` committed.
fn repository(gate: &str) -> Project {
    let project = Project::at(gate);
    give_git(&project);
    git(&project, "init -b main");
    commit(&project, ".");
    project
}

/// A worktree beside the project, named like its branch.
fn worktree(project: &Project, branch: &str) -> Project {
    git(project, &format!("worktree add -b {branch} ../{branch}"));
    project.beside(branch)
}
