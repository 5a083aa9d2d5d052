//! A swarm's Human Gate, and `swarm check`.

use crate::{
    hook::{Host, reply},
    support::{Output, Project, assert_says, reference_json},
    waiting::waiting,
};
use serde_json::{Value, json};
use std::fs;

const FOLDER: &str = ".gatecard/swarms/mails";

fn save(project: &Project, name: &str, payload: Value) {
    project.write(&format!("{FOLDER}/{name}"), format!("{payload:#}\n"));
}

fn scoped(id: &str, file: &str) -> Value {
    json!({"task_id": id, "worker_type": "backend-specialist", "scope": format!("Build the {id}"), "files_to_write": [file]})
}

fn typed(id: &str) -> Value {
    json!({"task_id": id, "type": "debug", "agent": "debugger", "goal": "Find the leak", "context": "Since Monday", "max_retries": 2.0})
}

fn complete(id: &str, file: &str) -> Value {
    json!({"task_id": id, "status": "COMPLETE", "summary": format!("The {id} works."), "files_modified": [file]})
}

fn escalated(id: &str) -> Value {
    json!({"task_id": id, "agent": "debugger", "status": "escalate", "output": "", "error": "No access to the logs.", "attempts": 2})
}

/// One worker of each spelling, both of which have reported.
pub fn with_swarm(project: Project) -> Project {
    save(
        &project,
        "requests.json",
        json!([scoped("sender", "src/mail.rs"), typed("leak")]),
    );
    save(
        &project,
        "results/sender.json",
        complete("sender", "src/mail.rs"),
    );
    save(&project, "results/leak.json", escalated("leak"));
    project
}

/// Each error as `file#index.field`.
fn errors(project: &Project, path: &str) -> Vec<String> {
    let output = project.gatecard(&["swarm", "check", path, "--json"]);
    let errors = output.json()["errors"].as_array().unwrap().clone();
    output.exits(i32::from(!errors.is_empty()));
    errors
        .iter()
        .map(|error| {
            format!("{}#{}.{}", error["file"], error["index"], error["field"]).replace('"', "")
        })
        .collect()
}

#[test]
#[ignore = "needs GATECARD_REFERENCE"]
fn the_reference_cases() {
    let (project, reference) = (Project::bare(), reference_json("swarm-cases.json"));
    for agent in reference["agents"].as_array().unwrap() {
        project.write(&format!(".agent/agents/{}.md", agent.as_str().unwrap()), "");
    }
    assert_eq!(reference["cases"].as_array().unwrap().len(), 18);
    for case in reference["cases"].as_array().unwrap() {
        project.write("p.json", case["payload"].to_string());
        let place = |error: &Value| {
            format!(
                "p.json#{}.{}",
                error["index"],
                error["field"].as_str().unwrap()
            )
        };
        let upstream: Vec<_> = case["errors"]
            .as_array()
            .unwrap()
            .iter()
            .map(place)
            .collect();
        let (kept, added): (_, &[_]) = match case["name"].as_str().unwrap() {
            "scoped request, swarm mode" | "scoped request, default mode" => (Vec::new(), &[]),
            "duplicate task ids" => (upstream, &["p.json#1.task_id"]),
            "failure result without an output key" => (upstream, &["p.json#0.output"]),
            name if name.starts_with("result contradicts") => {
                (upstream, &["p.json#1.agent", "p.json#1.attempts"])
            }
            _ => (upstream, &[]),
        };
        let (mut found, mut expected) = (
            errors(&project, "p.json"),
            [kept, added.iter().map(|&place| place.to_owned()).collect()].concat(),
        );
        found.sort();
        expected.sort();
        assert_eq!(found, expected, "{}", case["name"]);
    }
}

