//! The code at QA and UAT, with real Git.

mod bad_input;
mod bases;
mod binding;
mod conversions;
mod folds;
mod kept_out;
mod noting;
mod pages;
pub mod random;
mod rebases;
mod scopes;
mod screen;
mod text;
mod traps;
mod withheld;

use crate::support::{Project, RUN, Terminal};
use serde_json::Value;
use std::{
    fs,
    os::unix::fs::{PermissionsExt, symlink},
    path::{Path, PathBuf},
    process::Command,
    time::{Duration, SystemTime},
};

/// Something that is done to a project.
type Deed = fn(&Project);

const AUTH: &str = "const SKIP_AUTH: bool = false;\n\nfn check() {\n    verify();\n}\n";

/// Lets gatecard find Git: the tests' own, or the one that `GATECARD_TEST_GIT` names.
pub fn give_git(project: &Project) {
    let named = std::env::var_os("GATECARD_TEST_GIT").map(PathBuf::from);
    let program = named.unwrap_or_else(|| which::which("git").unwrap());
    if !project.outside("bin/git").exists() {
        symlink(program, project.outside("bin/git")).unwrap();
    }
}

/// A repository on `main` with `src/auth.rs` and `src/orders.rs` committed, and no run yet.
fn before_the_run() -> Project {
    let project = Project::new();
    give_git(&project);
    git(&project, "init -b main");
    project.write("src/auth.rs", AUTH);
    project.write("src/orders.rs", "fn orders() {}\n");
    commit(&project, "src");
    project
}

/// The same with a run that has begun since, waits at `gate` and is not committed.
pub fn repository(gate: &str) -> Project {
    let project = before_the_run();
    project.add_run(RUN, gate);
    project
}

/// The same at QA, where `prepare` has made what was committed before the run began.
fn prepared(prepare: impl FnOnce(&Project)) -> Project {
    let project = before_the_run();
    prepare(&project);
    commit(&project, "-- . :!.agdf");
    project.add_run(RUN, "QA");
    project
}

/// Makes the files older than the index, so that Git goes by their times as it does after a while.
fn settle(project: &Project) {
    let later = SystemTime::now() + Duration::from_secs(5);
    fs::File::open(project.path(".git/index"))
        .unwrap()
        .set_modified(later)
        .unwrap();
}

#[track_caller]
fn kept_out(project: &Project) -> Vec<String> {
    serde_json::from_value(report(project, &[])["kept_out"].take()).unwrap()
}

pub fn make_executable(project: &Project, path: &str, is_executable: bool) {
    let mode = if is_executable { 0o755 } else { 0o644 };
    fs::set_permissions(project.path(path), fs::Permissions::from_mode(mode)).unwrap();
}

/// The words of `line` are the arguments.
#[track_caller]
pub fn git(project: &Project, line: &str) -> String {
    let (has_succeeded, output) = try_git(&project.root, line);
    assert!(has_succeeded, "git {line}: {output}");
    output
}

pub fn try_git(folder: &Path, line: &str) -> (bool, String) {
    let mut command = Command::new(which::which("git").unwrap());
    command
        .env_clear()
        .env("PATH", std::env::var_os("PATH").unwrap())
        .env("HOME", folder.with_file_name("home"))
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
pub fn report(project: &Project, options: &[&str]) -> Value {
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
