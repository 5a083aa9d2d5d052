//! The record sections of sealed runs: tables whose last cell is a JSON record in base64url.

use super::sections::{Cells, Sections};
use crate::base::{Phrase, files, say};
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use serde_json::Value;
use std::collections::BTreeSet;

const MAX_CELL: usize = 131_072;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Operations,
    Approvals,
    Bindings,
    SourceRevisions,
    Evidence,
}

impl Section {
    pub fn heading(self) -> &'static str {
        match self {
            Section::Operations => "Run Operations",
            Section::Approvals => "Approval Operations",
            Section::Bindings => "Artefact Bindings",
            Section::SourceRevisions => "Source Revisions",
            Section::Evidence => "Evidence Bindings",
        }
    }

    fn header(self) -> &'static [&'static str] {
        match self {
            Section::Operations | Section::Approvals => {
                &["operation_id", "request_digest", "receipt"]
            }
            Section::Bindings => &["binding_id", "receipt_digest", "receipt"],
            Section::SourceRevisions => &["operation_id", "receipt_digest", "receipt"],
            Section::Evidence => &["operation_id", "binding"],
        }
    }
}

pub struct Record {
    pub section: Section,
    pub id: String,
    /// The decoded cell, which enters the approval seal as it is.
    pub json: String,
    pub value: Value,
    middle: String,
    line: usize,
}

impl Record {
    /// The string at a JSON pointer; empty if there is none.
    pub fn text(&self, pointer: &str) -> &str {
        self.value
            .pointer(pointer)
            .and_then(Value::as_str)
            .unwrap_or_default()
    }

    pub fn list(&self, pointer: &str) -> &[Value] {
        self.value
            .pointer(pointer)
            .and_then(Value::as_array)
            .map_or(&[], Vec::as_slice)
    }

    /// The part of the record that states its revision.
    fn effect(&self) -> &Value {
        match self.section {
            Section::Operations | Section::Approvals => &self.value["effect"],
            Section::Bindings => &self.value["operation"],
            Section::SourceRevisions | Section::Evidence => &self.value,
        }
    }

    pub fn revision(&self) -> Option<u64> {
        self.effect()["revision"].as_u64()
    }

    pub fn damaged(&self, path: &str) -> Phrase {
        damaged(path, self.section, self.line)
    }

    fn agrees_with_its_cells(&self) -> bool {
        let digest = |domain| files::digest([domain, "\0", &self.json]);
        let middle = match self.section {
            Section::Operations | Section::Approvals => self.text("/request_digest").to_owned(),
            Section::Bindings => digest("agdf-artefact-binding/1"),
            Section::SourceRevisions => digest("agdf-source-revision/1"),
            Section::Evidence => self.middle.clone(),
        };
        middle == self.middle
            && self.value[self.section.header()[0]] == *self.id
            && canonical_json(self.value.clone()) == self.json
    }
}

pub fn canonical_json(mut value: Value) -> String {
    value.sort_all_objects();
    value.to_string()
}

fn damaged(path: &str, section: Section, line: usize) -> Phrase {
    say!(
        "run-record-damaged",
        path = path,
        section = section.heading(),
        line = line + 1
    )
}

/// The records of a section, or `None` if the run has no such section. Only the framing is checked.
pub fn read(
    sections: &Sections,
    path: &str,
    section: Section,
) -> Result<Option<Vec<Record>>, Phrase> {
    let Some(span) = sections.span(section.heading()) else {
        return Ok(None);
    };
    let fault = |line| damaged(path, section, line);
    if let Some(again) = sections.headings_named(section.heading()).nth(1) {
        return Err(fault(again));
    }
    let mut lines = span
        .clone()
        .map(|at| (at, sections.lines[at].trim()))
        .filter(|(_, line)| !line.is_empty());
    let mut next = || lines.next().map_or("", |(_, line)| line);
    let framed = next() == "- schema_version: 1"
        && Cells::parse(next()).is_some_and(|header| header.0.len() == section.header().len())
        && Cells::parse(next()).is_some_and(|rule| rule.is_rule());
    if !framed {
        return Err(fault(span.start - 1));
    }
    let record = |line: usize, text: &str| {
        let cells = Cells::parse(text).filter(|cells| cells.0.len() == section.header().len())?;
        let encoded = cells.0.last().filter(|cell| cell.len() <= MAX_CELL)?;
        let json = String::from_utf8(URL_SAFE_NO_PAD.decode(encoded).ok()?).ok()?;
        let value = serde_json::from_str(&json).ok().filter(Value::is_object)?;
        Some(Record {
            section,
            id: cells.raw(0).to_owned(),
            middle: cells.raw(1).to_owned(),
            json,
            value,
            line,
        })
    };
    lines
        .map(|(at, text)| record(at, text).ok_or_else(|| fault(at)))
        .collect::<Result<_, _>>()
        .map(Some)
}

/// Holds the records of one section to their cells, to each other and to the run's revision.
pub fn verify(records: &[Record], run: &super::meta::Header) -> Result<(), Phrase> {
    let mut ids = BTreeSet::new();
    let mut last = None;
    for record in records {
        let revision = record.revision();
        let resulting = record.effect()["resulting_revision_id"].as_str();
        let in_order = record.section == Section::Evidence
            || (revision > last
                && revision <= run.revision
                && (revision < run.revision || resulting.is_none_or(|id| run.revision_id == *id)));
        if !(in_order && ids.insert(&record.id) && record.agrees_with_its_cells()) {
            return Err(record.damaged(&run.file));
        }
        last = revision;
    }
    Ok(())
}

/// The records as one JSON array, as the approval seal covers them.
pub fn joined(records: &[Record]) -> String {
    format!(
        "[{}]",
        records
            .iter()
            .map(|record| record.json.as_str())
            .collect::<Vec<_>>()
            .join(",")
    )
}
