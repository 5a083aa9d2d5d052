//! Where workers went beyond their task, or got in each other's way.

use super::{Origin, Problem, Report, Request, Task, Weight};
use crate::base::say;
use std::collections::{BTreeMap, BTreeSet};

/// Reports another worker, more attempts or other files than were asked for.
pub fn with_request(request: &Request, report: &Report) -> Vec<Problem> {
    let id = &request.id;
    let origin = &report.origin;
    let mut problems = Vec::new();
    if let Some(worker) = &report.worker
        && *worker != request.worker
    {
        let cause = say!(
            "swarm-other-worker",
            id = id,
            asked = &request.worker,
            worker = worker
        );
        problems.push(origin.problem(Weight::Conflict, "agent", cause));
    }
    if let (Some(attempts), Some(tries)) = (report.attempts, request.tries)
        && attempts > tries
    {
        let cause = say!(
            "swarm-over-tries",
            id = id,
            attempts = attempts.to_string(),
            limit = tries.to_string()
        );
        problems.push(origin.problem(Weight::Conflict, "attempts", cause));
    }
    for file in &report.files {
        if !may_write(request, file) {
            let cause = say!("swarm-outside", id = id, file = file);
            problems.push(origin.problem(Weight::Conflict, "files_modified", cause));
        }
    }
    problems
}

fn may_write(request: &Request, file: &str) -> bool {
    match &request.files_to_write {
        Some(entries) => entries.iter().any(|entry| covers(entry, file)),
        None => true,
    }
}

/// Whether an entry of `files_to_write`, which is a file or a folder with all below it, covers `file`.
fn covers(entry: &str, file: &str) -> bool {
    let rest = file.strip_prefix(entry);
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// Reports the files that two tasks of one wave may write or have written. `tasks` is ordered by wave.
pub fn between_tasks(tasks: &[Task]) -> Vec<Problem> {
    let mut problems = Vec::new();
    for wave in tasks.chunk_by(|one, next| one.request.wave == next.request.wave) {
        problems.extend(overlaps(&writes_of(wave)));
    }
    problems
}

/// A file that a task may write or has written, and where that is said.
struct Write<'a> {
    file: &'a str,
    task: &'a str,
    origin: &'a Origin,
    field: &'static str,
}

fn writes_of(wave: &[Task]) -> Vec<Write<'_>> {
    let mut writes = Vec::new();
    for Task { request, report } in wave {
        for file in request.files_to_write.as_deref().unwrap_or_default() {
            writes.push(Write {
                file,
                task: &request.id,
                origin: &request.origin,
                field: "files_to_write",
            });
        }
        let Some(report) = report else {
            continue;
        };
        for file in &report.files {
            writes.push(Write {
                file,
                task: &request.id,
                origin: &report.origin,
                field: "files_modified",
            });
        }
    }
    writes
}

/// Reports the overlapping writes. A path belongs to the first task that names it. Each other task is told once for
/// each file.
fn overlaps(writes: &[Write]) -> Vec<Problem> {
    let mut owners = BTreeMap::new();
    for write in writes {
        owners.entry(write.file).or_insert(write.task);
    }
    let mut told = BTreeSet::new();
    let mut problems = Vec::new();
    for write in writes {
        if let Some(other) = other_owner(write, &owners)
            && told.insert((write.file, write.task))
        {
            let cause = say!(
                "swarm-overlap",
                id = write.task,
                other = other,
                file = write.file
            );
            problems.push(write.origin.problem(Weight::Conflict, write.field, cause));
        }
    }
    problems
}

/// Returns another task that owns a folder above the file, or the file itself.
fn other_owner<'a>(write: &Write, owners: &BTreeMap<&str, &'a str>) -> Option<&'a str> {
    let mut paths = Vec::new();
    for (slash, _) in write.file.match_indices('/') {
        paths.push(&write.file[..slash]);
    }
    paths.push(write.file);
    for path in paths {
        if let Some(&owner) = owners.get(path)
            && owner != write.task
        {
            return Some(owner);
        }
    }
    None
}
