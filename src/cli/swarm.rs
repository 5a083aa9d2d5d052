//! `swarm check`: the validator for a supervisor.

use super::{Done, ERROR};
use crate::{
    base::{
        files,
        output::{self, Stream},
        say,
    },
    review::Decider,
    swarm::{self, Extent, Problem, Swarm, Weight},
};
use serde_json::json;
use std::path::Path;

fn read(path: &Path, project: Option<&Path>) -> Swarm {
    let shown = |path: &Path| {
        path.to_string_lossy()
            .replace(std::path::MAIN_SEPARATOR, "/")
    };
    let (folder, names) = match path.is_dir().then(|| swarm::list(path)) {
        Some(Ok(listing)) if listing.files.iter().any(|name| name != swarm::PLAN) => {
            (path, listing.files)
        }
        Some(listing) => {
            let cause = listing.map_or_else(
                |error| error.phrase(path),
                |_| say!("swarm-no-files", path = path),
            );
            return Swarm {
                problems: vec![Problem::in_file(&shown(path), cause)],
                ..Swarm::default()
            };
        }
        None => (Path::new(""), vec![shown(path)]),
    };
    let contents: Vec<_> = names
        .iter()
        .map(|name| files::read(&folder.join(name)))
        .collect();
    let mut starts = project
        .into_iter()
        .chain([path, Path::new(".")])
        .filter_map(|start| dunce::canonicalize(start).ok());
    let workspace = starts.find_map(|start| swarm::workspace(&start));
    let files = names
        .iter()
        .zip(&contents)
        .map(|(name, bytes)| (name.as_str(), bytes.as_deref()));
    let extent = if path.is_dir() {
        Extent::WholeFolder
    } else {
        Extent::OneFile
    };
    Swarm::read(files, workspace.as_deref(), extent)
}

/// `path` may also be the name of one of the project's swarms.
pub fn check(decider: &Decider, path: &Path, project: Option<&Path>, json: bool) -> Done {
    let (named, locale) = (
        decider.project.root().join(swarm::FOLDER).join(path),
        &decider.locale,
    );
    let swarm = read(
        if !path.exists() && named.is_dir() {
            &named
        } else {
            path
        },
        project,
    );
    let (warnings, errors): (Vec<_>, Vec<_>) = swarm
        .problems
        .iter()
        .partition(|problem| problem.weight == Weight::Warning);
    let missing: Vec<_> = swarm.missing().map(|request| &request.id).collect();
    if json {
        let list = |problems: &[&Problem]| {
            let entry = |problem: &&Problem| {
                let (index, read_as) = problem.origin.item.unzip();
                json!({"file": problem.origin.file, "index": index, "read_as": read_as, "field": problem.field, "conflict": problem.weight == Weight::Conflict, "message": locale.say(&problem.phrase())})
            };
            problems.iter().map(entry).collect::<Vec<_>>()
        };
        output::json(
            json!({"schema_version": 1, "valid": errors.is_empty(), "errors": list(&errors), "warnings": list(&warnings), "missing": missing}),
        )?;
    } else {
        let total = if errors.is_empty() && swarm.tasks.is_empty() {
            say!("swarm-valid-alone")
        } else if errors.is_empty() {
            say!(
                "swarm-valid",
                count = swarm.tasks.len(),
                missing = missing.len()
            )
        } else {
            say!("swarm-invalid", count = errors.len())
        };
        let lines = errors.iter().map(|problem| {
            say!(
                if problem.weight == Weight::Conflict {
                    "swarm-conflict"
                } else {
                    "doctor-problem"
                },
                text = problem.phrase()
            )
        });
        let lines = lines
            .chain(
                warnings
                    .iter()
                    .map(|problem| say!("plain-warning", text = problem.phrase())),
            )
            .chain([total]);
        Stream::Output.lines(lines.map(|phrase| locale.say(&phrase)))?;
    }
    Ok(if errors.is_empty() { 0 } else { ERROR })
}
