//! The presentations that AGDF's command has prepared: frozen summaries, one of which an approval must name.

use super::{Format, RUNS, RunState, meta::is_uuid};
use crate::{
    base::{files, text},
    gate::Gate,
    model::Situation,
};
use serde_json::Value;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Presentation {
    pub id: String,
    pub text: String,
}

/// The presentations of one gate at the run's present revision. One that cannot be read is not among them.
pub struct Presentations<'a> {
    pub run: &'a Situation,
    pub state: &'a RunState,
    pub gate: Gate,
}

impl Presentations<'_> {
    fn folder(&self) -> String {
        let control = if self.state.format == Format::V4 {
            "control/"
        } else {
            ""
        };
        format!("{RUNS}/{}/{control}presentations", self.run.id)
    }

    pub fn in_language(&self, language: &str) -> Option<Presentation> {
        let mut ids = Vec::new();
        for entry in std::fs::read_dir(self.run.checkout.root().join(self.folder()))
            .ok()?
            .flatten()
        {
            ids.extend(
                entry
                    .file_name()
                    .to_string_lossy()
                    .strip_suffix(".json")
                    .map(str::to_owned),
            );
        }
        ids.sort();
        for id in ids {
            if let Some((presentation, record)) = self.read(&id)
                && let Some(tag) = record["presentation_language"].as_str()
                && tag.split('-').next() == language.split('-').next()
            {
                return Some(presentation);
            }
        }
        None
    }

    pub fn named(&self, id: &str) -> Option<Presentation> {
        Some(self.read(id)?.0)
    }

    fn file(&self, id: &str, ending: &str) -> Option<Vec<u8>> {
        let path = format!("{}/{id}.{ending}", self.folder());
        Some(files::read_inside(self.run.checkout.root(), &path).ok()?.0)
    }

    fn read(&self, id: &str) -> Option<(Presentation, Value)> {
        if !is_uuid(id) {
            return None;
        }
        let envelope: Value = serde_json::from_slice(&self.file(id, "json")?).ok()?;
        let record = &envelope["record"];
        let is_current = record["presentation_id"] == id
            && record["run_id"] == *self.run.id
            && record["gate"] == self.gate.id()
            && record["revision_id"] == *self.run.revision_id
            && record["content_digest"] == self.state.content_seal
            && envelope["digest"] == files::digest([record.to_string()]);
        if !is_current {
            return None;
        }
        let summary = self.file(id, "document")?;
        if record["document_digest"] != files::digest([&summary]) {
            return None;
        }
        let text = text::canonical(&summary).into_owned();
        Some((
            Presentation {
                id: id.to_owned(),
                text,
            },
            record.clone(),
        ))
    }
}
