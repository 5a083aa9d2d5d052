//! Several worktrees and projects, with real Git.

mod copies;
mod inbox;
mod layouts;
mod many;
mod projects;
mod state;

use crate::{
    code::{commit, git, give_git},
    support::{GATECARD, Project, Terminal},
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

/// Each run of `status --all` as `project branch id gate`, in order.
#[track_caller]
fn listed(project: &Project) -> Vec<String> {
    let report = project
        .gatecard(&["status", "--all", "--json"])
        .exits(0)
        .json();
    let mut runs = Vec::new();
    for run in report["runs"].as_array().unwrap() {
        let fields = ["project", "branch", "run_id", "current_gate"];
        runs.push(
            fields
                .map(|field| run[field].as_str().unwrap_or("-"))
                .join(" "),
        );
    }
    runs.sort();
    runs
}

#[track_caller]
fn inbox(project: &Project, options: &[&str]) -> Terminal {
    let command_line = [&[GATECARD, "--screen", "inbox"], options].concat();
    let console = Terminal::start(project, &command_line, (120, 30));
    console.sees("Inbox").loses("reading runs");
    console
}
