//! The agent hosts that are here, and whether each runs the hook. None of them is started.

use super::Diagnosis::{self, Fact, Hint};
use crate::{
    agent::host::{
        Host,
        install::{HookFile, Scope},
    },
    base::{Phrase, say},
    present::log::local_time,
    review::Observer,
};

pub fn check(observer: &Observer) -> Vec<Diagnosis> {
    let mut found = Vec::from_iter(
        Host::ALL
            .into_iter()
            .flat_map(|host| check_host(host, observer)),
    );
    if found.is_empty() {
        found.push(Fact(say!("doctor-no-host")));
    }
    found
}

fn check_host(host: Host, observer: &Observer) -> Vec<Diagnosis> {
    let adapter = host.adapter();
    let (mut found, mut installed) = (Vec::new(), Vec::new());
    for scope in Scope::ALL
        .into_iter()
        .filter(|&scope| adapter.file(scope).is_some())
    {
        match HookFile::read(observer.project.root(), host, scope)
            .and_then(|file| Ok((file.has_hook()?, file.path)))
        {
            Ok((true, path)) => installed.push((scope, path.display().to_string())),
            Ok((false, _)) => {}
            Err(problem) => found.push(Hint(problem)),
        }
    }
    let (name, last_run) = (adapter.name(), observer.store.last_hook_run(adapter.id()));
    let has_run = last_run.map(|at| say!("doctor-hook-ran", time = local_time(at)));
    if installed.is_empty() {
        let is_here = which::which(adapter.id()).is_ok()
            || adapter.own_folder().is_some_and(|folder| folder.is_dir());
        if is_here || has_run.is_some() {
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
    let paths = Vec::from_iter(installed.iter().map(|(_, path)| path.as_str())).join(", ");
    let mut state = say!("doctor-hook", host = name, paths = paths);
    if let Some(has_run) = has_run {
        found.push(Fact(state.and(has_run)));
        return found;
    }
    state = state.and(say!("doctor-hook-never"));
    if host == Host::Claude && installed.iter().all(|(scope, _)| *scope == Scope::Project) {
        state = state.and(say!("install-top-only"));
    }
    found.push(Hint(adapter.trust().into_iter().fold(state, Phrase::and)));
    found
}
