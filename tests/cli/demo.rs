//! The demo and its simulated agent.

use crate::support::{Project, UNSEALED_GATES};
use std::fs;

fn leaves_no_trace(project: &Project) {
    assert_eq!(fs::read_dir(project.outside("tmp")).unwrap().count(), 0);
    assert!(!project.outside("state").exists());
}

#[test]
fn one_run_can_be_walked_from_ur_to_uat() {
    for language in ["en", "de"] {
        let project = Project::at("SD");
        let before = project.bytes();
        let terminal =
            project.terminal(&["demo", "--plain", "--run", "wishlist", "--lang", language]);
        terminal
            .prompted(1)
            .send("1\r")
            .prompted(2)
            .send("revise\r")
            .prompted(3)
            .send("More detail.\r");
        for (gate, prompt) in UNSEALED_GATES.into_iter().zip(4..) {
            terminal
                .prompted(prompt)
                .send(&format!("Approval: {gate}\r"));
        }
        terminal.exits(0).printed(if language == "en" {
            "This run is completed."
        } else {
            "abgeschlossen"
        });
        assert_eq!(project.bytes(), before);
        leaves_no_trace(&project);
    }
}

#[test]
fn the_agent_answers_on_the_full_screen() {
    let project = Project::bare();
    let terminal = project.terminal(&["demo", "--run", "order-export"]);
    terminal
        .sees("simulated agent")
        .sees("4 Cancel")
        .send("2\r\x13")
        .sees("SD.md changed while this card was open");
    terminal
        .send("d")
        .sees("30 days")
        .send("\t")
        .sees("Ready for your decision")
        .approve("SD")
        .sees("decision on TP");
    terminal.send("q").exits(0).is_restored();
    leaves_no_trace(&project);
    project
        .terminal(&["demo"])
        .sees("Blocked (1)")
        .signal(rustix::process::Signal::TERM)
        .exits(143);
    leaves_no_trace(&project);
}

#[test]
fn keep_writes_the_project_and_overwrites_nothing() {
    let project = Project::bare();
    project
        .gatecard(&["demo", "--keep", "kept"])
        .exits(0)
        .says("gatecard --dir kept");
    project
        .gatecard(&["status", "--dir", "kept"])
        .says("order-export")
        .says("Blocked (1)")
        .says("Finished (1)");
    project
        .gatecard(&["demo", "--keep", "kept"])
        .exits(1)
        .says("kept is not empty");
}

#[test]
fn it_holds_a_swarm_and_a_lesson() {
    let project = Project::bare();
    project
        .card(&["demo", "--run", "order-export"])
        .sees("Lessons for SD");
    let terminal = project.card(&["demo", "--swarm", "invoice-mails"]);
    terminal
        .sees("One worker did not finish")
        .send("2\r\x13")
        .sees("press r")
        .loses("did not finish");
    terminal
        .take_up()
        .approve("Swarm")
        .sees("Recorded: Approval: Swarm.");
}

#[test]
fn the_agent_addresses_one_note_and_ignores_another() {
    let project = Project::bare();
    let terminal = project.terminal(&["demo", "--run", "order-export"]);
    terminal
        .sees("4 Cancel")
        .resize(100, 40)
        .send("/for ever\rcHow long?\x13g/accounting role\rcAuditors too?\x13")
        .sees("✎ Auditors too?")
        .send("2\r\x13")
        .sees("agent Done. The agent has replied, but the passage has not changed.")
        .sees("line 18 · open, answered · passage changed");
}

#[test]
fn the_demos_check_really_runs_and_shows_what_the_report_leaves_out() {
    let project = Project::bare();
    crate::code::give_git(&project);
    let terminal = project.terminal(&["demo", "--run", "free-shipping"]);
    terminal
        .sees("the agent reports “skipped”")
        .sees("payment not run");
    terminal
        .send("!")
        .sees("has failed on this code")
        .sees("VERIFY_CARDHOLDER");
}
