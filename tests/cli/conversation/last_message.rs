//! The agent's last message, and whether it still waits.

use super::{AT_GATE, thread};
use crate::{
    hook::{Host, reply},
    support::{Project, RUN},
};

#[test]
fn its_start_stands_with_the_card_and_the_rest_is_one_key_away() {
    let project = Project::at("SD");
    project
        .gatecard(&["show", "--screen", "agent"])
        .exits(0)
        .says("No agent has stopped");
    let console = project.card(&[]);
    let host = Host {
        options: &["--wait", "1"],
        ..Host::new(&project, "one")
    };
    let hook = host.stop(&format!(
        "{AT_GATE}\n\n{}\n# Ready for your decision",
        "More words. ".repeat(60)
    ));
    console
        .sees("agent The design for export")
        .sees("M shows all");
    assert_eq!(reply(hook), "");
    console.sees("The agent has stopped waiting");
    console.send("M").sees("agent # Ready for your decision");
    project
        .gatecard(&["show"])
        .says("agent The design")
        .says("show --screen agent");

    // It was about the version that has now been sent back.
    console
        .send("2\r\x13")
        .sees("sent back")
        .loses("stopped waiting");
    assert!(!project.gatecard(&["show"]).out.contains("agent │"));
}

#[test]
fn a_message_of_ten_megabytes_keeps_its_ends_and_its_replies() {
    let project = Project::at("SD");
    project.revise(RUN, "Shorter.");
    let host = Host::new(&project, "one");
    host.prompt("Go on");
    let filler = format!("{}\n", "ä".repeat(500)).repeat(5000);
    reply(host.stop(&format!(
        "First.\n{filler}\nN1: In the middle.\n\n{filler}Last."
    )));
    assert_eq!(thread(&project, 1), ["agent: In the middle."]);
    let kept = project
        .gatecard(&["show", "--screen", "agent", "--json"])
        .json();
    let text = kept["text"].as_str().unwrap();
    assert!(text.starts_with("First.") && text.ends_with("Last.") && text.len() < 70_000);
    assert!(kept["left_out"].as_u64().unwrap() > 9_000_000);
}

#[test]
fn doctor_names_a_line_with_the_short_wait_and_installing_again_gives_the_long_one() {
    let project = Project::at("SD");
    let line = r#"{"type":"command","command":"gatecard hook --gatecard-for codex","timeout":600}"#;
    let other = r#"{"type":"command","command":"lint --wait"}"#;
    project.write(
        ".codex/hooks.json",
        format!(r#"{{"hooks":{{"Stop":[{{"hooks":[{other},{line}]}}]}}}}"#),
    );
    project
        .gatecard(&["doctor"])
        .says("after nine minutes")
        .says("gatecard hook install codex");
    project.gatecard(&["hook", "install", "codex"]).exits(0);
    let installed: serde_json::Value =
        serde_json::from_str(&project.read(".codex/hooks.json")).unwrap();
    let hook = &installed["hooks"]["Stop"][0]["hooks"][1];
    assert_eq!(hook["timeout"], 86_460);
    assert!(hook["command"].as_str().unwrap().contains("--wait 86400"));
    assert!(!project.gatecard(&["doctor"]).out.contains("nine minutes"));
}
