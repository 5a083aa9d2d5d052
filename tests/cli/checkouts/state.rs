//! History, notes and old texts outlast a removed worktree and a move.

use super::{repository, worktree};
use crate::{
    code::{commit, git},
    hook::Host,
    support::{Project, RUN},
};
use serde_json::Value;
use std::fs;

fn log(project: &Project) -> Value {
    project.gatecard(&["log", "--json"]).exits(0).json()
}

fn origin_of(project: &Project, gate: &str) -> Value {
    let log = log(project);
    let mut approvals = log["approvals"].as_array().unwrap().iter();
    approvals.find(|approval| approval["gate"] == gate).unwrap()["made_in"].clone()
}

#[track_caller]
fn has_notes(project: &Project, texts: &[&str]) {
    let listed = project
        .gatecard(&["show", "--run", RUN, "--screen", "notes", "--json"])
        .exits(0)
        .json();
    let found = listed["notes"]
        .as_array()
        .unwrap()
        .iter()
        .map(|note| note["text"].as_str().unwrap());
    let mut found = Vec::from_iter(found);
    found.sort_unstable();
    assert_eq!(found, texts);
}

fn leave_draft(project: &Project, text: &str) {
    let console = project.card(&["ask"]);
    console
        .send("\tc")
        .send(text)
        .sees(text)
        .send("\x03")
        .ends();
}

/// As version 0.1 left its state.
fn remove_labels(project: &Project) {
    for folder in fs::read_dir(project.outside("state")).unwrap() {
        for name in ["checkout.json", "kin.known"] {
            // Not every folder has both.
            let _ = fs::remove_file(folder.as_ref().unwrap().path().join(name));
        }
    }
}

fn moved(project: &Project, name: &str) -> Project {
    fs::rename(&project.root, project.outside(name)).unwrap();
    project.beside(name)
}

#[test]
fn a_merged_approval_is_known_while_its_worktree_is_there_and_after() {
    let main = repository("SD");
    let feature = worktree(&main, "feature");
    feature.approve(RUN, "SD");
    commit(&feature, ".");
    git(&main, "merge feature");
    assert_eq!(origin_of(&main, "SD"), "gatecard");
    git(&main, "worktree remove ../feature");
    assert_eq!(origin_of(&main, "SD"), "gatecard");

    main.replace(&Project::document(RUN, "SD"), "for ever", "for a day");
    let shown = main.gatecard(&["show", "--run", RUN, "--screen", "changes"]);
    shown.says("kept for ever").says("kept for a day");
}

#[test]
fn notes_and_drafts_pass_to_the_repository_once_their_worktree_is_gone() {
    for is_of_the_release in [false, true] {
        let main = repository("SD");
        let feature = worktree(&main, "feature");
        feature.revise(RUN, "Sent words");
        leave_draft(&feature, "Draft words");
        if is_of_the_release {
            remove_labels(&main);
        }
        has_notes(&main, &[]);

        git(&main, "worktree remove ../feature");
        has_notes(&main, &["Draft words", "Sent words"]);
        assert_eq!(
            Host::new(&main, "one").prompt("Go on"),
            "",
            "it was said to another agent"
        );

        main.revise(RUN, "More");
        let told = Host::new(&main, "one").prompt("Go on");
        assert!(
            told.contains("Sent words") && told.contains("Draft words"),
            "{told}"
        );
        has_notes(&main, &["Draft words", "More", "Sent words"]);
    }
}

#[test]
fn a_worktree_that_is_deleted_by_hand_counts_as_removed() {
    let main = repository("SD");
    let feature = worktree(&main, "feature");
    feature.revise(RUN, "Sent words");
    fs::remove_dir_all(&feature.root).unwrap();
    has_notes(&main, &["Sent words"]);
}

#[test]
fn a_moved_project_keeps_all_and_its_agent_still_hears() {
    let project = Project::at("SD");
    project.revise(RUN, "Sent words");
    let once = moved(&project, "store");
    once.gatecard(&["status"]).says("Sent back");
    assert!(
        Host::new(&once, "one")
            .prompt("Go on")
            .contains("Sent words")
    );

    let twice = moved(&once, "market");
    has_notes(&twice, &["Sent words"]);
    assert_eq!(log(&twice)["decisions"].as_array().unwrap().len(), 1);
    assert_eq!(fs::read_dir(project.outside("state")).unwrap().count(), 1);
}

#[test]
fn a_move_takes_along_what_removed_worktrees_have_left() {
    let main = repository("SD");
    let feature = worktree(&main, "feature");
    feature.revise(RUN, "Sent words");
    git(&main, "worktree remove ../feature");
    let moved = moved(&main, "store");
    log(&moved);
    for kind in ["UR", "PRD", "SD", "Brownfield Review"] {
        moved.replace(&Project::document(RUN, kind), "for ever", "for a day");
    }
    has_notes(&moved, &["Sent words"]);
}

#[test]
fn state_of_the_release_is_found_after_a_move() {
    let project = Project::at("SD");
    project.approve(RUN, "SD");
    remove_labels(&project);
    assert_eq!(origin_of(&moved(&project, "store"), "SD"), "gatecard");
}

#[test]
fn a_copy_inherits_only_once_the_original_is_gone() {
    let project = Project::at("SD");
    project.revise(RUN, "Sent words");
    let copy = project.beside("copy");
    for (path, bytes) in crate::support::files(&project.root) {
        copy.write(&path, bytes);
    }
    has_notes(&copy, &[]);
    // As after a move to another disk.
    fs::remove_dir_all(&project.root).unwrap();
    has_notes(&copy, &["Sent words"]);
    copy.gatecard(&["status"]).says("Sent back");
}