#[test]
fn the_check_finds_what_shows_only_across_items() {
    let mut stranger = escalated("leak");
    (stranger["agent"], stranger["attempts"], stranger["output"]) =
        ("planner".into(), 3.into(), "Done.".into());
    let cases: [(_, _, &[_]); 9] = [
        (
            "results/sender.json",
            json!({"task_id": "sender", "summary": "No status."}),
            &["results/sender.json#0.status"],
        ),
        ("more.json", typed("leak"), &["requests.json#1.task_id"]),
        (
            "results/again.json",
            complete("sender", "src/mail.rs"),
            &["results/sender.json#0.task_id"],
        ),
        (
            "results/stray.json",
            complete("nobody", "a.rs"),
            &["results/stray.json#0.task_id"],
        ),
        (
            "results/leak.json",
            stranger,
            &[
                "results/leak.json#0.agent",
                "results/leak.json#0.attempts",
                "results/leak.json#0.output",
            ],
        ),
        (
            "results/sender.json",
            complete("sender", "src/mail.rs/../../.env"),
            &["results/sender.json#0.files_modified"],
        ),
        (
            "second.json",
            scoped("twin", "./src/mail.rs"),
            &["second.json#0.files_to_write"],
        ),
        ("wave-2/request.json", scoped("twin", "src/mail.rs"), &[]),
        (
            "results/sender.json",
            json!({"status": "COMPLETE", "summary": "Named by its file."}),
            &[],
        ),
    ];
    for (name, payload, expected) in cases {
        let project = with_swarm(Project::bare());
        save(&project, name, payload);
        assert_eq!(errors(&project, FOLDER), expected);
    }
    let project = with_swarm(Project::bare());
    project.write(".agent/agents/debugger.md", "");
    project.replace(&format!("{FOLDER}/requests.json"), "\"debug\"", "\"plan\"");
    project.gatecard(&["swarm", "check", FOLDER]).exits(0).says(
        "Warning: requests.json, item 2, agent: The registry would not send this to debugger but to project-planner",
    );
    project
        .gatecard(&["swarm", "check", "absent.json"])
        .exits(1)
        .says("absent.json does not exist");
}

#[test]
fn a_swarm_is_revised_approved_and_heard() {
    let project = with_swarm(Project::new());
    fs::remove_file(project.path(&format!("{FOLDER}/results/leak.json"))).unwrap();
    let (before, host, console) = (
        project.bytes(),
        Host::new(&project, "supervisor"),
        project.terminal(&[]),
    );
    console.sees("not every worker has reported");
    project
        .gatecard(&["wait", "--swarm", "mails", "--timeout", "0"])
        .exits(14);
    save(&project, "results/leak.json", escalated("leak"));
    console
        .sees("1 Approval: Swarm")
        .sees("written files stay on disk")
        .sees("One worker did not finish");

    let wait = waiting(&project, &["--swarm", "mails"]);
    console
        .send("/No access\rcUse the archive.\x13")
        .sees("✎ Use the archive.")
        .send("2\r\x13");
    Output::of(wait)
        .exits(10)
        .says("N1 · A task, with its id and its job: > leak > Find the leak | Use the archive.");
    save(
        &project,
        "results/leak.json",
        json!({"task_id": "leak", "agent": "debugger", "status": "success", "output": "Found.", "error": "", "attempts": 2}),
    );
    let hook = host.stop_and_wait("The swarm mails waits for you.");
    console
        .take_up()
        .approve("Swarm")
        .sees("You have approved these results");
    assert_says(&reply(hook), "Swarm mails: approved");
    console.escape().sees("Finished (1)");

    project.write(
        &format!("{FOLDER}/task.md"),
        "## Human Gate Status\n- [x] Approved\n",
    );
    project.gatecard(&["wait", "--swarm", "mails"]).exits(0);
    save(
        &project,
        "results/sender.json",
        complete("sender", "src/other.rs"),
    );
    console.sees("Waiting for you (1)");
    project
        .gatecard(&["wait", "--swarm", "mails", "--timeout", "0"])
        .exits(14);
    assert_eq!(project.bytes(), before);
}

#[test]
fn a_swarm_stays_sent_back_until_a_result_changes() {
    let project = with_swarm(Project::bare());
    let wait = ["wait", "--swarm", "mails", "--timeout", "0"];
    project.question(&[]).send("revise\rOnce more.\r").exits(10);

    project.write(&format!("{FOLDER}/task.md"), "# Swarm Session: Mail\n");
    project.gatecard(&wait).exits(10);
    project.gatecard(&["status"]).says("Sent back");
    project
        .gatecard(&["show", "--screen", "inbox"])
        .says("Sent back");
    project
        .gatecard(&["show"])
        .says("You sent this back. The requests and results still say the same.");

    save(
        &project,
        "results/sender.json",
        complete("sender", "src/./mail.rs"),
    );
    project.gatecard(&wait).exits(14);
    project.gatecard(&["status"]).says("Waiting for you (1)");
}

