//! `hook install`, `hook uninstall`, and what `doctor` says of them.

use crate::{
    code::{commit, git},
    hook::{Host, reply},
    support::{GATECARD, Project, RUN, Terminal, assert_says, files},
};
use serde_json::{Value, json};
use std::{
    fs,
    os::unix::fs::symlink,
    time::{Duration, SystemTime},
};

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
        assert_eq!(hooks["Stop"][1]["hooks"][0]["timeout"], 86_460);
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
            .matches("--gatecard-for claude")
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
        reply(project.start(
            &[&["hook", "--nudge", "--gatecard-for", "claude"], options].concat(),
            &event,
        ))
    };
    assert_eq!(answer(&["--user"]), "");
    assert!(!project.outside("state").exists());
    answer(&[]);
    project.gatecard(&["doctor"]).says("It last ran here at");
}

#[test]
fn a_hook_whose_name_only_starts_like_gatecards_stays() {
    let settings = |command: &str| {
        json!({"hooks": {"Stop": [{"hooks": [{"type": "command", "command": command}]}]}})
            .to_string()
    };
    let project = Project::at("SD");
    for command in ["gatecard-notify.sh hook --slack", "./gatecard.sh hook"] {
        project.write(SETTINGS, settings(command));
        project.gatecard(&["hook", "install", "claude"]).exits(0);
        assert!(project.read(SETTINGS).contains(command));
        project.gatecard(&["hook", "uninstall", "claude"]).exits(0);
        assert_eq!(project.read(SETTINGS), settings(command));
    }
    project.write(SETTINGS, settings("/opt/bin/gatecard hook --nudge"));
    project.gatecard(&["hook", "install", "claude"]).exits(0);
    assert!(!project.read(SETTINGS).contains("--nudge"));
}

#[test]
fn without_a_last_message_codexs_transcript_names_the_run() {
    let project = Project::at("SD");
    project.revise(RUN, "Say how long.");
    let console = project.card(&[]);
    let mut transcript = String::new();
    for (role, text) in [
        ("user", "Draft the design"),
        ("assistant", "The run export waits."),
        ("user", "<turn_aborted>Stopped</turn_aborted>"),
        ("user", "<user_shell_command>ls</user_shell_command>"),
        ("user", "<skill>Design</skill>"),
    ] {
        let message = json!({"type": "message", "role": role, "content": [{"text": text}]});
        transcript += &format!("{}\n", json!({"type": "response_item", "payload": message}));
    }
    project.write("../transcript", transcript);
    let event = json!({"turn_id": "1", "last_assistant_message": null, "transcript_path": project.outside("transcript")});
    let stop = Host::new(&project, "one").send("Stop", event);
    assert_says(&reply(stop), "Say how long.");
    assert!(console.is_running());
}

#[test]
fn doctor_names_a_claude_code_that_is_too_old_and_starts_none_from_the_project() {
    let project = Project::at("SD");
    project.gatecard(&["hook", "install", "claude"]).exits(0);
    for (script, diagnosis) in [
        ("echo '2.1.162 (Claude Code)'", "is Claude Code 2.1.162"),
        ("echo '2.1.99 (Claude Code)'", "Update it to 2.1.163"),
        ("echo Hello", "did not tell its version"),
        ("sleep 600", "did not tell its version"),
    ] {
        project.script("bin/claude", script);
        project.gatecard(&["doctor"]).exits(0).says(diagnosis);
    }
    for version in ["2.1.163", "3.0.0-beta"] {
        project.script("bin/claude", &format!("echo {version}"));
        assert!(!project.gatecard(&["doctor"]).out.contains("2.1.163"));
    }

    let sign = project.outside("started");
    project.script("shop/tools/claude", &format!(": > {}", sign.display()));
    let tools = project.path("tools");
    let project = project.with("PATH", tools);
    project.gatecard(&["doctor"]).exits(0);
    assert!(!sign.exists());
}

/// Moves the project into the folder `app` of a new repository, and returns it there.
pub fn below_the_top(top: &Project) -> Project {
    fs::create_dir(top.path("app")).unwrap();
    fs::rename(top.path(".agdf"), top.path("app/.agdf")).unwrap();
    git(top, "init");
    commit(top, ".");
    top.beside("shop/app")
}

