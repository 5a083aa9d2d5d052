//! A swarm: the requests that a supervisor has handed to parallel workers, and their results.

mod compare;
mod conflicts;
mod payload;
mod read;
mod routing;

pub use read::{Read, ids, read};

use crate::base::{
    Phrase,
    files::{self, ReadError},
    say, text,
};
use serde::Serialize;
use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

pub const FOLDER: &str = ".gatecard/swarms";
pub const PLAN: &str = "task.md";
const MAX_ENTRIES: usize = 1000;
const MAX_DEPTH: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Request,
    Result,
}

/// Where something stands: the file, the item's position in it, and what the item was read as.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    pub file: String,
    pub item: Option<(usize, Role)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// Who was asked what, or who has answered, is no longer certain. No decision is offered.
    Malformed,
    /// Workers got in each other's way or went beyond their task.
    Conflict,
    Error,
    Warning,
}

#[derive(Clone, Debug)]
pub struct Problem {
    pub weight: Weight,
    pub origin: Origin,
    pub field: Option<&'static str>,
    pub cause: Phrase,
}

impl Origin {
    /// Returns the origin that stands for a whole file.
    fn of_file(file: &str) -> Origin {
        Origin {
            file: file.to_owned(),
            item: None,
        }
    }
    fn problem(&self, weight: Weight, field: &'static str, cause: Phrase) -> Problem {
        Problem {
            weight,
            origin: self.clone(),
            field: Some(field),
            cause,
        }
    }
}

impl Problem {
    /// Returns the problem of a malformed file. `cause` names the file itself.
    pub fn in_file(file: &str, cause: Phrase) -> Problem {
        Problem {
            weight: Weight::Malformed,
            origin: Origin::of_file(file),
            field: None,
            cause,
        }
    }

