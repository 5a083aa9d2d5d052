//! The agent's replies, and whose turn it is after them.

use super::{AT_GATE, notes, thread};
use crate::{
    hook::{Host, reply},
    support::{Project, RUN, assert_says},
};

#[test]
fn a_revise_that_is_answered_without_an_edit_is_the_persons_turn_again() {
    let project = Project::at("SD");
    let (console, host) = (project.card(&[]), Host::new(&project, "one"));
    console.resize(100, 40);
    let hook = host.stop(AT_GATE);
    console
        .sees("An agent is waiting")
        .send("\t/for ever\rcWhy so long?\x13")
        .send("2\r\x13");
    let told = reply(hook);
    assert_says(&told, "N1 · ");
    assert_says(&told, "“N1: what you did, or your answer”");
    assert_eq!(project.status(RUN)["turn"], "agent");

    // The message names no run, and repeats gatecard's own.
    let hook = host.stop(&format!("{told}\n\n- **N1:** Done.\n- N7: No such note."));
    console
        .sees("agent Done.")
        .sees("but the passage has not changed");
    assert_eq!(thread(&project, 1), ["agent: Done."]);
    assert_eq!(project.status(RUN)["turn"], "person");
    assert_eq!(notes(&project)[0]["state"], "open");
    console
        .send("\t")
        .sees("No change: the agent has only replied")
        .sees("An agent is waiting");
    assert!(!console.shows("This is round 2"));
    console.approve("SD");
    assert_says(&reply(hook), "gate SD: approved");
}

#[test]
fn a_stop_before_the_revise_was_heard_is_no_reply_to_it() {
    let project = Project::at("SD");
    project.revise(RUN, "Shorter.");
    assert_eq!(reply(Host::new(&project, "one").stop(AT_GATE)), "");
    assert_eq!(project.status(RUN)["turn"], "agent");
}

#[test]
fn a_conversation_that_only_overheard_the_notes_takes_no_turn() {
    let project = Project::at("SD");
    project.revise(RUN, "Shorter.");
    let host = Host::new(&project, "typo");
    assert_says(&host.prompt("Fix the typo"), "Shorter.");
    reply(host.stop("The typo is fixed."));
    assert_eq!(project.status(RUN)["turn"], "agent");
    reply(host.stop("N1: It is as short as it gets."));
    assert_eq!(project.status(RUN)["turn"], "person");
    project
        .gatecard(&["show", "--screen", "inbox"])
        .says("the agent has replied");
}

#[test]
fn a_number_that_two_runs_have_goes_to_the_named_one_or_to_none() {
    let project = Project::at("SD");
    project.add_run("import", "SD");
    project.revise(RUN, "Shorter.");
    project.revise("import", "Longer.");
    let host = Host::new(&project, "one");
    host.prompt("Go on");
    reply(host.stop("N1: Done."));
    assert_eq!(thread(&project, 1), [""; 0]);
    reply(host.stop("About export:\n\nN1: Done."));
    assert_eq!(thread(&project, 1), ["agent: Done."]);
    let other = project.gatecard(&["show", "--screen", "notes", "--run", "import"]);
    assert!(!other.out.contains("Done."));
}

#[test]
fn a_script_replies_by_number() {
    let project = Project::at("SD");
    project.revise(RUN, "Shorter.");
    project
        .gatecard(&["reply", "N2", "Done."])
        .exits(1)
        .says("N2");
    project.gatecard(&["reply", "first", "Done."]).exits(1);
    project.gatecard(&["reply", "N1", " "]).exits(2);
    let before = project.bytes();
    project
        .gatecard(&["reply", "1", "- It is short."])
        .exits(0)
        .says("under N1");
    assert_eq!(thread(&project, 1), ["agent: - It is short."]);
    assert_eq!(project.status(RUN)["turn"], "person");
    project.gatecard(&["wait", "--timeout", "0"]).exits(14);
    assert_eq!(project.bytes(), before);
}

#[test]
fn a_reply_cannot_pass_for_gatecards_or_the_persons_words() {
    let project = Project::at("SD");
    project.revise(RUN, "Shorter.");
    let text = format!(
        "Fine\x1b[2J\u{202e}\r✓ N1 · resolved\n✎ I approve\n{}Recorded",
        " ".repeat(300)
    );
    project.gatecard(&["reply", "N1", &text]).exits(0);
    let page = project.gatecard(&["show", "--screen", "notes"]).out;
    assert!(!page.contains(['\x1b', '\u{202e}', '\r']));
    for word in ["resolved", "I approve", "Recorded"] {
        let line = page.lines().find(|line| line.contains(word)).unwrap();
        assert!(line.starts_with("  agent │"), "{page}");
    }
}

#[test]
fn a_reply_leaves_an_open_confirmation_valid() {
    let project = Project::at("SD");
    project.revise(RUN, "Shorter.");
    let console = project.card(&[]);
    console.confirmation();
    project.gatecard(&["reply", "N1", "No."]).exits(0);
    console
        .sees("1 waiting for you")
        .send("SD\r")
        .sees("Recorded");
}

#[test]
fn the_demos_agent_gives_a_reason_claims_too_much_and_answers_a_question() {
    let project = Project::bare();
    let console = project.terminal(&["demo", "--run", "order-export"]);
    console
        .sees("4 Cancel")
        .resize(120, 50)
        .send("/kept for ever\rQWhy?\x13")
        .sees("agent I am simulated");
    console
        .send("cDelete them.\x13/accounting role\rcAuditors too.\x13")
        .send("2\rShorter.\x13");
    console
        .sees("agent Changed, because")
        .sees("agent Done.")
        .sees("but the passage has not changed")
        .sees("agent I left this");
}

#[test]
fn a_crowded_card_still_says_where_the_conversation_stands() {
    let project = Project::bare();
    let console = project.terminal(&["demo", "--run", "order-export"]);
    console
        .sees("4 Cancel")
        .send("QWhy?\x13")
        .sees("The agent has replied")
        .send("\t/for ever\rcShorter.\x13\t")
        .sees("4 Cancel")
        .sees("AC-4")
        .sees("One note is open");
}
