//! The agent hosts that are here, and whether each runs the hook. Only Claude Code is started, to
//! ask for its version.

use super::Diagnosis::{self, Fact, Hint};
use crate::{
    agent::host::{
        Host,
        install::{HookFile, Scope},
    },
    base::{
        Phrase, files,
        process::{self, Overdue},
        programs, say,
    },
    present::log::local_time,
    review::Observer,
};
use std::{path::Path, process::Command, time::Duration};

/// The first version that continues the agent on the reply that the hook gives at a turn's end.
const OLDEST_CLAUDE: [u32; 3] = [2, 1, 163];
const VERSION_TIMEOUT: Duration = Duration::from_secs(5);

pub fn check(observer: &Observer) -> Vec<Diagnosis> {
    let mut found = Vec::new();
    for host in Host::ALL {
        found.extend(check_host(host, observer));
    }
    if found.is_empty() {
        found.push(Fact(say!("doctor-no-host")));
    }
    found
}

fn check_host(host: Host, observer: &Observer) -> Vec<Diagnosis> {
    let adapter = host.adapter();
    let (mut found, mut installed) = (Vec::new(), Vec::new());
    for scope in Scope::ALL {
        if adapter.file(scope).is_none() {
            continue;
        }
        match HookFile::read(observer.project.root(), host, scope)
            .and_then(|file| Ok((file.has_hook()?, file)))
        {
            Ok((true, file)) => {
                if let Some(folder) = file.missing_folder() {
                    found.push(Hint(say!(
                        "doctor-hook-folder",
                        host = adapter.name(),
                        folder = folder,
                        id = adapter.id()
                    )));
                }
                if file.has_short_wait() {
                    let flag = match scope {
                        Scope::Project => "",
                        Scope::Local => " --local",
                        Scope::User => " --user",
                    };
                    let command = format!("gatecard hook install {}{flag}", adapter.id());
                    found.push(Hint(say!(
                        "doctor-hook-short",
                        path = file.path.as_path(),
                        command = command
                    )));
                }
                installed.push((scope, file.path.display().to_string()));
            }
            Ok((false, _)) => {}
            Err(problem) => found.push(Hint(problem)),
        }
    }
    let (name, last_run) = (adapter.name(), observer.store.last_hook_run(adapter.id()));
    let has_run = last_run.map(|at| say!("doctor-hook-ran", time = local_time(at)));
    if installed.is_empty() {
        if host.is_here() || has_run.is_some() {
            let missing = say!("doctor-no-hook", host = name, id = adapter.id());
            found.push(Hint(match has_run {
                Some(has_run) => say!("doctor-other-hook", host = name)
                    .and(has_run)
                    .and(missing),
                None => missing,
            }));
        }
        return found;
    }
    if host == Host::Claude
        && let Err(problem) = check_claude_version(observer.project.root())
    {
        found.push(Hint(problem));
    }
    let paths: Vec<_> = installed.iter().map(|(_, path)| path.as_str()).collect();
    let mut state = say!("doctor-hook", host = name, paths = paths.join(", "));
    if let Some(has_run) = has_run {
        found.push(Fact(state.and(has_run)));
        return found;
    }
    state = state.and(say!("doctor-hook-never"));
    if host == Host::Claude && installed.iter().all(|(scope, _)| *scope == Scope::Project) {
        state = state.and(say!("install-top-only"));
    }
    found.push(Hint(state.and_all(adapter.trust())));
    found
}

/// Fails if the Claude Code on the trusted path is too old or does not tell its version.
fn check_claude_version(root: &Path) -> Result<(), Phrase> {
    let programs = programs::on_path(Host::Claude.adapter().id(), root);
    let Some(program) = programs.first() else {
        // An editor's extension brings its own copy, which is not on the path.
        return Ok(());
    };
    let mut command = Command::new(program);
    command
        .arg("--version")
        .env("PATH", programs::trusted_path(root));
    // In the project's folder, the program or its launcher could load files that the agent has written.
    command.current_dir(files::folder_of(program));

    let (path, oldest) = (program.as_path(), dotted(OLDEST_CLAUDE));
    let version = match process::run(command, b"", VERSION_TIMEOUT, Overdue::Kill) {
        Ok(Some(finished)) if finished.code == Some(0) => parse_version(&finished.output),
        _ => None,
    };
    match version {
        Some(version) if version >= OLDEST_CLAUDE => Ok(()),
        Some(version) => Err(say!(
            "doctor-claude-old",
            path = path,
            version = dotted(version),
            oldest = oldest
        )),
        None => Err(say!(
            "doctor-claude-no-version",
            path = path,
            oldest = oldest
        )),
    }
}

/// Reads the numbers from an answer such as `2.1.358 (Claude Code)`.
fn parse_version(answer: &str) -> Option<[u32; 3]> {
    let mut parts = answer.split_whitespace().next()?.split(['.', '-', '+']);
    let mut version = [0; 3];
    for number in &mut version {
        *number = parts.next()?.parse().ok()?;
    }
    Some(version)
}

fn dotted([major, minor, patch]: [u32; 3]) -> String {
    format!("{major}.{minor}.{patch}")
}
