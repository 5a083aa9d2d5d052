//! The record sections of sealed runs: tables whose last cell is a JSON record in base64url.

use super::{
    meta::Header,
    sections::{Cells, Sections},
};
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
    /// The second cell: a digest in every section but that of the evidence bindings.
    digest_cell: String,
    line: usize,
}

impl Record {
    /// Parses a row, or returns `None` for any damage. The caller names the section and the line, which is all that
    /// a reader can use: the cell is not meant to be mended by hand.
    fn parse(section: Section, line: usize, text: &str) -> Option<Record> {
        let cells = Cells::parse(text)?;
        let encoded = cells.0.last()?;
        if cells.0.len() != section.header().len() || encoded.len() > MAX_CELL {
            return None;
        }
        let bytes = URL_SAFE_NO_PAD.decode(encoded).ok()?;
        let json = String::from_utf8(bytes).ok()?;
        let value: Value = serde_json::from_str(&json).ok()?;
        if !value.is_object() {
            return None;
        }
        Some(Record {
            section,
            id: cells.raw(0).to_owned(),
            digest_cell: cells.raw(1).to_owned(),
            json,
            value,
            line,
        })
    }

    /// Returns the string at a JSON pointer; empty if there is none.
    pub fn text(&self, pointer: &str) -> &str {
        let field = self.value.pointer(pointer);
        field.and_then(Value::as_str).unwrap_or_default()
    }

    pub fn list(&self, pointer: &str) -> &[Value] {
        let field = self.value.pointer(pointer);
        field.and_then(Value::as_array).map_or(&[], Vec::as_slice)
    }

    /// Returns the part of the record that states its revision.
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

    /// Whether this source revision says `retain` or `reassess`, as asked, of an analysis.
    pub fn disposes(&self, analysis: &str, disposition: &str) -> bool {
        let mut entries = self.list("/analyses").iter();
        entries.any(|entry| entry["type"] == analysis && entry["disposition"] == disposition)
    }

    pub fn damaged(&self, path: &str) -> Phrase {
        damaged(path, self.section, self.line)
    }

    fn agrees_with_its_cells(&self) -> bool {
        let digest_agrees = match self.section {
            Section::Operations | Section::Approvals => {
                self.digest_cell == self.text("/request_digest")
            }
            Section::Bindings => self.digest_cell == self.digest("agdf-artefact-binding/1"),
            Section::SourceRevisions => self.digest_cell == self.digest("agdf-source-revision/1"),
            Section::Evidence => true,
        };
        let id_key = self.section.header()[0];
        digest_agrees
            && self.value[id_key] == *self.id
            && is_sorted(&self.value)
            && serde_json::to_vec(&self.value).is_ok_and(|written| written == self.json.as_bytes())
    }

    fn digest(&self, domain: &str) -> String {
        files::digest([domain, "\0", &self.json])
    }

    /// Whether its revision is higher than the previous record's, and at most the run's own.
    fn is_in_order(&self, previous: Option<u64>, run: &Header) -> bool {
        // Evidence bindings have no revision of their own.
        if self.section == Section::Evidence {
            return true;
        }
        let revision = self.revision();
        if revision <= previous || revision > run.revision {
            return false;
        }
        match self.effect()["resulting_revision_id"].as_str() {
            Some(id) if revision == run.revision => run.revision_id == *id,
            _ => true,
        }
    }
}

/// Whether the newest of these source revisions wants the Brownfield Review done again.
pub fn review_is_reassessed(revisions: &[Record]) -> bool {
    let newest = revisions.last();
    newest.is_some_and(|newest| newest.disposes("Brownfield Review", "reassess"))
}

fn is_sorted(value: &Value) -> bool {
    match value {
        Value::Object(fields) => fields.keys().is_sorted() && fields.values().all(is_sorted),
        Value::Array(items) => items.iter().all(is_sorted),
        _ => true,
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

/// Reads the records of a section, or `None` if the run has no such section. Only the framing is checked.
pub fn read(
    sections: &Sections,
    path: &str,
    section: Section,
) -> Result<Option<Vec<Record>>, Phrase> {
    let Some(span) = sections.span(section.heading()) else {
        return Ok(None);
    };
    if let Some(again) = sections.headings_named(section.heading()).nth(1) {
        return Err(damaged(path, section, again));
    }
    let heading = span.start - 1;
    let mut lines = Vec::new();
    for at in span {
        let line = sections.lines[at].trim();
        if !line.is_empty() {
            lines.push((at, line));
        }
    }
    let [(_, version), (_, header), (_, rule), rows @ ..] = lines.as_slice() else {
        return Err(damaged(path, section, heading));
    };
    if *version != "- schema_version: 1" || !is_table_head(section, header, rule) {
        return Err(damaged(path, section, heading));
    }
    let mut records = Vec::new();
    for &(at, row) in rows {
        records.push(Record::parse(section, at, row).ok_or_else(|| damaged(path, section, at))?);
    }
    Ok(Some(records))
}

fn is_table_head(section: Section, header: &str, rule: &str) -> bool {
    let (Some(header), Some(rule)) = (Cells::parse(header), Cells::parse(rule)) else {
        return false;
    };
    header.0.len() == section.header().len() && rule.is_rule()
}

/// Reads a section as [`read`] does, and holds the records to their cells, to each other and to the run's revision.
pub fn read_verified(
    sections: &Sections,
    run: &Header,
    section: Section,
) -> Result<Option<Vec<Record>>, Phrase> {
    let Some(records) = read(sections, &run.file, section)? else {
        return Ok(None);
    };
    let mut ids = BTreeSet::new();
    let mut previous = None;
    for record in &records {
        let is_new = ids.insert(&record.id);
        if !is_new || !record.is_in_order(previous, run) || !record.agrees_with_its_cells() {
            return Err(record.damaged(&run.file));
        }
        previous = record.revision();
    }
    Ok(Some(records))
}

/// Writes the records as one JSON array, as the approval seal covers them.
pub fn joined(records: &[Record]) -> String {
    let items: Vec<&str> = records.iter().map(|record| record.json.as_str()).collect();
    format!("[{}]", items.join(","))
}
