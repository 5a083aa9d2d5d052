//! History, notes and old texts outlast a removed worktree and a move.

use super::{inbox, repository, worktree};
use crate::{
    code::{commit, git},
    hook::Host,
    support::{Dice, Project, RUN},
};
use serde_json::Value;
use std::{collections::BTreeMap, fs};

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

/// As version 0.2.0 left its labels.
fn remove_later_fields(project: &Project) {
    for folder in fs::read_dir(project.outside("state")).unwrap() {
        let file = folder.unwrap().path().join("checkout.json");
        let Ok(text) = fs::read_to_string(&file) else {
            continue;
        };
        let mut label: Value = serde_json::from_str(&text).unwrap();
        for field in ["top_birth", "repository_birth"] {
            label.as_object_mut().unwrap().remove(field).unwrap();
        }
        fs::write(file, label.to_string()).unwrap();
    }
}

fn copy_to(project: &Project, name: &str) -> Project {
    let copy = project.beside(name);
    for (path, bytes) in crate::support::files(&project.root) {
        copy.write(&path, bytes);
    }
    copy
}

/// Runs the command that `doctor` suggests.
fn adopt_as_told(project: &Project) {
    let told = project.gatecard(&["doctor"]).out;
    let (_, rest) = told.split_once("gatecard adopt ").expect(&told);
    let name = rest.split_whitespace().next().unwrap();
    project.gatecard(&["adopt", name]).exits(0);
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
            remove_later_fields(&main);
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
fn state_without_a_label_is_adopted_after_a_move() {
    let project = Project::at("SD");
    project.approve(RUN, "SD");
    remove_labels(&project);
    let moved = moved(&project, "store");
    assert_ne!(origin_of(&moved, "SD"), "gatecard");
    adopt_as_told(&moved);
    assert_eq!(origin_of(&moved, "SD"), "gatecard");
}

#[test]
fn a_clone_takes_nothing_while_the_original_is_away() {
    let project = Project::at("SD");
    project.revise(RUN, "Sent words");
    let folder = project.state();
    let copy = copy_to(&project, "copy");
    copy.gatecard(&["adopt", folder.to_str().unwrap()])
        .exits(1)
        .says("which is still there");
    copy.gatecard(&["adopt", ".."]).exits(1).says("no folder");

    fs::rename(&project.root, project.outside("away")).unwrap();
    log(&copy);
    has_notes(&copy, &[]);
    copy.card(&[]).sees("gatecard adopt");
    fs::rename(project.outside("away"), &project.root).unwrap();
    has_notes(&project, &["Sent words"]);

    // As after a move to another disk.
    fs::remove_dir_all(&project.root).unwrap();
    copy.gatecard(&["adopt", project.root.to_str().unwrap()])
        .exits(0);
    has_notes(&copy, &["Sent words"]);
    assert!(
        Host::new(&copy, "one")
            .prompt("Go on")
            .contains("Sent words")
    );
}

#[test]
fn a_new_worktree_at_the_path_of_a_removed_one_hears_nothing() {
    let main = repository("SD");
    worktree(&main, "feature").revise(RUN, "Sent words");
    git(&main, "worktree remove ../feature");
    git(&main, "clone . ../other");
    git(&main.beside("other"), "worktree add --detach ../feature");
    let newcomer = main.beside("feature");
    assert_eq!(Host::new(&newcomer, "one").prompt("Go on"), "");
    has_notes(&newcomer, &[]);

    git(&main.beside("other"), "worktree remove ../feature");
    git(&main, "worktree add --detach ../feature");
    assert_eq!(Host::new(&newcomer, "two").prompt("Go on"), "");
    has_notes(&main, &["Sent words"]);
}

#[test]
fn a_moved_worktree_keeps_its_notes_before_gatecard_has_run_there() {
    let main = repository("SD");
    worktree(&main, "feature").revise(RUN, "Sent words");
    git(&main, "worktree move ../feature ../elsewhere");
    has_notes(&main, &[]);
    has_notes(&main.beside("elsewhere"), &["Sent words"]);
}

#[test]
fn a_project_below_the_top_keeps_its_state_when_git_recreates_its_folder() {
    let top = Project::at("SD");
    let project = copy_to(&top, "outer/app");
    let outer = top.beside("outer");
    git(&outer, "init");
    commit(&outer, ".");
    project.revise(RUN, "Sent words");
    fs::remove_dir_all(&project.root).unwrap();
    git(&outer, "checkout .");
    has_notes(&project, &["Sent words"]);
}

/// What a checkout should show: its own notes, and those of its repository's removed worktrees.
struct Expected {
    name: String,
    repository: usize,
    is_main: bool,
    notes: Vec<String>,
}

#[test]
fn no_note_is_lost_or_reaches_a_stranger_whatever_happens_to_the_checkouts() {
    const NAMES: [&str; 4] = ["a", "b", "c", "d"];
    for seed in 0..Dice::rounds(3) {
        let mut dice = Dice::new(seed);
        let template = repository("SD");
        let mut present: Vec<Expected> = Vec::new();
        let mut left: BTreeMap<usize, Vec<String>> = BTreeMap::new();
        for step in 0..14 {
            let name = dice.pick(&NAMES).to_owned();
            let main_of = |present: &[Expected], repository| {
                let mut mains = present.iter().filter(|it| it.is_main);
                let main = mains.find(|it| it.repository == repository).unwrap();
                template.beside(&main.name)
            };
            let other = (!present.is_empty()).then(|| dice.below(present.len()));
            match (present.iter().position(|it| it.name == name), other) {
                (Some(at), _) => {
                    let Expected {
                        repository,
                        is_main,
                        ..
                    } = present[at];
                    if is_main {
                        present.retain(|it| {
                            if it.repository == repository {
                                fs::remove_dir_all(template.outside(&it.name)).unwrap();
                            }
                            it.repository != repository
                        });
                    } else {
                        git(
                            &main_of(&present, repository),
                            &format!("worktree remove ../{name}"),
                        );
                        left.entry(repository)
                            .or_default()
                            .extend(present.remove(at).notes);
                    }
                }
                (None, Some(at)) if dice.one_in(3) => {
                    let old = present[at].name.clone();
                    if present[at].is_main {
                        git(&moved(&template.beside(&old), &name), "worktree repair");
                    } else {
                        let main = main_of(&present, present[at].repository);
                        git(&main, &format!("worktree move ../{old} ../{name}"));
                    }
                    if dice.one_in(2) {
                        log(&template.beside(&name));
                    }
                    present[at].name = name;
                }
                (None, other) => {
                    let joined = other
                        .filter(|_| dice.one_in(2))
                        .map(|at| present[at].repository);
                    match joined {
                        Some(repository) => git(
                            &main_of(&present, repository),
                            &format!("worktree add --detach ../{name}"),
                        ),
                        None => git(&template, &format!("clone . ../{name}")),
                    };
                    let checkout = template.beside(&name);
                    assert_eq!(
                        Host::new(&checkout, "new").prompt("Go on"),
                        "",
                        "seed {seed}"
                    );
                    let note = format!("Note {step:02}");
                    checkout.revise(RUN, &note);
                    present.push(Expected {
                        name,
                        repository: joined.unwrap_or(step),
                        is_main: joined.is_none(),
                        notes: vec![note],
                    });
                }
            }
            for checkout in &present {
                let inherited = left.get(&checkout.repository).into_iter().flatten();
                let notes = checkout.notes.iter().chain(inherited);
                let mut notes = Vec::from_iter(notes.map(String::as_str));
                notes.sort_unstable();
                has_notes(&template.beside(&checkout.name), &notes);
            }
        }
    }
}

#[test]
fn an_open_console_tells_a_new_worktree_from_the_one_that_was_at_its_path() {
    let main = repository("SD");
    let feature = worktree(&main, "feature");
    feature.revise(RUN, "Sent words");
    let console = inbox(&main, &[]);
    console.sees("Sent back");

    git(&main, "worktree add --detach ../successor");
    main.beside("successor").add_run("wishlist", "SD");
    fs::rename(&feature.root, main.outside("aside")).unwrap();
    fs::rename(main.outside("successor"), &feature.root).unwrap();
    git(&main, "worktree repair ../feature");
    console.sees("wishlist").loses("Sent back");
}

#[test]
fn what_a_removed_worktree_has_left_keeps_no_equal_copy_in_the_inbox() {
    let main = repository("SD");
    worktree(&main, "idle");
    let feature = worktree(&main, "feature");
    feature.revise(RUN, "Sent words");
    leave_draft(&feature, "Draft words");
    git(&main, "worktree remove ../feature");
    assert_eq!(super::listed(&main), ["shop main export SD"]);
}
