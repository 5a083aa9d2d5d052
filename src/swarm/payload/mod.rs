//! Reads requests and results in each of their spellings, and holds every one to its own contract.

use super::{Origin, Problem, Report, Request, Role, State, Weight, routing, wave_number};
use crate::base::{Phrase, say};
use serde_json::Value;
use std::{collections::BTreeMap, ops::RangeInclusive, path::Path};

pub const AGENTS: &str = ".agent/agents";
const MOST_TRIES: u64 = 3;
const MOST_FILES_TO_READ: usize = 3;
const SEVERITIES: [&str; 4] = ["critical", "high", "medium", "low"];

pub struct Items<'a> {
    pub requests: Vec<Request>,
    pub reports: Vec<Report>,
    pub problems: Vec<Problem>,
    /// How many typed requests each wave has.
    pub typed: BTreeMap<u64, Vec<Origin>>,
    workspace: Option<&'a Path>,
    planned: BTreeMap<String, u64>,
}

/// One request or result, with the problems found in it so far.
struct Item<'a> {
    value: &'a Value,
    origin: Origin,
    problems: Vec<Problem>,
}

impl Item<'_> {
    fn has(&self, field: &str) -> bool {
        self.value.get(field).is_some()
    }

    fn fault(&mut self, weight: Weight, field: &'static str, cause: Phrase) {
        self.problems
            .push(self.origin.problem(weight, field, cause));
    }

    /// What a field says, whatever its type; `None` if it is absent or blank.
    fn said(&self, field: &str) -> Option<String> {
        Some(prose(&self.value[field])).filter(|text| !text.trim().is_empty())
    }

    fn text(&mut self, field: &'static str, weight: Weight) -> String {
        let text = self.value[field]
            .as_str()
            .filter(|text| !text.trim().is_empty());
        if text.is_none() {
            self.fault(weight, field, say!("swarm-needs-text"));
        }
        text.unwrap_or_default().to_owned()
    }

    fn short_text(&mut self, field: &'static str, limit: usize) -> String {
        let text = self.text(field, Weight::Error);
        if text.chars().count() > limit {
            self.fault(
                Weight::Error,
                field,
                say!(
                    "swarm-too-long",
                    length = text.chars().count(),
                    limit = limit
                ),
            );
        }
        text
    }

    fn number(&mut self, field: &'static str, range: RangeInclusive<u64>) -> Option<u64> {
        // In JSON, 3.0 is the number 3.
        let number = self.value[field]
            .as_f64()
            .filter(|number| *number >= 0.0 && number.fract() == 0.0)
            .map(|number| number as u64);
        if !number.is_some_and(|number| range.contains(&number)) {
            let cause = if *range.end() == u64::MAX {
                say!("swarm-needs-count")
            } else {
                say!("swarm-needs-tries", limit = range.end().to_string())
            };
            self.fault(Weight::Error, field, cause);
        }
        number
    }

    /// `None` if the field is absent.
    fn list(&mut self, field: &'static str) -> Option<Vec<Value>> {
        let list = self.value.get(field)?.as_array().cloned();
        if list.is_none() {
            self.fault(Weight::Error, field, say!("swarm-needs-list"));
        }
        Some(list.unwrap_or_else(|| {
            Some(self.value[field].clone())
                .filter(|value| !value.is_null())
                .into_iter()
                .collect()
        }))
    }

    fn paths(&mut self, field: &'static str) -> Option<Vec<String>> {
        let path = |entry: &Value| {
            normal(&prose(
                entry.get("path").or(entry.get("file")).unwrap_or(entry),
            ))
        };
        Some(self.list(field)?.iter().map(path).collect())
    }

    /// Its own `wave`, else that of a folder or file named `wave-<n>` in the swarm.
    fn wave(&mut self) -> Option<u64> {
        let stated = self
            .has("wave")
            .then(|| self.number("wave", 1..=u64::MAX))
            .flatten();
        stated.or_else(|| {
            self.origin
                .file
                .rsplit(['/', '\\'])
                .take(3)
                .find_map(wave_number)
        })
    }
}

fn prose(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(prose).collect::<Vec<_>>().join(", "),
        Value::Object(fields) => fields
            .iter()
            .map(|(key, value)| format!("{key}: {}", prose(value)))
            .collect::<Vec<_>>()
            .join(" · "),
        other => other.to_string(),
    }
}

