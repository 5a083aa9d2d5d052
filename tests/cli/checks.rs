//! The person's own checks, with real processes.

use crate::{
    code::{commit, git, report, repository},
    support::{Project, until},
};
use serde_json::{Value, json};
use std::{fs, path::Path};

/// A repository at QA, whose check `tests` is a shell script with this body.
pub fn checked(script: &str, settings: &str) -> Project {
    let project = repository("QA");
    let program = project.script("tests.sh", &format!("PATH=/usr/bin:/bin\n{script}"));
    let config = format!(
        "[[checks]]\nproject = {:?}\nname = \"tests\"\nrun = [{program:?}]\n{settings}",
        project.root
    );
    project
        .beside("home")
        .write(".config/gatecard/config.toml", config);
    project
}

#[track_caller]
fn state(project: &Project) -> Value {
    report(project, &[])["checks"][0]["state"].take()
}

fn is_alive(project: &Project, file: &str) -> bool {
    let pid = fs::read_to_string(project.outside(file)).unwrap();
    let status = fs::read_to_string(Path::new("/proc").join(pid.trim()).join("status"));
    status.is_ok_and(|status| !status.contains("zombie"))
}

#[test]
fn a_result_belongs_to_the_snapshot_that_it_ran_on() {
    let project = checked(
        "printf '\\033[32mlooking\\033[0m'; grep -q false src/auth.rs",
        "",
    );
    fs::remove_file(project.path("src/orders.rs")).unwrap();
    assert_eq!(
        report(&project, &[])["checks"],
        json!([{"name": "tests", "state": "not_run"}])
    );
    project
        .gatecard(&["check"])
        .exits(0)
        .says("| looking The check “tests” has passed");
    assert_eq!(state(&project), "passed");
    // A commit changes no file.
    git(&project, "switch -c work");
    commit(&project, "src");
    assert_eq!(state(&project), "passed");
    project.gatecard(&["check"]).exits(0);
    assert_eq!(state(&project), "passed");
    project.replace("src/auth.rs", "false", "true");
    assert_eq!(state(&project), "stale");
    project
        .gatecard(&["check", "tests"])
        .exits(1)
        .says("with exit code 1");
    assert_eq!(state(&project), "failed");
    project
        .gatecard(&["check", "lint"])
        .exits(1)
        .says("It has: tests");
}

#[test]
fn a_worktree_has_its_projects_checks_and_its_own_results() {
    let project = checked("true", "");
    commit(&project, ".agdf");
    git(&project, "worktree add ../second");
    project.beside("second").gatecard(&["check"]).exits(0);
    assert_eq!(
        [state(&project.beside("second")), state(&project)],
        ["passed", "not_run"]
    );
    repository("QA")
        .gatecard(&["check"])
        .exits(1)
        .says("[[checks]] project =");
}

#[test]
fn a_check_that_misbehaves_gets_a_clear_state() {
    for (script, settings, state_after, sentence) in [
        ("sleep 600", "timeout = 1", "failed", "ended at its timeout"),
        ("exec cat /dev/zero", "", "failed", "more than 1 GiB"),
        ("read answer </dev/tty", "", "failed", "with exit code"),
        ("kill -9 $$", "", "failed", "a signal ended it"),
        ("echo >>src/auth.rs", "", "stale", "changed while it ran"),
    ] {
        let project = checked(script, settings);
        project.terminal(&["check"]).exits(1).printed(sentence);
        assert_eq!(state(&project), state_after, "{script}");
    }
    let project = checked("true", "");
    fs::remove_file(project.outside("tests.sh")).unwrap();
    project.gatecard(&["check"]).exits(1).says("was not found");
    checked("true", "[[checks]]\nname = \"lint\"")
        .gatecard(&["check"])
        .exits(1)
        .says("with project, name and run");
}

#[test]
#[cfg(target_os = "linux")]
fn no_child_and_no_daemon_outlives_its_check() {
    let daemon = "setsid sh -c 'echo $$ >../daemon; exec sleep 600' &\nuntil [ -s ../daemon ]; do sleep 0.01; done";
    let project = checked(&format!("sleep 600 & echo $! >../child\n{daemon}"), "");
    project.gatecard(&["check"]).exits(0);
    until(
        || !is_alive(&project, "child") && !is_alive(&project, "daemon"),
        String::new,
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_check_starts_on_its_key_shows_its_output_live_and_stops_with_its_children() {
    let project = checked(
        "sleep 600 & echo $! >../child; printf '\\033[31mworking\\033[2J\\n'\nuntil [ -e ../go ]; do sleep 0.01; done",
        "",
    );
    let terminal = project.card(&[]);
    terminal.sees("Checks: tests not run");
    assert!(!project.outside("child").exists());
    terminal
        .send("!")
        .sees("working")
        .escape()
        .sees("Checks: tests is running")
        .send("!")
        .sees("tests not run");
    until(|| !is_alive(&project, "child"), String::new);
    project.write("../go", "");
    terminal
        .send("!")
        .sees("has passed on exactly this code")
        .escape();
    terminal
        .confirmation()
        .sees("Checks: tests passed")
        .escape();
    project.replace("src/auth.rs", "false", "true");
    terminal.sees("Checks: tests stale");
}

#[test]
fn a_crowded_card_keeps_the_gravest_warning_the_checks_and_some_of_the_document() {
    let project = checked("false", "");
    let long = "The export was tried by hand only. ".repeat(6);
    let report = format!("# Verdict\n\n- qualification_limits: {long}\n- delivery_risks: {long}\n");
    project.write(&Project::document(crate::support::RUN, "QA"), report);
    project.write("src/unasked.rs", "fn more() {}\n");
    project.gatecard(&["check"]).exits(1);
    for (language, warning, states) in [
        ("en", "has failed", "tests failed"),
        ("de", "Die Prüfung „tests“", "tests fehlgeschlagen"),
    ] {
        let screen = |size| {
            project.gatecard(&[
                "show", "--screen", "card", "--size", size, "--lang", language,
            ])
        };
        screen("80x24")
            .says(warning)
            .says(states)
            .says("1 Approval: QA")
            .says("UR · PRD");
        screen("100x30").says(warning).says(states).says("Verdict");
    }
}

#[test]
fn a_failed_check_comes_before_a_stale_one() {
    let project = checked(
        "true",
        "[[checks]]\nproject = '../../../shop'\nname = 'lint'\nrun = ['/bin/false']",
    );
    project.gatecard(&["check", "tests"]).exits(0);
    project.replace("src/auth.rs", "false", "true");
    project.gatecard(&["check", "lint"]).exits(1);
    project
        .gatecard(&["show"])
        .says("with exit code 1. Warning: The check “tests” is stale");
}
