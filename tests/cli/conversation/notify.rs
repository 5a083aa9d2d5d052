//! `notify_command`: once for each gate or reply, and never in the way.

use super::AT_GATE;
use crate::{
    hook::{Host, reply},
    support::{Output, Project, RUN, until},
};
use serde_json::{Value, json};
use std::{fs, path::Path};

fn with_command(words: Value) -> Project {
    configured(Project::at("SD"), words)
}

fn configured(project: Project, words: Value) -> Project {
    let settings = project.outside("config.toml");
    fs::write(&settings, format!("notify_command = {words}")).unwrap();
    project.with("GATECARD_CONFIG", settings)
}

fn with_script(body: &str) -> Project {
    let project = Project::at("SD");
    let script = project.script("notify", body);
    let heard = project.outside("heard");
    configured(project, json!([script, heard, "$(touch x); two words"]))
}

/// Waits until the command has had `count` notices, and returns them.
fn notices(project: &Project, count: usize) -> Vec<Value> {
    let read = || fs::read_to_string(project.outside("heard")).unwrap_or_default();
    until(|| read().matches('\n').count() >= count, read);
    read()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

const KEEP: &str = r#"[ "$2" = '$(touch x); two words' ] && /bin/cat >> "$1""#;

#[test]
fn the_hook_and_two_consoles_tell_each_gate_and_reply_once() {
    let project = with_script(KEEP);
    let host = Host::new(&project, "one");
    reply(host.stop(AT_GATE));
    reply(host.stop(AT_GATE));
    let expected = json!({"event": "gate", "project": project.root, "run_id": RUN, "title": "Orders for export", "gate": "SD"});
    assert_eq!(notices(&project, 1), [expected]);

    let (console, second) = (project.card(&[]), project.card(&[]));
    let hook = host.stop(AT_GATE);
    console.send("2\rShorter.\x13");
    reply(hook);
    second.sees("You sent this back");
    let hook = host.stop("N1: No.");
    notices(&project, 2);
    project.add_run("import", "UR");
    second.sees("2 waiting");
    let events: Vec<_> = notices(&project, 3)
        .iter()
        .map(|it| format!("{} {}", it["event"], it["run_id"]))
        .collect();
    assert_eq!(
        events,
        [
            r#""gate" "export""#,
            r#""reply" "export""#,
            r#""gate" "import""#
        ]
    );
    drop((console, second));
    assert_eq!(reply(hook), "");
}

#[test]
fn the_hook_does_not_wait_for_a_command_that_hangs() {
    let project = with_script(&format!(
        "{KEEP}; echo $$ > \"$1.pid\"; exec /bin/sleep 600"
    ));
    assert_eq!(reply(Host::new(&project, "one").stop(AT_GATE)), "");
    let pid = || fs::read_to_string(project.outside("heard.pid")).unwrap_or_default();
    until(|| pid().ends_with('\n'), pid);
    let process = format!("/proc/{}", pid().trim());
    if cfg!(target_os = "linux") {
        assert!(Path::new(&process).exists());
        until(
            || !Path::new(&process).exists(),
            || "it was never ended".into(),
        );
    }
}

#[test]
fn the_console_says_that_a_command_floods_and_goes_on() {
    let project = with_script("exec /usr/bin/yes");
    let console = project.card(&[]);
    project.add_run("import", "UR");
    console
        .sees("printed too much")
        .approve("SD")
        .sees("Recorded");
}

#[test]
fn a_command_that_is_missing_or_the_agents_own_is_named_and_not_started() {
    let project = with_command(json!(["no-such-notifier"]));
    Output::of(Host::new(&project, "one").stop(AT_GATE))
        .exits(0)
        .says("no-such-notifier is missing");
    project
        .gatecard(&["doctor"])
        .says("no-such-notifier is missing");

    let project = Project::at("SD");
    let inside = project.path("notify");
    fs::rename(project.script("notify", "exit 0"), &inside).unwrap();
    let project = configured(project, json!([inside]));
    Output::of(Host::new(&project, "one").stop(AT_GATE))
        .exits(0)
        .says("lies inside the project");

    with_command(json!("notify-send gatecard"))
        .gatecard(&["doctor"])
        .says("list of words");
}