/// One spelling for each file, so that `./a/../b.rs` and `b.rs` are seen to be the same.
fn normal(path: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    for (at, part) in path.trim().split(['/', '\\']).enumerate() {
        match part {
            ".." if parts.last().is_some_and(|last| *last != "..") => _ = parts.pop(),
            "" if at == 0 => parts.push(part),
            "" | "." => {}
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

impl<'a> Items<'a> {
    pub fn new(workspace: Option<&'a Path>, planned: BTreeMap<String, u64>) -> Items<'a> {
        Items {
            requests: Vec::new(),
            reports: Vec::new(),
            problems: Vec::new(),
            typed: BTreeMap::new(),
            workspace,
            planned,
        }
    }

    /// A payload is one item, a list, or an object that holds the list.
    pub fn read(&mut self, file: &str, payload: &Value) {
        let micro = payload.get("dispatch_micro_workers");
        let values = match micro.or(payload.get("workers")) {
            Some(Value::Array(values)) => values.as_slice(),
            Some(_) => {
                let field = if micro.is_some() {
                    "dispatch_micro_workers"
                } else {
                    "workers"
                };
                let origin = Origin {
                    file: file.to_owned(),
                    item: None,
                };
                return self.problems.push(origin.problem(
                    Weight::Malformed,
                    field,
                    say!("swarm-needs-list"),
                ));
            }
            None => payload
                .as_array()
                .map_or(std::slice::from_ref(payload), Vec::as_slice),
        };
        for (index, value) in values.iter().enumerate() {
            let has = |field| value.get(field).is_some();
            let upper_case = value["status"]
                .as_str()
                .is_some_and(|status| status == status.to_uppercase());
            let reports = ["summary", "files_modified", "blocked_by", "output"]
                .into_iter()
                .any(has)
                && !["goal", "scope"].into_iter().any(has);
            let scoped_result = !has("output")
                && if has("status") {
                    upper_case || !has("agent")
                } else {
                    reports
                };
            let role = if scoped_result || (has("output") && (has("status") || reports)) {
                Role::Result
            } else {
                Role::Request
            };
            let mut item = Item {
                value,
                origin: Origin {
                    file: file.to_owned(),
                    item: Some((index, role)),
                },
                problems: Vec::new(),
            };
            match role {
                _ if !value.is_object() => {
                    item.fault(Weight::Malformed, "task_id", say!("swarm-needs-object"))
                }
                _ if micro.is_some() => self.micro_request(&mut item),
                Role::Result => self.reports.extend(if scoped_result {
                    scoped_report(&mut item)
                } else {
                    typed_report(&mut item)
                }),
                Role::Request if (has("worker_type") || has("scope")) && !has("type") => {
                    self.scoped_request(&mut item)
                }
                Role::Request => self.typed_request(&mut item),
            }
            self.problems.append(&mut item.problems);
        }
    }

    fn add(
        &mut self,
        item: &mut Item,
        id: String,
        (worker, job): (String, String),
        tries: Option<u64>,
    ) -> u64 {
        let wave = item
            .wave()
            .or_else(|| self.planned.get(&id).copied())
            .unwrap_or(1);
        let request = Request {
            origin: item.origin.clone(),
            files_to_write: item.paths("files_to_write"),
            id,
            wave,
            worker,
            job,
            tries,
        };
        self.requests
            .extend(Some(request).filter(|request| !request.id.is_empty()));
        wave
    }

    fn agent(&self, item: &mut Item, field: &'static str) -> String {
        let name = item.text(field, Weight::Error);
        let path = format!("{AGENTS}/{name}.md");
        match self.workspace {
            _ if name.is_empty() => {}
            Some(workspace) if !name.contains(['/', '\\']) && workspace.join(&path).is_file() => {}
            Some(_) => item.fault(Weight::Error, field, say!("file-missing", path = path)),
            None => item.fault(
                Weight::Warning,
                field,
                say!("swarm-no-agents", path = AGENTS),
            ),
        }
        name
    }

    fn typed_request(&mut self, item: &mut Item) {
        if item.has("status") {
            item.fault(Weight::Malformed, "output", say!("swarm-read-as-request"));
        }
        let id = item.text("task_id", Weight::Malformed);
        let kind = item.value["type"]
            .as_str()
            .filter(|kind| routing::kinds().contains(kind));
        if kind.is_none() {
            item.fault(
                Weight::Error,
                "type",
                say!("swarm-needs-one-of", values = routing::kinds().join(", ")),
            );
        }
        let (agent, goal) = (self.agent(item, "agent"), item.short_text("goal", 200));
        item.short_text("context", 800);
        let tries = item.number("max_retries", 1..=MOST_TRIES);
        if let Some(better) = kind
            .filter(|_| !agent.is_empty())
            .and_then(|kind| routing::better(kind, &goal, &agent))
        {
            item.fault(
                Weight::Warning,
                "agent",
                say!("swarm-routing", agent = &agent, better = better.join(", ")),
            );
        }
        if !item.has("status") {
            let wave = self.add(item, id, (agent, goal), tries);
            self.typed
                .entry(wave)
                .or_default()
                .push(item.origin.clone());
        }
    }

    fn scoped_request(&mut self, item: &mut Item) {
        let id = item.text("task_id", Weight::Malformed);
        let brief = (
            item.text("worker_type", Weight::Error),
            item.text("scope", Weight::Error),
        );
        if item
            .list("files_to_read")
            .is_some_and(|files| files.len() > MOST_FILES_TO_READ)
        {
            item.fault(
                Weight::Error,
                "files_to_read",
                say!("swarm-too-many-files", limit = MOST_FILES_TO_READ),
            );
        }
        if !item.has("files_to_write") {
            item.fault(Weight::Error, "files_to_write", say!("swarm-needs-list"));
        }
        item.list("context_summary");
        item.list("constraints");
        self.add(item, id, brief, Some(MOST_TRIES));
    }

    /// The oldest shape has no ids, so its workers are numbered.
    fn micro_request(&mut self, item: &mut Item) {
        let brief = (
            self.agent(item, "target_agent"),
            item.said("task_description").unwrap_or_default(),
        );
        for path in item.paths("files_attached").unwrap_or_default() {
            if self
                .workspace
                .is_some_and(|workspace| !workspace.join(&path).exists())
            {
                item.fault(
                    Weight::Warning,
                    "files_attached",
                    say!("file-missing", path = path),
                );
            }
        }
        let id = item
            .said("task_id")
            .unwrap_or_else(|| format!("worker-{}", self.requests.len() + 1));
        self.add(item, id, brief, None);
    }
}

fn state(item: &mut Item, names: [&str; 3]) -> Option<State> {
    let known = names
        .iter()
        .zip([State::Done, State::Stopped, State::Escalated])
        .find(|(name, _)| item.value["status"] == **name);
    if known.is_none() {
        // A worker that is still running has not reported, and nothing is in doubt.
        let weight = if item.value["status"] == "RUNNING" {
            Weight::Error
        } else {
            Weight::Malformed
        };
        item.fault(
            weight,
            "status",
            say!("swarm-needs-one-of", values = names.join(", ")),
        );
    }
    known.map(|(_, state)| state)
}

fn typed_report(item: &mut Item) -> Option<Report> {
    let id = item.text("task_id", Weight::Malformed);
    item.text("agent", Weight::Error);
    let state = state(item, ["success", "failure", "escalate"]);
    if let Some(state) = state {
        let (filled, empty) = if state == State::Done {
            ("output", "error")
        } else {
            ("error", "output")
        };
        item.text(filled, Weight::Error);
        if item.said(empty).is_some() {
            item.fault(
                Weight::Error,
                empty,
                say!("swarm-needs-empty", status = prose(&item.value["status"])),
            );
        }
    }
    let attempts = item.number("attempts", 1..=u64::MAX);
    Some(report(item, state.filter(|_| !id.is_empty())?, attempts))
}

fn scoped_report(item: &mut Item) -> Option<Report> {
    let state = state(item, ["COMPLETE", "BLOCKED", "ERROR"])?;
    let field = match state {
        State::Done => "summary",
        State::Stopped => "blocked_by",
        State::Escalated => "error",
    };
    if item.said(field).is_none() {
        item.fault(Weight::Error, field, say!("swarm-needs-text"));
    }
    let attempts = item
        .has("attempts")
        .then(|| item.number("attempts", 1..=u64::MAX))
        .flatten();
    Some(report(item, state, attempts))
}

fn report(item: &mut Item, state: State, attempts: Option<u64>) -> Report {
    let mut findings: Vec<_> = ["findings", "issues_found"]
        .into_iter()
        .flat_map(|field| item.list(field))
        .flatten()
        .collect();
    findings.sort_by_cached_key(|finding| {
        let said = prose(finding.get("severity").unwrap_or(finding)).to_lowercase();
        SEVERITIES
            .iter()
            .position(|word| said.trim_start_matches('[').starts_with(word))
            .unwrap_or(SEVERITIES.len())
    });
    Report {
        origin: item.origin.clone(),
        id: item.said("task_id"),
        wave: item.wave(),
        worker: item.said("agent").or_else(|| item.said("worker_type")),
        state,
        status: prose(&item.value["status"]),
        remedy: item.said("unblocked_by"),
        said: ["error", "blocked_by", "summary", "output"]
            .into_iter()
            .filter_map(|field| item.said(field))
            .collect(),
        attempts,
        files: item.paths("files_modified").unwrap_or_default(),
        findings: findings.iter().map(prose).collect(),
    }
}
