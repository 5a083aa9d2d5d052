//! Joins results to their requests, and finds what shows only across them.

use super::{Origin, Problem, Report, Request, Swarm, Task, Weight, payload::Items};
use crate::base::{Phrase, say};
use std::collections::{BTreeMap, BTreeSet};

const MOST_TYPED_WORKERS: usize = 5;

pub fn join(items: Items, whole: bool) -> Swarm {
    let Items {
        mut requests,
        reports,
        mut problems,
        typed,
        ..
    } = items;
    for origins in typed.values() {
        problems.extend(origins.get(MOST_TYPED_WORKERS).map(|origin| {
            let file = Origin {
                item: None,
                ..origin.clone()
            };
            file.problem(
                Weight::Error,
                "workers",
                say!(
                    "swarm-too-many",
                    count = origins.len(),
                    limit = MOST_TYPED_WORKERS
                ),
            )
        }));
    }
    requests.sort_by_key(|request| request.wave);
    let mut tasks: Vec<Task> = Vec::new();
    // Each id's tasks: more than one if it was sent again in a later wave.
    let mut sent: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for request in requests {
        let earlier = sent.entry(request.id.clone()).or_default();
        if let Some(twin) = earlier
            .last()
            .map(|&at| &tasks[at].request)
            .filter(|twin| twin.wave == request.wave)
        {
            let cause = repeated(&request.id, &twin.origin);
            problems.push(request.origin.problem(Weight::Malformed, "task_id", cause));
        } else {
            earlier.push(tasks.len());
            tasks.push(Task {
                request,
                report: None,
            });
        }
    }
    let mut seen = BTreeMap::new();
    for report in reports {
        let id = report
            .id
            .clone()
            .or_else(|| id_in_path(&report.origin.file, &sent));
        let candidates = id
            .as_ref()
            .and_then(|id| sent.get(id))
            .into_iter()
            .flatten()
            .copied();
        let task = candidates.clone().rfind(|&at| {
            report
                .wave
                .is_none_or(|wave| tasks[at].request.wave <= wave)
        });
        let task = task.or_else(|| candidates.min());
        if let Some(id) = &id
            && let Some(twin) = seen.insert(
                (id.clone(), report.wave, report.attempts),
                report.origin.clone(),
            )
        {
            problems.push(
                report
                    .origin
                    .problem(Weight::Malformed, "task_id", repeated(id, &twin)),
            );
        } else if let Some(Task {
            request,
            report: last,
        }) = task.map(|at| &mut tasks[at])
        {
            problems.extend(contradictions(request, &report));
            let order = |report: &Report| (report.wave, report.attempts);
            *last = last.take().into_iter().chain([report]).max_by_key(order);
        } else if whole || !tasks.is_empty() {
            problems.push(report.origin.problem(
                Weight::Malformed,
                "task_id",
                say!("swarm-no-request"),
            ));
        }
    }
    problems.extend(overlaps(&tasks));
    let last: BTreeSet<_> = sent.values().filter_map(|all| all.last()).collect();
    Swarm {
        tasks: tasks
            .into_iter()
            .enumerate()
            .filter(|(at, _)| last.contains(at))
            .map(|(_, task)| task)
            .collect(),
        problems,
    }
}

fn repeated(id: &str, first: &Origin) -> Phrase {
    say!(
        "swarm-repeated",
        id = id,
        path = &first.file,
        item = first.item.map_or(0, |(index, _)| index + 1)
    )
}

/// A scoped result need not name its task, and then its file or its folder does.
fn id_in_path(path: &str, known: &BTreeMap<String, Vec<usize>>) -> Option<String> {
    let names = path
        .rsplit_once('.')
        .map_or(path, |(stem, _)| stem)
        .rsplit(['/', '\\'])
        .take(2);
    let spellings = names.flat_map(|name| {
        [
            name,
            name.trim_end_matches("result")
                .trim_start_matches("result")
                .trim_matches(['.', '-', '_']),
        ]
    });
    spellings
        .map(str::to_owned)
        .find(|name| known.contains_key(name))
}

/// An entry of `files_to_write` is a file, or a folder with all below it.
fn covers(entry: &str, file: &str) -> bool {
    file.strip_prefix(entry)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

fn contradictions(request: &Request, report: &Report) -> Vec<Problem> {
    let conflict = |field, cause| report.origin.problem(Weight::Conflict, field, cause);
    let stranger = report
        .worker
        .as_ref()
        .filter(|worker| **worker != request.worker);
    let stranger = stranger.map(|worker| {
        conflict(
            "agent",
            say!(
                "swarm-other-worker",
                id = &request.id,
                asked = &request.worker,
                worker = worker
            ),
        )
    });
    let overdrawn = report
        .attempts
        .zip(request.tries)
        .filter(|(attempts, tries)| attempts > tries)
        .map(|(attempts, tries)| {
            conflict(
                "attempts",
                say!(
                    "swarm-over-tries",
                    id = &request.id,
                    attempts = attempts.to_string(),
                    limit = tries.to_string()
                ),
            )
        });
    let allowed = |file: &&String| {
        request
            .files_to_write
            .as_ref()
            .is_none_or(|entries| entries.iter().any(|entry| covers(entry, file)))
    };
    let outside = report.files.iter().filter(|file| !allowed(file));
    let outside = outside.map(|file| {
        conflict(
            "files_modified",
            say!("swarm-outside", id = &request.id, file = file),
        )
    });
    stranger
        .into_iter()
        .chain(overdrawn)
        .chain(outside)
        .collect()
}

/// Files that two tasks of one wave may write or have written.
fn overlaps(tasks: &[Task]) -> Vec<Problem> {
    let mut problems = Vec::new();
    for wave in tasks.chunk_by(|one, next| one.request.wave == next.request.wave) {
        let mut writes = Vec::new();
        for Task { request, report } in wave {
            writes.extend(
                request
                    .files_to_write
                    .iter()
                    .flatten()
                    .map(|file| (file, &request.id, &request.origin, "files_to_write")),
            );
            if let Some(report) = report {
                writes.extend(
                    report
                        .files
                        .iter()
                        .map(|file| (file, &request.id, &report.origin, "files_modified")),
                );
            }
        }
        let mut owners = BTreeMap::new();
        for (file, id, ..) in &writes {
            owners.entry(file.as_str()).or_insert(*id);
        }
        let mut told = BTreeSet::new();
        for (file, id, origin, field) in &writes {
            let entries = file
                .match_indices('/')
                .map(|(end, _)| &file[..end])
                .chain([file.as_str()]);
            let other = entries
                .filter_map(|entry| owners.get(entry))
                .find(|owner| *owner != id);
            if let Some(other) = other.filter(|_| told.insert((file, id))) {
                problems.push(origin.problem(
                    Weight::Conflict,
                    field,
                    say!("swarm-overlap", id = *id, other = *other, file = *file),
                ));
            }
        }
    }
    problems
}
