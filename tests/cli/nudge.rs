//! The delegation nudge.

use crate::{
    hook::{Host, reply},
    support::{Project, RUN, assert_says, reference_json},
};
use serde_json::json;

const THREE_FILES: &str = "Document cart.rs, order.rs and tax.rs";

fn nudged(project: &Project, prompt: &str) -> String {
    Host {
        project,
        session: "one",
        options: &["--nudge"],
    }
    .prompt(prompt)
}

#[test]
#[ignore = "needs GATECARD_REFERENCE"]
fn the_reference_cases() {
    let (project, cases) = (Project::bare(), reference_json("nudge-cases.json"));
    assert_eq!(cases.as_array().unwrap().len(), 40);
    for case in cases.as_array().unwrap() {
        let prompt = case["prompt"].as_str().unwrap();
        let explained = project
            .gatecard(&["hook", "explain", prompt, "--json"])
            .exits(0)
            .json();
        assert_eq!(
            [&explained["mode"], &explained["slices"]],
            [&case["mode"], &case["slices"]],
            "{prompt}"
        );
        assert_eq!(
            nudged(&project, prompt),
            explained["line"].as_str().unwrap_or_default()
        );
    }
}

#[test]
fn it_is_one_line_and_only_with_the_flag() {
    let project = Project::bare();
    assert_eq!(Host::new(&project, "one").prompt(THREE_FILES), "");
    assert_eq!(
        nudged(&project, THREE_FILES),
        "<delegation-nudge>Mode do-in-parallel, slices: 3, tier lite. Consider handing the slices to subagents: the prompt names several files.</delegation-nudge>"
    );
    let envelope = |platform| json!({"event": "user_prompt_submit", "platform": platform, "payload": {"prompt": " ", "text": THREE_FILES}});
    assert_says(
        &reply(project.start(&["hook", "--nudge"], &envelope("claude").to_string())),
        "do-in-parallel",
    );
    assert_eq!(
        reply(project.start(&["hook", "--nudge"], &envelope("another").to_string())),
        ""
    );
}

#[test]
fn the_settings_are_honoured() {
    let project = Project::bare();
    let silencing = [
        ("subagents:\n  enabled: false", "subagents.enabled"),
        ("\u{feff}subagents:\r\n  auto: off\r\n", "subagents.auto"),
        (
            "subagents: {host_capabilities: {parallel_spawn: true}}",
            "not known to have subagents",
        ),
        (
            "emergency:\n  orchestration_halt: true",
            "emergency.orchestration_halt",
        ),
        ("subagents:\n  auto: [on", "not valid YAML at line"),
    ];
    for (settings, cause) in silencing {
        project.write(".agent-settings.yml", settings);
        assert_eq!(nudged(&project, THREE_FILES), "", "{settings}");
        project
            .gatecard(&["hook", "explain", THREE_FILES])
            .says("Mode do-in-parallel")
            .says("would stay silent")
            .says(cause);
    }
    project.write(
        ".agent-settings.yml",
        "subagents:\n  enabled: 'false'\n  auto: sometimes\n  downshift: false",
    );
    assert_says(&nudged(&project, THREE_FILES), "tier high");
}

#[test]
fn it_is_silent_while_the_gate_forbids_implementation() {
    let project = Project::at("TP");
    assert_eq!(nudged(&project, THREE_FILES), "");
    project
        .gatecard(&["hook", "explain", THREE_FILES])
        .says("export is at “Task and test plan”, where implementation is still blocked");
    project.add_run(RUN, "QA");
    project.replace(
        &Project::run_file(RUN),
        "CD+Tests.md` | done",
        "CD+Tests.md` | draft",
    );
    assert_says(&nudged(&project, THREE_FILES), "slices: 3");
    project.add_run("wishlist", "UR");
    assert_says(
        &nudged(&project.with("AGDF_RUN_ID", RUN), THREE_FILES),
        "slices: 3",
    );
}
