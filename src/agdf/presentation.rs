//! The presentations that AGDF's command has prepared: frozen summaries, one of which an approval must name.

use super::{RunState, meta::is_uuid};
use crate::{base::files, gate::Gate, locale, model::Situation};
use jiff::Timestamp;
use serde_json::Value;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Presentation {
    pub id: String,
    pub text: String,
    /// The language that AGDF was asked to present in.
    pub language: String,
}

/// A run's presentations. One that cannot be read is not among them.
pub struct Presentations<'a> {
    pub run: &'a Situation,
    pub state: &'a RunState,
    /// The gate that is ready.
    pub gate: Gate,
}

impl Presentations<'_> {
    pub fn folder(&self) -> String {
        let folder = super::control_folder(&self.run.id, self.state.format);
        format!("{folder}/presentations")
    }

    /// Returns the language of the newest presentation of this revision, or else of any.
    /// The agent presents in the language of its conversation.
    pub fn language(&self) -> Option<String> {
        let folder = self.run.checkout.root().join(self.folder());
        let mut found = Vec::new();
        for entry in std::fs::read_dir(folder).ok()?.flatten() {
            let name = entry.file_name();
            if let Some(id) = name.to_string_lossy().strip_suffix(".json")
                && let Some(record) = self.record(id)
                && let Some(tag) = record["presentation_language"].as_str()
                && let Some(language) = locale::normalise(tag)
            {
                found.push((self.is_current(&record), created_at(&record), language));
            }
        }
        let (_, _, language) = found.into_iter().max()?;
        Some(language)
    }

    /// Says whether this presentation is in the run, and is one of its present revision.
    pub fn has_current(&self, id: &str) -> bool {
        self.record(id)
            .is_some_and(|record| self.is_current(&record))
    }

    fn record(&self, id: &str) -> Option<Value> {
        if !is_uuid(id) {
            return None;
        }
        let path = format!("{}/{id}.json", self.folder());
        let (bytes, _) = files::read_inside(self.run.checkout.root(), &path).ok()?;
        let mut envelope: Value = serde_json::from_slice(&bytes).ok()?;
        let record = envelope.get_mut("record")?.take();
        let is_whole = record["presentation_id"] == id
            && record["run_id"] == *self.run.id
            && envelope["digest"] == files::digest([record.to_string()]);
        is_whole.then_some(record)
    }

    fn is_current(&self, record: &Value) -> bool {
        record["gate"] == self.gate.id()
            && record["revision_id"] == *self.run.revision_id
            && record["content_digest"] == self.state.content_seal
    }
}

fn created_at(record: &Value) -> Option<Timestamp> {
    record["created_at"].as_str()?.parse().ok()
}
