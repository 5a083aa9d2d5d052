//! The card is truthful in every state, in full screen, plain text and pictures.

use crate::{
    handover::stand_in,
    records::version_4,
    support::{Project, RUN, assert_says, flat},
};
use serde_json::json;

/// The card as plain text, as the full screen, and as the text of a picture.
fn renderings(project: &Project) -> [String; 3] {
    let picture = project.outside("card.svg");
    let screen = ["show", "--screen", "card", "--size", "100x40"];
    let output = ["--output", picture.to_str().unwrap()];
    project.gatecard(&[&screen[..], &output].concat()).exits(0);
    let mut drawn = String::new();
    for element in std::fs::read_to_string(&picture).unwrap().split('<') {
        drawn.extend(element.split_once('>').map(|(_, text)| text));
        drawn.push(' ');
    }
    [
        project.gatecard(&["show"]).exits(0).out,
        project.gatecard(&screen).exits(0).out,
        // A picture sets quotation marks apart from their word.
        flat(&drawn).replace("“ ", "“").replace(" ”", "”"),
    ]
}

#[track_caller]
fn assert_lacks(text: &str, unwanted: &str) {
    assert!(!flat(text).contains(unwanted), "{unwanted:?} in:\n{text}");
}

#[track_caller]
fn assert_does_not_invite(card: &str) {
    assert_lacks(card, "Ready for your decision");
    assert_lacks(card, "Approve now");
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    let mut rest = flat(text);
    for part in parts {
        let Some((_, after)) = rest.split_once(part) else {
            panic!("{part:?} is absent or out of order in:\n{text}");
        };
        rest = after.to_owned();
    }
}

fn add_section(project: &Project, section: &str) {
    let closeout = "## Closeout";
    let file = Project::run_file(RUN);
    project.replace(&file, closeout, &format!("{section}\n\n{closeout}"));
}

fn with_agdf(fault: &str) -> Project {
    let project = version_4("PRD").0;
    let log = project.outside("calls");
    project
        .with("STAND_IN_LOG", log)
        .with("GATECARD_AGDF_CLI", stand_in())
        .with("STAND_IN_FAULT", fault)
}

#[test]
fn a_gate_without_a_writer_says_so_in_place_of_the_invitation() {
    let read_only = Project::at("SD");
    read_only.replace(&Project::run_file(RUN), "version: 2", "version: 3");
    let without_command = version_4("PRD").0;
    for project in [read_only, without_command] {
        for card in renderings(&project) {
            assert_does_not_invite(&card);
            assert_in_order(&card, &["cannot be approved here", "Once it is approved"]);
        }
    }
    for card in renderings(&Project::at("SD")) {
        assert_in_order(&card, &["Ready for your decision", "Approve now"]);
    }
}

#[test]
fn the_invitation_waits_for_agdfs_answer() {
    let project = with_agdf("gate-check:slow");
    let terminal = project.card(&[]);
    terminal.sees("Waiting for AGDF");
    assert_does_not_invite(&terminal.screen());
    project.write("../go", "");
    terminal.sees("Ready for your decision").sees("Approve now");

    let project = with_agdf("gate-check:garbage");
    let terminal = project.card(&[]);
    terminal.sees("cannot be approved here");
    assert_does_not_invite(&terminal.screen());
    assert_does_not_invite(&project.question(&[]).raw());
}

#[test]
fn a_change_under_an_open_card_takes_the_invitation_away() {
    let project = Project::at("SD");
    let terminal = project.card(&[]);
    project.replace(&Project::document(RUN, "SD"), "for ever", "for a day");
    terminal
        .sees("Changed while you were reading")
        .sees("To approve it, see its changes with d or press r first.");
    assert_does_not_invite(&terminal.screen());
    terminal.take_up().sees("Ready for your decision");
    terminal
        .confirmation()
        .sees("To approve, type SD and press Enter.");
}

#[test]
fn a_gate_that_was_sent_back_says_that_first_and_what_has_changed() {
    let project = Project::at("SD");
    project.revise(RUN, "Say how long.");
    for card in renderings(&project) {
        assert_does_not_invite(&card);
        let state = "You sent this back. The run has not changed since.";
        assert_in_order(&card, &[state, "If you approve it anyway", "Approval: SD"]);
    }

    project.replace(&Project::run_file(RUN), "Ask for", "Wait for");
    for card in renderings(&project) {
        assert_says(&card, "The run has changed since, but not the text");
    }
    assert_lacks(&project.gatecard(&["status"]).out, "unchanged");

    project.replace(&Project::run_file(RUN), "version: 2", "version: 3");
    for card in renderings(&project) {
        assert_in_order(&card, &["You sent this back.", "cannot be approved here"]);
    }
}

