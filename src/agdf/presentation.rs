//! The presentations that AGDF's command has prepared: frozen summaries, one of which an approval must name.

use super::{Format, Project, RUNS, Run, meta::is_uuid};
use crate::{
    base::{files, text},
    gate::Gate,
};
use serde_json::Value;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Presentation {
    pub id: String,
    pub text: String,
}

fn folder(run: &Run) -> String {
    format!(
        "{RUNS}/{}/{}presentations",
        run.id,
        if run.format == Format::V4 {
            "control/"
        } else {
            ""
        }
    )
}

/// A presentation of this gate at this very revision, in the project's language.
pub fn current(project: &Project, run: &Run, gate: Gate) -> Option<Presentation> {
    let entries = std::fs::read_dir(project.root().join(folder(run))).ok()?;
    let mut ids: Vec<_> = entries
        .flatten()
        .filter_map(|entry| {
            Some(
                entry
                    .file_name()
                    .to_str()?
                    .strip_suffix(".json")?
                    .to_owned(),
            )
        })
        .collect();
    ids.sort();
    let primary = |tag: &str| tag.split('-').next().map(str::to_owned);
    let in_language = |record: &Value| {
        record["presentation_language"].as_str().and_then(primary)
            == primary(run.surroundings.chat_language())
    };
    ids.iter()
        .filter_map(|id| read(project, run, gate, id))
        .find(|(_, record)| in_language(record))
        .map(|(presentation, _)| presentation)
}

/// The presentation with this id, if it is current.
pub fn named(project: &Project, run: &Run, gate: Gate, id: &str) -> Option<Presentation> {
    read(project, run, gate, id).map(|(presentation, _)| presentation)
}

fn read(project: &Project, run: &Run, gate: Gate, id: &str) -> Option<(Presentation, Value)> {
    let file = |ending| {
        files::read_inside(project.root(), &format!("{}/{id}.{ending}", folder(run)))
            .ok()
            .map(|(bytes, _)| bytes)
    };
    let envelope: Value = serde_json::from_slice(&is_uuid(id).then(|| file("json"))??).ok()?;
    let record = &envelope["record"];
    let expected = [
        ("presentation_id", id),
        ("run_id", &run.id),
        ("gate", gate.id()),
        ("revision_id", &run.revision_id),
        ("content_digest", &run.content_seal),
    ];
    let current = expected.iter().all(|(key, value)| record[key] == *value)
        && envelope["digest"] == files::digest([record.to_string()]);
    let summary = current
        .then(|| file("document"))?
        .filter(|bytes| record["document_digest"] == files::digest([bytes]))?;
    Some((
        Presentation {
            id: id.to_owned(),
            text: text::canonical(&summary).into_owned(),
        },
        record.clone(),
    ))
}
