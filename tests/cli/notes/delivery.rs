//! Every note that is sent reaches the agent, whatever happens to the files meanwhile.

use super::{SD, block, go_to, listed, revise, write};
use crate::{
    hook::{Host, reply},
    support::{Project, RUN, Terminal, assert_says},
};
use serde_json::json;
use std::fs;

/// A revise with one note, which nobody has heard.
fn sent_back(project: &Project) -> Terminal {
    let console = project.card(&[]);
    write(&console, "for ever", "How long?");
    revise(&console);
    console
}

#[test]
fn notes_reach_an_agent_that_has_written_on_by_every_way_and_once() {
    let ways: [fn(&Project) -> String; 3] = [
        |project| Host::new(project, "one").prompt("Go on."),
        |project| reply(Host::new(project, "one").stop("The run export waits.")),
        |project| project.gatecard(&["wait", "--timeout", "0"]).exits(14).out,
    ];
    for hear in ways {
        let project = Project::at("SD");
        let console = sent_back(&project);
        project.replace(SD, "## Storage", "One more line.\n\n## Storage");
        console.sees("The agent has not received it yet");
        assert_says(
            &hear(&project),
            "SD.md, line 7: > Files are kept for ever. | How long?",
        );
        console.sees("open, delivered");
        assert_eq!(Host::new(&project, "one").prompt("Go on."), "");
        assert!(
            !project
                .gatecard(&["wait", "--timeout", "0"])
                .out
                .contains("How long?")
        );
    }
}

#[test]
fn a_prompt_while_the_run_is_stashed_or_behind_loses_nothing() {
    let project = Project::at("SD");
    sent_back(&project).send("q").exits(0);
    let (host, run_file) = (Host::new(&project, "one"), Project::run_file(RUN));
    let (folder, stash) = (
        project.path(".agdf/control/runs/export"),
        project.outside("stash"),
    );
    fs::rename(&folder, &stash).unwrap();
    assert_eq!(host.prompt("Hello"), "");
    fs::rename(&stash, &folder).unwrap();
    let present = project.read(&run_file);
    project.add_run(RUN, "PRD");
    project.replace(&run_file, "- revision: 4", "- revision: 2");
    assert_eq!(host.prompt("Hello"), "");
    project.write(&run_file, present);
    assert_says(&host.prompt("Hello"), "revision requested. N1 ·");
    assert_eq!(host.prompt("Hello"), "");
}

#[test]
fn a_bystander_hears_nothing_of_anothers_run() {
    let project = Project::at("SD");
    let (owner, bystander) = (
        Host::new(&project, "owner"),
        Host::new(&project, "bystander"),
    );
    assert_eq!(reply(owner.stop("The run export waits.")), "");
    let _console = sent_back(&project);
    assert_eq!(bystander.prompt("Hello"), "");
    project.replace(SD, "## Storage", "## Files");
    assert_eq!(bystander.prompt("Hello"), "");
    assert_says(&owner.prompt("Hello"), "How long?");
}

#[test]
fn an_unheard_note_can_be_reworded_and_copying_counts_as_hearing() {
    let project = Project::at("SD");
    let console = sent_back(&project);
    console
        .send("l")
        .sees("not delivered yet")
        .send("\r")
        .sees("saved as you type")
        .send(" And where?\x13");
    console
        .sees("goes out with the next message")
        .send("y")
        .sees("open, delivered");
    assert_says(&console.clipboard(), "revision requested. N1 ·");
    assert_says(&console.clipboard(), "| How long? And where?");
    assert_eq!(
        listed(&project, &["text", "heard"]),
        json!([["How long? And where?", true]])
    );
}

#[test]
fn notes_are_sent_from_a_blocked_run_and_decide_nothing() {
    let project = Project::at("SD");
    block(&project);
    let before = project.bytes();
    let console = project.terminal(&["--run", RUN]);
    console.sees("export");
    write(&console, "for ever", "How long?");
    console
        .sees("S send notes")
        .send("S")
        .sees("decides nothing")
        .send("\x13")
        .sees("goes out with the next message");
    let heard = reply(Host::new(&project, "one").stop("The run export is blocked."));
    assert_says(
        &heard,
        "Run export: the person has sent notes. No gate has been decided by them. N1 ·",
    );
    assert_eq!(
        listed(&project, &["state", "heard"]),
        json!([["open", true]])
    );
    assert_eq!(
        project.gatecard(&["log", "--json"]).json()["decisions"],
        json!([])
    );
    assert_eq!(project.bytes(), before);
}

#[test]
fn under_the_hosts_limit_the_general_note_comes_first_and_quotes_give_way() {
    for (length, prompts) in [(20, 1), (300, 2)] {
        let project = Project::at("SD");
        let lines = (0..24).map(|number| format!("- Item {number} {}\n", "word ".repeat(50)));
        project.write(SD, format!("# SD\n\n{}", String::from_iter(lines)));
        let console = project.card(&[]);
        for number in 0..24 {
            go_to(&console, &format!("Item {number} word"));
            console
                .send("c")
                .paste(&format!("Note {number}: {}", "x".repeat(length)))
                .send("\x13");
        }
        console
            .send("2\rThe general one.\x13")
            .sees("with 25 notes");
        let host = Host::new(&project, "one");
        let news = Vec::from_iter((0..prompts).map(|_| host.prompt("Go on.")));
        assert_says(&news[0], "N25 · General note: | The general one.");
        assert!(news.iter().all(|reply| reply.len() < 10_000));
        for number in 0..24 {
            assert_eq!(
                news.concat().matches(&format!("| Note {number}: ")).count(),
                1
            );
        }
        assert_eq!(host.prompt("Go on."), "");
    }
}

#[test]
fn after_a_decline_the_console_says_that_the_waiting_agent_has_been_told() {
    let project = Project::at("SD");
    let wait = crate::waiting::waiting(&project, &[]);
    project
        .card(&[])
        .send("3\r\x13")
        .sees("declined")
        .sees("The waiting agent has been told");
    crate::support::Output::of(wait).exits(11);
}

#[test]
fn a_note_that_is_printed_to_a_terminal_has_not_been_heard() {
    let project = Project::at("SD");
    project.revise(RUN, "How long?");
    assert_eq!(listed(&project, &["heard"]), json!([[false]]));
    project.replace(SD, "## Storage", "## Files");
    assert_says(&Host::new(&project, "one").prompt("Hello"), "How long?");
}
