//! The fields of one request or result. A field that breaks its contract leaves a problem, and
//! reading goes on, so that all faults are told at once.

use crate::{
    base::{Phrase, say},
    swarm::{Origin, Problem, Weight, wave_number},
};
use serde_json::Value;

pub struct Item<'a> {
    pub value: &'a Value,
    pub origin: Origin,
    pub problems: Vec<Problem>,
}

impl<'a> Item<'a> {
    pub fn new(value: &'a Value, origin: Origin) -> Item<'a> {
        Item {
            value,
            origin,
            problems: Vec::new(),
        }
    }

    pub fn has(&self, field: &str) -> bool {
        self.value.get(field).is_some()
    }

    pub fn fault(&mut self, weight: Weight, field: &'static str, cause: Phrase) {
        let problem = self.origin.problem(weight, field, cause);
        self.problems.push(problem);
    }

    /// Returns what a field says, whatever its type, or `None` if it is absent or blank.
    pub fn said(&self, field: &str) -> Option<String> {
        let text = prose(&self.value[field]);
        (!text.trim().is_empty()).then_some(text)
    }

    /// Reads a text that has to be there. Without one, the result is empty and the fault has `weight`.
    pub fn text(&mut self, field: &'static str, weight: Weight) -> String {
        match self.value[field].as_str() {
            Some(text) if !text.trim().is_empty() => text.to_owned(),
            _ => {
                self.fault(weight, field, say!("swarm-needs-text"));
                String::new()
            }
        }
    }

    pub fn short_text(&mut self, field: &'static str, limit: usize) -> String {
        let text = self.text(field, Weight::Error);
        let length = text.chars().count();
        if length > limit {
            let cause = say!("swarm-too-long", length = length, limit = limit);
            self.fault(Weight::Error, field, cause);
        }
        text
    }

    /// Reads a number that has to be there, and to be 1 or more.
    pub fn count(&mut self, field: &'static str) -> Option<u64> {
        let number = whole_number(&self.value[field]);
        if matches!(number, None | Some(0)) {
            self.fault(Weight::Error, field, say!("swarm-needs-count"));
        }
        number
    }

    pub fn optional_count(&mut self, field: &'static str) -> Option<u64> {
        if self.has(field) {
            self.count(field)
        } else {
            None
        }
    }

    /// Reads a list, or returns `None` if the field is absent. A single value is a fault, but is read as a list of
    /// one.
    pub fn list(&mut self, field: &'static str) -> Option<&'a [Value]> {
        let value = self.value.get(field)?;
        if let Value::Array(entries) = value {
            return Some(entries);
        }
        self.fault(Weight::Error, field, say!("swarm-needs-list"));
        if value.is_null() {
            Some(&[])
        } else {
            Some(std::slice::from_ref(value))
        }
    }

    /// Reads a list of paths. Each entry is a path, or an object with one in `path` or `file`.
    pub fn paths(&mut self, field: &'static str) -> Option<Vec<String>> {
        let mut paths = Vec::new();
        for entry in self.list(field)? {
            let path = entry.get("path").or(entry.get("file")).unwrap_or(entry);
            paths.push(normalise_path(&prose(path)));
        }
        Some(paths)
    }

    /// Returns the item's own `wave`, else that of a folder or file named `wave-<n>` in the swarm.
    pub fn wave(&mut self) -> Option<u64> {
        if let Some(stated) = self.optional_count("wave") {
            return Some(stated);
        }
        let names = self.origin.file.rsplit(['/', '\\']);
        names.take(3).find_map(wave_number)
    }
}

/// Reads a whole number. In JSON, 3.0 is the number 3.
pub fn whole_number(value: &Value) -> Option<u64> {
    let number = value.as_f64()?;
    let is_whole = number >= 0.0 && number.fract() == 0.0;
    is_whole.then_some(number as u64)
}

/// Writes any JSON value as text for a person.
pub fn prose(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(entries) => {
            let parts: Vec<String> = entries.iter().map(prose).collect();
            parts.join(", ")
        }
        Value::Object(fields) => {
            let mut parts = Vec::new();
            for (key, field) in fields {
                parts.push(format!("{key}: {}", prose(field)));
            }
            parts.join(" · ")
        }
        Value::Bool(_) | Value::Number(_) => value.to_string(),
    }
}

/// Returns one spelling for each file, so that `./a/../b.rs` and `b.rs` are seen to be the same.
fn normalise_path(path: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    for (at, part) in path.trim().split(['/', '\\']).enumerate() {
        let can_go_up = !matches!(parts.last(), None | Some(&".."));
        match part {
            ".." if can_go_up => {
                parts.pop();
            }
            // An absolute path keeps its first slash.
            "" if at == 0 => parts.push(part),
            "" | "." => {}
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