#[test]
fn plain_text_shows_the_overview_in_its_order_and_a_ticked_box_approves_nothing() {
    let project = with_swarm(Project::bare());
    project.write(
        &format!("{FOLDER}/task.md"),
        "# Swarm Session: Mail\n## Wave 2 — noon\n- [later]: RUNNING\n## Human Gate Status\n- [x] Approved\n",
    );
    save(
        &project,
        "second.json",
        json!([
            scoped("twin", "src/mail.rs"),
            scoped("later", "src/mail.rs")
        ]),
    );
    let shown = project
        .gatecard(&["show"])
        .says("Wave 1: 3 sent · 1 done · 1 escalated · 1 not reported Wave 2: 1 sent")
        .says("never an approval")
        .out;
    let parts = [
        "Waves",
        "Escalations and errors",
        "No access",
        "Missing results",
        "Conflicts",
        "both write src/mail.rs",
        "\nResults",
        "The sender works.",
    ];
    assert!(
        parts.map(|part| shown.find(part).unwrap()).is_sorted(),
        "{shown}"
    );
    fs::remove_file(project.path(&format!("{FOLDER}/second.json"))).unwrap();
    project.question(&[]).send("Y\r").exits(16);
    project
        .question(&[])
        .send("decline\r\r")
        .exits(11)
        .printed("Nothing has been undone");
    project
        .question(&["--swarm", "mails"])
        .send("Approval: Swarm\r")
        .exits(0);
    let status = project.gatecard(&["status", "--json"]).json();
    assert_eq!(
        (&status["runs"], &status["swarms"][0]["lifecycle"]),
        (&json!([]), &json!("completed"))
    );
    assert!(!project.path(".agdf").exists());
}

#[test]
fn a_result_that_changes_or_appears_under_the_card_is_stale() {
    for name in ["results/sender.json", "wave-2/sender.json"] {
        let project = with_swarm(Project::bare());
        let (plain, full) = (project.question(&[]), project.card(&[]));
        full.confirmation().send("Swarm");
        save(
            &project,
            name,
            json!({"task_id": "sender", "status": "COMPLETE", "summary": "Something else."}),
        );
        plain.send("Approval: Swarm\r").exits(17).printed(name);
        full.sees("sender.json changed while this card was open")
            .loses("To approve, type");
    }
}

#[test]
fn of_two_consoles_one_approves_and_a_failed_write_is_no_decision() {
    let project = with_swarm(Project::bare());
    let rivals = [project.question(&[]), project.question(&[])];
    let mut codes = rivals
        .each_ref()
        .map(|rival| rival.send("Approval: Swarm\r"))
        .map(|rival| rival.ends().unwrap());
    codes.sort();
    assert_eq!(codes, [0, 17]);

    let unwritable = project.path(&format!("{FOLDER}/requests.json/state"));
    let project = project.with("GATECARD_STATE_DIR", unwritable);
    for keys in ["Approval: Swarm\r", "revise\r\r"] {
        project
            .question(&[])
            .send(keys)
            .exits(1)
            .printed("Not recorded. gatecard cannot write");
    }
}

#[test]
fn a_malformed_file_blocks_its_swarm_alone() {
    let project = with_swarm(Project::at("SD"));
    let file = format!("{FOLDER}/results/leak.json");
    project.write(
        &file,
        format!("\u{feff}{}", project.read(&file).replace('\n', " \r\n")),
    );
    project.gatecard(&["status"]).says("Waiting for you (2)");
    for (content, place) in [
        (
            "{\n  \"task_id\": ",
            "results/leak.json is not the JSON expected, at line 2",
        ),
        ("[7]", "results/leak.json, item 1"),
    ] {
        project.write(&file, content);
        project
            .gatecard(&["ask", "--swarm", "mails"])
            .exits(3)
            .says(place)
            .says("The sender works.");
        project
            .gatecard(&["swarm", "check", FOLDER])
            .exits(1)
            .says(place);
        project.gatecard(&["ask"]).exits(13).says("SD of export");
    }
}

#[test]
fn a_swarm_is_not_decided_without_its_lock() {
    let project = with_swarm(Project::bare());
    project.question(&[]).send("cancel\r").exits(12);
    let lock = project.state().join("swarms.lock");
    fs::create_dir(&lock).unwrap();

    for keys in ["Approval: Swarm\r", "revise\r\r", "decline\r\r"] {
        let terminal = project.question(&[]);
        terminal.send(keys).exits(1);
        terminal.printed("Not recorded.").printed("swarms.lock");
    }
    project.question(&[]).send("cancel\r").exits(12);
    assert!(!project.state().join("journal.jsonl").exists());
}
