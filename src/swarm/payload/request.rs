//! The contract of a request, in each spelling.

use super::{
    AGENTS, Items,
    item::{Item, whole_number},
};
use crate::{
    base::say,
    swarm::{Request, Weight, routing},
};

const MOST_TRIES: u64 = 3;
const MOST_FILES_TO_READ: usize = 3;
const LONGEST_GOAL: usize = 200;
const LONGEST_CONTEXT: usize = 800;

/// What every spelling has, under names of its own.
struct Brief {
    id: String,
    worker: String,
    job: String,
    tries: Option<u64>,
}

impl Items<'_> {
    pub(super) fn read_typed_request(&mut self, item: &mut Item) {
        // With a status it was probably meant as a result, and lacks its `output`.
        let is_doubtful = item.has("status");
        if is_doubtful {
            item.fault(Weight::Malformed, "output", say!("swarm-read-as-request"));
        }
        let id = item.text("task_id", Weight::Malformed);
        let kind = read_kind(item);
        let worker = self.read_agent(item, "agent");
        let job = item.short_text("goal", LONGEST_GOAL);
        item.short_text("context", LONGEST_CONTEXT);
        let tries = read_tries(item);
        if let Some(kind) = kind
            && !worker.is_empty()
            && let Some(better) = routing::better(kind, &job, &worker)
        {
            let cause = say!("swarm-routing", agent = &worker, better = better.join(", "));
            item.fault(Weight::Warning, "agent", cause);
        }
        if is_doubtful {
            return;
        }
        let brief = Brief {
            id,
            worker,
            job,
            tries,
        };
        let wave = self.add_request(item, brief);
        let typed_in_wave = self.typed.entry(wave).or_default();
        typed_in_wave.push(item.origin.clone());
    }

    pub(super) fn read_scoped_request(&mut self, item: &mut Item) {
        let brief = Brief {
            id: item.text("task_id", Weight::Malformed),
            worker: item.text("worker_type", Weight::Error),
            job: item.text("scope", Weight::Error),
            tries: Some(MOST_TRIES),
        };
        if item.list("files_to_read").unwrap_or_default().len() > MOST_FILES_TO_READ {
            let cause = say!("swarm-too-many-files", limit = MOST_FILES_TO_READ);
            item.fault(Weight::Error, "files_to_read", cause);
        }
        if !item.has("files_to_write") {
            item.fault(Weight::Error, "files_to_write", say!("swarm-needs-list"));
        }
        // These two are only checked, not shown.
        item.list("context_summary");
        item.list("constraints");
        self.add_request(item, brief);
    }

    /// Reads a request in the oldest spelling. That has no ids, so its workers are numbered.
    pub(super) fn read_micro_request(&mut self, item: &mut Item) {
        let numbered = format!("worker-{}", self.requests.len() + 1);
        let brief = Brief {
            id: item.said("task_id").unwrap_or(numbered),
            worker: self.read_agent(item, "target_agent"),
            job: item.said("task_description").unwrap_or_default(),
            tries: None,
        };
        for path in item.paths("files_attached").unwrap_or_default() {
            if let Some(workspace) = self.workspace
                && !workspace.join(&path).exists()
            {
                let cause = say!("file-missing", path = path);
                item.fault(Weight::Warning, "files_attached", cause);
            }
        }
        self.add_request(item, brief);
    }

    /// Adds a request and returns its wave. One without an id is left out, since no result can answer it.
    fn add_request(&mut self, item: &mut Item, brief: Brief) -> u64 {
        let planned = self.planned.get(&brief.id).copied();
        let wave = item.wave().or(planned).unwrap_or(1);
        let files_to_write = item.paths("files_to_write");
        if !brief.id.is_empty() {
            self.requests.push(Request {
                origin: item.origin.clone(),
                id: brief.id,
                wave,
                worker: brief.worker,
                job: brief.job,
                tries: brief.tries,
                files_to_write,
            });
        }
        wave
    }

    /// Reads the name of an agent, which needs its file in the workspace.
    fn read_agent(&self, item: &mut Item, field: &'static str) -> String {
        let name = item.text(field, Weight::Error);
        if name.is_empty() {
            return name;
        }
        let Some(workspace) = self.workspace else {
            let cause = say!("swarm-no-agents", path = AGENTS);
            item.fault(Weight::Warning, field, cause);
            return name;
        };
        let path = format!("{AGENTS}/{name}.md");
        if name.contains(['/', '\\']) || !workspace.join(&path).is_file() {
            item.fault(Weight::Error, field, say!("file-missing", path = path));
        }
        name
    }
}

fn read_kind<'a>(item: &mut Item<'a>) -> Option<&'a str> {
    let kinds = routing::kinds();
    if let Some(kind) = item.value["type"].as_str()
        && kinds.contains(&kind)
    {
        return Some(kind);
    }
    let cause = say!("swarm-needs-one-of", values = kinds.join(", "));
    item.fault(Weight::Error, "type", cause);
    None
}

fn read_tries(item: &mut Item) -> Option<u64> {
    let tries = whole_number(&item.value["max_retries"]);
    if !matches!(tries, Some(1..=MOST_TRIES)) {
        let cause = say!("swarm-needs-tries", limit = MOST_TRIES.to_string());
        item.fault(Weight::Error, "max_retries", cause);
    }
    tries
}
