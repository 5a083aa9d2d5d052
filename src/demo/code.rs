//! The demo's code: one commit, and the changes of the run that stands at QA.

use super::{prepared, save};
use crate::{
    base::{
        process::{self, Overdue},
        programs,
    },
    locale::Locale,
    playbook,
    project::Project,
    review::checks::{Check, USUAL_TIMEOUT},
};
use std::{env, io, path::Path, process::Command, time::Duration};

/// The run that has made the changes.
pub const RUN: &str = "free-shipping";
/// The file that it has changed without a word.
const UNMENTIONED: &str = "src/payment.rs";

/// The author and date of the commit, which are fixed so that it has the same id in every demo.
const COMMITTER: [(&str, &str); 3] = [
    ("NAME", "gatecard demo"),
    ("EMAIL", "demo@example.invalid"),
    ("DATE", "2026-11-01T12:00:00Z"),
];

const COMMITTING: [&[&str]; 5] = [
    &["init", "--template="],
    &["symbolic-ref", "HEAD", "refs/heads/main"],
    &["add", "src", playbook::FILE],
    &["commit", "--message=Sell books"],
    &["checkout", "-b", RUN],
];

pub fn write(folder: &Path) -> io::Result<()> {
    write_files(folder, "code/committed")?;
    // Without Git the demo runs all the same, and its cards say that no code is shown.
    if let Some(git) = programs::on_path("git", folder).first() {
        commit(git, folder)?;
    }
    write_files(folder, "code/changed")
}

/// What the simulated agent does when the code is sent back.
pub fn take_back_unmentioned(folder: &Path) -> io::Result<()> {
    let committed = prepared::text(&format!("code/committed/{UNMENTIONED}.txt"));
    save(folder, UNMENTIONED, committed.unwrap_or_default())
}

fn write_files(folder: &Path, version: &str) -> io::Result<()> {
    for (name, text) in prepared::texts_below(version) {
        save(folder, name.trim_end_matches(".txt"), text)?;
    }
    Ok(())
}

fn commit(git: &Path, folder: &Path) -> io::Result<()> {
    for arguments in COMMITTING {
        let mut command = Command::new(git);
        // Neither the person's hooks and signing key, nor a repository that the environment names.
        for (name, _) in
            env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("GIT_"))
        {
            command.env_remove(name);
        }
        command
            .env("GIT_CONFIG_NOSYSTEM", "1")
            .env("GIT_CONFIG_GLOBAL", folder.join("no-config"));
        for (part, value) in COMMITTER {
            command
                .env(format!("GIT_AUTHOR_{part}"), value)
                .env(format!("GIT_COMMITTER_{part}"), value);
        }
        command
            .args(["-c", "maintenance.auto=false"])
            .args(arguments)
            .current_dir(folder);
        match process::run(command, b"", Duration::from_secs(20), Overdue::Kill)? {
            Some(finished) if finished.code == Some(0) => {}
            Some(finished) => return Err(io::Error::other(finished.errors)),
            None => return Err(io::ErrorKind::TimedOut.into()),
        }
    }
    Ok(())
}

/// Returns the demo's check. It needs only Git, and fails until the unmentioned change is taken back.
pub fn check(project: &Project, locale: &Locale) -> Check {
    Check {
        project: project.root().to_owned(),
        name: locale.get("demo-check"),
        command: [
            "git",
            "diff",
            "--exit-code",
            "--color",
            "main",
            "--",
            UNMENTIONED,
        ]
        .map(String::from)
        .into(),
        timeout: USUAL_TIMEOUT,
    }
}
