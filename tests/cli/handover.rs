//! Approving through AGDF's command, played by the stand-in in `tests/stand_in`.

use crate::{
    records::{sealed, version_4},
    support::{GATECARD, Project, RUN, formats::RunFile, until},
};
use rustix::process::Signal;
use std::{
    fs,
    path::{Path, PathBuf},
};

pub fn stand_in() -> PathBuf {
    let program = Path::new(GATECARD).with_file_name("examples/agdf-stand-in");
    assert!(
        program.exists(),
        "`cargo test` or `cargo build --examples` builds the stand-in"
    );
    program
}

fn logged(project: Project) -> Project {
    let log = project.outside("calls");
    project.with("STAND_IN_LOG", log)
}

pub fn with_fault(fault: &str) -> Project {
    logged(version_4("PRD").0)
        .with("GATECARD_AGDF_CLI", stand_in())
        .with("STAND_IN_FAULT", fault)
}

fn calls(project: &Project) -> Vec<Vec<String>> {
    let log = fs::read_to_string(project.outside("calls")).unwrap_or_default();
    log.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn commands(project: &Project) -> Vec<String> {
    calls(project)
        .into_iter()
        .map(|mut call| call.remove(0))
        .filter(|name| !name.starts_with("--"))
        .collect()
}

/// Installs the stand-in, answering as `version`, beside the project.
fn install(project: &Project, name: &str, version: &str) -> PathBuf {
    project.script(
        name,
        &format!(
            "STAND_IN_VERSION={version} exec '{}' \"$@\"",
            stand_in().display()
        ),
    )
}

#[test]
fn the_console_presents_only_when_the_person_chooses_to_approve() {
    let project = with_fault("")
        .with("AGDF_RUN_ID", RUN)
        .with("PLUGIN_ROOT", "/elsewhere");
    let before = project.bytes();
    let terminal = project.card(&[]);
    terminal
        .loses("Asking AGDF")
        .send("2\r\x13")
        .sees("sent back")
        .send("3\r\x13")
        .sees("PRD declined");
    assert_eq!(
        (commands(&project), project.bytes()),
        (vec!["gate-check".to_owned()], before)
    );
    terminal
        .confirmation()
        .sees("The stand-in presents PRD in en.")
        .escape()
        .loses("stand-in");
    terminal
        .approve("PRD")
        .sees("Recorded: Approval: PRD.")
        .sees("Solution design");
    assert_eq!(
        commands(&project),
        ["gate-check", "run-present", "run-approve"]
    );
    assert_eq!(
        project.gatecard(&["log", "--json"]).json()["approvals"][1]["made_in"],
        "gatecard"
    );
}

#[test]
fn plain_text_presents_in_the_projects_language_and_only_at_a_terminal() {
    let project = logged(sealed("SD"));
    install(&project, "bin/agdf", "0.20");
    assert_eq!(project.status(RUN)["approve_via"], "agdf_cli");
    project.gatecard(&["ask"]).exits(13);
    assert!(calls(&project).is_empty());
    project
        .question(&["--lang", "de"])
        .printed("The stand-in presents SD in en.")
        .send("Approval: SD\r")
        .exits(0);
    assert_eq!(
        commands(&project),
        ["gate-check", "run-present", "run-approve"]
    );
    assert_eq!(
        [
            &project.status(RUN)["current_gate"],
            &project.status(RUN)["seal_status"]
        ],
        ["TP", "valid"]
    );
}

#[test]
fn the_result_is_what_the_run_shows() {
    let endings = [
        (
            "lie",
            1,
            "Not recorded. AGDF's command reported success, but",
            "false",
        ),
        ("die", 0, "Recorded: Approval: PRD.", "true"),
        (
            "crash",
            1,
            "It is unknown whether the approval was recorded.",
            "null",
        ),
        ("garbage", 1, "something <U+001B>[2J broke <U+202E>", "null"),
        ("unsure", 1, "gatecard status --run export", "null"),
        (
            "unconfirmed",
            1,
            "Not recorded. AGDF's answer was “lock_owner_unconfirmed”.",
            "false",
        ),
        (
            "input",
            1,
            "Not recorded. AGDF's answer was “run_reference_invalid”.",
            "false",
        ),
        (
            "refuse",
            1,
            "Not recorded. AGDF's answer was “moon_phase”. AGDF says: “Wait<U+001B>[2J for it.”",
            "false",
        ),
    ];
    for (fault, code, sentence, recorded) in endings {
        let project = with_fault(&format!("run-approve:{fault}"));
        let terminal = project.question(&["--json"]);
        terminal
            .send("Approval: PRD\r")
            .exits(code)
            .printed(sentence)
            .printed(&format!("\"recorded\":{recorded}"));
        assert!(!terminal.raw().contains(['\x1b', '\u{202e}']));
        assert_eq!(
            project.status(RUN)["current_gate"],
            if code == 0 { "SD" } else { "PRD" }
        );
        with_fault(&format!("run-approve:{fault}"))
            .card(&[])
            .approve("PRD")
            .sees(sentence);
    }
}

#[test]
fn a_locked_run_is_retried_with_the_same_operation() {
    let project = with_fault("run-approve:locked-twice");
    project.approve(RUN, "PRD");
    let tries: Vec<_> = calls(&project)
        .into_iter()
        .filter(|call| call[0] == "run-approve")
        .collect();
    assert_eq!(
        tries,
        [tries[0].clone(), tries[0].clone(), tries[0].clone()]
    );
    with_fault("run-approve:locked")
        .question(&[])
        .send("Approval: PRD\r")
        .exits(1)
        .printed("Not recorded. Another program is writing");
}

#[test]
fn the_gate_checks_verdict_replaces_gatecards() {
    let project = with_fault("gate-check:blocked");
    project
        .terminal(&[])
        .sees("still has open decisions")
        .sees("Settle decision 3.")
        .loses("4 Cancel")
        .escape()
        .sees("Blocked (1)");
    project
        .terminal(&["--plain"])
        .exits(3)
        .printed("still has open decisions");
    with_fault("gate-check:garbage")
        .question(&[])
        .printed("gave no verdict")
        .send("Approval: PRD\r")
        .exits(3);
}

#[test]
fn a_change_after_the_presentation_is_never_handed_over() {
    let project = with_fault("");
    let terminal = project.question(&[]);
    RunFile::open(&project.root, RUN)
        .unwrap()
        .register("PRD", "draft")
        .save();
    terminal.send("Approval: PRD\r").exits(17);
    assert_eq!(commands(&project), ["gate-check", "run-present"]);
}

#[test]
fn the_screen_stays_live_and_a_write_is_not_cut_short() {
    with_fault("gate-check:slow")
        .card(&[])
        .sees("Asking AGDF")
        .send("\t")
        .sees("Written at revision");
    let project = with_fault("run-approve:slow");
    let terminal = project.card(&[]);
    terminal
        .approve("PRD")
        .sees("Recording your decision")
        .send("\x03")
        .sees("Waiting for the write to finish");
    project.write("../go", "");
    terminal.exits(0).printed("Recorded: Approval: PRD.");

    for full_screen in [true, false] {
        let project = with_fault("run-approve:slow");
        let terminal = if full_screen {
            project.card(&["ask"])
        } else {
            project.question(&[])
        };
        if full_screen {
            terminal.approve("PRD")
        } else {
            terminal.send("Approval: PRD\r")
        };
        terminal
            .sees("Recording your decision")
            .signal(if full_screen {
                Signal::TERM
            } else {
                Signal::INT
            });
        project.write("../go", "");
        terminal.exits(0).printed("Recorded: Approval: PRD.");
    }
}

#[test]
fn an_approval_that_outlives_gatecard_reaches_the_history() {
    let project = with_fault("run-approve:slow");
    let terminal = project.card(&[]);
    terminal
        .send("CMind the index.\x131\r")
        .sees("Pass it on")
        .send("y")
        .sees("To approve, type")
        .send("PRD\r");
    until(|| commands(&project).len() == 3, || terminal.screen());
    terminal.signal(Signal::KILL).ends();
    project.gatecard(&["log"]).says("None yet");
    project.write("../go", "");
    until(
        || project.status(RUN)["current_gate"] == "SD",
        || "the write was killed".to_owned(),
    );
    project
        .gatecard(&["log"])
        .says("Mind the index.")
        .says("PRD approved in gatecard");
}

#[test]
fn the_command_that_fits_the_format_is_found() {
    let project = logged(version_4("UR").0);
    project
        .card(&[])
        .sees("needs AGDF 0.30 or later")
        .sees("in the agent's chat");
    install(&project, "bin/agdf", "0.20");
    project
        .gatecard(&["doctor"])
        .exits(1)
        .says("answers like AGDF 0.20")
        .says("Problem: Approving here needs AGDF 0.30");
    // Plugins are scripts, which are started with `node`.
    project.script("bin/node", "exec sh \"$@\"");
    install(
        &project,
        "home/.claude/plugins/cache/agdf/agdf/0.32.0/runtime/agdf-local.js",
        "0.32",
    );
    project
        .gatecard(&["doctor"])
        .exits(0)
        .says("agdf-local.js is AGDF 0.32.0")
        .says("Runs of version 4: 1");
    project.approve(RUN, "UR");
}

#[test]
fn a_command_inside_the_project_runs_only_if_it_is_named() {
    let project = logged(version_4("UR").0);
    let inside = install(&project, "shop/node_modules/.bin/agdf", "0.32");
    std::os::unix::fs::symlink(&inside, project.outside("bin/create-agdf")).unwrap();
    // The agent could point this folder anywhere.
    let elsewhere = install(&project, "elsewhere/agdf", "0.32");
    let linked = project.outside("shop/tools");
    std::os::unix::fs::symlink(elsewhere.parent().unwrap(), &linked).unwrap();
    let path = std::env::join_paths([
        inside.parent().unwrap(),
        &linked,
        Path::new("node_modules/.bin"),
        &project.outside("bin"),
    ]);
    let project = project.with("PATH", path.unwrap());
    project
        .question(&[])
        .printed("lies inside the project")
        .send("Approval: UR\r")
        .exits(3);
    assert!(calls(&project).is_empty());
    project
        .question(&["--agdf-cli", "node_modules/.bin/agdf"])
        .send("Approval: UR\r")
        .exits(0);
}

#[test]
fn a_hand_over_stays_on_record_until_the_journal_has_it() {
    let project = with_fault("");
    let terminal = project.question(&[]);
    let journal = project.state().join("journal.jsonl");
    fs::create_dir(&journal).unwrap();
    terminal.send("Approval: PRD\r").exits(0);
    fs::remove_dir(&journal).unwrap();
    project.gatecard(&["log"]).says("PRD approved in gatecard");
    let left = fs::read_dir(project.state().join("handovers")).unwrap();
    assert_eq!(left.count(), 0);
}

#[test]
fn a_hand_over_that_cannot_be_put_on_record_says_so() {
    for (fault, code, sentence) in [
        ("", 0, "Recorded: Approval: PRD."),
        ("run-approve:garbage", 1, "the history will have neither"),
    ] {
        let project = with_fault(fault);
        let terminal = project.question(&[]);
        fs::write(project.state().join("handovers"), "").unwrap();
        terminal.send("Approval: PRD\r").exits(code);
        terminal.printed(sentence);
        terminal.printed("gatecard cannot write its own file");
    }
}

fn approve_calls(project: &Project) -> Vec<Vec<String>> {
    let mut calls = calls(project);
    calls.retain(|call| call[0] == "run-approve");
    calls
}

/// A version-4 project and a sealed one, each ready at PRD and with its AGDF.
pub fn in_both_generations(fault: &str) -> [Project; 2] {
    let older = logged(sealed("PRD")).with("STAND_IN_FAULT", fault);
    install(&older, "bin/agdf", "0.20");
    [with_fault(fault), older]
}

/// Leaves a current presentation, as the agent's own AGDF does.
fn agent_presents(project: &Project, language: &str) {
    let run = RunFile::open(&project.root, RUN).unwrap();
    let id = uuid::Uuid::new_v4().to_string();
    run.present(&id, language, "Worded by another version.");
}

#[test]
fn the_command_that_approves_presents_and_its_text_is_shown() {
    for project in in_both_generations("") {
        agent_presents(&project, "en");
        project
            .question(&[])
            .printed("| The stand-in presents PRD in en.")
            .send("Approval: PRD\r")
            .exits(0);
        assert_eq!(project.status(RUN)["current_gate"], "SD");
    }
}

#[test]
fn a_current_presentation_gives_the_language() {
    for project in in_both_generations("") {
        // The document has no summary in German, so it is ready only in English.
        let config = ".agdf/control/config.json";
        project.replace(config, "\"en\"", "\"de\", \"artifact_language\": \"en\"");
        project.terminal(&["ask", "--plain"]).exits(3);
        agent_presents(&project, "de");
        agent_presents(&project, "en");
        agent_presents(&project, "--dir");
        project
            .question(&[])
            .printed("The stand-in presents PRD in en.")
            .send("Approval: PRD\r")
            .exits(0);
    }
}

#[test]
fn the_open_card_follows_the_language_and_a_new_revision_keeps_it() {
    let project = with_fault("");
    let config = ".agdf/control/config.json";
    project.replace(config, "\"en\"", "\"de\", \"artifact_language\": \"en\"");
    let terminal = project.terminal(&["--lang", "en"]);
    terminal.sees("Add the section");
    agent_presents(&project, "en");
    terminal.sees("Ready for your decision");
    RunFile::open(&project.root, RUN)
        .unwrap()
        .register("PRD", "draft")
        .save();
    project
        .question(&[])
        .printed("The stand-in presents PRD in en.");
}

#[test]
fn a_presentation_serves_until_agdf_refuses_it_or_the_revision_ends() {
    let project = with_fault("run-approve:refuse");
    let mut run = RunFile::open(&project.root, RUN).unwrap();
    let leave = || {
        project.question(&[]).send("cancel\r").ends();
    };
    leave();
    leave();
    assert_eq!(run.count_presentations(), 1);
    project.question(&[]).send("Approval: PRD\r").exits(1);
    leave();
    assert_eq!(run.count_presentations(), 2);
    run.register("PRD", "draft").save();
    leave();
    assert_eq!(run.count_presentations(), 3);
}

#[test]
fn a_folder_that_agdf_refuses_is_named_as_the_cause() {
    for (moved_to, cause) in [
        ("no-git", "this project is in none"),
        (".git", "is a subfolder of one"),
    ] {
        let project = with_fault("");
        let terminal = project.question(&["--json"]);
        fs::rename(project.path(".git"), project.outside(moved_to)).unwrap();
        terminal
            .send("Approval: PRD\r")
            .exits(1)
            .printed("Not recorded. AGDF writes only")
            .printed(cause)
            .printed("\"recorded\":false");
        project
            .card(&[])
            .send("1\r")
            .sees(cause)
            .escape()
            .sees("This cannot be approved here.");
    }
}

#[test]
fn an_interrupted_hand_over_is_repeated_in_plain_text() {
    for fault in ["run-approve:interrupt", "run-approve:interrupt-late"] {
        for project in in_both_generations(fault) {
            project
                .question(&[])
                .send("Approval: PRD\r")
                .exits(1)
                .printed("Its write was interrupted.");
            project
                .gatecard(&["show"])
                .says("The agent cannot do that for you.");
            project.gatecard(&["status"]).says("at its run in gatecard");
            project.gatecard(&["ask", "--run", RUN]).exits(13);
            for answer in [
                "\r",
                "yes\r",
                "revise\r",
                "Approval: SD\r",
                "Approval: PRD\rmore\r",
            ] {
                project
                    .question(&[])
                    .send(answer)
                    .printed("Nothing was decided.");
            }
            assert_eq!(approve_calls(&project).len(), 1);

            // The repetition goes by the record, not by what the project says today.
            project.replace(".agdf/control/config.json", "\"en\"", "\"en-GB\"");
            project.approve(RUN, "PRD");
            let calls = approve_calls(&project);
            assert_eq!(calls, [calls[0].clone(), calls[0].clone()]);
            let run = project.status(RUN);
            assert_eq!([&run["current_gate"], &run["status"]], ["SD", "open"]);
            project.gatecard(&["log"]).says("PRD approved in gatecard");
        }
    }
}

#[test]
fn an_interrupted_hand_over_is_repeated_on_the_full_screen() {
    let project = with_fault("run-approve:interrupt");
    let terminal = project.card(&[]);
    terminal
        .approve("PRD")
        .sees("Its write was interrupted.")
        .escape()
        .sees("has not finished writing your approval of PRD")
        .sees("repeat approval")
        .send("\r")
        .sees("adds no other");
    assert_eq!(approve_calls(&project).len(), 1);
    terminal.send("PRD\r").sees("Recorded: Approval: PRD.");

    let project = with_fault("run-approve:interrupt");
    project.question(&[]).send("Approval: PRD\r").exits(1);
    project
        .terminal(&["--run", RUN])
        .sees("repeat approval")
        .send("\r")
        .sees("adds no other")
        .send("PRD\r")
        .sees("Recorded: Approval: PRD.");
}

#[test]
fn only_its_own_write_of_the_same_bytes_is_repeated() {
    let project = with_fault("run-approve:interrupt");
    project.question(&[]).send("Approval: PRD\r").exits(1);
    let document = ".agdf/control/runs/export/documents/PRD.md";
    project.replace(document, "Orders", "Others");
    project
        .question(&[])
        .send("Approval: PRD\r")
        .exits(17)
        .printed("Restore them");
    assert_eq!(approve_calls(&project).len(), 1);
    project.replace(document, "Others", "Orders");

    let journal = RunFile::open(&project.root, RUN).unwrap().journal();
    let begun = fs::read(&journal).unwrap();
    fs::write(&journal, r#"{"operation_id": "the agent's"}"#).unwrap();
    project
        .terminal(&["ask", "--plain"])
        .exits(3)
        .printed("whoever began the write must repeat it");

    // AGDF's claim names the operation even where no journal has been begun.
    fs::remove_file(&journal).unwrap();
    project.write(".agdf/control/maintenance/admission/claim.json", begun);
    project.gatecard(&["show"]).says("has not finished writing");
}

#[test]
fn the_inbox_says_that_a_waiting_run_cannot_be_approved_here() {
    let inbox = |project: &Project| {
        project
            .gatecard(&["show", "--screen", "inbox"])
            .says("Waiting for you")
            .out
    };
    assert!(inbox(&version_4("PRD").0).contains("cannot be approved here"));
    assert!(!inbox(&with_fault("")).contains("cannot be approved here"));
}
