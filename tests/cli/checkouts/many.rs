//! What many worktrees cost the console.

use super::{repository, worktree};
use crate::{
    code::git,
    hook::{Host, reply},
    support::{GATECARD, Project, RUN, Terminal, assert_says, until},
};
use std::{fs, path::PathBuf};

/// Lists the signs of all consoles in all checkouts.
fn console_signs(project: &Project) -> Vec<PathBuf> {
    let mut signs = Vec::new();
    for folder in fs::read_dir(project.outside("state")).unwrap().flatten() {
        let entries = fs::read_dir(folder.path().join("consoles"));
        signs.extend(entries.into_iter().flatten().flatten().map(|it| it.path()));
    }
    signs
}

#[test]
fn seventy_worktrees_need_no_thread_or_open_file_each() {
    let main = repository("SD");
    let others: Vec<_> = (1..70).map(|n| worktree(&main, &format!("w{n}"))).collect();
    let line = "ulimit -n 256 && exec \"$0\" --screen inbox";
    let console = Terminal::start(&main, &["sh", "-c", line, GATECARD], (120, 30));
    console.sees("Inbox").loses("reading runs");
    until(|| console_signs(&main).len() == 70, || console.screen());

    others[40].add_run("comments", "UR");
    console.sees("Orders for comments");
    let hook = Host::new(&others[68], "one").stop("Run `export` needs Approval: SD");
    console.sees("shop · w69 agent waits");
    others[68].revise(RUN, "Shorter.");
    assert_says(&reply(hook), "Shorter.");

    if cfg!(target_os = "linux") {
        let sign = console_signs(&main).remove(0);
        let process = PathBuf::from("/proc").join(sign.file_name().unwrap());
        let count = |what| fs::read_dir(process.join(what)).unwrap().count();
        until(
            || count("task") < 16 && count("fd") < 32,
            || format!("{} threads, {} open files", count("task"), count("fd")),
        );
    }

    git(&main, "worktree remove --force ../w41");
    console.loses("Orders for comments");
    worktree(&main, "late").add_run("search", "UR");
    console.sees("Orders for search");
}

#[test]
fn a_console_clears_away_the_signs_of_killed_ones() {
    let project = Project::at("SD");
    let _first = project.card(&[]);
    let stale = project.state().join("consoles/1");
    fs::write(&stale, "").unwrap();
    let _second = project.card(&[]);
    assert!(!stale.exists());
    assert_eq!(console_signs(&project).len(), 2);
}