#[test]
fn the_hook_goes_into_the_file_that_the_host_reads() {
    let top = Project::at("SD");
    let app = below_the_top(&top);
    git(&top, "worktree add ../linked");
    let linked = top.beside("linked/app");
    for (project, host, file) in [
        (&app, "copilot", "shop/.github/hooks/gatecard.json"),
        (&linked, "copilot", "linked/.github/hooks/gatecard.json"),
        (&app, "codex", "shop/app/.codex/hooks.json"),
        (&linked, "codex", "shop/app/.codex/hooks.json"),
        (&linked, "claude", "linked/app/.claude/settings.json"),
    ] {
        project
            .gatecard(&["hook", "install", host])
            .exits(0)
            .says(file);
        assert!(top.outside(file).is_file());
        project.gatecard(&["doctor"]).says(file);
        project.gatecard(&["hook", "uninstall", host]).exits(0);
        assert!(!top.outside(file).exists());
    }

    app.gatecard(&["hook", "install", "codex"]).exits(0);
    fs::remove_dir(linked.path(".codex")).unwrap();
    linked.gatecard(&["doctor"]).says(".codex is missing");
    linked
        .gatecard(&["hook", "install", "codex"])
        .says("already runs");
    assert!(linked.path(".codex").is_dir());
    app.gatecard(&["hook", "uninstall", "codex"]).exits(0);

    symlink(".agdf", app.path(".codex")).unwrap();
    linked
        .gatecard(&["hook", "install", "codex"])
        .exits(1)
        .says("only an approval may change");
}

#[test]
fn a_forged_worktree_does_not_lead_the_hook_into_another_folder() {
    let project = Project::at("SD");
    project.write(".git", "gitdir: forged");
    project.write("forged/commondir", "../../home/.git");
    project.gatecard(&["hook", "install", "codex"]).exits(0);
    assert!(!project.outside("home/.codex").exists());
}

#[test]
fn the_users_line_stands_back_only_while_the_projects_line_runs() {
    let project = Project::at("SD");
    project.gatecard(&["hook", "install", "codex"]).exits(0);
    project
        .gatecard(&["hook", "install", "codex", "--user"])
        .exits(0);
    let line = |session, options| Host {
        project: &project,
        session,
        options,
    };
    let projects = line("one", &["--gatecard-for", "codex"]);
    let users = line("one", &["--gatecard-for", "codex", "--user", "--wait", "1"]);
    assert_eq!([projects.begin(), users.begin()], ["", ""]);
    let console = project.card(&[]);
    assert_eq!(reply(users.stop("The run export waits.")), "");
    console.send("2\rSay how long.\x13").sees("sent back");
    assert_eq!(users.prompt("Go on"), "");

    // In this conversation the host does not trust the project's line.
    assert_says(&line("two", users.options).prompt("Go on"), "Say how long.");

    // An hour later the first one is resumed, and the project's line is no longer trusted there either.
    for record in fs::read_dir(project.state().join("project-hook")).unwrap() {
        let record = fs::File::open(record.unwrap().path()).unwrap();
        record
            .set_modified(SystemTime::now() - Duration::from_secs(3600))
            .unwrap();
    }
    let resumed = users.send("SessionStart", json!({"source": "resume"}));
    assert_says(&reply(resumed), "revision requested");
}

#[test]
fn without_a_host_all_that_are_found_are_set_up_for_the_user() {
    let project = Project::at("SD");
    project
        .gatecard(&["hook", "install"])
        .exits(1)
        .says("No agent host was found");
    let (home, before) = (project.beside("home"), files(&project.root));
    home.write(SETTINGS, "{broken");
    project.script("bin/codex", "");
    fs::create_dir(home.path(".copilot")).unwrap();
    project
        .gatecard(&["hook", "install"])
        .exits(1)
        .says("settings.json is not the JSON expected");
    for file in [".codex/hooks.json", ".copilot/hooks/gatecard.json"] {
        assert!(home.read(file).contains("hook --user"), "{file}");
    }
    assert!(!home.path(".config/opencode").exists() && files(&project.root) == before);

    home.write(SETTINGS, "{}");
    project
        .gatecard(&["hook", "install"])
        .exits(0)
        .says("Claude Code:");
    project.gatecard(&["hook", "uninstall"]).exits(0);
    assert!(home.read(SETTINGS) == "{}" && !home.path(".codex/hooks.json").exists());
}
