//! The person's questions, and their replies to the agent.

use super::{AT_GATE, notes, thread};
use crate::{
    handover::with_fault,
    hook::{Host, reply},
    support::{Output, Project, RUN, assert_says},
};

#[test]
fn a_question_goes_out_at_once_and_is_no_decision() {
    let project = Project::at("SD");
    let before = project.bytes();
    let (console, host) = (project.card(&[]), Host::new(&project, "one"));
    let hook = host.stop(AT_GATE);
    console
        .sees("An agent is waiting")
        .send("\t/for ever\rQWhy so long?\x13");
    let told = reply(hook);
    assert_says(&told, "| Why so long?");
    assert_says(&told, "change no file");

    let hook = host.stop("N1: The auditors want it.");
    console.sees("agent The auditors want it.");
    assert!(!console.shows("has not changed"));
    console.send("jRWhich auditors?\x13");
    let told = reply(hook);
    assert_says(
        &told,
        "> The auditors want it. The person answers: | Which auditors?",
    );

    let hook = host.stop("N1: Ours.");
    console.sees("agent Ours.");
    assert_eq!(
        thread(&project, 1),
        [
            "agent: The auditors want it.",
            "person: Which auditors?",
            "agent: Ours."
        ]
    );
    assert_eq!(notes(&project).len(), 1);
    assert_eq!(notes(&project)[0]["kind"], "question");
    assert_eq!(project.status(RUN)["ready"], true);
    assert_eq!(project.bytes(), before);
    assert!(!project.state().join("journal.jsonl").exists());

    // A question that has had its answer is not asked again.
    console.send("2\rShorter.\x13");
    let told = reply(hook);
    assert_says(&told, "N2 · General note");
    assert!(!told.contains("Why so long?"), "{told}");
}

#[test]
fn a_reply_to_a_change_goes_with_the_next_revise() {
    let project = Project::at("SD");
    project.revise(RUN, "Shorter.");
    project.gatecard(&["reply", "N1", "It cannot be."]).exits(0);
    let console = project.terminal(&[]);
    console
        .sees("agent It cannot be.")
        .send("RDo it anyway.\x13")
        .sees("your reply, not sent");
    console.send("2\r\x13").sees("sent back");
    let told = project
        .gatecard(&["wait"])
        .exits(10)
        .says("Do it anyway.")
        .out;
    assert_eq!(told.matches("N1 · ").count(), 1, "{told}");
    assert_eq!(
        thread(&project, 1),
        ["agent: It cannot be.", "person: Do it anyway."]
    );
    assert_eq!(notes(&project).len(), 1);
}

#[test]
fn plain_text_asks_and_wait_returns_for_it_only_on_request() {
    let project = Project::at("SD");
    let waiting = project.start(&["wait", "--questions", "--json"], "");
    let terminal = project.question(&[]);
    terminal
        .send("question 1\r")
        .printed("goes out at once")
        .prompted(2)
        .send("Why this title?\r");
    let result = Output::of(waiting).exits(18).json();
    assert_eq!(result["outcome"], "question");
    assert_eq!(result["notes"][0]["number"], 1);
    assert_eq!(result["notes"][0]["place"]["line"], 1);

    project
        .gatecard(&["reply", "N1", "It is the UR's."])
        .exits(0);
    terminal
        .prompted(3)
        .send("reply N1\r")
        .printed("agent │ It is the UR's.")
        .prompted(4)
        .send("Which?\r")
        .prompted(5);
    project
        .gatecard(&["wait", "--timeout", "0.2"])
        .exits(14)
        .says("Which?");
    terminal
        .send("reply\r")
        .printed("as in “reply N2”")
        .prompted(6)
        .send("question 900\r")
        .printed("“question 1")
        .prompted(7);
    terminal.send("Approval: SD\r").exits(0);
}

#[test]
fn claude_is_not_continued_for_more_questions_in_a_row_than_it_takes() {
    let project = Project::at("SD");
    let console = project.card(&[]);
    let options = &["--gatecard-for", "claude"];
    let host = Host {
        options,
        ..Host::new(&project, "one")
    };
    let mut message = AT_GATE.to_owned();
    for number in 1..=8 {
        let hook = host.stop(&message);
        console.send(&format!("QWhy {number}?\x13"));
        assert_says(&reply(hook), &format!("Why {number}?"));
        message = format!("N{number}: Because.");
    }
    console.send("QWhy 9?\x13").sees("9 notes are open");
    assert_eq!(reply(host.stop(&message)), "");
    assert_says(&host.prompt("Go on"), "Why 9?");
}

#[test]
fn one_key_goes_through_the_agents_open_decisions_and_each_answer_is_a_note() {
    let project = Project::at("SD");
    let design = "# Design\r\n\r\n| Decision | Timing | Status |\r\n|---|---|---|\r\n| Which format? | before_sd | open |\r\n\
        | Who exports? | before_sd | resolved |\r\n| How long? | before_sd | open |\r\n";
    project.write(&Project::document(RUN, "SD"), design);
    project
        .gatecard(&["show"])
        .says("leaves 2 questions")
        .says("at line 7: | How long?");
    let console = project.card(&[]);
    console.sees("leaves 2 questions").sees("O its questions");
    console.send("O").sees("question 1 of 2").escape();
    console
        .send("O")
        .sees("question 2 of 2")
        .send("A month.\x13OCSV.\x13O")
        .sees("left no question");
    let answers: Vec<_> = notes(&project)
        .iter()
        .map(|it| format!("{} {}", it["line"], it["text"]))
        .collect();
    assert_eq!(answers, [r#"5 "CSV.""#, r#"7 "A month.""#]);
}

#[test]
fn the_answer_to_a_clarification_of_agdfs_starts_with_its_finding() {
    let project = with_fault("gate-check:unclear");
    project
        .terminal(&[])
        .sees("leaves one question")
        .send("OThe cold one.\x13")
        .loses("leaves one question");
    crate::support::until(|| notes(&project).len() == 1, || "no note".into());
    assert_eq!(
        notes(&project)[0]["text"],
        "F-2: Which archive? Name one.\nThe cold one."
    );
}

#[test]
fn once_it_has_answered_the_agent_may_stop_at_another_run() {
    let project = Project::at("SD");
    project.add_run("import", "SD");
    let console = project.card(&["--run", RUN]);
    let host = Host::new(&project, "one");
    let hook = host.stop(AT_GATE);
    console.sees("An agent is waiting").send("QWhy?\x13");
    assert_says(&reply(hook), "Why?");
    let host = Host {
        options: &["--wait", "0"],
        ..host
    };
    reply(host.stop("N1: Because."));
    reply(host.stop("The design for import is ready."));
    let last_message = |run| project.gatecard(&["show", "--screen", "agent", "--run", run]);
    last_message(RUN).says("Because.");
    last_message("import").says("for import is ready");
}
