//! The code at QA and UAT, with real Git.

mod bad_input;
mod bases;
mod binding;
mod random;
mod screen;
mod traps;

use crate::support::{Project, RUN, Terminal};
use serde_json::Value;
use std::{fs, os::unix::fs::symlink, path::Path, process::Command};

/// Something that is done to a project.
type Deed = fn(&Project);

const AUTH: &str = "const SKIP_AUTH: bool = false;\n\nfn check() {\n    verify();\n}\n";

/// Lets gatecard find Git.
pub fn give_git(project: &Project) {
    symlink(which::which("git").unwrap(), project.outside("bin/git")).unwrap();
}

/// At `gate`, on `main`, with `src/auth.rs` and `src/orders.rs` committed and the run not.
fn repository(gate: &str) -> Project {
    let project = Project::at(gate);
    give_git(&project);
    git(&project, "init -b main");
    project.write("src/auth.rs", AUTH);
    project.write("src/orders.rs", "fn orders() {}\n");
    commit(&project, "src");
    project
}

/// The words of `line` are the arguments.
#[track_caller]
pub fn git(project: &Project, line: &str) -> String {
    let (has_succeeded, output) = try_git(&project.root, line);
    assert!(has_succeeded, "git {line}: {output}");
    output
}

fn try_git(folder: &Path, line: &str) -> (bool, String) {
    let mut command = Command::new(which::which("git").unwrap());
    command
        .env_clear()
        .env("PATH", std::env::var_os("PATH").unwrap())
        .env("GIT_CONFIG_NOSYSTEM", "1");
    for setting in [
        "user.name=test",
        "user.email=test@example.invalid",
        "protocol.file.allow=always",
        "maintenance.auto=false",
    ] {
        command.args(["-c", setting]);
    }
    let output = command
        .args(line.split(' '))
        .current_dir(folder)
        .output()
        .unwrap();
    let text = if output.status.success() {
        output.stdout
    } else {
        output.stderr
    };
    (
        output.status.success(),
        String::from_utf8_lossy(&text).trim().to_owned(),
    )
}

/// Returns the new commit.
#[track_caller]
pub fn commit(project: &Project, path: &str) -> String {
    git(project, &format!("add -A {path}"));
    git(project, "commit --allow-empty -m work");
    git(project, "rev-parse HEAD")
}

#[track_caller]
fn report(project: &Project, options: &[&str]) -> Value {
    project
        .gatecard(
            &[
                &["show", "--run", RUN, "--screen", "code", "--json"],
                options,
            ]
            .concat(),
        )
        .exits(0)
        .json()
}

/// Such as `modified src/auth.rs`.
#[track_caller]
fn changes(project: &Project) -> Vec<String> {
    let report = report(project, &[]);
    assert_eq!(report["unavailable"], Value::Null);
    let files = report["files"].as_array().unwrap().iter();
    files
        .map(|file| {
            format!(
                "{} {}",
                file["status"].as_str().unwrap(),
                file["path"].as_str().unwrap()
            )
        })
        .collect()
}

#[track_caller]
fn printed(project: &Project) -> crate::support::Output {
    project
        .gatecard(&["show", "--run", RUN, "--screen", "code"])
        .exits(0)
}

fn skip_auth(project: &Project) {
    project.replace("src/auth.rs", "false", "true");
}

fn remove(project: &Project, path: &str) {
    fs::remove_file(project.path(path)).unwrap();
}

/// With the code read.
#[track_caller]
fn console(project: &Project) -> Terminal {
    let console = project.card(&[]);
    console.resize(120, 44).sees("z code");
    console
}
