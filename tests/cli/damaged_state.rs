//! Files in the state folder that are damaged or from a newer gatecard.

use crate::{
    hook::{Host, reply},
    support::{Project, RUN, assert_says},
};
use std::{fs, path::PathBuf};

const TORN: &str = "{\"version\":1,\"docu";
const NEWER: &str = r#"{"version":2,"documents":{},"approved":{},"runs":{}}"#;
const DAMAGED: &str = "is damaged or from a newer gatecard";

/// A run that has been sent back, so that the state folder exists.
fn sent_back() -> Project {
    let project = Project::at("SD");
    project.revise(RUN, "Shorter.");
    project
}

fn plant(project: &Project, name: &str, content: &str) -> PathBuf {
    let path = project.state().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, content).unwrap();
    path
}

fn set_aside(project: &Project) -> Vec<String> {
    let mut contents = Vec::new();
    for entry in fs::read_dir(project.state().join("damaged")).unwrap() {
        contents.push(fs::read_to_string(entry.unwrap().path()).unwrap());
    }
    contents
}

#[test]
fn a_seen_file_is_told_of_everywhere_and_outlasts_a_decision() {
    for content in [TORN, NEWER] {
        let project = sent_back();
        let path = plant(&project, "seen/export.json", content);
        project
            .gatecard(&["show"])
            .exits(0)
            .says(&format!("seen/export.json {DAMAGED}"));
        project.card(&[]).resize(200, 50).sees("damaged");
        project
            .question(&[])
            .printed(DAMAGED)
            .send("Approval: SD\r")
            .exits(0);
        assert_eq!(fs::read_to_string(path).unwrap(), content);
    }
}

#[test]
fn doctor_lists_each_file_and_changes_none() {
    let project = sent_back();
    let names = [
        "seen/export.json",
        "drafts/export/one.json",
        "drafts/export/two.json",
        "handovers/one.json",
        "conversations/one.json",
        "claims.json",
        "cancel.json",
        "candidates.json",
    ];
    project.gatecard(&["doctor"]).exits(0);
    for content in [TORN, NEWER] {
        let paths = names.map(|name| plant(&project, name, content));
        let report = project.gatecard(&["doctor"]).exits(1).out;
        for path in paths {
            assert_says(&report, &format!("{} {DAMAGED}", path.display()));
            assert_eq!(fs::read_to_string(path).unwrap(), content);
        }
    }
}

#[test]
fn a_hand_over_stays_and_the_card_tells_of_it() {
    let project = sent_back();
    let path = plant(&project, "handovers/one.json", NEWER);
    project
        .question(&[])
        .printed(&format!("handovers/one.json {DAMAGED}"));
    assert_eq!(fs::read_to_string(path).unwrap(), NEWER);
}

#[test]
fn the_hook_sets_its_files_aside_and_goes_on() {
    let project = sent_back();
    let host = Host::new(&project, "one");
    plant(&project, "conversations/one.json", NEWER);
    plant(&project, "claims.json", NEWER);
    assert_says(&host.prompt("Go on with export."), "Shorter.");
    assert_eq!(host.prompt("Go on with export."), "");
    reply(host.stop("`export`: please answer with Approval: SD"));

    assert_eq!(set_aside(&project), [NEWER, NEWER]);
    project
        .gatecard(&["show"])
        .says("set aside 2 of its own files");
    project
        .gatecard(&["doctor"])
        .exits(0)
        .says("set aside 2 of its own files");
}

#[test]
fn a_cancel_sets_the_last_one_aside_each_time() {
    let project = Project::at("SD");
    for _ in 0..2 {
        let question = project.question(&[]);
        plant(&project, "cancel.json", TORN);
        question.send("cancel\r").exits(12);
    }
    assert_eq!(set_aside(&project), [TORN, TORN]);
}

#[test]
fn a_draft_that_is_damaged_under_an_open_question_is_not_deleted() {
    let project = sent_back();
    let id = "6f1b0a52-0c53-4d0e-8d43-3a1d5b7f9e10";
    let name = format!("drafts/export/{id}.json");
    plant(
        &project,
        &name,
        &format!(r#"{{"version":1,"id":"{id}","text":"Why?"}}"#),
    );
    let question = project.question(&[]);
    plant(&project, &name, NEWER);
    question.send("revise\r\r").exits(10);
    assert_eq!(set_aside(&project), [NEWER]);
}
