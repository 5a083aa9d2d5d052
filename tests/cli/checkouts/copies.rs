//! Which copies of one run are shown.

use super::{inbox, listed, repository, worktree};
use crate::{
    code::{commit, git},
    support::{Project, RUN},
};
use std::time::{Duration, SystemTime};

/// The file's time is set ahead, since the clock of a disk is coarse.
fn edit_design(project: &Project, words: &str, seconds_ahead: u64) {
    let path = Project::document(RUN, "SD");
    project.replace(&path, "for ever", words);
    let file = std::fs::File::open(project.path(&path)).unwrap();
    file.set_modified(SystemTime::now() + Duration::from_secs(seconds_ahead))
        .unwrap();
}

#[test]
fn of_equal_copies_the_own_one_is_shown() {
    let main = repository("SD");
    let feature = worktree(&main, "feature");
    assert_eq!(listed(&main), ["shop main export SD"]);
    assert_eq!(listed(&feature), ["shop feature export SD"]);
}

#[test]
fn an_older_copy_never_looks_like_a_waiting_gate() {
    let main = repository("SD");
    let feature = worktree(&main, "feature");
    feature.approve(RUN, "SD");
    worktree(&main, "later");
    assert_eq!(listed(&main), ["shop feature export TP"]);
    let console = inbox(&main, &[]);
    console.sees("Agent working (1)").sees("nothing waiting");
    assert!(!console.raw().contains("Waiting for you"));
    assert_eq!(main.status(RUN)["current_gate"], "SD", "without --all");
}

#[test]
fn a_copy_that_was_sent_back_or_revised_is_further_on() {
    let main = repository("SD");
    let feature = worktree(&main, "feature");
    feature.revise(RUN, "Shorter.");
    inbox(&main, &[])
        .sees("Sent back, not yet revised (1)")
        .sees("nothing waiting");
    edit_design(&feature, "for a day", 0);
    commit(&feature, ".");
    assert_eq!(listed(&main), ["shop feature export SD"]);
}

#[test]
fn copies_that_have_diverged_both_appear() {
    let main = repository("SD");
    let (one, two) = (worktree(&main, "one"), worktree(&main, "two"));
    edit_design(&one, "for a day", 5);
    assert_eq!(listed(&main), ["shop one export SD"]);
    edit_design(&two, "for a week", 10);
    let both = ["shop one export SD", "shop two export SD"];
    assert_eq!(listed(&main), both);

    main.terminal(&["--run", RUN])
        .sees("shop · one")
        .sees("shop · two");
    one.approve(RUN, "SD");
    assert_eq!(listed(&main), ["shop one export TP", "shop two export SD"]);
    two.approve(RUN, "SD");
    assert_eq!(listed(&main), ["shop one export TP", "shop two export TP"]);
}

#[test]
fn an_open_card_says_when_its_copy_is_overtaken() {
    let main = repository("SD");
    let feature = worktree(&main, "feature");
    let console = main.card(&[]);
    console.sees("shop · main");
    feature.approve(RUN, "SD");
    console.sees("the run is further on in shop · feature");
}

#[test]
fn a_folder_that_the_agent_puts_on_the_list_of_worktrees_is_not_shown() {
    let main = repository("SD");
    let stranger = main.beside("stranger");
    stranger.add_run("foreign", "UR");
    git(&stranger, "init");
    main.write(
        ".git/worktrees/x/gitdir",
        stranger.path(".git").to_str().unwrap(),
    );
    assert_eq!(listed(&main), ["shop main export SD"]);
}

#[test]
fn text_that_is_approved_here_and_sent_back_there_has_diverged() {
    let main = repository("SD");
    let (one, two) = (worktree(&main, "one"), worktree(&main, "two"));
    two.revise(RUN, "Shorter.");
    one.approve(RUN, "SD");
    assert_eq!(listed(&main), ["shop one export TP", "shop two export SD"]);
    two.gatecard(&["log"]).says("SD sent back · export · two");
}