    /// Names the place and the cause.
    pub fn phrase(&self) -> Phrase {
        let (path, cause) = (&self.origin.file, self.cause.clone());
        match (self.origin.item, self.field) {
            (Some((index, _)), Some(field)) => {
                say!(
                    "swarm-in-item",
                    path = path,
                    item = index + 1,
                    field = field,
                    cause = cause
                )
            }
            (_, Some(field)) => say!("swarm-in-file", path = path, field = field, cause = cause),
            (_, None) => cause,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Request {
    pub origin: Origin,
    pub id: String,
    pub wave: u64,
    pub worker: String,
    pub job: String,
    tries: Option<u64>,
    /// The files that the worker may write, or `None` in the typed spelling, which has no such list.
    files_to_write: Option<Vec<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum State {
    /// `escalate`, or `ERROR`.
    Escalated,
    /// `failure`, or `BLOCKED`.
    Stopped,
    Done,
}

#[derive(Clone, Debug)]
pub struct Report {
    pub origin: Origin,
    id: Option<String>,
    wave: Option<u64>,
    worker: Option<String>,
    pub state: State,
    /// The status as the worker spelt it.
    pub status: String,
    /// What would unblock it.
    pub remedy: Option<String>,
    /// The output or summary, or what went wrong.
    pub said: Vec<String>,
    pub attempts: Option<u64>,
    pub files: Vec<String>,
    /// The worker's findings, the gravest first.
    pub findings: Vec<String>,
}

/// A request as it was last sent, with the worker's last word on it.
#[derive(Clone, Debug)]
pub struct Task {
    pub request: Request,
    pub report: Option<Report>,
}

#[derive(Clone, Debug, Default)]
pub struct Swarm {
    /// The tasks by wave, then in the order of the files.
    pub tasks: Vec<Task>,
    /// The problems, the weightiest first.
    pub problems: Vec<Problem>,
}

/// How much of a swarm is being read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// Every result needs its request.
    WholeFolder,
    /// One file, which may hold results alone, whose requests are in another file.
    OneFile,
}

/// What a swarm's folder holds, by path below it.
#[derive(Default)]
pub struct Listing {
    pub files: Vec<String>,
    pub folders: Vec<String>,
}

/// Lists `task.md` and the JSON files, up to two folders deep. Links to folders are not followed.
pub fn list(folder: &Path) -> Result<Listing, ReadError> {
    let mut listing = Listing::default();
    let mut pending = vec![String::new()];
    let mut seen = 0;
    while let Some(inner) = pending.pop() {
        for entry in fs::read_dir(folder.join(&inner))? {
            let entry = entry?;
            seen += 1;
            if seen > MAX_ENTRIES {
                return Err(ReadError::OverBudget);
            }
            let name = entry.file_name();
            if name.as_encoded_bytes().starts_with(b".") {
                continue;
            }
            let path = format!("{inner}{}", name.to_string_lossy());
            let depth = inner.matches('/').count();
            if entry.file_type()?.is_dir() && depth < MAX_DEPTH {
                pending.push(format!("{path}/"));
                listing.folders.push(path);
            } else if path == PLAN || path.to_lowercase().ends_with(".json") {
                listing.files.push(path);
            }
        }
    }
    listing.files.sort();
    Ok(listing)
}

/// Finds the workspace of the supervisor's kit: the nearest folder at or above `start` with `.agent/agents`.
pub fn workspace(start: &Path) -> Option<PathBuf> {
    start
        .ancestors()
        .find(|folder| folder.join(payload::AGENTS).is_dir())
        .map(Path::to_owned)
}

impl Swarm {
    /// Reads a swarm from `files`, which holds each path with its bytes.
    pub fn read<'a>(
        files: impl IntoIterator<Item = (&'a str, Result<&'a [u8], &'a ReadError>)>,
        workspace: Option<&Path>,
        extent: Extent,
    ) -> Swarm {
        let mut planned = BTreeMap::new();
        let mut payloads = Vec::new();
        for (path, bytes) in files {
            if path.rsplit('/').next() != Some(PLAN) {
                payloads.push((path, bytes));
            } else if let Ok(bytes) = bytes {
                // The plan only helps to number the waves, so the payloads can do without it.
                planned.extend(planned_waves(&text::canonical(bytes)));
            }
        }
        let mut items = payload::Items::new(workspace, planned);
        for (path, bytes) in payloads {
            let parsed = match bytes {
                Ok(bytes) => files::json(path, bytes),
                Err(error) => Err(error.phrase(path)),
            };
            match parsed {
                Ok(value) => items.read(path, &value),
                Err(cause) => items.problems.push(Problem::in_file(path, cause)),
            }
        }
        let mut swarm = compare::join(items, extent);
        swarm.problems.sort_by_key(|problem| problem.weight);
        swarm
    }

    pub fn missing(&self) -> impl Iterator<Item = &Request> {
        self.tasks
            .iter()
            .filter(|task| task.report.is_none())
            .map(|task| &task.request)
    }

    /// Lists the tasks whose workers have reported that they did not finish.
    pub fn unfinished(&self) -> impl Iterator<Item = (&Request, &Report)> {
        self.tasks.iter().filter_map(|task| match &task.report {
            Some(report) if report.state != State::Done => Some((&task.request, report)),
            _ => None,
        })
    }

    pub fn errors(&self) -> impl Iterator<Item = &Problem> {
        self.problems
            .iter()
            .filter(|problem| problem.weight != Weight::Warning)
    }
}

/// Returns the number in `Wave 2`, `wave-2` or `wave_02.json`.
fn wave_number(name: &str) -> Option<u64> {
    let name = name.to_lowercase();
    let rest = name
        .strip_prefix("wave")?
        .trim_start_matches([' ', '-', '_']);
    let digits = rest.split(|c: char| !c.is_ascii_digit()).next()?;
    // A name without a number is no fault: it just names no wave.
    digits.parse().ok()
}

/// Returns the last wave under which `task.md` lists each task. A model writes that file, so nothing else is taken
/// from it.
fn planned_waves(plan: &str) -> BTreeMap<String, u64> {
    let mut waves = BTreeMap::new();
    let mut wave = None;
    for line in plan.lines() {
        if let Some(heading) = line.strip_prefix("## ") {
            wave = wave_number(heading);
        } else if let Some(wave) = wave
            && let Some(task) = line.trim().strip_prefix("- ")
            && let Some((id, _)) = task.split_once(':')
        {
            waves.insert(id.trim_matches(['[', ']', '`', '*', ' ']).to_owned(), wave);
        }
    }
    waves
}
