//! Signed approvals, with the real `ssh-keygen` and keys that are made on the spot.

mod ci_check;
mod faults;
mod keys;
mod pull_request;
mod random;
mod receipts;
mod writers;

use crate::support::{Project, RUN, files};
use serde_json::Value;
use std::{os::unix::fs::symlink, path::PathBuf, process::Command};

/// Something that is done to a project.
type Deed = fn(&Project);

const SIGNERS: &str = ".gatecard/allowed_signers";

#[track_caller]
fn keygen(project: &Project, arguments: &[&str]) {
    let mut command = Command::new(which::which("ssh-keygen").expect("OpenSSH is installed"));
    let done = command
        .args(arguments)
        .current_dir(project.outside("home"))
        .env_clear()
        .envs(&project.env)
        .output()
        .unwrap();
    assert!(done.status.success(), "{done:?}");
}

/// A key in the home folder, listed under its name.
#[track_caller]
fn add_key(project: &Project, name: &str, options: &[&str]) -> PathBuf {
    for tool in ["ssh-keygen", "ssh-add"] {
        // It is there already for a second key.
        let _ = symlink(
            which::which(tool).unwrap(),
            project.outside("bin").join(tool),
        );
    }
    keygen(project, &[&["-q", "-f", name], options].concat());
    let key = project.outside("home").join(name);
    project
        .gatecard(&[
            "sign",
            "add",
            &format!("{}.pub", key.display()),
            "--as",
            name,
        ])
        .exits(0);
    key
}

const PLAIN: &[&str] = &["-t", "ed25519", "-N", ""];

/// It signs as `owner`, with a key that has no passphrase.
fn signing(project: Project) -> Project {
    let key = add_key(&project, "owner", PLAIN);
    project.with("GATECARD_SIGNING_KEY", key)
}

fn receipts(project: &Project) -> Vec<String> {
    let names = files(&project.path(".gatecard/approvals")).into_keys();
    names
        .filter(|name| name.ends_with(".json"))
        .map(|name| format!(".gatecard/approvals/{name}"))
        .collect()
}

#[track_caller]
fn report(project: &Project, options: &[&str]) -> Value {
    let output = project.gatecard(&[&["verify", "--json"], options].concat());
    let report = output.json();
    output.exits(i32::from(report["valid"] != true));
    report
}

/// Such as `SD signed`, in order.
#[track_caller]
fn verdicts(project: &Project, options: &[&str]) -> Vec<String> {
    let report = report(project, options);
    let line = |it: &Value| {
        format!(
            "{} {}",
            it["gate"].as_str().unwrap(),
            it["verdict"].as_str().unwrap()
        )
    };
    report["approvals"]
        .as_array()
        .unwrap()
        .iter()
        .map(line)
        .collect()
}

#[track_caller]
fn sign_again(project: &Project, gate: &str) {
    let question = project.terminal(&["sign", "--plain", "--run", RUN, "--gate", gate]);
    question
        .prompted(1)
        .send(&format!("Approval: {gate}\r"))
        .exits(0);
}
