//! Which copies of one run are shown.

use super::{inbox, listed, repository, worktree};
use crate::{
    code::{commit, git},
    support::{Project, RUN},
};

fn edit_design(project: &Project, words: &str) {
    project.replace(&Project::document(RUN, "SD"), "for ever", words);
}

/// Puts a script in front of Git that notes each call, and then runs `first`.
fn spy_on_git(project: &Project, first: &str) {
    let real = std::fs::read_link(project.outside("bin/git")).unwrap();
    std::fs::remove_file(project.outside("bin/git")).unwrap();
    let log = project.outside("git-calls");
    let (log, real) = (log.display(), real.display());
    project.script(
        "bin/git",
        &format!("echo >> {log}; {first}\nexec {real} \"$@\""),
    );
}

fn git_calls(project: &Project) -> usize {
    std::fs::read(project.outside("git-calls")).map_or(0, |log| log.len())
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
    edit_design(&feature, "for a day");
    commit(&feature, ".");
    assert_eq!(listed(&main), ["shop feature export SD"]);
}

#[test]
fn copies_that_have_diverged_both_appear() {
    let main = repository("SD");
    let (one, two) = (worktree(&main, "one"), worktree(&main, "two"));
    edit_design(&one, "for a day");
    assert_eq!(listed(&main), ["shop one export SD"]);
    edit_design(&two, "for a week");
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

#[test]
fn a_committed_redesign_stays_when_another_checkout_approves_its_own() {
    let main = repository("SD");
    let feature = worktree(&main, "feature");
    edit_design(&feature, "for a day");
    commit(&feature, ".");
    main.approve(RUN, "SD");
    commit(&main, ".");
    assert_eq!(
        listed(&main),
        ["shop feature export SD", "shop main export TP"]
    );
    inbox(&main, &[])
        .sees("Waiting for you (1)")
        .sees("Agent working (1)");
}

#[test]
fn going_back_to_an_earlier_text_is_an_addition() {
    let main = repository("SD");
    edit_design(&main, "for a day");
    commit(&main, ".");
    let feature = worktree(&main, "feature");
    feature.replace(&Project::document(RUN, "SD"), "for a day", "for ever");
    commit(&feature, ".");
    assert_eq!(listed(&main), ["shop feature export SD"]);
}

#[test]
fn an_older_copy_stays_while_a_decision_waits_there() {
    let main = repository("SD");
    let feature = worktree(&main, "feature");
    main.revise(RUN, "Shorter.");
    edit_design(&feature, "for a day");
    assert_eq!(
        listed(&main),
        ["shop feature export SD", "shop main export SD"]
    );
}

#[test]
fn a_copy_is_shown_where_git_cannot_tell() {
    let main = repository("SD");
    worktree(&main, "feature").approve(RUN, "SD");
    spy_on_git(&main, "exit 128");
    assert_eq!(
        listed(&main),
        ["shop feature export TP", "shop main export SD"]
    );
    main.gatecard(&["status", "--all"])
        .says("cannot be compared");
    inbox(&main, &[])
        .sees("Waiting for you (1)")
        .sees("cannot be compared");
}

#[test]
fn git_is_asked_only_about_copies_that_differ_and_not_while_idle() {
    let main = repository("SD");
    let others: Vec<_> = (0..8)
        .map(|at| worktree(&main, &format!("w{at}")))
        .collect();
    others[0].approve(RUN, "SD");
    main.add_run("only-here", "UR");
    spy_on_git(&main, "");
    main.gatecard(&["status"]).exits(0);
    assert_eq!(git_calls(&main), 0);

    let console = inbox(&main, &[]);
    console.sees("Agent working (1)");
    let calls = git_calls(&main);
    assert!((9..=3 * 9).contains(&calls), "{calls}");
    main.add_run("later", "UR");
    console.sees("Waiting for you (2)");
    std::thread::sleep(std::time::Duration::from_millis(500));
    assert_eq!(git_calls(&main), calls);
}

#[test]
fn a_new_worktree_with_an_older_copy_never_shows_as_waiting() {
    let main = repository("SD");
    worktree(&main, "feature").approve(RUN, "SD");
    let console = inbox(&main, &[]);
    console.sees("Agent working (1)");
    worktree(&main, "later").add_run("search", "UR");
    console.sees("Waiting for you (1)").sees("shop · later");
    assert!(!console.raw().contains("SD is ready"));
}

#[test]
fn of_equal_copies_at_qa_one_with_code_is_shown() {
    let main = repository("QA");
    worktree(&main, "empty");
    worktree(&main, "feature").write("src/export.rs", "fn export() {}\n");
    assert_eq!(listed(&main), ["shop feature export QA"]);
    main.card(&[]).sees("shop · feature");
}

#[test]
fn the_card_at_qa_names_equal_copies_and_goes_round_them() {
    let main = repository("QA");
    let console = main.card(&[]);
    assert!(!console.shows("next copy") && !console.shows("Also in"));
    worktree(&main, "one");
    worktree(&main, "two");
    console.sees("Also in two, one").sees("Press W to switch");
    console
        .send("W")
        .sees("shop · two")
        .sees("Also in one, main");
    console.send("W").sees("shop · one");
    console.send("W").sees("shop · main");
}