#[test]
fn a_report_marked_revise_and_missing_evidence_warn_and_close_nothing() {
    for (row, marked) in [
        ("| draft | checked |", "| `revise` | checked |"),
        ("| UAT | missing |", "| UAT | revise |"),
    ] {
        let project = Project::at("UAT");
        project.replace(&Project::run_file(RUN), row, marked);
        add_section(
            &project,
            "## Missing Evidence\n\n| Missing | Impact | Next step |\n|---|---|---|\n\
             | No trial on a phone | warn | Try it |\n| No load test | warn | Run one |",
        );
        let warnings = ["as “revise”", "“No trial on a phone” and 1 more"];
        for card in renderings(&project) {
            assert_says(&card, "Ready for your decision");
            assert_in_order(&card, &warnings);
        }
        let terminal = project.card(&[]);
        terminal.confirmation().sees(warnings[0]).sees(warnings[1]);
        terminal.send("UAT\r").sees("Recorded: Approval: UAT.");
    }
}

#[test]
fn a_section_that_says_none_is_no_missing_evidence() {
    for nothing in ["None.", "- none", "- n/a", "Keine", "| - | - | - |", ""] {
        let project = Project::at("UAT");
        add_section(&project, &format!("## Missing Evidence\n\n{nothing}"));
        assert_lacks(&project.gatecard(&["show"]).exits(0).out, "Warning");
    }
}

#[test]
fn the_gravest_warning_comes_first() {
    let project = Project::at("PRD");
    project.approve(RUN, "PRD");
    let run_file = Project::run_file(RUN);
    let design = Project::document(RUN, "SD");
    project.write(&design, "# SD\n");
    project.replace(
        &run_file,
        "| Brownfield Review |",
        &format!("| SD | `{design}` | draft | |\n| Brownfield Review |"),
    );
    project.revise(RUN, "Say more.");
    project.write(&design, "# SD\n\nMore\u{200b}.\n");
    project.replace(&Project::document(RUN, "PRD"), "for ever", "for a day");
    project.write(".agdf/control/config.json", "{\"chat_language\": 7}");
    for card in renderings(&project) {
        assert_in_order(
            &card,
            &[
                "PRD.md has changed since PRD was approved",
                "SD.md holds an invisible",
                "AGDF will block the run",
                "no language tag",
                "SD.md has changed since your last decision",
            ],
        );
    }
}

#[test]
fn status_names_an_approved_document_that_has_been_edited() {
    // The UR was approved in the chat, so only gatecard's own state knows its text.
    let project = Project::at("PRD");
    project.approve(RUN, "PRD");
    assert_eq!(project.status(RUN)["changed_since_approval"], json!([]));
    let paths = ["UR", "PRD"].map(|gate| Project::document(RUN, gate));
    for path in &paths {
        project.write(path, project.read(path).replace('\n', "\r\n"));
    }
    assert_eq!(project.status(RUN)["changed_since_approval"], json!([]));

    for path in &paths {
        project.replace(path, "for ever", "for a day");
    }
    let both = json!([{"gate": "UR", "path": paths[0]}, {"gate": "PRD", "path": paths[1]}]);
    assert_eq!(project.status(RUN)["changed_since_approval"], both);
    project
        .gatecard(&["status"])
        .says("UR.md has changed since UR was approved.")
        .says("PRD.md has changed since PRD was approved.");

    // The run itself notes the digest of what gatecard approved.
    std::fs::remove_dir_all(project.state()).unwrap();
    assert_eq!(
        project.status(RUN)["changed_since_approval"],
        json!([both[1]])
    );
}

#[test]
fn no_card_that_asks_says_that_nothing_is_needed() {
    for gate in ["UR", "TP", "UAT"] {
        let project = Project::at(gate);
        assert_lacks(&project.gatecard(&["show"]).out, "needed from you");
        let german = project.gatecard(&["show", "--lang", "de"]).out;
        assert_says(&german, "Wie entscheidest du");
        assert_lacks(&german, "nichts");
    }
}

#[test]
fn an_old_run_in_an_updated_project_says_what_converting_it_costs() {
    let project = crate::records::sealed("SD");
    project.add_run("older", "SD");
    project
        .gatecard(&["show", "--run", "older"])
        .says("have the agent convert it with “agdf run-recovery”")
        .says("resets its approvals");
}

#[test]
fn a_printed_card_says_that_agdf_has_not_been_asked() {
    let project = version_4("PRD").0.with("GATECARD_AGDF_CLI", stand_in());
    project.gatecard(&["show"]).says("AGDF has not been asked");
    assert_lacks(&project.question(&[]).raw(), "AGDF has not been asked");
}

#[test]
fn a_run_whose_id_is_a_uuid_is_called_by_its_title() {
    let (project, id) = (Project::new(), "run-9c609e83-5a41-4644-8892-3aed624a617d");
    project.add_run(id, "SD");
    project
        .gatecard(&["show"])
        .says("What is your decision on SD of “Orders");
    project.approve(id, "SD");
    project
        .gatecard(&["log"])
        .says("SD approved · “Orders")
        .says("On record in “Orders");
}
