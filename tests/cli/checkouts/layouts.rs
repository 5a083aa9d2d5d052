//! Repositories in which `.git` is a file, or which keep their references in tables.

use super::{inbox, listed, repository, worktree};
use crate::{
    code::{commit, git, give_git, try_git},
    support::Project,
};

#[test]
fn a_bare_clone_has_the_name_of_its_folder() {
    let source = repository("SD");
    git(&source, "clone --bare . ../store/.bare");
    let top = source.beside("store");
    top.write(".git", "gitdir: ./.bare\n");
    git(&top, "worktree add -b one one");
    git(&top, "worktree add -b two two");
    let (one, two) = (source.beside("store/one"), source.beside("store/two"));
    two.add_run("comments", "UR");
    for start in [&one, &two, &top] {
        let runs = listed(start);
        assert!(runs.contains(&"store two comments UR".into()), "{runs:?}");
    }
}

#[test]
fn a_checkout_with_a_separate_git_folder_finds_its_worktrees() {
    let main = repository("SD");
    git(&main, "init --separate-git-dir ../data");
    assert_eq!(listed(&main), ["shop main export SD"]);
    let one = worktree(&main, "one");
    one.add_run("comments", "UR");
    assert!(listed(&main).contains(&"data one comments UR".into()));

    // Only this setting, which every submodule has, tells the way back.
    git(&main, "config core.worktree ../shop");
    main.add_run("search", "UR");
    for start in [&main, &one] {
        let runs = listed(start);
        assert!(runs.contains(&"shop main search UR".into()), "{runs:?}");
        assert!(runs.contains(&"shop one comments UR".into()), "{runs:?}");
    }
}

#[test]
fn the_branch_is_read_from_a_reftable() {
    for hash in ["sha1", "sha256"] {
        let main = Project::at("SD");
        give_git(&main);
        let init = format!("init -b main --ref-format=reftable --object-format={hash}");
        // Git has had this format since 2.45.
        if !try_git(&main.root, &init).0 {
            return;
        }
        commit(&main, ".");
        git(&main, "update-ref BISECT_HEAD HEAD");
        git(&main, "pack-refs");
        let one = worktree(&main, "one");
        one.add_run("comments", "UR");
        assert_eq!(
            listed(&main),
            ["shop main export SD", "shop one comments UR"]
        );

        let console = inbox(&main, &[]);
        git(&one, "switch -c renamed");
        console.sees("shop · renamed");
        git(&one, "switch --detach");
        console.sees("shop · (one)");
    }
}

#[test]
fn a_hook_file_that_other_worktrees_share_is_named_as_such() {
    let main = super::repository("SD");
    let feature = super::worktree(&main, "feature");
    for command in ["install", "uninstall"] {
        let told = feature.gatecard(&["hook", command, "codex"]).exits(0);
        told.says("worktrees use this file too");
    }
}
