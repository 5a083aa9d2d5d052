//! `hook install`, `hook uninstall`, and what `doctor` says of them.

use crate::support::{GATECARD, Project, RUN, Terminal, files};
use serde_json::{Value, json};
use std::{fs, os::unix::fs::symlink};

const SETTINGS: &str = ".claude/settings.json";

#[test]
fn install_and_uninstall_keep_everything_else() {
    for (host, file) in [
        ("claude", ".claude/settings.json"),
        ("codex", ".codex/hooks.json"),
    ] {
        let project = Project::at("SD");
        let theirs = json!({"model": "any", "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "notify gatecard hook"}]}]}, "env": {}});
        let original = format!("{theirs:#}\n")
            .replace("  ", "\t")
            .replace('\n', "\r\n");
        project.write(file, &original);
        project
            .gatecard(&["hook", "install", host, "--dry-run"])
            .exits(0)
            .says("SessionStart");
        assert_eq!(project.read(file), original);

        project
            .gatecard(&["hook", "install", host])
            .exits(0)
            .says("now runs");
        project
            .gatecard(&["hook", "install", host, "--nudge"])
            .exits(0)
            .says("hook --nudge");
        project
            .gatecard(&["hook", "install", host, "--nudge"])
            .exits(0)
            .says("already runs");
        let hooks = serde_json::from_str::<Value>(&project.read(file)).unwrap()["hooks"].take();
        assert_eq!(
            ["SessionStart", "UserPromptSubmit", "Stop"]
                .map(|event| hooks[event].as_array().unwrap().len()),
            [1, 1, 2]
        );
        assert_eq!(hooks["Stop"][1]["hooks"][0]["timeout"], 600);
        let command = hooks["UserPromptSubmit"][0]["hooks"][0]["command"]
            .as_str()
            .unwrap();
        project.approve(RUN, "SD");
        project
            .shell(&format!(
                r#"echo '{{"hook_event_name": "SessionStart", "session_id": "s"}}' | {command}"#
            ))
            .exits(0)
            .printed("approved");

        project.gatecard(&["hook", "uninstall", host]).exits(0);
        project
            .gatecard(&["hook", "uninstall", host])
            .exits(0)
            .says("has no hook");
        assert_eq!(project.read(file), original);
        for (broken, cause) in [
            ("{\n  // mine\n}", "line 2"),
            ("[]", "not the JSON expected"),
            (r#"{"hooks": {"Stop": {}}}"#, "“Stop”"),
        ] {
            project.write(file, broken);
            project
                .gatecard(&["hook", "install", host])
                .exits(1)
                .says(file)
                .says(cause);
            assert_eq!(project.read(file), broken);
        }
    }
}

#[test]
fn install_follows_no_link_into_agdf() {
    let project = Project::at("SD");
    let before = project.bytes();
    std::os::unix::fs::symlink(".agdf", project.path(".claude")).unwrap();
    project
        .gatecard(&["hook", "install", "claude"])
        .exits(1)
        .says("only an approval may change");
    assert_eq!(project.bytes(), before);
}

#[test]
fn a_file_as_people_write_it_comes_back_byte_for_byte() {
    let by_hand = "{\n  \"allow\": [\"a\", \"b\"],\n\n  \"env\": { \"A\": \"\\u00fc\", \"N\": 1.50 },\n  \"hooks\": {\n    \"Stop\": [{ \"hooks\": [{ \"command\": \"./x.sh\" }] }]\n  }\n}";
    let marked = format!("\u{feff}{}  \r\n", by_hand.replace('\n', "\r\n"));
    for original in [
        by_hand,
        &marked,
        "",
        " \n",
        "{}",
        "{ }\n",
        "{\n}\n",
        r#"{"a":1}"#,
        r#"{"hooks":{}}"#,
        "{\"hooks\": {\n\"Stop\": [ ]\n}}",
    ] {
        let project = Project::at("SD");
        project.write(SETTINGS, original);
        for options in [&[][..], &["--wait", "5"]] {
            project
                .gatecard(&[&["hook", "install", "claude"], options].concat())
                .exits(0);
        }
        let installed: Value =
            serde_json::from_str(project.read(SETTINGS).trim_start_matches('\u{feff}')).unwrap();
        let stop = &installed["hooks"]["Stop"]
            .as_array()
            .unwrap()
            .last()
            .unwrap()["hooks"][0];
        assert_eq!(stop["timeout"], 65);
        assert!(stop["statusMessage"].as_str().unwrap().contains("Esc"));
        project.gatecard(&["hook", "uninstall", "claude"]).exits(0);
        assert_eq!(project.read(SETTINGS), original);
    }
}

#[test]
fn every_host_and_scope_leaves_nothing_behind_and_doctor_follows() {
    let project = Project::at("SD");
    project.gatecard(&["doctor"]).says("None has been found");
    let everything = || {
        (
            files(&project.root),
            files(&project.outside("home")),
            fs::read_dir(&project.root).unwrap().count(),
        )
    };
    let before = everything();
    for (host, fix) in [
        ("claude", "never run here"),
        ("codex", "trust it with /hooks"),
        ("copilot", "trust its folder"),
        ("opencode", "never run here"),
    ] {
        for scope in [&[][..], &["--user"], &["--local"]] {
            let hook = |verb| project.gatecard(&[&["hook", verb, host], scope].concat());
            if scope == ["--local"] && host != "claude" {
                hook("install").exits(1).says("no local settings file");
                continue;
            }
            hook("install").exits(0).says("now runs");
            hook("install").exits(0).says("already runs");
            project
                .gatecard(&["doctor"])
                .exits(0)
                .says("the hook is in")
                .says(fix);
            hook("uninstall").exits(0).says("has been taken out");
            assert_eq!(everything(), before);
        }
    }
    project
        .gatecard(&["doctor"])
        .says("Install it with: gatecard hook install codex");
}

#[test]
fn a_program_under_another_name_replaces_the_line() {
    let project = Project::at("SD");
    let renamed = project.outside("gc");
    assert!(
        std::process::Command::new("cp")
            .arg(GATECARD)
            .arg(&renamed)
            .status()
            .unwrap()
            .success()
    );
    for _ in 0..2 {
        Terminal::start(
            &project,
            &[renamed.to_str().unwrap(), "hook", "install", "claude"],
            (80, 24),
        )
        .exits(0);
    }
    project.gatecard(&["hook", "install", "claude"]).exits(0);
    assert_eq!(
        project
            .read(SETTINGS)
            .matches("hook --gatecard-for claude")
            .count(),
        4
    );
    assert!(!project.read(SETTINGS).contains("/gc "));
}

#[test]
fn a_link_is_named_and_followed_only_within_the_project() {
    let project = Project::at("SD");
    project.write("shared.json", "{}");
    project.write("../own.json", "{}");
    project.write(".codex/other", "");
    fs::create_dir(project.path(".claude")).unwrap();
    symlink("../shared.json", project.path(SETTINGS)).unwrap();
    symlink("../../own.json", project.path(".codex/hooks.json")).unwrap();
    symlink("nowhere", project.path(".claude/settings.local.json")).unwrap();
    project
        .gatecard(&["hook", "install", "claude"])
        .exits(0)
        .says("shared.json that has changed");
    assert!(project.path(SETTINGS).is_symlink());
    project
        .gatecard(&["hook", "install", "codex"])
        .exits(1)
        .says("leads out of the project, to")
        .says("own.json");
    project
        .gatecard(&["hook", "install", "claude", "--local"])
        .exits(1)
        .says("does not exist");
}

#[test]
fn the_line_for_every_project_is_silent_where_there_is_no_run() {
    let event =
        json!({"session_id": "s", "prompt_id": "1", "prompt": "Fix a.rs, b.rs, c.rs and d.rs"})
            .to_string();
    let project = Project::new();
    let answer = |options: &[&str]| {
        crate::hook::reply(project.start(
            &[&["hook", "--nudge", "--gatecard-for", "claude"], options].concat(),
            &event,
        ))
    };
    assert_eq!(answer(&["--user"]), "");
    assert!(!project.outside("state").exists());
    answer(&[]);
    project.gatecard(&["doctor"]).says("It last ran here at");
}
