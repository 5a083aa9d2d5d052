//! Reads requests and results in each of their spellings, and holds every one to its own contract.
//!
//! The typed spelling has `type`, `agent` and `goal`, and a status in lower case. The scoped one
//! has `worker_type` and `scope`, and a status in capitals. The oldest, `dispatch_micro_workers`,
//! has requests only.

mod item;
mod report;
mod request;

use super::{Origin, Problem, Report, Request, Role, Weight};
use crate::base::say;
use item::Item;
use serde_json::Value;
use std::{collections::BTreeMap, path::Path};

pub const AGENTS: &str = ".agent/agents";
const MICRO_WORKERS: &str = "dispatch_micro_workers";

/// What the payloads of one swarm hold, in the order in which they were read.
pub struct Items<'a> {
    pub requests: Vec<Request>,
    pub reports: Vec<Report>,
    pub problems: Vec<Problem>,
    /// Where the typed requests of each wave stand.
    pub typed: BTreeMap<u64, Vec<Origin>>,
    workspace: Option<&'a Path>,
    /// The wave in which the plan has each task.
    planned: BTreeMap<String, u64>,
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

    /// Reads a payload, which is one item, a list, or an object that holds the list.
    pub fn read(&mut self, file: &str, payload: &Value) {
        let list_field = list_field(payload);
        let values = match (list_field, payload) {
            (None, Value::Array(values)) => values.as_slice(),
            (None, single) => std::slice::from_ref(single),
            (Some(field), _) => {
                let Value::Array(values) = &payload[field] else {
                    let (origin, cause) = (Origin::of_file(file), say!("swarm-needs-list"));
                    self.problems
                        .push(origin.problem(Weight::Malformed, field, cause));
                    return;
                };
                values.as_slice()
            }
        };
        for (index, value) in values.iter().enumerate() {
            let shape = Shape::of(value);
            let origin = Origin {
                file: file.to_owned(),
                item: Some((index, shape.role())),
            };
            let mut item = Item::new(value, origin);
            if !value.is_object() {
                item.fault(Weight::Malformed, "task_id", say!("swarm-needs-object"));
            } else if list_field == Some(MICRO_WORKERS) {
                self.read_micro_request(&mut item);
            } else {
                self.read_item(&mut item, shape);
            }
            self.problems.append(&mut item.problems);
        }
    }

    fn read_item(&mut self, item: &mut Item, shape: Shape) {
        match shape {
            Shape::TypedRequest => self.read_typed_request(item),
            Shape::ScopedRequest => self.read_scoped_request(item),
            Shape::TypedResult => self.reports.extend(report::read_typed(item)),
            Shape::ScopedResult => self.reports.extend(report::read_scoped(item)),
        }
    }
}

/// Returns the field in which `payload` holds its list, if it is that kind of payload.
fn list_field(payload: &Value) -> Option<&'static str> {
    [MICRO_WORKERS, "workers"]
        .into_iter()
        .find(|field| payload.get(field).is_some())
}

/// The kind and spelling of an item. No item says what it is, so that is told from its fields.
#[derive(Clone, Copy)]
enum Shape {
    TypedRequest,
    ScopedRequest,
    TypedResult,
    ScopedResult,
}

impl Shape {
    fn of(value: &Value) -> Shape {
        let has = |field: &str| value.get(field).is_some();
        let has_brief = has("goal") || has("scope");
        let has_outcome = has("summary") || has("files_modified") || has("blocked_by");
        if has("output") {
            if has("status") || !has_brief {
                return Shape::TypedResult;
            }
        } else if has("status") {
            let status = value["status"].as_str();
            if status.is_some_and(|status| status == status.to_uppercase()) || !has("agent") {
                return Shape::ScopedResult;
            }
        } else if has_outcome && !has_brief {
            return Shape::ScopedResult;
        }
        if (has("worker_type") || has("scope")) && !has("type") {
            Shape::ScopedRequest
        } else {
            Shape::TypedRequest
        }
    }

    fn role(self) -> Role {
        match self {
            Shape::TypedRequest | Shape::ScopedRequest => Role::Request,
            Shape::TypedResult | Shape::ScopedResult => Role::Result,
        }
    }
}
